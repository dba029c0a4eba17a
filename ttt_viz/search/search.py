"""Put an algorithm and the layers that its options ask for together, and run it."""

import time
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from functools import partial
from itertools import chain, repeat
from math import inf, isclose
from typing import Any, NamedTuple, Self

from ..algorithms import DEFAULT, classes
from ..algorithms.alphabeta import AlphaBeta
from ..algorithms.minimax import Minimax
from ..core.errors import InputError, Option, UnknownLeaf
from ..core.evaluation import evaluation_of
from ..core.game import Game, Move, State, WrappedGame, wrap
from ..core.limits import MAX_NODES, LimitError
from ..core.progress import Progress
from ..core.protocol import as_float, check_purity, check_state
from ..core.text import plain, value_text
from . import ordering
from .bounds import check_whole_tree, within_bounds
from .buffer import RowBuffer
from .cache import Cache
from .fastest import MoveCost
from .general import GeneralValues
from .horizon import Horizon, checked_evaluation, result_with_standing_pat, who_chooses, with_endgame, with_standing_pat
from .options import Options
from .record.appearance import appearance_later, ask_later
from .record.codes import BOUNDS
from .record.record import Record, Saved
from .record.rows import CHOICE_KINDS, STAND_PAT, Rows, Summary, is_complete
from .record.snapshot import progress_of
from .record.steps import Steps
from .recorder import Actions, Value, audited, recorded
from .rules import check_suits_rules, with_rules

# A search stops now and then at a *checkpoint*, to look at its limits and report its progress.
FEWEST_BETWEEN_CHECKS = 4  # Nodes.
MOST_BETWEEN_CHECKS = 4096
CHECK_SECONDS = 0.002  # About how long to go between checkpoints.

Report = Callable[[int], None]  # Is told the number of nodes so far, and may raise LimitError to stop the search.

# A widget sets this to follow its searches, in place of the progress bar.
progress_callback: ContextVar[Report | None] = ContextVar("progress_callback", default=None)


class Answer(NamedTuple):
    """What a search gives back. There is no record if none was asked for."""

    summary: Summary
    record: Record | None


class Search:
    """One game, one set of options, one record. Iterative deepening runs it several times.

    report     is called at each checkpoint
    deepens    whether it will be given a depth by `limit_depth`, and a `first_line` to try first
    proves     whether to work out if the root's value is exact or a bound, where the options leave that open
    move_cost  what to take off a win for each move, for the option `fastest`
    """

    def __init__(
        self,
        game: WrappedGame,
        options: Options,
        report: Report,
        *,
        deepens: bool = False,
        proves: bool = True,
        move_cost: MoveCost | None = None,
    ) -> None:
        stops_short = deepens or options.depth is not None or options.cutoff_test
        if options.extends and not stops_short:
            cause = "quiescence and singular extend a search past its depth limit, and this one has none."
            raise InputError(cause, Option("depth"))
        self.game, self.options, self.report, self.move_cost = game, options, report, move_cost
        self.depth = options.depth
        self.first_line: list[Move] = []
        self.side_searches: dict[bool, Search] = {}  # By whether they are for comparing mirror images.

        # The buffer holds a row for each node until the next checkpoint, so without a record those come sooner.
        self.most_between_checks = MOST_BETWEEN_CHECKS if options.record else MOST_BETWEEN_CHECKS // 8
        self._between_checks, self._checked_at = FEWEST_BETWEEN_CHECKS, time.monotonic()

        least, most = options.range
        alpha, beta = map(as_float, options.window)
        self.window = (max(least, alpha), min(most, beta))
        narrowed = options.algorithm.prunes and self.window != options.range
        may_be_a_bound = narrowed or options.forward_prune is not None or not options.algorithm.verified
        self.needs_proof = proves and may_be_a_bound  # A proof takes the rows, even if no record was asked for.

        self.buffer = buffer = RowBuffer(keep=options.record or self.needs_proof, checkpoint=self._checkpoint)
        self.general = general = GeneralValues(game, buffer) if options.algorithm.general else None
        self.to_move = who_chooses(game, options.algorithm.averages_min)
        self.evaluation = evaluation = evaluation_of(game, options.evaluate)  # As the record explains it.
        self.evaluate = checked_evaluation(game, evaluation, options, deepens)  # As the search calls it.
        if general and evaluation:
            self.evaluate = lambda state: general.index(evaluation(state), state)
        self.horizon = Horizon(game, buffer, options, self.evaluate, self.to_move) if stops_short else None
        self.cache = Cache(game, buffer, options, self.horizon, self._check_images) if options.cache else None

        actions = self._actions()
        if deepens:
            actions = ordering.line_first(actions, self.first_line, buffer)
        if self.horizon and options.extends:
            actions = self.horizon.only_extensions(actions)
        algorithm = classes()[options.algorithm.name]
        if game.own_rules:
            algorithm = with_rules(algorithm, buffer)
        self.search_from = recorded(
            algorithm,
            game,
            options,
            buffer,
            actions=actions,
            result=result_with_standing_pat(game) if options.quiescence else game.result,
            layers=self._layers,
            subclass=general.subclass if general else None,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        # Neither a cycle of references nor the traceback that a notebook keeps should hold on to the rows.
        self.buffer.clear()
        self.forget()

    def forget(self) -> None:
        """Drop what is remembered of states. It holds for one depth only."""
        if self.cache:
            self.cache.table.clear()
        while self.side_searches:
            self.side_searches.popitem()[1].__exit__()

    def _layers(self, search: Callable[..., float]) -> Callable[..., float]:
        """The algorithm's `value`, inside a layer for each option that can answer a node by itself."""
        buffer, options = self.buffer, self.options
        if buffer.keep and not options.algorithm.verified:
            search = audited(search, self.game, buffer)
        if not (self.horizon or self.cache or options.endgame is not None or self.move_cost or options.bounds):
            return search
        value: Value = search if options.algorithm.window else lambda state, _alpha, _beta: search(state)
        if self.horizon:
            value = self.horizon.around(value)
        if options.endgame is not None:
            value = with_endgame(value, self.game, buffer, options.endgame)
        if self.move_cost:
            value = self.move_cost.around(value, self.game, buffer)
        if self.cache:
            value = self.cache.around(value)
        if options.quiescence:
            value = with_standing_pat(value, buffer, self.evaluate)
        return within_bounds(value, self.game, buffer, options.range) if options.bounds else value

    def _actions(self) -> Actions:
        """The game's actions(), with only the moves that the options keep, and in the order that they ask for."""
        game, order = self.game, self.options.order
        may_differ = self.horizon and self.options.has_own_functions
        check = partial(self._check_images, are_children=True) if may_differ else None
        # The moves are chosen before they are sorted, so that the order cannot change which are kept.
        actions = ordering.chosen(game, self.options, self.to_move, self.evaluate, self.buffer, check)
        if callable(order):
            return ordering.by_function(game, actions, order)
        if order == "reversed":
            return ordering.backward(actions)
        if order == "random":
            return ordering.at_random(actions, self.options.seed)
        if order == "evaluation":
            return ordering.by_score(actions, self.to_move, ordering.estimate(game, self.evaluate))
        if order:
            return ordering.by_score(actions, self.to_move, self._worth, best_first=order == "best")
        return actions

    def _worth(self, state: State, move: Move) -> float:
        """What the move is really worth."""
        return float(self._side_search(self.game.result(state, move), self.buffer.ply + 1))

    def _check_images(self, state: State, image: State, are_children: bool = False) -> None:
        """Before a mirror image answers for a state, see that the user's own functions treat the two alike.

        The cache asks about the current node, and `skip_symmetric` about two that `are_children` of it.
        """
        ply = self.buffer.ply + 1 if are_children else self.buffer.ply
        own, other = (self._side_search(each, ply, of_images=True) for each in (state, image))
        if not (own == other if self.general else isclose(own, other, abs_tol=1e-9)):
            raise InputError(
                "using symmetry needs an evaluation and a cutoff that treat mirrored states alike, but "
                f"{self.game.quoted(state)} comes to {value_text(own)}, and its image "
                f"{self.game.quoted(image)} to {value_text(other)}.",
                Option("skip_symmetric", "omit") if are_children else Option("cache", value=True),
            )

    def _side_search(self, state: State, ply: int, of_images: bool = False) -> Any:
        """The value of a state at this ply, by a search with an open window whose nodes are not counted."""
        if of_images not in self.side_searches:
            self.side_searches[of_images] = Search(
                self.game,
                self._side_options(of_images),
                lambda _: self.report(self.buffer.nodes),
                proves=False,
                move_cost=self.move_cost,
            )
        search = self.side_searches[of_images]
        search.buffer.ply = ply
        if self.horizon and search.horizon:
            search.horizon.beyond = self.horizon.beyond
        try:
            worth = search.search_from(state, *search.window)
        except LimitError:
            if search.buffer.nodes < search.options.max_nodes:
                raise
            # The limit that was passed is not the user's own, so advice to raise theirs would mislead.
            work = "comparing mirror images" if of_images else "sorting the moves by their true values"
            raise LimitError(
                f"in {self.game.name}, {work} passed {search.options.max_nodes:,} nodes.",
                Option("depth", "lower" if self.depth else "set"),
                "do without symmetry" if of_images else Option("order", "omit"),
            ) from None
        search.buffer.forget_from(0)
        return search._plain(worth)

    def _side_options(self, of_images: bool) -> Options:
        """Options that give the same values as this search's own, but sooner."""
        algorithm = self.options.algorithm
        options = replace(
            self.options,
            algorithm=AlphaBeta.description if algorithm is Minimax.description else algorithm,
            depth=self.depth,
            cache=self.options.cache or self.game.has_key,
            max_nodes=max(self.options.max_nodes, MAX_NODES),
            window=(-inf, inf),
            order=None,
            skip_symmetric=False,
            record=False,
        )
        if of_images:  # Images must not answer for each other, and ties in forward pruning would tell them apart.
            return replace(options, cache=True, forward_prune=None, max_nodes=10 * options.max_nodes)
        return options

    def _plain(self, value: float) -> Any:
        """A row's value, as users get it."""
        return self.general.table.plain(value) if self.general else plain(value)

    def _checkpoint(self, nodes: int) -> int:
        """Enforce the limit on nodes and report progress. Return how many nodes to enter before the next checkpoint."""
        if nodes >= self.options.max_nodes:
            raise LimitError(
                f"the search of {self.game.name} passed {self.options.max_nodes:,} nodes.",
                Option("depth", "lower" if self.options.depth else "set"),
                Option("max_nodes", "raise"),
            )
        self.report(nodes)
        now = time.monotonic()
        if now - self._checked_at < CHECK_SECONDS:
            self._between_checks = min(2 * self._between_checks, self.most_between_checks)
        elif now - self._checked_at > 3 * CHECK_SECONDS:  # Nodes have become slow, and the next may be too.
            self._between_checks = FEWEST_BETWEEN_CHECKS
        self._checked_at = now
        return min(self._between_checks, int(self.options.max_nodes) - nodes)

    def limit_depth(self, depth: int) -> None:
        """Start afresh, with another depth limit."""
        assert self.horizon
        self.depth = self.horizon.depth = depth
        self.horizon.reached = False
        self.forget()

    def run(self) -> tuple[Any, tuple[Move, ...], str]:
        """Search from the game's initial state: the value, the best line and the bound."""
        buffer = self.buffer
        buffer.root = buffer.nodes
        try:
            value = self._plain(self.search_from(self.game.initial, *self.window))
        except UnknownLeaf as error:
            raise _with_reason(error, self.options) from None
        bound = "exact"
        if buffer.keep:
            rows = buffer.rows()
            steps = Steps(rows, replace(self.summary(), mover_signs=False)) if self.needs_proof else None
            line = _best_line(rows, buffer.root, steps)
            bound = BOUNDS[steps.bound(buffer.root)] if steps else bound
        else:
            line = buffer.pop_line()
        line = tuple(move for move in line if move is not STAND_PAT)
        if self.cache and not (self.options.forward_prune or self.options.extends):
            line = self.cache.continuation(line, self.to_move)
        return value, line, bound

    def summary(self) -> Summary:
        """What was asked, and the counts so far."""
        options = self.options
        return Summary(
            algorithm=options.algorithm,
            title=options.algorithm.title,
            details=options.details(),
            prune_ties=options.prune_ties,
            depth=options.depth,
            stats=self.buffer.stats(),
            symmetric=options.cache == "symmetry",
            bounds=options.range if options.bounds else None,
            cost=self.move_cost.cost if self.move_cost else 0,
            right_to_left=options.order == "reversed",
            mover_signs=options.algorithm.mover_signs,
        )

    def answer(self, summary: Summary) -> Answer:
        """The summary, with the record if one was asked for."""
        if not self.options.record:
            return Answer(summary, None)
        rows = self.buffer.rows()
        rows.utilities = tuple(self.general.table.entries) if self.general else ()
        appearance = appearance_later(self.game, rows, summary, self.evaluation)
        return Answer(summary, Record(summary, rows, appearance, _saved_later(self.game, self.options, rows, summary)))


def _with_reason(error: UnknownLeaf, options: Options) -> UnknownLeaf:
    """The error, with the reason for reading the leaf, if that is an option which could be changed."""
    if not (options.algorithm.prunes or options.algorithm.one_player):
        reason = f"{options.algorithm.title.lower()} prunes nothing"
        pruning = [Option("algorithm", value=DEFAULT)] if options.algorithm is Minimax.description else []
        return UnknownLeaf(f"{reason}, so {error.cause}", *pruning, *error.remedies)
    if options.order in ("best", "worst", "evaluation"):
        reason = "sorting the moves reads even leaves that are then pruned"
        return UnknownLeaf(f"{reason}, and {error.cause}", Option("order", "omit"), *error.remedies)
    return error


def _saved_later(game: Game, options: Options, rows: Rows, summary: Summary) -> Callable[[], Saved | None]:
    """A function that counts the nodes that a search left out, in the game as it is now."""
    if is_complete(summary, rows):
        return dict
    functions: Any = options.evaluate, options.cutoff_test, options.quiescence
    ask = ask_later(game, lambda frozen, count: count(frozen, options, rows, summary), functions)

    def saved() -> Saved | None:
        from .savings import count_saved

        try:
            counted: Saved = ask(count_saved)
        except Exception:  # The game is asked about moves that the search never made, and may fail in any way.
            return None
        return counted

    return saved


def _best_line(rows: Rows, node: int, steps: Steps | None) -> tuple[Move, ...]:
    """The moves down from `node`, each to the first child that reaches its value; or, with `steps`, that proves it."""
    line = []
    while rows.kinds[node] in CHOICE_KINDS:
        children = rows.children(node)
        best = progress_of(steps, node, len(steps) - 1).best if steps else None
        if best is None:
            counted = (child for child in children if not rows.is_superseded(child, node))
            best = next((child for child in counted if rows.values[child] == rows.values[node]), None)
        if best is None:
            break
        line.append(rows.moves[node][children.index(best)])
        node = best
    return tuple(line)


@contextmanager
def searching(game: Game, title: str, general: bool = False) -> Iterator[Report]:
    """Check the game, and yield the function to report progress to."""
    try:
        check_purity(game)
    except Exception:
        check_state(game, game.initial, general)
        raise
    with Progress(title) as progress:
        yield progress_callback.get() or progress.reach


def require_an_end(game: Game, options: Options) -> None:
    """Fail at once, not after three million nodes, where the game knows that it is too large."""
    game = wrap(game)
    unlimited = options.depth is None and not options.cutoff_test and not options.forward_prune
    if unlimited and options.max_nodes <= MAX_NODES and game.needs_depth:
        raise LimitError(f"{game.name} is too large to search to the end.", Option("depth", value=4))


def search(game: Game, options: Options, first_line: tuple[Move, ...] = ()) -> Answer:
    """Run one search. With `first_line`, it is a round of deepening, which tries that line first."""
    game = wrap(game)
    require_an_end(game, options)
    check_suits(game, options, horizons=(options.depth,))

    def run(options: Options, move_cost: MoveCost | None = None) -> Answer:
        with (
            searching(game, options.algorithm.title, options.algorithm.general) as report,
            Search(game, options, report, deepens=bool(first_line), move_cost=move_cost) as engine,
        ):
            engine.first_line[:] = first_line
            value, line, bound = engine.run()
            return engine.answer(replace(engine.summary(), value=value, line=line, bound=bound))

    return with_move_cost(run, options) if options.fastest else run(options)


def check_suits(game: WrappedGame, options: Options, horizons: Container[int | None]) -> None:
    """Refuse options that a tree's rules or values contradict. The search will evaluate at the plies in `horizons`."""
    check_suits_rules(game, options)
    if options.bounds and game.explicit:
        check_whole_tree(game, options.range, options.depth, estimated=horizons if options.evaluate is None else ())


def with_move_cost(run: Callable[[Options, MoveCost], Answer], options: Options) -> Answer:
    """For `fastest`: run a search plainly, and then with a cost for each move, until that is small enough."""
    move_cost = MoveCost()
    free = run(replace(options, record=False), move_cost).summary
    round_values = [done.value for done in free.iterations]
    if free.stopped:
        options = replace(options, depth=free.depth)
    while (needed := move_cost.needed([free.value, *round_values])) != move_cost.cost:
        move_cost.cost = needed
        summary, record = run(options, move_cost)

    # The answers keep the game's own values. Once deepening has seen the whole game, its value stays as it is.
    values = chain(round_values, repeat(free.value))
    iterations = tuple(done._replace(value=next(values)) for done in summary.iterations)
    summary = replace(summary, value=iterations[-1].value if iterations else free.value, iterations=iterations)
    if record:
        record.summary = summary
    return Answer(summary, record)
