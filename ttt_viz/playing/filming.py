"""The film of a played game: make its moves again, and say what each player thought of them."""

from collections.abc import Mapping, Sequence

from .. import api
from ..core.board import Board
from ..core.game import CHANCE, MAX, MIN, Game, Move, Player, State, WrappedGame, index_of, wrap
from ..core.text import count, number
from ..search.record.appearance import coordinates_of
from ..search.record.codes import BOUNDS, LABELS
from ..search.record.film import Film, Frame
from ..view.draw.layout import lay_out
from ..view.draw.position import place_mark
from ..view.draw.scene import tree_scene
from ..view.draw.vertices import chosen_part
from ..view.mcts import written
from ..view.trace import record_of
from .players import Choice

MAX_TREE_NODES = 31  # The film of a larger tree has only the names of its nodes.
TREE_SQUARE = 62  # Where a tree is drawn as a board: how many units of its layout make one square.


def film_of(game: Game, choices: Sequence[Choice], seats: Mapping[Player, str], opening: int) -> Film:
    """The film of a game in which these choices were made.

    `seats` names who played each side, and the first `opening` moves were made at random.
    """
    game = wrap(game)
    moves = [choice.move for choice in choices]
    states = [game.initial]
    for move in moves:
        states.append(game.result(states[-1], move))
    board, pictures = _tree_pictures(game, moves) or (game.board, [_picture(game, state) for state in states])
    start = "Start." if game.is_terminal(states[0]) else f"Start. {_mover(game, states[0])} is to move."
    frames = [Frame(pictures[0], start, score=game.score_text(states[0]))]
    for made, choice in enumerate(choices):
        state, turn = states[made], game.to_move(states[made])
        at_random = made < opening or turn is CHANCE or seats.get(turn) == "random"
        frame = Frame(
            picture=pictures[made + 1],
            caption=_caption(game, state, choice, at_random),
            score=game.score_text(states[made + 1]),
            mover=_mover(game, state),
            colour=turn.value,
            move=_label(game, state, choice.move),
            value=_value(choice),
        )
        frames.append(frame)
    if game.is_terminal(states[-1]):
        ending = f"worth {number(game.utility(states[-1]))}"
        if game.outcome:
            ending = f"{game.outcome(states[-1])}, {ending}"
        last_words = f"The game is over: {ending}."
    else:
        ending = f"stopped after {count(len(choices), 'move')}"
        last_words = f"The game is {ending}."
    frames[-1] = frames[-1]._replace(caption=f"{frames[-1].caption} {last_words}")
    players = tuple(f"{_side(game, side)}: {seats[side]}" for side in (MAX, MIN) if side in seats)
    coordinates = coordinates_of(game) if game.board else ()
    return Film(game.name, players, ending, board=board, coordinates=coordinates, frames=tuple(frames))


def _caption(game: WrappedGame, state: State, choice: Choice, at_random: bool) -> str:
    """The sentence for the move that was chosen at a state."""
    who = _mover(game, state)
    if game.has_move_phrase and not game.explicit:
        phrase = game.move_phrase(choice.move)
    else:
        label = _label(game, state, choice.move)
        phrase = f"the move “{label}”" if game.explicit else f"the move {label}"
    if at_random:
        return f"Chance picks {phrase}." if who == _side(game, CHANCE) else f"{who} moves at random: {phrase}."
    if choice.value is None:
        return f"{who} decides on {phrase}."
    whose = f" for {_side(game, MAX)}" if game.to_move(state) is MIN else ""
    how_far = f", looking {count(choice.depth, 'ply', 'plies')} ahead" if choice.depth else ""
    return f"{who} decides on {phrase}, and expects {_value(choice)}{whose}{how_far}."


def _side(game: WrappedGame, side: Player) -> str:
    return "Chance" if side is CHANCE else game.player_names[index_of(side)]


def _mover(game: WrappedGame, state: State) -> str:
    return game.mover_name(state) or _side(game, game.to_move(state))


def _value(choice: Choice) -> str:
    """What a player's search made of its move, such as 3, ≥3 or ≈0.42. It is empty if there was no search."""
    return "" if choice.value is None else LABELS[BOUNDS.index(choice.bound)].format(written(choice.value))


def _label(game: WrappedGame, state: State, move: Move) -> str:
    """A move's name in the list of moves. If its edge in a tree has no label, it goes by the node that it leads to."""
    if label := game.move_label(move):
        return label
    name = game.state_name(game.result(state, move))
    return f"to {name}" if name else str(move)


def _picture(game: WrappedGame, state: State) -> str:
    """A state as a picture for the game's board or, if there is no board, as text."""
    if game.board:
        return game.checked_picture(state)
    if game.explicit:
        return game.state_name(state)
    text = game.text(state)
    return "" if " at 0x" in text else text


def _tree_pictures(game: WrappedGame, moves: Sequence[Move]) -> tuple[Board, list[str]] | None:
    """An explicit tree as a board, and a picture for the start and for each move. None for any other game.

    The board's places are the nodes, and its one piece frames the current one. A tree that is too large gets None too.
    """
    if game.board or not game.explicit:
        return None
    try:
        record = record_of(api.minimax(game, max_nodes=MAX_TREE_NODES))
    except ValueError:  # It has too many nodes, or infinities with no average.
        return None
    layout = lay_out(record, chosen_part(record, root=0, plies=None))
    scale, margin = 1 / TREE_SQUARE, 0.2
    tree = tree_scene(record, layout)
    board = Board(
        width=layout.width * scale + 2 * margin,
        height=layout.height * scale + 2 * margin,
        places=tuple((vertex.x * scale + margin, vertex.y * scale + margin) for vertex in layout.vertices),
        background=tuple(shape.placed(margin, margin, scale) for shape in tree.shapes),
        pieces={"o": (place_mark((0, 0), width=0.06),)},
    )
    reached = [record.rows.find(tuple(moves[:made]), 0)[0] for made in range(len(moves) + 1)]
    return board, ["".join("o" if vertex.node == node else "." for vertex in layout.vertices) for node in reached]
