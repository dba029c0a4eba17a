"""The film of a played game: make its moves again, and say what each player thought of them."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ..core.board import Board
from ..core.game import CHANCE, MAX, MIN, Move, Player, State, name_of
from ..core.text import brief, count, number
from ..record.appearance import coordinates_of, picture_of
from ..record.codes import BOUNDS, LABELS
from ..record.film import Film, Frame


class Choice(NamedTuple):
    """A move, and what the search that chose it found. A player that makes no search gives no value."""

    move: Move
    value: float | None = None
    bound: str = "exact"
    depth: int | None = None  # How far it looked, if not to the end.


def film_of(game: Any, choices: Sequence[Choice], seats: Mapping[Player, str], opening: int) -> Film:
    """`seats` names who played each side, and the first `opening` moves were made at random."""
    sides = dict(zip((MAX, MIN, CHANCE), (*getattr(game, "player_names", ("MAX", "MIN")), "Chance"), strict=True))
    board = game.board if hasattr(game, "picture") and isinstance(game.board, Board) else None

    def mover(state: State) -> str:
        return (hasattr(game, "mover_name") and game.mover_name(state)) or sides[game.to_move(state)]

    def frame(state: State, caption: str, *move: str) -> Frame:
        score = game.score_text(state) if hasattr(game, "score_text") else ""
        return Frame(_picture(game, board, state), caption, score, *move)

    state = game.initial
    frames = [frame(state, "Start." if game.is_terminal(state) else f"Start. {mover(state)} is to move.")]
    for made, choice in enumerate(choices):
        who, turn, label = mover(state), game.to_move(state), _label(game, state, choice.move)
        phrase = game.move_phrase(choice.move) if hasattr(game, "move_phrase") else f"the move {label}"
        if getattr(game, "explicit", False):
            phrase = f"the move “{label}”"
        value = "" if choice.value is None else LABELS[BOUNDS.index(choice.bound)].format(number(choice.value))
        caption = f"{who} decides on {phrase}"
        if made < opening or turn is CHANCE or seats.get(turn) == "random":
            caption = f"Chance picks {phrase}" if who == sides[CHANCE] else f"{who} moves at random: {phrase}"
        elif value:
            caption += f", and expects {value}" + f" for {sides[MAX]}" * (turn is MIN)
            caption += f", looking {count(choice.depth, 'ply', 'plies')} ahead" if choice.depth else ""
        state = game.result(state, choice.move)
        frames.append(frame(state, f"{caption}.", who, turn.value, label, value))
    if game.is_terminal(state):
        worth = number(game.utility(state))
        ending = f"{game.outcome(state)}, worth {worth}" if hasattr(game, "outcome") else f"worth {worth}"
        last_words = f"The game is over: {ending}."
    else:
        ending = f"stopped after {count(len(choices), 'move')}"
        last_words = f"The game is {ending}."
    frames[-1] = frames[-1]._replace(caption=f"{frames[-1].caption} {last_words}")
    players = tuple(f"{sides[side]}: {seats[side].removesuffix('()')}" for side in (MAX, MIN) if side in seats)
    return Film(name_of(game), players, ending, board, coordinates_of(game) if board else (), tuple(frames))


def _label(game: Any, state: State, move: Move) -> str:
    """An edge of a tree may have no label, but a move in a list needs one."""
    if label := str(getattr(game, "move_label", str)(move)):
        return label
    name = game.state_name(game.result(state, move)) if hasattr(game, "state_name") else None
    return str(move) if name is None else f"to {name}"


def _picture(game: Any, board: Board | None, state: State) -> str:
    if board:
        return picture_of(game, board, state)
    if getattr(game, "explicit", False):
        return str(getattr(game, "state_name", lambda _: "")(state) or "")
    text = str(getattr(game, "text", brief)(state))
    return "" if " at 0x" in text else text
