"""The states of an explicit tree."""

from typing import Any, NamedTuple, NoReturn

from ...core.board import Board, Shape
from ...core.game import Move
from ...core.text import brief
from .kinds import Kind


class GameLook(NamedTuple):
    """How the game looks that a tree was made from."""

    player_names: tuple[str, ...] | None
    board: Board | None
    coordinates: tuple[Shape, ...]


class StateLook(NamedTuple):
    """How the state of a game looks that a node was made from. Every copy of the node keeps it."""

    game: GameLook
    picture: str
    mover_name: str
    game_in_words: str  # What a question says of the game. It is empty if that is not known.


class TreeNode:
    """A node and all that lies below it. Nodes are equal only if they are the very same node.

    `value` is a leaf's utility, or an inner node's estimate if it has one: a number, an `Unknown`, or a tuple with
    one of those for each player. `chances` is empty unless probabilities were given. `look` is None unless the
    tree was made from a game.
    """

    __slots__ = ("_indices", "chances", "children", "look", "moves", "name", "player", "value")

    player: Kind
    name: str | None
    value: Any
    moves: tuple[Move, ...]
    children: tuple["TreeNode", ...]
    chances: tuple[float, ...]
    look: StateLook | None
    _indices: dict[Move, int]  # Made when a label is first looked up.

    def __init__(
        self,
        player: Kind,
        name: str | None,
        value: Any,
        moves: tuple[Move, ...] = (),
        children: tuple["TreeNode", ...] = (),
        chances: tuple[float, ...] = (),
        look: StateLook | None = None,
    ) -> None:
        put = object.__setattr__
        put(self, "player", player)
        put(self, "name", name)
        put(self, "value", value)
        put(self, "moves", moves)
        put(self, "children", children)
        put(self, "chances", chances)
        put(self, "look", look)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a tree cannot be changed. Tree.with_leaf returns a changed copy.")

    def __reduce__(self) -> tuple[Any, ...]:
        return TreeNode, (self.player, self.name, self.value, self.moves, self.children, self.chances, self.look)

    def __deepcopy__(self, memo: object) -> "TreeNode":
        return self  # Students' searches often copy a state before they move.

    def index(self, move: Move) -> int:
        """The index of the child that the move leads to."""
        if type(move) is int and 0 <= move < len(self.moves) and self.moves[move] == move:
            return move
        if isinstance(move, str) and len(self.moves) > 8:
            if not hasattr(self, "_indices"):
                object.__setattr__(self, "_indices", {label: i for i, label in enumerate(self.moves)})
            if move in self._indices:
                return self._indices[move]
        if move not in self.moves:
            remedy = f"Its moves are {brief(list(self.moves))}." if self.moves else "A leaf has no moves."
            raise ValueError(f"{self!r} has no move {brief(move)}. {remedy}")
        return self.moves.index(move)

    def sketch(self, room: int) -> str:
        """The subtree as nested lists, cut short after about `room` characters."""
        if not self.children:
            return str(self.value)
        parts = []
        for child in self.children:
            if room <= 0:
                parts.append("...")
                break
            parts.append(child.sketch(room - 2))
            room -= len(parts[-1]) + 2
        return f"[{', '.join(parts)}]"

    def __repr__(self) -> str:
        if self.children:
            return f"<{self.player} node {self.name or self.sketch(30)}>"
        return f"<leaf {self.name}: {self.value}>" if self.name else f"<leaf {self.value}>"
