import random

import pytest

import ttt_viz as tv
from tests.diagnose import correct
from tests.diagnose.wrong import DEPTH, FAIL_HARD, GLOBALS, LISTS, NEGAMAX, PAIRED, ROOT_LOOP, WRONG, asks_for, program
from ttt_viz.view.trace import summary_of

pytestmark = pytest.mark.usefixtures("trees_to_try")


def leaves(node):
    return sum(map(leaves, node)) if isinstance(node, list) else 1


def true_value(node, choose=max):
    return choose(true_value(c, min if choose is max else max) for c in node) if isinstance(node, list) else node


@pytest.mark.parametrize(
    ("search", "options"),
    [
        *((search, {}) for search in correct.ALPHABETA),
        *((search, {"algorithm": "minimax"}) for search in correct.MINIMAX),
        *((search, {"algorithm": "expectimax"}) for search in correct.EXPECTIMAX),
        *((search, {"depth": 3}) for search in correct.DEPTH_LIMITED),
        (lambda game: correct.counts_down(game, 1), {"depth": 1}),
        (lambda game: tv.alphabeta(game), {}),
    ],
)
def test_correct_code_passes(search, options):
    report = tv.check(search, **options)
    assert (report.ok, report.tree, report.mistake, report.problem) == (True, None, None, None), report
    assert "pruning is unchecked" not in repr(report)


@pytest.mark.parametrize("entry", WRONG, ids=lambda entry: str(entry[0]))
def test_every_mistake_is_caught_by_name_on_a_small_tree(entry):
    mistake, problem, search, *options = entry
    report = tv.check(search, **dict(*options))
    assert (report.ok, report.problem, report.mistake) == (False, problem, mistake), report
    assert leaves(tree := report.tree.to_list()) <= 8
    if not options:
        assert report.expected.value == true_value(tree)
        assert problem != "wrong value" or report.trace.value != true_value(tree)
        assert problem != "wrong move" or report.trace.move != report.expected.move
        assert problem != "prunes too little" or report.trace.stats.nodes > report.expected.stats.nodes


def test_the_tree_shows_the_problem_when_the_student_tries_it():
    search = program(ROOT_LOOP, ("found > top", "found >= top"))
    tree = tv.check(search).tree
    assert true_value(tree.to_list()[search(tree)], min) < true_value(tree.to_list())


@pytest.mark.parametrize(
    "search",
    [
        # Each looks like a known mistake on the smallest tree, and is none.
        program(PAIRED, ("v = -inf", "v = -5")),
        program(PAIRED, ("v = -inf", "v = 0"), ("if v >= beta", "if v >= beta + 3")),
        program(LISTS, ("for child in node:", "for child in node[:2]:")),
        program(PAIRED, ("if v <= alpha", "if v <= alpha - 2")),
        program(PAIRED, ("if v <= alpha", "if v <= alpha + 1")),
        program(ROOT_LOOP, ("found > top", "found >= top - 1")),
        program(LISTS, ("best = min(", "alpha = min(")),
        program(FAIL_HARD, ("lo = score", "pass")),
    ],
)
def test_a_mistake_is_named_only_if_it_fits_every_tree(search):
    report = tv.check(search)
    assert (report.ok, report.mistake) == (False, None), report
    assert report.sentence.startswith(("Your search", "On "))


@pytest.mark.parametrize("algorithm", ["alphabeta", "minimax", "expectimax"])
@pytest.mark.parametrize("answer", [None, 0, (0, None), (None, None), float("-inf")])
def test_a_function_that_is_yet_to_be_written_has_no_named_mistake(answer, algorithm):
    report = tv.check(lambda tree: answer, algorithm)
    assert (report.ok, report.mistake) == (False, None), report


@pytest.mark.parametrize("window", ["inf, -inf", "0, 0"])
def test_a_window_that_starts_closed_is_shown_and_the_loop_is_not_blamed(window):
    report = tv.check(program(LISTS, ("tree, -inf, inf", f"tree, {window}")))
    assert report.mistake is None
    assert report.sentence.startswith("Your search enters the root with")


WALKERS = """
def leaves(node):
    return sum(leaves(child) for child in node) if isinstance(node, list) else 1

def show(node):
    for child in node if isinstance(node, list) else ():
        show(child)

def plain(node, maximizing):
    return node if isinstance(node, int) else (max if maximizing else min)(plain(c, not maximizing) for c in node)
"""


@pytest.mark.parametrize(
    "change",
    [
        ("break  # low", "leaves(node); break"),
        ("lambda tree: alphabeta(tree, -inf, inf, True)", "lambda t: (alphabeta(t, -inf, inf, True), show(t))[0]"),
        ("lambda tree: alphabeta(tree, -inf, inf, True)", "lambda t: leaves(t) and alphabeta(t, -inf, inf, True)"),
    ],
)
def test_counting_or_printing_the_tree_is_not_searching_it(change):
    search = program(WALKERS + LISTS, change)
    assert (report := tv.check(search)).ok, report
    assert "pruned all" in repr(report)
    trace = tv.watch(search, [[10, 8], [4, 50]])
    assert ([node.value for node in trace.nodes], trace.pruned) == ([8, 8, 10, 8, 4, 4], [(1, 1)])


def test_calling_minimax_by_a_slip_is_searching():
    search = program(WALKERS + LISTS, ("alphabeta(child, alpha, beta, True)", "plain(child, True)"))
    assert tv.check(search).problem == "prunes too little"


def test_values_may_be_written_into_the_nodes():
    def fill(node, maximizing=True):
        for child in node.children:
            fill(child, not maximizing)
        if node.children:
            node.value = (max if maximizing else min)(child.value for child in node.children)
        return node.value

    assert (report := tv.check(fill, "minimax")).ok, report


def test_a_board_is_asked_as_python_chess_allows():
    def value(board):
        if board.is_game_over(claim_draw=True) or board.legal_moves.count() == 0:
            return board.scoring()
        best = -999
        for move in board.legal_moves:
            board.push(move)
            best = max(best, -value(board))
            board.pop()
        return best

    assert (report := tv.check(value, "minimax")).ok, report


def test_a_tie_rule_can_be_demanded():
    assert tv.check(correct.paired, prune_ties=True).ok
    assert tv.check(correct.methods, prune_ties=False).ok
    assert tv.check(correct.fail_hard_strict, prune_ties=False).ok
    eager, lazy = tv.check(correct.paired, prune_ties=False), tv.check(correct.methods, prune_ties=True)
    assert (eager.problem, lazy.problem) == ("prunes too much", "prunes too little")
    assert eager.mistake == lazy.mistake == "other tie rule"


@pytest.mark.parametrize(("sign", "rule"), [("=", "prunes on ties"), ("", "does not prune on ties")])
def test_the_right_search_is_shown_with_the_student_s_tie_rule(sign, rule):
    search = program(ROOT_LOOP, ("top, inf)", "-inf, inf)"), (">=", f">{sign}"), ("<=", f"<{sign}"))
    assert rule in summary_of(tv.check(search).expected).details


def test_each_algorithm_is_held_to_its_own_answer():
    assert tv.check(correct.one_liner).mistake == "no pruning"
    assert tv.check(correct.lists_minimax).mistake == "no pruning"
    assert tv.check(correct.lists_minimax, "expectimax").problem == "wrong value"
    assert tv.check(correct.lists_expectimax, "minimax").problem == "wrong value"


def test_probabilities_have_to_be_used_once_they_are_asked_for():
    def search(game):
        def value(state):
            if game.is_terminal(state):
                return game.utility(state)
            values = [value(game.result(state, move)) for move in game.actions(state)]
            return max(values) if game.to_move(state) is tv.MAX else sum(values) * game.probability(state, 0)

        return value(game.initial)

    assert tv.check(search, "expectimax").problem == "wrong value"


@pytest.mark.parametrize(
    ("search", "problem", "words"),
    [
        (program(PAIRED, ("    v = +inf\n", "    while True: pass\n")), "error", "endless loop"),
        (program(LISTS, ("(child,", "(node,")), "error", "no end"),
        (program(NEGAMAX, ("max(a,", "max(alpha,")), "error", "NameError"),
        (program(PAIRED, ("    return max_value(game, game.i", "    max_value(game, game.i")), "wrong", "None"),
        (lambda game: program(DEPTH)(game, 2), "wrong value", "depth="),
        (lambda node: node.is_leaf(), "cannot test", "the game has no 'is_leaf'"),
    ],
)
def test_what_is_not_a_known_mistake_is_explained(search, problem, words, monkeypatch):
    monkeypatch.setattr("ttt_viz.diagnose.calls.tracer.MAX_FRAMES", 60)
    report = tv.check(search)
    assert report.problem.startswith(problem)
    assert words in repr(report)
    assert report.mistake is None


@pytest.mark.parametrize(
    ("test", "words"), [('== "MAX"', "a player with 'MAX'"), ("!= -1", "a player with -1"), ("", "gives tv.MAX")]
)
def test_a_wrong_name_for_a_player_is_given_as_the_cause(test, words):
    report = tv.check(asks_for(test), "minimax")
    assert report.mistake == "players do not alternate"
    assert words in repr(report)


def test_a_move_that_cannot_be_read_is_not_vouched_for():
    report = tv.check(lambda tree: (correct.on_lists(tree), correct.lists_index(tree) + 1), "minimax")
    assert "The rest of what it returns is unchecked" in report.sentence


def test_the_facts_give_the_estimates_that_they_rest_on():
    report = tv.check(lambda game: correct.counts_down(game, 2), depth=1)
    (guess,) = (node for node in report.expected.nodes if node.kind == "evaluated")
    assert f"(where {guess.name} is estimated at {guess.value})" in repr(report)


def test_pruning_that_cannot_be_seen_is_not_vouched_for():
    class Node:
        def __init__(self, spec):
            self.kids, self.score = ([Node(kid) for kid in spec], None) if isinstance(spec, list) else ([], spec)

    def search(node, sign=1):
        return max(-search(kid, -sign) for kid in node.kids) if node.kids else sign * node.score

    assert "pruning is unchecked" in repr(tv.check(lambda tree: search(Node(tree))))
    assert "copying the tree" in summary_of(tv.watch(lambda tree: search(Node(tree)), [[1, 2], [3]])).details[0]


def test_it_leaves_nothing_behind(capsys):
    search, state = program(GLOBALS), random.getstate()
    assert repr(tv.check(search)) == repr(tv.check(search))
    assert search.__globals__["alpha"] == -float("inf")
    tv.check(correct.decorated), tv.check(correct.shuffled), tv.check(correct.with_table)
    assert (capsys.readouterr().out, random.getstate(), correct.TABLE) == ("", state, {})


def test_the_report_in_a_notebook():
    html = tv.check(program(ROOT_LOOP, ("found > top", "found >= top")))._repr_html_()
    assert "Not ok: wrong move" in html
    assert "<iframe" in html
    assert "<iframe" not in tv.check(correct.paired)._repr_html_()
    assert "<img src=x" not in tv.check(lambda game: "<img src=x>")._repr_html_()


class Greedy:
    """An agent in the form that CS188 uses. It looks only at its own move, so it solves nothing."""

    depth = 2

    def getAction(self, gameState):
        actions = gameState.getLegalActions(0)
        return max(actions, key=lambda action: gameState.generateSuccessor(0, action).getScore())


@pytest.mark.parametrize("agent", [Greedy, Greedy()])
def test_an_agent_is_handed_a_game_state(agent):
    report = tv.check(agent, "minimax", depth=1)
    assert report.problem == "wrong move"
    assert report.expected.depth == 2  # One move each.
    assert agent.depth == 2


def test_a_search_that_ignores_the_second_ghost_is_caught():
    def one_ghost(state, agent=0):
        actions = state.getLegalActions(agent)
        values = [one_ghost(state.generateSuccessor(agent, action), 1 - agent) for action in actions]
        return (min if agent else max)(values) if actions else state.getScore()

    assert "it is the turn of agent 2, not of agent 0" in repr(tv.check(one_ghost, "minimax"))


def test_a_right_search_passes_through_a_game_state():
    report = tv.check(lambda state: correct.methods(tv.adapt(state)), prune_ties=False, takes="GameState")
    assert report.ok, report
    assert "pruned all" in repr(report)
