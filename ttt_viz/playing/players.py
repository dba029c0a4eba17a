"""The players of a match. The user gives each as one of:

{"depth": 3}                     alpha-beta with these options; {"algorithm": "expectimax", ...} for another
{"algorithm": "mcts"}            Monte Carlo tree search; with no seed of its own, it takes one from the match
partial(tv.alphabeta, depth=3)   any function from a game to a Trace, or to a move
tv.solve(game)                   a solution's policy
"random"                         any legal move, each as likely
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from random import Random
from typing import Any, Literal, NamedTuple

from .. import api
from ..algorithms import ALGORITHMS, DEFAULT, MCTS, names, zero_sum
from ..core.chance import drawn
from ..core.game import Game, Move, Position, State, WrappedGame, wrap
from ..core.text import brief, either
from ..search.options import warn_of_unused
from ..search.solve import Solution
from ..view.mcts import MCTSTrace
from ..view.trace import Trace

PlayerSpec = Mapping[str, Any] | Callable[[Game], Any] | Solution | Literal["random"]


class Choice(NamedTuple):
    """A move, and what the search that chose it found. A player that makes no search gives no value."""

    move: Move
    value: float | None = None
    bound: str = "exact"
    depth: int | None = None  # How far it looked, if not to the end.


class Contestant(NamedTuple):
    """A player, ready to choose moves in one game. Whatever it leaves to luck it takes from the match's generator."""

    name: str
    in_words: str  # For a class to read, where the name is a Python call.
    choose: Callable[[State, Random], Choice]


def random_move(moves: Sequence[Move], rng: Random, chances: Sequence[float] | None = None) -> Move:
    """One of the moves, by their `chances` or each as likely. Only `random()` is stable across Python versions."""
    return moves[drawn(rng.random(), chances or [1 / len(moves)] * len(moves))]


def contestant(game: WrappedGame, spec: Any) -> Contestant:
    """The player of this game that a user's `PlayerSpec` stands for."""
    if isinstance(spec, Solution):
        return _perfect(game, spec)
    if isinstance(spec, str) and spec == "random":
        return Contestant("random", "random", lambda state, rng: Choice(random_move(game.legal_moves(state), rng)))
    function = _search_with(spec) if isinstance(spec, Mapping) else spec
    if not callable(function):
        raise ValueError(
            f"{brief(spec)} is not a player. Pass search options such as {{'depth': 3}}, 'random', "
            "what tv.solve() returns, or a function from a game to a move."
        )
    search, options = (function.func, function.keywords) if isinstance(function, partial) else (function, {})
    lacks_seed = search is api.mcts and "seed" not in options

    def choose(state: State, rng: Random) -> Choice:
        position = Position(game, state)
        position.needs_depth = game.needs_depth  # A match starts near the beginning.
        answer = function(position, seed=int(rng.random() * 2**32)) if lacks_seed else function(position)
        if isinstance(answer, MCTSTrace):
            return Choice(answer.move, answer.value)
        if isinstance(answer, Trace):
            return Choice(answer.move, answer.value, answer.bound, answer.depth)
        return Choice(answer)

    return Contestant(_name(function), _in_words(search, options), choose)


def _perfect(game: WrappedGame, solution: Solution) -> Contestant:
    solved = wrap(solution.game).name
    if solved != game.name:
        raise ValueError(f"a solution of {solved} cannot play {game.name}. Solve this game.")

    def choose(state: State, _: Random) -> Choice:
        # Given a Position, and not a bare state, the policy refuses a game with other rules.
        return Choice(solution.policy(Position(game, state)), solution.lookup(state))

    return Contestant("perfect play", "perfect play", choose)


def _search_with(given: Mapping[str, Any]) -> Callable[..., Any]:
    """The search that a dict's "algorithm" names, with the dict's other items as its options."""
    options = {"record": False, **given}
    algorithm = options.pop("algorithm", DEFAULT)
    known = (*names(zero_sum), "deepen", MCTS)
    if algorithm not in known:
        raise ValueError(f"a player's algorithm must be {either(known)}, not {brief(algorithm)}.")
    if algorithm == MCTS:
        if stray := options.keys() - api.MCTS_OPTIONS.keys():
            raise ValueError(f"{MCTS} takes no {min(stray)}=. Its options are {either(api.MCTS_OPTIONS)}.")
        return partial(api.mcts, **options)
    if stray := options.keys() & api.MCTS_ONLY:
        raise ValueError(f"{min(stray)} is for Monte Carlo tree search. Add 'algorithm': {MCTS!r}.")
    warn_of_unused(options, sets_depth=algorithm == "deepen")
    return partial(api.SEARCHES[algorithm], **options)


def _in_words(search: Any, options: Mapping[str, Any]) -> str:
    """A search and its options as a heading has them, such as 'Alpha-beta, depth 3, evaluates by score'."""
    name = _name(search)
    words = [ALGORITHMS[name].description.title if name in ALGORITHMS else name]
    for option, given in options.items():
        if option == "evaluate" and isinstance(given, Mapping):
            terms = (f"{feature} × {weight}".replace("× -", "× −") for feature, weight in given.items())
            words.append(f"evaluates by {' + '.join(terms)}")
        elif option == "evaluate":
            words.append(f"evaluates by {given if isinstance(given, str) else _name(given)}")
        elif option != "record":
            words.append(f"{option.replace('_', ' ')} {_name(given)}")
    return ", ".join(words)


def _name(thing: Any) -> str:
    """A player's name, such as 'alphabeta(depth=3)'. It has no memory address, so it is the same in every run."""
    if isinstance(thing, partial):
        options = (f"{name}={_name(given)}" for name, given in thing.keywords.items() if name != "record")
        return f"{_name(thing.func)}({', '.join(options)})"
    text = getattr(thing, "__name__", None) or repr(thing)
    return type(thing).__name__ if " at 0x" in text else text.replace("<lambda>", "lambda")
