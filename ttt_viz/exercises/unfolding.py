"""From what a search takes, a game or a tree with its options, to the trees that a student works."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from .. import api
from ..algorithms import names
from ..algorithms.maxn import MaxN
from ..algorithms.minimax import Minimax
from ..core.errors import InCode, InputError, Option
from ..core.evaluation import Evaluate, evaluation_of
from ..core.game import Path, State, WrappedGame, wrap
from ..core.limits import LimitError
from ..core.protocol import checked_value
from ..core.text import plain
from ..games.trees import Tree, player_count, unknowns_of
from ..games.trees.draft import Draft, draft_of
from ..search.inputs import as_any_game, is_written_tree
from ..search.options import Options, Order
from ..search.record.rows import EVALUATED, Rows
from ..search.search import search
from .inputs import MAX_EXERCISE_NODES, any_tree, small_tree
from .worked_tree import WorkedTree

DEEPEN = api.deepen.__name__

Indices = tuple[int, ...]  # The way to a node, by each move's place among the legal ones.


def worked_trees(
    spec: Any,
    algorithm: str,
    *,
    depth: int | None = None,
    evaluate: Evaluate | None = None,
    order: Order | None = None,
    seed: int = 0,
    skip_symmetric: bool = False,
    **options: Any,
) -> list[WorkedTree]:
    """The tree to work; or for deepening, one for each round. `options` are the other fields of `WorkedTree`.

    A game is cut off at `depth`. An order other than "reversed" rearranges the tree, as it does in a search's picture.
    """
    deepens = algorithm == DEEPEN
    is_game = not (isinstance(spec, Tree) or is_written_tree(spec)) or evaluate is not None
    if is_game:
        game = as_any_game(spec, general=algorithm in names(lambda each: each.general))
        tree = _top_plies(game, depth, evaluate)
    else:
        game = tree = any_tree(spec, algorithm)
    worked = WorkedTree(tree, None if deepens else algorithm, right_to_left=order == "reversed", **options)
    if is_game or skip_symmetric or order not in (None, "reversed"):
        searched = replace(worked.options, depth=depth, evaluate=evaluate, skip_symmetric=skip_symmetric)
        searched = replace(searched, order=None if worked.right_to_left else order, seed=seed)
        worked = _as_searched(worked, wrap(game), searched, with_estimates=is_game and deepens)
    worked = replace(worked, tree=small_tree(worked.tree), depth=None if is_game and not deepens else depth)
    return list(_rounds(worked)) if deepens else [worked]


def mirrored(tree: Tree) -> Tree:
    """The tree with every node's children the other way round."""
    root, drafts = draft_of(tree.initial)
    for draft in drafts.values():
        draft.edges.reverse()
    return Tree(root)


def needs_values(subject: str, *remedies: Option) -> InputError:
    """The error for something that cannot be asked about a tree with unknowns."""
    cause = f"{subject} needs every leaf's value."
    return InputError(cause, *remedies, "write a number for each unknown", InCode("fill them in by with_values()"))


def _top_plies(game: Any, depth: int | None, evaluate: Evaluate | None) -> Tree:
    """A game's tree down to `depth`. Its size is checked later, since symmetric moves may yet be left out."""
    try:
        return any_tree(Tree(game, depth=depth, evaluate=evaluate))
    except LimitError:
        raise _too_large(depth) from None


def _too_large(depth: int | None) -> LimitError:
    cause = f"an exercise can have at most {MAX_EXERCISE_NODES} nodes."
    return LimitError(
        cause, Option("depth", "lower") if depth else Option("depth", value=2), "start from a later position"
    )


def _as_searched(worked: WorkedTree, game: WrappedGame, options: Options, with_estimates: bool) -> WorkedTree:
    """The tree with just the moves that a search of the game tries, from left to right in the order of trying them."""
    if unknowns_of(worked.tree):
        raise needs_values("a new order of the moves", Option("order", value="reversed"))
    unpruned = (MaxN if player_count(worked.tree) else Minimax).description
    orders: dict[Indices, list[int]] = {}
    # A random order depends on what was pruned before, so the search itself has the last word.
    for each in (replace(options, algorithm=unpruned, bounds=None, fail_hard=False), options):
        record = search(game, each).record
        assert record
        orders.update(_orders(game, record.max_rows, 0, game.initial, ()))
    evaluation = evaluation_of(game, options.evaluate) if with_estimates else None
    paths: list[Path] = []

    def arranged(draft: Draft, state: State, path: Path, indices: Indices) -> Draft:
        paths.append(path)
        moves, edges = game.legal_moves(state), []
        for index in orders.get(indices, range(len(draft.edges))):
            edge, move = draft.edges[index], moves[index]
            child = arranged(edge.child, game.result(state, move), (*path, move), (*indices, index))
            edges.append(edge._replace(child=child))
        if edges and evaluation:
            draft = replace(draft, value=plain(checked_value(evaluation(state), "evaluate()", game, state)))
        return replace(draft, edges=edges, shared=False)

    root = arranged(draft_of(worked.tree.initial)[0], game.initial, (), ())
    if len(paths) > MAX_EXERCISE_NODES:
        raise _too_large(options.depth)
    return replace(worked, tree=Tree(root, players=player_count(worked.tree)), own_paths=tuple(paths))


def _orders(
    game: WrappedGame, rows: Rows, node: int, state: State, indices: Indices
) -> Iterator[tuple[Indices, list[int]]]:
    """For each node of a subtree whose moves a search lists: the places of those moves among the legal ones."""
    if not rows.moves[node]:
        return
    legal = game.legal_moves(state)
    order = [legal.index(move) for move in rows.moves[node]]
    yield indices, order
    for index, child in zip(order, rows.children(node), strict=False):
        yield from _orders(game, rows, child, game.result(state, legal[index]), (*indices, index))


def _rounds(last: WorkedTree) -> Iterator[WorkedTree]:
    """The rounds of iterative deepening, up to the depth limit of `last`, or until the whole tree is seen."""
    if unknowns_of(last.tree):
        raise needs_values("deepening")
    worked = replace(last, depth=1, first_line=())
    yield worked
    while worked.depth != last.depth and EVALUATED in worked.record.rows.kinds:
        worked = replace(worked, depth=(worked.depth or 0) + 1, first_line=worked.trace.line)
        yield worked
