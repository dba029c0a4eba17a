"""Read the events of a search off its rows. Step k is the moment just after event k.

The rows say which windows were handed down, which moves were searched again and which were left out, so
nothing here decides when to prune. The same pass works out what the search *proved*: for each node, an interval
[low, high] that holds its minimax value whatever the unsearched children are worth. A value's bound follows from that.
"""

from array import array
from bisect import bisect_left, bisect_right
from math import inf, isinf, isnan, nan, ulp
from typing import Final

from ...algorithms.description import MOVES_UNSEEN
from ...core.chance import PartialAverage, expected, is_close
from ...core.game import Move, Window
from .codes import (
    BOUND_UNIT,
    CACHE_HIT,
    CUTOFF,
    DROP,
    EARLY,
    ENTER,
    EVENTS,
    EXACT,
    IMPROVE,
    LEAF,
    LOWER,
    NARROW_ALPHA,
    NARROW_BETA,
    ON_TIE,
    RESEARCH,
    RETURN,
    STOP,
    UNPROVEN,
    UPPER,
    bound_of,
)
from .numbers import GeneralNumbers, Numbers, UtilityTable
from .rows import CHANCE_NODE, HIT, INNER_KINDS, LEAF_KINDS, MAX_NODE, PLAYER_NODES, RULE_NODE, Rows, Summary

NOBODY: Final = -1
Proven = tuple[float, float]  # The least and the most that a node's minimax value can be.
UNKNOWN: Final = (-inf, inf)


class Steps:
    """Columns with an entry for every event, and for every node the steps at which it opens and closes."""

    def __init__(self, rows: Rows, summary: Summary) -> None:
        self.rows, self.summary = rows, summary
        self.numbers = (GeneralNumbers if summary.algorithm.general else Numbers)(rows)
        self.codes = bytearray()
        self.values = array("d")
        self.opens = array("I")
        self.closes = array("I", [0]) * len(rows)  # Past the last step, for an unfinished node.
        self.causes: dict[int, int] = {}  # A cutoff's node, and the ancestor that set the bound, or NOBODY.
        self.proofs: dict[int, int] = {}  # A node, and its best child if that is not the last to improve it.
        self.probes: set[int] = set()  # The nodes that were handed another window than their parent had.
        self.unexplained: set[int] = set()  # The cutoffs that no bound of known origin accounts for.
        self.intervals: dict[int, Proven] = {}  # With bounds: a step of a chance node, and what its average can be.
        algorithm = summary.algorithm
        reader = (_WatchedReader if algorithm.watched else _GeneralReader if algorithm.general else _EventReader)(self)
        for root in rows.roots():
            reader.read(root, NOBODY, NOBODY)
        if summary.stopped:
            reader.emit(STOP)
        for node in rows.unfinished:
            self.closes[node] = len(self)
        if summary.algorithm.watched and summary.line and summary.line[0] in rows.moves[0]:
            chosen = rows.moves[0].index(summary.line[0])
            self.proofs.update((0, child) for child in rows.children(0)[chosen : chosen + 1])

    def __len__(self) -> int:
        return len(self.codes)

    def position(self, step: int) -> tuple[tuple[int, ...], tuple[Move, ...], int]:
        """The way to the node that was entered last, as nodes and as moves, and the ply at which this step happens."""
        nodes, moves = self.rows.lineage(bisect_right(self.opens, step) - 1)
        still_open = bisect_left(nodes, True, key=lambda node: self.closes[node] < step)
        return nodes, moves, max(still_open - 1, 0)

    def bound(self, node: int) -> int:
        """The bound of the value that the node returned."""
        return UNPROVEN if node in self.rows.unfinished else bound_of(self.codes[self.closes[node]])


class _EventReader:
    """Fills in the steps. `alpha_from` and `beta_from` are the ancestors that last moved α and β."""

    def __init__(self, steps: Steps) -> None:
        rows = self.rows = steps.rows
        self.steps, self.codes, self.values = steps, steps.codes, steps.values
        self.algorithm = steps.summary.algorithm
        self.bounds = steps.summary.bounds or UNKNOWN  # What an unsearched child can be worth.
        # What some nodes announce before their first move.
        self.openings = dict.fromkeys(rows.dropped, DROP) | {n: EVENTS.index(why) for n, why in rows.extended.items()}
        self.cached: dict[int, Proven] = dict.fromkeys(rows.sources.values(), UNKNOWN)

    def emit(self, code: int, value: float = nan) -> None:
        self.codes.append(code)
        self.values.append(value)

    def read(self, node: int, alpha_from: int, beta_from: int) -> Proven:
        """Emit the events of a subtree, and return what it proves of the node's value."""
        rows, codes = self.rows, self.codes
        self.steps.opens.append(len(codes))
        codes.append(ENTER)  # Not through emit(): this runs for every node, and the call would be felt.
        self.values.append(nan)
        kind, value = rows.kinds[node], rows.values[node]
        if kind in INNER_KINDS:
            if node in self.openings:
                self.emit(self.openings[node])
            if kind == CHANCE_NODE and self.algorithm.bounded:
                (low, high), code = self.bounded_chance(node, alpha_from, beta_from), RETURN
            elif kind == CHANCE_NODE:
                (low, high), code = self.chance(node), RETURN
            elif kind == RULE_NODE:
                (low, high), code = self.rule(node), RETURN
            else:
                low, high, code = self.choice(node, kind == MAX_NODE, alpha_from, beta_from)
        elif kind in LEAF_KINDS:
            low, high, code = value, value, LEAF
        else:
            assert kind == HIT
            (low, high), code = self.cached.get(rows.sources.get(node, NOBODY), UNKNOWN), CACHE_HIT
        if not low == value == high:
            if isnan(low):  # A watched leaf whose value could not be read.
                low, high = UNKNOWN
            code += BOUND_UNIT * _bound(value, low, high, rows.alphas[node], rows.betas[node])
        if node in rows.unfinished:
            return UNKNOWN
        self.steps.closes[node] = len(codes)
        codes.append(code)
        self.values.append(value)
        if node in self.cached:
            self.cached[node] = low, high
        return low, high

    def choice(self, node: int, maximises: bool, alpha_from: int, beta_from: int) -> tuple[float, float, int]:
        """A MAX or MIN node's interval, and the code of its return. MIN's numbers are negated meanwhile."""
        rows, steps, has_window = self.rows, self.steps, self.algorithm.window
        # The mover's own bound is α for MAX and β for MIN. The other one is its limit.
        sign, owns, limits = (1, rows.alphas, rows.betas) if maximises else (-1, rows.betas, rows.alphas)
        own, limit = sign * owns[node], sign * limits[node]
        v = low = high = -inf
        child, end, visits = node + 1, rows.ends[node], 0
        chosen = proven = early = False
        while child < end:
            if is_probe := has_window and (limits[child] != limits[node] or sign * owns[child] != own):
                steps.probes.add(child)
                own_from, limit_from = (alpha_from, beta_from) if maximises else (beta_from, alpha_from)
                setters = (
                    own_from if sign * owns[child] == own else NOBODY,
                    limit_from if limits[child] == limits[node] else node,
                )
                least, most = self.read(child, *(setters if maximises else setters[::-1]))
            else:
                least, most = self.read(child, alpha_from, beta_from)
            if child in rows.unfinished:
                break
            score = value = rows.values[child]
            visited, child, visits = child, rows.ends[child], visits + 1
            if child in rows.researches and child < end:
                self.emit(RESEARCH + BOUND_UNIT * steps.bound(visited), value)
                continue
            if is_probe and child == end and node in rows.unfinished:
                break  # The search stopped before it showed whether it would search this move again.
            if not maximises:
                score, least, most = -value, -most, -least
            if least > low:
                low = least
            if most > high:
                high = most
            if score > v or not chosen:
                v, proven, chosen = score, least >= score, True
                self.emit(IMPROVE + BOUND_UNIT * (UNPROVEN if not proven else LOWER if maximises else UPPER), value)
                if steps.proofs:
                    steps.proofs.pop(node, None)
            elif not proven and least >= v and not rows.dropped:
                steps.proofs[node], proven = visited, True
            if not has_window:
                continue
            if child < end:
                moved = v if v > own and sign * owns[child] == v else own
            elif self.pruned(node, visits) and node not in rows.unfinished:
                moved, early = own, True
            else:
                early, moved = self.algorithm.last_lines(v, own, limit, steps.summary.prune_ties)
            if moved != own:
                own = moved
                self.emit(NARROW_ALPHA if maximises else NARROW_BETA, sign * own)
                alpha_from, beta_from = (node, beta_from) if maximises else (alpha_from, node)
        if left := visits < len(rows.moves[node]):
            high = limit if self.algorithm.one_player else sign * self.bounds[maximises]
        if not maximises:
            low, high = -high, -low
        if left and self.pruned(node, visits):
            cause = beta_from if maximises else alpha_from
            if v < limit or (cause == NOBODY and limits[node] not in (limits[0], self.bounds[maximises])):
                steps.unexplained.add(node)
                cause = NOBODY
            self.cutoff(node, (low, high), cause, tie=v == limit)
        return low, high, RETURN + EARLY if early else RETURN

    def pruned(self, node: int, visits: int) -> bool:
        """Whether a node with this many children left out moves that forward pruning had kept."""
        return visits < len(self.rows.moves[node]) - self.rows.dropped.get(node, 0)

    def cutoff(self, node: int, proven: Proven, cause: int, tie: bool = False) -> None:
        rows = self.rows
        if node not in rows.unfinished:
            self.steps.causes[node] = cause
            bound = _bound(rows.values[node], *proven, rows.alphas[node], rows.betas[node])
            self.emit(CUTOFF + BOUND_UNIT * bound + ON_TIE * tie, rows.values[node])

    def chance(self, node: int) -> Proven:
        """A chance node's interval is the average of its children's."""
        rows = self.rows
        moves, probabilities = rows.moves[node], rows.probabilities.get(node)
        total, intervals = 0.0, []
        for chance, child in zip(rows.chances(node), rows.children(node), strict=False):
            setters = (NOBODY if isinf(bound) else node for bound in (rows.alphas[child], rows.betas[child]))
            intervals.append(self.read(child, *setters))
            if chance:
                total = _plus(total, chance * rows.values[child])
            if child not in rows.unfinished:
                self.add_up(total)
        if len(intervals) < len(moves):
            self.cutoff(node, UNKNOWN, NOBODY)
        if not moves or len(intervals) < len(moves):
            return UNKNOWN
        low, high = (expected(ends, probabilities) for ends in zip(*intervals, strict=True))
        return -inf if isnan(low) else low, inf if isnan(high) else high

    def add_up(self, total: float) -> None:
        self.emit(IMPROVE + BOUND_UNIT * UNPROVEN, total)

    def bounded_chance(self, node: int, alpha_from: int, beta_from: int) -> Proven:
        """With bounds, the interval narrows as each outcome returns."""
        rows, steps, chances = self.rows, self.steps, self.rows.chances(node)
        alpha, beta, children = rows.alphas[node], rows.betas[node], rows.children(node)
        so_far, total = PartialAverage(chances, self.bounds, alpha, beta), 0.0
        low, high = steps.intervals[steps.opens[node]] = self.bounds
        for p, child in zip(chances, children, strict=False):
            handed = rows.alphas[child], rows.betas[child]
            setters = (NOBODY if given == bound else node for given, bound in zip(handed, self.bounds, strict=True))
            proven = self.read(child, *setters)
            if child not in rows.unfinished:
                low, high = steps.intervals[len(self.codes)] = so_far.add(*proven)
                self.add_up(total := _plus(total, p and p * rows.values[child]))
        if len(children) < len(chances):
            falls_short = rows.values[node] <= alpha
            cause, limit = (alpha_from, alpha) if falls_short else (beta_from, beta)
            self.cutoff(node, (low, high), cause, tie=rows.values[node] == limit)
        return low, high

    def rule(self, node: int) -> Proven:
        """Nothing is known of a rule, so its value is proven only if every child's is."""
        proven = [self.read(child, NOBODY, NOBODY) for child in self.rows.children(node)]
        return (self.rows.values[node],) * 2 if all(low == high for low, high in proven) else UNKNOWN


class _GeneralReader(_EventReader):
    """In a general game nothing is pruned, so every node that returns is exact."""

    @property
    def table(self) -> UtilityTable:
        assert isinstance(self.steps.numbers, GeneralNumbers)
        return self.steps.numbers.table

    def choice(self, node: int, maximises: bool, alpha_from: int, beta_from: int) -> tuple[float, float, int]:
        rows, table, best = self.rows, self.table, None
        player = PLAYER_NODES.index(rows.kinds[node])
        for child in rows.children(node):
            self.read(child, NOBODY, NOBODY)
            if child not in rows.unfinished and (best is None or table[rows.values[child]][player] > best):
                best = table[rows.values[child]][player]
                self.emit(IMPROVE, rows.values[child])
        return rows.values[node], rows.values[node], RETURN

    def chance(self, node: int) -> Proven:
        rows, table = self.rows, self.table
        totals = (0.0,) * len(table[0])
        for p, child in zip(rows.chances(node), rows.children(node), strict=False):
            self.read(child, NOBODY, NOBODY)
            if child not in rows.unfinished:
                parts = zip(totals, table[rows.values[child]], strict=True)
                self.add_up(table.index(totals := tuple(_plus(total, p and p * part) for total, part in parts)))
        return rows.values[node], rows.values[node]


class _WatchedReader(_EventReader):
    """We did not see a watched function's variables, so we say only what its calls and returns show."""

    def __init__(self, steps: Steps) -> None:
        super().__init__(steps)
        self.moves_unseen = MOVES_UNSEEN in steps.summary.details

    def choice(self, node: int, maximises: bool, alpha_from: int, beta_from: int) -> tuple[float, float, int]:
        rows = self.rows
        intervals: list[Proven] = []
        window, children = (rows.alphas[node], rows.betas[node]), rows.children(node)
        for child in children:
            if window[0] == window[0]:  # It is not nan.
                window = self.observe(node, child, window, maximises)
            proven = self.read(child, NOBODY, NOBODY)
            if child in rows.researches:
                intervals.pop()
            intervals.append(proven)
        is_cut = len(children) < len(rows.moves[node]) or node in rows.left_early
        # A loop can pass over its other moves without ending early.
        reaches_limit = rows.values[node] >= rows.betas[node] if maximises else rows.values[node] <= rows.alphas[node]
        if is_cut or not children or (self.moves_unseen and reaches_limit):
            intervals.append(UNKNOWN)
        low, high = (
            intervals[0] if len(intervals) == 1 else map(max if maximises else min, zip(*intervals, strict=True))
        )
        if is_cut:
            self.cutoff(node, (low, high), NOBODY)
        return low, high, RETURN

    def observe(self, node: int, child: int, window: Window, maximises: bool) -> Window:
        """The node's own bound is seen to have moved when a later child is handed a narrower one, and the same limit.

        Any other window is the child's alone: it shows nothing of the node's variables.
        """
        handed, own = (self.rows.alphas[child], self.rows.betas[child]), 0 if maximises else 1
        if handed == window or isnan(handed[0]):
            return window
        narrower = handed[own] > window[own] if maximises else handed[own] < window[own]
        if child > node + 1 and child not in self.rows.researches and narrower and handed[1 - own] == window[1 - own]:
            self.emit(NARROW_ALPHA if maximises else NARROW_BETA, handed[own])
            return handed
        self.steps.probes.add(child)
        return window

    def rule(self, node: int) -> Proven:
        """Who moves here could not be told, so the value is only what the function says."""
        children, value = self.rows.children(node), self.rows.values[node]
        proven = [self.read(child, NOBODY, NOBODY) for child in children]
        if node in self.rows.left_early:
            self.cutoff(node, UNKNOWN, NOBODY)
        if isnan(value) or node in self.rows.left_early:
            return UNKNOWN
        return proven[0] if len(children) == 1 and self.rows.values[children[0]] == value else (value, value)

    def chance(self, node: int) -> Proven:
        # The function may add in another order, which can change the last digits.
        value = self.rows.values[node]
        low, high = (value if is_close(end, value) else end for end in super().chance(node))
        return low, high

    def add_up(self, total: float) -> None:
        pass


def _plus(total: float, term: float) -> float:
    """What is left of a fair bet is noise."""
    return 0.0 if abs(total + term) < 4 * ulp(term) else total + term


def _bound(value: float, low: float, high: float, alpha: float, beta: float) -> int:
    """What `value` says of a minimax value in [low, high]. Fail-hard code returns α or β, outside it."""
    if low == value == high:
        return EXACT
    if value == low or beta <= value < low:
        return LOWER
    if value == high or high < value <= alpha:
        return UPPER
    return UNPROVEN
