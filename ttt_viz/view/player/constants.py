"""The constants and sentences that Python shares with the JavaScript. tools/bundle.py writes js/constants.js from them.

The names of buttons and fields stand with the controls that they name.
"""

from math import inf, nan
from typing import Any

from ...core.text import number
from ...search.record import codes, rows
from ..draw import position, scene, sentences, symbols, vertices
from . import payload

# Of the data that Python hands the JavaScript. A widget's saved state may hold data of another version.
PAYLOAD_VERSION = 4
PHONE = 600  # Pixels. A player that is narrower is laid out for a phone, as in css/player.css.

MESSAGES = {
    "folded": "folded below {plies} to keep this page small",
    "timeline": "The whole search: time across, depth down. Click or drag to go there.",
    "number_line": "The window of the current node, on a number line",
    "all_right": "Every answer agrees with the search.",
    "no_number": "Write a number first.",
    "right": "Right.",
    "wrong": "Wrong.",
    "answer": "The answer is “{answer}”.",
    "predicted": "You predicted {right} of {all}.",
    "predicted_with_hints": "You predicted {right} of {all}, with {hints}.",
    "edit_by_keys": "Or click one. The arrow keys go from node to node, and Esc leaves.",
    "reordered": "To move a child, set Order to “as given”.",
    "solving": "Solving for hints… {positions}",
    "no_search_yet": "After each move of the engine, its search is reported here.",
    "disconnected": "Disconnected: the kernel has stopped or restarted. Run the cell again.",
    "no_answer": "The kernel does not answer. If it is not busy, run the cell again.",
    "skip": "To skip to the end: hold ▸",
    "skip_long": "To skip to the end: hold ▸, or rock ◂ ▸ three times quickly",
    "next_slide": "Next or previous slide, past any steps",
}


def _from(module: object, names: str) -> dict[str, Any]:
    return {name: getattr(module, name) for name in names.split()}


CONSTANTS: dict[str, Any] = {
    **_from(rows, "MAX_NODE CHANCE_NODE HIT RULE_NODE"),
    "KINDS": (*rows.KINDS, "stub"),
    "PLAYER_NODES": list(rows.PLAYER_NODES),
    "CHOICE_KINDS": sorted(rows.CHOICE_KINDS),
    "INNER_KINDS": sorted(rows.INNER_KINDS),
    **_from(vertices, "STUB"),
    **_from(codes, "EVENTS ENTER LEAF CACHE_HIT IMPROVE NARROW_ALPHA NARROW_BETA CUTOFF RETURN DROP RESEARCH STOP"),
    **_from(codes, "BOUNDS LOWER UPPER UNPROVEN LABELS BOUND_UNIT ON_TIE EARLY"),
    "UNKNOWN": number(nan),
    "INFINITIES": (number(-inf), number(inf)),
    "FIRST_V": {"max": number(-inf), "min": number(inf), "chance": number(0)},
    **_from(symbols, "CHARACTER WIDE NARROW"),
    **_from(position, "MARK"),
    **_from(payload, "LINE_LENGTH"),
    "PHONE": PHONE,
    **_from(scene, "MOVE_AT MOVE_REACH SLASH_AT SLASH_WITH_MOVE_AT"),
    **_from(sentences, "WORDS MAX_LISTED ORDINALS ORDINAL_ENDINGS BOARD_NOTES WAITING WAITS FILM_COLUMNS"),
    "MESSAGES": MESSAGES,
}
