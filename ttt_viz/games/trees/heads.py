"""The unquoted word at the head of a bracket: the max of max(3, 5), or the B of (B 3 5).

It is a kind, a known constructor, or a name in a tree that is written with unquoted names. Any other word could be a
variable, a constant or a function with a rule of its own, and is refused.
"""

import re
from typing import Any

from ...core.errors import Option
from .draft import refusal
from .kinds import KINDS, Vocabulary, stated_kind, telling_words
from .parts import Group, Pairs, Word, group_of
from .values import not_a_number

_LIST = re.compile(r"list|List|List\.of|Arrays\.asList|(?:list|array)Of|Array|Seq|vec!|[Vv]ector|tuple")
_WRAPPER = re.compile(r"(?:\w+\.)?(?:array|tensor|float\d+|int\d+)|(?:tv\.|ttt_viz\.)Tree")
_NODE = {"tree", "game", "branch", "inner", "internal", "fork"}
_LEAF = {"leaf", "terminal"}
_LETTER = re.compile(r"[^\W\d_]\d*['′]*")  # A, n1, B'
_MISTYPED_NUMBER = re.compile(r"[lIoO][\d.]+")
CONSTANT = re.compile(
    r"(?i:na|n/a|nil|none|null|undefined|unknown|missing|true|false|alpha|beta|α|β|pi|\w*inf(?:inity|ty)?|max(?:int|size))"
    r"|[A-Z]+_M(?:IN|AX)|(?:\w+\.)?M(?:IN|AX)_[A-Z_]+|\w+\.[^\W\d]\w+"
)


def without_calls(tree: Any, words: Vocabulary) -> Any:
    """The tree as lists that start with a kind, a name or a child."""
    return _Heads(tree, words).read()


class _Heads:
    def __init__(self, tree: Any, words: Vocabulary) -> None:
        self.tree, self.words = tree, words
        self.names: list[Word] = []  # Unquoted ones, inside brackets.
        self.inner_names: set[str] = set()
        root = tree if isinstance(tree, Group) and not tree.call else []
        self.root_has_word = any(map(_is_bare, root[:1]))
        self.root_has_name = any(_is_bare(word) and not words.kind(word) for word in root[:2])

    def read(self) -> Any:
        if isinstance(self.tree, Pairs):  # In an adjacency dict, {A: [B, C]}, the words are the children.
            for key, entry in self.tree.items():
                names_children = isinstance(entry, Group) and not entry.call
                self.tree[key] = self._items(entry) if names_children else self._item(entry)
            return self.tree
        tree = self._item(self.tree)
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
        if self.words.kind(head):
            if len(item) > 1 and _is_bare(item[1]):
                self._note_name(item[1], allowed=self.root_has_name and not item.call)
            return self._items(item)
        if _is_constructor(head) and (item.call or self.root_has_word):
            return self._constructed(item)
        if not item.call:
            self._note_name(head, allowed=self.root_has_word)
        elif not _LETTER.fullmatch(head) or (head == "E" and item is self.tree):  # An expectation?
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
        """Node(...), MinNode(...), Leaf(3), list(...) or np.array(...)."""
        head, *arguments = call
        names = []
        while arguments and isinstance(arguments[0], Word):
            if _is_bare(arguments[0]) and not _is_kind(arguments[0]):
                raise _not_a_name(arguments[0])
            names.append(arguments.pop(0))
        one_list = len(arguments) == 1 and isinstance(arguments[0], Group) and _is_plain_list(arguments[0])
        children = [self._item(argument) for argument in arguments]
        numbers = [argument for argument in arguments if isinstance(argument, int | float)]
        kind = stated_kind(head)
        if _WRAPPER.fullmatch(head) and len(children) == 1 and not names:
            return children[0]
        if _LIST.fullmatch(head) or _WRAPPER.fullmatch(head):
            wraps = one_list and not names and not arguments[0].call
            return children[0] if wraps else group_of([*names, *children], call.place, "[")
        if kind is None and len(numbers) == len(children) == 1:
            return group_of([*names, *children], call.place, "(") if names else children[0]
        if _LEAF & set(telling_words(head)):
            raise refusal(head.place, f"{head} must hold one number, its value. Write the number alone.")
        if 0 < len(numbers) < len(children) and (kind is None or "node" in head.lower()):
            raise refusal(
                head.place,
                f"is {numbers[0]} the value of this {head}, or its {'first ' * (arguments[0] is numbers[0])}child? "
                "Write plain lists: [[3, 5], [2, 9]].",
            )
        heads = [kind.value, *names] if kind else names
        if one_list:
            return group_of([*heads, *children[0]], call.place, "[")
        return group_of([*heads, *children], call.place, call.bracket)


def _is_bare(item: Any) -> bool:
    return isinstance(item, Word) and not item.quoted


def _is_kind(word: Word) -> bool:
    return word.lower() in KINDS


def _is_constructor(word: Word) -> bool:
    if _LIST.fullmatch(word) or _WRAPPER.fullmatch(word) or stated_kind(word):
        return True
    words = telling_words(word)
    says_node = bool(words) or "node" in word.lower() or word.lower() == "root"
    return says_node and set(words) <= _NODE | _LEAF and not re.search(r"\d", word)


def _is_plain_list(group: Group) -> bool:
    """Whether it is a list of children, and not itself one child."""
    if group.call:
        return bool(_LIST.fullmatch(group[0]))
    return group.bracket != "(" and not (group and isinstance(group[0], Word))


def _not_a_name(word: Word) -> ValueError:
    return not_a_number(word, word.place, "Write its value, or put it in quotes if it is a name.")


def _unknown_function(word: Word) -> ValueError:
    cause = f"{word} is not max, min or chance, so what it does with its contents is not known."
    remedy = "write plain lists, [[3, 5], [2, 9]], or named ones, ['B', 3, 5]"
    return refusal(word.place, cause, remedy, Option("rules"))
