"""A Monte Carlo tree search as JSON, and back. docs/trace-format.md describes the format."""

from array import array
from math import isfinite
from typing import Any

from ...core.limits import MAX_NODES, MAX_ROLLOUT
from .checks import check_board, require
from .codecs import (
    TEXT,
    VALUE,
    Damage,
    column,
    fields,
    from_json,
    many,
    one_of,
    optional,
    packed,
    real,
    table,
    to_json,
    whole,
)
from .file import BOARD, MOVE, SHAPES, check_version, portable
from .mcts import MCTSAppearance, MCTSRecord
from .rows import CHANCE_NODE, TERMINAL

FORMAT = "ttt_viz mcts"
VERSION = 1

_COUNT = whole(0, MAX_NODES)
_HEADER = fields(dict, format=one_of([FORMAT]), version=whole(1, 10**9))
_TEXTS = packed(many(TEXT, list))
_FILE = fields(
    dict,
    search=fields(dict, exploration=real(0, 1e100), bounds=many(VALUE, length=2), details=many(TEXT)),
    nodes=fields(
        dict,
        parents=column("i"),
        indices=column("I"),
        moves=packed(many(MOVE)),
        kinds=column("B"),
        widths=column("I"),
        chances=packed(table(_COUNT, real(0, 1.001))),
    ),
    iterations=fields(
        dict, leaves=column("I"), utilities=column("d"), lengths=column("I"), cut_short=packed(many(_COUNT, set))
    ),
    appearance=fields(
        MCTSAppearance,
        game=TEXT,
        players=many(TEXT, length=2),
        board=optional(BOARD),
        coordinates=SHAPES,
        **dict.fromkeys(("pictures", "names", "labels", "phrases", "movers", "endings"), _TEXTS),
        **dict.fromkeys(("rollouts", "lines"), packed(many(many(TEXT, list), list))),
    ),
)


def dumps(record: MCTSRecord) -> str:
    """The record as the text of a .json file."""
    moves = list(map(portable, record.moves, record.appearance.labels))
    parts = vars(record) | {"moves": moves, "cut_short": sorted(record.cut_short)}
    document = dict.fromkeys(("search", "nodes", "iterations"), parts) | {"appearance": record.appearance}
    text = to_json({"format": FORMAT, "version": VERSION, **_FILE.write(document)}) + "\n"
    try:
        loads(text.encode())  # Better to hear now than when the search is gone.
    except Damage as damage:
        raise ValueError(f"this search cannot be saved as JSON: {damage.clause}.") from None
    return text


def loads(data: bytes) -> MCTSRecord:
    """The record in a .json file. One that is unsafe to replay raises `Damage`."""
    document = from_json(data)
    check_version(_HEADER.read(document)["version"], VERSION)
    parts = _FILE.read(document)
    record = MCTSRecord(**parts["search"], make_appearance=lambda: parts["appearance"])
    least, most = record.bounds
    require(least < most and isfinite(most - least), "search.bounds", "should be finite, with least < most")
    _read_nodes(record, **parts["nodes"])
    _read_iterations(record, **parts["iterations"])
    _check_appearance(record, record.appearance)
    return record


def _read_nodes(record: MCTSRecord, chances: dict[int, float], **columns: Any) -> None:
    require(len(set(map(len, columns.values()))) == 1, "nodes", "should have columns of one length")
    require(columns["parents"][:1] == array("i", [-1]), "nodes.parents", "should start with the root")
    taken = set()
    rows = zip(*(columns[name] for name in ("parents", "indices", "moves", "kinds", "widths")), strict=True)
    for node, (parent, index, move, kind, width) in enumerate(rows):
        require(kind <= TERMINAL and (kind == TERMINAL) == (width == 0), "nodes.kinds", "do not fit their moves")
        if node:
            require(0 <= parent < node, "nodes.parents", "should come before their children")
            is_new = index < record.widths[parent] and (parent, index) not in taken
            require(is_new, "nodes.indices", "should each be another move of the parent")
            require((record.kinds[parent] == CHANCE_NODE) == (node in chances), "nodes.chances", "do not fit the tree")
            taken.add((parent, index))
        record.add_node(parent, index, move, kind, range(width))
    record.chances = chances


def _read_iterations(record: MCTSRecord, leaves: Any, utilities: Any, lengths: Any, cut_short: set[int]) -> None:
    require(0 < len(leaves) == len(utilities) == len(lengths), "iterations", "should have columns of one length")
    least, most = record.bounds
    require(all(least <= utility <= most for utility in utilities), "iterations.utilities", "should be within bounds")
    require(max(lengths) <= MAX_ROLLOUT, "iterations.lengths", f"should be at most {MAX_ROLLOUT:,}")
    record.utilities, record.lengths, record.cut_short, size = utilities, lengths, cut_short, 1
    for leaf in leaves:
        fits = leaf < len(record.kinds) and (leaf == size or (leaf < size and record.kinds[leaf] == TERMINAL))
        require(fits, "iterations.leaves", "should each be the next node, or a finished game")
        size = max(size, leaf + 1)
        record.add_iteration(leaf)
    require(size == len(record.kinds), "nodes", "should each be added by an iteration")
    require(sum(map(record.plies.__getitem__, leaves)) <= 10 * MAX_NODES, "iterations", "are too many to replay")


def _check_appearance(record: MCTSRecord, looks: MCTSAppearance) -> None:
    for names, length in (
        (("pictures", "names", "labels", "phrases", "movers"), len(record.kinds)),
        (("rollouts", "lines", "endings"), len(record.leaves)),
    ):
        for name in names:
            require(len(getattr(looks, name)) == length, f"appearance.{name}", f"should have {length:,} entries")
    for pictures, line, length in zip(looks.rollouts, looks.lines, record.lengths, strict=True):
        fits = (len(pictures), len(line)) in ((length, length), (min(1, length), 0))
        require(fits, "appearance.rollouts", "should have a picture for each move, or the last alone")
    if looks.board:
        check_board(looks.board, looks.coordinates)
        sizes = {len(picture) for pictures in (looks.pictures, *looks.rollouts) for picture in pictures}
        require(sizes == {len(looks.board.places)}, "appearance.pictures", "do not fit the board")
