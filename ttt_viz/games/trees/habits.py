"""The habits of a tree's text: its comments, its punctuation, and how it spells numbers and kinds."""

import re
from collections.abc import Container
from fractions import Fraction
from typing import Any

from .brackets import QUOTED
from .draft import Draft
from .kinds import KINDS, Kind, stated_kind
from .node import TreeNode
from .reading import as_typed
from .values import FRACTION, number_in, read_unknown
from .writing import Spelling, number_of

IN_BRACKETS = ("lists", "calls", "slots", "records", "adjacency")
_COMMENTS = {"mermaid": r"%%.*", "dot": r"(?:#|//).*|/\*(?s:.*?)\*/"}
_VALUE = re.compile(
    rf"""(?:(?<![\w.])|(?<=\\n)) [-−–+]?
    (?: (?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?(?:/\d+)?%? | {FRACTION} | ∞
      | float\(.-?inf.\) | (?:\w+\.|\\)?inf(?:inity|ty)?\b )
    | \?\w* | \b(?:None|null)\b""",
    re.VERBOSE | re.IGNORECASE,
)
_KIND = re.compile(rf"[\w.]++(?=\()|(?<!\w)(?i:{'|'.join(KINDS)})(?!\w)")

Span = tuple[int, int]  # Where some characters start and end.


class Habits(Spelling):
    """How a text, whose root was read as `root`, is written. A kind is written only at the nodes in `marked`."""

    def __init__(self, text: str, root: Draft) -> None:
        self.form, self.opening = root.form, root.opening
        self.marked: Container[TreeNode] = ()
        self.comments: list[str] = []
        comment = _COMMENTS.get(self.form, "(?:#|//).*")
        self.code = re.sub(rf"(?<![\w'])(?:{QUOTED})|({comment})", self._without_comment, text)

        self.places: dict[Any, list[Span]] = {}  # Of each number, unknown and kind.
        for found in _VALUE.finditer(self.code):
            value = read_unknown(None if found[0] in ("None", "null") else found[0]) or number_in(as_typed(found[0]))
            self.places.setdefault(value, []).append(found.span())
        for found in _KIND.finditer(self.code):
            kind = KINDS.get(found[0].lower()) or stated_kind(found[0])
            if kind and "node" not in found[0].lower():  # MinNode(3, [5]) would be refused.
                self.places.setdefault(kind, []).append(found.span())

        lines = [line for line in self.code.splitlines() if line.strip() and "```" not in line]
        margins = sorted({line[: -len(line.lstrip())] for line in lines}, key=len)
        self.indent = margins[1][len(margins[0]) :] if len(margins) > 1 else "  "
        self.has_lines = len(lines) > 1
        self.has_kinds = any(kind in self.places for kind in KINDS.values())
        self.has_fractions = bool(re.search(r"\d/\d", self.code))
        self.has_percents = bool(re.search(r"\d%", self.code))

    def _without_comment(self, found: re.Match[str]) -> str:
        if found[1] is None:
            return found[0]
        self.comments.append(found[1].rstrip())
        return " " * len(found[1])

    def _as_written(self, thing: Any) -> str:
        """The first spelling of a number or a kind in the text, or "" if it has none."""
        return self.code[slice(*self.places[thing][0])] if thing in self.places else ""

    def number(self, value: Any) -> str:
        written = self._as_written(value) if isinstance(value, float) else ""
        return written if written and "%" not in written else number_of(value)

    def chance(self, chance: float) -> str:
        fraction = Fraction(chance).limit_denominator(100)
        if 0 < chance < 1 and self.has_percents and round(chance * 100) / 100 == chance:
            return f"{round(chance * 100)}%"
        if 0 < chance < 1 and self.has_fractions and chance not in self.places and float(fraction) == chance:
            return str(fraction)
        return self.number(chance)

    def kind(self, node: TreeNode) -> str:
        return self.word_for(node.player) if node.children and node in self.marked else ""

    def word_for(self, kind: Kind) -> str:
        """A kind as the text spells it, or else in the case of its other kinds."""
        if written := self._as_written(kind):
            return written
        in_brackets = self.form in IN_BRACKETS
        other = next(filter(None, map(self._as_written, KINDS.values())), "max" if in_brackets else "MAX")
        word = str(kind).replace("PLAYER ", "P") if in_brackets else str(kind)
        return word.lower() if other.islower() and word.lower() in KINDS else word
