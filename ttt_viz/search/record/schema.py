"""The .json files, field by field, as typed structs. docs/reference/formats.md says what each field means.

msgspec checks a file against these types and ranges, and names the place of any fault. It ignores other fields, so that
a later release may add some. A field with a default is one that earlier releases did not write.

Import this module only when a file is read or written: Python in the browser has no msgspec.
"""

import base64
import json
import sys
import zlib
from array import array
from collections.abc import Collection, Mapping
from itertools import chain
from typing import Annotated, Any, Final, Generic, Literal, SupportsFloat, SupportsIndex, TypeVar, get_args, get_origin

import msgspec
from msgspec import Meta, Struct

from ...core.limits import MAX_COUNTED, MAX_NODES, MAX_PLIES, MAX_TRACE_FILE, LimitError
from ...core.text import brief
from .codes import BOUNDS
from .rows import PLAYER_KINDS

TRACE: Final = "ttt_viz trace"
COMPARISON: Final = "ttt_viz comparison"
MCTS: Final = "ttt_viz mcts"
VERSIONS: Final = {TRACE: 2, COMPARISON: 1, MCTS: 1}  # The version of each format that this release writes.

MAX_ITEMS = 4 * MAX_NODES  # In one piece of JSON. Parsed, an item takes twenty times the room of its text.
SAVE_LESS = "save a smaller search"
COLOURS = (
    *("paper", "ink", "muted", "faint", "max", "max_soft", "min", "min_soft", "chance", "chance_soft"),
    *("current", "current_soft", "good", "bad", "black", "white", "felt", "wood", "wall", "gold", "legal"),
    *("veil", "rule", "rule_soft", "minimax", "minimax_soft", "alphabeta"),
    *(*PLAYER_KINDS, *(f"{kind}_soft" for kind in PLAYER_KINDS)),
)
# The least and the most points that each form of shape takes.
POINTS = {"rect": (2, 2), "circle": (1, 1), "text": (1, 1), "line": (2, 10_000), "polygon": (2, 10_000)}

T = TypeVar("T")
K = TypeVar("K")


class Damage(ValueError):
    """A file is not as the format says. The message names the place."""


class Packed(Generic[T]):
    """JSON that the file holds as compressed text."""

    def __init__(self, content: T) -> None:
        self.content = content


class Column(Generic[T]):
    """An array that the file holds as compressed little-endian bytes. The type's parameter is the array's typecode."""

    def __init__(self, items: "array[Any]") -> None:
        self.items = items


class Table(Struct, Generic[K, T]):
    """A dict, as its keys and its values. In a JSON object only a string could be a key."""

    keys: list[K]
    values: list[T]

    def __post_init__(self) -> None:
        if len(self.keys) != len(self.values):
            raise Damage("a table should have as many keys as values")

    def as_dict(self) -> dict[K, T]:
        """The dict that the table stands for."""
        return dict(zip(self.keys, self.values, strict=True))


def table(mapping: Mapping[Any, Any]) -> Table[Any, Any]:
    """The table that stands for a dict."""
    return Table(list(mapping), list(mapping.values()))


Uint8s = Column[Literal["B"]]
Int32s = Column[Literal["i"]]
Uint32s = Column[Literal["I"]]
Float64s = Column[Literal["d"]]

Version = Annotated[int, Meta(ge=1)]
Count = Annotated[int, Meta(ge=0, le=MAX_NODES)]  # Of nodes, or the number of a node.
Index = Annotated[int, Meta(ge=0, le=10**9)]
Depth = Annotated[int, Meta(ge=0, le=MAX_PLIES)]
Texts = tuple[str, ...]
Move = Any  # Tuples nest, which a type here cannot say. file.py checks moves as it reads them.
Number = int | float | Literal["inf", "-inf", "nan"]  # JSON has no infinities, so they are written as words.
Value = Number | list[Number]  # A list has the utility of each player.

# These allow int as well as float so that a 3 comes back as 3, and is drawn as it was.
Probability = Annotated[int, Meta(ge=0, le=1)] | Annotated[float, Meta(ge=0, le=1.001)]  # It may have been rounded.
Length = Annotated[int, Meta(ge=0, le=10_000)] | Annotated[float, Meta(ge=0, le=10_000)]
Side = Annotated[int, Meta(ge=1, le=10_000)] | Annotated[float, Meta(ge=0.01, le=10_000)]
Coordinate = Annotated[int, Meta(ge=-10_000, le=10_000)] | Annotated[float, Meta(ge=-10_000, le=10_000)]
Points = tuple[tuple[Coordinate, Coordinate], ...]


class Shape(Struct):
    """One mark on a board."""

    form: Literal["rect", "circle", "line", "polygon", "text"]
    points: Points
    fill: str | None
    stroke: str | None
    width: Length
    size: Length
    dashed: bool
    text: str
    anchor: Literal["start", "middle", "end"]
    bold: bool

    def __post_init__(self) -> None:
        for field, colour in (("fill", self.fill), ("stroke", self.stroke)):
            if colour is not None:
                _check_choice(field, colour, COLOURS)
        _check_choice("form", self.form, POINTS)  # The annotation is checked only on reading, and this on writing too.
        least, most = POINTS[self.form]
        if not least <= len(self.points) <= most:
            raise Damage(f"there is a {self.form} with {len(self.points)} points")


class Board(Struct):
    """How a game's states are drawn."""

    width: Side
    height: Side
    places: Points
    background: list[Shape]
    pieces: Table[str, list[Shape]]
    wins: dict[str, list[list[int]]] = {}
    numerals: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        if not all(0 <= place < len(self.places) for place in self.numerals):
            raise Damage("board.numerals should be places of the board")
        for line in chain.from_iterable(self.wins.values()):
            if len(line) < 2 or not all(0 <= place < len(self.places) for place in line):
                raise Damage("board.wins should be lines of the board's places")


class Stats(Struct):
    """How much work a search did."""

    nodes: Count
    leaves: Count
    cutoffs: Count
    hits: Count


class Iteration(Struct):
    """One finished round of iterative deepening."""

    depth: Depth
    value: Value
    move: Move
    nodes: Count


class Summary(Struct, omit_defaults=True):
    """What was asked of a depth-first search, and what it answered."""

    title: str
    details: Texts
    prune_ties: bool
    depth: Depth | None
    value: Value | None
    bound: str
    line: list[Move]
    stats: Stats
    iterations: list[Iteration]
    stopped: str
    algorithm: str
    symmetric: bool
    bounds: tuple[Number, Number] | None = None
    cost: Annotated[float, Meta(ge=0, le=1)] | None = None
    right_to_left: bool = False
    mover_signs: bool = False

    def __post_init__(self) -> None:
        _check_choice("bound", self.bound, BOUNDS)


class Source(Struct):
    """The code of a watched function, and the lines to mark at each node."""

    lines: Texts
    entered: Int32s
    left: Int32s


class Rows(Struct, omit_defaults=True):
    """What a depth-first search did at each node."""

    kinds: Uint8s
    alphas: Float64s
    betas: Float64s
    values: Float64s
    sizes: Uint32s  # Of the subtrees. Unlike their ends, sizes repeat, and so compress well.
    move_lists: Packed[list[list[Move]]]
    moves_of: Uint32s
    probabilities: Packed[Table[Count, tuple[Probability, ...]]]
    sources: Packed[Table[Count, Count]]
    dropped: Packed[Table[Count, Count]]
    extended: Packed[Table[Count, Literal["quiescence", "singular"]]]
    unfinished: list[Count]
    source: Source | None
    researches: Packed[list[Count]]
    utilities: Packed[list[list[Number]]] | None = None
    left_early: Packed[list[Count]] | None = None


class Ghost(Struct, omit_defaults=True):
    """A node of an explicit tree that was never entered. They are listed parents first, to avoid deep nesting."""

    ply: Depth
    move: str
    chance: Probability | None
    kind: int
    name: str
    value: Value | None
    remark: str = ""
    estimate: str = ""
    unknown: str = ""
    picture: str = ""


class Scenery(Struct, kw_only=True, omit_defaults=True):
    """What the states and moves of a depth-first search look like."""

    game: str
    players: Texts
    explicit: bool
    board: Board | None
    pictures: Packed[list[str]]
    names: Packed[list[str]]
    remarks: Packed[list[str]]
    estimates: Packed[list[str]] | None = None
    face_of: Uint32s
    menus: Packed[list[Texts]]
    menu_of: Uint32s
    phrases: Table[str, str]
    ghosts: Table[Count, list[Ghost]]
    coordinates: list[Shape] = []
    previews: Packed[Table[Count, tuple[tuple[Count, Count], ...]]]


class MCTSSearch(Struct):
    """The options of a Monte Carlo tree search."""

    exploration: Annotated[float, Meta(ge=0, le=1e100)]
    bounds: tuple[Number, Number]
    details: Texts


class MCTSNodes(Struct):
    """The tree that a Monte Carlo tree search grew."""

    parents: Int32s
    indices: Uint32s
    moves: Packed[list[Move]]
    kinds: Uint8s
    widths: Uint32s
    chances: Packed[Table[Count, Probability]]


class MCTSIterations(Struct):
    """Where each rollout started, and how it ended."""

    leaves: Uint32s
    utilities: Float64s
    lengths: Uint32s
    cut_short: Packed[list[Count]]


class MCTSAppearance(Struct):
    """What the nodes and the rollouts of a Monte Carlo tree search look like."""

    game: str
    players: Annotated[Texts, Meta(min_length=2, max_length=2)]
    board: Board | None
    coordinates: list[Shape]
    pictures: Packed[list[str]]
    names: Packed[list[str]]
    labels: Packed[list[str]]
    phrases: Packed[list[str]]
    movers: Packed[list[str]]
    endings: Packed[list[str]]
    rollouts: Packed[list[list[str]]]
    lines: Packed[list[list[str]]]


class Style(Struct):
    """The arguments of `tv.Style`, which checks them further."""

    colours: Table[str, str]
    font: str | None
    size: float
    windows: bool | str
    names: bool
    heading: bool
    counts: bool
    pseudocode: bool
    shapes: str = "triangles"
    cuts: str = "plain"


Note = Annotated[str, Meta(pattern=r"\S", max_length=1_200)]  # Several notes on one node are joined into one.


class Show(Struct, omit_defaults=True):
    """What `show()` added to a result."""

    steps: Literal["all", "key"] | Annotated[tuple[Index, ...], Meta(min_length=1)]
    style: Style
    notes: Annotated[list[Table[tuple[Index, ...], Note]], Meta(min_length=2, max_length=2)]
    captions: Table[Index, tuple[str | None, str | None]]
    headline: str = ""
    explanation: tuple[tuple[Literal["heading", "item", "block", "text"], str], ...] = ()


class TraceFile(Struct, tag_field="format", tag=TRACE, omit_defaults=True):
    """A saved depth-first search."""

    version: Version
    summary: Summary
    rows: Rows
    scenery: Scenery
    saved: Packed[Table[Count, Annotated[int, Meta(ge=0, le=MAX_COUNTED)]]] | None = None
    show: Show | None = None


class ComparisonFile(Struct, tag_field="format", tag=COMPARISON, omit_defaults=True):
    """Two saved depth-first searches, side by side."""

    version: Version
    titles: tuple[str, str]
    start: Index
    note: str
    traces: tuple[TraceFile, TraceFile]
    show: Show | None = None


class MCTSFile(Struct, tag_field="format", tag=MCTS, omit_defaults=True):
    """A saved Monte Carlo tree search."""

    version: Version
    search: MCTSSearch
    nodes: MCTSNodes
    iterations: MCTSIterations
    appearance: MCTSAppearance
    show: Show | None = None


File = TraceFile | ComparisonFile | MCTSFile


def encode(content: object) -> bytes:
    """Structs as strict JSON, in ASCII and without spaces."""
    builtins = msgspec.to_builtins(content, enc_hook=_encode_special)
    return json.dumps(builtins, allow_nan=False, separators=(",", ":")).encode()


def decode(data: bytes) -> File:
    """The structs in a file of this release or an earlier one. A field of the wrong type or range raises `Damage`."""
    document = _parse(data)
    try:
        upgrade(document)
    except RecursionError:
        raise Damage("traces is nested too deeply") from None
    file: File = _convert(document, File)
    return file


def upgrade(document: Any) -> None:
    """Change parsed JSON from an earlier release into today's format, and refuse that from a later release.

    The document has not been checked yet. Whatever matches no pattern here is left for the structs to refuse.
    """
    match document:
        case {"format": str(name), "version": int(version)} if name in VERSIONS and version > VERSIONS[name]:
            raise ValueError(
                f"the file has version {brief(version)} of the format, which is too new: this ttt_viz reads up to "
                f"version {VERSIONS[name]}. Upgrade ttt_viz."
            )
        case {"format": "ttt_viz comparison", "traces": list(traces)}:
            for trace in traces:
                upgrade(trace)
        case {"format": "ttt_viz trace", "version": 1, "summary": dict(summary), "rows": dict(rows)}:
            details = summary.get("details")
            summary["symmetric"] = isinstance(details, list) and "cache with symmetry" in details
            rows["researches"] = _compress(b"[]")
            document["version"] = 2


def _check_choice(field: str, word: str, choices: Collection[str]) -> None:
    if word not in choices:
        raise Damage(f"{field} should be one of {', '.join(choices)}, not {brief(word)}")


def _parse(data: bytes) -> Any:
    """Strict JSON in UTF-8, with or without a byte order mark, as dicts and lists."""
    if data.count(b",") + data.count(b"[") + data.count(b"{") > MAX_ITEMS:
        raise LimitError(f"the JSON lists more than {MAX_ITEMS:,} items.", SAVE_LESS)
    try:
        return msgspec.json.decode(data.decode("utf-8-sig"))
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Damage(f"it is not JSON in UTF-8 ({error})") from None


def _convert(parsed: Any, expected_type: Any) -> Any:
    """Check dicts and lists against a type, and make its structs."""
    try:
        return msgspec.convert(parsed, expected_type, dec_hook=_decode_special)
    except msgspec.ValidationError as error:
        # msgspec wraps what `_decode_special` raises, and adds the place to the message.
        if isinstance(limit := error.__cause__, LimitError):
            place = str(error).removeprefix(str(limit))
            raise LimitError(f"{limit.cause.rstrip('.')}{place}.", *limit.remedies) from None
        raise Damage(str(error)) from None


def _encode_special(thing: Any) -> Any:
    """What to write for an object that msgspec does not know."""
    if isinstance(thing, Packed):
        return _compress(encode(thing.content))
    if isinstance(thing, Column):
        return _compress(_little_endian(thing.items).tobytes())
    # A user's game may have numbers and strings of its own types, such as NumPy's.
    if isinstance(thing, SupportsIndex):
        return thing.__index__()
    if isinstance(thing, SupportsFloat) and not isinstance(thing, str):
        return float(thing)
    return str(thing)


def _decode_special(expected_type: Any, text: Any) -> Packed[Any] | Column[Any]:
    """The `Packed[...]` or the `Column[...]` that a string in the file stands for."""
    (parameter,) = get_args(expected_type)
    if get_origin(expected_type) is Packed:
        return Packed(_convert(_parse(_decompress(text, MAX_TRACE_FILE)), parameter))
    (typecode,) = get_args(parameter)
    items = array(typecode)
    items.frombytes(_decompress(text, items.itemsize * MAX_NODES))
    return Column(_little_endian(items))


def _little_endian(items: "array[Any]") -> "array[Any]":
    """The array with its bytes swapped between this machine's order and the file's, where those differ."""
    if sys.byteorder == "big":
        items = items[:]
        items.byteswap()
    return items


def _compress(raw: bytes) -> str:
    return base64.b64encode(zlib.compress(raw, 4)).decode()


def _decompress(text: Any, max_bytes: int) -> bytes:
    """The bytes in compressed text. It stops at `max_bytes`, however well they were compressed."""
    if not isinstance(text, str):
        raise Damage(f"expected base64 text, not {brief(text)}")
    stream = zlib.decompressobj()
    try:
        raw = stream.decompress(base64.b64decode(text, validate=True), max_bytes + 1)
    except (ValueError, zlib.error) as error:
        raise Damage(f"the text cannot be unpacked ({error})") from None
    if len(raw) > max_bytes:
        raise LimitError(f"a field unpacks to more than {MAX_NODES:,} nodes or {MAX_TRACE_FILE:,} bytes.", SAVE_LESS)
    if not stream.eof or stream.unused_data:
        raise Damage("the compressed text does not end where it should")
    return raw
