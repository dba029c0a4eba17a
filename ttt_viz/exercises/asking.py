"""An exercise as a page asks it: a sheet to fill in, with nothing of its key."""

import json
from dataclasses import asdict, replace
from hashlib import sha256
from typing import Any

from ..games.trees import player_count
from ..view.draw.mcts.stills import EM
from ..view.player.payload import board_to_json, tree_to_json
from .blank import ON_A_SCREEN, blank_layout
from .exercise import Exercise
from .key import Item, asked
from .mcts import MCTSExercise
from .unknown_key import asked_of_unknowns


def fingerprint(data: Any) -> str:
    """A short name that is the same for the same data, in every release."""
    return sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]


def items_of(exercise: Exercise) -> list[Item]:
    """The items of the key that a page or a worksheet asks for."""
    return asked_of_unknowns(exercise) if exercise.has_unknowns else asked(exercise)


def subtitle_of(exercise: Exercise | MCTSExercise) -> str:
    """The search's options, as they stand beside the exercise's title."""
    if isinstance(exercise, MCTSExercise):
        return f"{exercise.record.details[0]} · the rollout: {exercise.ending}"
    details = list(exercise.options.details())
    if exercise.prunes:
        details[0] = exercise.tie_rule  # The first detail is the tie rule, which an exercise states in full.
    return " · ".join(details)


def moves_of(exercise: Exercise) -> list[int]:
    """The children of the root that the student chooses among."""
    return exercise.vertices[0].children if exercise.chooses(0) and not exercise.has_unknowns else []


def question_of(exercise: Exercise | MCTSExercise) -> dict[str, Any]:
    """The `TreeQuestion` or `CountsQuestion` of js/types.d.ts. The caller adds its name and points."""
    sheet = _counts_question(exercise) if isinstance(exercise, MCTSExercise) else _tree_question(exercise)
    return {"title": exercise.title, "rule": subtitle_of(exercise), **sheet}


def _tree_question(exercise: Exercise) -> dict[str, Any]:
    # From left to right, since in a round of deepening the search's own order is a part of the answer.
    items = items_of(replace(exercise, first_line=()) if exercise.first_line else exercise)
    return {
        "mode": "exam",
        "tree": tree_to_json(blank_layout(exercise, exercise.windows, ON_A_SCREEN)),
        "board": board_to_json(exercise.whole[0].appearance.board, coordinates=()),
        "task": _task(exercise, items),
        "prunes": exercise.prunes or exercise.has_unknowns,
        "moves": [(str(child), exercise.move_name(child)) for child in moves_of(exercise)],
        "fields": [{"part": item.part, "vertex": item.vertex, "about": item.about} for item in items],
        "players": player_count(exercise.tree),
        "unknown": exercise.unknown_name,
    }


def _counts_question(exercise: MCTSExercise) -> dict[str, Any]:
    record, scene, edges = exercise.record, exercise.scene(solved=False), exercise.edges()
    nodes = [
        {
            "name": name,
            "about": exercise.counts(node).about,
            "edge": edges.get(node, []),
            "path": record.path(node) if node in edges else [],  # The new node's path would give the answer away.
        }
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
    """The instructions above the sheet."""
    sentences = []
    if exercise.prunes or exercise.has_unknowns:
        sentences.append("Search from left to right.")
    if exercise.conventions:
        sentences.append(exercise.conventions)
    if exercise.has_unknowns and items[0].part == "edge":
        sentences.append("Click or tap each leaf that some values of the unknowns would prune.")
    elif exercise.has_unknowns:
        sentences.append("Of equal moves, the first is chosen.")
        sentences.append(f"Write each range as in 2 < {exercise.unknown_name} ≤ 5.")
    else:
        windows = ", and beside it α and β on entering it" if exercise.windows else ""
        sentences.append(f"Write in each node the value that it returns{windows}.")
        if exercise.prunes:
            sentences.append("Click or tap each edge that is pruned.")
        if exercise.description.averages_min:
            sentences.append("Give averages as fractions, or to two decimals.")
        if exercise.chooses(0):
            sentences.append("Then choose the best move.")
    return " ".join(sentences)
