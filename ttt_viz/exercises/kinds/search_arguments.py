"""Turn the arguments of `grade` into the texts that a student would have written on a page."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ...core.protocol import is_number
from ...core.text import brief
from ..marking.marker import PRUNED
from ..question import Field
from ..worked_tree import WorkedTree
from .search_fields import READ


def answers_from(worked: WorkedTree, fields: Sequence[Field], arguments: Mapping[str, Any]) -> dict[str, str]:
    """The text in each field that the arguments fill in, by the field's name."""
    names, answers = {field.name for field in fields}, {}
    for node, answer in as_mapping(arguments.get("values"), "values", '{"A": 3, "C": "<=2"}').items():
        name = f"value {worked.find(node)}"
        if name not in names:
            raise ValueError(f"{brief(node)} is a leaf, whose value is given. values= is for inner nodes.")
        answers[name] = as_text(answer)
    for node, pair in as_mapping(arguments.get("windows"), "windows", '{"C": (3, "inf")}').items():
        vertex = worked.find(node)
        if f"alpha {vertex}" not in names:
            raise ValueError(f"{brief(node)} is not a MAX or MIN node, so its window is not asked. Leave it out.")
        if not (isinstance(pair, tuple | list) and len(pair) == 2):
            raise ValueError(f"the window of {brief(node)} must be a pair (α, β), not {brief(pair)}.")
        answers[f"alpha {vertex}"], answers[f"beta {vertex}"] = map(as_text, pair)
    for vertex in pruned_vertices(worked, arguments.get("pruned")):
        answers[f"edge {vertex}"] = PRUNED
    for vertex in _vertices(worked, arguments.get("leaves"), "leaves"):
        if f"read {vertex}" not in names:
            raise ValueError(f"{worked.name(vertex)} is no leaf, and is never scored. Leave it out of leaves=.")
        answers[f"read {vertex}"] = READ
    if "value" in arguments:
        answers["value 0"] = as_text(arguments["value"])
    if not is_blank(arguments.get("move")):
        answers["move 0"] = str(move_vertex(worked, arguments["move"]))
    return answers | {"leaves 0": as_text(arguments.get("scored"))}


def is_blank(answer: Any) -> bool:
    """Whether an argument is None or ..., as in a cell that the student has not filled in."""
    return answer is None or answer is ...


def as_text(answer: Any) -> str:
    """One answer as text."""
    if is_blank(answer):
        return ""
    return str(answer).strip() if isinstance(answer, str) or is_number(answer) else brief(answer)


def as_mapping(given: Any, what: str, example: str) -> Mapping[Any, Any]:
    """The argument called `what`, which must be a dict like the `example`, or a blank."""
    if is_blank(given):
        return {}
    if not isinstance(given, Mapping):
        raise ValueError(f"{what} must be a dict such as {example}, not {brief(given)}.")
    return given


def _vertices(worked: WorkedTree, nodes: Any, what: str) -> list[int]:
    if is_blank(nodes):
        return []
    if isinstance(nodes, str) or not isinstance(nodes, Iterable):
        raise ValueError(f'{what} must be a list of paths or names, such as [(1, 1), "G"], not {brief(nodes)}.')
    return [worked.find(node) for node in nodes]


def pruned_vertices(worked: WorkedTree, pruned: Any) -> list[int]:
    """The vertices below the edges that the argument `pruned` names."""
    vertices = _vertices(worked, pruned, "pruned")
    if 0 in vertices:
        raise ValueError("the root has no edge above it to prune. Name the node below each pruned edge.")
    return vertices


def move_vertex(worked: WorkedTree, move: Any) -> int:
    """The vertex that one of the root's moves leads to. The move may be given by the name of that child."""
    root = worked.vertices[0]
    names = [child.name for child in root.state.children]
    is_name = move not in root.state.moves and move in names
    return root.children[names.index(move)] if is_name else worked.find((move,))
