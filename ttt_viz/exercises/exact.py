"""Search a tree in exact arithmetic, with x at some of its leaves.

Every value is then a + b·x, and a search does nothing with values but add them up and compare them. So it runs the same
way until x reaches a point where two values that it compared cross, and one search finds the next such point.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from math import inf, isinf
from operator import itemgetter
from typing import Any, NamedTuple

from ..algorithms.alphabeta import AlphaBeta
from ..algorithms.description import Description
from ..core.errors import InCode, InputError
from ..core.game import CHANCE, MAX, MIN, Bounds, Move, Rule
from ..core.limits import LimitError
from ..games.trees import Tree
from ..games.trees.kinds import Numbered
from ..games.trees.values import Unknown, parts_of
from ..search.bounds import check_whole_tree
from .ranges import Interval

MAX_QUESTION_NODES = 2_000
MAX_VISITS = 600_000  # In all the searches for one question: about a second.
LINEAR_COST = 8  # How many visits one counts for, when it computes with x.


def exact(number: Any) -> Any:
    """A float as the fraction that it stands for: 1/10 for 0.1. Whole numbers and infinities stay as they are."""
    if not isinstance(number, float) or isinf(number):
        return number
    simple = Fraction(number).limit_denominator(10**6)
    return simple if float(simple) == number else Fraction(repr(number))


@dataclass
class Probe:
    """x is `at`, or if `past`, a hair above it. Comparisons lower `until` to the next x at which they would change."""

    at: Any
    past: bool
    until: Any = inf

    def sign(self, constant: Any, slope: Any) -> Any:
        """A number with the sign of constant + slope·x."""
        if not slope:
            return constant
        crossing = -Fraction(constant) / slope
        if self.at < crossing:
            self.until = min(self.until, crossing)
            return -slope
        return slope if self.past or self.at > crossing else 0


@dataclass(frozen=True, eq=False)
class Symbolic:
    """constant + slope·x. Rules of the user's own get these too, and may add, scale and compare them."""

    constant: Any
    slope: Any
    probe: Probe

    def __add__(self, other: Any) -> Any:
        if isinstance(other, Symbolic):
            return Symbolic(self.constant + other.constant, self.slope + other.slope, self.probe)
        return other if other in (inf, -inf) else Symbolic(self.constant + exact(other), self.slope, self.probe)

    def __mul__(self, factor: Any) -> Any:
        if isinstance(factor, Symbolic):
            return NotImplemented
        return Symbolic(self.constant * exact(factor), self.slope * exact(factor), self.probe)

    __radd__, __rmul__ = __add__, __mul__

    def __truediv__(self, divisor: Any) -> Any:
        return self * (1 / Fraction(exact(divisor)))

    def __neg__(self) -> Any:
        return self * -1

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    def __abs__(self) -> Any:
        return -self if self < 0 else self

    def _against(self, other: Any) -> Any:
        """A number with the sign of self − other, at the probe's x."""
        gap = self - other
        return self.probe.sign(gap.constant, gap.slope) if isinstance(gap, Symbolic) else gap

    def __lt__(self, other: Any) -> bool:
        return bool(self._against(other) < 0)

    def __le__(self, other: Any) -> bool:
        return bool(self._against(other) <= 0)

    def __gt__(self, other: Any) -> bool:
        return not self <= other

    def __ge__(self, other: Any) -> bool:
        return not self < other

    def __eq__(self, other: object) -> bool:
        return bool(self._against(other) == 0)

    def __bool__(self) -> bool:
        return self != 0


class Outcome(NamedTuple):
    """What one search did. Nodes are numbered as `Tree.walk` meets them."""

    value: Any
    best: int | None  # The root's child that it chooses.
    entered: frozenset[int]


class NotGiven(Exception):
    """A search has come to a leaf, and was given no value for a variable in it."""

    def __init__(self, variable: Any, leaf: int) -> None:
        self.variable, self.leaf = variable, leaf


class ExactSearch(AlphaBeta):
    """A tree with unknowns, and the search to run on it. MAX and MIN use alpha-beta's own functions.

    `children` has each node's children in the order of the search, which `from_right` reverses.
    """

    def __init__(self, tree: Tree, algorithm: Description, prune_ties: bool, bounds: Bounds, from_right: bool) -> None:
        if next(islice(tree.walk(), MAX_QUESTION_NODES, None), None):
            raise LimitError(f"a question about unknowns can have at most {MAX_QUESTION_NODES:,} nodes. Use fewer.")
        check_whole_tree(tree, bounds)
        self.algorithm, self.prune_ties = algorithm, prune_ties and algorithm.prunes
        self.least, self.most = map(exact, bounds)
        self.paths = [path for path, _ in tree.walk()]
        self.states = [state for _, state in tree.walk()]
        index = {path: node for node, path in enumerate(self.paths)}
        self.step = -1 if from_right else 1  # A slice by this step turns the tree's order into the search's, and back.
        self.children = [[index[(*path, move)] for move in state.moves[:: self.step]] for path, state in tree.walk()]
        self.kinds = [CHANCE if s.player is MIN and algorithm.averages_min else s.player for s in self.states]
        self.leaves = [node for node, children in enumerate(self.children) if not children]
        self.has_averages = any(self.kinds[node] is CHANCE for node, below in enumerate(self.children) if below)
        self.variables = {leaf: self._variables(leaf) for leaf in self.leaves}
        self.known = {leaf: tuple(map(exact, parts_of(self.states[leaf].value))) for leaf in self.leaves}
        if self.has_averages and any(part in (inf, -inf) for parts in self.known.values() for part in parts):
            raise ValueError("an unknown cannot be averaged with an infinite leaf. Use finite values.")
        self.visits = 0
        self.given: Mapping[Any, Any] = {}  # The values of the variables, in the current search.
        self.returned: dict[int, Any] = {}  # What each node that it has entered returns.

    def _variables(self, leaf: int) -> tuple[Any, ...]:
        """For each part of a leaf, what names its value: an unknown's name, a blank's place, or None if it is known."""
        state = self.states[leaf]
        parts = enumerate(parts_of(state.value))
        return tuple((part.name or (state, i)) if isinstance(part, Unknown) else None for i, part in parts)

    def chances(self, node: int) -> list[Fraction]:
        """The probabilities of a node's children, adding up to exactly 1."""
        weights = [Fraction(exact(p)) for p in self.states[node].chances or [1] * len(self.children[node])]
        total = sum(weights)
        return [weight / total for weight in weights[:: self.step]]

    def spend(self, visits: int) -> None:
        """Count work, and refuse the question once it is too much."""
        self.visits += visits
        if self.visits > MAX_VISITS:
            raise LimitError("this question has too many cases to go through. Use a smaller tree, or fewer unknowns.")

    def run(self, given: Mapping[Any, Any]) -> Outcome:
        """Search, with these values of the variables. Reading any other raises `NotGiven`."""
        self.given, self.returned = given, {}
        value = self.value_after(None, 0, self.least, self.most)
        symbolic = any(isinstance(each, Symbolic) for each in given.values())
        self.spend(len(self.returned) * (LINEAR_COST if symbolic or self.has_averages else 1))
        chooses = self.kinds[0] is not CHANCE and not isinstance(self.kinds[0], Rule)
        best = next(child for child in self.children[0] if self.returned[child] == value) if chooses else None
        return Outcome(value, best, frozenset(self.returned))

    def known_value(self, node: int) -> Any:
        """A node's true value. If that needs an unknown, it raises `NotGiven`."""
        self.given, self.returned = {}, {}
        return self.value_after(None, node, self.least, self.most)

    def sweep(self, variable: Any, others: Mapping[Any, Any]) -> Iterator[tuple[Interval, Outcome]]:
        """In rising order, the points and the gaps between them in each of which the search does one thing."""
        at = self.least
        while True:
            if at != -inf:
                yield Interval.point(at), self.run({**others, variable: Symbolic(0, 1, Probe(at, past=False))})
            if at == self.most:
                return
            probe = Probe(at, past=True, until=self.most)
            outcome = self.run({**others, variable: Symbolic(0, 1, probe)})
            yield Interval.between(at, probe.until), outcome
            at = probe.until
            if at == inf:
                return

    def moves(self, state: int) -> Iterable[Move]:
        return self.children[state]

    def value_after(self, state: Any, move: int, *window: Any) -> Any:
        self.returned[move] = self.value(move, *window) if self.algorithm.prunes else self.value(move)
        return self.returned[move]

    def value(self, state: int, alpha: Any = -inf, beta: Any = inf) -> Any:
        kind, children = self.kinds[state], self.children[state]
        if not children:
            for variable in self.variables[state]:
                if variable is not None and variable not in self.given:
                    raise NotGiven(variable, state)
            pairs = zip(self.variables[state], self.known[state], strict=True)
            parts = tuple(part if variable is None else self.given[variable] for variable, part in pairs)
            return parts if self.algorithm.general else parts[0]
        if kind is MAX or kind is MIN:
            return (self.max_value if kind is MAX else self.min_value)(state, alpha, beta)
        if kind is CHANCE and self.algorithm.bounded:
            return self._star1(state, alpha, beta)
        values = [self.value_after(state, child) for child in children]
        if isinstance(kind, Numbered):
            return max(values, key=itemgetter(kind.index))
        if isinstance(kind, Rule):
            return self._by_rule(kind, values[:: self.step])
        columns = zip(*map(parts_of, values), strict=True)
        means = tuple(sum(p * v for p, v in zip(self.chances(state), column, strict=True)) for column in columns)
        return means if self.algorithm.general else means[0]

    def _star1(self, state: int, alpha: Any, beta: Any) -> Any:
        """A chance node's value by the pruning of algorithms/star1.py, with no rounding to allow for."""
        total, rest = Fraction(0), Fraction(1)
        for p, child in zip(self.chances(state), self.children[state], strict=True):
            rest -= p
            least, most = (rest and rest * bound for bound in (self.least, self.most))
            a = max(self.least, (alpha - total - most) / p) if p else self.least
            b = min(self.most, (beta - total - least) / p) if p else self.most
            total += p * self.value_after(state, child, a, b)
            if self.reaches(alpha, total + most):
                return total + most
            if self.reaches(total + least, beta):
                return total + least
        return total

    def _by_rule(self, rule: Rule, values: list[Any]) -> Any:
        try:
            value = rule.function(values)
            return tuple(map(exact, value)) if self.algorithm.general else exact(value + 0)
        except Exception as error:
            raise InputError(
                f"the rule {rule} cannot be worked out with an unknown ({error}). It may only compare, add and scale "
                "its values.",
                "write a number in place of the unknown",
                InCode("try some values by with_values()"),
            ) from None
