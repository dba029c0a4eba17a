"""Run the public searches at one depth after another, and keep their counts."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import Any

from .. import api
from ..algorithms import description_of
from ..algorithms.alphabeta import AlphaBeta
from ..algorithms.description import Description
from ..algorithms.minimax import Minimax
from ..core.evaluation import evaluation_of
from ..core.game import MIN, Position, State, name_of
from ..core.limits import MAX_NODES, MAX_PLIES, LimitError
from ..core.progress import Progress
from ..core.text import brief
from ..games.trees import Tree
from ..search.inputs import as_game
from ..search.options import is_count, warn_of_unused
from ..search.record.rows import Stats
from ..view.showing import Showable
from ..view.trace import Trace

# Without depth=, a chart stops before its work would pass this. Work is counted, not timed, so that
# a chart is the same on every machine. An evaluation costs about as much as ten nodes.
WORK = 1_000_000
EVALUATION = 10
DEEPEST = 16

Counts = dict[str, dict[int, Stats]]
SearchSpec = Mapping[str, Any]  # Options, with the name of the search as "algorithm".

MINIMAX: SearchSpec = {"algorithm": Minimax.description.name}
ALPHABETA: SearchSpec = {"algorithm": AlphaBeta.description.name}
PRUNING_ONLY = ("prune_ties", "window")
SHAPED_BY_VALUES = ("forward_prune", "singular")


class _Unfinished(Exception):
    pass


def title_of(game: Any) -> str:
    """What to call a game in a heading."""
    return "this tree" if isinstance(game, Tree) else name_of(game)


def game_to_chart(game: Any, options: Mapping[str, Any], own: tuple[str, ...] = ("record", "algorithm")) -> Any:
    """The game, for a chart that sets the `own` options itself."""
    if isinstance(game, Showable):
        raise ValueError("this chart runs its own searches. Pass the game, not a trace of it.")
    for name in own:
        if name in options:
            raise ValueError(f"this chart sets {name}= itself. Leave it out.")
    return as_game(game)


class Bench:
    """A game, the options that all of a chart's searches share, and a tally of their work."""

    def __init__(self, game: Any, options: Mapping[str, Any], progress: Progress) -> None:
        self.game = game_to_chart(game, options)
        warn_of_unused(options, sets_depth=True)
        self.options, self.progress = dict(options), progress
        self.given = self.options.pop("evaluate", None)
        self.evaluation = evaluation_of(self.game, self.given)
        self.nodes = self.evaluations = 0
        self.truths: dict[Any, float] = {}
        self.truth_nodes = 0

    @property
    def name(self) -> str:
        """What to call the game in a heading."""
        return title_of(self.game)

    @property
    def work(self) -> int:
        """How much has been done so far, in nodes."""
        return self.nodes + EVALUATION * self.evaluations

    @property
    def estimates(self) -> bool:
        """Whether there is an evaluation to order moves by."""
        if isinstance(self.game, Tree) and self.given is None:
            return all(node.value is not None for path, node in self.game.walk() if path)
        return self.evaluation is not None

    @cached_property
    def alone(self) -> bool:
        """Whether MIN has no turn in the first few plies."""
        turns = set()

        def look(state: State, ply: int) -> bool:
            if not self.game.is_terminal(state):
                turns.add(self.game.to_move(state))
            return MIN in turns

        with suppress(LimitError):
            api.minimax(self.game, depth=4, cutoff_test=look, evaluate=lambda _: 0, record=False, max_nodes=10_000)
        return MIN not in turns

    def notes(self, algorithm: Description | None = AlphaBeta.description) -> list[str]:
        """What a reader must know of how the searches ran, and of this algorithm's tie rule."""
        ties = "prunes" if self.options.get("prune_ties", True) else "does not prune"
        pruning = f"{algorithm.title} {ties} on ties." if algorithm and algorithm.prunes else ""
        shown = {name: given for name, given in self.options.items() if name not in ("prune_ties", "max_nodes")}
        options = ", ".join(f"{name}={_shown(given)}" for name, given in shown.items())
        return [
            "There is no MIN to prune against." if pruning and self.alone else pruning,
            f"With {options}." if options else "",
            "Nodes with no estimate score their true value." if self.truth_nodes else "",
        ]

    def evaluate(self, state: State) -> float:
        """The game's estimate. Where it has none, the true value: a constant would prune on every tie."""
        self.evaluations += 1
        unwritten = self.given is None and isinstance(self.game, Tree) and state.value is None
        return self._truth(state) if unwritten or self.evaluation is None else self.evaluation(state)

    def _truth(self, state: State) -> float:
        key = self.game.key(state) if hasattr(self.game, "key") else state
        with suppress(KeyError, TypeError):  # States need not be hashable.
            return self.truths[key]
        left = (10 * MAX_NODES if isinstance(self.game, Tree) else WORK) - self.truth_nodes
        try:
            trace = api.alphabeta(Position(self.game, state), record=False, max_nodes=max(1, left))
        except LimitError:
            raise ValueError(
                f"{name_of(self.game)} has no evaluation, and is too large to chart without one. "
                "Pass evaluate= a function from a state to a number."
            ) from None
        assert trace.value is not None
        self.truth_nodes += trace.stats.nodes
        with suppress(TypeError):
            self.truths[key] = trace.value
        return float(trace.value)

    def run(self, search: SearchSpec, depth: int, deepen: bool = False) -> Trace:
        """One search, by default with no record."""
        options = {"record": False, **self.options, **search, "depth": depth, "evaluate": self.evaluate}
        if not description_of(options["algorithm"]).prunes:
            options = {name: given for name, given in options.items() if name not in PRUNING_ONLY}
            if not any(options.get(name) for name in SHAPED_BY_VALUES):
                options["evaluate"] = lambda _: 0  # Without pruning, the values do not affect which nodes are entered.
        trace: Trace = (api.deepen if deepen else api.SEARCHES[options.pop("algorithm")])(self.game, **options)
        self.tally(trace)
        return trace

    def ends_by(self, depth: int) -> bool:
        """Whether every line of play is over by this depth. The search stops at the first that is not."""

        def unfinished(state: State) -> float:
            raise _Unfinished

        try:
            cache = hasattr(self.game, "key")
            api.minimax(self.game, depth=depth, evaluate=unfinished, cache=cache, record=False, max_nodes=WORK)
        except (_Unfinished, LimitError):
            return False
        return True

    def tally(self, trace: Trace) -> None:
        """Count a search's nodes as work done."""
        self.nodes += trace.stats.nodes
        self.progress.reach(self.nodes)

    def check(self, depth: int | None) -> None:
        """Refuse what cannot be charted."""
        if not (depth is None or (is_count(depth, 1) and depth <= MAX_PLIES)):
            raise ValueError(f"depth must be a whole number from 1 to {MAX_PLIES}, not {brief(depth)}.")
        if self.game.is_terminal(self.game.initial):
            raise ValueError(f"{self.name} is over before it starts, so there is nothing to chart.")

    def sweep(self, searches: Mapping[str, SearchSpec], depth: int | None, work: float = WORK) -> Counts:
        """Each search's counts at each depth from 1, until `depth` or the end of the game."""
        self.check(depth)
        counts: Counts = {name: {} for name in searches}
        costs: list[int] = []
        for plies in range(1, (depth or DEEPEST) + 1):
            before = self.work
            for name, search in searches.items():
                counts[name][plies] = self.run(search, plies).stats
            costs.append(self.work - before)
            if self.ends_by(plies) or (depth is None and self.work + _next_cost(costs) > work):
                break
        return counts


def _next_cost(costs: list[int]) -> float:
    return costs[-1] ** 2 / costs[-2] if len(costs) > 1 else costs[-1]


def _shown(option: Any) -> str:
    return repr(option) if isinstance(option, str | int | float | tuple | None) else "…"


@contextmanager
def measuring(game: Any, options: Mapping[str, Any]) -> Iterator[Bench]:
    """A bench, with one progress bar for all its searches."""
    with Progress("Chart") as progress:
        yield Bench(game, options, progress)


def column(counts: Counts, read: Callable[[Stats], float]) -> dict[str, dict[int, float]]:
    """One number from each of the counts."""
    return {name: {depth: read(stats) for depth, stats in row.items()} for name, row in counts.items()}


def effective_branching(nodes: float, depth: int) -> float:
    """The b for which 1 + b + b² + ... + b^depth = nodes."""
    low, high = 0.0, float(nodes ** (1 / depth))
    for _ in range(60):
        middle = (low + high) / 2
        if sum(middle**ply for ply in range(depth + 1)) < nodes:
            low = middle
        else:
            high = middle
    return round(high, 6)
