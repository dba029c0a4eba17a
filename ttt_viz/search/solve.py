"""Solve a game strongly: find the value and the remoteness of every position that play can reach.

*Remoteness* is the number of moves to the end under best play. Among moves of equal value, a player who is
losing (MAX below 0, MIN above it) takes the longest way, and any other the shortest.
"""

from collections.abc import Hashable
from itertools import islice
from math import isnan
from typing import Any, NamedTuple

from ..algorithms.description import Description
from ..core.chance import NoAverage, expected
from ..core.copying import copy_game, is_unchanged
from ..core.display import ShowsItself
from ..core.errors import InCode, InputError, Option, warn
from ..core.game import (
    CHANCE,
    MAX,
    MIN,
    Game,
    Move,
    Player,
    State,
    WrappedGame,
    in_order,
    probabilities,
    underlying,
    wrap,
)
from ..core.limits import MAX_PLIES, Endless, LimitError, TooLarge
from ..core.protocol import check_state, is_number, missing_members
from ..core.text import brief, count, number, plain
from .options import AT_LEAST_ONE, Endgame, check_each, is_count
from .search import Report, searching

REPORT_EVERY = 256  # Positions.
MAX_POSITIONS = 1_000_000  # Fewer than a search may enter, since every one is kept.
_START: Any = object()  # Stands for the start, since None may be a state.
_SMALLER = "solve a smaller board or a later position"


class Worth(NamedTuple):
    """What best play leads to, for MAX, and in how many moves."""

    value: float
    remoteness: int


class _Entry(NamedTuple):
    """What a solution holds for one position."""

    worth: Worth
    longest: int  # The moves to the end if both players drag the game out.
    min_moves: bool  # Whether MIN has a turn here or later.
    min_matters: bool  # Whether MIN has a choice between different values here or later.


class _LastUse(NamedTuple):
    """The game that a solution was last used with. While that stays unchanged, what was checked need not be again."""

    game: Game
    copy: Game  # Of the game as it was then.
    solver: "_Solver | None"  # What has been solved of that game, or None if it is the very game of the solution.


class Solution(ShowsItself):
    """The worth of each position of a game, as `solve` returns it. `game` is a copy of the game as it was solved.

    A method's `position` is a state, or a game that starts from one. Without it, the start is meant.
    """

    def __init__(self, game: Game, table: dict[Hashable, _Entry], last_use: _LastUse, plies: int | None = None) -> None:
        self.game, self._table, self._last_use = game, table, last_use
        self._key = wrap(game).checked_key()
        self._plies = plies  # If only endgames are held: the most moves that they can last.

    @property
    def value(self) -> float:
        """The value of the game from its start."""
        return self.worth().value

    @property
    def remoteness(self) -> int:
        """The length of the game under best play."""
        return self.worth().remoteness

    def worth(self, position: Any = _START) -> Worth:
        """The value and the remoteness of the position."""
        return self._table[self._key(self._held(position))].worth

    def moves(self, position: Any = _START) -> dict[Move, Worth]:
        """The worth of each legal move in the position. The move itself counts towards its remoteness."""
        return dict(self._choices(self._held(position)))

    def policy(self, position: Any = _START) -> Move:
        """The first best move in the position, or None if the game is over or chance decides."""
        state = self._held(position)
        choices = self._choices(state)
        player = self.game.to_move(state) if choices else None
        if player is None or player is CHANCE:
            return None
        return max(choices, key=lambda choice: _appeal(choice[1], player))[0]

    def line(self, position: Any = _START) -> tuple[Move, ...]:
        """The moves that the policy makes for both sides from the position, until the game ends or chance decides."""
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
        return Solution(self.game, late, self._last_use, plies if self._plies is None else min(plies, self._plies))

    def _held(self, position: Any) -> State:
        """The state that `position` stands for, or an error if the solution does not hold it."""
        if position is _START or position is self.game:
            state, look_up = self.game.initial, self.lookup
        elif missing_members(position):
            state, look_up = position, self.lookup
        else:
            game, solved = wrap(position), wrap(self.game)
            if game.name != solved.name:
                raise ValueError(f"this is a solution of {solved.name}, not of {game.name}.")
            state, look_up = game.initial, _CheckedSolution(self, game).lookup
        try:
            if look_up(state) is not None:
                return state
        except TypeError:
            pass  # It is not even a state.
        asked = self.game if position is _START else position
        where = "reachable from the start" if self._plies is None else f"in the last {count(self._plies, 'move')}"
        raise ValueError(
            f"the solution holds only the positions {where}, and {brief(asked)} is not one. "
            "Pass one of its states, or solve a game that starts from yours."
        )

    def _choices(self, state: State) -> list[tuple[Move, Worth]]:
        """Each legal move with its worth. Moves need not be hashable, so this is no dict."""
        game = self.game
        moves = () if game.is_terminal(state) else in_order(game.actions(state))
        after = ((move, self._table[self._key(game.result(state, move))].worth) for move in moves)
        return [(move, Worth(value, remoteness + 1)) for move, (value, remoteness) in after]

    def __len__(self) -> int:
        return len(self._table)

    def __repr__(self) -> str:
        name, size = wrap(self.game).name, count(len(self), "position")
        if self._plies is not None:
            return f"<Endgames of {name}: the last {count(self._plies, 'move')}, {size}>"
        return f"<Solution of {name}: value {number(self.value)}, remoteness {self.remoteness}, {size}>"


def _appeal(worth: Worth, player: Player) -> tuple[float, int]:
    """A key by which to compare worths: the larger, the better for the player."""
    value = worth.value if player is MAX else -worth.value
    return value, worth.remoteness if value < 0 else -worth.remoteness


def solve(game: Game, max_nodes: int) -> Solution:
    """Visit every position of the game once, or raise TooLarge if there are more than `max_nodes`."""
    check_each({"max_nodes": max_nodes}, {"max_nodes": AT_LEAST_ONE})
    game = wrap(game)
    if game.needs_depth and max_nodes <= MAX_POSITIONS:
        raise TooLarge(f"{game.name} is too large to solve.", _SMALLER, InCode("search it with depth="))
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
    copy = copy_game(game)
    return Solution(copy, solver.table, _LastUse(underlying(game), underlying(copy), solver=None))


class _Solver:
    """Visits every position below those that it is given, once."""

    def __init__(self, game: WrappedGame, max_nodes: int, report: Report | None = None) -> None:
        self.game, self.max_nodes, self.report, self.key = game, max_nodes, report, game.checked_key()
        self.rules = game.quickest()
        self.table: dict[Hashable, _Entry] = {}
        self.path: dict[Hashable, State] = {}  # The states that are being visited, by their keys.
        self.shared: dict[_Entry, _Entry] = {}  # A million positions share a few hundred entries.

    def visit(self, state: State) -> _Entry:
        game, table, path, key = self.rules, self.table, self.path, self.key(state)
        if entry := table.get(key):
            return entry
        if key in path or len(path) > MAX_PLIES:
            why = f"returns to the state {brief(state)}" if key in path else f"goes past {MAX_PLIES} plies"
            raise Endless(f"{self.game.name} {why}, so it may never end.", InCode("search it with depth= instead"))
        met = len(table) + len(path)
        if met >= self.max_nodes:
            size = count(self.max_nodes, "position")
            raise TooLarge(f"{self.game.name} has over {size}.", _SMALLER, Option("max_nodes", "raise"))
        if self.report and met % REPORT_EVERY == 0:
            self.report(met)
        path[key] = state
        if game.is_terminal(state):
            entry = _finished(game.utility(state))
        else:
            moves = in_order(game.actions(state))
            entry = _backed_up(game, state, moves, [self.visit(game.result(state, move)) for move in moves])
        del path[key]
        table[key] = entry = self.shared.setdefault(entry, entry)
        return entry


def _finished(utility: float) -> _Entry:
    """The entry of a finished game."""
    if not is_number(utility):
        raise ValueError("a utility must be a number")
    return _Entry(Worth(plain(utility), remoteness=0), longest=0, min_moves=False, min_matters=False)


def _backed_up(game: Game, state: State, moves: tuple[Move, ...], children: list[_Entry]) -> _Entry:
    """A state's entry, from the entries that its moves lead to."""
    worths, longest, min_moves, min_matters = zip(*children, strict=True)
    player = game.to_move(state)
    if not isinstance(player, Player):
        raise ValueError("it is nobody's turn")
    if player is CHANCE:
        chances = probabilities(game, state, moves)
        value = plain(expected([worth.value for worth in worths], chances))
        if isnan(value):
            raise NoAverage(brief(state))
        remoteness = max(worth.remoteness for i, worth in enumerate(worths) if not chances or chances[i])
    else:
        value, remoteness = max(worths, key=lambda worth: _appeal(worth, player))
    matters = any(min_matters) or (player is MIN and any(worth.value != value for worth in worths))
    return _Entry(Worth(value, remoteness + 1), max(longest) + 1, player is MIN or any(min_moves), matters)


def endgame_for(endgame: Endgame, game: Game, algorithm: Description) -> Endgame:
    """The database as a search should use it: a solution refuses to give a value that is not true of that search."""
    game = wrap(game)
    solved = wrap(getattr(endgame, "game", game))  # A database of the user's own may say which game it is of.
    if game.name != solved.name or game.board != solved.board:  # The states of two games can look alike.
        raise InputError(
            f"the endgame database is for another game or board ({solved.name}).",
            InCode("pass what tv.solve() returns for this one"),
            Option("endgame", "omit"),
        )
    if not isinstance(endgame, Solution):
        return endgame
    # The states of a Tree are its own nodes, so even an equal tree has other states.
    tree, solved_tree = underlying(game), underlying(solved)
    by_identity = game.explicit and tree.initial.__class__.__eq__ is object.__eq__
    if by_identity and tree.initial is not solved_tree.initial:
        if tree == solved_tree:
            twin = solve(tree, MAX_POSITIONS + 1)
            endgame = twin if endgame._plies is None else twin.endgame(endgame._plies)
        else:
            warn("the endgame database is of another tree, so it does not hold this one's nodes.", "solve this tree")
    return _CheckedSolution(endgame, game, algorithm)


class _CheckedSolution:
    """A solution that is used with some game, which may have other rules than the one that was solved.

    Each value is checked when it is first looked up. Another game object, or one whose attributes have changed, is
    solved again from that state. And since rules can hide in a global, one line of best play is always followed.
    """

    def __init__(self, solution: Solution, game: WrappedGame, algorithm: Description | None = None) -> None:
        self.table, self.key = solution._table, solution._key
        self.game, self.algorithm = game, algorithm
        self.followed: set[Hashable] = set()  # The keys of the states whose best lines have been followed.
        rules, last_use = underlying(game), solution._last_use
        if last_use.game is not rules or not is_unchanged(rules, last_use.copy):
            solution._last_use = _LastUse(rules, copy_game(rules), self._new_solver())
        self.solver = solution._last_use.solver

    def _new_solver(self) -> _Solver:
        return _Solver(self.game, MAX_POSITIONS + len(self.table))

    def lookup(self, state: State) -> float | None:
        """The state's value, or None if it is not held. It is an error if the value is not true of the game."""
        entry = self.table.get(self.key(state))
        if entry is None:
            return None
        if self.solver:
            entry = self._solve_again(self.solver, state)
        if not self._best_line_holds(state):
            self._solve_again(self._new_solver(), state)
        algorithm = self.algorithm
        if algorithm and ((algorithm.averages_min and entry.min_matters) or (algorithm.one_player and entry.min_moves)):
            raise InputError(
                f"the endgame database holds values against a MIN who plays perfectly, and {algorithm.name} has "
                "no such opponent.",
                Option("endgame", "omit"),
                "search with minimax or alphabeta",
            )
        return entry.worth.value

    def _solve_again(self, solver: _Solver, state: State) -> _Entry:
        """The state's entry by the game's own rules. Each position that this solves must agree with the solution."""
        known = len(solver.table)
        try:
            entry = solver.visit(state)
            for key, true in islice(reversed(solver.table.items()), len(solver.table) - known):
                held = self.table.get(key, true)
                if held.worth.value != true.worth.value:
                    raise ValueError(
                        f"the solution is of {self.game.name} with other rules: it has {number(held.worth.value)} "
                        f"for a position that is worth {number(true.worth.value)} in this game. Solve this game."
                    )
        except BaseException:  # Also Ctrl-C. The next search must not take what is left for checked.
            solver.table.clear()
            solver.path.clear()
            raise
        return entry

    def _best_line_holds(self, state: State) -> bool:
        """Whether each value on one line of best play follows from the next ones, by the game's rules."""
        game = self.game
        while (key := self.key(state)) not in self.followed:
            self.followed.add(key)
            value = self.table[key].worth.value
            if game.is_terminal(state):
                return bool(game.utility(state) == value)
            moves = in_order(game.actions(state))
            children = [game.result(state, move) for move in moves]
            keys = list(map(self.key, children))
            if not moves or any(key not in self.table for key in keys):
                return False
            entries = [self.table[key] for key in keys]
            if _backed_up(game, state, moves, entries).worth.value != value:
                return False
            values = [entry.worth.value for entry in entries]
            state = children[values.index(value) if value in values else 0]  # No outcome need equal its average.
        return True
