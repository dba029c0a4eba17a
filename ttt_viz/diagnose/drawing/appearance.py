"""What the nodes of a search with its own board look like."""

from string import ascii_letters
from typing import Any

from ...games.adapters.python_chess import Chess
from ...search.record.appearance import Appearance, StateInfo
from ...search.record.rows import RULE_NODE, Rows
from ..reading.moves import label_of
from ..reading.nodes import Node
from ..reading.states import States
from .boards import UNKNOWN, board_for, coordinates_for

UNKNOWN_ROLE = "role unknown"
LETTERS = ascii_letters + "".join(map(chr, range(0x100, 0x180)))  # They stand for the marks in a picture.


def appearance_of(states: States, nodes: list[Node], rows: Rows) -> Appearance:
    """The boards, names and move labels of the nodes that these rows were written from."""
    appearance = Appearance("", ("MAX", "MIN"), False, None)
    pictures = _add_board(appearance, states, {node.state for node in nodes})
    infos: dict[StateInfo, int] = {}
    label_lists: dict[tuple[str, ...], int] = {}
    for node, kind in zip(nodes, rows.kinds, strict=True):
        info = StateInfo(pictures.get(node.state, ""), states.label(node), _rule_of(node) if kind == RULE_NODE else "")
        appearance.info_of.append(infos.setdefault(info, len(infos)))
        labels = tuple(label_of(child.move) for child in node.children)
        appearance.labels_of.append(label_lists.setdefault(labels, len(label_lists)))
    appearance.infos, appearance.label_lists = list(infos), list(label_lists)
    appearance.phrases = {label: f"the move {label}" for labels in label_lists for label in labels}
    return appearance


def _add_board(appearance: Appearance, states: States, shown: set[Any]) -> dict[Any, str]:
    """Give the appearance its board, if the positions have one. The result has a picture of each that is `shown`."""
    if not states.pictures or len(states.pictures.texts) > len(LETTERS):
        return {}
    grids, layout, texts = states.pictures.grids, states.pictures.layout, states.pictures.texts
    if states.is_chess:
        letters, appearance.board = texts, Chess.board
    else:
        letters = dict(zip(texts, LETTERS, strict=False))
        appearance.board = board_for(layout, texts, letters)
        appearance.coordinates = coordinates_for(layout, appearance.board)
    indices = layout.indices
    pictures = dict.fromkeys(shown, UNKNOWN.ljust(len(indices), "."))
    for state in shown & grids.keys():
        cells = grids[state].cells
        pictures[state] = "".join([letters.get(cells[index], ".") for index in indices])
    return pictures


def _rule_of(node: Node) -> str:
    """The label of a node whose value is not the largest, smallest or mean. A log may say that it is a chance node."""
    return UNKNOWN_ROLE if node.call.function.role is None else "chance"
