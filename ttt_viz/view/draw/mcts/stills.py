"""Still pictures of a Monte Carlo tree search: the tree, and beside it the board and the bars."""

from dataclasses import replace
from functools import cached_property

from ....core.board import Board, Shape
from ....search.record.mcts import TITLE, Counts, MCTSRecord, Moment
from ....search.record.snapshot import checked_step
from ..layout import MARGIN, Box
from ..notes import wrapped
from ..position import enlarged, move_marks, place_names
from ..presentation import DEFAULT_PRESENTATION, Presentation
from ..scene import SMALL, Scene, heading_scene, paragraph, stacked
from ..style import recoloured
from ..symbols import LEAST_WRITING
from ..theme import Theme
from .bars import LEAST_ROW, bar_shapes
from .board import overlay, pictures_at
from .layout import FOOT, LEAST_PITCH, TOP, Layout
from .tree import TreePicture
from .words import Words, counts_text

EM = 18
TREE, SIDE, BOARD = 44, 21, 13  # In ems: the widths of the tree and of the bars, and the height of the board.
NARROW, UNDER = 30, 10  # In a notebook: the width of the tree, and the height of the board and the bars under it.


def note_lines(presentation: Presentation) -> dict[int, list[str]]:
    """The lines of each of the lecturer's notes, by its node."""
    return {place[0]: list(wrapped(text)) for place, text in presentation.notes[0].items() if place}


def _large_board(moment: Moment, board: Board, width: float, height: float) -> list[Shape]:
    """The position at this moment, in a room `width` by `height` ems."""
    now, before = pictures_at(moment)
    shapes = [*board.shapes(now), *overlay(moment, board), *move_marks(board, before, now)]
    scale = min((height - 2) / board.height, (width - 2) / board.width)
    labels = [enlarged(board, label, 1 / scale) for label in moment.record.appearance.coordinates]
    if scale < 1:  # They would run together.
        labels = []
    shapes += place_names(board, now, labels)
    return [shape.placed((width - board.width * scale) / 2, 1, scale) for shape in shapes]


class MCTSStills:
    """A picture for each step, all of one size."""

    def __init__(
        self, record: MCTSRecord, presentation: Presentation = DEFAULT_PRESENTATION, on_screen: bool = False
    ) -> None:
        """`on_screen` is as for a `Part`: the board and the bars then stand under the tree."""
        self.on_screen = on_screen
        self.record, self.presentation, self.style = record, presentation, presentation.style
        self.words, self.notes = Words(record, self.style.names), note_lines(presentation)
        self._known: tuple[int, Counts] | None = None
        self.board = BOARD if record.appearance.board else 0
        bars = 3 + LEAST_ROW * min(10, max(record.widths))
        tree = TOP + FOOT + 2 + 1.2 * LEAST_PITCH * max(record.plies) + self.board / 2
        height = min(20, tree) if on_screen else max(min(30, tree), self.board + bars)
        self.under = UNDER if self.board else min(UNDER, bars + 1)
        self.height = height + max((1.2 * len(lines) + 0.6 for lines in self.notes.values()), default=0)
        self.width = NARROW if on_screen else TREE / self.style.size  # Larger writing leaves room for fewer nodes.

    def visible_steps(self) -> range:
        """Every step changes the picture."""
        return range(self.record.starts[-1] + 1)

    def moment(self, step: int | None) -> Moment:
        """How the search stands at a step, or at its end."""
        moment = Moment(self.record, checked_step(-1 if step is None else step, len(self.visible_steps())), self._known)
        self._known = moment.iteration, moment.before
        return moment

    def scene(self, step: int | None, captioned: bool = True) -> Scene:
        """One step."""
        moment, em = self.moment(step), (LEAST_WRITING if self.on_screen else EM) * self.style.size
        body = self._body(moment).scaled(em)
        scene = stacked(body, Scene(body.width + 2 * MARGIN, MARGIN, []))
        said = self.presentation.caption(moment.step, 0)
        said = str(self.words.caption(moment)) if said is None else said
        if captioned or not self.on_screen:
            scene = stacked(self._heading(moment, scene.width, em / SMALL), scene)
        if captioned and said:
            scene = stacked(scene, paragraph(said, scene.width, em / SMALL))
        scene = replace(scene, editable=not self.board)
        return replace(scene, description=f"{TITLE}. {said}", style=self.style, captions=(said,))

    def _body(self, moment: Moment) -> Scene:
        """The tree, the bars and the board, in ems."""
        tree = TreePicture(moment, self.words, self.width, self.height, self.notes)
        shapes, board = [*tree.shapes(), *tree.boards()], self.record.appearance.board
        if self.on_screen:
            size = self.width, self.height + self.under
            board_room = Box(0, self.height, self.width - SIDE + 1 if board else 0, size[1])
            bars_room = Box(board_room.right, self.height + 0.5, *size)
        else:
            size = self.width + 1 + SIDE, self.height
            board_room = Box(self.width + 1, 0, size[0], self.board)
            bars_room = Box(self.width + 1, self.board, *size)
        left, top, right, bottom = bars_room
        shapes += (shape.placed(left, top) for shape in bar_shapes(moment, self.words, right - left, bottom - top))
        if board:
            left, top, right, bottom = board_room
            shapes += (shape.placed(left, top) for shape in _large_board(moment, board, right - left, bottom - top))
        return Scene(*size, shapes)

    def _heading(self, moment: Moment, width: float, size: float) -> Scene:
        title = details = counts = final_counts = ""
        if self.style.heading:
            title, details = TITLE, " · ".join(self.record.details)
        if self.style.counts:
            counts, final_counts = self.words.tally(moment), self._final_counts
        return heading_scene(title, details, counts, final_counts, width, size)

    @cached_property
    def _final_counts(self) -> str:
        return self.words.tally(Moment(self.record, self.visible_steps()[-1]))

    def dot(self, step: int | None, theme: Theme) -> str:
        """One step as DOT source: the nodes that the picture shows, for Graphviz to lay out."""
        from ..graph import Digraph, literal  # Importing graphviz takes longer than drawing a small tree.

        moment, record, words, colours = self.moment(step), self.record, self.words, recoloured(theme, self.style)
        title = [TITLE, *record.details] if self.style.heading else []
        if self.style.counts:
            title.append(words.tally(moment))
        title += (f"{look}: {whose}" for look, whose in zip(("solid", "hollow"), words.legend, strict=False))
        font = {"fontname": self.style.font or "DejaVu Sans", "fontcolor": colours["ink"]}
        graph = Digraph(
            graph_attr={"label": literal(" · ".join(title)), "labelloc": "t", "bgcolor": colours["paper"], **font},
            node_attr={"shape": "box", "style": "filled,rounded", "fontname": font["fontname"]},
            edge_attr={"arrowhead": "none", **font},
        )
        graph.graph_attr["ordering"] = "out"
        layout, visits = Layout(moment, words, self.width, self.height, self.notes), moment.counts.visits
        for node, spot in layout.spots.items():
            side = record.sides[node]
            fill, line, ink = (colours[name] for name in (("max", "max", "paper"), ("min_soft", "min", "ink"))[side])
            look = {"label": counts_text(moment.counts, node)}
            if node in self.notes:
                look["xlabel"] = literal(" ".join(self.notes[node]))
            graph.node(f"n{node}", fillcolor=fill, color=line, fontcolor=ink, **look)
            if node:
                share = (visits[node] if node < len(visits) else 0) / max(1, visits[0])
                graph.edge(
                    f"n{spot.above}",
                    f"n{node}",
                    label=literal(layout.name(node)),
                    penwidth=f"{1 + 7 * share**0.5:.1f}",
                    color=colours["current" if node in layout.lit else "faint"],
                )
        return str(graph.source)
