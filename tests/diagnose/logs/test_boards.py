"""What the boards in a log show: which outermost calls are one loop, and which legal moves were never tried."""

import re

import pytest

import ttt_viz as tv
from tests.diagnose.known_games import CONNECT_FOUR, LOGGING, OTHELLO, TIC_TAC_TOE, program, start

# Each game's rules, the random moves that are made before the search, and its depth.
GAMES = {
    "tic-tac-toe": (TIC_TAC_TOE, 4, 9),
    "Othello": (OTHELLO, 3, 3),
    **{name: (rules, 6, 3) for name, rules in CONNECT_FOUR.items()},
}
NUMBERS = {"X": 1, "O": -1, ".": 0}
PRINTINGS = {
    "rows": "/".join,
    "Java": lambda rows: str([list(row) for row in rows]).replace("'", ""),
    "spaces for blanks": lambda rows: str([list(row) for row in rows]).replace("'", "").replace(".", " "),
    "numbers": lambda rows: str([[NUMBERS[cell] for cell in row] for row in rows]),
    "numbers and spaces": lambda rows: "/".join(" ".join(str(NUMBERS[cell]) for cell in row) for row in rows),
}


def log_of(game, changes=None, seed=0, printing="/".join, later=0):
    """A search's log, with boards and no moves."""
    rules, plies, depth = GAMES[game]
    names = program(rules, LOGGING, changes)
    names["search"](*start(rules, plies + later, seed), depth)
    log = re.sub(r" move=\S+", "", "\n".join(names["LOG"]) + "\n")
    return re.sub(r"(?<=board=).*", lambda board: printing(board[0].split("/")), log)


def without_root(log):
    return log.split("\n", 1)[1].rsplit("leave", 1)[0]


def values_below_the_root(log):
    return [node.value for node in tv.watch(log).nodes if node.path]


def numbered(rows):
    return "".join(str(square) if cell == "." else cell for square, cell in enumerate("".join(rows), 1))


@pytest.mark.parametrize(
    ("game", "printing"), [("tic-tac-toe", numbered), *((game, each) for game in GAMES for each in PRINTINGS.values())]
)
def test_a_root_loop_that_prints_nothing_is_one_search(game, printing):
    for seed in range(2):
        log = log_of(game, seed=seed, printing=printing)
        assert values_below_the_root(without_root(log)) == values_below_the_root(log)
        assert tv.check(without_root(log)).ok


@pytest.mark.parametrize("game", GAMES)
def test_the_loops_of_two_turns_are_kept_apart(game):
    logs = [without_root(log_of(game, later=later)) for later in (0, 2)]
    assert values_below_the_root("".join(logs)) in map(values_below_the_root, logs)


def test_a_root_loop_that_prints_nothing_is_only_partly_checked():
    log = log_of("tic-tac-toe")
    assert str(tv.check(log)).startswith("Ok.")
    assert str(tv.check(without_root(log))).startswith("Partly checked")


@pytest.mark.parametrize("game", GAMES)
def test_a_call_that_stops_before_its_window_closes_is_pointed_out(game):
    """From some positions the slip skips nothing, and from others it gives a value that is blamed."""
    logs = {seed: log_of(game, {"if alpha >= beta:": "if alpha >= beta or ply == 2:"}, seed) for seed in range(5)}
    log = next(log for seed, log in logs.items() if log != log_of(game, seed=seed) and tv.check(log).ok)
    report = tv.check(log)
    first, last = map(int, re.search(r"lines (\d+) to (\d+)", report.sentence).groups())
    lines = log.splitlines()
    assert sum(1 if line.startswith("enter") else -1 for line in lines[: first - 1]) == 2
    board = tuple(map(tuple, lines[first - 1].partition("board=")[2].split("/")))
    legal = program(GAMES[game][0], "")["after"](board, "X" if "max" in lines[first - 1] else "O")
    assert f"1 of its {len(legal)} " in report.sentence and lines[last - 1].startswith("leave")
    assert str(report).startswith("Partly checked")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    "stop", ["alpha >= beta", "alpha > beta", "alpha >= beta or (value if mark == 'X' else -value) > 900"]
)
def test_cutoffs_and_stops_at_a_win_are_not_pointed_out(game, stop):
    for seed in range(3):
        log = log_of(game, {"if alpha >= beta:": f"if {stop}:"}, seed)
        for report in map(tv.check, (log, re.sub(r"alpha=\S+ beta=\S+", "", log))):
            assert report.ok and " lines " not in report.sentence, report


@pytest.mark.parametrize("game", CONNECT_FOUR)
def test_a_move_in_connect_four_is_called_by_its_column(game):
    root = tv.watch(log_of(game))
    assert [child.path for child in root.children] == [(column,) for column in range(7)]


def test_a_window_of_large_numbers_does_not_cover_its_board(new_page, tmp_path):
    tv.watch(log_of("downward").replace("inf", "1000000000")).save(tmp_path / "replay.html", step=1)
    page = new_page(viewport={"width": 700, "height": 768})
    page.goto((tmp_path / "replay.html").as_uri())
    page.locator("[data-window]").first.wait_for()
    boxes = "all => all.map(each => each.getBoundingClientRect().toJSON())"
    windows, nodes = (page.locator(selector).evaluate_all(boxes) for selector in ("[data-window]", "[data-node]"))
    assert nodes and max(box["right"] for box in windows) < min(box["left"] for box in nodes)


@pytest.mark.parametrize("undoes_first", [True, False])
def test_a_cutoff_that_comes_before_the_undo_is_found(undoes_first):
    game, board, lines = tv.TicTacToe(), list("OX..X..O."), []

    def search(alpha, beta, is_max):
        lines.append(f"enter {'max' if is_max else 'min'} alpha={alpha} beta={beta} board={''.join(board)}")
        lines_of_three = ("".join(board[cell] for cell in line) for line in game.board.wins["X"])
        best = next(({"XXX": 1, "OOO": -1}[line] for line in lines_of_three if line in ("XXX", "OOO")), None)
        for cell in range(9) if best is None else ():
            if board[cell] == ".":
                board[cell] = "X" if is_max else "O"
                value = search(alpha, beta, not is_max)
                best = value if best is None else (max if is_max else min)(best, value)
                alpha, beta = (max(alpha, best), beta) if is_max else (alpha, min(beta, best))
                if undoes_first or alpha < beta:
                    board[cell] = "."
                if alpha >= beta:
                    break
        lines.append(f"leave value={best or 0}")
        return best or 0

    search(-9, 9, True)
    assert tv.check("\n".join(lines)).problem == (None if undoes_first else "changes the state")


def test_a_game_in_which_a_move_may_take_two_cells_is_not_blamed():
    boards = ["enter max board=ooooooooo", "enter min board=.oooooooo", "enter max board=..ooooooo"]
    log = [*boards, "leave value=1", "leave value=1", "enter min board=..ooooooo", "leave value=0", "leave value=1"]
    assert tv.check("\n".join(log)).ok
