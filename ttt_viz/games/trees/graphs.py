"""Read a tree that is written as nodes and edges: a plain list of edges, Graphviz's DOT, or a Mermaid flowchart.

Each of the three parsers fills a `_Graph`, and `_draft_of_graph` makes the tree of that. Only the part of DOT and
Mermaid that a game tree needs is read. Whatever else could change the tree unseen is refused.
"""

import re
from dataclasses import dataclass, field
from itertools import chain, pairwise
from typing import NamedTuple

from ...core.game import CHANCE, MAX, MIN, Player
from .draft import Branch, Draft, root_among
from .kinds import hinted_kinds, stated_kind
from .outline import ARROW, LINE, Span, check_one_or_two, read_edge, read_node, span_of
from .places import TextPosition, refusal, skip
from .size import check_size
from .values import number_in, read_number, read_unknown

_SHAPES = {"triangle": MAX, "invtriangle": MIN, "circle": CHANCE}
_KIND_AS_VALUE = re.compile(r"[:=]([^:=]{1,40})$")  # B: MIN


class _Edge(NamedTuple):
    """An edge as it is written."""

    source: Span
    target: Span
    label: Span | None = None


@dataclass
class _Graph:
    """Nodes and edges as they are written. The dicts go by a node's id."""

    by_id: bool  # Whether "MIN B" and "B" are two nodes, as in DOT, or one.
    nodes: list[Span] = field(default_factory=list)
    edges: list[_Edge] = field(default_factory=list)
    labels: dict[str, Span] = field(default_factory=dict)
    shapes: dict[str, str] = field(default_factory=dict)
    kinds: dict[str, Player] = field(default_factory=dict)

    def link(self, sources: list[Span], targets: list[Span], label: Span | None = None) -> None:
        """Add an edge from each source to each target."""
        check_size(len(self.edges) + len(sources) * len(targets))
        self.edges += [_Edge(source, target, label) for source in sources for target in targets]


def _draft_of_graph(graph: _Graph, chance_root: bool) -> Draft:
    """The tree whose nodes have their children in the order of the edges."""
    nodes = _Nodes(graph)
    for span in graph.nodes:
        nodes.read(span)
    ends = []  # For each edge: the parent, the child, and any probability that is written with the child.
    for edge in graph.edges:
        parent, _ = nodes.read(edge.source)
        ends.append((parent, *nodes.read(edge.target, under_chance=parent.player is CHANCE)))
    if not nodes.table:
        raise ValueError("the graph has no nodes. Write edges such as A -> B and B -> 3.")
    inner = {parent for parent, _, _ in ends}
    _read_shapes({draft: graph.shapes.get(key, "") for key, draft in nodes.table.items() if draft in inner})
    children = {child for _, child, _ in ends}
    orphans = [draft for draft in nodes.table.values() if draft not in children]
    if chance_root and orphans:
        orphans[0].player = orphans[0].player or CHANCE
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

    def __init__(self, graph: _Graph) -> None:
        self.graph = graph
        self.table: dict[str, Draft] = {}
        self.with_rows: set[Draft] = set()  # Those whose children stand in a row, as in "B: [3, 5]".
        self.sources = {edge.source.written for edge in graph.edges}
        # Once a number has children or a label, the numbers are ids. Otherwise each is a leaf with that value.
        ids = [*self.sources, *graph.labels]
        if not graph.by_id:
            ids += [re.split("[:=]", span.written)[0] for span in graph.nodes]
        self.numbered = any(number_in(name) is not None for name in ids)

    def read(self, span: Span, under_chance: bool = False) -> tuple[Draft, float | None]:
        """The node, and the probability of the move to it if the mention has one."""
        key = span.written
        if self.graph.by_id and key in self.table:
            return self.table[key], None
        said, chance = self._said(span, under_chance)
        if said.name is None and said.player is None and not said.edges and key not in self.graph.labels:
            return said, chance  # A number or an unknown.
        if not self.graph.by_id:
            if said.name is None and said.edges:
                remedy = "Write B -> 3, 5, with no brackets; or for a tuple of utilities, B -> D and D: (3, 5)."
                raise refusal(span.place, f"are these its children, or one child? {remedy}")
            key = said.name or str(said.player)
        node = self.table.setdefault(key, Draft(name=said.name, place=span.place, shared=True))
        said.player = said.player or self.graph.kinds.get(key)
        for earlier, now in ((node.player, said.player), (node.value, said.value)):
            if earlier is not None and now is not None and earlier != now:
                raise refusal(span.place, f"{key} is {earlier} elsewhere. Give two nodes two names.")
        node.player = said.player or node.player
        node.value = node.value if said.value is None else said.value
        if said.edges:
            if node.edges:
                raise refusal(span.place, f"{key} is given its children twice. Remove one.")
            node.edges, node.bracket = said.edges, said.bracket
            self.with_rows.add(node)
        return node, chance

    def _said(self, span: Span, under_chance: bool) -> tuple[Draft, float | None]:
        """What one mention of a node, or its label, says about it; and any probability that stands there."""
        said = Draft(place=span.place)
        label = self.graph.labels.get(span.written)
        if label is None and self.numbered and read_number(span.written, span.place) is not None:
            said.name = span.written
            return said, None
        line = label or span
        if (last := _KIND_AS_VALUE.search(line.masked)) and (kind := stated_kind(last[1])):
            said.player, line = kind, line.cut(0, last.start())
        chance = read_node(said, line, under_chance and not self.graph.by_id)
        unknown = read_unknown(said.name or "")
        if unknown and said.value is None and not said.edges and span.written not in self.sources:
            said.name, said.value = None, unknown
        if label is not None:
            said.name = said.name or (span.written if read_number(span.written, span.place) is None else None)
            if chance is not None:
                raise refusal(label.place, "a probability belongs on an edge. Move it to the edge's label.")
        return said, chance


def _read_shapes(shapes: dict[Draft, str]) -> None:
    """The lecture's triangles say whose node it is, and so does a circle among them. No other shape does."""
    used = set(shapes.values())
    if len(used) == 1 and len(shapes) > 1:
        return  # One shape for every node is only a matter of looks.
    has_triangles = bool(used & {"triangle", "invtriangle"})
    for draft, shape in shapes.items():
        if draft.player is None and has_triangles:
            draft.player = _SHAPES.get(shape)
    unread = {draft: shape for draft, shape in shapes.items() if draft.player is None}
    may_tell = has_triangles or len(set(unread.values())) > 1
    for draft, shape in unread.items():
        if shape and may_tell:
            cause = f"does the shape of {draft.name or 'this node'} say who moves there?"
            raise refusal(draft.place, f"{cause} Put MAX, MIN or CHANCE in the label of each inner node.")


def _on_one_line(text: str, line_break: str) -> str:
    """A graph's text with no breaks in its labels, and its columns kept. "B<br>4" becomes "B: 4"."""
    value = r"""(?=\s*+[-−+]?(?:[\d./]++|∞|\?\w*+)\s*+["\])}])"""
    text = re.sub(f"(?:{line_break}){value}", lambda found: ":".ljust(len(found[0])), text)
    return re.sub(line_break, lambda found: " " * len(found[0]), text)


# A list of edges.

_SEMICOLON = re.compile(";")
_COMMA = re.compile(r",(?![^\[\]]{0,1000}\]|[^()]{0,1000}\))")
_ROW_AFTER_NAME = re.compile(r"[:=]\s*+[-−+]?[\d./]++\s*+,\s*+[-−+]?[\d.]")
_SPACE = re.compile(r"\s++")
_NUMBERS = re.compile(r"[-−+]?[\d./]++(?:\s++[-−+]?[\d./]++)++")


def read_edge_list(text: str, chance_root: bool) -> Draft:
    """The draft of lines such as "A -> B, C", "B -> 3" and "C: 5"."""
    graph = _Graph(by_id=False)
    for match in LINE.finditer(text):
        for statement in span_of(match).split(_SEMICOLON):
            steps = statement.split(ARROW)
            if len(steps) == 1:
                if statement.masked:
                    graph.nodes.append(statement)
                continue
            for step in steps:
                check_one_or_two(step)
                if _ROW_AFTER_NAME.search(step.masked):
                    raise refusal(step.place, "whose leaves are these? Write 'A -> B' and 'B -> 3, 5' on two lines.")
            rows = [step.split(_SPACE if _NUMBERS.fullmatch(step.masked) else _COMMA) for step in steps]
            for node in chain(*rows):
                if not node.masked:
                    raise refusal(node.place, "a node is missing here. Write an edge as A -> B.")
            for sources, targets in pairwise(rows):
                graph.link(sources, targets)
    return _draft_of_graph(graph, chance_root)


# DOT.

DOT_HEADER = re.compile(r'(?:/\*.*?\*/\s*+)?(?:strict\s++)?(?:di)?graph(?:\s++\w++|\s*+"[^"\n]*+")?\s*+\{', re.I | re.S)
_TOKEN = re.compile(
    r"""(?:\s++|(?:\#|//)[^\n]*+|/\*.*?\*/)*+
    (?: "(?P<quoted>(?:[^"\\]|\\.)*+)" | (?P<mark>->|--|[{}\[\];,=]) | (?P<word>[-−]?[\w.∞]++(?:/\d++)?|\?\w*+)
      | (?P<stray>.) | $)""",
    re.VERBOSE | re.DOTALL,
)
_SETTING = re.compile(r"\s*+=")
_LOOKS = re.compile(  # Attributes that cannot change the tree.
    r"\w*color\w*|font\w+|label(?:font\w+|distance|angle|loc)|arrow\w+|style|penwidth|width|height|fixedsize|margin"
    r"|peripheries|tooltip|group|minlen|(?:head|tail)port|pos|regular|ordering"
)


def read_dot(text: str, start: int, chance_root: bool) -> Draft:
    """The draft of the graph whose statements begin at `start`, after its opening brace."""
    parser = _DotParser(_on_one_line(text, r"\\[nlr]"), start)
    parser.block({})
    if parser.token.lastgroup:
        raise refusal(parser.place, "more follows the end of the graph. Remove it.")
    return _draft_of_graph(parser.graph, chance_root)


def _check_title(title: Span, may_say: tuple[Player, ...] = (MAX,)) -> None:
    """Refuse a title that speaks of any player but those that it `may_say`."""
    if set(hinted_kinds(title.written)) - set(may_say):
        raise refusal(title.place, "the title of a graph does not say who moves. Put that in the nodes' labels.")


class _DotParser:
    """A recursive descent parser, with a method for each part of the language. `token` is the next to be read."""

    def __init__(self, text: str, start: int) -> None:
        self.text, self.graph, self.depth = text, _Graph(by_id=True), 0
        self.tokens = _TOKEN.finditer(text, start)
        self.token = next(self.tokens)

    @property
    def place(self) -> TextPosition:
        return TextPosition(self.text, self.token.start(self.token.lastgroup or 0))

    def take(self, *marks: str) -> bool:
        """Pass the next token if it is one of these marks."""
        if found := self.token["mark"] in marks:
            self.token = next(self.tokens)
        return found

    def word(self) -> Span:
        """Pass the next token, which must be a word or a quotation, and return it."""
        kind = self.token.lastgroup
        if kind not in ("word", "quoted"):
            found = f"{self.token[kind]} is not read here" if kind else "the graph is never closed"
            raise refusal(self.place, f'{found}. Write statements such as A -> B; B [label="MIN"]; and end with }}.')
        span = Span(self.text, self.token.start(kind), self.token[kind]).cut(0)
        self.token = next(self.tokens)
        return span

    def assignment(self) -> tuple[Span, Span]:
        """Pass name=setting, and return the two."""
        name = self.word()
        self.take("=")
        return name, self.word()

    def block(self, defaults: dict[str, Span]) -> list[Span]:
        """Read the statements up to the closing brace, and return the nodes that they name."""
        self.depth += 1
        check_size(plies=self.depth, place=self.place)
        defaults, named = dict(defaults), []
        while not self.take("}"):
            if not self.take(";", ","):
                named += self.statement(defaults)
        self.depth -= 1
        return named

    def statement(self, defaults: dict[str, Span]) -> list[Span]:
        """Read one statement, and return the nodes that it names. `defaults` are the attributes for new nodes."""
        keyword = (self.token["word"] or "").lower()
        if keyword in ("graph", "node", "edge"):
            self.word()
            attributes = self.attributes(keyword)
            if keyword == "node":
                defaults.update(attributes)
            if keyword == "edge" and "label" in attributes:
                raise refusal(attributes["label"].place, "a label for all edges is not read. Put it on each edge.")
            return []
        if self.token["word"] and _SETTING.match(self.text, self.token.end()):
            name, setting = self.assignment()
            if name.written == "label":
                _check_title(setting)
            if name.written == "rank":
                defaults["rank"] = setting
            return []
        rows = [self.nodes(defaults)]
        while self.take("->", "--"):
            rows.append(self.nodes(defaults))
        attributes = self.attributes("edge" if len(rows) > 1 else "node")
        if len(rows) > 1 and "rank" in defaults:
            raise refusal(defaults["rank"].place, "is this edge within one rank a move, or only layout? Remove it.")
        for sources, targets in pairwise(rows):
            self.graph.link(sources, targets, attributes.get("label"))
        if len(rows) == 1:
            for node in rows[0]:
                self.apply(node, attributes)
        return [node for row in rows for node in row]

    def nodes(self, defaults: dict[str, Span]) -> list[Span]:
        """One node, several with commas between them, or a group in braces."""
        if self.token["word"] == "subgraph":
            self.word()
            if not self.token["mark"]:
                _check_title(self.word(), may_say=())
        if self.take("{"):
            return self.block(defaults)
        nodes = [self.word()]
        while self.take(","):
            nodes.append(self.word())
        for node in nodes:
            if node.written not in self.graph.shapes:  # Defaults hold for the nodes that are new after them.
                self.graph.shapes[node.written] = ""
                self.graph.nodes.append(node)
                self.apply(node, defaults)
        return nodes

    def apply(self, node: Span, attributes: dict[str, Span]) -> None:
        if "label" in attributes and attributes["label"].written != r"\N":
            self.graph.labels[node.written] = attributes["label"]
        if "shape" in attributes:
            self.graph.shapes[node.written] = attributes["shape"].written

    def attributes(self, of: str) -> dict[str, Span]:
        """Read the [name=setting, ...] of a "graph", a "node" or an "edge"."""
        found = {}
        while self.take("["):
            while not self.take("]"):
                name, setting = self.assignment()
                known = name.written in ("label", "shape") or _LOOKS.fullmatch(name.written)
                if of != "graph" and (not known or setting.written == "invis"):
                    cause = f"{name.written}={setting.written} is not read. Remove it: only labels and shapes count"
                    raise refusal(name.place, f'{cause}, as in [label="MIN B: 4"] on a node, [label="0.5"] on an edge.')
                found[name.written] = setting
                self.take(",", ";")
        return found


# Mermaid.

MERMAID_HEADER = re.compile(r"(?:%%[^\n]*+\s++)*+(?:graph|flowchart)[ \t]++(?:T[DB]|BT|LR|RL)\b")
_BETWEEN = re.compile(r"(?:[\s;]++|%%[^\n]*+|(?:classDef|style|linkStyle|direction)[ \t][^\n]*+)*+")
_CLASS = re.compile(r"class[ \t]++([\w, ]+)[ \t]([\w-]++)")
_NODE = re.compile(
    r"""[ \t]*+(?P<id>-?\d++(?:[./]\d++)?(?!\w)|\w++|\?\w*+)
    (?:(?P<shape>[(\[{]{1,3}+[/\\]?|>)(?:"(?P<quoted>[^"\n]*+)"|(?P<label>[^()\[\]{}\n]{0,1000}?))[/\\]?[)\]}]{1,3})?
    (?::::(?P<class>\w++))?[ \t]*+""",
    re.VERBOSE,
)
_LINK = re.compile(
    r"""(?:-{2,}+>|-{3,}+|={2,}+>|={3,}+|-\.++->?
      | (?:--|==|-\.)[ \t]*+(?P<inside>[^\n]{1,200}?)[ \t]*+(?:--+>|---|==+>|\.->))
    (?:[ \t]*+\|(?P<after>[^|\n]*+)\|)?""",
    re.VERBOSE,
)


def read_mermaid(text: str, at: int, chance_root: bool) -> Draft:
    """The draft of the flowchart whose statements begin at `at`."""
    text, graph = _on_one_line(text, r"<br ?/?>|\\n"), _Graph(by_id=True)
    while (at := skip(_BETWEEN, text, at)) < len(text):
        if classes := _CLASS.match(text, at):
            for name in classes[1].replace(",", " ").split():
                _note_class(graph, name, classes[2])
            at = classes.end()
            continue
        sources, at = _mermaid_nodes(graph, text, at)
        while link := _LINK.match(text, at):
            targets, at = _mermaid_nodes(graph, text, link.end())
            graph.link(sources, targets, _mermaid_label(link, "inside", "after"))
            sources = targets
        if text[at : at + 1] not in ("", "\n", ";", "%"):
            raise _not_read(text, at)
    return _draft_of_graph(graph, chance_root)


def _mermaid_nodes(graph: _Graph, text: str, at: int) -> tuple[list[Span], int]:
    """Read nodes such as B[MIN] & C[MIN] into the graph. Returns their ids, and the offset where they end."""
    nodes = []
    while node := _NODE.match(text, at):
        nodes.append(Span(text, node.start("id"), node["id"]))
        graph.nodes.append(nodes[-1])
        if node["shape"] not in (None, "["):  # A rectangle is the default.
            graph.shapes[node["id"]] = node["shape"]
        if label := _mermaid_label(node, "quoted", "label"):
            graph.labels[node["id"]] = label
        _note_class(graph, node["id"], node["class"] or "")
        if not text.startswith("&", node.end()):
            return nodes, node.end()
        at = node.end() + 1
    raise _not_read(text, at)


def _mermaid_label(match: re.Match[str], *groups: str) -> Span | None:
    """The text of the first of these groups that matched, without its quotes."""
    for group in groups:
        if (words := match[group]) is not None:
            label = Span(match.string, match.start(group), words)
            is_quoted = len(words) > 1 and words[0] == words[-1] == '"'
            return label.cut(1, -1) if is_quoted else label.cut(0)
    return None


def _note_class(graph: _Graph, node: str, name: str) -> None:
    if kind := stated_kind(name):
        graph.kinds[node] = kind
    elif hinted_kinds(name):
        raise ValueError(f"does the class {name} say who moves at {node}? Call it max, min or chance, or rename it.")


def _not_read(text: str, at: int) -> ValueError:
    cause = "this part of the flowchart is not read. Keep to lines such as A[MAX] -->|left| B[3], with no subgraphs."
    return refusal(TextPosition(text, at), cause)
