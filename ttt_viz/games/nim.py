"""Nim. The players take turns to take stones from one heap, and MAX begins. The heaps are called a, b, c, ...

A move is (heap, stones): ("b", 2) takes two stones from heap b. A state is the heaps' sizes, and whose turn it is.
The game ends when no take is possible. Whoever took last has then won; or in *misère* play, has lost.
"""

from collections.abc import Iterable, Mapping
from functools import reduce
from math import ceil
from operator import xor
from typing import Any, ClassVar, NamedTuple

from ..core.board import Board, Point, Shape
from ..core.display import ShowsItself
from ..core.evaluation import Feature
from ..core.game import MAX, MIN, Player
from ..core.limits import LimitError
from ..core.text import brief, count

Take = tuple[str, int]

HEAP_NAMES = tuple("abcdefghij")
MAX_STONES = 100  # In all the heaps together. More could not be seen in a node of a tree.
STONE, TAKEN = "*", "."  # In a picture.


class NimState(NamedTuple):
    """How many stones each heap has, and who is to move."""

    heaps: tuple[int, ...]
    player: Player


class Nim(ShowsItself):
    """Nim with `heaps` of these sizes, by default 3, 4 and 5. MAX winning is worth 1, and MIN winning −1.

    Whoever takes last wins, or with `misere` loses. `take` lists the numbers of stones that a move may take, such as
    (1, 2, 3). Without it, a move may take any number.

    >>> game = Nim(1, 2, take=(1, 3))
    >>> game.actions(game.initial)
    (('a', 1), ('b', 1))
    """

    player_names = ("MAX", "MIN")
    weights: ClassVar[Mapping[str, float]] = {"nim-sum rule": 0.5}  # A win to come is worth less than a win.

    def __init__(self, *heaps: int, misere: bool = False, take: Iterable[int] | None = None) -> None:
        if misere not in (True, False):
            raise ValueError(f"misere must be True or False, not {brief(misere)}.")
        heaps = _checked_heaps(heaps or (3, 4, 5))
        self.initial = NimState(heaps, MAX)
        self.misere = misere
        self.take = None if take is None else _checked_takes(take)
        self.name = "misère Nim" if misere else "Nim"
        self.features: Mapping[str, Feature] = {"nim-sum rule": self.predicted_value}
        self._allowed = self.take or tuple(range(1, max(*heaps, 1) + 1))
        self._nimbers = nimbers(max(heaps), self._allowed)
        self.board, self.coordinates = _board_for(heaps)

    # The rules.

    def to_move(self, state: NimState) -> Player:
        return state.player

    def actions(self, state: NimState) -> tuple[Take, ...]:
        heaps = zip(HEAP_NAMES, state.heaps, strict=False)
        return tuple((heap, stones) for heap, size in heaps for stones in self._allowed if stones <= size)

    def result(self, state: NimState, move: Take) -> NimState:
        heaps = list(state.heaps)
        try:
            heap, stones = move
            index = HEAP_NAMES.index(heap)
            is_legal = stones in self._allowed and stones <= heaps[index]
        except (TypeError, ValueError, IndexError):
            is_legal = False
        if not is_legal:
            raise self._refusal(state, move)
        heaps[index] -= stones
        return NimState(tuple(heaps), MIN if state.player is MAX else MAX)

    def is_terminal(self, state: NimState) -> bool:
        return max(state.heaps) < self._allowed[0]

    def utility(self, state: NimState) -> int:
        max_took_last = state.player is MIN
        max_wins = not max_took_last if self.misere else max_took_last
        return 1 if max_wins else -1

    def _refusal(self, state: NimState, move: Any) -> ValueError:
        if self.is_terminal(state):
            return ValueError(f"the game is over ({self.outcome(state)}).")
        return ValueError(f"{brief(move)} is not a legal take. Choose from {brief(list(self.actions(state)))}.")

    # What helps a search.

    def utility_range(self, state: NimState) -> tuple[int, int]:
        return -1, 1

    def key(self, state: NimState) -> NimState:
        return state

    def symmetry_key(self, state: NimState) -> tuple[tuple[int, ...], bool]:
        """The heaps in order of size, and whether MAX is to move."""
        return tuple(sorted(state.heaps)), state.player is MAX

    def noisy_moves(self, state: NimState) -> tuple[Take, ...]:
        """The moves that end the game."""
        return tuple(move for move in self.actions(state) if self.is_terminal(self.result(state, move)))

    def predicted_value(self, state: NimState) -> int:
        """The value with best play, by Bouton's rule and with no search.

        The player to move wins unless the *nim-sum*, the exclusive or of the heaps' nimbers, is 0. In misère play it
        is the other way round once no nimber is above 1.
        """
        heaps = [self._nimbers[size] for size in state.heaps]
        mover_wins = reduce(xor, heaps) != 0
        if self.misere and max(heaps) <= 1:
            mover_wins = not mover_wins
        return 1 if mover_wins == (state.player is MAX) else -1

    # Pictures and words.

    def picture(self, state: NimState) -> str:
        """For each heap, its size and then a character for each stone that it began with."""
        heaps = zip(state.heaps, self.initial.heaps, strict=True)
        return "".join(_numeral(size) + (STONE * size).ljust(at_first, TAKEN) for size, at_first in heaps)

    def move_place(self, state: NimState, move: Take) -> int:
        """The first of the stones that the move takes. They are the last of their heap."""
        heap, stones = move
        index = HEAP_NAMES.index(heap)
        return self.board.numerals[index] + 1 + state.heaps[index] - stones

    def text(self, state: NimState) -> str:
        heaps = zip(HEAP_NAMES, state.heaps, strict=False)
        return "\n".join(f"{heap}: {size:>2} {STONE * size}".rstrip() for heap, size in heaps)

    def state_name(self, state: NimState) -> str | None:
        """The size of a single large heap. In a node of a tree, the number in its picture is too small to read."""
        is_one_large_heap = len(state.heaps) == 1 and self.initial.heaps[0] >= 10
        return f"{state.heaps[0]} left" if is_one_large_heap else None

    def move_label(self, move: Take) -> str:
        heap, stones = move
        return f"{heap}−{stones}" if len(self.initial.heaps) > 1 else str(stones)

    def move_phrase(self, move: Take) -> str:
        heap, stones = move
        return f"“take {stones} from {heap}”" if len(self.initial.heaps) > 1 else f"“take {stones}”"

    def outcome(self, state: NimState) -> str:
        return "MAX wins" if self.utility(state) == 1 else "MIN wins"

    def __repr__(self) -> str:
        arguments = [str(size) for size in self.initial.heaps]
        if self.misere:
            arguments.append("misere=True")
        if self.take:
            arguments.append(f"take={self.take}")
        return f"Nim({', '.join(arguments)})"


def nimbers(largest: int, allowed: Iterable[int]) -> list[int]:
    """The *nimber*, or Sprague-Grundy value, of each heap from 0 to `largest`: the least that no take leads to.

    If every take is allowed, a heap's nimber is its size.

    >>> nimbers(8, allowed=(1, 2, 3))
    [0, 1, 2, 3, 0, 1, 2, 3, 0]
    """
    found: list[int] = []
    for size in range(largest + 1):
        reached = {found[size - stones] for stones in allowed if stones <= size}
        found.append(min(set(range(size + 1)) - reached))
    return found


def _numeral(size: int) -> str:
    """The character that stands for a heap's size in a picture. From 10 up, it is an arbitrary letter."""
    return str(size) if size < 10 else chr(ord("Ā") + size)


def _board_for(heaps: tuple[int, ...]) -> tuple[Board, tuple[Shape, ...]]:
    """A board with a row for each heap, or several rows for a large one; and labels that name the heaps."""
    largest = max(heaps)
    columns = max(largest, 1)
    if largest >= 10:
        columns = 5 if sum(heaps) <= 30 else 10  # Rows of 5 or 10 are quick to count.
    gap = 0.4 if largest > columns else 0  # Between heaps, if a new row does not always begin a new heap.
    places: list[Point] = []
    background, names, numerals = [], [], []
    top = 0.0
    for heap, size in zip(HEAP_NAMES, heaps, strict=False):
        stones = [(1.6 + stone % columns, top + 0.5 + stone // columns) for stone in range(size)]
        numerals.append(len(places))
        places += [(0.5, top + 0.5), *stones]
        background += [Shape.circle(x, y, 0.08, fill="faint") for x, y in stones]
        names.append(Shape.label(-0.25, top + 0.5, heap, 0.34, "muted"))
        top += max(1, ceil(size / columns)) + gap
    pieces: dict[str, tuple[Shape, ...]] = {}
    for size in range(largest + 1):
        height = 0.9 if size < 10 else 0.72 if size < 100 else 0.5
        pieces[_numeral(size)] = (Shape.label(0, 0, str(size), height),)
    pieces[STONE] = (Shape.circle(0, 0, 0.36, fill="gold", stroke="ink", width=0.05),)
    board = Board(1.1 + columns, top - gap, tuple(places), tuple(background), pieces, numerals=tuple(numerals))
    return board, tuple(names) if len(heaps) > 1 else ()


def _is_whole(number: Any, least: int) -> bool:
    """Whether `number` is a whole number, and at least `least`."""
    return hasattr(number, "__index__") and not isinstance(number, bool | Iterable) and bool(number >= least)


def _checked_heaps(heaps: tuple[Any, ...]) -> tuple[int, ...]:
    for size in heaps:
        if not _is_whole(size, least=0):
            raise ValueError(f"a heap is a number of stones, 0 or more, not {brief(size)}. Write Nim(3, 4, 5).")
    if len(heaps) > len(HEAP_NAMES):
        raise LimitError(f"Nim can have at most {len(HEAP_NAMES)} heaps, not {len(heaps)}.", "leave some out")
    if sum(heaps) > MAX_STONES:
        raise LimitError(f"Nim can have at most {count(MAX_STONES, 'stone')} in all.", "use smaller heaps")
    return tuple(map(int, heaps))


def _checked_takes(take: Any) -> tuple[int, ...]:
    """The allowed takes, each once and the smallest first."""
    if isinstance(take, str) or not isinstance(take, Iterable):
        raise ValueError(f"take must list every number that may be taken, such as (1, 2, 3), not {brief(take)}.")
    allowed = set()
    for stones in take:
        if not (_is_whole(stones, least=1) and stones <= MAX_STONES):
            raise ValueError(f"a take is a number of stones from 1 to {MAX_STONES}, not {brief(stones)}.")
        allowed.add(int(stones))
    if not allowed:
        raise ValueError("no take is allowed, so nobody could move. List some, such as 1, 2, 3.")
    return tuple(sorted(allowed))
