"""Faults in who moves when."""

from ...core.text import number
from ...search.record.rows import CHANCE_NODE, MAX_NODE, MIN_NODE
from ..reading.nodes import Node
from ..reading.roles import OPPOSITE, named_role
from . import lines
from .inspection import ROLE_NAMES, TAKES, Fault, Inspection, children_text, move_text


def sign_lost(inspection: Inspection) -> Fault | None:
    """A fault if the search hands down (−β, −α), as negamax does, but takes what comes back as it is."""
    firsts = [(node, node.children[0]) for node in inspection.inner if node.alpha != -node.beta]
    if inspection.roles.is_negamax or not firsts or any((c.alpha, c.beta) != (-n.beta, -n.alpha) for n, c in firsts):
        return None
    node, child = firsts[0]
    facts = f"It hands down (−β, −α), but does not negate the {number(child.value)} that comes back."
    return Fault("wrong value", node, facts, child.site.line, "negamax sign lost")


def sign_lost_at_the_root(inspection: Inspection, root: Node) -> Fault | None:
    """A fault if the loop over the root's moves prefers the worst, as when it takes negamax's numbers as they are."""
    roles = {child.role for child in root.children if child.children}
    if not (inspection.roles.is_negamax and root.chosen and len({*root.scores()}) > 1):
        return None
    if roles != {OPPOSITE.get(root.role)}:
        return None
    facts = (
        f"Each call returns what the position is worth to the player who moves next, which is the opponent. It chooses "
        f"{move_text(root.chosen)}, whose {number(root.chosen.value)} is the opponent's best."
    )
    if root.children[0].site.negates:  # It has the minus sign, and then takes the smallest.
        return Fault("wrong move", root, facts, lines.comparison_for_best(root), "MAX and MIN swapped")
    return Fault("wrong move", root, facts, root.children[0].site.line, "negamax sign lost")


def swapped_players(inspection: Inspection) -> Fault | None:
    """A fault if every call does the opposite of what its function or its flag is named for."""
    recursive = [node for node in inspection.with_evidence if not inspection.searches.is_loop(node)]
    named = [(node, said) for node, said in zip(recursive, map(named_role, recursive), strict=True) if said]
    if (
        inspection.roles.is_negamax
        or not named
        or any(n.role == said[0] or n not in inspection.roles.proven for n, said in named)
    ):
        return None
    node, (_, words) = named[0]
    assert node.role is not None
    facts = f"It is {words}, yet it takes the {TAKES[node.role]}: {children_text(node)}, "
    facts += f"and it returns {number(node.value)}."
    return Fault("wrong value", node, facts, lines.comparison_for_best(node) or node.route.line, "MAX and MIN swapped")


def same_player_twice(inspection: Inspection) -> Fault | None:
    """A fault if one side always moves twice in a row. In a game with extra turns, it would do so only sometimes."""
    loops = (root for root in inspection.searches.roots if inspection.searches.is_loop(root))
    certain = inspection.roles.proven | {
        r for r in loops if r in inspection.with_evidence or inspection.searches.choices.shown_role(r) is not None
    }
    for node in inspection.choosers:
        said = named_role(node)
        if said and said[0] == node.role:
            certain.add(node)
    for role, at_root in ((MIN_NODE, False), (MAX_NODE, False), (MIN_NODE, True), (MAX_NODE, True)):
        nodes = (n for n in inspection.choosers if n.role == role and inspection.searches.is_loop(n) == at_root)
        pairs = [(node, child) for node in nodes for child in node.children if _role_of(child) is not None]
        if any(_role_of(child) != role or child.sign < 0 for _, child in pairs) or _may_move_twice(
            inspection, role, at_root
        ):
            continue
        for node, child in pairs:
            if node in certain and child in certain:
                facts = f"It takes the {TAKES[role]} value, and so does the call that it makes for {move_text(child)}."
                name = f"{ROLE_NAMES[role]} calls {ROLE_NAMES[role]}"
                takes_turns = any(each.role != role for each in inspection.choosers)
                name = name if takes_turns else "players do not alternate"
                return Fault("wrong value", node, facts, child.site.line, name, child)
    inspection.verified["turns"] = not inspection.roles.has_several_opponents()
    return None


def _role_of(node: Node) -> int | None:
    """A node's role. A log gives even a leaf one. An inner node whose role is unknown is taken for a chance node."""
    if node.children:
        return CHANCE_NODE if node.role is None else node.role
    return node.call.function.role


def _may_move_twice(inspection: Inspection, role: int, at_root: bool) -> bool:
    """Whether the run shows that two moves in a row by this side may belong to the game."""
    if at_root:
        return any(n.parent and n.parent.parent and n.role == n.parent.role and n.sign > 0 for n in inspection.choosers)
    return role == MIN_NODE and inspection.roles.has_several_opponents()
