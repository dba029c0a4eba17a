"""The final answer of a function that was handed a game: which part of it is the value, and which the move.

An *answer* is the root once more, as a node whose call returned what the whole function did. It has a child for each
legal move, tried or not. Its sign makes its numbers MAX's.
"""

from collections.abc import Sequence
from math import inf, isnan
from typing import Any, NamedTuple

from ...core.game import Move
from ...search.record.rows import MIN_NODE
from ..calls.results import equal, is_value, parts_in
from ..calls.tree import NO_FUNCTION, Call, stand_in
from ..reading.finders import MoveFinder, Name, finders_in, merit
from ..reading.nodes import Node
from ..reading.overrides import Overrides
from ..reading.values import names_of, value_column
from .forms import Handle, state_behind
from .visits import Visit

NAMES: tuple[Name, ...] = (lambda child: child.move, lambda child: child.state)  # How an answer may name a child.


def answer_of(returned: Any, root: Visit, legal: Sequence[Move], are_indexed: bool) -> Node:
    """The answer of a run that began at `root`. With `are_indexed`, the function knows a move by its index."""
    call = Call(stand_in("<answer>"), (), returned=returned)
    answer = Node(call, call, sign=root.for_max, role=root.role)
    worst = inf if root.role == MIN_NODE else -inf
    for index, move in enumerate(legal):
        name = index if are_indexed else move
        scores = [child.sign * child.value for child in root.children if equal(child.move, move)]
        score = scores[-1] if scores and not isnan(scores[-1]) else worst
        state = next((offer.state for offer in root.offers if equal(offer.move, name)), None)
        child = Call(NO_FUNCTION, (), parts=(score,))
        answer.children.append(Node(child, child, answer, value=score, move=name, state=state))
    parts: tuple[Any, ...]
    names: tuple[str, ...]
    if isinstance(returned, Handle) or any(equal(returned, c.move) or returned is c.state for c in answer.children):
        parts, names = (returned,), ()
    elif hasattr(returned, "value") and hasattr(returned, "move"):  # Such as a Trace.
        parts, names = (returned.value, returned.move), ("value", "move")
    else:
        parts, names = parts_in(returned)
    call.parts, call.function.part_names[len(parts)] = tuple(map(state_behind, parts)), names
    return answer


class AnswerLayout(NamedTuple):
    """Where a function's answers have their value and their move."""

    value: int | None
    move: MoveFinder | None

    @property
    def empty(self) -> bool:
        """Whether the function gives neither a value nor a move."""
        return self.value is None and self.move is None

    def read(self, answer: Node) -> tuple[float | None, int | None]:
        """The value for MAX and the index of the move, or None for what is missing or makes no sense."""
        parts = answer.call.parts or ()
        value = parts[self.value] if self.value is not None and self.value < len(parts) else None
        chosen = self.move.children(answer) if self.move else []
        return answer.sign * value if is_value(value) else None, answer.children.index(chosen[0]) if chosen else None


def layout_of(answers: list[Node], overrides: Overrides) -> AnswerLayout:
    """The layout that fits some of a function's answers best."""
    length = max((len(answer.call.parts or ()) for answer in answers), default=0)
    alike = [answer for answer in answers if len(answer.call.parts or ()) == length]
    if not alike:
        return AnswerLayout(None, None)
    has_numbers = any(is_value(part) for answer in alike for part in answer.call.parts or ())
    column = value_column(alike, overrides.value) if has_numbers and length > 1 else None
    given = overrides.move_parts if length > 1 else ()
    finders = finders_in(names_of(alike[0]), column, NAMES, given)
    finder = max(finders, key=lambda each: merit(each, alike), default=None)
    if finder and (given or _holds_moves(finder, alike)):
        return AnswerLayout(column, finder)
    return AnswerLayout(0 if has_numbers and length == 1 else column, None)


def _holds_moves(finder: MoveFinder, answers: list[Node]) -> bool:
    """Whether the part that a finder takes is meant as a move. One that is always None is a move that was never set."""
    parts = {answer: finder.part(answer.call.parts or ()) for answer in answers}
    named = [answer for answer in answers if finder.children(answer)]
    if any(not is_value(parts[answer]) for answer in named):
        return True
    if any(part is not None and answer not in named for answer, part in parts.items()):
        return False
    # These numbers are all legal moves. Alone in a result, they may still make better sense as values.
    _, as_best_move = merit(finder, named)
    as_value = sum(parts[answer] in answer.scores() for answer in named)
    return finder.length > 1 or as_best_move > as_value or not as_value
