"""Real programs in Java, C++ and JavaScript, with the manual's wrappers. Our engine is the oracle."""

import re
import shutil
import subprocess
from pathlib import Path
from string import Template
from typing import NamedTuple

import pytest

import ttt_viz as tv

MANUAL = Path(__file__).parents[3] / "docs/guide/logs.md"
BOARD = "XO..X.O.."
GAME = tv.TicTacToe("XO./.X./O..")

# The three languages are alike enough to share these.
ALPHA_BETA = """
    if (winner(board) != 0) return winner(board);
    if (isFull(board)) return 0;
    $number best = isMax ? $low : $high;
    for ($int i = 0; i < 9; i++) {
        if (board[i] != '.') continue;
        board[i] = isMax ? 'X' : 'O';
        $number value = minimax(board, alpha, beta, !isMax);
        board[i] = '.';
        if (isMax ? value > best : value < best) best = value;
        if (isMax && best > alpha) alpha = best;
        if (!isMax && best < beta) beta = best;
        if (alpha >= beta) return best;
    }
    return best;
"""
MINIMAX = re.sub(r".*if \(.*(alpha|beta).*\n", "", ALPHA_BETA)
NEGAMAX = """
    if (winner(board) != 0) return isMax ? winner(board) : -winner(board);
    if (isFull(board)) return 0;
    $number best = -$high;
    for ($int i = 0; i < 9; i++) {
        if (board[i] != '.') continue;
        board[i] = isMax ? 'X' : 'O';
        $number value = -minimax(board, -beta, -alpha, !isMax);
        board[i] = '.';
        if (value > best) best = value;
        if (best > alpha) alpha = best;
        if (alpha >= beta) return best;
    }
    return best;
"""
CALL = "minimax(board, $low, $high, true);"
ROOT_LOOP = """
    $number alpha = $low;
    for ($int i = 0; i < 9; i++) {
        if (board[i] != '.') continue;
        board[i] = 'X';
        $number value = minimax(board, alpha, $high, false);
        board[i] = '.';
        if (value > alpha) alpha = value;
    }
"""
WINNER = "".join(
    f"if (board[{a}] != '.' && board[{a}] == board[{b}] && board[{b}] == board[{c}]) return board[{a}] == 'X' ? 1 : -1;"
    for a, b, c in ("012", "345", "678", "036", "147", "258", "048", "246")
)
IS_FULL = "for ($int i = 0; i < 9; i++) if (board[i] == '.') return false; return true;"


class Search(NamedTuple):
    body: str
    start: str
    number: str
    slip: tuple[str, str]
    problem: str


SEARCHES = {
    "minimax": Search(MINIMAX, CALL, "int", ("isMax ? $low : $high", "0"), "wrong value"),
    "integers": Search(ALPHA_BETA, CALL, "int", ("alpha, beta, !isMax", "beta, alpha, !isMax"), "wrong window"),
    "infinities": Search(ALPHA_BETA, CALL, "double", ("best < beta", "false"), "prunes too little"),
    "negamax": Search(NEGAMAX, CALL, "double", ("-minimax", "minimax"), "wrong value"),
    "root loop": Search(
        ALPHA_BETA, ROOT_LOOP, "double", ("board, alpha, $high", "board, $low, $high"), "prunes too little"
    ),
}


class Language(NamedTuple):
    tool: str
    file: str
    commands: list[list[str]]
    limits: dict[str, tuple[str, str]]
    unit: str  # One search with its wrapper, in a scope of its own.
    program: str


LANGUAGES = {
    "java": Language(
        "javac",
        "Main.java",
        [["java", "Main.java"]],
        {"int": ("Integer.MIN_VALUE", "Integer.MAX_VALUE"), "double": ("(-1 / 0.0)", "(1 / 0.0)")},
        """class Unit$index {
            static int winner(char[] board) { $winner return 0; }
            static boolean isFull(char[] board) { $is_full }
            $wrapper
            static $number search(char[] board, $number alpha, $number beta, boolean isMax) { $body }
            static void run() { char[] board = "$board".toCharArray(); $start System.out.println("END"); }
        }""",
        "public class Main { public static void main(String[] words) { $runs } } $units",
    ),
    "cpp": Language(
        "g++",
        "main.cpp",
        [["g++", "main.cpp", "-o", "main"], ["./main"]],
        {"int": ("INT_MIN", "INT_MAX"), "double": ("(-INFINITY)", "INFINITY")},
        """namespace Unit$index {
            int winner(std::string& board) { $winner return 0; }
            bool isFull(std::string& board) { $is_full }
            $wrapper
            $number search(std::string& board, $number alpha, $number beta, bool isMax) { $body }
            void run() { std::string board = "$board"; $start std::cout << "END\\n"; }
        }""",
        "#include <climits>\n#include <cmath>\n#include <iostream>\n$units int main() { $runs }",
    ),
    "javascript": Language(
        "node",
        "main.js",
        [["node", "main.js"]],
        {"int": ("Number.MIN_SAFE_INTEGER", "Number.MAX_SAFE_INTEGER"), "double": ("(-Infinity)", "Infinity")},
        """const Unit$index = { run() {
            function winner(board) { $winner return 0; }
            function isFull(board) { $is_full }
            $wrapper
            function search(board, alpha, beta, isMax) { $body }
            const board = [..."$board"]; $start console.log("END");
        } };""",
        "$units $runs",
    ),
}


def unit_of(language, index, name, has_slip):
    search, unit = SEARCHES[name], LANGUAGES[language].unit
    wrapper = re.search(rf"```{language}\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)[1]
    wrapper = re.sub(r"\bint\b", search.number, wrapper)
    if name == "negamax":
        wrapper = wrapper.replace('(isMax ? "max" : "min")', '"negamax"')
    if name == "minimax":
        wrapper = re.sub(r'" alpha=" \S+ alpha \S+ " beta=" \S+ beta \S+ | alpha=\S+ beta=\S+', "", wrapper)
    body, start = (each.replace(*search.slip) if has_slip else each for each in (search.body, search.start))
    low, high = LANGUAGES[language].limits[search.number]
    types = {"int": "let", "number": "let"} if language == "javascript" else {"int": "int", "number": search.number}
    unit = Template(unit).safe_substitute(winner=WINNER, is_full=IS_FULL, body=body, start=start)
    return Template(unit).substitute(index=index, board=BOARD, wrapper=wrapper, low=low, high=high, **types)


@pytest.fixture(scope="module", params=LANGUAGES)
def logs(request, needs, tmp_path_factory):
    """The log of each search, without its slip and with it. One program prints them all, so it is compiled once."""
    language, folder = LANGUAGES[request.param], tmp_path_factory.mktemp("program")
    needs(shutil.which(language.tool), language.tool)
    cases = [(name, has_slip) for name in SEARCHES for has_slip in (False, True)]
    units = "\n".join(unit_of(request.param, index, *case) for index, case in enumerate(cases))
    runs = "".join(f"Unit{index}{'::' if request.param == 'cpp' else '.'}run();" for index in range(len(cases)))
    (folder / language.file).write_text(Template(language.program).substitute(units=units, runs=runs))
    for command in language.commands:
        output = subprocess.check_output(command, cwd=folder, text=True)
    return dict(zip(cases, output.split("END\n"), strict=False))


def numbers_of(trace, with_windows):
    """Each node's numbers. The largest and the smallest integer stand for infinities."""
    rows = [(node.value, node.alpha, node.beta) if with_windows else (node.value,) for node in trace.nodes if node.path]
    return [[max(-99, min(number, 99)) for number in row] for row in rows]


@pytest.mark.parametrize("name", SEARCHES)
def test_a_right_search_is_drawn_as_our_own_and_its_slip_is_found(logs, name):
    algorithm = "minimax" if name == "minimax" else "alphabeta"
    ours = {"minimax": tv.minimax, "negamax": tv.negamax}.get(name, tv.alphabeta)(GAME)
    assert numbers_of(tv.watch(logs[name, False]), name != "minimax") == numbers_of(ours, name != "minimax")
    assert tv.check(logs[name, False], algorithm).ok
    assert tv.check(logs[name, True], algorithm).problem == SEARCHES[name].problem


def test_the_manuals_loop_has_its_choice_checked(needs, tmp_path):
    """With >= in place of >, it takes a later move whose bound only ties."""
    needs(shutil.which("javac"), "javac")
    wrapper, loop = re.findall(r"```java\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    wrapper = wrapper.replace("new String(board));", 'new String(board) + " move=" + lastMove);')
    body = ALPHA_BETA.replace("$number value", "lastMove = i; $number value")
    java = LANGUAGES["java"]
    unit = Template(java.unit).safe_substitute(winner=WINNER, is_full=IS_FULL, body=body, start="findBestMove(board);")
    board = "XOX.O...."  # Only the square 7, counted from 0, saves X.
    words = {"board": board, "number": "int", "int": "int", "low": "Integer.MIN_VALUE", "high": "Integer.MAX_VALUE"}
    loops = loop, loop.replace("value > best", "value >= best")
    units = [Template(unit).substitute(words, index=i, wrapper=wrapper + each) for i, each in enumerate(loops)]
    program = Template(java.program).substitute(units="\n".join(units), runs="Unit0.run(); Unit1.run();")
    (tmp_path / java.file).write_text(program)
    right, wrong, _ = subprocess.check_output(java.commands[0], cwd=tmp_path, text=True).split("END\n")
    assert tv.check(right).ok
    assert tv.watch(right).move == 7
    assert tv.check(wrong).problem == "wrong move"
