"""ttt-viz worksheet: set exercises on paper or as homework, with a separate key, or as a page of practice."""

import argparse
import os

from ..algorithms import DEFAULT, MCTS
from ..algorithms.maxn import MaxN
from ..core.text import count
from ..exercises import practice
from ..exercises.exercise import exercise_algorithms
from ..exercises.generator import MAX_VARIANTS, Constraints
from ..exercises.series import checked_format, key_beside
from ..exercises.worksheet import PAPERS
from ..games.trees import Tree
from ..games.trees.reading import read_file
from . import NO_PRUNE_TIES
from .trees import add_tree_arguments, tree_options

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
    """The command's options."""
    parser.epilog = EXAMPLES
    either_way = argparse.BooleanOptionalAction
    parser.add_argument("trees", nargs="*", metavar="TREE", help="your own trees, as text or files; default: generate")
    parser.add_argument(
        "-o", "--output", metavar="FILE", required=True, help="NAME.pdf, with the key in NAME-key.pdf; or NAME.html"
    )

    asked = parser.add_argument_group("the questions")
    asked.add_argument("-a", "--algorithm", choices=exercise_algorithms(), help="default: alphabeta")
    asked.add_argument("--no-prune-ties", action="store_false", dest="prune_ties", help=NO_PRUNE_TIES)
    asked.add_argument("--windows", action="store_true", help="also ask for α and β")
    asked.add_argument("--extras", action="store_true", help="also ask about reordering, and about a leaf's range")
    add_tree_arguments(asked)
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
    output, hand_in, points = arguments.output, arguments.hand_in, arguments.points
    variants, generated = _variants(arguments)
    suffix = checked_format(output, arguments.trees, hand_in)
    given = {name: value for name in Constraints.__annotations__ if (value := getattr(arguments, name)) is not None}
    options = {
        name: value[0] if isinstance(value, list) and len(value) == 1 else value for name, value in given.items()
    }
    trees = [_tree(source, options.get("root", "max"), arguments) for source in arguments.trees]
    if trees:
        options.pop("root", None)
        shaping = (name for name in (*options, "seed", "questions") if name != "depth")
        if unused := [name for name in shaping if getattr(arguments, name) is not None]:
            raise ValueError(
                f"--{unused[0].replace('_', '-')} is for generated trees. Leave it out, or your own trees."
            )
    elif arguments.players or arguments.rule:
        raise ValueError(f"--{'players' if arguments.players else 'rule'} is for your own trees. Give one.")
    series = practice(
        *trees,
        algorithm=arguments.algorithm or (MaxN.description.name if arguments.players else DEFAULT),
        prune_ties=arguments.prune_ties,
        windows=arguments.windows,
        bounds=arguments.bounds,
        exploration=arguments.exploration,
        winner=arguments.winner,
        seed=arguments.seed,
        count=generated,
        **options,
    )
    series.save(
        output,
        title=arguments.title,
        paper=arguments.paper,
        extras=arguments.extras,
        instructions=arguments.instructions,
        points=points[0] if points and len(points) == 1 else points,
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
    if not arguments.trees and variants * (questions or 1) > MAX_VARIANTS:
        raise ValueError(f"--variants times --questions can be {MAX_VARIANTS} at most. Ask for fewer variants.")
    return variants, None if arguments.trees else variants * (questions or 1)


def _tree(source: str, root: str, arguments: argparse.Namespace) -> Tree | str:
    is_text = any(mark in source for mark in "[({\n") and not os.path.isfile(source)
    if arguments.algorithm == MCTS:
        if stray := [name for name in ("players", "rule", "root") if getattr(arguments, name)]:
            raise ValueError(f"--{stray[0]} is not for --algorithm {MCTS}. Leave it out.")
        return source if is_text else read_file(source)
    options = tree_options(arguments, source, is_file=not is_text)
    return Tree(source, root, **options) if is_text else Tree.load(source, root=root, **options)
