"""Run Monte Carlo tree search: check its options, hold it to its limits, and record each iteration.

The algorithm counts wins, so it needs the *range* of the utilities: which is a loss, and which a win. Where neither the
user nor the game states one, it is inferred, and the search starts again whenever a utility falls outside it.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from math import isfinite
from typing import Any

from ..algorithms.mcts import MCTS, Node
from ..core.errors import InCode, InputError, Option
from ..core.evaluation import Evaluate, evaluation_of
from ..core.game import CHANCE, MAX, MIN, Bounds, Game, Move, State, WrappedGame, probabilities, underlying, wrap
from ..core.limits import MAX_NODES, MAX_PLIES, MAX_ROLLOUT, Endless, LimitError
from ..core.progress import Progress
from ..core.protocol import as_float, check_state, checked_value, is_number, sampled_utilities
from ..core.text import brief, count, number
from .options import A_FLAG, AT_LEAST_ONE, Valid, check_each, is_count, is_window
from .record.mcts import OWN_ROLLOUTS, TITLE, Counts, MCTSRecord, exploration_text
from .record.mcts_appearance import appearance_later
from .record.rows import MIN_NODE
from .search import Report, searching

Policy = Callable[[State, list[Move]], Any]
PLAYERS = (MAX, MIN, CHANCE, None)  # Who moves at each kind of node, in the order of record/rows.py.
CHECK_EVERY = 200  # Nodes, between looks at the progress bar and at a widget's Stop.
EXACT_RESTARTS = 3  # After so many, a range that is still too narrow is widened with room to spare.
_FOR_TOO_MANY_NODES = (Option("iterations", "lower"), Option("max_nodes", "raise"))


def is_exploration(given: Any) -> bool:
    """Whether `given` will do for UCB1's constant."""
    return is_number(given) and not isinstance(given, bool) and 0 <= as_float(given) < 1e100


def _is_range(bounds: Any) -> bool:
    return is_window(bounds) and isfinite(as_float(bounds[1]) - as_float(bounds[0]))


_VALID: dict[str, Valid] = {
    "iterations": AT_LEAST_ONE,
    "exploration": (is_exploration, "a finite number, 0 or more"),
    "seed": (lambda seed: is_count(seed, 0), "a whole number, 0 or more"),
    "rollout": (lambda policy: policy is None or callable(policy), "a function (state, moves) -> move"),
    "bounds": (lambda bounds: bounds is None or _is_range(bounds), "(least, most), finite and with least < most"),
    "record": A_FLAG,
    "max_nodes": AT_LEAST_ONE,
}


@dataclass(frozen=True)
class MCTSOptions:
    """The options of a Monte Carlo tree search, checked. See `ttt_viz.mcts` for the meaning of each."""

    iterations: int = 200
    exploration: float = 2**0.5
    seed: int = 0
    rollout: Policy | None = None
    bounds: Bounds | None = None
    evaluate: Evaluate | None = None
    record: bool = True
    max_nodes: int = MAX_NODES

    def __post_init__(self) -> None:
        check_each(vars(self), _VALID)
        if self.iterations > self.max_nodes:
            raise LimitError(
                f"{self.iterations:,} iterations would pass {self.max_nodes:,} nodes.", *_FOR_TOO_MANY_NODES
            )


class _CutShort(Exception):
    """A rollout has gone on for too long."""


class _OutOfRange(Exception):
    """A utility lies outside the range that those before it gave."""

    def __init__(self, utility: float) -> None:
        self.utility = utility


class _Recorder(MCTS):
    """The algorithm, with a record of what it does, and a limit on the length of a rollout.

    `bounds` is the range of the utilities, which `is_inferred` if nobody stated it. None stands for a range around 0
    that is not known yet: the first utility u that is not 0 makes it (−|u|, |u|).
    """

    def __init__(self, game: WrappedGame, options: MCTSOptions, bounds: Bounds | None, is_inferred: bool) -> None:
        super().__init__(game, float(options.exploration), int(options.seed), bounds or (-1, 1))
        self.wrapped, self.game = game, game.quickest()
        self.options, self.is_inferred, self.has_range = options, is_inferred, bounds is not None
        self.evaluation = evaluation_of(game, options.evaluate)
        self.longest = MAX_PLIES if self.evaluation else MAX_ROLLOUT
        self.record = MCTSRecord(self.exploration, self.bounds)
        self.numbers: dict[Node, int] = {}  # Each node's number in the record.
        self.played: list[Move] = []  # The moves of all the rollouts, one after another.
        self.state = game.initial  # The last state that was reached, which an error names.
        self.moves_left = 0  # Before the rollout is cut short.
        self._add(self.root, -1)
        if options.rollout:
            self.policy = self._own_policy  # type: ignore[method-assign]

    def expand(self, leaf: Node, index: int) -> Node:
        self.state, self.moves_left = leaf.state, 1
        child = super().expand(leaf, index)
        self.played.pop()  # That move is the tree's, and no rollout's.
        self._add(child, self.numbers[leaf])
        if leaf.player is CHANCE:
            chances = probabilities(self.game, leaf.state, leaf.moves)
            self.record.chances[self.numbers[child]] = chances[index] if chances else 1 / len(leaf.moves)
        return child

    def _add(self, node: Node, parent: int) -> None:
        self.numbers[node] = len(self.numbers)
        self.record.add_node(parent, node.index, node.move, PLAYERS.index(node.player), node.moves)

    def simulate(self, state: State) -> float:
        self.state, self.moves_left = state, self.longest
        try:
            result = super().simulate(state)
        except _CutShort:
            if not self.evaluation:
                raise Endless(
                    f"a rollout of {self.wrapped.name} went on for {self.longest:,} moves, and may never end.",
                    InCode("pass evaluate= to score it where it stands, or rollout= a policy that ends the game"),
                    "use a search with a depth limit",
                ) from None
            self.record.cut_short.add(len(self.record.utilities))
            result = self.result(self.evaluation(self.state), "evaluate()")
        self.record.lengths.append(self.longest - self.moves_left)
        return result

    def play(self, state: State, move: Move) -> State:
        if not self.moves_left:
            raise _CutShort
        self.moves_left -= 1
        self.played.append(move)
        self.state = after = self.game.result(state, move)
        return after

    def result(self, utility: float, source: str = "utility()") -> float:
        if type(utility) is not int:
            utility = checked_value(utility, source, self.wrapped, self.state)
        if not self.has_range and utility and isfinite(2 * as_float(utility)):
            # Until now every result was a half, as it is in any range around 0.
            self.bounds = self.record.bounds = (-abs(float(utility)), abs(float(utility)))
            self.has_range = True
        if not self.bounds[0] <= utility <= self.bounds[1]:
            raise self._outside(as_float(utility))
        self.record.utilities.append(utility)
        return super().result(float(utility))

    def _outside(self, utility: float) -> Exception:
        """What to raise for a utility that lies outside the range."""
        said = f"{self.wrapped.quoted(self.state)} is worth {number(utility)}"
        if not isfinite(4 * utility):  # An inferred range may have to reach twice as far, on both sides of 0.
            return ValueError(f"{said}, which cannot be scaled to a share of a win. Use finite utilities.")
        if self.is_inferred:
            return _OutOfRange(utility)
        whose = "the bounds" if self.options.bounds else "the game's range of"
        return InputError(
            f"{said}, outside {whose} ({number(self.bounds[0])}, {number(self.bounds[1])}). "
            "A range must hold every utility and estimate.",
            Option("bounds"),
            "use another search",
        )

    def back_propagate(self, result: float, node: Node | None) -> None:
        assert node
        self.record.add_iteration(self.numbers[node])
        super().back_propagate(result, node)

    def _own_policy(self, state: State, moves: tuple[Move, ...]) -> Move:
        """The move that the user's `rollout` function chooses, or a random one of those that it lists."""
        assert self.options.rollout
        try:
            chosen = self.options.rollout(state, list(moves))
        except TypeError as error:
            if error.__traceback__ and error.__traceback__.tb_next is None:  # The call itself failed.
                raise ValueError(f"rollout must be a function (state, moves) -> move, but {error}.") from None
            raise
        chosen = chosen.tolist() if hasattr(chosen, "tolist") else chosen  # From NumPy.
        if chosen not in moves and isinstance(chosen, list) and chosen and all(move in moves for move in chosen):
            chosen = MCTS.policy(self, state, tuple(chosen))
        if chosen not in moves:
            raise ValueError(
                f"rollout() must return one of the moves {brief(list(moves))}, or a list of some to choose among, "
                f"but returned {brief(chosen)} at the state {self.wrapped.quoted(state)}."
            )
        return moves[moves.index(chosen)]

    def run(self, report: Report, progress: Progress) -> None:
        """Run all the iterations. `report` is told of the nodes so far, and `progress` of the iterations."""
        record, options, due = self.record, self.options, 0
        try:
            for done in range(1, options.iterations + 1):
                self.iterate()
                if record.work > options.max_nodes:
                    raise LimitError(
                        f"the search of {self.wrapped.name} passed {options.max_nodes:,} nodes in "
                        f"{count(done, 'iteration')}.",
                        *_FOR_TOO_MANY_NODES,
                    )
                if record.work >= due:
                    due = record.work + CHECK_EVERY
                    progress.reach(done)
                    report(record.work)
                    if not options.record:
                        self.played.clear()
            record.final = Counts([node.wins for node in self.numbers], [node.visits for node in self.numbers])
            if record.sides[0] == MIN_NODE:  # The algorithm has no use for the root's wins, and counts MAX's.
                record.final.wins[0] = self.root.visits - self.root.wins
        except BaseException as error:
            vars(record).clear()  # A notebook keeps the traceback, which should not hold on to the tree.
            self.played.clear()
            if isinstance(error, Exception) and not isinstance(error, LimitError | _OutOfRange):
                check_state(self.wrapped, self.state)
            raise
        finally:
            for node in self.numbers:  # With no cycles left, the tree is freed at once.
                node.parent = None
            self.root.children.clear()
            self.numbers.clear()


def search(game: Game, options: MCTSOptions) -> MCTSRecord:
    """Run one Monte Carlo tree search."""
    game = wrap(game)
    check_state(game, game.initial)
    stated = _stated_range(game, options)
    with Progress(TITLE, "iterations", options.iterations) as progress, searching(game, TITLE) as report:

        def run(bounds: Bounds | None) -> _Recorder:
            recorder = _Recorder(game, options, bounds, is_inferred=stated is None)
            recorder.run(report, progress)
            return recorder

        recorder = run(stated) if stated else _in_inferred_range(run, game)
    record = recorder.record
    record.details = _details(record, options, is_inferred=stated is None)
    if options.record:
        record.make_appearance = appearance_later(game, record, recorder.played)
    return record


def _in_inferred_range(run: Callable[[Bounds | None], _Recorder], game: WrappedGame) -> _Recorder:
    """Search a game that states no range. 0 is a draw if any utility is negative, and otherwise a loss."""
    recorder = _widening(run, None)
    if min(recorder.record.utilities) >= 0:
        utilities = {*recorder.record.utilities, *sampled_utilities(underlying(game))}
        if min(utilities) >= 0 and max(utilities) > 0:
            with suppress(_OutOfRange):  # A negative utility has turned up after all, so the first search stands.
                recorder = _widening(run, (0, max(1, *utilities)))
    return recorder


def _widening(run: Callable[[Bounds | None], _Recorder], bounds: Bounds | None) -> _Recorder:
    """Search, and start again whenever the range proves too narrow. A range that starts at 0 widens only upward."""
    from_zero = bounds is not None and bounds[0] == 0
    restarts = 0
    while True:
        try:
            return run(bounds)
        except _OutOfRange as outside:
            if from_zero and outside.utility < 0:
                raise
            most = abs(outside.utility) * (1 if restarts < EXACT_RESTARTS else 2)
            bounds = (0 if from_zero else -most, most)
            restarts += 1


def _stated_range(game: WrappedGame, options: MCTSOptions) -> Bounds | None:
    """The range of the utilities that the user gives, or else the game, or None."""
    bounds = options.bounds
    if bounds is None and game.utility_range:
        bounds = game.utility_range(game.initial)
        if not _is_range(bounds):
            raise ValueError(
                f"the utilities of {game.name} range over {brief(bounds)}, which cannot be scaled to shares of a "
                "win. They must be finite, with least < most."
            )
    return None if bounds is None else (as_float(bounds[0]), as_float(bounds[1]))


def _details(record: MCTSRecord, options: MCTSOptions, is_inferred: bool) -> tuple[str, ...]:
    """The options that shaped the search, in the words of a picture's heading."""
    least, most = map(number, record.bounds)
    taken = "taken as " if is_inferred else ""
    said = {
        f"C = {exploration_text(record.exploration)}": True,
        f"seed {options.seed}": True,
        f"utilities {taken}{least} to {most}": is_inferred or record.bounds != (-1, 1),
        OWN_ROLLOUTS: options.rollout,
    }
    return tuple(words for words, applies in said.items() if applies)
