"""The kinds of question, and which of them a tree and its options call for."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from ...algorithms import MCTS, names
from ...core.errors import InputError, Option
from ...core.text import brief, either
from ...games.trees import Tree, unknowns_of
from ...games.trees.kinds import RULES
from ..counted_trees import read_counted
from ..inputs import can_be_asked, small_tree
from ..question import Question
from ..unfolding import DEEPEN, needs_values
from ..worked_tree import WorkedTree
from .counts import CountsQuestion
from .predict import PredictQuestion
from .search import FINAL, SearchQuestion
from .unknown_leaves import UnknownsQuestion

MODES = {"exam": SearchQuestion, "predict": PredictQuestion}


def question_algorithms() -> tuple[str, ...]:
    """The names of the algorithms that a question can be set on."""
    return *names(can_be_asked), DEEPEN, MCTS


def given_options(**options: Any) -> dict[str, Any]:
    """Those of the options that are not None."""
    return {name: option for name, option in options.items() if option is not None}


def check_algorithm(algorithm: str, of_trees: Mapping[str, object], of_mcts: Mapping[str, object]) -> None:
    """Refuse an algorithm that has no questions, or an option of the other kind of search.

    The two tables have the options of the depth-first searches and of Monte Carlo search, with True for those given.
    """
    if algorithm not in question_algorithms():
        raise ValueError(f"algorithm must be {either(question_algorithms())}, not {brief(algorithm)}.")
    for name, is_given in (of_trees if algorithm == MCTS else of_mcts).items():
        if is_given and algorithm == MCTS:
            raise InputError(f"the option {name} is not for {MCTS}.", Option(name, "omit"))
        if is_given:
            cause = f"the option {name} is only for {MCTS}."
            raise InputError(cause, Option(name, "omit"), Option("algorithm", value=MCTS))


def is_about_unknowns(worked: WorkedTree, ask: Collection[str] | None) -> bool:
    """Whether a question with these parts is about a tree's unknowns, and not about one search that passes them by."""
    if not unknowns_of(worked.tree):
        return False
    return not ask or set(ask) == {"pruned"} or not worked.can_be_searched


def question_on(worked: WorkedTree, mode: str = "exam", ask: Collection[str] | None = None, **options: Any) -> Question:
    """The question on a tree. What cannot be searched or asked is refused now, and not when it is shown."""
    if mode not in MODES:
        raise ValueError(f"mode must be {either(MODES)}, not {brief(mode)}.")
    kind: type[SearchQuestion | UnknownsQuestion] = MODES[mode]
    if is_about_unknowns(worked, ask):
        if mode != "exam":
            raise needs_values(f"{mode} mode", Option("mode", value="exam"))
        kind = UnknownsQuestion
    question = kind(worked, None if ask is None else tuple(sorted(set(ask))), **options)
    _ = question.key if kind is UnknownsQuestion else worked.nodes
    return question


def from_recipe(recipe: Mapping[str, Any], tree: Tree | None = None, **shown: Any) -> Question:
    """The reverse of a question's `recipe()`. `tree` is its tree with the boards, and `shown` its text and style."""
    if recipe["algorithm"] == MCTS:
        counted = read_counted(recipe["tree"], check_wins=False)  # Students have answered it as it stands.
        return CountsQuestion(counted, recipe["exploration"], recipe["winner"], **shown)
    if ("final_windows" in recipe) != (shown["style"].windows in FINAL):  # The recipe decides what is marked.
        shown["style"] = replace(shown["style"], windows="final" if "final_windows" in recipe else True)
    bounds, line = recipe["bounds"], recipe["first_line"]
    worked = WorkedTree(
        small_tree(tree or tree_of(recipe)),
        recipe["algorithm"],
        prune_ties=recipe["prune_ties"],
        bounds=bounds and (float(bounds[0]), float(bounds[1])),
        depth=recipe["depth"],
        first_line=None if line is None else tuple(line),
        right_to_left=recipe.get("right_to_left", False),
        fail_hard=recipe.get("fail_hard", False),
    )
    question = question_on(worked, ask=recipe.get("ask"), windows=recipe["windows"], **shown)
    return question.with_extras() if recipe.get("extras") else question


def tree_of(recipe: Mapping[str, Any]) -> Tree:
    """The tree in the recipe of a question on a depth-first search."""
    return Tree(recipe["tree"], players=recipe["players"], rules={name: RULES[name] for name in recipe["rules"]})
