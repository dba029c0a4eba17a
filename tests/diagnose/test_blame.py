"""Code that is handed a game or a tree is drawn truly or refused, and is blamed only for what it does wrong."""

import random
from collections import namedtuple
from math import inf

import pytest

import ttt_viz as tv
from tests.diagnose import correct
from tests.diagnose.own_boards import score_of
from tests.diagnose.wrong import PAIRED, ROOT_LOOP, program
from tests.view.player.legibility import faults
from ttt_viz.view.trace import summary_of


def on_a_board(rows, player):
    if (score := score_of([rows[r][c] for r in range(3) for c in range(3)], 1, -1)) is not None:
        return score
    values = []
    for r, c in [(r, c) for r in range(3) for c in range(3) if rows[r][c] == 0]:
        after = [row[:] for row in rows]
        after[r][c] = player
        values.append(on_a_board(after, -player))
    return (max if player == 1 else min)(values)


def on_a_row(row, index=0, ply=0):
    if ply == 3:
        return row[index]
    return (min if ply % 2 else max)(on_a_row(row, 2 * index + k, ply + 1) for k in (0, 1))


def on_a_pile(pile):
    return max((-on_a_pile(each) for each in pile.options()), default=-1)


def by_playouts(game):
    def playout(state):
        while not game.is_terminal(state):
            state = game.result(state, random.choice(list(game.actions(state))))
        return game.utility(state)

    return max(game.actions(game.initial), key=lambda m: sum(playout(game.result(game.initial, m)) for _ in range(5)))


@pytest.mark.parametrize(
    ("search", "game", "words"),
    [
        (lambda rows: on_a_board(rows, 1), [[1, -1, 0], [0, 1, 0], [0, -1, 0]], r"lambda: on_a_board\("),
        (lambda rows: on_a_board(rows, 1), [[1, -1, 1], [-1, 1, -1], [-1, 1, 0]], r"lambda: on_a_board\("),
        (lambda rows: on_a_board(rows, -1), [[1, 1, 1], [-1, -1, 0], [0, 0, 0]], r"lambda: on_a_board\("),
        (on_a_row, [3, 5, 6, 9, 1, 2, 0, -1], r"lambda: on_a_row\("),
        (on_a_pile, object(), r"lambda: on_a_pile\("),
        (lambda game: on_a_row([1] * 8), tv.TicTacToe(), r"lambda: on_a_row\("),
        (by_playouts, tv.TicTacToe(), "single lines"),
    ],
)
def test_what_would_be_drawn_falsely_is_refused(search, game, words):
    with pytest.raises(ValueError, match=words):
        tv.watch(search, game)


@pytest.mark.usefixtures("trees_to_try")
def test_a_search_that_goes_down_by_paths_is_checked_but_drawn_only_by_its_calls():
    def by_path(tree, path=()):
        node = tree
        for index in path:
            node = node[index]
        if not isinstance(node, list):
            return node
        return (min if len(path) % 2 else max)(by_path(tree, (*path, index)) for index in range(len(node)))

    with pytest.raises(ValueError, match="lambda: by_path"):
        tv.watch(by_path, [[8, 2], [5, 6]])
    assert tv.watch(lambda: by_path([[8, 2], [5, 6]])).stats == tv.minimax([[8, 2], [5, 6]]).stats
    assert tv.check(by_path, "minimax").ok


@pytest.mark.parametrize(
    ("search", "words"),
    [
        (lambda rows: on_a_board(rows, 1), "tv.check(lambda: on_a_board("),
        (on_a_row, "tv.check(lambda: on_a_row("),
        (on_a_pile, "tv.check(lambda: on_a_pile("),
        (lambda game: on_a_row([1] * 8), "tv.check(lambda: on_a_row("),
        (by_playouts, "Monte Carlo"),
    ],
)
def test_what_cannot_be_driven_is_not_blamed(search, words):
    report = tv.check(search, "minimax")
    assert (report.ok, report.problem, report.mistake) == (False, "cannot test", None)
    assert words in report.sentence


MIN_CUTOFF, MAX_CUTOFF = "if v <= alpha:\n            return v", "if v >= beta:\n            return v"
MAX_CALL = "max_value(game, game.result(state, move), alpha, beta)"


@pytest.mark.parametrize(
    ("change", "mistake"),
    [
        ((MIN_CUTOFF, "if v <= alpha:\n            return beta"), "cutoff returns the wrong bound"),
        ((MAX_CUTOFF, "if v >= beta:\n            return alpha"), "cutoff returns the wrong bound"),
        ((MAX_CALL, MAX_CALL.replace("max", "min")), "MIN calls MIN"),
        (("beta = min(beta, v)", "alpha = max(alpha, v)"), "wrong bound updated"),
    ],
)
@pytest.mark.usefixtures("trees_to_try")
def test_a_mistake_gets_its_own_name(change, mistake):
    report = tv.check(program(PAIRED, change))
    assert report.mistake == mistake, report
    assert (" enters " in repr(report)) == (mistake == "wrong bound updated")


def test_a_swapped_window_moves_no_bound_of_the_parent():
    search = program(PAIRED, (MAX_CALL, MAX_CALL.replace("alpha, beta", "beta, alpha")))
    trace = tv.watch(search, [[3, 5], [2, 9]])
    assert [(e.path, e.side, e.value) for e in trace.events if type(e).__name__ == "Narrow"] == [((), "alpha", 3)]
    assert (trace.nodes[2].alpha, trace.nodes[2].beta) == (inf, -inf)


ONE_DEPTH = """
def value(node, depth, alpha, beta, top):
    if depth == 0:
        return node.value
    v = -1000 if top else 1000
    for child in node.children:
        v = (max if top else min)(v, value(child, depth - 1, alpha, beta, not top))
        alpha, beta = (max(alpha, v), beta) if top else (alpha, min(beta, v))
        if alpha >= beta:
            break
    return v

def search(node, depth=3):
    return value(node, depth, -1000, 1000, True)
"""
AS_LISTS = ("node.value", "node"), ("node.children", "node")


@pytest.mark.parametrize("options", [{}, {"depth": 3}])
@pytest.mark.parametrize("form", [(), AS_LISTS])
@pytest.mark.usefixtures("trees_to_try")
def test_a_search_for_trees_of_one_depth_is_tried_on_those(form, options):
    report = tv.check(program(ONE_DEPTH, *form), **options)
    assert report.ok and "all lie 3 plies deep" in report.sentence, report
    assert tv.check(program(ONE_DEPTH, *form, ("min(beta, v)", "beta")), **options).problem == "prunes too little"


@pytest.mark.usefixtures("trees_to_try")
def test_in_a_game_the_missing_test_for_its_end_comes_after_other_faults():
    in_a_game = (
        ("def value(node", "def value(game, node"),
        ("node.value", "game.evaluate(node)"),
        ("child in node.children", "move in game.actions(node)"),
        ("value(child,", "value(game, game.result(node, move),"),
        ("search(node", "search(game"),
        ("value(node, depth, -", "value(game, game.initial, depth, -"),
    )
    assert tv.check(program(ONE_DEPTH, *in_a_game, ("min(beta, v)", "beta")), depth=3).problem == "prunes too little"
    report = tv.check(program(ONE_DEPTH, *in_a_game), depth=3)
    assert not report.ok and "end of the game" in " ".join(repr(report).split())


def test_a_root_that_returns_only_a_move_has_an_inferred_value():
    trace = tv.watch(correct.root_loop, [[3, 12], [2, 4]])
    assert (trace.value, trace.move, summary_of(trace).details) == (3, 0, ("the root's value is inferred",))
    assert summary_of(tv.watch(correct.paired, [[3, 12], [2, 4]])).details == ()


def test_watch_takes_an_agents_class():
    class Agent:
        def getAction(self, state):
            return max(state.getLegalActions(0), key=lambda action: state.generateSuccessor(0, action).getScore())

    assert tv.watch(Agent, [1, 3, 2]).move == tv.watch(Agent(), [1, 3, 2]).move == 1


@pytest.mark.parametrize(("name", "kind"), [("expectimax", "chance"), ("minimax", "min")])
@pytest.mark.parametrize("game", [[[4, 4], [2, 2]], tv.TicTacToe("XOX/OX./O..")], ids=["tree", "game"])
def test_tied_nodes_are_drawn_as_what_the_function_does_there(name, kind, game):
    combine = {"expectimax": "sum(values) / len(values)", "minimax": "min(values)"}[name]
    search = program(f"""
import ttt_viz as tv
def search(game):
    def value(state):
        if game.is_terminal(state):
            return game.utility(state)
        values = [value(game.result(state, move)) for move in game.actions(state)]
        if game.to_move(state) is tv.MAX:
            return max(values)
        return {combine}
    return value(game.initial)
""")
    assert {node.kind for node in tv.watch(search, game).children} - {"terminal"} == {kind}


Throw = namedtuple("Throw", "to_move score roll")


class Dice:
    initial = Throw("A", 0, 1)
    to_move = staticmethod(lambda state: state.to_move)
    actions = chances = staticmethod(lambda state: [1, 2])
    result = staticmethod(lambda s, move: Throw("B" if s.to_move == "A" else "A", s.score + move * s.roll, None))
    terminal_test = staticmethod(lambda state: state.score > 4)
    utility = staticmethod(lambda state, player: state.score if player == "A" else -state.score)
    outcome = staticmethod(lambda state, chance: state._replace(roll=chance))
    probability = staticmethod(lambda chance: chance / 3)


def test_users_functions_get_the_states_of_their_own_stochastic_game():
    seen = set()

    def score(state, *_):
        seen.add(type(state))
        return state.score

    assert tv.minimax(Dice(), depth=1, evaluate=score).value == 2
    assert tv.minimax(Dice(), depth=1, evaluate=tv.Evaluation({"score": (2, score)})).value == 4
    assert tv.minimax(Dice(), cutoff_test=score, evaluate=score).value == 2
    assert tv.minimax(Dice(), depth=1, evaluate=score, quiescence=lambda state: () * score(state)).value == 2
    assert seen == {Throw}


def test_expectiminimax_by_the_books_methods_is_drawn_like_our_own():
    def search(game):
        def choose(state):
            assert type(state) is Throw
            return (max if state.to_move == "A" else min)(roll(game.result(state, a)) for a in game.actions(state))

        def roll(state):
            assert type(state) is Throw
            if game.terminal_test(state):
                return game.utility(state, "A")
            return sum(game.probability(c) * choose(game.outcome(state, c)) for c in game.chances(state))

        return choose(game.initial)

    mine, right = tv.watch(search, Dice()), tv.minimax(Dice())
    assert [(n.path, n.kind) for n in mine.nodes] == [(n.path, n.kind) for n in right.nodes]
    assert mine.value == pytest.approx(right.value)


def test_a_search_that_expects_two_children_is_told_that_there_may_be_any_number():
    report = tv.check(lambda tree: max(tree[0], tree[1]))
    assert (report.problem, report.mistake) == ("error", None) and "any number of children" in repr(report)


def test_the_report_as_text():
    assert repr(tv.check(program(ROOT_LOOP, ("top, inf)", "-inf, inf)")))).splitlines()[:3] == [
        "Not ok: prunes too little (window reset at the root).",
        "On [2, [1, 3]], your search gives the right answer, but visits the leaf 3 under B needlessly.",
        "Your search enters the MIN node B with α = −∞, β = +∞, not with α = 2, β = +∞.",
    ]


@pytest.mark.usefixtures("trees_to_try")
def test_a_saved_report_has_its_verdict(tmp_path):
    report = tv.check(program(PAIRED, ("v = -inf", "v = 0")))
    for name in ("a.html", "a.svg"):
        report.save(tmp_path / name)
        assert "Not ok: wrong value (best starts at zero)." in (tmp_path / name).read_text(encoding="utf-8")


@pytest.mark.usefixtures("trees_to_try")
def test_a_saved_report_is_whole_on_a_phone(open_saved):
    page = open_saved(tv.check(program(PAIRED, ("v = -inf", "v = 0"))), viewport={"width": 390, "height": 844})
    assert faults(page, 2, writing=12, target=40) == []
    assert page.locator(".report").evaluate("words => words.scrollHeight <= words.clientHeight")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
