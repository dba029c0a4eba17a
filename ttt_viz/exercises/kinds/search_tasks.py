"""The tasks of a question on a whole search: their weights, their wording, and their solutions for the printed key."""

from collections.abc import Collection

from ...core.text import count
from ..question import Task
from ..worked_tree import WorkedTree
from .search_fields import SCORED, move_answer, scored_answer

PRUNING = ("pruned", "leaves")  # The parts that show where the search cuts off.
# The weight of each other part. The pruning gets twice as much as those together, so plain minimax earns a third.
WEIGHTS = {"value": 15, "values": 30, "windows": 30, "move": 10, SCORED: 10}
LEAST_FOR_PRUNING = 60  # So where only the root's value is asked beside it, a slip there costs a fifth.
ORDER = ("value", "values", "windows", "pruned", "leaves", "move", SCORED)


def search_tasks(worked: WorkedTree, parts: Collection[str], final_windows: bool) -> dict[str, Task]:
    """The task for each of these parts, in the order in which they are set."""
    pruning = [part for part in PRUNING if part in parts]
    for_pruning = max(LEAST_FOR_PRUNING, 2 * sum(WEIGHTS.get(part, 0) for part in parts))
    weights = WEIGHTS | {part: for_pruning // len(pruning) for part in pruning}
    tasks = (_task(worked, part, weights[part], final_windows) for part in ORDER if part in parts)
    return {task.name: task for task in tasks}


def _task(worked: WorkedTree, part: str, weight: int, final_windows: bool) -> Task:
    root = worked.name(0)
    worth = f"{root} is worth {worked.number(worked.record.rows.values[0])}."
    averages = " Give averages as fractions, or to two decimals." if worked.has_averages else ""
    match part:
        case "value":
            text = f"Give the value of {root}.{averages}"
            return Task(part, weight, text, text, worth, lines=1)
        case "values":
            blanks = " Leave blank any node that is never entered." if worked.prunes or worked.depth else ""
            bounds = " Where the tree shows a bound, the bare number is right too." if worked.prunes else ""
            text = f"Write in each node the value that it returns.{averages}{blanks}"
            return Task(part, weight, text, text, worth + bounds)
        case "windows":
            when = "as they end up there" if final_windows else "as they are on entering it"
            text = f"Beside each node that is entered, write α and β {when}."
            return Task(part, weight, text, text, "As shown.")
        case "pruned":
            cut = set(worked.trace.pruned)
            edges = [worked.edge_ends(vertex) for vertex, here in enumerate(worked.vertices) if here.path in cut]
            solution = f"{'; '.join(edges) or 'None'} ({count(worked.trace.stats.cutoffs, 'cutoff')})."
            what = "each edge that is pruned."
            return Task(part, weight, f"Click or tap {what}", f"Cross out {what}", solution)
        case "leaves":
            what = "each node that is scored." if worked.depth else "each leaf that is read."
            return Task(part, weight, f"Tick {what}", f"Circle {what}", scored_answer(worked).why)
        case "move":
            best = " or ".join(worked.move_name(int(str(child))) for child in move_answer(worked).accepts)
            return Task(part, weight, "Choose the best move.", f"Which move is best at {root}?", best, lines=1)
    text = "How many nodes are scored, by utility or estimate?"
    return Task(part, weight, "", text, scored_answer(worked).why, lines=1)
