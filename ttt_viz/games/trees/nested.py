"""Read a tree from lists, tuples, dicts and arrays: Python's own, or those found in a text."""

import math
from collections.abc import Container, Mapping, Sequence
from typing import Any

from ...core.game import CHANCE, Player
from ...core.text import brief, either
from . import probabilities
from .draft import Branch, Draft, Indices, TextPosition, check_size, describe, refusal, root_among
from .kinds import KINDS, USUAL, Vocabulary, stated_kind
from .parts import bracket_of, is_field, is_list, is_name, is_named_list, is_record, is_value, unpacked
from .values import add_up, as_value, not_a_number, number_in, read_number, read_unknown

FIELDS = ("name", "value", "children", "kind", "type", "player", "move", "probability")
_OTHER_FORMS = " Edges are written as text, 'A -> B', and a record has the fields name, kind, value and children."


def read_nested(spec: Any, chance_root: bool = False, words: Vocabulary = USUAL) -> Draft:
    """The draft of the tree that `spec` spells out."""
    reader = _Reader(_has_value_slots(spec), words)
    if isinstance(spec, Mapping) and not is_record(spec):
        if any(_names_children(entry, spec) for entry in spec.values()):
            return reader.adjacency(spec, chance_root)
        _check_moves(spec)
    return reader.node(spec, (), None, CHANCE if chance_root else None)


class _Reader:
    def __init__(self, value_slots: bool, words: Vocabulary) -> None:
        self.words = words
        self.value_slots = value_slots  # Whether every node is (name, value or None, child, child, ...).
        self.nodes = 0
        self.table: dict[str, Draft] | None = None  # The named nodes, in an adjacency dict.
        self.referred: set[Draft] = set()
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
        if self.table is not None and is_name(spec):
            if spec in self.table:
                self.referred.add(self.table[spec])
                return self.table[spec]
            self.unknown.append(Draft(name=str(spec), place=place))
            return self.unknown[-1]
        draft = Draft(place=place, player=player)
        self.fill(draft, spec, path)
        return draft

    def fill(self, draft: Draft, spec: Any, path: Indices) -> None:
        original, spec = spec, unpacked(spec)
        if not (is_list(spec) or isinstance(spec, Mapping)):
            draft.value = _value(spec, path, draft)
            return
        if hasattr(spec, "_asdict"):  # A named tuple.
            draft.player = stated_kind(type(spec).__name__) or draft.player
            spec = spec._asdict() if any(map(is_field, spec._fields)) else spec
        self.nodes += len(spec)
        check_size(self.nodes // 3, len(path), draft.place)  # Roughly: names count here, and `build` is exact.
        self.open.add(id(original))
        below = _read_record(draft, spec, path, self.words) if is_record(spec) else self._read_head(draft, spec, path)
        check_size(len(below))
        draft.bracket = "{" if isinstance(below, Mapping) else bracket_of(below)
        for i, (child, label, chance) in enumerate(_branches(draft, below, self._are_utilities(draft, below))):
            draft.edges.append(Branch(self.node(child, (*path, i), draft.place), label, chance))
        self.open.remove(id(original))
        self.seen[id(original)] = original, draft

    def _are_utilities(self, draft: Draft, children: Any) -> bool:
        """Whether pairs among these are two players' utilities. Those that could be chances are left to be refused."""
        if not self.words.players:
            return False
        items = list(children.values() if isinstance(children, Mapping) else children)
        if not all(map(_is_group, items)):
            return False
        firsts = [number_in(item[0]) for item in items]
        return not (draft.player is CHANCE and add_up(firsts))

    def _read_head(self, draft: Draft, spec: Any, path: Indices) -> Any:
        """Take the kind and the name from the front of a list, and return its children."""
        if isinstance(spec, Mapping) or self.table is not None or not spec:
            return spec
        if self.value_slots:
            return _read_value_slot(draft, spec, path)
        _check_list(spec, draft.place)
        if not isinstance(spec[0], str):
            return spec
        head, *rest = spec
        if not is_name(head):
            if any(map(is_list, rest)) and not read_unknown(head) and math.isfinite(read_number(head) or 0):
                cause = f"is {brief(str(head))} a name or a leaf? Put a letter in a name, or drop the quotes."
                raise refusal(draft.place, cause)
            return spec
        if kind := self.words.kind(head):
            draft.player = kind
            if rest and is_name(rest[0]):
                draft.name = str(rest.pop(0))
        else:
            draft.name = str(head) or None
            if rest and isinstance(rest[0], str) and self.words.kind(rest[0]):
                draft.player = self.words.kind(rest.pop(0))
        draft.name_bracket = bracket_of(spec) if draft.name else ""
        if head.lower() in ("node", "treenode") and len(rest) == 2 and is_list(rest[1]) and not is_list(rest[0]):
            cause = f"is {rest[0]} the value of this {head}, or its first child? Write plain lists: [[3, 5], [2, 9]]."
            raise refusal(draft.place, cause)
        if len(rest) == 1 and rest[0] is None and not kind:
            raise refusal(draft.place, f"{head} has no children and no value. Give it one, or '?x' for an unknown.")
        if len(rest) == 1 and not (is_list(only := unpacked(rest[0])) or isinstance(only, Mapping)):
            if not kind:
                draft.value = _value(only, path, draft)
                return ()
        elif len(rest) == 1 and self.words.players and _is_group(rest[0]):
            return rest if draft.player else rest[0]  # An only child, or a named leaf.
        elif len(rest) == 1:
            return _only_list(draft, spec, unpacked(rest[0]))
        return tuple(rest) if bracket_of(spec) == "(" else rest

    def adjacency(self, spec: Mapping[Any, Any], chance_root: bool) -> Draft:
        """{name: its children or its value}. The root is the one node that is nobody's child."""
        place = getattr(spec, "place", None)
        for key in spec:
            if not (key and is_name(key)):
                raise refusal(place, f"the key {brief(key)} cannot name a node. Put a letter in it.")
        self.table = {key: Draft(name=str(key), place=getattr(key, "place", None), shared=True) for key in spec}
        for key, entry in spec.items():
            self.fill(self.table[key], [entry] if is_name(entry) else entry, ())
            self.seen.clear()  # Two names that were given the same list are still two nodes.
        if len(self.table) - len(self.referred) > 1 and self.unknown:
            cause = f"{self.unknown[0].name} is neither a number nor a key. Correct it, or give it an entry."
            raise refusal(self.unknown[0].place, cause)
        root = root_among(self.table.values(), self.referred)
        root.player = CHANCE if chance_root else root.player
        return root


def _check_list(items: Sequence[Any], place: TextPosition | None) -> None:
    """Refuse a first item that may be the node's own value, and dicts that may be nodes or moves."""
    first, *others = items[1:] if is_name(items[0]) and len(items) > 1 else items
    is_blank = first is None or (isinstance(first, str) and first == "?")
    is_value_and_children = bracket_of(items) == "(" and len(others) == 1 and bracket_of(others[0]) == "["
    if others and all(map(is_list, others)) and (is_blank or (is_value_and_children and is_value(first))):
        cause = f"is {first} this node's own value, or its first child? Leave the values of inner nodes out."
        remedy = "Write an unknown child as '?x'." if is_blank else "For a child, write the node in square brackets."
        raise refusal(place, f"{cause} {remedy}")
    if len(items) > 1 and all(isinstance(item, Mapping) and len(item) == 1 and not is_record(item) for item in items):
        key = brief(str(next(iter(first))))
        raise refusal(
            place,
            f"is {key} a node, or a move? Write a node as [{key}, ...], and put all the moves of a node in one dict.",
        )


def _check_keys(moves: Mapping[Any, Any], place: TextPosition | None) -> None:
    """Refuse a field's name where a move should be, as in {'id': 99, 'kids': [3, 5]}."""
    for key, entry in moves.items():
        recurs = isinstance(entry, list) and any(isinstance(item, Mapping) and key in item for item in entry)
        if recurs or (is_field(key) and key not in ("alpha", "beta", "α", "β")):
            raise refusal(
                place,
                f"is {brief(str(key))} a move, or a field of the node? Write a node with fields as a record: "
                "{'name': 'A', 'children': [3, 5]}. Give a move another name.",
            )


def _is_group(spec: Any) -> bool:
    return is_list(spec) and len(spec) > 1 and all(map(is_value, spec))


def _only_list(draft: Draft, spec: Any, only: Any) -> Any:
    """The children of a named node that holds just one list or dict."""
    if isinstance(only, Mapping):
        return [only] if is_record(only) else only
    if is_named_list(only):
        return [only]
    if bracket_of(spec) == "(" and bracket_of(only) == "[":
        return only
    if draft.player is CHANCE and bracket_of(only) == "(" and len(only) == 2 and number_in(only[0]) == 1:
        return [only]  # One outcome, which is certain.
    raise refusal(
        draft.place,
        f"is the list after {spec[0]} its children, or its only child? For children, drop the inner "
        "brackets. For an only child, start the inner list with a name, MAX or MIN.",
    )


def _has_value_slots(spec: Any) -> bool:
    """Whether it is in the form of MIT 6.034, which a None after the name of the root or of a child gives away."""
    if not (is_named_list(spec) and len(spec) > 2 and all(map(is_named_list, spec[2:]))) or is_list(spec[1]):
        return False
    return any(len(node) > 2 and node[1] is None for node in (spec, *spec[2:]))


def _read_value_slot(draft: Draft, spec: Any, path: Indices) -> Any:
    """("B", 4, child, child): a name, a value or None, and the children."""
    if len(spec) < 2 or not all(map(is_named_list, spec[2:])):
        cause = f"{spec[0]} differs from the root, which is (name, value or None, child, ...)."
        raise refusal(draft.place, f"{cause} Write every node so, and a leaf as ('D', 3).")
    if spec[0].lower() in KINDS:
        draft.player = KINDS[spec[0].lower()]
    else:
        draft.name = str(spec[0]) or None
    draft.value = None if spec[1] is None else _value(spec[1], path, draft)
    return spec[2:]


def _branches(draft: Draft, below: Any, are_utilities: bool) -> list[tuple[Any, str | None, float | None]]:
    """Each child, with its label and its probability."""
    children, bracket = (list(below.values()), "{") if isinstance(below, Mapping) else (below, bracket_of(below))
    labels: list[str | None] = [None] * len(children)
    if isinstance(below, Mapping):
        if chances := probabilities.in_keys(draft, below):
            return list(zip(children, labels, chances, strict=True))
        labels = [str(key) or None for key in below]
        _check_keys(below, draft.place)
    if not are_utilities and (chances := probabilities.in_pairs(draft, children, bracket)):
        return list(zip((pair[1] for pair in children), labels, chances, strict=True))
    return [(child, *_record_edge(child, label, draft)) for child, label in zip(children, labels, strict=True)]


def _record_edge(child: Any, label: str | None, parent: Draft) -> tuple[str | None, float | None]:
    record = child._asdict() if hasattr(child, "_asdict") else child
    if not is_record(record):
        return label, None
    move, written = record.get("move"), record.get("probability")
    if (chance := number_in(written)) is None and written is not None:
        raise refusal(parent.place, f"{brief(written)} is not a probability. Write one like 0.25, '1/4' or '25%'.")
    return label or (None if move is None else str(move) or None), chance


def _read_record(draft: Draft, record: Mapping[Any, Any], path: Indices, words: Vocabulary) -> Any:
    """Take the fields of a record, and return its children."""
    kinds = set()
    for field, content in record.items():
        if field not in FIELDS:
            raise refusal(draft.place, f"a node has no field {brief(field)}. Choose from {either(FIELDS)}.")
        if content is None:
            continue
        if field == "name":
            draft.name = str(content) or None
        elif field == "value" and words.players and _is_group(content):
            draft.value = tuple(_value(part, path, draft) for part in content)
        elif field == "value":
            draft.value = _value(content, path, draft)
        elif field in ("kind", "type", "player") and str(content).lower() not in ("leaf", "terminal"):
            if not words.kind(str(content)):
                raise refusal(draft.place, f"{field} must be 'max', 'min' or 'chance', not {brief(content)}.")
            draft.player = words.kind(str(content))
            kinds.add(draft.player)
    if len(kinds) > 1:
        raise refusal(draft.place, f"{draft.name or describe(path)} has two different kinds. Keep one.")
    children = unpacked(record.get("children"))
    if not (children is None or is_list(children) or isinstance(children, Mapping)):
        raise refusal(draft.place, f"children must be a list, not {brief(children)}.")
    return children or ()


def _names_children(entry: Any, keys: Container[Any]) -> bool:
    if isinstance(entry, Mapping):
        return not is_record(entry) and any(map(is_name, entry.values()))
    if not is_list(entry) or isinstance(entry, range):
        return False
    starts_with_kind = is_named_list(entry) and entry[0].lower() in KINDS and entry[0] not in keys
    return any(map(is_name, entry[1:] if starts_with_kind else entry))


def _check_moves(spec: Mapping[Any, Any]) -> None:
    """Refuse a dict whose keys could as well be nodes as moves: whose turn it is would be a guess."""
    place, keys = getattr(spec, "place", None), list(spec)
    lists = [entry for entry in spec.values() if is_list(entry) and not isinstance(entry, range)]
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
        for name in item[:2] if isinstance(item, list | tuple) else ():
            if is_name(name) and name in known:
                cause = f"{name} is a key, and also stands in an inner list. Is this an adjacency dict?"
                raise refusal(place, f"{cause} Then list children by name alone, as in {{'A': ['B', 'C'], ...}}.")


def _value(thing: Any, path: Indices, draft: Draft) -> Any:
    if unknown := read_unknown(thing):
        return unknown
    if isinstance(thing, str):
        place = getattr(thing, "place", None)
        if (value := read_number(thing, place)) is not None:
            return value
        if place is not None:
            raise not_a_number(thing, place)
    try:
        return as_value(thing)
    except ValueError as error:
        hint = _OTHER_FORMS * (type(thing) is str)
        raise refusal(draft.place, f"{draft.name or describe(path)} {error}{hint}") from None
