"""Run Monte Carlo tree search: check its options, hold it to its limits, and record each iteration."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from math import isfinite
from typing import Any

from ..algorithms.mcts import MCTS, Node
from ..core.evaluation import Evaluate, evaluation_of
from ..core.game import CHANCE, MAX, MIN, Bounds, Game, Move, State, describe, name_of, probabilities, underlying
from ..core.limits import MAX_NODES, MAX_PLIES, MAX_ROLLOUT, Endless, LimitError
from ..core.progress import Progress
from ..core.protocol import as_float, check_state, checked_value, is_number
from ..core.scoring import sampled_utilities
from ..core.text import brief, count, number
from .options import is_count, is_window
from .record.mcts import OWN_ROLLOUTS, TITLE, Counts, MCTSRecord, exploration_text
from .record.mcts_appearance import appearance_later
from .record.rows import MIN_NODE
from .search import searching

Policy = Callable[[State, list[Move]], Any]
PLAYERS = (MAX, MIN, CHANCE, None)  # Who moves at each kind of node, in the order of record/rows.py.
CHECK_EVERY = 200  # Nodes, between looks at the progress bar and at a widget's Stop.
EXACT_RESTARTS = 3  # After so many, a range that is still too narrow is widened with room to spare.


@dataclass(frozen=True)
class MCTSOptions:
    """See `ttt_viz.mcts` for the meaning of each."""

    iterations: int = 200
    exploration: float = 2**0.5
    seed: int = 0
    rollout: Policy | None = None
    bounds: Bounds | None = None
    evaluate: Evaluate | None = None
    record: bool = True
    max_nodes: int = MAX_NODES

    def __post_init__(self) -> None:
        for name, holds, what in (
            ("iterations", is_count(self.iterations, 1), "a whole number, 1 or more"),
            ("exploration", is_exploration(self.exploration), "a finite number, 0 or more"),
            ("seed", is_count(self.seed, 0), "a whole number, 0 or more"),
            ("rollout", self.rollout is None or callable(self.rollout), "a function (state, moves) -> move"),
            ("bounds", self.bounds is None or _is_range(self.bounds), "(least, most), finite and with least < most"),
            ("record", self.record in (True, False), "True or False"),
            ("max_nodes", is_count(self.max_nodes, 1), "a whole number, 1 or more"),
        ):
            if not holds:
                raise ValueError(f"{name} must be {what}, not {brief(getattr(self, name))}.")
        if self.iterations > self.max_nodes:
            raise LimitError(
                f"{self.iterations:,} iterations would pass {self.max_nodes:,} nodes. Pass fewer, or raise max_nodes=."
            )


def is_exploration(given: Any) -> bool:
    """Whether this will do for UCB1's constant."""
    return is_number(given) and not isinstance(given, bool) and 0 <= as_float(given) < 1e100


def _is_range(bounds: Any) -> bool:
    return is_window(bounds) and isfinite(as_float(bounds[1]) - as_float(bounds[0]))


class _CutShort(Exception):
    """A rollout has gone on for too long."""


class _OutOfRange(Exception):
    """A utility lies outside the range that those before it gave."""

    def __init__(self, utility: float) -> None:
        self.utility = utility


class _Recorder(MCTS):
    """The algorithm, watched. With no `bounds`, the range ends at `reach`: the largest utility that is known so far.

    It then starts at −`reach`, or if the game is scored `from_zero`, at 0.
    """

    def __init__(self, game: Game, options: MCTSOptions, bounds: Bounds | None, reach: float, from_zero: bool) -> None:
        scale = bounds or ((0, reach) if from_zero else (-(reach or 1), reach or 1))
        super().__init__(game, float(options.exploration), int(options.seed), scale)
        self.options, self.is_told, self.reach = options, bounds is not None, reach
        self.evaluation = evaluation_of(game, options.evaluate)
        self.longest = MAX_PLIES if self.evaluation else MAX_ROLLOUT
        self.record = MCTSRecord(self.exploration, scale)
        self.numbers: dict[Node, int] = {}
        self.played: list[Move] = []  # By all the rollouts.
        self.state, self.moves_left = game.initial, 0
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
                    f"a rollout of {name_of(self.game)} went on for {self.longest:,} moves, and may never end. Pass "
                    "evaluate= to score it where it stands, or rollout= a policy that ends the game."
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
            utility = checked_value(utility, source, self.game, self.state)
        if not (self.is_told or self.reach) and utility and isfinite(2 * as_float(utility)):
            # Until now every result was a half, as it is in any range of this kind.
            self.reach = abs(float(utility))
            self.bounds = self.record.bounds = (-self.reach, self.reach)
        if not self.bounds[0] <= utility <= self.bounds[1]:
            raise self._outside(as_float(utility))
        self.record.utilities.append(utility)
        return super().result(float(utility))

    def _outside(self, utility: float) -> Exception:
        said = f"{describe(self.game, self.state)} is worth {number(utility)}"
        if not isfinite(4 * utility):
            return ValueError(f"{said}, which cannot be scaled to a share of a win. Use finite utilities.")
        if not self.is_told:
            return _OutOfRange(utility)
        whose = "bounds=" if self.options.bounds else "the game's range of "
        return ValueError(
            f"{said}, outside {whose}({number(self.bounds[0])}, {number(self.bounds[1])}). "
            "Pass bounds= the least and the most that a utility or an estimate can be."
        )

    def back_propagate(self, result: float, node: Node | None) -> None:
        assert node
        self.record.add_iteration(self.numbers[node])
        super().back_propagate(result, node)

    def _own_policy(self, state: State, moves: tuple[Move, ...]) -> Move:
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
                f"but returned {brief(chosen)} at the state {describe(self.game, state)}."
            )
        return moves[moves.index(chosen)]

    def run(self, tick: Callable[[int], None], progress: Progress) -> None:
        """All the iterations."""
        record, options, due = self.record, self.options, 0
        try:
            for done in range(1, options.iterations + 1):
                self.iterate()
                if record.work > options.max_nodes:
                    raise LimitError(
                        f"the search of {name_of(self.game)} passed {options.max_nodes:,} nodes in "
                        f"{count(done, 'iteration')}. Pass fewer iterations=, or raise max_nodes=."
                    )
                if record.work >= due:
                    due = record.work + CHECK_EVERY
                    progress.reach(done)
                    tick(record.work)
                    if not options.record:
                        self.played.clear()
            record.final = Counts([node.wins for node in self.numbers], [node.visits for node in self.numbers])
            if record.sides[0] == MIN_NODE:  # The algorithm has no use for the root's wins, and counts MAX's.
                record.final.wins[0] = self.root.visits - self.root.wins
        except BaseException as error:
            vars(record).clear()  # A notebook keeps the traceback, which should not hold on to the tree.
            self.played.clear()
            if isinstance(error, Exception) and not isinstance(error, LimitError | _OutOfRange):
                check_state(self.game, self.state)
            raise
        finally:
            for node in self.numbers:  # With no cycles left, the tree is freed at once.
                node.parent = None
            self.root.children.clear()
            self.numbers.clear()


def search(game: Game, options: MCTSOptions) -> MCTSRecord:
    """Run it. In a game that states no range, 0 is a draw if any utility is negative, and otherwise a loss."""
    check_state(game, game.initial)
    bounds = _stated_range(game, options)
    with Progress(TITLE, "iterations", options.iterations) as progress, searching(game, TITLE) as tick:

        def run(reach: float, from_zero: bool) -> _Recorder:
            """Start again whenever the range proves too narrow. A range `from_zero` cannot widen downward."""
            restarts = 0
            while True:
                recorder = _Recorder(game, options, bounds, reach, from_zero)
                try:
                    recorder.run(tick, progress)
                    return recorder
                except _OutOfRange as outside:
                    if from_zero and outside.utility < 0:
                        raise
                    reach = abs(outside.utility) * (1 if restarts < EXACT_RESTARTS else 2)
                    restarts += 1

        recorder = run(0, from_zero=False)
        if bounds is None and min(recorder.record.utilities) >= 0:
            utilities = {*recorder.record.utilities, *sampled_utilities(underlying(game))}
            if min(utilities) >= 0 and max(utilities) > 0:
                with suppress(_OutOfRange):  # A negative utility has turned up after all, so the first search stands.
                    recorder = run(max(1, *utilities), from_zero=True)
    record = recorder.record
    record.details = _details(record, options, bounds is None)
    if options.record:
        record.make_appearance = appearance_later(game, record, recorder.played)
    return record


def _stated_range(game: Game, options: MCTSOptions) -> Bounds | None:
    bounds = options.bounds
    if bounds is None and hasattr(game, "utility_range"):
        bounds = game.utility_range(game.initial)
        if not _is_range(bounds):
            raise ValueError(
                f"the utilities of {name_of(game)} range over {brief(bounds)}, which cannot be scaled to shares of a "
                "win. They must be finite, with least < most."
            )
    return None if bounds is None else (as_float(bounds[0]), as_float(bounds[1]))


def _details(record: MCTSRecord, options: MCTSOptions, is_inferred: bool) -> tuple[str, ...]:
    """The options that shaped the search, in the words of a picture's heading."""
    least, most = map(number, record.bounds)
    said = {
        f"C = {exploration_text(record.exploration)}": True,
        f"seed {options.seed}": True,
        f"utilities {'taken as ' * is_inferred}{least} to {most}": is_inferred or record.bounds != (-1, 1),
        OWN_ROLLOUTS: options.rollout,
    }
    return tuple(words for words, applies in said.items() if applies)
