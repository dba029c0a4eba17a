"""Showing results where they are asked for: as pictures in a notebook, and as text on any console.

Games and solutions show themselves, although they know nothing of drawing. A console's encoding may lack α, ≥ and −,
as in a pipe on Windows, and these are then spelled out.
"""

import codecs
import io
from collections.abc import Callable
from contextlib import suppress

HANDLER = "ttt_viz.plain"
_PLAIN = dict(zip("−–—×·‘’“”●○△▽□■◆│─└├", "---x.''\"\"*o^v.#*|-`+", strict=True))
_PLAIN |= {"α": "alpha", "β": "beta", "∞": "inf", "≥": ">=", "≤": "<=", "≠": "!=", "≈": "~", "…": "...", "→": "->"}

# Functions that give a thing's picture as HTML, or None if they have none. ttt_viz/__init__.py adds ours.
RENDERERS: list[Callable[[object], str | None]] = []


class ShowsItself:
    """A base for classes whose objects are shown as a picture when they are the last line of a cell."""

    __slots__ = ()

    def _repr_html_(self) -> str | None:
        return next(filter(None, (render(self) for render in RENDERERS)), None)


def _plainly(error: UnicodeError) -> tuple[str | bytes, int]:
    """A codec's error handler: what to write for the character that cannot be encoded, and where to go on."""
    if not isinstance(error, UnicodeEncodeError):
        raise error
    character = error.object[error.start]
    if "\udc80" <= character <= "\udcff":  # A byte of a file's name.
        return bytes([ord(character) - 0xDC00]), error.start + 1
    return _PLAIN.get(character) or ascii(character)[1:-1], error.start + 1


codecs.register_error(HANDLER, _plainly)


def spell_out(stream: object, instead_of: tuple[str, ...] = ("strict", "surrogateescape")) -> None:
    """Have the stream write `alpha >= -3` where it would have raised UnicodeEncodeError. A UTF stream is left alone."""
    if isinstance(stream, io.TextIOWrapper) and stream.errors in instead_of:
        with suppress(OSError, ValueError, LookupError):
            if not codecs.lookup(stream.encoding).name.startswith("utf"):
                stream.reconfigure(errors=HANDLER)
