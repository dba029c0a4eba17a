"""What `show()` adds to a search: which steps to stop at, a style, notes on nodes, and the lecturer's own captions."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from ...search.record.appearance import Appearance, StateInfo, UnsearchedNode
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


def as_styled(record: Record, style: Style) -> Record:
    """The record with the names and the boards that a style shows. Captions then speak only of those too."""
    if style.names and not style.writes_out(record.appearance.board):
        return record
    styled = Record(record.summary, record.max_rows, lambda: _restyled(record.appearance, style), lambda: record.saved)
    styled.steps = record.steps  # Shared, so that they are worked out only once.
    return styled


def _restyled(appearance: Appearance, style: Style) -> Appearance:
    """Leave out hidden names, and turn the boards that the style writes out into names."""
    board = appearance.board
    as_numbers = board if style.writes_out(board) else None

    def name_of(node: StateInfo | UnsearchedNode) -> str:
        if not style.names:
            return ""
        if as_numbers and node.picture:
            own_name = node.name if appearance.explicit else ""
            return f"{own_name} {as_numbers.numbers(node.picture)}".strip()
        return node.name

    def renamed(node: UnsearchedNode) -> UnsearchedNode:
        return node._replace(name=name_of(node), children=tuple(map(renamed, node.children)))

    return replace(
        appearance,
        board=None if as_numbers else board,
        infos=[info._replace(name=name_of(info)) for info in appearance.infos],
        unsearched={node: tuple(map(renamed, subtrees)) for node, subtrees in appearance.unsearched.items()},
    )
