"""A tree as nested lists, the commonest form of homework."""

import sys
from collections.abc import Iterator
from copy import deepcopy
from functools import cache
from types import CodeType, FrameType
from typing import Any, SupportsIndex

from ...core.game import Game, State, in_order
from ..calls.bytecode import outline_of
from .visits import Fetch, Visits, identical


@cache
def _lines_using(code: CodeType, offset: int) -> frozenset[int]:
    """The lines that use the variables of the `for` at this offset. Empty if that cannot be determined."""
    outline = outline_of(code)
    loop = next((loop for loop in outline.loops if loop.head == offset), None)
    if loop is None or {*loop.variables} & {*code.co_cellvars, *code.co_freevars}:  # Other functions could use those.
        return frozenset()
    lines = outline.lines_reading(loop.variables)  # In the whole function, since the variables outlive the loop.
    return frozenset() if loop.line in lines else lines


class _LikeList(type):
    """Makes `type(node) == list` true."""

    def __eq__(cls, other: object) -> bool:
        return other is cls or other is list

    __hash__ = type.__hash__


class LoggedList(list[Any], metaclass=_LikeList):
    """A list that notes which of its leaves are read. A search may use a leaf without making any call."""

    visits: Visits
    original: "LoggedList"  # A copy stands for the same node.

    def _read(self, index: int) -> Any:
        """The child at this index. Reading a leaf counts as a visit to it."""
        child = super().__getitem__(index)
        visit = self.visits.touch(self.original)
        if visit and not isinstance(child, list):
            # The index alone would mislead if the list has been sorted.
            offers = [offer for offer in visit.offers if identical(offer.state, child)]
            if offers:
                self.visits.enter(visit, min(offers, key=lambda offer: (offer.move != index % len(self), offer.taken)))
        return child

    def __getitem__(self, index: SupportsIndex | slice) -> Any:
        if not isinstance(index, slice):
            return self._read(index.__index__())
        return self.copy() if index == slice(None) else super().__getitem__(index)

    def __iter__(self) -> Iterator[Any]:
        index = 0
        while index < len(self):
            nodes, child = self.visits.watchdog.nodes, self._read(index)
            if self.visits.watchdog.nodes > nodes:
                self._await_use(sys._getframe(1))
            yield child
            index += 1

    def _await_use(self, frame: FrameType) -> None:
        """Mark the leaf just fetched as unused, until a line reads the loop variable.

        A loop that tests for the cutoff first fetches one leaf more than it uses, and that leaf is not a visit.
        """
        visits = self.visits
        if lines := _lines_using(frame.f_code, frame.f_lasti):
            visits.current.unused, visits.fetch = True, Fetch(visits.current, frame, lines)

    def __reversed__(self) -> Iterator[Any]:
        return map(self._read, reversed(range(len(self))))

    def _twin(self, children: list[Any]) -> "LoggedList":
        twin = LoggedList(children)
        twin.visits, twin.original = self.visits, self.original
        return twin

    def copy(self) -> "LoggedList":
        return self._twin(super().copy())

    __copy__ = copy

    def __deepcopy__(self, memo: Any) -> "LoggedList":
        return self._twin(deepcopy(super().copy(), memo))


LoggedList.__name__ = "list"  # For error messages.


class Lists:
    """A tree as nested lists, `plain` or logged. The visits' states are then lists, and their moves indices."""

    def __init__(self, game: Game, plain: bool) -> None:
        self.game, self.plain = game, plain
        self._made: dict[int, tuple[State, list[Any]]] = {}  # Each state and its list, by the state's id.
        self._contents: dict[int, tuple[Any, ...]] = {}  # What each list held at first, by the list's id.
        self.root = self._list(game.initial)

    def _list(self, state: State) -> Any:
        game = self.game
        if game.is_terminal(state):
            return game.utility(state)
        if id(state) not in self._made:  # A transposition is one list in two places.
            children = tuple(self._list(game.result(state, move)) for move in in_order(game.actions(state)))
            made = list(children) if self.plain else LoggedList(children)
            self._made[id(state)], self._contents[id(made)] = (state, made), children
        return self._made[id(state)][1]

    def connect(self, visits: Visits) -> None:
        """Make the lists report to `visits`, which must also know what each list's children are."""
        visits.children_of = lambda node: enumerate(self._contents.get(id(node), ()))
        visits.offer_children(visits.root)
        for _, made in self._made.values():
            if isinstance(made, LoggedList):
                made.visits, made.original = visits, made

    def changed(self) -> bool:
        """Whether any list has lost, gained or replaced an item. Sorting one does no harm."""
        return any(
            sorted(map(id, list.copy(made))) != sorted(map(id, self._contents[id(made)]))
            for _, made in self._made.values()
        )
