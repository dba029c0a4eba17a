"""Read a list of edges, one a line, and make a tree of any graph's nodes and edges."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from ...core.game import CHANCE, MAX, MIN, Player
from .draft import Branch, Draft, check_size, refusal, root_among
from .kinds import stated_kind
from .line import ARROW, Span, check_one_or_two, read_edge, read_node, span_of
from .outline import LINE
from .values import number_in, read_number, read_unknown

_SHAPES = {"triangle": MAX, "invtriangle": MIN, "circle": CHANCE}
_SEMICOLON = re.compile(";")
_COMMA = re.compile(r",(?![^\[\]]{0,1000}\]|[^()]{0,1000}\))")
_ROW_AFTER_NAME = re.compile(r"[:=]\s*+[-−+]?[\d./]++\s*+,\s*+[-−+]?[\d.]")
_SPACE = re.compile(r"\s++")
_NUMBERS = re.compile(r"[-−+]?[\d./]++(?:\s++[-−+]?[\d./]++)++")
_KIND_AS_VALUE = re.compile(r"[:=]([^:=]{1,40})$")  # B: MIN


class Edge(NamedTuple):
    """An edge as it is written."""

    source: Span
    target: Span
    label: Span | None = None


@dataclass
class Graph:
    """Nodes and edges as they are written. The dicts go by a node's id."""

    by_id: bool  # Whether "MIN B" and "B" are two nodes, as in DOT, or one.
    nodes: list[Span] = field(default_factory=list)
    edges: list[Edge] = field(default_factory=list)
    labels: dict[str, Span] = field(default_factory=dict)
    shapes: dict[str, str] = field(default_factory=dict)
    kinds: dict[str, Player] = field(default_factory=dict)

    def link(self, sources: list[Span], targets: list[Span], label: Span | None = None) -> None:
        """Add an edge from each source to each target."""
        check_size(len(self.edges) + len(sources) * len(targets))
        self.edges += [Edge(source, target, label) for source in sources for target in targets]


def read_edge_list(text: str, chance_root: bool) -> Draft:
    """The draft of lines such as "A -> B, C", "B -> 3" and "C: 5"."""
    graph = Graph(by_id=False)
    for match in LINE.finditer(text):
        for statement in span_of(text, match.start(3), match[3]).split(_SEMICOLON):
            steps = statement.split(ARROW)
            if len(steps) == 1:
                graph.nodes += [statement] if statement.masked else []
                continue
            for step in steps:
                check_one_or_two(step)
            if row := next((step for step in steps if _ROW_AFTER_NAME.search(step.masked)), None):
                raise refusal(row.place, "whose leaves are these? Write 'A -> B' and 'B -> 3, 5' on two lines.")
            rows = [step.split(_SPACE if _NUMBERS.fullmatch(step.masked) else _COMMA) for step in steps]
            if empty := next((end for row in rows for end in row if not end.masked), None):
                raise refusal(empty.place, "a node is missing here. Write an edge as A -> B.")
            for sources, targets in pairwise(rows):
                graph.link(sources, targets)
    return draft_of_graph(graph, chance_root)


def draft_of_graph(graph: Graph, chance_root: bool) -> Draft:
    """The tree whose nodes have their children in the order of the edges."""
    nodes = _Nodes(graph)
    for span in graph.nodes:
        nodes.read(span)
    ends = [(nodes.read(edge.source)[0], *nodes.read(edge.target)) for edge in graph.edges]
    if not nodes.table:
        raise ValueError("the graph has no nodes. Write edges such as A -> B and B -> 3.")
    inner = {parent for parent, _, _ in ends}
    _read_shapes({draft: graph.shapes.get(key, "") for key, draft in nodes.table.items() if draft in inner})
    children = {child for _, child, _ in ends}
    if chance_root and (first := next((draft for draft in nodes.table.values() if draft not in children), None)):
        first.player = first.player or CHANCE
    seen = set()
    for edge, (parent, child, chance) in zip(graph.edges, ends, strict=True):
        label, labelled_chance = read_edge(edge.label, parent.player is CHANCE) if edge.label else (None, None)
        branch = Branch(child, label, chance if labelled_chance is None else labelled_chance)
        if (parent, branch) in seen or parent in nodes.with_rows:
            cause = f"{edge.source.written} -> {edge.target.written} is given twice, or adds to a row of leaves."
            raise refusal(edge.target.place, f"{cause} Write each edge once, and give each node a name of its own.")
        seen.add((parent, branch))
        parent.edges.append(branch)
    return root_among(nodes.table.values(), children)


class _Nodes:
    """The nodes of a graph. Each mention of one may add its kind, its value or its leaves."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.table: dict[str, Draft] = {}
        self.with_rows: set[Draft] = set()
        self.sources = {edge.source.written for edge in graph.edges}
        # Once a number has children or a label, the numbers are ids. Otherwise each is a leaf with that value.
        ids = [*(edge.source.written for edge in graph.edges), *graph.labels]
        ids += [re.split("[:=]", span.written)[0] for span in graph.nodes if not graph.by_id]
        self.numbered = any(number_in(name) is not None for name in ids)

    def read(self, span: Span) -> tuple[Draft, float | None]:
        """The node, and the probability of the move to it if the mention has one."""
        key = span.written
        if self.graph.by_id and key in self.table:
            return self.table[key], None
        if (unknown := read_unknown(key)) and not self.graph.by_id and key not in self.sources:
            return Draft(unknown, place=span.place), None
        said, chance = self._said(span)
        if said.name is None and said.player is None and not said.edges and key not in self.graph.labels:
            return said, chance  # A number.
        if not self.graph.by_id:
            if said.name is None and said.edges:
                remedy = "Write B -> 3, 5, with no brackets; or for a tuple of utilities, B -> D and D: (3, 5)."
                raise refusal(span.place, f"are these its children, or one child? {remedy}")
            key = said.name or str(said.player)
        node = self.table.setdefault(key, Draft(name=said.name, place=span.place, shared=True))
        said.player = said.player or self.graph.kinds.get(key)
        for part in ("player", "value"):
            if getattr(said, part) is not None:
                if getattr(node, part) not in (None, getattr(said, part)):
                    raise refusal(span.place, f"{key} is {getattr(node, part)} elsewhere. Give two nodes two names.")
                setattr(node, part, getattr(said, part))
        if said.edges:
            if node.edges:
                raise refusal(span.place, f"{key} is given its children twice. Remove one.")
            node.edges, node.bracket = said.edges, said.bracket
            self.with_rows.add(node)
        return node, chance

    def _said(self, span: Span) -> tuple[Draft, float | None]:
        said = Draft(place=span.place)
        label = self.graph.labels.get(span.written)
        if label is None and self.numbered and read_number(span.written, span.place) is not None:
            said.name = span.written
            return said, None
        line = label or span
        if (last := _KIND_AS_VALUE.search(line.masked)) and (kind := stated_kind(last[1])):
            said.player, line = kind, line.cut(0, last.start())
        chance = read_node(said, line)
        if label is not None:
            said.name = said.name or (span.written if read_number(span.written, span.place) is None else None)
            if chance is not None:
                raise refusal(label.place, "a probability belongs on an edge. Move it to the edge's label.")
        return said, chance


def _read_shapes(shapes: dict[Draft, str]) -> None:
    """The lecture's triangles say whose node it is, and so does a circle among them. No other shape does."""
    used = set(shapes.values())
    if len(used) == 1 < len(shapes):
        return
    for draft, shape in shapes.items():
        if draft.player is None and used & {"triangle", "invtriangle"}:
            draft.player = _SHAPES.get(shape)
    unread = {draft: shape for draft, shape in shapes.items() if draft.player is None}
    for draft, shape in unread.items():
        if shape and (len(set(unread.values())) > 1 or used & {"triangle", "invtriangle"}):
            cause = f"does the shape of {draft.name or 'this node'} say who moves there?"
            raise refusal(draft.place, f"{cause} Put MAX, MIN or CHANCE in the label of each inner node.")
