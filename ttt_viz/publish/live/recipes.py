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
from .inside.running import UNSEEN
from .runtime import LEFT_OUT
from .statements import names_in, run_at_once

# These are in the standard library, but need a screen, a network, threads or processes.
_NOT_IN_A_BROWSER = {"concurrent", "curses", "dbm", "socket", "subprocess", "threading", "tkinter", "turtle", "urllib"}
_NOT_IN_A_BROWSER |= LEFT_OUT
_READS_A_FILE = re.compile(r"(.*\.)?(open|load|read_text|read_bytes)")
_GIVEN = {*dir(builtins), "display", "__name__", UNSEEN}
_ONLY_DRAWS = re.compile(rf"(matplotlib|seaborn|IPython\.display|{PACKAGE}\.charts)\b")
_RUNS_UNSEEN_CODE = re.compile(r"^(exec)\(|run_line_magic\('(run|store|reset)'", re.MULTILINE)
_ONLY_WATCHES = re.compile(r"\A\s*%%(time|capture|prun)\b.*|(?:^|(?<== ))%time +", re.MULTILINE)


class Lacking(ValueError):
    """The browser lacks something that the code needs."""


@dataclass(frozen=True)
class Recipe:
    """Statements to run in order. What they display from `shown_from` on is what the cell displayed."""

    statements: list[str]
    cells: list[int]  # The number of each statement's cell.
    shown_from: int

    @property
    def cells_quoted(self) -> set[int]:
        """The cells from which it holds more than imports."""
        quoted = zip(self.statements, self.cells, strict=True)
        return {cell for code, cell in quoted if not _is_import(code)}

    @property
    def is_random(self) -> bool:
        """Whether it imports `random`, and gives it no seed."""
        code = "\n".join(self.statements)
        return bool(re.search(r"^(import|from) random\b", code, re.M)) and not re.search(r"(seed|Random)\([^)]", code)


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
                python = TransformerManager().transform_cell(_ONLY_WATCHES.sub("", source))  # type: ignore[no-untyped-call]
                cell = ast.parse(python)
                compile(cell, "<cell>", "exec", flags=ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
            except (SyntaxError, ValueError, RecursionError):
                return  # Then the cell did nothing in the notebook either.
            if cell.body and isinstance(last := cell.body[-1], ast.Expr):
                cell.body[-1] = ast.parse(f"display(({ast.unparse(last.value)}))").body[0]
            for statement in _WithoutDrawing().visit(cell).body:
                self._dependencies.add(statement)
                self._statements.append((number, statement))

    def recipe(self) -> Recipe:
        own = range(self._first, len(self._statements))
        displays = [index for index in own if "display" in names_in(self._statements[index][1])]
        if not displays:
            raise Lacking("no line of its cell is seen to display it: end the cell with it, or pass it to display()")
        needed = self._dependencies.needed_by(displays)
        statements = [self._statements[index] for index in needed]
        for number, statement in statements:
            for lack, name in _lacks(statement):
                user = next((cell for cell, other in statements if name in names_in(other)), None)  # Not its import.
                raise Lacking(f"cell {user or number} {lack}")
        self._check_names(needed, displays)
        code = [ast.unparse(statement) for _, statement in statements]
        return Recipe(code, [number for number, _ in statements], sum(index < self._first for index in needed))

    def _check_names(self, needed: list[int], displays: list[int]) -> None:
        """Refuse code whose names come, or may come, from something that cannot be read."""
        statements = [self._statements[index][1] for index in needed]
        knows_all_names = not any(ast.unparse(statement).endswith("import *") for statement in statements)
        for index, statement in zip(needed, statements, strict=True):
            missing = self._dependencies.unbound(index) - _GIVEN - _only_after_errors(statement)
            if "get_ipython" in missing:
                raise Lacking(f"cell {self._statements[index][0]} needs IPython")
            if missing and knows_all_names and index in displays:
                raise Lacking(f"it needs {min(missing)}, which no cell above it defines")
        made = (index for index, each in zip(needed, statements, strict=True) if not _is_import(ast.unparse(each)))
        for number, statement in self._statements[next(made) :]:
            if unseen := _RUNS_UNSEEN_CODE.search(ast.unparse(statement)):
                raise Lacking(f"cell {number} may change what it needs, with {unseen[1] or '%' + unseen[2]}")


def _is_import(code: str) -> bool:
    return code.startswith(("import ", "from ")) or (code.endswith(f" = {UNSEEN}") and "\n" not in code)


class _WithoutDrawing(ast.NodeTransformer):
    """Charts and captions have no bearing on a widget, but may share a line or a class with what has.

    So whatever would draw them becomes inside/running.py's `Unseen`, which takes any call and does nothing.
    """

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        is_ours = node.attr == "charts" and ast.unparse(node.value) in ("tv", PACKAGE)
        return ast.Name(UNSEEN, ast.Load()) if is_ours else self.generic_visit(node)

    def visit_Import(self, node: ast.Import | ast.ImportFrom) -> ast.AST | list[ast.stmt]:
        replaced = []
        for each in _one_import_each(node):
            (alias,) = each.names
            name = (alias.asname or alias.name).partition(".")[0]
            draws = _ONLY_DRAWS.match(_imported(each, alias)) and name != "*"
            replaced.append(ast.parse(f"{name} = {UNSEEN}").body[0] if draws else each)
        return replaced or ast.Pass()

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST | list[ast.stmt]:
        return self.visit_Import(node)


def _imported(statement: ast.Import | ast.ImportFrom, alias: ast.alias) -> str:
    return f"{getattr(statement, 'module', None) or ''}.{alias.name}".strip(".")


def _one_import_each(statement: ast.Import | ast.ImportFrom) -> list[ast.Import | ast.ImportFrom]:
    """A widget may need only one of the modules on a line. The page has a `display` of its own."""
    if isinstance(statement, ast.Import):
        return [ast.Import([alias]) for alias in statement.names]
    from_ipython = (statement.module or "").startswith("IPython")
    wanted = (alias for alias in statement.names if not (from_ipython and ast.unparse(alias) == "display"))
    return [ast.ImportFrom(statement.module, [alias], statement.level) for alias in wanted]


def _after_errors(statement: ast.stmt) -> list[ast.AST]:
    """The nodes in `except` clauses, where a notebook for Colab installs this package."""
    handlers = (node for node in run_at_once(statement) if isinstance(node, ast.ExceptHandler))
    return [node for handler in handlers for node in ast.walk(handler)]


def _only_after_errors(statement: ast.stmt) -> set[str]:
    return {node.id for node in _after_errors(statement) if isinstance(node, ast.Name)}


def _lacks(statement: ast.stmt) -> Iterator[tuple[str, str]]:
    """What a statement needs that a browser lacks, each with the name that it gives to that, if any."""
    spared = set(_after_errors(statement))
    for node in (node for node in ast.walk(statement) if node not in spared):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                module = _imported(node, alias).partition(".")[0]
                if module in _NOT_IN_A_BROWSER or module not in (PACKAGE, *sys.stdlib_module_names):
                    yield f"needs {module}, which the browser lacks", (alias.asname or alias.name).partition(".")[0]
        elif isinstance(node, ast.Call) and _READS_A_FILE.fullmatch(called := ast.unparse(node.func)):
            yield f"reads a file with {called.rpartition('.')[2]}(), and the browser has no files", ""
    if any(isinstance(node, ast.Await) for node in run_at_once(statement)):
        yield "uses await outside a function", ""
