"""Iterative deepening: search one ply deep, then two, and keep the last answer that was finished."""

import time
from dataclasses import replace
from functools import partial
from math import inf

from ..core.errors import Option
from ..core.game import Game, WrappedGame, wrap
from ..core.limits import MAX_PLIES, Endless, LimitError
from .fastest import MoveCost
from .options import Options
from .record.rows import Iteration
from .search import FEWEST_BETWEEN_CHECKS, Answer, Search, check_suits, require_an_end, searching, with_move_cost


class _OutOfTime(LimitError):
    """The deadline has passed."""


def deepen(game: Game, options: Options, *, has_node_budget: bool, seconds: float | None) -> Answer:
    """Deepen to `options.depth`, or for `seconds`. With a node budget, running out of `max_nodes` is no error."""
    game = wrap(game)
    has_budget = has_node_budget or seconds is not None
    if not has_budget:
        require_an_end(game, options)
    check_suits(game, options, horizons=_depths(options))
    if options.fastest:  # It searches twice, so each search has half of the time.
        return with_move_cost(partial(_deepen, game, has_budget, seconds and seconds / 2), options)
    return _deepen(game, has_budget, seconds, options, move_cost=None)


def _depths(options: Options) -> range:
    return range(1, (options.depth or MAX_PLIES) + 1)


def _deepen(
    game: WrappedGame, has_budget: bool, seconds: float | None, options: Options, move_cost: MoveCost | None
) -> Answer:
    deadline = time.monotonic() + (inf if seconds is None else seconds)
    iterations: list[Iteration] = []
    stopped = ""

    def report_and_check_time(nodes: int) -> None:
        report(nodes)
        if iterations and time.monotonic() >= deadline:  # One ply is always finished, to have a move.
            raise _OutOfTime("the time has run out.")

    with (
        searching(game, "Deepening", options.algorithm.general) as report,
        Search(game, options, report_and_check_time, deepens=True, move_cost=move_cost) as search,
    ):
        assert search.horizon
        buffer = search.buffer
        if seconds is not None:  # One slow evaluation could overrun the deadline, so look at the clock often.
            search.most_between_checks = FEWEST_BETWEEN_CHECKS
        for depth in _depths(options):
            search.limit_depth(depth)
            try:
                report_and_check_time(buffer.nodes)
                value, line, bound = search.run()
            except LimitError as error:
                out_of_nodes = has_budget and buffer.nodes >= options.max_nodes
                if not (out_of_nodes or isinstance(error, _OutOfTime)):
                    raise
                if not iterations:
                    cause = f"a budget of {options.max_nodes:,} nodes is too few for depth 1."
                    raise LimitError(cause, Option("max_nodes", "raise")) from None
                what = "The node budget" if out_of_nodes else "Time"
                stopped = f"{what} runs out before depth {depth} is finished, so depth {depth - 1} answers."
                break
            iterations.append(Iteration(depth, value, line[0] if line else None, buffer.nodes - buffer.root))
            # In a general game, another order would save nothing, and would break ties otherwise.
            if not options.algorithm.general:
                search.first_line[:] = line
            if not search.horizon.reached:  # The depth limit ended no line, so a deeper search would be the same.
                break
        else:
            if options.depth is None and not has_budget:
                raise Endless(f"the search went past {MAX_PLIES} plies.", Option("depth"))

        summary = replace(
            search.summary(),
            title="Iterative deepening",
            details=(options.algorithm.title.lower(), *replace(options, depth=None).details()),
            depth=iterations[-1].depth,
            value=value,
            line=line,
            bound=bound,
            iterations=tuple(iterations),
            stopped=stopped,
        )
        return search.answer(summary)
