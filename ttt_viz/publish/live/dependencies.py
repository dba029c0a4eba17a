"""Which of a notebook's statements another one depends on, found without running any.

A statement depends on those that bound the names that it reads, and on those that have changed the objects since.
A function reads its global names when it is called, so whatever holds a function also reads those.
A call into this package changes nothing. A call into another module changes that one, as drawing a random number does.
"""

import ast
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from .inside.running import UNSEEN
from .statements import (
    Change,
    Names,
    calls_in,
    changes_in,
    changes_when_called,
    is_new,
    names_in,
    root_of,
    run_at_once,
    surely_bound,
)

PACKAGE = __name__.partition(".")[0]
STATELESS = (PACKAGE, UNSEEN, "IPython", "ipywidgets", "pandas", "math", "time", "copy", "functools")


@dataclass(eq=False)
class Value:
    """What a name stands for."""

    makers: set[int]  # The statements that bound it or changed it.
    module: str = ""  # The module that it was imported from, or whose function returned it.
    made_of: set["Value"] = field(default_factory=set)  # What was read to make it.
    holds: set["Value"] = field(default_factory=set)  # Those of them that can be changed through it.
    is_module: bool = False  # Or anything else that was imported.
    is_new: bool = True  # If not, it may be one of those itself.
    # What the functions in it do when they are called:
    reads: set[str] = field(default_factory=set)
    binds: set[str] = field(default_factory=set)
    changes: set[Change] = field(default_factory=set)
    changes_arguments: bool = False


class Dependencies:
    """Add the statements in the order in which they ran."""

    def __init__(self) -> None:
        self._needs: list[set[int]] = []
        self._unbound: list[set[str]] = []
        self._values = {UNSEEN: Value(set(), UNSEEN, is_module=True)}
        self._states: dict[str, Value] = {}  # What each module keeps from one call to the next.
        self._always: set[int] = set()  # Imports that bind unknown names, or change the language.

    def add(self, statement: ast.stmt) -> int:
        """Return its index."""
        index, names = len(self._needs), Names(statement)
        calls = calls_in(statement)
        read, unbound = self._reach(names.reads | (names.reads_later if calls else set()))
        self._needs.append({maker for value in read for maker in value.makers} | self._always)
        self._unbound.append(unbound - names.binds)

        made = Value({index}, reads=names.reads_later, binds=names.binds_later)
        made.made_of, made.holds = self._known(names.reads), self._known(self._outside_calls(statement))
        changes, made.changes_arguments = changes_when_called(statement)
        made.changes = {change for change in changes if change.name in names.reads_later}
        changed = self._changed(changes_in(run_at_once(statement))).union(*map(self._changed_by, calls))
        for value in changed:
            value.makers.add(index)
            value.made_of.add(made)
            value.holds |= made.holds
        for name in {name for value in read for name in value.binds} if calls else ():
            self._values.setdefault(name, Value(set())).makers.add(index)
        self._bind(statement, names.binds, made)
        return index

    def needed_by(self, indices: Iterable[int]) -> list[int]:
        """These statements and all that they depend on, in order."""
        found, waiting = set(), list(indices)
        while waiting:
            if (index := waiting.pop()) not in found:
                found.add(index)
                waiting += self._needs[index]
        return sorted(found)

    def unbound(self, index: int) -> set[str]:
        """The names that a statement reads and no statement before it binds, the built-in ones included."""
        return self._unbound[index]

    def _bind(self, statement: ast.stmt, names: set[str], made: Value) -> None:
        imported = {
            (alias.asname or alias.name).partition(".")[0]: (getattr(node, "module", "") or alias.name).split(".")[0]
            for node in run_at_once(statement)
            if isinstance(node, ast.Import | ast.ImportFrom)
            for alias in node.names
        }
        if isinstance(statement, ast.Assign) and ast.unparse(statement.value) == UNSEEN:
            imported = dict.fromkeys(names, UNSEEN)
        if "*" in imported or "__future__" in imported.values():
            self._always |= made.makers
        if isinstance(statement, ast.Assign | ast.AnnAssign) and statement.value:
            made.module = self._module_called(statement.value)
            made.is_new = is_new(statement.value) or bool(made.module)
        elif not isinstance(statement, ast.FunctionDef | ast.ClassDef):  # It may leave a name as it was.
            old = self._known(names - surely_bound(statement))
            made.is_new = False
            made.made_of |= old
            made.holds |= old
        for name in names:
            self._values[name] = made
            if module := imported.get(name):
                state = self._states.setdefault(module, Value(set()))
                self._values[name] = Value({*made.makers}, module, {state}, is_module=True)

    def _known(self, names: Iterable[str]) -> set[Value]:
        return {self._values[name] for name in names if name in self._values}

    def _module_called(self, node: ast.AST) -> str:
        callee = self._values.get(root_of(node.func)) if isinstance(node, ast.Call) else None
        return callee.module if callee else ""

    def _outside_calls(self, node: ast.AST) -> Iterator[str]:
        """The names in a node, but for those that are only handed to a module's function."""
        if isinstance(node, ast.Name):
            yield node.id
        elif not (self._module_called(node) or isinstance(node, ast.FunctionDef | ast.Lambda)):
            for child in ast.iter_child_nodes(node):
                yield from self._outside_calls(child)

    def _reach(self, names: Iterable[str]) -> tuple[set[Value], set[str]]:
        """The values that code can get to from these names, and the names on the way that are not bound."""
        found: set[Value] = set()
        unbound: set[str] = set()
        waiting: list[Value | str] = [*names]
        while waiting:
            item = waiting.pop()
            if (value := self._values.get(item) if isinstance(item, str) else item) is None:
                unbound.add(str(item))
            elif value not in found:
                found.add(value)
                waiting += [*value.made_of, *value.reads]
        return found, unbound

    def _changed_by(self, call: ast.Call) -> set[Value]:
        """What the called code changes, as against the statement itself."""
        if (module := self._module_called(call)) in STATELESS:
            return set()
        reached = self._reach(names_in(call))[0]
        changes = {change for value in reached for change in value.changes}
        if any(value.changes_arguments for value in reached):
            changes |= {Change(name, True) for name in names_in(call).union(*(value.reads for value in reached))}
        used = self._known({root_of(call.func), *(name for value in reached if not module for name in value.reads)})
        stateful = {each for each in used if each.module not in ("", *STATELESS)}
        return self._changed(changes, spare_modules=True) | stateful | {self._states[each.module] for each in stateful}

    def _changed(self, changes: Iterable[Change], spare_modules: bool = False) -> set[Value]:
        found: set[Value] = set()
        waiting = [(self._values[name], deep) for name, deep in changes if name in self._values]
        spread: set[Value] = set()
        while waiting:
            value, deep = waiting.pop()
            if not (spare_modules and value.is_module and value.module in STATELESS):
                found.add(value)
            if (deep or not value.is_new) and value not in spread:
                spread.add(value)
                waiting += [(held, True) for held in value.holds if not held.is_module]
        return found
