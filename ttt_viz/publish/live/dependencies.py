"""Which of a notebook's statements another one depends on, found without running any.

A statement depends on those that bound the names that it reads, and on those that have changed the objects since.
A function reads its global names when it is called, so whatever holds a function also reads those.
A call into this package changes nothing. A call into another module changes that one, as drawing a random number does.
"""

import ast
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from . import statements
from .inside.running import IGNORED
from .statements import Change, Names, names_in, root_of, run_at_once

PACKAGE = __name__.partition(".")[0]
# The modules whose functions are taken to change nothing.
STATELESS = (PACKAGE, IGNORED, "IPython", "ipywidgets", "pandas", "math", "time", "copy", "functools")


@dataclass(eq=False)
class Value:
    """What a name stands for."""

    makers: set[int]  # The statements that bound it or changed it.
    module: str = ""  # The module that it was imported from, or whose function returned it.
    made_of: set["Value"] = field(default_factory=set)  # What was read to make it.
    holds: set["Value"] = field(default_factory=set)  # The values of `made_of` that can be changed through it.
    is_module: bool = False  # Whether it was imported: a module, or anything from one.
    is_new: bool = True  # If not, it may be the very object of a value that it `holds`.
    # What the functions in it do when they are called:
    reads: set[str] = field(default_factory=set)
    binds: set[str] = field(default_factory=set)
    changes: set[Change] = field(default_factory=set)
    changes_arguments: bool = False


class Dependencies:
    """The dependencies among statements. Add them in the order in which they ran, and refer to each by its index."""

    def __init__(self) -> None:
        self._needs: list[set[int]] = []  # For each statement, those that it depends on directly.
        self._unbound: list[set[str]] = []  # For each statement, the names that it reads and nothing has bound.
        self._values = {IGNORED: Value(set(), IGNORED, is_module=True)}
        self._states: dict[str, Value] = {}  # What each module keeps from one call to the next.
        self._always: set[int] = set()  # Imports that bind unknown names, or change the language.

    def add(self, statement: ast.stmt) -> None:
        """Note what a statement depends on, and then what it changes and binds."""
        index, names = len(self._needs), Names(statement)
        calls = statements.calls_in(statement)
        read, unbound = self._reach(names.reads | (names.reads_later if calls else set()))
        self._needs.append({maker for value in read for maker in value.makers} | self._always)
        self._unbound.append(unbound - names.binds)

        made = Value({index}, reads=names.reads_later, binds=names.binds_later)
        made.made_of = self._known(names.reads)
        made.holds = self._known(self._outside_calls(statement))
        changes, made.changes_arguments = statements.changes_when_called(statement)
        made.changes = {change for change in changes if change.name in names.reads_later}
        changed = self._changed(statements.changes_in(run_at_once(statement))).union(*map(self._changed_by, calls))
        for value in changed:
            value.makers.add(index)
            value.made_of.add(made)
            value.holds |= made.holds
        if calls:  # Any function that it can reach may bind global names.
            for name in {name for value in read for name in value.binds}:
                self._values.setdefault(name, Value(set())).makers.add(index)
        self._bind(statement, names.binds, made)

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
        """Let the `names` that a statement binds stand for the value that it `made`, or for what it imported."""
        imported = {}  # The top module of each imported name.
        for node in run_at_once(statement):
            if isinstance(node, ast.Import | ast.ImportFrom):
                for alias in node.names:
                    source = getattr(node, "module", None) or alias.name
                    imported[statements.bound_name(alias)] = source.partition(".")[0]
        if isinstance(statement, ast.Assign) and ast.unparse(statement.value) == IGNORED:
            imported = dict.fromkeys(names, IGNORED)
        if "*" in imported or "__future__" in imported.values():
            self._always |= made.makers
        if isinstance(statement, ast.Assign | ast.AnnAssign) and statement.value:
            made.module = self._module_called(statement.value)
            made.is_new = statements.is_new(statement.value) or bool(made.module)
        elif not isinstance(statement, ast.FunctionDef | ast.ClassDef):  # It may leave a name as it was.
            old = self._known(names - statements.surely_bound(statement))
            made.is_new = False
            made.made_of |= old
            made.holds |= old
        for name in names:
            self._values[name] = made
            if module := imported.get(name):
                state = self._states.setdefault(module, Value(set()))
                self._values[name] = Value({*made.makers}, module, made_of={state}, is_module=True)

    def _known(self, names: Iterable[str]) -> set[Value]:
        return {self._values[name] for name in names if name in self._values}

    def _module_called(self, node: ast.AST) -> str:
        """The module whose function this node calls, or "" if it is no such call."""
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
        """The values that may be changed inside the function that is called."""
        if (module := self._module_called(call)) in STATELESS:
            return set()
        reached = self._reach(names_in(call))[0]
        changes = {change for value in reached for change in value.changes}
        if any(value.changes_arguments for value in reached):
            changes |= {Change(name, deep=True) for name in names_in(call).union(*(value.reads for value in reached))}
        used = {root_of(call.func)}
        if not module:  # The notebook's own functions may call a module's in turn.
            used.update(*(value.reads for value in reached))
        stateful = {value for value in self._known(used) if value.module not in ("", *STATELESS)}
        return self._changed(changes, spare_modules=True) | stateful | {self._states[each.module] for each in stateful}

    def _changed(self, changes: Iterable[Change], spare_modules: bool = False) -> set[Value]:
        """The values that these changes reach. With `spare_modules`, a stateless module is not among them."""
        found: set[Value] = set()
        waiting = [(self._values[name], deep) for name, deep in changes if name in self._values]
        spread: set[Value] = set()  # The values whose `holds` have been followed.
        while waiting:
            value, deep = waiting.pop()
            if not (spare_modules and value.is_module and value.module in STATELESS):
                found.add(value)
            if (deep or not value.is_new) and value not in spread:
                spread.add(value)
                waiting += [(held, True) for held in value.holds if not held.is_module]
        return found
