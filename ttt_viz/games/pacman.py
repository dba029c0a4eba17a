"""A small Pacman. He is MAX, and moves first; then each ghost moves in turn, and each move is a ply.

Moves are "west", "east", "north" and "south", tried in that order. Nobody stands still, and a ghost turns
back only at a dead end. Pacman wins by eating the last dot, and loses by meeting a ghost.
"""

from collections.abc import Mapping
from typing import ClassVar, Literal, NamedTuple

from ..core.display import ShowsItself
from ..core.evaluation import Feature
from ..core.game import CHANCE, MAX, MIN, Player
from ..core.limits import MAX_PLIES
from ..core.text import brief, count, number
from .grids import rows_of
from .maze import GHOST_MARKS, MAZES, PACMAN_MARKS, Maze

STEP, DOT, WIN, LOSS = -1, 10, 500, -500


class PacmanState(NamedTuple):
    """Where everything is. Places are cells of the maze, counted from 0 row by row."""

    pacman: int
    ghosts: tuple[int, ...]
    trails: tuple[int, ...]  # Where each ghost came from; at first, where it is.
    dots: frozenset[int]
    turn: int  # 0 for Pacman, 1 for the first ghost, and so on.
    score: int

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in self._asdict().items())
        return f"PacmanState({fields})"


# The way that he faces, at first east, is told by a state's class and not by a field. So states that differ only in
# that are equal, and a cache finds the same positions as it would without it.


class _FacingWest(PacmanState):
    __slots__ = ()


class _FacingNorth(PacmanState):
    __slots__ = ()


class _FacingSouth(PacmanState):
    __slots__ = ()


_AFTER_GOING = {"west": _FacingWest, "east": PacmanState, "north": _FacingNorth, "south": _FacingSouth}
_MARK_OF = {facing: PACMAN_MARKS[way] for way, facing in _AFTER_GOING.items()}


class Pacman(ShowsItself):
    """Pacman in a maze. A step costs 1, a dot gives 10, a win 500 and a loss −500.

    `layout` is one of the names in `Pacman.mazes`, or a maze drawn with "%" for a wall, "." for a dot, "P" and any
    number of "G". The `ghosts` minimise the score ("min"), or move at "random". Both are kept as attributes.
    """

    name = "Pacman"
    player_names = ("Pacman", "Ghost")
    fixed_sides = True  # In a match, the first player is always Pacman.
    mazes: ClassVar[tuple[str, ...]] = tuple(MAZES)
    # A dot must be worth more than the walk to the next one, or Pacman would rather stay beside it.
    weights: ClassVar[Mapping[str, float]] = {"score": 1, "dot distance": -0.1, "ghost distance": 0}

    def __init__(self, layout: str = "small", *, ghosts: Literal["min", "random"] = "min") -> None:
        if ghosts not in ("min", "random"):
            raise ValueError(f"ghosts must be 'min' or 'random', not {brief(ghosts)}.")
        self._maze = maze = Maze(layout)
        self.layout = layout if layout in MAZES else "/".join(maze.rows)
        self.ghosts = ghosts
        self._ghost_player = MIN if ghosts == "min" else CHANCE
        self._symmetries = maze.symmetries()
        self.initial = PacmanState(maze.pacman, maze.ghosts, maze.ghosts, frozenset(maze.dots), 0, 0)
        self.board = maze.board()
        self.features: Mapping[str, Feature] = {
            "score": self.utility,
            "dot distance": self._dot_distance,
            "ghost distance": self._ghost_distance,
        }

    def to_move(self, state: PacmanState) -> Player:
        return self._ghost_player if state.turn else MAX

    def _exits(self, state: PacmanState) -> dict[str, int]:
        """Each legal move, and the cell that it leads to."""
        if not state.turn:
            return self._maze.exits[state.pacman]
        exits, trail = self._maze.exits[state.ghosts[state.turn - 1]], state.trails[state.turn - 1]
        return {way: cell for way, cell in exits.items() if cell != trail} or exits

    def actions(self, state: PacmanState) -> tuple[str, ...]:
        return tuple(self._exits(state))

    def result(self, state: PacmanState, move: str) -> PacmanState:
        if self.is_terminal(state):
            raise ValueError(f"the game is over ({self.outcome(state)}).")
        pacman, ghosts, trails, dots, turn, score = state
        try:
            cell = self._exits(state)[move]
        except (KeyError, TypeError):
            who = f"ghost {turn}" if turn else "Pacman"
            raise ValueError(
                f"{who} cannot go {brief(move)}. The legal moves are {list(self.actions(state))}."
            ) from None
        if turn:
            trails = (*trails[: turn - 1], ghosts[turn - 1], *trails[turn:])
            ghosts = (*ghosts[: turn - 1], cell, *ghosts[turn:])
        else:
            pacman, score = cell, score + STEP
        if pacman in ghosts:
            score += LOSS
        elif pacman in dots:
            dots -= {pacman}
            score += DOT if dots else DOT + WIN
        after = type(state) if turn else _AFTER_GOING[move]
        return after(pacman, ghosts, trails, dots, (turn + 1) % (len(ghosts) + 1), score)

    def is_terminal(self, state: PacmanState) -> bool:
        return not state.dots or state.pacman in state.ghosts

    def utility(self, state: PacmanState) -> int:
        return state.score

    def utility_range(self, state: PacmanState) -> tuple[int, int]:
        """There is no worst score, since Pacman may wander for ever. The least allows for as long as a search looks."""
        return state.score + LOSS + STEP * 2 * MAX_PLIES, state.score + WIN + DOT * len(state.dots)

    def _dot_distance(self, state: PacmanState) -> int:
        return min(map(self._maze.distances(state.pacman).__getitem__, state.dots), default=0)

    def _ghost_distance(self, state: PacmanState) -> int:
        return min(map(self._maze.distances(state.pacman).__getitem__, state.ghosts), default=0)

    def key(self, state: PacmanState) -> PacmanState:
        return state

    def symmetry_key(self, state: PacmanState) -> tuple[int, ...]:
        """The least of the state's images in the maze's own symmetries."""
        movers = (state.pacman, *state.ghosts, *state.trails)
        return min(
            (
                state.turn,
                state.score,
                *(image[cell] for cell in movers),
                *sorted(image[dot] for dot in state.dots),
            )
            for image in self._symmetries
        )

    def picture(self, state: PacmanState) -> str:
        marks = dict.fromkeys(self._maze.exits, " ") | dict.fromkeys(state.dots, ".")
        ghosts = list(enumerate(zip(state.ghosts, state.trails, strict=True), 1))
        # The ghost to move is drawn last, as another may share its cell.
        for turn, (cell, trail) in sorted(ghosts, key=lambda ghost: ghost[0] == state.turn):
            heading = next((way for way, to in self._maze.exits[trail].items() if to == cell), None)
            is_waiting = state.turn not in (0, turn) and not self.is_terminal(state)
            marks[cell] = GHOST_MARKS[heading][is_waiting]
        marks[state.pacman] = "X" if state.pacman in state.ghosts else _MARK_OF.get(type(state), "P")
        return "".join(marks.values())

    def text(self, state: PacmanState) -> str:
        marks = dict.fromkeys(self._maze.exits, " ") | dict.fromkeys(state.dots, ".") | dict.fromkeys(state.ghosts, "G")
        marks[state.pacman] = "X" if state.pacman in state.ghosts else "P"
        cells = "".join(marks.get(cell, "%") for cell in range(len(self._maze.cells)))
        return "\n".join(rows_of(cells, self._maze.width))

    def mover_name(self, state: PacmanState) -> str | None:
        if not state.turn:
            return None
        return f"Ghost {state.turn}" if len(state.ghosts) > 1 else "Ghost"

    def move_phrase(self, move: str) -> str:
        return f"going {move}"

    def move_place(self, state: PacmanState, move: str) -> int:
        return list(self._maze.exits).index(self._exits(state)[move])

    def score_text(self, state: PacmanState) -> str:
        return f"Score {number(state.score)}, {count(len(state.dots), 'dot')} left"

    def outcome(self, state: PacmanState) -> str:
        return "Pacman is caught" if state.dots else "Pacman wins"

    def __repr__(self) -> str:
        ghosts = ", ghosts='random'" if self._ghost_player is CHANCE else ""
        return f"Pacman({self.layout!r}{ghosts})"
