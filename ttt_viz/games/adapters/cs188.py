"""The GameState of Berkeley's CS188 projects. It does not know whose turn it is, so our state adds that."""

from dataclasses import dataclass
from typing import Any

from ...core.game import MAX, MIN, Move, Player


@dataclass(frozen=True)
class Turn:
    """A GameState and the agent to move. It forwards attributes, so CS188 evaluation functions accept it."""

    state: Any
    agent: int

    def __getattr__(self, name: str) -> Any:
        if name == "state" or name.startswith("__"):  # copy and pickle look up attributes before __init__ has run.
            raise AttributeError(name)
        return getattr(self.state, name)


class CS188:
    """Agent 0 is MAX and moves first; every ghost is MIN. Each agent's move is a ply."""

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
        return Turn(successor(turn.agent, move), (turn.agent + 1) % state.getNumAgents())

    def is_terminal(self, turn: Turn) -> bool:
        return bool(turn.state.isWin() or turn.state.isLose() or not self.actions(turn))

    def utility(self, turn: Turn) -> Any:
        return turn.state.getScore()

    evaluate = utility

    def text(self, turn: Turn) -> str:
        return str(turn.state)
