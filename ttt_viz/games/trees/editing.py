"""The changes that can be made to a tree in its picture. Each returns a changed copy.

A node is given by its `path` of child indices. A node that several parents share changes for them all. After every
change the tree is valid: a new leaf is a blank, and the probabilities of a chance node add up to 1.
"""

from collections.abc import Collection
from fractions import Fraction
from string import ascii_lowercase, ascii_uppercase
from typing import Any

from ...core.game import CHANCE, MAX, MIN, Rule
from ...core.text import letter_names, plain
from .draft import Branch, Draft, draft_of
from .kinds import Kind, Numbered
from .places import Indices
from .tree import Tree, player_count, root_option, rules_of, unknowns_of
from .values import Unknown, parts_of


class _Copy:
    """A tree as drafts, which can be changed in place."""

    def __init__(self, tree: Tree) -> None:
        self.root, drafts = draft_of(tree.initial)
        self.nodes = list(drafts.values())
        self.root_option, self.players = root_option(tree), player_count(tree)

    def at(self, path: Indices) -> Draft:
        node = self.root
        for index in path:
            if index not in range(len(node.edges)):
                raise ValueError("that node is no longer in the tree.")
            node = node.edges[index].child
        return node

    def blank(self) -> Any:
        return (Unknown(),) * self.players if self.players else Unknown()

    def name_like(self, peers: Collection[Draft]) -> str | None:
        """A name for a new node, if all the nodes like it have one."""
        if not peers or not all(peer.name for peer in peers):
            return None
        return _first_free(ascii_uppercase, {node.name for node in self.nodes})

    def drop_boards(self) -> None:
        """A tree that was made from a game has its boards only while each of its moves is one of the game's."""
        for node in self.nodes:
            node.look = None

    def attach(self, parent: Draft, child: Draft, label: str | None = None) -> None:
        """Make a node the last child of another. Its move has a label if those like it have."""
        self.drop_boards()
        if not parent.edges:
            parent.value = None
            parent.name = parent.name or self.name_like([node for node in self.nodes if node.edges])
        peers = parent.edges or [edge for node in self.nodes for edge in node.edges]
        labels = {edge.label for edge in parent.edges}
        needs_label = bool(peers) and all(peer.label for peer in peers)
        if (label and label in labels) or (needs_label and not label):
            label = _first_free(ascii_lowercase, labels)
        has_chances = any(edge.chance is not None for edge in parent.edges)
        parent.edges.append(Branch(child, label, 0 if has_chances else None))

    def detach(self, parent: Draft, index: int) -> Branch:
        """Take a child away. A node that loses its last child becomes a leaf."""
        removed = parent.edges.pop(index)
        if not parent.edges and parent.value is None:
            parent.value = self.blank()
        if removed.chance is not None:
            _share(parent, range(len(parent.edges)), Fraction(1))
        return removed

    def tree(self) -> Tree:
        return Tree(self.root, self.root_option, players=self.players)


def blank_leaves(tree: Tree) -> int:
    """How many leaves are still to be filled in."""
    return sum(Unknown() in parts_of(node.value) for _, node in tree.walk()) if unknowns_of(tree) else 0


def with_value(tree: Tree, path: Indices, value: Any) -> Tree:
    """The tree with another value at a leaf. None makes it a blank."""
    copy = _Copy(tree)
    leaf = copy.at(path)
    if leaf.edges:
        raise ValueError("that node is no longer a leaf.")
    leaf.value = copy.blank() if value is None else value
    return copy.tree()


def with_child(tree: Tree, path: Indices) -> Tree:
    """The tree with a blank leaf as a node's last child. A leaf's first child takes over its value instead."""
    copy = _Copy(tree)
    parent = copy.at(path)
    name = copy.name_like([node for node in copy.nodes if not node.edges and node is not copy.root])
    child = Draft(copy.blank() if parent.edges else parent.value, name)
    copy.nodes.append(child)
    copy.attach(parent, child)
    return copy.tree()


def without(tree: Tree, path: Indices) -> Tree:
    """The tree without a node and all that lies below it. Of the root, one blank is left."""
    copy = _Copy(tree)
    copy.at(path)
    if path:
        copy.detach(copy.at(path[:-1]), path[-1])
    else:
        copy.root = Draft(copy.blank())
    return copy.tree()


def with_shift(tree: Tree, path: Indices, offset: int) -> Tree:
    """The tree with a node so many places further right among its siblings."""
    copy = _Copy(tree)
    copy.at(path)
    if path:
        siblings = copy.at(path[:-1]).edges
        siblings.insert(max(0, path[-1] + offset), siblings.pop(path[-1]))
    return copy.tree()


def with_parent(tree: Tree, path: Indices, new_parent: Indices) -> Tree:
    """The tree with a node, and all below it, as the last child of another."""
    if new_parent[: len(path)] == path:
        raise ValueError("a node cannot go below itself. Choose a node outside it.")
    copy = _Copy(tree)
    moved, parent = copy.at(path), copy.at(new_parent)
    if new_parent == path[:-1]:
        return with_shift(tree, path, len(parent.edges))
    label = copy.detach(copy.at(path[:-1]), path[-1]).label
    copy.attach(parent, moved, label)
    return copy.tree()


def kinds_for(tree: Tree) -> dict[str, Kind]:
    """The kinds that a node of this tree can have, by their names."""
    players = player_count(tree)
    movers: list[Kind] = [Numbered(index) for index in range(players)] if players else [MAX, MIN]
    rules = [Rule(name, function) for name, function in rules_of(tree).items()]
    return {str(kind): kind for kind in (*movers, CHANCE, *rules)}


def with_kind(tree: Tree, path: Indices, kind: Kind) -> Tree:
    """The tree with another kind at one node. To swap MAX and MIN at the root swaps them everywhere."""
    copy = _Copy(tree)
    node = copy.at(path)
    if not path and {node.player, kind} == {MAX, MIN} and copy.root_option != "solo":
        for each in copy.nodes:
            if each.player in (MAX, MIN):
                each.player = MIN if each.player is MAX else MAX
    node.player = kind
    copy.drop_boards()
    if kind is not CHANCE:
        node.edges = [edge._replace(chance=None) for edge in node.edges]
    if not path and copy.root_option != "solo":
        copy.root_option = "max"  # The tree now says itself who begins.
    return copy.tree()


def with_name(tree: Tree, path: Indices, name: str) -> Tree:
    """The tree with another name for a node, or with none if `name` is empty."""
    copy = _Copy(tree)
    node = copy.at(path)
    if node.shared and not name:
        raise ValueError("several moves lead to this node, so it needs a name.")
    node.name = name or None
    return copy.tree()


def with_label(tree: Tree, path: Indices, label: str) -> Tree:
    """The tree with another label on the move to a node, or with none if `label` is empty."""
    copy = _Copy(tree)
    edges = copy.at(path[:-1]).edges
    edges[path[-1]] = edges[path[-1]]._replace(label=label or None)
    return copy.tree()


def with_chance(tree: Tree, path: Indices, chance: float) -> Tree:
    """The tree with another probability on the move to a node.

    The moves to its right share what is left, so that probabilities can be typed from left to right. If they cannot,
    all the other moves do.
    """
    if not 0 <= chance <= 1:
        raise ValueError("a probability is between 0 and 1. Write one like 0.25, 1/4 or 25%.")
    copy = _Copy(tree)
    parent, index = copy.at(path[:-1]), path[-1]
    if len(parent.edges) == 1 and chance != 1:
        raise ValueError("an only move is certain. Add another child first.")
    equal = 1 / len(parent.edges)
    parent.edges = [edge._replace(chance=equal) if edge.chance is None else edge for edge in parent.edges]
    parent.edges[index] = parent.edges[index]._replace(chance=plain(float(_exact(chance))))
    to_the_right = range(index + 1, len(parent.edges))
    rest = 1 - sum(_exact(edge.chance) for edge in parent.edges[: index + 1])
    if to_the_right and rest >= 0:
        _share(parent, to_the_right, Fraction(rest))
    else:
        _share(parent, [*range(index), *to_the_right], 1 - _exact(chance))
    return copy.tree()


def _share(parent: Draft, indices: Collection[int], total: Fraction) -> None:
    """Divide a probability among these moves, in the proportions that they have. If all have 0, equally."""
    before = sum(_exact(parent.edges[index].chance) for index in indices)
    for index in indices:
        edge = parent.edges[index]
        share = _exact(edge.chance) / before if before else Fraction(1, len(indices))
        parent.edges[index] = edge._replace(chance=plain(float(total * share)))


def _exact(chance: float | None) -> Fraction:
    """A probability as the fraction that was meant, so that 1 − 0.7 is 0.3."""
    return Fraction(chance or 0).limit_denominator(10**9)


def _first_free(letters: str, taken: Collection[str | None]) -> str:
    """The first of A, B, ..., Z, AA, AB, ... that is not taken."""
    return next(name for name in letter_names(letters) if name not in taken)
