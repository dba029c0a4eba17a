"""One run with a board of its own, or one log, read as searches."""

import operator
from collections import defaultdict
from collections.abc import Hashable
from itertools import pairwise
from math import isnan, nan

from ...core.text import count, either
from ..calls.results import is_value
from ..calls.tree import CallTree
from .beyond_minimax import abandoned_among, drop_null_moves, why_no_search
from .building import Builder, search_functions
from .choices import Choices
from .moves import Nth, name_columns, name_moves
from .nodes import Node
from .overrides import Overrides, Unreadable
from .positions import Positions
from .roles import Roles
from .states import States
from .values import Values
from .windows import Windows

WRAPPERS = ("<lambda>", "wrapper", "wrapped", "inner", "memoized")
OF_A_LOG = Overrides(position="board", window_names=("alpha", "beta"), value="value")


class Searches:
    """The searches in a call tree, with all that can be read of each node. `root` is that of the deepest search."""

    def __init__(self, tree: CallTree, overrides: Overrides) -> None:
        self.tree = tree
        self.overrides = overrides = OF_A_LOG if tree.is_log else overrides
        self.functions, self.other_recursions = search_functions(tree)
        self.windows = Windows(tree, overrides.window_names)
        builder = Builder(tree, self.functions, self.windows)
        if reason := why_no_search(tree, builder):
            raise Unreadable(reason)
        self._set_roots(builder.roots)
        # A game that the program plays against itself looks like a root loop, but starts with no move.
        games = [r for r in self.roots if self.is_loop(r) and r.state is not None and r.state == r.children[0].state]
        if games:
            self._set_roots([each for root in self.roots for each in (root.children if root in games else [root])])
        self.passers = drop_null_moves(self.nodes, builder, self.windows)  # The nodes that tried a null move.
        if self.passers:
            self._set_roots(self.roots)
        self.values = Values(self.nodes, self.functions, self.windows, overrides.value)
        name_moves(self.nodes, self.states)
        if tree.is_log:
            name_columns(self.nodes, self.states)
        self.irregular: set[Node] = set()  # The nodes that search some move more than once, and others in between.
        for node in self.nodes:
            if len(node.children) > 1:
                self._find_repeats(node)
        self.choices = Choices(self.states, self.values, self.windows, overrides)
        # The roots that answer in a way of their own: loops outside the recursion, and calls that return only a move.
        self.answerers = {root for root in self.roots if self.is_loop(root) or self.choices.returns_a_move(root)}
        for root in self.answerers:
            root.value = nan
        self.inner = [node for node in self.nodes if node.children and not self.is_loop(node)]
        self.roles = Roles(self.inner, self.states, self.windows, self.values.is_negated_elsewhere)
        self.move_finder = self.choices.of_recursion([node for node in self.inner if node not in self.answerers])
        self.abandoned = abandoned_among(self.nodes)  # The nodes that were under way when a clock ran out.
        # If one call searches several times, as iterative deepening does, its answer may not be that of these roots.
        last_of = {root.call: root for root in self.roots}
        self.unanswered = {root for root in self.roots if last_of[root.call] is not root or root in self.abandoned}
        self.inferred: set[Node] = set()  # The roots that returned a move, and no value.
        for root in self.roots:
            self._settle(root)
        if tree.has_cache:
            self._find_hits()
        self.root = self._deepest_root()
        self._check_overrides()

    @property
    def name(self) -> str:
        """The log's name, or that of the recursive function that was called first, other than a decorator's wrapper."""
        functions = [function for function in self.tree.functions if function in self.functions]
        named = [f.name for f in functions if f.name not in WRAPPERS]
        return self.tree.log_name or (named[0] if named else "search")

    def is_loop(self, node: Node) -> bool:
        """Whether this is a loop over the root's moves, outside the recursion."""
        return node.call.function not in self.functions

    def is_finished(self, node: Node) -> bool:
        """Whether a node and its children all returned, and no clock cut it short."""
        has_returned = node.call.parts is not None and all(child.call.parts is not None for child in node.children)
        return has_returned and node not in self.abandoned

    def notes(self) -> list[str]:
        """What the picture leaves out."""
        notes = [f"the deepest of {count(len(self.roots), 'search', 'searches')}"] if len(self.roots) > 1 else []
        if self.passers:
            notes.append("null moves are left out")
        if self.tree.is_log and self.is_loop(self.root):
            notes.append("the root is not in the log")
        return notes + [f"calls of {function.name}() are left out" for function in self.other_recursions]

    def _deepest_root(self) -> Node:
        """The root to show: the one that failed, with the path to the failure marked, or the deepest that finished."""
        finished = [root for root in self.roots if self.is_finished(root)]
        candidates = self.roots[-1:] if self.tree.error or not finished else finished
        node = root = max(reversed(candidates), key=_extent) if len(candidates) > 1 else candidates[0]
        while self.tree.error and node.call.parts is None and not node.is_unfinished:
            node.is_unfinished = True
            node = node.children[-1] if node.children else node
        return root

    def _check_overrides(self) -> None:
        """Refuse an option that names what the code does not have."""
        given, name = self.overrides, self.name
        if self.tree.is_log or self.tree.error:
            return
        if given.window_names and not any(map(self.windows.indices, self.functions)):
            raise ValueError(f"{name}() has no variables called {given.window_names[0]} and {given.window_names[1]}.")
        variables = [variable for function in self.functions for variable in function.variables]
        if given.position and not any(variable.is_in(given.position) for variable in variables):
            names = either(sorted({variable.name for variable in variables})[:12]) if variables else "none"
            raise ValueError(f"{name}() has no variable {given.position} that changes. position= may be {names}.")
        if given.value is not None and all(self.values.column_in(node.call) is None for node in self.nodes):
            raise ValueError(f"what {name}() returns has no part {given.value!r}. Parts are counted from 0.")
        if given.move is not None and not self.move_finder and not self.root.chosen and self.root.children:
            raise ValueError(f"what {name}() returns has no move in part {given.move!r}. Parts are counted from 0.")

    def _set_roots(self, roots: list[Node]) -> None:
        """Make these nodes the roots, count plies from them, and find the positions."""
        self.roots, self.nodes = roots, [node for root in roots for node in root.walk()]
        for root in roots:
            root.parent, root.ply = None, 0
        for node in self.nodes:
            if node.parent:
                node.ply = node.parent.ply + 1
        positions = Positions(self.nodes, self.windows, self.overrides.position)
        self.states = States(self.nodes, positions.index_of)

    def _find_repeats(self, node: Node) -> None:
        """Mark each child that the node searched again straight away, as after a null window."""
        children = node.children
        moves = [child.move for child in children]
        if len(set(moves)) == len(moves) and not isinstance(moves[0], Nth):
            return
        for before, child in pairwise(children):
            # With no name for the moves, only a call from another place in the same turn of the loop shows a repeat.
            same_turn = before.site.offset < child.site.offset and before.outer.items and child.site.repeats
            if isinstance(child.move, Nth):
                is_same = bool(same_turn) and all(map(operator.is_, before.outer.items, child.outer.items))
            else:
                is_same = before.move == child.move and before.state == child.state
            if is_same:
                before.is_superseded, child.move = True, before.move
        counted = [(child.move, child.state) for child in node.counted()]
        if len(set(counted)) < len(counted) and len({child.site for child in children}) > 1:
            self.irregular.add(node)

    def _settle(self, root: Node) -> None:
        """Work out a root's move; and if it answers in a way of its own, its role and value too."""
        if root in self.answerers:
            if self.choices.settle_root_loop(root, self.roles.is_negamax, is_answered=root not in self.unanswered):
                self.inferred.add(root)
        elif self.move_finder and root.children:
            finder = self.move_finder
            ends = [None] if finder.end is None else [finder.end, -1 - finder.end]  # A line may run either way.
            self.choices.choose(root, [finder._replace(end=end) for end in ends])
        elif root.children:
            self.choices.choose_by_caller(root)

    def key_of(self, node: Node) -> Hashable:
        """What a cache would know a node by: its position and its call's plain arguments, but for the window."""
        call = node.outer if not self.is_loop(node) and node.outer.function in self.functions else node.call
        function, index = call.function, self.states.index_of.get(call.function)
        skipped = self.windows.indices(function) or ()
        own = (
            thing
            for at, (variable, thing) in enumerate(call.variables)
            if at not in skipped and at != index and variable.is_own_argument
        )
        return node.state, *(thing for thing in own if is_value(thing) or isinstance(thing, bool | str))

    def _find_hits(self) -> None:
        """Mark the cache hits: leaves with the position, the arguments and the value of an earlier inner node."""
        searched: dict[Hashable, list[Node]] = defaultdict(list)
        for node in self.nodes:
            if node.state is None or isnan(node.value) or self.is_loop(node):
                continue
            if node.children:
                searched[self.key_of(node)].append(node)
            else:
                earlier = reversed(searched.get(self.key_of(node), ()))
                node.source = next((each for each in earlier if each.value == node.value), None)


def _extent(root: Node) -> tuple[int, int]:
    """The depth of a search, and then its size."""
    plies = [node.ply for node in root.walk()]
    return max(plies), len(plies)
