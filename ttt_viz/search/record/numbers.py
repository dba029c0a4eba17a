"""The values of one search as text. Two that the search compares, and finds different, never look the same."""

from collections import defaultdict
from functools import cached_property
from math import isfinite, isnan
from typing import Any

from ...core.game import Utilities
from ...core.text import number, plain, spelled_apart, value_text
from .codes import LABELS
from .rows import CHOICE_KINDS, Rows


class Numbers:
    """0.1 + 0.2 is shown as 0.3, unless it meets a true 0.3: then all its digits are."""

    def __init__(self, rows: Rows) -> None:
        self._rows = rows

    def text(self, value: float) -> str:
        """3, 14/3 or ≈3.14."""
        return self._texts.get(value) or number(value)

    def value(self, value: float) -> Any:
        """As users get it: 3 for 3.0, and None for what the record could not know."""
        return None if isnan(value) else plain(value)

    def label(self, value: float, bound: int) -> str:
        """3, ≥3, ≤3, or 3? for a number that proves nothing."""
        return self.text(value) if isnan(value) else LABELS[bound].format(self.text(value))

    @cached_property
    def _texts(self) -> dict[float, str]:
        rows = self._rows
        texts = {value: number(value) for value in filter(isfinite, {*rows.values, *rows.alphas, *rows.betas})}
        if len({text.lstrip("≈") for text in texts.values()}) == len(texts):
            return texts
        alike: dict[str, set[float]] = defaultdict(set)
        for node in (node for node, kind in enumerate(rows.kinds) if kind in CHOICE_KINDS):
            family = (node, *rows.children(node))
            first: dict[str, float] = {}
            for value in {column[each] for column in (rows.values, rows.alphas, rows.betas) for each in family}:
                if (text := texts.get(value, "").lstrip("≈")) and first.setdefault(text, value) != value:
                    alike[text] |= {value, first[text]}
        for values in alike.values():
            texts |= spelled_apart(values)
        return texts


class GeneralNumbers(Numbers):
    """The values of a general game, where each stands for a tuple."""

    def __init__(self, rows: Rows) -> None:
        super().__init__(rows)
        self.table = UtilityTable(rows.utilities)

    def text(self, value: float) -> str:
        """(5, 2, 5)."""
        if not isfinite(value):
            return number(value)
        return value_text(self.table[value], super().text)

    def value(self, value: float) -> Any:
        return None if isnan(value) else self.table.plain(value)

    @cached_property
    def _texts(self) -> dict[float, str]:
        alike: dict[str, set[float]] = defaultdict(set)
        for part in filter(isfinite, {part for utilities in self._rows.utilities for part in utilities}):
            alike[number(part).lstrip("≈")].add(part)
        return {part: text for parts in alike.values() if len(parts) > 1 for part, text in spelled_apart(parts).items()}


class UtilityTable:
    """Each distinct tuple once. Its index fits in a row where a number would, and equal tuples have equal indices."""

    def __init__(self, entries: tuple[Utilities, ...] = ()) -> None:
        self.entries = list(entries)
        self._indices = {utilities: float(i) for i, utilities in enumerate(entries)}

    def __getitem__(self, index: float) -> Utilities:
        return self.entries[int(index)]

    def plain(self, index: float) -> Utilities:
        """The tuple, with (5, 2) for (5.0, 2.0)."""
        return tuple(map(plain, self[index]))

    def index(self, utilities: Utilities) -> float:
        """The tuple's index. A new one is added."""
        if utilities not in self._indices:
            self._indices[utilities] = float(len(self.entries))
            self.entries.append(utilities)
        return self._indices[utilities]
