"""Write a tree in each of the forms, with the habits of a text. What a form cannot hold, it leaves out or garbles.

So whoever calls a writer must read its text back, as `forms.rewritten` does.
"""

import json
import re
from collections import Counter
from collections.abc import Sequence
from itertools import count
from textwrap import indent
from typing import Any, NamedTuple

from .brackets import CLOSING
from .draft import Draft
from .habits import Habits
from .node import TreeNode
from .writing import move_text, node_text, word_of, write_outline

_LINE_LENGTH = 60
_BULLET = re.compile(r"^[ \t]*([-*+•] )", re.MULTILINE)
# A line with no value, and all its children, if they are bare values.
_FAMILY = re.compile(r"^([ \t]*+)([^:\n]++)((?:\n\1[ \t]++[-?\d][\w./]*+$){2,}+)(?!\n\1[ \t])", re.MULTILINE)


def as_outline(root: TreeNode, habits: Habits) -> str:
    """The tree as an outline, with bullets and with rows of leaves if the text has them."""
    text = write_outline(root, habits).rstrip()
    if habits.form != "outline":
        return text
    if row := re.search(r": *(\[|[-?\d][\w./]*,? +[-?\d])", habits.code):
        template = "{}{}: [{}]" if row[1] == "[" else "{}{}: {}"
        text = _FAMILY.sub(lambda found: template.format(found[1], found[2], ", ".join(found[3].split())), text)
    if bullet := _BULLET.search(habits.code):
        text = re.sub(r"\n[ \t]+", rf"\g<0>{bullet[1]}", text)
    return text


class BracketWriter:
    """Writes lists, calls, dicts and records. A node that says more than its form has room for becomes a record."""

    def __init__(self, habits: Habits, drafts: list[Draft]) -> None:
        """`drafts` are the nodes of the text."""
        self.habits, self.form = habits, habits.form
        code = habits.code.replace(habits.opening, "", 1).strip()
        inner = [draft for draft in drafts if draft.edges]
        of_leaves = (draft.name_bracket or draft.bracket for draft in drafts if not draft.edges)
        forks = [draft for draft in inner if len(draft.edges) > 1 and not draft.edges[0].label]
        outermost = {")": "(", "}": "[" if ":" in code else "{"}.get(code[-1:], "[") if inner else "["
        self.bracket = forks[0].bracket if forks else outermost
        self.leaf_bracket = next(filter(None, of_leaves), "(")
        if self.form in ("slots", "calls"):
            self.bracket = self.leaf_bracket = outermost
        self.wraps_children = any(draft.name_bracket == "(" and draft.bracket == "[" for draft in forks)
        self.wraps_children &= self.form == "lists"
        self.comma = ", "
        if re.search(r",\S", code) and not re.search(r", +\S", code):
            self.comma = ","
        elif "," not in code and ((self.bracket == "(" and self.form == "lists") or re.search(r"[^\s:] [^\s]", code)):
            self.comma = " "
        self.quote = '"' if '"' in code else "'"
        has_words = any(draft.name or draft.edges[0].label for draft in inner) or habits.has_kinds
        self.is_bare = (has_words or self.comma == " ") and not re.search(r"""(?<!\w)['"‘“]\w""", code)
        self.names_in_records = False  # Whether every name is written as a record's field, where nothing is ambiguous.
        self.entries: dict[TreeNode, str] = {}  # Of an adjacency dict.

    def write(self, root: TreeNode) -> str:
        self.entries, self.root = {}, root
        text = self.node(root, {})
        if self.form != "adjacency":
            return text
        return self.group("{", [f"{self.word(node.name)}: {entry}" for node, entry in self.entries.items()], True)

    def word(self, word: Any) -> str:
        return str(word) if self.is_bare and word.isidentifier() else self.quoted(word)

    def quoted(self, word: str) -> str:
        return repr(word) if self.quote == "'" else json.dumps(word, ensure_ascii=False)

    def group(self, bracket: str, items: list[str], is_top: bool = False, heads: Sequence[str] = ()) -> str:
        """Items between brackets. In a text of several lines, those at the top or in a long group get a line each."""
        line = self.comma.join([*heads, *items])
        if self.habits.has_lines and (is_top or len(line) > _LINE_LENGTH):
            below = indent(f"{self.comma.strip()}\n".join(items), self.habits.indent[:4])
            line = self.comma.join([*heads, ""]).rstrip() + f"\n{below}\n"
        return bracket + line + CLOSING[bracket]

    def value(self, value: Any) -> str:
        if isinstance(value, tuple):
            return self.group(self.leaf_bracket, [self.habits.number(part) for part in value])
        return self.habits.number(value)

    def node(self, node: TreeNode, fields: dict[str, str]) -> str:
        """A node where it stands among its siblings. `fields` say what its parent could not say of the move to it."""
        if self.form != "adjacency" or not node.name:
            return self.content(node, node.name, fields)
        if node not in self.entries:
            self.entries[node] = ""  # Parents come first.
            self.entries[node] = self.content(node, None, {})
        return self.word(node.name)

    def content(self, node: TreeNode, name: str | None, fields: dict[str, str]) -> str:
        kind = self.habits.kind(node)
        has_estimate = bool(node.children) and node.value is not None and self.form != "slots"
        has_no_room = has_estimate or (kind and self.form == "adjacency") or (name and self.names_in_records)
        if fields or has_no_room or self.form == "records":
            return self.record(node, name, fields)
        heads = [self.word(word) for word in (kind, name) if word]
        if not node.children:
            return self.group(self.leaf_bracket, [*heads, self.value(node.value)]) if name else self.value(node.value)
        if self.form == "slots":
            heads.append(self.value(node.value) or "None")
        bracket, children = self.children(node)
        is_top = node is self.root and self.form != "adjacency"
        if self.form == "calls" and bracket == "(":
            names = [self.quoted(name)] if kind and name else []
            return (kind or name or "Node") + self.group(bracket, children, is_top, names)
        if heads and (bracket != self.bracket or self.wraps_children):
            return self.group("(", [*heads, self.group(bracket, children, is_top)])
        return self.group(bracket, children, is_top, heads)

    def children(self, node: TreeNode) -> tuple[str, list[str]]:
        """The bracket round a node's children, and each child with what is written of the move to it."""
        is_dict = self.form != "records" and all(isinstance(move, str) for move in node.moves)
        items = []
        for i, (move, child) in enumerate(zip(node.moves, node.children, strict=True)):
            fields = {"move": self.word(move)} if isinstance(move, str) and not is_dict else {}
            chance = self.habits.chance(node.chances[i]) if node.chances else ""
            if "%" in chance:
                chance = self.word(chance)
            if chance and (self.form == "records" or not (is_dict or node.moves == tuple(range(len(node.moves))))):
                fields["probability"], chance = chance, ""
            item = self.node(child, fields)
            if chance:
                item = self.group("(", ["1.0" if chance == "1" else chance, item])
            items.append(f"{self.word(move)}: {item}" if is_dict else item)
        return "{" if is_dict else self.bracket, items

    def record(self, node: TreeNode, name: str | None, of_move: dict[str, str]) -> str:
        kind = self.habits.kind(node)
        fields = {"name": name and self.word(name), "kind": kind and self.word(kind), **of_move}
        fields["value"] = self.value(node.value)
        if node.children:
            fields["children"] = self.group(*self.children(node))
        return self.group("{", [f"{self.word(field)}: {text}" for field, text in fields.items() if text])


class _Syntax(NamedTuple):
    """The statements of a graph, as templates."""

    edge: str
    labelled_edge: str
    node: str
    closing: str = ""


GRAPHS = {
    "edges": _Syntax("{parent} -> {child}", "{parent} -> {child} ({label})", "{label}"),
    "dot": _Syntax("{parent} -> {child};", '{parent} -> {child} [label="{label}"];', '{id} [label="{label}"];', "\n}"),
    "mermaid": _Syntax("{parent} --> {child}", "{parent} -->|{label}| {child}", "{id}[{label}]"),
}


def as_graph(nodes: list[TreeNode], habits: Habits) -> str:
    """A tree's nodes, with parents first, as edges, or as what follows the opening of DOT or Mermaid."""
    syntax, ids = GRAPHS[habits.form], _ids(nodes, habits)
    labels = {node: _label(node, ids[node], habits) for node in nodes}
    declarations = {node: syntax.node.format(id=ids[node], label=label) for node, label in labels.items() if label}
    joins_children = habits.form == "edges" and re.search(r"[>→](?:.*,| *\d+ +\d)", habits.code)

    def mention(node: TreeNode) -> str:
        """A node in an edge. Mermaid gives it its label where it first appears."""
        return declarations.pop(node, ids[node]) if habits.form == "mermaid" else ids[node]

    lines = []
    for node in nodes:
        for i, child in enumerate(node.children):
            move = move_text(node, i, habits).replace('"', "")
            template = syntax.labelled_edge if move else syntax.edge
            lines.append(template.format(parent=mention(node), child=mention(child), label=move))
            if i and joins_children:
                lines[-2:] = [lines[-2] + "," + lines[-1].removeprefix(f"{ids[node]} ->")]
    text = "\n".join([*lines, *declarations.values()])
    return text if habits.form == "edges" else "\n" + indent(text, habits.indent) + syntax.closing


def _label(node: TreeNode, its_id: str, habits: Habits) -> str:
    """What there is to say of a node that its id does not say."""
    label = node_text(node, habits)
    if habits.form != "edges":
        label = label.replace('"', "")
        if its_id == node.name and its_id.isidentifier():
            label = re.sub(rf" ?\b{its_id}(?=:|$)", "", label, count=1).removeprefix(": ")
    return "" if label == its_id else label


def _ids(nodes: list[TreeNode], habits: Habits) -> dict[TreeNode, str]:
    """What stands for each node in its edges: its name, a leaf's value, or if either fails for any node, a number."""
    if habits.form == "edges":
        return {node: word_of(node.name) or node_text(node, habits) for node in nodes}
    names = Counter(node.name for node in nodes)
    ids = {node: node.name for node in nodes if node.name and names[node.name] == 1 and re.fullmatch(r"\w+", node.name)}
    others = [node for node in nodes if node not in ids]
    values = {node: node_text(node, habits) for node in others}
    are_bare = all(re.fullmatch(r"-?[\d./]+|inf|\?\w*", text) for text in values.values())
    if are_bare and all(name.isidentifier() for name in ids.values()):
        return ids | values
    taken = {*names, *values.values()}
    numbers = (number for number in map(str, count(1)) if number not in taken)
    return ids | dict(zip(others, numbers, strict=False))
