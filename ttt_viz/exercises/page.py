"""A series of exercises as a page. The browser is sent the keys and the sentences, and searches nothing."""

from math import isinf
from pathlib import Path
from typing import Any

from ..draw.theme import Theme
from ..player.assets import player_style
from ..player.page import Playback, document, framed
from ..player.payload import Payload, tree_to_json
from . import answers, grading, key
from .blank import blank_layout, blank_scene, searched_layout
from .exercise import Exercise
from .predict import Question, questions_of
from .unknown_key import asked_of_unknowns

HERE = Path(__file__).parent


def page(exercises: list[Exercise], title: str, theme: Theme | None = None) -> str:
    """A complete HTML document."""
    settings = {
        "exercises": [_settings(exercise) for exercise in exercises],
        "written": answers.WRITTEN,
        "signs": answers.SIGNS,
        "among": answers.AMONG,
        "spellings": answers.SPELLINGS,
        "parts": answers.PARTS,
        "flipped": answers.FLIPPED,
        "noRange": grading.NO_RANGE,
        "noTuple": grading.NO_TUPLE,
        "unreadable": grading.UNREADABLE,
        "unanswered": grading.UNANSWERED,
    }
    return document(title, HERE / "js/page.js", settings, player_style(HERE / "css/practice.css", theme=theme), theme)


def embedded(exercises: list[Exercise], title: str) -> str:
    """HTML for a notebook's output, as tall as suits a column about 900 pixels wide."""
    layouts = [blank_layout(exercise, _has_windows(exercise)) for exercise in exercises]
    stage = max(layout.height * min(1, 860 / layout.width) for layout in layouts)
    below = max(110 if each.has_unknowns else 40 * bool(each.conventions) + 40 * bool(each.depth) for each in exercises)
    return framed(
        page(exercises, title), blank_scene(exercises[0], layouts[0]), round(max(260, min(520, stage))) + 170 + below
    )


def _has_windows(exercise: Exercise) -> bool:
    return exercise.windows or (exercise.prunes and exercise.mode == "predict")


def _settings(exercise: Exercise) -> dict[str, Any]:
    """An exercise as the `ExamData` or `PredictData` of js/types.d.ts."""
    blank = blank_layout(exercise, _has_windows(exercise))
    details = [detail for detail in exercise.options.details() if "ties" not in detail]
    common = {
        "mode": exercise.mode,
        "title": exercise.title,
        "rule": " · ".join(filter(None, (exercise.tie_rule, *details))),
        "replay": None
        if exercise.has_unknowns
        else Playback([Payload(exercise.record, "Replay")], as_tree=True).settings(),
    }
    if exercise.mode == "predict":
        questions = [_entry(question) for question in questions_of(exercise)]
        return common | {"tree": tree_to_json(searched_layout(exercise, blank)), "questions": questions}
    moves = exercise.vertices[0].children if exercise.chooses(0) and not exercise.has_unknowns else []
    items = asked_of_unknowns(exercise) if exercise.has_unknowns else key.asked(exercise)
    return common | {
        "tree": tree_to_json(blank),
        "task": _task(exercise, items),
        "moves": [(str(child), exercise.move_name(child)) for child in moves],
        "key": [_entry(item) for item in items],
        "otherKey": exercise.other_rule and [_entry(item) for item in key.asked(exercise.other_rule)],
        "rightByOtherRule": key.tie_remark(exercise, key.RIGHT_BY_OTHER_RULE),
        "rightSoFarByOtherRule": key.tie_remark(exercise, key.RIGHT_SO_FAR_BY_OTHER_RULE),
    }


def _task(exercise: Exercise, items: list[key.Item]) -> str:
    text = (
        "Search from left to right. " * (exercise.prunes or exercise.has_unknowns) + f"{exercise.conventions} ".lstrip()
    )
    if items[0].part == "edge" and exercise.has_unknowns:
        return f"{text}Click or tap each leaf that some values of the unknowns would prune."
    if exercise.has_unknowns:
        x = exercise.tree._unknowns[0].name or "x"
        return f"{text}Of equal moves, the first is chosen. Write each range as in 2 < {x} ≤ 5."
    text += "Write in each node the value that it returns"
    text += ", and beside it α and β on entering it." if exercise.windows else "."
    text += " Click or tap each edge that is pruned." * exercise.prunes
    text += " Give averages as fractions, or to two decimals." * exercise.description.averages_min
    return text + " Then choose the best move." * exercise.chooses(0)


def _entry(entry: key.Item | Question) -> dict[str, Any]:
    traps = [(_wanted(wanted), remark) for wanted, remark in entry.traps]
    return entry._asdict() | {"accepts": list(map(_wanted, entry.accepts)), "traps": traps}


def _wanted(wanted: answers.Wanted) -> Any:
    """JSON has no infinity, but JavaScript's Number() reads the word."""
    if isinstance(wanted, str):
        return wanted
    if isinstance(wanted, answers.Within):
        parts = [[(sign, _wanted(end)) for sign, end in part] for part in wanted.parts]
        return {"name": wanted.name, "parts": parts, "bounds": list(map(_wanted, wanted.bounds))}
    if isinstance(wanted, answers.Form):
        return {"shape": wanted.shape, "numbers": list(map(_wanted, wanted.numbers))}
    value = ("Infinity" if wanted.value > 0 else "-Infinity") if isinf(wanted.value) else wanted.value
    return wanted._asdict() | {"value": value}
