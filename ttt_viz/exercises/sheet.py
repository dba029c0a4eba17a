"""Turn the arguments of `grade` into a *sheet*: the texts that a student would have written on a page."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from ..core.protocol import is_number
from ..core.text import brief
from ..games.trees import unknowns_of
from ..search.record.rows import KINDS
from .exercise import Exercise
from .key import FOLLOWED, PRUNED, Part
from .unknown_key import unknown_key

Sheet = dict[tuple[Part, int], str]  # What the student wrote, for each part and vertex that is asked.


def sheet_of(exercise: Exercise, answers: Mapping[str, Any]) -> Sheet:
    """The answers, by the names of grade()'s arguments, as the texts that a page would have."""
    if exercise.has_unknowns:
        return _about_unknowns(exercise, answers)
    readers: dict[str, Callable[[Any], Sheet]] = {
        "values": partial(_values, exercise),
        "value": lambda answer: {("value", 0): _text(answer)},
        "pruned": partial(_edges, exercise),
        "move": lambda answer: {("move", 0): _move(exercise, answer)},
        "windows": partial(_windows, exercise),
        "leaves": lambda answer: {("leaves", 0): _text(answer)},
    }
    return {place: text for part, answer in answers.items() for place, text in readers[part](answer).items()}


def _about_unknowns(exercise: Exercise, answers: Mapping[str, Any]) -> Sheet:
    """The sheet for a tree with unknowns: leaves that could be pruned, or ranges of the one unknown."""
    sheet: Sheet = {}
    known = {(item.part, item.vertex) for item in unknown_key(exercise)}
    for part, answer in answers.items():
        if part == "pruned" and not isinstance(answer, Mapping):
            edges = _edges(exercise, answer)
            struck = [exercise.vertices[vertex].path for (_, vertex), text in edges.items() if text == PRUNED]
            for vertex, here in enumerate(exercise.vertices):  # To name an inner node is to name all its leaves.
                if not here.children:
                    is_struck = any(here.path[: len(path)] == path for path in struck)
                    sheet["edge", vertex] = PRUNED if is_struck else FOLLOWED
        elif part in ("pruned", "move") and isinstance(answer, Mapping) and len(unknowns_of(exercise.tree)) == 1:
            for node, text in answer.items():
                place: tuple[Part, int] = (
                    ("pruned for", exercise.find(node))
                    if part == "pruned"
                    else ("chosen for", int(_move(exercise, node)))
                )
                if place not in known:
                    raise ValueError(f"{brief(node)} has no edge above it that this search could prune. Leave it out.")
                sheet[place] = _text(text)
        else:
            raise ValueError(
                f"this {part}= depends on the unknowns. Pass pruned= the leaves that some values would prune; or for "
                'one unknown, pruned= or move= as {node: "x ≤ 3"}.'
            )
    return sheet


def _text(answer: Any) -> str:
    """One answer as text. None and ... are blanks."""
    if answer is None or answer is ...:
        return ""
    return str(answer).strip() if isinstance(answer, str) or is_number(answer) else brief(answer)


def _mapping(given: Any, what: str, example: str) -> Mapping[Any, Any]:
    if given is None or given is ...:
        return {}
    if not isinstance(given, Mapping):
        raise ValueError(f"{what} must be a dict such as {example}, not {brief(given)}.")
    return given


def _values(exercise: Exercise, values: Any) -> Sheet:
    sheet: Sheet = {("value", vertex): "" for vertex, here in enumerate(exercise.vertices) if here.children}
    for node, answer in _mapping(values, "values", '{"A": 3, "C": "<=2"}').items():
        vertex = exercise.find(node)
        if ("value", vertex) not in sheet:
            raise ValueError(f"{brief(node)} is a leaf, whose value is given. values= is for inner nodes.")
        sheet["value", vertex] = _text(answer)
    return sheet


def _edges(exercise: Exercise, pruned: Any) -> Sheet:
    if not exercise.prunes:
        raise ValueError(f"{exercise.description.name} prunes nothing. Leave pruned= out, or use alphabeta or bounds=.")
    if pruned is None or pruned is ...:
        pruned = ()
    if isinstance(pruned, str) or not isinstance(pruned, Iterable):
        raise ValueError(f'pruned must be a list of paths or names, such as [(1, 1), "G"], not {brief(pruned)}.')
    marked = {exercise.find(node) for node in pruned}
    if 0 in marked:
        raise ValueError("the root has no edge above it to prune. Name the node below each pruned edge.")
    return {("edge", vertex): PRUNED if vertex in marked else FOLLOWED for vertex in range(1, len(exercise.vertices))}


def _move(exercise: Exercise, move: Any) -> str:
    """The vertex that the root's move leads to, as text. The move may be given by the name of that child."""
    root = exercise.vertices[0]
    if not exercise.chooses(0):
        raise ValueError(
            f"the root is a {KINDS[exercise.kind(0)]} node, so there is no move to choose. Leave move= out."
        )
    if move is None or move is ...:
        return ""
    names = [child.name for child in root.state.children]
    by_name = move not in root.state.moves and move in names
    return str(root.children[names.index(move) if by_name else root.state.index(move)])


def _windows(exercise: Exercise, windows: Any) -> Sheet:
    pairs: dict[int, Any] = {
        vertex: (None, None) for vertex in range(len(exercise.vertices)) if exercise.chooses(vertex)
    }
    for node, pair in _mapping(windows, "windows", '{"C": (3, "inf")}').items():
        vertex = exercise.find(node)
        if vertex not in pairs:
            raise ValueError(f"{brief(node)} is not a MAX or MIN node, so its window is not asked. Leave it out.")
        if not (isinstance(pair, tuple | list) and len(pair) == 2):
            raise ValueError(f"the window of {brief(node)} must be a pair (α, β), not {brief(pair)}.")
        pairs[vertex] = pair
    sheet: Sheet = {}
    for vertex, (alpha, beta) in pairs.items():
        sheet["alpha", vertex], sheet["beta", vertex] = _text(alpha), _text(beta)
    return sheet
