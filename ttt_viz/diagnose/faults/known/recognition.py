"""Which game a run plays, judged by what its moves do to the board and never by names."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from ...reading.grids import Grid
from ...reading.marks import text_of
from ...reading.nodes import Node
from ...reading.searches import Searches
from .games import OTHER, WIN, Game, LineGame, games_on

MIN_OTHELLO_MOVES = 3  # Fewer could obey its rules by chance.


class Move(NamedTuple):
    """A mark that is put on an empty cell."""

    cell: int
    mark: str


@dataclass
class Play:
    """A run as play in a known game. One of the program's two marks is called X here, and the other O."""

    game: Game
    names: dict[str, str]  # What the program calls X and O.
    pictures: dict[Node, str]  # Of each node whose board was seen.
    moves: dict[Node, Move]  # The move that leads to each node, unless that is a pass or was not seen.

    def __post_init__(self) -> None:
        self.movers = {node.parent: move.mark for node, move in self.moves.items()}  # Of the nodes that make moves.
        outcome = cache(self.game.outcome)
        self.outcomes = {node: outcome(picture) for node, picture in self.pictures.items()}

    def last_mover(self, node: Node) -> str | None:
        """The side that last put a mark on the node's board, if that was seen."""
        if node in self.moves:
            return self.moves[node].mark
        return self.last_mover(node.parent) if node.parent else None

    def outcome_text(self, outcome: int) -> str:
        """An outcome in words: "a win for O"."""
        return next((f"a win for {self.names[mark]}" for mark in WIN if WIN[mark] == outcome), "a draw")


def recognise(searches: Searches) -> Play | None:
    """The run as play in tic-tac-toe, Connect Four or Othello, or None if its moves are not those of any."""
    first = next(filter(None, map(searches.states.grid_at, searches.nodes[:2])), None)
    area = first and _playing_area(first)
    if not (first and area and (games := games_on(area.columns, area.rows))):
        return None
    grids = {node: grid for node in searches.nodes if (grid := searches.states.grid_at(node))}
    if any(node not in grids or grids[node].shape != first.shape for node in searches.nodes if node.parent):
        return None
    cells = {id(grid): _playing_area(grid).cells for grid in grids.values()}  # Equal boards share one grid.
    if len({*map(len, cells.values())}) > 1:
        return None
    steps = {(id(grids[node.parent]), id(grid)) for node, grid in grids.items() if node.parent in grids}
    changes = {pair for a, b in steps for pair in zip(cells[a], cells[b], strict=True) if pair[0] != pair[1]}
    for marks in _pairs_of_marks(set().union(*cells.values()), changes):
        letters = dict(zip(marks, OTHER, strict=False))
        drawn = {key: "".join([letters.get(cell, ".") for cell in board]) for key, board in cells.items()}
        pictures = {node: drawn[id(grid)] for node, grid in grids.items()}
        moves = _moves_in(pictures)
        for game in games:
            if moves and _is_played(game, pictures, moves):
                names = {letter: _name(text_of(mark)) for mark, letter in letters.items()}
                return Play(game, {"O": "the other side"} | names, pictures, moves)
    return None


def _name(text: str) -> str:
    """What sentences call the side whose mark is written so. A bare number would be taken for a score."""
    return text if text.isalpha() else f"player {text}"


def _playing_area(grid: Grid) -> Grid:
    """The 8×8 cells inside a 10×10 grid that has a border. Otherwise, the grid itself."""
    return (grid.inside_border() or grid) if grid.shape == (10, 100) else grid


def _pairs_of_marks(contents: set[Any], changes: set[tuple[Any, Any]]) -> Iterator[list[Any]]:
    """The ways to take two of the things in the cells for marks, and the rest for empty.

    `changes` has what a cell held before a move and after it.
    """
    placed = {after for _, after in changes}
    if len(contents) <= 3:
        for blank in sorted({before for before, _ in changes} - placed, key=text_of):
            yield sorted(contents - {blank}, key=text_of)
    elif len(placed) == 2 and all(text_of(cell).isdecimal() for cell in contents - placed):  # Numbered squares.
        yield sorted(placed, key=text_of)


def _moves_in(pictures: dict[Node, str]) -> dict[Node, Move]:
    """The move that leads to each node but for passes. Empty unless every call chooses where one side's mark goes."""
    moves, move_between = {}, cache(_move_between)
    for node, picture in pictures.items():
        made = {child: move_between(picture, pictures[child]) for child in node.children if pictures[child] != picture}
        if not made:
            continue
        if len(made) < len(node.children) or len({move and move.mark for move in made.values()}) > 1:
            return {}
        # If all the children have one board, then each call makes its own move after it begins.
        if len({*made.values()}) == 1 and len({child.move for child in made}) > 1:
            return {}
        for child, move in made.items():
            if move is None:
                return {}
            moves[child] = move
    return moves


def _move_between(before: str, after: str) -> Move | None:
    """The move that fills one cell and perhaps turns others to the same mark, or None if there is none."""
    changed = [cell for cell, held in enumerate(before) if held != after[cell]]
    filled = [cell for cell in changed if before[cell] == "."]
    if len(filled) != 1 or len({after[cell] for cell in changed}) > 1:
        return None
    return Move(filled[0], after[filled[0]])


def _is_played(game: Game, pictures: dict[Node, str], moves: dict[Node, Move]) -> bool:
    """Whether these are the game's moves. In Othello it is enough that most are, since nothing else is like them."""
    steps = {(pictures[node.parent], move, pictures[node]) for node, move in moves.items() if node.parent}
    legal = sum(game.result(before, *move) == after for before, move, after in steps)
    if not isinstance(game, LineGame):
        if legal < MIN_OTHELLO_MOVES:
            return False
        # A program that mixes up its sides still plays only where one of them could.
        return 2 * legal > len(steps) or all(
            any(game.result(before, move.cell, mark) for mark in OTHER) for before, move, _ in steps
        )
    has_passes = any(node.parent in pictures and node not in moves for node in pictures)
    shares_a_mark = len({move.mark for move in moves.values()}) == 1 and any(node.parent in moves for node in moves)
    return legal == len(steps) and not has_passes and not shares_a_mark
