"""Boards are read however they are stored or printed."""

import json
import random

import pytest

from ttt_viz.diagnose.reading.grids import grid_of


def java(cells):
    return "[" + ", ".join(java(cell) if isinstance(cell, list) else cell for cell in cells) + "]"


def flat(rows):
    return [cell for row in rows for cell in row]


PRINTERS = {
    "rows": lambda rows: "/".join(map("".join, rows)),
    "rows, each with its slash": lambda rows: "".join("".join(row) + "/" for row in rows),
    "rows, trimmed": lambda rows: "/".join(map("".join, rows)).rstrip(),
    "rows and a space": lambda rows: "/".join(map("".join, rows)) + " ",
    "lines": lambda rows: "\n".join(map("".join, rows)) + "\n",
    "spaces": lambda rows: "/".join(map(" ".join, rows)),
    "a space after each": lambda rows: "/".join(" ".join(row) + " " for row in rows),
    "commas": lambda rows: "/".join(map(",".join, rows)),
    "flat": lambda rows: "".join(flat(rows)),
    "join": lambda rows: ",".join(flat(rows)),
    "toString": lambda rows: java(flat(rows)),
    "deepToString": java,
    "JSON": json.dumps,
    "repr": repr,
}


@pytest.mark.parametrize("printer", PRINTERS)
@pytest.mark.parametrize("marks", ["XO.", "XO ", "120"])
@pytest.mark.parametrize(("height", "width"), [(3, 3), (6, 7), (8, 8)])
def test_a_printed_board_is_read_back(printer, marks, height, width):
    chance = random.Random(1)
    for filled in [0, 0.1, 0.3, 0.6, 1] * 6:
        weights = filled / 2, filled / 2, 1 - filled
        rows = [chance.choices(marks, weights, k=width) for _ in range(height)]
        text = PRINTERS[printer](rows)
        grid = grid_of(text)
        assert grid, text
        assert grid.columns == width, text
        assert [str(cell).strip() for cell in grid.cells] == [cell.strip() for cell in flat(rows)], text


def test_other_ways_to_print_a_board():
    assert grid_of("1 -1  0/ 0  1  0/-1  0  0").cells == (1, -1, 0, 0, 1, 0, -1, 0, 0)
    assert grid_of("1,-1,0,0,1,0,-1,0,0,").cells == (1, -1, 0, 0, 1, 0, -1, 0, 0)
    assert grid_of("1 -1 0 0 1 0 -1 0 0 ").cells == (1, -1, 0, 0, 1, 0, -1, 0, 0)
    assert grid_of('["X",null,null,null,"O",null,null,null,null]').cells[:5] == ("X", None, None, None, "O")
    assert grid_of("XO  X").cells == tuple("XO  X    ")
    assert grid_of("4k3/8/8/8/8/8/4P3/4K3 w - - 0 1").cells[48:56] == tuple("....P...")


@pytest.mark.parametrize("text", ["", "/", "A", "root", "left/right", "3 4 5", "[]", "[[], []]", "(1, 2)", ","])
def test_other_text_is_no_board(text):
    assert grid_of(text) is None


def test_stacks_of_discs_keep_their_stored_order():
    grid = grid_of(((), (), (), ("R", "Y"), (), (), ()))
    assert grid.cells[grid.keys.index((3, 1))] == "Y"
    assert grid.shape == grid_of(((),) * 7).shape
