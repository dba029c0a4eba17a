"""What a game, a tree or a solution looks like as the last line of a cell."""

from html import escape
from typing import Any

from ..core.game import CHANCE, MAX, MIN, name_of
from ..core.text import count, number
from ..search.solve import Solution, Worth
from .draw.position import board_scene
from .draw.svg import printable
from .pictures import picture
from .player.page import image
from .tables import table

MAX_BOARDS = 24  # Past this many moves, a solution lists them in a table.
MAX_ROWS = 40


def as_html(thing: Any) -> str | None:
    """None leaves it to the notebook to print the repr."""
    if isinstance(thing, Solution):
        return _solution(thing)
    try:
        return picture(thing)._repr_html_()
    except ValueError:  # It has no picture, or is too large for one. tv.picture() says which.
        return None


def _solution(solution: Solution) -> str | None:
    """The worth of the start, and of each move from it."""
    game: Any = solution.game
    if solution.lookup(game.initial) is None:  # An endgame database, which has no start.
        return None
    worths, best = solution.moves(), solution.policy()
    names = dict(zip((MAX, MIN), getattr(game, "player_names", ("MAX", "MIN")), strict=True))
    turn = game.to_move(game.initial) if worths else CHANCE
    heading = (
        f"<p><strong>Solution of {_text(name_of(game))}:</strong> {count(len(solution), 'position')}. "
        f"Value {number(solution.value)} for {_text(names[MAX])}, remoteness {solution.remoteness}."
        f"{f' {_text(names[turn])} is to move.' if turn in names else ''}</p>"
    )
    labels = {move: str(getattr(game, "move_label", str)(move)) or str(move) for move in worths}
    if not worths:
        return heading
    if not hasattr(game, "picture") or len(worths) > MAX_BOARDS:
        rows = [
            {"move": labels[move], **worth._asdict(), "": "best" if turn in names and worth == worths[best] else ""}
            for move, worth in list(worths.items())[:MAX_ROWS]
        ]
        rest = f"<p>And {count(len(worths) - MAX_ROWS, 'more move')}.</p>" * (len(worths) > MAX_ROWS)
        return heading + table(rows)._repr_html_() + rest
    cards = (
        _card(game, move, labels[move], worth, turn in names and worth == worths[best])
        for move, worth in worths.items()
    )
    return f'{heading}<div style="text-align:center">{"".join(cards)}</div>'


def _card(game: Any, move: Any, label: str, worth: Worth, is_best: bool) -> str:
    """The board after a move, over what the move is worth. The best moves are framed."""
    before, after = (game.picture(state) for state in (game.initial, game.result(game.initial, move)))
    scene = board_scene(game.board, after, size=90, before=before)
    scene.description = f"After {label}{', a best move' * is_best}"
    border = "3px solid #1a7136" if is_best else "3px solid transparent"
    return (
        f'<span style="display:inline-block;margin:2px;padding:4px 6px;border:{border};border-radius:8px;'
        f'font-size:80%;line-height:1.2">{image(scene, "width:4.6em;display:block;margin:auto")}'
        f"<strong>value {number(worth.value)}</strong><br>remoteness {worth.remoteness}</span>"
    )


def _text(text: object) -> str:
    return escape(printable(str(text)))
