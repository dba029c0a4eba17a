"""What `show()` adds to a search: which steps to stop at, a style, notes on nodes, and the lecturer's own captions."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from ...search.record.appearance import Appearance, UnsearchedNode
from ...search.record.record import Record
from .style import PLAIN, Style

# A node of the record. For one that was never entered: the last that was, and the index of each move from there.
Place = tuple[int, ...]
Notes = Mapping[Place, str]


@dataclass(frozen=True)
class Presentation:
    """A *side* is one of the searches that are shown together: a trace has one, and a comparison two."""

    steps: Literal["all", "key"] | tuple[int, ...] = "all"
    style: Style = PLAIN
    notes: tuple[Notes, ...] = ({}, {})  # For each side.
    captions: Mapping[int, tuple[str | None, ...]] = field(default_factory=dict)  # For each side; None keeps ours.
    headline: str = ""  # Above everything: the verdict of a saved report.

    def caption(self, step: int, side: int) -> str | None:
        """The lecturer's sentence, if there is one."""
        return self.captions[step][side] if step in self.captions else None


AS_IT_IS = Presentation()


def styled(record: Record, style: Style) -> Record:
    """The record without its names, if the style hides them. Captions then do not speak of them either."""
    if style.names:
        return record

    def unnamed(node: UnsearchedNode) -> UnsearchedNode:
        return node._replace(name="", children=tuple(map(unnamed, node.children)))

    def appearance() -> Appearance:
        named = record.appearance
        unsearched = {node: tuple(map(unnamed, subtrees)) for node, subtrees in named.unsearched.items()}
        return replace(named, infos=[info._replace(name="") for info in named.infos], unsearched=unsearched)

    copy = Record(record.summary, record.rows, appearance)
    copy.steps = record.steps
    return copy
