"""Still pictures of a Monte Carlo tree search: the tree, and beside it the board and the bars."""

from dataclasses import replace
from typing import TYPE_CHECKING

from ....core.board import Board, Shape
from ....search.record.mcts import TITLE, Counts, MCTSRecord, Moment
from ....search.record.snapshot import checked_step
from ..layout import MARGIN
from ..notes import wrapped
from ..position import move_marks, place_names
from ..presentation import DEFAULT_PRESENTATION, Presentation
from ..scene import Scene, paragraph, stacked
from ..symbols import fitted, text_width
from ..theme import Theme
from .bars import LEAST_ROW, bar_shapes
from .board import overlay, pictures_at
from .layout import FOOT, LEAST_PITCH, TOP, Layout
from .tree import TreePicture
from .words import Words, counts_text

if TYPE_CHECKING:
    from ..graph import Digraph

EM = 18
TREE, SIDE, BOARD = 44, 21, 13  # In ems: the widths of the tree and of the bars, and the height of the board.


def note_lines(presentation: Presentation) -> dict[int, list[str]]:
    """The lines of each of the lecturer's notes, by its node."""
    return {place[0]: list(wrapped(text)) for place, text in presentation.notes[0].items() if place}


def _large_board(moment: Moment, board: Board) -> list[Shape]:
    """The position at this moment, in a room `SIDE` by `BOARD` ems."""
    now, before = pictures_at(moment)
    shapes = [*board.shapes(now), *overlay(moment, board), *move_marks(board, before, now)]
    scale = min((BOARD - 2) / board.height, (SIDE - 2) / board.width)
    least_size = min(0.45, 0.8 / scale)
    labels = (replace(label, size=max(label.size, least_size)) for label in moment.record.appearance.coordinates)
    shapes += place_names(board, now, labels)
    return [shape.placed((SIDE - board.width * scale) / 2, 1, scale) for shape in shapes]


class MCTSStills:
    """A picture for each step, all of one size."""

    def __init__(self, record: MCTSRecord, presentation: Presentation = DEFAULT_PRESENTATION) -> None:
        self.record, self.presentation, self.style = record, presentation, presentation.style
        self.words, self.notes = Words(record, self.style.names), note_lines(presentation)
        self._known: tuple[int, Counts] | None = None
        self.board = BOARD if record.appearance.board else 0
        bars = 3 + LEAST_ROW * min(10, max(record.widths))
        tree = TOP + FOOT + 2 + 1.2 * LEAST_PITCH * max(record.plies) + self.board / 2
        height = max(min(30, tree), self.board + bars)
        self.height = height + max((1.2 * len(lines) + 0.6 for lines in self.notes.values()), default=0)
        self.width = TREE / self.style.size  # Larger writing leaves room for fewer nodes.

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
        moment, em = self.moment(step), EM * self.style.size
        tree = TreePicture(moment, self.words, self.width, self.height, self.notes)
        shapes = [*tree.shapes(), *tree.boards()]
        bars = bar_shapes(moment, self.words, SIDE, self.height - self.board)
        shapes += (shape.placed(self.width + 1, self.board) for shape in bars)
        if board := self.record.appearance.board:
            shapes += (shape.placed(self.width + 1, 0) for shape in _large_board(moment, board))
        width = (self.width + 1 + SIDE) * em + 2 * MARGIN
        body = Scene(width, self.height * em + MARGIN, [shape.placed(MARGIN, 0, em) for shape in shapes])
        said = self.presentation.caption(moment.step, 0)
        said = str(self.words.caption(moment)) if said is None else said
        scene = stacked(self._heading(moment, width, em), body)
        if captioned and said:
            scene = stacked(scene, paragraph(said, width, 1.2 * em))
        return replace(scene, description=f"{TITLE}. {said}", style=self.style, captions=(said,), editable=not board)

    def _heading(self, moment: Moment, width: float, em: float) -> Scene:
        shapes, tally = [], self.words.tally(moment) if self.style.counts else ""
        if self.style.heading:
            beside, details = MARGIN + text_width(TITLE, 1.15 * em), " · ".join(self.record.details)
            size = fitted(details, width - beside - text_width(tally, 0.9 * em) - MARGIN, em)
            shapes.append(Shape.label(MARGIN, 1.2 * em, TITLE, 1.1 * em, anchor="start", bold=True))
            shapes.append(Shape.label(beside, 1.2 * em, details, size, "muted", "start"))
        if tally:
            shapes.append(Shape.label(width - MARGIN, 1.2 * em, tally, em, anchor="end"))
        return Scene(width, 2.4 * em if shapes else MARGIN, shapes)

    def dot(self, step: int | None, theme: Theme) -> str:
        """One step as DOT source: the nodes that the picture shows, for Graphviz to lay out."""
        return str(self._graph(self.moment(step), theme).source)

    def _graph(self, moment: Moment, theme: Theme) -> "Digraph":
        from ..graph import Digraph, literal
        from ..style import recoloured

        record, words, colours = self.record, self.words, recoloured(theme, self.style)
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
        return graph
