"""`watch`: run somebody's search, and give back a Trace of what it really did."""

from array import array
from dataclasses import replace
from math import isnan, nan
from typing import Any

from ..algorithms.description import CLAMPS_LEAVES, MOVERS_SIGNS, ROOT_INFERRED, WATCHED
from ..core.chance import is_close
from ..core.errors import InCode, InputError
from ..core.game import CHANCE, MAX, Game, Move, in_order, probabilities, wrap
from ..core.limits import LimitError
from ..core.protocol import check_purity, check_state
from ..core.text import brief, plain
from ..games.adapters.keys import frozen
from ..games.trees import Tree
from ..search.inputs import as_game
from ..search.record.appearance import appearance_later
from ..search.record.codes import BOUNDS
from ..search.record.record import Record
from ..search.record.rows import (
    CHANCE_NODE,
    EVALUATED,
    HIT,
    INNER_KINDS,
    MAX_NODE,
    MIN_NODE,
    TERMINAL,
    Rows,
    Source,
    Stats,
    Summary,
)
from ..search.record.signs import in_mover_signs
from ..search.record.steps import Steps
from ..view.trace import Trace
from .forms import LIST_FORMS, Form
from .listing import listing_of
from .reading import ReplyShape, is_value, shape_of
from .recursion import drawing
from .recursion.bytecode import AVERAGING, outline_of
from .recursion.recorder import Recording, seldom_collecting
from .recursion.searches import Searches
from .running import Run, agent_of, can_take, checked_names, student_of
from .visits import Visit, equal

MAX_WATCHED_NODES = 1_000_000  # A watched node takes many times the memory of one of our own.
# For the forms in which a function has to make the moves itself: where it should start, and with what.
STARTS = {"game": "game.initial with game.result()", "state": "the state that it was handed with the module's result()"}


def watch(
    search: Any,
    game: Any = None,
    *,
    window_names: tuple[str, str] | None = None,
    takes: Form | None = None,
    max_nodes: int = MAX_WATCHED_NODES,
) -> Trace:
    """Run `search()`, or `search(game)`, and record what it does, right or wrong.

    With no game, pass the whole call, `lambda: minimax(board, 0, True)`: each recursive call is then a node.

    search        the student's function, or a CS188 agent
    game          a game, or a tree in any form that `Tree` reads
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
    if game is None:
        return _watch_own_board(search, checked_names(window_names), takes, max_nodes)
    if callable(game) and not callable(search):
        raise ValueError("the function comes first: tv.watch(search, game).")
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
    run = Run(student_of(search, game, takes, window_names), game, max_nodes)
    if run.recurses_elsewhere and not _searches_it_after_all(run):
        called = min(code.co_name for code in run.log.recursive)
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
        check_state(game, run.states[run.unfinished[0]])
    elif not run.log.root.children and run.legal and run.log.root.score is None and run.student.form in STARTS:
        run.error = f"It made no move from {STARTS[run.student.form]}, so there is nothing to show."
        run.unfinished = [run.log.root]
    # On this tree, a value such as 1 could also be a move. On the sample tree, no value can.
    shape = shape_of([run.student.sample]) if run.student.sample else None
    fits = shape and not shape.empty and shape.read(run.reply) != (None, None)
    return trace_of(run, shape if shape and fits else shape_of([run.reply]), game, own_signs=True)


def _name_of(search: Any) -> str:
    """The function's name, for an example in a message. A lambda is called minimax."""
    name = getattr(search, "__name__", "")
    return name if name.isidentifier() else "minimax"


def _watch_own_board(search: Any, window_names: tuple[str, str] | None, takes: Form | None, max_nodes: int) -> Trace:
    if takes is not None:
        raise ValueError("takes= says how to hand over a game. Pass one, or leave takes= out.")
    if not can_take(search, 0) or isinstance(search, type):
        raise ValueError(
            f"pass the whole call, as in tv.watch(lambda: {_name_of(search)}(board, ...)); or a function and the game "
            f"to hand it, tv.watch(search, game). {brief(search)} cannot be run as it is."
        )
    with seldom_collecting():
        searches = Searches(Recording(search, max_nodes), window_names)
        return drawing.trace_of(searches, searches.root)


def _searches_it_after_all(run: Run) -> bool:
    """Whether a recursion that was never seen on an inner state below the root is still drawn truly."""
    root = run.log.root
    if run.log.is_too_deep or (run.error and not run.log.recursed) or not run.legal:
        return True
    if run.student.form not in LIST_FORMS:  # The recursion may be a helper's.
        return bool(root.children) or root.score is not None
    # On a tree of one ply, or of two for a pair of functions, the recursive calls get only numbers, and return them.
    leaves = [visit for visit in run.reading.visits[1:] if not visit.children]
    return bool(leaves) and all(
        is_value(leaf.state) and abs(run.reading.value(leaf)) == abs(leaf.state) and run.log.searched(leaf)
        for leaf in leaves
    )


def trace_of(run: Run, shape: ReplyShape, shown: Game, own_signs: bool = False) -> Trace:
    """The run as a Trace, drawn as `shown`, which must have the same moves as the game that was searched.

    With `own_signs`, negamax is shown with the numbers that it returned, and otherwise with MAX's.
    """
    value, index = (None, None) if run.error else shape.read(run.reply)
    reading = run.reading
    value = reading.root_value() if value is None else value
    chosen = [
        child for child in run.log.root.children if index is not None and equal(run.moves[child], run.legal[index])
    ]
    is_inferred = isnan(value) and bool(chosen) and not isnan(reading.value(chosen[-1]))
    writer = _RowWriter(run)
    rows = writer.rows(reading.value(chosen[-1]) if is_inferred else value)
    negated = {node for node, visit in enumerate(writer.visits) if visit in reading.negated}
    mover_signs = own_signs and reading.negamax and in_mover_signs(rows).negated == negated
    kinds, inner = rows.kinds, [n for n, kind in enumerate(rows.kinds) if kind in INNER_KINDS]
    cutoffs = sum(bool(rows.skipped(node)) for node in inner if node not in rows.unfinished)
    details = []
    if reading.negamax:
        details.append(MOVERS_SIGNS if mover_signs else "negamax, shown with MAX's signs")
    if reading.clamps_leaves:
        details.append(CLAMPS_LEAVES)
    if is_inferred:
        details.append(ROOT_INFERRED)
    if not run.error and reading.valueless:
        details.append("returns no values here, so it may only be copying the tree")
    if run.players.stray:
        details.append(f"compares a player with {run.players.stray}, not with tv.MAX")
    summary = Summary(
        WATCHED,
        _title(run),
        tuple(details),
        value=None if isnan(rows.values[0]) else plain(rows.values[0]),
        line=() if index is None else (run.legal[index],),
        stats=Stats(len(rows), kinds.count(TERMINAL) + kinds.count(EVALUATED), cutoffs, kinds.count(HIT)),
        stopped=run.error,
    )
    summary = replace(summary, bound=BOUNDS[Steps(rows, summary).bound(0)], mover_signs=mover_signs)
    return Trace(summary, Record(summary, rows, appearance_later(shown, rows, summary)))


def _title(run: Run) -> str:
    """The title of the trace: the function's name, or for a lambda, that of the function that it called."""
    calls = (call for visit in run.reading.visits for call in visit.calls if call.code in run.log.searchers)
    names = (run.student.name, *(call.code.co_name for call in calls))
    return next((name for name in names if name != "<lambda>"), WATCHED.title)


class _RowWriter:
    """Turns a run's visits into the rows of a record."""

    def __init__(self, run: Run) -> None:
        self.run, self.game, self.reading = run, wrap(run.game), run.reading
        self.visits: list[Visit] = []
        self.kinds = bytearray()
        self.out = Rows(b"", array("d"), array("d"), array("d"), array("I"), [])
        self.searched: dict[Any, int] = {}  # A state that has been searched, and its node.
        self.label_lists: dict[Any, tuple[Move, ...]] = {}

    def rows(self, value: float) -> Rows:
        """The rows, with this value at the root."""
        out = self.out
        self._write(self.run.log.root)
        out.values[0] = nan if self.run.error else value
        self._find_averages()
        out.kinds = bytes(self.kinds)
        out.unfinished = frozenset(n for n, visit in enumerate(self.visits) if visit in self.run.unfinished)
        out.source = self._source()
        return out

    def _source(self) -> Source | None:
        """The student's listing. If value() calls max_value(), the marked lines are those of max_value()."""
        searchers, marks = self.run.log.searchers, []
        for visit in self.visits:
            calls = [call for call in visit.calls if call.code in searchers and call.code.co_name != "<lambda>"]
            marks.append((calls[-1].code, calls[-1].line) if calls else None)
        called = (call.code for visit in self.visits for call in visit.calls if call.code in searchers)
        codes = list(dict.fromkeys([*called, *sorted(searchers, key=lambda code: code.co_filename)]))
        if not codes and hasattr(self.run.student.search, "__code__"):
            codes = [self.run.student.search.__code__]
        return listing_of(codes, marks)

    def _key(self, visit: Visit) -> Any:
        """Something hashable that is equal for visits to equal states, or None if there is no such thing."""
        try:
            key = frozen(self.game.key(self.run.states[visit]))
            hash(key)
        except TypeError:
            return None
        return key

    def _write(self, visit: Visit) -> None:
        out, node, game, state = self.out, len(self.visits), self.game, self.run.states[visit]
        under_way, over = visit in self.run.unfinished, game.is_terminal(state)
        value, key, source = self.reading.value(visit), self._key(visit), None
        if visit.children or (under_way and not over):
            player = game.to_move(state)
            kind = MAX_NODE if player is MAX else CHANCE_NODE if player is CHANCE else MIN_NODE
        elif over and not visit.remembered:
            kind = TERMINAL
        else:
            source = None if key is None or visit.score is not None else self.searched.get(key)
            kind = EVALUATED if source is None else HIT
        if source is not None:
            out.sources[node] = source
            # With a window among its arguments, functools.cache may have answered from another visit.
            value = (nan if self.reading.windows else out.values[source]) if visit.remembered else value
        self.visits.append(visit)
        self.kinds.append(kind)
        alpha, beta = self.reading.window(visit)
        out.alphas.append(alpha)
        out.betas.append(beta)
        out.values.append(nan if under_way else value)
        out.ends.append(0)
        out.moves.append(())
        followed = []
        for child in visit.children:
            # A supposed cache hit on a state that was never searched is only a child that was made and not used.
            if not child.remembered or self._key(child) in self.searched:
                followed.append(self.run.moves[child])
                self._write(child)
        out.ends[node] = len(self.visits)
        if kind in INNER_KINDS:
            self._write_moves(node, state, followed)
        if key is not None and kind != HIT and (visit.children or self.run.log.memoised):
            self.searched[key] = node

    def _write_moves(self, node: int, state: Any, followed: list[Move]) -> None:
        """Store a node's moves: those that the function `followed`, in its order, and then the others."""
        legal = in_order(self.game.actions(state))
        followed = [legal[legal.index(move)] if move in legal else move for move in followed]
        moves = (*followed, *(move for move in legal if move not in followed))
        if all(type(move) is int for move in moves):  # Equal lists are stored once.
            moves = self.label_lists.setdefault(moves, moves)
        self.out.moves[node] = moves
        if self.kinds[node] == CHANCE_NODE and (chances := probabilities(self.game, state, legal)):
            self.out.probabilities[node] = tuple(chances[legal.index(m)] if m in legal else 0 for m in moves)

    def _find_averages(self) -> None:
        """If every MIN node returned the average of its children, as in expectimax, mark them as chance nodes."""
        out = self.out
        nodes = [node for node, kind in enumerate(self.kinds) if kind == MIN_NODE and not isnan(out.values[node])]
        differs = False
        for node in nodes:
            values = [out.values[child] for child in out.children(node)]
            if len(values) < len(out.moves[node]) or not is_close(out.values[node], sum(values) / len(values)):
                return
            differs |= out.values[node] not in values
        if differs or (nodes and self._averages_elsewhere()):
            for node in nodes:
                self.kinds[node] = CHANCE_NODE

    def _averages_elsewhere(self) -> bool:
        """Whether the function averages at MIN, by the sample tree or by its code. Tied children cannot show it."""
        if sample := self.run.student.sample:
            reading = sample.reading
            families = ((visit, [*map(reading.value, visit.children)]) for visit in reading.minimises if visit.children)
            means = [
                is_close(reading.value(visit), sum(each) / len(each)) for visit, each in families if len({*each}) > 1
            ]
            return bool(means) and all(means)
        codes = {call.code for visit in self.visits if visit in self.reading.minimises for call in visit.calls}
        words = {word for code in codes & self.run.log.searchers for word in outline_of(code).words}
        return "min" not in words and not words.isdisjoint(AVERAGING)
