"""Count the nodes that a search left out: those below the moves that it cut off, and those below its cache hits.

They are the nodes of the *whole tree*: the one that minimax would search with the same options, but with no cache and
no forward pruning. The size of a subtree is remembered, so tic-tac-toe's 549,946 nodes take a visit to each of its
5,478 positions.

Counting has a budget of *work*, which is not measured in seconds, so that every machine gives the same answer.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import is_dataclass, replace
from math import inf

from ..core.evaluation import evaluation_of
from ..core.game import Game, Move, State, WrappedGame, in_order, underlying, wrap
from ..core.limits import MAX_COUNTED, MAX_PLIES
from ..games.adapters.keys import frozen
from ..games.trees import Tree
from . import ordering
from .buffer import RowBuffer
from .horizon import Horizon, checked_evaluation, who_chooses
from .options import Options
from .record.record import Saved
from .record.rows import HIT, STAND_PAT, Rows, Summary

BUDGET = 260_000  # A state that is not remembered is one unit of work, and so is each move that is made from it.
SLOW = 5  # How many times as much it costs in a user's own game, which is seldom as quick as a built-in one.
GLANCE = 8  # What it costs for an option to look at a move, to evaluate it or to find its mirror images.


class Uncountable(Exception):
    """The whole tree is too large to count, has no end, or is not the one that was searched."""


def count_saved(game: Game, options: Options, rows: Rows, summary: Summary) -> Saved:
    """The nodes never searched below each row that cut off or was a cache hit. It may raise `Uncountable`."""
    tree = WholeTree(wrap(game), replace(options, forward_prune=None))
    saved: Saved = {}
    for iteration, root in enumerate(rows.roots(), start=1):
        tree.limit_depth(iteration if summary.iterations else options.depth)
        saved.update(_saved_below(tree, rows, [root], game.initial, ply=0, beyond=0))
    if len(rows) + sum(saved.values()) > MAX_COUNTED:
        raise Uncountable
    return dict(sorted(saved.items()))


def _saved_below(
    tree: "WholeTree", rows: Rows, visits: list[int], state: State, ply: int, beyond: int
) -> Iterator[tuple[int, int]]:
    """Each row that left nodes out, and how many, from one state down. Re-searches give a state several `visits`."""
    expanded = [visit for visit in visits if rows.moves[visit]]
    if not expanded:
        if rows.kinds[visits[-1]] == HIT:
            yield visits[-1], tree.size(state, ply, beyond) - 1
        return
    node = expanded[-1]
    edges = rows.edges(expanded)
    childs_beyond = beyond + 1 if node in rows.extended else 0
    if cut := [move for move, children in edges if not children]:
        if len(tree.moves(state, ply, beyond)[0]) != len(edges):
            raise Uncountable
        yield node, tree.size_after(state, cut, ply + 1, childs_beyond)
    for move, children in edges:
        if move is not STAND_PAT and any(rows.moves[child] or rows.kinds[child] == HIT for child in children):
            yield from _saved_below(tree, rows, children, tree.game.result(state, move), ply + 1, childs_beyond)


class WholeTree:
    """The tree that minimax would search with these options.

    A node is a state, its `ply`, and how many plies `beyond` the horizon an extension has taken it.
    """

    def __init__(self, game: WrappedGame, options: Options) -> None:
        self.game, self.options, self.depth = game, options, inf
        self.work_left = _budget(game)
        self.sizes: defaultdict[Hashable, dict[Hashable, int]] = defaultdict(dict)

        unused = RowBuffer(keep=False, checkpoint=lambda nodes: nodes)  # The options note their choices in a buffer.
        to_move = who_chooses(game, options.algorithm.averages_min)
        evaluate = checked_evaluation(game, evaluation_of(game, options.evaluate), options, deepens=False)
        self.horizon = Horizon(game, unused, options, evaluate, to_move)
        self.cutoff_test = options.cutoff_test and game.on_users_states(options.cutoff_test)
        self.actions = ordering.chosen(game, options, to_move, evaluate, unused)
        self.extends = options.extends

    def limit_depth(self, depth: int | None) -> None:
        """Count to this depth from now on."""
        self.depth = inf if depth is None else depth

    def moves(self, state: State, ply: int, beyond: int) -> tuple[tuple[Move, ...], int]:
        """The moves that minimax would search from a node, and how far beyond the horizon they would lead."""
        game, endgame = self.game, self.options.endgame
        if game.is_terminal(state) or (endgame is not None and ply and endgame.lookup(state) is not None):
            return (), 0
        if ply >= self.depth or beyond or (self.cutoff_test and self.cutoff_test(state, ply)):
            if not self.extends:
                return (), 0
            self.work_left -= GLANCE * len(game.legal_moves(state)) if self.options.singular else 1
            self.horizon.beyond = beyond
            return self.horizon.extension_from(state), beyond + 1
        if self.options.skip_symmetric:
            self.work_left -= GLANCE * len(game.legal_moves(state))
        moves = in_order(self.actions(state))
        if not moves:  # Minimax would fail here.
            raise Uncountable
        return moves, 0

    def size(self, state: State, ply: int, beyond: int) -> int:
        """How many nodes a node's subtree has, with the node itself."""
        # A size holds for the same number of plies to go, and for the same ply if a cutoff test is told that.
        sizes = self.sizes[self.depth - ply, beyond, self.cutoff_test and ply]
        key = self._key(state)
        if size := sizes.get(key):
            return size
        moves, childs_beyond = self.moves(state, ply, beyond)
        self.work_left -= 1 if self._are_leaves(ply + 1) else 1 + len(moves)
        if self.work_left < 0 or (moves and ply == MAX_PLIES):
            raise Uncountable
        sizes[key] = size = 1 + self.size_after(state, moves, ply + 1, childs_beyond)
        return size

    def size_after(self, state: State, moves: Sequence[Move], ply: int, beyond: int) -> int:
        """How many nodes these moves lead to, with all that lies below them. `ply` and `beyond` are the children's."""
        if self._are_leaves(ply):
            return len(moves)
        size = 0
        for move in moves:
            size += 1 if move is STAND_PAT else self.size(self.game.result(state, move), ply, beyond)
        return size

    def _are_leaves(self, ply: int) -> bool:
        """Whether every node at this ply is a leaf, so that the moves to them need not be made."""
        return ply >= self.depth and not self.extends

    def _contents(self, state: State) -> Hashable:
        """What to remember an object or a list by. The game's key will not do alone: it may leave out a clock."""
        if not hasattr(state, "__dict__"):
            return frozen(state)
        if is_dataclass(state) and not isinstance(state, Hashable):
            return type(state).__name__, frozen(vars(state))
        return frozen(self.game.key(state)), frozen(vars(state))

    def _key(self, state: State) -> Hashable:
        """Something hashable that is equal only for equal states."""
        key: Hashable = state
        try:
            if hasattr(state, "__dict__") or not _is_hashable(state):
                key = self._contents(state)
                hash(key)
        except TypeError:
            return object()  # It equals nothing, so this state is counted anew each time.
        return key


def _is_hashable(thing: object) -> bool:
    try:
        hash(thing)
    except TypeError:
        return False
    return True


def _budget(game: WrappedGame) -> float:
    """How much work to spend on counting this game. A `Tree` has a limit on its size, so it is always counted."""
    if isinstance(underlying(game), Tree):
        return inf
    package = type(underlying(game)).__module__.rpartition(".")[0]
    return BUDGET if package == "ttt_viz.games" else BUDGET // SLOW
