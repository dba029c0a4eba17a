"""Whether the fields of a file fit together. Whatever reads a record relies on that, and does not check again.

schema.py has already checked each field by itself. The messages name fields as the file does.
"""

from collections.abc import Iterable, Iterator, Sequence, Sized
from itertools import chain
from math import isfinite, isnan
from typing import Any

from ...core.limits import MAX_COUNTED, MAX_NODES, MAX_PLAYERS, MAX_PLIES, MAX_ROLLOUT
from .appearance import MAX_UNSEARCHED, Appearance, UnsearchedNode
from .mcts import MCTSRecord
from .record import Record, Saved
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
    TERMINAL,
    Rows,
    Summary,
    is_complete,
)
from .schema import Damage, MCTSIterations, MCTSNodes

MAX_MOVES = 100 * MAX_NODES  # Of all nodes together, followed or not.
MAX_SELECTIONS = 10 * MAX_NODES  # The edges that all iterations of a Monte Carlo search follow together.


def require(holds: object, problem: str) -> None:
    """Raise `Damage` with this message unless the condition holds."""
    if not holds:
        raise Damage(problem)


def check_references(indices: Sequence[int], things: Sized, place: str, least: int = 0) -> None:
    """Raise `Damage` if an index is below `least`, or past the end of `things`."""
    if indices and not (least <= min(indices) and max(indices) < len(things)):
        raise Damage(f"{place} points to something that is not there")


# A depth-first search


def check_record(record: Record) -> None:
    """Raise `Damage` if anything in a depth-first search does not fit. Each check relies on those before it."""
    _check_columns(record.max_rows, record.appearance)
    _check_tree(record.max_rows)
    _check_special_nodes(record.max_rows)
    _check_summary(record.summary, record.max_rows)
    _check_appearance(record.appearance, record.max_rows)
    _check_players(record)
    if not record.algorithm.watched:
        _check_own_search(record.summary, record.max_rows)
    if record.saved or (record.saved is not None and not is_complete(record.summary, record.max_rows)):
        require(not record.algorithm.watched, "saved does not belong to a watched search")
        _check_saved(record.saved, record.max_rows)


def _check_columns(rows: Rows, appearance: Appearance) -> None:
    require(len(rows), "rows has no nodes")
    columns: list[Sized] = [rows.alphas, rows.betas, rows.values, rows.ends, rows.moves]
    columns += [appearance.info_of, appearance.labels_of]
    if rows.source:
        columns += [rows.source.entered, rows.source.left]
        check_references(rows.source.entered + rows.source.left, rows.source.lines, "rows.source", least=-1)
    require(all(len(column) == len(rows) for column in columns), "rows has columns of different lengths")
    check_references(rows.kinds, KINDS, "rows.kinds")
    require(sum(map(len, rows.moves)) <= MAX_MOVES, f"rows has more than {MAX_MOVES:,} moves")


def _check_tree(rows: Rows) -> None:
    """Subtrees nest, are not too deep, and have no more children than moves."""
    # Where the parent's subtree ends, and how many of its moves have no child yet. The stack has its ancestors' too.
    parent_end = moves_left = len(rows)
    stack: list[tuple[int, int]] = []
    for node, (kind, end, moves) in enumerate(zip(rows.kinds, rows.ends, rows.moves, strict=True)):
        while node == parent_end:
            parent_end, moves_left = stack.pop()
        moves_left -= 1
        if not node < end <= parent_end or moves_left < 0 or (moves and kind not in INNER_KINDS):
            raise Damage(f"rows is not a tree, at node {node:,}")
        if end > node + 1:
            if len(stack) == MAX_PLIES:
                raise Damage(f"rows goes deeper than {MAX_PLIES} plies")
            stack.append((parent_end, moves_left))
            parent_end, moves_left = end, len(moves)


def _check_special_nodes(rows: Rows) -> None:
    """The tables and sets that name only a few nodes name nodes of the right kind."""

    def is_a(node: int, *kinds: int) -> bool:
        return node < len(rows) and rows.kinds[node] in kinds

    for node, chances in rows.probabilities.items():
        fits = is_a(node, CHANCE_NODE) and len(chances) == len(rows.moves[node])
        require(fits and abs(sum(chances) - 1) < 0.001, "rows.probabilities does not fit its node")
    for node, source in rows.sources.items():
        fits = is_a(node, HIT) and source < node and rows.ends[source] <= node
        require(fits, "rows.sources should lead from a hit to a node that finished before it")
    for node, dropped in rows.dropped.items():
        fits = is_a(node, MAX_NODE, MIN_NODE) and 0 < dropped <= len(rows.skipped(node))
        require(fits, "rows.dropped does not fit its node")
    for node in rows.extended:
        require(is_a(node, MAX_NODE, MIN_NODE) and node not in rows.dropped, "rows.extended does not fit its node")
    for node in rows.left_early:
        require(is_a(node, MAX_NODE, MIN_NODE, RULE_NODE), "rows.left_early does not fit its node")
    if rows.researches:
        fits = rows.researches == set(_true_researches(rows))
        require(fits, "rows.researches should each repeat the move of the sibling before")
    if rows.unfinished:
        last_path, _ = rows.lineage(len(rows) - 1)
        is_path = tuple(sorted(rows.unfinished)) == last_path[: len(rows.unfinished)]
        require(is_path, "rows.unfinished should be a path from the last root")


def _true_researches(rows: Rows) -> Iterator[int]:
    """Those of `rows.researches` that are below a player's node, and follow a sibling that made the same move."""
    for node, kind in enumerate(rows.kinds):
        if kind in CHOICE_KINDS:
            moves = rows.moves[node]
            for index, child in enumerate(rows.children(node)):
                if index > 0 and child in rows.researches and repr(moves[index]) == repr(moves[index - 1]):
                    yield child


def _check_summary(summary: Summary, rows: Rows) -> None:
    require(summary.stopped or not rows.unfinished, "summary.stopped should say why the search stopped")
    require(len(rows.roots()) <= MAX_PLIES, f"rows has more than {MAX_PLIES} roots")
    require(len(summary.line) <= MAX_PLIES, f"summary.line is longer than {MAX_PLIES} plies")
    if summary.algorithm.bounded:
        require(summary.bounds and summary.bounds[0] < summary.bounds[1], "summary.bounds should have least < most")
    else:
        require(not summary.bounds, "summary.bounds do not fit the algorithm")


def _check_appearance(appearance: Appearance, rows: Rows) -> None:
    check_references(appearance.info_of, appearance.infos, "scenery.face_of")
    check_references(appearance.labels_of, appearance.label_lists, "scenery.menu_of")
    lengths = [len(labels) for labels in appearance.label_lists]
    label_counts = [lengths[index] for index in appearance.labels_of]
    require(label_counts == list(map(len, rows.moves)), "scenery.menus should have a label for each move")
    labels = set(chain.from_iterable(appearance.label_lists))
    require(labels.issubset(appearance.phrases), "scenery.phrases should have a phrase for each label")
    places = len(appearance.board.places) if appearance.board else 0
    require(all(len(info.picture) == places for info in appearance.infos), "scenery.pictures do not fit the board")

    require(appearance.explicit or not appearance.unsearched, "scenery.ghosts belong to explicit trees only")
    unsearched = _all_unsearched(appearance)
    require(len(unsearched) <= MAX_UNSEARCHED, "scenery.ghosts are too many")
    require(all(len(node.picture) in (0, places) for node in unsearched), "scenery.ghosts do not fit the board")
    for node, subtrees in appearance.unsearched.items():
        # A node at the depth limit has no moves in the rows, and may have any number of subtrees.
        fits = node < len(rows) and (not rows.moves[node] or len(subtrees) == len(rows.skipped(node)))
        require(fits, "scenery.ghosts should stand for the moves that were not followed")
    for node, previews in appearance.previews.items():
        fits = node < len(rows) and len(previews) == len(rows.skipped(node))
        known = all(kind in STATE_KINDS and info < len(appearance.infos) for kind, info in previews)
        require(fits and known, "scenery.previews should stand for the moves that were not followed")


def _all_unsearched(appearance: Appearance) -> list[UnsearchedNode]:
    """Every node that was never entered, at any depth."""
    nodes = list(chain.from_iterable(appearance.unsearched.values()))
    for node in nodes:  # The list grows as it is read.
        nodes.extend(node.children)
    return nodes


def _check_players(record: Record) -> None:
    """A zero-sum search has MAX, MIN and numbers. A general one has numbered players, and tuples of utilities."""
    summary, rows, appearance, general = record.summary, record.max_rows, record.appearance, record.algorithm.general
    players = len(appearance.players)
    require(2 <= players <= (MAX_PLAYERS if general else 2), "scenery.players should name each player")

    unsearched = _all_unsearched(appearance)
    kinds = set(rows.kinds) | {node.kind for node in unsearched}
    kinds |= {kind for previews in appearance.previews.values() for kind, _ in previews}
    allowed = PLAYER_NODES[:players] if general else (MAX_NODE, MIN_NODE)
    require((kinds & CHOICE_KINDS).issubset(allowed), "rows.kinds has a player that the search has not")

    def check_values(values: Iterable[Any], place: str) -> None:
        for value in values:
            if general:
                fits = value is None or (isinstance(value, tuple) and len(value) == players)
                require(fits, f"{place} should have a number for each player")
            else:
                require(not isinstance(value, tuple), f"{place} should have no list of numbers in a zero-sum search")

    check_values([summary.value], "summary.value")
    check_values([done.value for done in summary.iterations], "summary.iterations")
    check_values([node.value for node in unsearched], "scenery.ghosts")
    check_values(rows.utilities, "rows.utilities")
    if general:
        indices = set(range(len(rows.utilities)))
        are_indices = all(value in indices or isnan(value) for value in rows.values)
        require(indices and are_indices, "rows.values should be indices of the utilities")
        has_windows = any(map(isfinite, [*rows.alphas, *rows.betas]))
        require(not has_windows, "rows.alphas and rows.betas should be infinite in max-n")
        require(not rows.researches and not rows.dropped, "rows should have no researches or dropped moves in max-n")


def _check_own_search(summary: Summary, rows: Rows) -> None:
    """What holds for this package's algorithms. Of a watched function, less is known."""
    roots = len(summary.iterations) + bool(rows.unfinished) if summary.iterations else 1
    fits = len(rows.roots()) == roots and 0 not in rows.unfinished
    require(fits, "summary.iterations does not match the roots of the tree")
    require(not rows.left_early, "rows.left_early belongs to a watched search")
    hits = rows.kinds.count(HIT)
    leaves = sum(map(rows.kinds.count, LEAF_KINDS))
    counted = summary.stats._replace(nodes=len(rows), leaves=leaves, hits=hits)
    require(summary.stats == counted, "summary.stats does not match the tree")
    require(len(rows.sources) == hits, "rows.sources leaves out a hit")
    is_known = isinstance(summary.value, tuple) or (summary.value is not None and not isnan(summary.value))
    require(is_known, "summary.value should be a number")
    require(not any(map(isnan, rows.alphas + rows.betas)), "rows has a window that is not known")
    require(sum(map(isnan, rows.values)) == len(rows.unfinished), "rows.values has one that is not known")
    for node, kind in enumerate(rows.kinds):
        if kind in INNER_KINDS and rows.ends[node] == node + 1:
            stopped_here = node in rows.unfinished and rows.moves[node]
            require(stopped_here, f"rows gives node {node:,} no children")


def _check_saved(saved: Saved, rows: Rows) -> None:
    """Nodes are saved at the cutoffs and the cache hits, and at least one for each move that was cut."""
    dropping = {node: len(rows.skipped(node)) for node in rows.dropped.keys() - rows.unfinished}
    least = dict.fromkeys(rows.sources, 0) | rows.cuts() | dropping
    require(saved.keys() <= least.keys(), "saved should name only cutoffs and cache hits")
    if not rows.researches:  # Another visit may have searched what one left out.
        require(saved.keys() == least.keys(), "saved leaves out a cutoff or a cache hit")
        require(all(saved[node] >= least[node] for node in saved), "saved should have a node for each move cut")
    require(len(rows) + sum(saved.values()) <= MAX_COUNTED, "saved has too many nodes")


# A Monte Carlo tree search


def check_mcts_tree(nodes: MCTSNodes, iterations: MCTSIterations) -> None:
    """Raise `Damage` unless the nodes form a tree that these iterations grew. A record can then be built from them."""
    parents, indices, kinds, widths = nodes.parents.items, nodes.indices.items, nodes.kinds.items, nodes.widths.items
    lengths = {len(column) for column in (parents, indices, kinds, widths, nodes.moves.content)}
    require(len(lengths) == 1, "nodes should have columns of one length")
    require(parents and parents[0] == -1, "nodes.parents should start with the root")
    for kind, width in zip(kinds, widths, strict=True):
        require(kind <= TERMINAL and (kind == TERMINAL) == (width == 0), "nodes.kinds do not fit their moves")
    have_chances = set(nodes.chances.content.keys)
    edges = set()
    for node in range(1, len(parents)):
        parent, index = parents[node], indices[node]
        require(0 <= parent < node, "nodes.parents should come before their children")
        is_new = index < widths[parent] and (parent, index) not in edges
        require(is_new, "nodes.indices should each be another move of the parent")
        require((kinds[parent] == CHANCE_NODE) == (node in have_chances), "nodes.chances do not fit the tree")
        edges.add((parent, index))

    leaves = iterations.leaves.items
    fits = 0 < len(leaves) == len(iterations.utilities.items) == len(iterations.lengths.items)
    require(fits, "iterations should have columns of one length")
    size = 1  # Of the tree so far.
    for leaf in leaves:
        if leaf == size < len(kinds):
            size += 1
        else:
            is_over = leaf < size and kinds[leaf] == TERMINAL
            require(is_over, "iterations.leaves should each be the next node, or a finished game")
    require(size == len(kinds), "nodes should each be added by an iteration")


def check_mcts_record(record: MCTSRecord) -> None:
    """Raise `Damage` if the numbers or the pictures of a Monte Carlo search do not fit its tree."""
    least, most = record.bounds
    require(least < most and isfinite(float(most) - least), "search.bounds should be finite, with least < most")
    require(all(least <= each <= most for each in record.utilities), "iterations.utilities should be within bounds")
    require(max(record.lengths) <= MAX_ROLLOUT, f"iterations.lengths should be at most {MAX_ROLLOUT:,}")
    require(sum(record.plies[leaf] for leaf in record.leaves) <= MAX_SELECTIONS, "iterations are too many to replay")

    appearance = record.appearance
    lists = vars(appearance)
    for name in ("pictures", "names", "labels", "phrases", "movers"):
        require(len(lists[name]) == len(record.kinds), f"appearance.{name} should have an entry for each node")
    for name in ("rollouts", "lines", "endings"):
        require(len(lists[name]) == len(record.leaves), f"appearance.{name} should have an entry for each iteration")
    for pictures, line, length in zip(appearance.rollouts, appearance.lines, record.lengths, strict=True):
        is_whole = len(pictures) == len(line) == length
        is_last_alone = len(pictures) == min(1, length) and not line
        require(is_whole or is_last_alone, "appearance.rollouts should have a picture for each move, or the last alone")
    if appearance.board:
        sizes = {len(picture) for picture in chain(appearance.pictures, *appearance.rollouts)}
        require(sizes == {len(appearance.board.places)}, "appearance.pictures do not fit the board")
