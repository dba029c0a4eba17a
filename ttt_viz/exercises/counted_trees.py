"""Trees of wins and visits, for the exam question on Monte Carlo tree search: read from a user, or made from a seed.

MAX moves at the root, and the players take turns. So the root counts MIN's wins, its children MAX's, and so on.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random
from typing import Any

from ..core.limits import LimitError
from ..core.protocol import is_number
from ..core.text import brief, letter_names, number

MAX_COUNTED_NODES, MAX_COUNTED_PLIES, MAX_VISITS = 40, 6, 1_000_000
NEW = "new"  # The name of the node that the iteration adds.
# Wins and visits, as in 3.5/7.
COUNTS = r"([0-9]{1,9}(?:\.[0-9]{1,9})?|\.[0-9]{1,9}) */ *([0-9]{1,9})"
# A name, if any, and then wins/visits or visits alone.
_NODE = re.compile(rf"(?:([^\W\d]\w{{0,11}})(?: *[:=] *| +))?(?:{COUNTS}|([0-9]{{1,9}}))")
_UNKNOWN_WINS = -1
_EXAMPLE = 'Write each node as wins/visits, before its children: ["4/10", ["5/7", "1/3", "1/3"], "1/3"].'


@dataclass
class Counted:
    """A node with its wins and visits. If a root is written as visits alone, `_check_visits` works out its wins."""

    name: str
    wins: float
    visits: int
    children: list["Counted"] = field(default_factory=list)

    def by_rows(self) -> list["Counted"]:
        """The tree's nodes, from the top and from the left."""
        nodes = [self]
        for node in nodes:
            nodes += node.children
        return nodes

    def children_counts(self) -> tuple[float, int]:
        """The wins and visits that this node has from its children. What they lost, it won."""
        visits = sum(child.visits for child in self.children)
        return visits - sum(child.wins for child in self.children), visits

    def outline(self, indent: str = "") -> str:
        """The subtree as an indented outline, which `read_counted` can read."""
        below = "".join(child.outline(f"{indent}  ") for child in self.children)
        return f"{indent}{self.name}: {self.wins:.12g}/{self.visits}\n{below}"


def read_counted(spec: Any, *, check_wins: bool = True) -> Counted:
    """Read a tree of counts, and give a letter to each node that has no name.

    `spec` is an outline, or nested lists or their text, in which a list starts with its own node. With `check_wins`,
    each node's wins must fit its children's losses.
    """
    if isinstance(spec, str):
        if len(spec) > 100 * MAX_COUNTED_NODES:
            raise _too_large()
        spec = _bracketed(spec) if spec.lstrip().startswith(("[", "(")) else _outlined(spec)
    root = _nested(spec, 0)
    if not root.children:
        raise ValueError(f"this tree is only a root, so there is nothing to select. {_EXAMPLE}")
    nodes = root.by_rows()
    if len(nodes) > MAX_COUNTED_NODES:
        raise _too_large()
    names = [node.name for node in nodes if node.name]
    if twice := next((name for name in names if names.count(name) > 1 or name == NEW), None):
        raise ValueError(f"the name {twice} is taken, by another node or by the one that is added. Choose another.")
    free = (name for name in letter_names() if name not in names)
    for node in nodes:
        node.name = node.name or next(free)
    _check_visits(nodes)
    if check_wins:
        _check_wins(nodes)
    return root


def _too_large() -> LimitError:
    return LimitError(
        f"a tree of counts can have {MAX_COUNTED_NODES} nodes and {MAX_COUNTED_PLIES} plies. Use a smaller one."
    )


def _nested(spec: Any, ply: int) -> Counted:
    """The subtree of a list, or the leaf of anything else."""
    is_pair = isinstance(spec, tuple) and len(spec) == 2 and all(map(is_number, spec))
    if is_pair or not isinstance(spec, list | tuple):
        return _node(f"{spec[0]}/{spec[1]}" if is_pair else spec, ply)
    if ply > MAX_COUNTED_PLIES or len(spec) > MAX_COUNTED_NODES:
        raise _too_large()
    node = _nested(spec[0], ply) if spec and not isinstance(spec[0], list) else None
    if node is None or node.children:
        raise ValueError(f"{brief(spec)} does not start with a node of its own. {_EXAMPLE}")
    node.children = [_nested(child, ply + 1) for child in spec[1:]]
    return node


def _node(written: Any, ply: int) -> Counted:
    """One node, from a text such as "B: 5/7"."""
    if ply > MAX_COUNTED_PLIES:
        raise _too_large()
    found = _NODE.fullmatch(str(written).strip().replace("½", ".5")) if type(written) in (str, int) else None
    if not found or (found[4] and ply):  # Only the root may be written as its visits alone.
        quotes = " Without quotes, Python divides them." if isinstance(written, float) else ""
        raise ValueError(f"{brief(written)} is not wins/visits, alone or after a short name.{quotes} {_EXAMPLE}")
    name, wins, visits, bare = found.groups("")
    if name.lower() in ("max", "min", "chance"):
        raise ValueError(f"leave out the word {name}: in a tree of counts MAX moves first, and the two take turns.")
    node = Counted(name, float(wins or _UNKNOWN_WINS), int(visits or bare))
    if not node.visits:
        raise ValueError(
            f"{brief(written)} has no UCB1. Here a node joins the tree with its first visit, so give it one."
        )
    if not (1 <= node.visits <= MAX_VISITS and node.wins <= node.visits):
        raise ValueError(f"{brief(written)} cannot be: a node has 1 to {MAX_VISITS:,} visits, and no more wins.")
    return node


def _bracketed(text: str) -> Any:
    """The nested lists of a text with brackets. A pair such as (5, 7) stands for 5/7."""
    stack: list[list[Any]] = [[]]
    paired = re.sub(r"\( *([\d.]+) *, *(\d+) *\)", r"\1/\2", text)
    for part in re.findall(r"[\[\]()]|[^\[\](),]+", paired):
        if part in "[(":
            stack[-1].append([])
            stack.append(stack[-1][-1])
        elif part in "])":
            stack.pop()
            if not stack:
                break
        elif part.strip():
            stack[-1].append(part.strip().strip("\"'"))
    if len(stack) != 1 or len(stack[0]) != 1:
        raise ValueError(f"the brackets of {brief(text)} do not make one tree. {_EXAMPLE}")
    return stack[0][0]


def _outlined(text: str) -> Any:
    open_nodes: list[tuple[str, list[Any]]] = []  # From the root to the last line: each node's indentation and list.
    for n, line in enumerate(text.lstrip("\ufeff").splitlines(), 1):
        if not (content := line.partition("#")[0].strip()):
            continue
        indent, node = line[: len(line) - len(line.lstrip())], [content]
        sibling_indent = None
        while open_nodes[1:] and open_nodes[-1][0].startswith(indent):
            sibling_indent = open_nodes.pop()[0]
        if open_nodes:
            above, parent = open_nodes[-1]
            if not indent.startswith(above) or indent == above or sibling_indent not in (None, indent):
                raise ValueError(f"line {n}, {brief(content)}, is not under a parent, in line with its siblings.")
            parent.append(node)
        open_nodes.append((indent, node))
    return open_nodes[0][1] if open_nodes else text


def _check_visits(nodes: list[Counted]) -> None:
    """Refuse a node with fewer visits than its children, and work out the root's wins if they were left out."""
    for node in nodes:
        lost, below = node.children_counts()
        if below > node.visits:
            raise ValueError(f"{node.name} has {node.visits} visits, too few for the {below} of its children.")
        if node.wins == _UNKNOWN_WINS:
            if below < node.visits:
                raise ValueError(f"the root's wins do not follow from its children's. Write it as wins/{node.visits}.")
            node.wins = lost


def _check_wins(nodes: list[Counted]) -> None:
    for node in nodes:
        lost, below = node.children_counts()
        if not lost - 1e-9 <= node.wins <= lost + node.visits - below + 1e-9:
            raise ValueError(
                f"{node.name} has {number(node.wins)} wins, but its children lost {number(lost)} of their {below} "
                "visits. Each node must count the wins of the player who moved into it. If yours all count one "
                "player's, write visits − wins on every other level."
            )


def random_counted(seed: int) -> Iterator[Counted]:
    """Trees whose counts fit together. Only `Random.random` is used, so a seed gives the same in every release."""
    random = Random(f"mcts {seed}").random

    def node(ply: int) -> Counted:
        has_children = ply < 2 or (ply == 2 and random() < 0.3)
        if not has_children:
            visits = 1 + int(random() * 12)
            return Counted("", int(random() * (visits + 1)), visits)
        children = [node(ply + 1) for _ in range(3 if ply == 0 else 2)]
        own_visits = 1 if ply > 0 else 0  # Below the root, a node's first rollout starts from the node itself.
        own_wins = 1 if own_visits and random() < 0.5 else 0
        wins = sum(child.visits - child.wins for child in children) + own_wins
        return Counted("", wins, sum(child.visits for child in children) + own_visits, children)

    while True:
        root = node(0)
        for each, name in zip(root.by_rows(), letter_names(), strict=False):
            each.name = name
        yield root
