"""Seeded matches between two players, or of one player alone. players.py says what a player may be."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from functools import partial
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from ..core.game import CHANCE, MAX, MIN, Move, Player, State, WrappedGame, probabilities, underlying, wrap
from ..core.limits import MAX_PLIES
from ..core.progress import Progress
from ..core.protocol import sampled_utilities
from ..core.text import brief, count, number, plain
from ..search.inputs import as_game
from ..search.options import is_count
from ..search.record.appearance import ask_later
from ..search.record.film import Film
from ..view.films import Filmed
from ..view.player.film import FilmPlayback
from ..view.tables import usual_columns
from .filming import film_of
from .players import Choice, Contestant, PlayerSpec, contestant, random_move

OPENING = 2  # Random plies, where two players would otherwise repeat one game.
TRIALS = 100  # Random games, to see how a game can go.
MAX_FILMS = 50  # The games of a match that its replay offers.


class _Outcome(NamedTuple):
    """The fields of `Played`, which is a subclass because a named tuple itself can have no other attributes."""

    side: Player  # The side that the first player had.
    moves: tuple[Move, ...]
    value: float | None  # For MAX; None if the move limit stopped the game.
    state: State  # Where it ended.


class Played(_Outcome, Filmed):
    """One game of a match. As the last line of a cell, it is its replay."""

    _make_film: Callable[[], Film] | None = None  # Most games are never shown, so it is made when asked for.

    def _film(self) -> Film:
        if self._make_film is None:
            raise ValueError("this game has no replay, since it is not as tv.match() made it. Play the match again.")
        return self._make_film()

    def _make_playback(self) -> FilmPlayback:
        return FilmPlayback([self._film()])

    def _repr_html_(self) -> str | None:
        return super()._repr_html_() if self._make_film else None

    def __getstate__(self) -> dict[str, Any] | None:
        """A pickle holds the film itself, since the game may be one that cannot be pickled."""
        with suppress(Exception):  # A fault in the game's pictures must not cost the results.
            return {"_make_film": partial(copy, self._film())}
        return None

    def __repr__(self) -> str:
        ending = "unfinished" if self.value is None else f"value {number(self.value)}"
        return f"<Game with the first player as {self.side}: {count(len(self.moves), 'move')}, {ending}>"


@dataclass(frozen=True, repr=False)
class Match(Filmed):
    """The games of a match. Wins, losses and the mean are the first player's. It shows itself as their replays."""

    game: str
    players: tuple[str, ...]
    games: tuple[Played, ...]
    opening: int  # How many random moves each game started with.
    draw: float = 0  # What a draw is worth: ½ in a game that is scored 0, ½ and 1.

    @property
    def scores(self) -> list[float]:
        """What each finished game was worth to the first player."""
        finished = [(side, value) for side, _, value, _ in self.games if value is not None]
        # For MIN, a value is mirrored about that of a draw.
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

    def _make_playback(self) -> FilmPlayback:
        note = f"{repr(self)[1:-1]}." if len(self.games) > 1 else ""
        if len(self.games) > MAX_FILMS:
            note += f" The first {MAX_FILMS} games are here."
        return FilmPlayback([played._film() for played in self.games[:MAX_FILMS]], note=note)

    def _repr_html_(self) -> str | None:
        return super()._repr_html_() if all(played._make_film for played in self.games) else None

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


usual_columns.register(Played, lambda _: ("side", "value"))
usual_columns.register(Match, lambda _: ("wins", "draws", "losses"))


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
    """Play `games` games of `game` between the players `first` and `second`. The `seed` decides all that is random.

    A player is a dict of search options, a function from a game to a trace or a move, what `solve` returns, or
    "random". Leave `second` out of a game for one player, with or without chance.
    Each game starts with `opening` random moves: by default 2. There are none if a player is random or alone, in a
    tree, or if the game could be over before both players have moved.
    With `swap`, each opening is played twice, once from each side; without, `first` is always MAX. It is the default
    except in a tree and in Pacman, whose sides are unequal.
    A game that reaches `max_moves` is stopped, and counts for nobody.

    >>> match([[3, -1], [2, 1]], {"depth": 2}, "random", games=4).wins
    4
    """
    alone = second is None
    game = wrap(as_game(game, solitaire=alone))
    specs = (first,) if alone else (first, second)
    players = [contestant(game, spec) for spec in specs]
    if opening is None:
        opening = 0 if alone or "random" in specs or game.explicit or _can_end_early(game) else OPENING
    _check_count("games", games, least=1)
    _check_count("opening", opening, least=0)
    _check_count("max_moves", max_moves, least=1)
    _check_count("seed", seed, least=0)
    if swap not in (None, True, False) or (swap and alone):
        raise ValueError(f"swap must be False, or True if there are two players, not {brief(swap)}.")
    if swap is None:
        swap = not (alone or game.explicit or game.fixed_sides)

    referee, played = _Referee(game, max_moves), []
    make_film = ask_later(game, film_of)
    with Progress("Match", "games", games) as progress:
        for index in range(games):
            round_, swapped = divmod(index, 2) if swap else (index, 0)
            if not swapped:
                start = referee.fresh_opening(opening, Random(f"opening {seed} {round_}"))
            sides = (MIN, MAX) if swapped else (MAX, MIN)
            seats = dict(zip(sides, players, strict=False))
            choices, state = referee.play(start, seats, Random(f"game {seed} {index}"), max_moves)
            value = game.utility(state) if game.is_terminal(state) else None
            result = Played(side=sides[0], moves=tuple(choice.move for choice in choices), value=value, state=state)
            result._make_film = partial(make_film, choices, {side: seats[side].in_words for side in seats}, len(start))
            played.append(result)
            progress.reach(index + 1)
    if not alone and referee.turns - {CHANCE} == {MAX} and not referee.can_reach(MIN):
        raise ValueError(f"MIN never had a turn in {game.name}. For one player, leave the second out.")
    draw = 0 if alone else _worth_of_a_draw(game, played)
    return Match(game.name, tuple(player.name for player in players), tuple(played), opening=opening, draw=draw)


def _check_count(name: str, given: object, least: int) -> None:
    if not is_count(given, least):
        raise ValueError(f"{name} must be a whole number, {least} or more, not {brief(given)}.")


def _can_end_early(game: WrappedGame) -> bool:
    """Whether random moves can end the game within an opening and one move more."""
    referee, rng = _Referee(game, OPENING + 1), Random("trial openings")
    trials = (referee.play_at_random(rng, OPENING + 1) for _ in range(TRIALS))
    return any(game.is_terminal(state) for _, state in trials)


def _worth_of_a_draw(game: WrappedGame, played: list[Played]) -> float:
    """What a draw is worth: ½ in a game that scores a loss 0 and a win 1, and 0 in any other."""
    if game.utility_range:
        return 0.5 if tuple(game.utility_range(game.initial)) == (0, 1) else 0
    utilities = {each.value for each in played if each.value is not None}
    if utilities <= {0, 0.5, 1}:
        utilities |= sampled_utilities(underlying(game))
    return 0.5 if utilities <= {0, 0.5, 1} and any(utilities) else 0


class _Referee:
    """Throws the dice, and asks each player in turn for a move."""

    def __init__(self, game: WrappedGame, max_moves: int) -> None:
        self.game, self.max_moves = game, max_moves
        self.openings: list[tuple[Move, ...]] = []  # Those used so far.
        self.turns: set[Player] = set()  # Who has had a turn so far, in any game.

    def fresh_opening(self, plies: int, rng: Random) -> tuple[Move, ...]:
        """So many random moves. A repeated opening would count one game twice, so a new one is sought for a while."""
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
            self.play_at_random(rng, self.max_moves)
        return turn in self.turns

    def play_at_random(self, rng: Random, limit: int) -> tuple[list[Choice], State]:
        """The moves, `limit` at most, of one game in which both sides move at random; and its last state."""
        anyone = contestant(self.game, "random")
        return self.play((), {MAX: anyone, MIN: anyone}, rng, limit)

    def play(
        self, start: Sequence[Move], seats: Mapping[Player, Contestant], rng: Random, limit: int
    ) -> tuple[list[Choice], State]:
        """The moves, `limit` at most, of one game that opens with `start`; and its last state."""
        game, state, choices = self.game, self.game.initial, list(map(Choice, start))
        for move in start:
            state = game.result(state, move)
        while len(choices) < limit and not game.is_terminal(state):
            turn, legal = game.to_move(state), game.legal_moves(state)
            self.turns.add(turn)
            if turn is CHANCE:
                choice = Choice(random_move(legal, rng, probabilities(game, state, legal)))
            elif turn in seats:
                choice = seats[turn].choose(state, rng)
                if choice.move not in legal:
                    moves = [made.move for made in choices]
                    raise ValueError(
                        f"{seats[turn].name} chose {brief(choice.move)} for {turn} after the moves {brief(moves)}, "
                        f"where the legal moves are {brief(list(legal))}. A search needs a depth of 1 or more, "
                        "and expectimax can play only MAX (pass swap=False)."
                    )
            else:
                raise ValueError(f"{game.name} has two sides. Pass a second player, such as 'random'.")
            choices.append(choice)
            state = game.result(state, choice.move)
        return choices, state
