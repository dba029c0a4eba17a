"""Input that the manual gives a meaning, but that was probably meant otherwise.

Nothing here changes how a tree is read. A doubt is the text of a warning: how it was read, and what to write.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from ..core.game import CHANCE, MAX, MIN, Rule
from ..core.text import brief, number
from .draft import Branch, Draft, TextPosition, placed
from .general import is_group
from .heads import CONSTANT
from .kinds import Numbered, hinted_kinds, words_in
from .node import TreeNode
from .parts import bracket_of, is_list, is_name, is_record
from .values import FRACTION, add_up, leaf_text, number_in

_FIELD = re.compile(
    r"(?:node_?)?(?:id|idx|index|key|name|label|type|kind|player|turn|level|depth|parent|root|tree|data|alpha|beta|α|β)"
    r"|values?|val|score|utility|util|eval|evaluation|heuristic|estimate|payoff|reward|weights?|probs?|probabilit(?:y|ies)"
    r"|child|children|childs|child_?nodes|kids|nodes|branches|subtrees|successors|outcomes|leaves|"
    r"terminals|terminal nodes|leaf (?:nodes|values)|edges|moves|actions"
    r"|is_?(?:max|min|leaf|terminal)\w*|maximi[sz]ing\w*",
    re.IGNORECASE,
)
_TITLES = {"tree", "mindmap", "example", "exercise", "question", "problem", "figure"}
_SENTENCE = re.compile(r"(?:[^\W\d]{2}\W++\w*?){3}[^\W\d]|[\u2e80-\ud7af]{6}")  # Four words, or six Chinese characters.
_PROBABILITIES = "Write probabilities as in ['chance', (0.25, 8), (0.75, 2)], or 'heads (0.25) -> 8' under CHANCE."
_PLAIN_WORDS = re.compile(r"(?!node|player|again)[a-z]{3,}(?: [a-z]+)*")
_NAME_IS = re.compile(r"\b(\w+) is (?:an? |the )?(\w+)")
_RULES = {"median": "statistics.median", "sum": "sum", "product": "math.prod"}
_A_PLAYER = re.compile(r"(?i)player|agent|opponent|(?<![a-z])(?:max|min)")
_NO_NAME = re.compile(r"[\W\d_]+|[-−+]?\d[\d.]*[lIoO]\d*|\?\w+")
_NUMBER_IN_NAME = re.compile(rf"(?<![\w.])(?:[\d.]+(?:/\d+)?%?|{FRACTION})")

_COMMENT = re.compile(r"(?:#|//|%%)[^\n]{0,200}")
_MIN = r"\bmin(?:imi[sz]\w*)?\b"
_MIN_FIRST = re.compile(
    rf"{_MIN}(?: \w+){{0,3}} (?:first|root|starts|begins|to move|to play|top)\b|\b(?:root|first|top|starts?)\b(?:[ :=]+"
    rf"(?:node|player|level|move|is|a|the|with|by))*[ :=(]+{_MIN}",
    re.IGNORECASE,
)
_VARIABLE = re.compile(r"^[^\n#\[({=]{0,80}?(\w+) *+(?:=|<-) *+[\[({]", re.MULTILINE)
_ONE_TIGHT_COMMA = re.compile(r"(?<=\d, )[-−]?\d++,\d++(?![.\d]|,\d)|(?<![\d.,])\d++,\d++(?=, [-−]?\d)")
_LONE_NUMBER = re.compile(r"\[\s*+[-−+]?[\d.]++\s*+\]")


def first_doubt(draft: Draft, root: TreeNode) -> str | None:
    """The one warning for this draft, which was built into `root`."""
    inner = list(_inner_nodes(draft, root))
    if doubt := _about_tuples([written for written, _ in inner]):
        return placed(draft.place, doubt)
    if noted := next((written for written, _ in inner if written.doubt), None):
        return placed(noted.place, str(noted.doubt))
    for written, node in inner:
        if doubt := _about_kind(written, node) or _about_chances(written, node):
            return placed(written.place, doubt)
    if draft.place is not None and _COMMENT.search(draft.place.text) and (doubt := _about_comments(inner)):
        return doubt
    doubt = _about_title(draft) or _about_first_leaves([written for written, _ in inner])
    return doubt and placed(draft.place, doubt)


def _inner_nodes(draft: Draft, root: TreeNode) -> Iterator[tuple[Draft, TreeNode]]:
    waiting, seen = [(draft, root)], set()
    while waiting:
        written, node = waiting.pop()
        if node not in seen and (node.children or written.doubt):
            seen.add(node)
            yield written, node
            waiting += zip([edge.child for edge in written.edges][::-1], node.children[::-1], strict=True)


def _about_tuples(inner: list[Draft]) -> str | None:
    """In [[(10, 1), (8, 3)], [(2, 4), (15, 9)]], the pairs are probably two players' utilities."""
    groups = [draft for draft in inner if draft.bracket == "("]
    if not groups or any(not is_group(draft) or draft.player or draft.name for draft in groups):
        return None
    lists = [draft for draft in inner if draft.bracket != "("]
    all_leaves_in_tuples = all(edge.child.edges for draft in lists for edge in draft.edges)
    sizes = {len(draft.edges) for draft in groups}
    if len(lists) < 2 or not all_leaves_in_tuples or len(sizes) > 1 or sizes == {1}:
        return None
    return (
        f"{leaf_text(tuple(edge.child.value for edge in groups[0].edges))} is read as a node with {min(sizes)} leaves. "
        f"If it is a utility for each player, use tv.maxn, or tv.Tree(..., players={min(sizes)}). "
        "If it is a node, write it as a list."
    )


def _about_kind(draft: Draft, node: TreeNode) -> str | None:
    """A name or a label that speaks of another kind than the node got."""
    named = [("a name", draft.name, draft, node)] if draft.name and node.children else []
    for edge, child in zip(draft.edges, node.children, strict=True):
        if edge.label and child.children:
            named.append(("a move", edge.label, edge.child, child))
    kinds_below = {edge.child.player for edge in draft.edges}
    for name in (edge.child.name or "" for edge in draft.edges if edge.child.player is node.player is not CHANCE):
        if _PLAIN_WORDS.fullmatch(name) and (" " in name or {MAX, MIN} <= kinds_below):
            reading = f"'{node.player} {name}' is read as a {node.player} node, so {node.player} moves twice."
            return f"{reading} If it is a move, write it before an arrow, or put it in quotes."
    if isinstance(node.player, Rule):
        for edge, child in zip(draft.edges, node.children, strict=True):
            if child.children and edge.child.player is None:
                reading = f"a rule takes nobody's turn, so the nodes under {node.player} are {child.player}."
                return f"{reading} Start each with its kind, to say so."
    for role, name, written, built in named:
        if written.player is not None:
            continue
        if (kinds := hinted_kinds(name)) and built.player not in kinds and not isinstance(built.player, Numbered):
            remedy = f"To make it {kinds[0]}, start the node with just that word; to keep it, with {built.player}."
        elif isinstance(built.player, Numbered) and role == "a name" and _A_PLAYER.search(name):
            remedy = "To say whose node it is, start it with PLAYER 1, PLAYER 2, ..."
        elif word := next((word for word in words_in(name) if word in _RULES), None):
            rule = f"tv.Tree(..., rules={{{word!r}: {_RULES[word]}}})"
            remedy = f"To make it a rule, write {rule}; to keep it, start the node with {built.player}."
        else:
            continue
        return f"{brief(name)} is read as {role}, and its node is {built.player} by its level. {remedy}"
    return None


def _about_comments(inner: list[tuple[Draft, TreeNode]]) -> str | None:
    """A comment that gives a node another kind than it got, or its moves their probabilities."""
    text = next(draft.place.text for draft, _ in inner if draft.place) if inner else ""
    said_of = {name: kind for comment in _COMMENT.findall(text) for name, kind in _NAME_IS.findall(comment)}
    commented = set()
    for draft, node in inner:
        words = said_of.get(draft.name or "", "")
        if (comment := _comment_after(draft)) and comment.start() not in commented:  # The line's first node has it.
            commented.add(comment.start())
            words = comment[0] if len(comment[0].split()) < 6 and not re.search(r"\d|nodes", comment[0]) else words
        if draft.player is None and node.children and (kinds := hinted_kinds(words)) and node.player not in kinds:
            reading = f"comments are not read, so this node is {node.player} by its level."
            return placed(draft.place, f"{reading} To make it {kinds[0]}, start it with that word.")
        if node.player is CHANCE and not node.chances and len(draft.edges) > 1:
            comments = [_comment_after(edge.child) for edge in draft.edges]
            if add_up([_last_number(comment[0]) if comment else None for comment in comments]):
                return placed(draft.place, f"comments are not read, so these chances are equal. {_PROBABILITIES}")
    return None


def _comment_after(draft: Draft) -> re.Match[str] | None:
    """The comment on the line where a node starts."""
    if draft.place is None:
        return None
    text, start = draft.place
    end = text.find("\n", start, start + 300)
    return _COMMENT.search(text, start, start + 300 if end < 0 else end)


def _last_number(words: str) -> float | None:
    return number_in((_NUMBER_IN_NAME.findall(words) or [""])[-1])


def _about_chances(draft: Draft, node: TreeNode) -> str | None:
    """Numbers that add up to 1, but were not read as probabilities."""
    if node.chances or len(node.children) < 2:
        return None
    for names in ([edge.label for edge in draft.edges], [edge.child.name for edge in draft.edges]):
        if all(names):
            found = [_last_number(name or "") for name in names]
            if add_up(found) or (node.player is CHANCE and sum(filter(None, found)) == 100 and all(found)):
                return f"{brief(names[0])} is read as a name, and not as a probability. {_PROBABILITIES}"
    if node.player is CHANCE:
        for numbers in _numbers_below(draft.edges):
            if len(numbers) > 1 and all(numbers) and add_up(numbers):
                shown = ", ".join(number(value or 0) for value in numbers[:3])
                return f"{shown} are read as values, under a chance node with equal chances. {_PROBABILITIES}"
    return None


def _numbers_below(edges: list[Branch]) -> Iterator[list[float | None]]:
    """The places where people put the probabilities of these moves."""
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


def _about_title(root: Draft) -> str | None:
    """A heading or a sentence in the place of the root's name."""
    if root.player is not None or not root.name or not root.edges:
        return None
    if len(root.edges) == 1 and _TITLES & set(words_in(root.name)):
        reading = f"{brief(root.name)} is read as the root, with one move."
        return f"{reading} If it is a title, remove it. If it is the root, start it with MAX."
    if _SENTENCE.search(root.name):
        return (
            f"{brief(root.name)} is read as the root's name, and says nothing of who moves. Start it with MAX or MIN."
        )
    return None


def _about_first_leaves(inner: list[Draft]) -> str | None:
    """A number at the front of every list is probably each node's own value."""

    def is_bare_leaf(edge: Branch) -> bool:
        return not (edge.child.edges or edge.child.name or edge.label) and edge.chance is None

    if not inner or not all(draft.edges and is_bare_leaf(draft.edges[0]) for draft in inner):
        return None
    forks = [draft for draft in inner if len(draft.edges) > 2]
    if not any(is_bare_leaf(edge) for draft in inner for edge in draft.edges[1:]):
        suspect = len(forks) > 1 or any(edge.child.name for draft in forks for edge in draft.edges)
    else:  # The first numbers are all 0, or each has come up from a child.
        firsts = [[(edge.child.edges or [edge])[0].child.value for edge in draft.edges] for draft in forks]
        repeated = all(row[0] == 0 for row in firsts) or all(row[0] in row[1:] for row in firsts)
        suspect = repeated and len(forks) == len(inner) > 2 and not any(map(is_bare_leaf, inner[0].edges[1:]))
    return _own_value(inner[0].edges[0].child.value) if suspect else None


def _own_value(value: Any) -> str:
    return (
        f"{value} is read as a leaf, the first child of its node. If it is the node's own value, "
        "leave such values out, or write records: {'value': 4, 'children': [3, 5]}."
    )


def doubt_about_list(items: Sequence[Any]) -> str | None:
    """A name that stands for a value, or a value that belongs to the node itself."""
    named = is_name(items[0])
    if named and (_NO_NAME.fullmatch(items[0]) or CONSTANT.fullmatch(items[0])) and not hinted_kinds(items[0]):
        return (
            f"{brief(str(items[0]))} is read as a name, not as a leaf. Write a leaf as a number, and a blank as None."
        )
    if len(items) > named + 1 and items[named] is None and all(map(is_list, items[named + 1 :])):
        return "None is read as a blank leaf. If it is the node's own value, leave it out. If it is a leaf, write '?x'."
    if len(items) == 2 + named and bracket_of(items) == "(" and is_list(items[-1]) and bracket_of(items[-1]) == "[":
        return None if number_in(items[-2]) is None else _own_value(items[-2])
    if len(items) > 1 and isinstance(items[0], Mapping) and all(map(_has_one_move, items)):
        key = next(iter(items[0]))
        return (
            f"{brief(str(key))} is read as the only move of a node of its own. If it is a name or a kind, write "
            f"[{brief(str(key))}, ...]. If these are the moves of one node, put them in one dict."
        )
    return _about_odd_name(items)


def _has_one_move(item: Any) -> bool:
    return isinstance(item, Mapping) and len(item) == 1 and not is_record(item)


def _about_odd_name(items: Sequence[Any]) -> str | None:
    """In [[3, 12, 8], ['x', 4, 6]], the x is just where its neighbour has a leaf."""
    rows = [item for item in items if is_list(item) and item] if is_list(items[-1]) else []
    named = [row for row in rows if is_name(row[0]) and not (hinted_kinds(row[0]) or _NO_NAME.fullmatch(row[0]))]
    if len(named) == 1 < len(rows) and len({len(row) for row in rows}) == 1 and not any(map(is_list, named[0])):
        word = brief(str(named[0][0]))
        return f"{word} is read as a name, not as a leaf. Write a leaf as a number, or name its neighbours too."
    return None


def is_field(word: Any) -> bool:
    """Whether a key or a name is more likely a field of a node than a move."""
    return isinstance(word, str) and bool(_FIELD.fullmatch(word))


def doubt_about_dict(moves: Mapping[Any, Any]) -> str | None:
    """A dict of moves that is probably a record, with fields of other names."""
    for key, entry in moves.items():
        recurs = isinstance(entry, list) and any(isinstance(item, Mapping) and key in item for item in entry)
        if recurs or (is_field(key) and key not in ("alpha", "beta", "α", "β")):
            return (
                f"{brief(str(key))} is read as a move. If it is a field of the node, write a record, "
                "with the fields name, kind, value and children."
            )
    return None


def doubt_about_text(text: str, root: Draft, root_is_given: bool) -> str | None:
    """What the way of writing gives away: a comment on who starts, decimal commas, a bracket round every leaf."""
    if root.player is None and not root_is_given:
        remedy = "so the root is MAX. To change that, pass root='min', or start the tree with MIN."
        for comment in islice(_COMMENT.finditer(text), 100):
            if _MIN_FIRST.search(comment[0]) and MAX not in hinted_kinds(_MIN_FIRST.split(comment[0])[0]):
                return f"the comment at {TextPosition(text, comment.start())} is not read, {remedy}"
        if (variable := _VARIABLE.match(text.lstrip())) and hinted_kinds(variable[1]) == [MIN]:
            return f"the name {variable[1]} is not read, {remedy}"
    code = _COMMENT.sub("", text)
    if doubt := doubt_about_commas(code):
        return doubt
    if (
        "," not in code
        and code.lstrip().startswith("[")
        and len(lone := _LONE_NUMBER.findall(code)) > 2
        and not re.search(r"\d", _LONE_NUMBER.sub("", code))
    ):
        return f"{lone[0]} is read as a node with one leaf below it. If it is a leaf, drop each number's brackets."
    return None


def doubt_about_commas(text: str) -> str | None:
    """[3,5, 2,5] is probably two numbers."""
    if len(tight := _ONE_TIGHT_COMMA.findall(text)) > 1 and not re.search(r"\d,\d++,\d", text):
        return (
            f"{tight[0]} is read as two numbers. If it is one, write it as 3.5 or 1500. "
            "If it is two, space all the commas alike."
        )
    return None
