"""Size a game up before playing it: who takes turns, how large its tree is, and how deep to look."""

from collections.abc import Callable, Hashable
from math import log
from random import Random
from statistics import fmean
from typing import NamedTuple

from ..core.evaluation import evaluation_of
from ..core.game import CHANCE, MAX, MIN, Game, Player, State, in_order, key_of
from ..core.limits import MAX_NODES, MAX_PLIES, LimitError

COUNTING_BUDGET = 12_000  # Positions to expand, which takes about a tenth of a second.
WHOLE_TREE = 600_000  # Nodes. Alpha-beta gets through a tree of this size at once.
QUICK_TREE = 25_000  # Nodes of minimax at the default depth.
DEEPEST_DEFAULT = 10


class Survey(NamedTuple):
    """What a few random games and a count have shown."""

    sides: tuple[Player, ...]  # Those of MAX and MIN that ever choose.
    chancy: bool
    depth: int | None  # A depth that answers quickly; None if searching to the end does.
    branching: float

    @property
    def solo(self) -> bool:
        """Whether only MAX chooses, and nothing is left to chance."""
        return self.sides == (MAX,) and not self.chancy


def survey(game: Game) -> Survey:
    """Look the game over."""
    turns, widths, rng = set(), [], Random(0)
    for _ in range(4):
        state = game.initial
        for _ in range(60):
            if game.is_terminal(state) or not (moves := in_order(game.actions(state))):
                break
            turns.add(game.to_move(state))
            widths.append(len(moves))
            state = game.result(state, moves[int(rng.random() * len(moves))])
    branching = max(1.5, fmean(widths or [1]))
    if getattr(game, "explicit", False):
        turns = {node.player for _, node in game.walk() if node.children} if hasattr(game, "walk") else turns
    elif len(widths) <= 4 and CHANCE not in turns and hasattr(game, "player_names"):
        turns |= {MAX, MIN}  # The game is nearly over, so one side may have had no turn. It still has two players.
    solo = turns == {MAX}
    size = None if getattr(game, "needs_depth", False) else tree_size(game, game.initial, None)
    # A depth-limited search plays badly without an evaluation, so a larger tree is then searched to the end.
    most = WHOLE_TREE if evaluation_of(game) else MAX_NODES
    whole = getattr(game, "explicit", False) or (size is not None and (size <= most or (solo and can_cache(game))))
    sides = tuple(side for side in (MAX, MIN) if side in turns) or (MAX,)
    return Survey(sides, CHANCE in turns, None if whole else depth_for(QUICK_TREE, branching), branching)


def depth_for(nodes: int, branching: float) -> int:
    """How deep minimax gets with about this many nodes."""
    return max(1, min(DEEPEST_DEFAULT, int(log(nodes) / log(branching))))


def can_cache(game: Game) -> bool:
    """Whether the game's states can be recognised when they come up again."""
    try:
        key_of(game)
    except ValueError:
        return False
    return True


def tree_size(game: Game, state: State, depth: int | None) -> int | None:
    """The nodes that minimax enters from this state, or None if they are too costly to count.

    A position that is met again is not counted again, so the 549,946 nodes of tic-tac-toe take 4,520 expansions.
    """
    key: Callable[[State], Hashable] | None = key_of(game) if can_cache(game) else None
    is_terminal, actions, result = game.is_terminal, game.actions, game.result
    known: dict[Hashable, int] = {}
    budget = COUNTING_BUDGET

    def size(state: State, ply: int) -> int:
        nonlocal budget
        if ply == depth or is_terminal(state):
            return 1
        name = (key(state), depth and ply) if key else None
        if key and name in known:
            return known[name]
        if (budget := budget - 1) < 0 or ply == MAX_PLIES:
            raise LimitError("the tree is too large to count.")
        moves = in_order(actions(state))
        below = len(moves) if ply + 1 == depth else sum([size(result(state, move), ply + 1) for move in moves])
        known[name] = 1 + below
        return 1 + below

    try:
        return size(state, 0)
    except (LimitError, RecursionError):
        return None
