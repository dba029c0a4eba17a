"""Setting questions for credit: a paper or a homework, and beside it a key that is never lost.

Trees that were generated with no seed are the same for everybody who has ttt_viz. So they are replaced by those of a
fresh seed, which only the key records, or by those of the key that is there already.
"""

import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import repeat
from pathlib import Path
from typing import Any

from ..core.errors import InputError, Option, warn
from ..core.files import FileName, check_destination, checked_suffix, content_of, kind_of, write_all
from ..view.draw.theme import PRINT, Theme
from .dealing import Part, deal, generated, questions_in, seeds_from, with_extras
from .earlier_key import EarlierKey, paper_key_mark
from .heading import heading_for
from .question import fingerprint

SEEDS = 10**12  # A fresh seed is one of so many that nobody can try them all.
SPARE_SEEDS = 4  # How many seeds may fail. With tight constraints, not every seed gives enough trees.


def set_paper(
    file: Path, given: list[Part], variants: int, extras: bool, theme: Theme | None, paper: str, **heading: Any
) -> list[Part]:
    """Write a paper and its key, and return the parts as they were set. `heading` is for `heading_for`."""
    from .worksheet import worksheet

    def name_of(parts: list[Part]) -> str:
        return fingerprint([question.recipe() for question in questions_in(parts)])

    earlier = EarlierKey.at(key_beside(file))
    parts, seed = _as_in_key(given, variants, earlier, name_of) or _afresh(given, variants)
    printed = [replace(part, questions=[each.on_paper() for each in part.questions]) for part in parts]
    dealt = deal(with_extras(printed) if extras else printed, variants)
    mark = paper_key_mark(name_of(parts), seed)
    sheets, key = worksheet(dealt, heading_for(len(dealt[0]), **heading), theme or PRINT, paper, seed, mark)
    _write_with_key(file, sheets, key, earlier, keep_copy=key != earlier.data)
    return parts


def set_homework(
    file: Path, given: list[Part], variants: int, extras: bool, theme: Theme | None, **heading: Any
) -> list[Part]:
    """Write a homework's page and its key, and return the parts as they were set. `heading` is for `homework_of`.

    Points that were edited in an earlier key of the same questions are kept.
    """
    from .homework.key_file import Homework, homework_of, with_points_kept
    from .homework.pages import homework_page

    def homework_from(parts: list[Part]) -> Homework:
        return homework_of(deal(with_extras(parts) if extras else parts, variants), **heading)

    def name_of(parts: list[Part]) -> str:
        return homework_from(parts).name

    earlier = EarlierKey.at(key_beside(file))
    same = _as_in_key(given, variants, earlier, name_of) or _as_in_old_key(given, earlier, name_of)
    parts, seed = same or _afresh(given, variants)
    homework = replace(homework_from(parts), seed=seed)
    posted = content_of(file)
    if kind_of(posted) == "homework" and not earlier.data and homework.name.encode() not in posted:
        raise ValueError(
            f"{file} is a homework whose key is not beside it, and it would get other questions. "
            f"Put {earlier.file} back to write the same again, or delete the page."
        )
    again = with_points_kept(homework, earlier.data) if same else None
    homework = again or homework
    _write_with_key(file, homework_page(homework, theme), homework.to_json(), earlier, keep_copy=again is None)
    return parts


# The seed.

Seeded = tuple[list[Part], int | None]  # Parts with their trees, and the seed for the key to record.
NameOf = Callable[[list[Part]], str]  # The fingerprint that a key of these parts would have.


def _seeded(given: list[Part], variants: int, seed: int) -> Seeded:
    parts = generated(given, seeds_from(seed, given), variants)
    if any(part.needs_seed for part in given):
        return parts, seed
    return parts, next((part.seed for part in given if part.seed is not None), None)


def _afresh(given: list[Part], variants: int) -> Seeded:
    for _ in range(SPARE_SEEDS):
        with suppress(ValueError):
            return _seeded(given, variants, secrets.randbelow(SEEDS))
    return _seeded(given, variants, secrets.randbelow(SEEDS))


def _as_in_key(given: list[Part], variants: int, earlier: EarlierKey, name_of: NameOf) -> Seeded | None:
    """The parts from the earlier key's seed, if that makes its questions."""
    if earlier.questions:
        with suppress(ValueError):
            parts, seed = _seeded(given, variants, earlier.seed or 0)
            if name_of(parts) == earlier.questions:
                return parts, seed
    return None


def _as_in_old_key(given: list[Part], earlier: EarlierKey, name_of: NameOf) -> Seeded | None:
    """The parts as earlier releases set them, if that makes the key's questions, which students may be working on.

    Those releases shared out all trees as if they were the lecturer's own. The first gave every part the seed 0.
    """
    if earlier.questions:
        with suppress(ValueError):
            seeds = seeds_from(earlier.seed, given) if earlier.seed else repeat(0)
            parts = [Part(questions_in(generated(given, seeds)))]
            if name_of(parts) == earlier.questions:
                return parts, earlier.seed
    return None


# The files.


def _write_with_key(file: Path, questions: str | bytes, key: str | bytes, earlier: EarlierKey, keep_copy: bool) -> None:
    """Write the questions and their key together. With `keep_copy`, an earlier key is kept under another name."""
    files = {file: questions, earlier.file: key}
    if not (earlier.data and keep_copy):
        write_all(files)
        return
    copy = earlier.name_of_copy()
    write_all({copy: earlier.data, **files})
    again = "" if earlier.seed is None else f" Its questions come from the seed {earlier.seed}."
    warn(f"the earlier {earlier.file} differs from the new one, and is kept as {copy}.{again}")


def key_beside(file: FileName) -> Path:
    """The name of a file's key: quiz-key.pdf for quiz.pdf, and hw-key.json for hw.html."""
    path = Path(file)
    return path.with_name(f"{path.stem}-key{'.json' if path.suffix.lower() == '.html' else path.suffix}")


def checked_format(file: FileName, inputs: Sequence[FileName] = (), hand_in: bool = False) -> str:
    """The suffix of the file, once it is known that the exercises and their key may be written there.

    `inputs` are the files that the trees are read from, and `hand_in` says that the file is to be homework.
    """
    suffix = checked_suffix(file, (".html", ".pdf"), inputs)
    if hand_in and suffix != ".html":
        raise ValueError("homework is handed in from a web page. End the name with .html.")
    existing = kind_of(content_of(file))
    if suffix == ".pdf" and existing == "paper key":
        raise ValueError(f"{file} is the key to a worksheet. Name the worksheet itself, or choose another name.")
    if hand_in or suffix == ".pdf":
        check_destination(key_beside(file), inputs=inputs, replaces="homework key" if hand_in else "paper key")
    elif existing == "homework" or kind_of(content_of(key_beside(file))) == "homework key":
        raise InputError(
            f"{file} is homework to hand in, and a page of practice would hold the answers.",
            Option("hand_in", value=True),
            "choose another name",
        )
    return suffix
