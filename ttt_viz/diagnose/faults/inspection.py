"""What the tests of a run share."""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cached_property
from math import isnan
from typing import Any, NamedTuple

from ...algorithms.description import Description
from ...core.text import brief, number
from ...search.record.rows import CHANCE_NODE, MAX_NODE, MIN_NODE
from ..calls.logs.calls import LoggedCall
from ..calls.results import is_value
from ..calls.variables import is_plain
from ..reading.moves import label_of
from ..reading.nodes import Node
from ..reading.roles import backed_up
from ..reading.searches import Searches
from ..reading.values import names_of
from ..reading.windows import as_infinity
from ..report import Problem
from .proofs import Proofs

ROLE_NAMES = {MAX_NODE: "MAX", MIN_NODE: "MIN", CHANCE_NODE: "chance"}
TAKES = {MAX_NODE: "largest", MIN_NODE: "smallest", CHANCE_NODE: "mean"}
MAX_LISTED = 9


class Demands(NamedTuple):
    """What `check` was asked to hold a run to. Each is None if it was not given."""

    algorithm: Description | None = None
    depth: int | None = None
    prune_ties: bool | None = None
    score: Callable[[Any], float] | None = None


class Fault(NamedTuple):
    """What one call did wrong."""

    problem: Problem
    node: Node
    facts: str  # What happened, in sentences.
    line: int  # The student's line to show, or 0.
    mistake: str | None = None  # Its name in mistakes.py, if it has one.
    child: Node | None = None  # The fault shows on entering this child; otherwise, on leaving the node.
    is_harmless: bool = False  # It can cost work, but never the right answer.


def listed(scores: list[float]) -> str:
    """Numbers as a list in words: "3, 12 and 8"."""
    texts = [number(score) for score in scores[:MAX_LISTED]]
    if len(scores) > MAX_LISTED:
        texts.append("others")
    return " and ".join(filter(None, (", ".join(texts[:-1]), texts[-1])))


def window_text(window: tuple[float, float]) -> str:
    """A window as text: "α = 3, β = +∞"."""
    alpha, beta = map(as_infinity, window)
    return f"α = {number(alpha)}, β = {number(beta)}"


def move_text(child: Node) -> str:
    """What sentences call the move that leads to a node."""
    siblings = child.parent.children if child.parent else [child]
    label = label_of(child.move)
    return f"the move {label}" if label else f"child number {siblings.index(child) + 1}"


def call_text(node: Node) -> str:
    """A node's call as text: "minimax(board, depth=2, maximizing=True)"."""
    if isinstance(node.call, LoggedCall):
        if not node.call.entered:
            return "the loop over the root's moves, which is not in the log"
        lines = f"lines {node.call.entered} to {node.call.left}" if node.call.left else f"line {node.call.entered}"
        return f"`enter {node.call.function.name}`, on {lines} of the log"
    function, arguments = node.call.function, {}
    for variable, thing in node.call.variables:
        name = variable.name.partition(".")[0]
        if variable.is_argument and name != "self":
            is_shown = name == variable.name and thing is not None and is_plain(thing)
            arguments[name] = f"{name}={number(thing) if is_value(thing) else brief(thing)}" if is_shown else name
    return f"{function.name}({', '.join(arguments.values())})"


def children_text(node: Node) -> str:
    """What a node's children returned, as a clause."""
    children = node.counted()
    text = f"its {'only child' if len(children) == 1 else 'children'} returned {listed([c.value for c in children])}"
    return f"{text} (negated: {listed(node.scores())})" if any(child.sign < 0 for child in children) else text


class Inspection:
    """A run's nodes, smallest first, and a tally of what could and could not be verified."""

    def __init__(self, searches: Searches, demands: Demands) -> None:
        self.searches, self.states, self.roles = searches, searches.states, searches.roles
        self.demands = demands
        self.proofs = Proofs(searches)
        self.verified: Counter[str] = Counter()  # How many times each test could be made.
        self.excused: dict[str, set[Node]] = defaultdict(set)  # Each reason why a test could not be made, and where.
        self.rightly_handed: set[Node] = set()
        self.is_pruning_off = False  # Whether the code has α and β, and a flag that keeps it from using them.
        self.warnings: list[str] = []  # A sentence for each thing that looks wrong, and may not be.
        self.confirmed: list[str] = []  # A clause for each thing that was found to agree with the game.
        self.nodes = sorted(filter(searches.is_finished, searches.nodes), key=self.proofs.sizes.__getitem__)
        self.leaves = [node for node in self.nodes if not node.children]
        # The leaves whose scores have not been held against the game's rules, or against `score`.
        self.unchecked_leaves = {leaf for leaf in self.leaves if not leaf.source and leaf not in searches.passers}
        self.estimates: set[Node] = set()  # The leaves at the depth limit, where a known game is not over.
        self.inner = [node for node in self.nodes if node.children]
        # The MAX and MIN nodes whose children's values could all be read.
        self.choosers = [
            node
            for node in self.inner
            if node.role in (MAX_NODE, MIN_NODE)
            and node not in searches.irregular
            and not any(map(isnan, node.scores()))
        ]

    def held(self, node: Node) -> list[float]:
        """The numbers that a node had in its own variables before its first move: in those it returns, if any."""
        if self.searches.tree.is_log:  # They cannot be seen, but a 0 that comes from nowhere was surely one.
            return [0]
        skipped = {*node.children[0].site.loop_variables, *(v.name for v in node.call.function.variables)}
        held = {name: values for name, values in (node.call.held or {}).items() if name not in skipped}
        returned = held.keys() & node.call.function.outline.variables_on(node.route.line)
        return [value for name in returned or held for value in held[name]]

    def may_score_alone(self, node: Node) -> bool:
        """Whether a node may have given some move a value without a call that can be seen."""
        return (
            node.route.unseen
            or any(child.site.is_conditional for child in node.children)
            or self.searches.tree.is_memoised
        )

    def shares_window(self, node: Node) -> bool:
        """Whether a node's α and β are globals or attributes, or are returned with its value."""
        function, at = node.call.function, self.searches.windows.indices(node.call.function)
        returned = {name for each in self.inner if each.call.function is function for name in names_of(each)}
        is_returned = at and len(returned) > 2 and all(function.variables[index].name in returned for index in at)
        return bool(is_returned) or self.searches.windows.are_shared(function)

    @cached_property
    def with_evidence(self) -> list[Node]:
        """The nodes whose own value shows that they take the largest, or the smallest."""
        return [
            node
            for node in self.choosers
            if len(set(node.scores())) > 1
            and node.role is not None
            and node.value == backed_up(node.role, node.scores())
        ]
