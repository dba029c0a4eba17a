"""A record as the structs of a .json file, and back. Each `_save_x` here has a `_load_x` that undoes it."""

import sys
from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import count, repeat
from math import isfinite
from operator import add, sub
from typing import Any, TypeVar

from msgspec.structs import asdict

from ...algorithms import classes
from ...algorithms.description import WATCHED, Description
from ...core.board import Board, Shape
from ...core.game import Move
from ...core.text import brief
from . import schema
from .appearance import Appearance, StateInfo, UnsearchedNode
from .checks import check_mcts_record, check_mcts_tree, check_record, check_references, require
from .mcts import MCTSAppearance, MCTSRecord
from .record import Record, Saved
from .rows import STAND_PAT, STATE_KINDS, TERMINAL, Iteration, Rows, Source, Stats, Summary, is_complete
from .schema import Column, Damage, Packed, table

MAX_NESTING = 8  # Of the tuples in a move.

T = TypeVar("T")


def _make(cls: Callable[..., T], fields: Mapping[str, Any], **converted: Any) -> T:
    """A `cls` with these fields. Those that a file and a record hold in different forms are given `converted`."""
    return cls(**{**fields, **converted})


# A depth-first search


def save_trace(record: Record) -> schema.TraceFile:
    """The file that holds a depth-first search."""
    return schema.TraceFile(
        version=schema.VERSIONS[schema.TRACE],
        summary=_save_summary(record),
        rows=_save_rows(record.max_rows, record.appearance),
        scenery=_save_appearance(record.appearance),
        saved=None if record.saved is None or is_complete(record.summary, record.rows) else Packed(table(record.saved)),
    )


def load_trace(file: schema.TraceFile) -> Record:
    """The depth-first search in a file. Raises `Damage` if it is unsafe to replay."""
    appearance = _load_appearance(file.scenery)
    summary, rows = _load_summary(file.summary), _load_rows(file.rows)
    record = Record(summary, rows, lambda: appearance, lambda: _load_saved(file, summary, rows))
    check_record(record)
    return record


def _load_saved(file: schema.TraceFile, summary: Summary, rows: Rows) -> Saved | None:
    if file.saved:
        return dict(sorted(file.saved.content.as_dict().items()))
    return {} if is_complete(summary, rows) else None


def _save_summary(record: Record) -> schema.Summary:
    def save_move(move: Move) -> Any:
        return _save_move(move if _is_storable(move) else _label_of(move, record))

    summary = record.summary
    return _make(
        schema.Summary,
        vars(summary),
        prune_ties=bool(summary.prune_ties),
        value=_save_value(summary.value),
        line=[save_move(move) for move in summary.line],
        stats=schema.Stats(**summary.stats._asdict()),
        iterations=[
            schema.Iteration(done.depth, _save_value(done.value), save_move(done.move), done.nodes)
            for done in summary.iterations
        ],
        algorithm=summary.algorithm.name,
        bounds=_save_value(summary.bounds),
        cost=summary.cost or None,
    )


def _load_summary(saved: schema.Summary) -> Summary:
    place = "summary.iterations"
    iterations = [
        Iteration(done.depth, _load_value(done.value, place), _load_move(done.move, place), done.nodes)
        for done in saved.iterations
    ]
    return _make(
        Summary,
        asdict(saved),
        value=_load_value(saved.value, "summary.value"),
        line=tuple(_load_move(move, "summary.line") for move in saved.line),
        stats=Stats(**asdict(saved.stats)),
        iterations=tuple(iterations),
        algorithm=_algorithm_named(saved.algorithm),
        bounds=_load_value(saved.bounds, "summary.bounds"),
        cost=saved.cost or 0,
    )


def _algorithm_named(name: str) -> Description:
    if name == WATCHED.name:
        return WATCHED
    if name not in classes():
        raise ValueError(
            f"the file holds a search by {brief(name)}, which this ttt_viz does not know. Upgrade ttt_viz."
        )
    return classes()[name].description


def _save_rows(rows: Rows, appearance: Appearance) -> schema.Rows:
    move_lists, moves_of = _distinct_move_lists(rows, appearance)
    source = rows.source
    return schema.Rows(
        kinds=_column("B", rows.kinds),
        alphas=_column("d", rows.alphas),
        betas=_column("d", rows.betas),
        values=_column("d", rows.values),
        sizes=_column("I", map(sub, rows.ends, count())),
        move_lists=Packed(move_lists),
        moves_of=_column("I", moves_of),
        probabilities=Packed(table(rows.probabilities)),
        sources=Packed(table(rows.sources)),
        dropped=Packed(table(rows.dropped)),
        extended=Packed(table(rows.extended)),
        unfinished=sorted(rows.unfinished),
        source=schema.Source(source.lines, _column("i", source.entered), _column("i", source.left)) if source else None,
        researches=Packed(sorted(rows.researches)),
        utilities=Packed([_save_value(each) for each in rows.utilities]) if rows.utilities else None,
        left_early=Packed(sorted(rows.left_early)) if rows.left_early else None,
    )


def _load_rows(saved: schema.Rows) -> Rows:
    move_lists = [tuple(_load_move(move, "rows.move_lists") for move in moves) for moves in saved.move_lists.content]
    check_references(saved.moves_of.items, move_lists, "rows.moves_of")
    sizes, source = saved.sizes.items, saved.source
    require(max(sizes, default=0) <= len(sizes), "rows.sizes has a subtree that is larger than the tree")
    utilities = saved.utilities.content if saved.utilities else []
    return Rows(
        kinds=bytes(saved.kinds.items),
        alphas=saved.alphas.items,
        betas=saved.betas.items,
        values=saved.values.items,
        ends=array("I", map(add, sizes, count())),
        moves=[move_lists[index] for index in saved.moves_of.items],
        probabilities=saved.probabilities.content.as_dict(),
        sources=saved.sources.content.as_dict(),
        dropped=saved.dropped.content.as_dict(),
        extended=dict(saved.extended.content.as_dict()),
        unfinished=frozenset(saved.unfinished),
        source=Source(source.lines, tuple(source.entered.items), tuple(source.left.items)) if source else None,
        researches=frozenset(saved.researches.content),
        utilities=tuple(_load_value(each, "rows.utilities") for each in utilities),
        left_early=frozenset(saved.left_early.content if saved.left_early else ()),
    )


def _distinct_move_lists(rows: Rows, appearance: Appearance) -> tuple[list[list[Any]], Iterable[int]]:
    """Each list of moves once, ready for the file, and for every node the index of its list."""
    # Many nodes share one tuple of moves, so each tuple is converted once, at one of the nodes that have it.
    node_by_id = dict(zip(map(id, rows.moves), count()))
    move_lists: list[list[Any]] = []
    index_by_text: dict[str, int] = {}
    index_by_id: dict[int, int] = {}
    for tuple_id, node in node_by_id.items():
        moves = _save_moves(rows.moves[node], appearance.move_labels(node))
        text = repr(moves)  # 1, 1.0 and True are equal, but are not the same move.
        if text not in index_by_text:
            index_by_text[text] = len(move_lists)
            move_lists.append(moves)
        index_by_id[tuple_id] = index_by_text[text]
    return move_lists, map(index_by_id.__getitem__, map(id, rows.moves))


def _save_appearance(appearance: Appearance) -> schema.Scenery:
    infos = appearance.infos
    estimates = [info.estimate for info in infos]
    return schema.Scenery(
        game=str(appearance.game),
        players=tuple(map(str, appearance.players)),
        explicit=appearance.explicit,
        board=_save_board(appearance.board),
        pictures=Packed([str(info.picture) for info in infos]),
        names=Packed([str(info.name) for info in infos]),
        remarks=Packed([str(info.remark) for info in infos]),
        estimates=Packed(estimates) if any(estimates) else None,
        face_of=_column("I", appearance.info_of),
        menus=Packed(appearance.label_lists),
        menu_of=_column("I", appearance.labels_of),
        phrases=table(appearance.phrases),
        ghosts=table({node: list(_save_unsearched(below)) for node, below in appearance.unsearched.items()}),
        coordinates=_save_shapes(appearance.coordinates),
        previews=Packed(table(appearance.previews)),
    )


def _load_appearance(saved: schema.Scenery) -> Appearance:
    pictures, names, remarks = saved.pictures.content, saved.names.content, saved.remarks.content
    estimates = saved.estimates.content if saved.estimates else []
    require(
        len(pictures) == len(names) == len(remarks) == len(estimates or names),
        "scenery should have as many pictures as names, remarks and estimates",
    )
    return Appearance(
        game=saved.game,
        players=saved.players,
        explicit=saved.explicit,
        board=_load_board(saved.board),
        infos=list(map(StateInfo, pictures, names, remarks, estimates or repeat(""))),
        info_of=saved.face_of.items,
        label_lists=saved.menus.content,
        labels_of=saved.menu_of.items,
        phrases=saved.phrases.as_dict(),
        unsearched={node: _load_unsearched(ghosts) for node, ghosts in saved.ghosts.as_dict().items()},
        coordinates=_load_shapes(saved.coordinates),
        previews=saved.previews.content.as_dict(),
    )


def _save_unsearched(subtrees: tuple[UnsearchedNode, ...], ply: int = 0) -> Iterator[schema.Ghost]:
    for node in subtrees:
        fields = node._asdict()
        children = fields.pop("children")
        yield _make(schema.Ghost, fields, ply=ply, value=_save_value(node.value))
        yield from _save_unsearched(children, ply + 1)


def _load_unsearched(ghosts: list[schema.Ghost]) -> tuple[UnsearchedNode, ...]:
    """The list is read backward, so that a node's children are made before the node."""
    orphans: dict[int, list[UnsearchedNode]] = {}  # By ply, the nodes whose parent is still to come.
    for ghost in reversed(ghosts):
        children = tuple(reversed(orphans.pop(ghost.ply + 1, [])))
        require(ghost.kind in STATE_KINDS, "scenery.ghosts has a kind that no state can have")
        require(
            (ghost.kind == TERMINAL) == (ghost.value is not None or bool(ghost.unknown)) == (not children),
            "scenery.ghosts should each be a leaf with a value or an unknown, or a parent with neither",
        )
        require(max(orphans, default=0) <= ghost.ply, "scenery.ghosts should each be one ply above their children")
        fields = asdict(ghost)
        del fields["ply"]
        node = _make(UnsearchedNode, fields, value=_load_value(ghost.value, "scenery.ghosts"), children=children)
        orphans.setdefault(ghost.ply, []).append(node)
    require(set(orphans) == {0}, "scenery.ghosts should start at ply 0")
    return tuple(reversed(orphans[0]))


# A Monte Carlo tree search


def save_mcts(record: MCTSRecord) -> schema.MCTSFile:
    """The file that holds a Monte Carlo tree search."""
    appearance = record.appearance
    return schema.MCTSFile(
        version=schema.VERSIONS[schema.MCTS],
        search=schema.MCTSSearch(record.exploration, _save_value(record.bounds), record.details),
        nodes=schema.MCTSNodes(
            parents=_column("i", record.parents),
            indices=_column("I", record.indices),
            moves=Packed(_save_moves(record.moves, appearance.labels)),
            kinds=_column("B", record.kinds),
            widths=_column("I", record.widths),
            chances=Packed(table(record.chances)),
        ),
        iterations=schema.MCTSIterations(
            leaves=Column(record.leaves),
            utilities=Column(record.utilities),
            lengths=Column(record.lengths),
            cut_short=Packed(sorted(record.cut_short)),
        ),
        appearance=_make(
            schema.MCTSAppearance,
            {name: Packed(texts) for name, texts in vars(appearance).items() if isinstance(texts, list)},
            game=str(appearance.game),
            players=tuple(map(str, appearance.players)),
            board=_save_board(appearance.board),
            coordinates=_save_shapes(appearance.coordinates),
        ),
    )


def load_mcts(file: schema.MCTSFile) -> MCTSRecord:
    """The Monte Carlo tree search in a file. Raises `Damage` if it is unsafe to replay."""
    nodes, iterations = file.nodes, file.iterations
    check_mcts_tree(nodes, iterations)
    appearance = _load_mcts_appearance(file.appearance)
    record = MCTSRecord(
        exploration=file.search.exploration,
        bounds=_load_value(file.search.bounds, "search.bounds"),
        details=file.search.details,
        make_appearance=lambda: appearance,
        chances=nodes.chances.content.as_dict(),
        utilities=iterations.utilities.items,
        lengths=iterations.lengths.items,
        cut_short=set(iterations.cut_short.content),
    )
    for node, move in enumerate(nodes.moves.content):
        record.add_node(
            parent=nodes.parents.items[node],
            index=nodes.indices.items[node],
            move=_load_move(move, "nodes.moves"),
            kind=nodes.kinds.items[node],
            moves=range(nodes.widths.items[node]),
        )
    for leaf in iterations.leaves.items:
        record.add_iteration(leaf)
    check_mcts_record(record)
    return record


def _load_mcts_appearance(saved: schema.MCTSAppearance) -> MCTSAppearance:
    fields = {name: field.content if isinstance(field, Packed) else field for name, field in asdict(saved).items()}
    return _make(MCTSAppearance, fields, board=_load_board(saved.board), coordinates=_load_shapes(saved.coordinates))


# The parts that both kinds of search have


def _column(typecode: str, numbers: Iterable[Any]) -> Column[Any]:
    return Column(array(typecode, numbers))


def _save_board(board: Board | None) -> schema.Board | None:
    if board is None:
        return None
    pieces = table({str(character): _save_shapes(shapes) for character, shapes in board.pieces.items()})
    wins = {piece: list(map(list, lines)) for piece, lines in board.wins.items()}
    places, background = _points(board.places), _save_shapes(board.background)
    return schema.Board(board.width, board.height, places, background, pieces, wins, tuple(board.numerals))


def _load_board(saved: schema.Board | None) -> Board | None:
    if saved is None:
        return None
    pieces = {character: _load_shapes(shapes) for character, shapes in saved.pieces.as_dict().items()}
    background = _load_shapes(saved.background)
    return Board(saved.width, saved.height, saved.places, background, pieces, saved.wins, saved.numerals)


def _save_shapes(shapes: Iterable[Shape]) -> list[schema.Shape]:
    """A game's author made these, and may have given a number for a text, or 1 for True."""
    return [
        _make(
            schema.Shape,
            vars(shape),
            points=_points(shape.points),
            dashed=bool(shape.dashed),
            text=str(shape.text),
            bold=bool(shape.bold),
        )
        for shape in shapes
    ]


def _load_shapes(saved: list[schema.Shape]) -> tuple[Shape, ...]:
    return tuple(Shape(**asdict(shape)) for shape in saved)


def _points(points: Iterable[tuple[float, float]]) -> schema.Points:
    return tuple((x, y) for x, y in points)


def _save_value(value: Any) -> Any:
    """A number, a tuple of numbers or None, with words for the numbers that JSON lacks."""
    if isinstance(value, tuple | list):
        return [_save_value(part) for part in value]
    if value is None or type(value) is int:
        return value
    return float(value) if isfinite(value) else str(float(value))


def _load_value(saved: Any, place: str) -> Any:
    if isinstance(saved, tuple | list):
        return tuple(_load_value(part, place) for part in saved)
    if isinstance(saved, str):
        return float(saved)
    if saved is not None and abs(saved) > sys.float_info.max:
        raise Damage(f"{place} has a number that is too large")
    return saved


def _is_storable(move: Move, nesting: int = 0) -> bool:
    """Whether a file can hold the move itself. Any other move is saved as its label."""
    if isinstance(move, tuple):
        return nesting < MAX_NESTING and all(_is_storable(part, nesting + 1) for part in move)
    return move is None or move is STAND_PAT or isinstance(move, str | float) or hasattr(move, "__index__")


def _label_of(move: Move, record: Record) -> str:
    """The move's label, at the first node that has this move."""
    for node, moves in enumerate(record.rows.moves):
        if move in moves:
            return record.appearance.move_labels(node)[moves.index(move)]
    return str(move)


def _save_moves(moves: Iterable[Move], labels: Iterable[str]) -> list[Any]:
    return [_save_move(move) if _is_storable(move) else label for move, label in zip(moves, labels, strict=False)]


def _save_move(move: Move) -> Any:
    if isinstance(move, tuple):
        return [_save_move(part) for part in move]
    if move is STAND_PAT:
        return {"special": "stand pat"}
    if isinstance(move, float):
        return float(move) if isfinite(move) else {"special": str(float(move))}
    return move if move is None or isinstance(move, str | int) else move.__index__()


def _load_move(saved: Any, place: str, nesting: int = 0) -> Move:
    if not isinstance(saved, list | dict):
        return saved
    match saved:
        case list() if nesting < MAX_NESTING:
            return tuple(_load_move(part, place, nesting + 1) for part in saved)
        case {"special": "stand pat"}:
            return STAND_PAT
        case {"special": "inf" | "-inf" | "nan" as word}:
            return float(word)
    raise Damage(f"{place} has a move that is an unknown object, or is nested more than {MAX_NESTING} deep")
