"""grade(): mark answers that are given in Python, as a page marks them."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import Any

from ..algorithms import DEFAULT, MCTS
from ..core.evaluation import Evaluate
from ..core.game import Bounds
from ..core.protocol import is_number
from ..core.text import count
from ..search.options import Order
from ..view.draw.style import DEFAULT_STYLE, Style
from .counted_trees import read_counted
from .kinds import check_algorithm, given_options, is_about_unknowns, question_on
from .kinds.counts import CountsQuestion
from .kinds.on_a_tree import checked_parts
from .kinds.search_arguments import is_blank
from .kinds.search_fields import SCORED
from .kinds.unknown_leaves import UnknownsQuestion
from .marking.marker import UNANSWERED, grade_answers
from .marking.marks import Grade, Mark
from .question import Question
from .unfolding import DEEPEN, worked_trees
from .worked_tree import WorkedTree


class _NotAsked:
    def __repr__(self) -> str:
        return "not asked"


NOT_ASKED: Any = _NotAsked()


def grade(
    tree: Any,
    *,
    value: Any = NOT_ASKED,
    values: Mapping[Any, Any] | None = NOT_ASKED,
    pruned: Iterable[Any] | None = NOT_ASKED,
    move: Any = NOT_ASKED,
    windows: Mapping[Any, tuple[Any, Any]] | None = NOT_ASKED,
    leaves: Any = NOT_ASKED,
    selected: Any = NOT_ASKED,
    counts: Mapping[Any, Any] | None = NOT_ASKED,
    ask: Collection[str] | None = None,
    style: Style = DEFAULT_STYLE,
    algorithm: str = DEFAULT,
    prune_ties: bool = True,
    bounds: Bounds | None = None,
    depth: int | None = None,
    evaluate: Evaluate | None = None,
    order: Order | None = None,
    seed: int = 0,
    fail_hard: bool = False,
    skip_symmetric: bool = False,
    exploration: float | None = None,
    winner: Any = None,
) -> Grade:
    """Mark answers as `practice` does. A part that is left out is not asked; one that is None is unanswered.

    tree     a tree in any form that `Tree` reads, or a game
    value    the root's value
    values   {node: 3 or "≤3"} for the inner nodes; a node is its path or its name (A, B, C, ... row by row)
    pruned   the nodes below the pruned edges
    move     the root's move, or the name of the child that it leads to
    windows  {node: (α, β)} for each MAX and MIN node: on entering it, or as they end up if the `style` shows that
    leaves   the leaves that are read; or as a number, how many
    ask      the parts to mark, if not just those that are given

    `algorithm`, `prune_ties`, `bounds`, `depth`, `evaluate`, `order`, `seed`, `fail_hard` and `skip_symmetric` say
    which search is asked about, as in `practice`.

    With algorithm="deepen", the answers are for the last round; or give any of them as {depth: answer}, or `value`,
    `move` and `leaves` as lists. Of a tree with unknowns, `pruned` lists the leaves that some values would prune, and
    for one unknown, `pruned` and `move` may be {node: "x ≤ 3"}.

    With algorithm="mcts", the tree is one of wins and visits. `selected` is the leaf that selection reaches, and
    `counts` is {node: "28/36"} after a rollout that `winner` wins. The node that is added is called "new".
    `exploration` is the C of UCB1.

    >>> grade([[10, 8], [4, 50]], values={"A": 8, "B": 8, "C": "<=4"}, pruned=[(1, 1)], move=0)
    <5 of 5 right>
    """
    parts = {"values": values, "value": value, "pruned": pruned, "move": move, "windows": windows, "leaves": leaves}
    answers = {part: answer for part, answer in parts.items() if answer is not NOT_ASKED}
    of_mcts = {part: answer for part, answer in (("selected", selected), ("counts", counts)) if answer is not NOT_ASKED}
    search: dict[str, Any] = {"bounds": bounds, "depth": depth, "evaluate": evaluate, "order": order}
    search |= {"seed": seed, "fail_hard": fail_hard, "skip_symmetric": skip_symmetric}
    mcts = given_options(exploration=exploration, winner=winner)
    of_trees = search | dict.fromkeys(answers, True) | {"prune_ties": not prune_ties, "ask": ask}
    check_algorithm(algorithm, of_trees, dict.fromkeys([*mcts, *of_mcts], True))
    if algorithm == MCTS:
        if not of_mcts:
            raise ValueError("there is nothing to grade. Pass selected= or counts=.")
        return _grade(CountsQuestion(read_counted(tree), **mcts), of_mcts)
    if ask is not None:
        answers = {part: answers.get(part) for part in checked_parts(ask)}
    if not answers:
        raise ValueError("there is nothing to grade. Pass value=, values=, pruned=, move=, windows= or leaves=.")
    rounds = worked_trees(tree, algorithm, prune_ties=prune_ties, **search)
    if algorithm == DEEPEN:
        return _grade_rounds(rounds, answers, style)
    return _grade_tree(rounds[0], answers, style)


def _grade_tree(worked: WorkedTree, answers: Mapping[str, Any], style: Style) -> Grade:
    """Mark the parts that are answered, of a search on one tree."""
    has_ranges = any(isinstance(answers.get(part), Mapping) for part in ("pruned", "move"))
    if is_about_unknowns(worked, ["pruned"] if has_ranges else answers):
        return _grade(UnknownsQuestion(worked), answers)
    leaves = answers.get("leaves", ())
    if isinstance(leaves, str) or is_number(leaves) or is_blank(leaves):
        answers = {SCORED if part == "leaves" else part: answer for part, answer in answers.items()}
    return _grade(question_on(worked, ask=answers, style=style), answers)


def _grade(question: Question, arguments: Mapping[str, Any]) -> Grade:
    """Mark the arguments of `grade`. Where nothing is pruned, to say so is right, and to leave it blank is not."""
    key, answers = question.read_arguments(arguments)
    result = grade_answers(key, answers)
    about = "what is pruned" if "pruned" in arguments else f"{next(iter(arguments))}="
    is_unanswered = not key.fields or is_blank(arguments.get("pruned", ()))
    if is_unanswered and all(mark.right for mark in result.marks if mark.part == "edge"):
        blank = Mark("edge", (), about, right=False, given="", expected="nothing")
        percent = result.percent // 3 if result.marks else 0  # The pruning is two thirds of a question.
        mistake = result.mistake or UNANSWERED.format(about=about)
        return replace(result, marks=(*result.marks, blank), percent=percent, mistake=mistake)
    if not result.marks:
        return Grade((Mark("edge", (), about, right=True, given="nothing", expected="nothing"),), percent=100)
    return result


def _grade_rounds(rounds: list[WorkedTree], answers: Mapping[str, Any], style: Style) -> Grade:
    """Mark each round of deepening that is answered. They count alike. The first mistake is the earliest round's."""
    by_round = {part: _by_round(part, answer, len(rounds)) for part, answer in answers.items()}
    marks: list[Mark] = []
    grades: list[Grade] = []
    for depth, worked in enumerate(rounds, 1):
        if given := {part: by_depth[depth] for part, by_depth in by_round.items() if depth in by_depth}:
            result = _grade_tree(worked, given, style)
            marks += (mark._replace(about=f"{mark.about} at depth {depth}") for mark in result.marks)
            grades.append(replace(result, mistake=f"At depth {depth}: {result.mistake}"))
    percent, failed = sum(each.percent for each in grades) // len(grades), [each for each in grades if not each]
    if not failed:
        return Grade(tuple(marks), percent)
    other_tie_rule = all(each.other_tie_rule for each in failed)
    return replace(failed[0], marks=tuple(marks), percent=percent, other_tie_rule=other_tie_rule)


def _by_round(part: str, answer: Any, rounds: int) -> Mapping[int, Any]:
    """One argument of `grade` as {depth: answer}. An answer that names no round is for the last."""
    is_counts = part == "leaves" and isinstance(answer, list) and answer and all(map(is_number, answer))
    if is_counts or (isinstance(answer, list) and part in ("value", "move")):
        if len(answer) != rounds:
            raise ValueError(f"{part} has {count(len(answer), 'answer')}, for {count(rounds, 'round')} of deepening.")
        return dict(enumerate(answer, 1))
    if not (isinstance(answer, Mapping) and answer and all(type(key) is int for key in answer)):
        return {rounds: answer}
    if stray := answer.keys() - range(1, rounds + 1):
        raise ValueError(f"{part} has an answer for depth {min(stray)}, but the rounds are 1 to {rounds}.")
    return answer
