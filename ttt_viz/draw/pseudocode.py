"""The pseudocode of each algorithm. Every line has a key, by which a caption points at it."""

from math import inf, isinf

from ..record.appearance import Record
from ..record.rows import CHANCE_NODE, EVALUATED, HIT, SOLVED

Listing = list[tuple[str, str]]


def pseudocode(record: Record) -> dict[str, Listing]:
    """value(), with a line for each thing that happens in this search, and the function for each kind of node."""
    algorithm, rows = record.summary.algorithm, record.rows
    extra = {"alphabeta": ", α, β", "max_search": ", best"}.get(algorithm, "")
    functions = {
        "max_search": ["max_value"],
        "expectimax": ["max_value", "exp_value"],
    }.get(algorithm, ["max_value", "min_value"])
    if CHANCE_NODE in rows.kinds and "exp_value" not in functions:
        functions = [*functions, "exp_value"]
    extensions = set(rows.extended.values())
    lines = [
        (True, "", f"value(state{extra}):"),
        (HIT in rows.kinds, "hit", "  if cached: return that"),
        (SOLVED in rows.kinds, "solved", "  if solved: look it up"),
        (True, "terminal", "  if terminal: return utility"),
        ("singular" in extensions, "singular", "  if one move stands out: go on"),
        ("quiescence" in extensions, "quiescence", "  if not quiet: try noisy moves"),
        (EVALUATED in rows.kinds, "evaluated", "  if at limit: return estimate"),
        (bool(rows.dropped), "drop", "  keep the best-looking moves"),
        (True, "dispatch", f"  return {' / '.join(functions)}"),
    ]
    return {
        "value": [(key, text) for applies, key, text in lines if applies],
        "max": _choice(record, "max", extra),
        "min": _choice(record, "min", extra),
        "chance": [
            ("", "exp_value(state):"),
            ("start", "  v = 0"),
            ("", "  for each child, with chance p:"),
            ("call", f"    v += p × value(child{ {'alphabeta': ', −∞, +∞'}.get(algorithm, '') })"),
            ("return", "  return v"),
        ],
    }


def _choice(record: Record, best: str, extra: str) -> Listing:
    maximises, ties = best == "max", record.summary.prune_ties
    pruning: Listing = []
    if record.summary.algorithm == "alphabeta":
        test = ("≥ β" if ties else "> β") if maximises else ("≤ α" if ties else "< α")
        own = "α" if maximises else "β"
        pruning = [("test", f"    if v {test}: return v"), ("narrow", f"    {own} = {best}({own}, v)")]
    elif record.summary.algorithm == "max_search":
        pruning = [("test", "    if v ≥ upper bound: return v"), ("narrow", "    best = max(best, v)")]
        if isinf(record.rows.betas[0]) and inf not in record.rows.values:  # No upper bound was given.
            del pruning[0]
    return [
        ("", f"{best}_value(state{extra}):"),
        ("start", f"  v = {'−∞' if maximises else '+∞'}"),
        ("", "  for each child of state:"),
        ("call", f"    v = {best}(v, value(child{extra}))"),
        *pruning,
        ("return", "  return v"),
    ]
