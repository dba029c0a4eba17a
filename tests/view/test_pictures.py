"""The stills that a notebook shows: the size of their writing, their width, and what they leave out."""

import re
from base64 import b64decode
from xml.etree import ElementTree

import pytest

import ttt_viz as tv

TEXTBOOK = tv.Tree("A\n B\n  3\n  12\n  8\n C\n  2\n  4\n  6\n D\n  14\n  5\n  2")
ENDING = tv.TicTacToe("OXO/X../XO.")
SLIDE_COLUMN, PHONE = 520, 385  # Pixels across.

NARROW = {
    "tree": lambda: tv.picture(TEXTBOOK),
    "search": lambda: tv.picture(tv.alphabeta(TEXTBOOK)),
    "step": lambda: tv.picture(tv.alphabeta(TEXTBOOK), step=14),
    "options": lambda: tv.picture(tv.alphabeta(TEXTBOOK, fail_hard=True, order="reversed", cache=True, depth=9)),
    "folded": lambda: tv.picture(tv.alphabeta(TEXTBOOK), plies=1),
    "one leaf": lambda: tv.picture(tv.minimax(TEXTBOOK), path=[0, 0]),
    "nested": lambda: tv.picture(tv.compare(tv.minimax(TEXTBOOK), tv.alphabeta(TEXTBOOK))),
    "boards": lambda: tv.picture(tv.minimax(ENDING)),
    "mcts": lambda: tv.picture(tv.mcts(tv.TicTacToe(), iterations=50)),
    "mcts step": lambda: tv.picture(tv.mcts(tv.ConnectFour(), iterations=30), step=60),
    "mcts tree": lambda: tv.picture(tv.mcts(TEXTBOOK, iterations=20)),
    **{game.__name__: lambda game=game: tv.picture(game()) for game in (tv.TicTacToe, tv.ConnectFour, tv.Othello)},
    "pegs": lambda: tv.picture(tv.Pegs()),
    "nim": lambda: tv.picture(tv.Nim(3, 4, 5)),
}
WIDE = {
    "chance": lambda: tv.picture(tv.expectimax(ENDING)),
    "large counts": lambda: tv.picture(tv.alphabeta(tv.TicTacToe()), plies=1),
    "notation": lambda: tv.picture(tv.alphabeta(TEXTBOOK).show(style=tv.Style(windows="history", cuts="named"))),
    "pair": lambda: tv.picture(tv.compare(tv.alphabeta(TEXTBOOK), tv.expectimax(TEXTBOOK))),
    "tuples": lambda: tv.picture(tv.maxn([[(1, 2, 3), (4, 5, 6)], [(7, 8, 9), (10, 11, 12)]])),
    "film": lambda: tv.picture(tv.match(tv.ConnectFour(), "random", "random", games=1).games[0]),
}


def drawn(picture):
    """The SVG element that a notebook shows."""
    return ElementTree.fromstring(b64decode(re.search(r'base64,([^"]*)', picture._repr_html_())[1]))


def writing(picture):
    """Each text of a picture, with its size in pixels."""
    return [(text.text, float(text.get("font-size"))) for text in drawn(picture).findall("{*}text") if text.text]


@pytest.mark.parametrize("name", NARROW | WIDE)
def test_no_writing_is_smaller_than_in_a_player(name):
    picture = (NARROW | WIDE)[name]()
    smallest, width = min(size for _, size in writing(picture)), float(drawn(picture).get("width"))
    assert smallest >= 16
    if name in NARROW:
        assert smallest * SLIDE_COLUMN / width >= 16 and smallest * PHONE / width >= 12


def test_without_a_caption_there_is_only_the_tree():
    words = {text for text, _ in writing(tv.picture(tv.minimax(TEXTBOOK), caption=False))}
    assert words == {text for text, _ in writing(tv.picture(TEXTBOOK))}


@pytest.mark.parametrize("shown", [TEXTBOOK, tv.minimax(TEXTBOOK)], ids=["tree", "search"])
def test_a_part_of_a_tree(shown):
    below_d = {text for text, _ in writing(tv.picture(shown, path=[2], caption=False))}
    assert below_d == {"MIN", "D", "14", "5", "2"}
    assert "14" not in {text for text, _ in writing(tv.picture(shown, plies=1))}


@pytest.mark.parametrize(
    ("shown", "options"),
    [(ENDING, {"plies": 1}), (TEXTBOOK, {"plies": -1}), (TEXTBOOK, {"path": [7]}), (TEXTBOOK, {"caption": "Look"})],
)
def test_bad_options_are_refused(shown, options):
    with pytest.raises(ValueError):
        tv.picture(shown, **options)


BET = tv.Tree("CHANCE\n 4 (0.2) -> 10\n heads (0.5) -> 20\n (0.3) -> 30")


def test_each_probability_has_an_outline_that_holds_nothing_else():
    svg = drawn(tv.picture(BET))
    boxes = [[float(rect.get(name, 0)) for name in ("x", "y", "width", "height")] for rect in svg.findall("{*}rect")]
    texts = [(text.text, float(text.get("x")), float(text.get("y"))) for text in svg.findall("{*}text")]
    contents = [
        {text for text, x, y in texts if left < x < left + w and top < y < top + h} for left, top, w, h in boxes
    ]
    for held in ({"0.2"}, {"0.5"}, {"0.3"}, {"4", "0.2"}, {"heads", "0.5"}):
        assert held in contents


@pytest.mark.parametrize("suffix", ["svg", "tex", "dot"])
def test_a_file_writes_a_move_and_its_probability_apart(tmp_path, suffix):
    tv.minimax(BET).save(tmp_path / f"bet.{suffix}", caption=False)
    written = (tmp_path / f"bet.{suffix}").read_text(encoding="utf-8")
    assert "heads" in written and "0.5" in written and not re.search(r"heads\W*0\.5", written)
