"""A record as the bytes that the browser reads: JSON and columns of whole numbers, deflated together.

Every number is sent as the text to show, so the browser does no arithmetic on values.
"""

import json
import sys
import zlib
from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from itertools import accumulate, islice, pairwise
from math import inf, isfinite, isnan, nan
from typing import Any

from ...core.board import Board, Shape
from ...search.record.codes import CUTOFF, event_of
from ...search.record.numbers import Numbers
from ...search.record.record import Record
from ...search.record.rows import CHANCE_NODE, HIT, KINDS, LEAF_KINDS, STAND_PAT
from ...search.record.signs import value_to_parent
from ...search.record.steps import NOBODY
from ..draw import sentences
from ..draw.captions import counted, details_beside, has_three_outcomes, meanings, search_slots, search_tags
from ..draw.layout import Layout, arrangements, name_is_beside
from ..draw.notes import pin
from ..draw.position import covered_by, outlines
from ..draw.presentation import Notes, as_styled
from ..draw.pseudocode import pseudocode
from ..draw.style import DEFAULT_STYLE, PARTS, Style
from ..draw.svg import colour
from ..draw.symbols import PROJECTED, symbols, text_width
from ..draw.theme import LIGHT
from ..draw.vertices import Vertex, probability, vertices_below
from ..draw.windows import cut_label, shows_windows

MAX_BYTES = 3_000_000  # Four megabytes of base64.
MAX_NODES = 1_500_000  # More would be slow to open, however well they deflate.
MAX_TREE_VERTICES = 700  # Past this, the tree is always folded.
MAX_REARRANGED = 120  # A tree of more vertices fits no screen, however it is arranged.
READABLE = (1_200, 760)  # The width and the height of the largest tree that fits a notebook's column.
LEAST_FOR_MAP = 200  # Of minimax's nodes. A game with fewer ends on its tree, and not on its map.
LINE_LENGTH = 1 << 30  # Of the number line, from −∞ to +∞.
HALF_AS_WIDE = {"I": "H", "H": "B"}  # The type codes of arrays.


class Payload:
    """One search, ready for the browser.

    `layouts` has, for each iteration, the ways to arrange its whole tree. It is empty if the tree is too large.
    In a nested comparison, they have room for the windows and values of its `part` too.
    """

    def __init__(
        self,
        record: Record,
        title: str,
        max_bytes: int = MAX_BYTES,
        style: Style = DEFAULT_STYLE,
        notes: Notes | None = None,
        part: Record | None = None,
    ) -> None:
        self.record, self.title, self.style, self.notes = as_styled(record, style), title, style, notes or {}
        self.part = part
        self.has_number_line = shows_windows(record) and style.windows and not has_three_outcomes(record)
        self.layouts = [self._arrangements(vertices) for vertices in _trees(self.record)]
        self.folded_at: int | None = None
        self.data = self._pack(None) if len(record.rows) <= MAX_NODES else b""
        if not 0 < len(self.data) <= max_bytes:
            self._fold(max_bytes)

    def _arrangements(self, vertices: list[Vertex]) -> list[Layout]:
        layouts = arrangements(self.record, vertices, self.style, PROJECTED, self.part)
        return [pin(layout, self.notes) for layout in islice(layouts, 1 if len(vertices) > MAX_REARRANGED else None)]

    def reads_as_tree(self, share: float = 1) -> bool:
        """Whether the whole tree can be read in this share of a notebook's column. The browser has the last word."""
        width, height = READABLE
        return bool(self.layouts) and all(
            any(each.width - each.gutter <= width * share and each.height <= height for each in ways)
            for ways in self.layouts
        )

    def ends_on_map(self) -> bool:
        """Whether the search's last picture is the map of what it saved, unless its whole tree is in sight."""
        record = self.record
        is_about_its_tree = self.notes or record.summary.iterations or (record.appearance.explicit and self.layouts)
        if is_about_its_tree or not record.has_map:
            return False
        return len(record.rows) + record.saved_in(0) >= LEAST_FOR_MAP

    def _fold(self, max_bytes: int) -> None:
        """Leave out the deepest plies until it fits."""
        self.layouts = []
        plies = self.record.rows.plies()
        sizes = list(accumulate(n for _, n in sorted(Counter(plies).items())))
        nodes = len(plies)
        while self.folded_at != 0 and not 0 < len(self.data) <= max_bytes:
            room = min(MAX_NODES, nodes * max_bytes / len(self.data) if self.data else nodes)
            self.folded_at = max((ply for ply, size in enumerate(sizes) if size <= room), default=0)
            nodes = sizes[self.folded_at]
            self.data = self._pack([node for node, ply in enumerate(plies) if ply <= self.folded_at])

    def _pack(self, kept: list[int] | None) -> bytes:
        """The bytes for these nodes, or for all: the length of the head, the head as JSON, and the columns."""
        record, texts = self.record, _Texts(self.record.steps.numbers)
        steps, appearance = record.steps, record.appearance
        per_event: dict[str, Sequence[int]] = {"codes": steps.codes, "values": texts.numbers(steps.values)}
        if steps.intervals:
            ends = [steps.intervals.get(at, (nan, nan)) for at in range(len(steps))]
            per_event["lows"], per_event["highs"] = (
                texts.numbers(array("d", side)) for side in zip(*ends, strict=True)
            )
        widths = _widest_values(self.part or record, texts.table)
        per_node = _node_columns(record, texts, self.style)
        infos, label_lists, proofs = appearance.infos, appearance.label_lists, steps.proving_child
        notes = list(self.notes.items())
        if kept is not None:
            local = {node: i for i, node in enumerate(kept)}
            proofs = {local[node]: local[child] for node, child in proofs.items() if child in local}
            notes = [((local[node], *below), text) for (node, *below), text in notes if node in local]
            per_node = {name: [column[node] for node in kept] for name, column in per_node.items()}
            if "saved" in per_node:  # A node whose subtree is folded away has all that is saved in it.
                per_node["saved"] = [(record.saved_by if node + 1 in local else record.saved_in)(node) for node in kept]
            if "sources" in per_node:
                per_node["sources"] = [local.get(source - 1, -1) + 1 for source in per_node["sources"]]
            per_node["infos"], infos = _only_used(per_node["infos"], infos)
            per_node["labelLists"], label_lists = _only_used(per_node["labelLists"], label_lists)
            hidden, shown = _folds(record, kept, local)
            per_node |= hidden
            per_event = {name: [column[at] for at in shown] for name, column in per_event.items()}
        per_text = {"places": texts.places()} if self.has_number_line and len(record.algorithm.window) == 2 else {}
        columns = {name: _narrowest(column) for name, column in (per_node | per_event | per_text).items()}
        head = {
            **_summary(record, self.title),
            "foldedAt": self.folded_at,
            "texts": list(texts.table),
            "infos": infos,
            "labelLists": label_lists,
            "proofs": proofs,
            "previews": appearance.previews if kept is None else {},
            "previewed": (kept is None and bool(appearance.previews)) or not record.summary.stats.cutoffs,
            "symbols": [asdict(symbol) for symbol in symbols(record, self.style, widths, PROJECTED)],
            "valueSize": PROJECTED.value,
            "valueWidth": max(widths.values()),
            "mapped": record.has_map,
            "endsOnMap": self.ends_on_map(),
            "hidden": [part for part in PARTS if not getattr(self.style, part)],
            "keptWindows": self.style.windows if self.style.keeps_windows else None,
            "notes": {",".join(map(str, place)): text for place, text in notes},
            "trees": [list(map(tree_to_json, ways)) for ways in self.layouts],
            "columns": [(name, column.itemsize, len(column)) for name, column in columns.items()],
        }
        text = json.dumps(head, separators=(",", ":")).encode()
        return zlib.compress(b"".join([len(text).to_bytes(4, "little"), text, *map(bytes, columns.values())]))


class _Texts:
    """Each distinct text once. Columns hold indices into `table`."""

    def __init__(self, numbers: Numbers) -> None:
        self.table, self.text = {"?": 0}, numbers.text
        self.values: dict[int, float] = {}

    def index(self, text: str) -> int:
        return self.table.setdefault(text, len(self.table))

    def numbers(self, values: "array[float]") -> Sequence[int]:
        """The index of the text of each value."""
        raw = values.tobytes()
        bits = memoryview(raw).cast("Q")  # Compare the bit patterns, since as floats no nan equals another.
        distinct = array("Q", dict.fromkeys(bits))
        floats = array("d", distinct.tobytes())
        indices = [self.index(self.text(value)) for value in floats]
        self.values.update(zip(indices, floats, strict=True))
        # A few values, such as a win, a draw and a loss, may all differ in one byte. Bytes are far quicker to look up.
        last_bytes = distinct.tobytes()[7::8]
        if len(set(last_bytes)) == len(distinct) and len(self.table) <= 256:
            return raw[7::8].translate(bytes.maketrans(last_bytes, bytes(indices)))
        return list(map(dict(zip(distinct, indices, strict=True)).__getitem__, bits))

    def places(self) -> list[int]:
        """Where each text stands on the number line: to scale, or if that would crowd some, evenly in order."""
        finite = sorted(set(filter(isfinite, self.values.values())))
        span = finite[-1] - finite[0] if finite else 0
        to_scale = 0 < span < inf and all(high - low >= span / 100 for low, high in pairwise(finite))
        shares = {-inf: 0.0, inf: 1.0}
        for rank, value in enumerate(finite):
            shares[value] = 0.14 + 0.72 * ((value - finite[0]) / span if to_scale else (rank + 0.5) / len(finite))
        values = (self.values.get(index, -inf) for index in range(len(self.table)))
        return [0 if isnan(value) else round(shares[value] * LINE_LENGTH) for value in values]


def _widest_values(record: Record, texts: Iterable[str]) -> dict[int, float]:
    """For each kind of node, about the width of the widest value in one, given the texts of all the values."""
    plain = max(text_width(text, PROJECTED.value) for text in texts)
    signed = plain + text_width("≥", PROJECTED.value)
    widths = {kind: plain if kind in LEAF_KINDS else signed for kind in range(len(KINDS))}
    if record.algorithm.bounded:
        widths[CHANCE_NODE] = 2 * plain + text_width("[, ]", PROJECTED.value)
    return widths


def _node_columns(record: Record, texts: _Texts, style: Style) -> dict[str, Sequence[int]]:
    """The columns that have an entry for each node. One that would hold only zeros is left out."""
    rows, steps = record.rows, record.steps
    columns: dict[str, Sequence[int]] = {
        "kinds": rows.kinds,
        "infos": record.appearance.info_of,
        "labelLists": record.appearance.labels_of,
    }
    if shows_windows(record):  # Captions speak of them, even if the style hides them.
        columns |= {"alphas": texts.numbers(rows.alphas), "betas": texts.numbers(rows.betas)}
    plies = rows.plies() if steps.causes else b""
    chance_nodes = (node for node, kind in enumerate(rows.kinds) if kind == CHANCE_NODE)
    labels = {node: cut_label(record, node) for node in steps.causes} if style.cuts == "named" else {}
    sparse = {
        "cuts": {node: texts.index("\n".join(lines)) for node, lines in labels.items() if lines},
        "negated": dict.fromkeys(rows.negated, 1),
        "causes": {node: plies[node] - plies[cause] for node, cause in steps.causes.items() if cause != NOBODY},
        "sources": {node: source + 1 for node, source in rows.sources.items()},
        "dropped": rows.dropped,
        "saved": record.saved,
        "probes": dict.fromkeys(steps.probes, 1),
        "unexplained": dict.fromkeys(steps.unexplained, 1),
        "researches": dict.fromkeys(rows.researches, 1),
        "standing": {node + 1: 1 for node in rows.extended if rows.moves[node][0] is STAND_PAT},
        "chances": {
            child: texts.index(probability(p))
            for node in (chance_nodes if CHANCE_NODE in rows.kinds else ())
            for child, p in zip(rows.children(node), rows.chances(node), strict=False)
        },
    }
    for name, entries in sparse.items():
        if entries:
            columns[name] = [entries.get(node, 0) for node in range(len(rows))]
    if record.summary.mover_signs:
        offered = array("d", rows.values)
        for parent in range(len(rows)):
            for child in rows.children(parent):
                offered[child] = value_to_parent(rows, child, parent)
        columns["offered"] = texts.numbers(offered)
    if rows.source:
        columns["entered"] = [line + 1 for line in rows.source.entered]
        columns["left"] = [line + 1 for line in rows.source.left]
    return columns


def _folds(record: Record, kept: list[int], local: dict[int, int]) -> tuple[dict[str, list[int]], list[int]]:
    """For each node that is kept, the work hidden inside it; and the steps that are not hidden."""
    rows, steps = record.rows, record.steps
    cutoffs = steps.codes.translate(bytes(event_of(code) == CUTOFF for code in range(256)))
    hidden: dict[str, list[int]] = {f"hidden{what}": [] for what in ("Steps", "Nodes", "Leaves", "Cutoffs", "Hits")}
    shown: list[int] = []
    at = 0
    for node in kept:
        counts, end = [0] * 5, rows.ends[node]
        if end > node + 1 and node + 1 not in local:
            first, last = steps.opens[node] + 1, min(steps.closes[node], len(steps) - 1)
            leaves = sum(rows.kinds.count(kind, node, end) for kind in LEAF_KINDS)
            hits = rows.kinds.count(HIT, node, end)
            counts = [last - first, end - node - 1, leaves, cutoffs.count(1, first, last), hits]
            shown += range(at, first)
            at = last
        for column, n in zip(hidden.values(), counts, strict=True):
            column.append(n)
    return hidden, [*shown, *range(at, len(steps))]


def _only_used(indices: Iterable[int], table: list[Any]) -> tuple[list[int], list[Any]]:
    """The table without the entries that no index points at, and the indices into that shorter table."""
    renumbered: dict[int, int] = {}
    return [renumbered.setdefault(i, len(renumbered)) for i in indices], [table[i] for i in renumbered]


def _narrowest(column: Sequence[int]) -> "array[Any]":
    """The column in as few bytes for each entry as will hold it, little-endian."""
    if isinstance(column, bytes | bytearray):
        return array("B", column)
    packed: array[Any]
    try:
        packed = array("I", column)
    except OverflowError:
        packed = array("d", column)
    if sys.byteorder == "big":
        packed.byteswap()
    while packed.typecode in HALF_AS_WIDE:
        halves = array(HALF_AS_WIDE[packed.typecode], packed.tobytes())
        low, high = halves[::2], halves[1::2]
        if any(high):
            break
        packed = low
    return packed


def _trees(record: Record) -> list[list[Vertex]]:
    """The whole tree of each iteration, or nothing if that is too much."""
    trees, room = [], MAX_TREE_VERTICES
    for root in record.rows.roots():
        if (vertices := vertices_below(record, root, limit=room)) is None:
            return []
        trees.append(vertices)
        room -= len(vertices)
    return trees


def _summary(record: Record, title: str) -> dict[str, Any]:
    """The part of the `Head` of js/types.d.ts that is the same however much of the search is sent."""
    summary, appearance, source = record.summary, record.appearance, record.rows.source
    return {
        "title": title,
        "tags": search_tags(record),
        "window": record.algorithm.window,
        "counted": [(name, *sentences.COUNTED[name]) for name in counted(record)],
        "details": ([appearance.game] if appearance.game and not appearance.explicit else [])
        + details_beside(title, record),
        "symmetric": summary.symmetric,
        "slots": search_slots(record),
        "answerRoot": record.rows.roots().index(record.rows.answer_root()),
        "charged": bool(summary.cost),
        "total": summary.stats._asdict(),
        "explicit": appearance.explicit,
        "meanings": meanings(record),
        "players": appearance.players,
        "phrases": list(appearance.phrases.items()),
        "board": board_to_json(appearance.board, appearance.coordinates),
        "pseudocode": None if record.algorithm.watched else pseudocode(record),
        "source": source and source.lines,
    }


def board_to_json(board: Board | None, coordinates: Sequence[Shape]) -> dict[str, Any] | None:
    """A board as the `Board` of js/types.d.ts."""
    if board is None:
        return None
    for shape in (*board.background, *(shape for piece in board.pieces.values() for shape in piece)):
        for name in filter(None, (shape.fill, shape.stroke)):
            colour(LIGHT, name)
    return {
        **vars(board),
        "background": list(map(asdict, board.background)),
        "pieces": {character: list(map(asdict, shapes)) for character, shapes in board.pieces.items()},
        "outlines": outlines(board),
        "coordinates": list(map(asdict, coordinates)),
        "coveredBy": [covered_by(board, label) for label in coordinates],
    }


def tree_to_json(layout: Layout) -> dict[str, Any]:
    """A layout as the `Tree` of js/types.d.ts."""
    return {
        "vertices": [{**vars(vertex), "nameBeside": name_is_beside(vertex)} for vertex in layout.vertices],
        "symbols": [asdict(symbol) for symbol in layout.symbols],
        "sizes": layout.sizes._asdict(),
        "windowWidth": layout.window_width,
        "cutWidth": layout.cut_width,
        "cutHeight": layout.cut_height,
        "rightToLeft": layout.right_to_left,
        "windowsInMargin": layout.windows_in_margin,
        "levels": layout.levels,
        "gutter": layout.gutter,
        "notes": [note._asdict() for note in layout.notes],
        "width": layout.width,
        "height": layout.height,
    }
