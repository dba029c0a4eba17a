"""The orderings of a tree on which alpha-beta prunes most, and least.

"Best move first" does not always give the most: a small subtree may be a cheaper refutation than a better one.
But whatever its order inside, a child moves the window by its true value alone. So the cost of a node's remaining
children depends only on which are left, and each such set is solved once.
"""

from functools import cache
from math import inf
from typing import Any, NamedTuple

from ..core.game import CHANCE, MAX, Window
from ..core.limits import LimitError
from ..games.trees import Tree
from ..games.trees.draft import Branch, Draft
from .inputs import plain_tree
from .worked_tree import WorkedTree

MAX_TRIALS = 400_000
LEAF = 1_000  # The cost of a leaf. It exceeds any question's node count, so nodes only break ties.

Plan = tuple[int, tuple[tuple[int, Window], ...]]  # A cost, and the children to search, each with its window.


class Orderings(NamedTuple):
    """A tree in two orders: that in which alpha-beta prunes the `most` leaves, and the `least`."""

    most: Tree
    least: Tree


def orderings(tree: Any, *, prune_ties: bool = True) -> Orderings:
    """The exact optimum over all orders of every node's children. Children move only where that helps.

    `tree` is in any form that `Tree` reads, and `prune_ties` is the tie rule of alpha-beta.

    >>> orderings([[2, 4], [8, 5]]).most.to_list()
    [[8, 5], [2, 4]]
    """
    worked = WorkedTree(plain_tree(tree), prune_ties=prune_ties)
    return Orderings(_Planner(worked, 1).tree(), _Planner(worked, -1).tree())


class _Planner:
    """Finds the order of least cost. With `sign` −1, it finds the order of greatest cost."""

    def __init__(self, worked: WorkedTree, sign: int) -> None:
        self.worked, self.vertices, self.sign, self.trials = worked, worked.vertices, sign, 0
        self.states = [state for _, state in worked.tree.walk()]
        self.plan = cache(self._plan)

    def tree(self) -> Tree:
        return Tree(self._draft(0, (-inf, inf)))

    def _cost(self, vertex: int, window: Window) -> int:
        """The cost of searching a subtree in its best order, if it is entered with this window."""
        children = tuple(self.vertices[vertex].children)
        below = self.plan(vertex, children, window)[0] if children else self.sign * LEAF
        return self.sign + below

    def _plan(self, vertex: int, left: tuple[int, ...], window: Window) -> Plan:
        """The best way to search the children that are left."""
        if self.states[vertex].player is CHANCE:
            return sum(self._cost(child, (-inf, inf)) for child in left), tuple((c, (-inf, inf)) for c in left)
        plans: list[Plan] = []
        for child in self._candidates(vertex, left, window):
            self.trials += 1
            if self.trials > MAX_TRIALS:
                raise LimitError("this tree has too many orderings to compare. Give its nodes fewer children.")
            narrowed, others = self._after(vertex, child, window), tuple(c for c in left if c != child)
            cost, rest = self.plan(vertex, others, narrowed) if narrowed else (0, ())
            plans.append((cost + self._cost(child, window), ((child, window), *rest)))
        return min(plans, key=lambda plan: plan[0], default=(0, ()))

    def _candidates(self, vertex: int, left: tuple[int, ...], window: Window) -> list[int]:
        """The children to try next. If all are leaves, it is enough to try one that cuts off and one that does not."""
        if any(self.vertices[child].children for child in left):
            return list(left)
        first_by_cutoff = {self._after(vertex, child, window) is None: child for child in reversed(left)}
        return sorted(first_by_cutoff.values())

    def _after(self, vertex: int, child: int, window: Window) -> Window | None:
        """The window once the child has returned, or None if it causes a cutoff."""
        (alpha, beta), value = window, self.worked.true_values[child]
        maximises = self.states[vertex].player is MAX
        limit = beta if maximises else alpha
        is_past_limit = value > limit if maximises else value < limit
        if is_past_limit or (value == limit and self.worked.prune_ties):
            return None
        return (max(alpha, value), beta) if maximises else (alpha, min(beta, value))

    def _draft(self, vertex: int, window: Window | None) -> Draft:
        """The subtree in its new order. A pruned one, which has no window, stays as it was."""
        state, children = self.states[vertex], self.vertices[vertex].children
        windows = dict(self.plan(vertex, tuple(children), window)[1]) if window and children else {}
        draft = Draft(state.value, state.name, state.player, look=state.look)
        for child in [*windows, *(child for child in children if child not in windows)]:
            index = children.index(child)
            move = state.moves[index]
            label = move if isinstance(move, str) else None
            chance = state.chances[index] if state.chances else None
            draft.edges.append(Branch(self._draft(child, windows.get(child)), label, chance))
        return draft
