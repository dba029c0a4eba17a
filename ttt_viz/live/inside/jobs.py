"""What a frame can be asked to show. Each job returns a widget or HTML."""

import ast
import warnings
from collections.abc import Callable
from html import escape
from typing import Any

from ...algorithms import description_of
from ...games.named import GAMES
from ...trees.general import players_in
from ...trees.tree import Tree
from ...widgets.advice import complaint, for_controls
from ...widgets.base import Interactive
from ...widgets.explore import explore
from ...widgets.play import play
from ...widgets.positions import text_of
from .running import PROGRAM, Program, describe
from .transport import Message

Result = tuple[Interactive | None, Message]  # A widget, if it is one, and what else the frame is to be told.
CHANGED = "This is not what the notebook had stored: its cells gave another result here."


def result_of(job: dict[str, Any]) -> Result:
    """Do the job that "do" names, with the rest as its arguments."""
    arguments = dict(job)
    try:
        return JOBS[arguments.pop("do")](**arguments)
    except (Exception, SystemExit) as error:
        return None, {"failed": complaint(error)}


def _cell(statements: list[str], cells: list[int], shown_from: int, position: int, stored: str) -> Result:
    """The widget at this position among those that a notebook's cell displays. `stored` is its text in the notebook."""
    shown: list[object] = []
    program = Program("__main__", display=lambda *things, **_options: shown.extend(things))
    for index, (statement, cell) in enumerate(zip(statements, cells, strict=True)):
        if index == shown_from:
            shown.clear()
        try:
            program.run(statement, f"<statement {index}>")
        except BaseException as error:
            raised = f"{type(error).__name__}: {error}"
            raise ValueError(f"this is only a picture. In the browser, cell {cell} raised {raised}") from None
    widgets = [thing for thing in shown if isinstance(thing, Interactive)]
    if position >= len(widgets):
        raise ValueError("this is only a picture. In the browser, the cell did not display the widget.")
    return widgets[position], {} if repr(widgets[position]) == stored else {"note": CHANGED}


def _tree(text: str) -> Result:
    return explore(text), {}


def _game(name: str) -> Result:
    return play(GAMES[name]("")), {}


def _practice(text: str, algorithm: str, mode: str, seed: int | None = None) -> Result:
    """An exercise on the tree, or with a seed, on a new one. The mode "windows" is an exam that asks for α and β."""
    from ...exercises import generate, practice

    description, told = description_of(algorithm), {}
    if seed is not None:
        text = text_of(generate(seed, algorithm=algorithm))
        told = {"checkpoint": {"tree": text}}
    if (windows := mode == "windows") and not description.prunes:
        raise ValueError(f"{description.title} has no α and β. Choose another task.")
    with warnings.catch_warnings(record=True, action="always") as doubts:
        tree = Tree(text, players=players_in(text) if description.general else None)
        page = practice(tree, algorithm=algorithm, mode="exam" if windows else mode, windows=windows)._repr_html_()
    return None, {"html": _paragraphs(doubts) + page, **told}


def _code(source: str, call: str, tool: str, algorithm: str, tree: str) -> Result:
    """Run a student's program, and then `watch` or `check` on a call, on a function, or with neither, on all of it."""
    from ...diagnose import check, watch
    from ...diagnose.cs50 import is_module

    program = Program("student")  # Not "__main__", so that a game loop under that guard does not start.
    try:
        expression = ast.parse(call.strip() or "None", "the call", "eval").body
        is_whole_call = isinstance(expression, ast.Call)
        program.run(source, PROGRAM)
        program.run(f"__searched__ = {'lambda: ' * is_whole_call}{ast.unparse(expression)}", "<call>")
    except BaseException as error:
        return None, {"html": f'<pre class="error">{escape(describe(error))}</pre>{program.printed()}'}
    searched = program.module.__dict__.pop("__searched__")
    if not call.strip() and tool == "check" and is_module(program.module):
        searched = program.module
    elif not callable(searched):
        raise ValueError("write the call that starts your search, such as minimax(board, 0, True).")
    with program.capturing(), warnings.catch_warnings(record=True, action="always") as doubts:
        if tool == "check":
            page: str | None = check(searched, algorithm)._repr_html_()
        else:
            page = watch(searched, None if is_whole_call else Tree(tree))._repr_html_()
    return None, {"html": f"{_paragraphs(doubts)}{page}{program.printed()}"}


def _paragraphs(doubts: list[warnings.WarningMessage] | None) -> str:
    said = dict.fromkeys(for_controls(str(doubt.message)) for doubt in doubts or () if doubt.category is UserWarning)
    return "".join(f'<p class="doubt">{escape(text)}</p>' for text in said)


JOBS: dict[str, Callable[..., Result]] = {
    "cell": _cell,
    "tree": _tree,
    "game": _game,
    "practice": _practice,
    "code": _code,
}
