"""The film of a played game: make its moves again, and say what each player thought of them."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from .. import api
from ..core.board import Board, Shape
from ..core.game import CHANCE, MAX, MIN, Move, Player, State, name_of
from ..core.text import brief, count, number
from ..search.record.appearance import coordinates_of, picture_of
from ..search.record.codes import BOUNDS, LABELS
from ..search.record.film import Film, Frame
from ..search.record.record import Record
from ..view.draw.layout import Layout, lay_out
from ..view.draw.position import MARK
from ..view.draw.scene import tree_scene
from ..view.draw.vertices import chosen_part
from ..view.mcts import written
from ..view.trace import record_of

MAX_TREE_NODES = 31  # The film of a larger tree has only the names of its nodes.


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

    drawn = _TreeBoard.of(game) if board is None else None

    def mover(state: State) -> str:
        return (hasattr(game, "mover_name") and game.mover_name(state)) or sides[game.to_move(state)]

    def frame(state: State, caption: str, *move: str) -> Frame:
        score = game.score_text(state) if hasattr(game, "score_text") else ""
        picture = drawn.picture(choices[: len(frames)]) if drawn else _picture(game, board, state)
        return Frame(picture, caption, score, *move)

    state = game.initial
    frames: list[Frame] = []
    frames.append(frame(state, "Start." if game.is_terminal(state) else f"Start. {mover(state)} is to move."))
    for made, choice in enumerate(choices):
        who, turn, label = mover(state), game.to_move(state), _label(game, state, choice.move)
        phrase = game.move_phrase(choice.move) if hasattr(game, "move_phrase") else f"the move {label}"
        if getattr(game, "explicit", False):
            phrase = f"the move “{label}”"
        value = "" if choice.value is None else LABELS[BOUNDS.index(choice.bound)].format(written(choice.value))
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
    coordinates = coordinates_of(game) if board else ()
    return Film(name_of(game), players, ending, drawn.board if drawn else board, coordinates, tuple(frames))


class _TreeBoard:
    """An explicit tree as a board. Its places are the nodes, and its one piece frames the current one."""

    SQUARE = 62  # In the units of a layout.

    def __init__(self, record: Record, layout: Layout) -> None:
        self.rows, self.nodes = record.rows, [vertex.node for vertex in layout.vertices]
        scale, margin = 1 / self.SQUARE, 0.2
        self.board = Board(
            layout.width * scale + 2 * margin,
            layout.height * scale + 2 * margin,
            tuple((vertex.x * scale + margin, vertex.y * scale + margin) for vertex in layout.vertices),
            tuple(shape.placed(margin, margin, scale) for shape in tree_scene(record, layout, None).shapes),
            {"o": (Shape.rect(-MARK, -MARK, 2 * MARK, 2 * MARK, stroke="current", radius=0.16),)},
        )

    @classmethod
    def of(cls, game: Any) -> "_TreeBoard | None":
        """None for any other game, and for a tree that is too large to read."""
        if not getattr(game, "explicit", False):
            return None
        try:
            record = record_of(api.minimax(game, max_nodes=MAX_TREE_NODES))
        except ValueError:  # It has too many nodes, or infinities with no average.
            return None
        return cls(record, lay_out(record, chosen_part(record, 0, None)))

    def picture(self, choices: Sequence[Choice]) -> str:
        reached = self.rows.find(tuple(choice.move for choice in choices), 0)[0]
        return "".join("o" if node == reached else "." for node in self.nodes)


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
