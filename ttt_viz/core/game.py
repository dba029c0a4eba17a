"""What a game is.

A *state* is a position together with whose turn it is. A *move* leads from one state to the next.
A *value* is always MAX's: MAX wants it high and MIN wants it low. Only in a *general* game is it a tuple, with a
utility for each player.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from typing import Any, Final, Protocol

from .display import ShowsItself
from .text import brief

State = Any
Move = Any
Path = tuple[Move, ...]  # The moves from the root to a node.
Window = tuple[float, float]  # (α, β)
Bounds = tuple[float, float]  # The least and the most that something can be.
Utilities = tuple[float, ...]  # One for each player.


class Player(Enum):
    """Who decides at a state."""

    MAX = "max"
    MIN = "min"
    CHANCE = "chance"

    def __repr__(self) -> str:
        return self.name

    __str__ = __repr__


MAX: Final = Player.MAX
MIN: Final = Player.MIN
CHANCE: Final = Player.CHANCE


@dataclass(frozen=True)
class Rule:
    """What decides a node of the user's own kind: a function from its children's values to its own."""

    name: str
    function: Callable[[list[Any]], Any]

    def __repr__(self) -> str:
        return self.name


class Game(Protocol):
    """Any object with these six members is a game. States need not be hashable, nor players alternate.

    A game may also have any of these, and the rest of the package makes use of them:

    evaluate(state)           an estimate of the value, for depth-limited search; or instead:
    features, weights         {name: function of a state}, and {name: its default weight}
    probability(state, move)  the chance of a move at a CHANCE state (equal chances without it)
    key(state)                something hashable that is equal for equal states (the state, without it)
    symmetry_key(state)       the same, but also equal for mirrored and rotated states
    noisy_moves(state)        the moves that quiescence search follows, such as captures
    utility_range(state)      (least, most) that the game can come to from here, which `mcts` scales to wins
    needs_depth               True if searching to the end is hopeless, so that trying fails at once
    name                      "tic-tac-toe"
    player_names              ("X", "O"): what captions call MAX and MIN
    mover_name(state)         who exactly is to move, where a side has several players: "Ghost 2"
    board, picture(state)     a `Board`, and a string with one character for each of its places
    coordinates               shapes that name the places, for a board that is drawn large
    text(state)               the state as lines of text
    state_name(state)         a short name to write beside the node, or None
    move_label(move)          what to write on the edge (`str(move)` without it)
    move_phrase(move)         what to say after "X tries": "square 4"
    move_place(state, move)   the place or places of the board that one clicks to make the move
    score_text(state)         the running score, for a game in play
    fixed_sides               True if the sides are so unlike that a match should not swap them
    outcome(state)            how a finished game ended: "X wins"
    explicit                  True if the whole tree is written down, so that pruned parts can be drawn

    For `maxn`, a game may have a utility for each player. Then `utility` and `evaluate` return a tuple, `to_move`
    returns the mover's index in it or CHANCE, and `player_names` has a name for each.
    """

    @property
    def initial(self) -> State:
        """The state that searches start from."""

    def to_move(self, state: State, /) -> Any:
        """MAX, MIN or CHANCE."""

    def actions(self, state: State, /) -> Iterable[Move]:
        """The legal moves, in the order to try them."""

    def result(self, state: State, move: Move, /) -> State:
        """The state after the move. It must leave `state` as it was."""

    def is_terminal(self, state: State, /) -> bool:
        """Whether the game is over."""

    def utility(self, state: State, /) -> float:
        """What a finished game is worth to MAX."""


def in_order(moves: Iterable[Move]) -> tuple[Move, ...]:
    """The moves as a tuple. A set is sorted first, so that no result depends on hash seeds."""
    if type(moves) is tuple:
        return moves
    if not isinstance(moves, set | frozenset):
        return tuple(moves)
    try:
        return tuple(sorted(moves))
    except TypeError:
        return tuple(sorted(moves, key=repr))


def index_of(player: Any) -> int:
    """Where a player's own utility stands in a tuple. MAX is the first player, and MIN the second."""
    if player is MAX or player is MIN:
        return int(player is MIN)
    if not hasattr(player, "__index__") or isinstance(player, bool) or player < 0:
        raise ValueError(f"{brief(player)} is no player's index")
    return int(player)


def all_among(some: Sequence[Move], moves: Sequence[Move]) -> bool:
    """Whether each of `some` is one of `moves`. Moves need not be hashable, but the check is quick if it can be."""
    with suppress(TypeError):
        if set(some) <= set(moves):
            return True
    return set(map(id, some)) <= set(map(id, moves)) or all(move in moves for move in some)


def name_of(game: Game) -> str:
    """What to call the game in a heading."""
    return str(getattr(game, "name", type(underlying(game)).__name__))


def describe(game: Game, state: State) -> str:
    """A state, for an error message. The game's own text is preferred, since a raw bitboard is unreadable."""
    if text := getattr(game, "text", None):
        with suppress(Exception):  # The state may be what is wrong.
            return repr(" / ".join(map(str.strip, text(state).splitlines()))[:300])
    return brief(state)


def key_of(game: Game, symmetry: bool = False, remedy: str = "Use cache=True") -> Callable[[State], Hashable]:
    """The function that tells when two of the game's states are the same."""
    if symmetry and not hasattr(game, "symmetry_key"):
        raise ValueError(f"{name_of(game)} has no symmetries. {remedy}, or give the game a symmetry_key(state).")
    key: Callable[[State], Hashable] = getattr(game, "symmetry_key" if symmetry else "key", _itself)
    try:
        hash(key(game.initial))
    except TypeError:
        raise ValueError(
            f"the state {brief(game.initial)} is not hashable, so it cannot be remembered. "
            "Give the game a key(state) method that returns a tuple or a string."
        ) from None
    return key


def _itself(state: State) -> Any:
    return state


def probabilities(game: Game, state: State, moves: tuple[Move, ...]) -> tuple[float, ...] | None:
    """The chance of each move, or None if they are all alike."""
    if not hasattr(game, "probability") or game.to_move(state) is not CHANCE:
        return None
    chances = tuple(float(game.probability(state, move)) for move in moves)
    if not (min(chances) >= 0 and abs(sum(chances) - 1) < 1e-6):
        raise ValueError(
            f"probability() gives {brief(chances)} at the state {brief(state)}. "
            "Probabilities cannot be negative, and must add up to 1."
        )
    return None if min(chances) == max(chances) else chances


class Position(ShowsItself):
    """The same game, started from another state."""

    def __init__(self, game: Game, state: State) -> None:
        self._game: Game = underlying(game)
        self.initial = state
        self.needs_depth = False  # The game's own flag describes its initial state, not this one.

    def __getattr__(self, name: str) -> Any:
        if name == "_game":  # copy and pickle look up attributes before __init__ has run.
            raise AttributeError(name)
        return getattr(self._game, name)

    def __repr__(self) -> str:
        text = getattr(self._game, "text", brief)
        return f"{name_of(self._game)} from\n{text(self.initial)}"


def underlying(game: Game) -> Game:
    """The game whose rules a `Position` follows. Any other game is its own."""
    return game._game if isinstance(game, Position) else game


def on_own_states(game: Game, function: Callable[..., Any]) -> Callable[..., Any]:
    """A user's function of a state, given the states of the user's own game and never an adapter's wrappers."""
    if (unwrapped := getattr(game, "_unwrapped", None)) is None:
        return function
    return lambda state, *others: function(unwrapped(state), *others)


def after(game: Game, *moves: Move) -> Any:
    """The same game, started after these moves."""
    if not hasattr(game, "initial"):
        raise ValueError(f"after() takes a game, not {brief(game)}. Make one with tv.Tree() or tv.adapt().")
    if not moves:
        return game
    state = game.initial
    for made, move in enumerate(moves):
        legal = () if game.is_terminal(state) else in_order(game.actions(state))
        if move not in legal:
            remedy = f"The legal moves there are {brief(list(legal))}" if legal else "The game is over by then"
            raise ValueError(f"move {made + 1}, {brief(move)}, cannot be made. {remedy}.")
        state = game.result(state, move)
    position = Position(game, state)
    # After more moves than this, a search to the end may be feasible.
    position.needs_depth = getattr(game, "needs_depth", False) and len(moves) < 10
    return position
