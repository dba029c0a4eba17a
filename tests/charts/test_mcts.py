"""The charts of Monte Carlo tree search."""

import pytest

import ttt_viz as tv
from tests.search.mcts_games import uct

BLOCK = tv.TicTacToe("XOX/.O./...")


def test_the_charts_of_one_search_hold_its_counts_and_the_true_values():
    estimates, visits = (
        chart(BLOCK, iterations=300).data for chart in (tv.charts.mcts_estimates, tv.charts.mcts_visits)
    )
    truths = {f"move {move}": worth.value for move, worth in tv.solve(BLOCK).moves().items()}
    assert estimates["minimax"] == visits["minimax"] == truths
    for done in list(estimates["move 8"])[::25]:
        wins, n = uct(BLOCK, done, 2**0.5, 0, -1, 1)[8,]
        assert (estimates["move 8"][done], visits["move 8"][done]) == pytest.approx((2 * wins / n - 1, 100 * n / done))
    assert "minimax" not in tv.charts.mcts_visits(tv.Othello(), iterations=8).data


def test_the_chart_of_visits_marks_the_best_move_and_writes_no_value_beside_a_share():
    machines = tv.Tree("MAX\n  CHANCE a\n    (0.6) -> 1\n    (0.4) -> 0\n  CHANCE b\n    (0.7) -> 1\n    (0.3) -> 0")
    texts = [text.get_text() for text in tv.charts.mcts_visits(machines, iterations=50).axes[0].texts]
    assert not [text for text in texts if "0.6" in text or "0.7" in text]
    assert [text[0] for text in texts if "best" in text] == ["b"]


def test_the_chart_of_exploration():
    data = tv.charts.mcts_exploration(BLOCK, explorations=(0, 1, 100), iterations=100, seeds=10).data
    for c, found in data["best move found"].items():
        assert found == pytest.approx(
            10 * sum(tv.mcts(BLOCK, iterations=100, exploration=c, seed=s).move == 8 for s in range(10))
        )
    greedy, balanced, flat = data["visits to its move"].values()
    assert greedy > balanced > flat == pytest.approx(20, abs=2)


def test_the_chart_against_alpha_beta():
    data = tv.charts.mcts_against_alphabeta(tv.TicTacToe(), iterations=(1, 300), games=8).data
    assert all(data["wins"][n] + data["draws"][n] + data["losses"][n] == 8 for n in (1, 300))
    assert data["mean score"][1] < -0.4 < data["mean score"][300]


@pytest.mark.parametrize("game", [tv.mcts([1, 2]), tv.TicTacToe("XXX/OO./..."), tv.Tree([1, 2], root="chance")])
def test_a_chart_needs_a_game_with_a_choice(game):
    with pytest.raises(ValueError, match=r"Pass the game|no player has a move"):
        tv.charts.mcts_estimates(game)


@pytest.mark.parametrize("game", [tv.Pegs(), [[3, 12, 8], [2, 4, 6]]])
def test_a_match_needs_two_players_who_can_both_win(game):
    with pytest.raises(ValueError, match="a game for two"):
        tv.charts.mcts_against_alphabeta(game)
