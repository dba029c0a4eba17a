"""Iterative deepening: search one ply deep, then two, and keep the last answer that was finished."""

import time
from dataclasses import replace
from functools import partial
from math import inf

from ..core.game import Game
from ..core.limits import MAX_PLIES, Endless, LimitError
from .fastest import Charging
from .options import Options
from .record.rows import Iteration
from .search import FEWEST_BETWEEN_CHECKS, Answer, Search, answer_of, require_an_end, searching


class _OutOfTime(LimitError):
    pass


def deepen(game: Game, options: Options, budgeted: bool, seconds: float | None) -> Answer:
    """Deepen to `options.depth`. If `budgeted`, running out of `options.max_nodes` is no error."""
    if not budgeted and seconds is None:
        require_an_end(game, options)
    share = seconds / 2 if seconds and options.fastest else seconds  # It searches twice.
    return answer_of(partial(_deepen, game, budgeted, share), game, options, deepens=True)


def _deepen(game: Game, budgeted: bool, seconds: float | None, options: Options, charging: Charging | None) -> Answer:
    bounded = budgeted or seconds is not None
    deadline = time.monotonic() + (inf if seconds is None else seconds)
    iterations: list[Iteration] = []
    stopped = ""

    def tick(nodes: int) -> None:
        report(nodes)
        if iterations and time.monotonic() >= deadline:  # One ply is always finished, to have a move.
            raise _OutOfTime("the time has run out.")

    with (
        searching(game, "Deepening", options.algorithm.general) as report,
        Search(game, options, tick, deepens=True, charging=charging) as search,
    ):
        buffer = search.buffer
        if seconds is not None:  # One slow evaluation could overrun the deadline, so look at the clock often.
            search.most_between_checks = FEWEST_BETWEEN_CHECKS
        for depth in range(1, (options.depth or MAX_PLIES) + 1):
            search.limit_depth(depth)
            try:
                tick(buffer.nodes)
                value, line, bound = search.run()
            except LimitError as error:
                out_of_nodes = bounded and buffer.nodes >= options.max_nodes
                if not (out_of_nodes or isinstance(error, _OutOfTime)):
                    raise
                if not iterations:
                    raise LimitError(f"max_nodes={options.max_nodes} is too few for depth 1. Raise it.") from None
                what = "The node budget" if out_of_nodes else "Time"
                stopped = f"{what} runs out before depth {depth} is finished, so depth {depth - 1} answers."
                break
            iterations.append(Iteration(depth, value, line[0] if line else None, buffer.nodes - buffer.root))
            # In a general game, another order would save nothing, and would break ties otherwise.
            if not options.algorithm.general:
                search.first_line[:] = line
            if not (
                search.horizon and search.horizon.reached
            ):  # The depth limit ended no line: deeper would be the same.
                break
        else:
            if options.depth is None and not bounded:
                raise Endless(f"the search went past {MAX_PLIES} plies. Pass depth= to stop sooner.")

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
