"""Write a tree as an outline. Stored homework keys depend on this text, so it must never change by a byte."""

import json
import re
from collections import Counter
from fractions import Fraction
from typing import Any

from ...core.game import Player
from ...core.text import value_text
from .kinds import KINDS
from .nested import is_field
from .node import TreeNode
from .reading import as_typed
from .values import number_in

_PLAIN_NAME = re.compile(r"[^\W\d]\w{0,99}")
_RESERVED = {*KINDS, "inf", "infty", "infinity", "nan"}


class Spelling:
    """How the parts of an outline are written. This is the way of `Tree.to_outline`."""

    indent = "  "

    def kind(self, node: TreeNode) -> str:
        return str(node.player) if node.children else ""

    def number(self, value: Any) -> str:
        return number_of(value)

    def chance(self, chance: float) -> str:
        return number_of(chance)


def write_outline(root: TreeNode, spelling: Spelling) -> str:
    """The outline of a tree. A node that several parents share is written once, and then as "same as" its name."""
    lines: list[str] = []
    namesakes: Counter[str] = Counter()
    ranks: dict[TreeNode, int] = {}  # Each node's number among the nodes with the same name.
    references: list[tuple[int, TreeNode]] = []

    def write(node: TreeNode, indent: str, edge: str) -> None:
        if node in ranks:
            references.append((len(lines), node))
            lines.append(f"{indent}{edge}same as {word_of(node.name)}")
            return
        if node.name:
            namesakes[node.name] += 1
            ranks[node] = namesakes[node.name]
        lines.append(indent + edge + node_text(node, spelling))
        for i, child in enumerate(node.children):
            label = move_text(node, i, spelling)
            write(child, indent + spelling.indent, f"{label} -> " if label else "")

    write(root, "", "")
    for line, node in references:
        if namesakes[node.name or ""] > 1:
            lines[line] += f" ({ranks[node]})"
    return "\n".join(lines) + "\n"


def node_text(node: TreeNode, spelling: Spelling) -> str:
    """What is written of one node: "KIND name: value"."""
    kind = spelling.kind(node)
    if not kind or isinstance(node.player, Player) or word_of(node.name) == (node.name or ""):
        head = f"{kind} {word_of(node.name)}".strip()
    else:
        head = word_of(f"{kind} {node.name}")  # An added kind is read as the start of the name.
    return ": ".join(part for part in (head, value_text(node.value, spelling.number)) if part)


def move_text(node: TreeNode, i: int, spelling: Spelling) -> str:
    """What is written of one of a node's moves: "label (probability)"."""
    label = word_of(node.moves[i]) if isinstance(node.moves[i], str) else ""
    if not node.chances:
        return label
    chance = spelling.chance(node.chances[i])
    return f"{label} ({chance})" if label else chance


def word_of(name: str | None) -> str:
    """A name or a label, in quotes if it could be read as anything else."""
    if name is None:
        return ""
    bare = (
        _PLAIN_NAME.fullmatch(name)
        and name.casefold() not in _RESERVED
        and not is_field(name)
        and number_in(name) is None
    )
    word = name if bare else json.dumps(name, ensure_ascii=False)
    # Escapes keep the reader from tidying away curly quotes, dashes and odd spaces.
    return word if word.isprintable() and as_typed(word) == word else json.dumps(name)


def number_of(value: Any) -> str:
    """A number with every digit, or as a fraction such as 1/3 where that is exactly the same float."""
    if value is None:
        return ""
    if isinstance(value, float) and len(repr(value)) > 12:
        fraction = Fraction(value).limit_denominator(1000)
        if fraction.denominator > 1 and abs(fraction.numerator) < 10**6 and float(fraction) == value:
            return str(fraction)
    return repr(value)
