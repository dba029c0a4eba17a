"""The HTML around a player, an exercise or a widget: a whole page, and the iframe that puts it in a notebook.

A *preview* is what a page shows where scripts are off, as they are when a course system shows a file.
"""

import json
import re
import zlib
from base64 import b64encode
from collections.abc import Iterable
from functools import lru_cache
from html import escape
from pathlib import Path
from string import Template

from ...core.files import Kind, mark
from ..draw.scene import Scene
from ..draw.svg import LIGHT_OR_DARK, printable, to_svg, with_dark_form
from ..draw.theme import DARK, LIGHT, Theme
from .assets import CHOOSE_THE_FORM, FOLLOW_THE_NOTEBOOK, script

PHONE = 600  # Pixels. A player that is narrower is laid out for a phone, as in css/player.css.
NARROW_WINDOW = 700  # Pixels. In one that is narrower, a picture for a slide would have too small writing.
# Live pages fill this in too, and have no Jinja.
_PAGE = Template(Path(__file__).with_name("page.html").read_text(encoding="utf-8"))
# What every page that needs scripts says where they are off.
NO_SCRIPTS = (
    '<p role="note" style="margin:0;padding:.7em 1em;background:#ffe9a8;color:#222;font:16px/1.4 system-ui,sans-serif">'
    "This is only a preview, since scripts are off here. <b>Download the file, and open it in a browser.</b></p>"
)
_PREVIEW_CSS = (
    "body>:not(noscript){display:none}"
    ".preview{padding:0 8px 8px;font:16px/1.4 system-ui,sans-serif;text-align:center;overflow-wrap:anywhere}"
    ".preview h1{margin:.6em 0;font-size:1.4em}"
    ".preview p{width:fit-content;max-width:44em;margin:.6em auto;text-align:left;white-space:pre-line}"
)


def document(
    title: str,
    bundle: str,
    settings: object,
    css: str,
    theme: Theme | None = None,
    *,
    kind: Kind | None = None,
    packed: bool = False,
    preview: str = "",
    report: str = "",
) -> str:
    """A page that calls `start(host, settings)` of the bundle with this name.

    With a `kind`, it has the mark by which we know our own files. If `packed`, its script and styles are deflated.
    A file that people send to each other is not packed, since a mail filter may distrust a script that it cannot read.
    A page that is a file of its own needs a `preview`, from `preview_of`. A `report` is HTML to show beside it.
    Only such a page has a heading and landmarks for screen readers: in a frame, those of the page around it serve.
    """
    heading = report or f'<h1 class="spoken">{escape(printable(title))}</h1>'
    if packed:
        bundle, settings, css = "loader", {"packed": _deflated(bundle, css), "settings": settings}, ""
    return _PAGE.substitute(
        scheme="light dark" if theme is None else "dark" if theme is DARK else "light",
        generator=f'<meta name="generator" content="{mark(kind)}">' if kind else "",
        title=escape(printable(title)),
        css=css,
        header=f"<header>{heading}</header>" if preview else "",
        role=' role="main"' if preview else "",
        preview=preview,
        script=script(bundle),
        settings=json.dumps(settings, separators=(",", ":")).replace("<", "\\u003c"),
    )


def preview_of(title: str, paragraphs: Iterable[str] = (), picture: str = "", report: str = "") -> str:
    """HTML that takes the place of a page's whole body where scripts are off. Elsewhere a browser passes over it.

    The `title` and the `paragraphs` are plain text, the `picture` is from `image`, and the `report` is HTML.
    """
    words = "".join(f"<p>{escape(printable(text))}</p>" for text in paragraphs if text)
    content = f'<div class="preview"><h1>{escape(printable(title))}</h1>{words}{picture}</div>'
    return f"<noscript><style>{_PREVIEW_CSS}</style>{NO_SCRIPTS}{report}{content}</noscript>"


@lru_cache(maxsize=8)
def _deflated(bundle: str, css: str) -> str:
    """What js/loader.ts unpacks."""
    packed = json.dumps({"script": script(bundle), "css": css}, ensure_ascii=False)
    return b64encode(zlib.compress(packed.encode(), level=9)).decode()


def framed(page: str, poster: Scene, height: int, on_a_phone: int = 0, host_script: str = "", words: str = "") -> str:
    """A sandboxed iframe laid over a picture. The picture shows if scripts are off, or a notebook is not trusted.

    `host_script` is a script element for the notebook's own page. A printed deck has the `words` above the picture.
    """
    source = page.replace("&", "&amp;").replace("'", "&#39;").replace("<", "&lt;").replace(">", "&gt;")
    label = escape(printable(poster.description))
    # A percentage here is of the column's width, so the padding is all or nothing. The iframe covers it too.
    taller = f"padding-bottom:clamp(0px,({PHONE}px - 100%)*999,{max(0, on_a_phone - height)}px)"
    return (
        f'<div class="ttt-viz" data-words="{escape(printable(words))}" '
        f'style="position:relative;box-sizing:content-box;width:100%;height:{height}px;{taller}">'
        f"<style>{FOLLOW_THE_NOTEBOOK}@media(scripting:none){{.ttt-viz>iframe{{display:none}}}}</style>"
        f"{image(poster, f'max-width:100%;max-height:{height}px')}"
        f'<iframe title="{label.partition(". ")[0]}" sandbox="allow-scripts" allow="fullscreen *" '
        f'style="position:absolute;left:0;top:0;width:100%;height:100%;border:0;'
        f"background:var(--jp-layout-color0,#fff)\" srcdoc='{source}'></iframe>{host_script}</div>"
    )


def without_frames(html: str) -> str:
    """HTML in which whatever `framed` made is only its picture."""
    frame = r"<iframe [^>]*></iframe>(?:<script [^>]*>(?s:.*?)</script>)?"
    return re.sub(rf'<div class="ttt-viz"[^>]*><style>[^<]*</style>(<img [^>]*>){frame}</div>', r"\1", html)


def image(scene: Scene, css: str = "max-width:100%", theme: Theme | None = None) -> str:
    """A scene as an <img>, which JupyterLab shows even in an untrusted notebook.

    With no theme it follows the notebook's, unless its style has colours of its own: those suit only one background.
    """
    if theme or scene.style.colours:
        tag = svg_image(to_svg(scene, theme or LIGHT), scene.description, css, follows=False)
        own = scene.style.colours
        noted = "".join(f' data-{side}="{own[side]}"' for side in ("max", "min") if side in own)
        return tag.replace("<img", f"<img{noted}", 1)  # A deck gives its words the same colours.
    return svg_image(to_svg(scene, LIGHT_OR_DARK), scene.description, css, follows=True)


def svg_image(svg: str, description: str, css: str, *, follows: bool, on_a_phone: str = "") -> str:
    """An SVG document as an <img>. If it `follows` the notebook's theme, it must be drawn in the light one.

    `on_a_phone` is another document, which takes its place in a narrow window.
    """

    def address(svg: str) -> str:
        return f"data:image/svg+xml;base64,{b64encode((with_dark_form(svg) if follows else svg).encode()).decode()}"

    onload = f' onload="{CHOOSE_THE_FORM}"' if follows else ""
    tag = f'<img alt="{escape(printable(description))}" style="{css}"{onload} src="{address(svg)}">'
    if not on_a_phone:
        return tag
    return f'<picture><source media="(max-width:{NARROW_WINDOW}px)" srcset="{address(on_a_phone)}">{tag}</picture>'
