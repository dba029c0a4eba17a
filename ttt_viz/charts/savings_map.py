"""The map of what a search saved, as a chart."""

import os
import re
from functools import partial
from typing import Any

from matplotlib.axes import Axes

from ..view.draw.raster import SceneArtist
from ..view.draw.savings_map import Savings, savings_scene
from ..view.draw.scene import Scene
from ..view.draw.svg import LIGHT_OR_DARK, to_svg
from ..view.pictures import Picture
from ..view.trace import Trace, as_key, record_of, summary_of
from .figure import NARROW_INCHES, WIDE_SCALE, Canvas, Chart
from .measure import trace_to_chart

NARROW_WIDTH = NARROW_INCHES * WIDE_SCALE  # So that its writing shrinks on a phone as that of other charts does.


class MapChart(Chart):
    """A chart that can also be saved as a picture is."""

    scene: Scene
    theme: Any
    _artist: SceneArtist

    def save(self, file: str | os.PathLike[str], **options: Any) -> None:
        """Write the map to a `file` whose name ends in .svg, .png, .pdf or .tex.

        The `options` are those of a picture's `save`: theme, width, height and transparent.
        """
        Picture(self.scene).save(file, **{"theme": self.theme, **options})

    def _svg(self, pixels_an_inch: float) -> str:
        """The scene's own document, which is far smaller than matplotlib's, under whatever the user has added."""
        artist = self._artist
        artist.set_visible(False)
        try:
            figure = super()._svg(pixels_an_inch)
        finally:
            artist.set_visible(True)
        box = self.axes[0].get_position()
        place = f'x="{box.x0:.2%}" y="{1 - box.y1:.2%}" width="{box.width:.2%}" height="{box.height:.2%}"'
        scene = to_svg(artist.scene, LIGHT_OR_DARK if self.theme == "light" else artist.theme)
        scene = re.sub('width="[^"]*" height="[^"]*"', place, scene, count=1)
        return figure.replace("</g>", f"</g>{scene}", 1)  # The first group is the figure's paper.


def savings(
    search: Any, *, depth: int | None = None, ax: Axes | None = None, theme: str | None = None, **options: Any
) -> Chart:
    """The map of what a search saved, in which area means nodes.

    Its data are {first move: (nodes searched, nodes of minimax)}.

    `search` is a trace, or a game that alpha-beta then searches to `depth`: by default, as deep as can be counted.
    `ax` is the axes to draw on, `theme` is "light", "dark" or "print", and the other `options` go to the search.

    >>> savings([[3, 12, 8], [2, 4, 6], [14, 5, 2]]).data
    {0: (4, 4), 1: (2, 4), 2: (4, 4)}
    """
    canvas = Canvas(ax, theme, MapChart)
    trace, _ = trace_to_chart(search, depth, options)
    record, title = record_of(trace), summary_of(trace).title
    scene = savings_scene(record, title)
    artist = SceneArtist(scene, canvas.colours)
    canvas.ax.set_axis_off()
    canvas.ax.add_artist(artist)
    if ax is None and isinstance(figure := canvas.figure, MapChart):
        figure.scene, figure.theme, figure._artist = scene, theme or "light", artist
        figure.set_layout_engine("none")
        figure.set_size_inches(scene.width / WIDE_SCALE, scene.height / WIDE_SCALE)
        canvas.ax.set_position((0, 0, 1, 1))
        canvas.make_narrow = partial(_narrow_map, artist=artist, scene=savings_scene(record, title, NARROW_WIDTH))
    canvas.title = "What the search saves"
    counted = Savings(record)
    searched, size = counted.share(counted.root)
    return canvas.finish(_by_first_move(trace, counted), f"{searched:,} of {size:,} nodes searched")


def _narrow_map(_: Canvas, artist: SceneArtist, scene: Scene) -> float:
    """Show the narrow `scene` in place of the wide one, and return its height in inches."""
    artist.scene = scene
    return NARROW_INCHES * scene.height / scene.width


def _by_first_move(trace: Trace, counted: Savings) -> dict[Any, tuple[int, int]]:
    """The nodes searched, and those of the whole tree. Moves that the root cuts off together share one entry."""
    rows, root = record_of(trace).rows, counted.root
    shares = [(move, counted.share(child)) for move, child in zip(rows.moves[root], rows.children(root), strict=False)]
    data: dict[Any, tuple[int, int]] = {}
    for move, share in shares:
        searched, size = data.get(as_key(move), (0, 0))  # A game may list a move twice.
        data[as_key(move)] = searched + share.searched, size + share.size
    if cut := tuple(map(as_key, rows.skipped(root))):
        data[cut if len(cut) > 1 else cut[0]] = 0, counted.saved[root]
    return data
