"""Monte Carlo tree search: UCT, in the four phases of the textbook.

A *rollout* plays a game to its end at random. Its *result* is 1 if MAX wins, 0 if MIN wins, and ½ for a draw. Each
node counts the N rollouts that went through it, and U, how many of those were won by the player who moved into it.

    UCB1(n) = U(n) / N(n)  +  C · √(ln N(parent) / N(n))
              exploitation    exploration

A seed must give the same search in every release. So the only source of chance is `Random.random`, which is asked
once for each move of chance and each move of a rollout. Moves are added in the game's order, and of equal UCB1s the
first is taken.

>>> import ttt_viz as tv
>>> MCTS(tv.TicTacToe("XX./OO./...")).search(iterations=100).move
3
"""

from math import log, sqrt
from random import Random

from ..core.chance import drawn
from ..core.game import CHANCE, MAX, Bounds, Game, Move, Player, State, in_order, probabilities


class Node:
    """A state in the search tree. `index` tells which of its parent's moves leads to it."""

    __slots__ = ("children", "counts_for", "index", "move", "moves", "parent", "player", "state", "visits", "wins")

    def __init__(self, game: Game, state: State, parent: "Node | None" = None, index: int = 0) -> None:
        self.state, self.parent, self.index = state, parent, index
        self.move = parent.moves[index] if parent else None
        self.player: Player | None = None if game.is_terminal(state) else game.to_move(state)
        self.moves: tuple[Move, ...] = in_order(game.actions(state)) if self.player else ()
        self.children: dict[int, Node] = {}
        self.wins, self.visits = 0.0, 0
        # Chance wins nothing, so its outcomes go on counting for the player who moved last.
        self.counts_for: Player | None = MAX
        if parent:
            self.counts_for = parent.counts_for if parent.player is CHANCE else parent.player


class MCTS:
    """Grows a tree towards the moves that have won most, and now and then tries the others."""

    def __init__(self, game: Game, exploration: float = sqrt(2), seed: int = 0, bounds: Bounds = (-1, 1)) -> None:
        self.game, self.exploration, self.bounds = game, exploration, bounds
        self.random = Random(f"mcts {seed}").random  # Random(0) would long shun the first of four moves.
        self.root = Node(game, game.initial)

    def search(self, iterations: int) -> Node:
        """The root's most visited child. Of several, it is the one with the most wins."""
        for _ in range(iterations):
            self.iterate()
        return max(self.root.children.values(), key=lambda child: (child.visits, child.wins))

    def iterate(self) -> None:
        leaf, untried = self.select(self.root)
        child = leaf if untried is None else self.expand(leaf, untried)
        result = self.simulate(child.state)
        self.back_propagate(result, child)

    def select(self, node: Node) -> tuple[Node, int | None]:
        """Go down until the game is over, or a move is not in the tree yet: the node there, and that move's index."""
        while node.player:
            if node.player is CHANCE:
                index = self.roll(node.state, node.moves)
            elif len(node.children) < len(node.moves):
                index = len(node.children)
            else:
                scores = self.ucb1(node)
                index = scores.index(max(scores))
            if index not in node.children:
                return node, index
            node = node.children[index]
        return node, None

    def ucb1(self, parent: Node) -> list[float]:
        """The UCB1 of each of the parent's children."""
        c, log_parent = self.exploration, log(parent.visits)
        return [n.wins / n.visits + c * sqrt(log_parent / n.visits) for n in parent.children.values()]

    def expand(self, leaf: Node, index: int) -> Node:
        leaf.children[index] = Node(self.game, self.play(leaf.state, leaf.moves[index]), leaf, index)
        return leaf.children[index]

    def simulate(self, state: State) -> float:
        """The result of one rollout."""
        game = self.game
        while not game.is_terminal(state):
            moves = in_order(game.actions(state))
            move = moves[self.roll(state, moves)] if game.to_move(state) is CHANCE else self.policy(state, moves)
            state = self.play(state, move)
        return self.result(game.utility(state))

    def back_propagate(self, result: float, node: Node | None) -> None:
        while node:
            node.visits += 1
            node.wins += result if node.counts_for is MAX else 1 - result
            node = node.parent

    def policy(self, state: State, moves: tuple[Move, ...]) -> Move:
        """A player's move in a rollout."""
        return moves[int(self.random() * len(moves))]

    def roll(self, state: State, moves: tuple[Move, ...]) -> int:
        """The index of chance's move."""
        return drawn(self.random(), probabilities(self.game, state, moves) or [1 / len(moves)] * len(moves))

    def play(self, state: State, move: Move) -> State:
        return self.game.result(state, move)

    def result(self, utility: float) -> float:
        """A utility as a share of a win for MAX."""
        least, most = self.bounds
        return (utility - least) / (most - least)
