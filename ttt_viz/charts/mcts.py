"""How the estimates and the visits of Monte Carlo tree search settle, held against the true values."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import cycle
from statistics import fmean
from typing import Any, NamedTuple

from matplotlib.axes import Axes

from .. import api
from ..core.chance import is_close
from ..core.game import CHANCE, MAX, Position, in_order
from ..core.limits import LimitError
from ..core.progress import Progress
from ..core.text import brief, count, number
from ..playing.survey import can_cache
from ..search.mcts import is_exploration
from ..search.options import is_count
from ..search.record.mcts import Counts, MCTSRecord
from ..search.record.rows import CHANCE_NODE, MIN_NODE, PLAYER_KINDS
from ..view.draw.mcts.words import Words, estimate_text
from ..view.mcts import mcts_record_of
from .figure import Canvas, Chart, Data
from .lines import Line, draw_lines, summary
from .measure import game_to_chart, title_of

MAX_LINES = 5
POINTS = 120  # On each line.
TRUTH_BUDGET = 300_000  # Nodes, for the true values of all the moves.
TRUTH = "minimax"  # The key of the true values in a chart's data, which no move may have.
NO_TRUTH = "The game is too large for minimax to give the true values."


class _Run(NamedTuple):
    record: MCTSRecord
    name: str
    names: dict[int, str]  # Of each of the root's children.
    history: dict[int, Counts]  # After so many iterations.
    truths: dict[int, float]  # Empty if they cannot be had.
    shown: list[int]  # The children that get a line.
    notes: list[str]

    @property
    def truth(self) -> str:
        """What to call a true value."""
        return (
            "expected" if CHANCE_NODE in self.record.kinds else "minimax" if MIN_NODE in self.record.kinds else "best"
        )

    def lines(self, data: Data, endings: Mapping[int, str]) -> Iterator[Line]:
        for node, colour in zip(self.shown, cycle(PLAYER_KINDS)):
            truth = f" ({self.truth} {number(self.truths[node])})" if self.truths else ""
            yield Line(self.names[node], data[self.names[node]], colour, ending=endings[node] + truth, dense=True)

    def true_data(self) -> Data:
        return {TRUTH: {self.names[node]: value for node, value in self.truths.items()}} if self.truths else {}


def mcts_estimates(
    game: Any, *, iterations: int = 2_000, ax: Axes | None = None, theme: str = "light", **options: Any
) -> Chart:
    """The estimate of each of the root's moves over the iterations, and dashed, their minimax values."""
    canvas, run = Canvas(ax, theme), _run(game, iterations, options)
    record, last = run.record, run.history[iterations]
    data = {
        name: {done: record.estimate(node, counts) for done, counts in run.history.items() if node < len(counts.wins)}
        for node, name in run.names.items()
    }
    lines = list(run.lines(data, {node: estimate_text(record, record.estimate(node, last)) for node in run.shown}))
    truths = sorted({run.truths[node] for node in run.shown} if run.truths else ())
    ends = (min(run.history), iterations)
    dashed = [Line(run.truth, dict.fromkeys(ends, value), formula=True, ending=number(value)) for value in truths]
    canvas.label(f"Estimates in {run.name}", run.notes, "iterations", f"estimate for {record.appearance.players[0]}")
    draw_lines(canvas, lines + dashed, "fitted", log_x=True)
    return canvas.finish(data | run.true_data(), summary(lines))


def mcts_visits(
    game: Any, *, iterations: int = 2_000, ax: Axes | None = None, theme: str = "light", **options: Any
) -> Chart:
    """The percentage of the visits that each of the root's moves has had, over the iterations."""
    canvas, run = Canvas(ax, theme), _run(game, iterations, options)
    data = {
        name: {done: 100 * visits[node] / done for done, (_, visits) in run.history.items() if node < len(visits)}
        for node, name in run.names.items()
    }
    lines = list(run.lines(data, {node: f"{data[run.names[node]][iterations]:.0f}%" for node in run.shown}))
    canvas.label(f"Where the visits go in {run.name}", run.notes, "iterations", "% of visits")
    draw_lines(canvas, lines, "linear", log_x=True)
    return canvas.finish(data | run.true_data(), summary(lines))


def mcts_exploration(
    game: Any,
    *,
    explorations: Iterable[float] = (0, 0.25, 0.5, 1, 2**0.5, 2, 3, 5),
    iterations: int = 200,
    seeds: int = 30,
    ax: Axes | None = None,
    theme: str = "light",
    **options: Any,
) -> Chart:
    """For each C of UCB1: how much of the work goes to the chosen move, and how often minimax agrees with it."""
    canvas = Canvas(ax, theme)
    game = _with_a_choice(game_to_chart(game, options, ("record", "algorithm", "exploration", "seed")))
    constants = list(explorations) if isinstance(explorations, Iterable) else []
    if not (constants and all(map(is_exploration, constants))):
        raise ValueError(f"explorations must be numbers from 0, such as (0, 1, 2), not {brief(explorations)}.")
    if not is_count(seeds, 1):
        raise ValueError(f"seeds must be how many searches to run for each, 1 or more, not {brief(seeds)}.")
    truths = _true_values(game)
    best = (max if game.to_move(game.initial) is MAX else min)(truths, default=0)
    data: Data = {"best move found": {}, "visits to its move": {}}
    with Progress("Exploring", "constants", len(constants)) as progress:
        for done, constant in enumerate(sorted(set(constants)), 1):
            runs = [
                api.mcts(game, iterations=iterations, exploration=constant, seed=seed, record=False, **options)
                for seed in range(seeds)
            ]
            visits = [[child.visits for child in run.children] for run in runs]
            data["visits to its move"][constant] = 100 * fmean(map(max, visits)) / iterations
            if truths:
                chosen = ([child.move for child in run.children].index(run.move) for run in runs)
                sound = (is_close(truths[index], best) for index in chosen)
                data["best move found"][constant] = 100 * fmean(sound)
            progress.reach(done)
    data = {name: points for name, points in data.items() if points}
    lines = [
        Line(name, data[name], colour, ending="")
        for name, colour in (("best move found", "good"), ("visits to its move", "max"))
        if name in data
    ]
    notes = [f"{count(seeds, 'search', 'searches')} of {count(iterations, 'iteration')} for each C."]
    all_best = truths and all(is_close(value, best) for value in truths)
    notes.append("Every move is as good as any other." if all_best else "Best is by minimax." if truths else NO_TRUTH)
    canvas.label(f"Exploration in {title_of(game)}", notes, "C", "%")
    draw_lines(canvas, lines, "linear")
    spans = (f"{name} {min(points.values()):.0f}% to {max(points.values()):.0f}%" for name, points in data.items())
    return canvas.finish(data, ", ".join(spans))


def _with_a_choice(game: Any) -> Any:
    if game.is_terminal(game.initial) or game.to_move(game.initial) is CHANCE:
        raise ValueError("no player has a move to choose here. Chart a position where one has, such as tv.after(...).")
    return game


def _true_values(game: Any) -> list[float]:
    """The minimax value of each move, with averages at chance nodes; or nothing, if that is too much work."""
    values, left = [], TRUTH_BUDGET
    for move in () if getattr(game, "needs_depth", False) else in_order(game.actions(game.initial)):
        position = Position(game, game.result(game.initial, move))
        try:
            trace = api.alphabeta(position, cache=can_cache(game), record=False, max_nodes=max(1, left))
        except LimitError:
            return []
        values.append(trace.value)
        left -= trace.stats.nodes
    return values


def _run(game: Any, iterations: int, options: Mapping[str, Any]) -> _Run:
    game = _with_a_choice(game_to_chart(game, options))
    record = mcts_record_of(api.mcts(game, iterations=iterations, **options))
    if iterations <= (moves := record.widths[0]):
        raise ValueError(f"it takes {moves} iterations to try each move once. Pass more than that.")
    children, first = record.children[0], len(record.children[0])  # The lines begin once each move has been tried.
    history: dict[int, Counts] = {}
    known = None
    for done in sorted({round(first * (iterations / first) ** (i / POINTS)) for i in range(POINTS + 1)}):
        known = done, record.counts(done, known)
        history[done] = Counts(*(column[: first + 1] for column in known[1]))  # type: ignore[arg-type]
    labels = Words(record).labels
    names = {node: "move " * (labels[node].isdecimal() or labels[node] == TRUTH) + labels[node] for node in children}
    truths = dict(zip(children, _true_values(game), strict=False))
    shown = sorted(children, key=lambda node: -history[iterations].visits[node])[:MAX_LINES]
    notes = [f"{', '.join(record.details)}.", "" if truths else NO_TRUTH]
    if len(children) > MAX_LINES:
        sign = 1 if game.to_move(game.initial) is MAX else -1
        best = max([*shown, *children], key=lambda node: sign * truths.get(node, 0))
        which = f"{MAX_LINES} most visited" if best in shown else f"best and the {MAX_LINES - 1} most visited"
        shown[-1] = shown[-1] if best in shown else best
        notes.append(f"The {which} of {len(children)} moves.")
    return _Run(record, title_of(game), names, history, truths, shown, notes)
