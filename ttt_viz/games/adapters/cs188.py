"""The GameState of Berkeley's CS188 projects. It does not know whose turn it is, so our state adds that."""

from dataclasses import dataclass, field, replace
from typing import Any

from ...core.board import Shape
from ...core.display import ShowsItself
from ...core.game import MAX, MIN, Move, Player
from ..maze import GHOST_MARKS, PACMAN_MARKS, PIECES, corridors


@dataclass(frozen=True)
class Turn:
    """A GameState and the agent to move. It forwards attributes, so CS188 evaluation functions accept it."""

    state: Any
    agent: int
    facing: str = field(default="east", compare=False, repr=False)  # The way that Pacman last went, for his picture.

    def __getattr__(self, name: str) -> Any:
        if name == "state" or name.startswith("__"):  # copy and pickle look up attributes before __init__ has run.
            raise AttributeError(name)
        return getattr(self.state, name)


class CS188:
    """A CS188 GameState as a game. Agent 0 is MAX and moves first; every ghost is MIN. Each agent's move is a ply."""

    name = "Pacman"
    player_names = ("Pacman", "the ghost")

    def __init__(self, state: Any) -> None:
        self.initial = Turn(state, 0)

    def to_move(self, turn: Turn) -> Player:
        return MIN if turn.agent else MAX

    def actions(self, turn: Turn) -> Any:
        return turn.state.getLegalActions(turn.agent)

    def result(self, turn: Turn, move: Move) -> Turn:
        state = turn.state
        # The method has had three names over the years.
        names = ("generateSuccessor", "generateChild", "getNextState")
        successor = getattr(state, next((name for name in names if hasattr(state, name)), names[0]))
        way = str(move).lower()
        facing = way if not turn.agent and way in PACMAN_MARKS else turn.facing
        return Turn(successor(turn.agent, move), (turn.agent + 1) % state.getNumAgents(), facing)

    def is_terminal(self, turn: Turn) -> bool:
        return bool(turn.state.isWin() or turn.state.isLose() or not self.actions(turn))

    def utility(self, turn: Turn) -> Any:
        return turn.state.getScore()

    evaluate = utility

    def mover_name(self, turn: Turn) -> str | None:
        return f"Ghost {turn.agent}" if turn.agent and turn.state.getNumAgents() > 2 else None

    def text(self, turn: Turn) -> str:
        return str(turn.state)


class CS188Maze(CS188, ShowsItself):
    """A GameState of the real game, which has a maze to draw. Its y counts upward."""

    def __init__(self, state: Any) -> None:
        super().__init__(state)
        walls = state.getWalls()
        self._cells = [(x, y) for y in reversed(range(walls.height)) for x in range(walls.width) if not walls[x][y]]
        capsule = Shape.circle(0, 0, 0.3, fill="ink")
        self.board = replace(corridors([(x, -y) for x, y in self._cells]), pieces={**PIECES, "o": (capsule,)})

    def picture(self, turn: Turn) -> str:
        state, food = turn.state, turn.state.getFood()
        marks = {(x, y): "." if food[x][y] else " " for x, y in self._cells}
        marks |= dict.fromkeys(map(_nearest, getattr(state, "getCapsules", list)()), "o")
        ghosts = list(enumerate(map(_nearest, state.getGhostPositions()), 1))
        for agent, cell in sorted(ghosts, key=lambda ghost: ghost[0] == turn.agent):  # The one to move is on top.
            is_waiting = turn.agent not in (0, agent) and not self.is_terminal(turn)
            marks[cell] = GHOST_MARKS[None][is_waiting]
        marks[_nearest(state.getPacmanPosition())] = "X" if state.isLose() else PACMAN_MARKS[turn.facing]
        return "".join(marks[cell] for cell in self._cells)

    def move_phrase(self, move: Move) -> str:
        return "stopping" if move == "Stop" else f"going {str(move).lower()}"


def _nearest(position: tuple[float, float]) -> tuple[int, int]:
    """The cell nearest to a position. A scared ghost takes half steps, so it may stand between two."""
    return int(position[0] + 0.5), int(position[1] + 0.5)
