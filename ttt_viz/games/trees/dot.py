"""Read the part of Graphviz's DOT language that a game tree needs. What would change the tree unseen is refused."""

import re
from itertools import pairwise

from ...core.game import MAX, Player
from .draft import Draft, TextPosition, check_size, refusal
from .edges import Graph, draft_of_graph
from .kinds import hinted_kinds
from .line import Span, on_one_line

HEADER = re.compile(r'(?:/\*.*?\*/\s*+)?(?:strict\s++)?(?:di)?graph(?:\s++\w++|\s*+"[^"\n]*+")?\s*+\{', re.I | re.S)
_TOKEN = re.compile(
    r"""(?:\s++|(?:\#|//)[^\n]*+|/\*.*?\*/)*+
    (?: "(?P<quoted>(?:[^"\\]|\\.)*+)" | (?P<mark>->|--|[{}\[\];,=]) | (?P<word>[-−]?[\w.∞]++) | (?P<stray>.) | $)""",
    re.VERBOSE | re.DOTALL,
)
_SETTING = re.compile(r"\s*+=")
_LOOKS = re.compile(
    r"\w*color\w*|font\w+|label(?:font\w+|distance|angle|loc)|arrow\w+|style|penwidth|width|height|fixedsize|margin"
    r"|peripheries|tooltip|group|minlen|(?:head|tail)port|pos|regular|ordering"
)


def read_dot(text: str, start: int, chance_root: bool) -> Draft:
    """The draft of the graph whose statements begin at `start`, after its opening brace."""
    parser = _Parser(on_one_line(text, r"\\[nlr]"), start)
    parser.block({})
    if parser.token.lastgroup:
        raise refusal(parser.place, "more follows the end of the graph. Remove it.")
    return draft_of_graph(parser.graph, chance_root)


def _check_title(title: Span, may_say: tuple[Player, ...] = (MAX,)) -> None:
    if set(hinted_kinds(title.written)) - set(may_say):
        raise refusal(title.place, "the title of a graph does not say who moves. Put that in the nodes' labels.")


class _Parser:
    def __init__(self, text: str, start: int) -> None:
        self.text, self.graph, self.depth = text, Graph(by_id=True), 0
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
        kind = self.token.lastgroup
        if kind not in ("word", "quoted"):
            found = f"{self.token[kind]} is not read here" if kind else "the graph is never closed"
            raise refusal(self.place, f'{found}. Write statements such as A -> B; B [label="MIN"]; and end with }}.')
        span = Span(self.text, self.token.start(kind), self.token[kind]).cut(0)
        self.token = next(self.tokens)
        return span

    def block(self, defaults: dict[str, Span]) -> list[Span]:
        """The statements up to the closing brace. Returns the nodes that they name."""
        self.depth += 1
        check_size(plies=self.depth, place=self.place)
        defaults, named = dict(defaults), []
        while not self.take("}"):
            if not self.take(";", ","):
                named += self.statement(defaults)
        self.depth -= 1
        return named

    def statement(self, defaults: dict[str, Span]) -> list[Span]:
        keyword = (self.token["word"] or "").lower()
        if keyword in ("graph", "node", "edge"):
            self.word()
            attributes = self.attributes(keyword)
            defaults.update(attributes if keyword == "node" else {})
            if keyword == "edge" and "label" in attributes:
                raise refusal(attributes["label"].place, "a label for all edges is not read. Put it on each edge.")
            return []
        if self.token["word"] and _SETTING.match(self.text, self.token.end()):
            name, _, setting = self.word(), self.take("="), self.word()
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
                self.describe(node, attributes)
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
                self.describe(node, defaults)
        return nodes

    def describe(self, node: Span, attributes: dict[str, Span]) -> None:
        if "label" in attributes and attributes["label"].written != r"\N":
            self.graph.labels[node.written] = attributes["label"]
        if "shape" in attributes:
            self.graph.shapes[node.written] = attributes["shape"].written

    def attributes(self, of: str) -> dict[str, Span]:
        found = {}
        while self.take("["):
            while not self.take("]"):
                name, _, setting = self.word(), self.take("="), self.word()
                known = name.written in ("label", "shape") or _LOOKS.fullmatch(name.written)
                if of != "graph" and (not known or setting.written == "invis"):
                    cause = f"{name.written}={setting.written} is not read. Remove it: only labels and shapes count"
                    raise refusal(name.place, f'{cause}, as in [label="MIN B: 4"] on a node, [label="0.5"] on an edge.')
                found[name.written] = setting
                self.take(",", ";")
        return found
