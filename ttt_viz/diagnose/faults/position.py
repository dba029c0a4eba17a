"""Faults in how a search treats its board, and in how deep it looks."""

import re
from itertools import pairwise

from ...core.text import count
from ..drawing.listing import statement_at
from ..reading.nodes import SAMPLE_SIZE, Node
from . import lines
from .inspection import Fault, Inspection
from .known.games import LineGame, games_on

BOARD_NAMES = re.compile(r"board|state|grid|pile|heap|pos|cell|square", re.IGNORECASE)


def board_left_changed(inspection: Inspection) -> Fault | None:
    """A fault if a call leaves the position changed, unless its caller puts it back or it plays its own move."""
    states = inspection.states
    known = [node for node in inspection.nodes if isinstance(node.state, tuple | frozenset) and node.call.after]
    changed = {node: states.after(node) for node in known if states.after(node) != node.state}
    if any(not node.children for node in changed):  # Then it is a log or a count, or each call makes its own move.
        return None
    if not any(node.parent for node in changed):
        inspection.verified["board"] = len(known)
    for node in changed:
        is_top = not node.parent or inspection.searches.is_loop(node.parent)
        is_childs_doing = any(child in changed for child in node.children)
        if not is_top or (not is_childs_doing and _plays_its_move(inspection, node, changed[node])):
            continue
        smallest = min((each for each in node.walk() if each in changed), key=inspection.proofs.sizes.__getitem__)
        is_restored = any(each.children and each not in changed for each in known)
        if states.pictures or is_restored or BOARD_NAMES.search(states.name_of(smallest)):
            after = states.text(changed[smallest], on_one_line=True)
            return _not_undone(smallest, f"When it returns, {states.name_of(smallest)} has become {after}.")
    return None


def moves_pile_up(inspection: Inspection) -> Fault | None:
    """A fault if, in a game of placing marks, a call makes each move on the board that still has its last one."""
    states = inspection.states
    seen = [node for node in inspection.inner[:SAMPLE_SIZE] if states.grid_at(node)]
    if any(len(states.changes(node, node.children[0])) != 1 for node in seen):
        return None
    firsts = [(states.grid_at(node.children[0]), states.changes(node, node.children[0])) for node in seen]
    marks = {board.cells[cell] for board, cells in firsts for cell in cells if board}
    if len(marks) == 1 < len({node.ply for node in seen}):  # Both sides do the same, as in taking one stick or two.
        return None
    for node in seen:
        made = [states.changes(node, child) for child in node.counted()]
        if len(made) > 1 and all(earlier < later for earlier, later in pairwise(made)):
            second = states.text(node.children[1].state, on_one_line=True)
            return _not_undone(
                node, f"It does not undo its first move: the board {second} has that one and its second."
            )
    return None


def move_left_behind(inspection: Inspection) -> Fault | None:
    """A fault if, in a log of tic-tac-toe or Connect Four, a board keeps a mark from an earlier line of play."""
    if not inspection.searches.tree.is_log:  # In Python, `board_left_changed` sees the board as each call returns.
        return None
    states = inspection.states
    placed: set[tuple[int, object]] = set()  # Each cell that a move has filled, with its mark.
    for node in inspection.nodes:
        board = states.grid_at(node)
        if not (board and node.parent):
            continue
        marks = {(cell, board.cells[cell]) for cell in states.changes(node.parent, node)}
        if len(marks) <= 1:
            placed |= marks
            continue
        is_line_game = any(isinstance(game, LineGame) for game in games_on(board.columns, board.rows))
        has_two_sides = len({mark for _, mark in placed}) == 2
        has_old_marks = len(marks - placed) <= 1 and node is not node.parent.children[0]
        if not (is_line_game and has_two_sides and has_old_marks):
            return None
        facts = (
            f"It hands on the board {states.text(node.state, on_one_line=True)}, which has {len(marks)} new marks. "
            "So a move below it was never taken back, as when a cutoff leaves the loop before the undo."
        )
        return Fault("changes the state", node.parent, facts, 0, "state changed in place", node)
    return None


def _not_undone(node: Node, facts: str) -> Fault:
    """The fault of a call that leaves a move on the board. It is placed at the return, and names the move's line."""
    if line := lines.move_never_undone(node):
        facts += (
            f" The move that line {line} makes is never taken back: `{statement_at(node.call.function.code, line)[1]}`."
        )
    return Fault("changes the state", node, facts, node.route.line, "state changed in place")


def _plays_its_move(inspection: Inspection, root: Node, after: object) -> bool:
    """Whether the root's function ends by making one move, and did not just pile up those that it tried."""
    if root.parent:
        return False
    if all(map(inspection.states.grid_at, (root, *root.children))):
        changes = [inspection.states.changes(root, child) for child in root.children]
        if inspection.states.fills_one_cell() and len(changes[0]) == 1 < max(map(len, changes)):
            return False  # A later move was tried on a board that still had an earlier one.
        if any(earlier < later for earlier, later in pairwise(changes)) and (len(changes[0]) == 1 or len(changes) > 3):
            return not all(earlier < later for earlier, later in pairwise(changes))
    return inspection.searches.is_loop(root) or any(
        child.state == after and inspection.states.after(child) == after for child in root.children
    )


def move_not_made(inspection: Inspection, node: Node) -> Fault | None:
    """A fault if, in a game of placing marks, all of a call's moves lead to the position that it started from."""
    children, board = node.counted(), inspection.states.grid_in_sight(node)
    if len(children) < 2 or not board or any(inspection.states.grid_in_sight(child) != board for child in children):
        return None
    if len({_first_line(inspection, child) for child in children}) > 1 or not inspection.states.marks_placed:
        return None
    facts = f"It tries {len(children)} moves, and each time the board is unchanged when it makes the call."
    return Fault(
        "wrong rule", node, facts, lines.unused_comparison(node) or children[0].site.line, "move not made", children[0]
    )


def _first_line(inspection: Inspection, node: Node) -> tuple[object, ...]:
    """What the call, its first call and so on were given, but for windows; and what the last of them returned.

    A move that changes something other than the board, such as the piece in hand, shows somewhere along this line.
    """
    window = inspection.searches.windows.indices(node.call.function) or ()
    given = (thing for index, thing in enumerate(node.call.before) if index not in window)
    return *given, *(_first_line(inspection, node.children[0]) if node.children else [node.value])


def wrong_depth(inspection: Inspection, depth: int) -> Fault | None:
    """A fault if the deepest line is not `depth` plies long, unless the board fills up first."""
    deepest = max(inspection.searches.root.walk(), key=lambda node: node.ply)
    if deepest.ply == depth or (deepest.ply < depth and inspection.states.is_full(deepest)):
        return None
    facts = f"Its deepest line has {count(deepest.ply, 'ply', 'plies')}, not {depth}."
    root = inspection.searches.root
    if inspection.searches.tree.is_log and deepest.ply == depth - 1 and any(m is not None for m in root.call.items):
        return Fault("cannot test", root, f"{facts} But it has a move, so it may not be the root.", line=0)
    if deepest.ply < depth:
        facts += " That is right only if the game always ends by then."
    leaves = {node.ply for node in inspection.searches.root.walk() if not node.children}
    name = "depth off by one" if deepest.ply == depth + 1 or leaves == {depth - 1} else None
    return Fault("wrong depth", inspection.searches.root, facts, line=0, mistake=name)
