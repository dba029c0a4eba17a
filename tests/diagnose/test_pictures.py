"""A student's positions are drawn, and written out, as a player of the game would see them."""

from dataclasses import dataclass

import numpy as np
import pytest

import ttt_viz as tv
from ttt_viz.diagnose.reading.marks import colours_of, short_texts
from ttt_viz.view.showing import playback_of
from ttt_viz.view.trace import record_of


def searching(start, children):
    """A call of a search that goes wrong at its root, where it returns 0 although all leaves are worth less."""
    scores = iter(range(-1, -1000, -1))

    def search(board, is_max, depth):
        if depth == 0:
            return next(scores)
        best = 0
        for child in children(board, is_max):
            value = search(child, not is_max, depth - 1)
            best = max(best, value) if is_max else min(best, value)
        return best

    return lambda: search(start, True, 2)


def drawn(trace):
    """The texts on the root's board, row by row, with a dot for an empty place."""
    appearance = playback_of(trace).records[0].appearance
    board, rows = appearance.board, {}
    for letter, (_, y) in zip(appearance.info(0).picture, board.places, strict=True):
        rows.setdefault(y, []).append(board.pieces[letter][-1].text if letter in board.pieces else ".")
    return [" ".join(rows[y]) for y in sorted(rows)]


def written(report):
    """The report's lines, without the numbers of a board's rows."""
    return "\n".join(" ".join(line.rpartition(":")[2].split()) for line in repr(report).splitlines())


def rows_of(stacks):
    return [[stack[row] if row < len(stack) else "." for stack in stacks] for row in range(6)]


STORED = {
    "top down": lambda stacks: rows_of(stacks)[::-1],
    "bottom up": rows_of,
    "flat, bottom up": lambda stacks: [cell for row in rows_of(stacks) for cell in row],
    "by columns": lambda stacks: [list(stack.ljust(6, ".")) for stack in stacks],
    "by columns, top down": lambda stacks: [list(stack.ljust(6, "."))[::-1] for stack in stacks],
    "flat, by columns": lambda stacks: "".join(stack.ljust(6, ".") for stack in stacks),
    "stacks": lambda stacks: [list(stack) for stack in stacks],
    "dict": lambda stacks: {(x, y): cell for y, row in enumerate(rows_of(stacks)) for x, cell in enumerate(row)},
}


@pytest.mark.parametrize("way", STORED)
def test_connect_four_is_upright(way):
    known = {}

    def stored(stacks):
        known[repr(STORED[way](stacks))] = stacks
        return STORED[way](stacks)

    def children(board, is_max):
        stacks = known[repr(board)]
        return [stored([*stacks[:x], stacks[x] + "YR"[is_max], *stacks[x + 1 :]]) for x in (0, 3)]

    report = tv.check(searching(stored(["", "R", "YRY", "", "", "", ""]), children))
    expected = [". . . . . . ."] * 3 + [". . Y . . . .", ". . R . . . .", ". R Y . . . ."]
    assert drawn(report.trace) == expected
    assert "\n".join(expected) in written(report)


LARGE = {
    "lists": lambda marks, side: [[marks.get((y, x), 0) for x in range(side)] for y in range(side)],
    "flat": lambda marks, side: [marks.get(divmod(index, side), 0) for index in range(side * side)],
    "numpy": lambda marks, side: np.array(LARGE["lists"](marks, side)),
    "dict": lambda marks, side: {(y, x): marks.get((y, x), 0) for y in range(side) for x in range(side)},
    "only the stones": lambda marks, side: marks,
}


@pytest.mark.parametrize("side", [15, 19])
@pytest.mark.parametrize("way", LARGE)
def test_a_large_board_is_cropped_to_all_that_is_played_on_it(way, side):
    known = {}

    def stored(marks):
        board = LARGE[way](marks, side)
        known[id(board)] = marks, board
        return board

    def children(board, is_max):
        marks, _ = known[id(board)]
        return [stored(marks | {cell: 2 - is_max}) for cell in [(5, 9), (9, 12), (6, 8)] if cell not in marks]

    report = tv.check(searching(stored({(6, 10): 1, (7, 9): 2}), children))
    expected = [". . . . .", ". . 1 . .", ". 2 . . .", ". . . . .", ". . . . ."]
    assert drawn(report.trace) == expected
    assert "\n".join(expected) in written(report)
    for text in (repr(report), " ".join(shape.text for shape in playback_of(report.trace).poster().shapes)):
        assert "5–9" in text and "8–12" in text


def test_mancala_is_a_ring_between_its_stores():
    def children(pits, is_max):
        for pit in (0, 1) if is_max else (7, 8):
            yield [0 if at == pit else seeds + (pit < at <= pit + pits[pit]) for at, seeds in enumerate(pits)]

    trace = tv.watch(searching([1, 2, 3, 4, 5, 6, 20, 2, 3, 9, 10, 11, 12, 30], children))
    assert drawn(trace) == ["12 11 10 9 3 2", "30 20", "1 2 3 4 5 6"]


def test_heaps_are_drawn_but_a_list_of_moves_is_not():
    heaps = searching([3, 12], lambda heaps, _: [[heaps[0] - 1, heaps[1]], [heaps[0], heaps[1] - 1]])
    assert drawn(tv.watch(heaps)) == ["3 12"]
    moves = searching([1, 2], lambda moves, _: [[*moves, 1], [*moves, 2]])
    assert playback_of(tv.watch(moves)).records[0].appearance.board is None


def test_a_logs_pits_are_drawn():
    log = "enter max board=[3, 4]\nenter min move=0 board=[2, 4]\nleave value=1\n"
    log += "enter min move=1 board=[3, 1]\nleave value=2\nleave value=2\n"
    assert drawn(tv.watch(log)) == ["3 4"]


@pytest.mark.parametrize(
    ("marks", "texts", "colours"),
    [
        (["B", "W"], "B W", "black white"),
        (["R", "Y"], "R Y", "red yellow"),
        (["b", "B", "w"], "b B w", "black black white"),
        (["black", "blue"], "Bla Blu", "black blue"),
        (["white king", "white knight", "black king"], "WKi WKn BK", "white white black"),
        (["player1", "player2"], "1 2", ""),
        (["○", "●"], "○ ●", "white black"),
        (["B", "R", "K", "b"], "B R K b", ""),
        ([1, 2], "1 2", ""),
    ],
)
def test_marks_keep_their_letters_and_colours(marks, texts, colours):
    assert [short_texts(marks)[mark] for mark in marks] == texts.split()
    assert list(colours_of(marks).values()) == colours.split()


def test_piece_objects_are_named_by_what_they_hold():
    @dataclass(frozen=True)
    class Piece:
        colour: tuple
        king: bool = False

    def children(board, _):
        for x in (x for x in range(3) if not board[1][x]):
            yield [board[0], [*board[1][:x], board[0][0], *board[1][x + 1 :]], board[2]]

    start = [[Piece((255, 0, 0)), Piece((255, 0, 0), king=True), Piece((255, 255, 255))], [0] * 3, [0] * 3]
    assert drawn(tv.watch(searching(start, children)))[0] == "R RK W"


@pytest.mark.parametrize(("edge", "cells"), [("#", 9), (".", 25)])
def test_a_border_is_left_out_unless_it_is_empty(edge, cells):
    board = [[edge if {row, column} & {0, 4} else "." for column in range(5)] for row in range(5)]

    def search(board, depth, mark):
        values = []
        for column in (1, 2, 3) if depth else ():
            if board[2][column] == ".":
                board[2][column] = mark
                values.append(search(board, depth - 1, "O" if mark == "X" else "X"))
                board[2][column] = "."
        return (max if mark == "X" else min)(values, default=0)

    assert len(record_of(tv.watch(lambda: search(board, 2, "X"))).appearance.board.places) == cells
