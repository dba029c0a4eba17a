"""The calls in a log, and what has to be worked out because a log does not say it."""

from dataclasses import dataclass
from itertools import islice
from math import isnan, nan
from typing import Any

from ....search.record.rows import CHANCE_NODE, MAX_NODE
from ..bytecode import Route
from ..printed import BLANKS, cells_in
from ..tree import Call, CallTree, Site, stand_in
from .lines import NEGATING_ROLE, PLAYERS

VARIABLES = ("alpha", "beta", "board", "move")  # What `before` holds.
BLANK_CHARACTERS = "._- "
CUT_OFF = (1,)  # The trail of a call that seems to have cut off.
SAMPLE_SIZE = 2000  # How many calls show whether a search is negamax.


@dataclass(slots=True, eq=False, repr=False)
class LoggedCall(Call):
    """A call, with the numbers of the log's lines at which it begins and ends."""

    entered: int = 0
    left: int = 0

    def route(self, sites: set[int]) -> Route:
        """Whether it left its loop early. A log shows no more of it."""
        return Route(left_early=self.trail is CUT_OFF)


def add_child(parent: Call, child: Call, is_null_move: bool) -> None:
    """Make a call the last of another's children. It is made from a loop over the moves, unless it is a null move."""
    # Where moves have no names, only a call from a later place in the code shows that one is searched again.
    is_again = child.items == (None,) and bool(parent.children) and _width(parent.children[-1]) <= 1 < _width(child)
    caller, key = parent.function, (child.function, is_null_move, is_again)
    if (site := caller.sites.get(key)) is None:
        site = caller.sites[key] = Site(
            caller,
            offset=int(is_again),
            loop_variables=("move",),
            repeats=not is_null_move,
            negates=NEGATING_ROLE in (caller.name, child.function.name),
            callees={child.function},
        )
    child.site = site
    parent.children.append(child)


def _width(call: Call) -> float:
    """The width of a call's window, or nan."""
    alpha, beta, _, _ = call.before
    return float(beta - alpha)


def score_of(call: Call) -> float:
    """What a call returned, as its caller sees it."""
    value: float = call.parts[0] if call.parts else nan
    return -value if call.site and call.site.negates else value


def mark_cutoffs(calls: list[Call]) -> None:
    """Mark the calls whose last child is past their limit. A log does not show whether any move was left.

    A tie with the limit counts too, unless the search is seen to go on after one.
    """
    tied = []
    goes_on = False
    for call in calls:
        if call.function.role == CHANCE_NODE:
            continue
        alpha, beta, _, _ = call.before
        sign, limit = (1, beta) if call.function.role == MAX_NODE else (-1, alpha)
        *earlier, last = map(score_of, call.children)
        goes_on = goes_on or (not isnan(limit) and limit in earlier)
        if sign * last > sign * limit:
            call.trail = CUT_OFF
        elif last == limit:
            tied.append(call)
    for call in () if goes_on else tied:
        call.trail = CUT_OFF


def add_roots(tree: CallTree) -> None:
    """Put the outermost calls under a root of their own, where they are the moves of a loop that prints nothing."""
    loops: list[dict[Any, Call]] = []  # The calls of each loop, by their boards and moves.
    for call in tree.calls:
        if not loops or not _is_next_move(loops[-1], call):
            loops.append({})
        loops[-1][call.before[2:]] = call
    function = stand_in("root")
    tree.functions.append(function)
    tree.calls = []
    for loop in loops:
        *earlier, root = loop.values()
        if earlier:
            root = LoggedCall(function, (), parts=None if root.parts is None else (None,))
            function.calls += 1
            for call in loop.values():
                add_child(root, call, is_null_move=False)
        tree.calls.append(root)


def _is_next_move(loop: dict[Any, Call], call: Call) -> bool:
    """Whether an outermost call tries another move from the position that those in `loop` came from."""
    first, last = next(iter(loop.values())), next(reversed(loop.values()))
    starts_over = call.before[:2] == first.before[:2] != last.before[:2]  # Its window is wide again.
    if call.before[2:] in loop or call.function is not last.function or starts_over:
        return False
    (board, move), (last_board, last_move) = call.before[2:], last.before[2:]
    board, last_board = board or "", last_board or ""
    if move is None or last_move is None:
        return _is_mark_elsewhere(board, last_board)
    # A blank more or less shows that the game has gone on.
    blanks, last_blanks = (sum(map(each.count, BLANK_CHARACTERS)) for each in (board, last_board))
    return move != last_move and blanks == last_blanks


def _is_mark_elsewhere(board: str, other: str) -> bool:
    """Whether two printed boards differ only in where one mark was put, and in the discs that it flipped."""
    changes = [(a, b) for a, b in zip(_flat_cells(board), _flat_cells(other), strict=False) if a != b]
    if len(changes) > 2 and len(set().union(*changes)) == 3:  # Two sides and the empty cell, as in Othello.
        changes = [(a, b) for a, b in changes if a in BLANKS or b in BLANKS]
    if len(changes) != 2:
        return False
    (a, b), (c, d) = changes
    # Where each empty square shows its own number, only the mark is the same in both changes.
    is_letter_moved = any(x == y and str(x).isalpha() for x, y in ((a, d), (b, c)))
    return (a, b) == (d, c) or (is_letter_moved and sum(str(cell).isdecimal() for cell in (a, b, c, d)) == 2)


def _flat_cells(board: str) -> list[Any]:
    """The cells of a printed board, row after row."""
    return [cell for row in cells_in(board) for cell in (row if isinstance(row, tuple) else [row])]


def is_negamax_in_disguise(tree: CallTree) -> bool:
    """Whether more of the calls that say `max` or `min` change the signs of values and windows than keep them."""
    votes = 0
    for call in islice(tree.walk(), SAMPLE_SIZE):
        if call.function.name in PLAYERS and call.children and call.children[0].function.name != NEGATING_ROLE:
            (alpha, beta), handed = call.before[:2], call.children[0].before[:2]
            if not isnan(alpha):
                votes += (handed == (-beta, -alpha)) - (handed == (alpha, beta))
            value, scores = score_of(call), [score_of(child) for child in call.children if child.parts]
            votes += (-value in scores) - (value in scores)
    return votes > 0
