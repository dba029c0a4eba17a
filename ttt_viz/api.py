"""The searches. Each takes a game, nested lists or a tree as text, and returns a `Trace`.

The *extras* are options that all but `mcts` and `solve` take, beyond those that each lists for itself:

order           "reversed" for right to left; "evaluation", "random", "best", "worst";
                or a function (state, moves) -> moves
seed            decides the random order
cache           True, or "symmetry" to recognise mirrored and rotated states too
cutoff_test     a function (state, ply) -> whether to stop here and evaluate
quiescence      True, or a function state -> noisy moves: follow those past the depth limit
singular        a margin: follow a move past the depth limit if it looks this much better than any other
forward_prune   search only this many moves of each node, those that look best
endgame         what `solve` returned: states that it holds are looked up
fastest         True prefers the quickest win and the slowest loss
skip_symmetric  True searches one of each set of moves that lead to mirrored or rotated states
bounds          for alphabeta and expectimax: (least, most) of every utility and estimate, so that chance can prune
fail_hard       for alphabeta and negamax: True returns α or β in place of a v that is outside the window

Without `evaluate`, a search that stops short uses the game's own evaluation.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from math import inf
from typing import TYPE_CHECKING, Any, Unpack

from .algorithms import ALGORITHMS, DEFAULT, description_of
from .algorithms.alphabeta import AlphaBeta
from .algorithms.base import Algorithm
from .algorithms.description import Description
from .algorithms.expectimax import Expectimax
from .algorithms.max_search import MaxSearch
from .algorithms.maxn import MaxN
from .algorithms.minimax import Minimax
from .algorithms.negamax import Negamax, PlainNegamax
from .core.errors import InputError, Option, called_from_outside
from .core.evaluation import Evaluate
from .core.game import WrappedGame, wrap
from .core.limits import MAX_NODES
from .core.protocol import is_number
from .core.text import brief
from .search import deepening, search
from .search import solve as solving
from .search.inputs import as_game, to_search
from .search.options import A_FLAG, Extras, Options, check_each, options_for, warn_of_unused
from .view.trace import Trace

if TYPE_CHECKING:
    from .view.mcts import MCTSTrace

OPEN = (-inf, inf)  # The window that prunes nothing.


def minimax(
    game: Any,
    *,
    depth: int | None = None,
    evaluate: Evaluate | None = None,
    record: bool = True,
    max_nodes: int = MAX_NODES,
    **extras: Unpack[Extras],
) -> Trace:
    """Search every move: MAX takes the largest value, and MIN the smallest.

    game       a game, nested lists, or a tree as text
    depth      how many plies to look ahead; None searches to the end
    evaluate   scores the states at that depth: a function, a feature's name or {feature: weight}
    record     False keeps only the value, the line and the counts
    max_nodes  entering more nodes than this raises `LimitError`
    extras     order, cache, quiescence and more, which help("ttt_viz.api") explains

    >>> minimax([[8, 2], [5, 6]]).value
    5
    """
    return _search(
        game, Minimax.description, depth=depth, evaluate=evaluate, record=record, max_nodes=max_nodes, **extras
    )


def alphabeta(
    game: Any,
    *,
    depth: int | None = None,
    evaluate: Evaluate | None = None,
    prune_ties: bool = True,
    window: tuple[float, float] = OPEN,
    record: bool = True,
    max_nodes: int = MAX_NODES,
    **extras: Unpack[Extras],
) -> Trace:
    """Minimax that skips what cannot matter.

    game        a game, nested lists, or a tree as text
    depth       how many plies to look ahead; None searches to the end
    evaluate    scores the states at that depth: a function, a feature's name or {feature: weight}
    prune_ties  True cuts off on v ≥ β, as the lecture and the textbook do; False on v > β, as the CS188 project does
    window      the (α, β) to start with
    record      False keeps only the value, the line and the counts
    max_nodes   entering more nodes than this raises `LimitError`
    extras      order, fail_hard, cache and more, which help("ttt_viz.api") explains

    >>> alphabeta([[10, 8], [4, 50]]).pruned
    [(1, 1)]
    """
    return _search(
        game,
        AlphaBeta.description,
        depth=depth,
        evaluate=evaluate,
        prune_ties=prune_ties,
        window=window,
        record=record,
        max_nodes=max_nodes,
        **extras,
    )


def negamax(
    game: Any,
    *,
    prune: bool = True,
    depth: int | None = None,
    evaluate: Evaluate | None = None,
    prune_ties: bool = True,
    window: tuple[float, float] = OPEN,
    record: bool = True,
    max_nodes: int = MAX_NODES,
    **extras: Unpack[Extras],
) -> Trace:
    """Alpha-beta with one function for both players: each node's value and window are for the player to move.

    The leaves of a tree, `evaluate`, `window` and the trace's own `value` are MAX's, as in every search.

    game        a game, nested lists, or a tree as text, without chance
    prune       False searches every move, as minimax does
    depth       how many plies to look ahead; None searches to the end
    evaluate    scores the states at that depth: a function, a feature's name or {feature: weight}
    prune_ties  True cuts off on v ≥ β, and False on v > β
    window      the (α, β) to start with
    record      False keeps only the value, the line and the counts
    max_nodes   entering more nodes than this raises `LimitError`
    extras      order, fail_hard, cache and more, which help("ttt_viz.api") explains

    >>> [child.value for child in negamax([[8, 2], [5, 6]]).children]
    [-2, -5]
    """
    check_each({"prune": prune}, {"prune": A_FLAG})
    algorithm = Negamax.description if prune else PlainNegamax.description
    given: dict[str, Any] = {**_for_pruning(algorithm, prune_ties, window), **extras}
    return _search(game, algorithm, depth=depth, evaluate=evaluate, record=record, max_nodes=max_nodes, **given)


def expectimax(
    game: Any,
    *,
    depth: int | None = None,
    evaluate: Evaluate | None = None,
    record: bool = True,
    max_nodes: int = MAX_NODES,
    **extras: Unpack[Extras],
) -> Trace:
    """Search against an opponent who moves at random: MIN's nodes are averaged.

    game       a game, nested lists, or a tree as text
    depth      how many plies to look ahead; None searches to the end
    evaluate   scores the states at that depth: a function, a feature's name or {feature: weight}
    record     False keeps only the value, the line and the counts
    max_nodes  entering more nodes than this raises `LimitError`
    extras     order, cache, quiescence and more, which help("ttt_viz.api") explains

    >>> expectimax([[10, 10], [9, 100]]).value
    54.5
    """
    return _search(
        game, Expectimax.description, depth=depth, evaluate=evaluate, record=record, max_nodes=max_nodes, **extras
    )


def max_search(
    game: Any,
    *,
    upper_bound: float | None = None,
    depth: int | None = None,
    evaluate: Evaluate | None = None,
    record: bool = True,
    max_nodes: int = MAX_NODES,
    **extras: Unpack[Extras],
) -> Trace:
    """Search a game for one player, who has only to find the best leaf.

    game         a game, or nested lists or a tree as text, in which every level is the player's
    upper_bound  the highest score that is possible: the search ends when a line reaches it
    depth        how many plies to look ahead; None searches to the end
    evaluate     scores the states at that depth: a function, a feature's name or {feature: weight}
    record       False keeps only the value, the line and the counts
    max_nodes    entering more nodes than this raises `LimitError`
    extras       order, cache, quiescence and more, which help("ttt_viz.api") explains

    >>> max_search([[1, 4], [2, 3]], upper_bound=4).stats.leaves
    2
    """
    if upper_bound is not None and not (is_number(upper_bound) and upper_bound > -inf):
        raise ValueError(f"upper_bound must be the highest score that is possible, not {brief(upper_bound)}.")
    options = options_for(
        MaxSearch.description, depth=depth, evaluate=evaluate, record=record, max_nodes=max_nodes, **extras
    )
    return _run(game, replace(options, window=OPEN if upper_bound is None else (-inf, upper_bound)))


def maxn(
    game: Any,
    *,
    depth: int | None = None,
    evaluate: Callable[[Any], Any] | None = None,
    record: bool = True,
    max_nodes: int = MAX_NODES,
    **extras: Unpack[Extras],
) -> Trace:
    """Search a game with a utility for each player: the mover takes the tuple that is best for itself.

    A tie goes to the first move.

    game       a game, or a tree whose innermost tuples are the utilities, and in which the players move in turn
    depth      how many plies to look ahead; None searches to the end
    evaluate   a function that gives a tuple for a state at that depth
    record     False keeps only the value, the line and the counts
    max_nodes  entering more nodes than this raises `LimitError`
    extras     order, cache, quiescence and more, which help("ttt_viz.api") explains

    >>> maxn([[(10, 1), (8, 3)], [(2, 4), (15, 9)]]).value
    (15, 9)
    """
    return _search(game, MaxN.description, depth=depth, evaluate=evaluate, record=record, max_nodes=max_nodes, **extras)


def deepen(
    game: Any,
    *,
    depth: int | None = None,
    max_nodes: int | None = None,
    seconds: float | None = None,
    algorithm: str = DEFAULT,
    evaluate: Evaluate | None = None,
    prune_ties: bool = True,
    window: tuple[float, float] = OPEN,
    record: bool = True,
    **extras: Unpack[Extras],
) -> Trace:
    """Search 1 ply deep, then 2, and so on, each time trying the last best line first.

    It ends at `depth`, when `max_nodes` or `seconds` run out, or when the whole game has been seen.
    The answer is that of the deepest search that finished; `trace.iterations` lists them all.

    game        a game, nested lists, or a tree as text
    depth       the last depth to search
    max_nodes   a budget of nodes, for all the depths together
    seconds     a budget of time
    algorithm   the name of the search to run at each depth
    evaluate    scores the states at each depth: a function, a feature's name or {feature: weight}
    prune_ties  whether to cut off on v ≥ β, or only on v > β, if the algorithm prunes
    window      the (α, β) to start with, if the algorithm prunes
    record      False keeps only the value, the line and the counts
    extras      order, cache, quiescence and more, which help("ttt_viz.api") explains
    """
    description = description_of(algorithm, lambda each: not each.one_player)
    if seconds is not None and not (is_number(seconds) and seconds > 0):
        raise ValueError(f"seconds must be a number greater than 0, not {brief(seconds)}.")
    if depth == 0:
        raise InputError("deepening starts at depth 1.", Option("depth", "raise"))
    given: dict[str, Any] = {"depth": depth, "evaluate": evaluate, "record": record, **extras}
    if max_nodes is not None:
        given["max_nodes"] = max_nodes
    given |= _for_pruning(description, prune_ties, window)
    options = options_for(description, **given)
    if called_from_outside(__file__):
        warn_of_unused(vars(options), sets_depth=True)
    game, options = _prepared(game, options)
    return Trace(*deepening.deepen(game, options, has_node_budget=max_nodes is not None, seconds=seconds))


def mcts(
    game: Any,
    *,
    iterations: int = 200,
    exploration: float = 2**0.5,
    seed: int = 0,
    rollout: Callable[[Any, list[Any]], Any] | None = None,
    bounds: tuple[float, float] | None = None,
    evaluate: Evaluate | None = None,
    record: bool = True,
    max_nodes: int = MAX_NODES,
) -> "MCTSTrace":
    """Monte Carlo tree search, by UCT. It estimates values from random games, and takes only these options.

    game         a game, nested lists, or a tree as text
    iterations   how many rollouts to play
    exploration  the C of UCB1
    seed         decides the random moves
    rollout      a function (state, moves) -> a move, or a list of moves to choose among at random
    bounds       (least, most): the utilities that count as a loss and as a win; by default the game's range
    evaluate     scores a rollout that has not ended after 200 moves; by default the game's own
    record       False keeps nothing to replay the search from
    max_nodes    entering more nodes than this, rollouts included, raises `LimitError`

    >>> mcts([[8, 2], [5, 6]]).move
    1
    """
    from .search.mcts import MCTSOptions, search
    from .view.mcts import MCTSTrace

    options = MCTSOptions(
        iterations=iterations,
        exploration=exploration,
        seed=seed,
        rollout=rollout,
        bounds=bounds,
        evaluate=evaluate,
        record=record,
        max_nodes=max_nodes,
    )
    return MCTSTrace(search(as_game(game), options))


def solve(game: Any, *, max_nodes: int = solving.MAX_POSITIONS) -> solving.Solution:
    """Find the value and the remoteness of every position that play can reach.

    game       a game, nested lists, or a tree as text
    max_nodes  more positions than this raise `LimitError`

    >>> solve([[8, 2], [5, 6]]).moves()
    {0: Worth(value=2, remoteness=2), 1: Worth(value=5, remoteness=2)}
    """
    return solving.solve(as_game(game), max_nodes)


def _for_pruning(algorithm: Description, prune_ties: bool, window: tuple[float, float]) -> dict[str, Any]:
    """These two options, to be passed on. Left at their defaults, they suit even an algorithm that does not prune."""
    given: dict[str, Any] = {} if window == OPEN else {"window": window}
    if algorithm.prunes or not prune_ties:
        given["prune_ties"] = prune_ties
    return given


def _prepared(thing: Any, options: Options) -> tuple[WrappedGame, Options]:
    """The game that the user means by `thing`, and the options with their endgame database checked against it."""
    game = wrap(to_search(thing, options.algorithm))
    if options.endgame is not None:
        options = replace(options, endgame=solving.endgame_for(options.endgame, game, options.algorithm))
    return game, options


def _search(game: Any, algorithm: Description, /, **given: Any) -> Trace:
    return _run(game, options_for(algorithm, **given))


def _run(game: Any, options: Options) -> Trace:
    trace = Trace(*search.search(*_prepared(game, options)))
    if called_from_outside(__file__):
        warn_of_unused(vars(options))
    return trace


def function_for(algorithm: type[Algorithm]) -> Callable[..., Trace]:
    """The function of an algorithm that has none above. It takes alphabeta's options if it prunes, else minimax's."""
    model = alphabeta if algorithm.description.prunes else minimax

    @wraps(model)  # For the signature.
    def function(game: Any, **options: Any) -> Trace:
        return _search(game, algorithm.description, **options)

    function.__name__ = function.__qualname__ = algorithm.description.name
    function.__doc__ = f"{algorithm.__doc__}\n\nThe options are those of `{model.__name__}`."
    return function


MCTS_OPTIONS = mcts.__kwdefaults__ or {}  # The names of the options of `mcts`, with their defaults.
MCTS_ONLY = ("iterations", "exploration", "rollout")  # The options that no other search takes.

# Every depth-first search by its name, for the commands, menus and matches that let users choose one.
SEARCHES: dict[str, Callable[..., Trace]] = {
    name: globals().get(name) or function_for(algorithm) for name, algorithm in ALGORITHMS.items()
} | {deepen.__name__: deepen}
globals().update(SEARCHES)  # Pickle finds a function by its module and name.
