"""ttt-viz play, with its answers typed ahead."""

import io
import signal
import subprocess
import sys

import pytest

from ttt_viz.cli import main


@pytest.fixture
def play(monkeypatch, capsys):
    def run(flags, *answers, status=0):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{answer}\n" for answer in answers)))
        assert main(["play", *flags.split()]) == status
        return capsys.readouterr()[bool(status)]

    return run


def test_it_shows_the_squares_and_asks_three_questions(play):
    said = play("", "maybe", "n", "Z", "x", "12", "5")
    assert " 1 | 2 | 3\n---+---+---\n 4 | 5 | 6\n---+---+---\n 7 | 8 | 9" in said
    assert [said.count(question) for question in ("Prune the", "play X or O?", "Its first move")] == [2, 2, 2]
    assert "X plays square 5, as it was told." in said and " 4 | X | 6" in said
    assert said.endswith("Your move, O: \nGoodbye.\n")


@pytest.mark.parametrize(("flag", "nodes"), [("--prune", "17,555"), ("--no-prune", "526,906")])
def test_flags_answer_them_and_the_counts_are_the_published_ones(play, flag, nodes):
    said = play(f"{flag} --engine X")
    assert "?" not in said and f"Searched {nodes} nodes" in said


def test_it_asks_again_after_a_bad_square(play):
    said = play("--prune --engine O", 1, 5, 1, 0, 10, -2, "two", "", "²", "9" * 5000, "2 3")
    assert said.count("Your move, X: ") == 12 and said.count("O plays") == 1
    for cause in ("Square 5 is taken", "Square 1 is taken", "0 is not a square", "10 is not a", "'two' is not a"):
        assert cause in said


def test_a_draw_is_called_as_soon_as_no_line_can_be_won(play):
    said = play("--prune --engine O", 1, 2, 7, 6)
    assert " X | X | O\n---+---+---\n O | O | X\n---+---+---\n X | O | 9\n\nA draw: no line can be won.\n" in said
    assert said.count("Searched") == 4 and "Nodes for each move: 2,271; 71; 15; 3." in said


def test_a_lost_game_ends_with_its_board(play):
    said = play("--prune --first 5", 2, "undo", "hint", 2, 9, 3)
    assert "2: loss in 6" in said and "1: draw in" in said
    assert " X | O | O\n---+---+---\n X | X | X\n---+---+---\n 7 | 8 | O\n\nX wins.\n" in said


@pytest.mark.parametrize(
    ("flags", "answers", "expected"),
    [
        ("othello", ["", "", "D3"], "White plays"),
        ("othello:4 --prune --engine both", [], "White wins by"),
        ("connect4:445566 --prune --engine blue", [], "Blue wins."),
        ("pegs", ["4 1", "6-4", "1,2", "quit"], "12 pegs left"),
        ("pegs --engine both --prune", [], "1 peg left: genius."),
        ("pacman --prune --engine ghost", ["n", "e"], "Ghost goes"),
        ("pacman:thrashing --engine both --prune --depth 1 --evaluate score", [], "may never finish"),
    ],
)
def test_the_other_games(play, flags, answers, expected):
    assert expected in play(flags, *answers)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("chess", "not a game"),
        ("--engine Z", "'X', 'O'"),
        ("--first 0", "not a square"),
        ("--engine O --first 5", "starts the game"),
        ("--depth 0", "1 or more"),
    ],
)
def test_a_bad_flag_is_one_line(play, flags, message):
    said = play(flags, status=1)
    assert message in said and said.count("\n") == 1


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C is not a signal there")
def test_ctrl_c_leaves_cleanly_and_no_widget_library_is_loaded():
    # A test runner in the background hands down a SIGINT that is ignored.
    code = (
        "import signal, sys; signal.signal(signal.SIGINT, signal.default_int_handler); from ttt_viz.cli import main; "
        "status = main(['play']); assert 'ipywidgets' not in sys.modules; sys.exit(status)"
    )
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-u", "-c", code], **pipes) as process:
        assert b"Tic-tac-toe" in process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert (process.wait(30), process.stderr.read().strip()) == (130, b"")


def test_nim_takes_a_move_however_it_is_typed(play):
    said = play("nim:1,2,3 --prune --engine neither", "a 2", "z", "a1", "B-2", "c, 3")
    assert said.count("is not a move") == 2 and "MAX wins." in said
    assert "MIN wins." in play("nim:5:misere:take=1-3 --prune --engine MIN", 2, 1)


def test_o_can_begin(play):
    said = play("tictactoe:OXO/X../XO.:O --prune --engine O")
    assert "O moves first" in said and "O plays square 9" in said
