"""What a Monte Carlo tree search did. It visits nodes again and again, so it does not fit rows in preorder.

A *node* is its number in the order of adding, and the root is 0. An *iteration* is known by the node where its rollout
starts, and the utility at which that ends. All counts follow from those two. js/mcts/record.ts mirrors this file.
"""

from array import array
from bisect import bisect_right
from collections.abc import Callable, Sized
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from math import log, sqrt
from typing import Final, NamedTuple

from ...core.board import Board, Shape
from ...core.game import Bounds, Move
from ...core.text import number
from .rows import CHANCE_NODE, MAX_NODE, MIN_NODE

TITLE: Final = "Monte Carlo tree search"
OWN_ROLLOUTS: Final = "own rollouts"  # Among the details of a search whose rollouts the user supplied.
# The phases that a step can be in. An iteration has the four in the middle.
START, SELECTION, EXPANSION, SIMULATION, BACK_PROPAGATION, ANSWER = range(6)


@dataclass
class MCTSAppearance:
    """What the nodes and the rollouts look like. Without a board, a picture is the state as text."""

    game: str
    players: tuple[str, ...]
    board: Board | None
    coordinates: tuple[Shape, ...]
    # For each node.
    pictures: list[str]
    names: list[str]
    labels: list[str]  # The label of the move into the node.
    phrases: list[str]  # What captions call the move into the node.
    movers: list[str]  # Who exactly is to move, where a side has several players.
    # For each iteration. Only the early rollouts are kept move by move.
    rollouts: list[list[str]]  # The picture after each move; of a late rollout, only the last.
    lines: list[list[str]]  # The label of each move; of a late rollout, none.
    endings: list[str]  # How the game ended, if it has words for that.


def _no_appearance() -> MCTSAppearance:
    raise ValueError("this search kept no record to replay. Run it again without record=False.")


class Counts(NamedTuple):
    """The wins and the visits of each node that is in the tree at some time."""

    wins: list[float]
    visits: list[int]


@dataclass(eq=False)
class MCTSRecord:
    """The tree as it stands at the end, and the iterations that grew it."""

    exploration: float  # The constant C of UCB1.
    bounds: Bounds  # The utilities that count as a loss and as a win for MAX.
    details: tuple[str, ...] = ()
    given: Counts = field(default_factory=lambda: Counts([0.0], [0]))  # An exercise starts from a tree with counts.
    make_appearance: Callable[[], MCTSAppearance] = _no_appearance
    # For each node.
    parents: list[int] = field(default_factory=list)
    indices: list[int] = field(default_factory=list)  # Which of its parent's moves leads to it.
    moves: list[Move] = field(default_factory=list)
    kinds: list[int] = field(default_factory=list)
    widths: list[int] = field(default_factory=list)  # How many legal moves it has.
    plies: list[int] = field(default_factory=list)
    chances: dict[int, float] = field(default_factory=dict)  # A child of a chance node, and its probability.
    # For each iteration.
    leaves: "array[int]" = field(default_factory=lambda: array("I"))  # The node where its rollout starts.
    utilities: "array[float]" = field(default_factory=lambda: array("d"))  # What its rollout ends in, for MAX.
    lengths: "array[int]" = field(default_factory=lambda: array("I"))  # How many moves its rollout makes.
    cut_short: set[int] = field(default_factory=set)  # The iterations whose utility is an evaluation.
    work: int = 0  # The states that all the iterations went through, in the tree and below it.

    def add_node(self, parent: int, index: int, move: Move, kind: int, moves: Sized) -> None:
        """Add the node that the parent's move number `index` leads to. It has these legal `moves`.

        The root is added first, with −1 for its parent.
        """
        self.plies.append(self.plies[parent] + 1 if self.parents else 0)
        self.parents.append(parent)
        self.indices.append(index)
        self.moves.append(move)
        self.kinds.append(kind)
        self.widths.append(len(moves))

    def add_iteration(self, leaf: int) -> None:
        """Finish the iteration whose rollout started at `leaf`. Its utility and length must have been appended."""
        self.work += 1 + self.plies[leaf] + self.lengths[len(self.leaves)]
        self.leaves.append(leaf)

    @property
    def is_exercise(self) -> bool:
        """Whether the search starts from a tree that was written down."""
        return len(self.given.visits) > 1

    @property
    def is_replayable(self) -> bool:
        """Whether the rollouts were kept."""
        return self.make_appearance is not _no_appearance

    @cached_property
    def appearance(self) -> MCTSAppearance:
        """What the nodes and the rollouts look like. It is made on first use."""
        return self.make_appearance()

    @cached_property
    def children(self) -> list[list[int]]:
        """Each node's children, in the order of its moves."""
        children: list[list[int]] = [[] for _ in self.parents]
        for node in sorted(range(1, len(self.parents)), key=self.indices.__getitem__):
            children[self.parents[node]].append(node)
        return children

    @cached_property
    def sides(self) -> list[int]:
        """Whose wins each node counts, as MAX_NODE or MIN_NODE: those of the side that made the last choice above it.

        The root counts the wins of the side that is not to move, or MAX's if MIN never moves.
        """
        sides = [MAX_NODE]
        for parent in self.parents[1:]:
            sides.append(sides[parent] if self.kinds[parent] == CHANCE_NODE else self.kinds[parent])
        if self.kinds[0] == MAX_NODE and MIN_NODE in self.kinds:
            sides[0] = MIN_NODE
        return sides

    @cached_property
    def sizes(self) -> list[int]:
        """How many nodes there are at the start, and after each iteration."""
        return list(accumulate(self.leaves, lambda size, leaf: max(size, leaf + 1), initial=len(self.given.wins)))

    @cached_property
    def starts(self) -> list[int]:
        """The first step of each iteration, and then the last step of all.

        Selection takes a step for each choice, but at least one. Each of the other three phases takes one.
        """
        steps = (max(1, self.choices(iteration)) + 3 for iteration in range(len(self.leaves)))
        return list(accumulate(steps, initial=1))

    def adds_node(self, iteration: int) -> bool:
        """Whether an iteration adds a node to the tree. It does, unless its selection comes to the end of the game."""
        return self.sizes[iteration + 1] > self.sizes[iteration]

    def choices(self, iteration: int) -> int:
        """How many edges an iteration's selection follows."""
        return self.plies[self.leaves[iteration]] - self.adds_node(iteration)

    def path(self, node: int) -> list[int]:
        """The nodes from the root down to this one."""
        path = [node]
        while path[-1]:
            path.append(self.parents[path[-1]])
        return path[::-1]

    def gain(self, iteration: int, side: int) -> float:
        """How much of a win the iteration's rollout is for one side."""
        least, most = self.bounds
        result = (self.utilities[iteration] - least) / (most - least)
        return result if side == MAX_NODE else 1 - result

    def counts(self, done: int, known: tuple[int, Counts] | None = None) -> Counts:
        """The counts after `done` iterations.

        `known` may give some number of iterations and the counts after them, which saves adding those up again.
        """
        first, start = known if known and known[0] <= done else (0, self.given)
        new_nodes = self.sizes[done] - len(start.wins)
        wins = start.wins + [0.0] * new_nodes
        visits = start.visits + [0] * new_nodes
        parents, sides = self.parents, self.sides
        for iteration in range(first, done):
            gains = self.gain(iteration, MAX_NODE), self.gain(iteration, MIN_NODE)
            node = self.leaves[iteration]
            while node >= 0:
                wins[node] += gains[sides[node]]
                visits[node] += 1
                node = parents[node]
        return Counts(wins, visits)

    @cached_property
    def final(self) -> Counts:
        """The counts at the end."""
        return self.counts(len(self.leaves))

    def estimate(self, node: int, counts: Counts) -> float:
        """The mean utility of the node's rollouts, for MAX."""
        least, most = self.bounds
        share = counts.wins[node] / counts.visits[node]
        return least + (most - least) * (share if self.sides[node] == MAX_NODE else 1 - share)

    def ucb1_terms(self, node: int, counts: Counts) -> tuple[float, float]:
        """The two terms of a node's UCB1: exploitation and exploration."""
        visits = counts.visits[node]
        return counts.wins[node] / visits, self.exploration * sqrt(log(counts.visits[self.parents[node]]) / visits)

    def most_visited(self, node: int, counts: Counts) -> int | None:
        """The node's most visited child, if it has a choice. Of several, it is the first with the most wins."""
        if self.kinds[node] == CHANCE_NODE:
            return None
        in_tree = (child for child in self.children[node] if child < len(counts.visits))
        return max(in_tree, key=lambda child: (counts.visits[child], counts.wins[child]), default=None)


class Moment:
    """How a Monte Carlo search stands at one step. `known` is passed on to `MCTSRecord.counts`."""

    def __init__(self, record: MCTSRecord, step: int, known: tuple[int, Counts] | None = None) -> None:
        self.record, self.step = record, step
        starts = record.starts
        self.iteration = iteration = max(0, bisect_right(starts, step) - 1)

        self.path: list[int] = []  # The nodes from the root to where this iteration's rollout starts.
        self.reached = -1  # The index in `path` of the node that the search is at.
        if step == 0:
            self.phase = START
        elif step == starts[-1]:
            self.phase = ANSWER
        else:
            steps_left = starts[iteration + 1] - 1 - step  # The last three steps of an iteration are a phase each.
            self.phase = max(SELECTION, BACK_PROPAGATION - steps_left)
            self.path = record.path(record.leaves[iteration])
            if self.phase == SELECTION:
                self.reached = min(step - starts[iteration] + 1, record.choices(iteration))
            else:
                self.reached = len(self.path) - 1
        self.node = self.path[self.reached] if self.path else 0

        # The counts before and after this iteration, and those of the two that hold at this step.
        self.before = record.counts(iteration, known)
        self.after = record.counts(iteration + 1, (iteration, self.before)) if self.path else self.before
        self.counts = self.after if self.phase == BACK_PROPAGATION else self.before
        self.size = len((self.after if self.phase >= EXPANSION else self.before).visits)  # The nodes in the tree.
        self.done = iteration + 1 if self.phase == BACK_PROPAGATION else iteration  # The iterations that are counted.

    @property
    def choice(self) -> int | None:
        """The child that selection takes at this step, if it takes one."""
        return self.node if self.phase == SELECTION and self.reached > 0 else None

    @property
    def fork(self) -> int:
        """The node whose moves are compared at this step: the one where selection chooses, or else the root."""
        return 0 if self.choice is None else self.record.parents[self.choice]

    @property
    def branches(self) -> list[int]:
        """The fork's children that have been visited."""
        return [child for child in self.record.children[self.fork] if child < len(self.counts.visits)]

    @property
    def taken(self) -> int | None:
        """The branch that this step is about: the one that is selected, that gets a result, or that is the answer."""
        if self.phase == ANSWER:
            return self.record.most_visited(0, self.counts)
        if self.phase == BACK_PROPAGATION and len(self.path) > 1:
            return self.path[1]
        return self.choice


def exploration_text(exploration: float) -> str:
    """UCB1's constant, as a formula has it."""
    return "√2" if exploration == sqrt(2) else number(exploration).lstrip("≈")
