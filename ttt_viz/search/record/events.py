"""Events and nodes as objects. They are made on demand from the columns of a record."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import isnan
from typing import Literal, TypeVar, overload

from ...core.game import Move, Path
from ...core.text import plain
from . import codes
from .codes import BOUNDS, bound_of, event_of
from .rows import KINDS, Rows
from .steps import NOBODY, Steps

T = TypeVar("T")


@dataclass(frozen=True)
class Event:
    """Something that happened at the node that the moves in `path` lead to."""

    step: int
    path: Path

    @property
    def kind(self) -> str:
        """The name of the event's class, in lower case: "enter", "leaf", "cutoff", ..."""
        return type(self).__name__.lower()


@dataclass(frozen=True)
class Enter(Event):
    """The search arrives, with this window."""

    alpha: float | None
    beta: float | None


@dataclass(frozen=True)
class Leaf(Event):
    """The node is scored without looking further. `how` is "terminal", "evaluated" or "solved"."""

    value: float | None
    how: str


@dataclass(frozen=True)
class Hit(Event):
    """The node is answered from the cache, which the node at `source` filled."""

    value: float | None
    bound: str
    source: Path | None


@dataclass(frozen=True)
class Improve(Event):
    """`move` gives the best value so far. At a chance node, `value` is the weighted sum so far."""

    value: float
    move: Move


@dataclass(frozen=True)
class Research(Event):
    """A probe of `move` returned `value`, which beats the best so far, so the move is searched again."""

    value: float
    move: Move


@dataclass(frozen=True)
class Narrow(Event):
    """α or β moves."""

    side: Literal["alpha", "beta"]
    value: float


@dataclass(frozen=True)
class Cutoff(Event):
    """The moves in `skipped` are not tried. `cause` is the ancestor that set the bound, if one did."""

    value: float | None
    skipped: Path
    cause: Path | None


@dataclass(frozen=True)
class Return(Event):
    """The node hands its value to its parent."""

    value: float | None
    bound: str


@dataclass(frozen=True)
class Drop(Event):
    """Forward pruning gives up these moves unsearched."""

    moves: Path


@dataclass(frozen=True)
class Extend(Event):
    """The search goes past its depth limit. `why` is "quiescence" or "singular"."""

    why: str


@dataclass(frozen=True)
class Stop(Event):
    """The search ends before it is finished."""

    reason: str


@dataclass(frozen=True)
class Node:
    """A node that the search entered: its window on entering, and what it returned."""

    path: Path
    name: str | None
    kind: str  # "max", "min", "chance", "terminal", "evaluated", "solved", "hit", "rule", or "player1" and so on
    value: float | None
    bound: str  # "exact", "lower", "upper" or "unproven"
    alpha: float | None
    beta: float | None
    steps: range  # From entering it to leaving it.

    @property
    def move(self) -> Move:
        """The move that leads to it, or None for the root."""
        return self.path[-1] if self.path else None


def _known(value: float) -> float | None:
    """The number as users get it, or None for what a record could not know."""
    return None if isnan(value) else plain(value)


def event_at(steps: Steps, step: int) -> Event:
    """Event number `step`, as an object."""
    rows = steps.rows
    nodes, moves, ply = steps.position(step)
    node, path = nodes[ply], moves[:ply]
    code, number = steps.codes[step], steps.values[step]
    value, bound = steps.numbers.value(number), BOUNDS[bound_of(code)]
    kept = len(rows.moves[node]) - rows.dropped.get(node, 0)  # The moves that forward pruning left.

    def path_to(other: int) -> Path | None:
        if other == NOBODY:
            return None
        return moves[: nodes.index(other)] if other in nodes else rows.lineage(other)[1]

    match event_of(code):
        case codes.ENTER:
            return Enter(step, path, _known(rows.alphas[node]), _known(rows.betas[node]))
        case codes.LEAF:
            return Leaf(step, path, value, KINDS[rows.kinds[node]])
        case codes.CACHE_HIT:
            return Hit(step, path, value, bound, path_to(rows.sources.get(node, NOBODY)))
        case codes.IMPROVE:
            return Improve(step, path, plain(number) if value is None else value, moves[ply])
        case codes.RESEARCH:
            return Research(step, path, plain(number), moves[ply])
        case codes.NARROW_ALPHA:
            return Narrow(step, path, "alpha", plain(number))
        case codes.NARROW_BETA:
            return Narrow(step, path, "beta", plain(number))
        case codes.CUTOFF:
            skipped = rows.moves[node][len(rows.children(node)) : kept]
            return Cutoff(step, path, value, skipped, path_to(steps.causes[node]))
        case codes.RETURN:
            return Return(step, path, value, bound)
        case codes.DROP:
            return Drop(step, path, rows.moves[node][kept:])
        case codes.QUIESCENCE | codes.SINGULAR:
            return Extend(step, path, rows.extended[node])
    return Stop(step, path, steps.summary.stopped)


def node_at(steps: Steps, node: int, name: str | None) -> Node:
    """The node in row `node`, as an object with this name."""
    rows = steps.rows
    return Node(
        path=rows.lineage(node)[1],
        name=name,
        kind=KINDS[rows.kinds[node]],
        value=steps.numbers.value(rows.values[node]),
        bound=BOUNDS[steps.bound(node)],
        alpha=_known(rows.alphas[node]),
        beta=_known(rows.betas[node]),
        steps=range(steps.opens[node], min(steps.closes[node] + 1, len(steps))),
    )


def pruned_paths(rows: Rows, visits: Sequence[int], path: Path = ()) -> Iterator[Path]:
    """The paths of the edges that were never followed below one state, from left to right.

    `path` leads to the state, and `visits` are its rows. It has several if a move above it was searched again,
    and an edge then counts as pruned only if none of them followed it.
    """
    for move, children in rows.edges(visits):
        expanded = [child for child in children if rows.moves[child]]
        if expanded:
            yield from pruned_paths(rows, expanded, (*path, move))
        elif not children:
            yield (*path, move)


class Lazy(Sequence[T]):
    """A read-only sequence whose items are made when they are asked for, by `make(index)`. Its repr counts `noun`."""

    def __init__(self, noun: str, length: int, make: Callable[[int], T]) -> None:
        self._noun, self._range, self._make = noun, range(length), make

    def __len__(self) -> int:
        return len(self._range)

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> list[T]: ...
    def __getitem__(self, index: int | slice) -> T | list[T]:
        if isinstance(index, slice):
            return [self._make(i) for i in self._range[index]]
        return self._make(self._range[index])

    def __repr__(self) -> str:
        return f"<{len(self):,} {self._noun}>"
