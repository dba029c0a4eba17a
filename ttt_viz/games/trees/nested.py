"""Read a tree from lists, tuples, dicts and arrays: Python's own, or those that `brackets` found in a text.

A node is a value, a list of children, a *named list* such as ['MIN', 'B', 3, 5], a dict of moves, or a *record* such
as {'name': 'B', 'children': [3, 5]}. The whole tree may also be an *adjacency dict*: {'A': ['B', 4], 'B': [3, 5]}.
"""

import math
import re
from collections.abc import Container, Mapping, Sequence
from numbers import Integral
from typing import Any

from ...core.game import CHANCE, Player
from ...core.text import brief, either
from .draft import Branch, Draft, root_among
from .kinds import KINDS, USUAL, Vocabulary, stated_kind
from .places import Indices, TextPosition, node_at, place_of, refusal
from .size import check_size
from .values import add_up_to_one, as_value, is_value, not_a_number, number_in, read_number, read_unknown

HOW_TO_WRITE_PROBABILITIES = "Write probabilities first, as in ['chance', (0.25, 8), (0.75, 2)]"
_RECORD_FIELDS = ("name", "value", "children", "kind", "type", "player", "move", "probability")
# What programs call the fields of their nodes.
_FIELD = re.compile(
    r"(?:node_?)?(?:id|idx|index|key|name|label|type|kind|player|turn|level|depth|parent|root|tree|data|alpha|beta|α|β)"
    r"|values?|val|score|utility|util|eval|evaluation|heuristic|estimate|payoff|reward|weights?|probs?|probabilit(?:y|ies)"
    r"|child|children|childs|child_?nodes|kids|nodes|branches|subtrees|successors|outcomes|leaves|"
    r"terminals|terminal nodes|leaf (?:nodes|values)|edges|moves|actions"
    r"|is_?(?:max|min|leaf|terminal)\w*|maximi[sz]ing\w*",
    re.IGNORECASE,
)


def read_nested(spec: Any, chance_root: bool = False, vocabulary: Vocabulary = USUAL) -> Draft:
    """The draft of the tree that `spec` spells out. With `chance_root`, its root is a chance node."""
    reader = _Reader(_has_value_slots(spec), vocabulary)
    if isinstance(spec, Mapping) and not _is_record(spec):
        if any(_names_children(entry, spec) for entry in spec.values()):
            return reader.adjacency(spec, chance_root)
        _check_moves(spec)
    root = reader.node(spec, (), None, CHANCE if chance_root else None)
    if reader.value_slots:
        root.form = "slots"
    elif _is_record(spec):
        root.form = "records"
    return root


class _Reader:
    """Makes the drafts of one tree."""

    def __init__(self, value_slots: bool, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.value_slots = value_slots  # Whether every node is (name, value or None, child, child, ...).
        # For an adjacency dict: the node of each key, those that some node names as a child, and names with no key.
        self.table: dict[str, Draft] | None = None
        self.referred: set[Draft] = set()
        self.undefined: list[Draft] = []
        # Lists and dicts by their id. A finished one is kept with its draft, so that no other can be given its id.
        self.finished: dict[int, tuple[Any, Draft]] = {}
        self.unfinished: set[int] = set()

    def node(self, spec: Any, path: Indices, place: TextPosition | None, player: Player | None = None) -> Draft:
        """The draft of one node and all below it. `place` is the parent's, for a node that has none of its own."""
        if id(spec) in self.unfinished:
            raise ValueError(f"{node_at(path)} is a list or dict that contains itself. A tree has no cycles.")
        if id(spec) in self.finished:
            return self.finished[id(spec)][1]
        place = place_of(spec, place)
        if self.table is not None and _is_name(spec):
            if spec in self.table:
                self.referred.add(self.table[spec])
                return self.table[spec]
            self.undefined.append(Draft(name=str(spec), place=place))
            return self.undefined[-1]
        draft = Draft(place=place, player=player)
        self.fill(draft, spec, path)
        return draft

    def fill(self, draft: Draft, spec: Any, path: Indices) -> None:
        """Give the draft its value, or its kind, its name and its children."""
        original, spec = spec, _unpacked(spec)
        if not (is_list(spec) or isinstance(spec, Mapping)):
            draft.value = _value(spec, path, draft)
            return
        if hasattr(spec, "_asdict"):  # A named tuple.
            draft.player = stated_kind(type(spec).__name__) or draft.player
            spec = spec._asdict() if any(map(is_field, spec._fields)) else spec
        check_size(len(spec) - 2, len(path), draft.place)  # Two items may be a kind and a name.
        self.unfinished.add(id(original))
        if _is_record(spec):
            below = _read_record(draft, spec, path, self.vocabulary)
        else:
            below = self._read_head(draft, spec, path)
        draft.bracket = "{" if isinstance(below, Mapping) else _bracket_of(below)
        for i, (child, label, chance) in enumerate(_branches(draft, below, self._are_utilities(draft, below))):
            draft.edges.append(Branch(self.node(child, (*path, i), draft.place), label, chance))
        self.unfinished.remove(id(original))
        self.finished[id(original)] = original, draft

    def _are_utilities(self, draft: Draft, children: Any) -> bool:
        """Whether the children are tuples of utilities. Pairs that could hold probabilities do not count."""
        if not self.vocabulary.players:
            return False
        items = list(children.values() if isinstance(children, Mapping) else children)
        if not all(map(_is_row_of_values, items)):
            return False
        firsts = [number_in(item[0]) for item in items]
        return not (draft.player is CHANCE and add_up_to_one(firsts))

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
        if not _is_name(head):
            if any(map(is_list, rest)) and not read_unknown(head) and math.isfinite(read_number(head) or 0):
                cause = f"is {brief(str(head))} a name or a leaf? Put a letter in a name, or drop the quotes."
                raise refusal(draft.place, cause)
            return spec
        if kind := self.vocabulary.kind(head):
            draft.player = kind
            if rest and _is_name(rest[0]):
                draft.name = str(rest.pop(0))
        else:
            draft.name = str(head) or None
            if rest and isinstance(rest[0], str) and self.vocabulary.kind(rest[0]):
                draft.player = self.vocabulary.kind(rest.pop(0))
        draft.name_bracket = _bracket_of(spec) if draft.name else ""
        if head.lower() in ("node", "treenode") and len(rest) == 2 and is_list(rest[1]) and not is_list(rest[0]):
            cause = f"is {rest[0]} the value of this {head}, or its first child? Write plain lists: [[3, 5], [2, 9]]."
            raise refusal(draft.place, cause)
        if len(rest) == 1:
            only = _unpacked(rest[0])
            if self.vocabulary.players and _is_row_of_values(rest[0]):
                return rest if draft.player else rest[0]  # An only child, or a named leaf.
            if is_list(only) or isinstance(only, Mapping):
                return _children_in_only_item(draft, spec, only)
            if not kind:  # A named leaf, such as ('D', 3).
                if rest[0] is None:
                    cause = f"{head} has no children and no value. Give it one, or '?x' for an unknown."
                    raise refusal(draft.place, cause)
                draft.value = _value(only, path, draft)
                return ()
        return tuple(rest) if _bracket_of(spec) == "(" else rest

    def adjacency(self, spec: Mapping[Any, Any], chance_root: bool) -> Draft:
        """The draft of a dict {name: its children or its value}. The root is the one node that is nobody's child."""
        place = place_of(spec)
        for key in spec:
            if not (key and _is_name(key)):
                raise refusal(place, f"the key {brief(key)} cannot name a node. Put a letter in it.")
        self.table = {key: Draft(name=str(key), place=place_of(key), shared=True) for key in spec}
        for key, entry in spec.items():
            self.fill(self.table[key], [entry] if _is_name(entry) else entry, ())
            self.finished.clear()  # Two names that were given the same list are still two nodes.
        if len(self.table) - len(self.referred) > 1 and self.undefined:
            cause = f"{self.undefined[0].name} is neither a number nor a key. Correct it, or give it an entry."
            raise refusal(self.undefined[0].place, cause)
        root = root_among(self.table.values(), self.referred)
        root.player = CHANCE if chance_root else root.player
        root.form = "adjacency"
        return root


def _check_list(items: Sequence[Any], place: TextPosition | None) -> None:
    """Refuse a first item that may be the node's own value, and dicts that may be nodes or moves."""
    first, *others = items[1:] if _is_name(items[0]) and len(items) > 1 else items
    is_blank = first is None or (isinstance(first, str) and first == "?")
    is_value_and_children = _bracket_of(items) == "(" and len(others) == 1 and _bracket_of(others[0]) == "["
    if others and all(map(is_list, others)) and (is_blank or (is_value_and_children and is_value(first))):
        cause = f"is {first} this node's own value, or its first child? Leave the values of inner nodes out."
        remedy = "Write an unknown child as '?x'." if is_blank else "For a child, write the node in square brackets."
        raise refusal(place, f"{cause} {remedy}")
    if len(items) > 1 and all(isinstance(item, Mapping) and len(item) == 1 and not _is_record(item) for item in items):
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


def _is_row_of_values(spec: Any) -> bool:
    return is_list(spec) and len(spec) > 1 and all(map(is_value, spec))


def _children_in_only_item(draft: Draft, spec: Any, only: Any) -> Any:
    """The children of a named node that holds just one list or dict."""
    if isinstance(only, Mapping):
        return [only] if _is_record(only) else only
    if _is_named_list(only):
        return [only]
    if _bracket_of(spec) == "(" and _bracket_of(only) == "[":
        return only
    if draft.player is CHANCE and _bracket_of(only) == "(" and len(only) == 2 and number_in(only[0]) == 1:
        return [only]  # One outcome, which is certain.
    raise refusal(
        draft.place,
        f"is the list after {spec[0]} its children, or its only child? For children, drop the inner "
        "brackets. For an only child, start the inner list with a name, MAX or MIN.",
    )


def _has_value_slots(spec: Any) -> bool:
    """Whether a tree is in the form of MIT 6.034, which a None after the name of the root or of a child gives away."""
    if not (_is_named_list(spec) and len(spec) > 2 and all(map(_is_named_list, spec[2:]))) or is_list(spec[1]):
        return False
    return any(len(node) > 2 and node[1] is None for node in (spec, *spec[2:]))


def _read_value_slot(draft: Draft, spec: Any, path: Indices) -> Any:
    """Take the name and the value (or None) from the front of ("B", 4, child, child), and return the children."""
    if len(spec) < 2 or not all(map(_is_named_list, spec[2:])):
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
    children = list(below.values()) if isinstance(below, Mapping) else below
    labels: list[str | None] = [None] * len(children)
    if isinstance(below, Mapping):
        if chances := _probabilities_in_keys(draft, below):
            return list(zip(children, labels, chances, strict=True))
        labels = [str(key) or None for key in below]
        _check_keys(below, draft.place)
    if not are_utilities and (chances := _probabilities_in_pairs(draft, children)):
        return list(zip((pair[1] for pair in children), labels, chances, strict=True))
    return [(child, *_record_edge(child, label, draft)) for child, label in zip(children, labels, strict=True)]


def _record_edge(child: Any, label: str | None, parent: Draft) -> tuple[str | None, float | None]:
    """The label and the probability of the move to a child. A record may have them among its fields."""
    record = child._asdict() if hasattr(child, "_asdict") else child
    if not _is_record(record):
        return label, None
    move, written = record.get("move"), record.get("probability")
    chance = number_in(written)
    if chance is None and written is not None:
        raise refusal(parent.place, f"{brief(written)} is not a probability. Write one like 0.25, '1/4' or '25%'.")
    if label is None and move is not None:
        label = str(move) or None
    return label, chance


def _read_record(draft: Draft, record: Mapping[Any, Any], path: Indices, vocabulary: Vocabulary) -> Any:
    """Take the fields of a record, and return its children."""
    kinds = set()
    for field, content in record.items():
        if field not in _RECORD_FIELDS:
            raise refusal(draft.place, f"a node has no field {brief(field)}. Choose from {either(_RECORD_FIELDS)}.")
        if content is None:
            continue
        if field == "name":
            draft.name = str(content) or None
        elif field == "value" and vocabulary.players and _is_row_of_values(content):
            draft.value = tuple(_value(part, path, draft) for part in content)
        elif field == "value":
            draft.value = _value(content, path, draft)
        elif field in ("kind", "type", "player") and str(content).lower() not in ("leaf", "terminal"):
            if not vocabulary.kind(str(content)):
                raise refusal(draft.place, f"{field} must be 'max', 'min' or 'chance', not {brief(content)}.")
            draft.player = vocabulary.kind(str(content))
            kinds.add(draft.player)
    if len(kinds) > 1:
        raise draft.fault(path, "has two different kinds. Keep one.")
    children = _unpacked(record.get("children"))
    if not (children is None or is_list(children) or isinstance(children, Mapping)):
        raise refusal(draft.place, f"children must be a list, not {brief(children)}.")
    return children or ()


def _names_children(entry: Any, keys: Container[Any]) -> bool:
    """Whether an entry of a dict gives children by their names, as only an adjacency dict does."""
    if isinstance(entry, Mapping):
        return not _is_record(entry) and any(map(_is_name, entry.values()))
    if not is_list(entry) or isinstance(entry, range):
        return False
    starts_with_kind = _is_named_list(entry) and entry[0].lower() in KINDS and entry[0] not in keys
    return any(map(_is_name, entry[1:] if starts_with_kind else entry))


def _check_moves(spec: Mapping[Any, Any]) -> None:
    """Refuse a dict whose keys could as well be nodes as moves: whose turn it is would be a guess."""
    place, keys = place_of(spec), list(spec)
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
            if _is_name(name) and name in known:
                cause = f"{name} is a key, and also stands in an inner list. Is this an adjacency dict?"
                raise refusal(place, f"{cause} Then list children by name alone, as in {{'A': ['B', 'C'], ...}}.")


def _value(thing: Any, path: Indices, draft: Draft) -> Any:
    """The number or the unknown that stands as the value of this draft."""
    if unknown := read_unknown(thing):
        return unknown
    if isinstance(thing, str):
        place = place_of(thing)
        if (value := read_number(thing, place)) is not None:
            return value
        if place is not None:
            raise not_a_number(thing, place)
    try:
        return as_value(thing)
    except ValueError as error:
        cause = str(error).lstrip()  # The subject is added only now, since it is slow to find for every leaf.
        if type(thing) is str:
            cause += " Edges are written as text, 'A -> B', and a record has the fields name, kind, value and children."
        raise draft.fault(path, cause) from None


# Probabilities, and how they are told from leaves.


def _probabilities_in_keys(draft: Draft, moves: Mapping[Any, Any]) -> list[float] | None:
    """The probabilities of {0.25: 8, 0.75: 2}, or None if the keys are moves."""
    chances = [number_in(key) for key in moves]
    has_fraction = any(0 < (number_in(key) or 0) < 1 for key in moves if not isinstance(key, str))
    is_chance = draft.player is CHANCE and (add_up_to_one(chances) or _is_certain(list(moves), in_tuples=False))
    if has_fraction or is_chance:
        return _as_probabilities(draft, list(moves))
    return None


def _probabilities_in_pairs(draft: Draft, children: Sequence[Any]) -> list[float] | None:
    """The probabilities of (0.25, 8), (0.75, 2), or None if the children are plain nodes."""
    if not children or not all(is_list(pair) and len(pair) == 2 for pair in map(_unpacked, children)):
        return None
    firsts, seconds = zip(*map(_unpacked, children), strict=True)
    # Round brackets set a pair apart from a node, unless the nodes have them too.
    in_tuples = draft.bracket != "(" and all(_bracket_of(pair) == "(" for pair in children)
    if draft.player is CHANCE:
        if any(0 < (number_in(first) or 0) < 1 for first in firsts) or _is_certain(firsts, in_tuples):
            return _as_probabilities(draft, firsts)
    elif draft.player is not None or not in_tuples:
        return None
    for column in ([number_in(item) for item in side] for side in (firsts, seconds)):
        if add_up_to_one(column):
            advice = f"{HOW_TO_WRITE_PROBABILITIES}, and leaves as in ['MAX', 0.25, 8]."
            raise refusal(draft.place, f"is {column[0]:g} a probability or a leaf? {advice}")
    weights = [number_in(first) for first in firsts]
    if draft.player is CHANCE and None not in weights and (in_tuples or sum(filter(None, weights)) == 100):
        raise refusal(
            draft.place,
            f"is {brief(tuple(children[0]))} a weight and an outcome, or a node with two children? "
            f"{HOW_TO_WRITE_PROBABILITIES}, and a node as in ['MIN', 3, 5].",
        )
    return None


def _is_certain(written: Sequence[Any], in_tuples: bool) -> bool:
    """Whether the numbers are a probability of 1 among zeros. Whole numbers in plain lists are leaves."""
    chances = [number_in(item) for item in written]
    certain = chances.count(1) == 1 and chances.count(0) == len(chances) - 1
    return certain and (in_tuples or not all(isinstance(item, Integral) or item in ("0", "1") for item in written))


def _as_probabilities(draft: Draft, written: Sequence[Any]) -> list[float]:
    chances = []
    for item in written:
        if (chance := number_in(item)) is None:
            raise refusal(draft.place, f"{brief(item)} is not a probability. Give one to every move, or to none.")
        chances.append(chance)
    if any(getattr(item, "itemsize", 8) < 8 for item in written):  # NumPy's float32 holds 0.1 as 0.10000000149.
        return [float(str(item)) for item in written]
    return chances


# What an item is.


def _unpacked(spec: Any) -> Any:
    """A NumPy array or number as Python's own."""
    if not hasattr(spec, "tolist") or isinstance(spec, type):
        return spec
    check_size(getattr(spec, "size", 0))
    return spec.tolist()


def is_list(spec: Any) -> bool:
    """Whether an item is a list, a tuple or the like."""
    return isinstance(spec, Sequence) and not isinstance(spec, str | bytes | bytearray)


def _is_name(spec: Any) -> bool:
    """Whether an item is a string that spells no number, and no unknown."""
    if not isinstance(spec, str) or read_unknown(spec):
        return False
    return read_number(spec, place_of(spec)) is None


def is_field(word: Any) -> bool:
    """Whether a key or a name is more likely a field of a node than a move."""
    return isinstance(word, str) and bool(_FIELD.fullmatch(word))


def _is_named_list(spec: Any) -> bool:
    """Whether an item is a list that starts with a name or a kind."""
    return is_list(spec) and len(spec) > 0 and _is_name(spec[0])


def _is_record(spec: Any) -> bool:
    """Whether an item is a dict like {"name": "A", "children": [...]}."""
    return isinstance(spec, Mapping) and ("children" in spec or "value" in spec)


def _bracket_of(spec: Any) -> str:
    """The bracket that opens a list, as it was or would be written."""
    return "(" if isinstance(spec, tuple) else getattr(spec, "bracket", "[")
