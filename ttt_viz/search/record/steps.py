"""Read the events of a search off its rows. Step k is the moment just after event k.

The rows say which windows were handed down, which moves were searched again and which were left out, so
nothing here decides when to prune. The same pass works out what the search *proved*. A few words are used throughout:

interval   [low, high], which holds a node's minimax value whatever its unsearched children are worth.
           Whether a value is exact or only a bound follows from it.
setters    the ancestors of a node that last moved α and β. A cutoff names one of them as its cause.
probe      a child that is handed another window than its parent has, as in principal variation search.

An event is written as a sum, which codes.py explains: `IMPROVE + BOUND_UNIT * LOWER` is "v has become ≥ this value".
"""

from array import array
from bisect import bisect_left, bisect_right
from itertools import count
from math import inf, isinf, isnan, nan, ulp
from typing import Final

from ...algorithms.description import CLAMPS_LEAVES, MOVES_UNSEEN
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
    negated,
)
from .numbers import GeneralNumbers, Numbers, UtilityTable
from .rows import CHOICE_KINDS, HIT, LEAF_KINDS, MAX_NODE, RULE_NODE, Rows, Summary, exact_repeats, player_of
from .signs import in_mover_signs

Interval = tuple[float, float]
UNKNOWN: Final = (-inf, inf)  # The interval of a node about which nothing is proven.

Setters = tuple[int, int]
NOBODY: Final = -1  # In place of a setter, where no ancestor is known to have set the bound.
NO_SETTERS: Final = (NOBODY, NOBODY)


class Steps:
    """The events of a search, as columns: a search may have millions."""

    def __init__(self, rows: Rows, summary: Summary) -> None:
        self.rows, self.summary = rows, summary
        # For each step:
        self.codes = bytearray()  # What happens, as codes.py packs it.
        self.values = array("d")  # The number that the event is about, or nan.
        # For each node:
        self.opens = array("I")  # The step that enters it.
        self.closes = array("I", [0]) * len(rows)  # The step that leaves it; past the last step, if none does.
        # For a few nodes:
        self.causes: dict[int, int] = {}  # A node that cuts off, and the setter of the bound that it reached.
        self.unexplained: set[int] = set()  # The nodes that cut off without reaching a bound of known origin.
        self.probes: set[int] = set()
        # A node and its best child, where that is not the last child to have improved v.
        self.proving_child: dict[int, int] = {}
        # In a search with bounds: a step of a chance node, and what its average can still be.
        self.intervals: dict[int, Interval] = {}

        self.numbers: Numbers
        reader: _EventReader
        if summary.algorithm.general:
            self.numbers = GeneralNumbers(rows)
            reader = _GeneralReader(self, self.numbers.table)
        else:
            self.numbers = Numbers(rows)
            reader = _WatchedReader(self) if summary.algorithm.watched else _EventReader(self)
        reader.read_search()
        if summary.mover_signs:
            self._turn_to_mover_signs()

    def _turn_to_mover_signs(self) -> None:
        """Tell MIN's events as negamax sees them: a value is negated, ≤ becomes ≥, and what narrows is α."""
        self.rows = in_mover_signs(self.rows)
        self.numbers = Numbers(self.rows)
        entered, path = count(), []
        for step, code in enumerate(self.codes):
            if code == ENTER:
                path.append(next(entered))
            if path and path[-1] in self.rows.negated:
                self.codes[step], self.values[step] = negated(code), 0 - self.values[step]
            if path and self.closes[path[-1]] == step:
                path.pop()

    def __len__(self) -> int:
        return len(self.codes)

    def position(self, step: int) -> tuple[tuple[int, ...], tuple[Move, ...], int]:
        """Where a step happens, as (nodes, moves, ply).

        The nodes and the moves lead from the root to the node that was entered last. The step happens at
        `nodes[ply]`, since the nodes below that have already returned.
        """
        nodes, moves = self.rows.lineage(bisect_right(self.opens, step) - 1)
        still_open = bisect_left(nodes, True, key=lambda node: self.closes[node] < step)
        return nodes, moves, max(still_open - 1, 0)

    def bound(self, node: int) -> int:
        """Whether the value that the node returned is EXACT, a LOWER or an UPPER bound, or UNPROVEN."""
        return UNPROVEN if node in self.rows.unfinished else bound_of(self.codes[self.closes[node]])


class _EventReader:
    """Fills in the steps of a zero-sum search by one of this package's algorithms.

    Each `read_...` method for a kind of node emits the events between entering the node and leaving it, and returns
    the node's interval.
    """

    def __init__(self, steps: Steps) -> None:
        rows = self.rows = steps.rows
        self.steps, self.codes, self.values = steps, steps.codes, steps.values
        self.algorithm = steps.summary.algorithm
        self.utility_range = steps.summary.bounds or UNKNOWN  # What an unsearched child can be worth.
        # The event with which a node announces, before its first move, that it drops moves or searches deeper.
        self.announcements = dict.fromkeys(rows.dropped, DROP)
        self.announcements |= {node: EVENTS.index(why) for node, why in rows.extended.items()}
        # The intervals of the nodes whose values are later taken from the cache.
        self.cached: dict[int, Interval] = dict.fromkeys(rows.sources.values(), UNKNOWN)
        self.repeats = exact_repeats(steps.summary, rows)

    def emit(self, code: int, value: float = nan) -> None:
        self.codes.append(code)
        self.values.append(value)

    def read_search(self) -> None:
        """Emit every event."""
        for root in self.rows.roots():
            self.read(root, NO_SETTERS)
        if self.steps.summary.stopped:
            self.emit(STOP)
        for node in self.rows.unfinished:
            self.steps.closes[node] = len(self.codes)

    def read(self, node: int, setters: Setters) -> Interval:
        """Emit the events of a subtree, and return the node's interval."""
        if node in self.repeats:
            return self.read_repeat(node, self.repeats[node])
        rows, codes, values = self.rows, self.codes, self.values
        self.steps.opens.append(len(codes))
        codes.append(ENTER)  # Not through emit(): this runs for every node, and the call would be felt.
        values.append(nan)

        kind, value = rows.kinds[node], rows.values[node]
        if kind in LEAF_KINDS:
            low = high = value
            last_event = LEAF
        elif kind == HIT:
            low, high = self.cached[rows.sources[node]] if node in rows.sources else UNKNOWN
            last_event = CACHE_HIT
        else:
            if node in self.announcements:
                self.emit(self.announcements[node])
            returns_early = False
            if kind in CHOICE_KINDS:
                low, high, returns_early = self.read_choice(node, setters)
            elif kind == RULE_NODE:
                low, high = self.read_rule(node)
            elif self.algorithm.bounded:
                low, high = self.read_bounded_chance(node, setters)
            else:
                low, high = self.read_chance(node)
            last_event = RETURN + EARLY if returns_early else RETURN

        if node in rows.unfinished:
            return UNKNOWN
        if not low == value == high:
            if isnan(low):  # A watched leaf whose value could not be read.
                low, high = UNKNOWN
            last_event += BOUND_UNIT * _bound(value, low, high, rows.alphas[node], rows.betas[node])
        self.steps.closes[node] = len(codes)
        codes.append(last_event)
        values.append(value)
        if node in self.cached:
            self.cached[node] = low, high
        return low, high

    def read_repeat(self, node: int, earlier: int) -> Interval:
        """A subtree that repeats an earlier one, and so has the same events. Its value is exact."""
        opens, closes, ends = self.steps.opens, self.steps.closes, self.rows.ends
        nodes, events = slice(earlier, ends[earlier]), slice(opens[earlier], closes[earlier] + 1)
        delay = len(self.codes) - events.start
        opens.fromlist([step + delay for step in opens[nodes]])
        closes[node : ends[node]] = array("I", [step + delay for step in closes[nodes]])
        self.codes += self.codes[events]
        self.values += self.values[events]
        return self.rows.values[node], self.rows.values[node]

    def read_choice(self, node: int, setters: Setters) -> tuple[float, float, bool]:
        """A player's node. After its interval comes whether it returned by the cutoff test.

        MIN's numbers are negated here, so that both players maximise. A player raises its *own bound*, which is α for
        MAX and β for MIN, and cuts off at the other one, its *limit*.
        """
        rows, steps, has_window = self.rows, self.steps, self.algorithm.window
        maximises = rows.kinds[node] == MAX_NODE
        sign, own_bounds, limits = (1, rows.alphas, rows.betas) if maximises else (-1, rows.betas, rows.alphas)
        own_bound, limit = sign * own_bounds[node], sign * limits[node]
        v = low = high = -inf
        has_best = False
        v_is_proven = False  # Whether some child is certainly worth v.
        visits = 0

        next_child, end = node + 1, rows.ends[node]
        while next_child < end:
            child, next_child = next_child, rows.ends[next_child]
            visits += 1

            # Go through the child's subtree.
            is_probe = has_window and (limits[child] != limits[node] or sign * own_bounds[child] != own_bound)
            if is_probe:
                steps.probes.add(child)
                bound_for_max = sign * own_bound
                child_low, child_high = self.read(child, self.probe_setters(node, child, bound_for_max, setters))
            else:
                child_low, child_high = self.read(child, setters)

            # If the search stopped right after a probe, it never showed whether the probe's value would stand.
            if child in rows.unfinished or (is_probe and next_child == end and node in rows.unfinished):
                return -inf, inf, False
            score = value = rows.values[child]
            # A move that is searched again counts only for its second value.
            if next_child in rows.researches and next_child < end:
                self.emit(RESEARCH + BOUND_UNIT * steps.bound(child), value)
                continue

            # The node's interval is the best of its children's, and v is the best of their values.
            if not maximises:
                score, child_low, child_high = -value, -child_high, -child_low
            if child_low > low:
                low = child_low
            if child_high > high:
                high = child_high
            if score > v or not has_best:
                v, v_is_proven, has_best = score, child_low >= score, True
                running_bound = LOWER if maximises else UPPER
                self.emit(IMPROVE + BOUND_UNIT * (running_bound if v_is_proven else UNPROVEN), value)
                if steps.proving_child:
                    steps.proving_child.pop(node, None)
            elif not v_is_proven and child_low >= v and not rows.dropped:
                # A later child proves the v that an earlier one only claimed. Forward pruning proves nothing.
                steps.proving_child[node], v_is_proven = child, True

            # That the own bound rose to v shows in the window of the next child.
            if has_window and v > own_bound and next_child < end and sign * own_bounds[next_child] == v:
                own_bound = v
                self.emit(NARROW_ALPHA if maximises else NARROW_BETA, sign * v)
                setters = (node, setters[1]) if maximises else (setters[0], node)

        # A move that was not searched could be worth anything. For one player, the limit is the user's upper_bound.
        unsearched = len(rows.moves[node]) - visits
        if unsearched:
            best_possible = self.utility_range[1] if maximises else -self.utility_range[0]
            high = limit if self.algorithm.one_player else best_possible
        if not maximises:
            low, high = -high, -low
        pruned = unsearched - rows.dropped.get(node, 0) if unsearched else 0
        if pruned > 0 and node not in rows.unfinished:
            self.choice_cutoff(node, sign * v, (low, high), setters)
            return low, high, bool(has_window)
        if not has_window or not visits:
            return low, high, False
        # No next child shows what happened after the last move, so that is read off the pseudocode.
        returns_early, last_bound = self.algorithm.after_last_move(v, own_bound, limit, steps.summary.prune_ties)
        if last_bound != own_bound:
            self.emit(NARROW_ALPHA if maximises else NARROW_BETA, sign * last_bound)
        return low, high, returns_early

    def probe_setters(self, node: int, probe: int, own_bound: float, setters: Setters) -> Setters:
        """The setters of a probe's window, given those of its parent `node`, whose α or β is now `own_bound`.

        A limit that differs from the parent's is the parent's doing. An own bound that differs has no known origin.
        """
        rows, (alpha_setter, beta_setter) = self.rows, setters
        alpha, beta = rows.alphas[probe], rows.betas[probe]
        if rows.kinds[node] == MAX_NODE:
            return alpha_setter if alpha == own_bound else NOBODY, beta_setter if beta == rows.betas[node] else node
        return alpha_setter if alpha == rows.alphas[node] else node, beta_setter if beta == own_bound else NOBODY

    def choice_cutoff(self, node: int, v: float, interval: Interval, setters: Setters) -> None:
        """Emit the cutoff of a player's node that stopped with this v, and note whether its limit accounts for it."""
        rows = self.rows
        if rows.kinds[node] == MAX_NODE:
            limit, cause, initial_limits = rows.betas[node], setters[1], (rows.betas[0], self.utility_range[1])
            falls_short = v < limit
        else:
            limit, cause, initial_limits = rows.alphas[node], setters[0], (rows.alphas[0], self.utility_range[0])
            falls_short = v > limit
        if falls_short or (cause == NOBODY and limit not in initial_limits):
            self.steps.unexplained.add(node)
            cause = NOBODY
        self.cutoff(node, interval, cause, on_tie=v == limit, v=v)

    def cutoff(self, node: int, interval: Interval, cause: int, on_tie: bool = False, v: float | None = None) -> None:
        """Emit a cutoff, unless the node left its moves out only because the search stopped.

        `v` is the value that causes it. By default it is what the node returns, but a fail-hard node returns α or β.
        """
        rows = self.rows
        if node in rows.unfinished:
            return
        self.steps.causes[node] = cause
        low, high = interval
        value = rows.values[node] if v is None else v
        code = CUTOFF + BOUND_UNIT * _bound(value, low, high, rows.alphas[node], rows.betas[node])
        self.emit(code + ON_TIE if on_tie else code, value)

    def read_chance(self, node: int) -> Interval:
        """A chance node, whose interval is the average of its children's."""
        rows = self.rows
        total, intervals = 0.0, []
        for chance, child in zip(rows.chances(node), rows.children(node), strict=False):
            alpha_setter = NOBODY if isinf(rows.alphas[child]) else node
            beta_setter = NOBODY if isinf(rows.betas[child]) else node
            intervals.append(self.read(child, (alpha_setter, beta_setter)))
            if child not in rows.unfinished:
                total = _add_outcome(total, chance, rows.values[child])
                self.emit_total(total)
        if len(intervals) < len(rows.moves[node]):
            self.cutoff(node, UNKNOWN, NOBODY)
            return UNKNOWN
        if not intervals:
            return UNKNOWN
        lows, highs = zip(*intervals, strict=True)
        probabilities = rows.probabilities.get(node)
        low, high = expected(lows, probabilities), expected(highs, probabilities)
        return -inf if isnan(low) else low, inf if isnan(high) else high

    def emit_total(self, total: float) -> None:
        """Emit a chance node's weighted sum so far."""
        self.emit(IMPROVE + BOUND_UNIT * UNPROVEN, total)

    def read_bounded_chance(self, node: int, setters: Setters) -> Interval:
        """A chance node in a search that knows the range of the utilities. Its interval narrows with each outcome."""
        rows, steps = self.rows, self.steps
        alpha, beta, value = rows.alphas[node], rows.betas[node], rows.values[node]
        chances, children = rows.chances(node), rows.children(node)
        least, most = interval = steps.intervals[steps.opens[node]] = self.utility_range
        average, total = PartialAverage(chances, self.utility_range, alpha, beta), 0.0
        for chance, child in zip(chances, children, strict=False):
            alpha_setter = NOBODY if rows.alphas[child] == least else node
            beta_setter = NOBODY if rows.betas[child] == most else node
            child_low, child_high = self.read(child, (alpha_setter, beta_setter))
            if child not in rows.unfinished:
                interval = steps.intervals[len(self.codes)] = average.add(child_low, child_high)
                total = _add_outcome(total, chance, rows.values[child])
                self.emit_total(total)
        if len(children) < len(chances):
            cause, limit = (setters[0], alpha) if value <= alpha else (setters[1], beta)
            self.cutoff(node, interval, cause, on_tie=value == limit)
        return interval

    def read_rule(self, node: int) -> Interval:
        """A node with a rule of the user's own. Its value is proven only if every child's is."""
        intervals = [self.read(child, NO_SETTERS) for child in self.rows.children(node)]
        value = self.rows.values[node]
        return (value, value) if all(low == high for low, high in intervals) else UNKNOWN


class _GeneralReader(_EventReader):
    """Fills in the steps of a search whose values are tuples. Nothing is pruned, so every value is exact."""

    def __init__(self, steps: Steps, table: UtilityTable) -> None:
        super().__init__(steps)
        self.table = table

    def read_choice(self, node: int, setters: Setters) -> tuple[float, float, bool]:
        rows, best = self.rows, None
        player = player_of(rows.kinds[node])
        for child in rows.children(node):
            self.read(child, NO_SETTERS)
            if child not in rows.unfinished:
                utility = self.table[rows.values[child]][player]
                if best is None or utility > best:
                    best = utility
                    self.emit(IMPROVE, rows.values[child])
        return rows.values[node], rows.values[node], False

    def read_chance(self, node: int) -> Interval:
        rows, table = self.rows, self.table
        totals = (0.0,) * len(table[0])
        for chance, child in zip(rows.chances(node), rows.children(node), strict=False):
            self.read(child, NO_SETTERS)
            if child not in rows.unfinished:
                pairs = zip(totals, table[rows.values[child]], strict=True)
                totals = tuple(_add_outcome(total, chance, utility) for total, utility in pairs)
                self.emit_total(table.index(totals))
        return rows.values[node], rows.values[node]


class _WatchedReader(_EventReader):
    """Fills in the steps of a user's function. Its variables were not seen, so only its calls and returns are told."""

    def __init__(self, steps: Steps) -> None:
        super().__init__(steps)
        self.moves_unseen = MOVES_UNSEEN in steps.summary.details
        self.clamps_leaves = CLAMPS_LEAVES in steps.summary.details

    def read_search(self) -> None:
        """The root's best child is the one whose move the function returned."""
        super().read_search()
        line = self.steps.summary.line
        if line and line[0] in self.rows.moves[0]:
            chosen, children = self.rows.moves[0].index(line[0]), self.rows.children(0)
            if chosen < len(children):
                self.steps.proving_child[0] = children[chosen]

    def read_choice(self, node: int, setters: Setters) -> tuple[float, float, bool]:
        rows = self.rows
        maximises, children = rows.kinds[node] == MAX_NODE, rows.children(node)
        window = rows.alphas[node], rows.betas[node]
        intervals: list[Interval] = []
        for child in children:
            if not isnan(window[0]):
                window = self.window_before(node, child, window)
            if child in rows.researches:
                intervals.pop()  # The second visit takes the place of the first.
            intervals.append(self.read(child, NO_SETTERS))
            if self.clamps_leaves and rows.kinds[child] in LEAF_KINDS:  # Its α or β may stand for anything beyond.
                value = rows.values[child]
                least = -inf if value == rows.alphas[child] else value
                most = inf if value == rows.betas[child] else value
                intervals[-1] = least, most

        is_cut = len(children) < len(rows.moves[node]) or node in rows.left_early
        reaches_limit = rows.values[node] >= rows.betas[node] if maximises else rows.values[node] <= rows.alphas[node]
        # A loop can pass over its other moves without ending early.
        may_have_skipped = self.moves_unseen and reaches_limit
        if is_cut or may_have_skipped or not children:
            intervals.append(UNKNOWN)
        lows, highs = zip(*intervals, strict=True)
        low, high = (max(lows), max(highs)) if maximises else (min(lows), min(highs))
        if is_cut:
            self.cutoff(node, (low, high), NOBODY)
        return low, high, False

    def window_before(self, node: int, child: int, window: Window) -> Window:
        """The node's window just before it calls `child`, given the window that it was last seen to have.

        The player's own bound has moved if a later child is handed a narrower one, with the same limit. Any other
        window makes the child a probe, and shows nothing of the node's variables.
        """
        rows, (alpha, beta) = self.rows, window
        child_alpha, child_beta = rows.alphas[child], rows.betas[child]
        if (child_alpha == alpha and child_beta == beta) or isnan(child_alpha):
            return window
        is_first_child = child == node + 1
        if not is_first_child and child not in rows.researches:
            maximises = rows.kinds[node] == MAX_NODE
            if maximises and child_alpha > alpha and child_beta == beta:
                self.emit(NARROW_ALPHA, child_alpha)
                return child_alpha, child_beta
            if not maximises and child_beta < beta and child_alpha == alpha:
                self.emit(NARROW_BETA, child_beta)
                return child_alpha, child_beta
        self.steps.probes.add(child)
        return window

    def read_rule(self, node: int) -> Interval:
        """A node at which the player could not be told. Its value is taken as the function gave it."""
        rows = self.rows
        children, value = rows.children(node), rows.values[node]
        intervals = [self.read(child, NO_SETTERS) for child in children]
        if node in rows.left_early:
            self.cutoff(node, UNKNOWN, NOBODY)
            return UNKNOWN
        if isnan(value):
            return UNKNOWN
        passes_value_on = len(children) == 1 and rows.values[children[0]] == value
        return intervals[0] if passes_value_on else (value, value)

    def read_chance(self, node: int) -> Interval:
        """The function may add the outcomes in another order than we do, so the last digits need not agree."""
        value = self.rows.values[node]
        low, high = super().read_chance(node)
        return value if is_close(low, value) else low, value if is_close(high, value) else high

    def emit_total(self, total: float) -> None:
        """The function's sums were not seen, so there is no event."""


def _add_outcome(total: float, chance: float, value: float) -> float:
    """total + chance × value, where 0 × ∞ is 0, and so is a sum that only rounding keeps from 0."""
    term = chance * value if chance else 0.0
    return 0.0 if abs(total + term) < 4 * ulp(term) else total + term


def _bound(value: float, low: float, high: float, alpha: float, beta: float) -> int:
    """What a returned `value` says of a minimax value in [low, high]. Fail-hard code returns α or β, outside that."""
    if low == value == high:
        return EXACT
    if value == low or beta <= value < low:
        return LOWER
    if value == high or high < value <= alpha:
        return UPPER
    return UNPROVEN
