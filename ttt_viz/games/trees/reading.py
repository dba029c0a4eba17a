"""From a file or a pasted text to a draft: decode it, tidy it, and see which kind of text it is."""

import os
import re
import unicodedata
from itertools import islice
from typing import Any

from ...core.errors import InCode, InputError
from ...core.files import as_text, read_up_to
from ...core.limits import MAX_TREE_TEXT, LimitError
from ...core.text import brief
from ..named import game_named
from .brackets import Word, makes_list, read_brackets, read_items
from .cs188 import read_cs188
from .draft import Draft, Form
from .graphs import DOT_HEADER, MERMAID_HEADER, read_dot, read_edge_list, read_mermaid
from .kinds import USUAL, Vocabulary, stated_kind
from .nested import read_nested
from .outline import ARROW, LINE, read_outline, span_of
from .places import TextPosition, place_of, refusal, skip
from .size import check_size_of_text
from .values import not_a_number, read_unknown

# What word processors and slides put in place of what was typed, and the lines that `tree` draws.
_PLAIN = str.maketrans(
    {
        **dict.fromkeys("‘’‚‛", "'"),
        **dict.fromkeys("“”„‟«»", '"'),
        **dict.fromkeys("‐‑‒–—﹣－", "-"),
        **dict.fromkeys("\u00a0\u2002\u2003\u2007\u2008\u2009\u200a\u202f\u3000│├└─", " "),
        **dict.fromkeys("\r\v\f\x85\u2028\u2029", "\n"),
        **dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060\u00ad\x1a"),
        **dict(zip("，：（）［］", ",:()[]", strict=True)),
    }
)
_FENCE = re.compile(r"^[ \t]*+(?:```|~~~)[\w+-]*+[ \t]*+$", re.MULTILINE)
_DRAWN = re.compile(r"^[ |]*?[|`+\\]--++(?![>-])", re.MULTILINE)  # What `tree` draws where it has only ASCII.
_NOTHING = re.compile(r"(?:\s++|(?:#|//)[^\n]*+)*+")
# "tree = ", and what starts a tree in brackets: a bracket, or a call such as max(.
_ASSIGNMENT = re.compile(r"[^\W\d][\w .:\[\],<>]{0,80}?(?:=|<-)\s*+(?=[\[({]|[\w.]++\()")
_BRACKETS = re.compile(r"'?(?=[\[({])|(?=[^\W\d][\w.]*+\((?P<inside>[^()\n]{0,40}\))?)")
_CALL = re.compile(r"([\w.]++)\(")
_CS188 = re.compile(r'^[ \t]*+(?:successors|start_state|num_agents)[ \t]*+:[ \t]*+"', re.MULTILINE)
_FILE_NAME = re.compile(r"[^\n\[({]{1,200}\.(?:txt|test|json|tree|md|py|ya?ml)\s*+")
_LEAF = r"(?:[-−+]?[\d.][\d./]*+|\?\w*+)"
_ROW = re.compile(rf"{_LEAF}(?:(?:(?:[ \t,;|]++|\n){_LEAF})++|,)[\s,;]*+-?")
# A game as the command line names it: "othello", or "connect4:4453", which would pass for a leaf worth 4453.
_NAMED = re.compile(r"\s*+(?:tv\.)?([\w -]{1,20}+)(?::\S++|\(\))?\s*+")
_COMMENT = re.compile(r"(?:#|//)[^\n]*+")
# Two numbers with no space after their comma, in a row whose other commas have one.
_ONE_TIGHT_COMMA = re.compile(
    r"(?:(?<=\d, )|(?<=\d , ))[-−]?\d++,\d++(?![.\d]|,\d)|(?<![\d.,])\d++,\d++(?= ?, [-−]?\d)"
)
_LONG_DASH = re.compile(r"^[ \t]*+[‐‑‒–—﹣－][ \t]++(?:(?P<number>[\d.])|\S)", re.MULTILINE)
_LONE_NUMBER = re.compile(r"\[\s*+[-−+]?[\d.]++\s*+\]")
# Forms that are not read. These patterns only add a hint to a refusal.
_OTHER_FORMS = {
    "XML": r"^\s*<(?!\?php)[?\w]",
    "LaTeX": r"\\(?:begin|Tree|node|documentclass)|\[\.\w+\s|\\(?:min|max)\b",
    "an outline with stars for depth": r"^\*\*+ ",
    "a diagram that is no flowchart": r"^\s*(?:@start|mindmap|stateDiagram)",
    "code with comments": r"^\s*;|^\s*'?\(.*\s;|/\*|\(\*|(?:^|[\])};])\s*(?:--|%) \w",
    "Newick": r"\A\s*\(.*[\w)]:[\d.-].*\)\w*;\s*\Z|\A\s*\(.*\)[^\W\d].*;\s*\Z",
    "TOML": r"^\s*\[+[\w.]+\]+\s*\n\s*\w+ *=",
    "YAML": r"^\s*-? *(?:children|name|type):|^\s*- - |\A---",
    "a drawing": r"^[ /\\|_]*/[ /\\|_]*\\[ /\\|_]*$",
    "a table": r"^\s*\|.*\|\s*\n\s*\|[-:| ]+$|\A[^\n\[({:>→]*\w[,\t;][^\n\[({]*\n[^\s\[({][^\n\[({]*[,\t;]",
    "a list of edges": r"\A(?!(?i:max|min|chance)\b)(?:\w+(?: *[:=] *| +)[^\W\d]\w*(?:[ ,]+\w+)*\n){2}"
    r"|\[\s*\(['\"]\w+['\"], *['\"]\w+['\"]\)|\b[A-Z]-[A-Z],|^\w+ -> \w+(?: \w+)+$"
    r"|\A\w+ *: *[^\W\d]\w*(?:[ ,]+[^\W\d]\w*)+$",
    "a program": r"^\s*\(?(?:def|define|class|import|from|let|val|var|const|public|struct|enum|fn|func|data|type) \w"
    r"|\bnew \w|\w\.\w+\(|::|^>>> |^print\(|^[\w.]+ *=[^>][\s\S]*^[\w.]+ *=[^>]|\)\.$"
    r"|^Node \d|:=|<\?php|^(?:export|local|my) |^\(def|=> |\w ?[\[{]\s*[A-Za-z]+ ?[\[{(]|[\[{]:\w",
}


def read_text(text: str, chance_root: bool = False, vocabulary: Vocabulary = USUAL) -> Draft:
    """The draft of a tree in any form of text. With `chance_root`, its root is a chance node."""
    text, start = _tidied(text)
    if _CS188.search(text):
        return _in_form(read_cs188(text), "cs188")
    _check_is_a_tree(text, start)
    check_size_of_text(text)
    if header := DOT_HEADER.match(text, start):
        draft = _in_form(read_dot(text, header.end(), chance_root), "dot", header[0])
    elif header := MERMAID_HEADER.match(text, start):
        draft = _in_form(read_mermaid(text, header.end(), chance_root), "mermaid", header[0])
    else:
        try:
            draft = _read_without_header(text, start, chance_root, vocabulary)
        except InputError:
            raise  # Its remedies already say what to write.
        except ValueError as error:
            raise ValueError(f"{error}{_hint_on_converting(text)}") from None
    _check_punctuation(text)
    return draft


def _check_is_a_tree(text: str, start: int) -> None:
    """Refuse the name of a file, the name of a game, and a row of leaves."""
    if _FILE_NAME.fullmatch(text):
        raise InputError(
            f"{brief(text)} looks like the name of a file.", InCode("use Tree.load"), "paste what is in it"
        )
    named = _NAMED.fullmatch(text)
    if named and (game := game_named(named[1].replace(" ", ""))):
        cause = f"{brief(text)} is the name of a game, not a tree."
        raise InputError(
            cause, InCode(f"write tv.{type(game).__name__}(), without quotes"), "write a tree such as [[3, 12], [2, 4]]"
        )
    if _ROW.fullmatch(text, start):
        cause = "these numbers have no brackets to give them a shape."
        remedy = "put brackets round the children of each node, as in [[3, 12], [8, 2]]"
        from_leaves = InCode("use Tree.from_leaves(numbers, branching)")
        raise refusal(TextPosition(text, start), cause, remedy, from_leaves)


def _read_without_header(text: str, start: int, chance_root: bool, vocabulary: Vocabulary) -> Draft:
    """The draft of brackets, a list of edges or an outline."""
    brackets = _ASSIGNMENT.match(text, start) or _BRACKETS.match(text, start)
    if brackets and not stated_kind(brackets.groupdict().get("inside") or ""):  # A(MIN) starts an outline.
        draft = read_nested(read_brackets(text, brackets.end(), None, vocabulary), chance_root, vocabulary)
        call = _CALL.match(text, brackets.end())
        return _in_form(draft, "calls" if call and not makes_list(call[1]) else draft.form, brackets[0])
    if _has_edge_at_margin(text, start):
        return _in_form(read_edge_list(text, chance_root), "edges")
    draft = read_outline(text, chance_root, vocabulary)
    if draft.name and not draft.edges and draft.value is None and not read_unknown(draft.name):
        cause = f"{brief(draft.name)} is only a name, with no children and no value."
        game = InCode("a game such as tv.TicTacToe('X.O/.X./...')")
        raise refusal(draft.place, cause, "write a tree such as [[3, 12], [2, 4]]", game)
    return _in_form(draft, "outline")


def _in_form(root: Draft, form: Form, opening: str = "") -> Draft:
    """The root, with a note of how its tree was written."""
    root.form, root.opening = form, opening
    return root


def _has_edge_at_margin(text: str, start: int) -> bool:
    """Whether a line with an arrow is indented no further than the first line. In an outline, none is."""
    margin = start - text.rfind("\n", 0, start) - 1
    lines = LINE.finditer(text, start - margin) if ARROW.search(text) else ()
    return any(len(line["indent"]) <= margin and ARROW.search(span_of(line).masked) for line in lines)


def _hint_on_converting(text: str) -> str:
    """What to add to a refusal if the text is in one of the forms that are not read."""
    opening = "".join(line[:200] + "\n" for line in text[:2_000].strip().split("\n"))
    for form, pattern in _OTHER_FORMS.items():
        if re.search(pattern, opening, re.MULTILINE):
            remedy = "Start each with #" if "comments" in form else "Write [[3, 5], [2, 9]], or lines like 'A -> B, C'"
            return f" This looks like {form}. {remedy}."
    return ""


def _check_punctuation(text: str) -> None:
    """Refuse [3,5, 2,5], which may have decimal commas, and [A [3] [5]], where each leaf may have its own brackets."""
    text = _COMMENT.sub(lambda comment: " " * len(comment[0]), text)
    tight = list(islice(_ONE_TIGHT_COMMA.finditer(text), 2))
    if len(tight) > 1 and not re.search(r"\d,\d++,\d", text):
        cause = f"is {tight[0][0]} one number or two? Write one as 3.5 or 1500. For two, space all the commas alike."
        raise refusal(TextPosition(text, tight[0].start()), cause)
    if "," in text or not text.lstrip().startswith("["):
        return
    lone = list(islice(_LONE_NUMBER.finditer(text), 3))
    if len(lone) > 2 and not re.search(r"\d", _LONE_NUMBER.sub("", text)):
        cause = f"is {lone[0][0]} a leaf, or a node above one? Write a leaf with no brackets. Put commas between nodes."
        raise refusal(TextPosition(text, lone[0].start()), cause)


def read_row(text: str) -> list[Any]:
    """The numbers of a typed row, with or without brackets round it."""
    text, start = _tidied(text)
    if assignment := _ASSIGNMENT.match(text, start):
        start = assignment.end()
    check_size_of_text(text)
    items = read_items(text, start, len(text), one_row=True)
    row = items[0] if len(items) == 1 and isinstance(items[0], list) else items
    for item in row:
        if isinstance(item, Word):
            raise not_a_number(item, item.place)
        if isinstance(item, list | dict):
            cause = "the leaves must be one row of numbers. Give a text with inner brackets to Tree itself."
            raise refusal(place_of(item), cause)
    _check_punctuation(text)
    return list(row)


def read_file(path: str | os.PathLike[str]) -> str:
    """The text of a file."""
    if not isinstance(path, str | os.PathLike):
        raise ValueError(f"Tree.load takes the name of a file, not {brief(path)}. Give a tree to Tree itself.")
    return decoded(read_up_to(path, MAX_TREE_TEXT), os.fspath(path))


def decoded(data: bytes, source: str) -> str:
    """The text of a file or of standard input, in whichever encoding an editor is likely to have saved it."""
    _check_length(len(data), source)
    text = as_text(data)
    if "\0" in text:
        raise ValueError(f"{source} is not plain text. Save it as text, in UTF-8.")
    return text


def _check_length(length: int, what: str) -> None:
    if length > MAX_TREE_TEXT:
        raise LimitError(f"{what} is longer than {MAX_TREE_TEXT / 1e6:g} MB. Use a smaller tree.")


def as_typed(text: str) -> str:
    """The text with curly quotes, odd spaces and line endings turned back into the plain characters."""
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n")
    return unicodedata.normalize("NFC", text.translate(_PLAIN))


def _tidied(text: str) -> tuple[str, int]:
    """The text in plain characters, with its lines and columns kept, and where its content starts."""
    _check_length(len(text), "the text")
    dashes = list(_LONG_DASH.finditer(text))
    if dashes and all(dash["number"] for dash in dashes):  # One before a word would show them all to be bullets.
        cause = "is this dash a bullet or a minus sign? Write -3 with no space, and a bullet as * or not at all."
        raise refusal(TextPosition(text, dashes[0].end() - 1), cause)
    text = _FENCE.sub("", as_typed(text))
    text = _DRAWN.sub(lambda lines: " " * len(lines[0]), text)
    if text.strip().startswith("`") and text.strip().endswith("`"):
        text = text.replace("`", " ")
    if control := re.search(r"[\x00-\x08\x0e-\x1f]", text):
        raise refusal(TextPosition(text, control.start()), f"{control[0]!r} is not text. Remove it.")
    start = skip(_NOTHING, text)
    if start == len(text):
        raise ValueError("the text is empty. Write a tree, such as [[3, 12], [2, 4]].")
    return text, start
