"""Solve a game strongly: find the value and the remoteness of every position that play can reach.

*Remoteness* is the number of moves to the end under best play. Among moves of equal value, a player who is
losing (MAX below 0, MIN above it) takes the longest way, and any other the shortest.
"""

from collections.abc import Callable, Hashable
from itertools import islice
from math import isnan
from typing import Any, NamedTuple

from ..algorithms.description import Description
from ..core.chance import NoAverage, expected
from ..core.copying import as_it_is, is_unchanged
from ..core.display import ShowsItself
from ..core.game import (
    CHANCE,
    MAX,
    MIN,
    Game,
    Move,
    Player,
    State,
    in_order,
    key_of,
    name_of,
    probabilities,
    underlying,
)
from ..core.limits import MAX_PLIES, Endless, LimitError, TooLarge
from ..core.protocol import check_state, is_number, missing_members
from ..core.text import brief, count, number, plain
from ..core.warning import warn
from .endgame import Lookup
from .options import is_count
from .search import searching

REPORT_EVERY = 256  # Positions.
MAX_POSITIONS = 1_000_000  # Fewer than a search may enter, since every one is kept.
_START: Any = object()
_SMALLER = "Solve a smaller board or a later position"


class Worth(NamedTuple):
    """What best play leads to, for MAX, and in how many moves."""

    value: float
    remoteness: int


class _Solved(NamedTuple):
    worth: Worth
    longest: int  # The moves to the end if both players drag the game out.
    min_moves: bool  # Whether MIN has a turn here or later.
    min_matters: bool  # Whether MIN has a choice between different values here or later.


class _Check(NamedTuple):
    """The game that a solution last served, and how that was then."""

    rules: Game
    copy: Game
    again: "_Solver | None"  # None for the very game that was solved. Any other is solved again, as far as needed.


class Solution(ShowsItself):
    """The worth of each position of a game. Its methods take a state, or a game that starts from one."""

    _columns = ("value", "remoteness", "positions")  # In a table.

    def __init__(self, game: Game, table: dict[Hashable, _Solved], check: _Check, plies: int | None = None) -> None:
        self.game, self._table, self._plies, self._key = game, table, plies, key_of(game)  # `game` is a copy.
        self._check = check

    @property
    def value(self) -> float:
        """The value of the game from its start."""
        return self.worth().value

    @property
    def remoteness(self) -> int:
        """The length of the game under best play."""
        return self.worth().remoteness

    def worth(self, position: Any = _START) -> Worth:
        """The value and the remoteness of a position; without one, of the start."""
        return self._table[self._key(self._held(position))].worth

    def moves(self, position: Any = _START) -> dict[Move, Worth]:
        """The worth of each legal move. The move itself counts towards its remoteness."""
        return dict(self._choices(self._held(position)))

    def policy(self, position: Any = _START) -> Move:
        """The first best move, or None if the game is over or chance decides."""
        state = self._held(position)
        choices = self._choices(state)
        if not choices or (player := self.game.to_move(state)) is CHANCE:
            return None
        return max(choices, key=lambda choice: _appeal(choice[1], player))[0]

    def line(self, position: Any = _START) -> tuple[Move, ...]:
        """The moves that the policy makes for both sides, until the game ends or chance decides."""
        state, moves = self._held(position), []
        while not self.game.is_terminal(state) and self.game.to_move(state) is not CHANCE:
            moves.append(self.policy(state))
            state = self.game.result(state, moves[-1])
        return tuple(moves)

    def lookup(self, state: State) -> float | None:
        """The state's value, or None if it is not held. This is what a search's `endgame=` asks."""
        entry = self._table.get(self._key(state))
        return None if entry is None else entry.worth.value

    def endgame(self, plies: int) -> "Solution":
        """An endgame database: only the positions that must end within `plies` moves, whatever is played."""
        if not is_count(plies, 0):
            raise ValueError(f"plies must be a whole number, 0 or more, not {brief(plies)}.")
        late = {key: entry for key, entry in self._table.items() if entry.longest <= plies}
        return Solution(self.game, late, self._check, plies if self._plies is None else min(plies, self._plies))

    def _lookup_for(self, game: Game, algorithm: Description) -> Lookup:
        """`lookup`, for a search that may be of another instance of the game, or may not minimise."""
        rules, solved = underlying(game), underlying(self.game)
        # The states of a Tree are its own nodes, so even an equal tree has other states.
        by_identity = getattr(game, "explicit", False) and rules.initial.__class__.__eq__ is object.__eq__
        if by_identity and rules.initial is not solved.initial:
            if rules == solved:
                twin = solve(rules, MAX_POSITIONS + 1)
                return (twin if self._plies is None else twin.endgame(self._plies))._lookup_for(game, algorithm)
            warn("the endgame database is of another tree, so it does not hold this one's nodes. Solve this tree.")
        entry_of = self._entries_for(game)

        def lookup(state: State) -> float | None:
            if (entry := entry_of(state)) is None:
                return None
            if (algorithm.averages_min and entry.min_matters) or (algorithm.one_player and entry.min_moves):
                raise ValueError(
                    f"the endgame database holds values against a MIN who plays perfectly, and {algorithm.name} has "
                    "no such opponent. Leave endgame= out, or use minimax or alphabeta."
                )
            return entry.worth.value

        return lookup

    def _entries_for(self, game: Game) -> Callable[[State], _Solved | None]:
        """Our entries, each checked against the rules of `game` when it is first asked for."""
        rules, check = underlying(game), self._check
        if check.rules is not rules or not is_unchanged(rules, check.copy):
            check = self._check = _Check(rules, as_it_is(rules), _Solver(game, MAX_POSITIONS + len(self)))
        followed: set[Hashable] = set()

        def entry_of(state: State) -> _Solved | None:
            if self._key(state) not in self._table:
                return None
            if check.again:
                self._solve_again(check.again, state)
            if not self._best_line_holds(game, state, followed):  # A global has changed, or the like.
                self._solve_again(_Solver(game, MAX_POSITIONS + len(self)), state)
            return check.again.visit(state) if check.again else self._table[self._key(state)]

        return entry_of

    def _solve_again(self, again: "_Solver", state: State) -> None:
        before = len(again.table)
        try:
            again.visit(state)
            for key, true in islice(reversed(again.table.items()), len(again.table) - before):
                if (held := self._table.get(key, true)).worth.value != true.worth.value:
                    raise ValueError(
                        f"the solution is of {name_of(again.game)} with other rules: it has {number(held.worth.value)} "
                        f"for a position that is worth {number(true.worth.value)} in this game. Solve this game."
                    )
        except BaseException:  # Also Ctrl-C. The next search must not take what is left for checked.
            again.table.clear()
            again.path.clear()
            raise

    def _best_line_holds(self, game: Game, state: State, followed: set[Hashable]) -> bool:
        """Whether each value on one line of best play follows from the next ones by the rules of `game`."""
        while (key := self._key(state)) not in followed:
            followed.add(key)
            value = self._table[key].worth.value
            if game.is_terminal(state):
                return bool(game.utility(state) == value)
            moves = in_order(game.actions(state))
            states = [game.result(state, move) for move in moves]
            entries = [entry for child in states if (entry := self._table.get(self._key(child)))]
            if not moves or len(entries) < len(moves) or _backed_up(game, state, moves, entries).worth.value != value:
                return False
            state = min(zip(states, entries, strict=True), key=lambda pair: pair[1].worth.value != value)[0]
        return True

    def _held(self, position: Any) -> State:
        if position is _START:
            position = self.game
        elif not missing_members(position) and name_of(position) != name_of(self.game):
            raise ValueError(f"this is a solution of {name_of(self.game)}, not of {name_of(position)}.")
        state = position if missing_members(position) else position.initial
        entry_of = self.lookup if position is self.game or missing_members(position) else self._entries_for(position)
        try:
            if entry_of(state) is not None:
                return state
        except TypeError:
            pass  # It is not even a state.
        where = "reachable from the start" if self._plies is None else f"in the last {count(self._plies, 'move')}"
        raise ValueError(
            f"the solution holds only the positions {where}, and {brief(position)} is not one. "
            "Pass one of its states, or solve a game that starts from yours."
        )

    def _choices(self, state: State) -> list[tuple[Move, Worth]]:
        game = self.game
        moves = () if game.is_terminal(state) else in_order(game.actions(state))
        after = ((move, self._table[self._key(game.result(state, move))].worth) for move in moves)
        return [(move, Worth(value, remoteness + 1)) for move, (value, remoteness) in after]

    def __len__(self) -> int:
        return len(self._table)

    def __repr__(self) -> str:
        name, size = name_of(self.game), count(len(self), "position")
        if self._plies is not None:
            return f"<Endgames of {name}: the last {count(self._plies, 'move')}, {size}>"
        return f"<Solution of {name}: value {number(self.value)}, remoteness {self.remoteness}, {size}>"


def _appeal(worth: Worth, player: Player) -> tuple[float, int]:
    """Larger is better for the player."""
    value = worth.value if player is MAX else -worth.value
    return value, worth.remoteness if value < 0 else -worth.remoteness


def solve(game: Game, max_nodes: int) -> Solution:
    """Visit every position once."""
    if not is_count(max_nodes, 1):
        raise ValueError(f"max_nodes must be a whole number, 1 or more, not {brief(max_nodes)}.")
    if getattr(game, "needs_depth", False) and max_nodes <= MAX_POSITIONS:
        raise TooLarge(f"{name_of(game)} is too large to solve. {_SMALLER}, or search it with depth=.")
    with searching(game, "Solving") as report:
        solver = _Solver(game, max_nodes, report)
        try:
            solver.visit(game.initial)
        except Exception as error:
            solver.table.clear()  # A notebook keeps the last traceback, and all that it refers to.
            if not isinstance(error, LimitError):
                for state in solver.path.values():
                    check_state(game, state)
            raise
    copy = as_it_is(game)
    return Solution(copy, solver.table, _Check(underlying(game), underlying(copy), None))


class _Solver:
    """Visits every position below those that it is given, once."""

    def __init__(self, game: Game, max_nodes: int, report: Callable[[int], None] | None = None) -> None:
        self.game, self.max_nodes, self.report, self.key = game, max_nodes, report, key_of(game)
        self.table: dict[Hashable, _Solved] = {}
        self.path: dict[Hashable, State] = {}
        self.alike: dict[_Solved, _Solved] = {}  # A million positions share a few hundred entries.

    def visit(self, state: State) -> _Solved:
        game, table, path, key = self.game, self.table, self.path, self.key(state)
        if entry := table.get(key):
            return entry
        if key in path or len(path) > MAX_PLIES:
            why = f"returns to the state {brief(state)}" if key in path else f"goes past {MAX_PLIES} plies"
            raise Endless(f"{name_of(game)} {why}, so it may never end. Search it with depth= instead of solving it.")
        if (met := len(table) + len(path)) >= self.max_nodes:
            size = count(self.max_nodes, "position")
            raise TooLarge(f"{name_of(game)} has over {size}. {_SMALLER}, or raise max_nodes=.")
        if self.report and met % REPORT_EVERY == 0:
            self.report(met)
        path[key] = state
        if game.is_terminal(state):
            entry = _finished(game.utility(state))
        else:
            moves = in_order(game.actions(state))
            entry = _backed_up(game, state, moves, [self.visit(game.result(state, move)) for move in moves])
        del path[key]
        table[key] = entry = self.alike.setdefault(entry, entry)
        return entry


def _finished(utility: float) -> _Solved:
    if not is_number(utility):
        raise ValueError("a utility must be a number")
    return _Solved(Worth(plain(utility), 0), 0, False, False)


def _backed_up(game: Game, state: State, moves: tuple[Move, ...], children: list[_Solved]) -> _Solved:
    worths, longest, min_moves, min_matters = zip(*children, strict=True)
    player = game.to_move(state)
    if not isinstance(player, Player):
        raise ValueError("it is nobody's turn")
    if player is CHANCE:
        chances = probabilities(game, state, moves)
        if isnan(value := plain(expected([worth.value for worth in worths], chances))):
            raise NoAverage(brief(state))
        remoteness = max(worth.remoteness for i, worth in enumerate(worths) if not chances or chances[i])
    else:
        value, remoteness = max(worths, key=lambda worth: _appeal(worth, player))
    matters = any(min_matters) or (player is MIN and any(worth.value != value for worth in worths))
    return _Solved(Worth(value, remoteness + 1), max(longest) + 1, player is MIN or any(min_moves), matters)
