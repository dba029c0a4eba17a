"""Small games for trying the searches' limits."""

from ttt_viz import MAX, MIN


class Count:
    """Players add 1 or 2 until `goal` is reached; whoever reaches it wins. With `wrap` it never is."""

    def __init__(self, goal=5, wrap=None, steps=(1, 2)):
        self.initial, self.goal, self.wrap, self.steps = (0, True), goal, wrap, steps

    def to_move(self, state):
        return MAX if state[1] else MIN

    def actions(self, state):
        return self.steps

    def result(self, state, move):
        return (state[0] + move) % (self.wrap or 10**9), not state[1]

    def is_terminal(self, state):
        return state[0] >= self.goal

    def utility(self, state):
        return -1 if state[1] else 1


def count_with(goal=5, **methods):
    """A Count with some methods replaced, or added."""
    game = Count(goal)
    vars(game).update(methods)
    return game
