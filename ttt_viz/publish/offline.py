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

Attachments = Mapping[str, Mapping[str, str]]  # A cell's files, by name and then by MIME type.

# The elements that fetch something, and what a warning calls it. The files of MEDIA can go inside the page.
MEDIA = {"img": "image", "image": "image", "use": "image", "video": "video", "audio": "sound", "source": "recording"}
FETCHING = MEDIA | {"iframe": "page", "embed": "page", "object": "page", "script": "script", "link": "style sheet"}
ADDRESSES = ("src", "href", "xlink:href", "data")  # The attributes that say what to fetch.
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
    """Leave nothing in `soup` that a browser would fetch. Files are looked for from `folder`, and in `attachments`."""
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
        elif tag.name in FETCHING:
            _inline_tag(tag, folder, attachments, warn)


def _without_requests(css: str, warn: Warn) -> str:
    for request in _CSS_REQUEST.findall(css):
        warn(f"the style {request[:200]} is left out")
    return _CSS_REQUEST.sub("", css)


def _inline_tag(tag: Tag, folder: Path, attachments: Attachments, warn: Warn) -> None:
    """Put the file that an element names inside it, or else leave the element out."""
    is_media = tag.name in MEDIA
    for attribute in ADDRESSES:
        address = str(tag.get(attribute, "")).strip()
        if not address or (is_media and address.startswith(("data:", "#"))):
            continue
        data = _media_as_uri(address, folder, attachments) if is_media else None
        if data is None:
            _leave_out(tag, address, warn)
            return
        tag[attribute] = data


def _leave_out(tag: Tag, address: str, warn: Warn) -> None:
    """Warn that an element cannot have its file, and put a notice in its place if one can stand there."""
    if _REMOTE.match(address) and not address.startswith(("attachment:", "file:")):
        name, why = address, "is on the network"
    else:
        name = PureWindowsPath(unquote(address)).name  # It splits at both kinds of slash.
        why = "was not found" if tag.name in MEDIA else "is a separate file"
    problem = f"{FETCHING[tag.name]} {name[:200]} {why}"
    warn(f"the {problem}, and is left out")
    if tag.name in ("link", "image", "use"):
        tag.extract()
        return
    label = f" ({tag['alt']})" if tag.get("alt") else ""
    if tag.name == "source" and tag.parent and tag.parent.parent:
        tag = tag.parent  # The whole video goes.
    tag.replace_with(*parse(notice(f"Not shown{label}: the {problem}."))("span"))


def _media_as_uri(address: str, folder: Path, attachments: Attachments) -> str | None:
    """The data URI of an attachment, or of a picture or recording on disk. No other kind of file gets into a deck."""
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
    """The URI of an image of this MIME type, from `data` as a notebook stores it: SVG as text, others in base64."""
    encoded = b64encode(data.encode()).decode() if "<" in data else "".join(data.split())
    return f"data:{kind};base64,{encoded}"
