"""A plugin for mistune, for what JupyterLab reads of GitHub's Markdown and mistune's own plugins do not."""

import re
from typing import Any

from mistune import BlockParser, BlockState, InlineParser, InlineState, Markdown

_DASHES = r"[ \t]*:?-+:?[ \t]*"
_RULE = rf"(?=.*\|) {{0,3}}\|?{_DASHES}(?:\|{_DASHES})*\|?[ \t]*$"
_TABLE_HEAD = rf"^ {{0,3}}(?P<table_titles>\S.*)\n(?P<table_rule>{_RULE})\n?"
_ROW = re.compile(r"(?! {0,3}(?:[>#]|[-*+] |\d+[.)] |```|~~~|:::|---|</?(?:div|details|p)\b))[ \t]*(\S.*)\n?")
_CELL = re.compile(r"((?:\\.|`[^`|]*`|\$(?:\\.|[^$\\])+\$(?!\d)|[^|])*+)\|")  # A bar in a formula is part of it.
_ALIGNMENTS = {(True, False): "left", (False, True): "right", (True, True): "center"}  # By the ends that have colons.

# A displayed formula that opens in the middle of a line. None of its further lines starts a list or ends a heading.
_WORDS = r"(?:\\(?!begin).|`[^`\n]*`|\$\$.*?\$\$|\$[^$\n]+\$|[^$\\\n])*+"
_NO_BLANK_LINE = r"(?:.|\n(?![ \t]*\n))*?"
_OPEN_FORMULA = rf"^{_WORDS}(?:\$\${_NO_BLANK_LINE}\$\$|\\begin(?P<opened>{{.*?}}){_NO_BLANK_LINE}\\end(?P=opened))"

# An address on the web has its brackets in pairs, and does not end with punctuation. One in a link's text stays text.
_WEB = r"(?:https?://|ftp://|www\.)(?:[^\s<\[\]()]|\([^\s<()]*\))+(?<![?!.,:;*_~'\"])"
_EMAIL = r"[\w.+-]{1,64}+@[\w-]+(?:\.[\w-]+)*\.[a-zA-Z]{2,}"
_ADDRESS = rf"(?<![a-zA-Z\d./@+-])(?>(?P<web>{_WEB})|{_EMAIL})(?![^\[\]]*\][(\[])"
_STRUCK = r"(?<!~)~(?P<struck>[^\s~](?:[^~$`]*[^\s~\\])?)~(?!~)"


def gfm(md: Markdown) -> None:
    """Add these to a parser that has mistune's plugins for tables and for strikethrough."""
    block = md.block
    block.register("table", _TABLE_HEAD, _parse_table)
    block.rules.remove("nptable")
    block.register("open_formula", _OPEN_FORMULA, _parse_open_formula)
    for rules in (block.list_rules, block.block_quote_rules):
        rules += ["table", "open_formula"]
    md.inline.register("address", _ADDRESS, _parse_address)
    md.inline.register("one_tilde", _STRUCK, _parse_struck)


def _parse_table(_parser: BlockParser, head: re.Match[str], state: BlockState) -> int | None:
    """Read a table. Any row may lack its outer bars, or have too few or too many cells."""
    titles = _cells(head["table_titles"])
    alignments = [_ALIGNMENTS.get((rule[0] == ":", rule[-1] == ":")) for rule in _cells(head["table_rule"])]
    if len(titles) != len(alignments):
        return None

    def tokens(texts: list[str], is_head: bool) -> list[dict[str, Any]]:
        padded = texts + [""] * len(titles)
        return [
            {"type": "table_cell", "text": text, "attrs": {"align": alignment, "head": is_head}}
            for text, alignment in zip(padded, alignments, strict=False)
        ]

    rows, end = [], head.end()
    while row := _ROW.match(state.src, end):
        rows.append({"type": "table_row", "children": tokens(_cells(row[1]), is_head=False)})
        end = row.end()
    parts = [{"type": "table_head", "children": tokens(titles, is_head=True)}, {"type": "table_body", "children": rows}]
    state.append_token({"type": "table", "children": parts})
    return end


def _cells(row: str) -> list[str]:
    """The text of each cell in a row of a table."""
    row = re.sub(r"(?<!\\)\|$", "", row.strip().removeprefix("|"))
    cells = [cell.strip() for cell in _CELL.findall(f"{row} |")]
    return [re.sub(r"`[^`]*`", lambda code: code[0].replace(r"\|", "|"), cell) for cell in cells]


def _parse_open_formula(_parser: BlockParser, text: re.Match[str], state: BlockState) -> int:
    """Keep a formula in one paragraph with the words before it."""
    state.add_paragraph(text[0])
    return text.end()


def _parse_address(_parser: InlineParser, address: re.Match[str], state: InlineState) -> int:
    """Make a link of an address, such as https://example.org, www.example.org or me@example.org."""
    text = {"type": "text", "raw": address[0]}
    url = re.sub(r"^(?=www\.)", "http://", address[0]) if address["web"] else f"mailto:{address[0]}"
    state.append_token(text if state.in_link else {"type": "link", "children": [text], "attrs": {"url": url}})
    return address.end()


def _parse_struck(parser: InlineParser, struck: re.Match[str], state: InlineState) -> int:
    """Strike out what stands between single tildes."""
    state.append_token({"type": "strikethrough", "children": parser(struck["struck"], state.env)})
    return struck.end()
