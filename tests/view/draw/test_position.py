"""The names of the places on a large board."""

import ttt_viz as tv
from ttt_viz.search.record.appearance import coordinates_of
from ttt_viz.view.draw.position import place_names


def test_a_squares_number_makes_way_for_its_piece():
    game = tv.TicTacToe()
    shapes = place_names(game.board, "X...O...X", coordinates_of(game))
    assert [shape.text for shape in shapes] == list("234678")


def test_a_number_on_a_peg_stays_and_has_paper_behind_it():
    game = tv.Pegs()
    shapes = list(place_names(game.board, game.picture(game.initial), coordinates_of(game)))
    assert [label.text for label in shapes[1::2]] == [str(hole) for hole in range(1, 16)]
    for patch, label in zip(shapes[::2], shapes[1::2], strict=True):
        ((left, top), (right, bottom)), (x, y) = patch.points, label.points[0]
        assert patch.fill == "paper" and left < x < right and top < y < bottom
