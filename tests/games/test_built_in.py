"""What holds for every built-in game."""

import pickle

import pytest

import ttt_viz as tv
from tests.games.walks import children, random_states
from ttt_viz.core.evaluation import evaluation_of
from ttt_viz.view.draw.theme import LIGHT

GAMES = [
    tv.TicTacToe(),
    tv.TicTacToe(to_move="O"),
    tv.Nim(1, 2, 2),
    tv.Nim(9, 12, 0, 9, misere=True, take=(2, 3)),
    tv.Pegs(),
    tv.Pegs(pegs=[2, 3, 4, 5, 6, 8, 9]),
    tv.Othello(),
    tv.Othello(size=4),
    tv.Othello("..../XOX./.XO./....", "O"),
    tv.ConnectFour(),
    tv.ConnectFour("1144", columns=4, rows=4),
    tv.Pacman(),
    tv.Pacman("teamwork", ghosts="random"),
    tv.Pacman("%.G.%/% % %/%.P.%"),
]
pytestmark = pytest.mark.parametrize("game", GAMES, ids=repr)


def test_its_repr_and_a_pickle_make_it_again(game):
    names = {type(game).__name__: type(game)}
    for again in (eval(repr(game), names), pickle.loads(pickle.dumps(game))):
        assert (again.initial, repr(again)) == (game.initial, repr(game))


def test_its_pictures_stay_on_the_board_and_use_known_colours(game):
    board = game.board
    for state in random_states(game, 2):
        for shape in board.shapes(game.picture(state)):
            assert {shape.fill, shape.stroke} <= {None, *LIGHT}
            assert all(0 <= x <= board.width and 0 <= y <= board.height for x, y in shape.points)


def test_each_move_has_its_own_words_and_changes_the_place_it_names(game):
    for state in random_states(game, 3):
        if game.is_terminal(state):
            assert game.outcome(state)
            continue
        moves = game.actions(state)
        places = [game.move_place(state, move) for move in moves]
        assert len(set(places)) == len(set(map(game.move_phrase, moves))) == len(moves)
        for move, place in zip(moves, places, strict=True):
            before, now = game.picture(state), game.picture(game.result(state, move))
            if place is None:
                assert before == now
            elif isinstance(game, tv.Nim):  # It names the first stone that goes.
                assert before[place] == "*" and now[place] == "." != now[place - 1]
            else:
                end = place[-1] if isinstance(place, tuple) else place
                assert now[end] not in ". "
                assert before[end] != now[end] or isinstance(game, tv.Pacman)  # Ghosts may share a cell.


def test_a_finished_game_takes_no_more_moves(game):
    *earlier, end = random_states(game, 1)
    for move in {move for state in earlier for move in game.actions(state)} | {*game.actions(end)}:
        with pytest.raises(ValueError):
            game.result(end, move)


@pytest.mark.parametrize("games", [4, pytest.param(15, marks=pytest.mark.slow)])
def test_states_with_one_symmetry_key_are_alike(game, games):
    """Their children's keys match too, so by induction they have the same value at every depth."""
    seen = {}
    for state in {child for parent in random_states(game, games) for child in children(game, parent)}:
        looks = (
            game.utility(state) if game.is_terminal(state) else game.to_move(state),
            [feature(state) for feature in game.features.values()],
            sorted(map(game.symmetry_key, children(game, state))),
        )
        assert seen.setdefault(game.symmetry_key(state), looks) == looks


def test_a_symmetric_cache_saves_nodes_and_keeps_the_value(game):
    plain, cached = (tv.minimax(game, depth=4, cache=cache, record=False) for cache in (True, "symmetry"))
    assert cached.value == plain.value == tv.minimax(game, depth=4, record=False).value
    lopsided = repr(game).startswith(("Pacman('small", "Pacman('teamwork", "Othello('", "ConnectFour('"))
    assert cached.stats.nodes < plain.stats.nodes or lopsided


def test_every_feature_has_a_weight(game):
    assert game.features.keys() == game.weights.keys()
    assert evaluation_of(game).explain(game.initial)
