"""How the estimates and the visits of Monte Carlo tree search settle, held against the true values."""

from collections.abc import Callable, Iterable, Mapping
from itertools import cycle
from statistics import fmean
from typing import Any

from matplotlib.axes import Axes

from .. import api
from ..core.chance import is_close
from ..core.game import CHANCE, MAX, WrappedGame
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
from .measure import game_to_chart, solved, title_of

MAX_LINES = 5
POINTS = 120  # On each line.
ITERATIONS = "iterations (log scale)"
TRUTH_BUDGET = 300_000  # Nodes, for the true values of all the moves.
TRUTH = "minimax"  # The key of the true values in a chart's data, which no move may have.
NO_TRUTH = "The game is too large for minimax to give the true values."


class _Search:
    """One search, as its charts need it. A *child* is one of the root's, and stands for the move to it."""

    def __init__(self, game: Any, iterations: int, options: Mapping[str, Any]) -> None:
        game = _with_a_choice(game_to_chart(game, options))
        self.title = title_of(game)
        self.record = record = mcts_record_of(api.mcts(game, iterations=iterations, **options))
        if iterations <= record.widths[0]:
            raise ValueError(f"it takes {record.widths[0]} iterations to try each move once. Pass more than that.")
        children, labels = record.children[0], Words(record).labels
        self.history = _history(record, iterations)
        self.names = {child: _series_name(labels[child]) for child in children}
        self.truths = dict(zip(children, _true_values(game), strict=False))  # Empty if the game is too large.
        sign = 1 if game.to_move(game.initial) is MAX else -1
        self.best_value = sign * max((sign * value for value in self.truths.values()), default=0)
        self.truth_name = (
            "expected" if CHANCE_NODE in record.kinds else "minimax" if MIN_NODE in record.kinds else "best"
        )
        self.notes = [f"{', '.join(record.details)}.", "" if self.truths else NO_TRUTH]
        # The most visited children get a line, and so does the best.
        self.shown = sorted(children, key=lambda child: -self.history[iterations].visits[child])[:MAX_LINES]
        if len(children) > MAX_LINES:
            best = max([*self.shown, *children], key=lambda child: sign * self.truths.get(child, 0))
            which = f"{MAX_LINES} most visited"
            if best not in self.shown:
                self.shown[-1], which = best, f"best and the {MAX_LINES - 1} most visited"
            self.notes.append(f"The {which} of {len(children)} moves.")

    def series(self, measure: Callable[[int, int, Counts], float]) -> Data:
        """For each move, what `measure` gives for its child, a number of iterations, and the counts after them."""
        return {
            name: {done: measure(child, done, counts) for done, counts in self.history.items()}
            for child, name in self.names.items()
        }

    def lines(self, data: Data, ending: Callable[[int, float], str]) -> list[Line]:
        """A line for each move that is shown. Its `ending` is written from its child and its last number."""
        lines = []
        for child, colour in zip(self.shown, cycle(PLAYER_KINDS)):
            name = self.names[child]
            last = data[name][max(self.history)]
            lines.append(Line(name, data[name], colour, ending=ending(child, last), dense=True))
        return lines

    def true_data(self) -> Data:
        """The moves' true values, to add to a chart's data."""
        return {TRUTH: {self.names[child]: value for child, value in self.truths.items()}} if self.truths else {}


def mcts_estimates(
    game: Any, *, iterations: int = 2_000, ax: Axes | None = None, theme: str | None = None, **options: Any
) -> Chart:
    """The estimate of each of the root's moves over the iterations, and dashed, their minimax values.

    The `game` is searched once, for this many `iterations`.
    `ax` is the axes to draw on, `theme` is "light", "dark" or "print", and the other `options` go to the searches.
    """
    canvas, search = Canvas(ax, theme), _Search(game, iterations, options)
    record = search.record
    data = search.series(lambda child, _, counts: record.estimate(child, counts))

    def ending(child: int, estimate: float) -> str:
        truth = f" ({search.truth_name} {number(search.truths[child])})" if search.truths else ""
        return estimate_text(record, estimate) + truth

    lines = search.lines(data, ending)
    truths = sorted({search.truths[child] for child in search.shown if child in search.truths})
    ends = (min(search.history), iterations)
    dashed = [
        Line(search.truth_name, dict.fromkeys(ends, v), "minimax", formula=True, ending=number(v)) for v in truths
    ]
    y = f"estimate for {record.appearance.players[0]}"
    canvas.label(f"Estimates in {search.title}", search.notes, x=ITERATIONS, y=y)
    draw_lines(canvas, lines + dashed, scale="fitted", log_x=True)
    return canvas.finish(data | search.true_data(), summary(lines))


def mcts_visits(
    game: Any, *, iterations: int = 2_000, ax: Axes | None = None, theme: str | None = None, **options: Any
) -> Chart:
    """The percentage of the visits that each of the root's moves has had, over the iterations.

    The `game` is searched once, for this many `iterations`.
    `ax` is the axes to draw on, `theme` is "light", "dark" or "print", and the other `options` go to the searches.
    """
    canvas, search = Canvas(ax, theme), _Search(game, iterations, options)
    data = search.series(lambda child, done, counts: 100 * counts.visits[child] / done)
    # No true value is written here, since 0.7 beside 69% would be read as the share that the move should get.
    best = [child for child, value in search.truths.items() if is_close(value, search.best_value)]
    marked = best if len(best) < len(search.names) else []

    def ending(child: int, percent: float) -> str:
        return f"{percent:.0f}% of visits{' (best move)' if child in marked else ''}"

    lines = search.lines(data, ending)
    canvas.label(f"Where the visits go in {search.title}", search.notes, x=ITERATIONS, y="% of all visits so far")
    draw_lines(canvas, lines, scale="linear", log_x=True)
    return canvas.finish(data | search.true_data(), summary(lines))


def mcts_exploration(
    game: Any,
    *,
    explorations: Iterable[float] = (0, 0.25, 0.5, 1, 2**0.5, 2, 3, 5),
    iterations: int = 200,
    seeds: int = 30,
    ax: Axes | None = None,
    theme: str | None = None,
    **options: Any,
) -> Chart:
    """For each C of UCB1: how much of the work goes to the chosen move, and how often minimax agrees with it.

    For each C among the `explorations`, the `game` is searched `seeds` times, each for this many `iterations`.
    `ax` is the axes to draw on, `theme` is "light", "dark" or "print", and the other `options` go to the searches.
    """
    canvas = Canvas(ax, theme)
    game = _with_a_choice(game_to_chart(game, options, own=("exploration", "seed")))
    constants = list(explorations) if isinstance(explorations, Iterable) else []
    if not (constants and all(map(is_exploration, constants))):
        raise ValueError(f"explorations must be numbers from 0, such as (0, 1, 2), not {brief(explorations)}.")
    if not is_count(seeds, 1):
        raise ValueError(f"seeds must be how many searches to run for each, 1 or more, not {brief(seeds)}.")
    truths = _true_values(game)
    best = max(truths, default=0) if game.to_move(game.initial) is MAX else min(truths, default=0)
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
    canvas.label(f"Exploration in {title_of(game)}", notes, x="C, the weight of exploration", y="%")
    draw_lines(canvas, lines, scale="linear")
    spans = (f"{name} {min(points.values()):.0f}% to {max(points.values()):.0f}%" for name, points in data.items())
    return canvas.finish(data, ", ".join(spans))


def _with_a_choice(game: WrappedGame) -> WrappedGame:
    """The game, if a player has a move to choose at its start."""
    if game.is_terminal(game.initial) or game.to_move(game.initial) is CHANCE:
        raise ValueError("no player has a move to choose here. Chart a position where one has, such as tv.after(...).")
    return game


def _true_values(game: WrappedGame) -> list[float]:
    """The minimax value of each move, with averages at chance nodes; or nothing, if that is too much work."""
    if game.needs_depth:
        return []
    values, budget = [], TRUTH_BUDGET
    for move in game.legal_moves(game.initial):
        trace = solved(game, game.result(game.initial, move), budget, cache=can_cache(game))
        if trace is None:
            return []
        values.append(trace.value)
        budget -= trace.stats.nodes
    return values


def _history(record: MCTSRecord, iterations: int) -> dict[int, Counts]:
    """The counts of the root and its children after so many iterations, at points evenly spread on a log scale."""
    moves = len(record.children[0])  # The lines begin once each move has been tried.
    history, known = {}, None
    for done in sorted({round(moves * (iterations / moves) ** (i / POINTS)) for i in range(POINTS + 1)}):
        counts = record.counts(done, known)
        known = done, counts
        history[done] = Counts(counts.wins[: moves + 1], counts.visits[: moves + 1])
    return history


def _series_name(label: str) -> str:
    """What to call a move in a chart. A bare number would be read as a value."""
    return f"move {label}" if label.isdecimal() or label == TRUTH else label
