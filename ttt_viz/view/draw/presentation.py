"""What `show()` adds to a search: which steps to stop at, a style, notes on nodes, and the lecturer's own captions."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from ...search.record.appearance import Appearance, UnsearchedNode
from ...search.record.record import Record
from .explanation import Paragraph
from .style import DEFAULT_STYLE, Style

# Where a note is pinned. (7,) is the node in row 7. A node that the search never entered has no row, so
# (7, 2, 0) is the node that is reached from row 7 by the move at index 2, and then by the move at index 0.
Place = tuple[int, ...]
Notes = Mapping[Place, str]


@dataclass(frozen=True)
class Presentation:
    """The options of `show()`, once they are checked.

    A *side* is one of the searches that are shown together: a trace has one, and a comparison two.
    """

    steps: Literal["all", "key"] | tuple[int, ...] = "all"
    style: Style = DEFAULT_STYLE
    notes: tuple[Notes, ...] = ({}, {})  # For each side.
    captions: Mapping[int, tuple[str | None, ...]] = field(default_factory=dict)  # By step, and then by side.
    headline: str = ""  # Above everything: the verdict of a saved report.
    explanation: tuple[Paragraph, ...] = ()  # The rest of that report.

    def caption(self, step: int, side: int) -> str | None:
        """The lecturer's sentence for one side at this step, or None if the usual caption stays."""
        return self.captions[step][side] if step in self.captions else None


DEFAULT_PRESENTATION = Presentation()


def without_hidden_names(record: Record, style: Style) -> Record:
    """The record without its names, if the style hides them. Captions then do not speak of them either."""
    if style.names:
        return record

    def unnamed(node: UnsearchedNode) -> UnsearchedNode:
        return node._replace(name="", children=tuple(map(unnamed, node.children)))

    def appearance() -> Appearance:
        named = record.appearance
        unsearched = {node: tuple(map(unnamed, subtrees)) for node, subtrees in named.unsearched.items()}
        return replace(named, infos=[info._replace(name="") for info in named.infos], unsearched=unsearched)

    nameless = Record(record.summary, record.max_rows, appearance, lambda: record.saved)
    nameless.steps = record.steps  # Shared, so that they are worked out only once.
    return nameless
