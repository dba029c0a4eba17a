"""practice(): one exercise or a series, to show in a notebook, save as a page, or print."""

import itertools
import os
import secrets
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Unpack

from ..algorithms import DEFAULT, MCTS
from ..core.errors import InCode, InputError, Option, warn, warn_unused
from ..core.evaluation import Evaluate
from ..core.files import FileName, check_destination, checked_suffix, content_of, kind_of, write_all, write_atomically
from ..core.game import Bounds
from ..core.limits import LimitError
from ..core.text import brief
from ..core.text import count as counted
from ..search.options import Order
from ..view.draw.style import DEFAULT_STYLE, Style
from ..view.showing import ThemeName
from .counted_trees import read_counted
from .earlier_key import EarlierKey
from .generator import MAX_VARIANTS, Constraints, check_names
from .generator import variants as generated_trees
from .heading import heading_for
from .kinds import check_algorithm, given_options, question_on
from .kinds.counts import CountsQuestion, generated
from .kinds.on_a_tree import checked_parts
from .question import Question
from .unfolding import mirrored, worked_trees

if TYPE_CHECKING:
    from ..view.draw.theme import Theme
    from .homework.key_file import Homework

SEEDS = 10**12  # A fresh seed is one of so many that nobody can try them all.
SPARE_SEEDS = 4  # How many seeds may fail. With tight constraints, not every seed gives enough trees.

Exercises = list[Question]


class _Part(NamedTuple):
    """The exercises of one call of `practice`."""

    exercises: Exercises
    seed: int | None = None  # The seed that the user chose, if the trees were generated from one.
    generate: Callable[[int], Exercises] | None = None  # If the user chose no seed: makes the exercises from any.


class Practice:
    """Exercises that are marked in the browser. As the last line of a cell, it is the page."""

    def __init__(self, parts: list[_Part]) -> None:
        self._given = parts
        self._parts = parts  # As they were last saved: beside a key, with other trees where no seed was given.
        if len(self._exercises) > MAX_VARIANTS:
            raise LimitError(f"a series can hold at most {MAX_VARIANTS} exercises. Split it up.")

    @property
    def _exercises(self) -> Exercises:
        return [exercise for part in self._parts for exercise in part.exercises]

    @property
    def trees(self) -> list[Any]:
        """The `Tree` of each exercise. A tree of wins and visits is text."""
        return [exercise.tree for exercise in self._exercises]

    @property
    def tree(self) -> Any:
        """The tree of the first exercise."""
        return self._exercises[0].tree

    def save(
        self,
        file: str | os.PathLike[str],
        *,
        title: str | None = None,
        theme: ThemeName | None = None,
        paper: str = "a4",
        extras: bool = False,
        instructions: str = "",
        points: float | Sequence[float] | None = None,
        hand_in: bool = False,
        variants: int = 1,
    ) -> None:
        """Write a page (.html), or a worksheet (quiz.pdf) with its key beside it (quiz-key.pdf).

        file          its suffix says which to write
        title         by default the algorithm's name
        theme         the colours; by default a page follows the reader's, and a worksheet is for print
        paper         "a4" or "letter"
        extras        whether a worksheet also asks about reordering, and about a leaf's range
        instructions  your own text, above the exercises
        points        what each exercise is worth: one number, or a list
        hand_in       if true, the page (hw.html) has no key in it, and the key (hw-key.json) is for `ttt-viz grade`
        variants      with `hand_in`, the exercises are dealt in turn to so many variants, and a student's ID picks one

        Trees that were generated with no seed are the same for everybody. So before a key is written they are replaced
        by those of a fresh seed, which the key records, or by those of the key that is there already. Afterwards,
        `trees` are those that were saved.
        """
        from ..view.draw.theme import theme_named
        from .homework.key_file import deal
        from .page import page
        from .worksheet import questions_name, worksheet

        suffix = checked_format(file, hand_in=hand_in)
        colours = theme_named(theme) if theme else None
        title = self._title("homework" if hand_in else "practice") if title is None else str(title)
        if variants != 1 and not hand_in:
            raise InputError(
                "only homework is dealt into variants. Otherwise, every exercise is shown or printed.",
                Option("hand_in", value=True),
                Option("variants", "omit"),
            )
        if suffix == ".html":
            if extras:
                raise InputError("the extra questions are for printing.", "save a .pdf", Option("extras", "omit"))
            if paper != "a4":
                warn("the size of the paper has no effect in a web page.", Option("paper", "omit"))
        if suffix == ".html" and not hand_in:
            self._parts = self._given
            heading = heading_for(len(self._exercises), title, instructions, points)
            write_atomically(file, page(self._exercises, heading, colours))
            return
        earlier = EarlierKey.at(key_beside(file))
        if hand_in:
            dealt = partial(deal, variants=variants, title=title, instructions=instructions, points=points)
            seed = self._settle_seed(earlier, lambda exercises: dealt(exercises).name)
            _write_homework(Path(file), replace(dealt(self._exercises), seed=seed), colours, earlier)
        else:
            heading = heading_for(len(self._exercises), title, instructions, points)
            seed = self._settle_seed(earlier, questions_name)
            ink = colours or theme_named("print")
            questions, key = worksheet(self._exercises, heading, ink, paper, extras, seed)
            _write_with_key(Path(file), questions, key, earlier, keep_copy=key != earlier.data)

    def _settle_seed(self, earlier: EarlierKey, name_of: Callable[[Exercises], str]) -> int | None:
        """Give the parts that have no seed the earlier key's, if that makes the same questions, or else a fresh one.

        Return the seed for the key to record.
        """
        if not any(part.generate for part in self._given):
            return next((part.seed for part in self._given if part.seed is not None), None)
        self._parts = self._given
        if name_of(self._exercises) == earlier.questions:  # They were set from the usual seed, and students have them.
            return 0
        if earlier.seed is not None:
            with suppress(ValueError):
                self._generate(earlier.seed)
                if name_of(self._exercises) == earlier.questions:
                    return earlier.seed
        for _ in range(SPARE_SEEDS):
            with suppress(ValueError):
                return self._generate(secrets.randbelow(SEEDS))
        return self._generate(secrets.randbelow(SEEDS))

    def _generate(self, seed: int) -> int:
        """Generate the parts that have no seed afresh: from `seed`, `seed` + 1, and so on. Return `seed`."""
        seeds = itertools.count(seed)
        self._parts = [_Part(part.generate(next(seeds))) if part.generate else part for part in self._given]
        return seed

    def _title(self, kind: str = "practice") -> str:
        titles = {exercise.title for exercise in self._exercises}
        return f"{titles.pop() if len(titles) == 1 else 'Game-tree'} {kind}"

    def _repr_html_(self) -> str:
        from .page import embedded

        return embedded(self._exercises, self._title())

    def __repr__(self) -> str:
        first = self._exercises[0]
        if len(self._exercises) > 1:
            return f"<{self._title()}: {counted(len(self._exercises), 'exercise')}>"
        if isinstance(first, CountsQuestion):
            return f"<{self._title()}: a tree of {counted(len(first.names) - 1, 'node')}>"
        return f"<{self._title()}, {first.mode} mode: {first.tree.initial.sketch(70)}>"


def _write_homework(file: Path, homework: "Homework", theme: "Theme | None", earlier: EarlierKey) -> None:
    """Write a homework's page and key. Points that were edited in an earlier key of the same questions are kept."""
    from .homework.key_file import with_points_kept
    from .homework.pages import homework_page

    posted = content_of(file)
    if kind_of(posted) == "homework" and not earlier.data and homework.name.encode() not in posted:
        raise ValueError(
            f"{file} is a homework whose key is not beside it, and it would get other questions. "
            f"Put {earlier.file} back to write the same again, or delete the page."
        )
    again = with_points_kept(homework, earlier.data) if homework.name == earlier.questions else None
    homework = again or homework
    _write_with_key(file, homework_page(homework, theme), homework.to_json(), earlier, keep_copy=again is None)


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


def practice(
    *trees: Any,
    algorithm: str = DEFAULT,
    mode: str = "exam",
    prune_ties: bool = True,
    windows: bool = False,
    ask: Collection[str] | None = None,
    text: str = "",
    style: Style = DEFAULT_STYLE,
    bounds: Bounds | None = None,
    evaluate: Evaluate | None = None,
    order: Order | None = None,
    fail_hard: bool = False,
    skip_symmetric: bool = False,
    exploration: float | None = None,
    winner: Any = None,
    seed: int | None = None,
    count: int | None = None,
    **constraints: Unpack[Constraints],
) -> Practice:
    """Exercises on these trees, or on `count` trees made from a `seed`. They need no kernel.

    trees        in any form that `Tree` reads, or games. One with unknowns asks about them. A Practice stays as it is
    algorithm    "alphabeta", "minimax", "expectimax", "negamax", "maxn", "mcts", or "deepen", with one for each round
    mode         "exam": fill in the whole tree, then have it checked. "predict": the search asks before each decision
    prune_ties   whether a tie causes a cutoff
    windows      whether an exam also asks for α and β: on entry, or as they end up if the `style` shows that
    ask          which parts: "value" (the root's), "values", "pruned", "leaves" (those read), "move", "windows"
    text         your own wording of the question
    style        a `Style`, for your course's shapes and colours
    bounds       (least, most) of every leaf; with them, chance nodes prune too
    seed, count  with no trees given: the seed to generate trees from, and how many
    constraints  on generated trees, as `generate` describes them. With trees or games of your own, `depth` is a limit

    `evaluate`, `order`, `fail_hard` and `skip_symmetric` are as for the searches.

    With algorithm="mcts", a tree holds wins/visits. The student selects a leaf by UCB1 with C = `exploration`, and
    updates the counts after a rollout that `winner` wins: "MAX", "MIN" or "draw".

    >>> practice([[10, 8], [4, 50]], mode="predict")
    <Alpha-beta practice, predict mode: [[10, 8], [4, 50]]>
    """
    search: dict[str, Any] = {"bounds": bounds, "evaluate": evaluate, "order": order}
    search |= {"fail_hard": fail_hard, "skip_symmetric": skip_symmetric}
    mcts = given_options(exploration=exploration, winner=winner)
    of_trees = search | {"mode": mode != "exam", "prune_ties": not prune_ties, "windows": windows, "ask": ask}
    check_algorithm(algorithm, of_trees | dict.fromkeys(constraints, True), dict.fromkeys(mcts, True))
    parts_asked = None if ask is None else checked_parts(ask)
    depth = constraints.pop("depth", None) if trees else None
    if trees and order == "random" and seed is not None:  # It is the seed of the order.
        search["seed"], seed = seed, None
    given = [*constraints, *(name for name, option in (("seed", seed), ("count", count)) if option is not None)]
    if trees and given:
        check_names(constraints)
        cause = f"the option {given[0]} is for generated trees."
        if given == ["root"]:
            raise InputError(cause, InCode(f"pass tv.Tree(tree, root={brief(constraints['root'])})"))
        raise InputError(cause, Option(given[0], "omit"), "give no trees of your own")
    warn_unused("in predict mode, which always asks for α and β", windows=windows and mode == "predict")

    def exercises_on(tree: Any) -> Exercises:
        if algorithm == MCTS:
            return [CountsQuestion(read_counted(tree), text=text, style=style, **mcts)]
        rounds = worked_trees(tree, algorithm, prune_ties=prune_ties, depth=depth, **search)
        return [question_on(each, mode, parts_asked, windows=windows, text=text, style=style) for each in rounds]

    def generate(seed: int) -> Exercises:
        how_many = 1 if count is None else count
        if algorithm == MCTS:
            return [*generated(how_many, seed, text=text, style=style, **mcts)]
        made = generated_trees(how_many, seed, algorithm=algorithm, prune_ties=prune_ties, **constraints)
        if order == "reversed":  # The constraints hold for a search from the left.
            made = list(map(mirrored, made))
        return [exercise for tree in made for exercise in exercises_on(tree)]

    if seed is not None:
        return Practice([_Part(generate(seed), int(seed))])
    if not trees:
        return Practice([_Part(generate(0), generate=generate)])
    parts: list[_Part] = []
    for tree in trees:
        parts += tree._given if isinstance(tree, Practice) else [_Part(exercises_on(tree))]
    return Practice(parts)
