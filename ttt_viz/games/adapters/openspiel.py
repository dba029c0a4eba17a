"""OpenSpiel's games of one or two players who take turns, with or without chance."""

from typing import Any

from ...core.game import CHANCE, MAX, MIN, Player


class Action(int):
    """OpenSpiel's number for a move, together with its name, which only the parent state can supply."""

    label = ""


class OpenSpiel:
    """An OpenSpiel game. Player 0 is MAX, and values are its returns. The search sees any hidden cards."""

    player_names = ("player 0", "player 1")

    def __init__(self, game: Any, state: Any) -> None:
        kind = game.get_type()
        self.name = kind.long_name
        if problem := _unsearchable(game):
            raise ValueError(f"{self.name} cannot be searched as a game tree: {problem}.")
        if kind.information.name != "PERFECT_INFORMATION":
            self.name += " with nothing hidden"
        self.initial = game.new_initial_state() if state is None else state.clone()

    def to_move(self, state: Any) -> Player:
        return CHANCE if state.is_chance_node() else MIN if state.current_player() else MAX

    def actions(self, state: Any) -> tuple[Action, ...]:
        player, actions = state.current_player(), tuple(map(Action, state.legal_actions()))
        for action in actions:
            action.label = state.action_to_string(player, action)
        return actions

    def result(self, state: Any, move: int) -> Any:
        return state.child(move)

    def is_terminal(self, state: Any) -> Any:
        return state.is_terminal()

    def utility(self, state: Any) -> Any:
        return state.returns()[0]

    def utility_range(self, state: Any) -> tuple[float, float]:
        return state.get_game().min_utility(), state.get_game().max_utility()

    def probability(self, state: Any, move: int) -> Any:
        return dict(state.chance_outcomes())[move]

    def key(self, state: Any) -> Any:
        # A state's text can leave out what matters, such as a card or a repetition. Its history cannot.
        return tuple(state.history())

    def move_label(self, move: int) -> str:
        return getattr(move, "label", str(move))

    def text(self, state: Any) -> str:
        return str(state).strip("\n")


def _unsearchable(game: Any) -> str:
    """Why the game is no game tree, and what to do, or "" if it is one."""
    kind, players = game.get_type(), game.num_players()
    if kind.dynamics.name != "SEQUENTIAL":
        return "its players move at the same time. Choose a game in which they take turns"
    if players > 2:
        return f"it has {players} players. Load it with one or two"
    if players == 2 and kind.utility.name not in ("ZERO_SUM", "CONSTANT_SUM"):
        return "one player's gain is not the other's loss. Choose a zero-sum game"
    if kind.chance_mode.name == "SAMPLED_STOCHASTIC":
        return "it does not list the outcomes of chance. Choose a game that does"
    return ""
