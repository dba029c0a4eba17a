"""Plain searches that share no code with the package, and random games to try it on."""

from math import inf, isclose
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ttt_viz import CHANCE, MAX, MIN


def seeded(examples):
    """Settings for a property test that does the same on every run."""
    return settings(
        max_examples=examples,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )


def sweep(*strategies, sample, wide):
    """Make a property test that tries `sample` examples in the default run, and `wide` with -m slow."""

    def decorate(check):
        @pytest.mark.parametrize("examples", [sample, pytest.param(wide, marks=pytest.mark.slow)])
        def test(examples):
            seeded(examples)(given(*strategies)(check))()

        return test

    return decorate


def seeds(sample, wide):
    """Seeds to parametrize a test by: `sample` of them in the default run, and the rest of `wide` with -m slow."""
    return [*range(sample), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(sample, wide))]


def same(a, b):
    """Equal, but for the rounding of averages."""
    return isclose(a, b, abs_tol=1e-9)


def holds(shown, bound, truth):
    """Whether `shown`, with this bound, says something true of the value `truth`."""
    true_if = {"exact": False, "lower": truth > shown, "upper": truth < shown, "unproven": True}
    return true_if[bound] or same(shown, truth)


def play(game, moves):
    """The state that the moves lead to."""
    state = game.initial
    for move in moves:
        state = game.result(state, move)
    return state


def back_up(game, state, values, random_opponent=False):
    """The value of a state, given {move: value} for all its moves."""
    player = game.to_move(state)
    if player is CHANCE and hasattr(game, "probability"):
        return sum(p * value for move, value in values.items() if (p := game.probability(state, move)))
    if player is CHANCE or (player is MIN and random_opponent):
        return sum(values.values()) / len(values)
    return max(values.values()) if player is MAX else min(values.values())


def minimax(game, state, depth=inf, random_opponent=False):
    """The state's value, by looking at everything."""
    if game.is_terminal(state):
        return game.utility(state)
    if depth <= 0:
        return game.evaluate(state)
    values = {m: minimax(game, game.result(state, m), depth - 1, random_opponent) for m in game.actions(state)}
    return back_up(game, state, values, random_opponent)


def narrated_alphabeta(game, prune_ties=True, window=(-inf, inf)):
    """The textbook's alpha-beta, noting (kind, path, ...) for everything that it does."""
    log = []

    def search(state, path, alpha, beta, alpha_from, beta_from):
        log.append(("enter", path, alpha, beta))
        if game.is_terminal(state):
            log.append(("leaf", path, game.utility(state)))
            return game.utility(state)
        moves, maximises, v = list(game.actions(state)), game.to_move(state) is MAX, None
        while moves:
            move = moves.pop(0)
            score = search(game.result(state, move), (*path, move), alpha, beta, alpha_from, beta_from)
            if v is None or (score > v if maximises else score < v):
                v = score
                log.append(("improve", path, v, move))
            if (v > beta if maximises else v < alpha) or (prune_ties and v == (beta if maximises else alpha)):
                if moves:
                    log.append(("cutoff", path, v, tuple(moves), beta_from if maximises else alpha_from))
                break
            if maximises and v > alpha:
                alpha, alpha_from = v, path
                log.append(("narrow", path, "alpha", v))
            if not maximises and v < beta:
                beta, beta_from = v, path
                log.append(("narrow", path, "beta", v))
        log.append(("return", path, v))
        return v

    search(game.initial, (), *window, None, None)
    return log


def narrated_pvs(game):
    """NegaScout as Reinefeld has it, for whole numbers, but with the whole window for a re-search."""
    log = []

    def search(state, path, alpha, beta):
        log.append(("enter", path, alpha, beta))
        if game.is_terminal(state):
            return game.utility(state)
        sign, best = 1 if game.to_move(state) is MAX else -1, -inf
        own, limit = (alpha, beta) if sign > 0 else (-beta, -alpha)

        def try_move(move, low, high):
            window = (low, high) if sign > 0 else (-high, -low)
            return sign * search(game.result(state, move), (*path, move), *window)

        for i, move in enumerate(game.actions(state)):
            probes = i > 0 and own > -inf
            score = try_move(move, own, own + 1 if probes else limit)
            if probes and own < score < limit:
                log.append(("research", path, sign * score, move))
                score = try_move(move, own, limit)
            best, own = max(best, score), max(own, score)
            if best >= limit:
                break
        return sign * best

    search(game.initial, (), -inf, inf)
    return log


class Spot(NamedTuple):
    """A node of a Graph. Without children it is terminal, and `number` is its utility, not its evaluation."""

    number: float
    player: object = MAX
    children: tuple = ()
    weights: tuple = ()


class Graph:
    """A game on a list of Spots, from the first. Several moves may lead to one spot.

    A state is (spot, mirrored). A mirrored state has its moves the other way round, and odd moves mirror.
    """

    def __init__(self, spots):
        self.spots, self.initial = spots, (0, False)

    def __repr__(self):
        return f"Graph({self.spots})"

    def _index(self, state, move):
        return len(self.spots[state[0]].children) - 1 - move if state[1] else move

    def to_move(self, state):
        return self.spots[state[0]].player

    def actions(self, state):
        return list(range(len(self.spots[state[0]].children)))

    def result(self, state, move):
        return self.spots[state[0]].children[self._index(state, move)], state[1] != move % 2

    def is_terminal(self, state):
        return not self.spots[state[0]].children

    def utility(self, state):
        return self.spots[state[0]].number

    evaluate = utility

    def probability(self, state, move):
        spot = self.spots[state[0]]
        weights = spot.weights or [1] * len(spot.children)
        return weights[self._index(state, move)] / sum(weights)

    def noisy_moves(self, state):
        return [move for move in self.actions(state) if self.result(state, move)[0] % 2]

    def symmetry_key(self, state):
        return state[0]


def graph_of(tree):
    """A Graph from nested lists, in which (evaluation, [children]) is an inner node with an evaluation."""

    class Plain(Graph):
        def result(self, state, move):
            return self.spots[state[0]].children[move], False

    spots = []

    def add(node, player):
        here = len(spots)
        spots.append(None)
        number, below = node if isinstance(node, tuple) else (0, node) if isinstance(node, list) else (node, [])
        spots[here] = Spot(number, player, tuple(add(child, MIN if player is MAX else MAX) for child in below))
        return here

    add(tree, MAX)
    return Plain(spots)


def _spot(random, children, player, infinities):
    number = random.choice(infinities) if infinities and random.random() < 0.15 else random.randint(-3, 3)
    weights = [random.randint(0, 3) for _ in children]
    return Spot(number, player, tuple(children), tuple(weights) if any(weights) else ())


@st.composite
def games(draw, transpositions=False, chance=True, players=(MAX, MIN)):
    """Ragged, tied games, some with infinite values, chance nodes, and players who move twice."""
    random = draw(st.randoms(use_true_random=True))
    size = draw(st.integers(1, 13 if transpositions else 45))
    lucky = chance and draw(st.booleans())
    # +∞ and −∞ have no average, so a game that may be averaged has only one of them.
    infinities = draw(st.sampled_from([(), (inf,), (-inf,)] if chance else [(), (inf, -inf)]))
    children, plies = [[] for _ in range(size)], [0] * size
    for spot in range(1, size):
        parent = random.randrange(spot // 3, spot // 2 + 1) if spot > 3 else random.randrange(spot // 3 + 1)
        children[parent].append(spot)
        plies[spot] = plies[parent] + 1
    if transpositions:
        for spot in range(size - 3):
            children[spot] += random.choices(range(spot + 1, size), k=random.randint(0, 2))
            random.shuffle(children[spot])

    def mover(spot):
        if lucky and random.random() < 0.25:
            return CHANCE
        return random.choice(players) if random.random() < 0.2 else players[plies[spot] % len(players)]

    return Graph([_spot(random, children[spot], mover(spot), infinities) for spot in range(size)])


def any_games(transpositions=False):
    """With chance nodes, or with both infinities."""
    return games(transpositions) | games(transpositions, chance=False)


windows = st.sampled_from([(-inf, inf), (-inf, inf), (-1, 1), (0, 1), (-inf, 0), (1, inf), (-2, 2.5), (-3, -2)])
orders = st.sampled_from([None, "reversed", "evaluation", "random", "best", "worst", lambda state, moves: moves[::-1]])
caches = st.sampled_from([False, True, "symmetry"])
depths = st.none() | st.integers(1, 5)


@st.composite
def searches(draw, extras=True):
    """(the name of a search, a game, options) with the options mixed freely."""
    name = draw(
        st.sampled_from(["alphabeta", "alphabeta", "pvs", "pvs", "deepen", "minimax", "expectimax", "max_search"])
    )
    shared = draw(st.booleans())
    choices = {"max_search": games(shared, players=(MAX,)), "expectimax": games(shared)}
    game = draw(choices.get(name, any_games(shared)))
    options = {"depth": draw(depths), "cache": draw(caches), "order": draw(orders)}
    if name == "deepen" and draw(st.booleans()):
        options["algorithm"] = "pvs"
    if name in ("alphabeta", "pvs", "deepen"):
        options.update(prune_ties=draw(st.booleans()), window=draw(windows))
    if name == "alphabeta" and draw(st.booleans()):
        options["fail_hard"] = True
    if name == "max_search" and draw(st.booleans()):
        options["upper_bound"] = max(3, *(spot.number for spot in game.spots))
    if extras:
        options["forward_prune"] = draw(st.sampled_from([None, None, 1, 2]))
        if options["depth"] and draw(st.booleans()):
            options.update(quiescence=draw(st.booleans()), singular=draw(st.sampled_from([None, 1, 3])))
        if name == "deepen" and draw(st.booleans()):
            options["max_nodes"] = draw(st.integers(25, 60))
            options.update(quiescence=False, singular=None)  # So that depth 1 fits the budget.
    return name, game, options
