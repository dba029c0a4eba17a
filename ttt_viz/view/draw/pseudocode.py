"""The pseudocode to show beside a search: the algorithm's own, fitted to the options that it ran with."""

from math import inf, isinf

from ...algorithms.description import CodeLine
from ...search.record.record import Record
from ...search.record.rows import CHANCE_NODE, EVALUATED, HIT, PLAYER_KINDS, RULE_NODE, SOLVED

FUNCTIONS = {"max": "max_value", "min": "min_value", "chance": "exp_value"}  # For each kind of node.
OTHER_TIE_RULE = str.maketrans("≥>≤<", ">≥<≤")


def pseudocode(record: Record) -> dict[str, list[CodeLine]]:
    """The lines of value(), under the key "value", and under each kind of node the lines of its function."""
    algorithm, kinds = record.algorithm, record.rows.kinds
    if algorithm.mover_signs:
        return {"value": _negamax(record)}
    listings = {kind: _with_options(record, algorithm.functions.get(name, [])) for kind, name in FUNCTIONS.items()}
    averages = algorithm.averages_min or CHANCE_NODE in kinds
    is_called = {"max": True, "min": not algorithm.averages_min, "chance": averages}
    called = [name for kind, name in FUNCTIONS.items() if listings[kind] and is_called[kind]]
    if algorithm.general:
        listings |= dict.fromkeys(PLAYER_KINDS, listings["max"])
    if RULE_NODE in kinds:
        listings["rule"] = _rule_value(has_window=len(algorithm.window) == 2)
        called.append("rule_value")
    value = [CodeLine(f"value({', '.join(['state', *algorithm.window])}):"), *_base_cases(record)]
    value.append(CodeLine(f"  return {' or '.join(called[:3])}"))
    if len(called) > 3:
        value.append(CodeLine(f"    or {' or '.join(called[3:])}"))
    return {"value": value, **listings}


def _negamax(record: Record) -> list[CodeLine]:
    """Negamax's one function."""
    heading, *body = _with_options(record, record.algorithm.functions["negamax"])
    kinds = record.rows.kinds
    if any(kinds[child] == kind for node, kind in enumerate(kinds) for child in record.rows.children(node)):
        call = next(i for i, line in enumerate(body) if "call" in line.keys)
        body.insert(call + 1, CodeLine("      (no − or swap for an extra turn)"))
    return [heading, *_base_cases(record), *body]


def _base_cases(record: Record) -> list[CodeLine]:
    """A line for each way in which this search treats a state before it tries any move."""
    rows, extensions = record.rows, set(record.rows.extended.values())
    whose = "mover's " if record.summary.mover_signs else ""
    utility = "utility, less delay" if record.summary.cost else "utility"
    lines = [  # Whether the line applies, its key, and its text.
        (HIT in rows.kinds, "hit", "  if cached: return that"),
        (SOLVED in rows.kinds, "solved", "  if solved: look it up"),
        (True, "terminal", f"  if terminal: return {whose}{utility}"),
        ("singular" in extensions, "singular", "  if one move stands out: go on"),
        ("quiescence" in extensions, "quiescence", "  if not quiet: try noisy moves"),
        (EVALUATED in rows.kinds, "evaluated", f"  if at limit: return {whose}estimate"),
        (bool(rows.dropped), "drop", "  keep the best-looking moves"),
    ]
    return [CodeLine(text, (key,)) for applies, key, text in lines if applies]


def _rule_value(has_window: bool) -> list[CodeLine]:
    """The function of a node that a rule of the user's own decides. It needs every child's exact value."""
    arguments = "child, −∞, +∞" if has_window else "child"
    return [
        CodeLine("rule_value(state):"),
        CodeLine("  values = []", ("start",)),
        CodeLine("  for each child of state:"),
        CodeLine(f"    add value({arguments})", ("call",)),
        CodeLine("  return rule(values)", ("return",)),
    ]


def _with_options(record: Record, lines: list[CodeLine]) -> list[CodeLine]:
    """One of the algorithm's functions, with its test for a cutoff as the search's options made it."""
    if record.algorithm.one_player and isinf(record.rows.betas[0]) and inf not in record.rows.values:
        return [line for line in lines if "test" not in line.keys]  # No upper bound was given.
    if record.summary.prune_ties or not record.algorithm.prunes:
        return lines
    return [line._replace(text=line.text.translate(OTHER_TIE_RULE)) for line in lines]
