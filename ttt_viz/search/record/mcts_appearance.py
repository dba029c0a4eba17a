"""Make the moves of a Monte Carlo tree search again, and ask the game how each state looks."""

from collections.abc import Callable
from typing import Any

from ...core.board import Board
from ...core.game import Game, Move, State, describe, name_of
from ...core.text import brief
from .appearance import ask_later, changed, coordinates_of, picture_of
from .mcts import MCTSAppearance, MCTSRecord
from .rows import TERMINAL

MAX_FRAMES = 50_000  # Once the rollouts have had this many moves, later ones show only where they end.
MAX_TEXT = 1_000  # Characters of a state, in a game with no board.


def appearance_later(game: Game, record: MCTSRecord, played: list[Move]) -> Callable[[], MCTSAppearance]:
    """A function that gives the appearance. `played` holds the moves of all the rollouts, one after another."""
    return ask_later(game, lambda as_it_was: _appearance(as_it_was, record, played))


def _appearance(game: Any, record: MCTSRecord, played: list[Move]) -> MCTSAppearance:
    board = game.board if hasattr(game, "picture") and isinstance(game.board, Board) else None
    explicit = getattr(game, "explicit", False)

    def picture(state: State) -> str:
        if board:
            return picture_of(game, board, state)
        text = "" if explicit else str(getattr(game, "text", brief)(state))
        return "" if " at 0x" in text or len(text) > MAX_TEXT else text

    def label(move: Move) -> str:
        return str(getattr(game, "move_label", str)(move))

    def phrase(move: Move) -> str:
        if explicit:
            return label(move) and f"“{label(move)}”"
        return str(game.move_phrase(move)) if hasattr(game, "move_phrase") else f"the move {label(move)}"

    def words(method: str, state: State) -> str:
        said = getattr(game, method)(state) if hasattr(game, method) else None
        return "" if said is None else str(said)

    def check(state: State, is_over: bool) -> None:
        if bool(game.is_terminal(state)) != is_over:
            raise changed(game, f"the same moves now lead to {describe(game, state)}")

    states = [game.initial]
    for parent, move in zip(record.parents[1:], record.moves[1:], strict=True):
        states.append(game.result(states[parent], move))
    for state, kind in zip(states, record.kinds, strict=True):
        check(state, kind == TERMINAL)

    rollouts, lines, endings, end = [], [], [], 0
    for iteration, (leaf, length) in enumerate(zip(record.leaves, record.lengths, strict=True)):
        moves, end = played[end : end + length], end + length
        line = [states[leaf]]
        for move in moves:
            line.append(game.result(line[-1], move))
        check(line[-1], is_over := iteration not in record.cut_short)
        is_whole = end <= MAX_FRAMES
        rollouts.append(list(map(picture, line[1:] if is_whole else line[1:][-1:])))
        lines.append(list(map(label, moves)) if is_whole else [])
        endings.append(words("outcome", line[-1]) if is_over else "")

    return MCTSAppearance(
        game=name_of(game),
        players=(*map(str, getattr(game, "player_names", ["MAX"])), "MIN")[:2],
        board=board,
        coordinates=coordinates_of(game) if board else (),
        pictures=list(map(picture, states)),
        names=[words("state_name", state) for state in states],
        labels=["", *map(label, record.moves[1:])],
        phrases=["", *map(phrase, record.moves[1:])],
        movers=["" if k == TERMINAL else words("mover_name", s) for s, k in zip(states, record.kinds, strict=True)],
        rollouts=rollouts,
        lines=lines,
        endings=endings,
    )
