"""Fonts for the text that matplotlib draws. It brings DejaVu Sans, which has no Chinese, Japanese or Korean."""

import logging
from contextlib import suppress
from functools import cache

from matplotlib import font_manager
from matplotlib.ft2font import FT2Font
from PIL import ImageFont

OWN, OWN_FIXED = "DejaVu Sans", "DejaVu Sans Mono"
_fallbacks: list[str] = []  # The font files that have supplied a missing character so far. They are tried first.


def is_installed(family: str) -> bool:
    """Whether matplotlib can find a font by this name."""
    try:
        return bool(font_manager.findfont(font_manager.FontProperties(family=[family]), fallback_to_default=False))
    except ValueError:
        return False


def families_for(text: str) -> list[str]:
    """DejaVu Sans, and then whichever installed fonts have the characters that it lacks."""
    files = () if text.isascii() else dict.fromkeys(filter(None, map(_file_with, text)))
    return [OWN, *(FT2Font(file).family_name for file in files)]


def measured_width(text: str, size: float, bold: bool = False, family: str | None = None) -> float:
    """How wide a line of text is drawn, in the font of this `family` if that is installed."""
    return size * sum(_advance(character, bold, family) for character in text)


@cache
def _advance(character: str, bold: bool, family: str | None) -> float:
    """The width of a character, as a share of the size of the writing."""
    families = [family] if family and is_installed(family) else [OWN]
    wanted = font_manager.FontProperties(family=families, weight="bold" if bold else "normal")
    file = _file_with(character) or str(font_manager.findfont(wanted))
    return ImageFont.truetype(file, 1000).getlength(character) / 1000


def pdf_font_type(text: str, families: list[str]) -> int:
    """matplotlib's pdf.fonttype for this text in these fonts.

    Type 42 keeps the text selectable, but matplotlib embeds only TrueType outlines properly in it. Others need type 3.
    """
    files = {_file_with(character) for character in set(text) if not character.isascii()} - {None}
    files |= {str(font_manager.findfont(font_manager.FontProperties(family=[family]))) for family in families}
    return 3 if any(map(_has_postscript_outlines, files)) else 42


@cache
def _has_postscript_outlines(file: str) -> bool:
    with open(file, "rb") as font:
        return b"CFF" in font.read(1024)  # The directory of its tables comes first.


@cache
def _file_with(character: str) -> str | None:
    """The file of an installed font that has the character. None if DejaVu Sans has it, or if no font does."""
    if not character.isprintable() or _has(font_manager.findfont(OWN), character):
        return None
    file = next((file for file in (*_fallbacks, *_installed()) if _has(file, character)), None)
    if file is None:
        return None  # matplotlib warns of the missing glyph.
    if file not in _fallbacks:
        _fallbacks.append(file)
        font_manager.fontManager.addfont(file)  # It may have been installed since matplotlib last looked.
        # Many such fonts have no bold face. The plain one will do, and is not worth a message.
        family = FT2Font(file).family_name
        logging.getLogger(font_manager.__name__).addFilter(lambda record: f"for {family}," not in record.getMessage())
    return file


@cache
def _installed() -> list[str]:
    """The system's font files, best first: plain faces, and TrueType outlines, which embed best in a PDF."""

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
