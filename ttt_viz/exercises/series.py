"""practice(): one exercise or a series, to show in a notebook, save as a page, or print."""

import os
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache, wraps
from pathlib import Path
from typing import Any, ParamSpec, Unpack

from ..algorithms import DEFAULT, MCTS
from ..core.errors import InCode, InputError, Option, warn, warn_unused
from ..core.evaluation import Evaluate
from ..core.files import write_atomically
from ..core.game import Bounds
from ..core.limits import LimitError
from ..core.text import brief
from ..core.text import count as counted
from ..search.options import Order
from ..view.draw.style import DEFAULT_STYLE, Style
from ..view.draw.theme import theme_named
from ..view.showing import ThemeName
from .counted_trees import read_counted
from .dealing import Part, generated, questions_in, seeds_from, variants_by_count, with_extras
from .generator import MAX_VARIANTS, Constraints, check_names, check_variants
from .generator import variants as generated_trees
from .heading import heading_for
from .kinds import check_algorithm, given_options, question_on
from .kinds.counts import CountsQuestion
from .kinds.counts import generated as generated_counts
from .kinds.on_a_tree import checked_parts
from .question import Question
from .setting import checked_format, set_homework, set_paper
from .unfolding import mirrored, worked_trees

Arguments = ParamSpec("Arguments")


class Practice:
    """Exercises that are marked in the browser. As the last line of a cell, it is the page."""

    _call: tuple[tuple[Any, ...], dict[str, Any]]  # The trees and the options that `practice` was given.

    def __init__(self, parts: list[Part]) -> None:
        self._given = generated(parts, seeds_from(0, parts))
        self._parts = self._given  # As they were last saved: beside a key, with other trees where no seed was given.
        if len(self._exercises) > MAX_VARIANTS:
            raise LimitError(f"a series can hold at most {MAX_VARIANTS} exercises. Split it up.")

    @property
    def _exercises(self) -> list[Question]:
        return questions_in(self._parts)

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
        variants: int | None = None,
    ) -> None:
        """Write a page (.html), or a worksheet (quiz.pdf) with its key beside it (quiz-key.pdf).

        file          its suffix says which to write
        title         by default the algorithm's name
        theme         the colours; by default a page follows the reader's, and a worksheet is for print
        paper         "a4" or "letter"
        extras        whether to ask also about reordering, and about a leaf's range
        instructions  your own text, above the exercises
        points        what a question is worth: one number, or one for each question that a student gets
        hand_in       if true, the page (hw.html) has no key in it, and the key (hw-key.json) is for `ttt-viz grade`
        variants      how many versions a worksheet or a homework has; by default a worksheet's `count`, or else one

        Each student gets one variant. A question on a tree of your own is the same in every variant, and a generated
        question has another tree in each. Trees generated with a `count` are dealt out like cards: with count=6 and
        variants=3, each variant gets two. Your own trees are dealt out in that way too if nothing is generated.

        Trees that were generated with no seed are the same for everybody. So before a key is written they are replaced
        by those of a fresh seed, which the key records, or by those of the key that is there already. Afterwards,
        `trees` are those that were saved.
        """
        from .page import page

        suffix = checked_format(file, hand_in=hand_in)
        colours = theme_named(theme) if theme else None
        title = self._title("homework" if hand_in else "practice") if title is None else str(title)
        heading: dict[str, Any] = {"title": title, "instructions": instructions, "points": points}
        if variants is not None:
            check_variants(variants, seed=0)
        if suffix == ".pdf":
            variants = variants or variants_by_count(self._given)
            self._parts = set_paper(Path(file), self._given, variants, extras, colours, paper, **heading)
            return
        if paper != "a4":
            warn("the size of the paper has no effect in a web page.", Option("paper", "omit"))
        if hand_in:
            self._parts = set_homework(Path(file), self._given, variants or 1, extras, colours, **heading)
            return
        if variants not in (None, 1):
            cause = "a page of practice shows every exercise, so it has no variants."
            raise InputError(cause, Option("hand_in", value=True), "save a .pdf", Option("variants", "omit"))
        self._parts = self._given
        exercises = questions_in(with_extras(self._given) if extras else self._given)
        write_atomically(file, page(exercises, heading_for(len(exercises), **heading), colours))

    def _with_options(self, shared: dict[str, Any]) -> "Practice":
        """These exercises with the options of a series that they join. An option that they set themselves stays."""
        trees, own = self._call
        if shared.keys() <= own.keys():
            return self
        try:
            if trees and practice(*trees, **own)._recipes() != self._recipes():
                raise InputError("its tree or game has been changed since it was set.")
            return practice(*trees, **shared | own)
        except InputError as error:
            cause = f"the series cannot pass its options on to one of its questions: {error.cause}"
            raise InputError(cause, "give them to each question that they suit, and not to the series") from None

    def _recipes(self) -> list[dict[str, Any]]:
        return [question.recipe() for question in questions_in(self._given)]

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


def _joining_series(make: Callable[Arguments, Practice]) -> Callable[Arguments, Practice]:
    """Let `make` take a Practice in place of a tree. Only a wrapper can tell an option that is given from a default."""

    @wraps(make)
    def joined(*trees: Any, **options: Any) -> Practice:
        if not any(isinstance(tree, Practice) for tree in trees):
            series = make(*trees, **options)
        elif options.get("seed") is not None:
            raise InputError("with one seed, the parts of a series could get the same trees.", "give each its own")
        else:
            members = [
                each._with_options(options) if isinstance(each, Practice) else joined(each, **options) for each in trees
            ]
            series = Practice([part for member in members for part in member._given])
        series._call = trees, options
        return series

    return joined


@_joining_series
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

    trees        in any form that `Tree` reads, or games. One with unknowns asks about them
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

    To make a series, give practices in place of trees. An option of the series holds for each of them that does not
    set it itself. Only a `seed` must be given to each.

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
    if evaluate is not None and not trees:
        raise InputError("generated trees have a value at every leaf.", Option("evaluate", "omit"))
    warn_unused("in predict mode, which always asks for α and β", windows=windows and mode == "predict")

    def exercises_on(tree: Any) -> list[Question]:
        if algorithm == MCTS:
            return [CountsQuestion(read_counted(tree), text=text, style=style, **mcts)]
        rounds = worked_trees(tree, algorithm, prune_ties=prune_ties, depth=depth, **search)
        return [question_on(each, mode, parts_asked, windows=windows, text=text, style=style) for each in rounds]

    @lru_cache(maxsize=2)  # A part is asked for its trees again in each series that it joins.
    def generate(seed: int, how_many: int) -> list[Question]:
        if algorithm == MCTS:
            return [*generated_counts(how_many, seed, text=text, style=style, **mcts)]
        made = generated_trees(how_many, seed, algorithm=algorithm, prune_ties=prune_ties, **constraints)
        if order == "reversed":  # The constraints hold for a search from the left.
            made = list(map(mirrored, made))
        return [exercise for tree in made for exercise in exercises_on(tree)]

    if not trees:
        check_variants(1 if count is None else count, 0 if seed is None else seed)
        return Practice([Part([], generate, None if seed is None else int(seed), count)])
    return Practice([Part(exercises_on(tree)) for tree in trees])
