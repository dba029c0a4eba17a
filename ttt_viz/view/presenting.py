"""The options of `show()`: checking them against the searches."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from ..core.game import Path
from ..core.text import brief
from ..search.record.appearance import UnsearchedNode
from ..search.record.events import Node
from ..search.record.record import Record
from .draw.presentation import Notes, Place, Presentation
from .draw.stills import checked_step
from .draw.style import Style
from .draw.svg import printable

MAX_NOTE, MAX_CAPTION = 120, 400  # Characters.


class Finder(NamedTuple):
    """How to find the nodes of one search."""

    places: Callable[[Any], Iterable[Place]]  # Every visit to the node that has this name, or that these moves lead to.
    example: Path  # The root's first child.


def finder_of(record: Record) -> Finder:
    """That of a depth-first search."""
    return Finder(partial(_places, record), record.rows.moves[0][:1])


def presented(
    base: Presentation, sides: Sequence[Finder], length: int, steps: Any, style: Any, notes: Any, captions: Any
) -> Presentation:
    """`base`, with whichever options are given in place of its own. The slider has `length` steps."""
    if steps is not None:
        base = replace(base, steps=steps if is_named(steps) else _listed(steps, length))
    if style is not None:
        if not isinstance(style, Style):
            raise ValueError(f"style must be a tv.Style, such as tv.Style(size=1.25), not {brief(style)}.")
        base = replace(base, style=style)
    if notes is not None:
        base = replace(base, notes=_pinned(_mapping("notes", notes, "{'B': 'text'}"), sides))
    if captions is not None:
        given = _mapping("captions", captions, "{17: 'text'}").items()
        base = replace(base, captions={checked_step(at, length): _captions(text, len(sides)) for at, text in given})
    return base


def is_named(steps: Any) -> bool:
    """Whether `steps` is "all" or "key", as against a list of steps. Anything else is a ValueError."""
    if isinstance(steps, str) and steps in ("all", "key"):
        return True
    if isinstance(steps, str | bytes) or not isinstance(steps, Iterable):
        raise ValueError(f'steps must be "all", "key" or a list of steps, not {brief(steps)}.')
    return False


def _listed(steps: Iterable[Any], length: int) -> tuple[int, ...]:
    if not (chosen := {checked_step(step, length) for step in islice(steps, 2 * length + 1000)}):
        raise ValueError("steps is empty. Pass at least one step.")
    return tuple(sorted(chosen))


def _mapping(name: str, given: Any, example: str) -> Mapping[Any, Any]:
    if not isinstance(given, Mapping):
        raise ValueError(f"{name} must be a dict, such as {example}, not {brief(given)}.")
    return given


def _text(what: str, text: Any, most: int) -> str:
    if not isinstance(text, str):
        raise ValueError(f"{what} must be text, not {brief(text)}.")
    if len(text) > most:
        raise ValueError(f"{what} may have {most} characters, and {brief(text)} has {len(text):,}. Shorten it.")
    return printable(text)


def _captions(given: Any, sides: int) -> tuple[str | None, ...]:
    """One text replaces the captions of both sides of a comparison. A pair has one for each, or None to keep ours."""
    if sides == 2 and isinstance(given, tuple | list) and len(given) == 2:
        return tuple(None if text is None else _text("a caption", text, MAX_CAPTION) for text in given)
    return _text("a caption", given, MAX_CAPTION), ""


def _pinned(notes: Mapping[Any, Any], finders: Sequence[Finder]) -> tuple[Notes, ...]:
    sides: tuple[dict[Place, str], ...] = ({}, {})
    for node, text in notes.items():
        if not _text("a note", text, MAX_NOTE).strip():
            raise ValueError(f"the note for {brief(node)} is empty. Leave it out.")
        found = [list(finder.places(node.path if isinstance(node, Node) else node)) for finder in finders]
        if not any(found):
            raise ValueError(
                f"no node in the picture is called {brief(node)}. Give a node's name, or the moves that lead to it "
                f"as a tuple: () is the root, and {finders[0].example or (0,)!r} its first child."
            )
        for side, places in zip(sides, found, strict=False):
            for place in places:
                side[place] = "\n".join(filter(None, (side.get(place), printable(text))))
    return sides


def _places(record: Record, node: Any) -> Iterator[Place]:
    appearance = record.appearance
    if isinstance(node, tuple):
        for root in record.rows.roots():
            yield from _follow(record, root, node)
    elif isinstance(node, str) and node:
        named = {index for index, info in enumerate(appearance.infos) if info.name == node}
        yield from ((row,) for row, index in enumerate(appearance.info_of if named else ()) if index in named)
        for parent, subtrees in appearance.unsearched.items():
            for index, subtree in enumerate(subtrees, len(record.rows.children(parent))):
                yield from _named(subtree, (parent, index), node)


def _named(subtree: UnsearchedNode, place: Place, name: str) -> Iterator[Place]:
    if subtree.name == name:
        yield place
    for index, child in enumerate(subtree.children):
        yield from _named(child, (*place, index), name)


def _follow(record: Record, node: int, path: Path) -> Iterator[Place]:
    if not path:
        yield (node,)
        return
    children, unsearched = record.rows.children(node), record.appearance.unsearched.get(node, ())
    if not record.rows.moves[node]:  # It lies at the depth limit.
        yield from _below(unsearched, (node,), path)
    indices = [index for index, move in enumerate(record.rows.moves[node]) if move == path[0]]
    labelled = (index for index, label in enumerate(record.appearance.move_labels(node)) if label and label == path[0])
    for index in indices or labelled:
        if index < len(children):
            yield from _follow(record, children[index], path[1:])
        elif len(path) == 1:
            yield node, index
        elif unsearched:
            yield from _below(unsearched[index - len(children)].children, (node, index), path[1:])


def _below(subtrees: Sequence[UnsearchedNode], place: Place, path: Path) -> Iterator[Place]:
    """In an explicit tree, a move is its edge's label, or else its index."""
    for index, subtree in enumerate(subtrees):
        if (str(path[0]) == subtree.move) if subtree.move else path[0] == index:
            yield from _below(subtree.children, (*place, index), path[1:]) if path[1:] else [(*place, index)]
