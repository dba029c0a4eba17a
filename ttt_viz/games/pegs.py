"""The triangular peg game, for one player. The holes are

            1
          2   3
        4   5   6
      7   8   9  10
    11  12  13  14  15

A *jump* (from, to) takes a peg over a neighbour into an empty hole, and removes the neighbour.
A state is one int, with a bit for each hole that holds a peg.
"""

from collections.abc import Iterable, Mapping
from functools import cache
from itertools import permutations
from typing import ClassVar

from ..core.board import Board, Shape
from ..core.display import ShowsItself
from ..core.evaluation import Feature
from ..core.game import MAX, Player
from ..core.text import brief, count

Jump = tuple[int, int]

# A hole is known by its distances from the three sides, which always add up to 4.
POINTS = [(4 - row, column, row - column) for row in range(5) for column in range(row + 1)]
HOLE = {point: hole for hole, point in enumerate(POINTS, 1)}
HOLES = range(1, 16)
TITLES = {4: "genius", 3: "very good", 2: "not bad", 1: "try again"}


def _board(holes: Iterable[int]) -> int:
    """The state with pegs in these holes."""
    return sum(1 << hole - 1 for hole in holes)


def _holes(state: int) -> list[int]:
    """The holes that hold pegs."""
    return [hole for hole in HOLES if state >> hole - 1 & 1]


# For each jump, the hole that it passes over.
OVER = {
    (HOLE[a, b, c], HOLE[a + 2 * i, b + 2 * j, c + 2 * k]): HOLE[a + i, b + j, c + k]
    for a, b, c in POINTS
    for i, j, k in permutations((-1, 0, 1))
    if (a + 2 * i, b + 2 * j, c + 2 * k) in HOLE
}
# For each jump, its three holes, and the two of them that must hold pegs.
TOUCHES = {jump: (_board((*jump, OVER[jump])), _board((jump[0], OVER[jump]))) for jump in sorted(OVER)}
# Renaming the three sides turns or mirrors the triangle.
SYMMETRIES = [[HOLE[point[i], point[j], point[k]] for point in POINTS] for i, j, k in permutations(range(3))]


@cache
def jumps(state: int) -> tuple[Jump, ...]:
    """The legal jumps. A search meets the same few thousand boards a million times."""
    return tuple(jump for jump, (holes, pegs) in TOUCHES.items() if state & holes == pegs)


def score(state: int) -> int:
    """One peg scores 4, two score 3, three score 2, and more score 1."""
    return max(1, 5 - state.bit_count())


_PLACES = tuple((2.95 + (left - right) / 2, 4.6 - 0.866 * bottom) for bottom, left, right in POINTS)


class Pegs(ShowsItself):
    """Jump until no jump is left. Start with one hole `empty`, or with `pegs` in just the holes listed."""

    name = "the peg game"
    features: ClassVar[Mapping[str, Feature]] = {"score": score, "jumps": lambda state: len(jumps(state))}
    weights: ClassVar[Mapping[str, float]] = {"score": 1, "jumps": 0.1}
    board = Board(
        5.9,
        5.2,
        _PLACES,
        (
            Shape.polygon(
                (2.75, 0.45), (3.15, 0.45), (5.65, 4.8), (5.45, 5.15), (0.45, 5.15), (0.25, 4.8), fill="wood"
            ),
            *(Shape.circle(x, y, 0.15, fill="paper", stroke="muted", width=0.04) for x, y in _PLACES),
        ),
        {"o": (Shape.circle(0, 0, 0.36, fill="max"),), ".": ()},
    )
    coordinates = tuple(
        shape
        for hole, (x, y) in enumerate(board.places, 1)
        for shape in (Shape.circle(x, y, 0.21, fill="paper"), Shape.label(x, y, str(hole), 0.25))
    )

    def __init__(self, empty: int = 1, *, pegs: Iterable[int] | None = None) -> None:
        if pegs is not None and empty != 1:
            raise ValueError("empty= and pegs= both describe the board. Pass only one of them.")
        if pegs is not None and not isinstance(pegs, Iterable):
            raise ValueError(f"pegs must list the holes that hold a peg, such as [2, 4, 5], not {brief(pegs)}.")
        holes = [empty] if pegs is None else list(pegs)
        for hole in holes:
            if isinstance(hole, bool) or not hasattr(hole, "__index__") or hole not in HOLES:
                raise ValueError(f"{brief(hole)} is not a hole. They are numbered 1 to 15, by rows from the top.")
            if holes.count(hole) > 1:
                raise ValueError(f"hole {hole} is listed twice. It holds only one peg.")
        if not holes:
            raise ValueError("there are no pegs. List the holes that hold one, such as 2, 4, 5.")
        listed = _board(map(int, holes))
        self.initial = _board(HOLES) ^ listed if pegs is None else listed

    def to_move(self, state: int) -> Player:
        return MAX

    def actions(self, state: int) -> tuple[Jump, ...]:
        return jumps(state)

    def result(self, state: int, move: Jump) -> int:
        try:
            holes, pegs = TOUCHES[move]
        except (KeyError, TypeError):
            cause = f"{brief(move)} is not a jump (from, to) over one hole"
        else:
            if state & holes == pegs:
                return state ^ holes
            cause = f"{move} needs pegs in holes {move[0]} and {OVER[move]}, and hole {move[1]} empty"
        raise ValueError(f"{cause}. The legal jumps are {list(jumps(state))}.")

    def is_terminal(self, state: int) -> bool:
        return not jumps(state)

    def utility(self, state: int) -> int:
        return score(state)

    def utility_range(self, state: int) -> tuple[int, int]:
        return min(TITLES), max(TITLES)

    def key(self, state: int) -> int:
        return state

    def symmetry_key(self, state: int) -> int:
        """The least of the state's three rotations and their mirror images."""
        holes = _holes(state)
        return min(_board(image[hole - 1] for hole in holes) for image in SYMMETRIES)

    def picture(self, state: int) -> str:
        return "".join("o" if state >> hole - 1 & 1 else "." for hole in HOLES)

    def text(self, state: int) -> str:
        cells = iter(self.picture(state))
        return "\n".join(" " * (5 - n) + " ".join(next(cells) for _ in range(n)) for n in range(1, 6))

    def move_label(self, move: Jump) -> str:
        return f"{move[0]}→{move[1]}"

    def move_phrase(self, move: Jump) -> str:
        return f"the jump from {move[0]} to {move[1]}"

    def move_place(self, state: int, move: Jump) -> tuple[int, int]:
        return move[0] - 1, move[1] - 1

    def score_text(self, state: int) -> str:
        return f"{count(state.bit_count(), 'peg')} left"

    def outcome(self, state: int) -> str:
        return f"{self.score_text(state)}: {TITLES[score(state)]}"

    def __repr__(self) -> str:
        empty = _holes(~self.initial)
        return f"Pegs(empty={empty[0]})" if len(empty) == 1 else f"Pegs(pegs={_holes(self.initial)})"
