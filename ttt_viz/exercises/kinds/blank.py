"""The tree as a question. It is laid out from a search with no pruning, so its spacing gives nothing away."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from ...core.board import Shape
from ...search.record.rows import TERMINAL
from ...view.draw.layout import Layout, arrangements, heightened
from ...view.draw.looks import looks
from ...view.draw.scene import Scene, tree_scene
from ...view.draw.style import Style
from ...view.draw.symbols import PRINTED, PROJECTED, Sizes
from ...view.player.payload import board_to_json, tree_to_json
from ..question import Field
from ..worked_tree import WorkedTree
from .places import MARK, places_of

ON_A_SCREEN = PROJECTED._replace(spoken=24, tight=False)  # The edges are long enough to be tapped.


def blank_layout(worked: WorkedTree, style: Style, fields: Sequence[Field], sizes: Sizes) -> Layout:
    """Where the nodes of the question stand, with room for these fields."""
    record, vertices = worked.whole_in(style)
    window = worked.description.window if any(field.part == "alpha" for field in fields) else ()
    plain = Style(shapes=style.shapes, windows=False)  # The other notations are for a search that has been worked.
    # With bounds or a depth limit, the answers have numbers that the whole tree lacks, and they need room too.
    needs_room = (worked.bounds or worked.depth) and any(field.part == "value" for field in fields)
    later = worked.record if needs_room else None
    return next(arrangements(record, vertices, plain, sizes, later, window))


def blank_picture(worked: WorkedTree, style: Style, fields: Sequence[Field]) -> dict[str, Any]:
    """The tree for a screen, and where its fields lie."""
    layout = blank_layout(worked, style, fields, ON_A_SCREEN)
    has_labels = any(vertex.move or vertex.chance for vertex in layout.vertices)
    if has_labels and any(field.part == "edge" for field in fields):
        plies = max(vertex.ply for vertex in layout.vertices)
        layout = heightened(layout, layout.height + MARK * plies)  # An edge holds its move, its slash and its mark.
    if any(field.part == "read" for field in fields):  # The square under a leaf's board would pass for its switch.
        layout.symbols[TERMINAL] = replace(layout.symbols[TERMINAL], badge=())
    places = places_of(layout, fields)
    rights = (max(place["target"].right, place["mark"][0] + MARK) for place in places.values())
    bottoms = (max(place["target"].bottom, place["mark"][1] + MARK) for place in places.values())
    return {
        "tree": tree_to_json(layout),
        "board": board_to_json(worked.whole_in(style)[0].appearance.board, coordinates=()),
        "width": max([layout.width, *rights]),
        "height": max([layout.height, *bottoms]),
        "writing": layout.sizes.note,
        "places": places,
        "labels": {"move 0": "Best move"},
    }


def blank_scene(worked: WorkedTree, style: Style, fields: Sequence[Field], struck: bool, height: float) -> Scene:
    """The tree for paper, with values only at its leaves. With `struck`, the edges that are pruned are crossed out."""
    record, sizes = worked.whole_in(style)[0], PRINTED.times(style.size)
    if style.windows == "history":  # A student writes each new α and β beside the old one.
        sizes = sizes._replace(spoken=1.6 * sizes.spoken)
    layout = heightened(blank_layout(worked, style, fields, sizes), height)
    shown = looks(record, layout)
    for field in fields:
        if struck and field.cutoff is not None:
            shown[field.vertex] = replace(shown[field.vertex], status="pruned", edge="pruned", slashed=True)
    scene = tree_scene(record, layout, shown)
    scene.shapes.extend(shape for field in fields for shape in _place_to_write(layout, field))
    return replace(scene, description=f"{worked.description.title} exercise. {_in_words(worked)}", style=style)


def _in_words(worked: WorkedTree) -> str:
    """The tree for a screen reader: "A leads to B, C. B leads to the leaf 3, the leaf 12." """
    inner = ((vertex, here.children) for vertex, here in enumerate(worked.vertices) if here.children)
    return " ".join(f"{worked.name(vertex)} leads to {', '.join(map(worked.name, below))}." for vertex, below in inner)


def _place_to_write(layout: Layout, field: Field) -> Iterator[Shape]:
    """A line for a field that has no node to be written in: for α or β, or for the value under a board."""
    place = layout.vertices[field.vertex]
    symbol = layout.symbols[place.kind]
    right = place.x + symbol.width / 2
    if field.part in ("alpha", "beta"):
        letter, y = ("α", place.y - 18) if field.part == "alpha" else ("β", place.y + 14)
        yield Shape.label(right + 5, y, letter, layout.sizes.note, anchor="start")
        yield Shape.line((right + 18, y + 9), (right + layout.window_width + 4, y + 9), stroke="muted", width=1)
    elif field.part == "value" and symbol.board and not place.value:
        y = place.y + symbol.bottom
        yield Shape.line((right - symbol.room, y), (right, y), stroke="muted", width=1)
