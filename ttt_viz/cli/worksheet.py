"""ttt-viz worksheet: set exercises on paper or as homework, with a separate key, or as a page of practice."""

import argparse
import os
from typing import Any

from ..algorithms import DEFAULT, MCTS
from ..algorithms.maxn import MaxN
from ..core.game import Game
from ..core.text import brief, count, either
from ..exercises import practice
from ..exercises.generator import MAX_VARIANTS, Constraints
from ..exercises.kinds import MODES, question_algorithms
from ..exercises.kinds.on_a_tree import PARTS
from ..exercises.setting import checked_format, key_beside
from ..exercises.unfolding import DEEPEN
from ..games.trees.reading import read_file
from ..view.draw.pages import PAPERS
from ..view.draw.style import KEPT_WINDOWS, NOTATION, Style
from .messages import given_flag
from .options import add_notation_options, add_search_options, given, looks_like_a_tree, read_game, read_tree

# The flags whose values go to `practice` as they are.
PRACTICE_OPTIONS = (
    *("mode", "ask", "text", "seed", "prune_ties", "bounds", "evaluate", "order", "fail_hard", "skip_symmetric"),
    *("exploration", "winner"),
)
HOMEWORK_VARIANTS = 30

EXAMPLES = """\
examples:
  ttt-viz worksheet --variants 30 -o quiz.pdf
  ttt-viz worksheet --variants 3 --questions 2 --order reversed --shapes squares --windows history -o exam.pdf
  ttt-viz worksheet nim:1,2 tictactoe:XO./.X./O.. --depth 2 --ask value move --text "Who wins?" -o games.pdf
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
    own = "your own trees, as text or files, or positions such as nim:1,2; default: generate"
    parser.add_argument("trees", nargs="*", metavar="TREE", help=own)
    parser.add_argument(
        "-o", "--output", metavar="FILE", required=True, help="NAME.pdf, with the key in NAME-key.pdf; or NAME.html"
    )

    search = parser.add_argument_group("the search")
    which = search.add_mutually_exclusive_group()
    which.add_argument("-a", "--algorithm", choices=question_algorithms(), help="default: alphabeta")
    which.add_argument("--deepen", action="store_const", const=DEEPEN, dest="algorithm", help="a question a round")
    add_search_options(search)
    search.add_argument(
        "--winner", choices=("max", "min", "draw"), type=str.lower, help="of mcts's rollout; default: max"
    )

    asked = parser.add_argument_group("the questions")
    asked.add_argument("--ask", nargs="+", choices=PARTS, metavar="PART", help=f"some of: {', '.join(PARTS)}")
    asked.add_argument("--text", help="your own wording of each question")
    asked.add_argument("--mode", choices=MODES, help="predict: a page of practice asks before each decision")
    asked.add_argument("--extras", action="store_true", help="also ask about reordering, and about a leaf's range")
    windows = "also ask for α and β: on entry, or with final or history as they end up"
    add_notation_options(asked, nargs="?", const=True, metavar="|".join(KEPT_WINDOWS), help=windows)

    sheet = parser.add_argument_group("the sheet")
    sheet.add_argument("--title")
    sheet.add_argument("--instructions", metavar="TEXT", default="", help="your own, above the first question")
    sheet.add_argument(
        "--points", type=float, nargs="+", metavar="N", help="for every question, or one number for each"
    )
    sheet.add_argument("--paper", choices=PAPERS, default="a4", help="default: a4")
    sheet.add_argument(
        "--hand-in", action="store_true", help="a page with no key in it, and NAME-key.json for `ttt-viz grade`"
    )
    sheet.add_argument("--questions", type=int, metavar="N", help="generated for each student; default: 1")

    trees = parser.add_argument_group("the trees")
    trees.add_argument(
        "--variants", type=int, metavar="N", help=f"default: 1, or {HOMEWORK_VARIANTS} of generated homework"
    )
    trees.add_argument("--seed", type=int, help="default: a fresh one, which the key records; 0 for a page of practice")
    trees.add_argument("--branching", type=int, nargs="+", metavar="B", help="one, or one a level; default: 3 2 2")
    trees.add_argument("--depth", type=int, help="of generated trees; for your own or a game, a depth limit")
    trees.add_argument("--values", type=int, nargs=2, metavar=("LOW", "HIGH"))
    trees.add_argument("--cutoffs", type=int, nargs="+", metavar="N", help="how many, or the fewest and the most")
    trees.add_argument("--deep-cutoff", action=either_way, help="a cutoff by a bound from three plies up")
    trees.add_argument("--ties", action=either_way, help="the tie rule matters; or no two leaves are equal")


def run(arguments: argparse.Namespace) -> None:
    """Write the files, and say which."""
    _take_tree_from_windows(arguments)
    output, hand_in = arguments.output, arguments.hand_in
    has_key = checked_format(output, arguments.trees, hand_in) == ".pdf" or hand_in
    variants, questions = _numbers(arguments, has_key)
    trees = [_tree(source, arguments) for source in arguments.trees]
    constraints = {name: _one_or_many(value) for name, value in given(arguments, Constraints.__annotations__).items()}
    if trees:
        constraints.pop("root", None)  # The trees were read with it.
    elif flag := given_flag(arguments, ["players", "rules"]):
        raise ValueError(f"{flag} is for your own trees. Give one.")
    series = practice(
        *trees,
        algorithm=arguments.algorithm or (MaxN.description.name if arguments.players else DEFAULT),
        windows=bool(arguments.windows),
        style=Style(**given(arguments, NOTATION)),
        count=None if trees else variants * questions,
        **given(arguments, PRACTICE_OPTIONS),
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
        variants=variants if has_key else None,
    )
    if not has_key:
        print(f"Wrote {count(len(series.trees), 'exercise')} to {output}.")
        return
    written = count(len(series.trees) // variants, "question")
    if variants > 1:
        written = f"{variants} variants of {written}"
    if hand_in:
        print(f"Wrote {written} to {output}, for the students.")
        print(f"Keep {key_beside(output)} to yourself: `ttt-viz grade` needs it.")
    else:
        print(f"Wrote {written} to {output}, and the key to {key_beside(output)}.")


def _take_tree_from_windows(arguments: argparse.Namespace) -> None:
    """--windows may stand without its word. If a tree comes next, argparse takes that for the word."""
    word = arguments.windows
    if word in (None, True, *KEPT_WINDOWS):
        return
    if not (looks_like_a_tree(word) or os.path.exists(word) or read_game(word, arguments)):
        raise ValueError(f"--windows stands alone, or before {either(KEPT_WINDOWS)}, not {brief(word)}.")
    arguments.trees, arguments.windows = [word, *arguments.trees], True


def _one_or_many(value: Any) -> Any:
    """A flag that takes several numbers gives a list. Python's option takes a single number bare."""
    return value[0] if isinstance(value, list) and len(value) == 1 else value


def _numbers(arguments: argparse.Namespace, has_key: bool) -> tuple[int, int]:
    """How many variants there are, and how many trees to generate for each."""
    for name, number in given(arguments, ["variants", "questions"]).items():
        if number < 1:
            raise ValueError(f"--{name} must be 1 or more, not {number}.")
    if arguments.trees and (flag := given_flag(arguments, ["questions"] if has_key else ["questions", "variants"])):
        raise ValueError(f"{flag} is for generated trees. Leave it out, or your own trees.")
    if arguments.questions and not has_key:
        raise ValueError("--questions is for --hand-in, or for a .pdf. For a page of practice, use --variants.")
    variants = arguments.variants or (HOMEWORK_VARIANTS if arguments.hand_in and not arguments.trees else 1)
    questions = arguments.questions or 1
    if variants * questions > MAX_VARIANTS:
        raise ValueError(f"--variants times --questions can be {MAX_VARIANTS} at most. Ask for fewer variants.")
    return variants, questions


def _tree(source: str, arguments: argparse.Namespace) -> Game | str:
    """One of the user's own trees or positions. A tree of wins and visits is left as text, for `practice` to read."""
    game = read_game(source, arguments)
    if arguments.algorithm != MCTS:
        return game or read_tree(source, arguments, root=arguments.root or "max")
    if game:
        raise ValueError(f"a question on {MCTS} needs a tree of wins and visits. Give one, or leave the game out.")
    if flag := given_flag(arguments, ["players", "rules", "root"]):
        raise ValueError(f"{flag} is not for --algorithm {MCTS}. Leave it out.")
    return read_file(source) if os.path.isfile(source) or not looks_like_a_tree(source) else source
