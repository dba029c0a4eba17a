"""What a frame can be asked to show. Each job returns a widget or HTML."""

import ast
import builtins
import sys
import warnings
from collections.abc import Callable
from html import escape
from typing import Any

from ....algorithms import description_of
from ....core.errors import InputWarning
from ....games.named import GAMES
from ....games.trees.general import players_in
from ....games.trees.tree import Tree
from ....widgets import stills
from ....widgets.advice import complaint, for_controls
from ....widgets.base import Interactive
from ....widgets.explore import explore
from ....widgets.play import play
from ....widgets.positions import text_of
from ..statements import Names
from .running import GUARD, PROGRAM, Program, describe
from .transport import Message

Result = tuple[Interactive | None, Message]  # A widget, if it is one, and what else the frame is to be told.


def result_of(job: dict[str, Any]) -> Result:
    """Do the job that "do" names, with the rest as its arguments."""
    arguments = dict(job)
    try:
        return JOBS[arguments.pop("do")](**arguments)
    except (Exception, SystemExit) as error:
        return None, {"failed": complaint(error)}


def _cell(
    statements: list[str], cells: list[int], shown_from: int, position: int, text: str, fingerprint: int | None
) -> Result:
    """The widget at this position among those that a notebook's cell displays. The last two are from its output."""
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
    widget = widgets[position]
    if repr(widget) != text or fingerprint not in (None, stills.fingerprint(widget._position())):
        raise ValueError("this is only a picture. In the browser, its cells gave another result than the notebook's.")
    return widget, {}


def _tree(text: str) -> Result:
    return explore(text), {}


def _game(name: str) -> Result:
    return play(GAMES[name]("")), {}


def _practice(text: str, algorithm: str, mode: str, ties: str, seed: int | None = None) -> Result:
    """An exercise on the tree, or with a seed, on a new one. The mode "windows" is an exam that asks for α and β."""
    from ....exercises import generate, practice

    description, told = description_of(algorithm), {}
    options: dict[str, Any] = {"algorithm": algorithm, "prune_ties": ties == "True" or not description.prunes}
    if seed is not None:
        text = text_of(generate(seed, **options))
        told = {"checkpoint": {"tree": text}}
    if (windows := mode == "windows") and not description.prunes:
        raise ValueError(f"{description.title} has no α and β. Choose another task.")
    tree = Tree(text, players=players_in(text) if description.general else None)
    page = practice(tree, mode="exam" if windows else mode, windows=windows, **options)._repr_html_()
    return None, {"html": page, **told}


def _code(source: str, call: str, tool: str, algorithm: str, tree: str) -> Result:
    """Run a student's program, and then `watch` or `check` on a call, on a function, or with neither, on all of it."""
    from ....diagnose import check, watch
    from ....diagnose.cs50 import is_module

    # The module is not "__main__", so that a game loop under that guard does not start.
    program = Program("student", tv=sys.modules[__name__.partition(".")[0]])
    try:
        program.run(source, PROGRAM)
    except BaseException as error:
        return None, {"html": f'<pre class="error">{escape(describe(error))}</pre>{program.printed()}'}
    if not call.strip() and tool == "check" and is_module(program.module):
        searched: Any = program.module
    else:
        searched = _searched(program, call, "__main__" in source)
    with program.capturing(), warnings.catch_warnings(record=True, action="always") as doubts:
        if call.strip().startswith(("tv.watch(", "tv.check(")):
            result = searched()
        elif tool == "check":
            result = check(searched, algorithm)
        else:
            result = watch(searched, None if "(" in call else Tree(tree))
        page = result._repr_html_()
    return None, {"html": f"{_paragraphs(doubts)}{page}{program.printed()}"}


def _searched(program: Program, call: str, has_guard: bool) -> Any:
    """A function that makes the call, or the function that is named in its place."""
    try:
        (statement,) = ast.parse(call.strip()).body
        code = ast.unparse(statement.value)  # type: ignore[attr-defined]
    except (SyntaxError, ValueError, AttributeError):
        raise ValueError("under Call, write the call that starts your search: minimax(board, 0, True).") from None
    if missing := Names(ast.parse(code).body[0]).reads - {*vars(program.module), *dir(builtins)}:
        skipped = f" What stands under {GUARD} is not run." * has_guard
        raise ValueError(f"the Call box names {min(missing)}, which your program does not define.{skipped}")
    program.run(f"__searched__ = {'lambda: ' * ('(' in call)}({code})", "<call>")
    return vars(program.module).pop("__searched__")


def _paragraphs(doubts: list[warnings.WarningMessage] | None) -> str:
    said = dict.fromkeys(for_controls(str(doubt.message)) for doubt in doubts or () if doubt.category is InputWarning)
    return "".join(f'<p class="doubt">{escape(text)}</p>' for text in said)


JOBS: dict[str, Callable[..., Result]] = {
    "cell": _cell,
    "tree": _tree,
    "game": _game,
    "practice": _practice,
    "code": _code,
}
