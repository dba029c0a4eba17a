"""What a report may claim: "Ok" only for what was checked, and a fault on the line that has it."""

import pytest

import ttt_viz as tv
from tests.diagnose import correct
from tests.diagnose.own_boards import score_of
from tests.diagnose.own_mistakes import FLAG, NEGAMAX, PAIR, program
from tests.diagnose.test_cs50_modules import module
from ttt_viz.view.trace import summary_of

TREE = [[[3, 5], [6, 9]], [[1, 2], [0, -1]], [[8, 7], [4, 12]]]
STARTS = ["XO..O..X.", ".X.O.X.O.", "XX.OO....", "X...O...."]
OVER_INDICES = """
def minimax(board, maximizing):
    if over(board):
        return score(board)
    best = -inf if maximizing else inf
    for i in range(9):
        if board[i] == ".":
            board[i] = "X" if maximizing else "O"
            value = minimax(board, not maximizing)
            board[i] = "."  # undo
            best = max(best, value) if maximizing else min(best, value)
    return best

def search(board):
    top, move = -inf, None
    for i in range(9):
        if board[i] == ".":
            board[i] = "X"
            value = minimax(board, False)
            board[i] = "."  # the root's undo
            if value > top:
                top, move = value, i
    return move
"""
NO_ROOT_LOOP = {"    top, move = -inf, None": "    return minimax(board, True)"}


def check(search, start, *arguments):
    return tv.check(lambda: search(list(start)), *arguments)


def quoted(report):
    return next(line for line in repr(report).splitlines() if line.startswith("Line "))


def plain(node, top=True):
    return (max if top else min)([plain(child, not top) for child in node]) if isinstance(node, list) else node


def test_leaves_that_were_not_checked_get_no_plain_ok():
    report = tv.check(lambda: plain(TREE))
    assert report.ok and not repr(report).startswith("Ok") and "score=" in report.sentence


def test_alphabeta_by_name_has_to_be_seen_pruning():
    assert tv.check(lambda: plain(TREE), "minimax").ok
    assert tv.check(lambda: plain(TREE), "alphabeta").mistake == "no pruning"
    assert tv.check(lambda: correct.on_lists(TREE), "alphabeta").ok
    assert tv.check(lambda: correct.on_lists([[5, 3], [9, 7]]), "alphabeta").problem == "cannot test"


def test_nor_does_it_pass_on_trees_if_its_pruning_cannot_be_seen(trees_to_try):
    class Copy:
        def __init__(self, node):
            self.kids, self.worth = ([*map(Copy, node)], None) if isinstance(node, list) else ([], node)

    def search(node, sign):
        return max(-search(kid, -sign) for kid in node.kids) if node.kids else sign * node.worth

    def on_a_copy(tree):
        return search(Copy(tree), 1)

    assert tv.check(on_a_copy).ok
    assert tv.check(on_a_copy, "alphabeta").problem == "cannot test"


@pytest.mark.parametrize(
    ("cutoff", "problem"), [("best >= beta", None), pytest.param("False", "prunes too little", marks=pytest.mark.slow)]
)
def test_nor_in_a_cs50_module(cutoff, problem):
    assert tv.check(module("best >= beta", cutoff), "alphabeta").problem == problem


@pytest.mark.parametrize(
    ("guard", "is_named"),
    [("", True), ("    if not all(0 <= i < 3 for i in action):\n        raise ValueError\n", False)],
)
def test_a_cs50_module_is_tried_with_a_move_off_the_board(guard, is_named):
    report = tv.check(module("def result(board, action):\n", f"def result(board, action):\n{guard}"))
    assert ("off the board" in report.sentence) == is_named


@pytest.mark.parametrize("start", STARTS)
@pytest.mark.parametrize("root", [{}, NO_ROOT_LOOP], ids=["root loop", "none"])
@pytest.mark.parametrize(
    ("changes", "mistake", "line"),
    [
        ({"\n    return best": "\n        return best"}, "stops after the first move", "return best"),
        ({"\n    return best": "\n            return best"}, "stops after the first move", "return best"),
        ({'board[i] = "."  # undo': "pass"}, "state changed in place", "return best"),
        ({"-inf if maximizing else inf": "0"}, "best starts at zero", "best = 0"),
    ],
)
def test_slips_in_a_loop_over_indices(changes, mistake, line, root, start):
    report = check(program(OVER_INDICES, changes | root), start)
    assert report.mistake == mistake and line in quoted(report), report


@pytest.mark.parametrize("start", STARTS)
def test_a_root_loop_that_returns_in_its_first_turn(start):
    report = check(program(OVER_INDICES, {"\n    return move": "\n        return move"}), start)
    assert report.mistake == "stops after the first move" and "return move" in quoted(report)


def test_a_board_that_an_earlier_run_filled_is_pointed_out():
    search, board = program(OVER_INDICES, {'board[i] = "."  # undo': "pass"} | NO_ROOT_LOOP), list("X...O....")
    tv.watch(lambda: search(board))
    assert "earlier run" in tv.check(lambda: search(board)).sentence


@pytest.mark.parametrize(("choose", "problem"), [("min", None), ("max", "wrong move")])
def test_a_root_has_to_negate_negamax_or_take_the_least(choose, problem):
    root = f'return {choose}(free(board), key=lambda i: negamax(board[:i] + ["X"] + board[i + 1 :], -inf, inf, "O"))'
    report = check(program(NEGAMAX, {'return negamax(board, -inf, inf, "X")': root}), "XO..O..X.")
    assert report.problem == problem or (problem is None and report.problem == "prunes too little"), report


@pytest.mark.parametrize(("cells", "problem"), [((0,), None), ((0, 1), "wrong value")])
def test_weights_have_to_add_up_to_one(cells, problem):
    def decide(total, turns):
        return max(roll(total + step, turns) for step in (1, 2)) if turns else total

    def roll(total, turns):
        mean = 0
        for cell in cells:
            for face, chance in ((1, 0.25), (4, 0.75)):
                mean += chance * decide(total + cell + face, turns - 1)
        return mean

    assert tv.check(lambda: decide(0, 2)).problem == problem


def test_a_statement_of_several_lines_is_quoted_whole():
    changes = {"best, choice = -inf if maximizing else inf, None": "best, choice = (\n        0,\n        None,\n    )"}
    text = repr(check(program(FLAG, changes), STARTS[0]))
    assert "best, choice = ( 0, None, )" in " ".join(text.split())


@pytest.mark.parametrize(
    ("changes", "loses"), [({"v = inf": "v = 0"}, True), ({"best, inf)": "-inf, inf)"}, False)], ids=["value", "time"]
)
def test_a_report_says_whether_games_are_at_stake(changes, loses):
    second_line = repr(check(program(PAIR, changes), STARTS[0])).splitlines()[1]
    assert ("lose games" in second_line, "cost time" in second_line) == (loses, not loses)


def test_a_root_that_plays_each_better_move_at_once():
    changes = {"top, move = value, i": 'top, move, board[i] = value, i, "X"'}
    assert check(program(OVER_INDICES, changes), "X...O....").problem == "changes the state"


def test_a_move_that_is_never_taken_back_is_named():
    report = check(program(OVER_INDICES, {'board[i] = "."  # undo': "pass"}), STARTS[0])
    assert 'board[i] = "X" if maximizing else "O"' in report.sentence


def test_a_side_that_forgets_to_copy_the_copy_that_it_was_given():
    search = program(FLAG, {"child = board[:]": "child = board[:] if maximizing else board"})
    assert check(search, "X...O....").problem == "changes the state"


def test_pits_that_are_not_copied():
    def search(p, depth):
        if depth == 0:
            return p[0] - p[3]
        worths = []
        for pit in [pit for pit in range(3) if p[pit]]:
            p[pit], p[(pit + 1) % 6] = p[pit] - 1, p[(pit + 1) % 6] + 1
            worths.append(-search(p, depth - 1))
        return max(worths)

    assert tv.check(lambda: search([3] * 6, 2)).problem == "changes the state"


def test_a_winner_that_is_not_reset():
    class Game:
        def __init__(self):
            self.board, self.current_winner = list("X...O...X"), None

    def search(game, mark):
        if game.current_winner or "." not in game.board:
            return {"X": 1, "O": -1, None: 0}[game.current_winner]
        worths = []
        for i in [i for i in range(9) if game.board[i] == "."]:
            game.board[i] = mark
            game.current_winner = mark if score_of(game.board) else game.current_winner
            worths.append(search(game, "XO"[mark == "X"]))
            game.board[i] = "."
        return max(worths) if mark == "X" else min(worths)

    assert "current_winner" in tv.check(lambda: search(Game(), "O")).sentence


def test_a_discount_is_not_taken_for_negamax():
    def search(board, top):
        if (score := score_of(board)) is not None:
            return 10 * score
        worths = []
        for i in [i for i in range(9) if board[i] == "."]:
            worths.append(search([*board[:i], "OX"[top], *board[i + 1 :]], not top))
        return (max(worths) if top else min(worths)) * 0.9

    trace = tv.watch(lambda: search(list("XO..O.X.."), True))
    assert not any("negamax" in detail for detail in summary_of(trace).details)


def log_of(cells, mark, moves_tried=9, o_wins=-1):
    """A log of minimax, with the board as JavaScript prints an array whose empty cells are ''."""
    lines = [f"enter {'max' if mark == 'X' else 'min'} board={','.join(cell.strip('.') for cell in cells)}"]
    value, worths = score_of(cells), []
    for i in [i for i in range(9) if cells[i] == "." and value is None][:moves_tried]:
        lines += log_of([*cells[:i], mark, *cells[i + 1 :]], "XO"[mark == "X"], moves_tried, o_wins)
        worths.append(int(lines[-1].partition("=")[2]))
    value = (max if mark == "X" else min)(worths) if worths else o_wins if value == -1 else value
    return [*lines, f"leave value={value}"]


@pytest.mark.parametrize(
    ("options", "problem"), [({}, None), ({"o_wins": 1}, "wrong value"), ({"moves_tried": 1}, "wrong value")]
)
def test_a_log_is_held_against_perfect_play(options, problem):
    assert tv.check("\n".join(log_of(list("XXO.O...."), "X", **options)) + "\n").problem == problem


def test_a_root_loop_over_boards_with_commas_is_one_search():
    boards = [[*"XXO.O...."[:i], "X", *"XXO.O...."[i + 1 :]] for i in (3, 5, 6, 7, 8)]
    log = "".join(f"{line}\n" for board in boards for line in log_of(board, "O"))
    assert tv.watch(log).stats.nodes == tv.minimax(tv.TicTacToe("XXO.O....")).stats.nodes
