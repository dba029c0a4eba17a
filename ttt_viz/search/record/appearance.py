"""What the nodes of a search look like. With it, a record can be drawn without the game's code."""

from array import array
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeVar

from ...core.board import Board, Shape
from ...core.copying import Surroundings, copy_game
from ...core.evaluation import Evaluation, Feature
from ...core.game import (
    CHANCE,
    MAX,
    MAX_NAME,
    MIN,
    Game,
    Move,
    Rule,
    State,
    Utilities,
    WrappedGame,
    index_of,
    probabilities,
    unwrap,
    wrap,
)
from ...core.protocol import as_float, as_utilities
from ...core.text import number, value_text
from ...games.trees.values import has_unknown, leaf_text
from .rows import (
    CHANCE_NODE,
    CHOICE_KINDS,
    EVALUATED,
    HIT,
    INNER_KINDS,
    KINDS,
    MAX_NODE,
    MIN_NODE,
    PLAYER_NODES,
    RULE_NODE,
    STAND_PAT,
    STATE_KINDS,
    TERMINAL,
    Rows,
    Summary,
    charged,
    exact_repeats,
    player_of,
)

MAX_UNSEARCHED = 2_000  # Past this many, the unsearched parts of an explicit tree are stubs, as in a game.
MAX_PREVIEWS = 20_000  # Past this many moves that were never made, a folded tree keeps them in stacks.

_T = TypeVar("_T")


class StateInfo(NamedTuple):
    """What is shown of one state."""

    picture: str = ""
    name: str = ""
    remark: str = ""  # How the game ended, the terms of the evaluation, or who exactly is to move.
    estimate: str = ""  # What is written at an inner node of an explicit tree, if the search goes by that.


class UnsearchedNode(NamedTuple):
    """A node of an explicit tree that the search never entered."""

    move: str
    chance: float | None  # Of that move, below a chance node.
    kind: int
    name: str
    value: Any  # A leaf's number or tuple; None at an inner node, and at an unknown leaf.
    children: tuple["UnsearchedNode", ...]
    remark: str = ""
    estimate: str = ""
    unknown: str = ""  # What is written at an unknown leaf: x, ? or (3, x).
    picture: str = ""


@dataclass
class Appearance:
    """The pictures and words for a record's states and moves.

    Equal infos and equal lists of labels are stored once. `info_of` and `labels_of` have each node's index into them.
    """

    game: str  # The game's name.
    players: tuple[str, ...]
    explicit: bool
    board: Board | None
    infos: list[StateInfo] = field(default_factory=list)
    info_of: "array[int]" = field(default_factory=lambda: array("I"))
    label_lists: list[tuple[str, ...]] = field(default_factory=list)  # The labels of a node's moves.
    labels_of: "array[int]" = field(default_factory=lambda: array("I"))
    phrases: dict[str, str] = field(default_factory=dict)  # A label, and what captions call the move.
    unsearched: dict[int, tuple[UnsearchedNode, ...]] = field(default_factory=dict)  # A node's unsearched children.
    # The kind and the info that each of a node's unsearched moves leads to. Without them, a folded tree
    # would give away which moves are going to be pruned.
    previews: dict[int, tuple[tuple[int, int], ...]] = field(default_factory=dict)
    coordinates: tuple[Shape, ...] = ()  # They name the places of a board that is drawn large.

    def info(self, node: int) -> StateInfo:
        """What is shown of the node's state."""
        return self.infos[self.info_of[node]]

    def player(self, kind: int) -> str:
        """The name of the player whose kind of node this is, or else nothing."""
        return self.players[player_of(kind)] if kind in CHOICE_KINDS else ""

    def move_labels(self, node: int) -> tuple[str, ...]:
        """The labels of the node's moves, in search order."""
        return self.label_lists[self.labels_of[node]]


def appearance_later(
    game: Game, rows: Rows, summary: Summary, evaluate: Feature | None = None
) -> Callable[[], Appearance]:
    """A function that makes the recorded moves again, and asks the game how each state looks.

    It shows the game as it is now, whenever it is called, or else raises a ValueError.
    """
    return ask_later(game, lambda frozen: _Painter(wrap(frozen), rows, summary, evaluate).paint(), evaluate)


def ask_later(game: Game, question: Callable[..., _T], evaluate: Feature | None = None) -> Callable[..., _T]:
    """A function that calls `question` with the game as it is now, and with any arguments of its own.

    It raises a ValueError if the game has changed in a way that cannot be undone. The variables that `evaluate` reads
    are kept as they are now too.
    """
    start = _start_of(game)
    frozen_game = copy_game(game)
    if _start_of(frozen_game) != start:  # The game goes by the identity of its lists, so a copy will not do.
        frozen_game = unwrap(game)
    surroundings = Surroundings(frozen_game, evaluate)

    def ask(*arguments: Any) -> _T:
        with surroundings.restored():
            if _start_of(frozen_game) != start:
                raise changed(frozen_game, "it starts from another state")
            return question(frozen_game, *arguments)

    return ask


def coordinates_of(game: Game) -> tuple[Shape, ...]:
    """The labels that name the places of the game's board."""
    labels = (shape for shape in wrap(game).coordinates if shape.form == "text")
    return tuple(replace(label, fill="muted", stroke=None) for label in labels)


def _start_of(game: Game) -> list[str]:
    """All that could be shown of the initial state. If that is an object, the user may change it in place."""
    game = wrap(game)
    shown = []
    for show in (game.picture, game.has_state_name and game.state_name, game.has_text and game.text):
        if show:
            with suppress(Exception):  # A fault in these is reported when the trace is shown.
                shown.append(str(show(game.initial)))
    if not shown and len(text := str(game.initial)) <= MAX_NAME:  # A short state is shown as its own text.
        shown.append(text)
    return shown


def changed(game: Game, how: str) -> ValueError:
    """The error for a game that no longer does what was recorded."""
    name = wrap(game).name
    return ValueError(f"{name} has changed since this search: {how}. Search it again, and show that trace.")


def _player_names(game: WrappedGame, utilities: Sequence[Utilities]) -> tuple[str, ...]:
    """What to call the players: two, or as many as each of a general game's `utilities` has parts."""
    if not utilities or (game.has_player_names and len(game.player_names) == len(utilities[0])):
        return game.player_names
    return tuple(f"Player {i + 1}" for i in range(len(utilities[0])))


class _Painter:
    """Makes the moves of one record again, and fills in an `Appearance` from the states that they lead to."""

    def __init__(self, game: WrappedGame, rows: Rows, summary: Summary, evaluate: Feature | None) -> None:
        self.game, self.rows, self.evaluate = game, rows, evaluate
        self.algorithm, self.cost = summary.algorithm, summary.cost
        self.direction = -1 if summary.right_to_left else 1  # Moves that were not searched are listed as if they were.
        # The evaluation is a method of the game that was searched, and this game may be a copy.
        is_games_own = getattr(evaluate, "__func__", None) is getattr(game.evaluate, "__func__", None)
        self.written_estimate = game.written_estimate if summary.depth is not None and is_games_own else None
        self.checks_scores = not (self.algorithm.general or self.cost)  # Or the rows do not hold the game's own.
        self.repeats = {} if game.explicit else exact_repeats(summary, rows)
        self.leaves_met = 0
        self.unsearched_left = MAX_UNSEARCHED
        self.appearance = Appearance(
            game=game.name,
            players=_player_names(game, rows.utilities),
            explicit=game.explicit,
            board=game.board,
            coordinates=coordinates_of(game) if game.board else (),
        )

    def paint(self) -> Appearance:
        self._paint_nodes()
        if self.unsearched_left < 0:
            self.appearance.unsearched.clear()
        return self.appearance

    def _paint_nodes(self) -> None:
        """Visit every node's state: for its info, its moves' labels, and what lies below it that was never searched."""
        kinds, moves, ends, result = self.rows.kinds, self.rows.moves, self.rows.ends, self.game.result
        info_of, labels_of, explicit = self.appearance.info_of, self.appearance.labels_of, self.appearance.explicit
        indices: dict[StateInfo, int] = {}
        label_lists: dict[tuple[str, ...], int] = {}
        labels_by_id: dict[int, int] = {}  # Many nodes share one tuple of moves.
        known_type = self._recognisable_type()
        seen: list[dict[State, int]] = [{} for _ in KINDS]  # For each kind, the first node of each state of that type.
        roots = self.rows.roots()
        # Only a search that made every move has repeats.
        moves_never_made = 0 if self.repeats else sum(map(len, moves)) - (len(moves) - len(roots))
        has_previews = 0 < moves_never_made <= MAX_PREVIEWS

        def preview(state: State, move: Move) -> tuple[int, int]:
            after = state if move is STAND_PAT else result(state, move)
            kind, info = self._kind(after), StateInfo(self.game.checked_picture(after), self.game.short_name(after))
            return kind, indices.setdefault(info, len(indices))

        def paint_subtree(node: int, state: State) -> None:
            kind = kinds[node]
            first = seen[kind].setdefault(state, node) if type(state) is known_type else node
            if first == node:
                info_of.append(indices.setdefault(self._info(state, node), len(indices)))
            elif first == self.repeats.get(node):  # The same moves from the same state lead to the same states.
                info_of.extend(info_of[first : ends[first]])
                labels_of.extend(labels_of[first : ends[first]])
                return
            else:
                info_of.append(info_of[first])
            identity = id(moves[node])
            if identity not in labels_by_id:
                labels_by_id[identity] = label_lists.setdefault(tuple(map(self._label, moves[node])), len(label_lists))
            labels_of.append(labels_by_id[identity])
            child, end = node + 1, ends[node]
            for move in moves[node]:
                if child == end:
                    if has_previews:
                        self.appearance.previews[node] = tuple(preview(state, left) for left in self.rows.skipped(node))
                    break
                paint_subtree(child, state if move is STAND_PAT else result(state, move))
                child = ends[child]
            if explicit and kind not in (TERMINAL, HIT) and self.unsearched_left >= 0:
                unsearched = self.rows.skipped(node) if moves[node] else self.game.legal_moves(state)[:: self.direction]
                ply = len(self.rows.lineage(node)[1]) if self.cost else 0
                if subtrees := self._unsearched(state, unsearched, ply):
                    self.appearance.unsearched[node] = subtrees

        for root in roots:
            paint_subtree(root, self.game.initial)
        self.appearance.infos, self.appearance.label_lists = list(indices), list(label_lists)

    def _recognisable_type(self) -> type:
        """Equal states of this type look alike, so each is described once: ints, or objects that are their own key."""
        start: Any = self.game.initial
        by_identity = start.__class__.__eq__ is object.__eq__ and self.game.has_key
        return type(start) if by_identity and self.game.key(start) is start else int

    def _info(self, state: State, node: int) -> StateInfo:
        kind, value = self.rows.kinds[node], self.rows.values[node]
        if not self.algorithm.watched:  # A student's values may be wrong.
            self._check(state, kind, value)
        remark = ""
        if kind == TERMINAL and self.game.outcome:
            remark = self.game.outcome(state)
        elif kind in INNER_KINDS:
            remark = self.game.mover_name(state)
        elif kind == EVALUATED and isinstance(self.evaluate, Evaluation) and not self.algorithm.general:
            remark = self.evaluate.explain(state, value)
        return StateInfo(self.game.checked_picture(state), self.game.short_name(state), remark, self._estimate(state))

    def _estimate(self, state: State) -> str:
        estimate = self.written_estimate(state) if self.written_estimate else None
        return "" if estimate is None else value_text(estimate)

    def _check(self, state: State, kind: int, value: float) -> None:
        """Notice a change that no copy of the game could keep out, such as one in a library or a file."""
        if kind in STATE_KINDS and self._kind(state) != kind:
            raise changed(self.game, f"the state {self.game.quoted(state)} is no longer a {KINDS[kind]} node")
        if self.checks_scores and kind == TERMINAL:
            self._check_score(self.game.utility, state, value)
        elif self.checks_scores and kind == EVALUATED and self.evaluate is not None:
            self._check_score(self.evaluate, state, value)

    def _check_score(self, score: Feature, state: State, recorded: float) -> None:
        """Refuse a leaf that now scores otherwise. If the score is random, stop checking."""
        self.leaves_met += 1
        is_power_of_two = self.leaves_met.bit_count() == 1
        if self.leaves_met > 8 and not is_power_of_two:  # Scoring may be slow, so a sample will do.
            return
        try:
            now = as_float(score(state))
            if now == recorded:
                return
            is_steady = all(as_float(score(state)) == now for _ in range(20))
        except Exception:  # It is not a function that can be asked twice.
            is_steady = False
        self.checks_scores = False
        if is_steady:
            raise changed(self.game, f"{self.game.quoted(state)} scored {number(recorded)}, and now {number(now)}")

    def _label(self, move: Move) -> str:
        """The move's label. What captions call a move with that label is noted too."""
        phrases = self.appearance.phrases
        if move is STAND_PAT:
            phrases[str(move)] = "standing pat"
            return str(move)
        label = self.game.move_label(move)
        if label not in phrases:
            # A tree's labels can be any words at all, which quotes keep from garbling a sentence.
            phrases[label] = f"“{label}”" if self.game.explicit else self.game.move_phrase(move)
        return label

    def _unsearched(self, state: State, moves: tuple[Move, ...], ply: int) -> tuple[UnsearchedNode, ...]:
        """The whole subtree of each of these moves, from a state at this ply."""
        self.unsearched_left -= len(moves)
        if not moves or self.unsearched_left < 0:
            return ()
        chances = {}
        if self._kind(state) == CHANCE_NODE:
            legal = self.game.legal_moves(state)
            alike = (1 / len(legal),) * len(legal)
            chances = dict(zip(legal, probabilities(self.game, state, legal) or alike, strict=True))
        subtrees = []
        for move in moves:
            child = self.game.result(state, move)
            kind = self._kind(child)
            unknown = self._unknown(child) if kind == TERMINAL else ""
            subtree = UnsearchedNode(
                kind=kind,
                value=self._utility(child, ply + 1) if kind == TERMINAL and not unknown else None,
                unknown=unknown,
                remark="" if kind == TERMINAL else self.game.mover_name(child),
                children=self._unsearched(child, self.game.legal_moves(child)[:: self.direction], ply + 1),
                move=self._label(move),
                chance=chances.get(move),
                name=self.game.short_name(child),
                estimate=self._estimate(child),
                picture=self.game.checked_picture(child),
            )
            subtrees.append(subtree)
        return tuple(subtrees)

    def _unknown(self, leaf: State) -> str:
        """What is written at a leaf that is unknown, or else nothing."""
        written = self.game.written_utility(leaf)
        return leaf_text(written) if has_unknown(written) else ""

    def _utility(self, state: State, ply: int) -> Any:
        utility = self.game.utility(state)
        return as_utilities(utility) if self.algorithm.general else charged(float(utility), ply, self.cost)

    def _kind(self, state: State) -> int:
        """The kind of node that the search would make of the state, if it did not stop there."""
        if self.game.is_terminal(state):
            return TERMINAL
        player = self.game.to_move(state)
        if type(player) is Rule:
            return RULE_NODE
        if self.algorithm.general and player is not CHANCE:
            return PLAYER_NODES[index_of(player)]
        if player is MAX:
            return MAX_NODE
        return MIN_NODE if player is MIN and not self.algorithm.averages_min else CHANCE_NODE
