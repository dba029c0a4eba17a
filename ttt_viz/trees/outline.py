"""Read an outline: one node a line, children indented below their parent.

Every part of a line is optional:   - label (probability) -> KIND name: value
"""

import re
from collections import defaultdict
from dataclasses import dataclass

from ..core.game import CHANCE
from .brackets import QUOTED, read_brackets, read_items, unquoted
from .draft import Branch, Draft, TextPosition, check_size, refusal
from .nested import read_nested
from .words import KINDS, not_a_number, read_number

_LINE = re.compile(r"^([ \t]*+)((?:[-*+•◦▪‣·]|\d++[.)])[ \t]++(?=[^\s#]))?(\S.*+)", re.MULTILINE)
_NODE_LINE = re.compile(r"^[ \t]*+[^\s#/]", re.MULTILINE)
# Quotes open only at the start of a word, so that B' is a name.
_QUOTE_OR_COMMENT = re.compile(rf"(?<![\w'])(?:{QUOTED})|(?P<comment>(?:#|//).*)|(?P<stray>\")")
_ARROW = re.compile(r"-?->|=>|→")
_KIND = "|".join(KINDS)
_KIND_FIRST = re.compile(rf"({_KIND})(?:\s+|$)", re.IGNORECASE)
_KIND_LAST = re.compile(rf"(?:\s({_KIND})|[(\[]({_KIND})[)\]])$", re.IGNORECASE)
_PROBABILITY = re.compile(r"(?:^|\s|(?=\())(\()?(p ?= ?)?([-−]?[\d.][\d./e-]*+) ?(%)?(?(1)\))$")
_SAME = re.compile(r"same as\s+(.+?)(?: \((\d{1,9})\))?")
_MAX_LINE = 1_000  # Characters, not counting a list in brackets. The limit keeps the regular expressions fast.


@dataclass(frozen=True)
class _Span:
    """A part of a line. In `masked`, whatever is quoted is blanked out, so that patterns pass it by."""

    text: str
    start: int
    masked: str

    def cut(self, start: int, end: int | None = None) -> "_Span":
        part = self.masked[start:end]
        return _Span(self.text, self.start + start + len(part) - len(part.lstrip()), part.strip())

    @property
    def place(self) -> TextPosition:
        return TextPosition(self.text, self.start)

    @property
    def end(self) -> int:
        return self.start + len(self.masked)

    @property
    def written(self) -> str:
        return self.text[self.start : self.end]


@dataclass
class _Level:
    """A line whose children may be still to come."""

    indent: str
    draft: Draft
    closed: str = ""  # Why the line cannot have children, if it cannot.
    child_indent: str | None = None
    child_dash: bool | None = None


def read_outline(text: str, chance_root: bool = False) -> Draft:
    """The draft of the tree."""
    check_size(len(_NODE_LINE.findall(text)))
    stack: list[_Level] = []
    named: dict[str, list[Draft]] = defaultdict(list)
    references: list[tuple[Draft, int, _Span]] = []
    for match in _LINE.finditer(text):
        line = _without_comment(text, match.start(3), match[3])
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
            level.closed = _read_node(edge.child, line, chance_root and not parent)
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
        if not draft.edges and draft.value is None and re.search(r"\s\(?[-−+]?[\d.]+\)?$", draft.name or ""):
            cause = f"{draft.name} has no children and no value. Put a colon before a value, as in 'D: 3'."
            raise refusal(draft.place, cause)
    return stack[0].draft


def _without_comment(text: str, start: int, line: str) -> _Span:
    def blank(match: re.Match[str]) -> str:
        if match["stray"]:
            raise ValueError(f'the quote at {TextPosition(text, start + match.start())} is never closed. Add a ".')
        return "" if match["comment"] else '"' * len(match[0])

    return _Span(text, start, _QUOTE_OR_COMMENT.sub(blank, line).rstrip())


def _parent(stack: list[_Level], indent: str, line: _Span) -> _Level | None:
    """Close the levels that this line ends, and return the one that it belongs to."""
    if not stack:
        return None
    while stack and not (indent.startswith(stack[-1].indent) and indent != stack[-1].indent):
        stack.pop()
    if not stack:
        raise refusal(line.place, "a second root. Indent it below the first, or start a title with #.")
    parent = stack[-1]
    if parent.closed:
        raise refusal(line.place, f"the line above can have no children, as {parent.closed}. Indent this less.")
    if parent.child_indent not in (None, indent):
        cause = "the indentation matches no line above. Indent siblings alike, with only spaces or only tabs."
        raise refusal(line.place, cause)
    parent.child_indent = indent
    return parent


def _check_dashes(parent: _Level, dash: bool, content: str, line: _Span) -> None:
    """Refuse siblings of which only some have a bullet, since a dash before a number is then ambiguous."""
    if not dash and not re.match(r"-?[\d.∞i]", content):
        return
    if parent.child_dash not in (None, dash):
        cause = "is the dash a bullet or a minus sign? Give a bullet to all of these siblings, or to none."
        raise refusal(line.place, cause)
    parent.child_dash = dash


def _read_edge(line: _Span, parent: Draft | None) -> tuple[Branch, _Span]:
    """What stands before the arrow, and the rest of the line."""
    draft = Draft(place=line.place)
    by_chance = parent is not None and parent.player is CHANCE
    arrow = _ARROW.search(line.masked)
    if arrow is None and by_chance:
        arrow = re.search(r"(?<=[\d%.)]) *:", line.masked[:_MAX_LINE])  # 0.5: 10
        if arrow and not _PROBABILITY.fullmatch(line.masked[: arrow.start()]):
            arrow = None
    if arrow is None:
        return Branch(draft), line
    if parent is None:
        raise refusal(line.place, "no move leads to the root. Remove the arrow, or indent this below a root.")
    edge, chance = _short(line.cut(0, arrow.start())), None
    if found := _PROBABILITY.search(edge.masked):
        value = read_number(found[3], edge.place)
        if by_chance or found[2] or found[4] or (value is not None and 0 < value < 1):
            if value is None:
                raise not_a_number(found[3], edge.cut(found.start(3)).place)
            edge, chance = edge.cut(0, found.start()), value / 100 if found[4] else value
    if by_chance and re.search(r"\d,\d", edge.masked):
        raise refusal(edge.place, "is this a decimal comma? Write a probability as 0.5, 1/2 or 50%.")
    return Branch(draft, _name(edge), chance), line.cut(arrow.end())


def _read_node(draft: Draft, line: _Span, by_chance: bool) -> str:
    """Fill in the draft. If the line leaves no room for children, return why."""
    draft.player = CHANCE if by_chance else None
    if (value := read_number(line.written, line.place)) is not None:
        draft.value = value
        return "it is a number (write an estimate as 'MIN: 4')"
    if line.masked[:1] in ("[", "(", "{") and not _KIND_LAST.match(line.masked):
        return _read_children(draft, line)
    colon = re.search(r"[:=]", line.masked)
    head = _short(line.cut(0, colon.start()) if colon else line)
    if kind := _KIND_FIRST.match(head.masked):
        draft.player, head = KINDS[kind[1].casefold()], head.cut(kind.end())
    elif kind := _KIND_LAST.search(head.masked):
        draft.player, head = KINDS[(kind[1] or kind[2]).casefold()], head.cut(0, kind.start())
    if re.match(r"[-−+.]?\d", head.masked) and not (head.masked.isalnum() and (colon or kind)):
        remedy = "Give each leaf a line of its own, put brackets round a row, and quotes round such a name."
        raise not_a_number(head.written, head.place, remedy)
    draft.name = _name(head)
    if colon is None or not (rest := line.cut(colon.end())).masked:
        return ""
    draft.value = read_number(rest.written, rest.place)
    return "" if draft.value is not None else _read_children(draft, rest)


def _read_children(draft: Draft, row: _Span) -> str:
    """B: [3, 12, 8], or B: 3 12 8."""
    if row.masked[0] in "[({":
        children = read_brackets(row.text, row.start, row.end)
    elif re.fullmatch(r"[-−+]?\d+,\d+", row.masked):
        raise refusal(row.place, f"is {row.written} one number or two? Write 3.5 for one, or [3, 5] for two.")
    else:
        children = read_items(row.text, row.start, row.end)
        if len(children) < 2 or not all(isinstance(child, int | float) for child in children):
            raise not_a_number(row.written, row.place)
    inner = read_nested(children, draft.player is CHANCE)
    draft.edges, draft.value = inner.edges, inner.value
    draft.name, draft.player = draft.name or inner.name, draft.player or inner.player
    return "it lists its own"


def _short(span: _Span) -> _Span:
    if len(span.masked) - span.masked.count('"') > _MAX_LINE:
        raise refusal(span.place, f"a name of over {_MAX_LINE:,} characters. Is this a tree?")
    return span


def _name(span: _Span) -> str | None:
    if span.masked and not span.masked.strip('"') and re.fullmatch(QUOTED, span.written):
        return unquoted(span.written) or None
    if odd := re.search(r'["\[\]{}]|->', span.masked):
        cause = f"{span.written[odd.start() : odd.end()]} cannot be part of a name"
        remedy = "Put a colon before a list of children, start a title with #, or quote the whole name."
        raise refusal(span.cut(odd.start()).place, f"{cause}. {remedy}")
    return span.written or None


def _referred(line: _Span, named: dict[str, list[Draft]]) -> Draft:
    """The node meant by "same as D", or by "same as D (2)" where several are called D."""
    same = _SAME.fullmatch(line.masked)
    assert same is not None
    name = _name(line.cut(same.start(1), same.end(1)))
    drafts = named.get(name, []) if name else []
    if len(drafts) > 1 and not same[2]:
        cause = f"{len(drafts)} nodes are called {name}. Write 'same as {name} (2)' for the second."
        raise refusal(line.place, cause)
    if not 1 <= (which := int(same[2] or 1)) <= len(drafts):
        raise refusal(line.place, f"there is no node {line.written[len('same as ') :]}. Check the name.")
    drafts[which - 1].shared = True
    return drafts[which - 1]
