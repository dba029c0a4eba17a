"""A series of exercises as a page. The browser is sent the keys and the sentences, and searches nothing."""

from collections import Counter
from collections.abc import Sequence
from math import isinf
from typing import Any

from ..view.draw.scene import Scene
from ..view.draw.theme import Theme
from ..view.mcts import MCTSTrace
from ..view.player.assets import script, stylesheet
from ..view.player.page import document, framed
from ..view.player.payload import tree_to_json
from ..view.player.search import SearchPlayback
from ..view.showing import playback_of
from . import answers, grading, key, marks
from .asking import fingerprint, items_of, question_of, subtitle_of
from .blank import blank_layout, blank_scene, predicted_layouts
from .counted_trees import COUNTS
from .exercise import Exercise
from .heading import Heading
from .mcts import NO_COUNTS, MCTSExercise
from .predict import Question, questions_of

KEEPER = "data-ttt-keeper"  # The attribute that marks the element of `keeper_script`.
ON_A_PHONE = 740  # The height of an exercise on a phone, in pixels.
# How js/answers.ts reads what a student writes.
ANSWER_SYNTAX = {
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
    "counts": COUNTS,
    "noCounts": NO_COUNTS,
}


class _ReplayOfExercise(SearchPlayback):
    """The small player beside an exercise. It has no switch for key steps."""

    def key_steps(self) -> bytearray:
        return bytearray()


def page(
    exercises: Sequence[Exercise | MCTSExercise], heading: Heading, theme: Theme | None = None, *, packed: bool = False
) -> str:
    """A page of practice, as a complete HTML document. For a notebook, its script is `packed`."""
    # An exercise keeps its name, and so its answers, when the lecturer changes another one of the series.
    seen: Counter[str] = Counter()
    named = []
    for exercise in exercises:
        name = fingerprint([heading.title, exercise.recipe()])
        seen[name] += 1
        named.append(with_key(exercise) | {"name": f"{name} {seen[name]}"})
    settings = settings_of(named, heading)
    return document(heading.title, "practice", settings, stylesheet("practice", theme), theme, packed=packed)


def settings_of(exercises: list[dict[str, Any]], heading: Heading, first: int = 0) -> dict[str, Any]:
    """What js/page.ts starts from, for exercises that `with_key` has written and named. It opens at index `first`."""
    return {
        "name": fingerprint([each["name"] for each in exercises]),
        "title": heading.title,
        "instructions": heading.instructions,
        "exercises": [each | {"points": heading.points_of(index)} for index, each in enumerate(exercises)],
        "first": first,
        **ANSWER_SYNTAX,
    }


def keeper_script() -> str:
    """The script element by which a page keeps the answers of the exercises in its frames."""
    return f"<script {KEEPER}>{script('keeper')}.start();</script>"


def embedded(exercises: Sequence[Exercise | MCTSExercise], title: str) -> str:
    """HTML for a notebook's output, as tall as suits a column about 900 pixels wide."""
    scenes = list(map(_poster, exercises))
    stage = max(scene.height * min(1, 1000 / scene.width) for scene in scenes)
    below = max(map(_extra_height, exercises))
    height = round(max(260, min(520, stage))) + 190 + below
    return framed(page(exercises, Heading(title), packed=True), scenes[0], height, ON_A_PHONE, keeper_script())


def _extra_height(exercise: Exercise | MCTSExercise) -> int:
    """The pixels that longer instructions, and boxes under the tree, add to an exercise."""
    if isinstance(exercise, MCTSExercise) or exercise.has_unknowns:
        return 110
    return (40 if exercise.conventions else 0) + (40 if exercise.depth else 0)


def _poster(exercise: Exercise | MCTSExercise) -> Scene:
    if isinstance(exercise, MCTSExercise):
        return exercise.scene(solved=False)
    return blank_scene(exercise, blank_layout(exercise, exercise.windows))


def with_key(exercise: Exercise | MCTSExercise) -> dict[str, Any]:
    """The `ExamData`, `PredictData` or `SelectionData` of js/types.d.ts. The caller adds its name and points."""
    if isinstance(exercise, MCTSExercise):
        return question_of(exercise) | {
            "replay": playback_of(MCTSTrace(exercise.record)).settings(),
            "key": [
                {"counts": exercise.counts(n), "selected": exercise.selected(n)} for n in range(len(exercise.names))
            ],
            "path": exercise.path,
            "unselected": exercise.selected(None),
        }
    replay = None if exercise.has_unknowns else _ReplayOfExercise([exercise.record], ["Replay"]).settings()
    if exercise.mode == "predict":
        return {
            "mode": exercise.mode,
            "title": exercise.title,
            "rule": subtitle_of(exercise),
            "replay": replay,
            "trees": list(map(tree_to_json, predicted_layouts(exercise))),
            "questions": list(map(_entry, questions_of(exercise))),
        }
    other = exercise.under_other_tie_rule
    return question_of(exercise) | {
        "replay": replay,
        "key": list(map(_entry, items_of(exercise))),
        "otherKey": list(map(_entry, key.asked(other))) if other else None,
        "rightByOtherRule": key.tie_remark(exercise, key.RIGHT_BY_OTHER_RULE),
        "rightSoFarByOtherRule": key.tie_remark(exercise, key.RIGHT_SO_FAR_BY_OTHER_RULE),
    }


def _entry(entry: key.Item | Question) -> dict[str, Any]:
    """An item of a key, or a question of predict mode, as JSON."""
    traps = [(_wanted(wanted), remark) for wanted, remark in entry.traps]
    return entry._asdict() | {"accepts": list(map(_wanted, entry.accepts)), "traps": traps}


def _wanted(wanted: answers.Wanted) -> Any:
    """An accepted answer as JSON. That has no infinity, but JavaScript's Number() reads the word."""
    if isinstance(wanted, str):
        return wanted
    if isinstance(wanted, answers.Within):
        parts = [[(sign, _wanted(end)) for sign, end in part] for part in wanted.parts]
        return {"name": wanted.name, "parts": parts, "bounds": list(map(_wanted, wanted.bounds))}
    if isinstance(wanted, answers.Form):
        return {"shape": wanted.shape, "numbers": list(map(_wanted, wanted.numbers))}
    value = ("Infinity" if wanted.value > 0 else "-Infinity") if isinf(wanted.value) else wanted.value
    return wanted._asdict() | {"value": value}
