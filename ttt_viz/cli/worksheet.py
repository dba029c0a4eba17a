"""ttt-viz worksheet: set exercises on paper or as homework, with a separate key, or as a page of practice."""

import argparse
import os
from typing import Any

from ..algorithms import DEFAULT, MCTS
from ..algorithms.maxn import MaxN
from ..core.text import count
from ..exercises import practice
from ..exercises.generator import MAX_VARIANTS, Constraints
from ..exercises.kinds import question_algorithms
from ..exercises.series import checked_format, key_beside
from ..games.trees import Tree
from ..games.trees.reading import read_file
from ..view.draw.pages import PAPERS
from .messages import given_flag
from .options import add_tree_options, looks_like_a_tree, read_tree

HOMEWORK_VARIANTS = 30

EXAMPLES = """\
examples:
  ttt-viz worksheet --variants 30 -o quiz.pdf
  ttt-viz worksheet --hand-in --questions 3 --points 10 --title "Homework 2" -o hw.html
  ttt-viz worksheet --depth 4 --cutoffs 3 --deep-cutoff --windows --extras -o exam.pdf
  ttt-viz worksheet --algorithm expectimax --branching 3 3 --values 0 15 -o chance.pdf
  ttt-viz worksheet "[[3,12,8],[2,4,6],[14,5,2]]" tree.txt -o mine.pdf
  ttt-viz worksheet "[[3,12],[?x,4]]" "[[[?,?],[?,?]],[[?,?],[?,?]]]" -o unknowns.pdf
  ttt-viz worksheet --algorithm mcts --exploration 1 --variants 5 -o ucb1.pdf
  ttt-viz worksheet --variants 10 -o practice.html"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EXAMPLES
    either_way = argparse.BooleanOptionalAction
    parser.add_argument("trees", nargs="*", metavar="TREE", help="your own trees, as text or files; default: generate")
    parser.add_argument(
        "-o", "--output", metavar="FILE", required=True, help="NAME.pdf, with the key in NAME-key.pdf; or NAME.html"
    )

    asked = parser.add_argument_group("the questions")
    asked.add_argument("-a", "--algorithm", choices=question_algorithms(), help="default: alphabeta")
    asked.add_argument("--windows", action="store_true", help="also ask for α and β")
    asked.add_argument("--extras", action="store_true", help="also ask about reordering, and about a leaf's range")
    add_tree_options(asked)
    asked.add_argument("--exploration", type=float, metavar="C", help="for mcts; default: the square root of 2")
    asked.add_argument(
        "--winner", choices=("max", "min", "draw"), type=str.lower, help="of mcts's rollout; default: max"
    )

    sheet = parser.add_argument_group("the sheet")
    sheet.add_argument("--title")
    sheet.add_argument("--instructions", metavar="TEXT", default="", help="your own, above the exercise")
    sheet.add_argument(
        "--points", type=float, nargs="+", metavar="N", help="for every exercise, or one number for each"
    )
    sheet.add_argument("--paper", choices=PAPERS, default="a4", help="default: a4")
    sheet.add_argument(
        "--hand-in", action="store_true", help="a page with no key in it, and NAME-key.json for `ttt-viz grade`"
    )
    sheet.add_argument("--questions", type=int, metavar="N", help="of generated homework, for each student; default: 1")

    trees = parser.add_argument_group("the trees")
    trees.add_argument(
        "--variants", type=int, metavar="N", help=f"default: 1, or {HOMEWORK_VARIANTS} of generated homework"
    )
    trees.add_argument("--seed", type=int, help="default: a fresh one, which the key records; 0 for a page of practice")
    trees.add_argument("--branching", type=int, nargs="+", metavar="B", help="one, or one a level; default: 3 2 2")
    trees.add_argument("--depth", type=int, help="of generated trees; for your own, a depth limit")
    trees.add_argument("--values", type=int, nargs=2, metavar=("LOW", "HIGH"))
    trees.add_argument("--root", choices=("max", "min"))
    trees.add_argument("--cutoffs", type=int, nargs="+", metavar="N", help="how many, or the fewest and the most")
    trees.add_argument("--deep-cutoff", action=either_way, help="a cutoff by a bound from three plies up")
    trees.add_argument("--ties", action=either_way, help="the tie rule matters; or no two leaves are equal")


def run(arguments: argparse.Namespace) -> None:
    """Write the files, and say which."""
    output, hand_in = arguments.output, arguments.hand_in
    variants, trees_to_generate = _variants(arguments)
    suffix = checked_format(output, arguments.trees, hand_in)
    trees = [_tree(source, arguments) for source in arguments.trees]
    given = [name for name in Constraints.__annotations__ if getattr(arguments, name) is not None]
    constraints = {name: _one_or_many(getattr(arguments, name)) for name in given}
    if trees:
        constraints.pop("root", None)  # The trees were read with it.
        only_for_generated = [name for name in (*constraints, "seed", "questions") if name != "depth"]
        if flag := given_flag(arguments, only_for_generated):
            raise ValueError(f"{flag} is for generated trees. Leave it out, or your own trees.")
    elif flag := given_flag(arguments, ["players", "rules"]):
        raise ValueError(f"{flag} is for your own trees. Give one.")
    series = practice(
        *trees,
        algorithm=arguments.algorithm or (MaxN.description.name if arguments.players else DEFAULT),
        prune_ties=arguments.prune_ties,
        windows=arguments.windows,
        bounds=arguments.bounds,
        exploration=arguments.exploration,
        winner=arguments.winner,
        seed=arguments.seed,
        count=trees_to_generate,
        **constraints,
    )
    series.save(
        output,
        title=arguments.title,
        paper=arguments.paper,
        extras=arguments.extras,
        instructions=arguments.instructions,
        points=_one_or_many(arguments.points),
        hand_in=hand_in,
        variants=variants,
    )
    if hand_in:
        questions = count(len(series.trees) // variants, "question")
        print(f"Wrote {count(variants, 'variant')} of {questions} to {output}, for the students.")
        print(f"Keep {key_beside(output)} to yourself: `ttt-viz grade` needs it.")
    else:
        key = f", and the key to {key_beside(output)}" if suffix == ".pdf" else ""
        print(f"Wrote {count(len(series.trees), 'exercise')} to {output}{key}.")


def _one_or_many(value: Any) -> Any:
    """A flag that takes several numbers gives a list. Python's option takes a single number bare."""
    return value[0] if isinstance(value, list) and len(value) == 1 else value


def _variants(arguments: argparse.Namespace) -> tuple[int, int | None]:
    """How many variants a homework has, and how many trees to generate."""
    variants, questions = arguments.variants, arguments.questions
    if not arguments.hand_in:
        if questions is not None:
            raise ValueError("--questions is for --hand-in. Use --variants.")
        if arguments.trees and variants is not None:
            raise ValueError("--variants is for generated trees. Leave it out, or your own trees.")
        return 1, variants
    if variants is None:
        variants = 1 if arguments.trees else HOMEWORK_VARIANTS
    for name, number in (("variants", variants), ("questions", questions)):
        if number is not None and number < 1:
            raise ValueError(f"--{name} must be 1 or more, not {number}.")
    if arguments.trees:
        return variants, None
    total = variants * (questions or 1)
    if total > MAX_VARIANTS:
        raise ValueError(f"--variants times --questions can be {MAX_VARIANTS} at most. Ask for fewer variants.")
    return variants, total


def _tree(source: str, arguments: argparse.Namespace) -> Tree | str:
    """One of the user's own trees. One for MCTS holds wins and visits, so it is left as text for `practice` to read."""
    is_file = os.path.isfile(source) or not looks_like_a_tree(source)
    if arguments.algorithm != MCTS:
        return read_tree(source, arguments, is_file=is_file, root=arguments.root or "max")
    if flag := given_flag(arguments, ["players", "rules", "root"]):
        raise ValueError(f"{flag} is not for --algorithm {MCTS}. Leave it out.")
    return read_file(source) if is_file else source
