"""The tree of states that a watched function went through.

Nobody tells us when the function enters a node. We see it get a state from `result` (an *offer*), and later
ask the game about that state or pass it to a function (a *visit*).
"""

from collections.abc import Callable, Iterable, Iterator
from types import CodeType, FrameType
from typing import Any, NamedTuple

from ..core.game import Move, State, Window
from ..core.limits import MAX_PLIES

MAX_CHILDREN = 5_000  # More visits than this from one node are a loop that searches the same moves for ever.
MAX_OFFERS = 100  # Past this many offers at a node, the searched ones are dropped, to keep `find` quick.
NUMBERS = (int, float)
NOWHERE = object()


class Halted(BaseException):
    """Ends a watched function. It is not an Exception, so `except Exception` does not catch it."""


# StateCall, Offer and Visit are no dataclasses, since the tracer would take a generated __init__ for the student's.
class StateCall:
    """One call of one of the student's functions, with a visit's state among its arguments."""

    __slots__ = ("code", "line", "parts", "passed", "window", "window_names")

    def __init__(self, code: CodeType, window: Window | None, passed: bool = False) -> None:
        self.code, self.window = code, window
        self.passed = passed  # Whether the window came as arguments, and not from a closure or globals.
        self.window_names: tuple[str, str] | None = None
        self.parts: tuple[Any, ...] = ()  # What it returned: see `reading.parts_of`.
        self.line = 0  # Where it returned; 0 if it has not.


class Offer:
    """A child that has been made, and may or may not be searched."""

    __slots__ = ("called", "move", "state", "taken")

    def __init__(self, move: Move, state: State) -> None:
        self.move, self.state = move, state
        self.taken = False  # Whether it has been visited.
        self.called = False  # For a leaf in nested lists: whether it has been passed to a function.


class Visit:
    """One visit to one state: a node of the function's search tree."""

    __slots__ = (
        *("calls", "children", "move", "offers", "open", "parent", "ply"),
        *("remembered", "score", "state", "unused"),
    )

    def __init__(self, state: State, move: Move = None, parent: "Visit | None" = None) -> None:
        self.state, self.move, self.parent = state, move, parent
        self.ply: int = parent.ply + 1 if parent else 0
        self.children: list[Visit] = []
        self.offers: list[Offer] = []
        self.calls: list[StateCall] = []
        self.open = 0  # How many of the calls are still running.
        self.score: float | None = None  # What the game said that the state is worth to MAX.
        self.remembered = False  # Answered by functools.cache, which calls nothing that we can see.
        self.unused = False  # A `for` has fetched this leaf, and no line has used it yet.

    def walk(self) -> Iterator["Visit"]:
        """This visit and all below it, in order."""
        stack = [self]
        while stack:
            visit = stack.pop()
            yield visit
            stack += reversed(visit.children)


class Fetch(NamedTuple):
    """A leaf that a `for` loop has just fetched, and the lines that would use it."""

    visit: Visit
    frame: FrameType
    lines: frozenset[int | None]


def identical(a: State, b: State) -> bool:
    """Whether these are one object, or equal numbers."""
    return a is b or (type(a) in NUMBERS and type(a) is type(b) and a == b)


def equal(a: State, b: State) -> bool:
    """Whether one could be a copy of the other."""
    try:
        return type(a) is type(b) and bool(a == b)
    except Exception:  # NumPy arrays compare element by element, and have no single truth value.
        return False


# How well a state fits where the search stands, from best to worst.
NEW_CHILD, HERE, ABOVE, AGAIN = range(4)
Place = tuple[int, Visit, Offer | None]  # How well a state fits, and the visit that it is, or is offered at.


class Log:
    """Builds the tree of visits while the function runs."""

    def __init__(self, state: State, max_nodes: int) -> None:
        self.root = self.current = Visit(state)
        self.nodes, self.max_nodes = 1, max_nodes
        self.searchers: set[CodeType] = set()  # The functions that were running at a node with children.
        self.reason = ""  # Why the function has to stop.
        self.is_too_deep = False  # Whether its recursion seems to have no end.
        self.busy = False  # True while the game's own code runs, which is not part of the search.
        self.aside = 0  # How many calls are running that walk the tree without searching it.
        self.memoised = False  # Whether some function stands behind functools.cache.
        self.recursive: set[CodeType] = set()  # The recursive functions that were called.
        self.recursed = False  # Whether a recursive function did call itself.
        self.descends = False  # Whether a recursive function was handed a state below the root.
        self.fetch: Fetch | None = None
        self.moved_to: State = NOWHERE  # For make-and-undo searches: the state of the board that changed last.
        self.on_first_child: Callable[[], None] = lambda: None
        # For nested lists, whose children exist without being asked for.
        self.children_of: Callable[[State], Iterable[tuple[Move, State]]] | None = None

    def stop(self, reason: str) -> None:
        """End the function, for this reason unless there already is one."""
        self.reason = self.reason or reason
        raise Halted

    def find(self, state: State, same: Callable[[State, State], bool] = identical) -> Place | None:
        """Where `state` belongs. The search cannot have left a node at which a call is still running."""
        visit: Visit | None = self.current
        again = None
        while visit:
            here = visit is self.current
            for offer in visit.offers:
                if same(offer.state, state):
                    if not offer.taken:
                        return NEW_CHILD if here else ABOVE, visit, offer
                    again = again or (AGAIN, visit, offer)
            if same(visit.state, state):
                return HERE if here else ABOVE, visit, None
            visit = None if visit.open else visit.parent
        return again

    def go(self, place: Place) -> Visit:
        """Make this place the current one, entering a child if it is an offer. Return the visit there."""
        _, self.current, offer = place
        return self.enter(self.current, offer) if offer else self.current

    def touch(self, state: State) -> Visit | None:
        """Note that the function has asked about `state`. Return the visit that it belongs to, if one is found."""
        if self.reason:
            raise Halted
        if self.aside:
            return None
        if state is self.current.state and not self.current.offers:
            return self.current
        place = self.find(state) or (None if self.children_of else self.find(state, equal))
        return self.go(place) if place else None

    def offer(self, state: State, move: Move, child: State) -> None:
        """Note that the function has made a move from `state`, and got `child`."""
        if state is self.current.state and not (self.reason or self.aside):
            visit: Visit | None = self.current
        else:
            visit = self.touch(state)
        if visit:
            if len(visit.offers) > MAX_CHILDREN:
                self.stop("It made the same moves over and over, so it seems to be in an endless loop.")
            self.note_cache_hit(visit)
            if len(visit.offers) > MAX_OFFERS:
                visit.offers = [offer for offer in visit.offers if not offer.taken]
            visit.offers.append(Offer(move, child))

    def note_cache_hit(self, visit: Visit) -> None:
        """Count a visit's last offer as answered from memory, if it was never visited and functools.cache is in use."""
        if self.memoised and visit.offers and not visit.offers[-1].taken:
            offer = visit.offers[-1]
            hit = Visit(offer.state, offer.move, visit)
            hit.remembered = True
            visit.children.append(hit)

    def enter(self, parent: Visit, offer: Offer) -> Visit:
        """Begin a visit to a child."""
        if self.nodes >= self.max_nodes:
            self.stop(f"It passed {self.max_nodes:,} nodes. Search less deeply, or raise max_nodes=.")
        if parent.ply >= MAX_PLIES:
            self.is_too_deep = True
            self.stop(f"It went past {MAX_PLIES} plies: the recursion seems to have no end.")
        if len(parent.children) > MAX_CHILDREN:
            self.stop("It searched the same moves over and over, so it seems to be in an endless loop.")
        if parent is self.root and not parent.children:
            self.on_first_child()
        if parent.open:
            self.searchers.update(call.code for call in parent.calls if not call.line)
        offer.taken = True
        self.nodes += 1
        self.current = visit = Visit(offer.state, offer.move, parent)
        parent.children.append(visit)
        self.offer_children(visit)
        return visit

    def offer_children(self, visit: Visit) -> None:
        """Offer the children that a nested list holds."""
        if self.children_of:
            visit.offers = [Offer(move, child) for move, child in self.children_of(visit.state)]

    def begin(self, place: Place, call: StateCall) -> Visit:
        """Note that a function has been called with the state at `place`, and return the visit that it runs at."""
        visit = self.go(place)
        leaf = bool(self.children_of) and not isinstance(visit.state, list)
        if leaf and visit.parent and not visit.calls:
            visit = self._leaf_passed(visit.parent, visit)
        if visit.parent and not visit.open and any(earlier.code is call.code for earlier in visit.calls):
            # The same function is called on this state again, so this is an equal sibling or a re-search.
            left = (offer for offer in visit.parent.offers if not (offer.called if leaf else offer.taken))
            twin = next((o for o in left if identical(o.state, visit.state)), None) or Offer(visit.move, visit.state)
            visit, twin.called = self.enter(visit.parent, twin), True
        elif not visit.offers:
            self.offer_children(visit)
        visit.calls.append(call)
        visit.open += 1
        return visit

    def _leaf_passed(self, parent: Visit, leaf: Visit) -> Visit:
        """Decide which leaf was passed to a function, since equal numbers cannot be told apart.

        If the list was read all at once, as by `list(node)`, take the first equal leaf that has not been passed yet.
        """
        twins = [offer for offer in parent.offers if not offer.called and identical(offer.state, leaf.state)]
        in_turn = next((offer for offer in twins if offer.move == leaf.move), None)
        one_by_one = len(parent.children) < 2 or parent.children[-2].calls
        offer = in_turn if in_turn and one_by_one else next((offer for offer in twins if offer.taken), None)
        if offer is None:
            return leaf
        offer.called = True
        return leaf if offer is in_turn else self.enter(parent, offer)

    def end(self, visit: Visit, returned: bool) -> None:
        """A call at `visit` is over. If an error ended it, the current visit stays where the error arose."""
        visit.open -= 1
        if returned and not visit.open:
            self.current = visit
            if visit.parent and (visit.children or self.memoised):
                self.note_cache_hit(visit)
                visit.offers = []  # Its pruned children must not be taken for equal states elsewhere.

    def open_path(self) -> list[Visit]:
        """The visits that were under way when the function stopped."""
        visit = self.current
        if visit.parent and (all(c.line for c in visit.calls) if visit.calls else visit.score is not None):
            visit = visit.parent
        path = [visit]
        while path[-1].parent:
            path.append(path[-1].parent)
        return path

    def drop_glances(self, keep: list[Visit]) -> None:
        """Drop the *glances*: children that the function only inspected, as move ordering does, and did not search.

        `keep` has the visits that were under way when the function failed, which stay whatever they look like.
        """
        if not keep:
            self.note_cache_hit(self.root)
        visits = list(self.root.walk())
        # A function that calls a searcher is one too: min_value calls max_value, even if it only ever met leaves.
        names = {code.co_name for code in self.searchers}
        codes = {call.code for visit in visits for call in visit.calls}
        self.searchers |= {c for c in codes if (names | {c.co_name}) & {*c.co_names, *c.co_freevars}}
        lambdas = {code for code in codes if code.co_name == "<lambda>"}
        if any(self._has_children(code, visits[1:]) for code in self.searchers - lambdas):
            self.searchers -= lambdas  # The lambdas only pass children on to the real search.
        self.searchers -= {code for code in lambdas if not self._has_children(code, visits)}
        # For each childless visit that had a recursive call of its own: whether it was scored.
        called = {self._scored(visit) for visit in visits[1:] if not visit.children and self.searched(visit)}
        for visit in visits:
            visit.offers = visit.offers if visit is self.root else []
            if visit.children:
                visit.children = self._without_glances(visit.children, called, keep)

    @staticmethod
    def _has_children(code: CodeType, visits: list[Visit]) -> bool:
        return any(call.code is code for visit in visits if visit.children for call in visit.calls)

    def _scored(self, visit: Visit) -> bool:
        return not isinstance(visit.state, list) if self.children_of else visit.score is not None

    def searched(self, visit: Visit) -> bool:
        """Whether one of the searching functions was called at this visit."""
        return any(call.code in self.searchers for call in visit.calls)

    def _without_glances(self, children: list[Visit], called: set[bool], keep: list[Visit]) -> list[Visit]:
        def may_be_glance(visit: Visit) -> bool:
            return not (visit.children or visit.remembered or self.searched(visit) or visit in keep)

        if not any(map(may_be_glance, children)):
            return children
        children = [child for child in children if not (child.unused and may_be_glance(child))] or children
        searched = {id(child.state): child for child in children if not may_be_glance(child)}
        for child in filter(
            may_be_glance, children
        ):  # Reading a leaf's value after the call is part of the same visit.
            twin = searched.get(id(child.state))
            if twin and twin.score is None and not twin.children:
                twin.score, child.score = child.score, None
        # If this function makes a call for each leaf that it searches, the others were glances.
        if called:
            glances = [c for c in children if may_be_glance(c) and (True in called or not self._scored(c))]
            if len(glances) < len(children):
                return [child for child in children if child not in glances]
        # The function scores leaves without a recursive call. If it reads a leaf twice, the earlier pass over the
        # children was only a glance, so keep the leaves of the last pass.
        start = 0
        for index, child in enumerate(children):
            if any(may_be_glance(c) and equal(c.move, child.move) for c in children[start:index]):
                start = index
        return [child for index, child in enumerate(children) if index >= start or not may_be_glance(child)]
