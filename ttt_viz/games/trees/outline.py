"""Read an outline: one node a line, with its children indented below it. Every part of a line is optional:

    - label (probability) -> KIND name: value

The nodes and edges of a graph are labelled in the same way, so `graphs` uses `read_node` and `read_edge` too.
"""

import re
from collections import defaultdict
from dataclasses import dataclass

from ...core.game import CHANCE, Player
from .brackets import QUOTED, read_brackets, read_items, unquoted
from .draft import Branch, Draft
from .general import fold_utilities
from .kinds import KINDS, USUAL, Vocabulary, hinted_kinds, stated_kind, telling_words
from .nested import read_nested
from .places import TextPosition, refusal
from .size import check_size
from .values import FRACTION, Unknown, not_a_number, read_number, read_unknown

LINE = re.compile(
    r"^(?P<indent>[ \t]*+)(?P<bullet>(?:[-*+•◦▪‣·]|\d++[.)])[ \t]++(?=[^\s#]))?(?P<content>\S.*+)", re.MULTILINE
)
_SAME = re.compile(r"same as\s+(?P<name>.+?)(?: \((?P<rank>\d{1,9})\))?")
ARROW = re.compile(r"-?->|=>|→")
# Quotes open only at the start of a word, so that B' is a name.
_QUOTE_OR_COMMENT = re.compile(rf"(?<![\w'])(?:{QUOTED})|(?P<comment>(?:#|//).*)|(?P<stray>\")")
_KIND = "|".join(KINDS)
_KIND_FIRST = re.compile(rf"({_KIND})(?:\s+|$)", re.IGNORECASE)
_KIND_LAST = re.compile(rf"\s({_KIND})$", re.IGNORECASE)
_REMARK = re.compile(r"^[(\[]([^()\[\]\"\d]++)[)\]]|[(\[]([^()\[\]\"\d]++)[)\]]$")  # (Min player), [MAX], (root)
_ROW_WITHOUT_DIGITS = re.compile(r".\s*+[-−+]?(?:\?|inf\b|∞)")  # (?, ?) and [inf, ?x] are no remarks.
_PROBABILITY = re.compile(  # 0.25, (1/4), p = 0.25 or 25%, at the end of a text.
    r"(?:^|\s|(?=\())(?P<bracket>\()?(?P<prefix>(?:p|P|prob) ?= ?|prob(?:ability)? )?"
    rf"(?P<number>[-−]?[\d.][\d./e-]*+|{FRACTION}) ?(?P<percent>%)?(?(bracket)\))$"
)
_COLON = re.compile("[:=]")
_COLON_UNDER_CHANCE = re.compile(r":|(?<!\b[pP])(?<!\b[pP] )(?<!\bprob)(?<!\bprob )=")  # Not the = of "p = 0.25".
_NOT_IN_A_NAME = re.compile(r'["\[\]{}]|->')
_NOT_IN_A_NODE = re.compile(r"[()<>|;\\=]|\*\*|^[-*+%@/`]")
_NOT_AFTER_A_KIND = re.compile(_NOT_IN_A_NODE.pattern.replace("()", ""))  # No remark can change a kind that is stated.
# "Take a chance" and "average case" hold the word for a kind, but may be names.
_PHRASE = re.compile(r"(?i:.*\b(?:a|the|my|your|by|no|last|second) chance|average (?!node\b)(?-i:[a-z]{3}).*)")
_MAX_LINE = 1_000  # Characters, not counting a list in brackets. The limit keeps the regular expressions fast.


@dataclass(frozen=True)
class Span:
    """A part of a line. In `masked`, whatever is quoted is blanked out, so that patterns pass it by."""

    text: str
    start: int
    masked: str

    def cut(self, start: int, end: int | None = None) -> "Span":
        """The slice from `start` to `end`, with no spaces round it."""
        part = self.masked[start:end]
        return Span(self.text, self.start + start + len(part) - len(part.lstrip()), part.strip())

    def split(self, separator: re.Pattern[str]) -> list["Span"]:
        marks = list(separator.finditer(self.masked))
        starts, ends = [0, *(mark.end() for mark in marks)], [*(mark.start() for mark in marks), None]
        return [self.cut(start, end) for start, end in zip(starts, ends, strict=True)]

    @property
    def place(self) -> TextPosition:
        return TextPosition(self.text, self.start)

    @property
    def end(self) -> int:
        return self.start + len(self.masked)

    @property
    def written(self) -> str:
        return self.text[self.start : self.end]


def span_of(line: re.Match[str]) -> Span:
    """The content of a match of `LINE`, less its comment."""
    text, start = line.string, line.start("content")

    def blank(match: re.Match[str]) -> str:
        if match["stray"]:
            raise ValueError(f'the quote at {TextPosition(text, start + match.start())} is never closed. Add a ".')
        return "" if match["comment"] else '"' * len(match[0])

    return Span(text, start, _QUOTE_OR_COMMENT.sub(blank, line["content"])).cut(0)


@dataclass
class _Level:
    """A line whose children may be still to come."""

    indent: str
    draft: Draft
    closed: str = ""  # Why the line cannot have children, if it cannot.
    child_indent: str | None = None
    child_dash: bool | None = None  # Whether its children have a dash for a bullet.


def read_outline(text: str, chance_root: bool = False, vocabulary: Vocabulary = USUAL) -> Draft:
    """The draft of an outline. With `chance_root`, its root is a chance node."""
    stack: list[_Level] = []
    named: dict[str, list[Draft]] = defaultdict(list)
    lists: set[Draft] = set()  # The lines that are nothing but a list.
    references: list[tuple[Draft, int, Span]] = []  # For each "same as": the parent, the child's index and the line.
    for match in LINE.finditer(text):
        line = span_of(match)
        if not line.masked:
            continue
        check_size(plies=len(stack) - 1, place=line.place)
        parent = _parent(stack, match["indent"], line)
        edge, line = _split_edge(line, parent)
        draft = edge.child
        level = _Level(match["indent"], draft)
        if parent and _SAME.fullmatch(line.masked):
            references.append((parent.draft, len(parent.draft.edges), line))
            level.closed = "it stands for a node that is written elsewhere"
        else:
            draft.player = CHANCE if chance_root and not parent else None
            edge = _with_node(edge, line, parent, vocabulary)
            if draft.edges:
                level.closed = "it lists its own"
            elif read_number(line.written, line.place) is not None:
                level.closed = "it is a number (write an estimate as 'MIN: 4')"
            if line.masked[:1] in ("[", "(", "{") and draft.edges and edge.label is None and edge.chance is None:
                lists.add(draft)
            named[draft.name or ""].append(draft)
        if parent:
            _check_dashes(parent, match, line.place)
            parent.draft.edges.append(edge)
        stack.append(level)
    if not stack:
        raise ValueError("the text is empty. Write a tree, such as [[3, 12], [2, 4]].")
    for draft, i, line in references:
        draft.edges[i] = draft.edges[i]._replace(child=_referred(line, named))
    for drafts in named.values():
        for draft in drafts:
            _check_children(draft, lists)
    return stack[0].draft


def _check_children(draft: Draft, lists: set[Draft]) -> None:
    """Refuse a line with only one of the `lists` below it, and a line such as "D 3" with nothing below it."""
    only = draft.children[0] if len(draft.edges) == 1 else None
    if only and only in lists and not (only.player or only.name):
        cause = "does this list hold the children of the line above, or is it an only child?"
        raise refusal(only.place, f"{cause} Write children as 'B: [3, 5]', and an only child as 'MAX: [3, 5]'.")
    if not draft.edges and draft.value is None and re.search(r"\s\(?[-−+]?[\d.]+\)?$", draft.name or ""):
        cause = f"{draft.name} has no children and no value. Put a colon before a value, as in 'D: 3'."
        raise refusal(draft.place, cause)


def _parent(stack: list[_Level], indent: str, line: Span) -> _Level | None:
    """Close the levels that this line ends, and return the one that it belongs to."""
    if not stack:
        return None
    while stack and not (indent.startswith(stack[-1].indent) and indent != stack[-1].indent):
        stack.pop()
    if not stack:
        remedy = "Indent it below its parent. If the first line is a title, start that with #."
        raise refusal(line.place, f"a second root. {remedy}")
    parent = stack[-1]
    if parent.closed:
        raise refusal(line.place, f"the line above can have no children, as {parent.closed}. Indent this less.")
    if parent.child_indent not in (None, indent):
        cause = "the indentation matches no line above. Indent siblings alike, with only spaces or only tabs."
        raise refusal(line.place, cause)
    parent.child_indent = indent
    return parent


def _check_dashes(parent: _Level, line: re.Match[str], place: TextPosition) -> None:
    """Refuse siblings of which only some have a bullet, since a dash before a number is then ambiguous."""
    dash = (line["bullet"] or "").startswith("-")
    if not dash and not re.match(r"-?[\d.∞i]", line["content"]):
        return
    if parent.child_dash not in (None, dash):
        raise refusal(
            place, "is the dash a bullet or a minus sign? Give a bullet to all of these siblings, or to none."
        )
    parent.child_dash = dash


def _split_edge(line: Span, parent: _Level | None) -> tuple[Branch, Span]:
    """The edge that stands before the arrow, leading to an empty draft, and the rest of the line."""
    draft = Draft(place=line.place)
    under_chance = parent is not None and parent.draft.player is CHANCE
    if arrow := ARROW.search(line.masked):
        if parent is None:
            raise refusal(line.place, "no move leads to the root. Remove the arrow, or indent this below a root.")
        return Branch(draft, *read_edge(line.cut(0, arrow.start()), under_chance)), line.cut(arrow.end())
    colon = line.masked.find(":", 0, _MAX_LINE)
    if under_chance and colon > 0 and (found := _PROBABILITY.fullmatch(line.cut(0, colon).masked)):  # 0.5: 10
        return Branch(draft, chance=_probability(found, line)), line.cut(colon + 1)
    return Branch(draft), line


def _with_node(edge: Branch, line: Span, parent: _Level | None, vocabulary: Vocabulary) -> Branch:
    """The edge, with its child filled in from the line. The line may also give the edge its probability."""
    draft = edge.child
    chance = read_node(draft, line, under_chance=parent is not None and parent.draft.player is CHANCE)
    draft.name_is_bare = bool(draft.name) and '"' not in line.masked
    if vocabulary.players:
        fold_utilities(
            draft, vocabulary.players
        )  # One tuple after the colon is the node's own value, whoever moves there.
    if chance is None:
        return edge
    if parent is None or edge.chance is not None:
        raise refusal(line.place, "this probability belongs to no move. Remove it.")
    return edge._replace(chance=chance)


def _referred(line: Span, named: dict[str, list[Draft]]) -> Draft:
    """The node meant by "same as D", or by "same as D (2)" where several are called D."""
    same = _SAME.fullmatch(line.masked)
    assert same is not None
    name = _read_name(line.cut(*same.span("name")))
    drafts = named.get(name, []) if name else []
    if len(drafts) > 1 and not same["rank"]:
        cause = f"{len(drafts)} nodes are called {name}. Write 'same as {name} (2)' for the second."
        raise refusal(line.place, cause)
    rank = int(same["rank"] or 1)
    if not 1 <= rank <= len(drafts):
        raise refusal(line.place, f"there is no node {line.written[len('same as ') :]}. Check the name.")
    drafts[rank - 1].shared = True
    return drafts[rank - 1]


# The parts of one line.


def read_edge(edge: Span, under_chance: bool) -> tuple[str | None, float | None]:
    """The label and the probability of a move. `under_chance` says whether it leaves a chance node."""
    chance = None
    if found := _PROBABILITY.search(_short(edge).masked):
        value = read_number(found["number"], edge.place)
        if under_chance or found["prefix"] or found["percent"] or (value is not None and 0 < value < 1):
            edge, chance = edge.cut(0, found.start()), _probability(found, edge)
    if under_chance and re.search(r"\d,\d", edge.masked):
        raise refusal(edge.place, "is this a decimal comma? Write a probability as 0.5, 1/2 or 50%.")
    return _read_name(edge), chance


def _probability(found: re.Match[str], span: Span) -> float:
    if (value := read_number(found["number"], span.place)) is None:
        raise not_a_number(found["number"], span.cut(found.start("number")).place)
    return value / 100 if found["percent"] else value


def read_node(draft: Draft, line: Span, under_chance: bool = False) -> float | None:
    """Fill in the draft from "KIND name: value". `under_chance` says whether its parent is a chance node.

    Returns the probability of the move to it, if the line has one, as "heads (0.9): 10" has.
    """
    if (value := read_number(line.written, line.place)) is not None:
        draft.value = value
        return None
    is_remark = _REMARK.match(line.masked) and not _ROW_WITHOUT_DIGITS.match(line.masked)
    if line.masked[:1] in ("[", "(", "{") and not is_remark:
        _read_children(draft, line)
        return None
    colon = (_COLON_UNDER_CHANCE if under_chance else _COLON).search(line.masked)
    if under_chance and not colon and re.fullmatch(r"[pP] ?=.*", line.masked):
        colon = re.search("=", line.masked)  # A leaf called p.
    if not colon and line.masked[1:].endswith("-") and not line.text[line.end :].strip():
        raise refusal(line.cut(len(line.masked) - 1).place, "this arrow is unfinished. Write -> and then a node.")
    head = line.cut(0, colon.start()) if colon else line
    head, chance = _without_probability(_short(head), under_chance)
    if chance is not None and not colon and (value := read_number(head.written, head.place)) is not None:
        draft.value = value  # 10 (0.9)
        return chance
    if re.fullmatch(r"\*\*[^*]+\*\*", head.masked):  # Markdown's bold.
        head = head.cut(2, -2)
    if _PHRASE.fullmatch(head.masked):
        cause = f"is {head.written!r} a chance node, or only a name? Start a chance node with CHANCE."
        raise refusal(head.place, f"{cause} Put a name in quotes, after the node's kind.")
    kind, head = _without_kind(head)
    if chance is None:
        head, chance = _without_probability(head, under_chance)
    draft.player = kind or draft.player
    if re.match(r"[-−+.]?\d", head.masked) and not (head.masked.isalnum() and (colon or kind)):
        _check_finished(head)
        remedy = "Give each leaf its own line, or write a row as 'B: [3, 5]'. Quote such a name."
        if colon and 0 < (read_number(head.written, head.place) or 0) < 1:
            raise refusal(head.place, f"is {head.written} a probability? Then mark the node above as CHANCE.")
        raise not_a_number(head.written, head.place, remedy)
    draft.name = _read_name(head, _NOT_AFTER_A_KIND if kind else _NOT_IN_A_NODE)
    if colon and (rest := line.cut(colon.end())).masked:
        draft.value = read_unknown(rest.written) or read_number(rest.written, rest.place)
        if draft.value is None:
            _read_children(draft, rest)
    return chance


def _without_probability(head: Span, under_chance: bool) -> tuple[Span, float | None]:
    """A name, and the probability after it. Only brackets, p= or % make one: a bare number is a part of the name."""
    found = _PROBABILITY.search(head.masked)
    if found and found.start() and (found["bracket"] or (under_chance and (found["prefix"] or found["percent"]))):
        chance = _probability(found, head)
        if under_chance or 0 < chance < 1:
            return head.cut(0, found.start()), chance
    return head, None


def _without_kind(head: Span) -> tuple[Player | None, Span]:
    """The kind that stands before or after a name, bare or in brackets, and the name without it."""
    place, kinds = head.place, set()
    if remark := _REMARK.search(head.masked):
        phrase = remark[1] or remark[2]
        if kind := stated_kind(phrase):
            kinds.add(kind)
        if kind or set(telling_words(phrase)) <= {"leaf", "terminal"}:
            head = head.cut(remark.end()) if remark[1] else head.cut(0, remark.start())
    if first := _KIND_FIRST.match(head.masked):
        kinds.add(KINDS[first[1].casefold()])
        head = head.cut(first.end())
        if head.masked.casefold() in KINDS:
            kinds.add(KINDS[head.masked.casefold()])
    elif last := _KIND_LAST.search(head.masked):
        kinds.add(KINDS[last[1].casefold()])
        head = head.cut(0, last.start())
    if len(kinds) > 1:
        raise refusal(place, "this node has two different kinds. Keep one, or put quotes round its name.")
    return (kinds.pop() if kinds else None), head


def _read_children(draft: Draft, row: Span) -> None:
    """Give the draft the children that stand on its own line, as in "B: [3, 12, 8]" or "B: 3 12 8"."""
    check_one_or_two(row)
    if row.masked[0] in "[({":
        children = read_brackets(row.text, row.start, row.end)
    else:
        children = read_items(row.text, row.start, row.end)
        if len(children) < 2 or not all(isinstance(child, int | float | Unknown) for child in children):
            kinds = hinted_kinds(row.written)
            raise not_a_number(row.written, row.place, f"A kind goes first: '{kinds[0]} A'." if kinds else "")
    inner = read_nested(children, draft.player is CHANCE)
    if draft.player and inner.player not in (None, draft.player):
        raise refusal(
            row.place, f"this node is {draft.player} before the colon, and {inner.player} after it. Keep one."
        )
    draft.edges, draft.value, draft.bracket = inner.edges, inner.value, inner.bracket
    draft.name, draft.player = draft.name or inner.name, draft.player or inner.player


def check_one_or_two(row: Span) -> None:
    """Refuse a row such as "3,5" or "1 500", which may be one number or two."""
    if re.fullmatch(r"[-−+]?(?:\d+,\d+|\d{1,2}(?:[ ,]\d{3})+)", row.masked):
        raise refusal(row.place, f"is {row.written} one number or two? Write 3.5 or 1500 for one, or 3, 5 for two.")


def _check_finished(name: Span) -> None:
    """Of a name that cannot be read, say so if it is only the start of a number, or of something in brackets."""
    if re.fullmatch(r"[-−+]|[-−+]?[\d.]++[/e]", name.masked):
        raise not_a_number(name.written, name.place)
    if opened := re.search(r"\([^()]*+$", name.masked):
        raise ValueError(f"the bracket at {name.cut(opened.start()).place} is never closed. Add ).")


def _short(span: Span) -> Span:
    """The span itself, unless it is too long to be a name."""
    if len(span.masked) - span.masked.count('"') > _MAX_LINE:
        raise refusal(span.place, f"a name of over {_MAX_LINE:,} characters. Is this a tree?")
    return span


def _read_name(span: Span, also_barred: re.Pattern[str] = _NOT_IN_A_NAME) -> str | None:
    """A name or a label: words, or anything in quotes."""
    if span.masked and not span.masked.strip('"') and re.fullmatch(QUOTED, span.written):
        return unquoted(span.written) or None
    if odd := _NOT_IN_A_NAME.search(span.masked) or also_barred.search(span.masked):
        _check_finished(span)
        cause = f"{span.written[odd.start() : odd.end()]} cannot be part of a name"
        remedy = "Write a node as 'MIN B: 4', start a remark with #, or quote the whole name."
        raise refusal(span.cut(odd.start()).place, f"{cause}. {remedy}")
    return span.written or None
