"""Games that each make one point, and whose trees fit on a slide. Pass any of them to a search.

The trees are those of Berkeley's CS188 lecture on adversarial search, and of Russell and Norvig.
"""

from .games.connect_four import ConnectFour
from .games.othello import Othello
from .games.tictactoe import Marks, TicTacToe
from .games.trees import Tree

# The lecture's trees.

minimax = Tree([[8, 2], [5, 6]])
"""MAX cannot have the 8: the value is 5."""

imperfect_opponent = Tree([[10, 10], [9, 100]])
"""Minimax takes the 10. Against a random opponent, the other move is worth 54.5."""

depth_limit = Tree([[-1, -2], [4, 9]])
"""The estimates at a depth limit back up like any other values, to 4."""

textbook = Tree([[3, 12, 8], [2, 4, 6], [14, 5, 2]])
"""Russell and Norvig's: the value is 3, and alpha-beta prunes the 4 and the 6."""

pruning = Tree([[10, 8], [4, 50]])
"""One cutoff: the 50 does not matter."""

deep_pruning = Tree([[[10, 6], [100, 8]], [[1, 2], [20, 4]]])
"""Both players cut off: the 8 is pruned, and so is all of [20, 4]."""

tie = Tree([[10], [10, 0]])
"""The second move returns a bound of 10, and is worth 0."""

expectimax = Tree([[3, 12, 9], [2, 4, 6], [15, 6, 0]])
"""The averages are 8, 4 and 7."""

# Metareasoning. In each position, one option changes alpha-beta's move.

cutoff_test = TicTacToe(".X./X.O/.O.")
"""depth=1 misses the win. cutoff_test=quiet follows the threats, and finds it in square 1."""

quiescence = Othello(".X../OOOO/XOOX/OOX.")
"""depth=1 takes the corner a1, and loses. quiescence=True plays out the other corners, and wins with d1."""

singular_extension = ConnectFour("1124221244", columns=4, rows=4)
"""depth=2 plays column 4, and loses. singular=0.5 follows the forced moves, and draws with column 1."""

forward_pruning = Othello("OOOX/.OXX/.OXO/.O.X")
"""depth=3 wins with a3. forward_prune=2 never tries it, since it looks worst at first, and loses with a4."""


def quiet(state: Marks, ply: int) -> bool:
    """A cutoff test for tic-tac-toe: stop below the root as soon as nobody is about to complete a line."""
    return ply > 0 and not cutoff_test.noisy_moves(state)
