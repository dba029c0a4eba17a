"""UCT against an independent one, against solved positions, and at its limits."""

import base64
import gc
import json
import math
import random
import zlib
from array import array
from functools import partial

import chess
import pytest
from easyAI import AI_Player, Negamax
from easyAI.games import Nim

import ttt_viz as tv
from tests.search.games import Count, count_with
from tests.search.mcts_games import Pig, uct
from ttt_viz.algorithms.mcts import MCTS, Node
from ttt_viz.search.record.mcts import Moment
from ttt_viz.view.mcts import mcts_record_of

TEXTBOOK = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]
DICE = "CHANCE\n  0.9 -> MIN\n    1\n    MAX\n      0\n      4\n  0.1 -> 10"


def counts_of(trace, counts=None):
    record = mcts_record_of(trace)
    wins, visits = counts or record.final
    paths = (tuple(record.moves[each] for each in record.path(node)[1:]) for node in range(1, len(visits)))
    return {path: (wins[node], visits[node]) for node, path in enumerate(paths, 1)}


@pytest.mark.parametrize(
    ("children", "c", "figures"),
    [
        ([(61, 100), (6, 10), (48, 100)], 2**0.5, [0.937, 1.634, 0.807]),
        ([(60, 79), (1, 10), (2, 11)], 1.4, [1.098, 1.050, 1.088]),
        ([(60, 79), (1, 10), (2, 11)], 1.5, [1.122, 1.118, 1.152]),
    ],
)
def test_the_textbooks_figures(children, c, figures):
    search = MCTS(tv.Tree([[0, 1]] * 3), c)
    for index, counts in enumerate(children):
        child = search.expand(search.root, index)
        child.wins, child.visits = counts
        search.root.visits += child.visits
    assert [round(score, 3) for score in search.ucb1(search.root)] == figures
    assert search.select(search.root) == (search.root.children[figures.index(max(figures))], 0)
    assert isinstance(search.root, Node)


@pytest.mark.parametrize(
    ("game", "bounds"),
    [
        (tv.TicTacToe(), (-1, 1)),
        (tv.TicTacToe("X.O/.X./..."), (-1, 1)),
        (tv.ConnectFour("4453"), (-1, 1)),
        (tv.Othello(size=4), (-16, 16)),
        (tv.Pegs(), (1, 4)),
        (tv.Pacman("trapped", ghosts="random"), None),
        (tv.Tree(TEXTBOOK), (2, 14)),
        (tv.Tree(DICE), (0, 10)),
        (Pig(), (-6, 6)),
    ],
    ids=lambda each: type(each).__name__,
)
@pytest.mark.parametrize(("seed", "c"), [(0, 2**0.5), (7, 0.3)])
def test_an_independent_uct_agrees_count_for_count(game, bounds, seed, c):
    trace = tv.mcts(game, iterations=400, seed=seed, exploration=c)
    record = mcts_record_of(trace)
    bounds = bounds or record.bounds
    assert record.bounds == bounds
    assert counts_of(trace) == uct(game, 400, c, seed, *bounds)
    assert counts_of(trace, record.counts(137)) == uct(game, 137, c, seed, *bounds)
    assert record.final.wins == pytest.approx(record.counts(400).wins)
    assert sum(child.visits for child in trace.children) == 400


def test_each_recorded_choice_is_the_first_with_the_highest_ucb1_that_is_shown():
    record, checked = mcts_record_of(tv.mcts(tv.Othello(size=4), iterations=150)), 0
    for step in range(record.starts[-1]):
        if (child := (moment := Moment(record, step)).choice) is not None:
            siblings = record.children[record.parents[child]]
            assert child == max(siblings, key=lambda node: sum(record.ucb1_terms(node, moment.counts)))
            checked += 1
    assert checked > 300


def test_a_seed_gives_the_same_search_in_every_release():
    children = tv.mcts(tv.TicTacToe()).children
    assert [child.visits for child in children] == [15, 26, 16, 11, 37, 26, 25, 18, 26]
    assert [child.wins for child in children] == [7, 18.5, 8, 4, 30, 18, 17, 10.5, 18]
    assert tv.mcts(tv.TicTacToe(), seed=1, record=False).children != children


def test_it_picks_a_sound_move_as_x_and_as_o():
    solution, rng, tried = tv.solve(tv.TicTacToe()), random.Random(0), {tv.MAX: 0, tv.MIN: 0}
    while min(tried.values()) < 20:
        position = tv.after(tv.TicTacToe(), *rng.sample(range(1, 10), rng.randint(1, 4)))
        values = {move: worth.value for move, worth in solution.moves(position).items()}
        if len(set(values.values())) > 1:
            tried[position.to_move(position.initial)] += 1
            move = tv.mcts(position, iterations=2_000, seed=sum(tried.values())).move
            assert values[move] == solution.worth(position).value, position


@pytest.mark.parametrize("tree", [TEXTBOOK, DICE, tv.Tree(TEXTBOOK, root="min"), tv.Tree(TEXTBOOK, root="solo")])
def test_the_estimate_approaches_minimax(tree):
    trace, truth = tv.mcts(tree, iterations=10_000, exploration=0.7), tv.minimax(tree)
    assert (trace.value, trace.move) == (pytest.approx(truth.value, abs=0.15), truth.move)


def test_a_draw_is_half_a_win_and_a_finished_game_has_no_move():
    (child,) = tv.mcts(tv.TicTacToe("XOX/XOO/OX."), iterations=9).children
    assert child == (9, 9, 4.5, 0)
    over = tv.mcts(tv.TicTacToe("XXX/OO./..."))
    assert (over.value, over.move, over.children) == (1, None, [])
    assert tv.mcts([5, 5]).value == 5


def test_a_game_with_no_stated_range_is_scaled_by_the_largest_utility_met():
    game = count_with(9, utility=lambda state: (state[0] - 9) * 990 - 10)
    trace = tv.mcts(game)
    assert mcts_record_of(trace).bounds == (-980, 980)
    assert counts_of(trace) == uct(game, 200, 2**0.5, 0, -980, 980)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("most", [1, 20])
def test_in_a_game_with_no_negative_utility_a_loss_is_no_part_of_a_win(most):
    game = count_with(utility=lambda state: most * (not state[1]))
    assert counts_of(tv.mcts(game)) == uct(game, 200, 2**0.5, 0, 0, most)


class OwnTicTacToe:
    """It states no range."""

    def __init__(self, loss, draw, win):
        rules = tv.TicTacToe()
        for name in ("initial", "to_move", "actions", "result", "is_terminal"):
            setattr(self, name, getattr(rules, name))
        self.utility = lambda state: (loss, draw, win)[rules.utility(state) + 1]


@pytest.mark.parametrize("moves", [(), (1, 2, 3, 5, 4, 7, 8), (1, 2, 3, 5, 4, 7, 6), (1, 2, 3, 4, 5, 6, 8, 7)])
@pytest.mark.parametrize("scores", [(0, 0.5, 1), (-1, 0, 1)])
def test_wins_are_counted_alike_however_a_game_is_scored_and_whichever_results_are_left(scores, moves):
    own, built_in = (tv.mcts(tv.after(game, *moves)) for game in (OwnTicTacToe(*scores), tv.TicTacToe()))
    assert [child[:3] for child in own.children] == [child[:3] for child in built_in.children]


@pytest.mark.parametrize("scores", [(0, 0.5, 1), (-1, 0, 1)])
def test_a_match_is_counted_alike_however_a_game_is_scored(scores):
    own, built_in = (tv.match(game, "random", "random") for game in (OwnTicTacToe(*scores), tv.TicTacToe()))
    assert (own.wins, own.draws, own.losses) == (built_in.wins, built_in.draws, built_in.losses)
    assert min(own.wins, own.draws, own.losses) > 0


@pytest.mark.parametrize(("leaves", "root", "best"), [([5, 6, -1000], "max", 1), ([1000, -5, -6], "min", 2)])
def test_of_the_most_visited_moves_the_better_is_chosen(leaves, root, best):
    searches = [tv.mcts(tv.Tree(leaves, root), iterations=n) for n in range(3, 40)]
    assert {(search.move, search.value) for search in searches} == {(best, leaves[best])}
    assert any(search.children[best].visits == search.children[best - 1].visits for search in searches)


def test_adapted_games(pyspiel):
    assert tv.mcts(chess.Board("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"), iterations=3).stats.iterations == 3
    assert tv.mcts(Nim([AI_Player(Negamax(1))] * 2, piles=[3]), iterations=60).move == "1,2"
    pig = tv.mcts(pyspiel.load_game("pig", {"winscore": 8}), iterations=60)
    assert -1 <= pig.value <= 1 and "iframe" in pig._repr_html_()


def test_a_rollout_policy_gives_a_move_or_some_to_choose_among():
    tree = [[[[1, 0], [0, 0]], [[0, 0], [0, 0]]], 0]
    first = tv.mcts(tree, iterations=1, rollout=lambda state, moves: moves[0])
    assert first.children == [(0, 1, 1, 1)]
    game = tv.TicTacToe()
    assert tv.mcts(game, rollout=lambda state, moves: moves).children == tv.mcts(game).children


def test_a_rollout_that_cannot_end_is_evaluated_or_refused():
    with pytest.raises(tv.LimitError, match=r"may never end. Pass evaluate="):
        tv.mcts(Count(wrap=3))
    trace = tv.mcts(Count(wrap=3), iterations=10, evaluate=lambda state: 0.5, bounds=(-1, 1))
    assert (trace.value, trace.stats.cut_short) == (0.5, 10)
    assert "cut short, and evaluated as 0.5" in repr(tv.picture(trace, step=3))


@pytest.mark.parametrize(
    ("game", "options", "message"),
    [
        *((TEXTBOOK, {"iterations": bad}, "iterations must") for bad in (0, 2.5, True, "9")),
        *((TEXTBOOK, {"exploration": bad}, "exploration must") for bad in (-1, math.inf, math.nan, "1")),
        *((TEXTBOOK, {"bounds": bad}, "bounds must") for bad in ((1, 1), (0, math.inf), 3)),
        (TEXTBOOK, {"seed": None}, "seed must"),
        (TEXTBOOK, {"bounds": (0, 10)}, r"is worth 1\d, outside the bounds \(0, 10\)"),
        (TEXTBOOK, {"rollout": lambda state: 0}, r"function \(state, moves\)"),
        (TEXTBOOK, {"rollout": lambda state, moves: 7}, "returned 7"),
        (TEXTBOOK, {"max_nodes": 300}, "passed 300 nodes"),
        (TEXTBOOK, {"iterations": 10**9}, "would pass 3,000,000"),
        ([[math.inf, 1], 2], {}, "must be finite"),
        ("[[?x, 1], 2]", {}, "unknown leaf"),
        (count_with(utility=lambda state: math.inf), {}, "Use finite utilities"),
        (count_with(utility=lambda state: (1, 0)), {}, "algorithm maxn"),
        (count_with(actions=lambda state: [1] * (state[0] < 3)), {}, "gave no moves"),
        (count_with(to_move=lambda state: "O" if state[0] else tv.MAX), {}, "must return tv.MAX"),
    ],
)
def test_bad_input_is_named(game, options, message):
    with pytest.raises(ValueError, match=message):
        tv.mcts(game, **options)


def test_ctrl_c_stops_it_and_frees_the_tree():
    left = iter(range(3_000, -1, -1))

    def impatient(state, moves):
        if not next(left):
            raise KeyboardInterrupt
        return moves

    gc.collect()
    with pytest.raises(KeyboardInterrupt) as kept:
        tv.mcts(tv.TicTacToe(), iterations=100_000, rollout=impatient)
    assert kept.traceback and sum(type(each) is Node for each in gc.get_objects()) < 20


def test_a_game_that_changes_afterwards_is_not_misdrawn():
    goal = [5]
    trace = tv.mcts(count_with(is_terminal=lambda state: state[0] >= goal[0]))
    goal[0] = 9
    with pytest.raises(ValueError, match="has changed since this search"):
        trace._repr_html_()


@pytest.mark.parametrize("game", [tv.Pegs(), Pig(), DICE], ids=["pegs", "pig", "dice"])
def test_a_saved_search_opens_as_it_was(game, tmp_path):
    trace = tv.mcts(game, iterations=40).show(steps="key", notes={(): "Root"}, captions={2: "Look"})
    trace.save(file := tmp_path / "search.json")
    loaded = tv.load(file)
    assert (repr(loaded), loaded.children) == (repr(trace), trace.children)
    assert loaded._repr_html_() == trace._repr_html_()


@pytest.mark.parametrize(
    ("part", "field", "typecode", "index", "value"),
    [
        ("nodes", "parents", "i", 3, 5),
        ("nodes", "indices", "I", 2, 0),
        ("nodes", "kinds", "B", 0, 3),
        ("nodes", "kinds", "B", 0, 2),
        ("iterations", "leaves", "I", 4, 1),
        ("iterations", "leaves", "I", 19, 99),
        ("iterations", "utilities", "d", 0, math.nan),
        ("iterations", "lengths", "I", 0, 1),
    ],
)
def test_a_damaged_file_is_refused(part, field, typecode, index, value, tmp_path):
    tv.mcts(tv.TicTacToe(), iterations=20).save(file := tmp_path / "search.json")
    document = json.loads(file.read_text())
    column = array(typecode, zlib.decompress(base64.b64decode(document[part][field])))
    column[index] = value
    document[part][field] = base64.b64encode(zlib.compress(column.tobytes())).decode()
    file.write_text(json.dumps(document))
    with pytest.raises(ValueError, match="the file is damaged"):
        tv.load(file)


def test_in_a_match_it_beats_chance_and_its_values_are_estimates():
    played = tv.match(tv.TicTacToe(), {"algorithm": "mcts", "iterations": 150}, "random", games=10)
    assert played.wins >= 8 and not played.losses
    assert all(frame.value[:1] in ("", "≈") for frame in played.games[0]._film().frames)
    weak = partial(tv.mcts, iterations=12)
    assert len({game.moves for game in tv.match(tv.TicTacToe(), weak, weak, games=6, opening=0).games}) > 3
    with pytest.raises(ValueError, match="takes no depth="):
        tv.match(tv.TicTacToe(), {"algorithm": "mcts", "depth": 2}, "random")
