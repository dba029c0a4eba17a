"""Tree: a game whose every node is written down."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, Self

from ...core.display import ShowsItself
from ...core.errors import InCode, InputError, Option, UnknownLeaf, errors_in, warn_unused
from ...core.evaluation import Evaluate, NoEstimate
from ...core.game import MAX, Move, Path, Player, Rule
from ...core.protocol import missing_members
from ...core.text import brief, count, either
from .ambiguity import check_unambiguous
from .draft import Branch, Contents, Draft, build, draft_of
from .general import apply_vocabulary, players_of_tuples
from .kinds import USUAL, Numbered, Vocabulary, vocabulary_of
from .nested import read_nested
from .node import TreeNode
from .places import node_at
from .size import check_size_of_lists
from .values import Unknown, as_value, has_unknown, read_unknown

ROOTS = ("max", "min", "chance", "solo")
Rules = Mapping[str, Callable[[list[Any]], Any]]


class Tree(ShowsItself):
    """An explicit tree, from nested lists, tuples, dicts or arrays, from their text, from an outline, or from a game.

    `root` says who moves first, unless the tree says so itself; then MAX and MIN take turns. With "solo",
    every level is MAX's. The moves are the edges' labels, or child indices from 0 where there are none.

    With `players`, each innermost group of that many numbers is a leaf with a utility for each, for `maxn`. `rules`
    adds kinds of node, as {name: function of the children's values}. A leaf may be unknown: ?x, or a blank, ? or None.

    The tree of a game has its top `depth` plies, or all of them, with its boards and the names of its moves and its
    players. A leaf at which the game goes on is scored by `evaluate`, as in a search.

    >>> Tree("((3 12 8) (2 4 6))").to_list()
    [[3, 12, 8], [2, 4, 6]]
    """

    name = "tree"
    explicit = True
    initial: TreeNode
    _contents: Contents

    def __init__(
        self,
        spec: Any,
        root: str = "max",
        *,
        players: int | None = None,
        rules: Rules | None = None,
        depth: int | None = None,
        evaluate: Evaluate | None = None,
    ) -> None:
        root, vocabulary = _checked_root(root), vocabulary_of(players, rules)
        has_options = root != "max" or vocabulary != USUAL
        is_game = not isinstance(spec, Tree) and not missing_members(spec)
        if is_game or depth is not None or evaluate is not None:
            self._read_game(spec, depth, evaluate, has_options)
        elif isinstance(spec, Tree) and not has_options:
            self.initial, self._contents = spec.initial, spec._contents
        else:
            self._read_tree(spec, root, vocabulary, rules)
        if self.initial.look:  # These are optional members of a game, which other trees do without.
            self.player_names, self.board, self.coordinates = self.initial.look.game
            self.picture = _picture if self.board else None

    def _read_game(self, game: Any, depth: int | None, evaluate: Evaluate | None, has_options: bool) -> None:
        from .from_game import read_game

        if isinstance(game, list | tuple | dict | str) and missing_members(game):
            raise InputError("depth= and evaluate= are for a game, and this is a tree.", "give them to the search")
        if has_options:
            raise InputError("a game says itself who is to move.", "leave out root=, players= and rules=")
        warn_unused("in a tree that goes to the end of the game", evaluate=evaluate is not None and depth is None)
        draft, players = read_game(game, depth, evaluate)
        self.initial, self._contents = build(draft, "max", vocabulary_of(players, None).players)

    def _read_tree(self, spec: Any, root: str, vocabulary: Vocabulary, rules: Rules | None) -> None:
        if player_count(spec) and not vocabulary.players:
            vocabulary = vocabulary_of(player_count(spec), rules)
        draft = _read(spec, root, vocabulary)
        if vocabulary != USUAL:
            apply_vocabulary(draft, vocabulary)
        self.initial, self._contents = build(draft, root, vocabulary.players)
        if isinstance(spec, Draft | Tree):
            return
        try:
            check_unambiguous(spec, draft, self.initial)
        except ValueError:
            if not (isinstance(spec, str) and _unquoted_words(spec) == _unquoted_words(self._outline)):
                raise  # An outline as `to_outline` writes it leaves nothing unsaid, whatever its names are.

    @classmethod
    def load(
        cls, path: str | os.PathLike[str], *, root: str = "max", players: int | None = None, rules: Rules | None = None
    ) -> Self:
        """Read the file at `path`: a tree as text, or a CS188 `.test` file. The options are those of `Tree`."""
        from .reading import read_file

        text = read_file(path)
        with errors_in(path):
            return cls(text, root, players=players, rules=rules)

    @classmethod
    def from_leaves(
        cls, leaves: Iterable[float] | str, branching: int | Sequence[int | Sequence[int]] = 2, *, root: str = "max"
    ) -> Self:
        """The tree over a row of leaves, with one branching factor, or one for each level from the top.

        In place of a level's factor, a list gives each of its nodes' number of children, with 0 for a leaf.
        `leaves` is a list or a typed row, and `root` says who moves first.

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

        `branching` is one factor, for `depth` levels, or a factor for each level. `root` says who moves first.
        With `order="best"` alpha-beta prunes all that it can, and with "worst" nothing.
        `values` is (lowest, highest); leaves repeat only if that range is too small for them all.
        """
        from .generate import at_random

        return cls(_plain_draft(at_random(branching, depth, seed, order, values, root)), root)

    # The game.

    def to_move(self, state: TreeNode) -> Any:
        return state.player.index if type(state.player) is Numbered else state.player

    def mover_name(self, state: TreeNode) -> str | None:
        if isinstance(state.player, Rule):
            return state.player.name
        return state.look.mover_name if state.look else None

    def actions(self, state: TreeNode) -> tuple[Move, ...]:
        return state.moves

    def result(self, state: TreeNode, move: Move) -> TreeNode:
        return state.children[state.index(move)]

    def is_terminal(self, state: TreeNode) -> bool:
        return not state.children

    def utility(self, state: TreeNode) -> Any:
        if state.children or state.value is None:
            raise ValueError(f"{state!r} is not a leaf, so it has no utility. Test is_terminal() first.")
        if self._contents.unknowns and has_unknown(state.value):
            raise UnknownLeaf(
                f"the search must read {leaf_in_words(self, state)}.",
                "write a number in its place",
                _filling_in(self),
                InCode("ask tv.exercises.cases or prunable about it"),
            )
        return state.value

    def _written_utility(self, state: TreeNode) -> Any:
        """The hook by which a picture shows a leaf that the search did not read, and that may be unknown."""
        return state.value

    def utility_range(self, state: TreeNode) -> tuple[float, float]:
        """The least and the greatest leaf. If all the leaves are equal, a range with their value in the middle."""
        leaves = [self.utility(node) for _, node in self.walk() if not node.children]
        least, most = min(leaves), max(leaves)
        margin = 0 if least < most else max(1, abs(least))
        return least - margin, most + margin

    def evaluate(self, state: TreeNode) -> Any:
        """The estimate that is written at an inner node."""
        if state.value is None:
            raise NoEstimate(
                f"{state.name or self._describe(state)} has no estimate, which this search needs.",
                Option("evaluate"),
                "give it one in an outline, as in 'MIN B: 4'",
            )
        return state.value

    def _estimate(self, state: TreeNode) -> Any:
        """The hook by which a search shows the estimates that are written in the tree."""
        return state.value if state.children else None

    @property
    def _own_rules(self) -> Rules:
        """The hook by which a search knows that some nodes follow rules."""
        return self._contents.rules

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
            below = [((*path, move), child) for move, child in zip(state.moves, state.children, strict=True)]
            waiting += reversed(below)

    def to_list(self) -> Any:
        """The shape and the leaves, as nested lists."""
        return _as_list(self.initial)

    def to_outline(self) -> str:
        """All of the tree as an indented text, which `Tree` reads back."""
        return self._outline

    @cached_property
    def _outline(self) -> str:
        from .writing import Spelling, write_outline

        return write_outline(self.initial, Spelling())

    def _describe(self, state: TreeNode) -> str:
        path = next((path for path, node in self.walk() if node is state), None)
        if path is None:
            return repr(state)
        return node_at(path) if all(type(move) is int for move in path) else f"the node at {brief(path)}"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Tree):
            return NotImplemented
        return self._outline == other._outline and rules_of(self) == rules_of(other)

    def __hash__(self) -> int:
        return hash(self._outline)

    def __repr__(self) -> str:
        nodes = sum(1 for _ in self.walk())
        first = "" if self.initial.player in (MAX, Numbered(0)) else f", {self.initial.player} first"
        return f"<Tree of {count(nodes, 'node')}{first}: {self.initial.sketch(70)}>"

    # Changed copies. A node that several parents share changes for them all.

    def _rebuilt(self, draft: Draft) -> Self:
        return type(self)(draft, self._contents.root, players=self._contents.players)

    def with_leaf(self, path: Iterable[Move], value: Any) -> Self:
        """A copy in which the leaf at `path` has another value."""
        leaf = self.node(path)
        if leaf.children:
            raise ValueError(f"{leaf!r} is not a leaf. Add one of its moves to the path: {brief(leaf.moves)}.")
        root, drafts = draft_of(self.initial)
        parts = value if player_count(self) and isinstance(value, tuple | list) else (value,)
        parts = [(read_unknown(part) or part) if isinstance(part, str) else part for part in parts]
        parts = [part if isinstance(part, Unknown) else as_value(part, "the leaf's new value") for part in parts]
        drafts[leaf].value = tuple(parts) if len(parts) != 1 else parts[0]
        return self._rebuilt(root)

    def with_values(self, /, *blanks: float | None, **named: float | None) -> Self:
        """A copy with unknowns filled in: those with a name by it, and all the blanks from left to right.

        An unknown that is given None stays unknown.

        >>> Tree("[[3, 12], [?x, 4], [?, 2]]").with_values(7, x=5).to_list()
        [[3, 12], [5, 4], [7, 2]]
        """
        unknowns = unknowns_of(self)
        names = [unknown.name for unknown in unknowns]
        for name in named:
            if not name or name not in names:
                known = f"Its unknowns are {', '.join(map(repr, unknowns[:12]))}." if names else "It has none."
                raise ValueError(f"this tree has no unknown called {name}. {known}")
        if blanks and len(blanks) != names.count(""):
            given = count(len(blanks), "value")
            raise ValueError(
                f"this tree has {count(names.count(''), 'blank')}, not {given}. Write with_values(3, 7, x=5)."
            )
        root, drafts = draft_of(self.initial)
        waiting = list(reversed(blanks))

        def filled(part: Any) -> Any:
            if not isinstance(part, Unknown):
                return part
            value = waiting.pop() if waiting and not part.name else named.get(part.name)
            return part if value is None else as_value(value, part.name or "the value of a blank")

        for draft in drafts.values():
            draft.value = tuple(map(filled, draft.value)) if isinstance(draft.value, tuple) else filled(draft.value)
        return self._rebuilt(root)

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
        return self._rebuilt(root)


def player_count(game: object) -> int | None:
    """How many utilities each leaf of a tree has. None if a leaf is one number, or if the game is no tree."""
    return game._contents.players if isinstance(game, Tree) else None


def rules_of(game: object) -> Rules:
    """The function of each rule that a tree's nodes follow, by its name. A game that is no tree has none."""
    return game._contents.rules if isinstance(game, Tree) else {}


def unknowns_of(game: object) -> list[Unknown]:
    """A tree's unknown leaves from left to right: each name once, and every blank. A game that is no tree has none."""
    unknowns = game._contents.unknowns if isinstance(game, Tree) else []
    by_name = {unknown.name or i: unknown for i, unknown in enumerate(unknowns)}
    return list(by_name.values())


def root_option(tree: Tree) -> str:
    """The `root=` that the tree was made with."""
    return tree._contents.root


def general_tree(spec: Any) -> Tree:
    """The tree for max^n that `spec` spells out: its innermost tuples are utilities."""
    return Tree(spec, players=players_of_tuples(spec))


def leaf_in_words(tree: Tree, leaf: TreeNode) -> str:
    """An unknown leaf by its name and its place: "the unknown leaf ?x (the first child of the second child)"."""
    what = "a blank leaf" if leaf.value == Unknown() else f"the unknown leaf {leaf.value}"
    place = tree._describe(leaf)
    return f"{what} ({leaf.name}, {place})" if leaf.name else f"{what} ({place})"


def check_searchable(tree: Tree, general: bool) -> None:
    """Refuse a tree with a utility for each player, unless the search is `general`."""
    players = player_count(tree)
    if players and not general:
        cause = f"this tree has a utility for each of {players} players."
        raise InputError(cause, Option("algorithm", value="maxn"))


def check_all_known(tree: Tree) -> None:
    """Refuse a tree with unknown leaves, for a use that may come to any leaf."""
    if unknowns_of(tree):
        first = next(node for _, node in tree.walk() if has_unknown(node.value))
        raise InputError(
            f"every leaf needs a value here, and this tree has {leaf_in_words(tree, first)}.",
            "write numbers in place of the unknown leaves",
            _filling_in(tree),
        )


def _filling_in(tree: Tree) -> InCode:
    """The remedy of giving the tree's unknowns values, as an example of the call."""
    unknowns = unknowns_of(tree)
    shown = unknowns[:6]
    given = ["5" for each in shown if not each.name] + [f"{each.name}=5" for each in shown if each.name]
    more = ", ..." if len(unknowns) > len(shown) else ""
    return InCode(f"call tv.Tree(tree).with_values({', '.join(given)}{more})")


def _checked_root(root: Any) -> str:
    if isinstance(root, Player):
        root = root.value
    elif isinstance(root, str):
        root = root.lower()
    if root not in ROOTS:
        raise ValueError(f"root must be {either(ROOTS)}, not {brief(root)}.")
    return str(root)


def _plain_draft(lists: Any) -> Draft:
    """The draft of lists that we made ourselves. Every number is a leaf, even if it looks like a probability."""
    return Draft(edges=[Branch(_plain_draft(item)) for item in lists]) if isinstance(lists, list) else Draft(lists)


def _read(spec: Any, root: str, vocabulary: Vocabulary) -> Draft:
    """The draft of a tree in any form."""
    if vocabulary.players and root in ("min", "solo"):
        cause = f"a {root!r} root is for MAX and MIN. To have another player begin, start the tree with P2."
        raise InputError(cause, Option("root", "omit"))
    if isinstance(spec, Draft):
        return spec
    if isinstance(spec, Tree):
        return draft_of(spec.initial, players=root == "max" and not vocabulary.players)[0]
    if isinstance(spec, str):
        from .reading import read_text

        return read_text(spec, root == "chance", vocabulary)
    if isinstance(spec, os.PathLike):
        raise ValueError(f"to read a file, use Tree.load({os.fspath(spec)!r}).")
    if spec is None:
        raise ValueError("the root is None, which is not a tree. Write one such as [[3, 12], [2, 4]].")
    check_size_of_lists(spec)
    return read_nested(spec, root == "chance", vocabulary)


def _picture(state: TreeNode) -> str:
    """The picture of the game's state that a node was made from."""
    return state.look.picture if state.look else ""


def _unquoted_words(outline: str) -> list[str]:
    """The words of an outline, less the quotes that a single word can do without."""
    return re.sub(r'"([^\W\d]\w*)"', r"\1", outline).split()


def _as_list(state: TreeNode) -> Any:
    return [_as_list(child) for child in state.children] if state.children else state.value
