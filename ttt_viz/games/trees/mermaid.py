"""Read a Mermaid flowchart."""

import re

from .draft import Draft, TextPosition, refusal
from .edges import Graph, draft_of_graph
from .kinds import hinted_kinds, stated_kind
from .line import Span, on_one_line

HEADER = re.compile(r"(?:%%[^\n]*+\s++)*+(?:graph|flowchart)[ \t]++(?:T[DB]|BT|LR|RL)\b")
_BETWEEN = re.compile(r"(?:[\s;]++|%%[^\n]*+|(?:classDef|style|linkStyle|direction)[ \t][^\n]*+)*+")
_CLASS = re.compile(r"class[ \t]++([\w, ]+)[ \t]([\w-]++)")
_NODE = re.compile(
    r"""[ \t]*+(?P<id>-?\d++(?:\.\d++)?(?!\w)|\w++)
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
    text, graph = on_one_line(text, r"<br ?/?>|\\n"), Graph(by_id=True)
    while (between := _BETWEEN.match(text, at)) and (at := between.end()) < len(text):
        if classes := _CLASS.match(text, at):
            for name in classes[1].replace(",", " ").split():
                _note_class(graph, name, classes[2])
            at = classes.end()
            continue
        sources, at = _nodes(graph, text, at)
        while link := _LINK.match(text, at):
            targets, at = _nodes(graph, text, link.end())
            graph.link(sources, targets, _label(link, "inside", "after"))
            sources = targets
        if text[at : at + 1] not in ("", "\n", ";", "%"):
            raise _not_read(text, at)
    return draft_of_graph(graph, chance_root)


def _nodes(graph: Graph, text: str, at: int) -> tuple[list[Span], int]:
    """B[MIN] & C[MIN], and where that ends."""
    nodes = []
    while node := _NODE.match(text, at):
        nodes.append(Span(text, node.start("id"), node["id"]))
        graph.nodes.append(nodes[-1])
        if node["shape"] not in (None, "["):  # A rectangle is the default.
            graph.shapes[node["id"]] = node["shape"]
        if label := _label(node, "quoted", "label"):
            graph.labels[node["id"]] = label
        _note_class(graph, node["id"], node["class"] or "")
        if not text.startswith("&", node.end()):
            return nodes, node.end()
        at = node.end() + 1
    raise _not_read(text, at)


def _label(match: re.Match[str], *groups: str) -> Span | None:
    for group in groups:
        if (words := match[group]) is not None:
            quoted = len(words) > 1 and words[0] == words[-1] == '"'
            return Span(match.string, match.start(group) + quoted, words[1:-1] if quoted else words).cut(0)
    return None


def _note_class(graph: Graph, node: str, name: str) -> None:
    if kind := stated_kind(name):
        graph.kinds[node] = kind
    elif hinted_kinds(name):
        raise ValueError(f"does the class {name} say who moves at {node}? Call it max, min or chance, or rename it.")


def _not_read(text: str, at: int) -> ValueError:
    cause = "this part of the flowchart is not read. Keep to lines such as A[MAX] -->|left| B[3], with no subgraphs."
    return refusal(TextPosition(text, at), cause)
