"""What the trials on trees came to, as a Report."""

import textwrap
from collections.abc import Sequence
from math import isnan
from typing import Any

from ... import api
from ...core.text import count, number
from ...games.trees import Tree
from ...games.trees.node import TreeNode
from ...view.draw.explanation import Paragraph
from ...view.trace import Trace, record_of
from ..calls.tree import NO_FUNCTION
from ..drawing.visits import trace_of_visits
from ..reading.description import NOT_FOUND, move_part_text, part_text, window_names_text
from ..report import LOSES_GAMES, ONLY_COSTS_TIME, Problem, Replay, Report, cannot_test, how_it_was_read
from ..spy.forms import LIST_FORMS
from .cases import LARGEST
from .difference import Difference, first_difference, name_of_node, side_by_side
from .mistakes import ALL_ALIKE, SAME_PLAYER, Mistake
from .models import STRICT, UNPRUNED, Idiom
from .trial import Trial

PLAYERS = "game.to_move(state) gives tv.MAX, tv.MIN or tv.CHANCE."
FORMS = {
    "game": "a game",
    "lists": "nested lists",
    "plain lists": "nested lists",
    "nodes": "a node with children and a value",
    "board": "a board on which to make moves",
    "GameState": "a CS188 GameState",
}
WEIGHTS: dict[Problem | None, str] = {
    "prunes too little": ONLY_COSTS_TIME,
    "prunes too much": "This loses no game: no value or move was found to be wrong.",
}


def success_report(trials: Sequence[Trial]) -> Report:
    """The report on a search that was right on every tree. It begins with how far that can be trusted."""
    first, assignment = trials[0], trials[0].assignment
    if first.layout.empty:
        return cannot_test("Neither a value nor a move was found in what it returns. Say where with value= or move=.")
    sentence, unverified = _success_sentence(trials), []
    if assignment.algorithm.prunes and sum(trial.is_unobserved for trial in trials) > len(trials) / 2:
        unverified.append("Its pruning is unchecked: which leaves it reads could not be seen.")
        if assignment.is_named:
            return cannot_test(f"{sentence} {unverified[0]} So it is not known to be alpha-beta.")
    elif assignment.algorithm.prunes:
        sentence += " It pruned all that it should."
    if first.layout.move is None and len(trials[-1].run.answer.call.parts or ()) > 1:
        unverified.append(
            "The rest of what it returns is unchecked: it is not always one of the root's moves (0, 1, ...)."
        )
    if assignment.height:
        unverified.append(
            f"It was tried only on trees whose leaves all lie {count(assignment.height, 'ply', 'plies')} deep."
        )
    paragraphs = [sentence, *unverified]
    return Report(
        None, None, " ".join(paragraphs), paragraphs, reading=_reading(trials[-1]), is_partial=bool(unverified)
    )


def _reading(trial: Trial) -> list[Paragraph]:
    """The paragraphs on how the function's answer, and its calls in this trial, were read."""
    layout, run = trial.layout, trial.run
    functions = (visit.call.function for visit in run.reading.nodes if not isnan(visit.alpha))
    window = next(filter(run.reading.windows.indices, functions), NO_FUNCTION)
    reading = {
        "takes": FORMS[run.student.form],
        "value": NOT_FOUND if layout.value is None else part_text((layout.value,), run.answer),
        "move": NOT_FOUND if layout.move is None else move_part_text(layout.move, run.answer),
        "window_names": window_names_text(run.reading.windows, window),
    }
    return how_it_was_read(reading)


def failure_report(trials: Sequence[Trial], example: Trial, mistake: Mistake | None, hint: str = "") -> Report:
    """The report on a search that was wrong on the `example`. A `hint` replaces the usual guess at a cause."""
    tree = Tree(example.case.draft(example.assignment))
    trace, expected = trace_of_visits(example.run, example.layout, tree), _expected(tree, example, trials)
    # A node that plays for the wrong side hands down a wrong window too, but only as a consequence.
    difference = first_difference(tree, trace, expected, by_windows=mistake not in (ALL_ALIKE, *SAME_PLAYER))
    facts = _facts(tree, example)
    sentence = mistake.sentence if mistake else example.run.error or difference.sentence or facts
    stray = _stray(example)
    if stray and mistake is ALL_ALIKE:  # The bad comparison is why it treats all nodes alike.
        sentence = stray
    paragraphs = [facts, difference.sentence, sentence, hint or _hint(example, mistake)]
    if example.problem != "error":
        paragraphs.append(WEIGHTS.get(example.problem, LOSES_GAMES))
    report = Report(
        example.problem,
        mistake.name if mistake else None,
        sentence,
        paragraphs,
        table=side_by_side(tree, trace, expected, difference.path),
        reading=_reading(example),
        replay=lambda: _replay(trace, expected, difference),
        trace=trace,
    )
    report.tree, report.expected = tree, expected
    return report


def _replay(trace: Trace, expected: Trace, difference: Difference) -> Replay:
    """The two searches side by side, opening where they first differ."""
    from ...view.comparison import compare
    from ...view.player.schedule import in_step

    schedule = in_step(record_of(trace).steps, record_of(expected).steps)
    start = max(schedule.position_of(side, step) for side, step in enumerate(difference.steps))
    return compare(trace, expected, titles=("Your search", "The right search"), start=start), start


def _success_sentence(trials: Sequence[Trial]) -> str:
    layout, assignment = trials[0].layout, trials[0].assignment
    columns = {"value": layout.value, "move": layout.move}
    answer = " and ".join(part for part, column in columns.items() if column is not None)
    sentence = f"Your search gave the right {answer} on all {count(len(trials), 'tree')}"
    if assignment.algorithm.averages_min:
        return sentence + (", with unequal chances." if assignment.uneven else ", with all chances equal.")
    return sentence + "."


def _expected(tree: Tree, example: Trial, trials: Sequence[Trial]) -> Trace:
    """The right search, in the student's order of moves and by the tie rule that is nearer to theirs."""
    assignment = example.assignment
    orders: dict[TreeNode, tuple[int, ...]] = {}
    for path, tried in example.order.items():
        orders.setdefault(tree.node(path), tried)

    def order(state: TreeNode, moves: Sequence[int]) -> list[int]:
        tried = orders.get(state, ())
        return [*tried, *(move for move in moves if move not in tried)]

    options: dict[str, Any] = {"depth": example.case.plies(assignment)}
    if any(tried != tuple(range(len(tried))) for tried in orders.values()):
        options["order"] = order
    if assignment.algorithm.prunes:
        options["prune_ties"] = (
            _prunes_ties(example, trials) if assignment.prune_ties is None else assignment.prune_ties
        )
        # Code that writes 9999 for infinity should not be told that its search goes astray at the root.
        alpha, beta = next(((v.alpha, v.beta) for v in example.run.reading.nodes if not isnan(v.alpha)), (0, 0))
        if alpha < -LARGEST and beta > LARGEST:
            options["window"] = alpha, beta
    trace: Trace = api.SEARCHES[assignment.algorithm.name](tree, **options)
    return trace


def _prunes_ties(example: Trial, trials: Sequence[Trial]) -> bool:
    # The function's cutoffs are all sound, so a single cutoff on a tie shows its rule.
    if example.problem == "prunes too little":
        on_a_tie = any(trial.model(STRICT).visited - trial.visited for trial in trials)
        return on_a_tie or all(trial.visited == trial.model(UNPRUNED).visited for trial in trials)
    eager, strict = (sum(t.visited == t.model(idiom).visited for t in trials) for idiom in (Idiom(), STRICT))
    return eager >= strict


def _facts(tree: Tree, example: Trial) -> str:
    """What happened, in numbers that can be checked by hand."""
    plies, move_values = example.case.plies(example.assignment), example.move_values
    best, start = max(move_values, key=move_values.__getitem__), f"On {tree.to_list()}"
    if example.case.agents > 2:
        start += " with two ghosts"
    guessed = [node for path, node in tree.walk() if len(path) == plies and node.children]
    estimates = (f"{node.name} is estimated at {number(tree.evaluate(node))}" for node in dict.fromkeys(guessed))
    if guessed:
        start += f" (where {' and '.join(estimates)})"
    start += f", looking {count(plies, 'ply', 'plies')} ahead, your search" if plies else ", your search"
    returned = f"returns {textwrap.shorten(repr(example.run.answer.call.returned), 60)}"
    if example.problem == "wrong value":
        given = returned if example.value is None else f"gives {number(example.value)}"
        return f"{start} {given}, but the value is {number(move_values[best])}."
    if example.problem == "wrong move":
        right = f"{_move(tree, best)} is worth {number(move_values[best])}"
        if example.move is None:
            return f"{start} {returned}, which names no move; {right}."
        chosen = f"{_move(tree, example.move)}, which is worth {number(move_values[example.move])}"
        return f"{start} chooses {chosen}; {right}."
    if example.problem == "prunes too little":
        return f"{start} gives the right answer, but visits {name_of_node(tree, min(example.extra))} needlessly."
    if example.problem == "prunes too much":
        skipped = name_of_node(tree, min(example.model(STRICT).visited - example.visited))
        return f"{start} skips {skipped}, which has to be visited when ties do not prune."
    if example.problem == "error":
        return f"{start} {'does not finish' if example.run.watchdog.raised is None else 'raises an error'}."
    return f"{start} leaves the position changed."


def _move(tree: Tree, move: int) -> str:
    """What sentences call one of the root's moves. Moves are counted from 0, so it also says where the move leads."""
    child = tree.node((move,))
    return f"move {move} (to {child.name if child.children else 'the leaf ' + number(tree.utility(child))})"


def _stray(example: Trial) -> str:
    """A sentence on the function's wrong comparison of a player, or "" if it made none."""
    stray = example.run.players.stray
    return stray and f"Your search compares a player with {stray}, which is never equal: {PLAYERS}"


def _hint(example: Trial, mistake: Mistake | None) -> str:
    """A likely cause that lies outside the algorithm."""
    run = example.run
    if run.players.stray:
        return _stray(example)
    if mistake is ALL_ALIKE and "to_move" in run.visits.methods_used:
        return f"Note that {PLAYERS}"
    if not run.error and run.answer.call.returned is None and not mistake:
        return "A function gives None if it ends without a return, or returns a variable that is still None."
    if not mistake and example.value is not None and abs(example.value) > LARGEST:
        return "That is no leaf's value: look for a best value that starts wrongly, or is never replaced."
    if type(run.watchdog.raised) is IndexError and run.student.form in LIST_FORMS:
        return "The tree comes as nested lists, with any number of children and leaves at any depth."
    halts = (visit for visit in run.reading.nodes[1:] if not visit.children and visit not in run.unfinished)
    if not example.assignment.depth and not example.case.shared and any(v.position.children for v in halts):
        return "If it is meant to stop at a depth limit, tell check so with depth=."
    return ""
