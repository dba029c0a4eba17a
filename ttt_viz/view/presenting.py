"""Check the options of `show()` against the searches that are shown, and make a Presentation of them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from ..core.game import Path
from ..core.text import brief
from ..search.record.appearance import UnsearchedNode
from ..search.record.events import Node
from ..search.record.mcts import MCTSRecord
from ..search.record.record import Record
from ..search.record.snapshot import checked_step
from .draw.presentation import Notes, Place, Presentation
from .draw.style import check_style
from .draw.svg import printable
from .mcts import Child
from .player.playback import Playback

MAX_NOTE, MAX_CAPTION = 120, 400  # Characters.


def presented(playback: Playback, steps: Any, style: Any, notes: Any, captions: Any) -> Presentation:
    """The playback's presentation, with each option of `show()` that is not None in place of its own."""
    base, sides, length = playback.presentation, playback.records, playback.length()
    if steps is not None:
        base = replace(base, steps=steps if is_all_or_key(steps) else _checked_steps(steps, length))
    if style is not None:
        check_style(style)
        base = replace(base, style=style)
    if notes is not None:
        if not isinstance(notes, Mapping):
            raise ValueError(f"notes must be a dict, such as {{'B': 'text'}}, not {brief(notes)}.")
        base = replace(base, notes=_notes_by_side(notes, sides))
    if captions is not None:
        if not isinstance(captions, Mapping):
            raise ValueError(f"captions must be a dict, such as {{17: 'text'}}, not {brief(captions)}.")
        by_step = {checked_step(step, length): _captions_by_side(text, len(sides)) for step, text in captions.items()}
        base = replace(base, captions=by_step)
    return base


def is_all_or_key(steps: Any) -> bool:
    """Whether `steps` is "all" or "key", as against a list of steps. Anything else is a ValueError."""
    if isinstance(steps, str) and steps in ("all", "key"):
        return True
    if isinstance(steps, str | bytes) or not isinstance(steps, Iterable):
        raise ValueError(f'steps must be "all", "key" or a list of steps, not {brief(steps)}.')
    return False


def _checked_steps(steps: Iterable[Any], length: int) -> tuple[int, ...]:
    """The steps in order, each once."""
    enough = 2 * length + 1000  # An endless iterator must not hang.
    chosen = {checked_step(step, length) for step in islice(steps, enough)}
    if not chosen:
        raise ValueError("steps is empty. Pass at least one step.")
    return tuple(sorted(chosen))


def _checked_text(what: str, text: Any, max_length: int) -> str:
    if not isinstance(text, str):
        raise ValueError(f"{what} must be text, not {brief(text)}.")
    if len(text) > max_length:
        raise ValueError(f"{what} may have {max_length} characters, and {brief(text)} has {len(text):,}. Shorten it.")
    return printable(text)


def _captions_by_side(given: Any, sides: int) -> tuple[str | None, ...]:
    """One step's captions. A single text replaces those of both sides. A pair has a text, or None, for each side."""
    if sides == 2 and isinstance(given, tuple | list) and len(given) == 2:
        return tuple(None if text is None else _checked_text("a caption", text, MAX_CAPTION) for text in given)
    return _checked_text("a caption", given, MAX_CAPTION), ""


def _notes_by_side(notes: Mapping[Any, Any], records: Sequence[Record | MCTSRecord]) -> tuple[Notes, ...]:
    """The user's {node: text}, as {place: text} for each side. Notes on the same node become the lines of one."""
    sides: tuple[dict[Place, str], ...] = ({}, {})
    for node, given in notes.items():
        text = _checked_text("a note", given, MAX_NOTE)
        if not text.strip():
            raise ValueError(f"the note for {brief(node)} is empty. Leave it out.")
        places_by_side = [list(_places(record, node)) for record in records]
        if not any(places_by_side):
            first = records[0]
            example = tuple(first.moves[1:2]) if isinstance(first, MCTSRecord) else first.rows.moves[0][:1]
            raise ValueError(
                f"no node in the picture is called {brief(node)}. Give a node's name, or the moves that lead to it "
                f"as a tuple: () is the root, and {example or (0,)!r} its first child."
            )
        for side, places in zip(sides, places_by_side, strict=False):
            for place in places:
                side[place] = f"{side[place]}\n{text}" if place in side else text
    return sides


def _places(record: Record | MCTSRecord, node: Any) -> Iterator[Place]:
    """The place of every visit to a node that is given by its name, by a tuple of moves, or as an object."""
    if isinstance(node, Node):
        node = node.path
    elif isinstance(node, Child):
        node = (node.move,)
    if isinstance(record, MCTSRecord):
        yield from ((each,) for each in _mcts_nodes(record, node))
    elif isinstance(node, tuple):
        for root in record.rows.roots():
            yield from _places_at_path(record, root, node)
    elif isinstance(node, str) and node:
        yield from _places_with_name(record, node)


def _mcts_nodes(record: MCTSRecord, name_or_path: Any) -> list[int]:
    """The nodes that have this name, or that this tuple of moves leads to. A move may also be given by its label."""
    names, labels = record.appearance.names, record.appearance.labels
    if not isinstance(name_or_path, tuple):
        return [node for node, name in enumerate(names) if name and name == name_or_path]
    found = [0]
    for move in name_or_path:
        below = (child for parent in found for child in record.children[parent])
        found = [node for node in below if move == record.moves[node] or (labels[node] and move == labels[node])]
    return found


def _places_with_name(record: Record, name: str) -> Iterator[Place]:
    def among_unsearched(subtree: UnsearchedNode, place: Place) -> Iterator[Place]:
        if subtree.name == name:
            yield place
        for index, child in enumerate(subtree.children):
            yield from among_unsearched(child, (*place, index))

    appearance = record.appearance
    infos = {index for index, info in enumerate(appearance.infos) if info.name == name}
    if infos:
        yield from ((node,) for node, info in enumerate(appearance.info_of) if info in infos)
    for parent, subtrees in appearance.unsearched.items():
        for index, subtree in enumerate(subtrees, start=len(record.rows.children(parent))):
            yield from among_unsearched(subtree, (parent, index))


def _places_at_path(record: Record, node: int, path: Path) -> Iterator[Place]:
    """The places that `path` leads to from a node of the rows. A move may also be given by its label."""
    if not path:
        yield (node,)
        return
    move, rest = path[0], path[1:]
    moves, children = record.rows.moves[node], record.rows.children(node)
    unsearched = record.appearance.unsearched.get(node, ())
    if not moves:  # The node lies at the depth limit, or is a leaf.
        yield from _unsearched_at_path(record, unsearched, (node,), path)
    indices = [index for index, each in enumerate(moves) if each == move]
    if not indices:
        indices = [index for index, label in enumerate(record.appearance.move_labels(node)) if label and label == move]
    for index in indices:
        if index < len(children):
            yield from _places_at_path(record, children[index], rest)
        elif not rest:
            yield node, index
        elif unsearched:
            yield from _unsearched_at_path(record, unsearched[index - len(children)].children, (node, index), rest)


def _unsearched_at_path(
    record: Record, children: Sequence[UnsearchedNode], parent: Place, path: Path
) -> Iterator[Place]:
    """The places that `path` leads to from a parent whose children were never entered.

    Only an explicit tree has such children. There, a move is its edge's label, or its index if the edge has none.
    """
    move, rest = path[0], path[1:]
    for index, child in enumerate(children):
        from_left = len(children) - 1 - index if record.summary.right_to_left else index
        matches = str(move) == child.move if child.move else move == from_left
        if matches and rest:
            yield from _unsearched_at_path(record, child.children, (*parent, index), rest)
        elif matches:
            yield (*parent, index)
