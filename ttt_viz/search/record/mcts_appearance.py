"""Make the moves of a Monte Carlo tree search again, and ask the game how each state looks."""

from collections.abc import Callable

from ...core.game import Game, Move, State, WrappedGame, wrap
from .appearance import ask_later, changed, coordinates_of
from .mcts import MCTSAppearance, MCTSRecord
from .rows import TERMINAL

MAX_FRAMES = 50_000  # Once the rollouts have had this many moves, later ones show only where they end.
MAX_TEXT = 1_000  # Characters of a state, in a game with no board.


def appearance_later(game: Game, record: MCTSRecord, played: list[Move]) -> Callable[[], MCTSAppearance]:
    """A function that gives the appearance. `played` holds the moves of all the rollouts, one after another."""
    return ask_later(game, lambda frozen: _appearance(wrap(frozen), record, played))


def _appearance(game: WrappedGame, record: MCTSRecord, played: list[Move]) -> MCTSAppearance:
    def picture(state: State) -> str:
        """The board's picture, or in a game with no board the state as text, if that says anything."""
        if game.board:
            return game.checked_picture(state)
        text = "" if game.explicit else game.text(state)
        is_default_repr = " at 0x" in text
        return "" if is_default_repr or len(text) > MAX_TEXT else text

    def phrase(move: Move) -> str:
        if not game.explicit:
            return game.move_phrase(move)
        label = game.move_label(move)
        return f"“{label}”" if label else ""

    def check(state: State, is_over: bool) -> None:
        if bool(game.is_terminal(state)) != is_over:
            raise changed(game, f"the same moves now lead to {game.quoted(state)}")

    states = [game.initial]
    for parent, move in zip(record.parents[1:], record.moves[1:], strict=True):
        states.append(game.result(states[parent], move))
    movers = []
    for state, kind in zip(states, record.kinds, strict=True):
        check(state, is_over=kind == TERMINAL)
        movers.append("" if kind == TERMINAL else game.mover_name(state))

    rollouts, lines, endings = [], [], []
    end = 0  # Of the rollouts so far, in `played`.
    for iteration, (leaf, length) in enumerate(zip(record.leaves, record.lengths, strict=True)):
        moves = played[end : end + length]
        end += length
        state, reached = states[leaf], []
        for move in moves:
            state = game.result(state, move)
            reached.append(state)
        is_over = iteration not in record.cut_short
        check(state, is_over)
        is_whole = end <= MAX_FRAMES
        rollouts.append(list(map(picture, reached if is_whole else reached[-1:])))
        lines.append(list(map(game.move_label, moves)) if is_whole else [])
        endings.append(str(game.outcome(state) or "") if is_over and game.outcome else "")

    return MCTSAppearance(
        game=game.name,
        players=(*game.player_names, "MIN")[:2],  # A game for one may name only one player.
        board=game.board,
        coordinates=coordinates_of(game) if game.board else (),
        pictures=list(map(picture, states)),
        names=list(map(game.state_name, states)),
        labels=["", *map(game.move_label, record.moves[1:])],
        phrases=["", *map(phrase, record.moves[1:])],
        movers=movers,
        rollouts=rollouts,
        lines=lines,
        endings=endings,
    )
