"""Where a search contradicts itself. Each test takes one node, given what it was handed and what its children said."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import pairwise
from math import inf, isinf, isnan
from typing import NamedTuple

from ...core.chance import is_close
from ...core.text import brief, count, number
from ...record.rows import CHANCE_NODE, MAX_NODE, MIN_NODE
from ..reading import is_value
from ..report import Problem
from .bytecode import ARITHMETIC
from .moves import as_move, is_best, label_of
from .nodes import Node
from .proofs import Proofs
from .roles import agrees, backed_up, declared, rule_by_window, words_of
from .searches import Searches
from .values import names_of

BOARD_NAMES = re.compile(r"board|state|grid|pile|heap|pos|cell|square", re.IGNORECASE)
ROLES = {MAX_NODE: "MAX", MIN_NODE: "MIN", CHANCE_NODE: "chance"}
TAKES = {MAX_NODE: "largest", MIN_NODE: "smallest", CHANCE_NODE: "mean"}
SCORES_ALONE = "that give some move a value without a call"
MAX_LISTED = 9


class Fault(NamedTuple):
    """What one call did wrong."""

    problem: Problem
    node: Node
    facts: str
    line: int
    mistake: str | None = None
    child: Node | None = None  # The fault shows on entering this child; otherwise, on leaving the node.


def listed(scores: list[float]) -> str:
    """3, 12 and 8."""
    texts = [number(score) for score in scores[:MAX_LISTED]] + ["others"] * (len(scores) > MAX_LISTED)
    return " and ".join(filter(None, (", ".join(texts[:-1]), texts[-1])))


def _window(window: tuple[float, float]) -> str:
    return f"α = {number(window[0])}, β = {number(window[1])}"


def _move(child: Node) -> str:
    siblings = child.parent.children if child.parent else [child]
    return f"the move {label}" if (label := label_of(child.move)) else f"child number {siblings.index(child) + 1}"


def _worth(node: Node) -> str:
    """What its children came to, as a clause."""
    scores, negated = node.scores(), " (negated)" * any(child.sign < 0 for child in node.children)
    return f"its {'only child' if len(scores) == 1 else 'children'} returned {listed(scores)}{negated}"


class Inspection:
    """Looks for the first kind of fault that the run has, and for the smallest call with it."""

    def __init__(self, searches: Searches, prune_ties: bool | None, must_average: bool) -> None:
        self.searches, self.states, self.roles = searches, searches.states, searches.roles
        self.prune_ties, self.must_average = prune_ties, must_average
        self.proofs = Proofs(searches)
        self.verified: Counter[str] = Counter()  # How many times each test could be made.
        self.excused: Counter[str] = Counter()  # Why one could not, and how often.
        finished = (n for n in searches.nodes if n.call.parts is not None and all(c.call.parts for c in n.children))
        self.nodes = sorted(finished, key=self.proofs.sizes.__getitem__)
        self.inner = [node for node in self.nodes if node.children]
        self.choosers = [
            node
            for node in self.inner
            if node.rule in (MAX_NODE, MIN_NODE)
            and node not in searches.irregular
            and not any(map(isnan, node.scores()))
        ]

    def _first(self, test: Callable[[Node], Fault | None], nodes: list[Node]) -> Fault | None:
        return next(filter(None, map(test, nodes)), None)

    def faults(self) -> Iterator[Fault | None]:
        """In the order in which they should be mended: a fault of one kind can cause those of later kinds."""
        yield self.board_left_changed()
        yield self._first(self.never_loops, self.inner)
        yield self.move_as_score()
        yield self.adjusted_value()
        yield self._first(self.no_move_left, [node for node in self.nodes if not node.children])
        yield self.sign_lost()
        yield self.swapped_players()
        yield self.same_player_twice()
        yield self._first(self.wrong_value, self.inner)
        yield self._first(self.wrong_window, self.choosers)
        yield self._first(self.unsound_cutoff, self.choosers)
        yield self._first(self.bound_from_cache, [node for node in self.nodes if node.source])
        yield self._first(self.wrong_move, self.choosers)
        yield self._first(self.missed_cutoff, self.choosers)
        yield self._first(self.wide_window, self.choosers)

    # The board

    def board_left_changed(self) -> Fault | None:
        """A call must leave the position as it found it, unless its caller puts it back, or it plays its move."""
        states = self.states
        known = [node for node in self.nodes if isinstance(node.state, tuple | frozenset) and node.call.after]
        changed = {node: after for node in known if (after := states.after(node)) != node.state}
        if any(not node.children for node in changed):  # Then it is a log or a count, or each call makes its own move.
            return None
        self.verified["board"] = len(known)
        for node in changed:
            is_top = not node.parent or self.searches.is_loop(node.parent)
            if not is_top or (not self._has_culprit(node, changed) and self._plays_its_move(node, changed[node])):
                continue
            smallest = min((each for each in node.walk() if each in changed), key=self.proofs.sizes.__getitem__)
            is_restored = any(each.children and each not in changed for each in known)
            if states.is_grid or is_restored or BOARD_NAMES.search(states.name_of(smallest)):
                before, after = (states.text(state).split("\n") for state in (smallest.state, changed[smallest]))
                facts = (
                    f"It leaves {states.name_of(smallest)} changed, to {' / '.join(after)} from {' / '.join(before)}."
                )
                return Fault("changes the state", smallest, facts, smallest.route.line, "state changed in place")
        return None

    @staticmethod
    def _has_culprit(node: Node, changed: dict[Node, object]) -> bool:
        return any(child in changed for child in node.children)

    def _plays_its_move(self, root: Node, after: object) -> bool:
        """Whether the root's function ends by making one move, and did not just pile up those that it tried."""
        if root.parent:
            return False
        grids = [self.states.grid_at(node) for node in (root, *root.children)]
        if all(grids) and (start := grids[0]):
            changes = [set(start.changes(grid)) for grid in grids[1:] if grid]
            if any(earlier < later for earlier, later in pairwise(changes)) and len(changes[0]) == 1:
                return not all(earlier < later for earlier, later in pairwise(changes))
        return self.searches.is_loop(root) or any(
            child.state == after and self.states.after(child) == after for child in root.children
        )

    # Values

    def never_loops(self, node: Node) -> Fault | None:
        """Its code leaves the loop after the first move, whatever that is worth."""
        if not (node.route.never_loops and node.route.left_early):
            return None
        facts = f"It leaves its loop after {_move(node.children[-1])}, and no path through the code goes on to another."
        return Fault("wrong value", node, facts, node.route.exit_line, "stops after the first move")

    def move_as_score(self) -> Fault | None:
        """Every inner call returns one of its own moves, where the leaves return scores."""
        nodes = [node for node in self.inner if not self.searches.is_loop(node)]
        if any(all(as_move((node.call.parts or ())[0]) != child.move for child in node.children) for node in nodes):
            return None
        for node in nodes:
            scores = node.scores()
            if (
                node.parent
                and len(node.call.parts or ()) == 1
                and node.value not in scores
                and not any(map(isnan, scores))
            ):
                facts = f"It returns {number(node.value)}, which is one of its moves, while {_worth(node)}."
                return Fault("wrong value", node, facts, node.route.line, "move returned for a score")
        return None

    def adjusted_value(self) -> Fault | None:
        """A search that does sums with its values on the way up may be right, but these tests do not hold for it."""
        for node in self.inner:
            scores = node.scores()
            if node in self.roles.weighted or isnan(node.value) or any(map(isnan, scores)) or node.route.unseen:
                continue
            explained = (*scores, backed_up(CHANCE_NODE, scores), node.alpha, node.beta, *self._held(node))
            computes = words_of(node) & ARITHMETIC or self.searches.values.is_adjusted
            if computes and node.rule != CHANCE_NODE and not any(is_close(node.value, each) for each in explained):
                facts = (
                    f"It returns {number(node.value)}, while {_worth(node)}. That is not their largest, smallest or "
                    "mean. If it is meant to adjust values on the way up, check cannot follow it; if not, that is the fault."
                )
                return Fault("cannot test", node, facts, node.route.line)
            if len(parts := node.call.parts or ()) > 1 and self._holds_utilities(node, parts):
                facts = (
                    f"It returns {brief(parts)}, which seems to hold a utility for each player. check knows two sides."
                )
                return Fault("cannot test", node, facts, node.route.line)
        return None

    def _holds_utilities(self, node: Node, parts: tuple[object, ...]) -> bool:
        """Whether it passes up a child's whole tuple, which is best by another part than the one taken for the value."""
        results = [child.call.parts or () for child in node.children]
        if node.rule is None or parts not in results or not all(is_value(part) for each in results for part in each):
            return False
        is_best_somewhere = any(part == max(column) for part, *column in zip(parts, *results, strict=False))
        return (
            node.value != backed_up(node.rule, node.scores()) and is_best_somewhere and not self.searches.move_reading
        )

    def _held(self, node: Node) -> list[float]:
        """The numbers that it had in variables of its own before its first move."""
        skipped = {*node.children[0].site.loop_variables, *(v.name for v in node.call.function.variables)}
        return [value for name, values in (node.call.held or {}).items() if name not in skipped for value in values]

    def no_move_left(self, node: Node) -> Fault | None:
        """On a full board, a loop over no moves returns the value that its best started at."""
        grid = self.states.grid_at(node)
        if not (node.route.looped and isinf(node.value) and grid and self.states.blanks.isdisjoint(grid.cells)):
            return None
        loops = {loop.line for other in self.inner[:50] for child in other.children for loop in child.site.loops}
        lines = {node.call.function.outline.line_at(offset) for offset in node.call.trail}
        if not loops & lines:
            return None
        facts = f"The board is full, so its loop has no move to try, and it returns {number(node.value)}."
        return Fault("wrong value", node, facts, node.route.line, "draw not scored zero")

    @cached_property
    def _with_evidence(self) -> list[Node]:
        """The nodes whose own value shows that they take the largest, or the smallest."""
        return [
            node
            for node in self.choosers
            if len(set(scores := node.scores())) > 1
            and node.rule is not None
            and node.value == backed_up(node.rule, scores)
        ]

    def swapped_players(self) -> Fault | None:
        """Every call does the opposite of what its function or its flag is named for."""
        named = [
            (node, said) for node in self._with_evidence if (said := declared(node)) and not self.searches.is_loop(node)
        ]
        if (
            self.roles.is_negamax
            or not named
            or any(n.rule == said[0] or n not in self.roles.proven for n, said in named)
        ):
            return None
        node, (_, words) = named[0]
        assert node.rule is not None
        facts = (
            f"It is {words}, yet it takes the {TAKES[node.rule]}: {_worth(node)}, and it returns {number(node.value)}."
        )
        return Fault("wrong value", node, facts, node.route.line, "MAX and MIN swapped")

    def same_player_twice(self) -> Fault | None:
        """One side's calls are always followed by the same side's. With several opponents or extra turns, some are not."""
        loops = (root for root in self.searches.roots if self.searches.is_loop(root))
        is_sure = self.roles.proven | {
            r
            for r in loops
            if r in self._with_evidence or (rule_by_window(r) == r.rule and not self._shares_window(r.children[0]))
        }
        is_sure |= {node for node in self.choosers if (said := declared(node)) and said[0] == node.rule}
        for rule, at_root in ((MIN_NODE, False), (MAX_NODE, False), (MIN_NODE, True), (MAX_NODE, True)):
            nodes = (n for n in self.choosers if n.rule == rule and self.searches.is_loop(n) == at_root)
            pairs = [(node, child) for node in nodes for child in node.children if child.children]
            if any(child.rule != rule or child.sign < 0 for _, child in pairs) or self._may_move_twice(rule, at_root):
                continue
            for node, child in pairs:
                if node in is_sure and child in is_sure:
                    facts = f"It takes the {TAKES[rule]} value, and so does the call that it makes for {_move(child)}."
                    name = f"{ROLES[rule]} calls {ROLES[rule]}"
                    takes_turns = any(each.rule != rule for each in self.choosers)
                    name = name if takes_turns else "players do not alternate"
                    return Fault("wrong value", node, facts, child.site.line, name, child)
        self.verified["turns"] = not self.roles.has_several_opponents()
        return None

    def sign_lost(self) -> Fault | None:
        """It hands down (−β, −α), as negamax does, and takes what comes back as it is."""
        firsts = [(node, node.children[0]) for node in self.inner if node.alpha != -node.beta]
        if self.roles.is_negamax or not firsts or any((c.alpha, c.beta) != (-n.beta, -n.alpha) for n, c in firsts):
            return None
        node, child = firsts[0]
        facts = f"It hands down (−β, −α), but does not negate the {number(child.value)} that comes back."
        return Fault("wrong value", node, facts, child.site.line, "negamax sign lost")

    def _may_move_twice(self, rule: int, at_root: bool) -> bool:
        if at_root:
            return any(n.parent and n.parent.parent and n.rule == n.parent.rule and n.sign > 0 for n in self.choosers)
        return rule == MIN_NODE and self.roles.has_several_opponents()

    def wrong_value(self, node: Node) -> Fault | None:
        """A node's value is the largest, the smallest or the mean of its children's."""
        scores, value = node.scores(), node.value
        if node in self.searches.inferred or (isnan(value) and self.searches.is_loop(node)):
            return None
        if isnan(value) and node.call.parts == (None,) and node.parent and not any(map(isnan, scores)):
            return Fault("wrong value", node, f"It returns None, while {_worth(node)}.", node.route.line)
        if isnan(value) or any(map(isnan, scores)) or node in self.searches.irregular:
            return self._excuse("that return no number, or search a move twice in different ways")
        rules = [node.rule] if node.rule is not None else [MAX_NODE, MIN_NODE, CHANCE_NODE]
        window = self.proofs.windows[node]
        every = [child.sign * child.value for child in node.children]
        if any(agrees(value, backed_up(rule, each), *window) for rule in rules for each in (scores, every)):
            self.verified["values"] += 1
            return None
        if node in self.roles.weighted and not self.must_average:
            return self._excuse("that weight their children by numbers that cannot be seen")
        if node.rule is None and node.route.unseen:
            return self._excuse(SCORES_ALONE)
        if node.rule is None:
            facts = f"It returns {number(value)}, while {_worth(node)}. That is not their largest, smallest or mean."
            return Fault("wrong value", node, facts, node.route.line)
        best = backed_up(node.rule, scores)
        is_better = value > best if node.rule == MAX_NODE else value < best
        if self._may_score_alone(node) and (is_better or node.rule == CHANCE_NODE):
            return self._excuse(SCORES_ALONE)
        is_start = is_better and node.rule != CHANCE_NODE and value in self._held(node)
        if is_start and not self._always_starts_at(node):
            return self._excuse("that start from a value of their own, as in standing pat")
        if is_start and isinf(best) and value and abs(value) >= self.proofs.largest_finite_leaf:
            return None  # It writes a large number for infinity.
        facts = f"It returns {number(value)}, while {_worth(node)}: the {TAKES[node.rule]} is {number(best)}."
        if is_start:
            facts += f" Its best value starts at {number(value)}, and no move beats that."
        name = "best starts at zero" if is_start and value == 0 else self._mistake_at_cutoff(node, scores)
        return Fault("wrong value", node, facts, node.route.exit_line or node.route.line, name)

    def _excuse(self, reason: str) -> Fault | None:
        self.excused[f"the values of {{calls}} {reason}"] += 1
        return None

    def _may_score_alone(self, node: Node) -> bool:
        return (
            node.route.unseen
            or any(child.site.is_conditional for child in node.children)
            or self.searches.recording.is_memoised
        )

    def _always_starts_at(self, node: Node) -> bool:
        alike = next((group for group in self.roles.groups if node in group), [node])
        return all(node.value in self._held(other) for other in alike if other.call.held is not None)

    def _mistake_at_cutoff(self, node: Node, scores: list[float]) -> str | None:
        """It returned what it had before the move that caused the cutoff."""
        (alpha, beta), sign = self.proofs.windows[node], 1 if node.rule == MAX_NODE else -1
        own, limit = (alpha, beta) if sign > 0 else (beta, alpha)
        if not node.route.left_early or sign * scores[-1] < sign * limit or sign * node.value > sign * scores[-1]:
            return None
        earlier = [sign * score for score in scores[:-1]]
        function, at = node.call.function, self.searches.windows.indices(node.call.function)
        names_own = at and function.outline.returns_in_loop(node.route.line, function.variables[at[sign < 0]].last_name)
        if names_own and sign * node.value == max([sign * own, *earlier]):
            return "cutoff returns the wrong bound"
        before = [max([sign * own, *earlier]), max(earlier, default=-inf), *(sign * held for held in self._held(node))]
        return "cutoff before update" if sign * node.value in before else None

    def bound_from_cache(self, node: Node) -> Fault | None:
        """A cached number answers a call only if what was proved of it settles that call's window."""
        (low, high), (alpha, beta), value = self.proofs.intervals[node], self.proofs.windows[node], node.value
        self.verified["cache"] += 1
        if low == high or (low >= beta and value >= beta) or (high <= alpha and value <= alpha):
            return None
        proved = f"at least {number(low)}" if low >= value else f"at most {number(high)}"
        facts = (
            f"It answers {number(value)} from its cache, with {_window((alpha, beta))}. The earlier search of this "
            f"position was cut short, and showed only that it is worth {proved}."
        )
        return Fault("wrong value", node, facts, node.route.line, "cached bound used as a value")

    # Windows

    def _handed(self, node: Node) -> Iterator[tuple[Node, tuple[float, float], tuple[float, float]]]:
        """Each child that was handed another window than it should have been, with both."""
        if isnan(node.alpha) or node.alpha > node.beta or node in self.proofs.second_passes:
            return
        window, own = list(self.proofs.windows[node]), 0 if node.rule == MAX_NODE else 1
        better, probed = (max, min)[own], None
        for child in node.children:
            handed, right = child.handed(), (window[0], window[1])
            score = child.sign * child.value
            is_null = 0 < handed[1] - handed[0] <= 1 and handed[own] == right[own] and child is not node.children[0]
            is_after_probe = handed[own] == probed and handed[1 - own] == right[1 - own]
            narrowed = better(handed[own], right[own]) == handed[own] and handed[1 - own] == right[1 - own]
            if handed == right or (is_null and self.proofs.probes) or is_after_probe:
                self.verified["windows"] += 1
            elif (
                narrowed and self._may_score_alone(node) and (node.route.unseen or self.searches.recording.is_memoised)
            ):
                self.excused["the windows of {calls} that follow a move with no call"] += 1
                window[own] = handed[own]
            elif not isnan(handed[0]) and right[0] < right[1]:
                yield child, handed, right
            if child.is_superseded:
                probed = score
            else:
                window[own] = better(window[own], score)

    def wrong_window(self, node: Node) -> Fault | None:
        """A child's window may be no narrower than what has been found justifies."""
        for child, handed, right in self._handed(node):
            if handed[0] > right[0] or handed[1] < right[1]:
                name = self._mistake_in_window(node, child, handed, right)
                return Fault("wrong window", node, self._window_facts(node, child, right), child.site.line, name, child)
        return None

    def _window_facts(self, node: Node, child: Node, right: tuple[float, float]) -> str:
        own = right if child.sign > 0 else (-right[1], -right[0])
        earlier = [each.sign * each.value for each in node.children[: node.children.index(child)]]
        since = f", and its moves so far gave {listed(earlier)}" if earlier else ""
        assert node.rule is not None
        return (
            f"As {ROLES[node.rule]}, it began with {_window((node.alpha, node.beta))}{since}. For {_move(child)} it "
            f"should hand down {_window(own)}, but hands down {_window((child.alpha, child.beta))}."
        )

    def _mistake_in_window(
        self, node: Node, child: Node, handed: tuple[float, float], right: tuple[float, float]
    ) -> str | None:
        own, earlier = 0 if node.rule == MAX_NODE else 1, node.children[: node.children.index(child)]
        if handed == right[::-1]:
            return "α and β swapped"
        if child.sign < 0 and (child.alpha, child.beta) in (right, right[::-1]):
            return "negamax sign lost"
        if self._shares_window(child):
            return "shared window"
        is_unmoved = handed[own] == (node.alpha, node.beta)[own]
        if is_unmoved and any(each.sign * each.value == handed[1 - own] for each in earlier):
            return "wrong bound updated"
        return None

    def _shares_window(self, node: Node) -> bool:
        """Whether its α and β are globals or attributes, or are returned with its value."""
        function, at = node.call.function, self.searches.windows.indices(node.call.function)
        returned = {name for each in self.inner if each.call.function is function for name in names_of(each)}
        is_returned = at and len(returned) > 2 and all(function.variables[index].name in returned for index in at)
        return bool(is_returned) or self.searches.windows.are_shared(function)

    def wide_window(self, node: Node) -> Fault | None:
        """A window that is too wide gives right answers, with more work."""
        own = 0 if node.rule == MAX_NODE else 1
        for child, handed, right in self._handed(node):
            # One less than the best so far is a known way to find all the moves that tie with it.
            has_moved = handed[own] != (node.alpha, node.beta)[own]
            if handed[1 - own] == right[1 - own] and has_moved and abs(handed[own] - right[own]) <= 1:
                continue
            if node in self.proofs.wasteful or not any(self._handed_wastefully):
                loses = handed[0] < node.alpha or handed[1] > node.beta
                is_reset = not node.parent and all(each.handed() == handed for each in node.children)
                name = "window not passed down" if loses else "window reset at the root" if is_reset else None
                problem: Problem = "prunes too little" if self.proofs.wasteful else "wrong window"
                return Fault(problem, node, self._window_facts(node, child, right), child.site.line, name, child)
        return None

    @cached_property
    def _handed_wastefully(self) -> list[Node]:
        return [node for node in self.choosers if node in self.proofs.wasteful and any(self._handed(node))]

    # Cutoffs

    def unsound_cutoff(self, node: Node) -> Fault | None:
        """A node may leave its loop only once its value is past its limit, or is the best that there is."""
        if not node.route.left_early or node in self.proofs.second_passes:
            return None
        assert node.rule is not None
        sign, (alpha, beta) = 1 if node.rule == MAX_NODE else -1, self.proofs.windows[node]
        best, limit = backed_up(node.rule, node.scores()), beta if sign > 0 else alpha
        if best == limit and self.prune_ties is False:
            facts = f"It leaves its loop when its value only ties with its limit, {number(limit)}."
            return Fault("prunes too much", node, facts, node.route.exit_line, "other tie rule")
        if sign * best >= sign * limit or alpha >= beta:
            self.verified["cutoffs"] += 1
            return None
        if node.route.unseen or self.searches.recording.is_memoised or self.proofs.is_shortcut(node):
            self.excused["whether {calls} were right to stop at what seems to be a win"] += 1
            return None
        short = f"below β = {number(beta)}" if sign > 0 else f"above α = {number(alpha)}"
        facts = f"It leaves its loop after {_move(node.children[-1])}, when {_worth(node)}. That is still {short}."
        name = "shared window" if self._shares_window(node) else None
        return Fault(
            "prunes too much", node, f"{facts} Another move could have been better.", node.route.exit_line, name
        )

    def missed_cutoff(self, node: Node) -> Fault | None:
        """A node whose value is past its limit tries no other move."""
        if isnan(node.alpha) or node.alpha >= node.beta or self.searches.is_loop(node):
            return None
        sign, limit, name = (1, node.beta, "β") if node.rule == MAX_NODE else (-1, node.alpha, "α")
        for before, child in pairwise(node.children):
            score = before.sign * before.value
            is_tie = bool(self.prune_ties) and score == limit
            if not before.is_superseded and (sign * score > sign * limit or is_tie):
                facts = (
                    f"It gets {number(score)} from {_move(before)}, which {'reaches' if is_tie else 'is past'} "
                    f"{name} = {number(limit)}, and still goes on to {_move(child)}."
                )
                cuts = {other.rule for other in self.choosers if other.route.left_early}
                mistake = "missing cutoff" if cuts and node.rule not in cuts else None if cuts else "no pruning"
                mistake = "other tie rule" if is_tie and node.rule in cuts else mistake
                if node.route.left_inner:
                    return Fault(
                        "prunes too little", node, facts, child.site.line, "break leaves the inner loop", child
                    )
                return Fault("prunes too little", node, facts, child.site.line, mistake, child)
        return None

    # Moves

    def wrong_move(self, node: Node) -> Fault | None:
        """The move that a node returns leads to a child that is proved to have its value."""
        reading, is_loop = self.searches.move_reading, self.searches.is_loop(node)
        assert node.rule is not None
        (alpha, beta), best = self.proofs.windows[node], backed_up(node.rule, node.scores())
        if not (is_loop or reading) or (node.parent and not alpha < best < beta):
            return None
        if (
            self._may_score_alone(node)
            and (node.route.unseen or self.searches.recording.is_memoised)
            and not node.chosen
        ):
            return None
        if reading and not is_loop:
            self.searches.choices.choose(node, reading)
            part = reading.part(node.call.parts or ())
            if not node.chosen and (part is not None or self._passes_none_up(node)) and not self._may_score_alone(node):
                facts = f"It returns the move {brief(part)}, which is none of those that it tried."
                return Fault("wrong move", node, facts, node.route.line, self._mistake_in_move(node))
        if (chosen := node.chosen) is None:
            return None
        top, worth = next(child for child in node.counted() if is_best(node, child)), chosen.sign * chosen.value
        if not is_best(node, chosen) and not agrees(worth, best, alpha, beta):
            facts = f"It chooses {_move(chosen)}, which is worth {number(worth)}; {_move(top)} is worth {number(best)}."
            return Fault("wrong move", node, facts, node.route.line, self._mistake_in_move(node))
        if chosen is not top and not node.parent and self.proofs.may_be_worse(chosen):
            bound = "at most" if node.rule == MAX_NODE else "at least"
            facts = (
                f"It chooses {_move(chosen)}, which was cut short and is worth {bound} {number(worth)}. "
                f"Only {_move(top)} is known to be worth that."
            )
            return Fault(
                "wrong move", node, facts, node.route.line, self._mistake_in_move(node) or "tied bound at the root"
            )
        self.verified["moves"] += 1
        return None

    def _passes_none_up(self, node: Node) -> bool:
        return not node.parent and len(node.call.parts or ()) > 1 and node in self.proofs.last_roots

    def _mistake_in_move(self, node: Node) -> str | None:
        """A name must fit every call whose best value is not still the one that it started at."""
        reading, outline = self.searches.move_reading, node.call.function.outline
        if {*node.children[-1].site.loop_variables} & {*outline.returned_names(node.route.line)}:
            return "last move returned"
        if self.searches.is_loop(node) or not reading:
            return None
        if node.value == 0 and 0 in self._held(node) and not node.chosen:
            return "best starts at zero"
        nodes = [
            each for each in self.choosers if not self.searches.is_loop(each) and each.value not in self._held(each)
        ]
        if sum(len(each.children) > 1 for each in nodes) > 2 and all(
            each.children[-1] in reading.children(each) for each in nodes
        ):
            return "last move returned"
        tops = [(each, [child for child in each.children if is_best(each, child)]) for each in nodes]
        passed_up = [
            any(
                as_move(reading.part(top.call.parts or ())) == as_move(reading.part(each.call.parts or ()))
                for top in best
            )
            for each, best in tops
            if all(top.children for top in best)
        ]
        return "deeper move returned" if passed_up and all(passed_up) else None

    # Depth

    def wrong_depth(self, depth: int) -> Fault | None:
        """The deepest line is as long as was asked, unless the board fills up first."""
        deepest = max(self.searches.root.walk(), key=lambda node: node.ply)
        grid = self.states.grid_at(deepest)
        if deepest.ply == depth or (deepest.ply < depth and grid and self.states.blanks.isdisjoint(grid.cells)):
            return None
        lines = f"Its deepest line has {count(deepest.ply, 'ply', 'plies')}, not {depth}."
        if deepest.ply < depth:
            lines += " That is right only if the game always ends by then."
        leaves = {node.ply for node in self.searches.root.walk() if not node.children}
        name = "depth off by one" if deepest.ply == depth + 1 or leaves == {depth - 1} else None
        return Fault("wrong depth", self.searches.root, lines, 0, name)
