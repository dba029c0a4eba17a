"""What follows from a student's own work, so that one slip costs one mark. js/follow-through.ts is this module's twin.

The search is run again, but each node passes on the value that the student wrote in it, and looks only at the children
that the student did not prune. A *value* here is a tuple: one number, which is MAX's, or one for each player.
"""

from collections.abc import Mapping
from math import inf, isfinite
from typing import Literal, NamedTuple

from .accepted import Number, Numbers, Wanted, rounded
from .spelling import Syntax, numbers_in

Value = tuple[float, ...]
Seen = dict[int, Value]  # What a node's children have returned so far, by vertex.
Window = tuple[float, float]
NUMBER = Syntax("number")
NOISE = 1e-9  # Averages that differ by less are equal.


class Node(NamedTuple):
    """One node of the tree. Its children are in the order of the search, and it has none at the depth limit."""

    takes: Literal["max", "min", "average", "given"]
    children: tuple[int, ...]
    value: Value | None  # If it is given: a leaf's, an estimate, or the result of a rule. An unknown leaf has none.
    chances: tuple[float, ...] = ()
    player: int = 0  # Which number of a value it compares.
    negated: bool = False  # Whether its numbers are written with MIN's sign, as in negamax.


class Method(NamedTuple):
    """A tree, with a node for each vertex, and the search that is asked for."""

    nodes: tuple[Node, ...]
    players: int  # 0 if a value is one number.
    prunes: bool
    prune_ties: bool
    fail_hard: bool
    bounds: Window | None  # With them, chance nodes prune too.
    final_windows: bool  # Whether α and β are asked for as they end up, and not as they are on entry.
    has_averages: bool


class Due(NamedTuple):
    """Whether the search comes to a field; and for a switch that should say "pruned", the node that cuts off."""

    is_reached: bool
    cutoff: int | None = None


class FollowThrough:
    """The search by the student's own answers. `asked` says of each field whether the key accepts its answer.

    Afterwards `accepts` has the answers that follow from the student's earlier ones, and `due` the pruning that does.
    """

    def __init__(self, method: Method, answers: Mapping[str, str], asked: Mapping[str, bool]) -> None:
        self.method, self.nodes, self.answers, self.asked = method, method.nodes, answers, asked
        self.accepts: dict[str, list[Wanted]] = {}
        self.due: dict[str, Due] = {}
        self.searched: dict[int, int] = {}  # How many of each node's children come before its cutoff.
        self.search(0, method.bounds or (-inf, inf))
        self.note_what_is_due(0, cutoff=None, parent_is_reached=True)
        entered = (node for vertex, node in enumerate(self.nodes) if self.due.get(f"value {vertex}") == Due(True))
        self.accepts["leaves 0"] = [Number(sum(not node.children for node in entered))]

    def search(self, vertex: int, window: Window) -> Value | None:
        """The value that a node passes on."""
        node = self.nodes[vertex]
        if not self.method.final_windows:
            self.accept_window(vertex, window)
            window = self.written_window(vertex, window)
        seen: Seen = {}
        self.searched[vertex] = len(node.children)
        for index, child in enumerate(node.children):
            is_due = index < self.searched[vertex]
            value = self.search(child, self.window_for(child, node, seen, window))
            if value is None or not self.is_followed(child, otherwise=is_due):
                continue
            seen[child] = value
            if is_due and self.cuts_off(node, seen, window):
                self.searched[vertex] = index + 1
        if self.method.final_windows:
            self.accept_final_window(vertex, seen, window)
        if vertex == 0 and seen and node.takes in ("max", "min"):
            self.accepts["move 0"] = [str(_best_child(node, seen))]
        return self.value_passed_on(vertex, seen, window)

    def value_passed_on(self, vertex: int, seen: Seen, window: Window) -> Value | None:
        """What a node returns after these children, unless the student wrote something else."""
        node, name = self.nodes[vertex], f"value {vertex}"
        result = self.result(node, seen, window)
        self.accepts[name] = [] if result is None else [self.as_answer(node, result, window)]
        syntax = Syntax("tuple", self.method.players) if self.method.players else NUMBER
        written = numbers_in(self.answers.get(name, ""), syntax)
        if written is None:
            return result
        written = (-written[0],) if node.negated else written
        if result is not None and all(map(self.is_about, written, result)):
            return result
        if seen and node.takes in ("max", "min") and not self.asked.get(name):
            self.excuse_cutoff(vertex, written, seen, window)
        return written

    def excuse_cutoff(self, vertex: int, written: Value, seen: Seen, window: Window) -> None:
        """At a node whose value is wrong, as after a misread leaf, let the pruning stand if it fits that value."""
        node = self.nodes[vertex]
        if tuple(seen) != node.children[: len(seen)]:  # A cutoff prunes the last children, and no others.
            return
        reaches_limit = self.cuts_off(node, {vertex: written}, window)
        if len(seen) < len(node.children):
            fits = reaches_limit
        else:  # To the student, no child reached the limit, or only the last one did.
            fits = not reaches_limit or written == seen[node.children[-1]] != seen[_best_child(node, seen)]
        if fits:
            self.searched[vertex] = len(seen)

    # The search's own rules.

    def reaches(self, value: float, limit: float) -> bool:
        """Whether a value has come far enough past a limit to cause a cutoff."""
        is_tie = value == limit or (self.method.has_averages and abs(value - limit) < NOISE)
        return self.method.prune_ties if is_tie else value > limit

    def cuts_off(self, node: Node, seen: Seen, window: Window) -> bool:
        """Whether the node's value must lie outside its window, given what it has seen."""
        alpha, beta = window
        if not self.method.prunes or not seen:
            return False
        if node.takes == "max":
            return self.reaches(seen[_best_child(node, seen)][0], beta)
        if node.takes == "min":
            return self.reaches(alpha, seen[_best_child(node, seen)][0])
        if node.takes == "average" and self.method.bounds:
            low, high = _interval(node, seen, self.method.bounds)
            return self.reaches(alpha, high) or self.reaches(low, beta)
        return False

    def window_for(self, child: int, node: Node, seen: Seen, window: Window) -> Window:
        """The window that a node hands to its next child."""
        if node.takes in ("max", "min"):
            return _narrowed(node, seen, window)
        if node.takes == "given" or not self.method.bounds:
            return -inf, inf
        (alpha, beta), (least, most) = window, self.method.bounds
        chance = node.chances[node.children.index(child)]
        if not chance:
            return least, most
        low, high = _interval(node, {**seen, child: (0,)}, self.method.bounds)
        return max(least, (alpha - high) / chance), min(most, (beta - low) / chance)

    def result(self, node: Node, seen: Seen, window: Window) -> Value | None:
        """What the node returns after these children. It is None if the student has pruned too many to tell."""
        alpha, beta = window
        if node.takes == "given":
            return node.value
        if not seen:
            return None
        if node.takes != "average":
            best = seen[_best_child(node, seen)]
            return (max(alpha, min(beta, best[0])),) if self.method.fail_hard else best
        if len(seen) == len(node.children):
            return tuple(_weighted_sum(node, seen, player) for player in range(self.method.players or 1))
        if not self.method.bounds:
            return None
        low, high = _interval(node, seen, self.method.bounds)
        return (high if self.reaches(alpha, high) else low,)

    # What the student wrote.

    def is_followed(self, vertex: int, otherwise: bool) -> bool:
        """Whether the student goes down the edge to a vertex, or `otherwise` if the question does not ask."""
        if f"edge {vertex}" in self.asked:
            return not self.answers.get(f"edge {vertex}")
        if self.nodes[vertex].children:
            return any(self.is_followed(child, otherwise) for child in self.nodes[vertex].children)
        return bool(self.answers.get(f"read {vertex}")) if f"read {vertex}" in self.asked else otherwise

    def written_window(self, vertex: int, window: Window) -> Window:
        """The window with any wrong α or β of the student's. An infinite one is no slip: the work was not done."""
        ends = list(_turned(self.nodes[vertex], window))
        for end, name in enumerate((f"alpha {vertex}", f"beta {vertex}")):
            written = numbers_in(self.answers.get(name, ""), NUMBER)
            if written and isfinite(written[0]) and not self.is_about(written[0], ends[end]):
                ends[end] = written[0]
        return _turned(self.nodes[vertex], (ends[0], ends[1]))

    # What is accepted, and what is due.

    def number(self, value: float) -> Number:
        """A number as an answer. It may be rounded only if the tree has averages."""
        return rounded(value) if self.method.has_averages else Number(value)

    def is_about(self, written: float, value: float) -> bool:
        """Whether a number that is written stands for this value."""
        return written == value or abs(written - value) <= self.number(value).tolerance

    def as_answer(self, node: Node, value: Value, window: Window) -> Wanted:
        """A node's value as an answer. Outside the window, it may be written as a bound."""
        if self.method.players:
            return Numbers(tuple(map(rounded, value)))
        number, (alpha, beta) = -value[0] if node.negated else value[0], _turned(node, window)
        signs = ("≤" if number <= alpha else "") + ("≥" if number >= beta else "")
        return self.number(number)._replace(signs=signs if self.method.prunes else "")

    def accept_window(self, vertex: int, window: Window) -> None:
        """Accept this window's α and β at a vertex."""
        for part, end in zip(("alpha", "beta"), _turned(self.nodes[vertex], window), strict=True):
            self.accepts.setdefault(f"{part} {vertex}", []).append(self.number(end))

    def accept_final_window(self, vertex: int, seen: Seen, window: Window) -> None:
        """Accept α and β as they end up. Books differ on whether the child that causes a cutoff still moves them."""
        node = self.nodes[vertex]
        self.accept_window(vertex, _narrowed(node, seen, window))
        if self.cuts_off(node, seen, window):
            self.accept_window(vertex, _narrowed(node, dict([*seen.items()][:-1]), window))

    def note_what_is_due(self, vertex: int, cutoff: int | None, parent_is_reached: bool) -> None:
        """Fill in `due` for a subtree. `cutoff` is the node whose cutoff prunes it, if there is one."""
        is_reached = cutoff is None
        self.due[f"edge {vertex}"] = Due(True, cutoff) if parent_is_reached else Due(False)
        self.due[f"read {vertex}"] = Due(True, cutoff)
        for part in ("value", "alpha", "beta"):
            self.due[f"{part} {vertex}"] = Due(is_reached)
        for index, child in enumerate(self.nodes[vertex].children):
            is_cut_here = is_reached and index >= self.searched[vertex]
            self.note_what_is_due(child, vertex if is_cut_here else cutoff, is_reached)


def _best_child(node: Node, seen: Seen) -> int:
    """The first of the children whose value suits the node's player best."""
    pick = max if node.takes == "max" else min
    return pick(seen, key=lambda child: seen[child][node.player])


def _narrowed(node: Node, seen: Seen, window: Window) -> Window:
    """A MAX or MIN node's window, after the children that it has seen."""
    if not seen:
        return window
    (alpha, beta), v = window, seen[_best_child(node, seen)][0]
    return (max(alpha, v), beta) if node.takes == "max" else (alpha, min(beta, v))


def _turned(node: Node, window: Window) -> Window:
    """MAX's window as it is written at this node, or the other way round."""
    return (-window[1], -window[0]) if node.negated else window


def _weighted_sum(node: Node, seen: Seen, player: int) -> float:
    """What the outcomes that a chance node has seen add to one player's average."""
    total = 0.0
    for child, chance in zip(node.children, node.chances, strict=True):
        if child in seen and chance:
            total += chance * seen[child][player]
    return total


def _interval(node: Node, seen: Seen, bounds: Window) -> Window:
    """The least and the most that a chance node's average can still be."""
    low, high = ({child: seen.get(child, (bound,)) for child in node.children} for bound in bounds)
    return _weighted_sum(node, low, 0), _weighted_sum(node, high, 0)
