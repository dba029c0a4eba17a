"""The figure that every chart returns, and the canvas that they all draw in."""

import io
import sys
import textwrap
from functools import partial
from typing import Any, cast

import matplotlib
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Annotation

from ..core.text import brief
from ..view.draw.fonts import families_for
from ..view.draw.theme import theme_named

Data = dict[Any, Any]  # For the name of each series, its number at each x. The map has a pair for each first move.

INCHES = (10, 5.625)  # A slide's shape.
TYPE_SIZE = 17
TOO_PALE_FOR_TEXT = {"minimax": "muted"}  # A colour, and the one to write in instead.


class Chart(Figure):
    """A figure with its numbers. It is not registered with pyplot, so a notebook shows it only when asked to."""

    data: Data
    summary: str = "empty"

    def __repr__(self) -> str:
        return f"<Chart: {self.summary}>"

    __str__ = __repr__

    def _repr_png_(self) -> bytes:
        png = io.BytesIO()
        self.savefig(png, format="png")
        return png.getvalue()


class Canvas:
    """Axes with a heading, in the theme's colours, and with type as large as they have room for.

    They are the user's `ax` or, if that is None, those of a new chart of this `kind`.
    """

    def __init__(self, ax: Axes | None, theme: str, kind: type[Chart] = Chart) -> None:
        self.colours = theme_named(theme)
        if ax is None:
            figure = kind(figsize=INCHES, dpi=100, layout="constrained", facecolor=self.colours["paper"])
            FigureCanvasAgg(figure)
            figure.set_layout_engine("constrained", w_pad=0.15, h_pad=0.15)
            ax = figure.add_subplot()
        elif not isinstance(ax, Axes):
            raise ValueError(f"ax must be one matplotlib Axes, such as axes[0], not {brief(ax)}.")
        self.ax = ax
        self.figure = cast(Chart, ax.figure.figure)
        # Take the width from the axes' grid cell, since their box changes with each layout and panels should match.
        cell = ax.get_subplotspec()
        share = 0.8 * len(cell.colspan) / cell.get_gridspec().ncols if cell else ax.get_position().width
        self.width = share * ax.figure.bbox.width / self.figure.dpi  # In inches.
        self.size = max(7.0, TYPE_SIZE * min(1.0, self.width / 7))
        self.title = ""

    def label(self, title: str, notes: list[str], x: str, y: str) -> None:
        """Write the heading, the notes below it, and the names of the `x` and `y` axes. Empty notes are left out."""
        ax, ink, muted = self.ax, self.colours["ink"], self.colours["muted"]
        self.title = title
        small, large = 0.88 * self.size, 1.2 * self.size
        lines = self._wrapped(" ".join(filter(None, notes)), small)
        self.write("\n".join(lines), (0, 1), offset=(0, 8), xycoords="axes fraction", va="bottom", size=small)
        pad = 14 + 1.25 * small * len(lines)
        heading = "\n".join(self._wrapped(title, 1.1 * large))
        ax.set_title(heading, loc="left", pad=pad, size=large, weight="bold", color=ink, **_as_typed(title))
        ax.set_xlabel(x, size=self.size, color=ink)
        ax.set_ylabel(y, size=self.size, color=ink)
        ax.set_facecolor(self.colours["paper"])
        ax.grid(visible=False)
        ax.tick_params(labelsize=0.9 * self.size, colors=muted)
        ax.tick_params(axis="y", length=0)
        ax.spines[["top", "right", "left"]].set_visible(False)
        ax.spines["bottom"].set_color(muted)

    def ink(self, colour: str) -> str:
        """What to write the name of a series of this colour in. Minimax's own grey is too pale to read."""
        return self.colours[TOO_PALE_FOR_TEXT.get(colour, colour)]

    def _wrapped(self, text: str, size: float) -> list[str]:
        return textwrap.wrap(text, max(20, int(self.width * 72 / (0.53 * size))))

    def write(
        self, text: str, at: tuple[float, float], offset: tuple[float, float] = (0, 0), **style: Any
    ) -> Annotation:
        """Put text `offset` points away from the place `at`. The `style` goes to matplotlib's annotate()."""
        style = {"size": self.size, "color": self.colours["muted"], **_as_typed(text), **style}
        return self.ax.annotate(text, at, offset, textcoords="offset points", annotation_clip=False, **style)

    def finish(self, data: Data, result: str) -> Chart:
        """The figure, with `result` in its repr. The `data` go on the axes too, as it may hold several charts."""
        self.figure.data = self.ax.data = data  # type: ignore[attr-defined]
        self.figure.summary = f"{self.title}; {result}"
        if not isinstance(self.figure, Chart):
            self.figure._repr_mimebundle_ = partial(_close_once_shown, self.figure)
        return self.figure


def _as_typed(text: str) -> dict[str, Any]:
    """The style in which a user's text comes out as it is: no $ starts a formula, and each character has a font."""
    return {"parse_math": False, "family": [*matplotlib.rcParams["font.family"], *families_for(text)]}


def _close_once_shown(figure: Figure, **_: object) -> dict[str, str]:
    """Close a figure that a cell has just displayed, or pyplot would display it again when the cell ends."""
    pyplot = sys.modules.get("matplotlib.pyplot")
    if pyplot and "inline" in matplotlib.get_backend():
        pyplot.close(figure)
    return {}
