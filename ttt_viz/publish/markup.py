"""Markdown, maths, code and terminal text as HTML that needs no script."""

from collections.abc import Callable
from html import escape

from math_core import LatexError, LatexToMathML
from mistune import BlockState, Markdown
from mistune.plugins import import_plugin
from nbconvert.filters.ansi import ansi2html
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath, MathInlineParser
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

from ..core.text import brief, count
from .boxes import boxes
from .gfm import gfm
from .latex import GROUP, PRELUDE, TEXT, simplified

Warn = Callable[[str], None]

MISTUNES_PLUGINS = ("strikethrough", "table", "task_lists", "def_list", "footnotes")
MOST_LINES, FIRST_LINES, LAST_LINES = 60, 30, 10  # Longer printed output is cut to its first and last lines.
WIDEST_LINE, WIDEST_TABLE = 2000, 100  # Characters.


class _InlineParser(MathInlineParser):
    r"""As in MathJax, the inner dollars of $\text{if $p$}$ do not end the formula."""

    SPECIFICATION = {  # noqa: RUF012 (the base class declares it)
        **MathInlineParser.SPECIFICATION,
        "inline_math_tex": rf"(?s:(?<![$\\])\$(?P<math_inline_tex>(?>{TEXT}{GROUP}|.)+?)(?<![$\\])\$)",
    }


class MarkdownRenderer(IPythonRenderer):
    """Jupyter's Markdown, with maths as MathML. A macro that one cell defines holds in those after it."""

    def __init__(self, warn: Warn) -> None:
        super().__init__(escape=False, exclude_anchor_links=True)
        self.warn = warn
        self.tags: dict[str, str] = {}  # The \tag of each equation so far, by its \label.
        self.latex = LatexToMathML(global_group=True, fancy_error=False, allow_unreliable_rendering=True)
        self.latex.convert_with_global_state(PRELUDE, displaystyle=False)

    def markdown(self, source: str) -> str:
        """The HTML for Markdown."""
        plugins = [*map(import_plugin, MISTUNES_PLUGINS), gfm, boxes]
        parser = MarkdownWithMath(renderer=self, inline=_InlineParser(hard_wrap=False), plugins=plugins)
        parser.before_render_hooks.append(_keep_all_footnotes)
        return parser.render(source)

    def maths(self, latex: str, *, display: bool) -> str:
        """MathML, or the LaTeX itself where it cannot be read."""
        try:
            return self.latex.convert_with_global_state(simplified(latex, self.tags), displaystyle=display)
        except (LatexError, ValueError) as error:
            self.warn(f"the formula {brief(latex.strip())} is shown as it was typed ({error})")
            return f'<code class="unread">{escape(latex)}</code>'

    def inline_math(self, body: str) -> str:
        return self.maths(body, display=False)

    def block_math(self, body: str) -> str:
        return self.maths(body, display=True)

    def latex_environment(self, name: str, body: str) -> str:
        return self.maths(f"\\begin{{{name}}}{body}\\end{{{name}}}", display=True)

    def block_code(self, code: str, info: str | None = None) -> str:
        if info == "mermaid":  # We cannot draw it as a game tree: Mermaid may put the children in another order.
            self.warn("a Mermaid diagram is left out. Use an image, or for a game tree, tv.picture(tv.Tree(text))")
            return f"<p>{notice('Not shown: a Mermaid diagram, which only Jupyter can draw.')}</p>"
        return listing(code, info or "")

    # A footnote stands at the end of its cell, so it needs no links, whose names would clash with another cell's.

    def footnote_ref(self, key: str, index: int) -> str:
        return f"<sup>{key if key.isdecimal() else index}</sup>"

    def footnote_item(self, text: str, key: str, index: int) -> str:
        return text.replace("<p>", f'<p class="footnote">{self.footnote_ref(key, index)} ', 1)

    def footnotes(self, text: str) -> str:
        return text

    def _embed_image_or_attachment(self, src: str) -> str:
        return src  # offline.py does this, for the images in raw HTML too.


def _keep_all_footnotes(_parser: Markdown, state: BlockState) -> None:
    """Count each footnote as used. mistune would drop one that only another cell refers to."""
    state.env["footnotes"] = list(state.env.get("ref_footnotes", ()))


def listing(code: str, language: str) -> str:
    """Highlighted code. Each line is an element, so that a deck can split a long listing between lines."""
    try:
        lexer = get_lexer_by_name("ipython3" if language == "python" else language)
    except ClassNotFound:
        lexer = get_lexer_by_name("text")
    coloured = highlight(code.rstrip(), lexer, HtmlFormatter(nowrap=True))
    return _lines(coloured.removesuffix("\n").split("\n"), "code")


def printed(text: str, warn: Warn, kind: str = "") -> str:
    """Text as a terminal would show it, with its colours. `kind` is a CSS class, such as "stderr"."""
    lines = [line.rstrip("\r").rpartition("\r")[2] for line in text.rstrip().split("\n")]  # Progress bars redraw.
    if not any(lines):
        return ""
    if len(lines) > MOST_LINES:
        missing = count(len(lines) - FIRST_LINES - LAST_LINES, "line")
        warn(f"{missing} of output are left out")
        lines[FIRST_LINES:-LAST_LINES] = [f"… {missing} left out …"]
    if max(map(len, lines)) > WIDEST_LINE:
        warn(f"lines of output are cut at {WIDEST_LINE:,} characters")
        lines = [line if len(line) <= WIDEST_LINE else f"{line[:WIDEST_LINE]} …" for line in lines]
    classes = ["printed", kind] if kind else ["printed"]
    if len(lines) > 1 and max(map(len, lines)) <= WIDEST_TABLE and any("   " in line.strip() for line in lines):
        classes.append("columns")  # It looks like a table, for which smaller type is better than wrapped rows.
    return _lines([ansi2html(line) for line in lines], " ".join(classes))  # type: ignore[no-untyped-call]


def notice(text: str) -> str:
    """What stands in for something that cannot be shown."""
    return f'<span class="notice">{escape(text)}</span>'


def _lines(lines: list[str], classes: str) -> str:
    rows = "".join(f'<span class="line">{line}\n</span>' for line in lines)
    return f'<pre class="{classes}">{rows}</pre>'
