"""Tree: a game whose every node is written down."""

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, Self, TypeVar

from ..core.display import ShowsItself
from ..core.game import MAX, Move, Path, Player
from ..core.text import brief, count, either
from ..core.warning import warn
from .doubts import first_doubt
from .draft import Branch, Draft, build, describe, draft_of
from .nested import read_nested
from .node import TreeNode
from .size import check_lists
from .values import as_value

ROOTS = ("max", "min", "chance", "solo")
_T = TypeVar("_T", bound="Tree")


class Tree(ShowsItself):
    """An explicit tree, from nested lists, tuples, dicts or arrays, from their text, or from an outline.

    `root` says who moves first, unless the tree says so itself; then MAX and MIN take turns. With "solo",
    every level is MAX's. The moves are the edges' labels, or child indices from 0 where there are none.

    >>> Tree("((3 12 8) (2 4 6))").to_list()
    [[3, 12, 8], [2, 4, 6]]
    """

    name = "tree"
    explicit = True
    initial: TreeNode
    _root: str

    def __init__(self, spec: Any, root: str = "max") -> None:
        root = _checked_root(root)
        if isinstance(spec, Tree) and root == "max":
            self._root, self.initial = spec._root, spec.initial
            return
        draft = _draft(spec, root)
        self._root, self.initial = root, build(draft, root)
        if doubt := self._doubt(spec, draft):
            warn(doubt)

    def _doubt(self, spec: Any, draft: Draft) -> str | None:
        """The warning that `spec` deserves. An outline as we write it leaves nothing unsaid."""
        doubt = None if isinstance(spec, Draft | Tree) else first_doubt(draft, self.initial)
        return None if doubt and isinstance(spec, str) and spec.split() == self._outline.split() else doubt

    @classmethod
    def load(cls, path: str | os.PathLike[str], *, root: str = "max") -> Self:
        """Read a file that holds a tree as text, or a CS188 `.test` file."""
        from .reading import read_file

        text = read_file(path)
        try:
            tree, doubt = read_tree(text, root, cls)
        except ValueError as error:
            raise type(error)(f"{os.fspath(path)}: {error}") from None
        if doubt:
            warn(f"{os.fspath(path)}: {doubt}")
        return tree

    @classmethod
    def from_leaves(
        cls, leaves: Iterable[float] | str, branching: int | Sequence[int | Sequence[int]] = 2, *, root: str = "max"
    ) -> Self:
        """The tree over a row of leaves, with one branching factor, or one for each level from the top.

        In place of a level's factor, a list gives each of its nodes' number of children, with 0 for a leaf.

        >>> Tree.from_leaves("3 12 8 2 4 6", (2, 3)).to_list()
        [[3, 12, 8], [2, 4, 6]]
        >>> Tree.from_leaves("3 12 8 2 4 6", [[3], [3, 0, 2]]).to_list()
        [[3, 12, 8], 2, [4, 6]]
        """
        from .generate import from_leaves

        return cls(_plain_draft(from_leaves(leaves, branching)), root)

    @classmethod
    def random(
        cls,
        branching: int | Sequence[int],
        depth: int | None = None,
        seed: int = 0,
        order: str = "random",
        *,
        values: tuple[int, int] | None = None,
        root: str = "max",
    ) -> Self:
        """A tree with small, different leaves. A seed gives the same tree in every release.

        In "best" order alpha-beta prunes all that it can, and in "worst" order nothing.
        `values` is (lowest, highest); leaves repeat only if that range is too small for them all.
        """
        from .generate import at_random

        return cls(_plain_draft(at_random(branching, depth, seed, order, values, root)), root)

    # The game.

    def to_move(self, state: TreeNode) -> Player:
        return state.player

    def actions(self, state: TreeNode) -> tuple[Move, ...]:
        return state.moves

    def result(self, state: TreeNode, move: Move) -> TreeNode:
        return state.children[state.index(move)]

    def is_terminal(self, state: TreeNode) -> bool:
        return not state.children

    def utility(self, state: TreeNode) -> float:
        if state.children or state.value is None:
            raise ValueError(f"{state!r} is not a leaf, so it has no utility. Test is_terminal() first.")
        return state.value

    def evaluate(self, state: TreeNode) -> float:
        """The estimate that is written at an inner node."""
        if state.value is None:
            raise ValueError(
                f"{state.name or self._describe(state)} has no estimate, which this search needs. "
                "Pass evaluate=, give it one in an outline, as in 'MIN B: 4', or search plainly to the leaves."
            )
        return state.value

    def probability(self, state: TreeNode, move: Move) -> float:
        index = state.index(move)
        return state.chances[index] if state.chances else 1 / len(state.moves)

    def key(self, state: TreeNode) -> TreeNode:
        """The node itself. Only a node that several parents share is a transposition; equal subtrees are not."""
        return state

    def state_name(self, state: TreeNode) -> str | None:
        return state.name

    def move_label(self, move: Move) -> str:
        """Child indices are not worth writing on an edge."""
        return move if isinstance(move, str) else ""

    def move_phrase(self, move: Move) -> str:
        return move if isinstance(move, str) else "the next move"

    # Looking at it, and writing it down.

    def node(self, path: Iterable[Move] = ()) -> TreeNode:
        """The state that these moves lead to."""
        if isinstance(path, str) or not isinstance(path, Iterable):
            raise ValueError(f"a path is a tuple of moves, such as ({brief(path)},), not {brief(path)}.")
        state = self.initial
        for move in path:
            state = self.result(state, move)
        return state

    def walk(self) -> Iterator[tuple[Path, TreeNode]]:
        """Every path and its node: parents before children, from left to right."""
        waiting: list[tuple[Path, TreeNode]] = [((), self.initial)]
        while waiting:
            path, state = waiting.pop()
            yield path, state
            waiting += [((*path, m), child) for m, child in zip(state.moves, state.children, strict=True)][::-1]

    def to_list(self) -> Any:
        """The shape and the leaves, as nested lists."""
        return _as_list(self.initial)

    def to_outline(self) -> str:
        """All of the tree as an indented text, which `Tree` reads back."""
        return self._outline

    @cached_property
    def _outline(self) -> str:
        from .writing import write_outline

        return write_outline(self.initial)

    def _describe(self, state: TreeNode) -> str:
        path = next((path for path, node in self.walk() if node is state), None)
        if path is None:
            return repr(state)
        return describe(path) if all(type(move) is int for move in path) else f"the node at {brief(path)}"

    def __eq__(self, other: object) -> bool:
        return self._outline == other._outline if isinstance(other, Tree) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._outline)

    def __repr__(self) -> str:
        nodes = sum(1 for _ in self.walk())
        first = "" if self.initial.player is MAX else f", {self.initial.player} first"
        return f"<Tree of {count(nodes, 'node')}{first}: {self.initial.sketch(70)}>"

    # Changed copies. A node that several parents share changes for them all.

    def with_leaf(self, path: Iterable[Move], value: float) -> Self:
        """A copy in which the leaf at `path` has another value."""
        leaf = self.node(path)
        if leaf.children:
            raise ValueError(f"{leaf!r} is not a leaf. Add one of its moves to the path: {brief(leaf.moves)}.")
        root, drafts = draft_of(self.initial)
        try:
            drafts[leaf].value = as_value(value)
        except ValueError as error:
            raise ValueError(f"the leaf's new value {error}") from None
        return type(self)(root, self._root)

    def with_child_moved(self, path: Sequence[Move], offset: int) -> Self:
        """A copy in which the node at `path` stands `offset` places further right, or as far as it can go."""
        if self.node(path) is self.initial:
            raise ValueError("the root has no siblings to move among. Give the path of a child, such as (0,).")
        if not isinstance(offset, int):
            raise ValueError(f"offset must be a whole number, such as -1 or 1, not {brief(offset)}.")
        parent = self.node(path[:-1])
        moves = list(parent.moves)
        index = parent.index(path[-1])
        moves.insert(max(0, index + offset), moves.pop(index))
        return self.with_order(path[:-1], moves)

    def with_order(self, path: Iterable[Move], moves: Iterable[Move]) -> Self:
        """A copy in which the node at `path` has its children in the order of `moves`."""
        parent = self.node(path)
        indices = [parent.index(move) for move in moves]
        if sorted(indices) != list(range(len(parent.moves))):
            raise ValueError(f"give each move of {parent!r} once. They are {brief(list(parent.moves))}.")
        root, drafts = draft_of(self.initial)
        drafts[parent].edges = [drafts[parent].edges[i] for i in indices]
        return type(self)(root, self._root)


def read_tree(text: str, root: str, kind: type[_T]) -> tuple[_T, str | None]:
    """The tree, and the warning that `Tree(text)` would give, for a caller that shows it in its own way."""
    draft = _draft(text, _checked_root(root))
    tree = kind(draft, root)
    return tree, tree._doubt(text, draft)


def _checked_root(root: Any) -> str:
    root = root.value if isinstance(root, Player) else root.lower() if isinstance(root, str) else root
    if root not in ROOTS:
        raise ValueError(f"root must be {either(ROOTS)}, not {brief(root)}.")
    return str(root)


def _plain_draft(lists: Any) -> Draft:
    """Lists that we made ourselves hold only leaves, whatever their numbers look like."""
    return Draft(edges=[Branch(_plain_draft(item)) for item in lists]) if isinstance(lists, list) else Draft(lists)


def _draft(spec: Any, root: str) -> Draft:
    if isinstance(spec, Draft):
        return spec
    if isinstance(spec, Tree):
        return draft_of(spec.initial, players=False)[0]
    if isinstance(spec, str):
        from .reading import read_text

        return read_text(spec, root)
    if isinstance(spec, os.PathLike):
        raise ValueError(f"to read a file, use Tree.load({os.fspath(spec)!r}).")
    check_lists(spec, chance_root=root == "chance")
    return read_nested(spec, chance_root=root == "chance")


def _as_list(state: TreeNode) -> Any:
    return [_as_list(child) for child in state.children] if state.children else state.value
