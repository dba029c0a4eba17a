"""A series of exercises as a page. The browser is sent the keys and the sentences, and searches nothing."""

from dataclasses import asdict
from math import isinf
from pathlib import Path
from typing import Any

from ..draw.scene import Scene
from ..draw.theme import Theme
from ..player.assets import player_style
from ..player.mcts import SHEETS
from ..player.page import Playback, document, framed
from ..player.payload import Payload, tree_to_json
from ..results.mcts import MCTSTrace
from ..results.showing import playback_of
from . import answers, grading, key, marks
from .blank import blank_layout, blank_scene, searched_layout
from .counted_trees import COUNTS
from .exercise import Exercise
from .mcts import NO_COUNTS, MCTSExercise
from .predict import Question, questions_of
from .unknown_key import asked_of_unknowns

HERE = Path(__file__).parent


def page(exercises: list[Exercise | MCTSExercise], title: str, theme: Theme | None = None) -> str:
    """A complete HTML document."""
    settings = {
        "exercises": [_selection(each) if isinstance(each, MCTSExercise) else _settings(each) for each in exercises],
        "written": answers.WRITTEN,
        "signs": answers.SIGNS,
        "among": answers.AMONG,
        "spellings": answers.SPELLINGS,
        "parts": answers.PARTS,
        "flipped": answers.FLIPPED,
        "noRange": grading.NO_RANGE,
        "noTuple": grading.NO_TUPLE,
        "unreadable": grading.UNREADABLE,
        "unanswered": marks.UNANSWERED,
    }
    css = player_style(SHEETS[-1], HERE / "css/practice.css", theme=theme)
    return document(title, HERE / "js/page.js", settings, css, theme)


def embedded(exercises: list[Exercise | MCTSExercise], title: str) -> str:
    """HTML for a notebook's output, as tall as suits a column about 900 pixels wide."""
    scenes = list(map(_question, exercises))
    stage = max(scene.height * min(1, 860 / scene.width) for scene in scenes)
    below = max(
        110
        if isinstance(each, MCTSExercise) or each.has_unknowns
        else 40 * bool(each.conventions) + 40 * bool(each.depth)
        for each in exercises
    )
    height = round(max(260, min(520, stage))) + 170 + below
    has_counts = any(isinstance(each, MCTSExercise) for each in exercises)
    return framed(page(exercises, title), scenes[0], height, 760 * has_counts)


def _question(exercise: Exercise | MCTSExercise) -> Scene:
    if isinstance(exercise, MCTSExercise):
        return exercise.scene(solved=False)
    return blank_scene(exercise, blank_layout(exercise, _has_windows(exercise)))


def _selection(exercise: MCTSExercise) -> dict[str, Any]:
    """An exercise as the `SelectionData` of js/types.d.ts."""
    record, scene, edges = exercise.record, exercise.scene(False), exercise.edges()
    nodes = [
        {"name": name, "edge": edges.get(node, []), "path": record.path(node), "counts": exercise.counts(node)}
        | {"selected": exercise.selected(node)}
        for node, name in enumerate(exercise.names)
    ]
    return {
        "mode": "selection",
        "title": exercise.title,
        "rule": f"{record.details[0]} · the rollout: {exercise.ending}",
        "replay": playback_of(MCTSTrace(record)).settings(),
        "task": exercise.rules,
        "tree": scene.description,
        "width": scene.width,
        "height": scene.height,
        "shapes": list(map(asdict, scene.shapes)),
        "nodes": nodes,
        "leaves": sorted(edges.keys() - record.parents[:-1], key=lambda node: edges[node][-1]),
        "path": exercise.path,
        "unselected": exercise.selected(None),
        "pattern": COUNTS,
        "noCounts": NO_COUNTS,
    }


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
