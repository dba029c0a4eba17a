"""Read the visits of a run. The game knows each one's state, mover and true worth, so only the calls need reading."""

from math import isnan, nan

from ...core.chance import is_close
from ...core.game import CHANCE, MIN, Game, State, in_order
from ...core.protocol import check_state
from ...search.record.rows import CHANCE_NODE, MAX_NODE, MIN_NODE
from ..calls.bytecode import Route
from ..calls.results import is_value
from ..calls.tree import NO_CALL, CallTree
from ..reading.overrides import Overrides
from ..reading.roles import OPPOSITE
from ..reading.values import Values
from ..reading.windows import Windows
from .visits import Visit, Visits

ALPHA, BETA = 0, 1  # Their places in a window.
MAX_COMPARED = 2_000  # So many visits are enough to show whose signs the numbers have.


def ask_the_game(visit: Visit, game: Game, position: State) -> None:
    """Note the game's own state at a visit, who is to move there, and what it is worth if the search ends there."""
    visit.position = position
    is_over = game.is_terminal(position)
    if is_over:
        visit.worth = game.utility(position)
        if not is_value(visit.worth):
            check_state(game, position)
    elif is_value(visit.score) and not visit.children:
        visit.worth = visit.score
    if is_over and visit.parent:  # A game need not say whose turn it is now, but negamax goes on changing sides.
        visit.minimises = not visit.parent.minimises
    else:
        mover = game.to_move(position)
        visit.minimises = mover is MIN
        visit.role = MIN_NODE if mover is MIN else CHANCE_NODE if mover is CHANCE else MAX_NODE


def follow_index(visit: Visit, game: Game) -> State:
    """Give a visit to nested lists the game's own move in place of an index, and return the game's own state there."""
    if not visit.parent:
        return game.initial
    visit.move = in_order(game.actions(visit.parent.position))[visit.move]
    return game.result(visit.parent.position, visit.move)


class Reading:
    """Fills in each visit's call, value, window and sign. `ask_the_game` must have seen them all."""

    def __init__(self, visits: Visits, tree: CallTree, overrides: Overrides) -> None:
        self.visits, self.nodes = visits, list(visits.root.walk())
        self.windows = Windows(tree, overrides.window_names)
        for visit in self.nodes:
            self._choose_calls(visit)
        functions = frozenset(visit.call.function for visit in self.nodes if visit.call is not NO_CALL)
        self.values = Values(self.nodes, functions, self.windows, overrides.value)
        for visit in self.nodes:
            for call in visit.calls:
                if isnan(visit.alpha) and call.function.name != "<lambda>":  # A lambda sees its parent's window.
                    visit.alpha, visit.beta = self.windows.of(call)
        self.has_windows = any(not isnan(visit.alpha) for visit in self.nodes)
        self._set_signs(max(self._conventions(), key=self._agreement))
        self.is_negamax = any(visit.sign < 0 for visit in self.nodes)

    def _choose_calls(self, visit: Visit) -> None:
        """Set the call whose answer the parent used, and the one inside it that did the work."""
        searches = [call for call in visit.calls if call.function in self.visits.searchers]
        if searches:
            # A helper around the call with the window may already have changed the sign.
            functions = (call for call in searches if self.windows.indices(call.function))
            visit.outer = next((call for call in functions if not self.windows.are_shared(call.function)), searches[0])
            visit.call = next((call for call in reversed(searches) if call.function.name != "<lambda>"), visit.outer)
        elif visit.score is None:
            scoring = (call for call in reversed(visit.calls) if any(map(is_value, call.parts or ())))
            visit.call = visit.outer = next(scoring, NO_CALL)
        if visit.call is not NO_CALL:
            visit.route = Route(line=visit.call.line if visit.call.parts else 0)
            visit.call.worth = None if isnan(visit.worth) else visit.worth

    def _conventions(self) -> list[set[Visit]]:
        """The ways in which searches sign their numbers. Each is the set of visits whose sign is not MAX's."""
        root, everywhere = self.visits.root, set(self.nodes)
        for_the_mover = {visit for visit in self.nodes if visit.minimises}
        conventions = [set(), for_the_mover, everywhere - for_the_mover - {root}]
        return [*conventions, everywhere] if root.minimises else conventions

    def _agreement(self, negated: set[Visit]) -> int:
        """A score for how well the values and windows agree with the game, if those at `negated` change sign."""

        def value(visit: Visit) -> float:
            return visit.worth if visit.call is NO_CALL else -visit.value if visit in negated else visit.value

        def window(visit: Visit) -> tuple[float, float]:
            return (-visit.beta, -visit.alpha) if visit in negated else (visit.alpha, visit.beta)

        total = 0
        for visit in self.nodes[:MAX_COMPARED]:
            if visit.call is not NO_CALL:
                total += 2 * (value(visit) * (visit.score or visit.worth) > 0)
            if visit.call is not NO_CALL and visit.value and visit.children:
                values = [value(child) for child in visit.children]
                best = min(values) if visit.minimises else max(values)
                total += any(is_close(value(visit), backed) for backed in (best, sum(values) / len(values)))
            if visit.parent:
                kept = ALPHA if visit.parent.minimises else BETA  # MIN hands α on unchanged, and MAX β.
                total += window(visit)[kept] == window(visit.parent)[kept]
        return total

    def _set_signs(self, negated: set[Visit]) -> None:
        for visit in self.nodes:
            if visit in negated:
                visit.for_max, visit.role = -1, OPPOSITE.get(visit.role, visit.role)
            if visit.parent:
                visit.sign = visit.for_max * visit.parent.for_max
            if visit.call is NO_CALL:
                visit.value = visit.for_max * visit.worth

    @property
    def leaves(self) -> list[Visit]:
        """The visits whose worth the game has given."""
        return [visit for visit in self.nodes if not isnan(visit.worth)]

    @property
    def valueless(self) -> bool:
        """Whether no call below the root returned a value, as when a function only makes its own copy of the tree."""
        called = [visit for visit in self.nodes[1:] if visit.children and self.visits.searched(visit)]
        return bool(called) and all(isnan(visit.value) for visit in called)

    @property
    def clamps_leaves(self) -> bool:
        """Whether a leaf that is worth less than α returns α, and one that is worth more than β returns β."""
        changed = [leaf for leaf in self.leaves if leaf.value_for_max != leaf.worth]
        for leaf in changed:
            alpha, beta = leaf.window_for_max
            if leaf.value_for_max != max(alpha, min(beta, leaf.worth)):
                return False
        return bool(changed)

    def root_value(self) -> float:
        """The root's value for MAX if the recursive function was called there, and so returned one; or nan."""
        root = self.visits.root
        is_recursive = any(call.function is root.call.function for visit in self.nodes[1:] for call in visit.calls)
        return root.value_for_max if is_recursive and root.call.function in self.visits.searchers else nan
