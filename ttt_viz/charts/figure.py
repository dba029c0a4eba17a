"""The figure that every chart returns, and the canvas that they all draw in.

A notebook gets a chart in two forms. The *wide* one is the figure itself. The *narrow* one, for a phone, is a copy that
is made when the chart is shown, and so has whatever the user has changed.
"""

import io
import sys
import textwrap
from collections.abc import Callable, Sequence
from copy import deepcopy
from functools import partial
from itertools import pairwise
from typing import Any, cast

import matplotlib
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import same_color
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.text import Annotation, Text
from matplotlib.transforms import ScaledTranslation

from ..core.text import brief
from ..view.draw.fonts import families_for, measured_width
from ..view.draw.theme import LIGHT, theme_named
from ..view.player.page import svg_image
from .svg import svg_of

Data = dict[Any, Any]  # For the name of each series, its number at each x. The map has a pair for each first move.
Limits = tuple[float, float]  # Of an axis.

INCHES = (10, 5.625)  # A slide's shape.
NARROW_INCHES = 5.5  # Across. The height is whatever the narrow form needs.
NARROW_HEIGHT = 3.6  # Inches, of the axes alone, unless their bars need another.
MARGIN = 0.15  # Inches.
# Pixels for an inch of each form. The smallest writing, 0.85 of TYPE_SIZE, then has 16 px and 13 px.
WIDE_SCALE, NARROW_SCALE = 80, 65
TYPE_SIZE = 17
TOO_PALE_FOR_TEXT = {"minimax": "muted"}  # A colour, and the one to write in instead.


class Chart(Figure):
    """A figure with its numbers. It is not registered with pyplot, so a notebook shows it only when asked to."""

    data: Data
    summary: str = "empty"
    _drawn_in: "Canvas | None" = None

    def __repr__(self) -> str:
        return f"<Chart: {self.summary}>"

    __str__ = __repr__

    def draw(self, renderer: RendererBase) -> None:
        if self._drawn_in:
            self._drawn_in.lift_titles()
        super().draw(renderer)

    def _repr_html_(self) -> str | None:
        canvas = self._drawn_in
        if canvas is None:
            return None
        # If the user has painted the paper, the dark theme's ink would not suit it.
        is_on_white = all(same_color(part.get_facecolor(), LIGHT["paper"]) for part in (self, canvas.ax))
        follows = canvas.theme is None and is_on_white
        narrow = canvas.narrowed()._svg(NARROW_SCALE) if len(self.axes) == 1 else ""
        return svg_image(self._svg(WIDE_SCALE), self.summary, "max-width:100%", follows=follows, on_a_phone=narrow)

    def _repr_png_(self) -> bytes:
        """For what cannot show HTML, such as nbconvert's PDF."""
        png = io.BytesIO()
        self.savefig(png, format="png")
        return png.getvalue()

    def _svg(self, pixels_an_inch: float) -> str:
        return svg_of(self, pixels_an_inch)


class Canvas:
    """Axes with a heading, in the theme's colours, and with type as large as they have room for.

    They are the user's `ax` or, if that is None, those of a new chart of this `kind`.
    """

    def __init__(self, ax: Axes | None, theme: str | None, kind: type[Chart] = Chart) -> None:
        self.theme, self.colours = theme, theme_named("light" if theme is None else theme)
        if ax is None:
            figure = kind(figsize=INCHES, dpi=100, layout="constrained", facecolor=self.colours["paper"])
            FigureCanvasAgg(figure)
            figure.set_layout_engine("constrained", w_pad=MARGIN, h_pad=MARGIN)
            figure._drawn_in = self
            ax = figure.add_subplot(facecolor=self.colours["paper"])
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
        self.notes: Annotation | None = None
        # It rearranges the lines or bars on a copy of this canvas, and returns the height that they need, in inches.
        # Give it its artists through `partial`, since they are then copied along with the figure.
        self.make_narrow: Callable[[Canvas], float] = lambda _: NARROW_HEIGHT

    def label(self, title: str, notes: list[str], x: str, y: str) -> None:
        """Write the heading, the notes below it, and the names of the `x` and `y` axes. Empty notes are left out."""
        ax, ink, muted = self.ax, self.colours["ink"], self.colours["muted"]
        self.title = title
        self.notes = self.write(
            " ".join(filter(None, notes)), (0, 1), (0, 8), xycoords="axes fraction", va="bottom", size=0.88 * self.size
        )
        heading = ax.set_title(title, loc="left", size=1.2 * self.size, weight="bold", color=ink, **_as_typed(title))
        wrap(heading, self.width)
        wrap(self.notes, self.width)
        self.lift_titles()
        ax.set_xlabel(x, size=self.size, color=ink)
        ax.set_ylabel(y, size=self.size, color=ink)
        ax.set_facecolor(self.colours["paper"])
        ax.grid(visible=False)
        ax.tick_params(labelsize=0.9 * self.size, colors=muted)
        ax.tick_params(axis="y", length=0)
        ax.spines[["top", "right", "left"]].set_visible(False)
        ax.spines["bottom"].set_color(muted)

    def titles(self) -> list[Text]:
        """The axes' titles, on the left, in the middle and on the right, as far as they have words."""
        texts = (child for child in self.ax.get_children() if type(child) is Text and child not in self.ax.texts)
        return [text for text in texts if text.get_text()]

    def lift_titles(self) -> None:
        """Keep the titles above the notes. matplotlib lowers them whenever one is set."""
        if self.notes is None:
            return
        pad = 14 + 1.25 * float(self.notes.get_fontsize()) * len(self.notes.get_text().splitlines())
        for title in self.titles():
            title.set_transform(self.ax.transAxes + ScaledTranslation(0, pad / 72, self.figure.dpi_scale_trans))

    def legend(self, entries: Sequence[tuple[str, Artist]], columns: int = 1) -> None:
        """Say under the chart what each artist stands for. An entry is the words, and the artist."""
        style: dict[str, Any] = {"fontsize": 0.9 * self.size, "frameon": False, "borderpad": 0, "labelspacing": 0.3}
        if columns > 1:  # Short swatches, so that a row of them is no wider than a phone's bars.
            style |= {"handlelength": 0.8, "handletextpad": 0.4, "columnspacing": 1}
        words, artists = zip(*entries, strict=True)
        under_the_axis = self.ax.transAxes + ScaledTranslation(0, -3 * self.size / 72, self.figure.dpi_scale_trans)
        place: dict[str, Any] = {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "bbox_transform": under_the_axis}
        legend = Legend(self.ax, artists, words, ncols=columns, **place, **style)
        self.ax.add_artist(legend).set_clip_on(False)  # Not ax.legend(), which is left for the user.
        for text in legend.get_texts():
            text.set(color=self.colours["ink"], **_as_typed(text.get_text()))
            wrap(text, NARROW_INCHES - 1.6)

    def thin_ticks(self) -> None:
        """Leave out every other number of the x axis, until they no longer touch. Lay the figure out first."""
        gap = 0.4 * self.size * self.figure.dpi / 72
        while True:
            boxes = [label.get_window_extent() for label in self.ax.get_xticklabels()]
            if all(abs(b.x0 - a.x0) > a.width + gap for a, b in pairwise(boxes)):
                return
            limits = self.ax.get_xlim()
            self.ax.set_xticks(self.ax.get_xticks()[::2])
            self.ax.set_xlim(limits)

    def narrowed(self) -> Chart:
        """The narrow form of the chart as it now stands."""
        canvas = deepcopy(self, {id(self.colours): self.colours})
        figure, ax = canvas.figure, canvas.ax
        FigureCanvasAgg(figure)
        across = NARROW_INCHES - 2 * MARGIN
        height = canvas.make_narrow(canvas)
        figure.set_size_inches(NARROW_INCHES, height)
        for text in figure.texts:  # Such as a suptitle.
            wrap(text, across)
        if canvas.notes is None:  # A map, which has no axes to show.
            return figure
        for text in (*canvas.titles(), canvas.notes):
            wrap(text, across)
        wrap(ax.xaxis.label, across - 1)
        wrap(ax.yaxis.label, height)

        # The headings will start at the figure's edge, so only their height may count in the layout.
        notes = canvas.notes.get_text()
        canvas.notes.set_text("\n".join("." for _ in notes.splitlines()))
        # Lay it out with room to spare, and then cut it down so that the axes have their height.
        figure.set_figheight(height + 12)
        figure.draw_without_rendering()
        figure.set_figheight(figure.get_figheight() + height - ax.bbox.height / figure.dpi)
        figure.draw_without_rendering()
        figure.set_layout_engine("none")
        edge = (MARGIN * figure.dpi - ax.bbox.x0) / ax.bbox.width
        canvas.notes.xy = (edge, 1)
        canvas.notes.set_text(notes)
        for title in canvas.titles():
            title.set(x=edge, horizontalalignment="left")
        canvas.thin_ticks()
        return figure

    def ink(self, colour: str) -> str:
        """What to write the name of a series of this colour in. Minimax's own grey is too pale to read."""
        return self.colours[TOO_PALE_FOR_TEXT.get(colour, colour)]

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


def wrap(text: Text, inches: float) -> None:
    """Break a text anew into lines that are at most this wide."""
    words = text.get_text().replace("\n", " ").replace(" = ", "\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}")
    size, is_bold = float(text.get_fontsize()), text.get_fontweight() == "bold"
    for columns in range(len(words), 0, -1):
        lines = textwrap.wrap(words, columns, break_on_hyphens=False)
        if all(measured_width(line, size, is_bold) <= 72 * inches for line in lines):
            text.set_text("\n".join(lines).replace("\N{NO-BREAK SPACE}", " "))
            return


def _as_typed(text: str) -> dict[str, Any]:
    """The style in which a user's text comes out as it is: no $ starts a formula, and each character has a font."""
    return {"parse_math": False, "family": [*matplotlib.rcParams["font.family"], *families_for(text)]}


def _close_once_shown(figure: Figure, **_: object) -> dict[str, str]:
    """Close a figure that a cell has just displayed, or pyplot would display it again when the cell ends."""
    pyplot = sys.modules.get("matplotlib.pyplot")
    if pyplot and "inline" in matplotlib.get_backend():
        pyplot.close(figure)
    return {}
