"""`watch` and `check` of a whole call, on correct programs. The oracle is our own engine, and a count of the calls."""

import functools
import gc
import random
import sys
from math import inf

import pytest

import ttt_viz as tv
from tests.diagnose import correct, own_boards
from tests.diagnose.own_boards import OTHERS, TIC_TAC_TOE, x_moves
from ttt_viz.diagnose.calls import watchdog
from ttt_viz.view.trace import record_of, summary_of


def positions(how_many):
    lots, found = random.Random(0), ["X.O.X..O.", "X...O...X"]
    while len(found) < how_many:
        cells = ["."] * 9
        for turn, square in enumerate(lots.sample(range(9), lots.randint(3, 5))):
            cells[square] = "XO"[turn % 2]
        found += ["".join(cells)] if own_boards.score_of(cells) is None else []
    return found


def calls_of(names, search):
    made = []
    sys.setprofile(
        lambda frame, event, _: made.append(1) if event == "call" and frame.f_code.co_name in names else None
    )
    try:
        search()
    finally:
        sys.setprofile(None)
    return len(made)


def marks_at(trace, node):
    """Which cells are taken."""
    return [cell != "." for cell in record_of(trace).appearance.info(node).picture]


def name_of(style):
    return style.__name__


@pytest.mark.parametrize("how_many", [3, pytest.param(12, marks=pytest.mark.slow)])
@pytest.mark.parametrize("style", TIC_TAC_TOE, ids=name_of)
def test_tic_tac_toe_is_drawn_call_for_call_and_passes(style, how_many):
    for picture in positions(how_many):
        trace, right = tv.watch(style(picture)), tv.minimax(tv.TicTacToe(picture))
        root_is_max = x_moves(picture) or style.for_mover
        assert trace.stats.nodes == calls_of(style.counted, style(picture))
        assert trace.value == (right.value if x_moves(picture) or not style.for_mover else -right.value)
        for node in trace.nodes:
            assert node.kind in ("terminal", "hit", "rule", "max" if root_is_max != len(node.path) % 2 else "min")
        report = tv.check(style(picture))
        is_all_unseen = style is own_boards.wins_scored_without_a_call and report.problem == "cannot test"
        assert report.ok or is_all_unseen, (picture, report)


@pytest.mark.parametrize("style", TIC_TAC_TOE, ids=name_of)
def test_each_node_has_its_role_and_its_board(style):
    trace = tv.watch(style("X...O...X"))
    assert {node.kind for node in trace.nodes} - {"hit"} == {"max", "min", "terminal"}
    assert (trace.stats.cutoffs > 0) == (style.prunes or style is own_boards.bitboards_that_stop_at_a_win)
    if style is not own_boards.bitboards_that_stop_at_a_win:
        assert marks_at(trace, 0) == [cell != "." for cell in "X...O...X"]
        assert all(sum(marks_at(trace, row)) == 3 + len(node.path) for row, node in enumerate(trace.nodes))


def test_alpha_beta_has_the_windows_and_the_values_of_our_own():
    trace, right = tv.watch(own_boards.pair_on_copied_rows("X...O....")), tv.alphabeta(tv.TicTacToe("X...O...."))
    assert [(n.kind, n.alpha, n.beta, n.value) for n in trace.nodes] == [
        (n.kind, n.alpha, n.beta, n.value) for n in right.nodes
    ]
    assert [tuple(3 * r + c + 1 for r, c in n.path) for n in trace.nodes] == [n.path for n in right.nodes]
    assert trace.move == divmod(right.move - 1, 3)
    assert all(
        mine.bound == other.bound or other.bound == "exact"
        for mine, other in zip(trace.nodes, right.nodes, strict=True)
    )


def test_the_whole_game_has_the_published_count():
    assert tv.watch(own_boards.fail_hard_negamax_on_strings(".........")).stats.nodes == 18_297


@pytest.mark.parametrize("style", OTHERS, ids=name_of)
def test_other_games_are_drawn_call_for_call_and_pass(style, tmp_path):
    trace = tv.watch(style())
    assert trace.stats.nodes == calls_of(style.counted, style())
    assert (trace.stats.cutoffs > 0) == style.prunes
    assert tv.check(style()).ok, tv.check(style())
    trace.save(tmp_path / "a.json")
    loaded = tv.load(tmp_path / "a.json")
    assert [(n.kind, n.value, n.bound, n.steps) for n in loaded.nodes] == [
        (n.kind, n.value, n.bound, n.steps) for n in trace.nodes
    ]


@pytest.mark.parametrize("seed", range(20))
def test_a_flat_row_is_the_tree_that_it_stands_for(seed):
    lots = random.Random(seed)
    leaves = [lots.randint(-4, 4) for _ in range(16)]
    tree = leaves
    while len(tree) > 2:
        tree = [tree[i : i + 2] for i in range(0, len(tree), 2)]
    for style, search in ((own_boards.flat_row, tv.alphabeta), (own_boards.flat_row_with_no_loop, tv.minimax)):
        mine, right = tv.watch(style(leaves)), search(tree)
        assert [(n.path, n.kind, n.value) for n in mine.nodes] == [(n.path, n.kind, n.value) for n in right.nodes]
        assert tv.check(style(leaves)).ok


@pytest.mark.parametrize("start", [(1, 2, 1), (1, 0, 1), (2, 2, 3)])
def test_the_move_is_the_one_that_was_returned(start):
    assert tv.watch(own_boards.heaps(start)).move == own_boards.heaps(start)()


def test_a_move_is_not_drawn_as_the_value_beside_a_tuple():
    def pick(node):
        best, direction = (-inf, 0), None
        for turn, child in enumerate(node):
            if (worth := spread(child)) > best:
                best, direction = worth, turn
        return direction, best

    def spread(node):
        return (sum(pick(each)[1][0] for each in node) / len(node), 0) if isinstance(node, list) else (node, 0)

    tree = [[[100, 200], [500, 300]], [[600, 900], [800, 400]]]
    assert (tv.watch(lambda: pick(tree)).value, tv.check(lambda: pick(tree)).problem) == (850, None)


def test_chess_has_its_pieces_and_its_moves():
    trace = tv.watch(own_boards.python_chess())
    assert (str(trace.move), trace.value) == ("b1b8", 1000)
    assert record_of(trace).appearance.info(0).picture == "......k......ppp" + "." * 32 + "r....PPP.R....K."


@pytest.mark.parametrize(("averages", "kind"), [(False, "min"), (True, "chance")])
def test_two_opponents_in_a_row_even_if_they_are_tied(averages, kind):
    tied = (((5, 5), (5, 5)), ((2, 2), (2, 2)))
    for search in (own_boards.one_against_two(averages=averages), own_boards.one_against_two(tied, averages)):
        assert [node.kind for node in tv.watch(search).nodes[:3]] == ["max", kind, kind]
        assert tv.check(search).ok


def test_weights_that_cannot_be_seen_are_left_out_and_said_to_be():
    assert tv.watch(own_boards.loaded_dice()).nodes[1].kind == "rule"
    assert "weight their children" in tv.check(own_boards.loaded_dice()).sentence.partition("Not verified")[2]


def test_a_root_loop_that_returns_a_move_has_an_inferred_value(tmp_path):
    trace = tv.watch(own_boards.fail_hard_negamax_on_strings("X.O.X..O."))
    assert (trace.value, trace.move) == (1, 3)
    trace.save(tmp_path / "a.svg")
    assert "inferred" in (tmp_path / "a.svg").read_text(encoding="utf-8")


def test_moves_that_are_scored_without_a_call_are_said_to_be_left_out():
    search = own_boards.wins_scored_without_a_call("X.O.X..O.")
    assert "moves that it scores without a call are left out" in summary_of(tv.watch(search)).details
    assert "without a call" in tv.check(search).sentence.partition("Not verified")[2]


def value(node, depth, top):
    if not isinstance(node, list):
        return node
    return (max if top else min)([value(child, depth - 1, not top) for child in node]) if depth else 0


TREE = [[[3, 5], [6, 9]], [[1, 2], [0, 4]]]


def twice():
    best = value(TREE, 3, True)
    for move, child in enumerate(TREE):
        if value(child, 2, False) == best:
            return move
    return None


def deepening():
    for depth in range(1, 4):
        scores = [value(child, depth - 1, False) for child in TREE]
    return scores.index(max(scores))


def deepening_in_one_function():
    for depth in range(1, 4):
        best = -inf
        for move in range(2):
            if (score := value(TREE[move], depth - 1, False)) > best:
                best, best_move = score, move
    return best_move


@pytest.mark.parametrize("search", [twice, deepening, deepening_in_one_function])
def test_of_several_searches_the_deepest_is_shown(search):
    trace = tv.watch(search)
    assert (trace.value, trace.stats.nodes) == (5, 15)
    assert any("the deepest of" in detail for detail in summary_of(trace).details)
    assert tv.check(search).ok, tv.check(search)


def test_a_root_loop_over_states_that_look_alike_is_one_search():
    trace = tv.watch(lambda: correct.root_loop(tv.Tree([[3, 12, 8], [2, 4, 6], [14, 5, 2]])))
    assert (trace.value, trace.move, trace.stats.nodes) == (3, 0, 11)


def test_values_that_are_adjusted_on_the_way_up_do_not_pass_for_negamax_or_chance():
    def sooner(node, depth, maximizing):
        if not isinstance(node, list):
            return node
        best = (max if maximizing else min)([sooner(child, depth + 1, not maximizing) for child in node])
        return best - depth if maximizing else best + depth

    trace = tv.watch(lambda: sooner([[[10, -10], [-10]], [[10], [0, 10]]], 1, True))
    assert [node.kind for node in trace.nodes[:3]] == ["max", "min", "max"]


def test_functools_cache_raises_no_alarm():
    def setup():
        @functools.cache
        def nim(sticks, mine):
            if not sticks:
                return -1 if mine else 1
            return (max if mine else min)(nim(sticks - take, not mine) for take in (1, 2, 3) if take <= sticks)

        return lambda: nim(9, True)

    assert tv.check(setup()).ok
    assert "calls that functools.cache answers are left out" in summary_of(tv.watch(setup())).details


def test_watch_runs_the_call_once_and_for_real(capsys):
    made = []

    def search(n):
        made.append(print(n))
        return max((-search(n - take) for take in (1, 2) if take <= n), default=-1)

    limits = gc.get_threshold(), sys.getrecursionlimit(), sys.gettrace()
    assert tv.watch(lambda: search(4)).stats.nodes == len(made) == len(capsys.readouterr().out.split())
    made.clear()
    assert tv.check(lambda: search(4)).ok
    assert (made, capsys.readouterr().out) == ([], "")
    assert (gc.get_threshold(), sys.getrecursionlimit(), sys.gettrace()) == limits


def fails(n):
    return max(fails(n - 1) + 0 * (1 // (n - 1)) for _ in range(2)) if n else 0


def endless(n):
    return max(endless(n + 1) for _ in range(2))


def spins(n):
    while n == 2:
        pass
    return max(spins(n - 1) for _ in range(2)) if n else 0


@pytest.mark.parametrize(
    ("search", "words"), [(fails, "ZeroDivisionError"), (endless, "recursion"), (spins, "endless loop")]
)
def test_a_run_that_fails_is_shown_up_to_there(search, words, monkeypatch, tmp_path):
    monkeypatch.setattr(watchdog, "MAX_IDLE_SECONDS", 0.1)
    trace = tv.watch(lambda: search(3))
    assert words in trace.events[-1].reason
    trace.save(tmp_path / "a.json")
    assert tv.load(tmp_path / "a.json").stats == trace.stats
    report = tv.check(lambda: search(3))
    assert (report.problem, words in report.sentence) == ("error", True)


def test_max_nodes_stops_it():
    trace = tv.watch(own_boards.make_and_undo("........."), max_nodes=500)
    assert (trace.stats.nodes, "500" in trace.events[-1].reason) == (500, True)


def playout(n):
    return playout(n - 1) if n else 0


def wins(sticks):
    return any(not wins(sticks - take) for take in (1, 2) if take <= sticks)


UTILITIES = [[[(1, 2, 6), (4, 2, 3)], [(6, 1, 2), (7, 4, 1)]], [[(5, 1, 1), (1, 5, 2)], [(7, 7, 1), (5, 4, 5)]]]


def three_players(node, player):
    if isinstance(node, tuple):
        return node
    return max((three_players(child, (player + 1) % 3) for child in node), key=lambda each: each[player])


def discounted(node, top):
    return 0.9 * (max if top else min)(discounted(each, not top) for each in node) if isinstance(node, list) else node


@pytest.mark.parametrize(
    ("search", "words"),
    [
        (lambda: 3, "No function called itself"),
        (lambda: playout(4), "follows one line"),
        (lambda: wins(5), "no number"),
        (lambda: value(7, 1, True), "without trying a move"),
        (lambda: discounted(TREE, True), "adjust values"),
        (
            lambda: three_players(UTILITIES, 0),
            "no number",
        ),
    ],
)
def test_what_one_run_cannot_show_is_not_blamed(search, words):
    report = tv.check(search)
    assert (report.ok, report.problem, report.mistake) == (False, "cannot test", None)
    assert words in report.sentence


def test_a_run_is_not_taken_for_an_algorithm_that_it_is_not():
    plain = tv.check(lambda: value(TREE, 3, True))
    assert plain.ok and "not alpha-beta" in plain.sentence
    assert "not alpha-beta" not in tv.check(own_boards.fail_hard_negamax_on_strings("X.O.X..O.")).sentence
    assert not tv.check(lambda: value(TREE, 3, True), "expectimax").ok


def test_alpha_beta_under_other_names_is_told_how_to_name_them():
    def search(node, floor, ceiling):
        if not isinstance(node, list):
            return node
        for child in node:
            floor = max(floor, -search(child, -ceiling, -floor))
            if floor >= ceiling:
                break
        return floor

    def call():
        return search([[5, 3], [9, 7]], -99, 99)  # Nothing can be pruned.

    assert "window_names=" in tv.check(call).sentence
    named = tv.check(call, window_names=("floor", "ceiling"))
    assert named.ok and "not alpha-beta" not in named.sentence and "handed down rightly" in named.sentence


def test_states_are_written_out_on_every_node_or_on_none(tmp_path):
    def pick(left, maximizing):
        if len(left) == 1:
            return len(left[0])
        scores = [pick(tuple(each for each in left if each != word), not maximizing) for word in left]
        return (max if maximizing else min)(scores)

    for words, is_shown in ((("a", "bb", "c"), True), (("apple", "banana", "cherry"), False)):
        tv.watch(lambda words=words: pick(words, True)).save(tmp_path / "a.svg")
        svg = (tmp_path / "a.svg").read_text(encoding="utf-8")
        assert (words[0] + "&#x27;,)" in svg.replace("'", "&#x27;")) == is_shown


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((lambda: 3,), "no function called itself"),
        ((value,), r"lambda: value\(board"),
        ((5,), "pass the whole call"),
        ((lambda: value(TREE, 3, True), TREE), "leave the game out"),
    ],
)
def test_watch_refuses_what_it_cannot_draw(arguments, words):
    with pytest.raises(ValueError, match=words):
        tv.watch(*arguments)
