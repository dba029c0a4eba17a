"""What a watched function is handed. Each form stands for the same game, and tells `Visits` how it is used.

The student's code gets these objects, and any public name on them would hide one of the game's or the state's own.
So their own attributes are underscored, and the functions at the end of this module read them for other modules.
"""

from collections.abc import Callable
from typing import Any, Literal

from ...core.game import CHANCE, MAX, MIN, Move, Player, State, in_order, probabilities, underlying
from ...core.protocol import MEMBERS
from ...core.text import brief
from ...games.adapters.aima import Aima, BeforeChance
from ...games.adapters.cs188 import Turn
from ..calls.results import NUMBERS, RootMove
from ..calls.watchdog import Halted
from .visits import Visits

Form = Literal["game", "lists", "plain lists", "nodes", "board", "GameState", "state"]
LIST_FORMS = ("lists", "plain lists")


def unmarked(move: Move) -> Move:
    """The move as the game knows it."""
    return int(move) if type(move) is RootMove else move


class Spy:
    """A wrapper that notes how the function uses the game. It has both our method names and aima-python's."""

    def __init__(self, game: Any, visits: Visits, evaluate: Callable[[State], float] | None) -> None:
        self._game, self._visits, self._evaluate = game, visits, evaluate
        whole = underlying(game)
        self._aima = whole if isinstance(whole, Aima) else None
        self.initial = visits.root.state

    def _ask(self, method: Callable[..., Any], *arguments: Any) -> Any:
        """Call one of the game's methods, which is no part of the search."""
        visits = self._visits
        busy, visits.busy = visits.busy, True
        try:
            return method(*arguments)
        finally:
            visits.busy = busy

    def _ours(self, state: State) -> State:
        """The state as the game that we search has it."""
        return state

    def _moves(self, state: State) -> Any:
        return self._ask(lambda ours: in_order(self._game.actions(ours)), state)

    def _score(self, method: Callable[[State], float], state: State) -> float:
        """Call utility or evaluate, and note the answer at the state's visit."""
        visit = self._visits.touch(state)
        score: float = self._ask(method, state)
        if visit:
            visit.score = score
        return score

    def to_move(self, state: State) -> Any:
        self._visits.methods_used.add("to_move")
        player = self._ask(self._game.to_move, state)
        if self._aima and player is not CHANCE and player not in self._visits.player_names:
            self._visits.player_names[player] = self._ask(self._aima.mover, state)
        return player

    def actions(self, state: State) -> list[Move]:
        visit = self._visits.touch(state)
        moves = self._moves(state)
        if visit is self._visits.root:
            return [RootMove(move) if type(move) is int else move for move in moves]
        return list(moves)

    def result(self, state: State, move: Move) -> State:
        move = unmarked(move)
        child = self._ask(self._game.result, state, move)
        self._visits.offer(state, move, child)
        return child

    def is_terminal(self, state: State) -> Any:
        self._visits.touch(state)
        return self._ask(self._game.is_terminal, state)

    terminal_test = is_terminal

    def utility(self, state: State, player: Any = MAX) -> Any:
        self._visits.methods_used.add("utility")
        score = self._score(self._game.utility, state)
        if isinstance(player, Player) or player in ("MAX", "MIN"):
            return -score if player in (MIN, "MIN") else score
        return self._ask(self._game.utility, state, player)  # An aima-python game's own name for a player.

    def evaluate(self, state: State) -> float:
        if self._evaluate is None:
            raise ValueError("this game has no evaluation. Call a function of your own")
        return self._score(self._evaluate, state)

    def probability(self, state: State, move: Move) -> float:
        self._visits.methods_used.add("probability")
        moves = self._moves(state)
        chances = self._ask(probabilities, self._game, state, moves)
        return float(chances[moves.index(move)]) if chances else 1 / len(moves)

    def _worth(self, state: State) -> Any:
        """The utility of a terminal state, or else the estimate: some libraries have one method for both."""
        return self._score(self._game.utility, state) if self.is_terminal(state) else self.evaluate(state)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        for game in (self._game, self._aima and self._aima.aima_game):
            if hasattr(game, name):
                return getattr(game, name)
        raise AttributeError(
            f"the game has no {name!r}. It has {', '.join(MEMBERS)}. A search of nodes may use children and value"
        )

    def __deepcopy__(self, memo: Any) -> "Spy":
        return self


class StochasticSpy(Spy):
    """The spy for an aima-python game with dice. It gives out that game's own states, and has its chance methods."""

    def __init__(self, game: Any, visits: Visits, evaluate: Callable[[State], float] | None) -> None:
        super().__init__(game, visits, evaluate)
        self._waiting: dict[int, BeforeChance] = {}  # By the id of the state inside.
        self._rolled: dict[int, tuple[State, State]] = {}  # By its id: a state, and the one before the roll.
        self.initial = visits.root.state = self._own(visits.root.state)

    def _own(self, state: State) -> State:
        """The aima-python game's own state, for one of ours that waits for a roll."""
        if not isinstance(state, BeforeChance) or type(state.state) in (*NUMBERS, str):  # Equal ones may be one object.
            return state
        self._waiting[id(state.state)] = state
        return state.state

    def _ours(self, state: State) -> State:
        return self._waiting.get(id(state), state)

    def _ask(self, method: Callable[..., Any], *arguments: Any) -> Any:
        return self._own(super()._ask(method, *map(self._ours, arguments)))

    def chances(self, state: State) -> list[Move]:
        return self.actions(self._before_roll(state))

    def outcome(self, state: State, chance: Move) -> State:
        after = self.result(before := self._before_roll(state), chance)
        self._rolled[id(after)] = after, before
        return after

    def _before_roll(self, state: State) -> State:
        """The book's own search rolls again from the state that the last roll gave."""
        return self._rolled.get(id(state), (None, state))[1]

    def probability(self, state: State, move: Move = None) -> float:
        if move is None:  # aima-python's takes the chance alone.
            self._visits.methods_used.add("probability")
            return float(self._ask(self._game.probability, None, unmarked(state)))
        return super().probability(state, move)


class Handle:
    """A state with methods of its own, for a function that takes no game."""

    def __init__(self, spy: Spy, state: State) -> None:
        self._spy, self._state = spy, state

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        self._spy._visits.touch(self._state)
        try:
            return getattr(self._state, name)
        except AttributeError:
            own = ", ".join(member for member in vars(type(self)) if not member.startswith("_"))
            raise AttributeError(f"this position has no {name!r}. It has {own}") from None

    def __deepcopy__(self, memo: Any) -> "Handle":
        return self

    def __repr__(self) -> str:
        return repr(self._state)


class NodeHandle(Handle):
    """A node with `children` and a `value`."""

    @property
    def children(self) -> list["NodeHandle"]:
        spy, state = self._spy, self._state
        if "_children" not in vars(self):
            moves = () if spy.is_terminal(state) else spy.actions(state)
            self._made = [(unmarked(move), NodeHandle(spy, spy.result(state, move))) for move in moves]
            self._children = [child for _, child in self._made]
        elif self._children:
            visit = spy._visits.touch(state)
            if visit and not visit.offers:  # An earlier walk made the children, so this visit has not seen them.
                for move, child in self._made:
                    spy._visits.offer(state, move, child._state)
        return self._children

    @property
    def value(self) -> Any:
        if "_stored" in vars(self) and self.children:
            return self._stored
        try:
            return self._spy._worth(self._state)
        except ValueError:  # An inner node with no estimate.
            return None

    @value.setter
    def value(self, value: Any) -> None:
        """Many searches write what they find into the node."""
        self._stored = value


class LegalMoves(list[Move]):
    """A list of moves whose `count()`, as in python-chess, says how many there are."""

    def count(self, *move: Move) -> int:
        return super().count(*move) if move else len(self)


class BoardHandle(Handle):
    """A position that changes as moves are made and taken back, under easyAI's and python-chess's names."""

    def __init__(self, spy: Spy, state: State, earlier: tuple[tuple[State, Move], ...] = ()) -> None:
        super().__init__(spy, state)
        self._earlier = earlier  # Each move that has not been taken back, after the state that it was made in.

    def possible_moves(self) -> list[Move]:
        return self._spy.actions(self._state)

    def make_move(self, move: Move) -> None:
        after = self._spy.result(self._state, move)
        self._earlier += ((self._state, move),)
        self._state = self._spy._visits.moved_to = after

    def unmake_move(self, move: Move = None) -> Move:
        if not self._earlier:
            raise IndexError("there is no move to take back")
        (self._state, move), self._earlier = self._earlier[-1], self._earlier[:-1]
        self._spy._visits.moved_to = self._state
        return move

    def switch_player(self) -> None:
        """Does nothing, since `make_move` has already passed the turn."""

    def is_over(self, *, claim_draw: bool = False) -> Any:
        return self._spy.is_terminal(self._state)

    def scoring(self) -> Any:
        """What the position is worth to the side to move."""
        return self._spy._worth(self._state) * (1 if self.turn else -1)

    def copy(self, *_: Any, **__: Any) -> "BoardHandle":
        return BoardHandle(self._spy, self._state, self._earlier)

    @property
    def turn(self) -> bool:
        return self._spy.to_move(self._state) is MAX

    @property
    def current_player(self) -> int:
        return 1 if self.turn else 2

    @property
    def legal_moves(self) -> LegalMoves:
        return LegalMoves(self.possible_moves())

    push, pop, is_game_over = make_move, unmake_move, is_over
    __copy__ = __deepcopy__ = copy


class GameState(Handle):
    """A state with the methods of CS188's."""

    def __init__(self, spy: Spy, state: State, agent: int = 0) -> None:
        super().__init__(spy, state)
        self._agent = agent

    def getNumAgents(self) -> Any:
        state = self._state
        return state.getNumAgents() if isinstance(state, Turn) else getattr(self._spy, "agents", 2)  # See Puzzle.

    def getLegalActions(self, agentIndex: int = 0) -> list[Move]:
        if self._spy.is_terminal(self._state):
            return []
        # Correct code asks for Pacman's actions on any turn, to learn whether the game is over.
        if agentIndex != self._agent and isinstance(self._state, Turn):
            return list(self._spy._ask(self._state.getLegalActions, agentIndex))
        return self._spy.actions(self._state)

    def generateSuccessor(self, agentIndex: int, action: Move) -> "GameState":
        if agentIndex != self._agent:
            raise ValueError(f"it is the turn of agent {self._agent}, not of agent {brief(agentIndex)}")
        after = self._spy.result(self._state, action)
        return GameState(self._spy, after, (agentIndex + 1) % self.getNumAgents())

    generateChild = getNextState = generateSuccessor

    def _ends(self, won: bool) -> bool:
        spy, state = self._spy, self._state
        if not spy.is_terminal(state):
            return False
        if isinstance(state, Turn):
            return bool(spy._ask(state.isWin if won else state.isLose))
        return bool(spy._ask(spy._game.utility, state) > 0) is won

    def isWin(self) -> bool:
        return self._ends(won=True)

    def isLose(self) -> bool:
        return self._ends(won=False)

    def getScore(self) -> Any:
        return self._spy._worth(self._state)


class Dummy:
    """An argument that stops the function at its first attribute access, and adds the attribute's name to `asked`."""

    def __init__(self, asked: list[str]) -> None:
        self._asked = asked

    def copy(self, *_: Any, **__: Any) -> "Dummy":
        """Lists and boards both have `copy`, so a call of it does not show which is expected."""
        return self

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        self._asked.append(name)
        raise Halted


def searched_state(spy: Spy, state: State) -> State:
    """Our own game's state, for one that the function was given."""
    return spy._ours(state)


def state_behind(thing: Any) -> Any:
    """The state that a `Handle` stands for. Anything else stands for itself."""
    return thing._state if isinstance(thing, Handle) else thing


def has_moves_made(thing: Any) -> bool:
    """Whether this is a `BoardHandle` on which some move has not been taken back."""
    return isinstance(thing, BoardHandle) and bool(thing._earlier)
