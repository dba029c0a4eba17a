"""Every reader makes a *draft* of a tree: its nodes as they were written. `build` checks it and makes the states."""

from collections.abc import Collection, Container
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from ...core.errors import Option
from ...core.game import CHANCE, MAX, MIN, Move, Player, Rule
from ...core.text import number
from .kinds import Kind, Numbered
from .node import StateLook, TreeNode
from .places import Indices, TextPosition, node_at, refusal
from .size import check_size
from .values import Unknown, has_unknown, parts_of, read_unknown

Form = Literal["lists", "calls", "slots", "records", "adjacency", "outline", "edges", "dot", "mermaid", "cs188"]
_HOW_TO_FINISH = {  # A node that has nothing in it yet.
    "lists": "Write its children in it, as in [3, 5].",
    "outline": "Indent its children on the lines below, or give it a value, as in 'D: 3' or 'left -> 3'.",
    "edges": "Add a line for it, such as 'B -> 3, 5' or 'B: 3'.",
}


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
    look: StateLook | None = None
    # How it was written, which tells whether it could mean something else.
    name_is_bare: bool = False  # Whether its name stood on a line of an outline, with no quotes.
    name_bracket: str = ""  # The opening bracket of the list that its name stood at the head of.
    bracket: str = ""  # The opening bracket of the list that its children stood in.
    form: Form = "lists"  # At the root: the form of the whole tree.
    opening: str = ""  # At the root: what stood before the tree, such as "tree = " or "digraph {".

    @property
    def children(self) -> list["Draft"]:
        return [edge.child for edge in self.edges]

    def fault(self, path: Indices, predicate: str) -> ValueError:
        """The error that says something of this node, such as "has no value". The path names it if it has no name."""
        return refusal(self.place, f"{self.name or node_at(path)} {predicate}")


@dataclass
class Contents:
    """The options that a tree was made with, and the unknowns that were found in it."""

    root: str
    players: int | None = None
    rules: dict[str, Any] = field(default_factory=dict)  # The function of each rule that a node follows.
    unknowns: list[Unknown] = field(default_factory=list)  # One for each place where one stands, from left to right.


def root_among(drafts: Collection[Draft], children: Container[Draft]) -> Draft:
    """Of the nodes of a graph, the one that is nobody's child. All the others must lie below it."""
    orphans = [draft for draft in drafts if draft not in children]
    orphans.sort(key=lambda draft: not draft.edges)  # One with children is likelier to be the root.
    root, *others = orphans or list(drafts)[:1]  # With no orphan there is a cycle, which `build` reports.
    if others:
        first, second = (draft.name or draft.player or "this node" for draft in (root, others[0]))
        raise refusal(others[0].place, f"{second} has no parent, and {first} is the root. Link it or remove it.")
    found, frontier = {root}, [root]
    while frontier:
        new = set(frontier.pop().children) - found
        found |= new
        frontier += new
    if stray := next((draft for draft in drafts if draft not in found), None):
        raise refusal(stray.place, f"{stray.name} cannot be reached from {root.name}. Link it or remove it.")
    return root


def build(draft: Draft, root: str, players: int | None) -> tuple[TreeNode, Contents]:
    """The root state of the tree, and what the tree holds. `root` and `players` are the options of `Tree`."""
    _measure(draft, (), [], {})
    if root in ("min", "chance") and draft.player not in (None, Player(root)):
        cause = f"the tree says that its root is {draft.player}, not {root.upper()}."
        raise refusal(draft.place, cause, Option("root", "omit"), "remove the root's kind")
    contents = Contents(root, players)
    shared: dict[tuple[Draft, Kind, Kind], TreeNode] = {}
    indices: dict[int, tuple[int, ...]] = {}  # Nodes with no labels and equally many moves share one tuple.

    def node_for(draft: Draft, turn: Kind, path: Indices) -> TreeNode:
        player = CHANCE if root == "chance" and not path else turn
        if draft.edges and draft.player:
            player = draft.player
        if isinstance(player, Rule):
            contents.rules[player.name] = player.function
        after = next_turn(player, turn, root, players)
        if draft.shared and (draft, player, after) in shared:
            return shared[draft, player, after]
        if edges := draft.edges:
            moves = _labels(draft, path) or indices.setdefault(len(edges), tuple(range(len(edges))))
            children = [node_for(edge.child, after, (*path, i)) for i, edge in enumerate(edges)]
            chances = _chances(draft, player, path)
            node = TreeNode(player, draft.name, draft.value, moves, tuple(children), chances, draft.look)
        else:
            node = TreeNode(player, draft.name, draft.value, look=draft.look)
            if isinstance(draft.value, Unknown | tuple):
                contents.unknowns += (part for part in parts_of(draft.value) if isinstance(part, Unknown))
        if draft.shared:
            shared[draft, player, after] = node
        return node

    return node_for(draft, first_turn(root, players), ()), contents


def first_turn(root: str, players: int | None) -> Kind:
    """Whose turn it is at the root, by the options of `Tree`."""
    if players:
        return Numbered(0)
    return MIN if root == "min" else MAX


def next_turn(player: Kind, turn: Kind, root: str, players: int | None) -> Kind:
    """Whose turn it is below a node of this `player`, at which it was `turn`'s. Chance and rules take nobody's turn."""
    if isinstance(player, Numbered):
        return Numbered((player.index + 1) % (players or 1))
    if root == "solo" or player is MIN:
        return MAX
    return MIN if player is MAX else turn


def _measure(draft: Draft, path: Indices, above: list[Draft], known: dict[Draft, tuple[int, int]]) -> tuple[int, int]:
    """A subtree's number of nodes and its height. Refuses cycles, leaves with no value, and too large a tree.

    `above` holds the draft's ancestors. `known` holds the subtrees measured so far, so a shared one is measured once.
    """
    if not draft.edges:
        if draft.value is None and draft.name and (unknown := read_unknown(draft.name)):
            draft.name, draft.value = None, unknown  # A line "?x" was taken for a name, until it proved a leaf.
        if draft.value is None:
            remedy = _HOW_TO_FINISH.get((above[0] if above else draft).form, "Give it one or the other.")
            raise draft.fault(path, f"has no children and no value. {remedy}")
        return 1, 0
    if draft not in known:
        if draft in above:
            cycle = ", ".join(node.name or "?" for node in [*above[above.index(draft) :], draft])
            raise refusal(draft.place, f"there is a cycle: {cycle}. No node of a tree can lie below itself.")
        if has_unknown(draft.value):
            raise draft.fault(path, "has children, and only a leaf can be unknown. Leave its value out.")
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
            cause = f"{draft.name or node_at(path)} has two moves called {edge.label}. Rename one."
            raise refusal(edge.child.place, cause)
        moves[i if edge.label is None else edge.label] = None
    return tuple(moves)


def _chances(draft: Draft, player: Kind, path: Indices) -> tuple[float, ...]:
    """The probabilities of a node's moves, checked. Empty if none is written."""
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
        remedy = "Write thirds as 1/3." if abs(sum(chances) - 1) < 0.05 else "Change them, or add a move."
        if sum(chances) > 1.05:
            remedy = "Change them, or put quotes round a number that is only a label."
        cause = f"has probabilities that add up to {number(sum(chances))}, not 1. {remedy}"
    else:
        return chances
    raise draft.fault(path, cause)


def draft_of(root: TreeNode, players: bool = True) -> tuple[Draft, dict[TreeNode, Draft]]:
    """A draft of a built tree, to edit, and the draft of each node. `players=False` leaves MAX and MIN unmarked."""
    drafts: dict[TreeNode, Draft] = {}

    def copy(node: TreeNode) -> Draft:
        if node in drafts:
            drafts[node].shared = True
            return drafts[node]
        player = node.player if players or node.player not in (MAX, MIN) else None
        draft = drafts[node] = Draft(node.value, node.name, player, look=node.look, bracket="[")
        for i, (move, child) in enumerate(zip(node.moves, node.children, strict=True)):
            label = move if isinstance(move, str) else None
            draft.edges.append(Branch(copy(child), label, node.chances[i] if node.chances else None))
        return draft

    return copy(root), drafts
