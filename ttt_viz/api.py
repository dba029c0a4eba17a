"""The searches. Each takes a game, nested lists or a tree as text, and returns a `Trace`.

Options that all but `mcts` take:

depth          plies to look ahead; nodes there are scored by `evaluate`
evaluate       a function of a state, a feature's name, or {feature: weight}; by default the game's own
record         False keeps only the value, the line and the counts
max_nodes      entering more nodes raises `LimitError`
order          "evaluation", "random" (with `seed`), "best", "worst", or a function (state, moves) -> moves
cache          True, or "symmetry" to recognise mirrored and rotated states too
cutoff_test    a function (state, ply) -> whether to stop here and evaluate
quiescence     True, or a function state -> noisy moves: follow those past the depth limit
singular       a margin: follow a move past the depth limit if it looks this much better than any other
forward_prune  search only this many moves of each node, those that look best
endgame        what `solve` returned: states that it holds are looked up
fastest        True prefers the quickest win and the slowest loss
skip_symmetric True searches one of each set of moves that lead to mirrored or rotated states

Of alphabeta and expectimax:

bounds         (least, most) for every utility and estimate, so that chance nodes can prune
"""

from collections.abc import Callable
from difflib import get_close_matches
from functools import wraps
from math import inf
from typing import TYPE_CHECKING, Any, Unpack, cast

from .algorithms import ALGORITHMS, DEFAULT, description_of, with_bounds
from .algorithms.alphabeta import AlphaBeta
from .algorithms.base import Algorithm
from .algorithms.description import Description
from .algorithms.expectimax import Expectimax
from .algorithms.max_search import MaxSearch
from .algorithms.maxn import MaxN
from .algorithms.minimax import Minimax
from .core.evaluation import Evaluate
from .core.limits import MAX_NODES
from .core.protocol import is_number
from .core.text import brief
from .core.warning import called_from_outside
from .search import deepening, search
from .search import solve as solving
from .search.inputs import as_game, to_search
from .search.options import Extras, Options, warn_of_unused
from .view.trace import Trace

if TYPE_CHECKING:
    from .view.mcts import MCTSTrace

OPEN = (-inf, inf)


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

    >>> minimax([[8, 2], [5, 6]]).value
    5
    """
    return _search(game, _options(Minimax.description, extras, depth, evaluate, record, max_nodes))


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
    """Minimax that skips what cannot matter. It starts with (α, β) = `window`.

    With `prune_ties` it cuts off on v ≥ β, as the lecture and the textbook do; without, on v > β,
    as the CS188 project does.

    >>> alphabeta([[10, 8], [4, 50]]).pruned
    [(1, 1)]
    """
    options = _options(
        AlphaBeta.description, extras, depth, evaluate, record, max_nodes, prune_ties=prune_ties, window=window
    )
    return _search(game, options)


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

    >>> expectimax([[10, 10], [9, 100]]).value
    54.5
    """
    return _search(game, _options(Expectimax.description, extras, depth, evaluate, record, max_nodes))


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
    """Search a game for one player, stopping early if a line reaches `upper_bound`.

    In nested lists or a typed tree, every level is the player's.

    >>> max_search([[1, 4], [2, 3]], upper_bound=4).stats.leaves
    2
    """
    if upper_bound is not None and not (is_number(upper_bound) and upper_bound > -inf):
        raise ValueError(f"upper_bound must be the highest score that is possible, not {brief(upper_bound)}.")
    window = (-inf, inf if upper_bound is None else upper_bound)
    options = _options(MaxSearch.description, extras, depth, evaluate, record, max_nodes, window=window)
    return _search(game, options)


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

    In nested lists, the innermost tuples are the utilities, and the players move in turn. A tie goes to the first move.

    >>> maxn([[(10, 1), (8, 3)], [(2, 4), (15, 9)]]).value
    (15, 9)
    """
    return _search(game, _options(MaxN.description, extras, depth, evaluate, record, max_nodes))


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
    """
    description = description_of(algorithm, lambda each: not each.one_player)
    if seconds is not None and not (is_number(seconds) and seconds > 0):
        raise ValueError(f"seconds must be a number greater than 0, not {brief(seconds)}.")
    if depth == 0:
        raise ValueError("deepening starts at depth 1. Pass depth=1 or more.")
    if not (description.prunes or extras.get("bounds")) and (window != OPEN or not prune_ties):
        raise ValueError(f"{algorithm} does not prune, so it takes no window= or prune_ties=. Use alphabeta.")
    budget = MAX_NODES if max_nodes is None else max_nodes
    options = _options(description, extras, depth, evaluate, record, budget, prune_ties=prune_ties, window=window)
    if called_from_outside(__file__):
        warn_of_unused(vars(options), sets_depth=True)
    return Trace(*deepening.deepen(to_search(game, description), options, max_nodes is not None, seconds))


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

    iterations   how many rollouts to play
    exploration  the C of UCB1
    rollout      a function (state, moves) -> a move, or a list of moves to choose among at random
    bounds       (least, most): the utilities that count as a loss and as a win; by default the game's range
    evaluate     scores a rollout that has not ended after 200 moves; by default the game's own

    >>> mcts([[8, 2], [5, 6]]).move
    1
    """
    from .search.mcts import MCTSOptions, search
    from .view.mcts import MCTSTrace

    options = MCTSOptions(iterations, exploration, seed, rollout, bounds, evaluate, record, max_nodes)
    return MCTSTrace(search(as_game(game), options))


def solve(game: Any, *, max_nodes: int = solving.MAX_POSITIONS) -> solving.Solution:
    """Solve a game, nested lists or a tree as text. More than `max_nodes` positions raise `LimitError`.

    >>> solve([[8, 2], [5, 6]]).moves()
    {0: Worth(value=2, remoteness=2), 1: Worth(value=5, remoteness=2)}
    """
    return solving.solve(as_game(game), max_nodes)


def _options(
    algorithm: Description,
    extras: Extras,
    depth: int | None,
    evaluate: Evaluate | None,
    record: bool,
    max_nodes: int,
    **own: Any,
) -> Options:
    if extras.get("bounds") is not None:
        algorithm = with_bounds(algorithm)
    for name in extras:
        if name in ("prune_ties", "window"):
            if algorithm.prunes:
                continue
            raise ValueError(f"{algorithm.name} does not prune, so it takes no {name}=. Use alphabeta.")
        if name not in Extras.__annotations__:
            known = [*Extras.__annotations__, "depth", "evaluate", "record", "max_nodes", *own]
            near = get_close_matches(name, known, 1)
            hint = f"Did you mean {near[0]}=?" if near else "help(ttt_viz.api) lists the options."
            raise TypeError(f"there is no option {name}=. {hint}")
    return Options(algorithm, depth, evaluate, record=record, max_nodes=max_nodes, **own, **extras)


def _search(game: Any, options: Options) -> Trace:
    trace = Trace(*search.search(to_search(game, options.algorithm), options))
    if called_from_outside(__file__):
        warn_of_unused(vars(options))
    return trace


def function_for(algorithm: type[Algorithm]) -> Callable[..., Trace]:
    """The function of an algorithm that has none above. It takes alphabeta's options if it prunes, else minimax's."""
    model = alphabeta if algorithm.description.prunes else minimax

    @wraps(model)  # For the signature.
    def function(game: Any, **options: Any) -> Trace:
        given = (model.__kwdefaults__ or {}) | options
        own = {name: given.pop(name) for name in model.__kwdefaults__ or ()}
        return _search(game, _options(algorithm.description, cast(Extras, given), **own))

    function.__name__ = function.__qualname__ = algorithm.description.name
    function.__doc__ = f"{algorithm.__doc__}\n\nThe options are those of `{model.__name__}`."
    return function


MCTS_OPTIONS = mcts.__kwdefaults__ or {}  # With their defaults.
MCTS_ONLY = ("iterations", "exploration", "rollout")

# Every depth-first search by its name, for the commands, menus and matches that let users choose one.
SEARCHES: dict[str, Callable[..., Trace]] = {
    name: globals().get(name) or function_for(algorithm) for name, algorithm in ALGORITHMS.items()
} | {deepen.__name__: deepen}
globals().update(SEARCHES)
