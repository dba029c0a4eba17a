"""Faults in the move that a call returns."""

from ...core.text import brief, number
from ...search.record.rows import MAX_NODE
from ..calls.results import is_value
from ..reading.finders import MOVE_NAMES, is_best, merit, same_move
from ..reading.nodes import SAMPLE_SIZE, Node
from ..reading.roles import agrees, backed_up
from . import lines
from .inspection import Fault, Inspection, children_text, move_text


def wrong_move(inspection: Inspection, node: Node) -> Fault | None:
    """A fault in the move that a node returns. Only the root's is played, so below it only a known mistake counts."""
    is_a_pass = len(node.children) == 1 and not node.children[0].site.repeats  # It hands on its child's result.
    fault = None if is_a_pass or node in inspection.searches.unanswered else _fault_in_move(inspection, node)
    if fault and node.parent and not fault.mistake:
        inspection.excused["the moves of {calls} below the root, which seem not to be the best"].add(node)
        return None
    return fault


def _fault_in_move(inspection: Inspection, node: Node) -> Fault | None:
    """A fault if the move that a node returns does not lead to a child that is proved to have the node's value."""
    finder = inspection.searches.move_finder
    assert node.role is not None
    (alpha, beta), best = inspection.proofs.windows[node], backed_up(node.role, node.scores())
    if node.parent and not alpha < best < beta:  # Its caller will not use the move.
        return None
    if finder and node.parent:
        if finder.end is not None:  # A line may begin at the root, and then only the root's own move can be told.
            return None
        inspection.searches.choices.choose(node, [finder])
    if (chosen := node.chosen) is None:
        return None if inspection.may_score_alone(node) else _no_move(inspection, node)
    top, worth = next(child for child in node.counted() if is_best(node, child)), chosen.sign * chosen.value
    if not is_best(node, chosen) and not agrees(worth, best, alpha, beta):
        facts = f"It chooses {move_text(chosen)}, which is worth {number(worth)}; "
        facts += f"{move_text(top)} is worth {number(best)}."
        return _fault(node, facts, _mistake_in_move(inspection, node))
    if chosen is not top and not node.parent and inspection.proofs.may_be_worse(chosen):
        bound = "at most" if node.role == MAX_NODE else "at least"
        facts = (
            f"It chooses {move_text(chosen)}, which was cut short and is worth {bound} {number(worth)}. "
            f"Only {move_text(top)} is known to be worth that."
        )
        name = _keeps_no_move(node) or "tied bound at the root"
        return _fault(node, facts, name if finder or node in inspection.searches.answerers else None)
    inspection.verified["moves"] += 1
    return None


def _no_move(inspection: Inspection, node: Node) -> Fault | None:
    """A fault for a result that names no child, but only if some part of it is known to be meant as a move."""
    finder, parts = inspection.searches.move_finder, node.call.parts or ()
    if node in inspection.searches.answerers:
        names = node.call.function.outline.returned_names(node.route.line)
        if len(names) != 1 or len(parts) != 1:
            return None
        is_unset = MOVE_NAMES.search(names[0]) and is_value(parts[0]) and (node.call.held or {}).get(names[0]) == parts
        facts = f"It returns {brief(parts[0])}, which is none of its moves, although {children_text(node)}."
        return Fault("wrong move", node, facts, node.route.line) if parts[0] is None or is_unset else None
    part = finder and finder.part(parts)
    is_the_answer = (
        len(parts) > 1 and node is inspection.searches.roots[-1] and inspection.searches.tree.returned is not None
    )
    if not finder or (part is None and not is_the_answer):
        return None
    facts = f"It returns the move {brief(part)}, which is none of those that it tried."
    named, _ = merit(finder, inspection.choosers[-SAMPLE_SIZE:])
    is_sure = inspection.searches.overrides.move is not None or part is None or (finder.is_named and named)
    if not is_sure and 2 * named < len(inspection.choosers[-SAMPLE_SIZE:]):
        how = "print a move alike on both lines" if inspection.searches.tree.is_log else "say where it is with move="
        inspection.excused[f"the moves of {{calls}}, which name none of their children: {how}"].add(node)
        return None
    return _fault(node, facts, _mistake_in_move(inspection, node))


def _fault(node: Node, facts: str, mistake: str | None) -> Fault:
    """A wrong move, on the line at which that mistake is made."""
    line = {
        "last move returned": node.route.line,
        "deeper move returned": lines.record_of_best(node),
        "best starts at zero": lines.start_of(node, 0),
    }.get(mistake or "", lines.comparison_for_best(node))
    return Fault("wrong move", node, facts, line or node.route.line, mistake)


def _keeps_no_move(node: Node) -> str | None:
    """The mistake "last move returned" if the node returns its loop's own variable, and otherwise None."""
    returned = node.call.function.outline.returned_names(node.route.line)
    return "last move returned" if {*node.children[-1].site.loop_variables} & {*returned} else None


def _mistake_in_move(inspection: Inspection, node: Node) -> str | None:
    """The name of the mistake behind a wrong move. It must fit every call whose best value is no longer its first."""
    finder = inspection.searches.move_finder
    if _keeps_no_move(node) or node in inspection.searches.answerers or not finder:
        return _keeps_no_move(node)
    if node.value == 0 and 0 in inspection.held(node) and not node.chosen:
        return "best starts at zero"
    nodes = [
        each
        for each in inspection.choosers
        if each not in inspection.searches.answerers and each.value not in inspection.held(each)
    ]
    is_last = all(each.children[-1] in finder.children(each) for each in nodes)
    tops = [(each, [child for child in each.children if is_best(each, child)]) for each in nodes]
    passed_up = [
        any(same_move(finder.part(top.call.parts or ()), finder.part(each.call.parts or ())) for top in best)
        for each, best in tops
        if all(top.children for top in best)
    ]
    is_deeper = bool(passed_up) and all(passed_up)
    if is_last and not is_deeper and sum(len(each.children) > 1 for each in nodes) > 2:
        return "last move returned"
    return "deeper move returned" if is_deeper and not is_last else None
