"""The JavaScript and the CSS of a page, read from the bundles that tools/bundle.py makes."""

from functools import cache
from pathlib import Path

from ..draw.style import DEFAULT_STYLE, Style, font_stack, recoloured
from ..draw.theme import DARK, LIGHT, Theme

BUNDLES = Path(__file__).parents[2] / "bundles"

_DARK_NOTEBOOK = "[data-jp-theme-light=false],.vscode-dark"  # The body of JupyterLab's page, or of VS Code's.

# For the notebook's own page. An iframe or a shadow root inherits the colour scheme, which JupyterLab leaves unset.
FOLLOW_THE_NOTEBOOK = (
    f".ttt-viz,.ttt-widget{{color-scheme:light}}:is({_DARK_NOTEBOOK}) :is(.ttt-viz,.ttt-widget){{color-scheme:dark}}"
)

# The `onload` of an <img> that has a dark form. It adds #dark to its addresses in a dark notebook, or on a page of ours
# that follows a dark desktop, and one observer runs it again when the theme changes. A media query in the picture would
# need no script, but would follow the desktop wherever styles are removed, as they are from an untrusted notebook.
CHOOSE_THE_FORM = (
    f"const dark=document.querySelector('{_DARK_NOTEBOOK}')||"
    "document.documentElement.style.colorScheme=='light dark'&&matchMedia('(prefers-color-scheme:dark)').matches;"
    "for(const [tag,name] of [[this,'src'],[this.closest('picture')?.firstChild,'srcset']])"
    "if(tag&&tag[name].endsWith('#dark')==!dark)tag[name]=dark?tag[name]+'#dark':tag[name].slice(0,-5);"
    "(window.tttTheme??=new MutationObserver(function(){"
    "for(const image of document.querySelectorAll('img[onload*=tttTheme]'))image.onload()"
    "})).observe(document.body,{attributes:true})"
)


def script(name: str) -> str:
    """A JavaScript expression whose value holds the exports of the bundle with this name."""
    return f"(()=>{{{_read(f'{name}.js')}return bundle}})()"


def stylesheet(name: str, theme: Theme | None = None, style: Style = DEFAULT_STYLE) -> str:
    """The bundled CSS with this name, after the rule that `variables` makes."""
    return variables(theme, style) + _read(f"{name}.css")


def variables(theme: Theme | None, style: Style) -> str:
    """A rule of CSS that sets the colours, the font and the size as variables on `.ttt`.

    With no theme it follows the page's, unless the style has colours of its own: those suit only one background.
    """
    if theme or style.colours:
        colours = recoloured(theme or LIGHT, style)
    else:
        colours = {name: f"light-dark({LIGHT[name]}, {DARK[name]})" for name in LIGHT}
    declared = "".join(f"--{name}:{value};" for name, value in colours.items())
    return f".ttt{{{declared}--font:{font_stack(style)};--zoom:{style.size:g};}}"


@cache
def _read(file: str) -> str:
    """A bundle, without the first line, which says that it is generated."""
    return (BUNDLES / file).read_text(encoding="utf-8").partition("\n")[2]
