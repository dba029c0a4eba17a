"""`check` of whole calls and logs against the real rules of their games, and against `score=`."""

import functools
from types import SimpleNamespace

import pytest

import ttt_viz as tv
from tests.diagnose import own_boards
from tests.diagnose.known_games import (
    CONNECT_FOUR,
    LOGGING,
    MINIMAX,
    NEGAMAX,
    OTHELLO,
    ROOT_LOOP,
    STYLES,
    TIC_TAC_TOE,
    program,
    start,
)

# Each game's rules, the random moves that are made before the search, and its depth.
GAMES = {
    "tic-tac-toe": (TIC_TAC_TOE, 4, 9),
    "Othello": (OTHELLO, 7, 12),
    **{name: (rules, 17, 3) for name, rules in CONNECT_FOUR.items()},
}
FOUR = "downward"
WINS = "return 1000 - ply", "return ply - 1000"
DRAW = "    return 0\n"
BEFORE_THE_LOOP = "    best, choice = None, None\n"


@pytest.fixture(params=[range(1), pytest.param(range(1, 25), marks=pytest.mark.slow)], ids=["one start", "many"])
def seeds(request):
    return request.param


def check(game, style, changes=None, seed=0, *, depth=None, **options):
    rules, plies, usual_depth = GAMES.get(game, game)
    names, (board, mark) = program(rules, style, changes), start(rules, plies, seed)

    def call():
        return names["search"](board, mark, depth or usual_depth)

    if style is LOGGING:
        call()
        return tv.check("\n".join(names["LOG"]) + "\n", **options)
    return tv.check(call, **options)


def is_fully_checked(report):
    return repr(report).startswith("Ok.")


@pytest.mark.parametrize("style", [*STYLES.values(), LOGGING], ids=[*STYLES, "log"])
@pytest.mark.parametrize("game", GAMES)
def test_a_right_program_passes(game, style, seeds):
    for seed in seeds:
        report = check(game, style, seed=seed)
        assert report.ok, (seed, report)
        if game == "tic-tac-toe":
            assert is_fully_checked(report), (seed, report)
        elif not seed:
            assert "moves are legal" in report.sentence and is_fully_checked(report) == (game == "Othello"), report


@pytest.mark.parametrize("setup", own_boards.TIC_TAC_TOE, ids=lambda setup: setup.__name__)
def test_no_way_of_keeping_a_board_is_blamed(setup, seeds):
    for seed in seeds:
        board, mark = start(TIC_TAC_TOE, 4 + seed % 2, seed)
        picture = "".join(map("".join, board))
        if own_boards.x_moves(picture) != (mark == "X"):
            picture = picture.translate(str.maketrans("XO", "OX"))
        assert (report := tv.check(setup(picture))).problem in (None, "cannot test"), (picture, report)


HARMLESS = {
    "1, 1/2, 0": {WINS[0]: "return 1", WINS[1]: "return 0.0", DRAW: "    return 0.5\n"},
    "2, 1, 0": {WINS[0]: "return 2", WINS[1]: "return 0.0", DRAW: "    return 1\n"},
    "infinite": {WINS[0]: "return inf", WINS[1]: "return -inf"},
    "contempt": {DRAW: "    return -5\n"},
    "a narrow window": {WINS[0]: "return 1", WINS[1]: "return -1", "alpha=-inf, beta=inf": "alpha=-1, beta=1"},
    "fail-hard leaves": {
        "return worth(board, winner, ply),": "return max(alpha, min(beta, worth(board, winner, ply))),"
    },
    "a win in one is seen": {
        BEFORE_THE_LOOP: "    if ply and mark in [over(child) for _, child in after(board, mark)]:\n"
        "        return worth(board, mark, ply + 1), None\n" + BEFORE_THE_LOOP
    },
    "a win is scored with no call": {
        "        value = search(": "        if ply and over(child) == mark:\n"
        "            return worth(child, mark, ply + 1), move\n        value = search("
    },
    "a dead draw is seen": {
        "    if depth == 0:": "    if ply and all({'X', 'O'} <= {board[r][c] for r, c in line} for line in LINES):\n"
        "        return 0, None\n    if depth == 0:"
    },
}


@pytest.mark.parametrize("changes", HARMLESS.values(), ids=HARMLESS)
def test_scales_and_shortcuts_are_no_faults(changes, seeds):
    for seed in seeds:
        for game, style in (("tic-tac-toe", MINIMAX), ("tic-tac-toe", LOGGING), (FOUR, MINIMAX)):
            is_hidden = style is LOGGING and "        value = search(" in changes  # A log cannot show such a move.
            is_too_small = game == FOUR and WINS[0] in changes and "inf" not in changes[WINS[0]]
            if not is_hidden and not is_too_small:
                assert (report := check(game, style, changes, seed)).ok, (game, seed, report)


@pytest.mark.parametrize("depth", [1, 2, 3])
def test_a_depth_limit_is_no_fault_even_if_it_hides_a_win(depth, seeds):
    blind = {"    winner = over(board)\n": "    winner = over(board) if depth else None\n"}
    for seed in seeds:
        for game in ("tic-tac-toe", "Othello", FOUR):
            assert (report := check(game, NEGAMAX, blind, seed, depth=depth)).ok, (game, seed, report)


FULL_FIRST = {
    "def over(board):\n": 'def over(board):\n    if not any("." in row for row in board):\n        return ""\n'
}
INVERTED = {WINS[0]: "return -1000 + ply", WINS[1]: "return 1000 - ply"}
SLIPS = {
    "O's win is +1": (GAMES, {WINS[1]: WINS[0]}, "wrong value", None),
    "inverted": (GAMES, INVERTED, "wrong value", None),
    "a draw wins": (["tic-tac-toe"], {DRAW: "    return 1000\n"}, "wrong value", "draw not scored zero"),
    "a draw is worst": (["tic-tac-toe"], {DRAW: "    return -2000\n"}, "wrong value", "draw not scored zero"),
    "full board first": (["tic-tac-toe"], FULL_FIRST, "wrong value", "win scored as a draw"),
    "no diagonal": (["tic-tac-toe"], {", (1, -1)]": "]"}, "wrong rule", "winner misses a win"),
    "only diagonals": (CONNECT_FOUR, {"[(0, 1), (1, 0), ": "["}, "wrong rule", "winner misses a win"),
    "a false line": (
        ["tic-tac-toe"],
        {"\ndef over": "LINES.append([(0, 0), (1, 1), (2, 1)])\ndef over"},
        "wrong rule",
        "game ended too soon",
    ),
    "lines wrap round": (
        [FOUR],
        {"if line[-1] in CELLS]": "if line[-1][0] < ROWS and line[-1][1] < COLUMNS]"},
        "wrong rule",
        "game ended too soon",
    ),
    "a direction is not flipped": (["Othello"], {", (-1, -1)]": "]"}, "wrong rule", "wrong discs flipped"),
    "a needless pass": (
        ["Othello"],
        {"return placings(board, mark) or": "return placings(board, mark)[mark == 'O':] or"},
        "wrong rule",
        None,
    ),
}


@pytest.mark.parametrize(
    "style", [NEGAMAX, LOGGING, pytest.param(ROOT_LOOP, marks=pytest.mark.slow)], ids=["negamax", "log", "root loop"]
)
@pytest.mark.parametrize(("games", "changes", "problem", "mistake"), SLIPS.values(), ids=SLIPS)
def test_a_slip_in_the_rules_is_caught(games, changes, problem, mistake, style):
    """A slip shows only from some positions, so it takes the first few until one does."""
    for game in list(games)[:3]:
        reports = (check(game, style, changes, seed) for seed in range(30))
        report = next(report for report in reports if not report.ok)
        assert report.problem == problem and mistake in (None, report.mistake), (game, report)


def test_the_side_with_a_mark_more_may_not_start():
    search = program(TIC_TAC_TOE, MINIMAX)["search"]
    assert tv.check(lambda: search(tuple(map(tuple, ("XO.", ".X.", "OX."))), "O", 9)).ok
    assert tv.check(lambda: search(tuple(map(tuple, ("XO.", ".X.", "OX."))), "X", 9)).problem == "wrong rule"
    odd = tv.check(lambda: search(tuple(map(tuple, ("XO.", "..X", "XX."))), "O", 9))
    assert odd.ok and "No game leads to" in odd.sentence


def test_a_root_that_never_lists_the_only_good_move_is_caught():
    changes = {
        "in after(board, mark):\n        value = value_of": "in after(board, mark)[:-1]:\n        value = value_of"
    }
    board = tuple(map(tuple, ("O..", ".O.", "XX.")))
    assert tv.check(functools.partial(program(TIC_TAC_TOE, ROOT_LOOP)["search"], board, "X", 9)).ok
    search = program(TIC_TAC_TOE, ROOT_LOOP, changes)["search"]
    assert tv.check(lambda: search(board, "X", 9)).problem == "wrong move"


HEX = """
def over(board):
    for mark, rows in (("X", board), ("O", tuple(zip(*board)))):
        reached = [(0, c) for c in range(3) if rows[0][c] == mark]
        for r, c in reached:
            near = [(r + 1, c), (r + 1, c - 1), (r, c + 1), (r, c - 1), (r - 1, c), (r - 1, c + 1)]
            reached += [(y, x) for y, x in near if (y, x) in CELLS and rows[y][x] == mark and (y, x) not in reached]
        if any(r == 2 for r, _ in reached):
            return mark
    return None
"""
TERRITORY = """
def over(board):
    return None if any("." in row for row in board) else "X" if guess(board) > 0 else "O"
"""
OTHER_GAMES = {
    "Hex": (TIC_TAC_TOE + HEX, 4, 9),
    "territory": (TIC_TAC_TOE + TERRITORY, 4, 9),
    "three in a row on 4×4": (
        TIC_TAC_TOE.replace("3, 3, 3", "4, 4, 3").replace("3)] for cell in range(9", "4)] for cell in range(16"),
        7,
        3,
    ),
    "Connect Three": (CONNECT_FOUR[FOUR].replace("6, 7, 4", "6, 7, 3"), 6, 3),
    "three columns": (
        CONNECT_FOUR[FOUR]
        .replace("for c in range(7)]", "for c in range(2, 5)]")
        .replace('any("." in row for', 'any("." in row[2:5] for'),
        13,
        6,
    ),
}


@pytest.mark.parametrize("game", OTHER_GAMES.values(), ids=OTHER_GAMES)
def test_other_games_on_the_same_grids_are_not_blamed(game, seeds):
    for seed in seeds:
        for style in (NEGAMAX, ROOT_LOOP):
            assert (report := check(game, style, seed=seed)).ok, (seed, report)


def test_a_board_that_is_relative_to_the_mover_is_not_blamed():
    def search(board):
        if own_boards.score_of(board, 1, -1) is not None:
            return own_boards.score_of(board, 1, -1)
        return max(-search([-1 if at == i else -c for at, c in enumerate(board)]) for i in range(9) if not board[i])

    assert tv.check(lambda: search([1, -1, 0, 0, 1, 0, 0, 0, -1])).ok


def test_a_call_that_makes_its_own_move_is_not_blamed():
    def search(board, cell, mark):
        board = board[:cell] + mark + board[cell + 1 :]
        if own_boards.score_of(board) is not None:
            return own_boards.score_of(board)
        values = [search(board, i, "XO"[mark == "X"]) for i in range(9) if board[i] == "."]
        return min(values) if mark == "X" else max(values)

    assert tv.check(lambda: search("XO..X....", 8, "O"), position="board").ok


guess = program(TIC_TAC_TOE, "")["guess"]
OPENING = (TIC_TAC_TOE, 1, 2)


@pytest.mark.parametrize("style", STYLES.values(), ids=STYLES)
@pytest.mark.parametrize("game", [OPENING, (TIC_TAC_TOE, 3, 3), FOUR, OTHER_GAMES["three in a row on 4×4"]])
def test_leaves_that_equal_the_score_are_verified(game, style, seeds):
    for seed in seeds:
        report = check(game, style, seed=seed, score=guess)
        assert report.ok and (is_fully_checked(report) or game != OPENING), (seed, report)


@pytest.mark.parametrize("score", [guess, lambda board: -guess(board)], ids=["for X", "for O"])
@pytest.mark.parametrize("depth", [1, 2, 3])
def test_a_sign_that_negamax_loses_at_its_leaves_is_caught(score, depth):
    unsigned = program(TIC_TAC_TOE, NEGAMAX, {"sign * guess": "guess"})["search"]
    board, mark = tuple(map(tuple, ("...", "...", "..."))), "X" if depth % 2 else "O"
    assert tv.check(lambda: unsigned(board, mark, depth)).ok
    assert tv.check(lambda: unsigned(board, mark, depth), score=score).mistake == "negamax sign lost"


def test_inverted_sides_in_an_unknown_game_are_only_pointed_out():
    game = OTHER_GAMES["three in a row on 4×4"][0], 0, 2
    assert check(game, MINIMAX, {"return guess": "return -guess"}, score=guess).problem == "cannot test"


def test_a_leaf_that_differs_from_the_score_is_caught_in_a_call_and_in_a_log():
    def of_text(text):
        return guess(text.split("/"))

    slip = {"return guess(board)": "return guess(board[:2])"}
    assert check(OPENING, MINIMAX, slip, score=guess).problem == "wrong value"
    assert check(OPENING, LOGGING, slip, score=of_text).problem == "wrong value"
    assert is_fully_checked(check(OPENING, LOGGING, score=of_text))


def count_down(state, depth):
    if not depth:
        return sum(state.heaps)
    states = [SimpleNamespace(heaps=[h - (i == at) * (1 + i) for i, h in enumerate(state.heaps)]) for at in range(3)]
    values = [count_down(each, depth - 1) for each in states]
    return min(values) if depth % 2 else max(values)


@pytest.mark.parametrize("score", [sum, lambda state: sum(state.heaps)], ids=["the position", "what holds it"])
@pytest.mark.parametrize("position", [None, "heaps", "state"])
def test_score_is_given_the_position_or_what_holds_it(score, position):
    report = tv.check(lambda: count_down(SimpleNamespace(heaps=[9, 9, 9]), 2), score=score, position=position)
    assert is_fully_checked(report), report


@pytest.mark.parametrize("score", [lambda board: board.nothing, lambda board: None, lambda: 0])
def test_a_score_that_never_gives_a_number_is_refused(score):
    for style in (MINIMAX, LOGGING):
        with pytest.raises(ValueError, match="score="):
            check(OPENING, style, score=score)


def test_a_cache_that_would_answer_the_second_run_is_explained():
    names = program(TIC_TAC_TOE, MINIMAX)
    names["search"] = search = functools.cache(names["search"])
    board, mark = start(TIC_TAC_TOE, 1, seed=0)
    report = tv.check(lambda: search(board, mark, 2), score=guess)
    assert report.problem == "cannot test" and "position=" in report.sentence
    search.cache_clear()
    assert tv.check(lambda: search(board, mark, 2), score=guess, position="board").ok
