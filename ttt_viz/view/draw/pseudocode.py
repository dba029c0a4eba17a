"""The pseudocode to show beside a search: the algorithm's own, fitted to the options that it ran with."""

from math import inf, isinf

from ...algorithms.description import CodeLine
from ...search.record.record import Record
from ...search.record.rows import CHANCE_NODE, EVALUATED, HIT, PLAYER_KINDS, RULE_NODE, SOLVED

FUNCTIONS = {"max": "max_value", "min": "min_value", "chance": "exp_value"}  # For each kind of node.
OTHER_TIE_RULE = str.maketrans("≥>≤<", ">≥<≤")


def pseudocode(record: Record) -> dict[str, list[CodeLine]]:
    """value(), with a line for each thing that happens in this search, and the function for each kind of node."""
    algorithm, rows = record.algorithm, record.rows
    own = {kind: _fitted(record, algorithm.functions.get(name, [])) for kind, name in FUNCTIONS.items()}
    averages = algorithm.averages_min or CHANCE_NODE in rows.kinds
    called = [name for kind, name in FUNCTIONS.items() if own[kind] and (averages or kind != "chance")]
    if algorithm.averages_min and "min_value" in called:
        called.remove("min_value")
    if algorithm.general:
        own |= dict.fromkeys(PLAYER_KINDS, own["max"])
    if RULE_NODE in rows.kinds:
        own["rule"], called = _rule_value(len(algorithm.window) == 2), [*called, "rule_value"]
    extensions = set(rows.extended.values())
    lines = [
        (True, "", f"value({', '.join(['state', *algorithm.window])}):"),
        (HIT in rows.kinds, "hit", "  if cached: return that"),
        (SOLVED in rows.kinds, "solved", "  if solved: look it up"),
        (True, "terminal", f"  if terminal: return utility{', less delay' * bool(record.summary.cost)}"),
        ("singular" in extensions, "singular", "  if one move stands out: go on"),
        ("quiescence" in extensions, "quiescence", "  if not quiet: try noisy moves"),
        (EVALUATED in rows.kinds, "evaluated", "  if at limit: return estimate"),
        (bool(rows.dropped), "drop", "  keep the best-looking moves"),
        (True, "", f"  return {' / '.join(called[:3])}"),
        (len(called) > 3, "", f"    / {' / '.join(called[3:])}"),
    ]
    return {"value": [CodeLine(text, tuple(key.split())) for applies, key, text in lines if applies], **own}


def _rule_value(has_window: bool) -> list[CodeLine]:
    return [
        CodeLine("rule_value(state):"),
        CodeLine("  values = []", ("start",)),
        CodeLine("  for each child of state:"),
        CodeLine(f"    add value(child{', −∞, +∞' * has_window})", ("call",)),
        CodeLine("  return rule(values)", ("return",)),
    ]


def _fitted(record: Record, lines: list[CodeLine]) -> list[CodeLine]:
    if record.algorithm.one_player and isinf(record.rows.betas[0]) and inf not in record.rows.values:
        return [line for line in lines if "test" not in line.keys]  # No upper bound was given.
    if record.summary.prune_ties or not record.algorithm.prunes:
        return lines
    return [line._replace(text=line.text.translate(OTHER_TIE_RULE)) for line in lines]
