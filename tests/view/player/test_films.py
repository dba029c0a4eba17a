"""Played games as films, and the other results that show themselves."""

import pickle
import re

import pytest
from PIL import Image

import ttt_viz as tv
from tests.view.player.legibility import faults
from tests.view.player.reading import seek
from tests.view.test_saving import pages, svg_texts
from tests.zoo import Awkward
from ttt_viz.core.text import number

ROWS = "() => [...document.querySelectorAll('.moves tr')].slice(1).map((r) => [...r.cells].map((c) => c.textContent))"


def starving():
    return tv.match(tv.Pacman("starving"), {"depth": 2, "evaluate": "score"}, games=1, max_moves=4)


@pytest.mark.parametrize("game", [tv.Othello(size=6), tv.ConnectFour(), tv.Pacman("teamwork")], ids=lambda g: g.name)
def test_each_frame_has_the_position_and_the_value_that_a_search_finds_there(game, open_saved):
    played = tv.match(game, {"depth": 2}, {"depth": 2}, games=1, opening=0, max_moves=12).games[0]
    page = open_saved(played, viewport={"width": 1024, "height": 560})
    for made, move in enumerate(played.moves, 1):
        seek(page, made)
        before, after = (tv.after(game, *played.moves[:n]) for n in (made - 1, made))
        assert page.locator(".large-board").get_attribute("data-picture") == game.picture(after.initial)
        count, _, label, value = page.evaluate(ROWS)[-1]
        assert (count, label, value) == (str(made), str(move), number(tv.minimax(before, depth=2).value))
    assert faults(page, writing=16, spoken=20) == []


def test_a_match_has_a_menu_of_its_games(open_saved):
    match = tv.match(tv.TicTacToe(), {"depth": 1}, "random", games=3)
    page = open_saved(match)
    for index, played in enumerate(match.games):
        page.get_by_label("Game", exact=True).select_option(index=index)
        page.get_by_role("button", name="Last step").click()
        rows = page.evaluate(ROWS)
        assert [int(row[2]) for row in rows] == list(played.moves)
        assert [bool(row[3]) for row in rows[:2]] == [played.side is tv.MAX, played.side is tv.MIN]


def test_two_games_share_a_slider_and_the_shorter_stays_at_its_end(open_saved):
    short = tv.match(tv.Pacman("starving"), {"depth": 2}, games=1, max_moves=2)
    page = open_saved(tv.compare(short, starving(), titles=("<i>One</i>", "Two")))
    page.keyboard.press("End")
    assert page.locator(".marked td:first-child").all_text_contents() == ["2", "4"]
    assert page.locator(".title strong").all_text_contents() == ["<i>One</i>", "Two"]


def test_a_film_saves_a_frame_for_each_move(tmp_path):
    match = starving()
    for suffix in (".gif", ".pdf", ".svg"):
        match.save(tmp_path / f"film{suffix}")
    assert Image.open(tmp_path / "film.gif").n_frames == 5
    assert [re.search(r"Score (\S+),", page)[1] for page in pages(tmp_path / "film.pdf")] == [
        "0",
        "−1",
        "−2",
        "−3",
        "−4",
    ]
    moves = [text for text in svg_texts((tmp_path / "film.svg").read_bytes()) if text in ("east", "west")]
    assert moves == list(match.games[0].moves)
    with pytest.raises(ValueError, match=r"games\[0\]"):
        tv.match(tv.TicTacToe(), "random", "random", games=2).save(tmp_path / "two.gif")


def test_a_played_game_is_still_a_plain_tuple_and_pickles():
    (played,) = starving().games
    side, moves, value, _ = played
    assert (side, moves, value) == (tv.MAX, ("east", "west", "east", "west"), None)
    copy = pickle.loads(pickle.dumps(played))
    assert copy == played and copy._repr_html_() == played._repr_html_()


def test_a_game_with_no_board_and_awkward_names(open_saved):
    page = open_saved(tv.match(Awkward(), {"algorithm": "max_search"}, games=1))
    page.keyboard.press("End")
    assert page.evaluate(ROWS) == [["1", "<MAX>", "--,,", "8"]]


@pytest.mark.parametrize(
    "thing", [tv.TicTacToe(), tv.Pegs(), tv.after(tv.Othello(), "d3"), tv.Tree([[1, 2], 3])], ids=repr
)
def test_a_game_shows_its_picture(thing):
    assert thing._repr_html_() == tv.picture(thing)._repr_html_()


def test_what_has_no_picture_is_left_to_its_repr():
    assert tv.Position(Awkward(), None)._repr_html_() is None


def test_a_solution_frames_its_best_moves():
    html = tv.solve(tv.TicTacToe("X../.../..."))._repr_html_()
    assert re.findall(r'alt="After (\d), a best move"', html) == ["5"]  # Only the centre answers a corner.
    assert (html.count("value 1<"), html.count("value 0<")) == (7, 1)


def test_a_table_keeps_text_as_text_and_a_bound_as_a_bound():
    table = tv.table({"<b>": tv.alphabeta([[10, 8], [4, 50]], window=(0, 5)), "x": {"value": -1234, "more": True}})
    assert repr(table).split("\n")[1].split()[:2] == ["<b>", "≥8"]
    assert "&lt;b&gt;" in table._repr_html_() and "−1,234" in table._repr_html_()
    with pytest.raises(ValueError, match="no row has a column 'nodez'"):
        tv.table([tv.minimax([1])], columns=["nodez"])


def test_the_film_of_a_tree_goes_down_its_picture(open_saved):
    page = open_saved(tv.match([[8, 2], [5, 6]], {}, {}, games=1, opening=0))
    assert page.locator(".large-board text").all_text_contents()[-4:] == ["8", "2", "5", "6"]
    for step, node in enumerate([0, 4, 5]):  # In the order of a search: the root, its second child, and the 5.
        seek(page, step)
        assert page.locator(".large-board").get_attribute("data-picture").index("o") == node


@pytest.mark.parametrize("size", [(1024, 768), (390, 844)], ids=str)
def test_long_words_hide_neither_the_state_nor_the_value(size, open_saved):
    class Wordy(Awkward):
        player_names = ("The player who goes first", "The other")

        def text(self, state):
            return "A state that is told at some length, and ends in: " + str(state)

        def move_label(self, move):
            return f"a move that takes many words to say: {move}"

    match = tv.match(Wordy(), {"algorithm": "max_search"}, games=1)
    page = open_saved(match, viewport=dict(zip(("width", "height"), size, strict=True)))
    page.keyboard.press("End")
    assert page.locator("pre, .moves").evaluate_all("(all) => all.map((e) => e.scrollWidth - e.clientWidth)") == [0, 0]


def test_a_film_takes_the_options_of_a_trace(tmp_path):
    match = starving()
    match.save(tmp_path / "some.pdf", steps=[1, 3], caption=False)
    assert [re.search(r"Score (\S+),", page)[1] for page in pages(tmp_path / "some.pdf")] == ["−1", "−3"]
    assert "west" in repr(tv.picture(match.games[0], step=2))
    for name, options in [("film.json", {}), ("film.dot", {}), ("film.svg", {"plies": 1})]:
        with pytest.raises(ValueError):
            match.save(tmp_path / name, **options)
