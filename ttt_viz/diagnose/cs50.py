"""`check` of a CS50 tic-tac-toe module: its rules and its search, on every position that a game can reach."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from copy import deepcopy
from dataclasses import dataclass
from functools import cache, partial
from types import CodeType, FrameType, FunctionType
from typing import Any

from ..algorithms.description import Description
from ..core.game import MAX
from ..core.progress import Progress
from ..core.text import brief, count
from ..games.adapters.cs50 import FUNCTIONS
from ..games.grids import rows_of
from ..games.tictactoe import Marks, TicTacToe
from ..view.draw.explanation import Paragraph
from .calls.bytecode import outline_of
from .calls.frames import error_sentence, is_students_code
from .calls.leftovers import on_trial
from .calls.watchdog import DEBUGGERS, Watchdog
from .faults.inspection import Demands
from .faults.verdict import check_call
from .reading.overrides import Overrides
from .report import Problem, Report, cannot_test, followed_by
from .trials.mistakes import advice_on

GAME = TicTacToe()
SEARCH = "minimax"  # The course's name for the function, whatever its algorithm.
MAX_LOOP_LINES = 5_000_000  # For one position, how many lines may run in functions that have a `while`.
FOR_PRUNING = "X../.O./..."  # A position on which alpha-beta prunes, in whatever order it tries moves.
OUTCOMES = {1: "a win for X", 0: "a draw", -1: "a win for O"}
Board = list[list[Any]]


def is_module(thing: Any) -> bool:
    """Whether it has the functions of CS50's tictactoe.py."""
    return all(hasattr(thing, name) for name in FUNCTIONS)


@cache
def _values() -> dict[Marks, int]:
    """Every position and its value, each after all that it leads to."""
    values: dict[Marks, int] = {}

    def value(state: Marks) -> int:
        if state not in values:
            scores = [value(GAME.result(state, move)) for move in ([] if state.is_over else GAME.actions(state))]
            values[state] = (max if state.player is MAX else min)(scores) if scores else int(GAME.utility(state))
        return values[state]

    value(GAME.initial)
    return values


def _cell(square: int) -> tuple[int, int]:
    """CS50's (row, column) for one of our squares, 1 to 9."""
    return divmod(square - 1, 3)


@dataclass(eq=False)
class _Wrong(Exception):
    """Raised when one of the module's functions gives a wrong answer."""

    problem: Problem
    facts: str
    mistake: str | None = None


class _Examiner:
    """Tests a module. For each of its functions there is a method of the same name, which tests one position."""

    def __init__(self, module: Any) -> None:
        self.module = module
        functions = (each.__code__ for each in vars(module).values() if isinstance(each, FunctionType))
        # The ids of the functions that might never come back. Tracing is slow, so no others are watched.
        self.watched = {id(code) for code in functions if is_students_code(code.co_filename) and _may_hang(code)}
        self.marks = {
            "X": getattr(module, "X", "X"),
            "O": getattr(module, "O", "O"),
            ".": getattr(module, "EMPTY", None),
        }

    def board(self, state: Marks) -> Board:
        return [[self.marks[cell] for cell in row] for row in rows_of(GAME.picture(state), 3)]

    def ask(self, name: str, state: Marks, *arguments: Any) -> Any:
        """Call one of the module's functions on a fresh board, and see that it leaves the board as it was."""
        board = self.board(state)
        call = partial(getattr(self.module, name), board, *arguments)
        answer = self.under_watch(call) if self.watched else call()
        if board != self.board(state):
            facts = f"{name}() changes the board that it is given. It must work on a copy, rows and all."
            raise _Wrong("changes the state", facts, "state changed in place")
        return answer

    def expect(self, name: str, state: Marks, right: Any, as_compared: Callable[[Any], Any] = lambda it: it) -> None:
        answer = self.ask(name, state)
        if as_compared(answer) != right:
            raise _Wrong("wrong rule", f"{name}() returns {brief(answer)}, and should return {brief(right)}.")

    def player(self, state: Marks) -> None:
        self.expect("player", state, self.marks["X" if state.player is MAX else "O"])

    def actions(self, state: Marks) -> None:
        self.expect("actions", state, {*map(_cell, GAME.actions(state))}, lambda moves: {*map(tuple, moves or ())})

    def result(self, state: Marks) -> None:
        for square in GAME.actions(state):
            answer, right = self.ask("result", state, _cell(square)), self.board(GAME.result(state, square))
            if not isinstance(answer, list | tuple) or [*map(list, answer)] != right:
                raise _Wrong("wrong rule", f"For {_cell(square)}, result() returns {answer!r:.200}, not {right}.")

    def winner(self, state: Marks) -> None:
        won = GAME.utility(state) if state.is_over else 0
        right = self.marks["X" if won > 0 else "O"] if won else None
        answer = self.ask("winner", state)
        if answer != right and (won or answer != self.marks["."]):
            name = "winner misses a win" if won and answer in (None, self.marks["."]) else None
            raise _Wrong("wrong rule", f"winner() returns {brief(answer)}, and should return {brief(right)}.", name)

    def terminal(self, state: Marks) -> None:
        self.expect("terminal", state, bool(state.is_over), bool)

    def utility(self, state: Marks) -> None:
        self.expect("utility", state, int(GAME.utility(state)))

    def minimax(self, state: Marks) -> None:
        answer, values = self.ask(SEARCH, state), _values()
        worths = {_cell(square): values[GAME.result(state, square)] for square in GAME.actions(state)}
        best = next(cell for cell, worth in worths.items() if worth == values[state])
        chosen = next((cell for cell in worths if isinstance(answer, tuple | list) and cell == tuple(answer)), None)
        if chosen is None:
            raise _Wrong("wrong move", f"minimax() returns {brief(answer)}, which is no legal move. {best} is best.")
        if worths[chosen] != values[state]:
            facts = f"minimax() returns {chosen}, which leads to {OUTCOMES[worths[chosen]]}. "
            facts += f"{best} leads to {OUTCOMES[values[state]]}."
            raise _Wrong("wrong move", facts)

    def tests(self) -> dict[str, list[Marks]]:
        """The positions to test each function on, after those that it usually calls. Rules start on the emptiest."""
        every = sorted(_values(), key=lambda state: -GAME.picture(state).count("."))
        going_on = [state for state in every if not state.is_over]
        over = [state for state in every if state.is_over]
        winner = {"winner": every} if hasattr(self.module, "winner") else {}
        rules = {"player": going_on, **winner, "terminal": every, "utility": over}
        return rules | {"actions": going_on, "result": going_on, SEARCH: going_on[::-1]}

    @contextmanager
    def caching_rules(self) -> Iterator[None]:
        """Make the module's rules remember their answers. They are known to be right, and are asked very often."""
        names = getattr(self.module.minimax, "__globals__", {})
        originals = {
            name: names[name] for name in ("player", "result", "winner", "terminal", "utility") if name in names
        }
        try:
            names.update({name: _remembering(rule, gives_board=name == "result") for name, rule in originals.items()})
            yield
        finally:
            names.update(originals)

    def under_watch(self, call: Callable[[], Any]) -> Any:
        """Make a call, and stop it if it loops for ever or starts a debugger."""
        watchdog = Watchdog(MAX_LOOP_LINES, has_clock=False)

        def on_call(frame: FrameType, *_: Any) -> Any:
            watchdog.stop_debugger(frame)
            return watchdog.on_line if id(frame.f_code) in self.watched else None

        answer = watchdog.run(call, on_call)
        if watchdog.error:
            raise _Wrong("cannot test" if watchdog.is_cut_short else "error", watchdog.error)
        return answer

    def unmet_demands(self) -> Iterator[str]:
        """What the module lacks of the things that the course asks for, although no game depends on them."""
        won = next(state for state in _values() if state.is_over)
        try:
            returns_none = self.ask(SEARCH, won) is None
        except Exception:
            returns_none = False
        if not returns_none:
            yield "minimax() returns None when the game is over"
        illegal = {"a square that is taken": [(0, 0)], "a move off the board": [(3, 1), (1, 3), (-1, 1), (1, -1)]}
        for what, moves in illegal.items():
            if allowed := [move for move in moves if self._allows(move)]:
                yield f"result() raises for {what}, such as {allowed[0]}"

    def _allows(self, move: tuple[int, int]) -> bool:
        """Whether result() makes this move without raising, on a board that has an X at (0, 0)."""
        try:
            self.ask("result", GAME.result(GAME.initial, 1), move)
        except Exception:
            return False
        return True


def _may_hang(code: CodeType) -> bool:
    """Whether a function has a `while` loop, or may start a debugger."""
    outline = outline_of(code)
    return bool(outline.whiles or outline.words & {"breakpoint", *DEBUGGERS})


def _remembering(rule: Callable[..., Any], gives_board: bool) -> Callable[..., Any]:
    answers: dict[Any, Any] = {}

    def remembered(board: Any, *arguments: Any, **named: Any) -> Any:
        try:
            key = (*board[0], *board[1], *board[2], *arguments, *named.items())
            answer = answers[key]
        except KeyError:
            answer = answers[key] = deepcopy(rule(board, *arguments, **named))
        except (TypeError, IndexError):
            return rule(board, *arguments, **named)
        return [answer[0][:], answer[1][:], answer[2][:]] if gives_board and type(answer) is list else answer

    return remembered


def check_module(module: Any, algorithm: Description | None) -> Report:
    """Test a CS50 module on every position. Report the first function that is wrong, and a board that shows it."""
    examiner = _Examiner(module)
    if not callable(getattr(module, SEARCH, None)):
        return cannot_test("The module has no minimax(board). For another function, use tv.check(lambda: best(board)).")
    tests = examiner.tests()
    with on_trial(module.minimax):
        try:
            start = module.initial_state()
        except Exception as error:
            return Report("error", None, error_sentence(error))
        if not isinstance(start, list) or start != examiner.board(GAME.initial):
            return cannot_test(
                "initial_state() is not three lists of three EMPTY cells, so the rules are not known. "
                "Check the search against itself: tv.check(lambda: module.minimax(board))."
            )
        failure = next(filter(None, (_first_failure(examiner, *test) for test in tests.items())), None)
        unmet_demands = [] if failure else list(examiner.unmet_demands())
    if failure:
        return _report(examiner, *failure)
    names = ", ".join(f"{function}()" for function in tests if function != SEARCH)
    paragraphs = [f"On all {count(len(_values()), 'position')}, {names} are right, and minimax() returns a best move."]
    if unmet_demands:
        paragraphs.append(f"CS50 also asks that {' and that '.join(unmet_demands)}. That is not so here.")
    if algorithm and algorithm.prunes:
        board = examiner.board(TicTacToe(FOR_PRUNING).initial)
        pruning = check_call(lambda: module.minimax(board), Overrides(), Demands(algorithm))
        if not pruning.ok:
            return followed_by(Report(pruning.problem, None, paragraphs[0], paragraphs), pruning)
        paragraphs.append("On one position, it also prunes as alpha-beta does.")
    else:
        paragraphs.append('Not verified: how much it prunes. For that, use tv.check(module, "alphabeta").')
    return Report(None, None, " ".join(paragraphs), paragraphs)


def _first_failure(examiner: _Examiner, function: str, states: list[Marks]) -> tuple[str, Marks, _Wrong] | None:
    """The function's name, the first position on which it fails, and what is wrong; or None."""
    with (
        examiner.caching_rules() if function == SEARCH else nullcontext(),
        Progress("Checking", "positions", len(states)) as progress,
    ):
        for done, state in enumerate(states):
            progress.reach(done)
            try:
                getattr(examiner, function)(state)
            except _Wrong as wrong:
                return function, state, wrong
            except (Exception, SystemExit) as error:
                return function, state, _Wrong("error", error_sentence(error))
    return None


def _report(examiner: _Examiner, function: str, state: Marks, wrong: _Wrong) -> Report:
    """The report on a wrong function. For a wrong move, the search is also checked against itself on that board."""
    advice = advice_on(wrong.mistake) if wrong.mistake == "winner misses a win" else ""
    rows = "\n".join(map(" ".join, rows_of(GAME.picture(state), 3)))
    paragraphs: list[str | Paragraph] = ["On this board:", Paragraph("block", rows), wrong.facts, advice]
    if function != SEARCH or wrong.problem in ("error", "cannot test"):
        unchecked = "Its search is not verified until this is mended." if function != SEARCH else ""
        return Report(wrong.problem, wrong.mistake, f"{wrong.facts} {advice}".strip(), [*paragraphs, unchecked])
    board = examiner.board(state)
    own = check_call(lambda: examiner.module.minimax(board), Overrides(), Demands())
    paragraphs.insert(0, "Its rules are right on every position.")
    return followed_by(Report(wrong.problem, wrong.mistake, wrong.facts, paragraphs), own)
