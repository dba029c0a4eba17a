"""The values of one search as text. Two that the search compares, and finds different, never look the same."""

from collections import defaultdict
from functools import cached_property
from math import isfinite, isnan

from ..core.text import number, spelled_apart
from .codes import LABELS
from .rows import CHOICE_KINDS, Rows


class Numbers:
    """0.1 + 0.2 is shown as 0.3, unless it meets a true 0.3: then all its digits are."""

    def __init__(self, rows: Rows) -> None:
        self._rows = rows

    def text(self, value: float) -> str:
        """3, 14/3 or ≈3.14."""
        return self._texts.get(value) or number(value)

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
