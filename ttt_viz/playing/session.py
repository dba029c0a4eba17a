"""One game in progress: its moves, who plays which side, undo and redo. The widget and the terminal share it."""

from dataclasses import dataclass, replace
from random import Random
from typing import Any, Literal, NamedTuple

from .. import api
from ..algorithms import DEFAULT, MCTS
from ..algorithms.alphabeta import AlphaBeta
from ..core.errors import InCode, InputError, Option
from ..core.evaluation import Evaluate, evaluation_of
from ..core.game import CHANCE, MAX, MIN, Move, Player, Position, State, probabilities, wrap
from ..core.limits import MAX_PLIES, Endless, TooLarge
from ..core.protocol import check_purity, check_state
from ..core.text import brief, either
from ..search.inputs import as_game
from ..search.mcts import MCTSOptions
from ..search.options import Options, is_count
from ..search.search import require_an_end
from ..search.solve import Solution, solve
from .opponent import Verdict, choose
from .survey import can_cache, survey, tree_size

SOLVING_BUDGET = 200_000  # Positions, which take a second or two. Connect Four on 4 × 4 has 161,029.
ITERATIONS = 1_000  # Enough for sound tic-tac-toe, and quick in every built-in game.
Depth = int | Literal["auto"] | None
# Who made a move. "given" is the first move that the engine was told to make, and "pass" a forced pass.
Cause = Literal["person", "engine", "given", "pass", "chance"]


@dataclass(frozen=True)
class Settings:
    """How the engine plays."""

    engine: tuple[Player, ...] = ()  # The sides that it plays.
    algorithm: str = DEFAULT  # Or MCTS, which goes by `iterations` in place of `prune` and `depth`.
    iterations: int = ITERATIONS
    prune: bool = True
    depth: int | None = None
    evaluate: Evaluate | None = None
    first: Move = None  # The move that the engine must open with, if it is the one to start.


class Ply(NamedTuple):
    """A move that was made."""

    before: State
    player: Player
    move: Move
    after: State
    cause: Cause
    # The rest are for a move that the engine searched for.
    verdict: Verdict | None = None
    settings: Settings | None = None  # As they were then. With `seed`, they let the search be made again.
    seed: int | None = None  # Of Monte Carlo's rollouts.
    kept_report: dict[str, Any] | None = None  # What was said of the search, if a restored game has only that.


def no_estimate(state: State) -> float:
    """The evaluation that knows nothing: only finished games count."""
    return 0


class Session:
    """A game being played. Call `advance` for as long as `is_automatic` is true, and then `move` for a person's move.

    `engine` names the sides that the engine plays: by default the one that moves second. `depth` is how far it looks:
    by default as far as is quick. `seed` decides the moves of chance. The other `settings` are those of `Settings`.
    """

    def __init__(
        self, game: Any, *, engine: Any = "auto", depth: Depth = "auto", seed: int | None = None, **settings: Any
    ) -> None:
        if seed is not None and not is_count(seed, 0):
            raise ValueError(f"seed must be a whole number, 0 or more, not {brief(seed)}.")
        self.game: Any = as_game(game)  # As the user gave it.
        self.wrapped = wrap(self.game)
        check_state(self.game, self.game.initial)
        check_purity(self.game)
        self.survey = survey(self.game)
        self.plies: list[Ply] = []
        self.undone: list[Ply] = []
        self._abandoned: list[tuple[list[Ply], list[Ply]]] = []  # The plies and undone plies of earlier games.
        self._rng = Random(seed)
        self._solution: Solution | None = None
        self._unsolvable: list[tuple[State, str]] = []  # States that could not be solved, each with the reason.
        if isinstance(engine, str) and engine == "auto":
            engine = self._usual_side(starts=settings.get("first") is not None)
        self.settings = Settings()
        self.configure(engine=engine, depth=self.survey.depth if depth == "auto" else depth, **settings)

    def _usual_side(self, starts: bool) -> Player | None:
        """The side that moves second, if there is one; or the side that moves first, if the engine `starts`."""
        starter = self.turn if self.turn in self.survey.sides else MAX
        return starter if starts else next((side for side in self.survey.sides if side is not starter), None)

    def configure(self, **changes: Any) -> None:
        """Change the fields of `Settings` that are named. If one is wrong, none is changed."""
        if "engine" in changes:
            changes["engine"] = self.sides_named(changes["engine"])
        new = replace(self.settings, **changes)
        if new.algorithm not in (DEFAULT, MCTS):
            hint = "For minimax, turn pruning off."
            raise ValueError(f"algorithm must be {either((DEFAULT, MCTS))}, not {brief(new.algorithm)}. {hint}")
        MCTSOptions(new.iterations)  # It checks them.
        if new.prune not in (True, False):
            raise ValueError(f"prune must be True or False, not {brief(new.prune)}.")
        if not (new.depth is None or is_count(new.depth, 1)):
            cause = f"depth must be 1 or more plies, not {brief(new.depth)}."
            raise InputError(cause, Option("depth", "raise"), InCode("pass depth=None to search to the end"))
        options = Options(AlphaBeta.description, new.depth)
        if "depth" in changes and not self.plies:
            require_an_end(self.game, options)
        evaluation_of(self.game, new.evaluate)  # It refuses what is no evaluation of this game.
        if changes.get("first") is not None:
            legal = self.wrapped.legal_moves(self.game.initial)
            if new.first not in legal:
                raise ValueError(f"the first move cannot be {brief(new.first)}. Choose from {brief(list(legal))}.")
            if self.game.to_move(self.game.initial) not in new.engine:
                raise ValueError("a first move is for an engine that starts the game. Give it the other side.")
        self.settings = new

    def sides_named(self, name: Any) -> tuple[Player, ...]:
        """What "both", "neither", tv.MAX or a player's name stands for."""
        sides = self.survey.sides
        if isinstance(name, tuple) and all(side in sides for side in name):
            return name
        choices = {self.name(side): (side,) for side in sides} | {"both": sides, "neither": ()}
        aliases = {"MAX": (MAX,), "X": (MAX,), "MIN": (MIN,), "O": (MIN,), "none": ()}
        for word, meant in (aliases | choices).items():
            if word.lower() == str(name).lower() and all(side in sides for side in meant):
                return meant
        raise ValueError(f"the side must be {either(choices)}, not {brief(name)}.")

    def name(self, player: Player) -> str:
        """What the game calls this side."""
        if player is CHANCE:
            return "Chance"
        if player is MAX and len(self.survey.sides) == 1 and not self.wrapped.has_player_names:
            return "Player"
        return self.wrapped.player_names[1 if player is MIN else 0]

    def mover(self, state: State) -> str:
        """Who exactly is to move, since a side may have several players: "Ghost 2"."""
        return self.wrapped.mover_name(state) or self.name(self.game.to_move(state))

    # Where the game stands.

    @property
    def state(self) -> State:
        return self.plies[-1].after if self.plies else self.game.initial

    @property
    def is_over(self) -> bool:
        return bool(self.game.is_terminal(self.state))

    @property
    def turn(self) -> Player | None:
        """Who is to move, if anyone."""
        return None if self.is_over else self.game.to_move(self.state)

    @property
    def legal(self) -> tuple[Move, ...]:
        """The legal moves. There are none if the game is over."""
        return self.wrapped.legal_moves(self.state)

    @property
    def must_pass(self) -> bool:
        """Whether the only legal move is "pass"."""
        legal = self.legal
        return len(legal) == 1 and isinstance(legal[0], str) and legal[0] == "pass"

    @property
    def is_automatic(self) -> bool:
        """Whether the next move is the engine's, chance's, or a forced pass."""
        return self.turn is CHANCE or self.turn in self.settings.engine or self.must_pass

    @property
    def drags_on(self) -> bool:
        """Whether it is time to stop an engine that plays alone. Pacman can pace up and down for ever."""
        return not self.has_person and bool(self.plies) and len(self.plies) % MAX_PLIES == 0

    # Moving.

    def move(self, move: Move) -> Ply:
        """Make a person's move."""
        if self.is_over:
            raise ValueError("the game is over. Undo a move, or start again.")
        if self.is_automatic:
            raise ValueError("it is not your turn. Let the engine move, or take its side.")
        if move not in self.legal:
            raise ValueError(f"{brief(move)} is not legal here. The legal moves are {brief(list(self.legal))}.")
        return self.make(self.legal[self.legal.index(move)], "person")

    def advance(self) -> Ply:
        """Make the next move without a person, whoever's turn it is."""
        legal = self.legal
        if self.turn is CHANCE:
            return self.make(self._rng.choices(legal, probabilities(self.game, self.state, legal))[0], "chance")
        if self.must_pass:
            return self.make(legal[0], "pass")
        if not self.plies and self.settings.first is not None and self.turn in self.settings.engine:
            return self.make(self.settings.first, "given")
        seed = int(self._rng.random() * 1000) if self.settings.algorithm == MCTS else None
        verdict = self.search(self.state, self.settings, seed)
        return self.make(verdict.trace.move, "engine", verdict=verdict, settings=self.settings, seed=seed)

    def reply(self) -> None:
        """Advance until it is a person's turn, if any side is a person's."""
        while self.has_person and self.is_automatic:
            self.advance()

    def search(self, state: State, settings: Settings, seed: int | None) -> Verdict:
        """Search for the engine's move from a state. Only Monte Carlo tree search needs a `seed`."""
        game, prune, depth = self.game, settings.prune, settings.depth
        position = Position(game, state)
        if settings.algorithm == MCTS:
            assert seed is not None
            trace = api.mcts(position, iterations=settings.iterations, seed=seed, evaluate=settings.evaluate)
            return Verdict(trace, trace.value)
        evaluate = evaluation_of(game, settings.evaluate) or no_estimate
        if self.survey.solo:
            # With one player there is no α or β. Work is saved by a cache, and by stopping at the best possible score.
            bound = self._best_from_the_start() if prune and depth is None else None
            cache = prune and can_cache(game)
            alone = api.max_search(position, depth=depth, evaluate=evaluate, cache=cache, upper_bound=bound)
            verdict = Verdict(alone, alone.value)
        else:
            verdict = choose(game, state, prune=prune, depth=depth, evaluate=evaluate)
        minimax = tree_size(game, state, depth) if prune else verdict.trace.stats.nodes
        return replace(verdict, minimax=minimax, blind=evaluate is no_estimate)

    def make(self, move: Move, cause: Cause, **search: Any) -> Ply:
        """Make a legal move. `cause` says who chose it, and `search` has the fields of `Ply` for an engine's search."""
        state = self.state
        player, after = self.game.to_move(state), self.game.result(state, move)
        self.plies.append(Ply(before=state, player=player, move=move, after=after, cause=cause, **search))
        self.undone.clear()
        return self.plies[-1]

    @property
    def has_person(self) -> bool:
        """Whether a person plays any side."""
        return self.settings.engine != self.survey.sides

    @property
    def _has_begun(self) -> bool:
        """Whether there is more to this game than a new one would have at once."""
        return any(ply.cause == "person" or not self.has_person for ply in self.plies) or len(self.plies) > 1

    @property
    def can_undo(self) -> bool:
        return bool(self.plies or self._abandoned)

    def undo(self) -> None:
        """Go back to a person's last choice; if the engine plays alone, by one move; after `restart`, to that game."""
        if self._abandoned and not self._has_begun:
            self.plies, self.undone = self._abandoned.pop()
            return
        while self.plies:
            self.undone.append(self.plies.pop())
            if not (self.has_person and self.is_automatic):
                break

    def redo(self) -> None:
        """Take back an undo."""
        while self.undone:
            self.plies.append(self.undone.pop())
            if not (self.has_person and self.is_automatic):
                break

    def restart(self) -> None:
        """Begin a new game."""
        if self._has_begun or self.undone:
            self._abandoned.append((self.plies, self.undone))
        self.plies, self.undone = [], []

    # Perfect play.

    def solution(self, state: State) -> Solution | None:
        """A solution that holds this state, unless there is an `obstacle`. Finding one can take seconds."""
        if self.is_untried(state):
            try:
                self._solution = solve(Position(self.game, state), SOLVING_BUDGET)
            except Endless:
                self._unsolvable.append((state, "this game may never end"))
            except TooLarge:
                self._unsolvable.append((state, f"over {SOLVING_BUDGET:,} positions are left"))
        return None if self.obstacle(state) else self._solution

    def is_untried(self, state: State) -> bool:
        """Whether `solution` would have to solve the game from this state, which can take seconds."""
        return not self.obstacle(state) and (self._solution is None or self._solution.lookup(state) is None)

    def obstacle(self, state: State) -> str:
        """What is known to keep the game from being solved from this state, if anything."""
        if not can_cache(self.game):
            return "the states are not hashable, and the game has no key()"
        return next((reason for other, reason in self._unsolvable if other is state), "")

    def _best_from_the_start(self) -> float | None:
        """The value of the whole game, if it is small enough to solve."""
        solution = self.solution(self.game.initial) if self.survey.depth is None else None
        return None if solution is None else solution.lookup(self.game.initial)

    def __repr__(self) -> str:
        engine = " and ".join(map(self.name, self.settings.engine))
        return f"{self.wrapped.name}, {f'the engine plays {engine}' if engine else 'no engine'}"
