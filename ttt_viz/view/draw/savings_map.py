"""The map of what a search saved, in which area means nodes.

The whole tree is a rectangle. Each first move has a *column* of it, and each reply a *block* of that column. A block is
coloured from the left, as far as it was searched. Many columns are set in several *bands*, one below another.
"""

from itertools import accumulate
from math import ceil
from typing import NamedTuple

from ...core.board import Shape
from ...core.errors import InputError, Option
from ...core.limits import LimitError
from ...core.text import count, percent
from ...search.record.codes import EXACT
from ...search.record.record import Record
from ...search.record.rows import CHANCE_NODE, HIT, LEAF_KINDS
from .position import board_scene
from .scene import Scene
from .symbols import kept_apart, text_width

SEARCHED, CUT, DEEPER = "alphabeta", "minimax_soft", "faint"  # The three fills.

WIDTH, HEIGHT = 920, 550  # What a slide has room for. A map with many bands is taller.
MARGIN = 12
GAP = 6  # Between columns.
LEAST_BAND_HEIGHT = 110
MOST_COLUMNS = 60  # Further first moves share the last column.
HEADING, LARGE, SMALL = 24, 18, 16  # Sizes of writing. None is smaller.
SMALL_BOARD = 9  # Places. The move on a larger board is hard to make out, so it is named too.


class Share(NamedTuple):
    """A part of the whole tree."""

    searched: int
    size: int


class Savings:
    """How many nodes a search entered below each row, and how many there are in the whole tree."""

    def __init__(self, record: Record) -> None:
        if record.algorithm.watched:
            raise InputError("what a watched function left out is not known.", "map a search by tv.alphabeta")
        if record.rows.researches:
            cause = "this search visits some nodes twice, which a map of the tree cannot show."
            raise InputError(cause, Option("algorithm", value="alphabeta"))
        if record.saved is None:
            cause = "the nodes that this search left out could not be counted: they are too many, or have no end."
            raise LimitError(cause, Option("depth", "set" if record.summary.depth is None else "lower"))
        self.rows, self.saved, self.root = record.rows, record.saved, record.rows.answer_root()
        self.record = record

    def share(self, node: int) -> Share:
        """A node, with all that lies below it."""
        searched = self.rows.ends[node] - node
        return Share(searched, searched + self.record.saved_in(node))


class Column(NamedTuple):
    """One first move, or several that are drawn as one."""

    name: str
    share: Share
    node: int | None = None  # Of the first move, if there is just one and it was searched.


class Box(NamedTuple):
    """A rectangle on the map."""

    x: float
    y: float
    width: float
    height: float

    def filled(self, colour: str) -> Shape:
        """The rectangle as a shape."""
        return Shape.rect(*self, fill=colour)


def savings_scene(record: Record, title: str, width: float = WIDTH) -> Scene:
    """The map of a search called `title`, or an `InputError` that says why it has none. Deepening shows its answer."""
    return _Map(record, title, width).scene()


class _Map:
    """Draws the map from the top down. `y` is how far it has come."""

    def __init__(self, record: Record, title: str, width: float) -> None:
        self.width, self.across = width, width - 2 * MARGIN
        self.record, self.title, self.savings = record, title, Savings(record)
        self.rows, self.appearance, self.root = record.rows, record.appearance, self.savings.root
        self.whole = self.savings.share(self.root)
        self.first_moves = self.rows.children(self.root)
        self.has_small_board = bool(self.appearance.board and len(self.appearance.board.places) <= SMALL_BOARD)
        self.board_side = (56 if self.has_small_board else 96) if self.appearance.board else 0
        self.shapes: list[Shape] = []
        self.y: float = MARGIN / 2

        # What to call a move from the second ply, and several of them.
        movers = {self.rows.kinds[node] for node in self.first_moves if self.rows.moves[node]}
        if movers == {CHANCE_NODE}:
            self.reply = "outcome", "outcomes"
        else:
            self.reply = ("move", "moves") if movers == {self.rows.kinds[self.root]} else ("reply", "replies")

    def scene(self) -> Scene:
        heading, notes = self._heading(), self._notes()
        size = _fitted(heading, self.across, HEADING, bold=True)
        self._write(heading, size if size > LARGE else HEADING, "ink", bold=True)  # On one line, if it can be.
        for note in notes:
            self._write(note, SMALL, "muted")
        columns = self._columns()
        widest = max((_width(f"of {_short(column.share.size)}", SMALL) for column in columns), default=0)
        most_in_a_band = self.across // (max(widest, _width("move 10", SMALL)) + GAP)
        in_a_band = ceil(len(columns) / ceil(len(columns) / most_in_a_band)) if columns else 1
        bands = [columns[start : start + in_a_band] for start in range(0, len(columns), in_a_band)] or [[]]
        if len(bands) > 1 and not self.has_small_board:
            self.board_side = 0  # The moves' names will do, and leave the room to the columns.
        header = 60 + self.board_side + (0 if self.has_small_board else 1.3 * SMALL)
        for_the_legend_and_leaders = 72
        height = max(LEAST_BAND_HEIGHT, (HEIGHT - self.y - for_the_legend_and_leaders) / len(bands) - header)
        # All bands have the scale at which the largest fills the width.
        largest = max(sum(column.share.size for column in band) for band in bands) or 1
        node_width = (self.across - GAP * (in_a_band - 1)) / largest
        for band in bands:
            self._band(band, self.across / in_a_band, node_width, height, has_root=band is bands[0])
        self._legend()
        return Scene(self.width, ceil(self.y + MARGIN / 2), self.shapes, description=f"{heading}. {' '.join(notes)}")

    # The words

    def _heading(self) -> str:
        searched, size = self.whole
        game = "the tree" if self.appearance.explicit else self.appearance.game
        depth = "" if self.record.summary.depth is None else f" to depth {self.record.summary.depth}"
        nodes = f"{game}’s {count(size, 'node')}{depth}"
        verb = "visits" if "search" in self.title.lower() else "searches"
        if searched == size:
            return f"{self.title} {verb} all of {nodes}"
        return f"{self.title} {verb} {searched:,} of {nodes}: {percent(searched, size)}"

    def _notes(self) -> list[str]:
        one = "second move" if self.reply[0] == "move" else self.reply[0]
        sentences = [f"Area means nodes: a column for each first move, a block for each {one}."]
        if self.record.summary.iterations:
            sentences.append("This is the last round that was finished.")
        saved = self.savings.saved
        cutoffs = [node for node in (self.root, *self.first_moves) if node in saved and self.rows.kinds[node] != HIT]
        removed = sum(saved[node] for node in cutoffs)
        if removed >= self.whole.size / 100:
            marked = "The marked cutoff removes" if len(cutoffs) == 1 else f"The {len(cutoffs)} marked cutoffs remove"
            sentences.append(f"{marked} {percent(removed, self.whole.size)}.")
        return sentences

    def _write(self, text: str, size: float, colour: str, bold: bool = False) -> None:
        """A paragraph across the map."""
        lines = [""]
        for word in text.split():
            if lines[-1] and _fitted(f"{lines[-1]} {word}", self.across, size, bold) < size:
                lines.append("")
            lines[-1] = f"{lines[-1]} {_shortened(word, self.across, size, bold)}".strip()
        for line in lines:
            self.shapes.append(Shape.label(MARGIN, self.y + 0.7 * size, line, size, colour, "start", bold))
            self.y += 1.4 * size

    def _legend(self) -> None:
        saved, kinds = self.savings.saved, self.rows.kinds
        searched, size = self.whole
        at_the_top = sum(saved.get(node, 0) for node in (self.root, *self.first_moves))
        by_cache = {kinds[node] == HIT for node in saved if self.root <= node < self.rows.ends[self.root]}
        left_out = "pruned" if True not in by_cache else "pruned or cached" if False in by_cache else "cached"
        whole = "moves" if self.root in saved else self.reply[1]
        entries = (
            (SEARCHED, "searched", searched),
            (CUT, f"in {left_out} {whole}", at_the_top),
            (DEEPER, f"{left_out} deeper down", size - searched - at_the_top),
        )
        x, self.y = float(MARGIN), self.y + SMALL
        for colour, words, nodes in entries:
            if not nodes:
                continue
            text = f"{_short(nodes)} {words}"
            width = 26 + _width(text, SMALL)
            if x + width > self.width - MARGIN:
                x, self.y = MARGIN, self.y + 26
            self.shapes.append(Shape.rect(x, self.y, 18, 18, fill=colour, radius=3))
            self.shapes.append(Shape.label(x + 26, self.y + 9, text, SMALL, anchor="start"))
            x += width + 24
        self.y += 18

    # The columns

    def _columns(self) -> list[Column]:
        names = self._names(self.root)
        columns = [
            Column(name or f"move {self.record.move_number(self.root, index)}", self.savings.share(node), node)
            for index, (node, name) in enumerate(zip(self.first_moves, names, strict=True))
        ]
        if len(columns) > MOST_COLUMNS:
            rest = [column.share for column in columns[MOST_COLUMNS - 1 :]]
            together = Share(sum(share.searched for share in rest), sum(share.size for share in rest))
            columns[MOST_COLUMNS - 1 :] = [Column(f"{len(rest):,} more", together)]
        if self.root in self.savings.saved:
            cut = len(self.rows.skipped(self.root))
            first_cut = self.appearance.move_labels(self.root)[len(self.first_moves)]
            name = self._move_name(first_cut) if cut == 1 and first_cut else count(cut, "move")
            columns.append(Column(name, Share(0, self.savings.saved[self.root])))
        return columns

    def _names(self, parent: int) -> list[str]:
        """What to call each child: by its move, or else by its name or its score. It may be nothing."""
        names = []
        for child, move in zip(self.rows.children(parent), self.appearance.move_labels(parent), strict=False):
            name = self._move_name(move) or self.appearance.info(child).name
            if not name and self.rows.kinds[child] in LEAF_KINDS:
                name = self.record.steps.numbers.label(self.rows.values[child], EXACT)
            names.append(" ".join(name.split()))
        return names

    def _move_name(self, label: str) -> str:
        """What to write for a move. A bare number would be read as a count of nodes."""
        if not label.isdecimal():
            return " ".join(label.split())
        return f"move {label}" if self.appearance.explicit else self.appearance.phrases[label].removeprefix("the ")

    def _band(self, band: list[Column], room: float, node_width: float, height: float, has_root: bool) -> None:
        """Columns side by side, each under a header that has this much `room`. A node is `node_width` by `height`."""
        widths = [column.share.size * node_width for column in band]
        gap = max(GAP, room - sum(widths) / max(1, len(band)))  # Narrow columns spread out under their headers.
        lefts = list(accumulate((width + gap for width in widths), initial=MARGIN + (gap - GAP) / 2))
        middles = [left + width / 2 for left, width in zip(lefts, widths, strict=False)]
        texts = [text for column in band for text in (column.name, f"of {column.share.size:,}")]
        room = min(room, 2 * GAP + max([self.board_side, *(_width(text, SMALL) for text in texts)]))
        places = kept_apart(middles, gap=room, start=MARGIN, end=self.width - MARGIN)
        self._headers(band, places, room - GAP)
        if any(abs(place - middle) > width / 4 for place, middle, width in zip(places, middles, widths, strict=True)):
            for place, middle in zip(places, middles, strict=True):
                self.shapes.append(Shape.line((place, self.y), (middle, self.y + 24), stroke="muted", width=1))
            self.y += 26
        if has_root:
            root = Box(MARGIN, self.y, self.across, node_width * height / self.across)
            self._block(root, Share(1, 1), "the root")
            self.y += root.height + (GAP / 2 if root.height > 1 else 0)
        for column, left, width in zip(band, lefts, widths, strict=False):
            self._column(column, Box(left, self.y, width, height))
        self.y += height if band else 0

    def _headers(self, band: list[Column], places: list[float], room: float) -> None:
        """Above each column: its board or its name, and how many of its nodes were searched."""
        self.y += 12
        side = min(room, self.board_side)
        boards = [self._board(column.node, side, marked=not self.has_small_board) for column in band]
        top, self.y = self.y, self.y + max((board.height for board in boards if board), default=0)
        if not self.has_small_board:
            self.y += 1.3 * SMALL
        for column, board, x in zip(band, boards, places, strict=True):
            if board:
                self.shapes += (shape.placed(x - board.width / 2, top) for shape in board.shapes)
            if not (board and self.has_small_board):
                self.shapes.append(Shape.label(x, self.y - 0.6 * SMALL, _shortened(column.name, room, SMALL), SMALL))
            searched, of = _short(column.share.searched), f"of {_short(column.share.size)}"
            size = _fitted(searched, room, LARGE, bold=True)
            self.shapes.append(Shape.label(x, self.y + 12, searched, size, SEARCHED, bold=True))
            self.shapes.append(Shape.label(x, self.y + 33, of, SMALL, "muted"))
        self.y += 45 if band else 0

    def _board(self, node: int | None, side: float, marked: bool = False) -> Scene | None:
        """A node's board on paper of its own, no larger than `side` either way. The first move may be `marked`."""
        board = self.appearance.board
        if board is None or node is None or not side:
            return None
        before = self.appearance.info(self.root).picture if marked else ""
        drawn = board_scene(board, self.appearance.info(node).picture, size=100, before=before)
        paper = Shape.rect(0, 0, drawn.width, drawn.height, fill="paper", radius=8)
        drawn.shapes.insert(0, paper)
        return drawn.scaled(side / max(drawn.width, drawn.height))

    def _column(self, column: Column, box: Box) -> None:
        """From the top down: the first move's own node, its replies, and what it left out."""
        node = column.node
        if node is None:
            if column.share.searched:
                self._block(box, column.share)
            else:
                moves = count(len(self.rows.skipped(self.root)), "move")
                self._left_out(box, column.share.size, f"{moves} cut", is_cutoff=True)
            return
        node_height = box.height / column.share.size
        self._block(box._replace(height=node_height), Share(1, 1), column.name)
        y = box.y + node_height
        for reply, name in zip(self.rows.children(node), self._names(node), strict=True):
            share = self.savings.share(reply)
            block = Box(box.x, y, box.width, share.size * node_height)
            self._block(block, share, name, reply)
            if min(block.height, y - box.y) > 4:
                self._rule(block)
            y += block.height
        if nodes := self.savings.saved.get(node):
            is_cutoff = self.rows.kinds[node] != HIT
            words = f"{count(len(self.rows.skipped(node)), *self.reply)} cut" if is_cutoff else "cached"
            self._left_out(Box(box.x, y, box.width, nodes * node_height), nodes, words, is_cutoff)

    def _block(self, box: Box, share: Share, name: str = "", node: int | None = None) -> None:
        """A part that was searched in some share. If there is room, it shows the node's board or its name."""
        searched = box._replace(width=box.width * share.searched / share.size)
        rest = Box(box.x + searched.width, box.y, box.width - searched.width, box.height)
        self.shapes.append(searched.filled(SEARCHED))
        if share.searched < share.size:
            self.shapes.append(rest.filled(DEEPER))
        wider, ink = (rest, "ink") if rest.width > searched.width else (searched, "paper")
        middle = box.y + box.height / 2
        if self.has_small_board:
            side = 26
            if min(wider.width - 10, box.height - 3) >= side and (board := self._board(node, side)):
                x, y = wider.x + wider.width - board.width - 5, middle - board.height / 2
                self.shapes += (shape.placed(x, y) for shape in board.shapes)
        elif name and box.height > 1.2 * SMALL and _width(name, SMALL) + 4 < wider.width:
            self.shapes.append(Shape.label(wider.x + wider.width / 2, middle, name, SMALL, ink))

    def _left_out(self, box: Box, nodes: int, words: str, is_cutoff: bool) -> None:
        """Whole moves that were never searched: how many nodes they have, and why, as far as there is room."""
        self.shapes.append(box.filled(CUT))
        if is_cutoff:
            self.shapes.append(box._replace(height=min(4, box.height)).filled("current"))
            if box.height > 4:
                self._rule(box)
        x, y, room = box.x + box.width / 2, box.y + 2 + box.height / 2, box.width - 4
        number = count(nodes, "node")
        if _width(number, LARGE, bold=True) > 0.8 * room:
            number = f"{nodes:,}"
        if _width(number, SMALL, bold=True) > room or box.height < 26:
            return
        # The reason goes on one line, or on two, or is left out.
        reason = [words] if _width(words, SMALL) <= room else words.rsplit(" ", 1)
        if box.height < 26 + 20 * len(reason) or any(_width(line, SMALL) > room for line in reason):
            reason = []
        y -= 10 * len(reason)
        self.shapes.append(Shape.label(x, y, number, _fitted(number, room, LARGE, bold=True), bold=True))
        self.shapes += (Shape.label(x, y + 20 * n, line, SMALL, "muted") for n, line in enumerate(reason, 1))

    def _rule(self, box: Box) -> None:
        """A thin line along the top of a box, which sets it off from the one above."""
        self.shapes.append(Shape.line((box.x, box.y), (box.x + box.width, box.y), stroke="paper", width=1.2))


def _width(text: str, size: float, bold: bool = False) -> float:
    """About how wide a text is. `text_width` goes by bold digits, and most other writing is narrower."""
    narrow, wide = sum(map(text.count, "fijlrt’:-")), sum(map(text.count, "mwMW%…→@"))
    return (text_width(text, size) + size * (0.35 * wide - 0.25 * narrow)) * (1.07 if bold else 0.98)


def _fitted(text: str, room: float, size: float, bold: bool = False) -> float:
    """The size to write a text in: `size`, or less if it would then be wider than `room`."""
    width = _width(text, size, bold)
    return size if width <= room + 1e-6 else size * room / width


def _shortened(text: str, room: float, size: float, bold: bool = False) -> str:
    """The text, or as much of its start and its end as fits the room."""
    shorter, kept = text, min(len(text), 100)
    while kept and _fitted(shorter, room, size, bold) < size:
        kept -= 1
        shorter = f"{text[: kept - kept // 2]}…{text[len(text) - kept // 2 :]}"
    return shorter


def _short(nodes: int) -> str:
    """A number of nodes in full or, from a hundred million on, as 1.2e9."""
    return f"{nodes:,}" if nodes < 10**8 else f"{nodes:.1e}".replace("e+0", "e").replace("e+", "e")
