"""An exercise as a page asks it: a sheet to fill in, with nothing of its key."""

import json
from dataclasses import asdict, replace
from hashlib import sha256
from typing import Any

from ..view.draw.mcts.stills import EM
from ..view.player.payload import tree_to_json
from .blank import ON_A_SCREEN, blank_layout
from .exercise import Exercise
from .key import Item, asked
from .mcts import MCTSExercise
from .unknown_key import asked_of_unknowns


def fingerprint(data: Any) -> str:
    """A short name that is the same for the same data, in every release."""
    return sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]


def items_of(exercise: Exercise) -> list[Item]:
    """What a sheet asks."""
    return asked_of_unknowns(exercise) if exercise.has_unknowns else asked(exercise)


def rule_of(exercise: Exercise | MCTSExercise) -> str:
    """What stands beside the title."""
    if isinstance(exercise, MCTSExercise):
        return f"{exercise.record.details[0]} · the rollout: {exercise.ending}"
    details = [detail for detail in exercise.options.details() if "ties" not in detail]
    return " · ".join(filter(None, (exercise.tie_rule, *details)))


def moves_of(exercise: Exercise) -> list[int]:
    """The children of the root that the student chooses among."""
    return exercise.vertices[0].children if exercise.chooses(0) and not exercise.has_unknowns else []


def question_of(exercise: Exercise | MCTSExercise) -> dict[str, Any]:
    """The `TreeQuestion` or `CountsQuestion` of js/types.d.ts, but for its name and points."""
    sheet = _counts_question(exercise) if isinstance(exercise, MCTSExercise) else _tree_question(exercise)
    return {"title": exercise.title, "rule": rule_of(exercise), **sheet}


def _tree_question(exercise: Exercise) -> dict[str, Any]:
    # From left to right, since in a round of deepening the search's own order is a part of the answer.
    items = items_of(replace(exercise, first_line=()) if exercise.first_line else exercise)
    return {
        "mode": "exam",
        "tree": tree_to_json(blank_layout(exercise, exercise.windows, ON_A_SCREEN)),
        "task": _task(exercise, items),
        "prunes": exercise.prunes or exercise.has_unknowns,
        "moves": [(str(child), exercise.move_name(child)) for child in moves_of(exercise)],
        "fields": [{"part": item.part, "vertex": item.vertex, "about": item.about} for item in items],
        "players": exercise.tree._players,
        "unknown": (exercise.tree._unknowns[0].name or "x") if exercise.has_unknowns else "",
    }


def _counts_question(exercise: MCTSExercise) -> dict[str, Any]:
    record, scene, edges = exercise.record, exercise.scene(False), exercise.edges()
    nodes = [
        {"name": name, "about": exercise.counts(node).about, "edge": edges.get(node, [])}
        | {"path": record.path(node) if node in edges else []}  # The new node's would give the answer away.
        for node, name in enumerate(exercise.names)
    ]
    return {
        "mode": "selection",
        "task": exercise.rules,
        "description": scene.description,
        "width": scene.width,
        "height": scene.height,
        "writing": EM,
        "shapes": list(map(asdict, scene.shapes)),
        "nodes": nodes,
        "leaves": sorted(exercise.leaves, key=lambda node: edges[node][-1]),
    }


def _task(exercise: Exercise, items: list[Item]) -> str:
    text = (
        "Search from left to right. " * (exercise.prunes or exercise.has_unknowns) + f"{exercise.conventions} ".lstrip()
    )
    if items[0].part == "edge" and exercise.has_unknowns:
        return f"{text}Click or tap each leaf that some values of the unknowns would prune."
    if exercise.has_unknowns:
        x = exercise.tree._unknowns[0].name or "x"
        return f"{text}Of equal moves, the first is chosen. Write each range as in 2 < {x} ≤ 5."
    text += "Write in each node the value that it returns"
    text += ", and beside it α and β on entering it." if exercise.windows else "."
    text += " Click or tap each edge that is pruned." * exercise.prunes
    text += " Give averages as fractions, or to two decimals." * exercise.description.averages_min
    return text + " Then choose the best move." * exercise.chooses(0)
