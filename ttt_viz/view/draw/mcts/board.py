"""What a Monte Carlo tree search draws over a board: a shade for each move, or a veil over a rollout's pieces.

Lengths are in the board's own units.
"""

from collections import Counter
from math import sqrt

from ....core.board import Board, Shape
from ....search.record.mcts import EXPANSION, SIMULATION, MCTSRecord, Moment
from ....search.record.rows import MAX_NODE
from ..position import marked_places, place_mark

SHADE = 0.84  # The side of the largest shade.
FEW_VISITS = 5  # Until a move has this many, no shade has its full size.


def move_places(record: MCTSRecord, board: Board, node: int) -> list[int]:
    """The places that stand for the move into a node: where it puts a piece, or else where it takes one away.

    A piece that every other move puts there too, such as a ghost whose turn has come, is left out if any remains.
    """
    pictures, parent = record.appearance.pictures, record.parents[node]
    arrived, vacated = marked_places(board, pictures[parent], pictures[node])
    siblings = [pictures[child] for child in record.children[parent]]
    own = [place for place in arrived if any(other[place] != pictures[node][place] for other in siblings)]
    return own or arrived or vacated


def move_marks(record: MCTSRecord, board: Board, node: int, width: float) -> list[Shape]:
    """A frame around each place that stands for the move into a node, in a line of this width."""
    return [place_mark(board.places[place], width) for place in move_places(record, board, node)]


def is_occupied(board: Board, character: str) -> bool:
    """Whether a picture's character is a piece. A hole, which is drawn in the colour of the paper, is not."""
    return any(shape.fill != "paper" for shape in board.pieces.get(character, ()))


def pictures_at(moment: Moment) -> tuple[str, str]:
    """The position on the large board, and the one before it if the move between them is to be marked."""
    record, looks = moment.record, moment.record.appearance
    if moment.phase not in (EXPANSION, SIMULATION):
        return looks.pictures[moment.fork], looks.pictures[moment.fork]
    frames = [looks.pictures[max(0, record.parents[moment.node])], looks.pictures[moment.node]]
    if moment.phase == SIMULATION:
        frames += looks.rollouts[moment.iteration]
        if record.lengths[moment.iteration] > len(looks.rollouts[moment.iteration]):  # Only its end was kept.
            return frames[-1], frames[-1]
    return frames[-1], frames[-2]


def overlay(moment: Moment, board: Board) -> list[Shape]:
    """What lies over the position that `pictures_at` gives."""
    picture, _ = pictures_at(moment)
    if moment.phase == SIMULATION and moment.record.lengths[moment.iteration]:
        return _fading(board, moment.record.appearance.pictures[moment.node], picture)
    return [] if moment.phase in (EXPANSION, SIMULATION) else _shading(moment, board, picture)


def _pieces(board: Board, picture: str, places: list[int]) -> list[Shape]:
    """The pieces that a picture has at these places."""
    occupied = [place for place in places if is_occupied(board, picture[place])]
    return [shape.placed(*board.places[place]) for place in occupied for shape in board.pieces[picture[place]]]


def _fading(board: Board, start: str, picture: str) -> list[Shape]:
    """A veil over a rollout's picture, and over the veil the pieces that stand as they did at its start."""
    unchanged = [place for place in range(len(picture)) if picture[place] == start[place]]
    veil = Shape.rect(-0.05, -0.05, board.width + 0.1, board.height + 0.1, fill="veil")
    return [veil, *_pieces(board, picture, unchanged)]


def _shading(moment: Moment, board: Board, picture: str) -> list[Shape]:
    """For each move at the moment's fork, a square whose area is its visits. The taken move is framed."""
    record, visits = moment.record, Counter[int]()
    for child in moment.branches:
        for place in move_places(record, board, child):
            visits[place] += moment.counts.visits[child]
    places, most = sorted(visits), max([FEW_VISITS, *visits.values()])
    shapes = []
    for place in places:
        (x, y), side = board.places[place], SHADE * sqrt(visits[place] / most)
        colour = "max" if record.sides[moment.branches[0]] == MAX_NODE else "min"
        for fill in (colour, "veil"):  # The veil makes it paler than any piece.
            shapes.append(Shape.rect(x - side / 2, y - side / 2, side, side, fill=fill, radius=side / 10))
    shapes += _pieces(board, picture, places)
    if moment.taken is not None:
        shapes += move_marks(record, board, moment.taken, width=0.08)
    return shapes
