"""A tree as the plain data that js/node-editor.ts works on. js/scenes.d.ts explains the fields."""

from collections import Counter
from typing import Any, cast

from ..core.game import CHANCE
from ..core.text import value_text
from ..games.trees import Tree, editing, player_count
from ..games.trees.node import TreeNode
from ..games.trees.values import Unknown, parts_of
from ..games.trees.writing import number_of
from ..view.draw.layout import arrangements
from ..view.draw.symbols import PROJECTED
from ..view.draw.vertices import MAX_WHOLE
from ..view.player.payload import board_to_json, tree_to_json
from ..view.player.search import SearchPlayback
from ..view.questions import whole_tree
from ..view.showing import playback_of
from ..view.trace import Trace, record_of
from .experiment import Experiment, Result


def can_draw(game: Any) -> bool:
    """Whether a game is a tree that is small enough to be drawn whole, and so to be edited in its picture."""
    return type(game) is Tree and all(number < MAX_WHOLE for number, _ in enumerate(game.walk()))


def editable(experiment: Experiment, trace: Result | None) -> dict[str, Any] | None:
    """The experiment's tree for the editor, or None if it has none that can be drawn.

    It is edited in the picture of its `trace`. Where that is missing or shows other nodes, it is drawn bare.
    """
    tree = experiment.game
    if not can_draw(tree):
        return None
    paths = _paths_in_picture(tree, trace) if isinstance(trace, Trace) else None
    return {
        "root": _node(tree.initial, label="", chance=None),
        "kinds": list(editing.kinds_for(tree)),
        "hasTuples": bool(player_count(tree)),
        "paths": paths,
        "bare": None if paths else _bare_picture(experiment),
        "reordered": bool(paths) and experiment.get("order") not in (None, "reversed"),
    }


def _node(node: TreeNode, label: str, chance: float | None) -> dict[str, Any]:
    """A node and all below it. `label` and `chance` are those of the move to it."""
    children = []
    for index, (move, child) in enumerate(zip(node.moves, node.children, strict=True)):
        probability = node.chances[index] if node.chances else 1 / len(node.moves)
        children.append(
            _node(child, move if isinstance(move, str) else "", probability if node.player is CHANCE else None)
        )
    is_blank = all(part == Unknown() for part in parts_of(node.value))
    return {
        "children": children,
        "value": "" if children or is_blank else value_text(node.value, number_of),
        "kind": str(node.player),
        "name": node.name or "",
        "label": label,
        "chance": None if chance is None else number_of(chance),
    }


def _bare_picture(experiment: Experiment) -> dict[str, Any]:
    """The tree with only its leaves, in the player's sizes. Its vertices are in the tree's own order."""
    record, vertices = whole_tree(experiment.game, algorithm=experiment.description, style=experiment.style)
    ways = [tree_to_json(layout) for layout in arrangements(record, vertices, experiment.style, PROJECTED)]
    return {"ways": ways, "board": board_to_json(record.appearance.board, coordinates=())}


def _paths_in_picture(tree: Tree, trace: Trace) -> list[list[int]] | None:
    """For each vertex of a search's picture, the child indices that lead to its node; or None if they do not match.

    The picture has children in the order in which they were searched, which may not be the tree's.
    """
    layouts, rows = cast(SearchPlayback, playback_of(trace)).payloads[0].layouts, record_of(trace).rows
    if len(layouts) != 1:
        return None  # It has a tree for each depth, or is too large.
    vertices, direction = layouts[0][0].vertices, -1 if layouts[0][0].right_to_left else 1
    if len(vertices) != sum(1 for _ in tree.walk()):
        return None  # A cache leaves nodes out, and a search that comes back to a node draws it twice.
    nodes = [tree.initial]
    paths: list[list[int]] = [[]]
    children_seen: Counter[int] = Counter()
    for vertex in vertices[1:]:
        assert vertex.parent is not None
        parent, row = nodes[vertex.parent], vertices[vertex.parent].node
        moves_as_drawn = (row is not None and rows.moves[row]) or parent.moves[::direction]
        move = moves_as_drawn[children_seen[vertex.parent]]
        children_seen[vertex.parent] += 1
        if move not in parent.moves:
            return None  # Quiescence search adds the choice of not moving, which is no node of the tree.
        nodes.append(parent.children[parent.index(move)])
        paths.append([*paths[vertex.parent], parent.index(move)])
    return paths
