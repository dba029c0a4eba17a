"""What the nodes of a search with its own board look like."""

from ...search.record.appearance import Appearance, StateInfo
from ...search.record.rows import RULE_NODE, Rows
from ..reading.grids import UNKNOWN, board_for
from ..reading.moves import label_of
from ..reading.nodes import Node
from ..reading.states import States

UNKNOWN_ROLE = "role unknown"


def appearance_of(states: States, nodes: list[Node], rows: Rows) -> Appearance:
    """The boards, names and move labels of the nodes that these rows were written from."""
    grids = {state: states.grid(state) for state in {node.state for node in nodes}} if states.is_grid else {}
    shape = next((grid.shape for grid in grids.values() if grid), None)
    known = {state: grid for state, grid in grids.items() if grid and grid.shape == shape}
    drawn = board_for(next(iter(known.values())), states.texts, states.is_chess) if known else None
    board, letters = drawn or (None, {})
    pictures = {state: "".join(letters.get(cell, ".") for cell in grid.cells) for state, grid in known.items()}
    unknown = UNKNOWN.ljust(len(board.places), ".") if board else ""
    appearance = Appearance("your game", ("MAX", "MIN"), False, board)
    infos: dict[StateInfo, int] = {}
    label_lists: dict[tuple[str, ...], int] = {}
    for node, kind in zip(nodes, rows.kinds, strict=True):
        picture, name = (pictures.get(node.state, unknown), "") if board else ("", states.label(node))
        info = StateInfo(picture, name, UNKNOWN_ROLE if kind == RULE_NODE else "")
        appearance.info_of.append(infos.setdefault(info, len(infos)))
        labels = tuple(label_of(child.move) for child in node.children)
        appearance.labels_of.append(label_lists.setdefault(labels, len(label_lists)))
    appearance.infos, appearance.label_lists = list(infos), list(label_lists)
    appearance.phrases = {label: f"the move {label}" for labels in label_lists for label in labels}
    return appearance
