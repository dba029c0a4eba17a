"""What a page needs to be live: a frame for each result, a script that answers the frames, and leave to run it."""

import json
from collections.abc import Mapping
from html import escape
from pathlib import Path
from typing import Any

from ..draw.theme import Theme
from ..player.assets import HERE as PLAYER
from ..player.assets import script, style
from ..player.page import document

HERE = Path(__file__).parent


def frame_page(still: str = "", theme: Theme | None = None, hint: str = "") -> str:
    """The page inside a frame. It shows the HTML `still` until there is better, and the `hint` if that takes long."""
    css = style(PLAYER / "css/base.css", HERE / "css/frame.css", theme=theme)
    css += "main{--largest-type:40px}" * (theme is not None)  # Only a deck or a lesson fixes the theme.
    return document("Python in the browser", HERE / "js/frame.js", {"still": still, "hint": hint}, css, theme)


def live_frame(job: Mapping[str, Any], still: str, title: str, theme: Theme) -> str:
    """An iframe for a job, which js/host.js hands to the function of inside/jobs.py that its "do" names."""
    attributes = f'title="{escape(title)}" sandbox="allow-scripts" allow="fullscreen *; clipboard-write *"'
    page = escape(frame_page(still, theme))
    return f'<iframe {attributes} data-job="{escape(json.dumps(job))}" srcdoc="{page}"></iframe>'


def host_script(entry: str = "host", settings: object = None) -> str:
    """The script element that runs a page's frames. The runtime's must be somewhere in the page too."""
    data = json.dumps({"worker": script(HERE / "js/worker.js"), "settings": settings}).replace("<", "\\u003c")
    return f"<script>{script(HERE / f'js/{entry}.js')}.start({data});</script>"


def allowing_python(policy: str, from_a_file: bool = False) -> str:
    """A content security policy that also lets the interpreter run, and if asked, be read from the page's own site."""
    sources = "'wasm-unsafe-eval' data:" + " 'self' file:" * from_a_file
    return policy.replace("script-src", f"worker-src data:; script-src {sources}")
