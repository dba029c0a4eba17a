"""A record as JSON, and back. docs/trace-format.md describes the format."""

from array import array
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import count, repeat
from math import isfinite
from operator import add, sub
from typing import Any

from ...algorithms.description import WATCHED, Description
from ...core.board import Board, Shape
from ...core.game import Move
from ...core.limits import MAX_NODES, MAX_PLIES, MAX_TRACE_FILE, LimitError
from ...core.text import brief
from .appearance import Appearance, StateInfo, UnsearchedNode
from .checks import check_record, check_references
from .codecs import (
    TEXT,
    VALUE,
    YES_OR_NO,
    Codec,
    Damage,
    added_later,
    column,
    expect,
    fields,
    from_json,
    is_text,
    many,
    one_of,
    optional,
    packed,
    real,
    stored_as,
    table,
    to_json,
    whole,
)
from .codes import BOUNDS
from .record import Record
from .rows import (
    KINDS,
    PLAYER_KINDS,
    STAND_PAT,
    STATE_KINDS,
    TERMINAL,
    Iteration,
    Rows,
    Source,
    Stats,
    Summary,
)

FORMAT = "ttt_viz trace"
VERSION = 2
VERSION_1_ALGORITHMS = ("minimax", "alphabeta", "expectimax", "max_search", "watched")
MAX_NESTING = 8  # Of the tuples in a move.
COLOURS = (
    *("paper", "ink", "muted", "faint", "max", "max_soft", "min", "min_soft", "chance", "chance_soft"),
    *("current", "current_soft", "good", "bad", "black", "white", "felt", "wood", "wall", "gold", "legal"),
    *("veil", "rule", "rule_soft", *PLAYER_KINDS, *(f"{kind}_soft" for kind in PLAYER_KINDS)),
)


def dumps(record: Record) -> str:
    """The record as the text of a .json file."""
    rows, appearance = record.rows, record.appearance
    move_lists, moves_of = _distinct_moves(rows, appearance)
    infos = dict(zip(("pictures", "names", "remarks", "estimates"), zip(*appearance.infos, strict=True), strict=True))
    infos["estimates"] *= any(infos["estimates"])
    sizes = map(sub, rows.ends, count())  # Unlike the ends, they repeat, and so deflate well.
    parts = {
        "summary": {**vars(_with_portable_moves(record)), "algorithm": record.algorithm.name},
        "rows": {**vars(rows), "sizes": sizes, "move_lists": move_lists, "moves_of": moves_of},
        "appearance": {**vars(appearance), **infos},
    }
    text = to_json({"format": FORMAT, "version": VERSION, **_RECORDS[VERSION].write(parts)}) + "\n"
    try:
        # Better to hear now than when the search is gone.
        _read(text.encode(), {record.algorithm.name: record.algorithm})
    except Damage as damage:
        raise ValueError(f"this search cannot be saved as JSON: {damage.clause}.") from None
    return text


def loads(data: bytes, algorithms: Iterable[Description]) -> Record:
    """The record in a .json file, of one of these algorithms. One unsafe to replay raises a ValueError."""
    try:
        return _read(data, {each.name: each for each in (*algorithms, WATCHED)})
    except Damage as damage:
        raise ValueError(
            f"the file is damaged, or is no saved trace: {damage.clause}. Run the search again, and save it as .json."
        ) from None


def check_version(version: int, latest: int) -> None:
    """Refuse a file of a later release."""
    if version > latest:
        raise ValueError(
            f"the file has version {version} of the format, and this ttt_viz reads up to version {latest}. "
            "Upgrade ttt_viz."
        )


def _read(data: bytes, algorithms: Mapping[str, Description]) -> Record:
    if len(data) > MAX_TRACE_FILE:
        raise LimitError(f"a trace's file may have at most {MAX_TRACE_FILE:,} bytes. Save a smaller search.")
    document = from_json(data)
    version = _HEADER.read(document)["version"]
    check_version(version, VERSION)
    parts = _RECORDS[version].read(document)
    summary, rows = parts["summary"], parts["rows"]
    if (name := summary["algorithm"]) not in algorithms:
        raise ValueError(
            f"the file holds a search by {brief(name)}, which this ttt_viz does not know. Upgrade ttt_viz."
        )
    summary = Summary(**{**summary, "algorithm": algorithms[name]})
    if version == 1:  # It has no field for this, but always wrote the same phrase.
        summary = replace(summary, symmetric="cache with symmetry" in summary.details)
    record = Record(summary, rows, lambda: parts["appearance"])
    check_record(record)
    return record


def portable(move: Move, label: str) -> Move:
    """The move, if a file can hold it, and otherwise its label."""

    def fits(part: Move, nesting: int) -> bool:
        if isinstance(part, tuple):
            return nesting < MAX_NESTING and all(fits(inner, nesting + 1) for inner in part)
        return part is None or part is STAND_PAT or isinstance(part, str | float) or hasattr(part, "__index__")

    return move if fits(move, 0) else label


def _distinct_moves(rows: Rows, appearance: Appearance) -> tuple[list[tuple[Move, ...]], Iterable[int]]:
    """Each list of moves once, and every node's index among them."""
    lists: dict[str, tuple[int, tuple[Move, ...]]] = {}
    index_of = {}
    for identity, node in dict(zip(map(id, rows.moves), count())).items():
        moves = tuple(map(portable, rows.moves[node], appearance.move_labels(node)))
        # By repr, since 1, 1.0 and True are equal but are not the same move.
        index_of[identity], _ = lists.setdefault(repr(moves), (len(lists), moves))
    return [moves for _, moves in lists.values()], map(index_of.__getitem__, map(id, rows.moves))


def _with_portable_moves(record: Record) -> Summary:
    def stored(move: Move) -> Move:
        if portable(move, "") is move:
            return move
        for node, moves in enumerate(record.rows.moves):
            if move in moves:
                return record.appearance.move_labels(node)[moves.index(move)]
        return str(move)

    summary = record.summary
    iterations = tuple(done._replace(move=stored(done.move)) for done in summary.iterations)
    return replace(summary, line=tuple(map(stored, summary.line)), iterations=iterations)


def _write_move(move: Move) -> Any:
    if isinstance(move, tuple):
        return [_write_move(part) for part in move]
    if move is STAND_PAT:
        return {"special": "stand pat"}
    if isinstance(move, float):
        return float(move) if isfinite(move) else {"special": str(float(move))}
    return move if move is None or isinstance(move, str | int) else move.__index__()


def _read_move(data: Any, nesting: int = 0) -> Move:
    if type(data) is list:
        expect(nesting < MAX_NESTING, f"nested at most {MAX_NESTING} deep", data)
        return tuple(_read_move(part, nesting + 1) for part in data)
    if type(data) is dict:
        special = _SPECIAL.read(data)["special"]
        return STAND_PAT if special == "stand pat" else float(special)
    expect(type(data) is not str or is_text(data), "text", data)
    return data


def _make_rows(kinds: Any, sizes: Any, move_lists: Any, moves_of: Any, **others: Any) -> Rows:
    check_references(moves_of, move_lists, ".moves_of")
    if max(sizes, default=0) > len(sizes):
        raise Damage("has a subtree that is larger than the tree", ".sizes")
    ends = array("I", map(add, sizes, count()))
    return Rows(kinds=bytes(kinds), ends=ends, moves=list(map(move_lists.__getitem__, moves_of)), **others)


def _make_appearance(pictures: Any, names: Any, remarks: Any, estimates: Any = (), **others: Any) -> Appearance:
    if not len(pictures) == len(names) == len(remarks) == len(estimates or names):
        raise Damage("should have as many pictures as names, remarks and estimates")
    return Appearance(infos=list(map(StateInfo, pictures, names, remarks, estimates or repeat(""))), **others)


def _flatten(subtrees: tuple[UnsearchedNode, ...], ply: int = 0) -> Iterator[dict[str, Any]]:
    """Parents first, each with its depth: JSON parsers refuse deep nesting."""
    for subtree in subtrees:
        yield {**subtree._asdict(), "ply": ply}
        yield from _flatten(subtree.children, ply + 1)


def _nest(flat: list[dict[str, Any]]) -> tuple[UnsearchedNode, ...]:
    waiting: dict[int, list[UnsearchedNode]] = {}  # By ply, those whose parent is still to come.
    for subtree in reversed(flat):
        ply = subtree.pop("ply")
        children = tuple(reversed(waiting.pop(ply + 1, [])))
        expect(subtree["kind"] in STATE_KINDS, "of a kind that a state can have", subtree)
        is_leaf = subtree["kind"] == TERMINAL
        expect(is_leaf == (subtree["value"] is not None) == (not children), "a leaf or a parent", subtree)
        expect(max(waiting, default=0) <= ply, "one ply above its children", subtree)
        waiting.setdefault(ply, []).append(UnsearchedNode(**subtree, children=children))
    expect(set(waiting) == {0}, "a list that starts at ply 0", flat)
    return tuple(reversed(waiting[0]))


_HEADER = fields(dict, format=one_of([FORMAT]), version=whole(1, 10**9))
_SPECIAL = fields(dict, special=one_of(["stand pat", "inf", "-inf", "nan"]))
MOVE = Codec(_write_move, _read_move)
_COUNT = whole(0, MAX_NODES)
_NODES = Codec(sorted, many(_COUNT, frozenset).read)
_UTILITIES = many(VALUE)
_VALUE_OR_UTILITIES = Codec(
    lambda value: (_UTILITIES if isinstance(value, tuple) else VALUE).write(value),
    lambda data: (_UTILITIES if type(data) is list else VALUE).read(data),
)
_DEPTH = whole(0, MAX_PLIES)
_CHANCE = real(0, 1.001)  # Probabilities may be rounded.
_LENGTH = real(0, 10_000)
_POINTS = many(many(real(-10_000, 10_000), length=2))
_COLOUR = optional(one_of(COLOURS))
SHAPES = many(
    fields(
        Shape,
        form=one_of(["rect", "circle", "line", "polygon", "text"]),
        points=_POINTS,
        fill=_COLOUR,
        stroke=_COLOUR,
        width=_LENGTH,
        size=_LENGTH,
        dashed=YES_OR_NO,
        text=TEXT,
        anchor=one_of(["start", "middle", "end"]),
        bold=YES_OR_NO,
    )
)
_SIDE = real(0.01, 10_000)
BOARD = fields(Board, width=_SIDE, height=_SIDE, places=_POINTS, background=SHAPES, pieces=table(TEXT, SHAPES))
_UNSEARCHED_NODE = fields(
    dict,
    ply=_DEPTH,
    move=TEXT,
    chance=optional(_CHANCE),
    kind=whole(0, len(KINDS) - 1),
    name=TEXT,
    value=optional(_VALUE_OR_UTILITIES),
    remark=added_later(TEXT),
    estimate=added_later(TEXT),
)
_SUBTREES = many(_UNSEARCHED_NODE, _nest)
_summary = partial(
    fields,
    dict,
    title=TEXT,
    details=many(TEXT),
    prune_ties=YES_OR_NO,
    depth=optional(_DEPTH),
    value=optional(_VALUE_OR_UTILITIES),
    bound=one_of(BOUNDS),
    line=many(MOVE),
    stats=fields(Stats, nodes=_COUNT, leaves=_COUNT, cutoffs=_COUNT, hits=_COUNT),
    iterations=many(fields(Iteration, depth=_DEPTH, value=_VALUE_OR_UTILITIES, move=MOVE, nodes=_COUNT)),
    stopped=TEXT,
)
_rows = partial(
    fields,
    _make_rows,
    kinds=column("B"),
    alphas=column("d"),
    betas=column("d"),
    values=column("d"),
    sizes=column("I"),
    move_lists=packed(many(many(MOVE))),
    moves_of=column("I"),
    probabilities=packed(table(_COUNT, many(_CHANCE))),
    sources=packed(table(_COUNT, _COUNT)),
    dropped=packed(table(_COUNT, _COUNT)),
    extended=packed(table(_COUNT, one_of(["quiescence", "singular"]))),
    unfinished=_NODES,
    source=optional(fields(Source, lines=many(TEXT), entered=column("i", tuple), left=column("i", tuple))),
)
_APPEARANCE = fields(
    _make_appearance,
    game=TEXT,
    players=many(TEXT),
    explicit=YES_OR_NO,
    board=optional(BOARD),
    pictures=packed(many(TEXT)),
    names=packed(many(TEXT)),
    remarks=packed(many(TEXT)),
    estimates=added_later(packed(many(TEXT))),
    info_of=stored_as("face_of", column("I")),
    label_lists=stored_as("menus", packed(many(many(TEXT), list))),
    labels_of=stored_as("menu_of", column("I")),
    phrases=table(TEXT, TEXT),
    unsearched=stored_as(
        "ghosts", table(_COUNT, Codec(lambda subtrees: _SUBTREES.write(_flatten(subtrees)), _SUBTREES.read))
    ),
    coordinates=added_later(SHAPES),
    previews=packed(table(_COUNT, many(many(_COUNT, length=2)))),
)


def _record(summary: Codec, rows: Codec) -> Codec:
    return fields(dict, summary=summary, rows=rows, appearance=stored_as("scenery", _APPEARANCE))


_RECORDS = {
    1: _record(summary=_summary(algorithm=one_of(VERSION_1_ALGORITHMS)), rows=_rows()),
    2: _record(
        summary=_summary(
            algorithm=TEXT,
            symmetric=YES_OR_NO,
            bounds=added_later(optional(many(VALUE, length=2))),
            cost=added_later(real(0, 1)),
        ),
        rows=_rows(
            researches=packed(_NODES),
            utilities=added_later(packed(many(_UTILITIES))),
            left_early=added_later(packed(_NODES)),
        ),
    ),
}
