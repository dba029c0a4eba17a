"""The tree as a question. It is laid out from a search with no pruning, so its spacing gives nothing away."""

from dataclasses import replace

from ..draw.layout import Layout, lay_out
from ..draw.scene import Scene, tree_scene
from ..draw.vertices import chosen_part
from ..record.snapshot import Snapshot
from ..results.trace import record_of
from .exercise import Exercise


def blank_layout(exercise: Exercise, windows: bool) -> Layout:
    """With `windows`, there is room for α and β beside every MAX and MIN node."""
    record = record_of(exercise.unpruned)
    return lay_out(record, chosen_part(record, 0, None), window=exercise.description.window if windows else None)


def blank_scene(exercise: Exercise, layout: Layout) -> Scene:
    """Only the leaves have values."""
    scene = tree_scene(record_of(exercise.unpruned), layout, None)
    return replace(
        scene, description=f"{exercise.record.summary.title} exercise. The tree is {exercise.tree.to_list()}."
    )


def searched_layout(exercise: Exercise, blank: Layout) -> Layout:
    """The search's own vertices, standing where the blank tree's do."""
    pairs = zip(chosen_part(exercise.record, 0, None), blank.vertices, strict=True)
    return replace(blank, vertices=[replace(vertex, x=twin.x, y=twin.y) for vertex, twin in pairs])


def solved_scene(exercise: Exercise, blank: Layout) -> Scene:
    """The finished search, with no node singled out as the current one."""
    return tree_scene(
        exercise.record, searched_layout(exercise, blank), Snapshot(exercise.record.steps), spotlight=False
    )
