"""Which of a run's calls are the search, as trees of nodes."""

from itertools import islice
from typing import Any

from ...core.limits import MAX_PLIES
from ..calls.bytecode import Route
from ..calls.results import is_value
from ..calls.tree import Call, CallTree, Function
from .nodes import DEPTH_NAMES, SAMPLE_SIZE, Node
from .windows import Windows


def _magnitudes(call: Call) -> set[float]:
    """The absolute values of the numbers in a call's result."""
    return {abs(part) for part in call.parts or () if is_value(part)}


def _between(tree: CallTree, search: frozenset[Function]) -> set[Function]:
    """The functions that search one ply for a root loop, and then hand over to the recursion."""
    sites = [site for function in tree.functions for site in function.sites.values() if function not in search]
    in_a_loop = {
        f for site in sites if any(not DEPTH_NAMES.search(name) for name in site.loop_variables) for f in site.callees
    }
    found = {site.function for site in sites if site.loop_variables and site.callees & search} & in_a_loop
    if not found:
        return found
    for call in tree.walk():
        kin = [child for child in call.children if child.function in search] if call.function in found else []
        if kin and not any(_magnitudes(call) & _magnitudes(child) for child in kin):
            found.discard(call.function)
    return found


def search_functions(tree: CallTree) -> tuple[frozenset[Function], list[Function]]:
    """The functions that call each other to search, and any other recursive ones.

    Those that back up values come before those that only return numbers, and outer ones before their helpers.
    """
    functions = [function for function in tree.functions if function.calls]
    below = {f: f.callees | {other for other in functions if other.code in f.reach} for f in functions}
    for middle in functions:  # Warshall's algorithm adds the functions that each leads to indirectly.
        for function in functions:
            if middle in below[function]:
                below[function] |= below[middle]
    groups = dict.fromkeys(frozenset(g for g in below[f] if f in below[g]) for f in functions if f in below[f])

    def rank(group: frozenset[Function]) -> int:
        """2 if the group's calls pass their children's values up, 1 if they only return numbers, and otherwise 0."""
        if len(groups) == 1:
            return 0
        calls = list(islice((call for call in tree.walk() if call.function in group), SAMPLE_SIZE))
        families = [(call, [child for child in call.children if child.function in group]) for call in calls]
        backed = [
            any(_magnitudes(call) & _magnitudes(child) for child in kin) for call, kin in families if len(kin) > 1
        ]
        return 2 if backed and sum(backed) >= 0.7 * len(backed) else int(any(map(_magnitudes, calls)))

    ranks = {group: rank(group) for group in groups}
    best = [group for group in groups if ranks[group] == max(ranks.values())]
    outermost = [group for group in best if not any(group <= below[f] for other in best for f in other - group)]
    search = max(outermost, key=lambda group: sum(function.calls for function in group), default=frozenset())
    search |= _between(tree, search)
    return search, [f for group in groups for f in group if f not in search and ranks[group] == 2]


class Builder:
    """Makes nodes of the calls of the `search` functions. `roots` has one for each time that the run searched."""

    def __init__(self, tree: CallTree, search: frozenset[Function], windows: Windows) -> None:
        self.search, self.windows = search, windows
        sites = {f: [site for site in f.sites.values() if site.callees & search] for f in search}
        self.sites = {function: {site.offset for site in sites[function]} for function in search}
        # The functions that go through moves. The others only hand a position on.
        self.loopers = {function for function in search if any(site.repeats for site in sites[function])}
        if self.loopers != search:
            for call in tree.walk():
                if len(call.children) > 1 and call.function in search and len(self.searching(call)) > 1:
                    self.loopers.add(call.function)
        self._routes: dict[Function, dict[int, Route]] = {function: {} for function in search}
        self.roots = [root for call in tree.calls for root in self._searches_in(call)]

    def searching(self, call: Call) -> list[Call]:
        """The calls of searching functions that this call made."""
        return [child for child in call.children if child.function in self.search]

    def _node(self, outer: Call, parent: Node | None, ply: int) -> Node:
        """The subtree for a parent's call. Functions that only hand the position on get no node of their own."""
        call = outer
        while call.function not in self.loopers and self.loopers and (inside := self.searching(call)):
            call = inside[0]
        node, routes = Node(call, outer, parent), self._routes[call.function]
        try:
            node.route = routes[id(call.trail)]
        except KeyError:
            node.route = routes[id(call.trail)] = call.route(self.sites[call.function])
        if call.children and ply < MAX_PLIES - 1:
            node.children = [
                self._node(child, node, ply + 1) for child in call.children if child.function in self.search
            ]
        return node

    def _searches_in(self, call: Call) -> list[Node]:
        """The searches that a call makes. Its loop over the root's moves is a node, although it is not recursive."""
        if call.function in self.search:
            return [self._node(call, None, 0)]
        loops: dict[int, list[Node]] = {}
        for child in call.children:
            for node in self._searches_in(child):
                node.outer = child
                loops.setdefault(node.site.loops[0].head if node.site.loops else node.site.offset, []).append(node)
        return [root for nodes in loops.values() for root in self._roots_over(call, nodes)]

    def _roots_over(self, call: Call, nodes: list[Node]) -> list[Node]:
        """The roots for the searches that one loop of `call` started.

        If the loop goes through moves, they become the children of a new root, or of several if it starts over. If it
        plays a game or repeats a search, each is a root itself.
        """
        site, positions = nodes[0].site, [self.position_of(node) for node in nodes]
        has_moves = any(not DEPTH_NAMES.search(name) for name in site.loop_variables)
        plays_on = site.in_while and not has_moves and len(nodes[0].call.parts or ()) > 1
        items = [item for node in nodes for item in node.outer.items]
        picks = site.repeats and any(item is call.returned for item in items)  # As max(moves, key=search) does.
        is_loop = has_moves if site.loop_variables else site.in_while or picks or len(nodes) > 1
        # Calls that differ in nothing that can be seen may still have been handed different objects.
        runs = {
            (_depth_given(node), node.call.trail, len(node.children), frozenset(_magnitudes(node.call)))
            for node in nodes
        }
        is_repeat = not (has_moves or picks) or len(runs) == 1 or len({run[0] for run in runs}) > 1
        is_same = len(nodes) > 1 and positions.count(positions[0]) == len(nodes) and is_repeat
        is_wrapped = len({id(node.outer) for node in nodes}) < len(nodes)
        if not is_loop or plays_on or is_same or is_wrapped or any(n.call.function not in self.search for n in nodes):
            return nodes
        roots: list[Node] = []
        for index, node in enumerate(nodes):
            starts_over = index and (
                _depths(node) != _depths(nodes[index - 1])
                or (positions[index] == positions[0] != positions[index - 1] and _moves(node) == _moves(nodes[0]))
            )
            if starts_over or not roots:
                roots.append(Node(call, call))
            node.parent = roots[-1]
            roots[-1].children.append(node)
        route = call.route({node.site.offset for node in nodes})
        for root in roots:
            root.route = route if root is roots[-1] else route._replace(left_early=False)
        return roots

    def position_of(self, node: Node) -> tuple[Any, ...]:
        """All that a call was told, but for its depth and window."""
        function, skipped = node.call.function, self.windows.indices(node.call.function) or ()
        return tuple(
            thing
            for index, (variable, thing) in enumerate(node.call.variables)
            if index not in skipped
            and variable.name not in function.caches
            and not DEPTH_NAMES.search(variable.last_name)
            and (variable.is_own_argument if _may_be_a_tally(thing) else True)
        )


def _may_be_a_tally(thing: Any) -> bool:
    """Whether it could be a count, which changes while the position stays."""
    return is_value(thing) or (isinstance(thing, tuple) and len(thing) < 3)


def _depth_given(node: Node) -> tuple[Any, ...]:
    """The values of the node's variables that are named like a depth."""
    return tuple(thing for variable, thing in node.call.variables if DEPTH_NAMES.search(variable.last_name))


def _depths(node: Node) -> list[Any]:
    """The numbers in those of its caller's loop variables that are named like a depth."""
    items = zip(node.site.loop_variables, node.outer.items, strict=False)
    return [item for name, item in items if name != "_" and DEPTH_NAMES.search(name) and is_value(item)]


def _moves(node: Node) -> list[Any]:
    """The item of its caller's innermost loop, in a list that is empty if the item cannot be compared."""
    return [item for item in node.outer.items[-1:] if type(item) in (int, str)]
