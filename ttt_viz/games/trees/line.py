"""The parts of one line of an outline. The nodes and edges of a graph are labelled in the same way.

label (probability) -> KIND name: value
"""

import re
from dataclasses import dataclass

from ...core.game import CHANCE, Player
from .brackets import QUOTED, read_brackets, read_items, unquoted
from .draft import Draft, TextPosition, refusal
from .kinds import KINDS, hinted_kinds, stated_kind, telling_words
from .nested import read_nested
from .values import FRACTION, Unknown, not_a_number, read_number, read_unknown

ARROW = re.compile(r"-?->|=>|→")
# Quotes open only at the start of a word, so that B' is a name.
_QUOTE_OR_COMMENT = re.compile(rf"(?<![\w'])(?:{QUOTED})|(?P<comment>(?:#|//).*)|(?P<stray>\")")
_KIND = "|".join(KINDS)
_KIND_FIRST = re.compile(rf"({_KIND})(?:\s+|$)", re.IGNORECASE)
_KIND_LAST = re.compile(rf"\s({_KIND})$", re.IGNORECASE)
_REMARK = re.compile(r"^[(\[]([^()\[\]\"\d]++)[)\]]|[(\[]([^()\[\]\"\d]++)[)\]]$")  # (Min player), [MAX], (root)
_PROBABILITY = re.compile(
    rf"(?:^|\s|(?=\())(\()?((?:p|P|prob) ?= ?|prob(?:ability)? )?([-−]?[\d.][\d./e-]*+|{FRACTION}) ?(%)?(?(1)\))$"
)
_END_OF_HEAD = re.compile(r":|(?<!\b[pP])(?<!\b[pP] )(?<!\bprob)(?<!\bprob )=")
_NOT_IN_A_NAME = re.compile(r'["\[\]{}]|->')
_NOT_IN_A_NODE = re.compile(r"[()<>|;\\=]|\*\*|^[-*+%@/`]")
_NOT_AFTER_A_KIND = re.compile(_NOT_IN_A_NODE.pattern.replace("()", ""))  # No remark can change a kind that is stated.
_PHRASE = re.compile(r"(?i:.*\b(?:a|the|my|your|by|no|last|second) chance|average (?!node\b)(?-i:[a-z]{3}).*)")
_MAX_LINE = 1_000  # Characters, not counting a list in brackets. The limit keeps the regular expressions fast.


@dataclass(frozen=True)
class Span:
    """A part of a line. In `masked`, whatever is quoted is blanked out, so that patterns pass it by."""

    text: str
    start: int
    masked: str

    def cut(self, start: int, end: int | None = None) -> "Span":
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


def span_of(text: str, start: int, line: str) -> Span:
    """The line that starts there, less its comment."""

    def blank(match: re.Match[str]) -> str:
        if match["stray"]:
            raise ValueError(f'the quote at {TextPosition(text, start + match.start())} is never closed. Add a ".')
        return "" if match["comment"] else '"' * len(match[0])

    return Span(text, start, _QUOTE_OR_COMMENT.sub(blank, line)).cut(0)


def on_one_line(text: str, line_break: str) -> str:
    """A graph's text with no breaks in its labels, and its columns kept. "B<br>4" becomes "B: 4"."""
    value = r"""(?=\s*+[-−+]?(?:[\d./]++|∞)\s*+["\])}])"""
    text = re.sub(f"(?:{line_break}){value}", lambda found: ":".ljust(len(found[0])), text)
    return re.sub(line_break, lambda found: " " * len(found[0]), text)


def read_edge(edge: Span, by_chance: bool) -> tuple[str | None, float | None]:
    """The label and the probability of a move."""
    chance = None
    if found := _PROBABILITY.search(_short(edge).masked):
        value = read_number(found[3], edge.place)
        if by_chance or found[2] or found[4] or (value is not None and 0 < value < 1):
            edge, chance = edge.cut(0, found.start()), _probability(found, edge)
    if by_chance and re.search(r"\d,\d", edge.masked):
        raise refusal(edge.place, "is this a decimal comma? Write a probability as 0.5, 1/2 or 50%.")
    return read_name(edge), chance


def probability_first(line: Span) -> tuple[float, Span] | None:
    """The probability and the node of "0.5: 10", a line under a chance node."""
    colon = line.masked.find(":", 0, _MAX_LINE)
    found = _PROBABILITY.fullmatch(line.cut(0, colon).masked) if colon > 0 else None
    return (_probability(found, line), line.cut(colon + 1)) if found else None


def _probability(found: re.Match[str], span: Span) -> float:
    if (value := read_number(found[3], span.place)) is None:
        raise not_a_number(found[3], span.cut(found.start(3)).place)
    return value / 100 if found[4] else value


def read_node(draft: Draft, line: Span, by_chance: bool = False) -> float | None:
    """Fill in the draft. Return the probability of the move to it, if the line has one, as in "heads (0.9): 10"."""
    if (value := read_number(line.written, line.place)) is not None:
        draft.value = value
        return None
    if line.masked[:1] in ("[", "(", "{") and not _REMARK.match(line.masked):
        _read_children(draft, line)
        return None
    colon = (_END_OF_HEAD if by_chance else re.compile("[:=]")).search(line.masked)
    if by_chance and not colon and re.fullmatch(r"[pP] ?=.*", line.masked):
        colon = re.search("=", line.masked)  # A leaf called p.
    head, chance = _without_probability(_short(line.cut(0, colon.start()) if colon else line), by_chance)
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
        head, chance = _without_probability(head, by_chance)
    draft.player = kind or draft.player
    if re.match(r"[-−+.]?\d", head.masked) and not (head.masked.isalnum() and (colon or kind)):
        remedy = "Give each leaf a line of its own, or write a row after its parent: 'B: [3, 5]'. Quote such a name."
        if colon and 0 < (read_number(head.written, head.place) or 0) < 1:
            raise refusal(head.place, f"is {head.written} a probability? Then mark the node above as CHANCE.")
        raise not_a_number(head.written, head.place, remedy)
    draft.name = read_name(head, _NOT_AFTER_A_KIND if kind else _NOT_IN_A_NODE)
    if colon and (rest := line.cut(colon.end())).masked:
        draft.value = read_unknown(rest.written) or read_number(rest.written, rest.place)
        if draft.value is None:
            _read_children(draft, rest)
    return chance


def _without_probability(head: Span, by_chance: bool) -> tuple[Span, float | None]:
    """A bare number after a name is a part of it. Only brackets, p= or % make it a probability."""
    found = _PROBABILITY.search(head.masked)
    if found and found.start() and (found[1] or (by_chance and (found[2] or found[4]))):
        chance = _probability(found, head)
        if by_chance or 0 < chance < 1:
            return head.cut(0, found.start()), chance
    return head, None


def _without_kind(head: Span) -> tuple[Player | None, Span]:
    """The kind that stands before or after the name, bare or in brackets."""
    place, kinds = head.place, set()
    if remark := _REMARK.search(head.masked):
        words = remark[1] or remark[2]
        if (kind := stated_kind(words)) or set(telling_words(words)) <= {"leaf", "terminal"}:
            kinds |= {kind} if kind else set()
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
    """B: [3, 12, 8], or B: 3 12 8."""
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
    """Refuse 3,5 and 1 500."""
    if re.fullmatch(r"[-−+]?(?:\d+,\d+|\d{1,2}(?:[ ,]\d{3})+)", row.masked):
        raise refusal(row.place, f"is {row.written} one number or two? Write 3.5 or 1500 for one, or 3, 5 for two.")


def _short(span: Span) -> Span:
    if len(span.masked) - span.masked.count('"') > _MAX_LINE:
        raise refusal(span.place, f"a name of over {_MAX_LINE:,} characters. Is this a tree?")
    return span


def read_name(span: Span, also_barred: re.Pattern[str] = _NOT_IN_A_NAME) -> str | None:
    """A name or a label: words, or anything in quotes."""
    if span.masked and not span.masked.strip('"') and re.fullmatch(QUOTED, span.written):
        return unquoted(span.written) or None
    if odd := _NOT_IN_A_NAME.search(span.masked) or also_barred.search(span.masked):
        cause = f"{span.written[odd.start() : odd.end()]} cannot be part of a name"
        remedy = "Write a node as 'MIN B: 4' or 'B: [3, 5]', start a title or a remark with #, or quote the whole name."
        raise refusal(span.cut(odd.start()).place, f"{cause}. {remedy}")
    return span.written or None
