"""`watch`: run somebody's search, and give back a Trace of what it really did."""

from typing import Any

from ..core.errors import InCode, InputError, warn_unused
from ..core.limits import LimitError
from ..core.protocol import check_purity, check_state
from ..core.text import brief
from ..games.trees import Tree
from ..search.inputs import as_game
from ..view.trace import Trace
from .calls.logs.reader import is_log, read_log
from .calls.results import is_value
from .calls.tracer import MAX_CALLS, Tracer, seldom_collecting
from .calls.tree import CallTree
from .calls.watchdog import Watchdog
from .drawing.calls import trace_of_calls
from .drawing.visits import trace_of_visits
from .reading.overrides import Overrides, Part
from .reading.searches import Searches
from .spy.answers import layout_of
from .spy.forms import LIST_FORMS, Form
from .spy.running import Run
from .spy.students import agent_of, can_take, student_of

# For the forms in which a function has to make the moves itself: where it should start, and with what.
STARTS = {"game": "game.initial with game.result()", "state": "the state that it was handed with the module's result()"}


def watch(
    search: Any,
    game: Any = None,
    *,
    position: str | None = None,
    value: Part | None = None,
    move: Part | tuple[Part, ...] | None = None,
    window_names: tuple[str, str] | None = None,
    takes: Form | None = None,
    max_nodes: int = MAX_CALLS,
) -> Trace:
    """Run `search()`, or `search(game)`, and record what it does, right or wrong.

    With no game, pass the whole call, `lambda: minimax(board, 0, True)`: each recursive call is then a node.

    search        the student's function, a CS188 agent, or a log: its file's name, or its text
    game          a game, or a tree in any form that `Tree` reads
    position      for a whole call: the name of the variable that holds the position, such as "board"
    value, move   which part of a result is each: its index from 0, or its name
    window_names  what the function calls α and β, if not by one of the usual names
    takes         what to hand it: "game", "lists", "nodes", "board", "GameState" or "state"; found out by default
    max_nodes     the function is stopped when it has entered this many

    If the function fails or never ends, the trace holds what it did until then, and ends with the reason.

    >>> def value(node, maximising):
    ...     if not isinstance(node, list):
    ...         return node
    ...     return (max if maximising else min)(value(child, not maximising) for child in node)
    >>> watch(lambda: value([[8, 2], [5, 6]], True)).value
    5
    >>> watch(lambda tree: value(tree, True), [[8, 2], [5, 6]]).value
    5
    """
    if type(max_nodes) is not int or max_nodes < 1:
        raise ValueError(f"max_nodes must be a whole number from 1 up, not {brief(max_nodes)}.")
    overrides = Overrides(position, value, move, window_names)
    if is_log(search) and game is None:
        warn_unused("for a log", **overrides.given(), takes=takes)
        with seldom_collecting():
            return _replay_of(read_log(search, max_nodes), overrides)
    if game is None:
        return _watch_own_board(search, overrides, takes, max_nodes)
    if callable(game) and not callable(search):
        raise ValueError("the function comes first: tv.watch(search, game).")
    warn_unused("for a function that is handed a game", position=position)
    if agent := agent_of(search):
        search = agent.getAction
    try:
        game = as_game(game)
    except ValueError as error:
        if isinstance(game, str | Tree) or isinstance(error, LimitError):
            raise
        own_board = InCode(f"if it has a board of its own, write tv.watch(lambda: {_name_of(search)}(board, ...))")
        cause, remedies = (error.cause, error.remedies) if isinstance(error, InputError) else (str(error), ())
        raise InputError(cause, *remedies, own_board) from None
    check_state(game, game.initial)
    check_purity(game)
    run = Run(student_of(search, game, takes, overrides), game, max_nodes)
    if run.recurses_elsewhere and not _searches_it_after_all(run):
        called = min(run.visits.recursive)
        handed = "tree" if run.student.form in LIST_FORMS else "game"
        raise InputError(
            f"{called}() does not recurse on the {handed} that it is handed, so a picture of that {handed} would be "
            "false. A search with a board of its own needs its whole call.",
            InCode(f"write tv.watch(lambda: {called}(board, ...))"),
        )
    if run.plays_out:
        cause = "the function plays single lines to their ends. A tree would show the moves beside them as pruned."
        raise InputError(cause, InCode("use tv.mcts(game) to see a search of that kind"))
    if run.error:  # It may be the game's fault.
        check_state(game, run.unfinished[0].position)
    elif not run.visits.root.children and run.legal and run.visits.root.score is None and run.student.form in STARTS:
        run.error = f"It made no move from {STARTS[run.student.form]}, so there is nothing to show."
        run.unfinished = [run.visits.root]
    # On this tree, a value such as 1 could also be a move. On the sample tree, no value can.
    layout = layout_of([(run.student.sample or run).answer], overrides)
    if layout.read(run.answer) == (None, None):
        layout = layout_of([run.answer], overrides)
    return trace_of_visits(run, layout, game, own_signs=True)


def _name_of(search: Any) -> str:
    """The function's name, for an example in a message. A lambda is called minimax."""
    name = getattr(search, "__name__", "")
    return name if name.isidentifier() else "minimax"


def _watch_own_board(search: Any, overrides: Overrides, takes: Form | None, max_nodes: int) -> Trace:
    if takes is not None:
        raise ValueError("takes= says how to hand over a game. Pass one, or leave takes= out.")
    if not can_take(search, 0) or isinstance(search, type):
        raise ValueError(
            f"pass the whole call, as in tv.watch(lambda: {_name_of(search)}(board, ...)); or a function and the game "
            f"to hand it, tv.watch(search, game). {brief(search)} cannot be run as it is."
        )
    with seldom_collecting():
        return _replay_of(Tracer(Watchdog(), max_calls=max_nodes).record(search), overrides)


def _replay_of(tree: CallTree, overrides: Overrides) -> Trace:
    """The deepest search among a run's calls."""
    searches = Searches(tree, overrides)
    return trace_of_calls(searches, searches.root)


def _searches_it_after_all(run: Run) -> bool:
    """Whether a recursion that was never seen on an inner state below the root is still drawn truly."""
    root = run.visits.root
    if run.watchdog.is_too_deep or (run.error and not run.visits.recursed) or not run.legal:
        return True
    if run.student.form not in LIST_FORMS:  # The recursion may be a helper's.
        return bool(root.children) or root.score is not None
    # On a tree of one ply, or of two for a pair of functions, the recursive calls get only numbers, and return them.
    leaves = [visit for visit in run.reading.nodes[1:] if not visit.children]
    return bool(leaves) and all(
        is_value(leaf.state) and abs(leaf.value) == abs(leaf.state) and run.visits.searched(leaf) for leaf in leaves
    )
