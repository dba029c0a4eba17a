"""How a run was read, in words. A student who sees a wrong guess here can overrule it."""

from ..calls.tree import Function
from .finders import MoveFinder
from .nodes import Node
from .searches import Searches
from .values import names_of
from .windows import Windows

NOT_FOUND = "none was found"


def reading_of(searches: Searches) -> dict[str, str]:
    """What was taken for the position, the value, the move and the window, each under the option that overrules it."""
    nodes = searches.inner or searches.nodes[-1:]
    node = next((each for each in nodes if each.parent and each.call.parts), nodes[0])
    column = searches.values.column_in(node.call)
    return {
        "position": searches.states.name_of(node) or NOT_FOUND,
        "value": part_text((column,), node) if column is not None else NOT_FOUND,
        "move": _move_text(searches, node),
        "window_names": window_names_text(searches.windows, node.call.function),
    }


def part_text(columns: tuple[int, ...], node: Node) -> str:
    """Some parts of a node's result, in words: "part 1 of what minimax() returns (best)"."""
    name, names = node.call.function.name, names_of(node)
    result = f"what {name}() returns" if name.isidentifier() else "what it returns"
    if len(columns) == len(names):
        return result
    called = ", ".join(filter(None, (names[column] for column in columns if column < len(names))))
    text = f"{'part' if len(columns) == 1 else 'parts'} {' and '.join(map(str, columns))} of {result}"
    return f"{text} ({called})" if called else text


def move_part_text(finder: MoveFinder, node: Node) -> str:
    """Where a finder takes the move from a node's result, in words."""
    end = {None: "", 0: "the first item in ", -1: "the last item in "}[finder.end]
    return end + part_text(finder.columns, node)


def window_names_text(windows: Windows, function: Function) -> str:
    """What a function calls α and β, in words."""
    return " and ".join(windows.names(function)) or NOT_FOUND


def _move_text(searches: Searches, node: Node) -> str:
    root = searches.root
    if root in searches.answerers and root.chosen:
        return f"the one that {root.call.function.name}() chooses at the root"
    if searches.move_finder:
        return move_part_text(searches.move_finder, node)
    return f"what {root.outer.function.name}() returns" if root.chosen else NOT_FOUND
