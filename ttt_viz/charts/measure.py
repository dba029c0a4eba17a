"""Run a chart's searches, at one depth after another, and keep their counts."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any, Self

from .. import api
from ..algorithms import description_of
from ..algorithms.alphabeta import AlphaBeta
from ..algorithms.description import Description
from ..core.evaluation import evaluation_of
from ..core.game import MIN, Game, Position, State, WrappedGame, wrap
from ..core.limits import MAX_NODES, MAX_PLIES, LimitError
from ..core.progress import Progress
from ..core.text import brief
from ..games.trees import Tree
from ..playing.session import no_estimate
from ..playing.survey import turns_in
from ..search.inputs import as_game
from ..search.options import is_count, warn_of_unused
from ..search.record.rows import Stats
from ..view.showing import Showable
from ..view.trace import Trace, record_of, summary_of

# Without depth=, a chart stops before its work would pass this. Work is counted, not timed, so that
# a chart is the same on every machine. An evaluation costs about as much as ten nodes.
WORK = 1_000_000
EVALUATION = 10
DEEPEST = 16  # Without depth=, no chart goes deeper.
ONE_SEARCH = 200_000  # Without depth=, the most that one search to some depth may enter for a chart of its own.

Counts = dict[str, dict[int, Stats]]  # For the name of each search, its counts at each depth.
SearchSpec = Mapping[str, Any]  # Options, with the name of the search as "algorithm".

MINIMAX: SearchSpec = {"algorithm": "minimax"}
ALPHABETA: SearchSpec = {"algorithm": "alphabeta"}
PRUNING_ONLY = ("prune_ties", "window")  # The options that a search without pruning does not take.
SHAPED_BY_VALUES = ("forward_prune", "singular")  # With these options, values decide which nodes even minimax enters.


class _Unfinished(Exception):
    """A search has come to a state at which the game is not over."""


def title_of(game: WrappedGame) -> str:
    """What to call a game in a heading."""
    return "this tree" if isinstance(game.original, Tree) else game.name


def game_to_chart(game: Any, options: Mapping[str, Any], own: tuple[str, ...] = ()) -> WrappedGame:
    """The game that the user gave a chart. The `options` must not have any that are the chart's `own` to set."""
    if isinstance(game, Showable):
        raise ValueError("this chart runs its own searches. Pass the game, not a trace of it.")
    for name in ("record", "algorithm", *own):
        if name in options:
            raise ValueError(f"this chart sets {name}= itself. Leave it out.")
    return wrap(as_game(game, unknowns=True))


def solved(game: Game, state: State, budget: int, cache: bool = False) -> Trace | None:
    """A search from a state to the end of the game, for its true value. None if it needs over `budget` nodes."""
    try:
        return api.alphabeta(Position(game, state), cache=cache, record=False, max_nodes=max(1, budget))
    except LimitError:
        return None


def check_depth(depth: int | None) -> None:
    """Refuse a chart's depth= unless it is None or a number of plies."""
    if not (depth is None or (is_count(depth, 1) and depth <= MAX_PLIES)):
        raise ValueError(f"depth must be a whole number from 1 to {MAX_PLIES}, not {brief(depth)}.")


class Bench:
    """A game, the `options` that all of a chart's searches share, and a tally of their work.

    Use it in a `with` block, which shows one progress bar for all the searches. `own` is as for `game_to_chart`.
    """

    def __init__(self, game: Any, options: Mapping[str, Any], own: tuple[str, ...] = ()) -> None:
        self.game = game_to_chart(game, options, own)
        self.name = title_of(self.game)
        warn_of_unused(options, sets_depth=True)
        self.options = dict(options)
        given = self.options.pop("evaluate", None)
        self._evaluation = evaluation_of(self.game, given)
        self._is_tree = isinstance(self.game.original, Tree)
        self._reads_estimates = self._is_tree and given is None  # From the tree's inner nodes, which may lack them.
        self._nodes = self._evaluations = 0
        self._true_values: dict[Any, float] = {}  # By the keys of the states that had no estimate.
        self._nodes_for_true_values = 0
        self._progress = Progress("Chart")
        if self.game.is_terminal(self.game.initial):
            raise ValueError(f"{self.name} is over before it starts, so there is nothing to chart.")

    def __enter__(self) -> Self:
        self._progress.__enter__()
        return self

    def __exit__(self, *_: object) -> None:
        self._progress.__exit__()

    @property
    def _work(self) -> int:
        """How much has been done so far, in nodes."""
        return self._nodes + EVALUATION * self._evaluations

    @property
    def has_estimates(self) -> bool:
        """Whether there is an evaluation to order moves by."""
        if isinstance(self.game.original, Tree) and self._reads_estimates:
            return all(node.value is not None for path, node in self.game.original.walk() if path)
        return self._evaluation is not None

    @cached_property
    def alone(self) -> bool:
        """Whether MIN never seems to have a turn."""
        return MIN not in turns_in(self.game)

    def notes(self, algorithm: Description | None = AlphaBeta.description) -> list[str]:
        """What a reader must know of how the searches ran, and of this algorithm's tie rule."""
        ties = "prunes" if self.options.get("prune_ties", True) else "does not prune"
        pruning = f"{algorithm.title} {ties} on ties." if algorithm and algorithm.prunes else ""
        shown = {name: given for name, given in self.options.items() if name not in ("prune_ties", "max_nodes")}
        options = ", ".join(f"{name}={_shown(given)}" for name, given in shown.items())
        return [
            "There is no MIN to prune against." if pruning and self.alone else pruning,
            f"With {options}." if options else "",
            "Nodes with no estimate score their true value." if self._nodes_for_true_values else "",
        ]

    def evaluate(self, state: State) -> float:
        """The game's estimate of a state. Where it has none, the true value: a constant would prune on every tie."""
        self._evaluations += 1
        if self._evaluation is None or (self._reads_estimates and state.value is None):
            return self._true_value(state)
        return self._evaluation(state)

    def _true_value(self, state: State) -> float:
        key = self.game.key(state)
        with suppress(KeyError, TypeError):  # States need not be hashable.
            return self._true_values[key]
        budget = 10 * MAX_NODES if self._is_tree else WORK
        trace = solved(self.game, state, budget - self._nodes_for_true_values)
        if trace is None:
            raise ValueError(
                f"{self.game.name} has no evaluation, and is too large to chart without one. "
                "Pass evaluate= a function from a state to a number."
            )
        self._nodes_for_true_values += trace.stats.nodes
        with suppress(TypeError):
            self._true_values[key] = trace.value
        return float(trace.value)

    def run(self, search: SearchSpec, depth: int | None, deepen: bool = False) -> Trace:
        """One search to this depth, by default with no record. With `deepen`, it gets there by iterative deepening."""
        options = {"record": False, **self.options, **search, "depth": depth, "evaluate": self.evaluate}
        if not description_of(options["algorithm"]).prunes:
            options = {name: given for name, given in options.items() if name not in PRUNING_ONLY}
            if not any(options.get(name) for name in SHAPED_BY_VALUES):
                options["evaluate"] = no_estimate  # Without pruning, values do not affect which nodes are entered.
        function = api.deepen if deepen else api.SEARCHES[options.pop("algorithm")]
        trace: Trace = function(self.game, **options)
        self.tally(trace)
        return trace

    def ends_by(self, depth: int) -> bool:
        """Whether every line of play is over by this depth. The search stops at the first that is not."""

        def unfinished(state: State) -> float:
            raise _Unfinished

        try:
            cache = self.game.has_key
            api.minimax(self.game, depth=depth, evaluate=unfinished, cache=cache, record=False, max_nodes=WORK)
        except (_Unfinished, LimitError):
            return False
        return True

    def tally(self, trace: Trace) -> None:
        """Count a search's nodes as work done."""
        self._nodes += trace.stats.nodes
        self._progress.reach(self._nodes)

    def sweep(self, searches: Mapping[str, SearchSpec], depth: int | None, work: float = WORK) -> Counts:
        """Each search's counts at each depth from 1, until `depth` or the end of the game.

        If `depth` is None, it stops before the next depth would bring the work, in nodes, past `work`.
        """
        check_depth(depth)
        counts: Counts = {name: {} for name in searches}
        costs: list[int] = []
        for plies in range(1, (depth or DEEPEST) + 1):
            before = self._work
            for name, search in searches.items():
                counts[name][plies] = self.run(search, plies).stats
            costs.append(self._work - before)
            if self.ends_by(plies) or (depth is None and self._work + _next_cost(costs) > work):
                break
        return counts


def trace_to_chart(search: Any, depth: int | None, options: Mapping[str, Any]) -> tuple[Trace, list[str]]:
    """The trace that the user gave a chart, or else alpha-beta's search of their game; and notes on how it ran."""
    if isinstance(search, Trace):
        if options or depth is not None:
            raise ValueError("a trace has been searched already. Pass options to the search, or pass a game.")
        details = ", ".join(summary_of(search).details)
        return search, [f"{details.capitalize()}."] if details else []
    check_depth(depth)
    with Bench(search, options) as bench:
        trace = bench.run({**ALPHABETA, "record": True}, depth) if depth else _deepest_counted(bench)
    return trace, [f"Depth {trace.depth}." if trace.depth else "", *bench.notes()]


def _deepest_counted(bench: Bench) -> Trace:
    """Alpha-beta's search of the whole game or, failing that, its deepest search whose savings can be counted."""

    def counted(depth: int | None, max_nodes: int) -> Trace | None:
        try:
            trace = bench.run({**ALPHABETA, "record": True, "max_nodes": max_nodes, **bench.options}, depth)
        except LimitError:
            return None
        return None if record_of(trace).saved is None else trace

    needs_depth = bench.game.needs_depth or bench.options.get("quiescence") or bench.options.get("singular")
    if not needs_depth and (whole := counted(None, WORK)):
        return whole
    deepest = bench.run({**ALPHABETA, "record": True}, depth=1)
    for depth in range(2, DEEPEST + 1):
        if bench.ends_by(depth - 1) or not (deeper := counted(depth, ONE_SEARCH)):
            break
        deepest = deeper
    return deepest


def _next_cost(costs: list[int]) -> float:
    """A guess at the work of the next depth: it grows by the same factor as the last did."""
    return costs[-1] ** 2 / costs[-2] if len(costs) > 1 else costs[-1]


def _shown(option: Any) -> str:
    """An option's value for a note. A function or an object has no short form."""
    return repr(option) if isinstance(option, str | int | float | tuple | None) else "…"


def column(counts: Counts, field: str) -> dict[str, dict[int, float]]:
    """One field of `Stats`, such as "nodes", for each search at each depth."""
    return {name: {depth: getattr(stats, field) for depth, stats in row.items()} for name, row in counts.items()}


def effective_branching(nodes: float, depth: int) -> float:
    """The b for which 1 + b + b² + ... + b^depth = nodes, found by bisection."""
    low, high = 0.0, float(nodes ** (1 / depth))
    for _ in range(60):
        middle = (low + high) / 2
        if sum(middle**ply for ply in range(depth + 1)) < nodes:
            low = middle
        else:
            high = middle
    return round(high, 6)
