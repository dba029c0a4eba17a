"""A game's top plies, as the draft of a tree that looks like the game."""

from typing import Any

from ...core.errors import InCode, InputError, Option
from ...core.evaluation import Evaluate, Feature, evaluation_of
from ...core.game import CHANCE, Move, Rule, State, WrappedGame, index_of, probabilities, underlying, wrap
from ...core.limits import MAX_PLIES, LimitError
from ...core.protocol import as_utilities, check_purity, check_state, checked_value, is_general
from ...core.text import brief, either, plain
from ..adapters import adapt
from ..nim import Nim
from .draft import Branch, Draft
from .kinds import Kind, Numbered
from .node import GameLook, StateLook

MAX_GAME_NODES = 20_000  # Each keeps a picture. Five plies of tic-tac-toe or of Connect Four fit.


def read_game(spec: Any, depth: int | None, evaluate: Evaluate | None) -> tuple[Draft, int | None]:
    """The draft of a game down to `depth`, or to its end; and how many players it has, if each has a utility."""
    if depth is not None and (isinstance(depth, bool) or not hasattr(depth, "__index__") or depth < 0):
        raise ValueError(f"depth must be a whole number of plies, 0 or more, not {brief(depth)}.")
    game = wrap(adapt(spec))
    general = is_general(game)
    check_state(game, game.initial, general)
    check_purity(game)
    evaluation = evaluation_of(game, evaluate)
    states = _unfold(game, depth, general)

    game_look = GameLook(game.player_names if game.has_player_names else None, game.board, tuple(game.coordinates))
    in_words = _in_words(game, has_estimates=any(not (each.edges or game.is_terminal(states[each])) for each in states))
    players = None
    for draft, state in states.items():
        picture = game.checked_picture(state)
        if not game.board:  # Nodes with boards are left for an exercise to name A, B, C, ...
            draft.name = game.short_name(state) or None
        draft.look = StateLook(game_look, picture, game.mover_name(state) if draft.edges else "", in_words)
        if not draft.edges:
            draft.value = _leaf_value(game, state, evaluation, general)
            players = len(draft.value) if general else None
    return next(iter(states)), players


def _in_words(game: WrappedGame, has_estimates: bool) -> str:
    """The game's name; the rules of Nim, which its name does not settle; and whether some leaves are estimates."""
    if game.explicit:  # A tree that is cut off or evaluated anew has no name to tell.
        return ""
    sentences, rules = [f"The game is {game.name}."], underlying(game)
    if type(rules) is Nim:  # A subclass may have other rules.
        stones = (
            f"{either(rules.take)} {'stone' if rules.take == (1,) else 'stones'}"
            if rules.take
            else "any number of stones"
        )
        heap = "one heap" if len(rules.initial.heaps) > 1 else "the heap"
        fate = "loses" if rules.misere else "wins"
        sentences.append(f"A move takes {stones} from {heap}, and whoever moves last {fate}.")
        sentences.append("A win is worth 1, and a loss −1.")
    if has_estimates:
        sentences.append("A leaf where the game is not over has an estimate.")
    return " ".join(sentences)


def _unfold(game: WrappedGame, depth: int | None, general: bool) -> dict[Draft, State]:
    """The state of each node, the root first. It goes a ply at a time, so that a refusal can say how many would fit."""
    states = {Draft(): game.initial}
    level, ply = list(states), 0
    while level and ply != depth:
        below = []
        for draft in level:
            state = states[draft]
            moves = game.legal_moves(state)
            if not moves:
                check_state(game, state, general)  # The game must be over.
                continue
            if len(states) + len(moves) > MAX_GAME_NODES or ply == MAX_PLIES:
                cause = f"a tree of a game can have at most {MAX_GAME_NODES:,} nodes and {MAX_PLIES} plies."
                raise LimitError(cause, Option("depth", value=ply), "search the game itself")
            draft.player = _kind(game, state, general)
            chances = probabilities(game, state, moves) or [None] * len(moves)
            for move, label, chance in zip(moves, _labels(game, moves), chances, strict=True):
                child = Draft()
                states[child] = game.result(state, move)
                draft.edges.append(Branch(child, label, chance))
            below += draft.children
        level, ply = below, ply + 1
    return states


def _kind(game: WrappedGame, state: State, general: bool) -> Kind:
    player: Kind = game.to_move(state)
    if general and player is not CHANCE and not isinstance(player, Rule):
        return Numbered(index_of(player))
    return player


def _labels(game: WrappedGame, moves: tuple[Move, ...]) -> list[str | None]:
    """The moves' labels. If two are alike they could not name the moves, and there are none."""
    labels = [game.move_label(move) for move in moves]
    are_distinct = len(set(labels)) == len(labels)
    return [label if label and are_distinct else None for label in labels]


def _leaf_value(game: WrappedGame, state: State, evaluation: Feature | None, general: bool) -> Any:
    """The utility of a finished game, or else the evaluation."""
    if game.is_terminal(state):
        source, value = "utility()", game.utility(state)
    elif evaluation:
        source, value = "evaluate()", evaluation(state)
    else:
        raise InputError(
            f"{game.name} has no evaluation, and the tree needs one at the state {game.quoted(state)}.",
            InCode("pass evaluate= a function from a state to a number"),
            Option("depth", "omit"),
        )
    return tuple(map(plain, as_utilities(value))) if general else plain(checked_value(value, source, game, state))
