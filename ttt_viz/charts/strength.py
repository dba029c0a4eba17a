"""Which search plays better."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, NamedTuple

from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from matplotlib.text import Annotation
from matplotlib.ticker import MaxNLocator

from .. import api
from ..core.evaluation import evaluation_of
from ..core.game import in_order
from ..core.progress import Progress
from ..core.text import brief, count, number
from ..playing.matches import OPENING, Match, match
from ..playing.session import no_estimate
from ..playing.survey import survey
from ..search.options import is_count
from ..view.draw.fonts import measured_width
from .figure import NARROW_INCHES, Canvas, Chart, Data
from .measure import Bench, game_to_chart, title_of

RESULTS = {"wins": "max", "draws": "faint", "unfinished": "chance_soft", "losses": "min"}  # With their colours.
SINGULAR = {"wins": "win", "draws": "draw", "unfinished": "unfinished", "losses": "loss"}
BAR = 0.72  # The thickness of a bar, where the bars are 1 apart.


class Part(NamedTuple):
    """The games of one match that had the same result."""

    result: str
    share: float  # Of the bar.
    patch: Rectangle
    text: Annotation


def match_results(
    game: Any,
    *,
    depths: Iterable[int] | None = None,
    opponent: Any = None,
    games: int = 20,
    seed: int = 0,
    opening: int | None = None,
    ax: Axes | None = None,
    theme: str | None = None,
    **options: Any,
) -> Chart:
    """Wins, draws and losses of alpha-beta at each depth, against any player that `match` takes.

    It plays `games` games of `game` at each of the `depths`. The `opponent` is by default alpha-beta at the shallowest
    of them. A game for one player shows its mean score. `seed` and `opening` are those of `match`.
    `ax` is the axes to draw on, `theme` is "light", "dark" or "print", and the other `options` go to the searches.
    """
    canvas = Canvas(ax, theme)
    if "depth" in options:
        raise ValueError("this chart tries several depths. Pass depths=, such as (1, 2, 4), in place of depth=.")
    with Bench(game, options) as bench:
        if depths is None:
            depths = (1, 2, 3) if bench.game.needs_depth else (1, 2, 3, 4)
        plies = _whole_numbers("depths", depths, example="(1, 2, 4)")

        def search(position: Any, depth: int) -> Any:
            return api.alphabeta(position, depth=depth, record=False, evaluate=bench.evaluate, **bench.options)

        def counted_search(position: Any, depth: int) -> Any:
            trace = search(position, depth)
            bench.tally(trace)
            return trace

        alone = opponent is None and bench.alone
        rival = partial(search, depth=plies[0]) if opponent is None and not alone else opponent
        if opening is None and opponent is None:  # Without a random opening, all the games could be the same.
            opening = 0 if bench.game.explicit else OPENING
        play = partial(match, bench.game, second=rival, games=games, seed=seed, opening=opening)
        matches = {depth: play(partial(counted_search, depth=depth)) for depth in plies}
    deepest = plies[-1]
    data = _results(matches, alone)
    note = f"{count(games, 'game')} at each depth"
    if not alone:
        note += f" against depth {plies[0]}" if opponent is None else f" against {matches[deepest].players[-1]}"
    if matches[deepest].opening:
        note += f", each after {count(matches[deepest].opening, 'random move')}"
    notes = [f"{note}.", *bench.notes(algorithm=None)]
    _name_bars(canvas, [f"depth {depth}" for depth in plies])
    canvas.label(f"Depth and strength in {bench.name}", notes, x="mean score" if alone else "games", y="")
    if alone:
        _draw_scores(canvas, data)
    else:
        _draw_results(canvas, data)
    ending = ", ".join(f"{name} {number(row[deepest])}" for name, row in data.items() if deepest in row)
    return canvas.finish(data, f"depth {deepest}: {ending}")


def mcts_against_alphabeta(
    game: Any,
    *,
    iterations: Iterable[int] = (10, 30, 100),
    games: int = 20,
    seed: int = 0,
    ax: Axes | None = None,
    theme: str | None = None,
    **options: Any,
) -> Chart:
    """Wins, draws and losses of Monte Carlo tree search, against alpha-beta that may enter as many nodes.

    At each of its turns, alpha-beta deepens until it has used the nodes that the other would in that position.
    They play `games` games of `game` for each number of `iterations`, and the `seed` decides all that is random.
    `ax` is the axes to draw on, `theme` is "light", "dark" or "print", and the other `options` go to `mcts`.
    """
    canvas, game = Canvas(ax, theme), game_to_chart(game, options)
    budgets = _whole_numbers("iterations", iterations, example="(10, 100)")
    evaluation = evaluation_of(game, options.get("evaluate"))
    least, most = game.utility_range(game.initial) if game.utility_range else (-1, 1)
    if len(survey(game).sides) < 2 or not least < 0 < most:
        raise ValueError(
            "this chart needs a game for two, in which a utility above 0 is a win and one below it a loss."
        )
    blind = evaluation is None or (game.explicit and "evaluate" not in options)

    def alphabeta(mcts: Any, position: Any) -> Any:
        one_ply = 1 + len(in_order(position.actions(position.initial)))
        nodes = max(one_ply, mcts(position, seed=seed).stats.nodes)
        return api.deepen(position, max_nodes=nodes, evaluate=no_estimate if blind else evaluation, record=False)

    opening = 0 if game.explicit else OPENING
    matches = {}
    with Progress("Matches", "matches", len(budgets)) as progress:
        for n in budgets:
            mcts = partial(api.mcts, iterations=n, record=False, **options)
            matches[n] = match(game, mcts, partial(alphabeta, mcts), games=games, seed=seed, opening=opening)
            progress.reach(len(matches))
    data = _results(matches, alone=False)
    after = f", after {count(opening, 'random move')}" if opening else ""
    judging = "scores unfinished games 0" if blind else "has an evaluation"
    notes = [
        f"Monte Carlo's results in {count(games, 'game')} each{after}.",
        f"Alpha-beta may enter as many nodes as the rollouts and the tree do, and {judging}.",
    ]
    _name_bars(canvas, [count(n, "iteration") for n in budgets])
    canvas.label(f"Monte Carlo against alpha-beta in {title_of(game)}", notes, x="games", y="")
    _draw_results(canvas, data)
    ending = ", ".join(f"{name} {data[name][budgets[-1]]}" for name in ("wins", "draws", "losses"))
    return canvas.finish(data, f"{count(budgets[-1], 'iteration')}: {ending}")


def _whole_numbers(name: str, given: Any, example: str) -> list[int]:
    """The numbers that were given for an option, in order and each once."""
    numbers = list(given) if isinstance(given, Iterable) else []
    if not (numbers and all(is_count(n, 1) for n in numbers)):
        raise ValueError(f"{name}= takes whole numbers from 1, such as {example}, not {brief(given)}.")
    return sorted(set(map(int, numbers)))


def _results(matches: Mapping[int, Match], alone: bool) -> Data:
    """The chart's data: how many games of each match ended in each way, and its mean score."""
    names = ("unfinished",) if alone else RESULTS
    data = {name: {depth: getattr(played, name) for depth, played in matches.items()} for name in names}
    data["mean score"] = {d: round(played.mean, 2) for d, played in matches.items() if played.mean is not None}
    return data


def _name_bars(canvas: Canvas, names: list[str]) -> None:
    """Make room for a bar for each name, from the top down."""
    canvas.ax.set_yticks(range(len(names)), names)
    canvas.ax.set_ylim(len(names) - 0.4, -0.6)


def _draw_results(canvas: Canvas, data: Data) -> None:
    """One bar for each match, whose parts carry their numbers and names as far as there is room."""
    ax, colours = canvas.ax, canvas.colours
    parts = []
    for row, depth in enumerate(data["wins"]):
        left, total = 0.0, sum(data[name][depth] for name in RESULTS)
        for name, colour in RESULTS.items():
            n = data[name][depth]
            if not n:
                continue
            is_like_wins = name == "losses" and colours["min"] == colours["max"]  # As in print, where both are black.
            fill = colours["muted" if is_like_wins else colour]
            (patch,) = ax.barh(row, n, height=BAR, left=left, color=fill, edgecolor=colours["paper"], linewidth=2)
            ink = colours["paper" if name in ("wins", "losses") else "ink"]
            words = count(int(n), SINGULAR[name], name)
            text = canvas.write(words, (left + n / 2, row), ha="center", va="center", color=ink, weight="bold")
            parts.append(Part(name, n / total, patch, text))
            left += n
        ax.set_xlim(0, total)
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    _fit_words(parts, 0.9 * canvas.width)
    patches = {part.result: part.patch for part in parts}
    canvas.legend([(name, patches[name]) for name in RESULTS if name in patches], columns=3)
    canvas.make_narrow = partial(_narrow_results, parts=parts)


def _fit_words(parts: list[Part], inches: float) -> None:
    """Cut the words on each part down to their number, or to nothing, if the bars are only this long."""
    for part in parts:
        words, size = part.text.get_text(), float(part.text.get_fontsize())
        choices = (words, words.partition(" ")[0])
        room = 72 * inches * part.share
        part.text.set_text(next((each for each in choices if measured_width(each, size, bold=True) < room), ""))


def _narrow_results(canvas: Canvas, parts: list[Part]) -> float:
    """Fit the words to shorter bars, and return the height of the bars in inches."""
    names = canvas.ax.get_yticklabels()
    widest = max(measured_width(name.get_text(), canvas.size) for name in names) / 72
    _fit_words(parts, NARROW_INCHES - 0.7 - widest)
    return 0.7 * len(names)


def _draw_scores(canvas: Canvas, data: Data) -> None:
    """One bar for each match of a player alone, as long as its mean score."""
    for row, (depth, unfinished) in enumerate(data["unfinished"].items()):
        score = data["mean score"].get(depth)
        canvas.ax.barh(row, score or 0, height=BAR, color=canvas.colours["max"])
        words = ["" if score is None else number(score), f"({unfinished} unfinished)" if unfinished else ""]
        at = (max(score or 0, 0), row)
        canvas.write("\n".join(words).strip(), at, offset=(8, 0), va="center", color=canvas.colours["ink"])
    scores = [0, *data["mean score"].values()]
    room = 0.7 if any(data["unfinished"].values()) else 0.2
    canvas.ax.set_xlim(min(scores), max(scores) + room * (max(scores) - min(scores) or 1))
