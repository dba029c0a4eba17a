"""Every reader makes a draft of a tree. One function checks the draft and builds the nodes."""

from collections.abc import Collection, Container
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ...core.errors import InputError, Option, Remedy
from ...core.game import CHANCE, MAX, MIN, Move, Player, Rule
from ...core.limits import MAX_PLIES, LimitError
from ...core.text import brief, number
from .kinds import Kind, Numbered
from .node import TreeNode
from .values import Unknown, parts_of, read_unknown

MAX_TREE_NODES = 1_000_000
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")

Indices = tuple[int, ...]  # The way from the root to a node: which child, at each level.


class TextPosition(NamedTuple):
    """A point in a text. Lines are counted only when there is an error to report."""

    text: str
    offset: int

    def __str__(self) -> str:
        line = self.text.count("\n", 0, self.offset) + 1
        column = self.offset - self.text.rfind("\n", 0, self.offset)
        return f"line {line}, column {column}"


class Branch(NamedTuple):
    """A child, and what is written on the way to it."""

    child: "Draft"
    label: str | None = None
    chance: float | None = None


@dataclass(eq=False, slots=True)
class Draft:
    """A node as it was written. Without a `player`, its level decides who moves."""

    value: Any = None
    name: str | None = None
    player: Kind | None = None
    edges: list[Branch] = field(default_factory=list)
    place: TextPosition | None = None
    shared: bool = False  # Whether several parents lead to one node, and not each to a copy.
    name_is_bare: bool = False  # Whether its name stood on a line of an outline, with no quotes.
    name_bracket: str = ""  # The bracket of the list that its name stood at the head of.
    bracket: str = ""  # The one that its children stood in.


@dataclass
class Contents:
    """What a tree holds beyond MAX, MIN, chance and numbers."""

    players: int | None = None
    rules: dict[str, Any] = field(default_factory=dict)  # Each one's function.
    unknowns: list[Unknown] = field(default_factory=list)  # One for each place where one stands, from left to right.


def refusal(place: TextPosition | None, cause: str, *remedies: Remedy) -> InputError:
    """The error to raise, with the line and column if the tree was a text."""
    return InputError(cause if place is None else f"{place}: {cause}", *remedies)


def describe(path: Indices) -> str:
    """'the root', or 'the second child of the first child'."""
    if len(path) > 3 or any(i >= len(ORDINALS) for i in path):
        return f"the node at the path {brief(path)}"
    return " of ".join(f"the {ORDINALS[i]} child" for i in reversed(path)) or "the root"


def check_size(nodes: int = 0, plies: int = 0, place: TextPosition | None = None) -> None:
    """Refuse a tree that is known to have this many nodes or levels, if that is too many."""
    if nodes > MAX_TREE_NODES:
        raise LimitError(
            f"the tree has more than {MAX_TREE_NODES:,} nodes, counting a shared node each time it is "
            "reached. Make it smaller, or write a game, which makes its states only as they are searched."
        )
    if plies > MAX_PLIES:
        where = "" if place is None else f" at {place}"
        raise LimitError(f"the tree is nested more than {MAX_PLIES} levels deep{where}. Make it shallower.")


def root_among(drafts: Collection[Draft], children: Container[Draft]) -> Draft:
    """Of the nodes of a graph, the one that is nobody's child. All the others must lie below it."""
    root, *others = [draft for draft in drafts if draft not in children] or list(drafts)[:1]
    if others:
        raise refusal(others[0].place, f"neither {root.name} nor {others[0].name} has a parent. Keep one root.")
    found, frontier = {root}, [root]
    while frontier:
        new = {edge.child for edge in frontier.pop().edges} - found
        found |= new
        frontier += new
    if stray := next((draft for draft in drafts if draft not in found), None):
        raise refusal(stray.place, f"{stray.name} cannot be reached from {root.name}. Link it or remove it.")
    return root


def build(draft: Draft, root: str, players: int | None) -> tuple[TreeNode, Contents]:
    """The nodes of the tree. The players take turns. Chance and rules take nobody's turn."""
    _measure(draft, (), [], {})
    if root in ("min", "chance") and draft.player not in (None, Player(root)):
        raise refusal(
            draft.place, f"the tree says that its root is {draft.player}, not {root.upper()}.", Option("root", "omit")
        )
    built: dict[tuple[Draft, Kind, Kind], TreeNode] = {}
    contents = Contents(players)
    indices: dict[int, tuple[int, ...]] = {}

    def node_for(draft: Draft, turn: Kind, path: Indices) -> TreeNode:
        player = (draft.edges and draft.player) or (CHANCE if root == "chance" and not path else turn)
        after: Kind = MAX if root == "solo" or player is MIN else MIN if player is MAX else turn
        if isinstance(player, Numbered):
            after = Numbered((player.index + 1) % (players or 1))
        elif isinstance(player, Rule):
            contents.rules[player.name] = player.function
        if draft.shared and (draft, player, after) in built:
            return built[draft, player, after]
        if edges := draft.edges:
            moves = _labels(draft, path) or indices.setdefault(len(edges), tuple(range(len(edges))))
            children = [node_for(edge.child, after, (*path, i)) for i, edge in enumerate(edges)]
            chances = _chances(draft, player, path)
            node = TreeNode(player, draft.name, draft.value, moves, tuple(children), chances)
        else:
            node = TreeNode(player, draft.name, draft.value)
            if isinstance(draft.value, Unknown | tuple):
                contents.unknowns += (part for part in parts_of(draft.value) if isinstance(part, Unknown))
        if draft.shared:
            built[draft, player, after] = node
        return node

    return node_for(draft, Numbered(0) if players else MIN if root == "min" else MAX, ()), contents


def _measure(draft: Draft, path: Indices, above: list[Draft], known: dict[Draft, tuple[int, int]]) -> tuple[int, int]:
    """The subtree's nodes and height. A shared subtree is measured once, so even a huge tree is quick."""
    if not draft.edges:
        if draft.value is None and draft.name and (unknown := read_unknown(draft.name)):
            draft.name, draft.value = None, unknown  # Where lines are nodes, only now is it known to be a leaf.
        if draft.value is None:
            who = draft.name or describe(path)
            raise refusal(draft.place, f"{who} has no children and no value. Give it one or the other.")
        return 1, 0
    if draft not in known:
        if draft in above:
            cycle = ", ".join(node.name or "?" for node in [*above[above.index(draft) :], draft])
            raise refusal(draft.place, f"there is a cycle: {cycle}. No node of a tree can lie below itself.")
        if any(isinstance(part, Unknown) for part in parts_of(draft.value)):
            who = draft.name or describe(path)
            raise refusal(draft.place, f"{who} has children, and only a leaf can be unknown. Leave its value out.")
        check_size(plies=len(path) + 1, place=draft.place)
        above.append(draft)
        nodes, height = 1, 0
        for i, edge in enumerate(draft.edges):
            size, levels = _measure(edge.child, (*path, i), above, known)
            nodes, height = nodes + size, max(height, levels + 1)
        above.pop()
        check_size(nodes, height)
        known[draft] = nodes, height
    return known[draft]


def _labels(draft: Draft, path: Indices) -> tuple[Move, ...]:
    """The moves, if any has a label. A move without one is named by its index."""
    if all(edge.label is None for edge in draft.edges):
        return ()
    moves: dict[Move, None] = {}
    for i, edge in enumerate(draft.edges):
        if edge.label in moves:
            cause = f"{draft.name or describe(path)} has two moves called {edge.label}. Rename one."
            raise refusal(edge.child.place, cause)
        moves[i if edge.label is None else edge.label] = None
    return tuple(moves)


def _chances(draft: Draft, player: Kind, path: Indices) -> tuple[float, ...]:
    chances = tuple(edge.chance for edge in draft.edges if edge.chance is not None)
    if not chances:
        return ()
    if player is not CHANCE:
        cause = f"is a {player} node, but its moves have probabilities. Mark it as CHANCE."
    elif len(chances) < len(draft.edges):
        cause = "has probabilities on only some of its moves. Give them to all, or to none for equal chances."
    elif min(chances) < 0:
        cause = f"has a move with the probability {number(min(chances))}. None can be negative."
    elif not abs(sum(chances) - 1) < 1e-6:
        cause = (
            f"has probabilities that add up to {number(sum(chances))}, not 1. "
            "Write thirds as 1/3, and put quotes round a number that is only a label."
        )
    else:
        return chances
    raise refusal(draft.place, f"{draft.name or describe(path)} {cause}")


def draft_of(root: TreeNode, players: bool = True) -> tuple[Draft, dict[TreeNode, Draft]]:
    """A draft to edit, and the draft of each node. Without `players`, MAX and MIN do not stay marked."""
    drafts: dict[TreeNode, Draft] = {}

    def copy(node: TreeNode) -> Draft:
        if node in drafts:
            drafts[node].shared = True
            return drafts[node]
        player = node.player if players or node.player not in (MAX, MIN) else None
        draft = drafts[node] = Draft(node.value, node.name, player, bracket="[")
        for i, (move, child) in enumerate(zip(node.moves, node.children, strict=True)):
            label = move if isinstance(move, str) else None
            draft.edges.append(Branch(copy(child), label, node.chances[i] if node.chances else None))
        return draft

    return copy(root), drafts
