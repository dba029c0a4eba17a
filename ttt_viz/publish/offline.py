"""Make HTML self-contained: what is on disk goes inside it, and what is on the network is named and left out."""

import mimetypes
import re
from base64 import b64encode
from collections.abc import Mapping
from pathlib import Path, PureWindowsPath
from urllib.parse import unquote

from bs4 import BeautifulSoup, Tag

from ..core.limits import LimitError
from .markup import Warn, notice

Attachments = Mapping[str, Mapping[str, str]]

KINDS = {"img": "image", "image": "image", "video": "video", "audio": "sound", "source": "recording"}
KINDS |= {"iframe": "page", "embed": "page", "object": "page", "script": "script", "link": "style sheet"}
ADDRESSES = ("src", "href", "xlink:href", "data")
LARGEST_FILE = 50_000_000  # Bytes.
_REMOTE = re.compile(r"\s*(//|[a-z][a-z0-9+.-]+:)", re.IGNORECASE)
_CSS_REQUEST = re.compile(r"""@import[^;]*;?|url\((?!\s*['"]?\s*(?:data:|#))[^)]*\)""", re.IGNORECASE)
_SCRIPT_REQUEST = re.compile(
    r"""<script[^>]*\ssrc\s*=|\brequire(?:js)?\s*[.(]|(?:\bimport|\bfrom|\bfetch)\s*\(?\s*['"`]https?://"""
    r"""|['"`]https?://[^'"`\s]*(?:\.m?js\b|cdn)""",
    re.IGNORECASE,
)


def parse(html: str) -> BeautifulSoup:
    """A fragment of HTML, with its unclosed tags closed."""
    return BeautifulSoup(f"<body>{html}", "html.parser")


def loads_scripts(html: str) -> bool:
    """Does this output fetch a library, as those of Plotly, Altair and Bokeh do?"""
    return any(_SCRIPT_REQUEST.search(str(script)) for script in parse(html)("script"))


def inline(soup: BeautifulSoup, folder: Path, attachments: Attachments, warn: Warn) -> None:
    """Leave nothing in `soup` that a browser would fetch. Files are looked for from `folder`."""
    for tag in soup(("meta", "base", "track")):
        tag.extract()
    for tag in soup(True):
        for name in ("srcset", "poster", "background", "ping"):
            if not str(tag.get(name, "")).startswith("data:"):
                del tag[name]
        if tag.has_attr("style"):
            tag["style"] = _without_requests(str(tag["style"]), warn)
        if tag.name == "style":
            tag.string = _without_requests(tag.string or "", warn)
        elif tag.has_attr("srcdoc"):
            del tag["src"]
            if "Content-Security-Policy" not in tag["srcdoc"]:  # Our own pages have one, and fetch nothing.
                inner = BeautifulSoup(str(tag["srcdoc"]), "html.parser")
                inline(inner, folder, attachments, warn)
                tag["srcdoc"] = str(inner)
        elif tag.name in KINDS or tag.name == "use":
            _inline_tag(tag, folder, attachments, warn)


def _without_requests(css: str, warn: Warn) -> str:
    for request in _CSS_REQUEST.findall(css):
        warn(f"the style {request[:200]} is left out")
    return _CSS_REQUEST.sub("", css)


def _inline_tag(tag: Tag, folder: Path, attachments: Attachments, warn: Warn) -> None:
    for name in ADDRESSES:
        address = str(tag.get(name, "")).strip()
        is_media = tag.name in ("img", "image", "video", "audio", "source", "use")
        if not address or (is_media and address.startswith(("data:", "#"))):
            continue
        if is_media and (data := _data_uri(address, folder, attachments)):
            tag[name] = data
            continue
        remote = _REMOTE.match(address) and not address.startswith(("attachment:", "file:"))
        why = "is on the network" if remote else "was not found" if is_media else "is a separate file"
        named = address if remote else PureWindowsPath(unquote(address)).name  # It splits at both kinds of slash.
        problem = f"{KINDS.get(tag.name, 'image')} {named[:200]} {why}"
        warn(f"the {problem}, and is left out")
        if tag.name in ("link", "image", "use"):
            tag.extract()
        else:
            label = f" ({tag['alt']})" if tag.get("alt") else ""
            stand_in = parse(notice(f"Not shown{label}: the {problem}.")).span
            assert stand_in is not None
            (tag.parent if tag.name == "source" and tag.parent and tag.parent.parent else tag).replace_with(stand_in)
        return


def _data_uri(address: str, folder: Path, attachments: Attachments) -> str | None:
    """An attachment, or a picture or recording on disk. No other kind of file gets into a deck."""
    name = unquote(address)
    if name.startswith("attachment:"):
        for kind, data in attachments.get(name.removeprefix("attachment:"), {}).items():
            return data_uri(kind, data)
    if _REMOTE.match(address):
        return None
    file = folder / re.split(r"[?#]", name)[0]
    kind = mimetypes.guess_type(file.name)[0] or ""
    if not (kind.startswith(("image/", "video/", "audio/")) and file.is_file()):
        return None
    if file.stat().st_size > LARGEST_FILE:
        raise LimitError(f"{file} is over {LARGEST_FILE // 10**6} MB. Link to it, or use a smaller file.")
    return f"data:{kind};base64,{b64encode(file.read_bytes()).decode()}"


def data_uri(kind: str, data: str) -> str:
    """For an image as a notebook stores it: SVG as text, and the others in base64."""
    encoded = b64encode(data.encode()).decode() if "<" in data else "".join(data.split())
    return f"data:{kind};base64,{encoded}"
