"""What a game is.

A *state* is a position together with whose turn it is. A *move* leads from one state to the next.
A *value* is always MAX's: MAX wants it high and MIN wants it low. Only in a *general* game is it a tuple, with a
utility for each player.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from typing import Any, Final, Protocol

from .board import Board, Shape
from .display import ShowsItself
from .errors import InCode, InputError, Remedy
from .text import brief

State = Any
Move = Any
Path = tuple[Move, ...]  # The moves from the root to a node.
Window = tuple[float, float]  # (α, β)
Bounds = tuple[float, float]  # The least and the most that something can be.
Utilities = tuple[float, ...]  # One for each player.

MAX_NAME = 16  # Characters of a state's text, for it to be written beside the node.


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
    symmetry_key(state)       like `key`, but also equal for mirrored and rotated states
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


class WrappedGame:
    """A game that has every optional member of `Game`. Make one with `wrap`.

    A member that the game lacks is None, or has a default. Methods are bound when the game is wrapped, so a call costs
    no more than a call of the game's own. Users never see this class: whatever is handed to them gets `original`.

    >>> import ttt_viz as tv
    >>> game = wrap(tv.Tree([[1, 2], [3, 4]]))
    >>> game.player_names, game.board, game.explicit
    (('MAX', 'MIN'), None, True)
    """

    def __init__(self, original: Game) -> None:
        def member(name: str, default: Any = None) -> Any:
            return getattr(original, name, default)

        self.original = original
        self.to_move: Callable[[State], Any] = original.to_move
        self.actions: Callable[[State], Iterable[Move]] = original.actions
        self.result: Callable[[State, Move], State] = original.result
        self.is_terminal: Callable[[State], bool] = original.is_terminal
        self.utility: Callable[[State], float] = original.utility

        # For searching.
        self.evaluate: Callable[[State], float] | None = member("evaluate")
        self.features: Mapping[str, Callable[[State], float]] = member("features", {})
        self.weights: Mapping[str, float] | None = member("weights")
        self.probability: Callable[[State, Move], float] | None = member("probability")
        self.key: Callable[[State], Hashable] = member("key", _itself)
        self.has_key = self.key is not _itself
        self.symmetry_key: Callable[[State], Hashable] | None = member("symmetry_key")
        self.noisy_moves: Callable[[State], Iterable[Move]] | None = member("noisy_moves")
        self.utility_range: Callable[[State], Bounds] | None = member("utility_range")
        self.needs_depth = bool(member("needs_depth"))
        self.fixed_sides = bool(member("fixed_sides"))
        self.explicit = bool(member("explicit"))

        # For showing. A game may keep something of its own under the name `board`, which is then no picture.
        self.name = str(member("name", type(underlying(original)).__name__))
        self.has_player_names = member("player_names") is not None
        self.player_names = tuple(map(str, member("player_names") or ("MAX", "MIN")))
        self.picture: Callable[[State], str] | None = member("picture")
        self.board: Board | None = member("board") if self.picture and isinstance(member("board"), Board) else None
        self.coordinates: Sequence[Shape] = member("coordinates", ())
        self.move_place: Callable[[State, Move], Any] | None = member("move_place")
        self.outcome: Callable[[State], str] | None = member("outcome")
        self._text, self._state_name = member("text"), member("state_name")
        self._move_label, self._move_phrase = member("move_label", str), member("move_phrase")
        self._mover_name, self._score_text = member("mover_name"), member("score_text")
        self.has_text = self._text is not None
        self.has_state_name = self._state_name is not None
        self.has_move_phrase = self._move_phrase is not None

        # Hooks that only our own games have: a tree's rules, what is written at its inner nodes and at its leaves
        # (which may be unknown), and an adapter's way from its own state to that of the user's game.
        self.own_rules: Mapping[str, Any] = member("_own_rules") or {}
        self.written_estimate: Callable[[State], Any] | None = member("_estimate")
        self.written_utility: Callable[[State], Any] = member("_written_utility", self.utility)
        self.users_state: Callable[[State], State] | None = member("_unwrapped")

    @property
    def initial(self) -> State:
        """The state that searches start from."""
        return self.original.initial

    def __reduce__(self) -> tuple[object, tuple[Game]]:
        return wrap, (self.original,)  # A copy must bind the methods of the copied game.

    def quickest(self) -> Game:
        """The object on which an inner loop should call the game's methods. Its `initial` may be another state.

        Python calls the methods of an object's class a little quicker than bound ones that are kept in attributes.
        """
        rules = underlying(self)  # A Position would look each method up anew.
        methods = ("to_move", "actions", "result", "is_terminal", "utility", "probability")
        return rules if all(getattr(rules, name, None) == getattr(self, name) for name in methods) else self

    def legal_moves(self, state: State) -> tuple[Move, ...]:
        """The moves as a tuple, which is empty if the game is over."""
        return () if self.is_terminal(state) else in_order(self.actions(state))

    def text(self, state: State) -> str:
        """The state as lines of text, or else as a short repr."""
        return str(self._text(state)) if self._text else brief(state)

    def quoted(self, state: State) -> str:
        """The state on one line, for an error message. Its text is preferred, since a raw bitboard is unreadable."""
        if self.has_text:
            with suppress(Exception):  # The state may be what is wrong.
                return repr(" / ".join(map(str.strip, self.text(state).splitlines()))[:300])
        return brief(state)

    def state_name(self, state: State) -> str:
        """A short name to write beside the state's node, or ""."""
        name = self._state_name(state) if self._state_name else None
        return "" if name is None else str(name)

    def short_name(self, state: State) -> str:
        """The state's name. A game with neither names nor a board is easier to follow if short states are written."""
        if self.has_state_name or self.board:
            return self.state_name(state)
        text = self.text(state) if self.has_text else str(state)
        return text if len(text) <= MAX_NAME and "\n" not in text else ""

    def checked_picture(self, state: State) -> str:
        """The state's picture, or "" if there is no board. It is an error if the picture does not fit the board."""
        if not (self.board and self.picture):
            return ""
        picture = self.picture(state)
        if not (isinstance(picture, str) and len(picture) == len(self.board.places)):
            raise ValueError(
                f"{self.name}: picture() must return a string of {len(self.board.places)} characters, one for "
                f"each place of the board, but returned {brief(picture)} at the state {brief(state)}."
            )
        return picture

    def move_label(self, move: Move) -> str:
        """What to write on the move's edge. It may be ""."""
        return str(self._move_label(move))

    def move_phrase(self, move: Move) -> str:
        """What to say after "X tries"."""
        return str(self._move_phrase(move)) if self._move_phrase else f"the move {self.move_label(move)}"

    def mover_name(self, state: State) -> str:
        """Who exactly is to move, where a side has several players, or ""."""
        return str(self._mover_name(state) or "") if self._mover_name else ""

    def score_text(self, state: State) -> str:
        """The running score, or ""."""
        return str(self._score_text(state)) if self._score_text else ""

    def checked_key(self) -> Callable[[State], Hashable]:
        """The `key` function, or an error if what it gives cannot be remembered."""
        return self._hashable(self.key)

    def checked_symmetry_key(self, *remedies: Remedy) -> Callable[[State], Hashable]:
        """The `symmetry_key` function, or an error with these remedies if the game has none."""
        if self.symmetry_key is None:
            raise InputError(
                f"{self.name} has no symmetries.", *remedies, InCode("give the game a symmetry_key(state)")
            )
        return self._hashable(self.symmetry_key)

    def _hashable(self, key: Callable[[State], Hashable]) -> Callable[[State], Hashable]:
        try:
            hash(key(self.initial))
        except TypeError:
            raise InputError(
                f"the state {brief(self.initial)} is not hashable, so it cannot be remembered.",
                InCode("give the game a key(state) method that returns a tuple or a string"),
            ) from None
        return key

    def on_users_states(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """A user's function of a state, made to get the states of the user's game and never an adapter's own."""
        users_state = self.users_state
        if users_state is None:
            return function
        return lambda state, *others: function(users_state(state), *others)


def wrap(game: Game) -> WrappedGame:
    """The game with defaults for its optional members. A game that is wrapped already is returned as it is."""
    return game if isinstance(game, WrappedGame) else WrappedGame(game)


def unwrap(game: Game) -> Game:
    """The game as the user gave it, whether or not it has been wrapped."""
    return game.original if isinstance(game, WrappedGame) else game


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


def _itself(state: State) -> Any:
    return state


def probabilities(game: Game, state: State, moves: tuple[Move, ...]) -> tuple[float, ...] | None:
    """The chance of each of a state's moves, or None if they are all alike."""
    probability = getattr(game, "probability", None)  # An algorithm may run by itself, on a game that is not wrapped.
    if probability is None or game.to_move(state) is not CHANCE:
        return None
    chances = tuple(float(probability(state, move)) for move in moves)
    if not (min(chances) >= 0 and abs(sum(chances) - 1) < 1e-6):
        raise ValueError(
            f"probability() gives {brief(chances)} at the state {brief(state)}. "
            "Probabilities cannot be negative, and must add up to 1."
        )
    return None if min(chances) == max(chances) else chances


class Position(ShowsItself):
    """A game that follows the rules of `game`, but starts from `state`."""

    def __init__(self, game: Game, state: State) -> None:
        self._game: Game = underlying(game)
        self.initial = state
        self.needs_depth = False  # The game's own flag describes its initial state, not this one.

    def __getattr__(self, name: str) -> Any:
        if name == "_game":  # copy and pickle look up attributes before __init__ has run.
            raise AttributeError(name)
        return getattr(self._game, name)

    def __repr__(self) -> str:
        game = wrap(self._game)
        return f"{game.name} from\n{game.text(self.initial)}"


def underlying(game: Game) -> Game:
    """The game whose rules a `Position` follows. Any other game is its own."""
    game = unwrap(game)
    return game._game if isinstance(game, Position) else game


def after(game: Game, *moves: Move) -> Any:
    """A game that follows the rules of `game`, but starts after the `moves` have been made from its start."""
    if not hasattr(game, "initial"):
        raise ValueError(f"after() takes a game, not {brief(game)}. Make one with tv.Tree() or tv.adapt().")
    if not moves:
        return unwrap(game)
    game, state = wrap(game), game.initial
    for made, move in enumerate(moves):
        legal = game.legal_moves(state)
        if move not in legal:
            remedy = f"The legal moves there are {brief(list(legal))}" if legal else "The game is over by then"
            raise ValueError(f"move {made + 1}, {brief(move)}, cannot be made. {remedy}.")
        state = game.result(state, move)
    position = Position(game, state)
    # After more moves than this, a search to the end may be feasible.
    position.needs_depth = game.needs_depth and len(moves) < 10
    return position
