"""Read an outline: one node a line, children indented below their parent.

Every part of a line is optional:   - label (probability) -> KIND name: value
"""

import re
from collections import defaultdict
from dataclasses import dataclass

from ...core.game import CHANCE
from .draft import Branch, Draft, check_size, refusal
from .general import fold
from .kinds import USUAL, Vocabulary
from .line import ARROW, Span, probability_first, read_edge, read_name, read_node, span_of
from .values import read_number

LINE = re.compile(r"^([ \t]*+)((?:[-*+•◦▪‣·]|\d++[.)])[ \t]++(?=[^\s#]))?(\S.*+)", re.MULTILINE)
_SAME = re.compile(r"same as\s+(.+?)(?: \((\d{1,9})\))?")


@dataclass
class _Level:
    """A line whose children may be still to come."""

    indent: str
    draft: Draft
    closed: str = ""  # Why the line cannot have children, if it cannot.
    child_indent: str | None = None
    child_dash: bool | None = None


def read_outline(text: str, chance_root: bool = False, words: Vocabulary = USUAL) -> Draft:
    """The draft of the tree."""
    stack: list[_Level] = []
    named: dict[str, list[Draft]] = defaultdict(list)
    rows: set[Draft] = set()  # The lines that are nothing but a list.
    references: list[tuple[Draft, int, Span]] = []
    for match in LINE.finditer(text):
        line = span_of(text, match.start(3), match[3])
        if not line.masked:
            continue
        check_size(plies=len(stack) - 1, place=line.place)
        parent = _parent(stack, match[1], line)
        edge, line = _read_edge(line, parent.draft if parent else None)
        level = _Level(match[1], edge.child)
        if parent and _SAME.fullmatch(line.masked):
            references.append((parent.draft, len(parent.draft.edges), line))
            level.closed = "it stands for a node that is written elsewhere"
        else:
            edge.child.player = CHANCE if chance_root and not parent else None
            edge = _read_node(edge, line, parent.draft if parent else None)
            if words.players:
                _fold(edge.child, words)
            if edge.child.edges:
                level.closed = "it lists its own"
            elif read_number(line.written, line.place) is not None:
                level.closed = "it is a number (write an estimate as 'MIN: 4')"
            edge.child.name_is_bare = bool(edge.child.name) and '"' not in line.masked
            if line.masked[:1] in ("[", "(", "{") and edge.child.edges and edge.label is None and edge.chance is None:
                rows.add(edge.child)
            named[edge.child.name or ""].append(edge.child)
        if parent:
            _check_dashes(parent, (match[2] or "").startswith("-"), match[3], line)
            parent.draft.edges.append(edge)
        stack.append(level)
    if not stack:
        raise ValueError("the text is empty. Write a tree, such as [[3, 12], [2, 4]].")
    for draft, i, line in references:
        draft.edges[i] = draft.edges[i]._replace(child=_referred(line, named))
    for draft in (draft for drafts in named.values() for draft in drafts):
        if len(draft.edges) == 1 and (row := draft.edges[0].child) in rows and not (row.player or row.name):
            cause = "does this list hold the children of the line above, or is it an only child?"
            raise refusal(row.place, f"{cause} Write children as 'B: [3, 5]', and an only child as 'MAX: [3, 5]'.")
        if not draft.edges and draft.value is None and re.search(r"\s\(?[-−+]?[\d.]+\)?$", draft.name or ""):
            cause = f"{draft.name} has no children and no value. Put a colon before a value, as in 'D: 3'."
            raise refusal(draft.place, cause)
    return stack[0].draft


def _parent(stack: list[_Level], indent: str, line: Span) -> _Level | None:
    """Close the levels that this line ends, and return the one that it belongs to."""
    if not stack:
        return None
    while stack and not (indent.startswith(stack[-1].indent) and indent != stack[-1].indent):
        stack.pop()
    if not stack:
        remedy = "If the first is a title, start its line with #. If not, indent them both below one root."
        raise refusal(line.place, f"a second root. {remedy}")
    parent = stack[-1]
    if parent.closed:
        raise refusal(line.place, f"the line above can have no children, as {parent.closed}. Indent this less.")
    if parent.child_indent not in (None, indent):
        cause = "the indentation matches no line above. Indent siblings alike, with only spaces or only tabs."
        raise refusal(line.place, cause)
    parent.child_indent = indent
    return parent


def _check_dashes(parent: _Level, dash: bool, content: str, line: Span) -> None:
    """Refuse siblings of which only some have a bullet, since a dash before a number is then ambiguous."""
    if not dash and not re.match(r"-?[\d.∞i]", content):
        return
    if parent.child_dash not in (None, dash):
        cause = "is the dash a bullet or a minus sign? Give a bullet to all of these siblings, or to none."
        raise refusal(line.place, cause)
    parent.child_dash = dash


def _read_edge(line: Span, parent: Draft | None) -> tuple[Branch, Span]:
    """What stands before the arrow, and the rest of the line."""
    draft = Draft(place=line.place)
    by_chance = parent is not None and parent.player is CHANCE
    if arrow := ARROW.search(line.masked):
        if parent is None:
            raise refusal(line.place, "no move leads to the root. Remove the arrow, or indent this below a root.")
        return Branch(draft, *read_edge(line.cut(0, arrow.start()), by_chance)), line.cut(arrow.end())
    if by_chance and (found := probability_first(line)):
        return Branch(draft, None, found[0]), found[1]
    return Branch(draft), line


def _read_node(edge: Branch, line: Span, parent: Draft | None) -> Branch:
    """Fill in the edge's child. The line may also give the edge its probability."""
    chance = read_node(edge.child, line, by_chance=parent is not None and parent.player is CHANCE)
    if chance is None:
        return edge
    if parent is None or edge.chance is not None:
        raise refusal(line.place, "this probability belongs to no move. Remove it.")
    return edge._replace(chance=chance)


def _fold(draft: Draft, words: Vocabulary) -> None:
    """One tuple after the colon is the node's own value, whoever moves there: with children below, its estimate."""
    own = Draft(edges=draft.edges, bracket=draft.bracket)
    fold(own, words)
    if own.value is not None:
        draft.value, draft.edges = own.value, []


def _referred(line: Span, named: dict[str, list[Draft]]) -> Draft:
    """The node meant by "same as D", or by "same as D (2)" where several are called D."""
    same = _SAME.fullmatch(line.masked)
    assert same is not None
    name = read_name(line.cut(same.start(1), same.end(1)))
    drafts = named.get(name, []) if name else []
    if len(drafts) > 1 and not same[2]:
        cause = f"{len(drafts)} nodes are called {name}. Write 'same as {name} (2)' for the second."
        raise refusal(line.place, cause)
    if not 1 <= (which := int(same[2] or 1)) <= len(drafts):
        raise refusal(line.place, f"there is no node {line.written[len('same as ') :]}. Check the name.")
    drafts[which - 1].shared = True
    return drafts[which - 1]
