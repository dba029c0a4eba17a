from itertools import islice
from random import Random

import pytest

import ttt_viz as tv
from tests.games.walks import after, levels, random_states
from ttt_viz.core.evaluation import evaluation_of


def test_the_published_counts_of_move_sequences():
    found = [level.total() for level in islice(levels(tv.ConnectFour()), 1, 9)]
    assert found == [7, 49, 343, 2_401, 16_807, 117_649, 823_536, 5_673_234]


@pytest.mark.parametrize(("columns", "rows"), [(7, 6), (4, 4), (5, 4), (4, 6), (9, 9)])
def test_random_games_agree_with_openspiel(pyspiel, columns, rows):
    game, rng, results = tv.ConnectFour(columns=columns, rows=rows), Random(0), set()
    reference = pyspiel.load_game("connect_four", {"columns": columns, "rows": rows})
    for _ in range(100):
        ours, theirs = game.initial, reference.new_initial_state()
        while not theirs.is_terminal():
            assert not game.is_terminal(ours)
            assert game.actions(ours) == tuple(action + 1 for action in theirs.legal_actions())
            assert game.to_move(ours) is (tv.MAX, tv.MIN)[theirs.current_player()]
            move = rng.choice(game.actions(ours))
            ours = game.result(ours, move)
            theirs.apply_action(move - 1)
            assert game.picture(ours) == str(theirs).upper().replace("\n", "")
        assert game.is_terminal(ours)
        assert game.utility(ours) == theirs.returns()[0]
        results.add(game.utility(ours))
    assert results >= ({1, -1, 0} if columns < 7 else {1, -1})


def test_the_features_agree_with_counting_lines():
    game = tv.ConnectFour()
    lines = [
        [(y + n * dy) * 7 + x + n * dx for n in range(4)]
        for x in range(7)
        for y in range(6)
        for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1))
        if x + 3 * dx < 7 and 0 <= y + 3 * dy < 6
    ]
    assert len(lines) == 69
    for state in random_states(game, 10):
        cells = game.picture(state)
        held = ["".join(sorted(cells[i] for i in line)) for line in lines]
        assert {name: feature(state) for name, feature in game.features.items()} == {
            "open lines": sum(("O" not in line) - ("X" not in line) for line in held),
            "threats": held.count(".XXX") - held.count(".OOO"),
            "centre": cells[3::7].count("X") - cells[3::7].count("O"),
        }


@pytest.mark.parametrize(("columns", "rows"), [(7, 6), (9, 9)])
def test_no_estimate_reaches_a_win(columns, rows):
    game = tv.ConnectFour(columns=columns, rows=rows)
    evaluate = evaluation_of(game)
    greedy = tv.match(game, {"depth": 1, "evaluate": evaluate}, "random", games=10).games
    states = [after(game, *played.moves[:-1]) for played in greedy]
    assert 0 < max(abs(evaluate(state)) for state in [*states, *random_states(game, 30)]) < 1


def test_noisy_moves_win_or_block():
    game = tv.ConnectFour("172737")
    assert game.noisy_moves(game.initial) == (4, 7)
    assert game.noisy_moves(tv.ConnectFour("4453").initial) == ()


def test_a_move_is_placed_where_its_disc_lands():
    game = tv.ConnectFour("4453")
    assert [game.move_place(game.initial, move) for move in (1, 3, 4)] == [35, 30, 24]
    assert tv.ConnectFour([4, 4, 5, 3]).initial == tv.ConnectFour("4, 4, 5, 3").initial == game.initial


def test_only_a_large_board_needs_a_depth():
    with pytest.raises(tv.LimitError, match="depth="):
        tv.alphabeta(tv.ConnectFour())
    assert tv.alphabeta(tv.ConnectFour(columns=4, rows=4), cache="symmetry").value == 0


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"moves": "48"}, "move 2 .* 8 is not a column"),
        ({"moves": "4x"}, "move 2 .* 'x' is not a column"),
        ({"moves": "1111111"}, "move 7 .* column 1 is full"),
        ({"moves": "12121212"}, "move 8 .*Blue wins"),
        ({"moves": 4453}, 'such as "4453"'),
        ({"columns": 10}, "columns must be"),
        ({"rows": "6"}, "rows must be"),
    ],
)
def test_a_bad_position_is_refused(options, message):
    with pytest.raises(ValueError, match=message):
        tv.ConnectFour(**options)
