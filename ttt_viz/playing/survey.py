"""Size a game up before playing it: who takes turns, how large its tree is, and how deep to look."""

from math import log
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from ..algorithms.minimax import Minimax
from ..core.evaluation import evaluation_of
from ..core.game import CHANCE, MAX, MIN, Game, Player, State, WrappedGame, underlying, wrap
from ..core.limits import MAX_NODES
from ..games.trees import Tree
from ..search.options import Options
from ..search.savings import Uncountable, WholeTree

COUNTING_BUDGET = 36_000  # Units of work, as search/savings.py counts them. That takes about a tenth of a second.
WHOLE_TREE = 600_000  # Nodes. Alpha-beta gets through a tree of this size at once.
QUICK_TREE = 25_000  # Nodes of minimax at the default depth.
DEEPEST_DEFAULT = 10
SAMPLES, SAMPLE_LENGTH = 4, 60  # How many random games are played, and for how many moves at most.


class Survey(NamedTuple):
    """What a few random games and a count have shown."""

    sides: tuple[Player, ...]  # Those of MAX and MIN that ever choose.
    has_chance: bool  # Whether chance ever has a turn.
    depth: int | None  # A depth that answers quickly; None if searching to the end does.
    branching: float  # The mean number of moves at a turn.

    @property
    def solo(self) -> bool:
        """Whether only MAX chooses, and nothing is left to chance."""
        return self.sides == (MAX,) and not self.has_chance


def survey(game: Game) -> Survey:
    """Play a few random games, and count the game's tree if it is small."""
    game = wrap(game)
    turns, widths = _sample(game)
    if isinstance(underlying(game), Tree):
        turns = turns_in(game)
    elif len(widths) <= SAMPLES and CHANCE not in turns and game.has_player_names and not game.explicit:
        turns |= {MAX, MIN}  # The game is nearly over, so one side may have had no turn. It still has two players.
    branching = max(1.5, fmean(widths or [1]))
    return Survey(
        sides=tuple(side for side in (MAX, MIN) if side in turns) or (MAX,),
        has_chance=CHANCE in turns,
        depth=None if _can_search_to_end(game, solo=turns == {MAX}) else depth_for(QUICK_TREE, branching),
        branching=branching,
    )


def turns_in(game: Game) -> set[Any]:
    """Who has a turn: anywhere in a tree, or in a few random games."""
    tree = underlying(game)
    if isinstance(tree, Tree):
        return {node.player for _, node in tree.walk() if node.children}
    return _sample(wrap(game))[0]


def _sample(game: WrappedGame) -> tuple[set[Any], list[int]]:
    """Who had a turn in a few random games, and how many moves there were at each turn."""
    turns, widths, rng = set(), [], Random(0)
    for _ in range(SAMPLES):
        state = game.initial
        for _ in range(SAMPLE_LENGTH):
            moves = game.legal_moves(state)
            if not moves:
                break
            turns.add(game.to_move(state))
            widths.append(len(moves))
            state = game.result(state, moves[int(rng.random() * len(moves))])
    return turns, widths


def _can_search_to_end(game: WrappedGame, solo: bool) -> bool:
    if game.explicit:
        return True
    size = None if game.needs_depth else tree_size(game, game.initial, depth=None)
    if size is None:
        return False
    # A depth-limited search plays badly without an evaluation, so a larger tree is then searched to the end.
    most = WHOLE_TREE if evaluation_of(game) else MAX_NODES
    return size <= most or (solo and can_cache(game))


def depth_for(nodes: int, branching: float) -> int:
    """How deep minimax gets with about this many nodes, in a game with `branching` moves at a turn."""
    return max(1, min(DEEPEST_DEFAULT, int(log(nodes) / log(branching))))


def can_cache(game: Game) -> bool:
    """Whether the game's states can be recognised when they come up again."""
    try:
        wrap(game).checked_key()
    except ValueError:
        return False
    return True


def tree_size(game: Game, state: State, depth: int | None) -> int | None:
    """The nodes that minimax enters from this state down to `depth`, or None if they are too costly to count."""
    tree = WholeTree(wrap(game), Options(Minimax.description))
    tree.work_left = COUNTING_BUDGET
    tree.limit_depth(depth)
    try:
        return tree.size(state, ply=0, beyond=0)
    except (Uncountable, RecursionError):
        return None
