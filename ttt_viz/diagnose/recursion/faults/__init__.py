"""Where a search contradicts itself. Each test judges a node by what it was handed and what its children said."""

from collections.abc import Callable, Iterator

from ..nodes import Node
from . import moves, position, pruning, turns, values
from .inspection import Fault, Inspection


def first_fault(run: Inspection, depth: int | None) -> Fault | None:
    """The first kind of fault that the run has, at the smallest call that has it."""
    return next(filter(None, _in_order(run, depth)), None)


def cause_of_error(run: Inspection) -> Fault | None:
    """A fault that often ends in an exception, if the run has one."""
    return position.board_left_changed(run) or values.move_as_score(run)


def _in_order(run: Inspection, depth: int | None) -> Iterator[Fault | None]:
    """A fault of one kind can cause those of later kinds."""

    def among(nodes: list[Node], test: Callable[[Inspection, Node], Fault | None]) -> Fault | None:
        return next(filter(None, (test(run, node) for node in nodes)), None)

    leaves = [node for node in run.nodes if not node.children]
    yield position.board_left_changed(run)
    yield among(run.choosers, position.move_not_made)
    yield among(run.inner, values.never_loops)
    yield values.move_as_score(run)
    yield values.adjusted_value(run)
    yield among(leaves, values.no_move_left)
    yield turns.sign_lost(run)
    yield turns.swapped_players(run)
    yield turns.same_player_twice(run)
    yield among(run.inner, values.wrong_value)
    yield among(run.choosers, pruning.wrong_window)
    yield among(run.choosers, pruning.unsound_cutoff)
    yield among([node for node in leaves if node.source], values.bound_from_cache)
    yield among(run.choosers, moves.wrong_move)
    yield position.wrong_depth(run, depth) if depth else None
    yield among(run.choosers, pruning.missed_cutoff)
    yield pruning.wide_window(run)
