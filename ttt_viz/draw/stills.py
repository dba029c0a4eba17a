"""Still pictures of a record: which part to draw, at which steps, and in which format."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, Any, Protocol

from ..core.game import Move
from ..core.limits import LimitError
from ..core.progress import Progress
from ..core.text import brief
from ..record.record import Record
from ..record.snapshot import Snapshot
from .layout import Layout, lay_out
from .scene import Scene, step_scene
from .svg import to_svg
from .theme import Theme
from .tikz import to_tikz
from .vertices import chosen_part

if TYPE_CHECKING:
    from .graph import Digraph

MAX_FRAMES = 600


class Stills(Protocol):
    """A picture for each step. None stands for the end."""

    def checked(self, step: int) -> int:
        """The step, counted from the start; or a ValueError."""

    def scene(self, step: int | None, captioned: bool) -> Scene:
        """One step."""

    def dot(self, step: int | None, theme: Theme) -> str:
        """One step as DOT source."""

    def visible_steps(self) -> Iterable[int]:
        """The steps that change the picture."""


def checked_step(step: Any, length: int) -> int:
    """`step` as an index into `length` steps, or a ValueError. A negative one counts from the end."""
    if isinstance(step, bool) or not hasattr(step, "__index__") or not -length <= step < length:
        raise ValueError(f"there is no step {brief(step)}. The steps are 0 to {length - 1:,}.")
    return int(step % length)


class SearchStills:
    """Pictures of the part of a search that lies `plies` deep below the node that `path` leads to."""

    def __init__(
        self, record: Record, title: str, path: Iterable[Move] = (), plies: int | None = None, across: int | None = None
    ) -> None:
        if plies is not None and (not isinstance(plies, int) or plies < 0):
            raise ValueError(f"plies must be a whole number, 0 or more, not {brief(plies)}.")
        if isinstance(path, str) or not isinstance(path, Iterable):
            raise ValueError(f"path must be a list of moves, such as [{brief(path)}].")
        self.record, self.title, self.path, self.plies = record, title, tuple(path), plies
        self.across = across
        self._layouts: dict[int, Layout] = {}

    def snapshot(self, step: int | None) -> Snapshot:
        """The step; by default the one at which the part is finished."""
        if step is None:
            rows, steps = self.record.rows, self.record.steps
            step = min(steps.closes[rows.find(self.path, rows.answer_root())[-1]], len(steps) - 1)
        return Snapshot(self.record.steps, step)

    def layout(self, snapshot: Snapshot) -> Layout:
        """The layout of the part, in the snapshot's iteration. Of several visits to it, the latest that has begun."""
        first, *later = self.record.rows.find(self.path, snapshot.path[0].node)
        top = max((node for node in later if self.record.steps.opens[node] <= snapshot.step), default=first)
        if top not in self._layouts:
            self._layouts[top] = lay_out(self.record, chosen_part(self.record, top, self.plies, self.across))
        return self._layouts[top]

    def scene(self, step: int | None, captioned: bool = True) -> Scene:
        """One step."""
        snapshot = self.snapshot(step)
        return step_scene(self.record, self.layout(snapshot), snapshot, self.title, captioned)

    def checked(self, step: int) -> int:
        """The step, counted from the start."""
        return checked_step(step, len(self.record.steps))

    def graph(self, step: int | None, theme: Theme) -> "Digraph":
        """One step, for Graphviz."""
        from .graph import to_graph  # Importing graphviz takes longer than drawing a small tree.

        snapshot = self.snapshot(step)
        vertices = [replace(vertex) for vertex in self.layout(snapshot).vertices]
        return to_graph(self.record, lay_out(self.record, vertices, values_beneath=True), snapshot, self.title, theme)

    def dot(self, step: int | None, theme: Theme) -> str:
        """One step as DOT source."""
        return str(self.graph(step, theme).source)

    def visible_steps(self) -> Iterator[int]:
        """The steps that change the picture: those inside a folded subtree are left out."""
        rows, steps = self.record.rows, self.record.steps
        for top in rows.find(self.path, rows.answer_root()) if self.path else rows.roots():
            vertices = self.layout(Snapshot(steps, steps.opens[top])).vertices
            shown = [vertex.node for vertex in vertices if vertex.node is not None]
            at = steps.opens[shown[0]]
            for node in (vertex.node for vertex in vertices if vertex.folded and vertex.node is not None):
                yield from range(at, steps.opens[node] + 1)
                at = steps.closes[node]
            yield from range(at, min(steps.closes[shown[0]] + 1, len(steps)))


def render(
    stills: Stills,
    suffix: str,
    step: int | None,
    steps: Iterable[int] | str | None,
    theme: Theme,
    captioned: bool,
) -> str | bytes:
    """The content of a .svg, .png, .pdf, .gif, .tex or .dot file that shows one step, or several."""
    if suffix == ".dot":
        return stills.dot(step, theme)
    if steps is not None and steps != "all" and (isinstance(steps, str) or not isinstance(steps, Iterable)):
        raise ValueError(f'steps must be "all" or a list of steps, not {brief(steps)}.')
    wanted: Iterable[Any] = [step] if steps is None else stills.visible_steps() if steps == "all" else steps
    chosen = list(islice(wanted, MAX_FRAMES + 1))
    if not chosen:
        raise ValueError("steps is empty. Pass at least one step.")
    if len(chosen) > MAX_FRAMES:
        raise LimitError(
            f"that would be more than {MAX_FRAMES} pictures. "
            "Choose some with steps=range(...), or a smaller part with path= and plies=."
        )
    scenes = _on_equal_paper([stills.scene(each, captioned) for each in chosen])
    return encode(scenes, suffix, theme, overlays=steps is not None)


def encode(scenes: list[Scene], suffix: str, theme: Theme, overlays: bool = False) -> str | bytes:
    """Scenes in the format that a file's suffix names."""
    if suffix == ".svg":
        return to_svg(scenes[0], theme)
    if suffix == ".tex":
        return to_tikz(scenes, theme, overlays)
    from . import raster  # Importing matplotlib takes most of a second.

    if suffix == ".png":
        return raster.to_png(scenes[0], theme)
    with Progress("Drawing", "steps", len(scenes)) as progress:
        return (raster.to_pdf if suffix == ".pdf" else raster.to_gif)(scenes, theme, progress.reach)


def _on_equal_paper(scenes: list[Scene]) -> list[Scene]:
    """Captions and iterations differ in size, but pages and frames must not."""
    width = max(scene.width for scene in scenes)
    if any(scene.width != width for scene in scenes):
        scales = [width / scene.width for scene in scenes]
        scenes = [
            replace(scene, height=scene.height * scale, shapes=[s.placed(0, 0, scale) for s in scene.shapes])
            for scene, scale in zip(scenes, scales, strict=True)
        ]
    height = max(scene.height for scene in scenes)
    return [replace(scene, width=width, height=height) for scene in scenes]
