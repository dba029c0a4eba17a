"""A series of exercises as a page. The browser is sent the keys and the sentences, and searches nothing."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import ceil, isinf
from typing import Any

from ..view.draw.scene import Scene
from ..view.draw.style import DEFAULT_STYLE
from ..view.draw.theme import LIGHT, Theme
from ..view.player.assets import script, stylesheet, variables
from ..view.player.page import document, framed, image, preview_of
from .heading import Heading
from .question import Field, Key, Question, fingerprint

KEEPER = "data-ttt-keeper"  # The attribute that marks the element of `keeper_script`.
LINE, ROW = 22, 44  # The height in pixels of a line of text, and of a row of controls.


def page(exercises: Sequence[Question], heading: Heading, theme: Theme | None = None) -> str:
    """A page of practice, as a complete HTML document."""
    settings = settings_of(_named(exercises, heading, theme), heading)
    preview = question_preview(heading, exercises, 0, blank_image(exercises[0], theme))
    return document(heading.title, "practice", settings, stylesheet("practice", theme), theme, preview=preview)


def blank_image(question: Question, theme: Theme | None = None) -> str:
    """A question's picture as an <img>, with no answer in it."""
    return image(question.scene(solved=False), theme=theme or LIGHT)


def question_preview(heading: Heading, questions: Sequence[Question], index: int, picture: str) -> str:
    """What a page shows where scripts are off: its heading, and the question at `index` with its `blank_image`."""
    question = questions[index]
    number = f"Question {index + 1} of {len(questions)}" if len(questions) > 1 else ""
    about = " · ".join(filter(None, [number, question.title, question.details]))
    return preview_of(heading.title, [heading.instructions, about, question.text], picture)


def _named(exercises: Sequence[Question], heading: Heading, theme: Theme | None = None) -> list[dict[str, Any]]:
    """Each exercise with its key, and with the name under which its answers are kept."""
    # An exercise keeps its name, and so its answers, when the lecturer changes another one of the series.
    seen: Counter[str] = Counter()
    named = []
    for exercise in exercises:
        name = fingerprint([heading.title, exercise.recipe()])
        seen[name] += 1
        named.append(with_key(exercise, theme) | {"name": f"{name} {seen[name]}"})
    return named


def settings_of(exercises: list[dict[str, Any]], heading: Heading, first: int = 0) -> dict[str, Any]:
    """What js/page.ts starts from, for exercises that `with_key` has written and named. It opens at index `first`."""
    return {
        "name": fingerprint([each["name"] for each in exercises]),
        "title": heading.title,
        "instructions": heading.instructions,
        "exercises": [each | {"points": heading.points_of(index)} for index, each in enumerate(exercises)],
        "first": first,
    }


def keeper_script() -> str:
    """The script element by which a page keeps the answers of the exercises in its frames."""
    return f"<script {KEEPER}>{script('keeper')}.start();</script>"


def embedded(exercises: Sequence[Question], title: str) -> str:
    """HTML for a notebook's output, as tall as suits a column about 900 pixels wide."""
    heading = Heading(title)
    named, scenes = _named(exercises, heading), [exercise.scene(solved=False) for exercise in exercises]
    in_a_column, on_a_phone = map(max, zip(*map(_heights, exercises, named, scenes), strict=True))
    html = document(title, "practice", settings_of(named, heading), stylesheet("practice"), packed=True)
    return framed(html, scenes[0], in_a_column, on_a_phone, keeper_script(), _in_print(exercises[0].on_paper()))


def _in_print(question: Question) -> str:
    """What a question asks, as on a worksheet. It tells no answer."""
    about = " · ".join(filter(None, [question.title, question.details, question.rules]))
    tasks = " ".join(task.on_paper for task in question.tasks)
    return "\n".join(filter(None, [question.text, about, tasks]))


def _heights(question: Question, shown: dict[str, Any], scene: Scene) -> tuple[int, int]:
    """About how many pixels a question needs in a notebook's column, and on a phone. `shown` is its JSON."""
    picture = shown["picture"]
    tree = max(260, min(520, round(scene.height * min(1, 1000 / scene.width))))
    placed = [*picture.get("places", ()), *picture.get("labels", ())]
    lines = sum(field.name not in placed for field in question.fields) if question.mode == "exam" else 0
    rows = 2 if any(field.depends_on for field in question.fields) else 1

    def words(letters_to_a_line: int) -> int:
        wording = sum(ceil(1.25 * len(line) / letters_to_a_line) or 1 for line in question.text.splitlines())
        return LINE * (wording + max(3, ceil(len(shown["instructions"]) / letters_to_a_line)))

    in_a_column = tree + words(95) + ROW * (2 + rows + ceil(lines / 2))
    on_a_phone = 300 + words(38) + ROW * (5 + 2 * rows + lines)
    return in_a_column, on_a_phone


def without_key(question: Question, theme: Theme | None = None) -> dict[str, Any]:
    """The `Question` of js/types.d.ts, which tells no answer. The caller adds its name and points."""
    instructions = dict.fromkeys([question.rules, *(task.on_screen for task in question.tasks)])
    return {
        "mode": question.mode,
        "title": question.title,
        "details": question.details,
        "text": question.text,
        "style": "" if question.style == DEFAULT_STYLE else variables(theme, question.style),
        "instructions": " ".join(filter(None, instructions)),
        "picture": question.picture(),
        "fields": list(map(_blank_field, question.fields)),
    }


def with_key(question: Question, theme: Theme | None = None) -> dict[str, Any]:
    """The `ExamData` or `PredictData` of js/types.d.ts. The caller adds its name and points."""
    replay = question.replay()
    return without_key(question, theme) | {"key": key_to_json(question.key), "replay": replay and replay.settings()}


def _blank_field(field: Field) -> Any:
    shown = {name: getattr(field, name) for name in ("name", "part", "vertex", "about", "syntax", "choices")}
    return to_json(
        shown | {"covered_by": field.covered_by, "depends_on": field.depends_on, "shown_after": [*field.after]}
    )


def key_to_json(key: Key) -> dict[str, Any]:
    """The `Key` of js/types.d.ts."""
    fields = []
    for field in key.fields:
        secret = {"answer": field.answer, "after": field.after, "cutoff": field.cutoff}
        fields.append(_blank_field(field) | to_json(secret) | {"task": field.task.name, "weight": field.task.weight})
    rival = key.rival and key.rival._asdict() | {"key": key_to_json(key.rival.key)}
    return {"fields": fields, "method": to_json(key.method), "rival": rival}


def to_json(thing: Any) -> Any:
    """Named tuples as objects. JSON has no infinity, but JavaScript's Number() reads the word."""
    if hasattr(thing, "_asdict"):
        thing = thing._asdict()
    if isinstance(thing, Mapping):
        return {name: to_json(each) for name, each in thing.items()}
    if isinstance(thing, tuple | list):
        return list(map(to_json, thing))
    if isinstance(thing, float) and isinf(thing):
        return "Infinity" if thing > 0 else "-Infinity"
    return thing
