"""How far the package goes before it gives up, and the error that says so."""

from .errors import InputError

MAX_NODES = 3_000_000  # That one search may enter, unless it is given another limit.
MAX_COUNTED = 2**53  # Nodes of a whole tree. A browser could not add up more exactly.
MAX_PLIES = 200  # How deep a search may go.
MAX_ROLLOUT = 10_000  # Moves, in a game that has no evaluation to stop sooner by.
MAX_PLAYERS = 6  # More could not be told apart by their colours.
MAX_TREE_TEXT = 5_000_000  # Characters.
MAX_PIXELS_ACROSS = 12_000
MAX_TRACE_FILE = 100_000_000  # Bytes.
MAX_LOG_FILE = 200_000_000  # Bytes.


class LimitError(InputError):
    """A search, a tree or a file is larger than a limit allows. The message says what to do."""


class Endless(LimitError):
    """A game repeats a state, or goes on for longer than `MAX_PLIES`."""


class TooLarge(LimitError):
    """A game has more positions than can be solved."""
