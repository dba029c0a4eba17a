"""Mark a student's answers against the key. js/marking.js does the same, and a test checks that they agree."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from ..algorithms import DEFAULT
from ..core.game import Bounds, Path
from ..core.protocol import is_number
from ..core.text import brief, count
from ..record.rows import KINDS
from .answers import Form, Within, matches, read, read_range, taken_apart
from .exercise import Exercise, exercises_for
from .key import (
    FOLLOWED,
    PRUNED,
    RIGHT_BY_OTHER_RULE,
    RIGHT_SO_FAR_BY_OTHER_RULE,
    TYPED_BELOW,
    Item,
    Part,
    key_of,
    tie_remark,
)
from .unknown_key import unknown_key

UNREADABLE = "“{given}” is not a number. Write one like 3, ≤3, 25/3 or −∞."
NO_TUPLE = "“{given}” is not a tuple. Write a number for each player, with commas between."
NO_RANGE = "“{given}” is not a range. Write one like x ≤ 3, 2 < x ≤ 5, all or none."
UNANSWERED = "There is no answer for {about}."

Sheet = dict[tuple[Part, int], str]  # What the student wrote, for each part and vertex that is asked.


class Mark(NamedTuple):
    """One answer, marked.

    `part` is "value", "edge", "move", "alpha", "beta", "leaves", "chosen for" or "pruned for".
    """

    part: str
    path: Path
    about: str
    right: bool
    given: str
    expected: str


@dataclass(frozen=True, repr=False)
class Grade:
    """The marks, in the order of the search. It is true if every one is right."""

    marks: tuple[Mark, ...]
    mistake: str = ""  # The first mistake, explained.
    step: int | None = None  # The step of the search that decides it.
    other_tie_rule: bool = False  # Whether the answers are wrong, but all right under the other tie rule.

    @property
    def score(self) -> int:
        """How many marks are right."""
        return sum(mark.right for mark in self.marks)

    @property
    def total(self) -> int:
        """How many marks there are. Each edge that is wrongly pruned adds one."""
        return len(self.marks)

    @property
    def correct(self) -> bool:
        """Whether every mark is right."""
        return self.score == self.total

    def __bool__(self) -> bool:
        return self.correct

    def __repr__(self) -> str:
        return f"<{self.score} of {self.total} right{'. ' if self.mistake else ''}{self.mistake}>"


class _NotAsked:
    def __repr__(self) -> str:
        return "not asked"


NOT_ASKED: Any = _NotAsked()


def grade(
    tree: Any,
    *,
    value: Any = NOT_ASKED,
    values: Mapping[Any, Any] | None = NOT_ASKED,
    pruned: Iterable[Any] | None = NOT_ASKED,
    move: Any = NOT_ASKED,
    windows: Mapping[Any, tuple[Any, Any]] | None = NOT_ASKED,
    leaves: Any = NOT_ASKED,
    algorithm: str = DEFAULT,
    prune_ties: bool = True,
    bounds: Bounds | None = None,
    depth: int | None = None,
) -> Grade:
    """Mark answers as `practice` does. A part that is left out is not asked; one that is None is unanswered.

    value    the root's value
    values   {node: 3 or "≤3"} for the inner nodes; a node is its path or its name (A, B, C, ... row by row)
    pruned   the nodes below the pruned edges
    move     the root's move, or the name of the child that it leads to
    windows  {node: (α, β)} on entering each MAX and MIN node
    leaves   how many nodes are scored

    With algorithm="deepen", the answers are for the last round; or give any of them as {depth: answer}, or `value`,
    `move` and `leaves` as lists. Of a tree with unknowns, `pruned` lists the leaves that some values would prune, and
    for one unknown, `pruned` and `move` may be {node: "x ≤ 3"}.

    >>> grade([[10, 8], [4, 50]], values={"A": 8, "B": 8, "C": "<=4"}, pruned=[(1, 1)], move=0)
    <5 of 5 right>
    """
    parts = {"values": values, "value": value, "pruned": pruned, "move": move, "windows": windows, "leaves": leaves}
    if not (answers := {part: answer for part, answer in parts.items() if answer is not NOT_ASKED}):
        raise ValueError("there is nothing to grade. Pass value=, values=, pruned=, move=, windows= or leaves=.")
    rounds = exercises_for(
        tree, algorithm, prune_ties=prune_ties, windows="windows" in answers, bounds=bounds, depth=depth
    )
    if rounds[0].first_line is None:
        return mark_sheet(rounds[0], _sheet(rounds[0], answers))
    by_round = {part: _by_round(part, answer, len(rounds)) for part, answer in answers.items()}
    grades = [
        mark_sheet(each, _sheet(each, {part: given[n] for part, given in by_round.items() if n in given}))
        for n, each in enumerate(rounds, 1)
    ]
    marks = [
        mark._replace(about=f"{mark.about} at depth {n}") for n, each in enumerate(grades, 1) for mark in each.marks
    ]
    first = next(
        (replace(each, mistake=f"At depth {n}: {each.mistake}") for n, each in enumerate(grades, 1) if not each),
        Grade(()),
    )
    return replace(
        first,
        marks=tuple(marks),
        other_tie_rule=first.other_tie_rule and all(each or each.other_tie_rule for each in grades),
    )


def _by_round(part: str, answer: Any, rounds: int) -> Mapping[int, Any]:
    if isinstance(answer, list) and part in ("value", "move", "leaves"):
        if len(answer) != rounds:
            raise ValueError(f"{part} has {count(len(answer), 'answer')}, for {count(rounds, 'round')} of deepening.")
        return dict(enumerate(answer, 1))
    if not (isinstance(answer, Mapping) and answer and all(type(key) is int for key in answer)):
        return {rounds: answer}
    if stray := answer.keys() - range(1, rounds + 1):
        raise ValueError(f"{part} has an answer for depth {min(stray)}, but the rounds are 1 to {rounds}.")
    return answer


class _Marked(NamedTuple):
    order: int
    item: Item
    given: str
    right: bool


def mark_sheet(exercise: Exercise, sheet: Sheet) -> Grade:
    """The marks, and the first mistake."""
    marked = _marked(exercise, sheet)
    marks = tuple(
        Mark(
            item.part, exercise.vertices[item.vertex].path, item.about, right, _shown(exercise, item, given), item.shown
        )
        for _, item, given, right in marked
    )
    if (first := _first_mistake(marked)) is None:
        return Grade(marks)
    other = _first_mistake(_marked(exercise.other_rule, sheet)) if exercise.other_rule else first
    sentences = [_remark(first.item, first.given), first.item.why]
    if other is None or _rank(other) > _rank(first):
        sentences.insert(0, tie_remark(exercise, RIGHT_SO_FAR_BY_OTHER_RULE if other else RIGHT_BY_OTHER_RULE))
    return Grade(
        marks, " ".join(filter(None, sentences)), None if exercise.has_unknowns else first.item.step, other is None
    )


def _marked(exercise: Exercise, sheet: Sheet) -> list[_Marked]:
    """The answers that count. An edge that is rightly left unpruned earns no mark, or a blank sheet would pass."""
    covered: list[bool] = []
    for vertex, here in enumerate(exercise.vertices):
        covered.append(here.parent is not None and (covered[here.parent] or sheet.get(("edge", vertex)) == PRUNED))
    marked = []
    for order, item in enumerate((unknown_key if exercise.has_unknowns else key_of)(exercise)):
        if (given := sheet.get((item.part, item.vertex))) is None:
            continue
        if item.part == "edge":
            reached = item.accepts and not covered[exercise.vertices[item.vertex].parent or 0]
            counts = reached and PRUNED in (given, item.shown)
        else:
            given = "" if covered[item.vertex] and item.part not in TYPED_BELOW else given
            counts = bool(item.accepts or given)
        if counts:
            marked.append(_Marked(order, item, given, any(matches(given, wanted) for wanted in item.accepts)))
    return marked


def _rank(mark: _Marked) -> tuple[bool, int]:
    """A wrong answer says more than a blank does, so blanks come last."""
    return not mark.given, mark.order


def _first_mistake(marked: list[_Marked]) -> _Marked | None:
    return min((mark for mark in marked if not mark.right), key=_rank, default=None)


def _remark(item: Item, given: str) -> str:
    if not given:
        return UNANSWERED.format(about=item.about)
    if complaint := _complaint(item, given):
        return complaint.format(given=given)
    return next((remark for wanted, remark in item.traps if matches(given, wanted)), "")


def _complaint(item: Item, given: str) -> str:
    """What to say of a text that is not the number, the tuple or the range that is asked for."""
    match item.accepts:
        case [Within(name=name), *_]:
            return NO_RANGE * (read_range(given, name) is None)
        case [Form(), *_]:
            return NO_TUPLE * all(taken_apart(given)[0] != form[0] for form in item.accepts)
    is_readable = item.part in ("edge", "move") or read(given) or (not item.accepts and taken_apart(given)[1])
    return "" if is_readable else UNREADABLE


def _shown(exercise: Exercise, item: Item, given: str) -> str:
    return exercise.move_name(int(given)) if item.part == "move" and given else given


# From Python's arguments to a sheet.


def _sheet(exercise: Exercise, answers: Mapping[str, Any]) -> Sheet:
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
    sheet: Sheet = {}
    known = {(item.part, item.vertex) for item in unknown_key(exercise)}
    for part, answer in answers.items():
        if part == "pruned" and not isinstance(answer, Mapping):
            struck = [exercise.vertices[v].path for (_, v), said in _edges(exercise, answer).items() if said == PRUNED]
            for vertex, here in enumerate(exercise.vertices):  # To name an inner node is to name all its leaves.
                if not here.children:
                    sheet["edge", vertex] = PRUNED if any(here.path[: len(p)] == p for p in struck) else FOLLOWED
        elif part in ("pruned", "move") and isinstance(answer, Mapping) and len(exercise.tree._unknowns) == 1:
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
        if ("value", vertex := exercise.find(node)) not in sheet:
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
        if (vertex := exercise.find(node)) not in pairs:
            raise ValueError(f"{brief(node)} is not a MAX or MIN node, so its window is not asked. Leave it out.")
        if not (isinstance(pair, tuple | list) and len(pair) == 2):
            raise ValueError(f"the window of {brief(node)} must be a pair (α, β), not {brief(pair)}.")
        pairs[vertex] = pair
    sheet: Sheet = {}
    for vertex, (alpha, beta) in pairs.items():
        sheet["alpha", vertex], sheet["beta", vertex] = _text(alpha), _text(beta)
    return sheet
