"""Parse brackets, as in Python, JSON, Lisp, C or MATLAB, into lists and dicts that `nested` can read.

There are two passes. The first matches the brackets. The second makes plain lists of calls, such as max(3, 5).
"""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from ...core.errors import Option
from .kinds import KINDS, USUAL, Vocabulary, stated_kind, telling_words
from .places import TextPosition, place_of, refusal
from .size import check_size
from .values import CONSTANT, Unknown, not_a_number, read_number, read_unknown

QUOTED = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'"""
_IN_A_WORD = r"""(?:[^\s\[\](){},;:\#"/]|/(?!/))"""
_TOKEN = re.compile(
    rf"""\s*+(?:
      (?P<comment>(?:\#|//)[^\n]*+)
    | (?P<open>[\[({{]) | (?P<close>[\])}}]) | (?P<mark>[,;:])
    | (?P<quoted>{QUOTED})
    | (?P<word>[+−-]?float\([^()\n]{{1,20}}\) | (?!'){_IN_A_WORD}++)
    | (?P<stray>.) | $)""",
    re.VERBOSE,
)
CLOSING = {"[": "]", "(": ")", "{": "}"}
_MORE_ON_THE_LINE = re.compile(r"[ \t]*+[^\s#]")
_NEW_LINE = "\n"

# Unquoted words at the head of a bracket.
_LIST = re.compile(r"list|List|List\.of|Arrays\.asList|(?:list|array)Of|Array|Seq|vec!|[Vv]ector|tuple")
_WRAPPER = re.compile(r"(?:\w+\.)?(?:array|tensor|float\d+|int\d+)|(?:tv\.|ttt_viz\.)Tree")
_NODE = {"tree", "game", "branch", "inner", "internal", "fork"}
_LEAF = {"leaf", "terminal"}
_LETTER = re.compile(r"[^\W\d_]\d*['′]*")  # A, n1, B'
_MISTYPED_NUMBER = re.compile(r"[lIoO][\d.]+")


class Word(str):
    """A string from a text, with its place there."""

    place: TextPosition
    quoted: bool


class Group(list[Any]):
    """What stood between two brackets in a text. The first item of a call, such as max(3, 5), stood before them."""

    def __init__(self, items: Sequence[Any], place: TextPosition, bracket: str) -> None:
        super().__init__(items)
        self.place, self.bracket, self.call = place, bracket, False


class Pairs(dict[Any, Any]):
    """A dict from a text."""

    place: TextPosition


@dataclass
class _Open:
    """A bracket that is still open. The whole text counts as one, whose `bracket` is empty."""

    bracket: str
    place: TextPosition
    head: Word | None = None  # The max of max(3, 5).
    items: list[Any] = field(default_factory=list)
    gaps: list[str] = field(default_factory=list)  # What stood before each item: a mark, a line end, or "" for a space.
    mark: str = ""  # The comma, semicolon or colon since the last item.
    new_line: bool = False  # Whether a line has ended since the last item.
    comment: TextPosition | None = None  # A semicolon on this line that would start a comment in Lisp.

    def add(self, item: Any) -> None:
        space = _NEW_LINE if self.new_line and self.items else ""
        self.gaps.append(self.mark or space)
        self.items.append(item)
        self.mark, self.new_line = "", False

    def add_mark(self, mark: str, place: TextPosition) -> None:
        if self.mark or not self.items:
            raise refusal(place, f"nothing stands before this {mark!r}. Add a value, or remove the mark.")
        self.mark = mark
        text, offset = place
        may_be_lisp = self.bracket == "(" or text[offset - 1].isspace()
        if mark == ";" and may_be_lisp and _MORE_ON_THE_LINE.match(text, offset + 1):
            self.comment = place


def read_brackets(text: str, start: int, end: int | None = None, vocabulary: Vocabulary = USUAL) -> Any:
    """The one tree that stands in `text[start:end]`."""
    tree, *more = read_items(text, start, len(text) if end is None else end)
    if more:
        raise refusal(
            place_of(more[0], place_of(tree)),
            "more follows the end of the tree. Remove it, or put one pair of brackets round the whole.",
        )
    return _Heads(tree, vocabulary).read()


def read_items(text: str, start: int, end: int, one_row: bool = False) -> list[Any]:
    """Everything that stands side by side in `text[start:end]`. With `one_row`, line ends are mere spaces."""
    stack = [_Open("", TextPosition(text, start))]
    separators: set[str] = set()
    word_end = -1  # A bracket that opens just here makes a call of the word before it.
    for token in _TOKEN.finditer(text, start, end):
        kind = token.lastgroup
        if kind is None or kind == "comment":
            continue
        top, word, place = stack[-1], token[kind], TextPosition(text, token.start(kind))
        if "\n" in token[0] and top.bracket and not one_row:
            if top.comment is not None:
                raise refusal(top.comment, "does this semicolon start a comment, or a row? Start a comment with #.")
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
            top.add_mark(word, place)
            ends_statement = word == ";" and not top.bracket and isinstance(top.items[-1], list | dict)
            if not ends_statement:
                separators.add(word)
            if separators >= {",", ";"}:
                cause = "commas and semicolons together: decimal commas, or rows? Write 3.5, or [[3, 5], ...]."
                raise refusal(place, cause)
        elif kind == "stray":
            raise ValueError(f"the quote at {place} is never closed. Add a {word} on the same line.")
        else:
            top.add(_atom(word, place, kind == "quoted"))
            word_end = token.end() if kind == "word" and isinstance(top.items[-1], Word) else -1
    if len(stack) > 1:
        raise _never_closed(stack[1:])
    _check_gaps(stack[0])
    return stack[0].items


def _never_closed(brackets: list[_Open]) -> ValueError:
    """The error for a text that ends while these brackets are open."""
    closing = "".join(CLOSING[each.bracket] for each in reversed(brackets))
    top = brackets[-1]
    lacks_value = not top.items or top.mark == ":" or isinstance(top.items[-1], Word)
    remedy = f"Write what it holds, as in [3, 5], and end with {closing}" if lacks_value else f"Add {closing}"
    if not lacks_value and any(isinstance(item, list) for item in top.items):
        remedy += " where it is missing, which may be before the end"
    return ValueError(f"the bracket at {top.place} is never closed. {remedy}.")


def unquoted(quoted: str) -> str:
    """What stands between the quotes."""
    try:
        return str(json.loads(quoted))
    except ValueError:
        return re.sub(r"""\\(["'\\])""", r"\1", quoted[1:-1])


def _atom(token: str, place: TextPosition, quoted: bool) -> Any:
    """The number, unknown, None or Word that a token is."""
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


def _check_closes(top: _Open, bracket: str, place: TextPosition) -> None:
    if not top.bracket:
        raise ValueError(f"the {bracket} at {place} closes nothing. Remove it, or add the bracket it closes.")
    if bracket != CLOSING[top.bracket]:
        raise ValueError(
            f"the {bracket} at {place} does not match the {top.bracket} at {top.place}. "
            f"Close that with {CLOSING[top.bracket]}."
        )


def _add_closed(top: _Open, parent: _Open) -> None:
    """Add what stood in the bracket that has just closed to the bracket round it."""
    if top.bracket == "{" and ":" in (*top.gaps, top.mark) and top.head is None:
        parent.add(_pairs(top))
        return
    _check_gaps(top)
    group = Group(_rows(top), top.place, top.bracket)
    if top.head is not None:
        starts_list = parent.bracket == "(" and not (parent.items or parent.head)
        is_lisp = top.bracket == "(" and len(top.items) > 1 and "," not in top.gaps
        if starts_list and is_lisp:
            parent.add(top.head)  # (A(B 3 5)(C 2 9)) is (A (B 3 5) (C 2 9)).
        else:
            group.insert(0, top.head)
            group.call = True
    parent.add(group)


def _rows(top: _Open) -> list[Any]:
    """A bracket's items, or its rows if it is a matrix such as [3 5; 2 1]."""
    if ";" not in top.gaps or set(top.gaps[1:]) == {";"}:
        return top.items
    if _NEW_LINE in top.gaps or any(isinstance(item, list | dict | Word) for item in top.items):
        cause = "only some of these are separated by semicolons: rows, or comments?"
        raise refusal(top.place, f"{cause} Put brackets round each row, and start a comment with #.")
    rows: list[Group] = []
    for item, gap in zip(top.items, top.gaps, strict=True):
        if gap or not rows:
            rows.append(Group([], top.place, top.bracket))
        rows[-1].append(item)
    return rows


def _check_gaps(top: _Open) -> None:
    """Refuse a list whose numbers are not all separated alike."""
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
    """The dict that stands between braces."""
    pairs = Pairs()
    pairs.place = top.place
    for i in range(0, len(top.items), 2):
        key = top.items[i]
        place = place_of(key, top.place)
        if top.gaps[i] == ":" or top.gaps[i + 1 : i + 2] != [":"] or isinstance(key, list | dict):
            raise refusal(place, "each entry between these braces must be name: value.")
        if key in pairs:
            raise refusal(place, f"{key} is given twice. Remove or rename one.")
        pairs[key] = top.items[i + 1]
    if top.mark == ":":
        raise refusal(top.place, "nothing follows the last colon between these braces. Add a value.")
    return pairs


class _Heads:
    """Reads the unquoted word at the head of each bracket: the max of max(3, 5), or the B of (B 3 5).

    It is a kind, a known constructor, or a name in a tree that is written with unquoted names. Any other word could be
    a variable, a constant or a function with a rule of its own, and is refused.
    """

    def __init__(self, tree: Any, vocabulary: Vocabulary) -> None:
        self.tree, self.vocabulary = tree, vocabulary
        self.names: list[Word] = []  # Unquoted ones, inside brackets.
        self.inner_names: set[str] = set()
        root = tree if isinstance(tree, Group) and not tree.call else []
        self.root_has_word = any(map(_is_bare, root[:1]))
        self.root_has_name = any(_is_bare(word) and not vocabulary.kind(word) for word in root[:2])

    def read(self) -> Any:
        """The tree as lists that start with a kind, a name or a child."""
        if isinstance(self.tree, Pairs):  # In an adjacency dict, {A: [B, C]}, the words are the children.
            for key, entry in self.tree.items():
                names_children = isinstance(entry, Group) and not entry.call
                self.tree[key] = self._items(entry) if names_children else self._item(entry)
            return self.tree
        tree = self._item(self.tree)
        # One unquoted name alone is probably a variable, unless it is the root's, as in Lisp's (A 3 5).
        if len(self.names) == 1 and not (self.names[0] is self.tree[0] and self.tree.bracket == "("):
            raise _not_a_name(self.names[0])
        return tree

    def _item(self, item: Any) -> Any:
        if isinstance(item, Pairs):
            item.update({key: self._item(entry) for key, entry in item.items()})
        if not isinstance(item, Group) or not item:
            return item
        head = item[0]
        if not _is_bare(head):
            return self._items(item)
        if self.vocabulary.kind(head):
            if len(item) > 1 and _is_bare(item[1]):
                self._note_name(item[1], allowed=self.root_has_name and not item.call)
            return self._items(item)
        if _is_constructor(head) and (item.call or self.root_has_word):
            return self._constructed(item)
        if not item.call:
            self._note_name(head, allowed=self.root_has_word)
        elif not _LETTER.fullmatch(head) or (head == "E" and item is self.tree):  # E(...) may be an expectation.
            raise _unknown_function(head)
        if len(item) > 2 or item.call:  # Leaves may share a name. What heads several inner nodes is no name.
            if head in self.inner_names:
                raise _unknown_function(head)
            self.inner_names.add(head)
        return self._items(item)

    def _items(self, group: Group) -> Group:
        group[:] = [self._item(item) if isinstance(item, list | dict) else item for item in group]
        return group

    def _note_name(self, word: Word, allowed: bool) -> None:
        if not allowed or CONSTANT.fullmatch(word) or _MISTYPED_NUMBER.fullmatch(word):
            raise _not_a_name(word)
        self.names.append(word)

    def _constructed(self, call: Group) -> Any:
        """The list or the number that Node(...), MinNode(...), Leaf(3), list(...) or np.array(...) stands for."""
        head, *arguments = call
        names = []
        while arguments and isinstance(arguments[0], Word):
            if _is_bare(arguments[0]) and arguments[0].lower() not in KINDS:
                raise _not_a_name(arguments[0])
            names.append(arguments.pop(0))
        one_list = len(arguments) == 1 and isinstance(arguments[0], Group) and _is_plain_list(arguments[0])
        children = [self._item(argument) for argument in arguments]
        numbers = [argument for argument in arguments if isinstance(argument, int | float)]
        kind = stated_kind(head)
        if _WRAPPER.fullmatch(head) and len(children) == 1 and not names:
            return children[0]
        if makes_list(head):
            wraps = one_list and not names and not arguments[0].call
            return children[0] if wraps else Group([*names, *children], call.place, "[")
        is_leaf = bool(_LEAF & set(telling_words(head)))
        if kind is None and len(children) == 1 and (numbers or (is_leaf and isinstance(children[0], Unknown))):
            return Group([*names, *children], call.place, "(") if names else children[0]
        if is_leaf:
            raise refusal(head.place, f"{head} must hold one number, its value. Write the number alone.")
        has_inner_child = not all(isinstance(argument, int | float | Unknown) for argument in arguments)
        if numbers and has_inner_child and (kind is None or "node" in head.lower()):
            child = "first child" if arguments[0] is numbers[0] else "child"
            cause = f"is {numbers[0]} the value of this {head}, or its {child}? Write plain lists: [[3, 5], [2, 9]]."
            raise refusal(head.place, cause)
        heads = [kind.value, *names] if kind else names
        if one_list:
            return Group([*heads, *children[0]], call.place, "[")
        return Group([*heads, *children], call.place, call.bracket)


def _is_bare(item: Any) -> bool:
    return isinstance(item, Word) and not item.quoted


def makes_list(function: str) -> bool:
    """Whether a call of this function is only a list, as list(3, 5) and np.array([3, 5]) are."""
    return bool(_LIST.fullmatch(function) or _WRAPPER.fullmatch(function))


def _is_constructor(word: Word) -> bool:
    if makes_list(word) or stated_kind(word):
        return True
    words = telling_words(word)
    says_node = bool(words) or "node" in word.lower() or word.lower() == "root"
    return says_node and set(words) <= _NODE | _LEAF and not re.search(r"\d", word)


def _is_plain_list(group: Group) -> bool:
    """Whether a constructor's only argument is a list of children, and not itself one child."""
    if group.call:
        return bool(_LIST.fullmatch(group[0]))
    return group.bracket != "(" and not (group and isinstance(group[0], Word))


def _not_a_name(word: Word) -> ValueError:
    return not_a_number(word, word.place, "Write its value, or put it in quotes if it is a name.")


def _unknown_function(word: Word) -> ValueError:
    cause = f"{word} is not max, min or chance, so what it does with its contents is not known."
    remedy = "write plain lists, [[3, 5], [2, 9]], or named ones, ['B', 3, 5]"
    return refusal(word.place, cause, remedy, Option("rules"))
