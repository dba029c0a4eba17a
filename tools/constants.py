"""The constants and sentences that the JavaScript shares with Python, so that none is written down twice."""

from math import inf, nan
from typing import Any

from ttt_viz.core.board import WINNING_STROKE
from ttt_viz.core.text import number
from ttt_viz.exercises.marking import accepted, follow_through, marker, spelling
from ttt_viz.search.record import codes, rows
from ttt_viz.view.draw import position, savings_map, scene, sentences, svg, symbols, vertices
from ttt_viz.view.draw.layout import CUT_GAP
from ttt_viz.view.draw.mcts import bars, board, layout, tree
from ttt_viz.view.player import page, payload


def taken(module: object, names: str) -> dict[str, Any]:
    """The module's constants of these names."""
    return {name: getattr(module, name) for name in names.split()}


CONSTANTS = {
    **taken(rows, "MAX_NODE CHANCE_NODE TERMINAL HIT RULE_NODE"),
    "KINDS": (*rows.KINDS, "stub"),
    "PLAYER_NODES": list(rows.PLAYER_NODES),
    "CHOICE_KINDS": sorted(rows.CHOICE_KINDS),
    "INNER_KINDS": sorted(rows.INNER_KINDS),
    **taken(vertices, "STUB"),
    **taken(codes, "EVENTS ENTER LEAF CACHE_HIT IMPROVE NARROW_ALPHA NARROW_BETA CUTOFF RETURN DROP RESEARCH STOP"),
    **taken(codes, "BOUNDS LOWER UPPER UNPROVEN LABELS BOUND_UNIT ON_TIE EARLY"),
    "UNKNOWN": number(nan),
    "INFINITIES": (number(-inf), number(inf)),
    "FIRST_V": {"max": number(-inf), "min": number(inf), "chance": number(0)},
    **taken(symbols, "CHARACTER WIDE NARROW PILL_HEIGHT PILL_GAP PILL_PADDING"),
    **taken(position, "MARK"),
    **taken(svg, "BASELINE"),
    **taken(savings_map, "SMALL_BOARD"),
    "WINNING_STROKE": WINNING_STROKE,
    **taken(payload, "LINE_LENGTH"),
    **taken(page, "PHONE"),
    **taken(scene, "MOVE_AT MOVE_REACH SLASH_AT SLASH_WITH_MOVE_AT STRUCK_GAP"),
    "CUT_GAP": CUT_GAP,
    **taken(sentences, "HEADINGS TABLES WORDS MAX_LISTED ORDINALS ORDINAL_ENDINGS"),
    **taken(sentences, "BOARD_NOTES WAITING WAITS FILM_COLUMNS"),
}
# The lengths in the picture of a Monte Carlo tree search.
MEASURES = {
    **taken(layout, "SPOKEN HALF NAME PADDING GAP EDGE TRAIL MORE TOP FOOT LEAST_PITCH MOST_PITCH"),
    **taken(layout, "LEAST_SQUARE LEAST_BOARD MOST_BOARD THIN LEAST_VISITS SMALL_TREE"),
    **taken(tree, "LINE"),
    **taken(board, "SHADE FEW_VISITS"),
    **taken(bars, "HEADING LEAST_ROW MOST_ROW"),
}
# How the exercises read and mark an answer.
ANSWERS = {
    **taken(spelling, "LONGEST SPACE RAISED SYMBOLS READINGS WORDS AROUND_A_NUMBER SHAPES"),
    **taken(spelling, "VALUE VALUE_GROUPS NUMBER TUPLE SEPARATOR COUNTS INEQUALITY CONDITION FLIPPED"),
    **taken(spelling, "ZERO_DIVISOR LETTER SIZES CAUSES ADVICE"),
    **taken(accepted, "ROUNDING"),
    **taken(follow_through, "NOISE"),
    **taken(marker, "PRUNED UNANSWERED FALSE_CUT SLIPS"),
}
# Each generated module, by its path in ttt_viz/.
MODULES = {
    "view/player/js/constants.ts": CONSTANTS,
    "view/player/js/mcts/measures.ts": MEASURES,
    "exercises/js/constants.ts": ANSWERS,
}
