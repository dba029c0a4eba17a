"""Put an algorithm and the layers that its options ask for together, and run it."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from functools import partial
from math import inf
from typing import NamedTuple, Self

from ..core.evaluation import evaluation_of
from ..core.game import Game, Move, State, name_of
from ..core.limits import MAX_NODES, LimitError
from ..core.progress import Progress
from ..core.protocol import as_float, check_purity, check_state
from ..core.text import plain
from ..record.appearance import Record, paint
from ..record.rows import CHANCE_NODE, STAND_PAT, Rows, Summary
from ..record.snapshot import progress_of
from ..record.steps import BOUNDS, Steps
from ..record.windows import with_windows
from . import ordering
from .alphabeta import alphabeta
from .cache import Cache
from .expectimax import expectation, random_opponent
from .horizon import (
    Horizon,
    checked_evaluation,
    glance,
    result_with_standing_pat,
    with_endgame,
    with_standing_pat,
)
from .max_search import max_search
from .minimax import minimax
from .options import Options
from .recorder import NO_DEPTH, Recorder, Visit
from .signatures import Actions, Backup, Value

TITLES = {
    "minimax": "Minimax",
    "alphabeta": "Alpha-beta",
    "expectimax": "Expectimax",
    "max_search": "Max search",
}
# How many nodes, and about how long, between looks at the limits, the clock and the progress bar.
FEWEST_BETWEEN_CHECKS, MOST_BETWEEN_CHECKS, CHECK_SECONDS = 4, 4096, 0.002

# A widget sets this to follow its searches. It is called with the node count, and may raise LimitError.
progress_callback: ContextVar[Callable[[int], None] | None] = ContextVar("progress_callback", default=None)


class Answer(NamedTuple):
    """What a search gives back. There is no record if none was asked for."""

    summary: Summary
    record: Record | None


class Search:
    """One game, one set of options, one recorder. Iterative deepening runs it several times."""

    def __init__(self, game: Game, options: Options, tick: Callable[[int], None], deepens: bool = False) -> None:
        self.game, self.options, self.tick = game, options, tick
        # Rows are set aside for as many nodes, which a search that keeps none does not need.
        self.most_between_checks = MOST_BETWEEN_CHECKS if options.record else MOST_BETWEEN_CHECKS // 8
        self._stride, self._checked = FEWEST_BETWEEN_CHECKS, time.monotonic()
        # With a window or forward pruning, only the rows can tell a proven move from a hopeful one.
        narrowed = options.algorithm == "alphabeta" and tuple(options.window) != (-inf, inf)
        self.unsure = narrowed or options.forward_prune is not None
        prunes = options.algorithm in ("alphabeta", "max_search")
        self.window = (as_float(options.window[0]), as_float(options.window[1]))
        self.pruning_window = self.window if prunes else None
        self.recorder = recorder = Recorder(game, options.record or self.unsure, self._checkpoint)
        recorder.limit_depth(NO_DEPTH if options.depth is None else int(options.depth))
        self.to_move = random_opponent(game) if options.algorithm == "expectimax" else game.to_move
        self.evaluation = evaluation_of(game, options.evaluate)
        self.evaluate = checked_evaluation(game, self.evaluation)
        self.first_line: list[Move] = []
        self.cache: Cache | None = None
        self.oracle: Search | None = None

        actions = self._actions()
        if deepens:
            actions = ordering.line_first(actions, self.first_line, recorder)
        elif options.extends and options.depth is None and not options.cutoff_test:
            raise ValueError("quiescence and singular extend a search past its depth limit. Pass depth= too.")
        visit, connect = recorder.visitor(self.to_move, actions, self.evaluate)
        self.value = self._layers(visit)
        connect(*self._backups())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        # The layers refer to each other, and a notebook keeps the last traceback: both would hold it all.
        self.recorder.clear()
        self.forget()

    def forget(self) -> None:
        """Drop what is remembered of states. It holds for one depth only."""
        if self.cache:
            self.cache.table.clear()
        if self.oracle:
            self.oracle.__exit__()
            self.oracle = None

    def _layers(self, visit: Visit) -> Value:
        """`visit`, inside a layer for each option that can answer a node by itself."""
        recorder, options = self.recorder, self.options
        value: Value = visit
        horizon = None
        if options.cutoff_test or options.extends:
            horizon = Horizon(recorder, options, self.evaluate, self.to_move)
            value = horizon.around(visit)
        if options.endgame is not None:
            _require_same_game(self.game, getattr(options.endgame, "game", self.game))
            value = with_endgame(value, recorder, options.endgame)
        if options.cache:
            self.cache = Cache(recorder, options, horizon)
            value = self.cache.around(value)
        return with_standing_pat(value, recorder, self.evaluate) if options.quiescence else value

    def _backups(self) -> tuple[Backup, Backup, Backup]:
        """max_value, min_value and exp_value."""
        options, value = self.options, self.value
        result = result_with_standing_pat(self.game) if options.quiescence else self.game.result
        if options.algorithm == "alphabeta":
            players = alphabeta(value, result, options.prune_ties)
        else:
            players = (max_search if options.algorithm == "max_search" else minimax)(value, result)
        return *players, expectation(value, result, self.recorder.chances)

    def _actions(self) -> Actions:
        game, order = self.game, self.options.order

        def looks(state: State, move: Move) -> float:
            return glance(game, self.evaluate, game.result(state, move))

        actions: Actions = game.actions
        if self.options.forward_prune:  # First, so that the order cannot change which moves are kept.
            actions = ordering.forward_pruned(actions, self.to_move, looks, self.options.forward_prune, self.recorder)
        if callable(order):
            return ordering.by_function(game, actions, order)
        if order == "random":
            return ordering.at_random(actions, self.options.seed)
        if order == "evaluation":
            return ordering.by_score(actions, self.to_move, looks)
        if order:
            return ordering.by_score(actions, self.to_move, self._worth, best_first=order == "best")
        return actions

    def _worth(self, state: State, move: Move) -> float:
        """What the move is really worth. To know it takes a second search, which is not counted."""
        if self.oracle is None:
            options = replace(
                self.options,
                algorithm="alphabeta" if self.options.algorithm == "minimax" else self.options.algorithm,
                depth=None if self.recorder.depth == NO_DEPTH else self.recorder.depth,
                cache=self.options.cache or hasattr(self.game, "key"),
                max_nodes=max(self.options.max_nodes, MAX_NODES),
                window=(-inf, inf),
                order=None,
                record=False,
            )
            self.oracle = Search(self.game, options, lambda _: self.tick(self.recorder.nodes))
        self.oracle.recorder.ply = self.recorder.ply + 1
        worth = self.oracle.value(self.game.result(state, move), -inf, inf)
        self.oracle.recorder.forget_from(0)
        return worth

    def _checkpoint(self, nodes: int) -> int:
        if nodes >= self.options.max_nodes:
            raise LimitError(
                f"the search of {name_of(self.game)} passed {self.options.max_nodes:,} nodes. "
                f"Pass {'a smaller ' if self.options.depth else ''}depth= to stop sooner, "
                "or raise max_nodes=."
            )
        self.tick(nodes)
        # Look seldom while nodes are cheap, and often while they are dear.
        last, self._checked = self._checked, time.monotonic()
        self._stride = (
            min(2 * self._stride, self.most_between_checks)
            if self._checked - last < CHECK_SECONDS
            else FEWEST_BETWEEN_CHECKS
        )
        return min(self._stride, int(self.options.max_nodes) - nodes)

    def run(self) -> tuple[float, tuple[Move, ...], str]:
        """Search from the game's initial state: the value, the best line and the bound."""
        recorder = self.recorder
        recorder.root = recorder.nodes
        value = plain(self.value(self.game.initial, *self.window))
        bound = "exact"
        if recorder.keep:
            rows = recorder.rows()
            steps = Steps(with_windows(rows, self.pruning_window), self.summary()) if self.unsure else None
            line = _best_line(rows, recorder.root, steps)
            bound = BOUNDS[steps.bound(recorder.root)] if steps else bound
        else:
            line = recorder.pop_line()
        line = tuple(move for move in line if move is not STAND_PAT)
        if self.cache and not (self.options.forward_prune or self.options.extends):
            line = self.cache.continuation(line, self.to_move)
        return value, line, bound

    def summary(self) -> Summary:
        """What was asked, and the counts so far."""
        options = self.options
        title, stats = TITLES[options.algorithm], self.recorder.stats()
        return Summary(options.algorithm, title, options.details(), options.prune_ties, options.depth, stats=stats)

    def answer(self, summary: Summary) -> Answer:
        """The summary, with the record if one was asked for."""
        if not self.options.record:
            return Answer(summary, None)
        rows = self.recorder.rows()
        appearance = partial(paint, self.game, rows, summary, self.evaluation)
        return Answer(summary, Record(summary, partial(with_windows, rows, self.pruning_window), appearance))


def _require_same_game(game: Game, solved: Game) -> None:
    """The states of two games can look alike, and a database would then answer for the wrong one."""
    if name_of(game) != name_of(solved) or getattr(game, "board", None) != getattr(solved, "board", None):
        raise ValueError(
            f"the endgame database is for another game or board ({name_of(solved)}). "
            "Pass what tv.solve() returns for this one."
        )


def _best_line(rows: Rows, node: int, steps: Steps | None) -> tuple[Move, ...]:
    """From each node, the first child to reach its value; or, given the steps, the first to prove it."""
    line = []
    while rows.kinds[node] < CHANCE_NODE:
        children = rows.children(node)
        best = progress_of(steps, node, len(steps) - 1).best if steps else None
        if best is None:
            best = next(child for child in children if rows.values[child] == rows.values[node])
        line.append(rows.moves[node][children.index(best)])
        node = best
    return tuple(line)


@contextmanager
def searching(game: Game, title: str) -> Iterator[Callable[[int], None]]:
    """Check the game, and yield the function to report progress to."""
    try:
        check_purity(game)
    except Exception:
        check_state(game, game.initial)
        raise
    watch = progress_callback.get()
    with Progress(title) as progress:
        yield watch or progress.reach


def require_an_end(game: Game, options: Options) -> None:
    """Fail at once, not after three million nodes, where the game knows that it is too large."""
    unlimited = options.depth is None and not options.cutoff_test and not options.forward_prune
    if unlimited and options.max_nodes <= MAX_NODES and getattr(game, "needs_depth", False):
        raise LimitError(f"{name_of(game)} is too large to search to the end. Pass depth=, such as depth=4.")


def search(game: Game, options: Options) -> Answer:
    """Run one search."""
    require_an_end(game, options)
    with searching(game, TITLES[options.algorithm]) as tick, Search(game, options, tick) as engine:
        value, line, bound = engine.run()
        return engine.answer(replace(engine.summary(), value=value, line=line, bound=bound))
