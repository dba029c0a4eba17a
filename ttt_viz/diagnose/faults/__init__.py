"""Where a search contradicts itself, the rules of its game, or the student's own `score` function."""

from collections.abc import Callable, Iterator
from functools import partial

from ..reading.nodes import Node
from . import moves, position, pruning, scores, turns, values
from .inspection import Fault, Inspection
from .known.referee import Referee


def first_fault(inspection: Inspection) -> Fault | None:
    """The first kind of fault that the run has, at the smallest call that has it."""
    return next(filter(None, _in_order(inspection)), None)


def cause_of_error(inspection: Inspection) -> Fault | None:
    """A fault that often ends in an exception, if the run has one."""
    hasty = _first_among(inspection, inspection.inner, values.never_loops)
    return position.board_left_changed(inspection) or hasty or values.move_as_score(inspection)


def _first_among(
    inspection: Inspection, nodes: list[Node], test: Callable[[Inspection, Node], Fault | None]
) -> Fault | None:
    """The fault of the first of these nodes that fails a test."""
    return next(filter(None, (test(inspection, node) for node in nodes)), None)


def _in_order(inspection: Inspection) -> Iterator[Fault | None]:
    """The result of each test. They are in this order because a fault of one kind can cause those of later kinds."""
    among = partial(_first_among, inspection)
    leaves, depth = inspection.leaves, inspection.demands.depth
    yield position.board_left_changed(inspection)
    yield position.moves_pile_up(inspection)
    yield position.move_left_behind(inspection)
    yield among(inspection.choosers, position.move_not_made)
    yield among(inspection.inner, values.never_loops)
    yield among(leaves, values.never_calls)
    yield values.move_as_score(inspection)
    yield among(inspection.inner, values.weights_add_up)
    yield values.adjusted_value(inspection)
    yield among(leaves, values.no_move_left)
    yield turns.sign_lost(inspection)
    yield among([node for node in inspection.choosers if not node.parent], turns.sign_lost_at_the_root)
    yield turns.swapped_players(inspection)
    yield turns.same_player_twice(inspection)
    yield among(inspection.inner, values.wrong_value)
    referee = Referee(inspection)
    yield referee.broken_rule()
    yield scores.differs_from_score(inspection, is_known_game=referee.play is not None)
    yield among(inspection.choosers, pruning.wrong_window)
    yield among(inspection.choosers, pruning.unsound_cutoff)
    yield among([node for node in leaves if node.source], values.bound_from_cache)
    yield among(inspection.choosers, moves.wrong_move)
    yield referee.imperfect_move() or referee.imperfect_value()
    yield position.wrong_depth(inspection, depth) if depth else None
    yield among(inspection.choosers, pruning.missed_cutoff)
    yield pruning.wide_window(inspection)
    yield pruning.no_pruning(inspection)
    yield pruning.tie_rule_unseen(inspection)
