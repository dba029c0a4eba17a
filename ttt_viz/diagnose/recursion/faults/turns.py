"""Faults in who moves when."""

from ....core.text import number
from ....search.record.rows import MAX_NODE, MIN_NODE
from ..roles import declared
from .inspection import ROLES, TAKES, Fault, Inspection, children_text, move_text


def sign_lost(run: Inspection) -> Fault | None:
    """It hands down (−β, −α), as negamax does, and takes what comes back as it is."""
    firsts = [(node, node.children[0]) for node in run.inner if node.alpha != -node.beta]
    if run.roles.is_negamax or not firsts or any((c.alpha, c.beta) != (-n.beta, -n.alpha) for n, c in firsts):
        return None
    node, child = firsts[0]
    facts = f"It hands down (−β, −α), but does not negate the {number(child.value)} that comes back."
    return Fault("wrong value", node, facts, child.site.line, "negamax sign lost")


def swapped_players(run: Inspection) -> Fault | None:
    """Every call does the opposite of what its function or its flag is named for."""
    named = [(node, said) for node in run.with_evidence if (said := declared(node)) and not run.searches.is_loop(node)]
    if run.roles.is_negamax or not named or any(n.rule == said[0] or n not in run.roles.proven for n, said in named):
        return None
    node, (_, words) = named[0]
    assert node.rule is not None
    facts = f"It is {words}, yet it takes the {TAKES[node.rule]}: {children_text(node)}, "
    facts += f"and it returns {number(node.value)}."
    return Fault("wrong value", node, facts, node.route.line, "MAX and MIN swapped")


def same_player_twice(run: Inspection) -> Fault | None:
    """One side always moves twice in a row. In a game with extra turns, it would do so only sometimes."""
    loops = (root for root in run.searches.roots if run.searches.is_loop(root))
    is_sure = run.roles.proven | {
        r for r in loops if r in run.with_evidence or run.searches.choices.shown_rule(r) is not None
    }
    is_sure |= {node for node in run.choosers if (said := declared(node)) and said[0] == node.rule}
    for rule, at_root in ((MIN_NODE, False), (MAX_NODE, False), (MIN_NODE, True), (MAX_NODE, True)):
        nodes = (n for n in run.choosers if n.rule == rule and run.searches.is_loop(n) == at_root)
        pairs = [(node, child) for node in nodes for child in node.children if child.children]
        if any(child.rule != rule or child.sign < 0 for _, child in pairs) or _may_move_twice(run, rule, at_root):
            continue
        for node, child in pairs:
            if node in is_sure and child in is_sure:
                facts = f"It takes the {TAKES[rule]} value, and so does the call that it makes for {move_text(child)}."
                name = f"{ROLES[rule]} calls {ROLES[rule]}"
                takes_turns = any(each.rule != rule for each in run.choosers)
                name = name if takes_turns else "players do not alternate"
                return Fault("wrong value", node, facts, child.site.line, name, child)
    run.verified["turns"] = not run.roles.has_several_opponents()
    return None


def _may_move_twice(run: Inspection, rule: int, at_root: bool) -> bool:
    if at_root:
        return any(n.parent and n.parent.parent and n.rule == n.parent.rule and n.sign > 0 for n in run.choosers)
    return rule == MIN_NODE and run.roles.has_several_opponents()
