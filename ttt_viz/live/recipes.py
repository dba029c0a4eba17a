"""The code that makes a cell's widgets again in the browser, or the reason why none can."""

import ast
import builtins
import re
import sys
import warnings
from collections.abc import Iterator
from dataclasses import dataclass

from IPython.core.inputtransformer2 import TransformerManager

from .dependencies import PACKAGE, Dependencies
from .runtime import LEFT_OUT
from .statements import names_in, run_at_once

# These are in the standard library, but need a screen, a network, threads or processes.
_NOT_IN_A_BROWSER = {"concurrent", "curses", "dbm", "socket", "subprocess", "threading", "tkinter", "turtle", "urllib"}
_NOT_IN_A_BROWSER |= LEFT_OUT
_READS_A_FILE = re.compile(r"(.*\.)?(open|load|read_text|read_bytes)")
_GIVEN = {*dir(builtins), "display", "__name__"}
_ONLY_TIMES = re.compile(r"\A\s*%%time\b.*|(?:^|(?<== ))%time +", re.MULTILINE)


class Lacking(ValueError):
    """The browser lacks something that the code needs."""


@dataclass(frozen=True)
class Recipe:
    """Statements to run in order. What they display from `shown_from` on is what the cell displayed."""

    statements: list[str]
    cells: list[int]  # The number of each statement's cell.
    shown_from: int


class Recipes:
    """Add every code cell of a notebook, in order. `recipe` is for the one that was added last."""

    def __init__(self) -> None:
        self._dependencies = Dependencies()
        self._statements: list[tuple[int, ast.stmt]] = []  # With the cell's number.
        self._first = 0  # The index of the last cell's first statement.

    def add(self, number: int, source: str) -> None:
        self._first = len(self._statements)
        with warnings.catch_warnings(action="ignore"):
            try:
                python = TransformerManager().transform_cell(_ONLY_TIMES.sub("", source))  # type: ignore[no-untyped-call]
                cell = ast.parse(python)
                compile(cell, "<cell>", "exec", flags=ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
            except (SyntaxError, ValueError, RecursionError):
                return  # Then the cell did nothing in the notebook either.
            if cell.body and isinstance(last := cell.body[-1], ast.Expr):
                cell.body[-1] = ast.parse(f"display(({ast.unparse(last.value)}))").body[0]
            for statement in (part for whole in cell.body for part in _one_import_each(whole)):
                self._dependencies.add(statement)
                self._statements.append((number, statement))

    def recipe(self) -> Recipe:
        own = range(self._first, len(self._statements))
        displays = [index for index in own if "display" in names_in(self._statements[index][1])]
        if not displays:
            raise Lacking("no line of its cell is seen to display it: end the cell with it, or pass it to display()")
        needed = self._dependencies.needed_by(displays)
        statements = [self._statements[index] for index in needed]
        knows_all_names = not any(ast.unparse(statement).endswith("import *") for _, statement in statements)
        for number, statement in statements:
            if lack := next(_lacks(statement), None):
                raise Lacking(f"it depends on cell {number}, which {lack}")
        for index, (number, statement) in zip(needed, statements, strict=True):
            missing = self._dependencies.unbound(index) - _GIVEN - _only_after_errors(statement)
            if "get_ipython" in missing:
                raise Lacking(f"it depends on cell {number}, which needs IPython")
            if missing and knows_all_names and index in displays:
                raise Lacking(f"it needs {min(missing)}, which no cell above it defines")
        code = [ast.unparse(statement) for _, statement in statements]
        return Recipe(code, [number for number, _ in statements], sum(index < self._first for index in needed))


def _one_import_each(statement: ast.stmt) -> list[ast.stmt]:
    """A widget may need only one of the modules on a line. The page has a `display` of its own."""
    if isinstance(statement, ast.Import):
        return [ast.Import([alias]) for alias in statement.names]
    if isinstance(statement, ast.ImportFrom):
        from_ipython = (statement.module or "").startswith("IPython")
        wanted = (alias for alias in statement.names if not (from_ipython and ast.unparse(alias) == "display"))
        return [ast.ImportFrom(statement.module, [alias], statement.level) for alias in wanted]
    return [statement]


def _after_errors(statement: ast.stmt) -> list[ast.AST]:
    """The nodes in `except` clauses, where a notebook for Colab installs this package."""
    handlers = (node for node in run_at_once(statement) if isinstance(node, ast.ExceptHandler))
    return [node for handler in handlers for node in ast.walk(handler)]


def _only_after_errors(statement: ast.stmt) -> set[str]:
    return {node.id for node in _after_errors(statement) if isinstance(node, ast.Name)}


def _lacks(statement: ast.stmt) -> Iterator[str]:
    """What a statement does that a browser cannot."""
    spared = set(_after_errors(statement))
    for node in (node for node in ast.walk(statement) if node not in spared):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for name in (f"{getattr(node, 'module', None) or ''}.{alias.name}".strip(".") for alias in node.names):
                module = name.partition(".")[0]
                if name.startswith(f"{PACKAGE}.charts"):
                    yield "draws a chart, and the browser has no matplotlib"
                elif module in _NOT_IN_A_BROWSER or module not in (PACKAGE, *sys.stdlib_module_names):
                    yield f"imports {module}, and the browser has no {module}"
        elif isinstance(node, ast.Attribute) and node.attr == "charts":
            yield "draws a chart, and the browser has no matplotlib"
        elif isinstance(node, ast.Call) and _READS_A_FILE.fullmatch(called := ast.unparse(node.func)):
            yield f"reads a file with {called.rpartition('.')[2]}(), and the browser has no files"
    if any(isinstance(node, ast.Await) for node in run_at_once(statement)):
        yield "uses await outside a function"
