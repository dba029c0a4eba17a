"""Searches that print a log, for the tests and the benchmark."""

import re
from math import inf
from random import Random

TREE = [[[3, -12], [18, 4]], [[-2, 15], [6, 1]], [[14, 25], [20, 12.5], [-7, 30]]]
FOUR_IN_A_LINE = re.compile("|".join(rf"{mark}(?:.{{{gap}}}{mark}){{3}}" for mark in "XO" for gap in (0, 6, 7, 8)))
FIELDS = ("move", "window", "chosen")


def _enter(role, fields, move, alpha, beta):
    line = f"enter {role}"
    if "move" in fields and move is not None:
        line += f" move={move}"
    return f"{line} alpha={alpha} beta={beta}" if "window" in fields else line


def _leave(fields, value, move):
    return f"leave value={value} move={move}" if "chosen" in fields and move is not None else f"leave value={value}"


def alphabeta(tree, fields=FIELDS, strict=False):
    """The log of alpha-beta on nested lists. The moves are numbered from 9, so that one is the start of another."""
    lines = []

    def search(node, move, alpha, beta, is_max):
        lines.append(_enter("max" if is_max else "min", fields, move, alpha, beta))
        best, chosen = node, None
        for index, child in enumerate(node if isinstance(node, list) else (), 9):
            value = search(child, index, alpha, beta, not is_max)
            if chosen is None or (value > best if is_max else value < best):
                best, chosen = value, index
            alpha, beta = (max(alpha, best), beta) if is_max else (alpha, min(beta, best))
            if alpha > beta or (alpha == beta and not strict):
                break
        lines.append(_leave(fields, best, chosen))
        return best

    search(tree, None, -inf, inf, True)
    return "\n".join(lines) + "\n"


def negamax(tree, fields=FIELDS, null_windows=False, roles=("negamax", "negamax")):
    """The log of negamax on nested lists. With `null_windows` it is principal variation search."""
    lines = []

    def search(node, move, alpha, beta, sign):
        lines.append(_enter(roles[sign < 0], fields, move, alpha, beta))
        best, chosen = (-inf if isinstance(node, list) else sign * node), None
        for index, child in enumerate(node if isinstance(node, list) else ()):
            probes = null_windows and index > 0
            value = -search(child, index, -alpha - 1 if probes else -beta, -alpha, -sign)
            if probes and alpha < value < beta:
                value = -search(child, index, -beta, -alpha, -sign)
            if value > best:
                best, chosen = value, index
            alpha = max(alpha, best)
            if alpha >= beta:
                break
        lines.append(_leave(fields, best, chosen))
        return best

    search(tree, None, -inf, inf, 1)
    return "\n".join(lines) + "\n"


def random_tree(seed, depth=3):
    """Nested lists of whole numbers, with ties."""
    random = Random(seed)

    def grow(plies):
        return [grow(plies - 1) for _ in range(random.randint(1, 3))] if plies else random.randint(-9, 9)

    return grow(depth)


def connect_four(at_least):
    """A log of alpha-beta on Connect Four, with every field and random estimates, of `at_least` so many lines."""
    random, lines, board, heights = Random(0), [], list("/".join(["......."] * 6)), [0] * 7

    def search(depth, move, alpha, beta, is_max):
        lines.append(f"{_enter('max' if is_max else 'min', FIELDS, move, alpha, beta)} board={''.join(board)}")
        best, chosen = random.randint(-9999, 9999), None
        if FOUR_IN_A_LINE.search("".join(board)):
            best, depth = -100_000 if is_max else 100_000, 0
        for column in range(7) if depth and len(lines) < at_least else ():
            if heights[column] == 6:
                continue
            cell = 8 * (5 - heights[column]) + column
            board[cell], heights[column] = "X" if is_max else "O", heights[column] + 1
            value = search(depth - 1, column, alpha, beta, not is_max)
            board[cell], heights[column] = ".", heights[column] - 1
            if chosen is None or (value > best if is_max else value < best):
                best, chosen = value, column
            alpha, beta = (max(alpha, best), beta) if is_max else (alpha, min(beta, best))
            if alpha >= beta:
                break
        lines.append(_leave(FIELDS, best, chosen))
        return best

    while len(lines) < at_least:
        search(9, None, -inf, inf, True)
    return "\n".join(lines) + "\n"
