"""The JavaScript and CSS of a page, put together when first needed, so that installing takes no Node."""

import json
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

from ..draw.style import PLAIN, Style, font_stack, recoloured
from ..draw.theme import DARK, LIGHT, Theme
from .constants import CONSTANTS

HERE = Path(__file__).parent

# For the notebook's own page. An iframe or a shadow root inherits the colour scheme, which JupyterLab leaves unset.
FOLLOW_THE_NOTEBOOK = (
    ".ttt-viz,.ttt-widget{color-scheme:light}"
    ":is([data-jp-theme-light=false],.vscode-dark) :is(.ttt-viz,.ttt-widget){color-scheme:dark}"
)

_CONSTANTS = (HERE / "js/constants.js").resolve()  # It has no file: constants.py gives its exports.

# The modules keep to these two forms, which is all the joining below understands.
_IMPORT = re.compile(r'import (\{\s*\w+(?:,\s*\w+)*,?\s*\}) from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"export (?=(?:async )?(?:function|class|const) (\w+))")
# A comment on lines of its own, or the indentation of a line. Every output of a notebook would carry them.
_FOR_READERS = re.compile(r"^ */\*(?:(?!\*/)[\s\S])*\*/\n|^ *//.*\n|^ +", re.MULTILINE)
_KEYWORD = re.compile(r"^(?:import|export)\b", re.MULTILINE)


@cache
def script(entry: Path) -> str:
    """An expression whose value is the exports of the ES module `entry`. Its imports are inside it.

    Only import statements and the word `export` are rewritten, and comments and indentation are left out.
    No string is altered.
    """
    names: dict[Path, str] = {}
    definitions = []

    def include(path: Path) -> str:
        if path not in names:
            value = json.dumps(CONSTANTS) if path == _CONSTANTS else _as_expression(path, include)
            names[path] = f"module{len(names)}"
            definitions.append(f"const {names[path]} = {value};")
        return names[path]

    name = include(entry.resolve())
    return "\n".join(['(() => {\n"use strict";', *definitions, f"return {name};\n}})()"])


def _as_expression(path: Path, include: Callable[[Path], str]) -> str:
    """One module. `include` gives the name of the variable that holds another."""
    source, parts, exports, done = _read(path), [], [], 0
    for keyword in _KEYWORD.finditer(source):
        at = keyword.start()
        imported, exported = _IMPORT.match(source, at), _EXPORT.match(source, at)
        in_string = _may_be_in_string(source, at)
        if in_string or not (match := imported or exported):
            problem = "may be inside a string" if in_string else "is a form that cannot be joined"
            raise SyntaxError(f"{path.name}: this import or export {problem}: {source[at:].splitlines()[0]}")
        parts.append(source[done:at])
        if imported:
            parts.append(f"const {match[1]} = {include((path.parent / match[2]).resolve())};")
        else:
            exports.append(match[1])
        done = match.end()
    return f"(() => {{\n{''.join(parts)}{source[done:]}\nreturn {{ {', '.join(exports)} }};\n}})()"


@cache
def _read(path: Path) -> str:
    source = path.read_text(encoding="utf-8")
    return _FOR_READERS.sub(lambda found: found[0] * _may_be_in_string(source, found.start()), source)


def _may_be_in_string(source: str, line_start: int) -> bool:
    """Only a template string, or a string that is continued, goes on over the start of a line."""
    return source.count("`", 0, line_start) % 2 == 1 or source.endswith("\\\n", 0, line_start)


def style(*sheets: Path, theme: Theme | None = None, look: Style = PLAIN) -> str:
    """The theme as CSS variables on `.ttt`, then the sheets.

    With no theme, it follows the page's, unless it has colours of its own: those were chosen against one background.
    """
    if theme or look.colours:
        colours = recoloured(theme or LIGHT, look)
    else:
        colours = {name: f"light-dark({LIGHT[name]}, {DARK[name]})" for name in LIGHT}
    variables = "".join(f"--{name}:{value};" for name, value in colours.items())
    return f".ttt{{{variables}--font:{font_stack(look)};--zoom:{look.size:g};}}" + "".join(map(_read, sheets))


def player_style(*more: Path, theme: Theme | None = None, look: Style = PLAIN) -> str:
    """Everything that the player needs, then further sheets."""
    sheets = (HERE / f"css/{name}.css" for name in ("base", "player", "panel", "tree"))
    return style(*sheets, *more, theme=theme, look=look)
