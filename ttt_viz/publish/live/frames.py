"""What a page needs to be live: a frame for each result, a script that answers the frames, and leave to run it."""

import json
from collections.abc import Mapping
from html import escape
from typing import Any

from ...view.draw.theme import Theme
from ...view.player.assets import script, stylesheet
from ...view.player.page import document


def live_frame(
    title: str, still: str = "", *, job: Mapping[str, Any] | None = None, theme: Theme | None = None, hint: str = ""
) -> str:
    """An iframe that shows the HTML `still` until there is better, and the `hint` if that takes long.

    js/host.js hands the `job` to the function of inside/jobs.py that its "do" names. The playground sets its own jobs.
    """
    css = stylesheet("frame", theme)
    css += "main{--largest-type:40px}" * (job is not None)  # A notebook's widget may be on a projector.
    page = document("Python in the browser", "frame", {"still": still, "hint": hint}, css, theme)
    attributes = f'title="{escape(title)}" sandbox="allow-scripts" allow="fullscreen *; clipboard-write *"'
    attributes += f' data-job="{escape(json.dumps(job))}"' if job else ""
    return f'<iframe {attributes} srcdoc="{escape(page)}"></iframe>'


def host_script(entry: str = "host", settings: object = None) -> str:
    """The script element that runs a page's frames. The runtime's must be somewhere in the page too."""
    data = json.dumps({"worker": script("worker"), "settings": settings}).replace("<", "\\u003c")
    return f"<script>{script(entry)}.start({data});</script>"


def allowing_python(policy: str, from_a_file: bool = False) -> str:
    """A content security policy that also lets the interpreter run, and if asked, be read from the page's own site."""
    sources = "'wasm-unsafe-eval' data:" + " 'self' file:" * from_a_file
    return policy.replace("script-src", f"worker-src data:; script-src {sources}")
