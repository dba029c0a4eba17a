"""The caption of a step, made from the templates of sentences.py.

The step's *tags* say what is true of it, such as "cutoff" or "root", and choose the templates. Its *slots* are the
words that fill them in. The player's caption.ts does the same, and a test checks that the two agree.
"""

from itertools import pairwise
from math import inf, isinf, isnan

from ...algorithms.description import CLAMPS_LEAVES, MOVES_UNSEEN, PRUNES_ON_TIES, ROOT_INFERRED, SKIPS_SYMMETRIC
from ...core.text import count, number
from ...search.record.codes import (
    BOUNDS,
    EARLY,
    EVENTS,
    EXACT,
    IMPROVE,
    LOWER,
    ON_TIE,
    RESEARCH,
    STOP,
    UNPROVEN,
    UPPER,
    bound_of,
    event_of,
)
from ...search.record.record import Record
from ...search.record.rows import (
    CHANCE_NODE,
    CHOICE_KINDS,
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
from ...search.record.signs import value_to_parent
from ...search.record.snapshot import Snapshot, progress_of
from ...search.record.steps import NOBODY
from .layout import interval_text
from .sentences import COUNTED, HEADINGS, MAX_LISTED, ORDINALS, TABLES, WORDS, Caption, ordinal
from .vertices import probability


def caption(record: Record, snapshot: Snapshot) -> Caption:
    """Say what happens at the snapshot's step of this search, and why."""
    slots = search_slots(record) | _node_slots(record, snapshot) | _child_slots(record, snapshot)
    slots |= _parent_slots(record, snapshot) | _cause_slots(record, snapshot)
    tags = _tags(record, snapshot, slots)
    slots |= {key.capitalize(): text[:1].upper() + text[1:] for key, text in slots.items()}  # To start a sentence.
    if slots["child"] == slots["child_label"]:
        slots["Child"] = slots["child"]  # A move stays as it was typed.

    def applies(needed: str) -> bool:
        return tags.issuperset(needed.split())

    heading, line = next((heading, line) for needed, heading, line in HEADINGS if applies(needed))
    sentences = [next((text for needed, text in table if applies(needed)), "") for table in TABLES]
    return Caption(heading.format_map(slots), " ".join(filter(None, sentences)).format_map(slots), line)


# What stands in the heading of a picture.


def details_beside(title: str, record: Record, snapshot: Snapshot | None = None) -> list[str]:
    """The options that shaped the search, less those that its title names already.

    Given a snapshot of iterative deepening, the depth that it has reached comes last.
    """
    details = [detail for detail in record.summary.details if detail not in title.split(", ")]
    if PRUNES_ON_TIES in details and not any(code & ON_TIE for code in set(record.steps.codes)):
        details.remove(PRUNES_ON_TIES)
    if snapshot and record.summary.iterations:
        details.append(f"depth {_iteration(record, snapshot)}")
    return details


def _iteration(record: Record, snapshot: Snapshot) -> int:
    """Which iteration of deepening a step belongs to, counted from 1."""
    return record.rows.roots().index(snapshot.path[0].node) + 1


def answer_of(record: Record) -> tuple[str, str]:
    """What to call the move that the search chooses, if it does, and the root's value as it is written."""
    root = progress_of(record.steps, record.rows.answer_root(), len(record.steps) - 1)
    return "" if root.best is None else _move_phrase(record, root.node, root.best), root.label


def has_three_outcomes(record: Record) -> bool:
    """Whether two players search a real game to its ends, and find only wins (1), draws (0) and losses (−1)."""
    algorithm, rows = record.algorithm, record.rows
    if record.appearance.explicit or algorithm.watched or algorithm.one_player or algorithm.general:
        return False
    has_other_values = any(kind in rows.kinds for kind in (EVALUATED, CHANCE_NODE, RULE_NODE))
    return not has_other_values and all(value in (-1, 0, 1) or isnan(value) for value in rows.distinct_values)


def meanings(record: Record) -> dict[str, str]:
    """In a game that is won, drawn or lost and nothing else: each value that rules an outcome out, in words."""
    if not has_three_outcomes(record):
        return {}
    first, second = record.appearance.players
    win, loss = (_word("win", who=player) for player in (first, second))
    if record.summary.mover_signs:
        first = WORDS["to_move"]
        win, loss = _word("win", who=first), _word("loss", who=first)
    meant = {(1, EXACT): win, (1, LOWER): win, (-1, EXACT): loss, (-1, UPPER): loss, (0, EXACT): WORDS["draw"]}
    meant |= {(0, UPPER): _word("at_best", who=first), (0, LOWER): _word("at_worst", who=first)}
    return {record.steps.numbers.label(value, bound): words for (value, bound), words in meant.items()}


def counted(record: Record) -> list[str]:
    """The names of the counts that are worth showing for this search."""
    total = record.summary.stats
    wanted = {"cutoffs": total.cutoffs or record.algorithm.prunes, "hits": total.hits}
    return [name for name in COUNTED if wanted.get(name, True)]


def tally(record: Record, counts: Stats) -> str:
    """The counts so far, as a line: '7 visited · 4 leaves · 1 cutoff'."""
    return " · ".join(count(getattr(counts, name), *COUNTED[name]) for name in counted(record))


# Tags.


def search_tags(record: Record) -> list[str]:
    """The tags that every step of this search has."""
    algorithm = record.algorithm
    applies = {
        "watched": algorithm.watched,
        "prunes": algorithm.prunes,
        "null_windows": algorithm.probes,
        "one_player": algorithm.one_player,
        "fail_hard": algorithm.fail_hard,
        "negamax": record.summary.mover_signs,
        "right_to_left": record.summary.right_to_left,
        "deepening": record.summary.iterations,
        "guessing": record.rows.dropped,
        "general": algorithm.general,
        "bounded": algorithm.bounded,
        "skips_symmetric": SKIPS_SYMMETRIC in record.summary.details,
        "moves_unseen": MOVES_UNSEEN in record.summary.details,
        "clamps_leaves": CLAMPS_LEAVES in record.summary.details,
        "inferred": ROOT_INFERRED in record.summary.details,
    }
    return [tag for tag, holds in applies.items() if holds]


def _tags(record: Record, snapshot: Snapshot, slots: dict[str, str]) -> set[str]:
    """All the tags of a step: its event, its bound, its node's kind, and whichever of those below apply."""
    rows, steps, node, now = record.rows, snapshot.steps, snapshot.node, snapshot.path[-1]
    kind, cause = rows.kinds[node], steps.causes.get(node, NOBODY)
    cause_kind = None if cause == NOBODY else rows.kinds[cause]
    applies: dict[str, object] = {
        KINDS[kind]: kind != HIT,  # The tag "hit" is reserved for the event.
        "max": rows.maximises(node),
        "negated": node in rows.negated,
        "extra_turn": now.child is not None and rows.kinds[now.child] == kind,
        "root": len(snapshot.path) == 1,
        "inner": kind in INNER_KINDS,
        "again": node > 0,  # With "root": a later iteration of deepening.
        "probe": node in steps.probes,
        "research_visit": node in rows.researches,
        "standing": snapshot.moves and snapshot.moves[-1] is STAND_PAT,  # Quiescence search makes no move.
        "remark": record.appearance.info(node).remark,
        "afterword": slots["afterword"] and node == rows.answer_root(),
        # Of the value.
        "unknown": isnan(snapshot.value),
        "infinite": isinf(snapshot.value),
        "charged": record.summary.cost and snapshot.value,  # The cost of the moves has been taken off.
        "first": isnan(now.previous),  # The node had no value before.
        "clamped": slots["v"] != slots["value"] and kind in CHOICE_KINDS,  # It returns α or β in place of v.
        "best": now.best is not None,
        "tied": slots["offered"] == slots["own_held"],
        # Of a cutoff.
        "cut": now.cut,
        # The moves that it skips lead to more than leaves, and the nodes below them have been counted.
        "priced": record.saved_by(node) > len(rows.skipped(node)) - rows.dropped.get(node, 0),
        "tie": snapshot.code & ON_TIE,
        "early": snapshot.code & EARLY,  # The node returns from inside its loop.
        "unexplained": node in steps.unexplained,
        "uncaused": cause == NOBODY,  # The bound came with the search's window.
        # A player's bound comes from the opponent, unless a probe by its own side or a chance node set it.
        "by_probe": cause_kind == kind,
        "from_chance": cause_kind == CHANCE_NODE,
    }
    if len(snapshot.path) > 1:
        parent = snapshot.path[-2]
        parent_kind = rows.kinds[parent.node]
        applies |= {
            "by_max": parent_kind == MAX_NODE,
            "by_chance": parent_kind == CHANCE_NODE,
            "by_rule": parent_kind == RULE_NODE,
            "by_name": record.appearance.info(parent.node).remark,  # The parent's mover has a name: "Ghost 2".
            "certain": len(rows.moves[parent.node]) == 1,
            "unproven_v": parent.bound == UNPROVEN,
            "ignored": parent_kind != CHANCE_NODE and not isnan(parent.v) and _returns_to_no_effect(snapshot),
        }
    named = {EVENTS[event_of(snapshot.code)], BOUNDS[bound_of(snapshot.code)], *search_tags(record)}
    return named | {tag for tag, holds in applies.items() if holds}


def _returns_to_no_effect(snapshot: Snapshot) -> bool:
    """Whether the current node returns at this step, and its parent makes no use of the value."""
    steps, node = snapshot.steps, snapshot.node
    if steps.closes[node] != snapshot.step or snapshot.step + 1 == len(steps):
        return False
    following = event_of(steps.codes[snapshot.step + 1])
    if following == STOP and node in steps.probes:  # The search stops before it has judged the probe.
        return False
    return following not in (IMPROVE, RESEARCH)


# Slots.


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
        "afterword": " ".join(filter(None, (_afterword(record), _all_saved(record)))),
    }


def _all_saved(record: Record) -> str:
    """What the last caption says of the nodes that were never searched, if they add up to minimax's with the others."""
    if not record.has_map or record.summary.iterations:
        return ""
    stats, saved = record.summary.stats, record.saved_in(0)
    how = "pruning_saved" if not stats.hits else "both_saved" if stats.cutoffs else "cache_saved"
    return _word(how, saved=f"{saved:,}", whole=count(stats.nodes + saved, "node"))


def _afterword(record: Record) -> str:
    """What the last caption adds: the game's own value if moves had a cost, or why a quicker win was passed over."""
    summary, rows, algorithm, root = record.summary, record.max_rows, record.algorithm, record.rows.answer_root()
    value = rows.values[root]
    if summary.cost:
        return _word("uncharged", value=number(summary.value)) if value != summary.value else ""
    two_players = rows.kinds[root] in (MAX_NODE, MIN_NODE) and not (algorithm.one_player or algorithm.watched)
    if not (two_players and value and summary.bound == "exact") or record.appearance.explicit:
        return ""
    tied = [child for child in rows.children(root) if rows.values[child] == value and child not in rows.researches]
    line_end: int | None = root
    while line_end is not None and rows.kinds[line_end] in (MAX_NODE, MIN_NODE):
        line_end = progress_of(record.steps, line_end, len(record.steps) - 1).best
    ends_game = any(node is not None and rows.kinds[node] == TERMINAL for node in (line_end, *tied))
    if len(tied) < 2 or not ends_game:
        return ""
    mover_wins = (value > 0) == (rows.kinds[root] == MAX_NODE)
    if not mover_wins:
        return WORDS["losses_tie"]
    return "" if rows.kinds[tied[0]] == TERMINAL else WORDS["wins_tie"]


def _node_slots(record: Record, snapshot: Snapshot) -> dict[str, str]:
    """The slots that speak of the current node."""
    rows, node, now, text = record.rows, snapshot.node, snapshot.path[-1], record.steps.numbers.text
    value, dropped = text(snapshot.value), rows.dropped.get(node, 0)
    skipped = len(rows.skipped(node)) - dropped
    in_words = meanings(record).get(record.steps.numbers.label(snapshot.value, bound_of(snapshot.code)))
    saved = count(record.saved_by(node), "node")
    moves = count(skipped, "move") if len(snapshot.path) == 1 else count(skipped, "reply", "replies")
    child_values = [text(rows.values[child]) for child in rows.children(node)[: MAX_LISTED + 1]]
    side = record.appearance.players[node in rows.negated]
    return {
        "who": mover_at(record, node),
        "side": side,
        "to": _word("to", side=side) if record.summary.mover_signs else "",
        "v": text(now.v),
        "this": _this(record, snapshot),
        "remark": record.appearance.info(node).remark,
        "depth": str(_iteration(record, snapshot)),
        "value": value,
        "worth": _word("lower" if bound_of(snapshot.code) == LOWER else "upper", value=value),
        "meaning": _word("meaning", words=in_words) if in_words else "",
        "saved": saved,
        "never": _word("one_never" if skipped == 1 else "never", moves=moves, nodes=saved),
        "previous": text(now.previous),
        "own": _movers_utility(record, node, value),
        "own_before": _movers_utility(record, node, text(now.previous)),
        "alpha": text(now.alpha),
        "beta": text(now.beta),
        "interval": interval_text(record, now.interval) if now.interval else "",
        "best": "" if now.best is None else _move_phrase(record, node, now.best),
        "child_values": ", ".join(child_values) if len(child_values) <= MAX_LISTED else WORDS["many_values"],
        "skipped": _word("one_skipped" if skipped == 1 else "skipped", n=f"{skipped:,}"),
        "dropped": _word("one_dropped" if dropped == 1 else "dropped", n=f"{dropped:,}"),
        "source": _source(record, node),
    }


def _child_slots(record: Record, snapshot: Snapshot) -> dict[str, str]:
    """The slots that speak of the current node's latest child. They are empty until it has one."""
    node, child = snapshot.node, snapshot.path[-1].child
    if child is None:
        return dict.fromkeys(("child", "child_label", "child_chance", "child_value", "child_bound"), "")
    numbers, value = record.steps.numbers, record.rows.values[child]
    return {
        "child": _move_phrase(record, node, child),
        "child_label": _move_label(record, node, child),
        "child_chance": _move_chance(record, node, child),
        "child_value": numbers.text(value),
        "child_bound": numbers.label(value, snapshot.steps.bound(child)),
    }


def _parent_slots(record: Record, snapshot: Snapshot) -> dict[str, str]:
    """The slots that speak of the current node's parent, and of the move from there. They are empty at the root."""
    if len(snapshot.path) == 1:
        return dict.fromkeys(("mover", "move", "chance", "held", "own_held", "offered"), "")
    parent, text = snapshot.path[-2], record.steps.numbers.text
    offered = _movers_utility(record, parent.node, text(snapshot.value))
    if record.summary.mover_signs:
        offered = text(value_to_parent(record.rows, snapshot.node, parent.node))
    return {
        "mover": mover_at(record, parent.node),
        "move": _move_phrase(record, parent.node, snapshot.node),
        "chance": _move_chance(record, parent.node, snapshot.node),
        "held": text(parent.v),
        "own_held": _movers_utility(record, parent.node, text(parent.v)),
        "offered": offered,
    }


def _cause_slots(record: Record, snapshot: Snapshot) -> dict[str, str]:
    """The slots that speak of the ancestor whose α or β makes the current node cut off: who it is, and where."""
    cause = snapshot.steps.causes.get(snapshot.node, NOBODY)
    plies_up = next((i for i, above in enumerate(reversed(snapshot.path)) if above.node == cause), 0)
    if plies_up and record.appearance.explicit and record.appearance.info(cause).name:
        where = _word("at_name", name=record.appearance.info(cause).name)
    elif plies_up == len(snapshot.path) - 1:
        where = WORDS["at_root"]
    else:
        where = _word("one_up" if plies_up == 1 else "up", n=plies_up)
    return {"other": mover_at(record, cause) if plies_up else "", "where": where}


def _word(key: str, **slots: object) -> str:
    return WORDS[key].format_map(slots)


def _this(record: Record, snapshot: Snapshot) -> str:
    """What to call the current node: "node B", "the root", "this position"."""
    name, explicit = record.appearance.info(snapshot.node).name, record.appearance.explicit
    if name and explicit:
        return _word("named_node", name=name)
    if len(snapshot.path) == 1:
        return WORDS["root"]
    return WORDS["node" if explicit else "position"]


def mover_at(record: Record, node: int) -> str:
    """Whose turn it is at a node. A game with several opponents names the one that moves."""
    kind = record.rows.kinds[node]
    if kind not in INNER_KINDS:
        return ""
    return record.appearance.info(node).remark or record.appearance.player(kind) or WORDS["chance"]


def _movers_utility(record: Record, node: int, value: str) -> str:
    """Of a tuple such as "(5, 2, 5)", the utility of the player who moves at the node. Of a number, nothing."""
    utilities, kind = value.strip("()").split(", "), record.rows.kinds[node]
    return utilities[player_of(kind)] if kind in PLAYER_NODES and len(utilities) > 1 else ""


def _move_label(record: Record, parent: int, child: int) -> str:
    return record.appearance.move_labels(parent)[record.rows.children(parent).index(child)]


def _move_phrase(record: Record, parent: int, child: int) -> str:
    """What to call the move from `parent` to `child`: "square 4", "the move to B", "the second move"."""
    if label := _move_label(record, parent, child):
        return record.appearance.phrases[label]
    if name := record.appearance.info(child).name:
        return _word("move_to", name=name)
    n = record.move_number(parent, record.rows.children(parent).index(child))
    nth = ORDINALS[n - 1] if n <= len(ORDINALS) else ordinal(n)
    return _word("nth_from_left" if record.summary.right_to_left else "nth_move", nth=nth)


def _move_chance(record: Record, parent: int, child: int) -> str:
    """The probability of the move from `parent` to `child`, or nothing if the parent is no chance node."""
    if record.rows.kinds[parent] != CHANCE_NODE:
        return ""
    return probability(record.rows.chances(parent)[record.rows.children(parent).index(child)])


def labels_to(record: Record, node: int) -> str:
    """The moves from the root to a node, '1, 5, 2', or nothing if they have no labels."""
    nodes, _ = record.rows.lineage(node)
    labels = [_move_label(record, parent, child) for parent, child in pairwise(nodes)]
    return ", ".join(labels) if all(labels) else ""


def _source(record: Record, node: int) -> str:
    """Where the position of a cache hit was first searched: "earlier, after 1, 5"."""
    source = record.rows.sources.get(node)
    if source is None:
        return WORDS["earlier"]
    moves = labels_to(record, source)
    where = _word("earlier_after", moves=moves) if moves else WORDS["earlier"]
    differs = record.appearance.info(source).picture != record.appearance.info(node).picture
    return _word("image", source=where) if differs and record.summary.symmetric else where
