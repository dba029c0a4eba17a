"""Write a changed tree in the form of the text that it came from.

Each way of writing it is a guess, and the first guess that reads back as the tree is taken. Those that change least
come first: a few characters, then the whole text in the same form, then an outline.
"""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from ...core.game import CHANCE
from .draft import Draft, Form, first_turn, next_turn
from .general import apply_vocabulary
from .habits import IN_BRACKETS, Habits, Span
from .kinds import Kind, vocabulary_of
from .node import TreeNode
from .reading import read_text
from .tree import Tree, player_count, root_option, rules_of
from .values import parts_of
from .writers import GRAPHS, BracketWriter, as_graph, as_outline

Drafts = dict[TreeNode, Draft]  # How each node of a tree was written. Parents come first.


def read_like(tree: Tree, text: str) -> Tree:
    """The tree that a text spells, read with the `root=`, `players=` and `rules=` of another tree."""
    return Tree(text, root_option(tree), players=player_count(tree), rules=rules_of(tree))


def text_of(tree: Tree) -> str:
    """A tree as nested lists if they say all that there is to it, or else as an outline."""
    lists = str(tree.to_list())
    return lists if _reads_as(lists, tree) else tree.to_outline().rstrip()


def rewritten(text: str, old: Tree, new: Tree) -> str:
    """A text that reads as `new`, in the form and with the habits of `text`, which reads as `old`."""
    tried = set()
    for guess in _guesses(text, old, new):
        if guess not in tried and _reads_as(guess, new):
            return guess
        tried.add(guess)
    return new.to_outline()


def _reads_as(text: str, tree: Tree) -> bool:
    try:
        return read_like(tree, text) == tree
    except ValueError:
        return False


def _guesses(text: str, old: Tree, new: Tree) -> Iterator[str]:
    drafts = _drafts_of(text, old)
    habits = Habits(text, drafts[old.initial])
    written = {node for node, draft in drafts.items() if draft.player and node.children}
    if root_option(old) == "chance":
        written.discard(old.initial)  # The option gave it its kind.
    # Lists get their kinds from this module too, and must lose them again when they are no longer needed.
    by_choice = written - _needing_kinds(old, "lists") if habits.form == "lists" else written
    all_kinds = bool(by_choice) and all(node in written for node in drafts if node.children)
    yield from _with_words_changed(text, habits, _changes(drafts, new, all_kinds))

    marked = {node for _, node in new.walk()} if all_kinds else _needing_kinds(new, habits.form)
    if old.initial in written and habits.form != "lists":
        marked.add(new.initial)
    if not old.initial.children and not old.initial.name:
        habits.form = "lists"
    yield from _written_again(new, habits, list(drafts.values()), marked)


def _written_again(tree: Tree, habits: Habits, drafts: list[Draft], marked: set[TreeNode]) -> Iterator[str]:
    """The whole tree in the text's form, with kinds at the `marked` nodes. Then ever more explicit ways to write it."""
    root = tree.initial
    nodes = list(dict.fromkeys(node for _, node in tree.walk()))
    unnamed = {node for node in nodes if not node.name}
    opening = "".join(f"{comment}\n" for comment in habits.comments if comment not in habits.opening) + habits.opening
    if root.children and habits.form in GRAPHS:
        for marking in (marked | unnamed, set(nodes)):
            habits.marked = marking
            yield opening + as_graph(nodes, habits)
    elif root.children and habits.form in IN_BRACKETS:
        writer = BracketWriter(habits, drafts)
        named_below = set(nodes) - unnamed - {root}
        for is_bare in dict.fromkeys((writer.is_bare, False)):
            writer.is_bare = is_bare
            for marking in (marked, marked | named_below, marked | {root}, set(nodes)):
                habits.marked = marking
                yield opening + writer.write(root)
        writer.names_in_records = True
        for marking in (marked, set(nodes)):
            habits.marked = marking
            yield opening + writer.write(root)
    comments = "".join(re.sub(r"(?m)^(?!#|//)(?:%% ?)?", "# ", comment) + "\n" for comment in habits.comments)
    for marking in (marked | unnamed, set(nodes)):
        habits.marked = marking
        yield comments + as_outline(root, habits)
    yield comments + tree.to_outline()


def _drafts_of(text: str, tree: Tree) -> Drafts:
    """How the text writes each node of the tree that it reads as."""
    vocabulary = vocabulary_of(player_count(tree), rules_of(tree))
    root = read_text(text, root_option(tree) == "chance", vocabulary)
    apply_vocabulary(root, vocabulary)
    drafts: Drafts = {}
    waiting = [(tree.initial, root)]
    while waiting:
        node, draft = waiting.pop()
        if node not in drafts:
            drafts[node] = draft
            waiting += reversed(list(zip(node.children, draft.children, strict=True)))
    return drafts


def _needing_kinds(tree: Tree, form: Form) -> set[TreeNode]:
    """The inner nodes whose level gives them another kind than they have, or that this form would misread."""
    root, players = root_option(tree), player_count(tree)
    needing = set()

    def visit(node: TreeNode, turn: Kind) -> None:
        if node.player != (CHANCE if root == "chance" and node is tree.initial else turn):
            needing.add(node)
        if form in ("lists", "calls"):
            first, *others = node.children
            if node.name and not (others or first.children or first.name):
                needing.add(node)  # ['B', 3] is a leaf.
            if (node.name or node in needing) and first.children and not (others or first.name):
                needing.add(first)  # ['B', [3, 5]] may have two children.
        for child in node.children:
            if child.children:
                visit(child, next_turn(node.player, turn, root, players))

    if tree.initial.children:
        visit(tree.initial, first_turn(root, players))
    return needing


# Changing a few characters.


class _Change(NamedTuple):
    """A value, probability, kind, name or label that is to be another, and clues to where it stands in the text."""

    role: str
    before: Any
    after: Any
    rank: int  # How often the same thing comes earlier in the tree.
    offset: int  # Where its node starts in the text, or its parent if the node is a bare number.
    rank_there: int  # How often the same thing comes earlier, with the same offset.


def _changes(drafts: Drafts, new: Tree, with_kinds: bool) -> list[_Change] | None:
    """What differs between the tree that was written and the new one. None if that is more than some words."""
    changes = []
    counts: Counter[Any] = Counter()
    counterparts = {next(iter(drafts)): new.initial}
    moves: dict[TreeNode, list[tuple[str, Any, Any]]] = {}  # What is written on the way to each node.
    for node, draft in drafts.items():
        other = counterparts[node]
        if (len(node.moves), len(node.chances)) != (len(other.moves), len(other.chances)):
            return None
        for i, child in enumerate(node.children):
            counterparts[child] = other.children[i]
            moves[child] = [("word", node.moves[i], other.moves[i])] if node.moves[i] != i else []
            if node.chances:
                moves[child].append(("chance", node.chances[i], other.chances[i]))
        parts = [*moves.get(node, ()), ("word", node.name, other.name)]
        if node.children and with_kinds:
            parts.append(("kind", node.player, other.player))
        parts += [("value", *pair) for pair in zip(parts_of(node.value), parts_of(other.value), strict=False)]
        offset = draft.place.offset if draft.place else 0
        for role, before, after in parts:
            if before != after:
                changes.append(_Change(role, before, after, counts[before], offset, counts[before, offset]))
            counts[before] += 1
            counts[before, offset] += 1
    return changes


def _with_words_changed(text: str, habits: Habits, changes: list[_Change] | None) -> Iterator[str]:
    """The text with the changes made at the likeliest places, and then at those near them."""
    if changes is None or any(change.before is None or change.after is None for change in changes):
        return
    spell: dict[str, Any] = {"value": habits.number, "chance": habits.chance, "kind": habits.word_for, "word": str}
    guesses: dict[Any, dict[Span, str]] = {}
    for role, before, after, rank, offset, rank_there in changes:
        places = habits.places.get(before, [])
        if role == "word":
            places = [found.span() for found in re.finditer(rf"(?<!\w){re.escape(before)}(?!\w)", habits.code)]
        if not places:
            return
        for shift in (0, 1, -1, 2, -2, 3, 4):
            for clue, index in enumerate((rank, bisect_left(places, (offset, 0)) + rank_there)):
                guesses.setdefault((shift, clue), {})[places[(index + shift) % len(places)]] = spell[role](after)
        if role == "word":  # A graph says a name once for each edge.
            guesses["everywhere"] = dict.fromkeys(places, str(after))
    for guess in guesses.values():
        pieces: list[str] = []
        done = 0
        for (start, end), word in sorted(guess.items()):
            pieces += text[done:start], word
            done = end
        yield "".join(pieces) + text[done:]
