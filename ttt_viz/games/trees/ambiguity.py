"""Refuse a tree that can be read, but that could as well mean another tree.

Each check looks at how the tree was written, and raises a question for its writer. The question says what to write
for either meaning.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from math import gcd
from typing import Any

from ...core.errors import InCode, Option
from ...core.game import CHANCE, MAX, MIN, Rule
from ...core.text import brief, number
from .draft import Branch, Draft
from .general import is_row
from .kinds import RULES, Numbered, hinted_kinds, words_in
from .nested import HOW_TO_WRITE_PROBABILITIES, is_field
from .node import TreeNode
from .places import TextPosition, refusal
from .values import CONSTANT, FRACTION, add_up_to_one, leaf_text, number_in

InnerNodes = dict[Draft, TreeNode]  # Each inner node as it was written, and as it was read. Parents come first.

_LETTERS = re.compile(r"(?i:(?:node|state)[ _]?)?(?:[A-Za-z]{1,2}|[^\W\d])?[\d\W_]*")  # B, n1, LR, Node 3
_ONE_LETTER = re.compile(r"[A-Z]\d?")
_SENTENCE = re.compile(r"(?:\S+ +){3}\S|[\u2e80-\ud7af]{6}")  # Four words, or six Chinese characters.
_ROOT = re.compile(r"(?i)(?:[ _]?(?:the|root|start|game|tree|node))+")
_VARIABLE = re.compile(r"[x-zX-Z]\d?")
_NOT_A_NAME = re.compile(r"[\W\d_]+|[-−+]?\d[\d.]*[lIoO]\d*|\?\w+")  # No letter at all, or a mistyped value.
_OWN_VALUE = re.compile(r"v|h|EV|(?i:best|result|.* (?:value|score|utility))")
_ORDINARY_WORDS = re.compile(r"(?!node|player|again)[a-z]{3,}(?: [a-z]+)*")
_NUMBER = re.compile(rf"(?<![\w.])(?:[\d.]+(?:/\d+)?%?|{FRACTION})")
_COMMENT = re.compile(r"(?:#|//|%%)[^\n]{0,200}")
_KIND = r"(?<![a-z])(max|min(?![\W_]*max)|chance|opponent(?= (?:moves|starts|plays|to)))(?:imi[sz]\w*)?(?![a-z]| nodes)"
_ANY_KIND = re.compile(_KIND, re.IGNORECASE)
_LEADING_KIND = re.compile(rf"\W*(?:(?P<name>\w+) is (?:an? |the )?)?{_KIND}", re.IGNORECASE)
_LARGEST_TREE_OF_COUNTS = 40  # Inner nodes.
_MANY_VISITS = 20  # More than the denominator of a utility that is written by hand.


def check_unambiguous(spec: Any, root: Draft, built: TreeNode) -> None:
    """Raise the first question about `spec`, which was read into the draft `root` and then into the state `built`."""
    inner = _inner_nodes(root, built)
    if not inner:
        return
    _check_tuples(inner)
    _check_title(root)
    _check_kinds(inner)
    for draft in inner:
        _check_fields(draft.children)
    _check_names(root, inner)
    for draft, node in inner.items():
        _check_probabilities(draft, node)
    _check_comments(root, inner)
    _check_own_values(root, inner)
    _check_wins_and_visits(spec, root, inner)


def _inner_nodes(root: Draft, built: TreeNode) -> InnerNodes:
    inner: InnerNodes = {}
    waiting = [(root, built)]
    while waiting:
        draft, node = waiting.pop()
        if node.children and draft not in inner:
            inner[draft] = node
            waiting += reversed(list(zip(draft.children, node.children, strict=True)))
    return inner


def _check_tuples(inner: InnerNodes) -> None:
    """In [[(10, 1), (8, 3)], [(2, 4), (15, 9)]], the pairs are probably two players' utilities."""
    tuples = [draft for draft in inner if draft.bracket == "("]
    lists = [draft for draft in inner if draft.bracket != "("]
    sizes = {len(draft.edges) for draft in tuples}
    if len(lists) < 2 or len(sizes) != 1 or sizes == {1}:
        return
    are_bare = all(is_row(draft) and not draft.player and not draft.name_bracket for draft in tuples)
    if are_bare and all(child.edges for draft in lists for child in draft.children):
        first = leaf_text(tuple(child.value for child in tuples[0].children))
        cause = (
            f"is {first} a node, or a utility for each player? Write a node in square brackets. "
            "Utilities need a search for several players."
        )
        in_code = InCode(f"write tv.Tree(..., players={min(sizes)})")
        raise refusal(tuples[0].place, cause, Option("algorithm", value="maxn"), in_code)


def _check_title(root: Draft) -> None:
    """A title with the tree indented below it looks like a root with one move, and would swap MAX and MIN."""
    name = root.name or ""
    if len(root.edges) > 1 or not root.children[0].edges or not (root.name_is_bare or root.name_bracket):
        return
    if root.player is None:
        may_be_title = not re.fullmatch(r"(?i)[^\W\d]0?|root|start", name)
    else:
        may_be_title = root.name_is_bare and " " in name
    if may_be_title:
        cause = f"is {brief(name)} a title, or a root with one move? Remove a title, or start its line with #."
        raise refusal(root.place, f"{cause} Start a root with MAX or MIN, and put its name in quotes.")


def _check_kinds(inner: InnerNodes) -> None:
    """A node with no kind gets one from its level. Its name, or the move to it, may speak of another."""
    moves = {edge.child: edge.label for draft in inner for edge in draft.edges if edge.label}
    for draft, node in inner.items():
        _check_turns_below(draft, node)
        if draft.player is None and draft.name:
            _check_says_no_kind(draft.name, "a name", draft.place, node)
        if draft.player is None and draft in moves:
            _check_says_no_kind(moves[draft], "a move", draft.place, node)


def _check_says_no_kind(phrase: str, role: str, place: TextPosition | None, node: TreeNode) -> None:
    """Refuse a phrase that speaks of a rule, or of a kind that the node has not. `role` is "a name" or "a move"."""
    keep = f"For {role}, start the node with {node.player}, or use another word."
    kinds = hinted_kinds(phrase)
    is_numbered = isinstance(node.player, Numbered)
    if (kinds and node.player not in kinds) or (is_numbered and re.search("(?i)player|agent", phrase)):
        kind = "PLAYER and its number" if is_numbered and CHANCE not in kinds else kinds[0]
        question = f"is {brief(phrase)} only {role}, or does it say who moves?"
        raise refusal(place, f"{question} {keep} Otherwise start it with {kind}.")
    for word in words_in(phrase):
        if word in RULES:
            cause = f"is {brief(phrase)} {role}, or a rule that this tree does not have? {keep}"
            raise refusal(place, cause, Option("rules"))


def _check_turns_below(draft: Draft, node: TreeNode) -> None:
    """No level says whose turn it is below a rule. And the moves "Min bet" and "Max bet" look like kinds with names."""
    has_both_players = {MAX, MIN} <= {child.player for child in draft.children}
    for child in draft.children:
        if isinstance(node.player, Rule) and child.edges and child.player is None:
            cause = f"whose turn is it below the {node.player} node? Start each node there with its kind."
            raise refusal(child.place, cause)
        moves_twice = child.player is node.player and node.player is not CHANCE
        name = _bare_name(child)
        if moves_twice and _ORDINARY_WORDS.fullmatch(name) and (" " in name or has_both_players):
            question = f"is '{node.player} {name}' a move, or does {node.player} move twice?"
            advice = f"Write a move as '{name} -> ' and its node. For a second turn, write {node.player} \"{name}\"."
            raise refusal(child.place, f"{question} {advice}")


def _bare_name(draft: Draft) -> str:
    """A node's name, if it stood on a line of an outline with no quotes."""
    return draft.name if draft.name_is_bare and draft.name else ""


def _check_fields(siblings: list[Draft]) -> None:
    """In an outline, a line such as "children:" or "value: 3" has the form of a node."""
    marked_leaves = [draft for draft in siblings if not draft.edges and (draft.name or draft.player)]
    are_namesakes = len(siblings) > 1 and len({draft.name for draft in siblings}) == 1
    are_leaves = not any(draft.edges for draft in siblings)
    for draft in siblings:
        name = _bare_name(draft)
        is_only_marked_leaf = marked_leaves == [draft] and len(siblings) > 1
        is_result = draft.player is not None and not draft.name and are_leaves  # "min = 3", below the leaves.
        is_parents_value = is_only_marked_leaf and (is_result or _OWN_VALUE.fullmatch(name))
        is_one_of_a_row = are_namesakes and not draft.edges  # "score: 3", and then "score: 5".
        if is_parents_value or (is_field(name) and not is_one_of_a_row):
            raise refusal(
                draft.place,
                f"is {brief(name or str(draft.player))} a node, or a field of the node above? Put a node's name "
                "in quotes. Remove a field, and write as in 'MIN B: 4'.",
            )


def _check_names(root: Draft, inner: InnerNodes) -> None:
    """A name on some nodes but not on those around them may be no name at all, but a leaf or a kind."""
    has_names_below = any(child.name for parent in inner for child in parent.children)
    all_are_named = has_names_below and all(draft.name for draft in inner)
    families: list[tuple[list[Draft], Draft | None]] = [([root], None)]
    if has_names_below:
        families += [(parent.children, parent) for parent in inner]
    for siblings, parent in families:
        _check_names_are_not_leaves(siblings, parent, all_are_named)
        _check_names_are_not_kinds([draft for draft in siblings if draft.edges], parent)


def _check_names_are_not_leaves(siblings: list[Draft], parent: Draft | None, all_are_named: bool) -> None:
    """The word at the head of a list may be its first leaf, as in [[3, 12], ['x', 4]]."""
    beside_plain_list = any(draft.edges and not (draft.name or draft.player) for draft in siblings)
    for draft in siblings:
        name = draft.name or ""
        if not draft.name_bracket or hinted_kinds(name):
            continue
        if _NOT_A_NAME.fullmatch(name) or CONSTANT.fullmatch(name):
            advice = "choose another"
        elif not all_are_named and _may_be_leaf(draft, parent, beside_plain_list):
            advice = "give every inner node one, as in ['A', ['B', 3, 5], ...]"
        else:
            continue
        question = f"is {brief(name)} a name, or a leaf? Write a leaf as a number, and an unknown one as '?x'."
        raise refusal(draft.place, f"{question} For a name, {advice}.")


def _may_be_leaf(draft: Draft, parent: Draft | None, beside_plain_list: bool) -> bool:
    """Whether the name at the head of a list could as well be its first leaf."""
    if parent is not None and not draft.edges:
        if draft.name_bracket != parent.bracket:  # ('D', 3) among square brackets.
            return False
        if not (parent.name or parent.player):
            return True
    return bool(_VARIABLE.fullmatch(draft.name or "")) or (beside_plain_list and draft.player is None)


def _check_names_are_not_kinds(siblings: list[Draft], parent: Draft | None) -> None:
    """Among inner nodes that have only letters or no names, a word may be a kind that we do not know: "Zufall"."""
    names = [draft.name for draft in siblings]
    has_plain_sibling = any(name is None or _ONE_LETTER.fullmatch(name) for name in names)
    has_other_names = len(set(names)) > 1
    for draft in siblings:
        name = draft.name or ""
        if draft.player or not (draft.name_is_bare or draft.name_bracket):
            continue
        if _LETTERS.fullmatch(name) or _ROOT.fullmatch(name) or hinted_kinds(name):
            continue
        if parent is None:
            stands_out = bool(_SENTENCE.search(name)) or not any(child.name for child in draft.children)
        else:
            stands_out = has_plain_sibling or not (has_other_names or parent.name)
        if stands_out:
            question = f"is {brief(name)} only a name, or does it say who moves?"
            advice = "The nodes around it have no names like it. Start the node with MAX, MIN or CHANCE."
            raise refusal(draft.place, f"{question} {advice}")


def _check_probabilities(draft: Draft, node: TreeNode) -> None:
    """Numbers that add up to 1 are probably probabilities, even where none is read."""
    if node.chances or len(node.children) < 2:
        return
    for numbers in _possible_probabilities(draft, is_chance=node.player is CHANCE):
        if len(numbers) > 1 and all(numbers) and add_up_to_one(numbers):
            shown = ", ".join(number(each or 0) for each in numbers[:3])
            if node.player is CHANCE:
                otherwise = "give each move its probability anyway"
            else:
                otherwise = f"start the node with {node.player}, and keep them out of names"
            advice = HOW_TO_WRITE_PROBABILITIES if draft.bracket else "Write 'heads (0.25) -> 8' under CHANCE"
            raise refusal(draft.place, f"are {shown} probabilities? {advice}. If not, {otherwise}.")


def _possible_probabilities(draft: Draft, is_chance: bool) -> Iterator[list[float | None]]:
    """Each set of numbers that stands where people put the probabilities of this node's moves."""
    children = draft.children
    texts = [[edge.label for edge in draft.edges], [child.name for child in children]]
    if is_chance:
        yield from _values_below(draft)
        texts.append([_comment_after(child.place) for child in children])
    elif draft.player is None and all(each.name_is_bare and is_row(each) and len(each.edges) == 2 for each in children):
        yield [number_in(child.children[0].value) for child in children]  # Lines such as "heads: 0.5, 3".
    for column in texts:
        if all(column):
            numbers = [_last_number(text or "") for text in column]
            yield numbers
            if is_chance:
                yield [each and each / 100 for each in numbers]  # As percentages.


def _values_below(draft: Draft) -> Iterator[list[float | None]]:
    """Each set of values below a chance node that may have been meant as its probabilities."""
    children = draft.children
    values = [number_in(child.value) for child in children]
    if all(child.edges for child in children):
        yield values  # As estimates.
        for i in (0, 1, -1):  # As one of each child's children.
            yield [number_in(child.edges[i].child.value) if i < len(child.edges) else None for child in children]
    if all(number_in(edge.label) is not None for edge in draft.edges):
        yield values  # As the entries of {value: probability}.
    half = len(values) // 2
    yield from (values[::2], values[1::2], values[:half], values[half:])  # As siblings of the outcomes.
    for child in (children[0], children[-1]):  # As a list of their own.
        if len(children) == 2 or len(child.edges) == len(children) - 1:
            yield [number_in(each.value) for each in child.children]


def _comment_after(place: TextPosition | None) -> str | None:
    """The comment on the rest of the line."""
    if place is None:
        return None
    rest_of_line = place.text[place.offset : place.offset + 300].partition("\n")[0]
    comment = _COMMENT.search(rest_of_line)
    return comment[0] if comment else None


def _last_number(phrase: str) -> float | None:
    numbers = _NUMBER.findall(phrase)
    return number_in(numbers[-1]) if numbers else None


def _check_comments(root: Draft, inner: InnerNodes) -> None:
    """A comment, or the name in `min_tree = [...]`, may give a node another kind than its level does."""
    if root.place is None:
        return
    text, start = root.place
    nodes = sorted(inner, key=_offset)
    by_name = {draft.name: draft for draft in nodes if draft.name}
    remarks = [(comment.start(), comment[0]) for comment in _COMMENT.finditer(text)]
    if variable := re.search(r"(\w+) *(?:=|<-) *$", text[max(0, start - 80) : start]):
        remarks.append((len(text), variable[1]))  # Like a comment after the tree, it is about the root.
    for offset, remark in remarks:
        leading = _LEADING_KIND.match(remark)  # "# MIN", or "# B is MIN".
        named = by_name.get(leading["name"] or "") if leading else None
        draft = named or _subject_of_comment(text, offset, nodes, root)
        said = _ANY_KIND.search(remark) if draft is root else leading
        if not (draft and said) or draft.player is not None or isinstance(inner[draft].player, Numbered):
            continue
        kind, by_level = hinted_kinds(said.groups()[-1])[0], inner[draft].player
        is_set_by_option = draft is root and by_level is not MAX  # root= has the last word.
        if kind is not by_level and not is_set_by_option:
            question = f"is this node {kind}, as {brief(remark.strip())} says, or {by_level}, by its level?"
            raise refusal(draft.place, f"{question} Start it with one of those words, as in [{str(kind)!r}, ...].")


def _offset(draft: Draft) -> int:
    return draft.place.offset if draft.place else 0


def _subject_of_comment(text: str, comment: int, nodes: list[Draft], root: Draft) -> Draft | None:
    """The inner node that the comment at this offset is about. `nodes` are in the order of the text."""
    line_start = text.rfind("\n", 0, comment) + 1
    first, end = bisect_left(nodes, line_start, key=_offset), bisect_left(nodes, comment, key=_offset)
    if comment == len(text) or not text[line_start:comment].strip():  # It has a line to itself.
        return nodes[end] if 0 < end < len(nodes) else root
    on_line = nodes[first:end]
    complete = [draft for draft in on_line if _offset(draft.edges[-1].child) < comment]
    return next(iter(complete + on_line), None)


def _check_own_values(root: Draft, inner: InnerNodes) -> None:
    """A number at the front of every list is probably each node's own value, and not its first child."""

    def is_bare_leaf(edge: Branch) -> bool:
        return not (edge.child.edges or edge.child.name or edge.label) and edge.chance is None

    def front_value(draft: Draft) -> Any:
        return draft.edges[0].child.value if draft.edges else draft.value

    if root.player is not None or not all(is_bare_leaf(draft.edges[0]) for draft in inner):
        return
    forks = [draft for draft in inner if len(draft.edges) > 2]
    other_leaves = [edge.child.value for draft in inner for edge in draft.edges[1:] if is_bare_leaf(edge)]
    if other_leaves:  # The leaves differ, but the numbers in front are all 0, or each has come up from a child.
        rows = [[front_value(child) for child in draft.children] for draft in inner]
        repeated = all(row[0] == 0 for row in rows) or all(row[0] in row[1:] for row in rows)
        forks_everywhere = len(forks) == len(inner) > 2 and not any(map(is_bare_leaf, root.edges[1:]))
        is_suspect = repeated and forks_everywhere and len(set(other_leaves)) == len(other_leaves)
    else:
        is_suspect = len(forks) > 1 or any(child.name for draft in forks for child in draft.children)
    if is_suspect:
        question = f"is {front_value(root)} the root's own value, or its first child?"
        advice = f"Leave the values of inner nodes out. For a child, start the root with {inner[root].player}."
        raise refusal(root.place, f"{question} {advice}")


def _check_wins_and_visits(spec: Any, root: Draft, inner: InnerNodes) -> None:
    """A tree of wins and visits, such as [210, '61/100', '6/10', '48/100'], also reads as one of fractions."""
    if len(inner) > _LARGEST_TREE_OF_COUNTS or any(len(draft.edges) > _LARGEST_TREE_OF_COUNTS for draft in inner):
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
        cause = f"is {others[0]} a utility, or wins/visits, which only an exercise on mcts has?"
        in_code = InCode("use tv.practice(tree, algorithm='mcts')")
        raise refusal(root.place, cause, "write a utility as a decimal", in_code)
