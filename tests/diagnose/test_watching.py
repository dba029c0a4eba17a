import json
import math
import sys
from collections import namedtuple

import chess
import pytest
from easyAI.AI.Negamax import negamax as easyai_negamax
from easyAI.games import TicTacToe as EasyTicTacToe

import ttt_viz as tv
from tests.diagnose import correct, cs50
from tests.diagnose.wrong import BOARD, GLOBALS, LISTS, NEGAMAX, PAIRED, asks_for, program
from tests.games.adapters.test_adapters import Sticks
from ttt_viz.view.trace import record_of, summary_of

TEXTBOOK = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]
TREES = [
    TEXTBOOK,
    [[[10, 6], [100, 8]], [[1, 2], [20, 4]]],
    [[0, 0], 0, [[0, -1], 0]],
    [1, [1, [1, 1], 1], 0],
    [[2, 3, 3]],
]
TREES += [tv.Tree.random(3, 4, seed).to_list() for seed in range(3)]
INF = math.inf
NEGAMAXES = (
    correct.negamax,
    correct.decorated,
    correct.lists_unpacked,
    correct.lists_nested_helper,
    correct.board_in_self,
)


def course(trace):
    return [(node.path, node.kind, node.alpha, node.beta, node.value, node.bound) for node in trace.nodes]


def like(search):
    """Our search that has the same signs as this function."""
    return tv.negamax if search in NEGAMAXES else tv.alphabeta


def stop(trace):
    assert trace.events[-1].kind == "stop"
    return trace.events[-1].reason


@pytest.mark.parametrize("tree", TREES)
@pytest.mark.parametrize(
    "search",
    [
        *(correct.paired, correct.negamax, correct.textbook_names, correct.decorated, correct.on_lists),
        *(correct.lists_unpacked, correct.lists_nested_helper, correct.board_in_self),
    ],
)
def test_a_right_search_looks_just_like_ours(search, tree):
    watched, ours = tv.watch(search, tree), like(search)(tree)
    assert course(watched) == course(ours)
    assert (watched.value, watched.stats, watched.pruned) == (ours.value, ours.stats, ours.pruned)


@pytest.mark.parametrize("tree", TREES)
@pytest.mark.parametrize(
    "search",
    [
        *(correct.root_loop, correct.flag, correct.fail_hard, correct.leaves_on_the_spot),
        *(correct.explicit_stack, correct.exact_types, correct.lists_inline, correct.lists_index),
        *(correct.on_nodes, correct.make_and_unmake, correct.nodes_counted_first),
        *(correct.lists_inline_test_first, correct.lists_folded),
    ],
)
def test_other_styles_visit_the_same_nodes(search, tree):
    watched, ours = tv.watch(search, tree), tv.alphabeta(tree)
    assert [node.path for node in watched.nodes] == [node.path for node in ours.nodes]
    assert watched.stats == ours.stats


@pytest.mark.parametrize("search", [correct.paired, correct.negamax, correct.textbook_names])
@pytest.mark.parametrize("position", ["X.O/.X./...", "X.O/.../..."])
def test_either_player_may_move_first(search, position):
    game = tv.TicTacToe(position)
    if search is correct.paired and game.to_move(game.initial) is tv.MIN:
        search = lambda game: correct.min_value(game, game.initial, -INF, INF)  # noqa: E731
    assert course(tv.watch(search, game)) == course(like(search)(game))


def test_the_published_count_for_tic_tac_toe():
    trace = tv.watch(correct.flag, tv.TicTacToe())
    assert (trace.value, trace.move, trace.stats.nodes, trace.stats.leaves) == (0, 1, 18_297, 7_330)


class Countdown:
    """Its states are small numbers, as depths and windows are."""

    initial = 7

    def to_move(self, state):
        return tv.MAX if state > 0 else tv.MIN

    def actions(self, state):
        return [take for take in (1, 2, 3) if take < abs(state)]

    def result(self, state, take):
        return take - state if state > 0 else -state - take

    def is_terminal(self, state):
        return abs(state) == 1

    def utility(self, state):
        return -state


@pytest.mark.parametrize("search", [correct.paired, correct.negamax, correct.fail_hard, correct.root_loop])
def test_states_that_are_numbers(search):
    watched, ours = tv.watch(search, Countdown()), tv.alphabeta(Countdown())
    assert [node.path for node in watched.nodes] == [node.path for node in ours.nodes]


@pytest.mark.parametrize(
    ("search", "value", "move"),
    [
        (correct.paired, 1, None),
        (correct.root_loop, 1, 1),
        (correct.flag, 1, 1),
        (correct.negamax, 1, 1),
        (correct.methods, 1, 1),
        (correct.decorated, 1, 1),
    ],
)
def test_a_value_is_not_taken_for_a_move(search, value, move):
    trace = tv.watch(search, [[0, 5], [1, 7]])
    assert (trace.value, trace.move) == (value, move)


def test_an_index_or_a_child_is_a_move_in_nested_lists():
    tree = [[10, 50], [20, 70]]
    assert (tv.watch(correct.lists_index, tree).value, tv.watch(correct.lists_index, tree).move) == (20, 1)
    assert tv.watch(lambda tree: max(tree, key=min), tree).move == 1


def test_a_wrong_search_is_shown_as_it_is():
    trace = tv.watch(program(GLOBALS), [[1, 2], [3, 4]])
    assert (trace.value, trace.pruned) == (1, [(1,)])
    assert (trace.nodes[3].alpha, trace.nodes[3].beta) == (-INF, 1)
    assert trace.bound == "lower"


def test_windows_are_read_or_left_out():
    def windows(trace):
        return [(node.alpha, node.beta) for node in trace.nodes]

    def from_99(tree):
        return correct.exact_types(tree, -99, 99)

    assert windows(tv.watch(correct.exact_types, TEXTBOOK)) == windows(tv.alphabeta(TEXTBOOK))
    assert set(windows(tv.watch(from_99, TEXTBOOK))) == {(None, None)}
    named = tv.watch(from_99, TEXTBOOK, window_names=("best_max", "best_min"))
    assert windows(named) == windows(tv.alphabeta(TEXTBOOK, window=(-99, 99)))


def test_letters_that_hold_no_window_are_not_shown_as_one():
    def counters(node, a=0, b=1):
        return node if isinstance(node, int) else (max if b else min)(counters(c, a + 1, 1 - b) for c in node)

    def node_and_turn(a, b=1):
        return a if isinstance(a, int) else (max if b else min)(node_and_turn(c, 1 - b) for c in a)

    for search in counters, node_and_turn:
        assert [(n.path, n.alpha, n.value) for n in tv.watch(search, TEXTBOOK).nodes] == [
            (n.path, None, n.value) for n in tv.minimax(TEXTBOOK).nodes
        ]


def test_an_index_that_equals_the_value_is_still_a_move():
    trace = tv.watch(correct.lists_index, [[0, 5], [1, 7]])
    assert (trace.value, trace.move) == (1, 1)


def test_a_leaf_that_is_read_again_is_one_visit():
    def fill(node, choose=max):
        for child in node.children:
            fill(child, min if choose is max else max)
        if node.children:
            node.value = choose(child.value for child in node.children)

    for search, tree in (fill, TEXTBOOK), (correct.lists_minimax, [[3, 5], 4]):
        assert [n.path for n in tv.watch(search, tree).nodes] == [n.path for n in tv.minimax(tree).nodes]


def test_a_named_tuple_that_holds_a_leaf_is_no_visit():
    Pair = namedtuple("Pair", "first second")

    def search(tree):
        return max(min(child) for child in tree if Pair(*list.copy(child)))

    assert tv.watch(search, [[3, 5], [2, 9]]).stats == tv.minimax([[3, 5], [2, 9]]).stats


def test_a_wrong_name_for_a_player_is_pointed_out():
    assert "with 'MAX', not with tv.MAX" in summary_of(tv.watch(asks_for('== "MAX"'), TEXTBOOK)).details[0]
    assert not summary_of(tv.watch(asks_for("in ('MAX', tv.MAX, tv.CHANCE)"), [[1, 2], [3, 4]])).details
    assert "__eq__" not in vars(type(tv.MAX))


@pytest.mark.parametrize("test", ['== "X"', '!= "O"', "is tv.MAX", "== state.to_move == game.initial.to_move"])
def test_an_aima_game_keeps_its_own_names_for_the_players(test):
    assert [tv.watch(asks_for(test), Sticks(pile)).value for pile in range(1, 7)] == [1, 1, -1, 1, 1, -1]


def test_an_aima_game_keeps_its_other_members():
    game = Sticks(4)
    game.most = 2
    assert tv.watch(lambda game: game.most and correct.paired(game), game).value == 1


@pytest.mark.parametrize("position", ["X.O/.X./...", "X.O/.X./..O"])
@pytest.mark.parametrize("search", [cs50.best_square, lambda game: cs50.best_square(game.initial)])
def test_a_search_with_its_game_built_in(search, position):
    board = [[None if cell == "." else cell for cell in row] for row in position.split("/")]
    watched, ours = tv.watch(search, tv.adapt(cs50, state=board)), tv.negamax(tv.TicTacToe(position))
    assert [row[1:] for row in course(watched)] == [row[1:] for row in course(ours)]
    assert watched.move == divmod(ours.move - 1, 3)


def test_a_search_with_its_game_built_in_is_stopped_or_told_what_to_pass():
    assert "50 nodes" in stop(tv.watch(cs50.best_square, cs50, max_nodes=50))
    assert "tv.watch(module.minimax, module)" in stop(tv.watch(cs50.best_square, tv.TicTacToe()))
    assert "built in" in tv.check(cs50.best_square).sentence


def test_glances_for_move_ordering_are_not_visits():
    game = tv.TicTacToe("X.O/.../...")

    def order(state, moves):
        def looks(move):
            child = game.result(state, move)
            return (
                game.utility(child) if game.is_terminal(child) else tv.minimax(tv.Position(game, child), depth=0).value
            )

        return sorted(moves, key=looks, reverse=game.to_move(state) is tv.MAX)

    assert course(tv.watch(correct.ordered, game)) == course(tv.negamax(game, order=order))


def test_functools_cache_shows_as_hits():
    game = tv.TicTacToe("X.O/.X./...")
    watched, ours = tv.watch(correct.memoised, game), tv.minimax(game, cache=True)
    assert watched.stats.cutoffs == 0
    assert [(node.path, node.value) for node in watched.nodes] == [(node.path, node.value) for node in ours.nodes]
    assert watched.stats.hits >= ours.stats.hits > 0


def test_a_depth_limit_shows_as_evaluated_nodes():
    trace = tv.watch(lambda game: correct.counts_down(game, 3), tv.TicTacToe())
    assert course(trace) == course(tv.negamax(tv.TicTacToe(), depth=3))


def test_averages_are_drawn_as_chance():
    tree = [[3, 12, 9], [2, 4, 6], [15, 6, 0]]
    trace = tv.watch(correct.lists_expectimax, tree)
    assert [(n.kind, n.value) for n in trace.nodes if len(n.path) == 1] == [("chance", v) for v in (8, 4, 7)]


def test_a_library_s_own_search_on_its_own_game():
    game = EasyTicTacToe(None)
    for move in (1, 2, 5):
        game.play_move(move)
    trace = tv.watch(lambda g: easyai_negamax(g, 9, 9, lambda g: g.scoring(), -INF, INF), game)
    assert trace.value > 100  # A win for player 1, with easyAI's bonus for speed.
    assert trace.nodes[1].path == (3,)
    assert game.board == [1, 2, 0, 0, 1, 0, 0, 0, 0]


def test_push_and_pop_on_a_chess_board():
    def search(board, depth=2, alpha=-INF, beta=INF):
        if depth == 0 or board.is_game_over():
            return -1000 if board.is_checkmate() else 0
        for move in board.legal_moves:
            board.push(move)
            alpha = max(alpha, -search(board, depth - 1, -beta, -alpha))
            board.pop()
            if alpha >= beta:
                break
        return alpha

    board = chess.Board("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1")
    trace, ours = tv.watch(search, board), tv.alphabeta(board, depth=2, evaluate=lambda board: 0)
    assert (trace.value, trace.stats) == (1000, ours.stats)


def test_the_student_s_lines_stand_for_the_pseudocode():
    source = record_of(tv.watch(correct.root_loop, TEXTBOOK)).rows.source
    assert [source.lines[i] for i in source.entered[:3]] == [
        "def root_loop(game):",
        "def min_value(game, state, alpha, beta):",
        "def max_value(game, state, alpha, beta):",
    ]
    assert [source.lines[source.left[node]] for node in (0, 1, 2, 5)] == [
        "    return choice",
        "    return v",
        "        return game.utility(state)",
        "            return v",
    ]


def test_a_function_with_no_source_file():
    names = {"inf": INF}
    exec(PAIRED, names)
    trace = tv.watch(names["search"], TEXTBOOK)
    assert (trace.value, record_of(trace).rows.source) == (3, None)


@pytest.mark.parametrize("search", [correct.root_loop, correct.asks_twice, program(LISTS, ("min(beta", "min(bet"))])
def test_it_saves_and_compares_like_any_other(search, tmp_path):
    trace = tv.watch(search, TEXTBOOK)
    trace.save(tmp_path / "a.json")
    assert list(tv.load(tmp_path / "a.json").events) == list(trace.events)
    tv.compare(trace, tv.alphabeta(TEXTBOOK)).save(tmp_path / "b.json")
    assert len(json.loads((tmp_path / "b.json").read_text())["traces"]) == 2


def test_an_exception_gives_the_trace_so_far():
    trace = tv.watch(program(PAIRED, ("beta = min(beta, v)", "beta = min(beta, v) + 0 / (v - 14)")), TEXTBOOK)
    assert stop(trace).startswith("min_value(), at line 23, raised ZeroDivisionError: division by zero.")
    assert stop(trace).endswith("0 / (v - 14)`.")
    assert [(node.path, node.value) for node in trace.nodes[-3:]] == [((1, 0), 2), ((2,), None), ((2, 0), 14)]
    assert (trace.value, trace.move, trace.stats.cutoffs) == (None, None, 1)


class Treadmill(Countdown):
    def result(self, state, take):
        return -state - (1 if state > 0 else -1)


LOOP = "    v = +inf\n"
SWALLOW = "    while True:\n        try:\n            while True: v = 0\n        except:\n            pass\n"


@pytest.mark.parametrize(
    ("search", "game", "reason"),
    [
        (program(PAIRED, ("game.result(state, move)", "state")), TEXTBOOK, "the recursion seems to have no end"),
        (program(LISTS, ("(child,", "(node,")), TEXTBOOK, "the recursion seems to have no end"),
        (correct.paired, Treadmill(), "past 200 plies"),
        (program(PAIRED, (LOOP, "    while True: pass\n")), TEXTBOOK, "endless loop in min_value()"),
        (program(PAIRED, (LOOP, SWALLOW)), TEXTBOOK, "endless loop in min_value()"),
        (program(PAIRED, (LOOP, "    while True: game.result(state, 0)\n")), TEXTBOOK, "endless loop"),
        (program(NEGAMAX, ("for move in game.actions(node):", "while (move := 0) == 0:")), [1], "endless loop"),
        (program(BOARD, ("board.pop()", "raise SystemExit")), TEXTBOOK, "raised SystemExit."),
        (lambda game: 3, tv.TicTacToe(), "made no move"),
    ],
)
def test_what_would_never_end_is_stopped(search, game, reason, monkeypatch):
    monkeypatch.setattr("ttt_viz.diagnose.spy.visits.MAX_CHILDREN", 300)
    trace = tv.watch(search, game)
    assert reason in stop(trace)
    assert trace.value is None


def test_max_nodes():
    trace = tv.watch(correct.paired, tv.TicTacToe(), max_nodes=50)
    assert trace.stats.nodes == 50
    assert "50 nodes" in stop(trace)


def interrupted(game):
    game.actions(game.initial)
    raise KeyboardInterrupt


@pytest.mark.parametrize("search", [correct.paired, lambda game: 1 / 0, program(PAIRED, (LOOP, SWALLOW)), interrupted])
def test_the_hooks_are_put_back(search):
    def debugger(frame, event, argument):
        return None

    before, limit = sys.gettrace(), sys.getrecursionlimit()
    sys.settrace(debugger)
    try:
        try:
            tv.watch(search, TEXTBOOK)
        except KeyboardInterrupt:
            assert search is interrupted
        assert (sys.gettrace(), sys.getrecursionlimit()) == (debugger, limit)
    finally:
        sys.settrace(before)


def test_the_user_s_lists_are_never_changed():
    tree = [[1, 2], [3, 4]]
    tv.watch(program(LISTS, ("for child in node:", "while node and [child := node.pop(0)]:")), tree)
    assert tree == [[1, 2], [3, 4]]


def test_it_prints_and_counts_only_once(capsys):
    seen = []

    def search(node):
        seen.append(node)
        print("visit")
        return node if isinstance(node, int) else max(search(child) for child in node)

    tv.watch(search, [1, 2])
    assert (len(seen), capsys.readouterr().out) == (3, "visit\n" * 3)


def test_a_broken_game_is_blamed_and_not_the_search():
    class Broken(Countdown):
        def utility(self, state):
            return None

    with pytest.raises(ValueError, match=r"utility\(\) must return a number.*at the state -?1"):
        tv.watch(correct.paired, Broken())


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((3, TEXTBOOK), {}, "must be a function"),
        ((TEXTBOOK, correct.paired), {}, "function comes first"),
        ((correct.max_value, TEXTBOOK), {}, r"lambda game: max_value\(game, game.initial, -math.inf, math.inf\)"),
        ((correct.paired, TEXTBOOK), {"takes": "state"}, "CS50"),
        ((correct.paired, TEXTBOOK), {"window_names": "ab"}, "two names"),
        ((correct.paired, TEXTBOOK), {"takes": "list"}, "takes must be"),
        ((correct.on_lists, tv.TicTacToe()), {"takes": "lists"}, "only a tree"),
        ((correct.paired, TEXTBOOK), {"max_nodes": 0}, "max_nodes"),
    ],
)
def test_bad_arguments(arguments, options, message):
    with pytest.raises(ValueError, match=message):
        tv.watch(*arguments, **options)
