"""Exercise: a tree with a name at every inner node, and the search that the student must reproduce."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, product
from math import inf
from string import ascii_uppercase
from typing import Any, NamedTuple

from .. import api
from ..algorithms import DEFAULT, MCTS, examinable, names
from ..algorithms.description import Description
from ..algorithms.expectimax import Expectimax
from ..algorithms.minimax import Minimax
from ..core.errors import InCode, InputError, Option
from ..core.game import Bounds, Path
from ..core.text import brief, either, number
from ..games.trees import Tree, player_count, rules_of, unknowns_of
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
    """A node of an exercise's tree, searched or not."""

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
    return Tree(root, players=player_count(tree))


def letters() -> Iterator[str]:
    """Names for nodes, without end: A, B, ..., Z, AA, AB, ..."""
    return ("".join(name) for n in count(1) for name in product(ascii_uppercase, repeat=n))


@dataclass(frozen=True, eq=False)  # It is a key of caches, and what users pass as options need not be hashable.
class Exercise:
    """One tree, and what is asked about it. The fields are the options of `practice`.

    A *vertex* is a node's index in `vertices`: parents come first, and children from left to right, as in the picture.
    The record of the search has a row only for each node that the search enters, and calls that row's index a *node*.
    """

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
            raise InputError("at depth 0 there is nothing to ask.", Option("depth", "raise"))
        if self.mode not in MODES:
            raise ValueError(f"mode must be {either(MODES)}, not {brief(self.mode)}.")
        if self.windows not in (True, False):
            raise ValueError(f"windows must be True or False, not {brief(self.windows)}.")
        if self.windows and not self.prunes:
            raise InputError(
                f"{self.description.name} has no α and β to ask for.",
                Option("windows", "omit"),
                Option("algorithm", value=DEFAULT),
            )
        if self.has_unknowns:
            if self.windows:
                raise _needs_values("a question about α and β", Option("windows", "omit"))
            if self.depth:
                raise _needs_values("a depth limit", Option("depth", "omit"))
            if self.mode != "exam":
                raise _needs_values(f"{self.mode} mode", Option("mode", value="exam"))

    def recipe(self) -> dict[str, Any]:
        """All that the exercise is made from, as JSON. Homework keys and the names of kept answers depend on it."""
        return {
            "tree": self.tree.to_outline(),
            "players": player_count(self.tree),
            "rules": sorted(rules_of(self.tree)),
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
        """The checked options of the search."""
        return options_for(self.tree, self.algorithm, self.prune_ties, self.bounds, self.depth)

    @property
    def description(self) -> Description:
        """What is known of the algorithm: its name, whether it prunes, and so on."""
        return self.options.algorithm

    @property
    def title(self) -> str:
        """What to call the search."""
        return self.description.title if self.first_line is None else "Iterative deepening"

    @property
    def has_unknowns(self) -> bool:
        """Whether some leaves are unknown. Then there is no one search, and unknown_key.py asks the questions."""
        return bool(unknowns_of(self.tree))

    @property
    def unknown_name(self) -> str:
        """What questions call the tree's first unknown, or "" if it has none."""
        unknowns = unknowns_of(self.tree)
        return (unknowns[0].name or "x") if unknowns else ""

    @property
    def prunes(self) -> bool:
        """Whether edges can be pruned."""
        return self.description.prunes

    @cached_property
    def named(self) -> Tree:
        """The tree as the student sees it, with a name at every inner node."""
        return lettered(self.tree)

    @cached_property
    def trace(self) -> Trace:
        """The search that the student must reproduce."""
        return Trace(*search(self.named, self.options, self.first_line or ()))

    @cached_property
    def unpruned(self) -> Trace:
        """A search that enters every node down to the depth limit, and so finds their true values."""
        if not self.prunes:
            return self.trace
        plain = Expectimax if self.description.averages_min else Minimax
        return Trace(*search(self.named, Options(plain.description, self.depth)))

    @cached_property
    def whole(self) -> tuple[Record, list[Vertex]]:
        """The tree to draw as the question. The rows of its record are the vertices."""
        return whole_tree(self.named, self.depth is not None, self.description.averages_min)

    @property
    def record(self) -> Record:
        """The search's record."""
        return record_of(self.trace)

    @cached_property
    def under_other_tie_rule(self) -> "Exercise | None":
        """This exercise under the other tie rule, or None if that prunes no differently."""
        if not self.prunes or self.has_unknowns:
            return None
        other = replace(self, prune_ties=not self.prune_ties)
        return other if other.trace.pruned != self.trace.pruned else None

    @cached_property
    def with_bounds(self) -> "Exercise | None":
        """This exercise with pruning under chance nodes too, or None if it has that already or cannot have it."""
        opens_again = self.prunes and self.has_averages and not (self.bounds or rules_of(self.tree))
        return replace(self, bounds=(-inf, inf)) if opens_again else None

    @cached_property
    def pruned_only_with_bounds(self) -> set[int]:
        """The vertices that this search enters, and that pruning under chance nodes would skip."""
        others = self.with_bounds.vertices if self.with_bounds else []
        return {vertex for vertex, here in enumerate(others) if here.node is None and self.vertices[vertex].node}

    @property
    def has_averages(self) -> bool:
        """Whether there are chance nodes."""
        return CHANCE_NODE in self.whole[0].rows.kinds

    @cached_property
    def vertices(self) -> list[ExerciseVertex]:
        """Every node of the tree, parents first and from left to right."""
        entered = {} if self.has_unknowns else {node.path: row for row, node in enumerate(self.trace.nodes)}
        index_of: dict[Path, int] = {}
        nodes: list[ExerciseVertex] = []
        for vertex, (path, state) in enumerate(self.named.walk()):
            index_of[path] = vertex
            parent = index_of[path[:-1]] if path else None
            nodes.append(ExerciseVertex(path, state, parent, children=[], node=entered.get(path)))
            if parent is not None:
                nodes[parent].children.append(vertex)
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
        """The kind of a vertex in the whole tree, such as MAX_NODE, even if it lies at the depth limit."""
        return self.whole[0].rows.kinds[vertex]

    def chooses(self, vertex: int) -> bool:
        """Whether a player chooses here, above the depth limit."""
        return self.kind(vertex) in CHOICE_KINDS and not self.is_past_limit(vertex)

    def is_past_limit(self, vertex: int) -> bool:
        """Whether the node lies at the depth limit, or below it."""
        return self.depth is not None and len(self.vertices[vertex].path) >= self.depth

    def children_in_order(self, vertex: int) -> list[int]:
        """A vertex's children as they are searched: left to right, but in deepening the last best line first."""
        line = self.first_line or ()

        def is_off_the_line(child: int) -> bool:
            path = self.vertices[child].path
            return path != line[: len(path)]

        return sorted(self.vertices[vertex].children, key=is_off_the_line)

    def true_value(self, vertex: int) -> float:
        """What the node is worth, whatever the search sees of it."""
        rows = record_of(self.unpruned).rows
        return rows.values[rows.find(self.vertices[vertex].path, 0)[0]]

    def number(self, value: float) -> str:
        """A value as this exercise's pictures show it."""
        return self.record.steps.numbers.text(value)

    def name(self, vertex: int) -> str:
        """What sentences call a vertex: 'B', or 'the leaf 4'."""
        state = self.vertices[vertex].state
        if state.name:
            return state.name
        is_number = not (self.has_unknowns or isinstance(state.value, tuple))
        return f"the leaf {self.number(state.value) if is_number else leaf_text(state.value)}"

    def _among_siblings(self, vertex: int) -> str:
        """A vertex's name, with its position if a sibling has the same name."""
        siblings = self.vertices[self.vertices[vertex].parent or 0].children
        name = self.name(vertex)
        is_ambiguous = sum(self.name(other) == name for other in siblings) > 1
        return f"{name} (child {siblings.index(vertex) + 1})" if is_ambiguous else name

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
        return move if isinstance(move, str) else self.vertices[vertex].state.name or f"move {move + 1}"

    @property
    def tie_rule(self) -> str:
        """The cutoff test in words and symbols, or "" if the search does not prune."""
        if not self.prunes:
            return ""
        return "prunes on ties: v ≥ β, v ≤ α" if self.prune_ties else "does not prune on ties: v > β, v < α"

    @property
    def conventions(self) -> str:
        """What the student must be told, beyond the algorithm and its tie rule."""
        sentences = []
        if self.description.general:
            sentences.append("Each player maximises its own number, and a tie goes to the left.")
        if self.options.range != (-inf, inf):
            least, most = map(number, self.options.range)
            sentences.append(f"Every value lies between {least} and {most}, where α and β start.")
        if self.bounds and self.has_averages:
            sentences.append("Prune under chance too, as soon as the average cannot matter.")
        if rules_of(self.tree):
            sentences.append("A diamond follows the rule beside it, and needs all its children.")
        if self.depth:
            sentences.append(f"Stop at depth {self.depth}, where a node is worth the estimate in brackets beside it.")
            if self.first_line:
                sentences.append(f"Try the best line of depth {self.depth - 1} first.")
        return " ".join(sentences)


def _needs_values(subject: str, *remedies: Option) -> InputError:
    """The error for something that cannot be asked about a tree with unknowns."""
    cause = f"{subject} needs every leaf's value."
    return InputError(cause, *remedies, "write a number for each unknown", InCode("fill them in by with_values()"))


def exercise_algorithms() -> tuple[str, ...]:
    """The names of the algorithms that an exercise can be set on."""
    return *names(examinable), api.deepen.__name__, MCTS


def exercises_for(spec: Any, algorithm: str | None, **options: Any) -> list[Exercise]:
    """The exercise on a tree; or for deepening, one for each round. A tree that cannot be searched is refused now."""
    if algorithm is not None and algorithm not in exercise_algorithms():
        raise ValueError(f"algorithm must be {either(exercise_algorithms())}, not {brief(algorithm)}.")
    tree = small_tree(spec, algorithm)
    if algorithm != api.deepen.__name__:
        rounds = [Exercise(tree, algorithm, **options)]
    elif unknowns_of(tree):
        raise _needs_values("deepening")
    else:
        last = Exercise(tree, **options)
        rounds = [replace(last, depth=1, first_line=())]
        while len(rounds) != last.depth and EVALUATED in rounds[-1].record.rows.kinds:
            rounds.append(replace(rounds[-1], depth=len(rounds) + 1, first_line=rounds[-1].trace.line))
    _ = rounds[-1].vertices  # This runs the search, so that its errors are raised here.
    return rounds
