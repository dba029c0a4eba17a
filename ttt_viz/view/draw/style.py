"""Style: how a lecturer wants a search to look."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from numbers import Real
from typing import Literal

from ...core.board import Board
from ...core.text import brief, either
from .theme import FONT, LIGHT, PRINT, Theme

PARTS = ("windows", "names", "heading", "counts", "pseudocode")  # What a style can hide.
KEPT_WINDOWS = ("entry", "final", "history")
# The choices of each option that makes a course's notation. The first is Berkeley's.
NOTATION: dict[str, tuple[bool | str, ...]] = {
    "shapes": ("triangles", "squares"),
    "windows": (True, False, *KEPT_WINDOWS),
    "cuts": ("plain", "named"),
}
MIN_SIZE, MAX_SIZE = 0.5, 2
_TINT = 0.16  # How much of a colour is in its soft form. The rest is paper.


@dataclass(frozen=True, kw_only=True)
class Style:
    """How a search looks, for `trace.show(style=...)`.

    colours      replaces some of the theme's colours, as in {"max": "crimson", "min": "#2a7"}
    font         the name of an installed font
    size         multiplies the size of the writing, by 0.5 to 2
    shapes       "triangles" for MAX and MIN; or "squares" for MAX, with circles for MIN and diamonds for chance
    windows      True shows α and β while a node is searched, and False never. "entry", "final" and "history" leave them
                 on every node: as they were on entry, as they end up, or with each earlier value struck out
    cuts         "named" labels each cutoff α or β, with its reason, such as 2 ≤ α = 3
    names        False hides the names of nodes, in captions too
    heading      False hides the search's title and options
    counts       False hides the counts of nodes, leaves and cutoffs
    pseudocode   False hides the pseudocode
    """

    colours: Mapping[str, str] = field(default_factory=dict, hash=False)
    font: str | None = None
    size: float = 1
    shapes: Literal["triangles", "squares"] = "triangles"
    windows: bool | Literal["entry", "final", "history"] = True
    cuts: Literal["plain", "named"] = "plain"
    names: bool = True
    heading: bool = True
    counts: bool = True
    pseudocode: bool = True

    def __post_init__(self) -> None:
        if not isinstance(self.colours, Mapping):
            raise ValueError(f"colours must be a dict, such as {{'max': 'crimson'}}, not {brief(self.colours)}.")
        object.__setattr__(self, "colours", {name: _as_hex(name, given) for name, given in self.colours.items()})
        # The name goes into CSS, SVG and DOT, so it may hold nothing that any of them would act on.
        if self.font is not None and not (isinstance(self.font, str) and re.fullmatch(r"\w[\w .+-]{0,79}", self.font)):
            raise ValueError(f"font must be the name of one font, such as 'Georgia', not {brief(self.font)}.")
        if isinstance(self.size, bool) or not isinstance(self.size, Real) or not MIN_SIZE <= self.size <= MAX_SIZE:
            raise ValueError(
                f"size must be a factor from {MIN_SIZE} to {MAX_SIZE}, such as 1.25 for writing that is a quarter "
                f"larger, not {brief(self.size)}."
            )
        object.__setattr__(self, "size", float(self.size))
        for name, choices in (dict.fromkeys(PARTS, (True, False)) | NOTATION).items():
            given = getattr(self, name)
            if not (isinstance(given, bool | str) and given in choices):
                raise ValueError(f"{name} must be {either(choices)}, not {brief(given)}.")

    def __repr__(self) -> str:
        changed = (f"{name}={value!r}" for name, value in vars(self).items() if value != getattr(DEFAULT_STYLE, name))
        return f"Style({', '.join(changed)})"

    @property
    def keeps_windows(self) -> bool:
        """Whether α and β stay on a node after it has returned."""
        return self.windows in KEPT_WINDOWS

    def writes_out(self, board: Board | None) -> bool:
        """Whether a tree has this board's numbers in place of the board, which would hide the squares and circles."""
        return self.shapes == "squares" and bool(board and board.numerals)


def _as_hex(name: str, given: object) -> str:
    """The colour that is given for the theme's colour `name`, as "#rrggbb"."""
    from PIL import ImageColor

    if name not in LIGHT:
        raise ValueError(f"there is no colour called {brief(name)}. Choose from {either(LIGHT)}.")
    try:
        red, green, blue = ImageColor.getrgb(given)  # type: ignore[misc]
        return f"#{bytes((red, green, blue)).hex()}"
    except (ValueError, TypeError, AttributeError):
        raise ValueError(
            f"the colour for {name!r} must be opaque, and written as 'crimson' or '#dc143c', not {brief(given)}."
        ) from None


DEFAULT_STYLE = Style()


def check_style(style: object) -> None:
    """Refuse anything but a Style, where the user passed it as style=."""
    if not isinstance(style, Style):
        raise ValueError(f"style must be a tv.Style, such as tv.Style(size=1.25), not {brief(style)}.")


def font_stack(style: Style) -> str:
    """The fonts to try, as CSS and SVG list them."""
    if style.font in ("serif", "sans-serif", "monospace"):
        return f"{style.font}, {FONT}"
    return f"'{style.font}', {FONT}" if style.font else FONT


def recoloured(theme: Theme, style: Style) -> Theme:
    """The theme with the style's colours, and with those that are mixed from them. Print stays black and white."""
    if theme is PRINT:
        return theme
    colours = {**theme, **style.colours}
    for name in LIGHT:
        if f"{name}_soft" in LIGHT and (name in style.colours or "paper" in style.colours):
            colours[f"{name}_soft"] = _softened(colours[name], colours["paper"])
    return {**colours, "veil": colours["paper"], **style.colours}


def _softened(colour: str, paper: str) -> str:
    """A little of the colour, mixed into the paper's. All three are written as "#rrggbb"."""
    channels = zip(bytes.fromhex(colour[1:]), bytes.fromhex(paper[1:]), strict=True)
    return "#" + bytes(round(_TINT * strong + (1 - _TINT) * pale) for strong, pale in channels).hex()
