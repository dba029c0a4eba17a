"""Parse brackets, as in Python, JSON, Lisp, C or MATLAB, into lists and dicts with their text positions."""

import json
import re
from dataclasses import dataclass, field
from typing import Any

from .draft import MAX_TREE_NODES, TextPosition, check_size, refusal
from .nested import Group, Pairs, Word
from .words import KINDS, not_a_number, read_number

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
_NOT_NODES = re.compile(rf"{QUOTED}|(?:#|//).*")
_NUMBER = re.compile(r"(?<![\w./])\d[\w./]*+(?!\s*+:)")
_CLOSING = {"[": "]", "(": ")", "{": "}"}
# Calls that only wrap what is in them: np.array([...]), tv.Tree([...]), np.int64(3).
_WRAPPER = re.compile(r"(?:\w+\.)?(?:array|Tree|tensor|float\d+|int\d+)")


@dataclass
class _Open:
    """A bracket that is still open. `gaps[i]` is the mark before item i, or "" if there is only space."""

    bracket: str
    place: TextPosition
    head: Word | None = None  # The max of max(3, 5).
    items: list[Any] = field(default_factory=list)
    gaps: list[str] = field(default_factory=list)
    mark: str = ""

    def add(self, item: Any) -> None:
        self.items.append(item)
        self.gaps.append(self.mark)
        self.mark = ""


def read_brackets(text: str, start: int, end: int | None = None) -> Any:
    """The one tree that stands in `text[start:end]`."""
    tree, *more = read_items(text, start, len(text) if end is None else end)
    if more:
        raise refusal(
            getattr(more[0], "place", getattr(tree, "place", None)),
            "more follows the end of the tree. Remove it, or put one pair of brackets round the whole.",
        )
    _check_bare_names(tree)
    return tree


def read_items(text: str, start: int, end: int) -> list[Any]:
    """Everything that stands side by side in `text[start:end]`."""
    if end - start > 2 * MAX_TREE_NODES:  # Counting the leaves is far quicker than reading them.
        check_size(_NUMBER.subn("", _NOT_NODES.sub("", text[start:end]))[1])
    stack = [_Open("", TextPosition(text, start))]
    calls = text[start] not in _CLOSING  # In max(min(3, 5), 2), names come before their brackets.
    marks: set[str] = set()
    word_end = -1
    for token in _TOKEN.finditer(text, start, end):
        if (kind := token.lastgroup) in (None, "comment"):
            continue
        assert kind is not None
        top, word, place = stack[-1], token[kind], TextPosition(text, token.start(kind))
        if kind == "open":
            stack.append(_Open(word, place))
            check_size(plies=len(stack) - 1, place=place)
            if word_end == place.offset and (calls or _WRAPPER.fullmatch(top.items[-1])):
                stack[-1].head, top.mark = top.items.pop(), top.gaps.pop()
        elif kind == "close":
            _check_closes(top, word, place)
            stack.pop()
            stack[-1].add(_closed(top))
        elif kind == "mark":
            if top.mark or not top.items:
                raise refusal(place, f"nothing stands before this {word!r}. Add a value, or remove the mark.")
            top.mark = word
            if not (word == ";" and len(stack) == 1 and isinstance(top.items[-1], list | dict)):
                marks.add(word)
            if marks >= {",", ";"}:
                cause = "commas and semicolons together: decimal commas, or rows? Write 3.5, or [[3, 5], ...]."
                raise refusal(place, cause)
        elif kind == "stray":
            raise ValueError(f"the quote at {place} is never closed. Add a {word} on the same line.")
        else:
            top.add(_atom(word, place, kind == "quoted"))
            word_end = token.end() if isinstance(top.items[-1], Word) else -1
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
            return value
        if token in ("None", "null"):
            return None
        if not (token[0].isalpha() or token[0] == "_" or token in KINDS):
            raise not_a_number(token, place)
    word = Word(unquoted(token) if quoted else token)
    word.place, word.quoted = place, quoted
    return word


def _check_closes(top: _Open, bracket: str, place: TextPosition) -> None:
    if not top.bracket:
        raise ValueError(f"the {bracket} at {place} closes nothing. Remove it, or add the bracket it closes.")
    if bracket != _CLOSING[top.bracket]:
        raise ValueError(
            f"the {bracket} at {place} does not match the {top.bracket} at {top.place}. "
            f"Close that with {_CLOSING[top.bracket]}."
        )


def _closed(top: _Open) -> Any:
    if top.bracket == "{" and ":" in (*top.gaps, top.mark) and top.head is None:
        return _pairs(top)
    _check_gaps(top)
    if top.head is not None:
        wraps = _WRAPPER.fullmatch(top.head) and len(top.items) == 1
        return top.items[0] if wraps else _group(top, [top.head, *top.items])
    if ";" not in top.gaps or "" not in top.gaps[1:]:
        return _group(top, top.items)
    rows: list[Group] = []  # [3 5; 2 1]
    for item, gap in zip(top.items, top.gaps, strict=True):
        if gap or not rows:
            rows.append(_group(top, []))
        rows[-1].append(item)
    return _group(top, rows)


def _group(top: _Open, items: list[Any]) -> Group:
    group = Group(items)
    group.place, group.bracket = top.place, top.bracket
    return group


def _check_gaps(top: _Open) -> None:
    if ":" in (*top.gaps, top.mark):
        raise refusal(top.place, "there is a colon in this list. Put name: value pairs in braces, { }.")
    if "," in top.gaps:
        for before, item, gap in zip(top.items, top.items[1:], top.gaps[1:], strict=False):
            if not gap and isinstance(before, int | float) and isinstance(item, int | float):
                cause = f"only a space stands between {before} and {item}: decimal commas, or a missing comma?"
                raise refusal(top.place, f"{cause} Write 3.5, and separate all the values alike.")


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


def _check_bare_names(tree: Any) -> None:
    """Refuse a lone unquoted name as a likely typo: in [[l2, 3], [2, 4]], l2 was meant to be 12."""
    bare: list[Word] = []
    waiting = [tree]
    while waiting:
        if isinstance(group := waiting.pop(), Group) and group:
            head = group[0]
            if isinstance(head, Word) and not head.quoted and head.lower() not in KINDS:
                bare.append(head)
            waiting += reversed(group)
    if len(bare) == 1:
        (word,) = bare
        lisp = word is tree[0] and tree.bracket == "(" and not re.fullmatch(r"[lIoO][\d.]+", word)
        if not lisp:
            raise not_a_number(word, word.place, "Correct it, or put it in quotes if it is a name.")
