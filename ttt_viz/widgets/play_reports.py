"""The engine's reports on its moves, and how a checkpoint keeps them.

Searching again for every move would make a reload slow. So a checkpoint holds each report as it was shown, with the
settings and the seed of its search. Only Why? makes that search again, and it must come out the same.
"""

import json
from dataclasses import replace
from typing import Any

from ..playing import commentary
from ..playing.opponent import Verdict
from ..playing.session import Ply, Session
from ..view.trace import Trace, summary_of
from .menus import Menu

Report = dict[str, Any]  # A `Search` of js/scenes.d.ts.

_PLAIN_SETTINGS = ("algorithm", "iterations", "prune", "depth")  # JSON can hold these as they are.


def reports(session: Session, plies: list[Ply]) -> list[Report]:
    """The report on each move that the engine searched for. Each is also a bar of the chart."""
    return [_report(session, index, ply) for index, ply in enumerate(plies) if ply.settings]


def _report(session: Session, index: int, ply: Ply) -> Report:
    if not ply.verdict:
        assert ply.kept_report
        return ply.kept_report
    return {
        "ply": index,
        "label": commentary.label(session.game, ply.move),
        "side": ply.player.value,
        "nodes": ply.verdict.trace.stats.nodes,
        "minimax": ply.verdict.minimax,
        "colour": _bar_colour(ply.verdict),
        "move": commentary.announcement(session, ply),
        "value": commentary.value_words(session, ply),
        "work": commentary.nodes_words(session, ply),
        "haste": commentary.haste_words(session, ply),
    }


def _bar_colour(verdict: Verdict) -> str:
    """The theme's colour for the kind of search that chose a move."""
    if not isinstance(verdict.trace, Trace):
        return "max"
    is_plain = verdict.minimax == verdict.trace.stats.nodes and not summary_of(verdict.trace).algorithm.prunes
    return "minimax" if is_plain else "alphabeta"


def to_text(session: Session, plies: list[Ply], evaluations: Menu) -> str:
    """The reports on these moves, for a checkpoint. An evaluation goes by its words in the menu."""
    entries = []
    for report in reports(session, plies):
        ply = plies[report["ply"]]
        assert ply.settings
        settings = {name: getattr(ply.settings, name) for name in _PLAIN_SETTINGS}
        evaluation = evaluations.words[evaluations.for_view(ply.settings.evaluate)["chosen"]]
        entries.append({"report": report, "settings": settings, "evaluation": evaluation, "seed": ply.seed})
    return json.dumps(entries, default=int)  # A depth may be one of NumPy's numbers.


def restore(session: Session, text: str, evaluations: Menu) -> None:
    """Give the session's moves the reports that `to_text` wrote."""
    evaluation_called = dict(evaluations.choices)
    for entry in json.loads(text):
        index = entry["report"]["ply"]
        settings = replace(session.settings, **entry["settings"], evaluate=evaluation_called[entry["evaluation"]])
        session.plies[index] = session.plies[index]._replace(
            settings=settings, seed=entry["seed"], kept_report=entry["report"]
        )


def verdict_at(session: Session, index: int) -> Verdict | None:
    """The search that chose the move at this index of the game, if one did. After `restore`, it is made again."""
    ply = session.plies[index]
    if ply.verdict or not ply.settings:
        return ply.verdict
    verdict = session.search(ply.before, ply.settings, ply.seed)
    again = ply._replace(verdict=verdict)
    if verdict.trace.move != ply.move or _report(session, index, again) != ply.kept_report:
        raise ValueError("this search was made before Python restarted, and now comes out differently.")
    session.plies[index] = again
    return verdict
