"""The small parts of the file format. A *codec* turns one kind of thing into strict JSON, and back.

Reading trusts nothing: it gives a value of the promised type, or raises `Damage`.
"""

import base64
import json
import math
import sys
import zlib
from array import array
from collections.abc import Callable, Collection
from operator import index
from typing import Any, NamedTuple

from ...core.limits import MAX_NODES, MAX_TRACE_FILE, LimitError
from ...core.text import brief

MAX_ITEMS = 4 * MAX_NODES  # In one piece of JSON. Parsed, an item takes twenty times the room of its text.


class Codec(NamedTuple):
    """How to write one kind of thing, and how to read it."""

    write: Callable[[Any], Any]
    read: Callable[[Any], Any]
    key: str = ""  # As a field of an object: its name in the file, if that is not its name in Python.
    required: bool = True  # As a field of an object.


class Damage(ValueError):
    """Something in a file is not as the format says."""

    def __init__(self, problem: str, place: str = "") -> None:
        super().__init__(problem)
        self.place = place

    @property
    def clause(self) -> str:
        """The place and the problem: "rows.kinds is missing"."""
        return f"{self.place.lstrip('.') or 'it'} {self}"


def expect(holds: object, what: str, found: object) -> None:
    """Raise `Damage` unless the condition holds."""
    if not holds:
        raise Damage(f"should be {what}, not {brief(found)}")


def _read_part(codec: Codec, data: Any, step: str) -> Any:
    try:
        return codec.read(data)
    except Damage as damage:
        damage.place = step + damage.place
        raise


def to_json(data: Any) -> str:
    """Strict JSON, without spaces."""
    return json.dumps(data, allow_nan=False, separators=(",", ":"))


def from_json(text: bytes) -> Any:
    """Parse strict JSON in UTF-8."""

    def refuse(word: str) -> None:
        raise ValueError(f"{word} is not allowed")

    if text.count(b",") + text.count(b"[") + text.count(b"{") > MAX_ITEMS:
        raise LimitError(f"the trace lists more than {MAX_ITEMS:,} items. Save a smaller search.")
    try:
        return json.loads(text.decode("utf-8-sig"), parse_constant=refuse)
    except (ValueError, RecursionError) as error:
        raise Damage(f"is not JSON ({error})") from None


def simple(write: Callable[[Any], Any], holds: Callable[[Any], object], what: str) -> Codec:
    """Something that JSON has a type for."""

    def read(data: Any) -> Any:
        expect(holds(data), what, data)
        return data

    return Codec(write, read)


def is_text(data: Any) -> bool:
    """Whether `data` is a string that can be written out: half a surrogate pair cannot."""
    return type(data) is str and (data.isascii() or data.encode(errors="replace").decode() == data)


TEXT = simple(str, is_text, "text")
YES_OR_NO = simple(bool, lambda data: type(data) is bool, "true or false")


def whole(least: int, most: int) -> Codec:
    """A whole number in a range."""
    what = f"a whole number from {least:,} to {most:,}"
    return simple(index, lambda data: type(data) is int and least <= data <= most, what)


def real(least: float, most: float) -> Codec:
    """A finite number in a range."""
    what = f"a number from {least:g} to {most:g}"
    return simple(
        lambda number: number if type(number) is int else float(number),
        lambda data: type(data) in (int, float) and least <= data <= most,
        what,
    )


def one_of(choices: Collection[str]) -> Codec:
    """One of a few words."""
    return simple(str, lambda data: type(data) is str and data in choices, f"one of {', '.join(choices)}")


_FINITE = real(-sys.float_info.max, sys.float_info.max)
# JSON has no infinities, so they are written as words.
VALUE = Codec(
    lambda value: _FINITE.write(value) if math.isfinite(value) else str(float(value)),
    lambda data: float(data) if data in ("inf", "-inf", "nan") else _FINITE.read(data),
)


def optional(codec: Codec) -> Codec:
    """The same, or null."""
    return Codec(
        lambda thing: None if thing is None else codec.write(thing),
        lambda data: None if data is None else codec.read(data),
    )


def many(codec: Codec, make: Callable[[Any], Any] = tuple, length: int | None = None) -> Codec:
    """A list of things of one kind."""

    def read(data: Any) -> Any:
        expect(type(data) is list, "a list", data)
        expect(length in (None, len(data)), f"a list of {length}", data)
        items = []
        try:
            for item in data:
                items.append(codec.read(item))
        except Damage as damage:
            damage.place = f"[{len(items)}]{damage.place}"
            raise
        return make(items)

    return Codec(lambda things: [codec.write(thing) for thing in things], read)


def table(keys: Codec, values: Codec) -> Codec:
    """A dict, as its keys and its values: in JSON only a string can be a key."""
    columns = fields(dict, keys=many(keys), values=many(values))

    def read(data: Any) -> dict[Any, Any]:
        both = columns.read(data)
        expect(len(both["keys"]) == len(both["values"]), "as many keys as values", data)
        return dict(zip(both["keys"], both["values"], strict=True))

    return Codec(lambda thing: columns.write({"keys": thing.keys(), "values": thing.values()}), read)


def stored_as(key: str, codec: Codec) -> Codec:
    """A field that the file calls by another name."""
    return codec._replace(key=key)


def added_later(codec: Codec) -> Codec:
    """A field that the files of earlier releases lack. It then gets its default, and is not written if it is empty."""
    return codec._replace(required=False)


def fields(make: Callable[..., Any], /, **codecs: Codec) -> Codec:
    """An object with these fields. Any others are ignored, so that a later release may add some."""
    keys = {name: codec.key or name for name, codec in codecs.items()}

    def write(thing: Any) -> dict[str, Any]:
        get = thing.__getitem__ if isinstance(thing, dict) else thing.__getattribute__
        return {keys[name]: codec.write(get(name)) for name, codec in codecs.items() if codec.required or get(name)}

    def read(data: Any) -> Any:
        expect(type(data) is dict, "an object", data)
        for name, key in keys.items():
            if key not in data and codecs[name].required:
                raise Damage("is missing", f".{key}")
        present = {name: key for name, key in keys.items() if key in data}
        return make(**{name: _read_part(codecs[name], data[key], f".{key}") for name, key in present.items()})

    return Codec(write, read)


def _deflate(raw: bytes) -> str:
    return base64.b64encode(zlib.compress(raw, 4)).decode()


def _inflate(data: Any, most: int) -> bytes:
    """Never more than `most` bytes, however well they were compressed."""
    expect(type(data) is str, "base64 text", data)
    stream = zlib.decompressobj()
    try:
        raw = stream.decompress(base64.b64decode(data, validate=True), most + 1)
    except (ValueError, zlib.error) as error:
        raise Damage(f"cannot be unpacked ({error})") from None
    if len(raw) > most:
        raise LimitError(
            f"the trace unpacks to more than the limit of {MAX_NODES:,} nodes, or {MAX_TRACE_FILE:,} bytes "
            "a table. Save a smaller search."
        )
    if not stream.eof or stream.unused_data:
        raise Damage("does not end where it should")
    return raw


def packed(codec: Codec) -> Codec:
    """The same JSON, deflated."""
    return Codec(
        lambda thing: _deflate(to_json(codec.write(thing)).encode()),
        lambda data: codec.read(from_json(_inflate(data, MAX_TRACE_FILE))),
    )


def column(typecode: str, make: Callable[[Any], Any] = lambda items: items) -> Codec:
    """An array with an entry for each node: little-endian, deflated."""
    size = array(typecode).itemsize

    def little_endian(items: Any) -> "array[Any]":
        numbers = array(typecode, items)
        if sys.byteorder == "big":
            numbers.byteswap()
        return numbers

    def read(data: Any) -> Any:
        raw = _inflate(data, size * MAX_NODES)
        expect(len(raw) % size == 0, f"a multiple of {size} bytes", len(raw))
        return make(little_endian(raw))

    return Codec(lambda items: _deflate(little_endian(items).tobytes()), read)
