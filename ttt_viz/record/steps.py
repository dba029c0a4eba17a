"""Read the events of a search off its rows. Step k is the moment just after event k.

The same pass works out what the search *proved*: for each node, an interval [low, high] that holds
its minimax value whatever the unsearched children are worth. A value's bound follows from that.
"""

from array import array
from math import inf, isclose, isnan, nan
from typing import Final

from ..core.text import number
from .chance import expected
from .rows import CHANCE_NODE, HIT, MAX_NODE, TERMINAL, Rows, Summary

# An event's code is its kind, plus BOUND times the bound of its value, plus FLAG.
ENTER, LEAF, CACHE_HIT, IMPROVE, NARROW, CUTOFF, RETURN, DROP, EXTEND, STOP = range(10)
EVENTS: Final = ("enter", "leaf", "hit", "improve", "narrow", "cutoff", "return", "drop", "extend", "stop")
BOUND: Final = 16
FLAG: Final = 64  # NARROW: β moved, not α. CUTOFF: on a tie. RETURN: by the cutoff test. EXTEND: singular.

EXACT, LOWER, UPPER, UNPROVEN = range(4)
BOUNDS: Final = ("exact", "lower", "upper", "unproven")
LABELS: Final = ("{}", "≥{}", "≤{}", "{}?")

NOBODY: Final = -1
Interval = tuple[float, float]
UNKNOWN: Final = (-inf, inf)


def label(value: float, bound: int) -> str:
    """3, ≥3, ≤3, or 3? for a number that proves nothing."""
    return "?" if isnan(value) else LABELS[bound].format(number(value))


def kind_of(code: int) -> int:
    """ENTER, LEAF, ..."""
    return code % BOUND


def bound_of(code: int) -> int:
    """EXACT, LOWER, UPPER or UNPROVEN."""
    return code % FLAG // BOUND


class Steps:
    """Columns with an entry for every event, and for every node the steps at which it opens and closes."""

    def __init__(self, rows: Rows, summary: Summary) -> None:
        self.rows, self.summary = rows, summary
        self.codes = bytearray()
        self.values = array("d")
        self.opens = array("I")
        self.closes = array("I", [0]) * len(rows)  # Past the last step, for an unfinished node.
        self.causes: dict[int, int] = {}  # A cutoff's node, and the ancestor that set the bound, or NOBODY.
        self.proofs: dict[int, int] = {}  # A node, and its best child if that is not the last to improve it.
        reader = (_WatchedReader if summary.algorithm == "watched" else _Reader)(self)
        for root in rows.roots():
            reader.read(root, NOBODY, NOBODY)
        if summary.stopped:
            self.codes.append(STOP)
            self.values.append(nan)
        for node in rows.unfinished:
            self.closes[node] = len(self)
        if summary.algorithm == "watched" and summary.line and summary.line[0] in rows.moves[0]:
            chosen = rows.moves[0].index(summary.line[0])
            self.proofs.update((0, child) for child in rows.children(0)[chosen : chosen + 1])

    def __len__(self) -> int:
        return len(self.codes)

    def bound(self, node: int) -> int:
        """The bound of the value that the node returned."""
        return UNPROVEN if node in self.rows.unfinished else bound_of(self.codes[self.closes[node]])


class _Reader:
    """Fills in the steps. `alpha_from` and `beta_from` are the ancestors that last moved α and β."""

    def __init__(self, steps: Steps) -> None:
        rows = self.rows = steps.rows
        self.steps, self.codes, self.values = steps, steps.codes, steps.values
        self.prunes = steps.summary.algorithm in ("alphabeta", "max_search")
        self.announced = rows.dropped.keys() | rows.extended.keys()
        self.cached: dict[int, Interval] = dict.fromkeys(rows.sources.values(), UNKNOWN)

    def emit(self, code: int, value: float = nan) -> None:
        self.codes.append(code)
        self.values.append(value)

    def read(self, node: int, alpha_from: int, beta_from: int) -> Interval:
        """Emit the events of a subtree, and return what it proves of the node's value."""
        rows, codes = self.rows, self.codes
        self.steps.opens.append(len(codes))
        codes.append(ENTER)  # This runs for every node, so it saves the calls of emit().
        self.values.append(nan)
        kind, value = rows.kinds[node], rows.values[node]
        if kind < TERMINAL:
            if node in self.announced:
                why = rows.extended.get(node)
                self.emit(EXTEND + FLAG * (why == "singular") if why else DROP)
            if kind == CHANCE_NODE:
                (low, high), code = self.chance(node), RETURN
            else:
                low, high, code = self.choice(node, kind == MAX_NODE, alpha_from, beta_from)
        elif kind == HIT:
            (low, high), code = self.cached.get(rows.sources.get(node, NOBODY), UNKNOWN), CACHE_HIT
        else:
            low, high, code = value, value, LEAF
        if not low == value == high:
            if isnan(low):  # A watched leaf whose value could not be read.
                low, high = UNKNOWN
            code += BOUND * _bound(value, low, high, rows.alphas[node], rows.betas[node])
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
        rows = self.rows
        own, limit = (rows.alphas[node], rows.betas[node]) if maximises else (-rows.betas[node], -rows.alphas[node])
        v = low = high = -inf
        child, end, searched, cut, proven = node + 1, rows.ends[node], 0, False, False
        while child < end:
            least, most = self.read(child, alpha_from, beta_from)
            if child in rows.unfinished:
                break
            score = value = rows.values[child]
            if not maximises:
                score, least, most = -value, -most, -least
            if least > low:
                low = least
            if most > high:
                high = most
            if score > v or not searched:
                v, proven = score, least >= score
                self.emit(IMPROVE + BOUND * (UNPROVEN if not proven else LOWER if maximises else UPPER), value)
                if self.prunes:
                    self.steps.proofs.pop(node, None)
                    cut = v > limit or (v == limit and self.steps.summary.prune_ties)
                    if v > own and not cut:
                        self.emit(NARROW if maximises else NARROW + FLAG, value)
                        own = v
                        alpha_from, beta_from = (node, beta_from) if maximises else (alpha_from, node)
            elif not proven and least >= v and not rows.dropped:
                self.steps.proofs[node], proven = child, True
            searched += 1
            child = rows.ends[child]
        left = len(rows.moves[node]) - searched
        if left:
            high = limit if self.steps.summary.algorithm == "max_search" else inf  # Its β is an upper bound.
        if not maximises:
            low, high = -high, -low
        if left and left > rows.dropped.get(node, 0):
            self.cutoff(node, (low, high), beta_from if maximises else alpha_from, tie=v == limit)
        return low, high, RETURN + FLAG if cut else RETURN

    def cutoff(self, node: int, interval: Interval, cause: int, tie: bool) -> None:
        rows = self.rows
        if node not in rows.unfinished:
            self.steps.causes[node] = cause
            bound = _bound(rows.values[node], *interval, rows.alphas[node], rows.betas[node])
            self.emit(CUTOFF + BOUND * bound + FLAG * tie, rows.values[node])

    def chance(self, node: int) -> Interval:
        """A chance node's interval: the average of its children's."""
        rows = self.rows
        moves, probabilities = rows.moves[node], rows.probabilities.get(node)
        total, intervals = 0.0, []
        for i, child in enumerate(rows.children(node)):
            intervals.append(self.read(child, NOBODY, NOBODY))
            if chance := probabilities[i] if probabilities else 1 / len(moves):
                total += chance * rows.values[child]
            if child not in rows.unfinished:
                self.add_up(total)
        if not moves or len(intervals) < len(moves):
            return UNKNOWN
        low, high = (expected(ends, probabilities) for ends in zip(*intervals, strict=True))
        return -inf if isnan(low) else low, inf if isnan(high) else high

    def add_up(self, total: float) -> None:
        self.emit(IMPROVE + BOUND * UNPROVEN, total)


class _WatchedReader(_Reader):
    """We did not see a watched function's variables, so we say only what its calls and returns show."""

    def choice(self, node: int, maximises: bool, alpha_from: int, beta_from: int) -> tuple[float, float, int]:
        rows, intervals = self.rows, []
        window = rows.alphas[node], rows.betas[node]
        for child in rows.children(node):
            window = self.observe(window, (rows.alphas[child], rows.betas[child]))
            intervals.append(self.read(child, NOBODY, NOBODY))
        left = len(rows.moves[node]) - len(intervals)
        if left or not intervals:
            intervals.append(UNKNOWN)
        low, high = map(max if maximises else min, zip(*intervals, strict=True))
        if left > rows.dropped.get(node, 0):
            self.cutoff(node, (low, high), NOBODY, tie=False)
        return low, high, RETURN

    def observe(self, window: Interval, handed: Interval) -> Interval:
        """α or β is seen to have moved when the next child is handed another."""
        if isnan(handed[0]) or isnan(window[0]):
            return window
        for flag, old, new in zip((0, FLAG), window, handed, strict=True):
            if new != old and not isnan(new):
                self.emit(NARROW + flag, new)
        return handed

    def chance(self, node: int) -> Interval:
        # The function may add in another order, which can change the last digits.
        value = self.rows.values[node]
        low, high = (value if isclose(end, value, abs_tol=1e-9) else end for end in super().chance(node))
        return low, high

    def add_up(self, total: float) -> None:
        pass


def _bound(value: float, low: float, high: float, alpha: float, beta: float) -> int:
    """What `value` says of a minimax value in [low, high]. Fail-hard code returns α or β, outside it."""
    if low == value == high:
        return EXACT
    if value == low or beta <= value < low:
        return LOWER
    if value == high or high < value <= alpha:
        return UPPER
    return UNPROVEN
