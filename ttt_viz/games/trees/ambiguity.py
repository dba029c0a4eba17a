"""Refuse a tree that can be read, but that could as well mean another tree.

Each rule looks at how the tree was written, and yields a question for its writer. The question says what to write
for either meaning.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import chain
from math import gcd
from typing import Any

from ...core.errors import InCode, Option
from ...core.game import CHANCE, MAX, MIN, Rule
from ...core.text import brief, number
from .draft import Branch, Draft, TextPosition, refusal
from .general import is_group
from .heads import CONSTANT
from .kinds import Numbered, hinted_kinds, words_in
from .node import TreeNode
from .parts import is_field
from .probabilities import HOW_TO_WRITE
from .rules import RULES
from .values import FRACTION, add_up, leaf_text, number_in

Built = dict[Draft, TreeNode]  # Each inner node as it was written, and as it was read. The root comes first.
Questions = Iterator[tuple[Any, ...]]  # The arguments of `refusal`.

_LETTERS = re.compile(r"(?i:(?:node|state)[ _]?)?(?:[A-Za-z]{1,2}|[^\W\d])?[\d\W_]*")  # B, n1, LR, Node 3
_ONE_LETTER = re.compile(r"[A-Z]\d?")
_SENTENCE = re.compile(r"(?:\S+ +){3}\S|[\u2e80-\ud7af]{6}")  # Four words, or six Chinese characters.
_ROOT = re.compile(r"(?i)(?:[ _]?(?:the|root|start|game|tree|node))+")
_VARIABLE = re.compile(r"[x-zX-Z]\d?")
_NOT_A_NAME = re.compile(r"[\W\d_]+|[-−+]?\d[\d.]*[lIoO]\d*|\?\w+")
_OWN_VALUE = re.compile(r"v|h|EV|(?i:best|result|.* (?:value|score|utility))")
_ORDINARY_WORDS = re.compile(r"(?!node|player|again)[a-z]{3,}(?: [a-z]+)*")
_NUMBER = re.compile(rf"(?<![\w.])(?:[\d.]+(?:/\d+)?%?|{FRACTION})")
_COMMENT = re.compile(r"(?:#|//|%%)[^\n]{0,200}")
_KIND = r"(?<![a-z])(max|min(?![\W_]*max)|chance|opponent(?= (?:moves|starts|plays|to)))(?:imi[sz]\w*)?(?![a-z]| nodes)"
_ANY_KIND = re.compile(_KIND, re.IGNORECASE)
_LEADING_KIND = re.compile(rf"\W*(?:(?P<name>\w+) is (?:an? |the )?)?{_KIND}", re.IGNORECASE)
_LARGEST_TREE_OF_COUNTS = 40  # Inner nodes.
_MANY_VISITS = 20  # More than the denominator of a utility that is written by hand.


def check_unambiguous(spec: Any, draft: Draft, root: TreeNode) -> None:
    """Raise the first question about `spec`, which was read into `draft` and then built into `root`."""
    built = _inner_nodes(draft, root)
    rules = (_tuples, _titles, _kinds, _fields, _names, _probabilities, _comments, _own_values)
    questions = chain(*(rule(built) for rule in rules), _counts(spec, built)) if built else ()
    for question in questions:
        raise refusal(*question)


def _inner_nodes(draft: Draft, root: TreeNode) -> Built:
    built: Built = {}
    waiting = [(draft, root)]
    while waiting:
        written, node = waiting.pop()
        if node.children and written not in built:
            built[written] = node
            waiting += reversed(list(zip(_children(written), node.children, strict=True)))
    return built


def _children(draft: Draft) -> list[Draft]:
    return [edge.child for edge in draft.edges]


def _root_of(built: Built) -> Draft:
    return next(iter(built))


def _tuples(built: Built) -> Questions:
    """In [[(10, 1), (8, 3)], [(2, 4), (15, 9)]], the pairs are probably two players' utilities."""
    tuples = [draft for draft in built if draft.bracket == "("]
    lists = [draft for draft in built if draft.bracket != "("]
    sizes = {len(draft.edges) for draft in tuples}
    if len(lists) < 2 or len(sizes) != 1 or sizes == {1}:
        return
    are_bare = all(is_group(draft) and not draft.player and not draft.name_bracket for draft in tuples)
    if are_bare and all(child.edges for draft in lists for child in _children(draft)):
        first = leaf_text(tuple(child.value for child in _children(tuples[0])))
        yield (
            tuples[0].place,
            f"is {first} a node, or a utility for each player? Write a node in square brackets. "
            "Utilities need a search for several players.",
            Option("algorithm", value="maxn"),
            InCode(f"use tv.maxn or tv.Tree(..., players={min(sizes)})"),
        )


def _titles(built: Built) -> Questions:
    """A title with the tree indented below it looks like a root with one move, and would swap MAX and MIN."""
    root = _root_of(built)
    name = root.name or ""
    if len(root.edges) > 1 or not root.edges[0].child.edges or not (root.name_is_bare or root.name_bracket):
        return
    if root.player is None:
        may_be_title = not re.fullmatch(r"(?i)[^\W\d]0?|root|start", name)
    else:
        may_be_title = root.name_is_bare and " " in name
    if may_be_title:
        yield (
            root.place,
            f"is {brief(name)} a title, or a root with one move? Remove a title, or start its line with #. "
            "Start a root with MAX or MIN, and put its name in quotes.",
        )


def _kinds(built: Built) -> Questions:
    """A node with no kind gets one from its level. Its name, or the move to it, may speak of another."""
    moves = {edge.child: edge.label for draft in built for edge in draft.edges if edge.label}
    for draft, node in built.items():
        yield from _kinds_below(draft, node)
        for role, words in (("a name", draft.name), ("a move", moves.get(draft))):
            if draft.player is not None or not words:
                continue
            keep = f"For {role}, start the node with {node.player}, or use another word."
            kinds = hinted_kinds(words)
            names_a_player = isinstance(node.player, Numbered) and re.search("(?i)player|agent", words)
            if (kinds and node.player not in kinds) or names_a_player:
                by_number = isinstance(node.player, Numbered) and CHANCE not in kinds
                kind = "PLAYER and its number" if by_number else kinds[0]
                question = f"is {brief(words)} only {role}, or does it say who moves?"
                yield draft.place, f"{question} {keep} Otherwise start it with {kind}."
            for rule in RULES.keys() & words_in(words):
                yield (
                    draft.place,
                    f"is {brief(words)} {role}, or a rule? {keep} The rule {rule} must be declared.",
                    Option("rules"),
                )


def _kinds_below(draft: Draft, node: TreeNode) -> Questions:
    """Whose turn it is below a rule; and the moves "Min bet" and "Max bet", which look like kinds with names."""
    has_both_players = {MAX, MIN} <= {child.player for child in _children(draft)}
    for child in _children(draft):
        if isinstance(node.player, Rule) and child.edges and child.player is None:
            yield child.place, f"whose turn is it below the {node.player} node? Start each node there with its kind."
        moves_twice = child.player is node.player is not CHANCE
        name = child.name if child.name_is_bare and child.name else ""
        if moves_twice and _ORDINARY_WORDS.fullmatch(name) and (" " in name or has_both_players):
            yield (
                child.place,
                f"is '{node.player} {name}' a move, or does {node.player} move twice? "
                f"Write a move as '{name} -> ' and its node. "
                f'For a second turn, write {node.player} "{name}".',
            )


def _names(built: Built) -> Questions:
    """A name on some nodes but not on those around them may be no name at all, but a leaf or a kind."""
    named = [draft for parent in built for draft in _children(parent) if draft.name]
    all_are_named = bool(named) and all(draft.name for draft in built)
    families: list[tuple[list[Draft], Draft | None]] = [([_root_of(built)], None)]
    if named:
        families += [(_children(parent), parent) for parent in built]
    for siblings, parent in families:
        yield from _names_that_may_be_leaves(siblings, parent, all_are_named)
        yield from _names_that_may_be_kinds([draft for draft in siblings if draft.edges], parent)


def _names_that_may_be_leaves(siblings: list[Draft], parent: Draft | None, all_are_named: bool) -> Questions:
    """The word at the head of a list, as in [[3, 12], ['x', 4]]."""
    beside_plain_list = any(draft.edges and not (draft.name or draft.player) for draft in siblings)
    for draft in siblings:
        name = draft.name or ""
        if draft.name_bracket and not hinted_kinds(name):
            question = f"is {brief(name)} a name, or a leaf? Write a leaf as a number, and an unknown one as '?x'."
            if _NOT_A_NAME.fullmatch(name) or CONSTANT.fullmatch(name):
                yield draft.place, f"{question} For a name, choose another."
            if not all_are_named and _may_be_leaf(draft, parent, beside_plain_list):
                yield draft.place, f"{question} For a name, give every inner node one, as in ['A', ['B', 3, 5], ...]."


def _names_that_may_be_kinds(inner: list[Draft], parent: Draft | None) -> Questions:
    """A word on one of these sibling inner nodes, where the nodes around it have only letters or no names."""
    names = [draft.name for draft in inner]
    has_plain_sibling = any(name is None or _ONE_LETTER.fullmatch(name) for name in names)
    has_other_names = len(set(names)) > 1
    for draft in inner:
        name = draft.name or ""
        if draft.player or not (draft.name_is_bare or draft.name_bracket) or not _is_word(name) or hinted_kinds(name):
            continue
        if parent is None:
            stands_out = bool(_SENTENCE.search(name)) or not any(child.name for child in _children(draft))
        else:
            stands_out = has_plain_sibling or not (has_other_names or parent.name)
        if stands_out:
            yield (
                draft.place,
                f"is {brief(name)} only a name, or does it say who moves? The nodes around it have no names like it. "
                "Start the node with MAX, MIN or CHANCE.",
            )


def _may_be_leaf(draft: Draft, parent: Draft | None, beside_plain_list: bool) -> bool:
    """Whether the name at the head of a list could as well be its first leaf."""
    if parent is not None and not draft.edges:
        if draft.name_bracket != parent.bracket:  # ('D', 3) among square brackets.
            return False
        if not (parent.name or parent.player):
            return True
    return bool(_VARIABLE.fullmatch(draft.name or "")) or (beside_plain_list and draft.player is None)


def _is_word(name: str) -> bool:
    """Whether a name has a meaning, as "Left" and "median" have, and "B" and "root" have not."""
    return not (_LETTERS.fullmatch(name) or _ROOT.fullmatch(name))


def _fields(built: Built) -> Questions:
    """In an outline, a line such as "children:" or "value: 3" has the form of a node."""
    for children in map(_children, built):
        marked_leaves = [child for child in children if not child.edges and (child.name or child.player)]
        is_one_of_a_row = len(children) > 1 and len({child.name for child in children}) == 1
        for child in children:
            name = child.name if child.name_is_bare and child.name else ""
            stands_out = marked_leaves == [child] and len(children) > 1
            is_result = child.player is not None and not child.name and not any(each.edges for each in children)
            if stands_out and (is_result or _OWN_VALUE.fullmatch(name)):
                name = name or str(child.player)  # "min = 3", below the leaves
            elif not is_field(name) or (is_one_of_a_row and not child.edges):
                continue
            yield (
                child.place,
                f"is {brief(name)} a node, or a field of the node above? Remove a field: children are indented below "
                "their parent, and a value follows a colon. Put a node's name in quotes.",
            )


def _probabilities(built: Built) -> Questions:
    """Numbers that add up to 1, but that stand where no probability is read."""
    for draft, node in built.items():
        if node.chances or len(node.children) < 2:
            continue
        beside = [[edge.label for edge in draft.edges], [child.name for child in _children(draft)]]
        columns: list[list[float | None]] = []
        if node.player is CHANCE:
            beside.append([_comment_after(child.place) for child in _children(draft)])
            columns += _numbers_below(draft.edges)
        elif draft.player is None and all(map(_is_line_with_pair, _children(draft))):
            columns.append([number_in(child.edges[0].child.value) for child in _children(draft)])
        for texts in filter(all, beside):
            numbers = [_last_number(text or "") for text in texts]
            columns.append(numbers)
            if node.player is CHANCE:
                columns.append([each and each / 100 for each in numbers])
        for numbers in columns:
            if len(numbers) > 1 and all(numbers) and add_up(numbers):
                shown = ", ".join(number(each or 0) for each in numbers[:3])
                other = "give each move its probability anyway"
                if node.player is not CHANCE:
                    other = f"start the node with {node.player}, and keep them out of names"
                yield (
                    draft.place,
                    f"are {shown} probabilities? {HOW_TO_WRITE}, or as 'heads (0.25) -> 8' under CHANCE. "
                    f"If they are not, {other}.",
                )


def _is_line_with_pair(draft: Draft) -> bool:
    """Whether it is a line of an outline such as "heads: 0.5, 3"."""
    return draft.name_is_bare and is_group(draft) and len(draft.edges) == 2


def _numbers_below(edges: list[Branch]) -> Iterator[list[float | None]]:
    """The values that stand where people put the probabilities of these moves."""
    children = [edge.child for edge in edges]
    values = [number_in(child.value) for child in children]
    if all(child.edges for child in children):
        yield values  # As estimates.
        for i in (0, 1, -1):  # As one of each child's children.
            yield [number_in(child.edges[i].child.value) if i < len(child.edges) else None for child in children]
    if all(number_in(edge.label) is not None for edge in edges):
        yield values  # As the entries of {value: probability}.
    yield from (values[::2], values[1::2], values[: len(values) // 2], values[len(values) // 2 :])  # As siblings.
    for child in (children[0], children[-1]):  # As a list of their own.
        if len(children) == 2 or len(child.edges) == len(children) - 1:
            yield [number_in(edge.child.value) for edge in child.edges]


def _comment_after(place: TextPosition | None) -> str | None:
    """The comment on the rest of the line."""
    comment = place and _COMMENT.search(place.text[place.offset : place.offset + 300].partition("\n")[0])
    return comment[0] if comment else None


def _last_number(words: str) -> float | None:
    return number_in((_NUMBER.findall(words) or [""])[-1])


def _comments(built: Built) -> Questions:
    """A comment, or the name in `min_tree = [...]`, that gives a node another kind than its level does."""
    root = _root_of(built)
    if root.place is None:
        return
    text, start = root.place
    nodes = sorted(built, key=_offset)
    by_name = {draft.name: draft for draft in nodes if draft.name}
    remarks = [(comment.start(), comment[0]) for comment in _COMMENT.finditer(text)]
    variable = re.search(r"(\w+) *(?:=|<-) *$", text[max(0, start - 80) : start])
    for offset, remark in remarks + ([(len(text), variable[1])] if variable else []):
        leading = _LEADING_KIND.match(remark)
        draft = by_name.get(leading["name"] or "") if leading else None
        draft = draft or _spoken_of(text, offset, nodes, root)
        said = _ANY_KIND.search(remark) if draft is root else leading
        if not (draft and said) or draft.player is not None or isinstance(built[draft].player, Numbered):
            continue
        kind, by_level = hinted_kinds(said.groups()[-1])[0], built[draft].player
        if kind is not by_level and not (draft is root and by_level is not MAX):  # root= has the last word.
            yield (
                draft.place,
                f"is this node {kind}, as {brief(remark.strip())} says, or {by_level}, by its level? "
                f"Start it with one of those words, as in [{str(kind)!r}, ...].",
            )


def _offset(draft: Draft) -> int:
    return draft.place.offset if draft.place else 0


def _spoken_of(text: str, comment: int, nodes: list[Draft], root: Draft) -> Draft | None:
    """The inner node that the comment at this offset is about. `nodes` are in the order of the text."""
    line_start = text.rfind("\n", 0, comment) + 1
    first, end = bisect_left(nodes, line_start, key=_offset), bisect_left(nodes, comment, key=_offset)
    if comment == len(text) or not text[line_start:comment].strip():  # It has a line to itself.
        return nodes[end] if 0 < end < len(nodes) else root
    on_line = nodes[first:end]
    complete = [draft for draft in on_line if _offset(draft.edges[-1].child) < comment]
    return next(iter(complete + on_line), None)


def _own_values(built: Built) -> Questions:
    """A number at the front of every list is probably each node's own value, and not its first child."""

    def is_bare_leaf(edge: Branch) -> bool:
        return not (edge.child.edges or edge.child.name or edge.label) and edge.chance is None

    root = _root_of(built)
    if root.player is not None or not all(is_bare_leaf(draft.edges[0]) for draft in built):
        return
    forks = [draft for draft in built if len(draft.edges) > 2]
    if not any(is_bare_leaf(edge) for draft in built for edge in draft.edges[1:]):
        is_suspect = len(forks) > 1 or any(child.name for draft in forks for child in _children(draft))
    else:  # The leaves differ, but the first numbers are all 0, or each has come up from a child.
        leaves = [edge.child.value for draft in built for edge in draft.edges[1:] if is_bare_leaf(edge)]
        rows = [[(edge.child.edges or [edge])[0].child.value for edge in draft.edges] for draft in built]
        repeated = all(row[0] == 0 for row in rows) or all(row[0] in row[1:] for row in rows)
        branches_everywhere = len(forks) == len(built) > 2 and not any(map(is_bare_leaf, root.edges[1:]))
        is_suspect = repeated and branches_everywhere and len(set(leaves)) == len(leaves)
    if is_suspect:
        yield (
            root.place,
            f"is {root.edges[0].child.value} the root's own value, or its first child? Leave the values of inner nodes "
            f"out. For a child, start the root with {built[root].player}.",
        )


def _counts(spec: Any, built: Built) -> Questions:
    """A tree of wins and visits, such as [210, '61/100', '6/10', '48/100'], also reads as one of fractions."""
    if len(built) > _LARGEST_TREE_OF_COUNTS or any(len(draft.edges) > _LARGEST_TREE_OF_COUNTS for draft in built):
        return
    first, *others = re.findall(r"(?<!\w)[\d./]+", _COMMENT.sub("", str(spec))) or [""]
    if len(others) < 2 or not all(re.fullmatch(r"\d{1,9}/\d{1,9}", each) for each in others):
        return
    root_wins, _, root_visits = first.rpartition("/")
    most = number_in(root_visits) or 0
    counts = [tuple(map(int, each.split("/"))) for each in others]
    if not all(wins <= visits < most for wins, visits in counts):
        return
    is_unreduced = any(gcd(wins, visits) > 1 for wins, visits in counts)
    visits_add_up = most == sum(visits for _, visits in counts)
    if is_unreduced or visits_add_up or (root_wins and most >= _MANY_VISITS):
        yield (
            _root_of(built).place,
            f"is {others[0]} a utility, or wins/visits? Write a utility as a decimal. "
            "Wins and visits belong in a worksheet or an exercise on Monte Carlo search.",
            InCode("use tv.practice(tree, algorithm='mcts')"),
        )
