"""What one statement of Python does to the names around it, as far as its text tells."""

import ast
import re
import symtable
from collections.abc import Iterable, Iterator
from typing import NamedTuple

# Functions and methods that change an object: those of the built-in containers, of the standard library, and ours.
_CHANGER = re.compile(
    r"add|append.*|change|clear|discard|extend.*|heap.*|insert|insort.*|move|next|observe|pop.*|push|remove|reverse"
    r"|rotate|(set|del)attr|setdefault|shuffle|sort|subtract|.*update"
)
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_NEW = (ast.Constant, ast.List, ast.Dict, ast.Set, ast.ListComp, ast.DictComp, ast.SetComp, ast.BinOp)


class Change(NamedTuple):
    """The object of this name is changed. If `deep`, so may be any that it holds."""

    name: str
    deep: bool


class Names:
    """The global names that a statement `reads` and `binds` as it runs, and that its functions do when called."""

    def __init__(self, statement: ast.stmt) -> None:
        self.reads_later: set[str] = set()
        self.binds_later: set[str] = set()
        top = symtable.symtable(ast.unparse(statement), "<cell>", "exec")
        self.binds = {each.get_name() for each in top.get_symbols() if each.is_assigned() or each.is_imported()}
        self._collect(top)
        now = (node for node in run_at_once(statement) if isinstance(node, ast.Name))
        self.reads = {node.id for node in now} & self.reads_later
        if isinstance(statement, ast.Delete) or any(isinstance(each, ast.AugAssign) for each in run_at_once(statement)):
            self.reads |= self.binds
        if not any(isinstance(node, (*_FUNCTIONS, ast.GeneratorExp)) for node in ast.walk(statement)):
            self.reads_later = set()

    def _collect(self, table: symtable.SymbolTable, is_top: bool = True) -> None:
        """Note every global name that this scope or one inside it reads, and those that an inner one binds."""
        for symbol in table.get_symbols():
            in_class = table.get_type() == "class"  # `depth = depth` there reads the global one.
            if symbol.is_referenced() and (symbol.is_global() or is_top or in_class):
                self.reads_later.add(symbol.get_name())
            if not is_top and symbol.is_declared_global() and symbol.is_assigned():
                self.binds_later.add(symbol.get_name())
        for child in table.get_children():
            self._collect(child, is_top=False)


def run_at_once(node: ast.AST) -> Iterator[ast.AST]:
    """The node and those in it, but for the bodies of functions."""
    yield node
    body = node.body if isinstance(node, _FUNCTIONS) else []
    for child in ast.iter_child_nodes(node):
        if child is not body and not (isinstance(body, list) and child in body):
            yield from run_at_once(child)


def calls_in(statement: ast.stmt) -> list[ast.Call]:
    """The calls that a statement makes as it runs. Applying a decorator is one."""
    nodes = list(run_at_once(statement))
    decorators = (each for node in nodes for each in getattr(node, "decorator_list", ()))
    return [node for node in nodes if isinstance(node, ast.Call)] + [ast.Call(each, [], []) for each in decorators]


def surely_bound(statement: ast.stmt) -> set[str]:
    """The names that a compound statement is sure to bind: only the variable of a loop over a list written out."""
    if isinstance(statement, ast.For) and getattr(statement.iter, "elts", None):
        return names_in(statement.target)
    return set()


def names_in(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def bound_name(alias: ast.alias) -> str:
    """The name that an import binds: "a" for `import a.b`, and "c" for `import a.b as c`."""
    return (alias.asname or alias.name).partition(".")[0]


def called_name(call: ast.Call) -> str:
    """The name of the function or method that is called: "c" for `a.b.c()`."""
    return ast.unparse(call.func).rpartition(".")[2]


def root_of(node: ast.AST) -> str:
    """The name that `a.b[0].c()` starts with, if any."""
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""


def is_new(node: ast.AST) -> bool:
    """Whether an expression makes an object that nothing else has a name for."""
    copies = isinstance(node, ast.Call) and ast.unparse(node.func).endswith(("list", "dict", "set", "copy", "sorted"))
    return copies or isinstance(node, _NEW)


def changes_in(nodes: Iterable[ast.AST]) -> set[Change]:
    """What these nodes change. A name that they bind themselves also stands for whatever it was taken from."""
    changes: set[Change] = set()
    bindings: list[tuple[set[str], ast.AST, bool]] = []  # The names, their expression, and whether its object is new.
    for node in nodes:
        for target in _changed(node):
            changes |= {Change(name, deep=not isinstance(target, ast.Name)) for name in _holders(target)}
        if isinstance(node, ast.For | ast.comprehension):
            bindings.append((names_in(node.target), node.iter, False))
        elif isinstance(node, ast.Assign):
            bound = {name for each in node.targets if isinstance(each, ast.Name | ast.Tuple) for name in names_in(each)}
            bindings.append((bound, node.value, is_new(node.value)))
    waiting = list(changes)
    while waiting:
        change = waiting.pop()
        for bound, expression, is_new_object in bindings:
            if change.name in bound and (change.deep or not is_new_object):
                further = {Change(name, deep=True) for name in names_in(expression)} - changes
                changes |= further
                waiting += further
    return changes


def _holders(node: ast.AST) -> set[str]:
    """The names through which an expression may have come by its object: for `a[i].b`, only a; for `f(a)`, both."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return names_in(node)


def _changed(node: ast.AST) -> list[ast.AST]:
    """The expression whose object this node changes, if any: `a` for `a[0] = 1`, `a.append(1)` or `shuffle(a)`."""
    if isinstance(node, ast.Attribute | ast.Subscript) and not isinstance(node.ctx, ast.Load):
        return [node.value]
    if isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
        return [node.target]
    if isinstance(node, ast.Call) and _CHANGER.fullmatch(called_name(node)):
        is_modules_function = called_name(node).startswith(("heap", "insort", "shuffle"))  # As in heapq.heappush(a, 1).
        if isinstance(node.func, ast.Attribute) and not is_modules_function:
            return [node.func.value]
        return [*node.args[:1]]
    return []


def changes_when_called(statement: ast.stmt) -> tuple[set[Change], bool]:
    """What the statement's functions change by name, and whether they change something that they are handed."""
    by_name, handed = set(), False
    for function in (node for node in ast.walk(statement) if isinstance(node, _FUNCTIONS)):
        parameters = [each.arg for each in ast.walk(function.args) if isinstance(each, ast.arg)]
        if getattr(function, "name", "") in ("__init__", "__post_init__"):
            parameters = parameters[1:]  # The object is new.
        changes = changes_in(ast.walk(function))
        by_name |= changes
        handed |= any(change.name in parameters for change in changes)
    return by_name, handed
