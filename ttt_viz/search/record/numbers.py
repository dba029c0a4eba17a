"""The values of one search as text. Two that the search compares, and finds different, never look the same."""

from collections import defaultdict
from functools import cached_property
from itertools import chain
from math import isfinite, isnan
from typing import Any

from ...core.game import Utilities
from ...core.text import distinguishable_texts, number, plain, value_text
from .codes import LABELS
from .rows import CHOICE_KINDS, Rows


class Numbers:
    """How one search's values are written. 0.1 + 0.2 is 0.3, unless it meets a true 0.3: then all its digits show."""

    def __init__(self, rows: Rows) -> None:
        self._rows = rows

    def text(self, value: float) -> str:
        """The value as text: 3, 14/3 or ≈3.14."""
        return self._texts.get(value) or number(value)

    def value(self, value: float) -> Any:
        """The value as users get it: 3 for 3.0, and None for what the record could not know."""
        return None if isnan(value) else plain(value)

    def label(self, value: float, bound: int) -> str:
        """The value with its bound: 3, ≥3, ≤3, or 3? for a number that proves nothing."""
        return self.text(value) if isnan(value) else LABELS[bound].format(self.text(value))

    @cached_property
    def _texts(self) -> dict[float, str]:
        """The text of every finite number in the rows."""
        rows = self._rows
        numbers = rows.distinct_values.union(rows.alphas, rows.betas)
        texts = {value: number(value) for value in filter(isfinite, numbers)}
        digits = {value: text.lstrip("≈") for value, text in texts.items()}
        if len(set(digits.values())) == len(digits):
            return texts
        # Some values look alike. That matters only where they are compared: at a player's node and its children.
        clashes: dict[str, set[float]] = defaultdict(set)
        for node, kind in enumerate(rows.kinds):
            if kind not in CHOICE_KINDS:
                continue
            family = (node, *rows.children(node))
            compared = {column[each] for column in (rows.values, rows.alphas, rows.betas) for each in family}
            first_with: dict[str, float] = {}
            for value in filter(isfinite, compared):
                first = first_with.setdefault(digits[value], value)
                if first != value:
                    clashes[digits[value]] |= {first, value}
        for values in clashes.values():
            texts |= distinguishable_texts(values)
        return texts


class GeneralNumbers(Numbers):
    """How values are written in a game with a utility for each player, where a value is the index of a tuple."""

    def __init__(self, rows: Rows) -> None:
        super().__init__(rows)
        self.table = UtilityTable(rows.utilities)

    def text(self, value: float) -> str:
        """The tuple as text: (5, 2, 5)."""
        if not isfinite(value):
            return number(value)
        return value_text(self.table[value], super().text)

    def value(self, value: float) -> Any:
        """The tuple as users get it, or None for a node that never returned."""
        return None if isnan(value) else self.table.plain(value)

    @cached_property
    def _texts(self) -> dict[float, str]:
        """Longer texts for the utilities that would otherwise look alike."""
        by_digits: dict[str, set[float]] = defaultdict(set)
        for utility in filter(isfinite, set(chain.from_iterable(self._rows.utilities))):
            by_digits[number(utility).lstrip("≈")].add(utility)
        texts: dict[float, str] = {}
        for alike in by_digits.values():
            if len(alike) > 1:
                texts |= distinguishable_texts(alike)
        return texts


class UtilityTable:
    """Each distinct tuple of utilities once. A tuple's index is a float, so that it fits in a row as a value does."""

    def __init__(self, entries: tuple[Utilities, ...] = ()) -> None:
        self.entries = list(entries)
        self._indices = {utilities: float(i) for i, utilities in enumerate(entries)}

    def __getitem__(self, index: float) -> Utilities:
        return self.entries[int(index)]

    def plain(self, index: float) -> Utilities:
        """The tuple at this index, with (5, 2) for (5.0, 2.0)."""
        return tuple(map(plain, self[index]))

    def index(self, utilities: Utilities) -> float:
        """The tuple's index. A new one is added."""
        if utilities not in self._indices:
            self._indices[utilities] = float(len(self.entries))
            self.entries.append(utilities)
        return self._indices[utilities]
