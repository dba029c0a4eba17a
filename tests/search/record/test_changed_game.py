"""A trace shows what was searched, or says that the game has changed."""

import random
from types import SimpleNamespace

import numpy as np
import pytest

import ttt_viz as tv

RULES = {"most": 2}


class Heaps:
    """The state is [stones, sign], where the sign is 1 if MAX is to move."""

    def __init__(self, start):
        self.initial, self.prizes, self.calls = start, {1: -1, -1: 1}, 0

    def to_move(self, state):
        return tv.MAX if state[1] == 1 else tv.MIN

    def actions(self, state):
        return range(1, min(RULES["most"], state[0]) + 1)

    def result(self, state, move):
        self.calls += 1
        return [state[0] - move, -state[1]]

    def is_terminal(self, state):
        return state[0] <= 0

    def utility(self, state):
        return self.prizes[state[1]] * RULES.get("stake", 1)

    def state_name(self, state):
        return f"{state[0]} left"


def names(trace):
    return [node.name for node in trace.nodes]


AS_SEARCHED = ["2 left", "1 left", "0 left", "0 left"]


@pytest.mark.parametrize(
    "change",
    [
        lambda game: setattr(game, "initial", [9, 1]),
        lambda game: game.initial.__setitem__(0, 9),
        lambda game: game.prizes.update({1: 5}),
        lambda game: setattr(game, "prizes", None),
        tv.minimax,
    ],
)
@pytest.mark.parametrize("start", [list, np.array])
@pytest.mark.parametrize("wrap", [lambda game: game, lambda game: tv.Position(game, game.initial)])
def test_it_shows_what_was_searched(change, start, wrap):
    game = Heaps(start([2, 1]))
    trace = tv.minimax(wrap(game))
    change(game)
    assert names(trace) == AS_SEARCHED


def test_a_built_in_game_too():
    game = tv.TicTacToe("XO./XO./...")
    trace = tv.alphabeta(game)
    game.initial = tv.TicTacToe().initial
    assert trace._repr_html_() == tv.alphabeta(tv.TicTacToe("XO./XO./..."))._repr_html_()


def test_a_watched_search_too():
    def search(game, state):
        if game.is_terminal(state):
            return game.utility(state)
        pick = max if game.to_move(state) is tv.MAX else min
        return pick([search(game, game.result(state, move)) for move in game.actions(state)])

    game = Heaps([2, 1])
    trace = tv.watch(lambda game: search(game, game.initial), game)
    game.initial[0] = 9
    assert names(trace) == AS_SEARCHED


class Pile:
    def __init__(self, *parts):
        self.parts = list(parts)

    def __getitem__(self, index):
        return self.parts[index]


def test_a_state_that_is_an_object_too():
    game = Heaps(Pile(2, 1))
    trace = tv.minimax(game)
    game.initial.parts[0] = 9
    assert names(trace) == AS_SEARCHED
    assert game.initial.parts == [9, 1]


STEP = 1
SETTINGS = SimpleNamespace(step=1)


class Config:
    step = 1


def helper():
    return 1


def stepping(step):
    """A game whose moves take away so many times as much as `step()` says."""

    class Stepping(Heaps):
        def result(self, state, move):
            return [state[0] - move * step(), -state[1]]

    return Stepping([2, 1])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("step", "change"),
    [
        (lambda: STEP, lambda patch: patch.setitem(globals(), "STEP", 5)),
        (lambda: RULES["most"] - 1, lambda patch: patch.setitem(RULES, "most", 6)),
        (lambda: SETTINGS.step, lambda patch: patch.setattr(SETTINGS, "step", 5)),
        (lambda: Config.step, lambda patch: patch.setattr(Config, "step", 5)),
        (lambda: helper(), lambda patch: patch.setitem(globals(), "helper", lambda: 5)),
    ],
    ids=["global", "entry", "attribute", "class", "function"],
)
@pytest.mark.parametrize(
    "run",
    [tv.minimax, tv.mcts, lambda game: tv.match(game, "random", "random", games=4)],
)
def test_a_variable_outside_the_game_may_change_too(run, step, change, monkeypatch):
    expected, later = run(stepping(step))._repr_html_(), run(stepping(step))
    change(monkeypatch)
    assert later._repr_html_() == expected
    assert step() == 5


def test_an_evaluation_that_has_changed_shows_the_terms_that_it_had():
    scale = [1]
    evaluation = tv.Evaluation({"stones": (1, lambda state: scale[0] * state[0])})
    trace = tv.minimax(Heaps([5, 1]), depth=1, evaluate=evaluation)
    scale[0] = 7
    assert "1 × stones (4) = 4" in repr(tv.picture(trace, step=2))


def test_a_change_that_cannot_be_undone_is_refused(tmp_path):
    (stake := tmp_path / "stake").write_text("1")
    game = Heaps([2, 1])
    game.utility = lambda state: -state[1] * int(stake.read_text())
    trace = tv.minimax(game)
    stake.write_text("10")
    with pytest.raises(ValueError, match="has changed since this search"):
        trace._repr_html_()
    assert trace.value == 1


def test_slots_and_attributes_of_the_class_are_kept():
    class Stepping(Heaps):
        __slots__ = ("label",)
        steps = {1: 1, 2: 2}  # noqa: RUF012

        def result(self, state, move):
            return [state[0] - self.steps[move], -state[1]]

        def state_name(self, state):
            return f"{state[0]} {self.label}"

    game = Stepping([2, 1])
    game.label = "left"
    trace = tv.minimax(game)
    Stepping.steps[2], game.label = 50, "gone"
    assert names(trace) == AS_SEARCHED


@pytest.mark.filterwarnings("error")
def test_utilities_that_do_not_repeat_are_no_change():
    game, scores = Heaps([2, 1]), [3, 5]
    game.utility = lambda _: scores.pop()
    assert names(tv.minimax(game)) == AS_SEARCHED

    game = Heaps([2, 1])
    dice = random.Random(0)
    game.utility = lambda _: dice.random()
    assert names(tv.minimax(game)) == AS_SEARCHED
