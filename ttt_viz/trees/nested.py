"""Read a tree from lists, tuples, dicts and arrays: Python's own, or those found in a text."""

from collections.abc import Mapping, Sequence
from typing import Any

from ..core.game import CHANCE, Player
from ..core.text import brief, either
from .draft import Branch, Draft, Indices, TextPosition, check_size, describe, refusal
from .words import KINDS, as_value, not_a_number, read_number

FIELDS = ("name", "value", "children", "kind", "type", "player", "move", "probability")


class Word(str):
    """A string from a text, with its place there."""

    place: TextPosition
    quoted: bool


class Group(list[Any]):
    """What stood between two brackets in a text."""

    place: TextPosition
    bracket: str


class Pairs(dict[Any, Any]):
    """A dict from a text."""

    place: TextPosition


def read_nested(spec: Any, chance_root: bool = False) -> Draft:
    """The draft of the tree that `spec` spells out."""
    reader = _Reader()
    if isinstance(spec, Mapping) and not _is_record(spec):
        if any(_names_children(entry) for entry in spec.values()):
            return reader.adjacency(spec, chance_root)
        _check_moves(spec)
    return reader.node(spec, (), None, CHANCE if chance_root else None)


class _Reader:
    def __init__(self) -> None:
        self.nodes = 0
        self.table: dict[str, Draft] | None = None  # The named nodes, in an adjacency dict.
        self.referred: set[str] = set()
        self.unknown: list[Draft] = []
        # By id. The list is kept with its draft, so that no other list can be given its id.
        self.seen: dict[int, tuple[Any, Draft]] = {}
        self.open: set[int] = set()

    def node(self, spec: Any, path: Indices, place: TextPosition | None, player: Player | None = None) -> Draft:
        if id(spec) in self.open:
            raise ValueError(f"{describe(path)} is a list or dict that contains itself. A tree has no cycles.")
        if id(spec) in self.seen:
            return self.seen[id(spec)][1]
        place = getattr(spec, "place", place)
        if self.table is not None and _is_name(spec):
            self.referred.add(spec)
            if spec in self.table:
                return self.table[spec]
            self.unknown.append(Draft(name=str(spec), place=place))
            return self.unknown[-1]
        draft = Draft(place=place, player=player)
        self.fill(draft, spec, path)
        return draft

    def fill(self, draft: Draft, spec: Any, path: Indices) -> None:
        original, spec = spec, _unpacked(spec)
        if not (_is_list(spec) or isinstance(spec, Mapping)):
            draft.value = _value(spec, path, draft)
            return
        self.nodes += len(spec)
        check_size(self.nodes // 3, len(path), draft.place)  # Roughly: names count here, and `build` is exact.
        self.open.add(id(original))
        below = _read_record(draft, spec, path) if _is_record(spec) else self._read_head(draft, spec, path)
        check_size(len(below))
        for i, (child, label, chance) in enumerate(_branches(draft, below)):
            draft.edges.append(Branch(self.node(child, (*path, i), draft.place), label, chance))
        self.open.remove(id(original))
        self.seen[id(original)] = original, draft

    def _read_head(self, draft: Draft, spec: Any, path: Indices) -> Any:
        """Take the kind and the name from the front of a list, and return its children."""
        if isinstance(spec, Mapping) or self.table is not None or not spec or not isinstance(spec[0], str):
            return spec
        head, *rest = spec
        if not _is_name(head):
            if any(map(_is_list, rest)) and abs(read_number(head) or 0) != float("inf"):
                cause = f"is {brief(str(head))} a name or a leaf? Put a letter in a name, or drop the quotes."
                raise refusal(draft.place, cause)
            return spec
        if head.lower() in KINDS:
            draft.player = KINDS[head.lower()]
            if rest and _is_name(rest[0]):
                draft.name = str(rest.pop(0))
        else:
            draft.name = str(head) or None
        if head.lower() in ("node", "treenode") and len(rest) == 2 and _is_list(rest[1]) and not _is_list(rest[0]):
            cause = f"is {rest[0]} the value of this {head}, or its first child? Write plain lists: [[3, 5], [2, 9]]."
            raise refusal(draft.place, cause)
        if len(rest) != 1:
            return rest
        only = _unpacked(rest[0])
        if isinstance(only, Mapping):
            return rest if _is_record(only) else only
        if not _is_list(only):
            if head.lower() in KINDS:
                return rest
            draft.value = _value(only, path, draft)
            return ()
        if only and _is_name(only[0]):
            return rest
        if _bracket(spec) == "(" and _bracket(only) == "[":
            return only
        raise refusal(
            draft.place,
            f"is the list after {head} its children, or its only child? For children, drop the inner "
            "brackets. For an only child, start the inner list with a name, MAX or MIN.",
        )

    def adjacency(self, spec: Mapping[Any, Any], chance_root: bool) -> Draft:
        """{name: its children or its value}. The root is the one node that is nobody's child."""
        place = getattr(spec, "place", None)
        for key in spec:
            if not (key and _is_name(key)):
                raise refusal(place, f"the key {brief(key)} cannot name a node. Put a letter in it.")
        self.table = {key: Draft(name=str(key), place=getattr(key, "place", None), shared=True) for key in spec}
        for key, entry in spec.items():
            self.fill(self.table[key], [entry] if _is_name(entry) else entry, ())
            self.seen.clear()  # Two names that were given the same list are still two nodes.
        roots = [key for key in spec if key not in self.referred] or list(spec)[:1]
        if len(roots) > 1 and self.unknown:
            cause = f"{self.unknown[0].name} is neither a number nor a key. Correct it, or give it an entry."
            raise refusal(self.unknown[0].place, cause)
        if len(roots) > 1:
            cause = f"neither {roots[0]} nor {roots[1]} has a parent. Keep one root."
            raise refusal(self.table[roots[1]].place, cause)
        root = self.table[roots[0]]
        root.player = CHANCE if chance_root else root.player
        if stray := set(self.table.values()) - _reachable(root):
            first = next(draft for draft in self.table.values() if draft in stray)
            raise refusal(first.place, f"{first.name} cannot be reached from {root.name}. Link it or remove it.")
        return root


def _reachable(root: Draft) -> set[Draft]:
    found, frontier = {root}, [root]
    while frontier:
        new = {edge.child for edge in frontier.pop().edges} - found
        found |= new
        frontier += new
    return found


def _branches(draft: Draft, below: Any) -> list[tuple[Any, str | None, float | None]]:
    """Each child, with its label and its probability."""
    if isinstance(below, Mapping):
        if any(isinstance(key, float) and 0 < key < 1 for key in below):
            return [(child, None, _value(key, (), draft)) for key, child in below.items()]
        return [(child, str(key) or None, None) for key, child in below.items()]
    if all(_is_list(pair) and len(pair) == 2 for pair in below):
        if draft.player is CHANCE and any(isinstance(first, float) and 0 < first < 1 for first, _ in below):
            return [(child, None, _value(chance, (), draft)) for chance, child in below]
        _check_pairs(draft, below)
    return [(child, *_record_edge(child, draft)) for child in below]


def _check_pairs(draft: Draft, pairs: Any) -> None:
    """Refuse pairs that look like probabilities but would be read as leaves.

    That happens if the probability comes second in each pair, or if the parent is not marked as a chance node.
    """
    in_tuples = _bracket(pairs) == "[" and all(_bracket(pair) == "(" for pair in pairs)
    if draft.player is CHANCE or (draft.player is None and in_tuples):
        for column in zip(*pairs, strict=True):
            if all(isinstance(p, float) and 0 < p < 1 for p in column) and abs(sum(column) - 1) < 0.02:
                raise refusal(
                    draft.place,
                    f"is {column[0]:g} a probability or a leaf? Write probabilities first, as in "
                    "['chance', (0.25, 8), (0.75, 2)], and leaves as in ['MAX', 0.25, 8].",
                )


def _is_record(spec: Any) -> bool:
    """Whether it is a dict like {"name": "A", "children": [...]}."""
    return isinstance(spec, Mapping) and ("children" in spec or "value" in spec)


def _record_edge(child: Any, parent: Draft) -> tuple[str | None, float | None]:
    if not _is_record(child):
        return None, None
    move, chance = child.get("move"), child.get("probability")
    return None if move is None else str(move) or None, None if chance is None else _value(chance, (), parent)


def _read_record(draft: Draft, record: Mapping[Any, Any], path: Indices) -> Any:
    """Take the fields of a record, and return its children."""
    for field, content in record.items():
        if field not in FIELDS:
            raise refusal(draft.place, f"a node has no field {brief(field)}. Choose from {either(FIELDS)}.")
        if content is None:
            continue
        if field == "name":
            draft.name = str(content) or None
        elif field == "value":
            draft.value = _value(content, path, draft)
        elif field in ("kind", "type", "player") and str(content).lower() not in ("leaf", "terminal"):
            if str(content).lower() not in KINDS:
                raise refusal(draft.place, f"{field} must be 'max', 'min' or 'chance', not {brief(content)}.")
            draft.player = KINDS[str(content).lower()]
    children = _unpacked(record.get("children"))
    if not (children is None or _is_list(children) or isinstance(children, Mapping)):
        raise refusal(draft.place, f"children must be a list, not {brief(children)}.")
    return children or ()


def _names_children(entry: Any) -> bool:
    if isinstance(entry, Mapping):
        return not _is_record(entry) and any(map(_is_name, entry.values()))
    return _is_list(entry) and not isinstance(entry, range) and any(map(_is_name, entry))


def _check_moves(spec: Mapping[Any, Any]) -> None:
    """Refuse a dict whose keys could as well be nodes as moves: whose turn it is would be a guess."""
    place, keys = getattr(spec, "place", None), list(spec)
    lists = [entry for entry in spec.values() if _is_list(entry) and not isinstance(entry, range)]
    if len(keys) == 1 and (lists or isinstance(spec[keys[0]], Mapping)):
        raise refusal(
            place,
            f"is {keys[0]} the root, or the root's only move? If it is the root, write "
            f"({str(keys[0])!r}, its children). If it is a move, write ('MAX', the whole dict).",
        )
    known = set(map(str, keys))
    for item in (item for entry in lists for item in entry):
        if isinstance(item, int | str) and str(item) in known:
            raise refusal(place, f"is {item} a node or a value? Put a letter in each node's name, as in 'n1'.")


def _value(thing: Any, path: Indices, draft: Draft) -> float:
    if isinstance(thing, str):
        place = getattr(thing, "place", None)
        if (value := read_number(thing, place)) is not None:
            return value
        if place is not None:
            raise not_a_number(thing, place)
    try:
        return as_value(thing)
    except ValueError as error:
        raise refusal(draft.place, f"{draft.name or describe(path)} {error}") from None


def _unpacked(spec: Any) -> Any:
    """A NumPy array or number as Python's own."""
    if not hasattr(spec, "tolist") or isinstance(spec, type):
        return spec
    check_size(getattr(spec, "size", 0))
    return spec.tolist()


def _is_list(spec: Any) -> bool:
    return isinstance(spec, Sequence) and not isinstance(spec, str | bytes | bytearray)


def _is_name(spec: Any) -> bool:
    return isinstance(spec, str) and read_number(spec, getattr(spec, "place", None)) is None


def _bracket(spec: Any) -> str:
    return "(" if isinstance(spec, tuple) else getattr(spec, "bracket", "[")
