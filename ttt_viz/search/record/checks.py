"""Whether the parts of a record that came from a file fit together. Whatever reads a record relies on it."""

from collections.abc import Iterator, Sequence, Sized
from itertools import pairwise
from math import isnan

from ...core.board import Board, Shape
from ...core.limits import MAX_NODES, MAX_PLAYERS, MAX_PLIES
from .appearance import MAX_UNSEARCHED, Appearance, UnsearchedNode
from .codecs import Damage
from .record import Record
from .rows import (
    CHANCE_NODE,
    CHOICE_KINDS,
    HIT,
    INNER_KINDS,
    KINDS,
    LEAF_KINDS,
    MAX_NODE,
    MIN_NODE,
    PLAYER_NODES,
    RULE_NODE,
    STATE_KINDS,
    Rows,
    Summary,
)

MAX_MOVES = 100 * MAX_NODES  # Of all nodes together, followed or not.
POINTS = {"rect": (2, 2), "circle": (1, 1), "text": (1, 1), "line": (2, 10_000), "polygon": (2, 10_000)}


def check_record(record: Record) -> None:
    """Raise `Damage` if anything does not fit."""
    _check_columns(record.rows, record.appearance)
    _check_tree(record.rows)
    _check_notes(record.rows)
    _check_summary(record.summary, record.rows)
    _check_appearance(record.appearance, record.rows)
    _check_values(record)
    if not record.algorithm.watched:
        _check_search(record.summary, record.rows)


def check_references(indices: Sequence[int], things: Sized, place: str, least: int = 0) -> None:
    """Raise `Damage` if an index points outside `things`."""
    fit = not indices or (least <= min(indices) and max(indices) < len(things))
    require(fit, place, "points to something that is not there")


def require(holds: object, place: str, problem: str) -> None:
    """Raise `Damage` unless the condition holds."""
    if not holds:
        raise Damage(problem, place)


def _check_columns(rows: Rows, appearance: Appearance) -> None:
    require(len(rows), "rows", "has no nodes")
    columns: list[Sized] = [rows.alphas, rows.betas, rows.values, rows.ends, rows.moves]
    columns += appearance.info_of, appearance.labels_of
    if rows.source:
        columns += rows.source.entered, rows.source.left
        check_references(rows.source.entered + rows.source.left, rows.source.lines, "rows.source", least=-1)
    require(all(len(column) == len(rows) for column in columns), "rows", "has columns of different lengths")
    check_references(rows.kinds, KINDS, "rows.kinds")
    require(sum(map(len, rows.moves)) <= MAX_MOVES, "rows", f"has more than {MAX_MOVES:,} moves")


def _check_tree(rows: Rows) -> None:
    """Subtrees nest, are not too deep, and have no more children than moves."""
    above: list[tuple[int, int]] = []
    parent_end = moves_left = len(rows)
    for node, (kind, end, moves) in enumerate(zip(rows.kinds, rows.ends, rows.moves, strict=True)):
        while node == parent_end:
            parent_end, moves_left = above.pop()
        moves_left -= 1
        if not node < end <= parent_end or moves_left < 0 or (moves and kind not in INNER_KINDS):
            raise Damage(f"is not a tree, at node {node:,}", "rows")
        if end > node + 1:
            if len(above) == MAX_PLIES:
                raise Damage(f"goes deeper than {MAX_PLIES} plies", "rows")
            above.append((parent_end, moves_left))
            parent_end, moves_left = end, len(moves)


def _check_notes(rows: Rows) -> None:
    """What only a few nodes have belongs to nodes of the right kind."""

    def is_a(node: int, *kinds: int) -> bool:
        return node < len(rows) and rows.kinds[node] in kinds

    for node, chances in rows.probabilities.items():
        fits = is_a(node, CHANCE_NODE) and len(chances) == len(rows.moves[node])
        require(fits and abs(sum(chances) - 1) < 0.001, "rows.probabilities", "does not fit its node")
    for node, source in rows.sources.items():
        fits = is_a(node, HIT) and source < node and rows.ends[source] <= node
        require(fits, "rows.sources", "should lead from a hit to a node that finished before it")
    for node, lost in rows.dropped.items():
        fits = is_a(node, MAX_NODE, MIN_NODE) and 0 < lost <= len(rows.skipped(node))
        require(fits, "rows.dropped", "does not fit its node")
    for node in rows.extended:
        require(is_a(node, MAX_NODE, MIN_NODE) and node not in rows.dropped, "rows.extended", "does not fit")
    for node in rows.left_early:
        require(is_a(node, MAX_NODE, MIN_NODE, RULE_NODE), "rows.left_early", "does not fit its node")
    if rows.researches:
        _check_researches(rows)
    if rows.unfinished:
        last_path = rows.lineage(len(rows) - 1)[0]
        is_path = tuple(sorted(rows.unfinished)) == last_path[: len(rows.unfinished)]
        require(is_path, "rows.unfinished", "should be a path from the last root")


def _check_researches(rows: Rows) -> None:
    """Each follows a sibling that made the same move, below a player's node."""
    fitting = {
        child
        for node, kind in enumerate(rows.kinds)
        if kind in CHOICE_KINDS
        for child, (before, move) in zip(rows.children(node)[1:], pairwise(rows.moves[node]), strict=False)
        if child in rows.researches and repr(before) == repr(move)
    }
    require(fitting == rows.researches, "rows.researches", "should each repeat the move of the sibling before")


def _check_summary(summary: Summary, rows: Rows) -> None:
    require(summary.stopped or not rows.unfinished, "summary.stopped", "should say why the search stopped")
    require(len(rows.roots()) <= MAX_PLIES, "rows", f"has more than {MAX_PLIES} roots")
    require(len(summary.line) <= MAX_PLIES, "summary.line", f"is longer than {MAX_PLIES} plies")


def _check_values(record: Record) -> None:
    """Tuples and players' nodes belong to a general game, and bounds to an algorithm that takes them."""
    summary, rows, appearance, general = record.summary, record.rows, record.appearance, record.algorithm.general
    players = len(appearance.players)
    require(2 <= players <= (MAX_PLAYERS if general else 2), "scenery.players", "should name each player")
    unsearched = [node for subtrees in appearance.unsearched.values() for node in _every(subtrees)]
    kinds = {*rows.kinds, *(node.kind for node in unsearched)}
    kinds |= {kind for previews in appearance.previews.values() for kind, _ in previews}
    own = PLAYER_NODES[:players] if general else (MAX_NODE, MIN_NODE)
    require((kinds & CHOICE_KINDS).issubset(own), "rows.kinds", "has a player that the search has not")
    values = [summary.value, *(done.value for done in summary.iterations), *(node.value for node in unsearched)]
    for value in (*values, *rows.utilities):
        fits = value is None or (len(value) == players and general if isinstance(value, tuple) else not general)
        require(fits, "rows.utilities", "should have a number for each player of a general game, and of no other")
    if general:
        indices = {*range(len(rows.utilities))}
        fits = bool(indices) and all(value in indices or isnan(value) for value in rows.values)
        require(fits and not (rows.researches or rows.dropped), "rows.values", "should be indices of the utilities")
    ordered = summary.bounds is not None and summary.bounds[0] < summary.bounds[1]
    require(ordered if record.algorithm.bounded else not summary.bounds, "summary.bounds", "do not fit the algorithm")


def _every(subtrees: tuple[UnsearchedNode, ...]) -> Iterator[UnsearchedNode]:
    for subtree in subtrees:
        yield subtree
        yield from _every(subtree.children)


def _check_search(summary: Summary, rows: Rows) -> None:
    """What holds for our own searches. Of a watched function, less is known."""
    roots = len(summary.iterations) + bool(rows.unfinished) if summary.iterations else 1
    fits = len(rows.roots()) == roots and 0 not in rows.unfinished
    require(fits, "summary.iterations", "does not match the roots of the tree")
    require(not rows.left_early, "rows.left_early", "belongs to a watched search")
    hits = rows.kinds.count(HIT)
    leaves = sum(map(rows.kinds.count, LEAF_KINDS))
    counted = summary.stats._replace(nodes=len(rows), leaves=leaves, hits=hits)
    require(summary.stats == counted, "summary.stats", "does not match the tree")
    require(len(rows.sources) == hits, "rows.sources", "leaves out a hit")
    is_known = isinstance(summary.value, tuple) or (summary.value is not None and not isnan(summary.value))
    require(is_known, "summary.value", "should be a number")
    require(not any(map(isnan, rows.alphas + rows.betas)), "rows", "has a window that is not known")
    require(sum(map(isnan, rows.values)) == len(rows.unfinished), "rows.values", "has one that is not known")
    for node, kind in enumerate(rows.kinds):
        if kind in INNER_KINDS and rows.ends[node] == node + 1:
            stopped_here = node in rows.unfinished and rows.moves[node]
            require(stopped_here, "rows", f"gives node {node:,} no children")


def _check_appearance(appearance: Appearance, rows: Rows) -> None:
    check_references(appearance.info_of, appearance.infos, "scenery.face_of")
    check_references(appearance.labels_of, appearance.label_lists, "scenery.menu_of")
    labelled = list(map(len, map(appearance.label_lists.__getitem__, appearance.labels_of))) == list(
        map(len, rows.moves)
    )
    require(labelled, "scenery.menus", "should have a label for each move")
    phrased = all(label in appearance.phrases for labels in appearance.label_lists for label in labels)
    require(phrased, "scenery.phrases", "should have a phrase for each label")
    places = len(appearance.board.places) if appearance.board else 0
    require(all(len(info.picture) == places for info in appearance.infos), "scenery.pictures", "do not fit the board")
    if appearance.board:
        check_board(appearance.board, appearance.coordinates)
    require(appearance.explicit or not appearance.unsearched, "scenery.ghosts", "belong to explicit trees only")
    size = sum(1 for subtrees in appearance.unsearched.values() for _ in _every(subtrees))
    require(size <= MAX_UNSEARCHED, "scenery.ghosts", "are too many")
    for node, subtrees in appearance.unsearched.items():
        fits = node < len(rows) and (not rows.moves[node] or len(subtrees) == len(rows.skipped(node)))
        require(fits, "scenery.ghosts", "should stand for the moves that were not followed")
    for node, previews in appearance.previews.items():
        fits = node < len(rows) and len(previews) == len(rows.skipped(node))
        known = all(kind in STATE_KINDS and info < len(appearance.infos) for kind, info in previews)
        require(fits and known, "scenery.previews", "should stand for the moves that were not followed")


def check_board(board: Board, coordinates: tuple[Shape, ...]) -> None:
    """Each shape must have as many points as its form takes."""
    for shapes in (board.background, coordinates, *board.pieces.values()):
        for shape in shapes:
            least, most = POINTS[shape.form]
            fits = least <= len(shape.points) <= most
            require(fits, "scenery.board", f"has a {shape.form} with {len(shape.points)} points")
