"""Parse brackets, as in Python, JSON, Lisp, C or MATLAB, into lists and dicts with their text positions."""

import json
import re
from dataclasses import dataclass, field
from typing import Any

from .draft import TextPosition, check_size, refusal
from .heads import without_calls
from .kinds import KINDS, USUAL, Vocabulary
from .parts import Group, Pairs, Word, group_of
from .values import not_a_number, read_number, read_unknown

QUOTED = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'"""
_LETTER = r"""(?:[^\s\[\](){},;:\#"/]|/(?!/))"""
_TOKEN = re.compile(
    rf"""\s*+(?:
      (?P<comment>(?:\#|//)[^\n]*+)
    | (?P<open>[\[({{]) | (?P<close>[\])}}]) | (?P<mark>[,;:])
    | (?P<quoted>{QUOTED})
    | (?P<word>[+−-]?float\([^()\n]{{1,20}}\) | (?!'){_LETTER}++)
    | (?P<stray>.) | $)""",
    re.VERBOSE,
)
_CLOSING = {"[": "]", "(": ")", "{": "}"}
_MORE_ON_THE_LINE = re.compile(r"[ \t]*+[^\s#]")
_NEW_LINE = "\n"


@dataclass
class _Open:
    """A bracket that is still open. `gaps[i]` is the mark before item i, or a line end, or "" for a space."""

    bracket: str
    place: TextPosition
    head: Word | None = None  # The max of max(3, 5).
    items: list[Any] = field(default_factory=list)
    gaps: list[str] = field(default_factory=list)
    mark: str = ""
    new_line: bool = False
    comment: TextPosition | None = None  # A semicolon that would start a comment in Lisp.

    def add(self, item: Any) -> None:
        self.gaps.append(self.mark or (_NEW_LINE if self.new_line and self.items else ""))
        self.items.append(item)
        self.mark, self.new_line = "", False


def read_brackets(text: str, start: int, end: int | None = None, words: Vocabulary = USUAL) -> Any:
    """The one tree that stands in `text[start:end]`."""
    tree, *more = read_items(text, start, len(text) if end is None else end)
    if more:
        raise refusal(
            getattr(more[0], "place", getattr(tree, "place", None)),
            "more follows the end of the tree. Remove it, or put one pair of brackets round the whole.",
        )
    return without_calls(tree, words)


def read_items(text: str, start: int, end: int, one_row: bool = False) -> list[Any]:
    """Everything that stands side by side in `text[start:end]`. With `one_row`, line ends are mere spaces."""
    stack = [_Open("", TextPosition(text, start))]
    marks: set[str] = set()
    word_end = -1
    for token in _TOKEN.finditer(text, start, end):
        if (kind := token.lastgroup) in (None, "comment"):
            continue
        assert kind is not None
        top, word, place = stack[-1], token[kind], TextPosition(text, token.start(kind))
        if "\n" in token[0] and top.bracket and not one_row:
            _check_no_comment(top)
            top.new_line = True
        if kind == "open":
            stack.append(_Open(word, place))
            check_size(plies=len(stack) - 1, place=place)
            if word_end == place.offset:
                stack[-1].head, top.mark = top.items.pop(), top.gaps.pop()
        elif kind == "close":
            _check_closes(top, word, place)
            stack.pop()
            _add_closed(top, stack[-1])
        elif kind == "mark":
            if top.mark or not top.items:
                raise refusal(place, f"nothing stands before this {word!r}. Add a value, or remove the mark.")
            top.mark = word
            if word == ";" and _MORE_ON_THE_LINE.match(text, token.end()) and _may_be_lisp(top, place):
                top.comment = place
            if not (word == ";" and len(stack) == 1 and isinstance(top.items[-1], list | dict)):
                marks.add(word)
            if marks >= {",", ";"}:
                cause = "commas and semicolons together: decimal commas, or rows? Write 3.5, or [[3, 5], ...]."
                raise refusal(place, cause)
        elif kind == "stray":
            raise ValueError(f"the quote at {place} is never closed. Add a {word} on the same line.")
        else:
            top.add(_atom(word, place, kind == "quoted"))
            word_end = token.end() if kind == "word" and isinstance(top.items[-1], Word) else -1
    if len(stack) > 1:
        top = stack[-1]
        raise ValueError(f"the bracket at {top.place} is never closed. Add a {_CLOSING[top.bracket]}.")
    _check_gaps(stack[0])
    return stack[0].items


def unquoted(quoted: str) -> str:
    """What stands between the quotes."""
    try:
        return str(json.loads(quoted))
    except ValueError:
        return re.sub(r"""\\(["'\\])""", r"\1", quoted[1:-1])


def _atom(token: str, place: TextPosition, quoted: bool) -> Any:
    if not quoted:
        if re.fullmatch(r"0\d\d", token) and re.fullmatch(r"\d[, ]", place.text[place.offset - 2 : place.offset]):
            raise refusal(place, f"is {token} the end of a larger number? Write 1000, with no separator.")
        if (value := read_number(token, place)) is not None:
            return float(value) if "." in token else value  # 1.0 may be a probability where 1 is a leaf.
        if token in ("None", "null"):
            return None
        if unknown := read_unknown(token):
            return unknown
        if "=" in token:
            cause = f"{token.partition('=')[0] or 'this '}= is not read, since a tree is one value with no keywords."
            raise refusal(place, f"{cause} Write lists, [[3, 5], [2, 9]], or records, {{'children': [3, 5]}}.")
        if not (token[0].isalpha() or token[0] == "_" or token in KINDS):
            raise not_a_number(token, place)
    word = Word(unquoted(token) if quoted else token)
    word.place, word.quoted = place, quoted
    return word


def _may_be_lisp(top: _Open, semicolon: TextPosition) -> bool:
    return top.bracket == "(" or semicolon.text[semicolon.offset - 1].isspace()


def _check_no_comment(top: _Open) -> None:
    if top.comment is not None:
        raise refusal(top.comment, "does this semicolon start a comment, or a row? Start a comment with #.")


def _check_closes(top: _Open, bracket: str, place: TextPosition) -> None:
    if not top.bracket:
        raise ValueError(f"the {bracket} at {place} closes nothing. Remove it, or add the bracket it closes.")
    if bracket != _CLOSING[top.bracket]:
        raise ValueError(
            f"the {bracket} at {place} does not match the {top.bracket} at {top.place}. "
            f"Close that with {_CLOSING[top.bracket]}."
        )


def _add_closed(top: _Open, parent: _Open) -> None:
    if top.bracket == "{" and ":" in (*top.gaps, top.mark) and top.head is None:
        return parent.add(_pairs(top))
    _check_gaps(top)
    group = group_of(_rows(top), top.place, top.bracket)
    if top.head is None:
        return parent.add(group)
    if parent.bracket == "(" and not (parent.items or parent.head or "," in top.gaps) and _starts_lisp(top):
        parent.add(top.head)  # (A(B 3 5)(C 2 9)) is (A (B 3 5) (C 2 9)).
    else:
        group.insert(0, top.head)
        group.call = True
    return parent.add(group)


def _starts_lisp(top: _Open) -> bool:
    return top.bracket == "(" and len(top.items) > 1


def _rows(top: _Open) -> list[Any]:
    """The items, or in [3 5; 2 1] the rows."""
    if ";" not in top.gaps or set(top.gaps[1:]) == {";"}:
        return top.items
    if _NEW_LINE in top.gaps or any(isinstance(item, list | dict | Word) for item in top.items):
        cause = "only some of these are separated by semicolons: rows, or comments?"
        raise refusal(top.place, f"{cause} Put brackets round each row, and start a comment with #.")
    rows: list[Group] = []
    for item, gap in zip(top.items, top.gaps, strict=True):
        if gap or not rows:
            rows.append(group_of([], top.place, top.bracket))
        rows[-1].append(item)
    return rows


def _check_gaps(top: _Open) -> None:
    if ":" in (*top.gaps, top.mark):
        raise refusal(top.place, "there is a colon in this list. Put name: value pairs in braces, { }.")
    between = {  # The gaps between two numbers, with an example of each.
        gap: (before, item)
        for before, item, gap in zip(top.items, top.items[1:], top.gaps[1:], strict=False)
        if isinstance(before, int | float) and isinstance(item, int | float)
    }
    if "," in top.gaps and (pair := between.get("") or between.get(_NEW_LINE)):
        cause = f"only a space stands between {pair[0]} and {pair[1]}: decimal commas, or a missing comma?"
        raise refusal(top.place, f"{cause} Write 3.5, and separate all the values alike.")
    if "" in between and _NEW_LINE in between:
        cause = f"does a new row start with the new line, at {between[_NEW_LINE][1]}?"
        raise refusal(top.place, f"{cause} Write rows as [3 5; 2 9], and one long row on one line.")


def _pairs(top: _Open) -> Pairs:
    pairs = Pairs()
    pairs.place = top.place
    for i in range(0, len(top.items), 2):
        key = top.items[i]
        place = getattr(key, "place", top.place)
        if top.gaps[i] == ":" or top.gaps[i + 1 : i + 2] != [":"] or isinstance(key, list | dict):
            raise refusal(place, "each entry between these braces must be name: value.")
        if key in pairs:
            raise refusal(place, f"{key} is given twice. Remove or rename one.")
        pairs[key] = top.items[i + 1]
    if top.mark == ":":
        raise refusal(top.place, "nothing follows the last colon between these braces. Add a value.")
    return pairs
