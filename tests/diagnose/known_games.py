"""Right searches of tic-tac-toe, Connect Four and Othello, as sources in which a test can make one change."""

import random
from math import inf

# `rules` has over(board), which is the winner, "" for a draw, or None; after(board, mark); and guess(board), for X.
SCORES = """
def worth(board, winner, ply):
    if winner == "X":
        return 1000 - ply
    if winner == "O":
        return ply - 1000
    return 0
"""
MINIMAX = """
def search(board, mark, depth, ply=0, alpha=-inf, beta=inf):
    winner = over(board)
    if winner is not None:
        return worth(board, winner, ply), None
    if depth == 0:
        return guess(board), None
    best, choice = None, None
    for move, child in after(board, mark):
        value = search(child, OTHER[mark], depth - 1, ply + 1, alpha, beta)[0]
        if mark == "X":
            if best is None or value > best:
                best, choice = value, move
            alpha = max(alpha, value)
        else:
            if best is None or value < best:
                best, choice = value, move
            beta = min(beta, value)
        if alpha >= beta:
            break
    return best, choice
"""
NEGAMAX = """
def search(board, mark, depth, ply=0, alpha=-inf, beta=inf):
    sign = 1 if mark == "X" else -1
    winner = over(board)
    if winner is not None:
        return sign * worth(board, winner, ply), None
    if depth == 0:
        return sign * guess(board), None
    best, choice = None, None
    for move, child in after(board, mark):
        value = -search(child, OTHER[mark], depth - 1, ply + 1, -beta, -alpha)[0]
        if best is None or value > best:
            best, choice = value, move
        alpha = max(alpha, value)
        if alpha >= beta:
            break
    return best, choice
"""
# The side at the root maximises, whichever that is.
ROOT_LOOP = """
def value_of(board, mark, me, depth, ply):
    sign = 1 if me == "X" else -1
    winner = over(board)
    if winner is not None:
        return sign * worth(board, winner, ply)
    if depth == 0:
        return sign * guess(board)
    values = []
    for move, child in after(board, mark):
        values.append(value_of(child, OTHER[mark], me, depth - 1, ply + 1))
    return max(values) if mark == me else min(values)

def search(board, mark, depth):
    best, choice = -inf, None
    for move, child in after(board, mark):
        value = value_of(child, OTHER[mark], mark, depth - 1, 1)
        if choice is None or value > best:
            best, choice = value, move
    return choice
"""
LOGGING = (
    MINIMAX.replace("def search", "def inner").replace(
        "[mark], depth - 1, ply + 1, alpha, beta", "[mark], depth - 1, ply + 1, alpha, beta, move"
    )
    + """
def search(board, mark, depth, ply=0, alpha=-inf, beta=inf, move=None):
    role = "max" if mark == "X" else "min"
    led = "" if move is None else f"move={move}"
    LOG.append(f"enter {role} {led} alpha={alpha} beta={beta} board={'/'.join(map(''.join, board))}")
    value, choice = inner(board, mark, depth, ply, alpha, beta)
    LOG.append(f"leave value={value} move={choice}")
    return value, choice
"""
)
STYLES = {"minimax": MINIMAX, "negamax": NEGAMAX, "root loop": ROOT_LOOP}

GRID = """
def put(board, cells, mark):
    return tuple(tuple(mark if (r, c) in cells else held for c, held in enumerate(row)) for r, row in enumerate(board))

def guess(board):
    weights = ((1 + r * c % 3, held) for r, row in enumerate(board) for c, held in enumerate(row))
    return sum(weight * {"X": 1, "O": -1, ".": 0}[held] for weight, held in weights)
"""
IN_A_ROW = """
CELLS = [(r, c) for r in range(ROWS) for c in range(COLUMNS)]
STEPS = [(0, 1), (1, 0), (1, 1), (1, -1)]
LINES = [[(r + n * down, c + n * right) for n in range(LENGTH)] for r, c in CELLS for down, right in STEPS]
LINES = [line for line in LINES if line[-1] in CELLS]

def over(board):
    for line in LINES:
        r, c = line[0]
        if board[r][c] != "." and [board[r][c] for r, c in line].count(board[r][c]) == LENGTH:
            return board[r][c]
    return None if any("." in row for row in board) else ""

def after(board, mark):
    free = [[(r, c) for r, c in stack if board[r][c] == "."] for stack in STACKS]
    return [(move, put(board, cells[:1], mark)) for move, cells in enumerate(free) if cells]
"""
TIC_TAC_TOE = "ROWS, COLUMNS, LENGTH = 3, 3, 3\nSTACKS = [[divmod(cell, 3)] for cell in range(9)]" + IN_A_ROW
CONNECT_FOUR = {
    "downward": "ROWS, COLUMNS, LENGTH = 6, 7, 4\nSTACKS = [[(5 - r, c) for r in range(6)] for c in range(7)]"
    + IN_A_ROW,
    "upward": "ROWS, COLUMNS, LENGTH = 6, 7, 4\nSTACKS = [[(r, c) for r in range(6)] for c in range(7)]" + IN_A_ROW,
    "by columns": "ROWS, COLUMNS, LENGTH = 7, 6, 4\nSTACKS = [[(r, c) for c in range(6)] for r in range(7)]" + IN_A_ROW,
}
OTHELLO = """
ROWS = COLUMNS = 4
CELLS = [(r, c) for r in range(ROWS) for c in range(COLUMNS)]
STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)]

def flips(board, r, c, mark):
    found = []
    for down, right in STEPS:
        run, y, x = [], r + down, c + right
        for _ in board:
            if (y, x) in CELLS and board[y][x] == OTHER[mark]:
                run, y, x = [*run, (y, x)], y + down, x + right
        if (y, x) in CELLS and board[y][x] == mark:
            found += run
    return found

def placings(board, mark):
    turned = [(r, c, flips(board, r, c, mark)) for r, c in CELLS if board[r][c] == "."]
    return [(r * ROWS + c, put(board, [(r, c), *discs], mark)) for r, c, discs in turned if discs]

def after(board, mark):
    return placings(board, mark) or [("pass", board)]

def over(board):
    if placings(board, "X") or placings(board, "O"):
        return None
    lead = sum(row.count("X") - row.count("O") for row in board)
    return "X" if lead > 0 else "O" if lead < 0 else ""
"""


def program(rules, style, changes=None):
    """The names that a program defines, after each key of `changes` is replaced with its value."""
    source = GRID + rules + SCORES + style
    for old, new in (changes or {}).items():
        assert old in source, old
        source = source.replace(old, new)
    names = {"inf": inf, "OTHER": {"X": "O", "O": "X"}, "LOG": []}
    exec(compile(source, "student.py", "exec"), names)
    return names


def start(rules, plies, seed):
    """A board and the side to move, after so many random moves that do not end the game. Either side may begin."""
    names, chance = program(rules, ""), random.Random(seed)
    rows = ["." * names["COLUMNS"]] * names["ROWS"]
    if "flips" in names:
        middle = names["ROWS"] // 2
        rows[middle - 1 : middle + 1] = (pair.center(names["ROWS"], ".") for pair in ("OX", "XO"))
    while True:
        board, mark = tuple(map(tuple, rows)), chance.choice("XO")
        for _ in range(plies):
            going_on = [child for _, child in names["after"](board, mark) if names["over"](child) is None]
            if not going_on:
                break
            board, mark = chance.choice(going_on), names["OTHER"][mark]
        else:
            return board, mark
