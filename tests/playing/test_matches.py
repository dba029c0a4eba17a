from functools import partial

import pytest

import ttt_viz as tv
from tests.games.walks import after


@pytest.mark.parametrize("game", [tv.ConnectFour(), pytest.param(tv.Othello(size=6), marks=pytest.mark.slow)], ids=repr)
def test_more_plies_play_better(game):
    result = tv.match(game, {"depth": 4}, {"depth": 1})
    assert result.wins >= 15
    assert result.wins + result.draws + result.losses == 20


def test_each_opening_is_new_and_is_played_from_both_sides():
    games = tv.match(tv.ConnectFour(), {"depth": 1}, {"depth": 2}, games=30).games
    assert [played.side for played in games] == [tv.MAX, tv.MIN] * 15
    openings = [played.moves[:2] for played in games]
    assert openings[::2] == openings[1::2]
    assert len(set(openings)) == 15


def test_equal_players_come_out_equal():
    result = tv.match(tv.Othello(size=4), {"depth": 2}, partial(tv.alphabeta, depth=2))
    assert (result.wins, result.mean) == (result.losses, 0)
    assert result.wins


def test_the_move_lists_replay_to_the_results():
    game = tv.Othello(size=4)
    for played in tv.match(game, "random", "random").games:
        assert after(game, *played.moves) == played.state
        assert game.utility(played.state) == played.value


def test_a_seed_decides_everything():
    first, again, other = (tv.match(tv.TicTacToe(), "random", "random", seed=seed) for seed in (1, 1, 2))
    assert first == again != other


def test_random_play_wins_as_often_as_it_should():
    result = tv.match(tv.TicTacToe(), "random", "random", games=2_000, swap=False)
    assert result.wins / 2_000 == pytest.approx(737 / 1_260, abs=0.03)
    assert result.draws / 2_000 == pytest.approx(8 / 63, abs=0.03)


def test_a_solution_never_loses():
    game = tv.TicTacToe()
    for opponent in ("random", {"depth": 1}):
        result = tv.match(game, tv.solve(game), opponent, games=100, opening=None if opponent == "random" else 1)
        assert result.losses == 0 < result.wins


def test_a_function_may_return_a_move():
    def leftmost(game):
        return game.actions(game.initial)[0]

    result = tv.match(tv.TicTacToe(), leftmost, leftmost, games=2, opening=0)
    assert result.games[0].moves == (1, 2, 3, 4, 5, 6, 7)
    assert repr(result) == "<leftmost against leftmost at tic-tac-toe: 1 win, 0 draws, 1 loss, mean score 0>"


def test_one_player():
    game = tv.Pegs()
    assert repr(tv.match(game, tv.solve(game), games=2)) == "<perfect play at the peg game: 2 games, mean score 4>"
    assert tv.match(game, "random").mean < 2.5
    assert tv.match([[1, 4], [2, 3]], {"algorithm": "max_search"}, games=1).mean == 4


def test_chance_follows_its_probabilities():
    coin = tv.Tree("CHANCE\n  0.9 -> 1\n  0.1 -> 0")
    assert tv.match(coin, "random", games=1_000).mean == pytest.approx(0.9, abs=0.03)


def test_pacman_keeps_his_side():
    assert {played.side for played in tv.match(tv.Pacman("trapped"), "random", "random").games} == {tv.MAX}


def test_the_move_limit_stops_a_game():
    result = tv.match(tv.Pacman("thrashing"), {"depth": 1, "evaluate": lambda state: 0}, games=1, max_moves=9)
    assert (len(result.games[0].moves), result.mean) == (9, None)
    assert repr(result) == "<alphabeta(depth=1, evaluate=lambda) at Pacman: 1 game, 1 unfinished>"


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((tv.TicTacToe(), "random"), {}, "second player"),
        ((tv.Pegs(), "random", "random"), {}, "leave the second out"),
        ((tv.TicTacToe(), "best", "random"), {}, "not a player"),
        ((tv.TicTacToe(), {"algorithm": "negascout"}, "random"), {}, "algorithm must be"),
        ((tv.TicTacToe(), lambda game: 10, "random"), {}, "chose 10 for MAX"),
        ((tv.TicTacToe(), {"depth": 0}, "random"), {}, "depth of 1 or more"),
        ((tv.TicTacToe(), {"algorithm": "expectimax", "depth": 1}, "random"), {}, "swap=False"),
        ((tv.TicTacToe(), tv.solve([1, 2]), "random"), {}, "cannot play"),
        ((tv.Othello(), {}, "random"), {}, "depth="),
        ((tv.TicTacToe(), "random", "random"), {"games": 0}, "games must be"),
        ((tv.Pegs(), "random"), {"swap": True}, "swap must be"),
    ],
)
def test_a_bad_match_is_refused(arguments, options, message):
    with pytest.raises(ValueError, match=message):
        tv.match(*arguments, **options)


def test_perfect_players_on_a_tree_get_its_value():
    minimax = {"algorithm": "minimax"}
    result = tv.match([[-50, 50], [1, 3], [-5, 15]], minimax, minimax)
    assert (result.mean, result.opening, {game.side for game in result.games}) == (1, 0, {tv.MAX})


def test_no_random_opening_uses_up_a_short_game():
    result = tv.match(tv.TicTacToe("XX./OO./..."), {}, {})
    assert {game.value for game in result.games} == {1}


def test_a_tree_that_is_scored_from_0_to_1_draws_at_a_half():
    lost, drawn = tv.match([[1, 0], [0, 1]], {}, {}), tv.match([[1, 0.5], [0, 1]], {}, {})
    assert (lost.losses, drawn.draws) == (20, 20)


def test_a_film_names_its_players_without_python(tmp_path):
    tv.match(tv.TicTacToe(), {"depth": 2}, "random", games=1).games[0].save(tmp_path / "film.svg")
    drawn = (tmp_path / "film.svg").read_text()
    assert "depth 2" in drawn and "depth=" not in drawn


def test_a_film_tells_players_apart_by_their_weights(tmp_path):
    players = [{"depth": 1, "evaluate": {"open lines": weight}} for weight in (0.125, 0.375)]
    tv.match(tv.TicTacToe(), *players, games=1).games[0].save(tmp_path / "film.svg")
    drawn = (tmp_path / "film.svg").read_text()
    assert "0.125" in drawn and "0.375" in drawn
