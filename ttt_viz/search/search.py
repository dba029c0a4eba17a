"""Put an algorithm and the layers that its options ask for together, and run it."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from functools import partial
from math import inf, isclose
from typing import Any, NamedTuple, Self

from ..algorithms import classes
from ..algorithms.alphabeta import AlphaBeta
from ..algorithms.minimax import Minimax
from ..core.evaluation import evaluation_of
from ..core.game import CHANCE, MIN, Game, Move, Player, Rule, State, describe, name_of
from ..core.limits import MAX_NODES, MAX_PLIES, LimitError
from ..core.progress import Progress
from ..core.protocol import as_float, check_purity, check_state
from ..core.text import plain, value_text
from . import ordering
from .audit import audited
from .bounds import check_whole_tree, within_bounds
from .buffer import RowBuffer
from .cache import Cache
from .endgame import lookup_in, with_endgame
from .fastest import Charging
from .general import GeneralValues
from .horizon import Horizon, checked_evaluation, glance, result_with_standing_pat, with_standing_pat
from .options import Options
from .record.appearance import appearance_later
from .record.codes import BOUNDS
from .record.record import Record
from .record.rows import CHOICE_KINDS, STAND_PAT, Rows, Summary
from .record.snapshot import progress_of
from .record.steps import Steps
from .recorder import Actions, Value, recorded
from .rules import check_suits_rules, with_rules

# How many nodes, and about how long, between looks at the limits, the clock and the progress bar.
FEWEST_BETWEEN_CHECKS, MOST_BETWEEN_CHECKS, CHECK_SECONDS = 4, 4096, 0.002

# A widget sets this to follow its searches. It is called with the node count, and may raise LimitError.
progress_callback: ContextVar[Callable[[int], None] | None] = ContextVar("progress_callback", default=None)


class Answer(NamedTuple):
    """What a search gives back. There is no record if none was asked for."""

    summary: Summary
    record: Record | None


class Search:
    """One game, one set of options, one record. Iterative deepening runs it several times."""

    def __init__(
        self,
        game: Game,
        options: Options,
        tick: Callable[[int], None],
        deepens: bool = False,
        proves: bool = True,
        charging: Charging | None = None,
    ) -> None:
        self.game, self.options, self.tick, self.depth = game, options, tick, options.depth
        # The buffer holds a row for each node until the next check, so without a record checks come sooner.
        self.most_between_checks = MOST_BETWEEN_CHECKS if options.record else MOST_BETWEEN_CHECKS // 8
        self._stride, self._checked = FEWEST_BETWEEN_CHECKS, time.monotonic()
        if options.extends and options.depth is None and not (options.cutoff_test or deepens):
            raise ValueError("quiescence and singular extend a search past its depth limit. Pass depth= too.")
        self.charging, (least, most) = charging, options.range
        self.window = (max(least, as_float(options.window[0])), min(most, as_float(options.window[1])))
        # The root's value may be only a bound, which it takes the rows to tell.
        narrowed = options.algorithm.prunes and self.window != options.range
        self.needs_proof = proves and (narrowed or options.forward_prune is not None or not options.algorithm.verified)
        has_rules = bool(getattr(game, "_own_rules", None))
        self.to_move = (
            _choosers(game, options.algorithm.averages_min)
            if has_rules or options.algorithm.averages_min
            else game.to_move
        )
        self.evaluation = evaluation_of(game, options.evaluate)
        self.evaluate = checked_evaluation(game, self.evaluation)
        self.first_line: list[Move] = []
        self.second_searches: dict[bool, Search] = {}  # By whether they are for comparing mirror images.

        self.buffer = buffer = RowBuffer(options.record or self.needs_proof, self._checkpoint)
        self.general = GeneralValues(game, buffer) if options.algorithm.general else None
        if (general := self.general) and (evaluation := self.evaluation):
            self.evaluate = lambda state: general.index(evaluation(state), state)
        stops_short = deepens or options.depth is not None or options.cutoff_test
        self.horizon = Horizon(game, buffer, options, self.evaluate, self.to_move) if stops_short else None
        self.cache = Cache(game, buffer, options, self.horizon, self._check_images) if options.cache else None

        actions = self._actions()
        if deepens:
            actions = ordering.line_first(actions, self.first_line, buffer)
        if self.horizon and options.extends:
            actions = self.horizon.only_extensions(actions)
        result = result_with_standing_pat(game) if options.quiescence else game.result
        algorithm = classes()[options.algorithm.name]
        if has_rules:
            algorithm = with_rules(algorithm, buffer)
        extend = [self.general.around] if self.general else []
        self.search_from = recorded(algorithm, game, options, buffer, actions, result, self._layers, *extend)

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
        while self.second_searches:
            self.second_searches.popitem()[1].__exit__()

    def _layers(self, search: Callable[..., float]) -> Callable[..., float]:
        """The algorithm's `value`, inside a layer for each option that can answer a node by itself."""
        buffer, options = self.buffer, self.options
        if buffer.keep and not options.algorithm.verified:
            search = audited(search, self.game, buffer)
        if not (self.horizon or self.cache or options.endgame is not None or self.charging or options.bounds):
            return search
        value: Value = search if options.algorithm.window else lambda state, _alpha, _beta: search(state)
        if self.horizon:
            value = self.horizon.around(value)
        if options.endgame is not None:
            value = with_endgame(value, self.game, buffer, lookup_in(options.endgame, self.game, options.algorithm))
        if self.charging:
            value = self.charging.around(value, self.game, buffer)
        if self.cache:
            value = self.cache.around(value)
        if options.quiescence:
            value = with_standing_pat(value, buffer, self.evaluate)
        return within_bounds(value, self.game, buffer, options.range) if options.bounds else value

    def _actions(self) -> Actions:
        game, order = self.game, self.options.order

        def looks(state: State, move: Move) -> float:
            return glance(game, self.evaluate, game.result(state, move))

        actions: Actions = game.actions
        if self.options.skip_symmetric:
            check = partial(self._check_images, below=1) if self.horizon and self.options.has_own_functions else None
            actions = ordering.without_symmetric(game, actions, self.to_move, check)
        if self.options.forward_prune:  # Next, so that the order cannot change which moves are kept.
            actions = ordering.forward_pruned(actions, self.to_move, looks, self.options.forward_prune, self.buffer)
        if callable(order):
            return ordering.by_function(game, actions, order)
        if order == "random":
            return ordering.at_random(actions, self.options.seed)
        if order == "evaluation":
            return ordering.by_score(actions, self.to_move, looks)
        if order:
            return ordering.by_score(actions, self.to_move, self._worth, best_first=order == "best")
        return actions

    def _worth(self, state: State, move: Move) -> float:
        """What the move is really worth."""
        return float(self._second_search(self.game.result(state, move), self.buffer.ply + 1))

    def _check_images(self, state: State, image: State, below: int = 0) -> None:
        """Before a mirror image answers for a state, see that the user's own functions treat the two alike."""
        own, other = (self._second_search(each, self.buffer.ply + below, of_images=True) for each in (state, image))
        if not (own == other if self.general else isclose(own, other, abs_tol=1e-9)):
            option, remedy = (
                ("skip_symmetric=True", "Leave it out") if below else ("cache='symmetry'", "Use cache=True")
            )
            raise ValueError(
                f"{option} needs an evaluation and a cutoff that treat mirrored states alike, but "
                f"{describe(self.game, state)} comes to {value_text(own)}, and its image "
                f"{describe(self.game, image)} to {value_text(other)}. {remedy}."
            )

    def _second_search(self, state: State, ply: int, of_images: bool = False) -> Any:
        """A state's value, by a search with an open window whose nodes are not counted."""
        if (search := self.second_searches.get(of_images)) is None:
            own = self.options.algorithm
            options = replace(
                self.options,
                algorithm=AlphaBeta.description if own is Minimax.description else own,  # The same values, sooner.
                depth=self.depth,
                cache=self.options.cache or hasattr(self.game, "key"),
                max_nodes=max(self.options.max_nodes, MAX_NODES),
                window=(-inf, inf),
                order=None,
                skip_symmetric=False,
                record=False,
            )
            if of_images:  # Ties in forward pruning would tell images apart too.
                options = replace(options, cache=True, forward_prune=None, max_nodes=10 * options.max_nodes)
            search = Search(
                self.game, options, lambda _: self.tick(self.buffer.nodes), proves=False, charging=self.charging
            )
            self.second_searches[of_images] = search
        search.buffer.ply = ply
        if self.horizon and search.horizon:
            search.horizon.beyond = self.horizon.beyond
        worth = search.search_from(state, *search.window)
        search.buffer.forget_from(0)
        return search._plain(worth)

    def _plain(self, value: float) -> Any:
        """A row's value, as users get it."""
        return self.general.table.plain(value) if self.general else plain(value)

    def _checkpoint(self, nodes: int) -> int:
        if nodes >= self.options.max_nodes:
            raise LimitError(
                f"the search of {name_of(self.game)} passed {self.options.max_nodes:,} nodes. "
                f"Pass {'a smaller ' if self.options.depth else ''}depth= to stop sooner, "
                "or raise max_nodes=."
            )
        self.tick(nodes)
        # The gap between checks doubles while they come quickly, and is reset as soon as one comes late.
        last, self._checked = self._checked, time.monotonic()
        self._stride = (
            min(2 * self._stride, self.most_between_checks)
            if self._checked - last < CHECK_SECONDS
            else FEWEST_BETWEEN_CHECKS
        )
        return min(self._stride, int(self.options.max_nodes) - nodes)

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
        value = self._plain(self.search_from(self.game.initial, *self.window))
        bound = "exact"
        if buffer.keep:
            rows = buffer.rows()
            steps = Steps(rows, self.summary()) if self.needs_proof else None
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
            options.algorithm,
            options.algorithm.title,
            options.details(),
            options.prune_ties,
            options.depth,
            stats=self.buffer.stats(),
            symmetric=options.cache == "symmetry",
            bounds=options.range if options.bounds else None,
            cost=self.charging.cost if self.charging else 0,
        )

    def answer(self, summary: Summary) -> Answer:
        """The summary, with the record if one was asked for."""
        if not self.options.record:
            return Answer(summary, None)
        rows = self.buffer.rows()
        rows.utilities = tuple(self.general.table.entries) if self.general else ()
        return Answer(summary, Record(summary, rows, appearance_later(self.game, rows, summary, self.evaluation)))


def _choosers(game: Game, averages_min: bool) -> Callable[[State], Player]:
    """A to_move() that gives CHANCE wherever nobody chooses: at a rule, and at MIN's nodes if they are averaged."""

    def to_move(state: State) -> Player:
        player: Player = game.to_move(state)
        return CHANCE if (averages_min and player is MIN) or isinstance(player, Rule) else player

    return to_move


def _best_line(rows: Rows, node: int, steps: Steps | None) -> tuple[Move, ...]:
    """From each node, the first child to reach its value; or, given the steps, the first to prove it."""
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
def searching(game: Game, title: str, general: bool = False) -> Iterator[Callable[[int], None]]:
    """Check the game, and yield the function to report progress to."""
    try:
        check_purity(game)
    except Exception:
        check_state(game, game.initial, general)
        raise
    watch = progress_callback.get()
    with Progress(title) as progress:
        yield watch or progress.reach


def require_an_end(game: Game, options: Options) -> None:
    """Fail at once, not after three million nodes, where the game knows that it is too large."""
    unlimited = options.depth is None and not options.cutoff_test and not options.forward_prune
    if unlimited and options.max_nodes <= MAX_NODES and getattr(game, "needs_depth", False):
        raise LimitError(f"{name_of(game)} is too large to search to the end. Pass depth=, such as depth=4.")


def search(game: Game, options: Options, first_line: tuple[Move, ...] = ()) -> Answer:
    """Run one search. With `first_line`, it is a round of deepening, which tries that line first."""
    require_an_end(game, options)

    def run(options: Options, charging: Charging | None) -> Answer:
        with (
            searching(game, options.algorithm.title, options.algorithm.general) as tick,
            Search(game, options, tick, deepens=bool(first_line), charging=charging) as engine,
        ):
            engine.first_line[:] = first_line
            value, line, bound = engine.run()
            return engine.answer(replace(engine.summary(), value=value, line=line, bound=bound))

    return answer_of(run, game, options)


def answer_of(
    run: Callable[[Options, Charging | None], Answer], game: Game, options: Options, deepens: bool = False
) -> Answer:
    """Run a search once; or for `fastest`, plainly and then with a cost, until that is small enough for all it met."""
    check_suits_rules(game, options)
    if options.bounds and getattr(game, "explicit", False):
        depths = range(1, (options.depth or MAX_PLIES) + 1) if deepens else (options.depth,)
        check_whole_tree(game, options.range, options.depth, depths if options.evaluate is None else ())
    if not options.fastest:
        return run(options, None)
    charging = Charging()
    own = run(replace(options, record=False), charging).summary
    values = [own.value, *(done.value for done in own.iterations)]
    if own.stopped:
        options = replace(options, depth=own.depth)
    while charging.cost != (cost := charging.needed(values)):
        charging.cost = cost
        summary, record = run(options, charging)
    # The answers keep the game's own values. Deepening that has seen the whole game has no more of them to give.
    values = [*values[1:], *[own.value] * len(summary.iterations)]
    iterations = tuple(done._replace(value=value) for done, value in zip(summary.iterations, values, strict=False))
    summary = replace(summary, value=iterations[-1].value if iterations else own.value, iterations=iterations)
    if record:
        record.summary = summary
    return Answer(summary, record)
