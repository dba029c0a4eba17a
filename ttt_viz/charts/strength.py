"""Which search plays better."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from matplotlib.axes import Axes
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
from .figure import Canvas, Chart, Data
from .measure import Bench, game_to_chart, measuring, title_of

RESULTS = {"wins": "max", "draws": "faint", "unfinished": "chance_soft", "losses": "min"}
SINGULAR = {"wins": "win", "draws": "draw", "unfinished": "unfinished", "losses": "loss"}


def match_results(
    game: Any,
    *,
    depths: Iterable[int] | None = None,
    opponent: Any = None,
    games: int = 20,
    seed: int = 0,
    opening: int | None = None,
    ax: Axes | None = None,
    theme: str = "light",
    **options: Any,
) -> Chart:
    """Wins, draws and losses of alpha-beta at each depth, against any player that `match` takes.

    The opponent is by default the shallowest of them. A game for one player shows its mean score.
    """
    canvas = Canvas(ax, theme)
    if depths is None:
        depths = (1, 2, 3) if getattr(game, "needs_depth", False) else (1, 2, 3, 4)
    plies = list(depths) if isinstance(depths, Iterable) else []
    if not (plies and all(is_count(depth, 1) for depth in plies)) or "depth" in options:
        raise ValueError(f"pass depths= whole numbers from 1, such as (1, 2, 4), not {brief(depths)} or depth=.")
    with measuring(game, options) as bench:
        bench.check(None)
        alone = opponent is None and bench.alone
        player = partial(api.alphabeta, record=False, evaluate=bench.evaluate, **bench.options)
        rival = None if alone else partial(player, depth=min(plies)) if opponent is None else opponent
        if opening is None and opponent is None:  # Without a random opening, all the games could be the same.
            opening = 0 if getattr(bench.game, "explicit", False) else OPENING
        matches = {}
        for depth in sorted(set(map(int, plies))):
            first = partial(_counted, bench, partial(player, depth=depth))
            matches[depth] = match(bench.game, first, rival, games=games, seed=seed, opening=opening)
    deepest = matches[max(matches)]
    data = _results(matches, alone)
    against = f"depth {min(plies)}" if opponent is None else deepest.players[-1]
    start = f", each after {count(deepest.opening, 'random move')}" if deepest.opening else ""
    note = f"{count(games, 'game')} at each depth{'' if alone else f' against {against}'}{start}."
    notes = [note, *bench.notes(None)]
    canvas.label(f"Depth and strength in {bench.name}", notes, "mean score" if alone else "games", "")
    canvas.ax.set_yticks(range(len(matches)), [f"depth {depth}" for depth in matches], size=canvas.size)
    canvas.ax.set_ylim(len(matches) - 0.4, -0.6)
    (_draw_scores if alone else _draw_results)(canvas, data)
    ending = ", ".join(f"{name} {number(row[max(matches)])}" for name, row in data.items() if max(matches) in row)
    return canvas.finish(data, f"depth {max(matches)}: {ending}")


def mcts_against_alphabeta(
    game: Any,
    *,
    iterations: Iterable[int] = (10, 30, 100),
    games: int = 20,
    seed: int = 0,
    ax: Axes | None = None,
    theme: str = "light",
    **options: Any,
) -> Chart:
    """Wins, draws and losses of Monte Carlo tree search, against alpha-beta that may enter as many nodes.

    At each of its turns, alpha-beta deepens until it has used the nodes that the other would in that position.
    """
    canvas, game = Canvas(ax, theme), game_to_chart(game, options)
    budgets = list(iterations) if isinstance(iterations, Iterable) else []
    if not (budgets and all(is_count(n, 1) for n in budgets)):
        raise ValueError(f"iterations must be whole numbers from 1, such as (10, 100), not {brief(iterations)}.")
    evaluation = evaluation_of(game, options.get("evaluate"))
    explicit = getattr(game, "explicit", False)
    least, most = game.utility_range(game.initial) if hasattr(game, "utility_range") else (-1, 1)
    if len(survey(game).sides) < 2 or not least < 0 < most:
        raise ValueError(
            "this chart needs a game for two, in which a utility above 0 is a win and one below it a loss."
        )
    blind = evaluation is None or (explicit and "evaluate" not in options)

    def rival(sampler: Any, position: Any) -> Any:
        one_ply = 1 + len(in_order(position.actions(position.initial)))
        nodes = max(one_ply, sampler(position, seed=seed).stats.nodes)
        return api.deepen(position, max_nodes=nodes, evaluate=no_estimate if blind else evaluation, record=False)

    matches, opening = {}, 0 if explicit else OPENING
    with Progress("Matches", "matches", len(budgets)) as progress:
        for n in sorted(set(map(int, budgets))):
            sampler = partial(api.mcts, iterations=n, record=False, **options)
            matches[n] = match(game, sampler, partial(rival, sampler), games=games, seed=seed, opening=opening)
            progress.reach(len(matches))
    data = _results(matches, alone=False)
    notes = [
        f"Results of Monte Carlo tree search in {count(games, 'game')} each"
        + f", after {count(opening, 'random move')}" * bool(opening)
        + ". Alpha-beta deepens until it has entered as many nodes.",
        "It scores unfinished games 0." if blind else "It has an evaluation.",
    ]
    canvas.label(f"Equal work in {title_of(game)}", notes, "games", "")
    canvas.ax.set_yticks(range(len(matches)), [count(n, "iteration") for n in matches], size=canvas.size)
    canvas.ax.set_ylim(len(matches) - 0.4, -0.6)
    _draw_results(canvas, data)
    ending = ", ".join(f"{name} {data[name][max(matches)]}" for name in ("wins", "draws", "losses"))
    return canvas.finish(data, f"{count(max(matches), 'iteration')}: {ending}")


def _counted(bench: Bench, player: Any, position: Any) -> Any:
    trace = player(position)
    bench.tally(trace)
    return trace


def _results(matches: Mapping[int, Match], alone: bool) -> Data:
    names = ("unfinished",) if alone else RESULTS
    data = {name: {depth: getattr(played, name) for depth, played in matches.items()} for name in names}
    data["mean score"] = {d: round(played.mean, 2) for d, played in matches.items() if played.mean is not None}
    return data


def _draw_results(canvas: Canvas, data: Data) -> None:
    """One bar for each depth, whose parts carry their own names where there is room."""
    ax, colours = canvas.ax, canvas.colours
    for row, depth in enumerate(data["wins"]):
        left, total = 0.0, sum(data[name][depth] for name in RESULTS)
        for name, colour in RESULTS.items():
            if not (n := data[name][depth]):
                continue
            fill = colours["muted" if name == "losses" and colours["min"] == colours["max"] else colour]
            ax.barh(row, n, 0.72, left, color=fill, edgecolor=colours["paper"], linewidth=2, label=name)
            words = count(int(n), SINGULAR[name], name)
            if 0.7 * canvas.size * len(words) > 72 * canvas.width * n / total:
                words = str(n)
            ink = colours["paper" if name in ("wins", "losses") else "ink"]
            canvas.write(words, (left + n / 2, row), ha="center", va="center", color=ink, weight="bold")
            left += n
        ax.set_xlim(0, total)
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))


def _draw_scores(canvas: Canvas, data: Data) -> None:
    for row, (depth, unfinished) in enumerate(data["unfinished"].items()):
        score = data["mean score"].get(depth)
        canvas.ax.barh(row, score or 0, 0.72, color=canvas.colours["max"])
        words = ["" if score is None else number(score), f"({unfinished} unfinished)" if unfinished else ""]
        at = (max(score or 0, 0), row)
        canvas.write(" ".join(words).strip(), at, (8, 0), va="center", color=canvas.colours["ink"])
    scores = [0, *data["mean score"].values()]
    room = 0.7 if any(data["unfinished"].values()) else 0.2
    canvas.ax.set_xlim(min(scores), max(scores) + room * (max(scores) - min(scores) or 1))
