"""A tree with a name at every inner node, and the search that a student is to work on it."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import inf
from typing import Any, NamedTuple

from ..algorithms.description import Description
from ..algorithms.expectimax import Expectimax
from ..algorithms.minimax import Minimax
from ..core.errors import InputError, Option
from ..core.game import Bounds, Path
from ..core.text import brief, letter_names
from ..games.trees import Tree, player_count, rules_of
from ..games.trees.draft import draft_of
from ..games.trees.node import TreeNode
from ..search.options import Options
from ..search.record.record import Record
from ..search.record.rows import CHANCE_NODE, CHOICE_KINDS
from ..search.search import search
from ..view.draw.style import Style
from ..view.draw.vertices import Vertex
from ..view.questions import whole_tree
from ..view.trace import Trace, record_of
from .inputs import options_for

FROM_THE_LEFT = " from the left"


class TreeVertex(NamedTuple):
    """A node of the tree, searched or not."""

    path: Path
    state: TreeNode
    parent: int | None
    children: list[int]


def lettered(tree: Tree) -> Tree:
    """A copy whose nameless inner nodes are A, B, C, ..., row by row, so that they can be talked about."""
    root, drafts = draft_of(tree.initial)
    taken = {draft.name for draft in drafts.values()}
    free = (name for name in letter_names() if name not in taken)
    for _, state in sorted(tree.walk(), key=lambda pair: len(pair[0])):
        if state.children and not drafts[state].name:
            drafts[state].name = next(free)
    return Tree(root, players=player_count(tree))


@dataclass(frozen=True, eq=False)  # It is a key of caches, and what users pass as options need not be hashable.
class WorkedTree:
    """One tree, and the options of its search.

    A *vertex* is a node's index in `vertices`: parents come first, and children from left to right, as in the picture.
    The record of the search has a row only for each node that the search enters, and calls that row's index a *node*.
    """

    tree: Tree
    algorithm: str | None = None
    prune_ties: bool = True
    bounds: Bounds | None = None
    depth: int | None = None
    first_line: Path | None = None  # In a round of deepening, the best line of the round before.
    right_to_left: bool = False
    fail_hard: bool = False
    own_paths: tuple[Path, ...] = ()  # If the tree was made from a game or rearranged: each vertex by the user's moves.

    def __post_init__(self) -> None:
        if self.options.depth == 0:
            raise InputError("at depth 0 there is nothing to ask.", Option("depth", "raise"))

    def recipe(self) -> dict[str, Any]:
        """The tree and the options, as JSON. Options that format 1 of the key began without are left out if unused."""
        optional = {"right_to_left": self.right_to_left, "fail_hard": bool(self.fail_hard)}
        return {
            "tree": self.tree.to_outline(),
            "players": player_count(self.tree),
            "rules": sorted(rules_of(self.tree)),
            "algorithm": self.algorithm,
            "prune_ties": bool(self.prune_ties),
            "bounds": None if self.bounds is None else [repr(float(bound)) for bound in self.options.range],
            "depth": None if self.depth is None else int(self.depth),
            "first_line": None if self.first_line is None else list(self.first_line),
            **{name: option for name, option in optional.items() if option},
        }

    @cached_property
    def options(self) -> Options:
        """The checked options of the search."""
        order = "reversed" if self.right_to_left else None
        more = {"depth": self.depth, "order": order, "fail_hard": self.fail_hard}
        return options_for(self.tree, self.algorithm, self.prune_ties, self.bounds, **more)

    @property
    def description(self) -> Description:
        """What is known of the algorithm: its name, whether it prunes, and so on."""
        return self.options.algorithm

    @property
    def prunes(self) -> bool:
        """Whether edges can be pruned."""
        return self.description.prunes

    @property
    def first_side(self) -> str:
        """Where the search begins among a node's children: "left" or "right"."""
        return "right" if self.right_to_left else "left"

    @cached_property
    def named(self) -> Tree:
        """The tree as the student sees it, with a name at every inner node."""
        return lettered(self.tree)

    @cached_property
    def trace(self) -> Trace:
        """The search that the student must reproduce. If it must read an unknown leaf, this raises `UnknownLeaf`."""
        return Trace(*search(self.named, self.options, self.first_line or ()))

    @property
    def record(self) -> Record:
        """The search's record."""
        return record_of(self.trace)

    @cached_property
    def nodes(self) -> list[int | None]:
        """Each vertex's row in the record, or None if the search never enters it."""
        entered = {node.path: row for row, node in enumerate(self.trace.nodes)}
        return [entered.get(vertex.path) for vertex in self.vertices]

    @property
    def can_be_searched(self) -> bool:
        """Whether the search gets past any unknown leaves and missing estimates."""
        try:
            return bool(self.nodes)
        except InputError:
            return False

    @cached_property
    def true_values(self) -> dict[int, float]:
        """What each vertex down to the depth limit is worth to MAX. It is empty if that takes a value not given."""
        worked = self
        if self.prunes:
            plain = Expectimax if self.description.averages_min else Minimax
            worked = replace(self, algorithm=plain.description.name, prune_ties=True, bounds=None, fail_hard=False)
        if not worked.can_be_searched:
            return {}
        values = worked.record.rows.values
        return {vertex: values[node] for vertex, node in enumerate(worked.nodes) if node is not None}

    @cached_property
    def whole(self) -> tuple[Record, list[Vertex]]:
        """The tree to draw as the question. The rows of its record are the vertices."""
        return whole_tree(self.named, self.depth is not None, self.description)

    def whole_in(self, style: Style) -> tuple[Record, list[Vertex]]:
        """The whole tree as it is drawn in a style's shapes, which may take the place of its boards."""
        return self._whole_written_out if style.writes_out(self.whole[0].appearance.board) else self.whole

    @cached_property
    def _whole_written_out(self) -> tuple[Record, list[Vertex]]:
        return whole_tree(self.named, self.depth is not None, self.description, Style(shapes="squares"))

    @cached_property
    def under_other_tie_rule(self) -> "WorkedTree | None":
        """This search under the other tie rule, or None if that prunes no differently."""
        if not self.prunes:
            return None
        other = replace(self, prune_ties=not self.prune_ties)
        return other if other.can_be_searched and other.trace.pruned != self.trace.pruned else None

    @cached_property
    def with_bounds(self) -> "WorkedTree | None":
        """This search with pruning under chance nodes too, or None if it has that already or cannot have it."""
        opens_again = self.prunes and self.has_averages and not (self.bounds or self.fail_hard or rules_of(self.tree))
        return replace(self, bounds=(-inf, inf)) if opens_again else None

    @cached_property
    def pruned_only_with_bounds(self) -> set[int]:
        """The vertices that this search enters, and that pruning under chance nodes would skip."""
        others = self.with_bounds.nodes if self.with_bounds else []
        return {vertex for vertex, node in enumerate(others) if node is None and self.nodes[vertex]}

    @property
    def has_averages(self) -> bool:
        """Whether there are chance nodes."""
        return CHANCE_NODE in self.whole[0].rows.kinds

    @cached_property
    def vertices(self) -> list[TreeVertex]:
        """Every node of the tree, parents first and from left to right."""
        index_of: dict[Path, int] = {}
        vertices: list[TreeVertex] = []
        for vertex, (path, state) in enumerate(self.named.walk()):
            index_of[path] = vertex
            parent = index_of[path[:-1]] if path else None
            vertices.append(TreeVertex(path, state, parent, children=[]))
            if parent is not None:
                vertices[parent].children.append(vertex)
        return vertices

    def path(self, vertex: int) -> Path:
        """The moves to a vertex, in the game or the tree that the user gave."""
        return self.own_paths[vertex] if self.own_paths else self.vertices[vertex].path

    def find(self, node: Any) -> int:
        """The vertex of a node that is given by its name or its path."""
        if not isinstance(node, str):
            if not isinstance(node, tuple | list):
                raise ValueError(f'a node is a path such as (1, 0) or a name such as "B", not {brief(node)}.')
            if tuple(node) in self.own_paths:
                return self.own_paths.index(tuple(node))
            self.named.node(node)  # Raises an error that names the wrong move, if there is one.
            return next(vertex for vertex, here in enumerate(self.vertices) if here.path == tuple(node))
        found = [vertex for vertex, here in enumerate(self.vertices) if here.state.name == node]
        if len(found) > 1:
            raise ValueError(f"{len(found)} nodes are called {node}. Give a path, such as {self.path(found[0])}.")
        if not found:
            known = sorted({here.state.name for here in self.vertices if here.state.name})
            raise ValueError(f"no node is called {brief(node)}. The names are {brief(known)}.")
        return found[0]

    def kind(self, vertex: int) -> int:
        """The kind of a vertex in the whole tree, such as MAX_NODE, even if it lies at the depth limit."""
        return self.whole[0].rows.kinds[vertex]

    def chooses(self, vertex: int) -> bool:
        """Whether a player chooses here, above the depth limit."""
        return self.kind(vertex) in CHOICE_KINDS and not self.is_past_limit(vertex)

    def is_past_limit(self, vertex: int) -> bool:
        """Whether the node lies at the depth limit, or below it."""
        return self.depth is not None and len(self.vertices[vertex].path) >= self.depth

    def sign(self, vertex: int) -> int:
        """−1 if the vertex's numbers are written as MIN's, which happens in negamax, and otherwise 1."""
        return -1 if vertex in self.whole[0].rows.negated else 1

    def children_in_order(self, vertex: int) -> list[int]:
        """A vertex's children as they are searched. In deepening, the last best line comes first."""
        line = self.first_line or ()

        def is_off_the_line(child: int) -> bool:
            path = self.vertices[child].path
            return path != line[: len(path)]

        children = self.vertices[vertex].children
        return sorted(reversed(children) if self.right_to_left else children, key=is_off_the_line)

    def number(self, value: float) -> str:
        """A value as the search's pictures show it."""
        return self.record.steps.numbers.text(value)

    def name(self, vertex: int) -> str:
        """What sentences call a vertex: 'B', or 'the leaf 4'."""
        return self.vertices[vertex].state.name or f"the leaf {self.whole[1][vertex].value}"

    def _among_siblings(self, vertex: int) -> str:
        """A vertex's name, with its position if a sibling has the same name."""
        siblings = self.vertices[self.vertices[vertex].parent or 0].children
        name = self.name(vertex)
        is_ambiguous = sum(self.name(other) == name for other in siblings) > 1
        return f"{name} (child {self._place(siblings.index(vertex))})" if is_ambiguous else name

    def _place(self, index: int) -> str:
        """A child's number among its siblings: '2', or in a search that starts on the right, '2 from the left'."""
        return f"{index + 1}{FROM_THE_LEFT}" if self.right_to_left else str(index + 1)

    def edge_ends(self, vertex: int) -> str:
        """The two ends of the edge above a vertex: 'C to the leaf 4'."""
        return f"{self.name(self.vertices[vertex].parent or 0)} to {self._among_siblings(vertex)}"

    def edge_name(self, vertex: int) -> str:
        """What sentences call the edge above a vertex: 'the edge from C to the leaf 4'."""
        return f"the edge from {self.edge_ends(vertex)}"

    def leaf_name(self, vertex: int) -> str:
        """A leaf's name with its parent's: 'the leaf 4 under C'."""
        return f"{self._among_siblings(vertex)} under {self.name(self.vertices[vertex].parent or 0)}"

    def move_name(self, vertex: int) -> str:
        """What to call the move to a child of the root: its label, or where it leads."""
        (move,) = self.vertices[vertex].path
        return move if isinstance(move, str) else self.vertices[vertex].state.name or f"move {self._place(move)}"

    def cutoff_test(self, maximises: bool) -> str:
        """The cutoff test under this tie rule, at a node that maximises or at one that minimises: 'v ≥ β'."""
        at_max, at_min = ("v ≥ β", "v ≤ α") if self.prune_ties else ("v > β", "v < α")
        return at_max if maximises else at_min
