"""The code that makes a cell's widgets again in the browser, or the reason why none can."""

import ast
import builtins
import re
import sys
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from IPython.core.inputtransformer2 import TransformerManager

from .dependencies import PACKAGE, Dependencies
from .inside.running import IGNORED
from .runtime import STDLIB_LEFT_OUT
from .statements import bound_name, called_name, names_in, run_at_once

# These are in the standard library, but need a screen, a network, threads or processes.
_NOT_IN_A_BROWSER = {"concurrent", "curses", "dbm", "socket", "subprocess", "threading", "tkinter", "turtle", "urllib"}
_NOT_IN_A_BROWSER |= STDLIB_LEFT_OUT
_FILE_READERS = ("open", "load", "read_text", "read_bytes")
_PREDEFINED = {*dir(builtins), "display", "__name__", IGNORED}
_ONLY_DRAWS = re.compile(rf"(matplotlib|seaborn|IPython\.display|{PACKAGE}\.charts)\b")
_RUNS_UNKNOWN_CODE = re.compile(r"^(exec)\(|run_line_magic\('(run|store|reset)'", re.MULTILINE)
# IPython's magics that only time or silence the code, which runs just as well without them.
_TIMING_MAGIC = re.compile(r"\A\s*%%(time|capture|prun)\b.*|(?:^|(?<== ))%time +", re.MULTILINE)


class NoRecipe(ValueError):
    """The reason why the browser cannot make a cell's widgets."""


@dataclass(frozen=True)
class Recipe:
    """Statements to run in order. What they display from `shown_from` on is what the cell displayed."""

    statements: list[str]
    cells: list[int]  # The number of each statement's cell.
    shown_from: int


class _Statement(NamedTuple):
    cell: int  # The cell's number.
    node: ast.stmt
    code: str
    is_hidden: bool

    @property
    def is_import(self) -> bool:
        replaces_an_import = self.code.endswith(f" = {IGNORED}") and "\n" not in self.code
        return self.code.startswith(("import ", "from ")) or replaces_an_import


class Recipes:
    """Add every code cell of a notebook, in order. `recipe` is for the one that was added last."""

    def __init__(self) -> None:
        self._dependencies = Dependencies()
        self._statements: list[_Statement] = []
        self._first = 0  # The index of the last cell's first statement.

    def add(self, number: int, source: str, is_hidden: bool = False) -> None:
        """Take in the cell with this number and code. If it `is_hidden`, only its imports may go into a recipe."""
        self._first = len(self._statements)
        with warnings.catch_warnings(action="ignore"):
            try:
                python = TransformerManager().transform_cell(_TIMING_MAGIC.sub("", source))  # type: ignore[no-untyped-call]
                cell = ast.parse(python)
                compile(cell, "<cell>", "exec", flags=ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
            except (SyntaxError, ValueError, RecursionError):
                return  # Then the cell did nothing in the notebook either.
            if cell.body and isinstance(cell.body[-1], ast.Expr):  # Jupyter displays a final expression.
                cell.body[-1] = ast.parse(f"display(({ast.unparse(cell.body[-1].value)}))").body[0]
            for node in _WithoutDrawing().visit(cell).body:
                self._dependencies.add(node)
                self._statements.append(_Statement(number, node, ast.unparse(node), is_hidden))

    def recipe(self) -> Recipe:
        """The statements that display what the last cell does, and those that they depend on. Or raise NoRecipe."""
        own = range(self._first, len(self._statements))
        displays = [index for index in own if "display" in names_in(self._statements[index].node)]
        if not displays:
            raise NoRecipe("no line of its cell is seen to display it: end the cell with it, or pass it to display()")
        needed = {index: self._statements[index] for index in self._dependencies.needed_by(displays)}
        statements = list(needed.values())
        for statement in statements:
            for lack, name in _lacks(statement.node):
                # The cell that uses a module says more than the one that imports it.
                user = next((other for other in statements if name in names_in(other.node)), statement)
                raise NoRecipe(f"cell {user.cell} {lack}")
        self._check_names(needed, displays)
        for statement in statements:
            if statement.is_hidden and not statement.is_import:  # What a notebook hides may be an answer.
                raise NoRecipe(
                    f"it needs hidden code from cell {statement.cell}. To publish that code, make the cell a skipped "
                    "one, or pass --with-hidden"
                )
        code = [statement.code for statement in statements]
        if _is_random("\n".join(code)):
            raise NoRecipe("the page would draw other random numbers: give them a seed")
        cells = [statement.cell for statement in statements]
        return Recipe(code, cells, shown_from=sum(index < self._first for index in needed))

    def _check_names(self, needed: dict[int, _Statement], displays: list[int]) -> None:
        """Refuse statements whose names come, or may come, from code that cannot be read."""
        knows_all_names = not any(statement.code.endswith("import *") for statement in needed.values())
        for index, statement in needed.items():
            only_after_errors = {node.id for node in _in_handlers(statement.node) if isinstance(node, ast.Name)}
            missing = self._dependencies.unbound(index) - _PREDEFINED - only_after_errors
            if "get_ipython" in missing:
                raise NoRecipe(f"cell {statement.cell} needs IPython")
            if missing and knows_all_names and index in displays:
                raise NoRecipe(f"it needs {min(missing)}, which no cell above it defines")
        start = next(index for index, statement in needed.items() if not statement.is_import)
        for statement in self._statements[start:]:
            if found := _RUNS_UNKNOWN_CODE.search(statement.code):
                runner = found[1] or f"%{found[2]}"
                raise NoRecipe(f"cell {statement.cell} may change what it needs, with {runner}")


def _is_random(code: str) -> bool:
    """Whether the code imports `random`, and gives it no seed."""
    return bool(re.search(r"^(import|from) random\b", code, re.M)) and not re.search(r"(seed|Random)\([^)]", code)


class _WithoutDrawing(ast.NodeTransformer):
    """Replaces the modules that draw by inside/running.py's `Ignored`, which takes any call and does nothing.

    Charts and captions have no bearing on a widget, but may share a line or a class with what has.
    """

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        is_ours = node.attr == "charts" and ast.unparse(node.value) in ("tv", PACKAGE)
        return ast.Name(IGNORED, ast.Load()) if is_ours else self.generic_visit(node)

    def visit_Import(self, node: ast.Import | ast.ImportFrom) -> ast.AST | list[ast.stmt]:
        replaced = []
        for each in _one_import_each(node):
            (alias,) = each.names
            name = bound_name(alias)
            draws = _ONLY_DRAWS.match(_imported(each, alias)) and name != "*"
            replaced.append(ast.parse(f"{name} = {IGNORED}").body[0] if draws else each)
        return replaced or ast.Pass()

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST | list[ast.stmt]:
        return self.visit_Import(node)


def _imported(statement: ast.Import | ast.ImportFrom, alias: ast.alias) -> str:
    """The full name of what is imported: "a.b" for `from a import b`."""
    return f"{getattr(statement, 'module', None) or ''}.{alias.name}".strip(".")


def _one_import_each(statement: ast.Import | ast.ImportFrom) -> list[ast.Import | ast.ImportFrom]:
    """Split an import, since a widget may need only one of its names. Drop IPython's `display`: the page has one."""
    if isinstance(statement, ast.Import):
        return [ast.Import([alias]) for alias in statement.names]
    from_ipython = (statement.module or "").startswith("IPython")
    wanted = (alias for alias in statement.names if not (from_ipython and ast.unparse(alias) == "display"))
    return [ast.ImportFrom(statement.module, [alias], statement.level) for alias in wanted]


def _in_handlers(statement: ast.stmt) -> list[ast.AST]:
    """The nodes in `except` clauses, where a notebook for Colab installs this package."""
    handlers = (node for node in run_at_once(statement) if isinstance(node, ast.ExceptHandler))
    return [node for handler in handlers for node in ast.walk(handler)]


def _lacks(statement: ast.stmt) -> Iterator[tuple[str, str]]:
    """What a statement needs that a browser lacks, each with the name that it gives to that, if any."""
    spared = set(_in_handlers(statement))
    for node in ast.walk(statement):
        if node in spared:
            continue
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                module = _imported(node, alias).partition(".")[0]
                if module in _NOT_IN_A_BROWSER or module not in (PACKAGE, *sys.stdlib_module_names):
                    yield f"needs {module}, which the browser lacks", bound_name(alias)
        elif isinstance(node, ast.Call) and called_name(node) in _FILE_READERS:
            yield f"reads a file with {called_name(node)}(), and the browser has no files", ""
    if any(isinstance(node, ast.Await) for node in run_at_once(statement)):
        yield "uses await outside a function", ""
