"""A homework, and the file that the lecturer keeps of it. docs/reference/formats.md has the format."""

import json
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from ...core.errors import InputError, Option, warn
from ...core.files import FileName, kind_of, mark
from ...core.text import brief
from ...games.trees import rules_of
from ...games.trees.kinds import RULES
from ..dealing import Variant
from ..generator import MAX_VARIANTS
from ..heading import Heading, heading_for
from ..kinds.on_a_tree import TreeQuestion
from ..question import Question, fingerprint
from ..worked_tree import FROM_THE_LEFT
from .stored_question import listed_answers, question_from, recipe_in, stored

KIND = mark("homework key")
FORMAT = 1
MAX_KEY_BYTES = 50_000_000
POINTS = 10  # For a question, unless the lecturer says otherwise.


@dataclass(frozen=True)
class Homework:
    """Variants with equally many questions, of which each student gets one."""

    variants: list[Variant]
    heading: Heading
    name_in_key: str = ""  # Its name, if it was loaded from a key file.
    seed: int | None = None  # The seed from which its trees were generated.
    points_as_set: tuple[float, ...] = ()  # As given when it was set. Those in the key may have been edited since.

    @cached_property
    def name(self) -> str:
        """The fingerprint of the questions alone, so that the title, instructions and points can be corrected later."""
        return self.name_in_key or fingerprint([[each.recipe() for each in variant] for variant in self.variants])

    def to_json(self) -> str:
        """The text of the key file."""
        key = {
            "kind": KIND,
            "format": FORMAT,
            "homework": self.name,
            "seed": self.seed,
            "title": self.heading.title,
            "points": self.heading.points,
            "points_as_set": self.points_as_set,
            "variants": [list(map(stored, variant)) for variant in self.variants],
        }
        return json.dumps(key, indent=1, ensure_ascii=False).encode(errors="backslashreplace").decode() + "\n"


def homework_of(variants: list[Variant], title: str, instructions: Any, points: Any) -> Homework:
    """The homework with these variants, if all their questions can be handed in."""
    for variant in variants:
        for question in variant:
            _check_fit(question)
    heading = heading_for(len(variants[0]), title, instructions, POINTS if points is None else points)
    return Homework(variants, heading, points_as_set=heading.points if points is not None else ())


def _check_fit(exercise: Question) -> None:
    if exercise.mode != "exam":
        raise InputError(
            "predict mode tells each answer as it goes, so it cannot be handed in.", Option("mode", value="exam")
        )
    rules = rules_of(exercise.tree) if isinstance(exercise, TreeQuestion) else {}
    if own := [name for name, rule in rules.items() if RULES.get(name) is not rule]:
        raise ValueError(
            f"a key file holds no code, so it cannot hold your rule {own[0]}. "
            "Use median (statistics.median), sum or product (math.prod), or print the exercise."
        )


def with_points_kept(homework: Homework, earlier_key: bytes) -> Homework | None:
    """The homework with its earlier key's points, unless it is now set with others. None if that key is damaged."""
    try:
        key = json.loads(earlier_key)
        kept = heading_for(len(homework.variants[0]), "", "", key["points"] or 0).points
    except (ValueError, TypeError, KeyError, RecursionError):
        return None
    as_set = key.get("points_as_set", [])
    if homework.points_as_set and list(homework.points_as_set) != as_set:
        return homework
    if homework.points_as_set and homework.points_as_set != kept:
        warn("the points that were given have no effect, since those in the key have been edited. Edit them there.")
    return replace(homework, heading=replace(homework.heading, points=kept), points_as_set=as_set)


def load(file: FileName) -> Homework:
    """The homework of a key file. Its searches are run again, and compared with the answers that it lists."""
    with Path(file).expanduser().open("rb") as stream:
        data = stream.read(MAX_KEY_BYTES + 1)
    if len(data) > MAX_KEY_BYTES:
        raise ValueError(f"{file} is too large to be a key. Give the key first, and then the answers.")
    try:
        key = json.loads(data)
    except (ValueError, RecursionError) as error:
        if kind_of(data) == "homework key":
            raise ValueError(f"{file} is damaged: {error}. Write the homework again, with the same options.") from None
        key = None
    if not isinstance(key, dict) or key.get("kind") != KIND:
        raise ValueError(
            f"{file} is not a homework key. Give the NAME-key.json that --hand-in wrote, then the answers."
        )
    if key.get("format") != FORMAT:
        raise ValueError(f"{file} is in format {brief(key.get('format'))}, and this reads {FORMAT}. Upgrade ttt_viz.")
    try:
        return _homework(key, file)
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        why = f"it lacks {error}." if isinstance(error, KeyError) else str(error)
        raise ValueError(f"{file} is damaged: {why} Write the homework again, with the same options.") from None


def _homework(key: dict[str, Any], file: FileName) -> Homework:
    written = key["variants"]
    if len({len(variant) for variant in written}) != 1 or not 0 < len(written) * len(written[0]) <= MAX_VARIANTS:
        raise ValueError(f"its variants must have as many questions each, and 1 to {MAX_VARIANTS} in all.")
    recipes = [list(map(recipe_in, variant)) for variant in written]
    if fingerprint(recipes) != key["homework"]:
        raise ValueError("its questions are no longer those of the page.")
    variants = [list(map(question_from, variant)) for variant in written]
    for number, (variant, entries) in enumerate(zip(variants, written, strict=True), 1):
        if _bare(list(map(listed_answers, variant))) != _bare([each["answers"] for each in entries]):
            warn(f"the answers that {file} lists for variant {number} have no effect: they are not the search's.")
    return Homework(variants, heading_for(len(written[0]), str(key["title"]), "", key["points"] or 0), key["homework"])


def _bare(answers: list[list[str]]) -> str:
    """Listed answers as text to compare. Earlier releases did not say from which side moves are numbered."""
    return json.dumps(answers).replace(FROM_THE_LEFT, "")
