from itertools import islice
from random import Random

import pytest

import ttt_viz as tv
from tests.games.walks import after, levels, random_states

SEQUENCES = [1, 4, 12, 56, 244, 1_396, 8_200, 55_092, 390_216, 3_005_288]


@pytest.mark.parametrize("plies", [8, pytest.param(9, marks=pytest.mark.slow)])
def test_the_published_counts_of_move_sequences(plies):
    assert [level.total() for level in islice(levels(tv.Othello()), plies + 1)] == SEQUENCES[: plies + 1]


def test_random_games_agree_with_openspiel(pyspiel):
    game, rng, passes = tv.Othello(), Random(0), 0
    for _ in range(100):
        ours, theirs = game.initial, pyspiel.load_game("othello").new_initial_state()
        while not theirs.is_terminal():
            legal = {theirs.action_to_string(action): action for action in theirs.legal_actions()}
            assert not game.is_terminal(ours)
            assert game.actions(ours) == tuple(legal)
            assert game.to_move(ours) is (tv.MAX, tv.MIN)[theirs.current_player()]
            move = rng.choice(list(legal))
            passes += move == "pass"
            ours = game.result(ours, move)
            theirs.apply_action(legal[move])
            cells = theirs.observation_tensor(0)
            assert game.picture(ours) == "".join(".XO"[int(cells[64 + i] + 2 * cells[128 + i])] for i in range(64))
        assert game.is_terminal(ours)
        assert (game.utility(ours) > 0) - (game.utility(ours) < 0) == theirs.returns()[0]
    assert passes > 10


def flips(cells, size, square, mine):
    """The rule, square by square."""
    found = set()
    for dx, dy in [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]:
        x, y, run = square % size + dx, square // size + dy, set()
        while 0 <= x < size and 0 <= y < size and cells[y * size + x] != ".":
            if cells[y * size + x] == mine:
                found |= run
                break
            run.add(y * size + x)
            x, y = x + dx, y + dy
    return found if cells[square] == "." else set()


@pytest.mark.parametrize("size", [4, 6, 8])
def test_any_position_follows_the_rule(size):
    rng = Random(size)
    for _ in range(60):
        cells, mine = "".join(rng.choices("XO.", k=size * size)), rng.choice("XO")
        game = tv.Othello(cells, mine)
        found = {
            game.move_place(game.initial, move): game.picture(after(game, move)) for move in game.actions(game.initial)
        }
        found.pop(None, None)
        assert found == {
            square: "".join(mine if i in turned or i == square else cell for i, cell in enumerate(cells))
            for square in range(size * size)
            if (turned := flips(cells, size, square, mine))
        }


def test_a_player_with_no_move_passes_and_empty_squares_go_to_the_winner():
    game = tv.Othello("OX../..../..../....")
    assert game.actions(game.initial) == ("pass",)
    end = after(game, "pass", "c1")
    assert game.is_terminal(end)
    assert (game.utility(end), game.outcome(end), game.score_text(end)) == (
        -16,
        "White wins by 16 (counting 13 empty squares)",
        "Black 0, White 3",
    )
    drawn = tv.Othello("X..O/..../..../....")
    assert (drawn.utility(drawn.initial), drawn.outcome(drawn.initial)) == (0, "a draw")


def test_the_features():
    game = tv.Othello("XO../.O../..../....")
    found = {name: feature(game.initial) for name, feature in game.features.items()}
    assert found == {"discs": -1, "mobility": 2, "corners": 1, "squares": 10 + 2 + 5}


def test_noisy_moves_take_corners():
    game = tv.Othello(size=6)
    for state in random_states(game, 10):
        assert game.noisy_moves(state) == tuple(m for m in game.actions(state) if m in ("a1", "f1", "a6", "f6"))


def test_only_a_long_game_needs_a_depth():
    for size in (6, 8):
        with pytest.raises(tv.LimitError, match="depth="):
            tv.alphabeta(tv.Othello(size=size))
    assert tv.alphabeta(tv.Othello(size=4)).value == -10  # White wins 11 to 3, with two squares empty.
    assert tv.alphabeta(tv.Othello("XO" + "." * 62)).value == 64


@pytest.mark.parametrize(
    ("move", "message"),
    [
        ("d4", "d4 is taken"),
        ("a1", "a1 flips no disc"),
        ("i9", "not a square"),
        ([1], "not a square"),
        ("pass", "no move may pass"),
    ],
)
def test_an_illegal_move_is_refused(move, message):
    with pytest.raises(ValueError, match=f"{message}.*'d3', 'c4', 'f5', 'e6'"):
        after(tv.Othello(), move)


def test_a_taken_square_is_refused_even_if_it_would_flip():
    with pytest.raises(ValueError, match="a1 is taken"):
        after(tv.Othello("XOX./O.../..../...."), "a1")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"size": 5}, "4, 6 or 8"),
        ({"to_move": "Z"}, "the player to move must be"),
        ({"position": "..../..../...."}, "3 high"),
        ({"position": "..../.../..../...."}, "row 2 is 3 wide"),
        ({"position": "..../.?../..../...."}, "on b2"),
        ({"position": "." * 16, "size": 6}, "the size is 6"),
        ({"position": 6}, "size=6"),
    ],
)
def test_a_bad_position_is_refused(options, message):
    with pytest.raises(ValueError, match=message):
        tv.Othello(**options)
