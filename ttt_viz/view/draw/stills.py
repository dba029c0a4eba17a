"""Still pictures of a record: which part to draw, and what is written around it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple, Protocol

from ...core.errors import InputError, Option, warn
from ...core.game import Move
from ...core.text import brief
from ...search.record.record import Record
from ...search.record.snapshot import Snapshot
from .captions import caption, details_beside, labels_to, tally
from .layout import MARGIN, NARROW, Layout, lay_out, lay_out_narrow
from .looks import Look, looks, without_spotlight
from .notes import pin
from .position import board_scene
from .presentation import DEFAULT_PRESENTATION, Presentation, as_styled
from .scene import SMALL, Scene, heading_scene, paragraph, stacked, tree_scene
from .symbols import LEAST_WRITING, PRINTED, PROJECTED
from .theme import Theme
from .vertices import Vertex, chosen_part

if TYPE_CHECKING:
    from .graph import Digraph

TO_PIXELS = LEAST_WRITING / PROJECTED.note  # From the players' units to a still in a notebook.
Heading = Callable[[float, float], Scene]  # Makes what stands above a picture, given its width and size of writing.


class Part(NamedTuple):
    """How much of a search to draw: `plies` plies below the node that `path` leads to."""

    path: Iterable[Move] = ()
    plies: int | None = None  # None for as many as can be read,
    across: int | None = None  # which is about this many nodes from side to side.
    projected: bool = False  # For a slide: larger writing, and the current position as a large board.
    warns: bool = False  # Of a note that is left out. A player's poster does not, since the player has them all.
    on_screen: bool = False  # For a notebook: narrow, and in the players' sizes. Uncaptioned, it has no heading either.

    def checked(self) -> "Part":
        """This part with a tuple for its path, or an error if the user's `path` or `plies` is no such thing."""
        if self.plies is not None and (not isinstance(self.plies, int) or self.plies < 0):
            raise ValueError(f"plies must be a whole number, 0 or more, not {brief(self.plies)}.")
        if isinstance(self.path, str) or not isinstance(self.path, Iterable):
            raise ValueError(f"path must be a list of moves, such as [{brief(self.path)}].")
        return self._replace(path=tuple(self.path))

    def require_whole_tree(self, why: str) -> None:
        """Raise an error if the user has chosen a part, where only the whole can be shown."""
        if self.path not in ((), []):
            raise InputError(why, Option("path", "omit"))
        if self.plies is not None:
            raise InputError(why, Option("plies", "omit"))


class Stills(Protocol):
    """A picture for each step. None stands for the end."""

    def scene(self, step: int | None, captioned: bool) -> Scene:
        """One step."""

    def visible_steps(self) -> Iterable[int]:
        """The steps that change the picture."""


class TreeStills(Stills, Protocol):
    """Stills of a tree, which Graphviz can draw too."""

    def dot(self, step: int | None, theme: Theme) -> str:
        """One step as DOT source."""


class SearchStills:
    """Pictures of part of a search, which is one side of a presentation."""

    def __init__(
        self, record: Record, title: str, part: Part, presentation: Presentation = DEFAULT_PRESENTATION, side: int = 0
    ) -> None:
        self.presentation, self.side, self.style = presentation, side, presentation.style
        self.record, self.title, self.part = as_styled(record, self.style), title, part.checked()
        self.path = tuple(self.part.path)
        self.later: Record | None = None  # Another search that is drawn in the same tree.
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
            across = self.part.across
            if across and self.part.projected and self.record.appearance.board:
                across //= 2  # Boards are wider than numbers, and the large one takes its share.
            self._layouts[top] = self._lay_out(chosen_part(self.record, top, self.part.plies, across))
        return self._layouts[top]

    def _lay_out(self, vertices: list[Vertex], values_beneath: bool = False) -> Layout:
        """Place the vertices and the lecturer's notes, and warn of a note whose node is not among them."""
        if self.part.on_screen:
            layout = lay_out_narrow(self.record, vertices, self.style, self.later)
        else:
            sizes = PRINTED.times(self.style.size * (1.2 if self.part.projected else 1))
            layout = lay_out(self.record, vertices, self.style, sizes, self.later, values_beneath)
        notes = self.presentation.notes[self.side]
        pin(layout, notes)
        if self.part.warns and not self.path:
            for text in set(notes.values()) - {notes.get(vertex.place) for vertex in vertices}:
                if not self.record.summary.iterations:  # A deep node is missing from the early iterations anyway.
                    warn(
                        f"the note {brief(text)} is on a node below this picture.",
                        Option("path"),
                        Option("plies", "raise"),
                    )
        return layout

    def scene(self, step: int | None, captioned: bool = True) -> Scene:
        """One step."""
        snapshot = self.snapshot(step)
        return self.captioned_scene(snapshot, captioned, self.presentation.caption(snapshot.step, self.side))

    def captioned_scene(self, snapshot: Snapshot, captioned: bool, words: str | None, waits: bool = False) -> Scene:
        """The tree under its heading, and over `words` or else the step's own caption."""
        record, layout = self.record, self.layout(snapshot)
        shown = looks(record, layout, snapshot)
        if words is None:
            words = self.located(snapshot, str(caption(record, snapshot)))
        if waits:
            shown = without_spotlight(shown, self.style.keeps_windows)
        return self.framed(snapshot, shown, words, captioned)

    def located(self, snapshot: Snapshot, words: str) -> str:
        """A step's caption, which starts by saying where the step happens if that is outside the picture."""
        if any(vertex.node == snapshot.node for vertex in self.layout(snapshot).vertices):
            return words
        moves = labels_to(self.record, snapshot.node)
        return f"Out of sight{f', after {moves}' if moves else ''}: {words}"

    def framed(
        self, snapshot: Snapshot, shown: list[Look], words: str, captioned: bool, heading: Heading | None = None
    ) -> Scene:
        """The tree with these looks, over these words if it is `captioned`, and under this heading or its own."""
        scene = tree_scene(self.record, self.layout(snapshot), shown)
        if self.part.projected and self.record.appearance.board:
            scene = self._with_position(scene, snapshot)
        on_screen = self.part.on_screen
        if captioned or not on_screen:
            has_text = self.style.heading or self.style.counts or (captioned and words)
            least_width, least_size = (0.85 * NARROW, PROJECTED.note / SMALL) if on_screen else (640, 17)
            width = max(scene.width, least_width if has_text else 0)
            size = max(least_size, width / 54) * self.style.size  # A wide tree is shown small; its words should not be.
            scene = stacked(heading(width, size) if heading else self._heading(snapshot, width, size), scene)
            if captioned and words:
                scene = stacked(scene, paragraph(words, width, size, least_lines=1 if on_screen else 2))
        if on_screen:
            scene = scene.scaled(TO_PIXELS)
        scene = replace(scene, editable=not self.record.appearance.board)
        return replace(scene, description=f"{self.title}. {words}", style=self.style, captions=(words,))

    def _heading(self, snapshot: Snapshot, width: float, size: float) -> Scene:
        """The algorithm, its options and the counts, as far as the style shows them."""
        record = self.record
        title = details = counts = final_counts = ""
        if self.style.heading:
            title, details = self.title, " · ".join(details_beside(self.title, record, snapshot))
        if self.style.counts:
            counts, final_counts = tally(record, snapshot.counts()), tally(record, record.summary.stats)
        return heading_scene(title, details, counts, final_counts, width, size)

    def _with_position(self, tree: Scene, snapshot: Snapshot) -> Scene:
        """The tree, and to its right the current position as a large board."""
        appearance = self.record.appearance
        assert appearance.board
        *before, now = (appearance.info(each.node).picture for each in snapshot.path[-2:])
        size = min(0.75 * tree.height, 0.3 * tree.width + 100)
        board = board_scene(appearance.board, now, appearance.coordinates, size, "".join(before))
        height = max(tree.height, board.height)
        shapes = [shape.placed(tree.width + MARGIN, (height - board.height) / 2) for shape in board.shapes]
        return Scene(tree.width + board.width + 2 * MARGIN, height, tree.shapes + shapes)

    def graph(self, step: int | None, theme: Theme) -> "Digraph":
        """One step, for Graphviz."""
        snapshot = self.snapshot(step)
        heading = [self.title, *details_beside(self.title, self.record, snapshot)] if self.style.heading else []
        if self.style.counts:
            heading.append(tally(self.record, snapshot.counts()))
        return self.graph_of(snapshot, looks(self.record, self.layout(snapshot), snapshot), heading, theme)

    def graph_of(self, snapshot: Snapshot, shown: list[Look], heading: list[str], theme: Theme) -> "Digraph":
        """The tree with these looks, under the parts of this heading, for Graphviz."""
        from .graph import to_graph  # Importing graphviz takes longer than drawing a small tree.

        layout = self._lay_out(self.layout(snapshot).vertices, values_beneath=True)
        return to_graph(self.record, layout, shown, " · ".join(heading), theme, self.style)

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
