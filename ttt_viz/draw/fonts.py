"""Fonts for the text that matplotlib draws. It brings DejaVu Sans, which has no Chinese, Japanese or Korean."""

from contextlib import suppress
from functools import cache

from matplotlib import font_manager
from matplotlib.ft2font import FT2Font

OWN = "DejaVu Sans"
_used: list[str] = []  # The files of the fonts that have helped out, to be tried first.


def families_for(text: str) -> list[str]:
    """DejaVu Sans, and then whichever installed fonts have the characters that it lacks."""
    found = () if text.isascii() else filter(None, map(_family_with, text))
    return list(dict.fromkeys([OWN, *found]))


@cache
def _family_with(character: str) -> str | None:
    if not character.isprintable() or _has(font_manager.findfont(OWN), character):
        return None
    file = next((file for file in (*_used, *_installed()) if _has(file, character)), None)
    if file is None:
        return None  # matplotlib warns of the missing glyph.
    if file not in _used:
        _used.append(file)
        font_manager.fontManager.addfont(file)  # It may have been installed since matplotlib last looked.
    return FT2Font(file).family_name


@cache
def _installed() -> list[str]:
    """Plain faces come first. So do TrueType outlines, which embed best in a PDF."""

    def rank(file: str) -> tuple[bool, bool, bool, str]:
        name = file.lower()
        styled = any(word in name for word in ("bold", "light", "thin", "black", "italic", "oblique", "mono"))
        return styled, "serif" in name, "cjk" in name or name.endswith(".otf"), name

    return sorted(font_manager.findSystemFonts(), key=rank)


def _has(file: str, character: str) -> bool:
    with suppress(OSError, RuntimeError):  # Such as a font of coloured bitmaps.
        font = FT2Font(file)
        is_placeholder = "last" in font.family_name.lower() and "resort" in font.family_name.lower()
        return font.scalable and not is_placeholder and font.get_char_index(ord(character)) != 0
    return False
