"""What a game, a tree or a solution looks like as the last line of a cell."""

from html import escape
from typing import Any

from ..core.game import CHANCE, Move, WrappedGame, index_of, wrap
from ..core.text import count, number
from ..search.solve import Solution, Worth
from .draw.position import board_scene
from .draw.svg import printable
from .pictures import picture
from .player.page import image
from .tables import table

MAX_BOARDS = 24  # Past this many moves, a solution lists them in a table.
MAX_ROWS = 40  # Of that table.


def as_html(thing: Any) -> str | None:
    """The HTML for a game, a tree or a solution. None if it has no picture, and the notebook then prints its repr."""
    if isinstance(thing, Solution):
        return _solution(thing)
    try:
        return picture(thing)._repr_html_()
    except ValueError:  # It has no picture, or is too large for one. tv.picture() says which.
        return None


def _solution(solution: Solution) -> str | None:
    """The worth of the start, and of each move from it."""
    game = wrap(solution.game)
    if solution.lookup(game.initial) is None:  # An endgame database, which has no start.
        return None
    worths = solution.moves()
    turn = game.to_move(game.initial) if worths else CHANCE
    to_move = "" if turn is CHANCE else f" {_text(game.player_names[index_of(turn)])} is to move."
    heading = (
        f"<p><strong>Solution of {_text(game.name)}:</strong> {count(len(solution), 'position')}. "
        f"Value {number(solution.value)} for {_text(game.player_names[0])}, remoteness {solution.remoteness}."
        f"{to_move}</p>"
    )
    if not worths:
        return heading
    best = None if turn is CHANCE else worths[solution.policy()]
    if game.board and len(worths) <= MAX_BOARDS:
        cards = "".join(_card(game, move, worth, is_best=worth == best) for move, worth in worths.items())
        return f'{heading}<div style="text-align:center">{cards}</div>'
    rows = [
        {"move": game.move_label(move) or str(move), **worth._asdict(), "": "best" if worth == best else ""}
        for move, worth in list(worths.items())[:MAX_ROWS]
    ]
    rest = f"<p>And {count(len(worths) - MAX_ROWS, 'more move')}.</p>" if len(worths) > MAX_ROWS else ""
    return heading + table(rows)._repr_html_() + rest


def _card(game: WrappedGame, move: Move, worth: Worth, is_best: bool) -> str:
    """The board after a move, over what the move is worth. The best moves are framed."""
    assert game.board and game.picture
    after = game.picture(game.result(game.initial, move))
    scene = board_scene(game.board, after, size=90, before=game.picture(game.initial))
    scene.description = f"After {game.move_label(move) or move}{', a best move' if is_best else ''}"
    border = "3px solid #1a7136" if is_best else "3px solid transparent"
    return (
        f'<span style="display:inline-block;margin:2px;padding:4px 6px;border:{border};border-radius:8px;'
        f'font-size:80%;line-height:1.2">{image(scene, "width:4.6em;display:block;margin:auto")}'
        f"<strong>value {number(worth.value)}</strong><br>remoteness {worth.remoteness}</span>"
    )


def _text(text: object) -> str:
    return escape(printable(str(text)))
