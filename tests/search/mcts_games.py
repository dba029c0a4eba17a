"""Games and an independent UCT, for the tests of Monte Carlo tree search."""

import math
import random
from collections import Counter

import ttt_viz as tv


class Pig:
    """Roll for 1 or 3 more points and move again, or bust; or hold. It has chance, and players who move twice."""

    initial = ("choose", 0, (0, 0), 0, 0)

    def to_move(self, state):
        return tv.CHANCE if state[0] == "roll" else (tv.MAX, tv.MIN)[state[1]]

    def actions(self, state):
        return ["bust", 1, 3] if state[0] == "roll" else ["roll", "hold"]

    def probability(self, state, move):
        return {"bust": 0.25, 1: 0.5, 3: 0.25}[move]

    def result(self, state, move):
        _, who, scores, pot, turns = state
        if move in ("roll", 1, 3):
            return ("roll", who, scores, pot, turns) if move == "roll" else ("choose", who, scores, pot + move, turns)
        scores = tuple(score + pot * (move == "hold" and i == who) for i, score in enumerate(scores))
        return "choose", 1 - who, scores, 0, turns + 1

    def is_terminal(self, state):
        return state[4] == 4

    def utility(self, state):
        return max(-6, min(6, state[2][0] - state[2][1]))


def uct(game, iterations, c, seed, least, most):
    """By recursion, with tables by path and no tree. It gives {path: (wins, visits)} for all but the root."""
    rng, visits, wins = random.Random(f"mcts {seed}"), Counter(), Counter()

    def by_chance(state, moves):
        u = rng.random()
        for move in moves:
            u -= game.probability(state, move) if hasattr(game, "probability") else 1 / len(moves)
            if u < 0:
                break
        return move

    def playout(state):
        if game.is_terminal(state):
            return (game.utility(state) - least) / (most - least)
        moves = list(game.actions(state))
        move = by_chance(state, moves) if game.to_move(state) is tv.CHANCE else moves[int(rng.random() * len(moves))]
        return playout(game.result(state, move))

    def visit(state, path, mover):
        if game.is_terminal(state) or (path and not visits[path]):
            result = playout(state)
        else:
            turn, moves = game.to_move(state), list(game.actions(state))

            def score(move):
                n = visits[*path, move]
                return wins[*path, move] / n + c * math.sqrt(math.log(visits[path]) / n) if n else math.inf

            move = by_chance(state, moves) if turn is tv.CHANCE else max(moves, key=score)
            result = visit(game.result(state, move), (*path, move), mover if turn is tv.CHANCE else turn)
        visits[path] += 1
        wins[path] += 1 - result if mover is tv.MIN else result
        return result

    for _ in range(iterations):
        visit(game.initial, (), tv.MAX)
    return {path: (wins[path], n) for path, n in visits.items() if path}
