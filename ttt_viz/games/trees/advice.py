"""What to write in place of a form that is not read."""

import re

_LISTS = "[[3, 5], [2, 9]]"
_FORMS = (
    (r"^\s*<(?!\?php)[?\w]", "XML", "Indent the nodes as an outline, a line each, such as 'MIN B' or 'D: 3'."),
    (
        r"\\(?:begin|Tree|node|documentclass)|\[\.\w+\s|\\(?:min|max)\b",
        "LaTeX",
        f"Keep only the brackets and the leaves: {_LISTS}.",
    ),
    (r"^\*\*+ ", "an outline with stars for depth", "Indent each line below its parent, in place of the stars."),
    (r"^\s*@start", "PlantUML", "Keep only the edges, a line each, such as 'A -> B' and 'B -> 3'."),
    (r"^\s*(?:mindmap|stateDiagram)", "Mermaid", "Only its flowcharts are read: 'graph TD', then 'A --> B'."),
    (r"^\s*;|^\s*'?\(.*\s;", "Lisp with comments", "Remove them, or start them with #."),
    (r"/\*|\(\*|(?:^|[\])};])\s*(?:--|%) \w", "code with comments", "Remove them, or start them with # or //."),
    (r"\A\s*\(.*[\w)]:[\d.-].*\)\w*;\s*\Z|\A\s*\(.*\)[^\W\d].*;\s*\Z", "Newick", "Put names first: ['B', 3, 5]."),
    (r"^\s*\[+[\w.]+\]+\s*\n\s*\w+ *=", "TOML", "Write an adjacency dict: {'A': ['B', 'C'], 'B': [3, 5], ...}."),
    (
        r"^\s*-? *(?:children|name|type):|^\s*- - |\A---",
        "YAML",
        "Convert it to JSON, or drop the field names to leave an outline, with lines such as 'MIN B' or 'D: 3'.",
    ),
    (
        r"^[ /\\|_]*/[ /\\|_]*\\[ /\\|_]*$",
        "a drawing",
        f"Write its leaves in lists, {_LISTS}, or use Tree.from_leaves.",
    ),
    (
        r"^\s*\|.*\|\s*\n\s*\|[-:| ]+$|\A[^\n\[({:>→]*\w[,\t;][^\n\[({]*\n[^\s\[({][^\n\[({]*[,\t;]",
        "a table",
        "Write an edge for each row, a line each, such as 'A -> B' and 'B -> 3'.",
    ),
    (
        r"\A(?:\w+ *[:=]? *[^\W\d]\w*(?:[ ,]+\w+)*\n){2}"
        r"|\[\s*\(['\"]\w+['\"], *['\"]\w+['\"]\)|\b[A-Z]-[A-Z],|^\w+ -> \w+(?: \w+)+$",
        "a list of edges",
        "Write a line for each node, with an arrow and commas: 'A -> B, C', 'B -> 3'.",
    ),
    (
        r"^\s*\(?(?:def|define|class|import|from|let|val|var|const|public|struct|enum|fn|func|data|type) \w"
        r"|\bnew \w|\w\.\w+\(|::|^>>> |^print\(|^[\w.]+ *=[^>][\s\S]*^[\w.]+ *=[^>]|\)\.$"
        r"|^Node \d|:=|<\?php|^(?:export|local|my) |^\(def|=> |\w ?[\[{]\s*[A-Za-z]+ ?[\[{(]|[\[{]:\w",
        "a program",
        f"It is never run. Paste one tree alone, as lists: {_LISTS}.",
    ),
)


def advice_for(text: str) -> str:
    """A sentence or two to add to a refusal, if the text is in a form that can be told."""
    start = text[:2_000]
    for pattern, form, advice in _FORMS:
        if re.search(pattern, "\n".join(line[:200] for line in start.strip().split("\n")) + "\n", re.MULTILINE):
            return f" This looks like {form}. {advice}"
    return ""
