"""The trees that `check` tries, and how to make one smaller."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from random import Random
from typing import NamedTuple

from ...algorithms.description import Description
from ...core.game import MAX, MIN, Player
from ...core.text import letter_names
from ...games.trees import Tree
from ...games.trees.draft import Branch, Draft
from ...games.trees.node import TreeNode

LARGEST = 99  # No leaf is larger, so code that writes 1000 for infinity is not faulted for it.


class Inner(NamedTuple):
    """A node with children. A leaf is a plain number."""

    children: tuple["Inner | int", ...]
    estimate: int = 0


Subtree = Inner | int


@dataclass(frozen=True)
class Assignment:
    """What is asked of the function, and how the trees have to look to suit it."""

    algorithm: Description
    depth: int | None = None
    prune_ties: bool | None = None
    is_named: bool = False  # Whether the student asked for this algorithm, which must then be seen at work.
    rounds: bool = False  # As in CS188: there may be several opponents, and depth counts a move by each.
    opponent: Player = MIN
    uneven: bool = False  # Whether chance nodes have unequal probabilities.
    # Whether evaluate() is deliberately wrong at terminal states, to catch code that should call utility().
    misleading: bool = False
    height: int | None = None  # The one depth at which the function expects all leaves to lie, if it does.


@dataclass(frozen=True)
class Case:
    """One tree. MAX moves at the root, and again after each of the other `agents` has."""

    root: Inner
    agents: int = 2
    shared: bool = False  # Whether equal subtrees at the same ply are one state.

    def plies(self, assignment: Assignment) -> int | None:
        """The depth limit in plies, or None if there is none."""
        return assignment.depth and assignment.depth * (self.agents if assignment.rounds else 1)

    def size(self) -> tuple[int, int]:
        """The number of leaves, and then of nodes. Cases are ordered by this."""
        nodes = [node for _, node in _walk(self.root)]
        return sum(isinstance(node, int) for node in nodes), len(nodes)

    def has_height(self, height: int | None) -> bool:
        """Whether all the leaves lie at this depth. A `height` of None suits any tree."""
        return height is None or all(len(path) == height for path, node in _walk(self.root) if isinstance(node, int))

    def stops_short(self, assignment: Assignment) -> bool:
        """Whether a game ends before the depth limit."""
        return any(
            len(path) < (self.plies(assignment) or 0) for path, node in _walk(self.root) if isinstance(node, int)
        )

    def draft(self, assignment: Assignment) -> Draft:
        """The tree, with a letter on each inner node."""
        names = letter_names()
        made: dict[tuple[Inner, int], Draft] = {}

        def draft_of(node: Subtree, ply: int) -> Draft:
            if isinstance(node, int):
                return Draft(node)
            if self.shared and (node, ply) in made:
                made[node, ply].shared = True
                return made[node, ply]
            player = assignment.opponent if ply % self.agents else MAX
            made[node, ply] = draft = Draft(node.estimate if assignment.depth else None, next(names), player)
            odds = _odds(len(node.children)) if assignment.uneven and player is not MAX else None
            for index, child in enumerate(node.children):
                draft.edges.append(Branch(draft_of(child, ply + 1), None, odds[index] if odds else None))
            return draft

        return draft_of(self.root, 0)


def _odds(moves: int) -> tuple[float, ...]:
    """Unequal probabilities that are easy to read: 1/2, 1/4, 1/4."""
    return (0.75, 0.25) if moves == 2 else tuple(0.5 ** min(i + 1, moves - 1) for i in range(moves))


class Puzzle(Tree):
    """A case as the game that the student's function is given. With `guesses`, every node has an estimate."""

    def __init__(self, case: Case, assignment: Assignment, guesses: bool) -> None:
        super().__init__(case.draft(assignment))
        self.agents, self._assignment, self._guesses = case.agents, assignment, guesses

    def evaluate(self, state: TreeNode) -> float:
        if not state.children and self._assignment.misleading:
            return misjudged(self.utility(state))
        # Even with no depth limit, a function may want an estimate to order its moves by.
        return 0 if state.value is None and self._guesses else super().evaluate(state)


def misjudged(utility: float) -> float:
    """A deliberately wrong estimate of a terminal state, which exposes a function that skips utility()."""
    return -utility or 1


def _walk(node: Subtree, path: tuple[int, ...] = ()) -> Iterator[tuple[tuple[int, ...], Subtree]]:
    yield path, node
    if isinstance(node, Inner):
        for index, child in enumerate(node.children):
            yield from _walk(child, (*path, index))


def _grow(random: Random, height: int, widths: tuple[int, ...], values: range, ragged: float = 0) -> Inner:
    """A random tree. Each node's width is one of `widths`, and `ragged` is the chance that a branch ends early."""

    def child() -> Subtree:
        if height == 1 or random.random() < ragged:
            return random.choice(values)
        return _grow(random, height - 1, widths, values, ragged)

    return Inner(tuple(child() for _ in range(random.choice(widths))), random.choice(values))


def _even(random: Random, height: int, values: range) -> Inner:
    """A tree whose leaves all lie at one depth, and that is narrow enough to try quickly."""
    widths = (2, 3) if height <= 3 else (1, 2, 2) if height <= 6 else (1, 1, 1, 2)
    return Inner(tuple(_grow(random, height, widths, values).children[0] for _ in range(3)))


def _weave(random: Random, height: int, values: range) -> Inner:
    """A tree full of transpositions: the nodes of each level are drawn from a pool of three."""
    pool: list[Subtree] = [random.choice(values) for _ in range(6)]
    for _ in range(height - 1):
        pool = [Inner(tuple(random.sample(pool, 2)), random.choice(values)) for _ in range(3)]
    return Inner(tuple(pool))


def _revisit(random: Random, values: range) -> Inner:
    """A tree that reaches one node twice: first after a leaf that may cause a cutoff in it, then as an only child."""
    twice: Subtree = _grow(random, random.choice((1, 1, 2)), (2, 3), values)
    first, second = Inner((random.choice(values), twice)), Inner((twice,))
    both = Inner((first, second))
    return random.choice((both, Inner((both,))))


# The ranges from which leaves are drawn.
POSITIVE, NEGATIVE, MIXED, TIED = range(10, 60), range(-60, -10), range(-20, 21), range(-1, 2)


@cache
def samples(height: int | None = None) -> tuple[Case, ...]:
    """Trees whose values are far from any index, on which to learn how a function gives its answer."""
    random = Random(0)
    if height:
        return tuple(Case(_even(random, height, POSITIVE)) for _ in range(4))
    return tuple(Case(_grow(random, height, (3,), POSITIVE, ragged=0.1)) for height in (1, 2, 2, 3, 4))


@cache
def suite(depth: int | None, rounds: bool, only_height: int | None = None) -> tuple[Case, ...]:
    """The trees to try, smallest first. They are the same every time.

    `depth`, `rounds` and `only_height` are the `depth`, `rounds` and `height` of the `Assignment`.
    """
    if only_height:
        random, ranges = Random(1), (POSITIVE, NEGATIVE, MIXED, TIED, range(4))
        return tuple(sorted((Case(_even(random, only_height, each)) for each in ranges * 16), key=Case.size))
    random, cases = Random(1), [Case(Inner((0,)))]  # The plainest example of a draw that is scored wrongly.
    for agents in (2, 3) if rounds else (2,):
        limit = depth and depth * (agents if rounds else 1)
        for values in (POSITIVE, NEGATIVE, MIXED, TIED, range(4)):
            for height, widths, ragged, copies in (
                (1, (2, 3), 0, 1),
                (2, (2, 3), 0, 3),
                (2, (1, 2, 3, 4), 0.2, 2),
                (3, (2,), 0, 3),
                (3, (1, 2, 3), 0.25, 3),
                (4, (1, 2, 2), 0.25, 5),
                (4, (2, 2, 3), 0, 1),
                (6, (1, 2, 2), 0.15, 1),
            ):
                cases += [Case(_grow(random, height, widths, values, ragged), agents) for _ in range(2 * copies)]
            cases += [Case(_weave(random, height, values), agents, shared=True) for height in (3, 3, 4)]
            cases += [Case(_revisit(random, values), agents, shared=True) for _ in range(6)]
            if limit:  # Narrow trees that end just before the limit, at it, and past it.
                for height in (limit, limit + 1, limit + 2, limit + agents + 1):
                    narrow = (2,) if height <= 4 else (1, 2) if height <= 9 else (1, 1, 1, 1, 1, 2)
                    branches = (_grow(random, max(1, height - 1), narrow, values) for _ in range(3))
                    cases.append(Case(Inner(tuple(branches)), agents))
    return tuple(sorted(cases, key=Case.size))


def shrink(case: Case, fails: Callable[[Case], bool]) -> Case:
    """Cut the tree down for as long as `fails` is still true of it."""
    while smaller := next(filter(fails, _smaller(case)), None):
        case = smaller
    return case


def tidied(case: Case, fails: Callable[[Case], bool]) -> Case:
    """The case with its numbers replaced by small ones in the same order, if it then still fails."""
    values = {node if isinstance(node, int) else node.estimate for _, node in _walk(case.root)}
    leaves = {node for _, node in _walk(case.root) if isinstance(node, int)}

    def renumbered(node: Subtree, ranks: dict[int, int]) -> Subtree:
        if isinstance(node, int):
            return ranks[node]
        return Inner(tuple(renumbered(child, ranks) for child in node.children), ranks.get(node.estimate, 0))

    for numbers in (sorted(leaves), sorted(values)):
        below = sum(value < 0 for value in numbers)
        past_zero = 0 if 0 in numbers else 1  # In the second numbering, each value keeps its sign.
        signed = {value: i - below + (past_zero if value > 0 else 0) for i, value in enumerate(numbers)}
        for ranks in ({value: i + 1 for i, value in enumerate(numbers)}, signed):
            root = renumbered(case.root, ranks)
            assert isinstance(root, Inner)
            tidy = replace(case, root=root)
            if fails(tidy):
                return tidy
    return case


def untied(case: Case, fails: Callable[[Case], bool]) -> Case:
    """The case with no two leaves equal, if it then still fails. A tie that plays no part would mislead."""
    leaves = sorted((node, path) for path, node in _walk(case.root) if isinstance(node, int))
    root: Subtree = case.root
    for rank, (_, path) in enumerate(leaves):
        root = _replaced(root, path, leaves[0][0] + rank, twin=None)
    assert isinstance(root, Inner)
    distinct = replace(case, root=root)
    return distinct if fails(distinct) else case


def _smaller(case: Case) -> Iterator[Case]:
    """Every way to make the case smaller, with the largest reductions first."""
    inner = [(path, node) for path, node in _walk(case.root) if isinstance(node, Inner)]
    if case.shared:
        yield replace(case, shared=False)
    if case.agents > 2:
        yield replace(case, agents=2)
    yield from (replace(case, root=node) for path, node in inner if path and len(path) % case.agents == 0)
    for path, node in inner:
        children = node.children
        options: list[Subtree] = []
        if path:
            options += list(dict.fromkeys(leaf for _, leaf in _walk(node) if isinstance(leaf, int)))[:8]
            options += [n for below, n in _walk(node) if len(below) == case.agents and isinstance(n, Inner)]
        if len(children) > 1:
            options += [node._replace(children=children[:i] + children[i + 1 :]) for i in range(len(children))]
        for option in options:
            root = _replaced(case.root, path, option, node if case.shared else None)
            if isinstance(root, Inner):
                yield replace(case, root=root)


def _replaced(node: Subtree, path: tuple[int, ...], new: Subtree, twin: Inner | None) -> Subtree:
    """The tree with `new` at `path`. With `twin`, every copy of it at that ply is replaced, so they stay shared."""
    if not path:
        return new if twin is None or node == twin else node
    if isinstance(node, int):
        return node
    children = (
        _replaced(child, path[1:], new, twin) if twin or index == path[0] else child
        for index, child in enumerate(node.children)
    )
    return node._replace(children=tuple(children))
