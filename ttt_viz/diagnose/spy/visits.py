"""The tree of states that a watched function went through.

Nobody tells us when the function enters a node. We see it get a state from `result` (an *offer*), and later
ask the game about that state or pass it to a function (a *visit*).
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from math import nan
from types import FrameType
from typing import Self

from ...core.game import Move, Player, State, Window
from ...core.limits import MAX_PLIES
from ..calls.results import NUMBERS, equal
from ..calls.tree import NO_CALL, Call, Function
from ..calls.watchdog import Watchdog
from ..reading.nodes import Node

MAX_CHILDREN = 5_000  # More visits than this from one node are a loop that searches the same moves for ever.
MAX_OFFERS = 100  # Past this many offers at a node, the searched ones are dropped, to keep `find` quick.
NOWHERE = object()


@dataclass(slots=True, eq=False)
class Offer:
    """A child that has been made, and may or may not be searched."""

    move: Move
    state: State
    taken: bool = False  # Whether it has been visited.
    called: bool = False  # For a leaf in nested lists: whether it has been passed to a function.


@dataclass(slots=True, eq=False, repr=False)
class Visit(Node):
    """A node that a spy has seen. Its `state` is what the function was handed there."""

    offers: list[Offer] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)  # All that had its state among their arguments.
    open: int = 0  # How many of the calls are still running.
    score: float | None = None  # What the game told the function that the state is worth to MAX.
    remembered: bool = False  # Answered by functools.cache, which calls nothing that we can see.
    unused: bool = False  # A `for` has fetched this leaf, and no line has used it yet.
    # The rest is filled in by annotating.py.
    position: State = None  # The game's own state.
    minimises: bool = False  # Whether it is MIN's turn.
    worth: float = nan  # To MAX, if the search ends here.
    for_max: int = 1  # The sign that makes its own numbers MAX's.

    @property
    def value_for_max(self) -> float:
        """What it returned, with MAX's sign, or nan."""
        return self.value if self.for_max > 0 else 0 - self.value  # Unlike -x, 0 - x is never −0.

    @property
    def window_for_max(self) -> Window:
        """(α, β) on entering, with MAX's signs, or two nans."""
        return (self.alpha, self.beta) if self.for_max > 0 else (0 - self.beta, 0 - self.alpha)

    def add_child(self, offer: Offer) -> Self:
        """Make a visit to an offer the last of its children."""
        child = type(self)(NO_CALL, NO_CALL, self, ply=self.ply + 1, state=offer.state, move=offer.move)
        self.children.append(child)
        return child


@dataclass
class Fetch:
    """A leaf that a `for` loop has just fetched, and the lines that would use it."""

    visit: Visit
    frame: FrameType
    lines: frozenset[int]


def identical(a: State, b: State) -> bool:
    """Whether these are one object, or equal numbers."""
    return a is b or (type(a) in NUMBERS and type(a) is type(b) and a == b)


# How well a state fits where the search stands, from best to worst.
NEW_CHILD, HERE, ABOVE, AGAIN = range(4)
Place = tuple[int, Visit, Offer | None]  # How well a state fits, and the visit that it is, or is offered at.


class Visits:
    """Builds the tree of visits while the function runs."""

    def __init__(self, state: State, max_nodes: int, watchdog: Watchdog) -> None:
        self.root = self.current = Visit(NO_CALL, NO_CALL, state=state)
        self.max_nodes, self.watchdog = max_nodes, watchdog
        watchdog.nodes = 1
        self.searchers: set[Function] = set()  # The functions that were running at a node with children.
        self.busy = False  # True while the game's own code runs, which is not part of the search.
        self.aside = 0  # How many calls are running that walk the tree without searching it.
        self.memoised = False  # Whether some function stands behind functools.cache.
        self.recursive: set[str] = set()  # The names of the recursive functions that were called.
        self.recursed = False  # Whether a recursive function did call itself.
        self.descends = False  # Whether a recursive function was handed a state below the root.
        self.methods_used: set[str] = set()  # Which of to_move, utility and probability the function has called.
        self.player_names: dict[Player, object] = {}  # What an aima-python game calls each player that has been met.
        self.fetch: Fetch | None = None
        self.moved_to: State = NOWHERE  # For make-and-undo searches: the state of the board that changed last.
        self.on_first_child: Callable[[], None] = lambda: None
        # For nested lists, whose children exist without being asked for.
        self.children_of: Callable[[State], Iterable[tuple[Move, State]]] | None = None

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
        if self.aside:
            return None
        if state is self.current.state and not self.current.offers:
            return self.current
        place = self.find(state) or (None if self.children_of else self.find(state, equal))
        return self.go(place) if place else None

    def offer(self, state: State, move: Move, child: State) -> None:
        """Note that the function has made a move from `state`, and got `child`."""
        if state is self.current.state and not self.aside:
            visit: Visit | None = self.current
        else:
            visit = self.touch(state)
        if visit:
            if len(visit.offers) > MAX_CHILDREN:
                self.watchdog.stop("It made the same moves over and over, so it seems to be in an endless loop.")
            self.note_cache_hit(visit)
            if len(visit.offers) > MAX_OFFERS:
                visit.offers = [offer for offer in visit.offers if not offer.taken]
            visit.offers.append(Offer(move, child))

    def note_cache_hit(self, visit: Visit) -> None:
        """Count a visit's last offer as answered from memory, if it was never visited and functools.cache is in use."""
        if self.memoised and visit.offers and not visit.offers[-1].taken:
            visit.add_child(visit.offers[-1]).remembered = True

    def enter(self, parent: Visit, offer: Offer) -> Visit:
        """Begin a visit to a child."""
        if self.watchdog.nodes >= self.max_nodes:
            self.watchdog.stop(f"It passed {self.max_nodes:,} nodes. Search less deeply, or raise max_nodes=.")
        if parent.ply >= MAX_PLIES:
            self.watchdog.stop_recursion(f"It went past {MAX_PLIES} plies")
        if len(parent.children) > MAX_CHILDREN:
            self.watchdog.stop("It searched the same moves over and over, so it seems to be in an endless loop.")
        if parent is self.root and not parent.children:
            self.on_first_child()
        if parent.open:
            self.searchers.update(call.function for call in parent.calls if call.parts is None)
        offer.taken = True
        self.watchdog.nodes += 1
        self.current = visit = parent.add_child(offer)
        self.offer_children(visit)
        return visit

    def offer_children(self, visit: Visit) -> None:
        """Offer the children that a nested list holds."""
        if self.children_of:
            visit.offers = [Offer(move, child) for move, child in self.children_of(visit.state)]

    def begin(self, place: Place, call: Call) -> Visit:
        """Note that a function has been called with the state at `place`, and return the visit that it runs at."""
        visit = self.go(place)
        leaf = bool(self.children_of) and not isinstance(visit.state, list)
        if leaf and visit.parent and not visit.calls:
            visit = self._leaf_passed(visit.parent, visit)
        if visit.parent and not visit.open and any(earlier.function is call.function for earlier in visit.calls):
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
        if visit.parent and (all(c.parts for c in visit.calls) if visit.calls else visit.score is not None):
            visit = visit.parent
        path = [visit]
        while path[-1].parent:
            path.append(path[-1].parent)
        return path

    def searched(self, visit: Visit) -> bool:
        """Whether one of the searching functions was called at this visit."""
        return any(call.function in self.searchers for call in visit.calls)
