"""Exercise: a tree with a name at every inner node, and the search that the student must reproduce."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, product
from math import inf
from string import ascii_uppercase
from typing import Any, NamedTuple

from .. import api
from ..algorithms import MCTS, examinable, names
from ..algorithms.description import Description
from ..algorithms.expectimax import Expectimax
from ..algorithms.minimax import Minimax
from ..core.game import Bounds, Path
from ..core.text import brief, either, number
from ..games.trees import Tree
from ..games.trees.draft import draft_of
from ..games.trees.node import TreeNode
from ..games.trees.values import leaf_text
from ..search.options import Options
from ..search.record.record import Record
from ..search.record.rows import CHANCE_NODE, CHOICE_KINDS, EVALUATED
from ..search.search import search
from ..view.draw.vertices import Vertex
from ..view.questions import whole_tree
from ..view.trace import Trace, record_of
from .inputs import options_for, small_tree

MODES = ("exam", "predict")


class ExerciseVertex(NamedTuple):
    """A node of the tree. They are numbered as in its picture: parents first, from left to right."""

    path: Path
    state: TreeNode
    parent: int | None
    children: list[int]
    node: int | None  # Its row in the record, if the search enters it.


def lettered(tree: Tree) -> Tree:
    """A copy whose nameless inner nodes are A, B, C, ..., row by row, so that they can be talked about."""
    root, drafts = draft_of(tree.initial)
    taken = {draft.name for draft in drafts.values()}
    free = (name for name in letters() if name not in taken)
    for _, state in sorted(tree.walk(), key=lambda pair: len(pair[0])):
        if state.children and not drafts[state].name:
            drafts[state].name = next(free)
    return Tree(root, players=tree._players)


def letters() -> Iterator[str]:
    """A, B, ..., Z, AA, AB, ..."""
    return ("".join(name) for n in count(1) for name in product(ascii_uppercase, repeat=n))


@dataclass(frozen=True, eq=False)  # It is a key of caches, and what users pass as options need not be hashable.
class Exercise:
    """One tree, and what is asked about it."""

    tree: Tree
    algorithm: str | None = None
    prune_ties: bool = True
    mode: str = "exam"
    windows: bool = False
    bounds: Bounds | None = None
    depth: int | None = None
    first_line: Path | None = None  # In a round of deepening, the best line of the round before.

    def __post_init__(self) -> None:
        if self.options.depth == 0:
            raise ValueError("at depth 0 there is nothing to ask. Pass depth=1 or more.")
        if self.mode not in MODES:
            raise ValueError(f"mode must be {either(MODES)}, not {brief(self.mode)}.")
        if self.windows not in (True, False):
            raise ValueError(f"windows must be True or False, not {brief(self.windows)}.")
        if self.windows and not self.prunes:
            raise ValueError(
                f"{self.description.name} has no α and β to ask for. Leave the windows out, or use alphabeta."
            )
        if self.has_unknowns and (self.windows or self.mode != "exam" or self.depth):
            given = "windows=" if self.windows else "depth=" if self.depth else f"mode={self.mode!r}"
            raise ValueError(f"{given} needs every leaf's value. Leave it out, or fill them in by with_values().")

    def recipe(self) -> dict[str, Any]:
        """All that it is made from, as JSON. A homework's key holds this."""
        return {
            "tree": self.tree.to_outline(),
            "players": self.tree._players,
            "rules": sorted(self.tree._own_rules),
            "algorithm": self.algorithm,
            "mode": self.mode,
            "prune_ties": bool(self.prune_ties),
            "windows": bool(self.windows),
            "bounds": None if self.bounds is None else [repr(float(bound)) for bound in self.options.range],
            "depth": None if self.depth is None else int(self.depth),
            "first_line": None if self.first_line is None else list(self.first_line),
        }

    @cached_property
    def options(self) -> Options:
        """How to search."""
        return options_for(self.tree, self.algorithm, self.prune_ties, self.bounds, self.depth)

    @property
    def description(self) -> Description:
        """The algorithm."""
        return self.options.algorithm

    @property
    def title(self) -> str:
        """What to call the search."""
        return self.description.title if self.first_line is None else "Iterative deepening"

    @property
    def has_unknowns(self) -> bool:
        """If so, there is no one search to reproduce, and unknown_key.py asks the questions."""
        return bool(self.tree._unknowns)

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
        return Trace(*search(self.named, self.options, self.first_line or ()))

    @cached_property
    def unpruned(self) -> Trace:
        """A search that enters every node down to the depth limit, and so finds their true values."""
        plain = Expectimax if self.description.averages_min else Minimax
        return Trace(*search(self.named, Options(plain.description, self.depth))) if self.prunes else self.trace

    @cached_property
    def whole(self) -> tuple[Record, list[Vertex]]:
        """The tree to draw as the question. The rows of its record are the vertices."""
        return whole_tree(self.named, self.depth is not None, self.description.averages_min)

    @property
    def record(self) -> Record:
        """The search's record."""
        return record_of(self.trace)

    @cached_property
    def other_rule(self) -> "Exercise | None":
        """The same exercise under the other tie rule, if that prunes differently."""
        if not self.prunes or self.has_unknowns:
            return None
        other = replace(self, prune_ties=not self.prune_ties)
        return other if other.trace.pruned != self.trace.pruned else None

    @cached_property
    def sharper(self) -> "Exercise | None":
        """The same exercise with the window carried through chance nodes, if this one opens it again there."""
        opens_again = self.prunes and self.has_averages and not (self.bounds or self.tree._own_rules)
        return replace(self, bounds=(-inf, inf)) if opens_again else None

    @cached_property
    def needless(self) -> set[int]:
        """The vertices that this search enters, and the sharper one does not."""
        others = self.sharper.vertices if self.sharper else []
        return {vertex for vertex, here in enumerate(others) if here.node is None and self.vertices[vertex].node}

    @property
    def has_averages(self) -> bool:
        """Whether there are chance nodes."""
        return CHANCE_NODE in self.whole[0].rows.kinds

    @cached_property
    def vertices(self) -> list[ExerciseVertex]:
        """Every node of the tree."""
        entered = {node.path: row for row, node in enumerate(() if self.has_unknowns else self.trace.nodes)}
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
            known = sorted({here.state.name for here in self.vertices if here.state.name})
            raise ValueError(f"no node is called {brief(node)}. The names are {brief(known)}.")
        return found[0]

    def kind(self, vertex: int) -> int:
        """What kind of node it is, whatever the search makes of it."""
        return self.whole[0].rows.kinds[vertex]

    def chooses(self, vertex: int) -> bool:
        """Whether a player chooses here, above the depth limit."""
        return self.kind(vertex) in CHOICE_KINDS and not self.is_past_limit(vertex)

    def is_past_limit(self, vertex: int) -> bool:
        """Whether the node lies at the depth limit, or below it."""
        return self.depth is not None and len(self.vertices[vertex].path) >= self.depth

    def children_in_order(self, vertex: int) -> list[int]:
        """As the search tries them: from left to right, except that deepening takes its last best line first."""
        line = self.first_line or ()
        children = self.vertices[vertex].children
        return sorted(children, key=lambda child: (path := self.vertices[child].path) != line[: len(path)])

    def true_value(self, vertex: int) -> float:
        """What the node is worth, whatever the search sees of it."""
        rows = record_of(self.unpruned).rows
        return rows.values[rows.find(self.vertices[vertex].path, 0)[0]]

    def number(self, value: float) -> str:
        """A value as this exercise's pictures show it."""
        return self.record.steps.numbers.text(value)

    def name(self, vertex: int) -> str:
        """'B', or 'the leaf 4'."""
        state = self.vertices[vertex].state
        if state.name:
            return state.name
        is_number = not (self.has_unknowns or isinstance(state.value, tuple))
        return f"the leaf {self.number(state.value) if is_number else leaf_text(state.value)}"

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

    @property
    def conventions(self) -> str:
        """What the student must be told, beyond the algorithm and its tie rule."""
        least, most = map(number, self.options.range)
        limit = f"Stop at depth {self.depth}, where a node is worth the estimate in brackets beside it."
        said = {
            "Each player maximises its own number, and a tie goes to the left.": self.description.general,
            f"Every value lies between {least} and {most}, where α and β start.": self.options.range != (-inf, inf),
            "Prune under chance too, as soon as the average cannot matter.": self.bounds and self.has_averages,
            "A diamond follows the rule beside it, and needs all its children.": self.tree._own_rules,
            limit: self.depth,
            f"Try the best line of depth {(self.depth or 1) - 1} first.": self.first_line,
        }
        return " ".join(text for text, applies in said.items() if applies)


def exercise_algorithms() -> tuple[str, ...]:
    """The names of all that an exercise can be set on."""
    return *names(examinable), api.deepen.__name__, MCTS


def exercises_for(spec: Any, algorithm: str | None, **options: Any) -> list[Exercise]:
    """The exercise on a tree; or for deepening, one for each round. A tree that cannot be searched is refused now."""
    if algorithm is not None and algorithm not in exercise_algorithms():
        raise ValueError(f"algorithm must be {either(exercise_algorithms())}, not {brief(algorithm)}.")
    tree = small_tree(spec, algorithm)
    if algorithm != api.deepen.__name__:
        rounds = [Exercise(tree, algorithm, **options)]
    elif tree._unknowns:
        raise ValueError("deepening needs every leaf's value. Fill them in by with_values().")
    else:
        last = Exercise(tree, **options)
        rounds = [replace(last, depth=1, first_line=())]
        while len(rounds) != last.depth and EVALUATED in rounds[-1].record.rows.kinds:
            rounds.append(replace(rounds[-1], depth=len(rounds) + 1, first_line=rounds[-1].trace.line))
    rounds[-1].vertices  # noqa: B018
    return rounds
