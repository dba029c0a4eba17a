"""Players, and seeded matches between them. A *player* is any of:

{"depth": 3}                     alpha-beta with these options; {"algorithm": "expectimax", ...} for another
{"algorithm": "mcts"}            Monte Carlo tree search; with no seed of its own, it takes one from the match
partial(tv.alphabeta, depth=3)   any function from a game to a Trace, or to a move
tv.solve(game)                   a solution's policy
"random"                         any legal move, each as likely
"""

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from functools import partial
from random import Random
from statistics import fmean
from typing import Any, Literal, NamedTuple

from .. import api
from ..algorithms import DEFAULT, MCTS, names, zero_sum
from ..core.chance import drawn
from ..core.game import (
    CHANCE,
    MAX,
    MIN,
    Game,
    Move,
    Player,
    Position,
    State,
    in_order,
    name_of,
    probabilities,
    underlying,
)
from ..core.limits import MAX_PLIES
from ..core.progress import Progress
from ..core.scoring import sampled_utilities
from ..core.text import brief, count, either, number, plain
from ..search.inputs import as_game
from ..search.options import is_count, warn_of_unused
from ..search.record.appearance import ask_later
from ..search.record.film import Film
from ..search.solve import Solution
from ..view.films import Films
from ..view.mcts import MCTSTrace
from ..view.trace import Trace
from .filming import Choice, film_of

PlayerSpec = Mapping[str, Any] | Callable[[Game], Any] | Solution | Literal["random"]
OPENING = 2  # Random plies, where two players would otherwise repeat one game.
TRIALS = 100  # Random games, to see how a game can go.
MAX_FILMS = 50  # The games of a match that its player holds.


class _Outcome(NamedTuple):
    side: Player  # The first player's.
    moves: tuple[Move, ...]
    value: float | None  # For MAX; None if the move limit stopped the game.
    state: State  # Where it ended.


class Played(_Outcome):
    """One game of a match. As the last line of a cell, it is a film."""

    _columns = ("side", "value")  # In a table.
    _make_film: Callable[[], Film] | None = None  # Most games are never shown, so it is made when asked for.

    def _film(self) -> Film:
        if self._make_film is None:
            raise ValueError("this game has no film, since it is not as tv.match() made it. Play the match again.")
        return self._make_film()

    def _repr_html_(self) -> str | None:
        return self._make_film and Films([self._film()])._repr_html_()

    def save(self, file: str | os.PathLike[str], **options: Any) -> None:
        """Write the player (.html), every move (.gif, .pptx, .pdf), or one position (.png, .svg, .tex)."""
        Films([self._film()]).save(file, **options)

    def __getstate__(self) -> dict[str, Any] | None:
        """A pickle holds the film itself, since the game may be one that cannot be pickled."""
        with suppress(Exception):  # A fault in the game's pictures must not cost the results.
            return {"_make_film": partial(copy, self._film())}
        return None

    def __repr__(self) -> str:
        ending = "unfinished" if self.value is None else f"value {number(self.value)}"
        return f"<Game with the first player as {self.side}: {count(len(self.moves), 'move')}, {ending}>"


@dataclass(frozen=True, repr=False)
class Match:
    """The games of a match. Wins, losses and the mean are the first player's. It shows itself as their films."""

    _columns = ("wins", "draws", "losses")  # In a table.

    game: str
    players: tuple[str, ...]
    games: tuple[Played, ...]
    opening: int
    draw: float = 0  # What a draw is worth: ½ in a game that is scored 0, ½ and 1.

    @property
    def scores(self) -> list[float]:
        """What each finished game was worth to the first player."""
        finished = [(side, value) for side, _, value, _ in self.games if value is not None]
        return [plain(2 * self.draw - value) if side is MIN else value for side, value in finished]

    @property
    def wins(self) -> int:
        """Games that ended above a draw."""
        return sum(score > self.draw for score in self.scores)

    @property
    def draws(self) -> int:
        """Games that ended in a draw."""
        return self.scores.count(self.draw)

    @property
    def losses(self) -> int:
        """Games that ended below a draw."""
        return sum(score < self.draw for score in self.scores)

    @property
    def unfinished(self) -> int:
        """Games that the move limit stopped."""
        return len(self.games) - len(self.scores)

    @property
    def mean(self) -> float | None:
        """The mean score of the finished games, if there are any."""
        return plain(fmean(self.scores)) if self.scores else None

    def _film(self) -> Film:
        if len(self.games) > 1:
            raise ValueError("a match of several games has a film for each. Choose one, such as match.games[0].")
        return self.games[0]._film()

    def _films(self) -> Films:
        note = f"{repr(self)[1:-1]}." if len(self.games) > 1 else ""
        if len(self.games) > MAX_FILMS:
            note += f" The first {MAX_FILMS} games are here."
        return Films([played._film() for played in self.games[:MAX_FILMS]], note=note)

    def _repr_html_(self) -> str | None:
        return self._films()._repr_html_() if all(played._make_film for played in self.games) else None

    def save(self, file: str | os.PathLike[str], **options: Any) -> None:
        """Write the player of its games (.html). A match of one game saves in every format that the game does."""
        self._films().save(file, **options)

    def __repr__(self) -> str:
        parts = [count(len(self.games), "game")]
        if len(self.players) == 2:
            parts = [count(self.wins, "win"), count(self.draws, "draw"), count(self.losses, "loss", "losses")]
        if self.unfinished:
            parts.append(f"{self.unfinished} unfinished")
        if self.mean is not None:
            parts.append(f"mean score {number(round(self.mean, 2))}")
        opening = f", after {count(self.opening, 'random move')}" if self.opening else ""
        return f"<{' against '.join(self.players)} at {self.game}{opening}: {', '.join(parts)}>"


class _Contestant(NamedTuple):
    name: str
    choose: Callable[[State, Random], Choice]


def match(
    game: Any,
    first: PlayerSpec,
    second: PlayerSpec | None = None,
    *,
    games: int = 20,
    seed: int = 0,
    opening: int | None = None,
    swap: bool | None = None,
    max_moves: int = MAX_PLIES,
) -> Match:
    """Play `games` games. Leave `second` out of a game for one player, with or without chance.

    Each game starts with `opening` random moves: by default 2. There are none if a player is random or alone, in a
    tree, or if the game could be over before both players have moved.
    With `swap`, each opening is played twice, once from each side; without, `first` is always MAX. It is the default
    except in a tree and in Pacman, whose sides are unequal.
    A game that reaches `max_moves` is stopped, and counts for nobody.

    >>> match([[3, -1], [2, 1]], {"depth": 2}, "random", games=4).wins
    4
    """
    game = as_game(game, solitaire=second is None)
    specs = (first,) if second is None else (first, second)
    players = [_contestant(game, spec) for spec in specs]
    is_tree = getattr(game, "explicit", False)
    if opening is None:
        opening = 0 if second is None or "random" in specs or is_tree or _can_end_early(game) else OPENING
    for name, given, least in (
        ("games", games, 1),
        ("opening", opening, 0),
        ("max_moves", max_moves, 1),
        ("seed", seed, 0),
    ):
        if not is_count(given, least):
            raise ValueError(f"{name} must be a whole number, {least} or more, not {brief(given)}.")
    if swap not in (None, True, False) or (swap and second is None):
        raise ValueError(f"swap must be False, or True if there are two players, not {brief(swap)}.")
    if swap is None:
        swap = second is not None and not (is_tree or getattr(game, "fixed_sides", False))

    referee, played, make_film = _Referee(game, max_moves), [], ask_later(game, film_of)
    with Progress("Match", "games", games) as progress:
        for index in range(games):
            round_, swapped = divmod(index, 2) if swap else (index, 0)
            if not swapped:
                start = referee.fresh_opening(opening, Random(f"opening {seed} {round_}"))
            sides = (MIN, MAX) if swapped else (MAX, MIN)
            seats = dict(zip(sides, players, strict=False))
            choices, state = referee.play(start, seats, Random(f"game {seed} {index}"))
            moves, names = tuple(choice.move for choice in choices), {side: seats[side].name for side in seats}
            played.append(Played(sides[0], moves, game.utility(state) if game.is_terminal(state) else None, state))
            played[-1]._make_film = partial(make_film, choices, names, len(start))
            progress.reach(index + 1)
    if second is not None and referee.turns - {CHANCE} == {MAX} and not referee.can_reach(MIN):
        raise ValueError(f"MIN never had a turn in {name_of(game)}. For one player, leave the second out.")
    draw = 0 if second is None else _worth_of_a_draw(game, played)
    return Match(name_of(game), tuple(player.name for player in players), tuple(played), opening, draw)


def _can_end_early(game: Game) -> bool:
    """Whether random moves can end the game within an opening and one move more."""
    referee, rng = _Referee(game, OPENING + 1), Random("trial openings")
    return any(game.is_terminal(referee.play_at_random(rng)[1]) for _ in range(TRIALS))


def _worth_of_a_draw(game: Any, played: list[Played]) -> float:
    """½ in a game that scores a loss 0 and a win 1, and 0 in any other."""
    if hasattr(game, "utility_range"):
        return 0.5 if tuple(game.utility_range(game.initial)) == (0, 1) else 0
    utilities = {each.value for each in played if each.value is not None}
    if utilities <= {0, 0.5, 1}:
        utilities |= sampled_utilities(underlying(game))
    return 0.5 if utilities <= {0, 0.5, 1} and any(utilities) else 0


class _Referee:
    """Throws the dice, and asks each player in turn for a move."""

    def __init__(self, game: Game, max_moves: int) -> None:
        self.game, self.max_moves = game, max_moves
        self.openings: list[tuple[Move, ...]] = []
        self.turns: set[Player] = set()

    def fresh_opening(self, plies: int, rng: Random) -> tuple[Move, ...]:
        """Random moves. A repeated opening would count one game twice, so a new one is sought for a while."""
        for _ in range(20 if plies else 1):
            choices, _state = self.play_at_random(rng, min(plies, self.max_moves))
            moves = tuple(choice.move for choice in choices)
            if moves not in self.openings:
                self.openings.append(moves)
                break
        return moves

    def can_reach(self, turn: Player) -> bool:
        """Whether random moves ever lead to that side's turn."""
        rng = Random("trial games")
        for _ in range(TRIALS):
            if turn in self.turns:
                break
            self.play_at_random(rng)
        return turn in self.turns

    def play_at_random(self, rng: Random, limit: int | None = None) -> tuple[list[Choice], State]:
        """The moves of one game in which both sides move at random, and its last state."""
        anyone = _contestant(self.game, "random")
        return self.play((), {MAX: anyone, MIN: anyone}, rng, limit)

    def play(
        self,
        start: Sequence[Move],
        seats: Mapping[Player, _Contestant],
        rng: Random,
        limit: int | None = None,
    ) -> tuple[list[Choice], State]:
        """The moves of one game that opens with `start`, and its last state."""
        game, state, choices = self.game, self.game.initial, list(map(Choice, start))
        for move in start:
            state = game.result(state, move)
        while len(choices) < (self.max_moves if limit is None else limit) and not game.is_terminal(state):
            self.turns.add(turn := game.to_move(state))
            legal = in_order(game.actions(state))
            if turn is CHANCE:
                choice = Choice(_draw(legal, rng, probabilities(game, state, legal)))
            elif turn not in seats:
                raise ValueError(f"{name_of(game)} has two sides. Pass a second player, such as 'random'.")
            elif (choice := seats[turn].choose(state, rng)).move not in legal:
                moves = [made.move for made in choices]
                raise ValueError(
                    f"{seats[turn].name} chose {brief(choice.move)} for {turn} after the moves {brief(moves)}, "
                    f"where the legal moves are {brief(list(legal))}. A search needs a depth of 1 or more, "
                    "and expectimax can play only MAX (pass swap=False)."
                )
            choices.append(choice)
            state = game.result(state, choice.move)
        return choices, state


def _draw(moves: Sequence[Move], rng: Random, chances: Sequence[float] | None = None) -> Move:
    """A random move. It uses only `random()`, the one method that is stable across Python versions."""
    return moves[drawn(rng.random(), chances or [1 / len(moves)] * len(moves))]


def _contestant(game: Game, spec: Any) -> _Contestant:
    if isinstance(spec, Solution):
        if name_of(spec.game) != name_of(game):
            raise ValueError(f"a solution of {name_of(spec.game)} cannot play {name_of(game)}. Solve this game.")
        # Given a Position, and not a bare state, it refuses a game with other rules.
        return _Contestant("perfect play", lambda state, _: _by_table(spec, Position(game, state)))
    if isinstance(spec, str) and spec == "random":
        return _Contestant("random", lambda state, rng: Choice(_draw(in_order(game.actions(state)), rng)))
    if isinstance(spec, Mapping):
        options = {"record": False, **spec}
        known = (*names(zero_sum), api.deepen.__name__, MCTS)
        if (algorithm := options.pop("algorithm", DEFAULT)) not in known:
            raise ValueError(f"a player's algorithm must be {either(known)}, not {brief(algorithm)}.")
        if algorithm != MCTS:
            if own := options.keys() & api.MCTS_ONLY:
                raise ValueError(f"{min(own)} is for Monte Carlo tree search. Add 'algorithm': {MCTS!r}.")
            warn_of_unused(options, sets_depth=algorithm == api.deepen.__name__)
        elif stray := options.keys() - api.MCTS_OPTIONS.keys():
            raise ValueError(f"{MCTS} takes no {min(stray)}=. Its options are {either(api.MCTS_OPTIONS)}.")
        spec = partial(api.mcts if algorithm == MCTS else api.SEARCHES[algorithm], **options)
    if not callable(spec):
        raise ValueError(
            f"{brief(spec)} is not a player. Pass search options such as {{'depth': 3}}, 'random', "
            "what tv.solve() returns, or a function from a game to a move."
        )

    lacks_seed = getattr(spec, "func", spec) is api.mcts and "seed" not in getattr(spec, "keywords", ())

    def choose(state: State, rng: Random) -> Choice:
        position = Position(game, state)
        position.needs_depth = getattr(game, "needs_depth", False)  # A match starts near the beginning.
        answer = spec(position, seed=int(rng.random() * 2**32)) if lacks_seed else spec(position)
        if isinstance(answer, MCTSTrace):
            return Choice(answer.move, answer.value)
        return (
            Choice(answer.move, answer.value, answer.bound, answer.depth)
            if isinstance(answer, Trace)
            else Choice(answer)
        )

    return _Contestant(_name(spec), choose)


def _by_table(solution: Solution, position: Position) -> Choice:
    return Choice(solution.policy(position), solution.lookup(position.initial))


def _name(thing: Any) -> str:
    """A player's name, such as 'alphabeta(depth=3)'. It has no memory address, so it is the same in every run."""
    if isinstance(thing, partial):
        options = (f"{name}={_name(given)}" for name, given in thing.keywords.items() if name != "record")
        return f"{_name(thing.func)}({', '.join(options)})"
    text = getattr(thing, "__name__", None) or repr(thing)
    return type(thing).__name__ if " at 0x" in text else text.replace("<lambda>", "lambda")
