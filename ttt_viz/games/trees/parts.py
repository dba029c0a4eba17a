"""What a nested tree is made of: lists, dicts and names, whether Python's own or found in a text."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from .draft import TextPosition, check_size
from .values import number_in, read_number, read_unknown

_FIELD = re.compile(
    r"(?:node_?)?(?:id|idx|index|key|name|label|type|kind|player|turn|level|depth|parent|root|tree|data|alpha|beta|α|β)"
    r"|values?|val|score|utility|util|eval|evaluation|heuristic|estimate|payoff|reward|weights?|probs?|probabilit(?:y|ies)"
    r"|child|children|childs|child_?nodes|kids|nodes|branches|subtrees|successors|outcomes|leaves|"
    r"terminals|terminal nodes|leaf (?:nodes|values)|edges|moves|actions"
    r"|is_?(?:max|min|leaf|terminal)\w*|maximi[sz]ing\w*",
    re.IGNORECASE,
)


class Word(str):
    """A string from a text, with its place there."""

    place: TextPosition
    quoted: bool


class Group(list[Any]):
    """What stood between two brackets in a text. The first item of a call, such as max(3, 5), stood before them."""

    place: TextPosition
    bracket: str
    call = False


class Pairs(dict[Any, Any]):
    """A dict from a text."""

    place: TextPosition


def group_of(items: Sequence[Any], place: TextPosition, bracket: str) -> Group:
    """A group with these items."""
    group = Group(items)
    group.place, group.bracket = place, bracket
    return group


def unpacked(spec: Any) -> Any:
    """A NumPy array or number as Python's own."""
    if not hasattr(spec, "tolist") or isinstance(spec, type):
        return spec
    check_size(getattr(spec, "size", 0))
    return spec.tolist()


def is_list(spec: Any) -> bool:
    """Whether it is a list, a tuple or the like."""
    return isinstance(spec, Sequence) and not isinstance(spec, str | bytes | bytearray)


def is_name(spec: Any) -> bool:
    """Whether it is a string that spells no number, and no unknown."""
    if not isinstance(spec, str) or read_unknown(spec):
        return False
    return read_number(spec, getattr(spec, "place", None)) is None


def is_field(word: Any) -> bool:
    """Whether a key or a name is more likely a field of a node than a move."""
    return isinstance(word, str) and bool(_FIELD.fullmatch(word))


def is_value(spec: Any) -> bool:
    """Whether it is a number or an unknown."""
    return number_in(spec) is not None or read_unknown(spec) is not None


def is_named_list(spec: Any) -> bool:
    """Whether it is a list that starts with a name or a kind."""
    return is_list(spec) and len(spec) > 0 and is_name(spec[0])


def is_record(spec: Any) -> bool:
    """Whether it is a dict like {"name": "A", "children": [...]}."""
    return isinstance(spec, Mapping) and ("children" in spec or "value" in spec)


def bracket_of(spec: Any) -> str:
    """The bracket that opens this list, as it was or would be written."""
    return "(" if isinstance(spec, tuple) else getattr(spec, "bracket", "[")
