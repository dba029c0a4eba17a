"""Style: how a lecturer wants a search to look."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from numbers import Real

from ...core.text import brief, either
from .theme import FONT, LIGHT, PRINT, Theme

PARTS = ("windows", "names", "heading", "counts", "pseudocode")
SMALLEST, LARGEST = 0.5, 2
_TINT = 0.16  # How much of a colour is in its soft form. The rest is paper.


@dataclass(frozen=True, kw_only=True)
class Style:
    """For `trace.show(style=...)`.

    `colours` replaces some of the theme's, as in {"max": "crimson", "min": "#2a7"}. `font` names an installed font.
    `size` multiplies the size of the writing. Any of the parts is hidden by False.
    """

    colours: Mapping[str, str] = field(default_factory=dict, hash=False)
    font: str | None = None
    size: float = 1
    windows: bool = True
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
        if isinstance(self.size, bool) or not isinstance(self.size, Real) or not SMALLEST <= self.size <= LARGEST:
            raise ValueError(
                f"size must be a factor from {SMALLEST} to {LARGEST}, such as 1.25 for writing that is a quarter "
                f"larger, not {brief(self.size)}."
            )
        object.__setattr__(self, "size", float(self.size))
        for part in PARTS:
            if not isinstance(getattr(self, part), bool):
                raise ValueError(f"{part} must be True or False, not {brief(getattr(self, part))}.")


def _as_hex(name: str, given: object) -> str:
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


PLAIN = Style()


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
    for name in (name for name in LIGHT if f"{name}_soft" in LIGHT):
        if {name, "paper"} & style.colours.keys():
            pairs = zip(bytes.fromhex(colours[name][1:]), bytes.fromhex(colours["paper"][1:]), strict=True)
            colours[f"{name}_soft"] = "#" + bytes(round(_TINT * a + (1 - _TINT) * b) for a, b in pairs).hex()
    return {**colours, "veil": colours["paper"], **style.colours}
