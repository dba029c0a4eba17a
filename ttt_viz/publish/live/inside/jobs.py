"""What a frame can be asked to show. Each job returns a widget or HTML."""

import ast
import builtins
import sys
import warnings
from collections.abc import Callable
from html import escape
from typing import Any

from .... import examples
from ....algorithms import DEFAULT, description_of, names
from ....core.errors import InputError, InputWarning
from ....core.log_text import looks_like_a_log
from ....games.named import game_named
from ....games.tictactoe import TicTacToe
from ....games.trees.forms import text_of
from ....games.trees.general import players_in
from ....games.trees.tree import Tree
from ....view.draw.style import Style
from ....widgets.base import Interactive, fingerprint_of
from ....widgets.explore import Explore
from ....widgets.menus import Menu, error_text
from ....widgets.play import play
from ....widgets.starts import ANY_TREE, experiment_on, opening
from ..statements import Names
from .running import GUARD, PROGRAM, Program, traceback_of
from .transport import Message

Result = tuple[Interactive | None, Message]  # A widget, if it is one, and what else the frame is to be told.
NOT_PYTHON = (
    "<p>Only Python runs here. For Java, C or another language, make the program print a log, and paste that: "
    "“My program is not in Python” shows how. Java's loggers write to standard error, so run it with "
    "<code>2&gt;&amp;1</code>.</p>"
)


def result_of(job: dict[str, Any]) -> Result:
    """Do the job that "do" names, with the rest as its arguments."""
    arguments = dict(job)
    try:
        return JOBS[arguments.pop("do")](**arguments)
    except (Exception, SystemExit) as error:
        if job["do"] == "code" and isinstance(error, InputError):  # Its tab takes Python, so all advice applies.
            return None, {"failed": str(error)}
        menus = {}
        if job["do"] == "practice":  # Its tab has menus that an error can point to.
            from ....exercises.inputs import can_be_asked

            choices = [(description_of(name).title, name) for name in names(can_be_asked)]
            menus["algorithm"] = Menu("Algorithm", choices)
            menus["mode"] = Menu("Task", [("Fill in the tree", "exam")])
        return None, {"failed": error_text(error, menus)}


def _cell(
    statements: list[str], cells: list[int], shown_from: int, position: int, text: str, fingerprint: int | None
) -> Result:
    """Run a recipe, and return the widget at this `position` among those that its cell displays.

    The first three arguments are those of recipes.Recipe. `text` and `fingerprint` are what the notebook stored of the
    widget: one that differs from them is refused.
    """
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
    if repr(widget) != text or fingerprint not in (None, fingerprint_of(widget)):
        raise ValueError("this is only a picture. In the browser, its cells gave another result than the notebook's.")
    return widget, {}


def _search(has_tree: bool) -> Result:
    """The explorer of tic-tac-toe. If a checkpoint that `has_tree` is about to replace that, it is not searched."""
    start = experiment_on(TicTacToe())
    return Explore(start, first=opening(ANY_TREE, start) if has_tree else None), {}


def _game(name: str) -> Result:
    return play(game_named(name)), {}


def _practice(
    tree: str,
    practise: str,
    algorithm: str,
    prune_ties: str,
    order: str,
    fail_hard: str,
    seed: int | None = None,
    **notation: str,
) -> Result:
    """An exercise on the `tree`, or with a `seed`, on a new one. The other arguments are the fields of a link.

    `practise` is the mode, or "windows" for an exam that asks for α and β. Options that the algorithm lacks are unused.
    """
    from ....exercises import generate, practice
    from ....exercises.unfolding import mirrored

    description = description_of(algorithm)
    options: dict[str, Any] = {"algorithm": algorithm, "prune_ties": prune_ties == "True" or not description.prunes}
    message: Message = {}
    if seed is not None:
        made = generate(seed, **options)  # Its cutoffs are those of a search from the left.
        tree = text_of(mirrored(made) if order == "reversed" else made)
        message["checkpoint"] = {"tree": tree}
    windows = practise == "windows"
    if windows and not description.prunes:
        raise ValueError(f"{description.title} has no α and β. Choose another task.")
    chosen: dict[str, Any] = {name: {"True": True, "False": False}.get(text, text) for name, text in notation.items()}
    exercise = practice(
        Tree(tree, players=players_in(tree) if description.general else None),
        mode="exam" if windows else practise,
        windows=windows,
        order="reversed" if order == "reversed" else None,
        fail_hard=fail_hard == "True" and description.prunes,
        style=Style(**chosen),
        **options,
    )
    return None, message | {"html": exercise._repr_html_()}


def _code(source: str, call: str, tool: str, algorithm: str, tree: str | None = None) -> Result:
    """Run a student's `source`, and then the `tool` "watch" or "check" on what the playground's `call` box names.

    That is a call, a function, or if the box is empty, the whole module. It is checked as this `algorithm`, and a
    function is watched on this `tree`, or else the textbook's. With no `algorithm`, any passes. A log needs no call.
    """
    from ....diagnose import check, watch
    from ....diagnose.checking import checkable
    from ....diagnose.cs50 import is_module

    if _is_a_log(source):
        log = source if "\n" in source else f"{source}\n"  # With no line break, it would name a file.
        return None, {"html": (check(log, algorithm or None) if tool == "check" else watch(log))._repr_html_()}
    # The module is not "__main__", so that a game loop under that guard does not start.
    program = Program("student", tv=sys.modules[__name__.partition(".")[0]])
    try:
        program.run(source, PROGRAM)
    except BaseException as error:
        hint = NOT_PYTHON if isinstance(error, SyntaxError) and "def" not in source.split() else ""
        return None, {"html": f'{hint}<pre class="error">{escape(traceback_of(error))}</pre>{program.printed()}'}
    if not call.strip() and tool == "check" and is_module(program.module):
        searched: Any = program.module
    else:
        searched = _searched(program, call, has_guard="__main__" in source)
    with program.capturing(), warnings.catch_warnings(record=True, action="always") as caught:
        if call.strip().startswith(("tv.watch(", "tv.check(")):
            result = searched()
        elif tool == "check" and (algorithm or "(" in call or not call.strip()):
            result = check(searched, algorithm or None)
        elif tool == "check":  # A function that is handed our trees has to be held to some algorithm.
            result = check(searched)
            others = names(lambda each: checkable(each) and each.name != DEFAULT)
            result = result or next(filter(None, (check(searched, name) for name in others)), result)
        else:
            result = watch(searched, None if "(" in call else Tree(tree or examples.textbook))
        page = result._repr_html_()
    if tool == "check" and call.strip() and "tv." not in call:  # A report may ask for one, such as score=.
        checked = f"lambda: {call.strip()}" if "(" in call else call.strip()
        page += f"<div>Options go in the Call box: <code>tv.check({escape(checked)}, depth=3)</code></div>"
    texts = dict.fromkeys(error_text(each.message) for each in caught or () if isinstance(each.message, InputWarning))
    doubts = "".join(f'<p class="doubt">{escape(text)}</p>' for text in texts)
    return None, {"html": f"{doubts}{page}{program.printed()}"}


def _is_a_log(source: str) -> bool:
    """Whether a text is a log, and not a Python program that quotes one."""
    if not looks_like_a_log(source.encode(errors="replace")):
        return False
    try:
        ast.parse(source)
    except (SyntaxError, ValueError):
        return True
    return False


def _searched(program: Program, call: str, has_guard: bool) -> Any:
    """A function that makes the `call`, or the function that it names. `has_guard` tells if the program has GUARD."""
    try:
        (statement,) = ast.parse(call.strip()).body
        code = ast.unparse(statement.value)  # type: ignore[attr-defined]
    except (SyntaxError, ValueError, AttributeError):
        raise ValueError("under Call, write the call that starts your search: minimax(board, 0, True).") from None
    if missing := Names(ast.parse(code).body[0]).reads - {*vars(program.module), *dir(builtins)}:
        skipped = f" What stands under {GUARD} is not run." if has_guard else ""
        raise ValueError(f"the Call box names {min(missing)}, which your program does not define.{skipped}")
    function = f"lambda: ({code})" if "(" in call else f"({code})"
    program.run(f"__searched__ = {function}", "<call>")
    return vars(program.module).pop("__searched__")


JOBS: dict[str, Callable[..., Result]] = {
    "cell": _cell,
    "search": _search,
    "game": _game,
    "practice": _practice,
    "code": _code,
}
