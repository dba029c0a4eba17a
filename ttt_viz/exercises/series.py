"""practice(): one exercise or a series, to show in a notebook, save as a page, or print."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Unpack

from ..algorithms import DEFAULT, MCTS
from ..core.files import FileName, check_destination, checked_suffix, write_all, write_atomically
from ..core.game import Bounds
from ..core.limits import LimitError
from ..core.text import brief
from ..core.text import count as counted
from ..core.warning import warn, warn_unused
from ..results.showing import ThemeName
from .counted_trees import read_counted
from .exercise import Exercise, exercises_for
from .generator import MAX_VARIANTS, Constraints, check_names
from .generator import variants as generated_trees
from .heading import heading_for
from .inputs import options_of_mcts
from .mcts import MCTSExercise, generated
from .unknown_key import asked_of_unknowns


class Practice:
    """Exercises that are marked in the browser. As the last line of a cell, it is the page."""

    def __init__(self, exercises: list[Exercise | MCTSExercise]) -> None:
        if len(exercises) > MAX_VARIANTS:
            raise LimitError(f"a series can hold at most {MAX_VARIANTS} exercises. Split it up.")
        self._exercises = exercises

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

        `points` is what each exercise is worth: one number, or a list. `paper` is "a4" or "letter". With `extras`,
        a worksheet also asks about reordering and about a leaf's range.

        With `hand_in`, the page (hw.html) has no key in it, and the key (hw-key.json) is for `ttt-viz grade`. The
        exercises are dealt in turn to so many `variants`, and a student's ID picks one.
        """
        from ..draw.theme import theme_named
        from .homework.key_file import deal, is_homework_page, replaced_key
        from .page import page
        from .worksheet import worksheet

        suffix, colours = checked_format(file, hand_in=hand_in), theme_named(theme) if theme else None
        title = self._title("homework" if hand_in else "practice") if title is None else str(title)
        if variants != 1 and not hand_in:
            raise ValueError("variants= is for hand_in=True. Without it, every exercise is shown or printed.")
        if suffix == ".html":
            if extras:
                raise ValueError("the extra questions are for printing. Save a .pdf, or leave them out.")
            warn_unused("in a web page", paper=paper != "a4")
        if hand_in:
            from .homework.pages import homework_page

            homework = deal(self._exercises, variants, title, instructions, points)
            files = {Path(file): homework_page(homework, colours), key_beside(file): homework.to_json()}
            write_all(replaced_key(key_beside(file), homework) | files)
            return
        heading = heading_for(len(self._exercises), title, instructions, points)
        if suffix == ".html":
            if (old := Path(file).expanduser()).is_file() and is_homework_page(old.read_bytes()):
                warn(f"{file} was homework to hand in. It is now a page of practice, which holds its answers.")
            write_atomically(file, page(self._exercises, heading, colours))
        else:
            questions, key = worksheet(self._exercises, heading, colours or theme_named("print"), paper, extras)
            write_all({Path(file): questions, key_beside(file): key})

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
        if isinstance(first, MCTSExercise):
            return f"<{self._title()}: a tree of {counted(len(first.names) - 1, 'node')}>"
        return f"<{self._title()}, {first.mode} mode: {first.tree.initial.sketch(70)}>"


def key_beside(file: FileName) -> Path:
    """quiz-key.pdf for quiz.pdf, and hw-key.json for hw.html."""
    path = Path(file)
    return path.with_name(f"{path.stem}-key{'.json' if path.suffix.lower() == '.html' else path.suffix}")


def checked_format(file: FileName, inputs: Sequence[FileName] = (), hand_in: bool = False) -> str:
    """The suffix of a file that exercises can be saved in, together with their key if that stands apart."""
    from .homework.key_file import is_key
    from .worksheet import is_worksheet

    suffix = checked_suffix(file, (".html", ".pdf"), inputs)
    if hand_in and suffix != ".html":
        raise ValueError("homework is handed in from a web page. End the name with .html.")
    if hand_in or suffix == ".pdf":
        check_destination(key_beside(file), inputs=inputs, is_ours=is_key if hand_in else is_worksheet)
    return suffix


def practice(
    *trees: Any,
    algorithm: str = DEFAULT,
    mode: str = "exam",
    prune_ties: bool = True,
    windows: bool = False,
    bounds: Bounds | None = None,
    exploration: float | None = None,
    winner: Any = None,
    seed: int | None = None,
    count: int | None = None,
    **constraints: Unpack[Constraints],
) -> Practice:
    """Exercises on these trees, or on `count` trees made from a `seed`. They need no kernel.

    In "exam" mode the student fills in the whole tree, with `windows` also α and β, and then has it checked.
    In "predict" mode the search stops before each decision and asks. `algorithm` is "alphabeta", "minimax",
    "expectimax", "maxn", or "deepen", which gives an exercise for each round. `bounds` prunes under chance. With trees
    of your own, `depth` is a depth limit, and a tree with unknowns asks about them. A Practice among the trees keeps
    its own options. `generate` describes the constraints.

    With algorithm="mcts", a tree holds wins/visits. The student selects a leaf by UCB1 with C = `exploration`, and
    updates the counts after a rollout that `winner` wins: "MAX", "MIN" or "draw".

    >>> practice([[10, 8], [4, 50]], mode="predict")
    <Alpha-beta practice, predict mode: [[10, 8], [4, 50]]>
    """
    others = {"mode": mode != "exam", "prune_ties": not prune_ties, "windows": windows, "bounds": bounds}
    own = options_of_mcts(algorithm, others | dict.fromkeys(constraints, True), exploration=exploration, winner=winner)
    depth = constraints.pop("depth", None) if trees else None
    given = [*constraints, *(name for name, option in (("seed", seed), ("count", count)) if option is not None)]
    if trees and given:
        check_names(constraints)
        if given == ["root"]:
            raise ValueError(f"root= is for generated trees. Pass tv.Tree(tree, root={brief(constraints['root'])}).")
        raise ValueError(f"{given[0]}= is for generated trees. Pass it or a tree such as {brief(trees[0])}, not both.")
    warn_unused("in predict mode, which always asks for α and β", windows=windows and mode == "predict")
    if not trees:
        how_many, seed = 1 if count is None else count, 0 if seed is None else seed
        if algorithm == MCTS:
            return Practice([*generated(how_many, seed, **own)])
        trees = tuple(generated_trees(how_many, seed, algorithm=algorithm, prune_ties=prune_ties, **constraints))
    exercises: list[Exercise | MCTSExercise] = []
    for tree in trees:
        if isinstance(tree, Practice):
            exercises += tree._exercises
        elif algorithm == MCTS:
            exercises.append(MCTSExercise(read_counted(tree), **own))
        else:
            options = {"prune_ties": prune_ties, "mode": mode, "windows": windows, "bounds": bounds, "depth": depth}
            exercises += (rounds := exercises_for(tree, algorithm, **options))
            if rounds[-1].has_unknowns:
                asked_of_unknowns(rounds[-1])  # What cannot be asked is refused now, not when it is shown.
    return Practice(exercises)
