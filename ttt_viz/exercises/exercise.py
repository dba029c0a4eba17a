"""Exercise: a tree with a name at every inner node, and the search that the student must reproduce."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, islice, product
from string import ascii_uppercase
from typing import Any, NamedTuple

from .. import api
from ..algorithms import DEFAULT, description_of, examinable
from ..core.game import Path
from ..core.limits import LimitError
from ..core.text import brief, either
from ..inputs import is_written_tree
from ..record.description import Description
from ..record.record import Record
from ..record.rows import CHOICE_KINDS
from ..results.trace import Trace, record_of
from ..trees import Tree
from ..trees.draft import draft_of
from ..trees.node import TreeNode

MODES = ("exam", "predict")
MAX_EXERCISE_NODES = 200


class ExerciseVertex(NamedTuple):
    """A node of the tree. They are numbered as in its picture: parents first, from left to right."""

    path: Path
    state: TreeNode
    parent: int | None
    children: list[int]
    node: int | None  # Its row in the record, if the search enters it.


def small_tree(spec: Any) -> Tree:
    """`spec` as a Tree, if it is fit to be searched by hand."""
    if not (isinstance(spec, Tree) or is_written_tree(spec)):
        raise ValueError(f"an exercise needs a tree, such as [[3, 12], [2, 4]], not {brief(spec)}.")
    tree = Tree(spec)
    if not tree.initial.children:
        raise ValueError("this tree is a single leaf, so there is nothing to ask. Give one like [[3, 12], [2, 4]].")
    if next(islice(tree.walk(), MAX_EXERCISE_NODES, None), None):
        raise LimitError(f"an exercise can have at most {MAX_EXERCISE_NODES} nodes. Use a smaller tree.")
    return tree


def check_rules(algorithm: str, prune_ties: bool) -> Description:
    """The algorithm. Refuse one that cannot be set as an exercise, or a tie rule for one that has none."""
    description = description_of(algorithm, examinable)
    if prune_ties not in (True, False):
        raise ValueError(f"prune_ties must be True or False, not {brief(prune_ties)}.")
    if not description.prunes and not prune_ties:
        raise ValueError(f"{algorithm} does not prune, so it has no tie rule. Use alphabeta.")
    return description


def lettered(tree: Tree) -> Tree:
    """A copy whose nameless inner nodes are A, B, C, ..., row by row, so that they can be talked about."""
    root, drafts = draft_of(tree.initial)
    taken = {draft.name for draft in drafts.values()}
    free = (name for name in _letters() if name not in taken)
    for _, state in sorted(tree.walk(), key=lambda pair: len(pair[0])):
        if state.children and not drafts[state].name:
            drafts[state].name = next(free)
    return Tree(root)


def _letters() -> Iterator[str]:
    return ("".join(letters) for n in count(1) for letters in product(ascii_uppercase, repeat=n))


@dataclass(frozen=True)
class Exercise:
    """One tree, and what is asked about it."""

    tree: Tree
    algorithm: str = DEFAULT
    prune_ties: bool = True
    mode: str = "exam"
    windows: bool = False

    def __post_init__(self) -> None:
        check_rules(self.algorithm, self.prune_ties)
        if self.mode not in MODES:
            raise ValueError(f"mode must be {either(MODES)}, not {brief(self.mode)}.")
        if self.windows not in (True, False):
            raise ValueError(f"windows must be True or False, not {brief(self.windows)}.")
        if self.windows and not self.prunes:
            raise ValueError(f"{self.algorithm} has no α and β to ask for. Leave the windows out, or use alphabeta.")

    @cached_property
    def description(self) -> Description:
        """The algorithm."""
        return description_of(self.algorithm)

    @property
    def prunes(self) -> bool:
        """Whether edges can be pruned."""
        return self.description.prunes

    @cached_property
    def named(self) -> Tree:
        """The tree as the student sees it."""
        return lettered(self.tree)

    @cached_property
    def trace(self) -> Trace:
        """The search."""
        return api.SEARCHES[self.algorithm](self.named, prune_ties=self.prune_ties) if self.prunes else self.unpruned

    @cached_property
    def unpruned(self) -> Trace:
        """A search that enters every node, so that its rows are the vertices, with their true values."""
        return (api.expectimax if self.description.averages_min else api.minimax)(self.named)

    @property
    def record(self) -> Record:
        """The search's record."""
        return record_of(self.trace)

    @cached_property
    def other_rule(self) -> "Exercise | None":
        """The same exercise under the other tie rule, if that prunes differently."""
        other = replace(self, prune_ties=not self.prune_ties) if self.prunes else self
        return other if other.trace.pruned != self.trace.pruned else None

    @cached_property
    def vertices(self) -> list[ExerciseVertex]:
        """Every node of the tree."""
        entered = {node.path: row for row, node in enumerate(self.trace.nodes)}
        index_of: dict[Path, int] = {}
        nodes: list[ExerciseVertex] = []
        for vertex, (path, state) in enumerate(self.named.walk()):
            index_of[path] = vertex
            nodes.append(ExerciseVertex(path, state, index_of[path[:-1]] if path else None, [], entered.get(path)))
            if path:
                nodes[index_of[path[:-1]]].children.append(vertex)
        return nodes

    def find(self, node: Any) -> int:
        """The vertex of a node that is given by its name or its path."""
        if not isinstance(node, str):
            if not isinstance(node, tuple | list):
                raise ValueError(f'a node is a path such as (1, 0) or a name such as "B", not {brief(node)}.')
            self.named.node(node)  # Raises an error that names the wrong move, if there is one.
            return next(vertex for vertex, here in enumerate(self.vertices) if here.path == tuple(node))
        found = [vertex for vertex, here in enumerate(self.vertices) if here.state.name == node]
        if len(found) > 1:
            raise ValueError(
                f"{len(found)} nodes are called {node}. Give a path, such as {self.vertices[found[0]].path}."
            )
        if not found:
            names = sorted({here.state.name for here in self.vertices if here.state.name})
            raise ValueError(f"no node is called {brief(node)}. The names are {brief(names)}.")
        return found[0]

    def chooses(self, vertex: int) -> bool:
        """Whether this is a MAX or a MIN node."""
        return record_of(self.unpruned).rows.kinds[vertex] in CHOICE_KINDS

    def true_value(self, vertex: int) -> float:
        """What the node is worth, whatever the search sees of it."""
        return record_of(self.unpruned).rows.values[vertex]

    def number(self, value: float) -> str:
        """A value as this exercise's pictures show it."""
        return self.record.steps.numbers.text(value)

    def name(self, vertex: int) -> str:
        """'B', or 'the leaf 4'."""
        state = self.vertices[vertex].state
        return state.name or f"the leaf {self.number(self.true_value(vertex))}"

    def _among_siblings(self, vertex: int) -> str:
        """Its name, with its position if a sibling has the same."""
        siblings = self.vertices[self.vertices[vertex].parent or 0].children
        alike = sum(self.name(other) == self.name(vertex) for other in siblings) > 1
        return self.name(vertex) + f" (child {siblings.index(vertex) + 1})" * alike

    def edge_ends(self, vertex: int) -> str:
        """'C to the leaf 4'."""
        return f"{self.name(self.vertices[vertex].parent or 0)} to {self._among_siblings(vertex)}"

    def edge_name(self, vertex: int) -> str:
        """'the edge from C to the leaf 4'."""
        return f"the edge from {self.edge_ends(vertex)}"

    def leaf_name(self, vertex: int) -> str:
        """'the leaf 4 under C'."""
        return f"{self._among_siblings(vertex)} under {self.name(self.vertices[vertex].parent or 0)}"

    def move_name(self, vertex: int) -> str:
        """What to call the move to a child of the root: its label, or where it leads."""
        (move,) = self.vertices[vertex].path
        return move if isinstance(move, str) else self.vertices[vertex].state.name or f"move {move + 1}"

    @property
    def tie_rule(self) -> str:
        """The cutoff test in full."""
        if not self.prunes:
            return ""
        return "prunes on ties: v ≥ β, v ≤ α" if self.prune_ties else "does not prune on ties: v > β, v < α"
