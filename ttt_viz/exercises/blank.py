"""The tree as a question. It is laid out from a search with no pruning, so its spacing gives nothing away."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ..search.record.snapshot import Snapshot
from ..view.draw.layout import Layout, arrangements
from ..view.draw.looks import looks, without_spotlight
from ..view.draw.scene import Scene, tree_scene
from ..view.draw.style import DEFAULT_STYLE
from ..view.draw.symbols import PRINTED, PROJECTED, Sizes
from ..view.draw.vertices import chosen_part
from .exercise import Exercise

ON_A_SCREEN = PROJECTED._replace(spoken=24, tight=False)  # The edges are long enough to be tapped.


def blank_layout(exercise: Exercise, windows: bool, sizes: Sizes = PRINTED) -> Layout:
    """Where the nodes of the question stand. With `windows`, there is room for α and β beside them."""
    return next(_blank_layouts(exercise, windows, sizes))


def predicted_layouts(exercise: Exercise) -> list[Layout]:
    """The arrangements that predict mode chooses among, as the player does."""
    blanks = _blank_layouts(exercise, exercise.prunes, ON_A_SCREEN._replace(spoken=PROJECTED.spoken))
    return [searched_layout(exercise, blank) for blank in blanks]


def _blank_layouts(exercise: Exercise, windows: bool, sizes: Sizes) -> Iterator[Layout]:
    record, vertices = exercise.whole
    window = exercise.description.window if windows else ()
    # With bounds or a depth limit, the solution has numbers that the whole tree lacks, and they need room too.
    solution = exercise.record if (exercise.bounds or exercise.depth) and not exercise.has_unknowns else None
    return arrangements(record, vertices, DEFAULT_STYLE, sizes, solution, window)


def blank_scene(exercise: Exercise, layout: Layout, struck: Iterable[int] = ()) -> Scene:
    """The tree with values only at its leaves. The edges above the vertices in `struck` are crossed out."""
    record, _ = exercise.whole
    shown = looks(record, layout)
    for index in struck:
        shown[index] = replace(shown[index], status="pruned", edge="pruned", slashed=True)
    scene = tree_scene(record, layout, shown)
    return replace(scene, description=f"{exercise.title} exercise. The tree is {exercise.tree.to_list()}.")


def searched_layout(exercise: Exercise, blank: Layout) -> Layout:
    """The layout of the recorded search, with each node where it stands in the blank tree."""

    def in_order(vertex: int) -> Iterator[int]:
        yield vertex
        for child in exercise.children_in_order(vertex):
            yield from in_order(child)

    pairs = zip(chosen_part(exercise.record, 0, None), (blank.vertices[vertex] for vertex in in_order(0)), strict=True)
    return replace(blank, vertices=[replace(vertex, x=twin.x, y=twin.y, info=twin.info) for vertex, twin in pairs])


def solved_scene(exercise: Exercise, blank: Layout) -> Scene:
    """The finished search, with no node singled out as the current one."""
    record, layout = exercise.record, searched_layout(exercise, blank)
    return tree_scene(record, layout, without_spotlight(looks(record, layout, Snapshot(record.steps))))
