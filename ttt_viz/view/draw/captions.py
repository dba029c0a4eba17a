"""The sentence for a step: find its tags and slots, and fill in the templates of sentences.py.

The player's caption.js does the same, and a test checks that they agree.
"""

from itertools import pairwise
from math import inf, isinf, isnan
from typing import NamedTuple

from ...algorithms.description import MOVES_UNSEEN, ROOT_INFERRED, SKIPS_SYMMETRIC
from ...core.text import count, number
from ...search.record.codes import (
    BOUNDS,
    EARLY,
    EVENTS,
    IMPROVE,
    LOWER,
    ON_TIE,
    RESEARCH,
    STOP,
    UNPROVEN,
    bound_of,
    event_of,
)
from ...search.record.record import Record
from ...search.record.rows import (
    CHANCE_NODE,
    EVALUATED,
    HIT,
    INNER_KINDS,
    KINDS,
    MAX_NODE,
    MIN_NODE,
    PLAYER_NODES,
    RULE_NODE,
    STAND_PAT,
    TERMINAL,
    Stats,
    player_of,
)
from ...search.record.snapshot import Snapshot, progress_of
from ...search.record.steps import NOBODY
from .layout import interval_text
from .sentences import COUNTED, HEADINGS, MAX_LISTED, ORDINAL_ENDINGS, ORDINALS, TABLES, WORDS
from .vertices import probability


class Caption(NamedTuple):
    """A heading such as "Cutoff.", the text after it, and the key of the pseudocode's line."""

    heading: str
    text: str
    line: str

    def __str__(self) -> str:
        return f"{self.heading} {self.text}".strip()


def caption(record: Record, snapshot: Snapshot) -> Caption:
    """Say what happens at this step, and why."""
    slots = _slots(record, snapshot)
    tags = _tags(record, snapshot, slots)
    slots |= {key.capitalize(): text[:1].upper() + text[1:] for key, text in slots.items()}
    if slots["child"] == slots["child_label"]:
        slots["Child"] = slots["child"]  # A move stays as it was typed.
    heading, line = next(rule[1:] for rule in HEADINGS if tags.issuperset(rule[0].split()))
    chosen = (next((text for wanted, text in table if tags.issuperset(wanted.split())), "") for table in TABLES)
    return Caption(heading.format_map(slots), " ".join(filter(None, chosen)).format_map(slots), line)


def details_beside(title: str, record: Record, snapshot: Snapshot | None = None) -> list[str]:
    """The options that shaped the search, less those that its title names already."""
    details = [detail for detail in record.summary.details if detail not in title.split(", ")]
    return [*details, f"depth {_iteration(record, snapshot)}"] if snapshot and record.summary.iterations else details


def _iteration(record: Record, snapshot: Snapshot) -> int:
    return record.rows.roots().index(snapshot.path[0].node) + 1


def search_slots(record: Record) -> dict[str, str]:
    """The slots that are the same at every step of this search."""
    summary = record.summary
    least, most = map(number, summary.bounds or (-inf, inf))
    return {
        "hedge": WORDS["hedge"] if EVALUATED in record.rows.kinds else "",  # Values are then only estimates.
        "stopped": summary.stopped,
        "cost": number(summary.cost),
        "least": least,
        "most": most,
        "afterword": _afterword(record),
    }


def _afterword(record: Record) -> str:
    """What the last caption adds: the game's own value if moves had a cost, or why a quicker win was passed over."""
    summary, rows, algorithm, root = record.summary, record.rows, record.algorithm, record.rows.answer_root()
    value = rows.values[root]
    if summary.cost:
        return _word("uncharged", value=number(summary.value)) if value != summary.value else ""
    is_duel = rows.kinds[root] in (MAX_NODE, MIN_NODE) and not (algorithm.one_player or algorithm.watched)
    if not (is_duel and value and summary.bound == "exact") or record.appearance.explicit:
        return ""
    tied = [child for child in rows.children(root) if rows.values[child] == value and child not in rows.researches]
    end: int | None = root
    while end is not None and rows.kinds[end] in (MAX_NODE, MIN_NODE):
        end = progress_of(record.steps, end, len(record.steps) - 1).best
    ends_game = any(node is not None and rows.kinds[node] == TERMINAL for node in (end, *tied))
    if len(tied) < 2 or not ends_game:
        return ""
    if (value > 0) != (rows.kinds[root] == MAX_NODE):
        return WORDS["losses_tie"]
    return "" if rows.kinds[tied[0]] == TERMINAL else WORDS["wins_tie"]


def counted(record: Record) -> list[str]:
    """Which of the counts are worth showing."""
    total = record.summary.stats
    wanted = {"cutoffs": total.cutoffs or record.algorithm.prunes, "hits": total.hits}
    return [name for name in COUNTED if wanted.get(name, True)]


def tally(record: Record, counts: Stats) -> str:
    """The running counts: '7 visited · 4 leaves · 1 cutoff'."""
    return " · ".join(count(getattr(counts, name), *COUNTED[name]) for name in counted(record))


def search_tags(record: Record) -> list[str]:
    """The tags that every step of this search has."""
    algorithm = record.algorithm
    applies = {
        "watched": algorithm.watched,
        "prunes": algorithm.prunes,
        "null_windows": algorithm.probes,
        "one_player": algorithm.one_player,
        "deepening": record.summary.iterations,
        "guessing": record.rows.dropped,
        "general": algorithm.general,
        "bounded": algorithm.bounded,
        "skips_symmetric": SKIPS_SYMMETRIC in record.summary.details,
        "moves_unseen": MOVES_UNSEEN in record.summary.details,
        "inferred": ROOT_INFERRED in record.summary.details,
    }
    return [tag for tag, holds in applies.items() if holds]


def _tags(record: Record, snapshot: Snapshot, slots: dict[str, str]) -> set[str]:
    rows, steps, node, now = record.rows, snapshot.steps, snapshot.node, snapshot.path[-1]
    kind, cause = rows.kinds[node], steps.causes.get(node, NOBODY)
    parent = snapshot.path[-2] if len(snapshot.path) > 1 else None
    by_chance = parent is not None and rows.kinds[parent.node] == CHANCE_NODE
    closes = steps.closes[node] == snapshot.step and snapshot.step + 1 < len(steps)
    following = event_of(steps.codes[snapshot.step + 1]) if closes else None
    undecided = following == STOP and node in steps.probes
    unheeded = closes and following not in (IMPROVE, RESEARCH) and not undecided
    applies = {
        KINDS[kind]: kind != HIT,  # The tag "hit" is reserved for the event.
        "root": parent is None,
        "inner": kind in INNER_KINDS,
        "tie": snapshot.code & ON_TIE,
        "early": snapshot.code & EARLY,
        "again": node > 0,
        "probe": node in steps.probes,
        "research_visit": node in rows.researches,
        "by_max": parent and rows.kinds[parent.node] == MAX_NODE,
        "by_chance": by_chance,
        "by_rule": parent and rows.kinds[parent.node] == RULE_NODE,
        "tied": slots["offered"] == slots["own_held"],
        "charged": record.summary.cost and snapshot.value,
        "afterword": slots["afterword"] and node == rows.answer_root(),
        "certain": parent and len(rows.moves[parent.node]) == 1,
        "by_name": parent and record.appearance.info(parent.node).remark,
        "unproven_v": parent and parent.bound == UNPROVEN,
        "standing": snapshot.moves and snapshot.moves[-1] is STAND_PAT,
        "remark": record.appearance.info(node).remark,
        "unknown": isnan(snapshot.value),
        "infinite": isinf(snapshot.value),
        "first": isnan(now.previous),
        "cut": now.cut,
        "best": now.best is not None,
        "unexplained": node in steps.unexplained,
        "uncaused": cause == NOBODY,
        # A player's limit comes from the opponent, unless a probe by its own side or a chance node set it.
        "by_probe": cause != NOBODY and rows.kinds[cause] == kind,
        "from_chance": cause != NOBODY and rows.kinds[cause] == CHANCE_NODE,
        "ignored": unheeded and parent and not by_chance and not isnan(parent.v),
    }
    named = {EVENTS[event_of(snapshot.code)], BOUNDS[bound_of(snapshot.code)], *search_tags(record)}
    return named | {tag for tag, holds in applies.items() if holds}


def _word(key: str, **slots: object) -> str:
    return WORDS[key].format_map(slots)


def _slots(record: Record, snapshot: Snapshot) -> dict[str, str]:
    rows, appearance, node, now = record.rows, record.appearance, snapshot.node, snapshot.path[-1]
    parent = snapshot.path[-2] if len(snapshot.path) > 1 else None
    numbers, number = record.steps.numbers, record.steps.numbers.text
    name, value, dropped = appearance.info(node).name, number(snapshot.value), rows.dropped.get(node, 0)
    skipped = len(rows.skipped(node)) - dropped
    cause = snapshot.steps.causes.get(node, NOBODY)
    up = next((i for i, above in enumerate(reversed(snapshot.path)) if above.node == cause), 0)
    cause_name = appearance.info(cause).name if up and appearance.explicit else ""
    where = _word("at_root" if up == len(snapshot.path) - 1 else "one_up" if up == 1 else "up", n=up)
    return {
        "who": _mover(record, node),
        "other": _mover(record, cause) if up else "",
        "mover": _mover(record, parent.node) if parent else "",
        "this": _word("named_node", name=name) if name and appearance.explicit else _this(record, snapshot),
        "move": _phrase(record, parent.node, node) if parent else "",
        "chance": _chance(record, parent.node, node) if parent else "",
        "child": _phrase(record, node, now.child),
        "child_label": "" if now.child is None else appearance.move_labels(node)[rows.children(node).index(now.child)],
        "child_chance": _chance(record, node, now.child),
        "child_value": "" if now.child is None else number(rows.values[now.child]),
        "best": _phrase(record, node, now.best),
        "value": value,
        "worth": _word("lower" if bound_of(snapshot.code) == LOWER else "upper", value=value),
        "previous": number(now.previous),
        "held": number(parent.v) if parent else "",
        "alpha": number(now.alpha),
        "beta": number(now.beta),
        "skipped": _word("one_skipped" if skipped == 1 else "skipped", n=f"{skipped:,}"),
        "dropped": _word("one_dropped" if dropped == 1 else "dropped", n=f"{dropped:,}"),
        "where": _word("at_name", name=cause_name) if cause_name else where,
        "source": _source(record, node),
        "remark": appearance.info(node).remark,
        "depth": str(_iteration(record, snapshot)),
        "child_bound": ""
        if now.child is None
        else numbers.label(rows.values[now.child], snapshot.steps.bound(now.child)),
        "child_values": _listed([number(rows.values[child]) for child in rows.children(node)[: MAX_LISTED + 1]]),
        "interval": interval_text(record, now.interval) if now.interval else "",
        "own": _part(record, node, value),
        "own_before": _part(record, node, number(now.previous)),
        "offered": _part(record, parent.node, value) if parent else "",
        "own_held": _part(record, parent.node, number(parent.v)) if parent else "",
        **search_slots(record),
    }


def _listed(values: list[str]) -> str:
    return ", ".join(values) if len(values) <= MAX_LISTED else WORDS["many_values"]


def _part(record: Record, node: int, value: str) -> str:
    """Of a tuple, the utility of the player who moves at the node."""
    parts, player = value.strip("()").split(", "), player_of(record.rows.kinds[node])
    return parts[player] if record.rows.kinds[node] in PLAYER_NODES and len(parts) > 1 else ""


def _this(record: Record, snapshot: Snapshot) -> str:
    if len(snapshot.path) == 1:
        return WORDS["root"]
    return WORDS["node" if record.appearance.explicit else "position"]


def _phrase(record: Record, parent: int, child: int | None) -> str:
    """What to call the move from `parent` to `child`."""
    if child is None:
        return ""
    appearance, index = record.appearance, record.rows.children(parent).index(child)
    if label := appearance.move_labels(parent)[index]:
        return appearance.phrases[label]
    if name := appearance.info(child).name:
        return _word("move_to", name=name)
    return _word("nth_move", nth=_ordinal(record.rows.move_number(child, parent)))


def _ordinal(n: int) -> str:
    if n <= len(ORDINALS):
        return ORDINALS[n - 1]
    return str(n) + next(ORDINAL_ENDINGS[end] for end in (str(n)[-2:], str(n)[-1], "") if end in ORDINAL_ENDINGS)


def _chance(record: Record, parent: int, child: int | None) -> str:
    if child is None or record.rows.kinds[parent] != CHANCE_NODE:
        return ""
    return probability(record.rows.chances(parent)[record.rows.children(parent).index(child)])


def labels_to(record: Record, node: int) -> str:
    """The moves from the root to a node, '1, 5, 2', or nothing if they have no labels."""
    rows = record.rows
    labels = [record.appearance.move_labels(a)[rows.children(a).index(b)] for a, b in pairwise(rows.lineage(node)[0])]
    return ", ".join(labels) if all(labels) else ""


def _source(record: Record, node: int) -> str:
    """Where a hit's position was first searched."""
    if (source := record.rows.sources.get(node)) is None:
        return WORDS["earlier"]
    where = _word("earlier_after" if (moves := labels_to(record, source)) else "earlier", moves=moves)
    differs = record.appearance.info(source).picture != record.appearance.info(node).picture
    return _word("image", source=where) if differs and record.summary.symmetric else where


def _mover(record: Record, node: int) -> str:
    """Whose turn it is. A game with several opponents names the one that moves."""
    kind = record.rows.kinds[node]
    if kind not in INNER_KINDS:
        return ""
    return record.appearance.info(node).remark or record.appearance.player(kind) or WORDS["chance"]
