"""The verdict of `check`, as text and as two searches side by side."""

import os
import textwrap
from collections.abc import Sequence
from functools import cached_property
from html import escape
from typing import TYPE_CHECKING, Any

from .. import api
from ..core.text import count, number
from ..results.trace import Trace, record_of
from ..trees import Tree
from ..trees.node import TreeNode
from .cases import LARGEST
from .difference import first_difference, name_of_node, side_by_side
from .forms import LIST_FORMS
from .mistakes import ALL_ALIKE, Mistake
from .models import STRICT, UNPRUNED, Style
from .trials import Problem, Trial
from .watching import trace_of

if TYPE_CHECKING:
    from ..results.comparison import Comparison

WIDTH = 100
PLAYERS = "game.to_move(state) gives tv.MAX, tv.MIN or tv.CHANCE."


class Report:
    """What `check` found. It is true if the search is right.

    ok        whether the search was right on every tree
    problem   "wrong value", "wrong move", "prunes too little" or "too much", "changes the state", or "error"
    mistake   the name of a known mistake, if the search behaved just like it on every tree; else None
    tree      a small `Tree` that shows the problem
    trace     the search of that tree; `expected` is the right one
    sentence  what went wrong
    """

    def __init__(self, trials: Sequence[Trial], example: Trial | None = None, mistake: Mistake | None = None) -> None:
        self.ok = example is None
        self.problem: Problem | None = example.problem if example else None
        self.mistake = mistake.name if mistake else None
        self.tree = Tree(example.case.draft(example.rules)) if example else None
        self.trace: Trace | None = None
        self.expected: Trace | None = None
        if not (example and self.tree):
            self.sentence = self._facts = _praise(trials) + _unread(trials[-1])
            self._verdict, self._hint = "Ok.", ""
            return
        self.trace = trace_of(example.run, example.shape, self.tree)
        self.expected = _expected(self.tree, example, trials)
        self._difference = first_difference(self.tree, self.trace, self.expected)
        self._verdict = f"Not ok: {self.problem}{f' ({self.mistake})' if mistake else ''}."
        self._facts, self._hint = _facts(self.tree, example), _hint(example, mistake)
        self.sentence = mistake.sentence if mistake else example.run.error or self._difference.sentence or self._facts
        # The bad comparison is why the function treats all nodes alike.
        if (stray := _stray(example)) and mistake is ALL_ALIKE:
            self.sentence = stray

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        if not (self.tree and self.trace and self.expected):
            return textwrap.fill(f"{self._verdict} {self._facts}", WIDTH)
        lines = (self._verdict, self._facts, self._difference.sentence, self.sentence, self._hint)
        text = "\n".join(textwrap.fill(line, WIDTH) for line in dict.fromkeys(lines) if line)
        return f"{text}\n\n{side_by_side(self.tree, self.trace, self.expected, self._difference.path)}"

    @cached_property
    def _comparison(self) -> "Comparison":
        from ..player.schedule import in_step
        from ..results.comparison import compare

        if not (self.trace and self.expected):
            raise ValueError("the search was right on every tree, so there is no difference to show.")
        schedule = in_step(record_of(self.trace).steps, record_of(self.expected).steps)
        start = max(schedule.position_of(side, step) for side, step in enumerate(self._difference.steps))
        titles = ("Your search", "The right search")
        return compare(self.trace, self.expected, titles=titles, start=start, note=self.sentence)

    def _repr_html_(self) -> str:
        lines = () if self.ok else (self._difference.sentence, self._hint)
        text = " ".join([self._facts, *(line for line in lines if line and line != self.sentence)])
        heading = f"<p><strong>{escape(self._verdict)}</strong> {escape(text)}</p>"
        return heading if self.ok else heading + (self._comparison._repr_html_() or "")

    def save(self, file: str | os.PathLike[str], **options: Any) -> None:
        """Write the two searches side by side, in any format that a Trace can be saved in."""
        self._comparison.save(file, **options)


def _praise(trials: Sequence[Trial]) -> str:
    shape, rules = trials[0].shape, trials[0].rules
    answer = " and ".join(part for part, column in zip(("value", "move"), shape[:2], strict=True) if column is not None)
    sentence = f"Your search gave the right {answer} on all {count(len(trials), 'tree')}"
    if rules.algorithm.averages_min:
        return sentence + (", with unequal chances." if rules.uneven else ", with all chances equal.")
    if not rules.algorithm.prunes:
        return sentence + "."
    if sum(trial.blind for trial in trials) > len(trials) / 2:
        return sentence + ", but its pruning is unchecked: which leaves it reads could not be seen."
    return sentence + ", and pruned all that it should."


def _unread(trial: Trial) -> str:
    """A note if part of the result was not checked: it may be a node count, or a move that is counted from 1."""
    if trial.shape.move is None and len(trial.run.reply.whole()) > 1:
        return " The rest of what it returns is unchecked: it is not always one of the root's moves (0, 1, ...)."
    return ""


def _expected(tree: Tree, example: Trial, trials: Sequence[Trial]) -> Trace:
    """The right search, in the student's order of moves and by the tie rule that is nearer to theirs."""
    rules = example.rules
    orders: dict[TreeNode, tuple[int, ...]] = {}
    for path, tried in example.order.items():
        orders.setdefault(tree.node(path), tried)

    def order(state: TreeNode, moves: Sequence[int]) -> list[int]:
        tried = orders.get(state, ())
        return [*tried, *(move for move in moves if move not in tried)]

    options: dict[str, Any] = {"depth": example.case.plies(rules)}
    if any(tried != tuple(range(len(tried))) for tried in orders.values()):
        options["order"] = order
    if rules.algorithm.prunes:
        options["prune_ties"] = _prunes_ties(example, trials) if rules.prune_ties is None else rules.prune_ties
        # Code that writes 9999 for infinity should not be told that its search goes astray at the root.
        alpha, beta = next(iter(example.run.reading.windows.values()), (0, 0))
        if alpha < -LARGEST and beta > LARGEST:
            options["window"] = alpha, beta
    trace: Trace = api.SEARCHES[rules.algorithm.name](tree, **options)
    return trace


def _prunes_ties(example: Trial, trials: Sequence[Trial]) -> bool:
    # The function's cutoffs are all sound, so a single cutoff on a tie shows its rule.
    if example.problem == "prunes too little":
        on_a_tie = any(trial.model(STRICT).visited - trial.visited for trial in trials)
        return on_a_tie or all(trial.visited == trial.model(UNPRUNED).visited for trial in trials)
    eager, strict = (sum(t.visited == t.model(style).visited for t in trials) for style in (Style(), STRICT))
    return eager >= strict


def _facts(tree: Tree, example: Trial) -> str:
    """What happened, in numbers that can be checked by hand."""
    plies, worths, reply = example.case.plies(example.rules), example.worths, example.run.reply
    best, start = max(worths, key=worths.__getitem__), f"On {tree.to_list()}"
    start += " with two ghosts" if example.case.agents > 2 else ""
    guessed = [node for path, node in tree.walk() if len(path) == plies and node.children]
    estimates = (f"{node.name} is estimated at {number(tree.evaluate(node))}" for node in dict.fromkeys(guessed))
    start += f" (where {' and '.join(estimates)})" if guessed else ""
    start += f", looking {count(plies, 'ply', 'plies')} ahead, your search" if plies else ", your search"
    returned = f"returns {textwrap.shorten(repr(reply.returned), 60)}"
    if example.problem == "wrong value":
        given = returned if example.value is None else f"gives {number(example.value)}"
        return f"{start} {given}, but the value is {number(worths[best])}."
    if example.problem == "wrong move":
        right = f"{_move(tree, best)} is worth {number(worths[best])}"
        if example.move is None:
            return f"{start} {returned}, which names no move; {right}."
        chosen = f"{_move(tree, example.move)}, which is worth {number(worths[example.move])}"
        return f"{start} chooses {chosen}; {right}."
    if example.problem == "prunes too little":
        return f"{start} gives the right answer, but visits {name_of_node(tree, min(example.extra))} needlessly."
    if example.problem == "prunes too much":
        skipped = name_of_node(tree, min(example.model(STRICT).visited - example.visited))
        return f"{start} skips {skipped}, which has to be visited when ties do not prune."
    if example.problem == "error":
        return f"{start} {'does not finish' if example.run.log.reason else 'raises an error'}."
    return f"{start} leaves the position changed."


def _move(tree: Tree, move: int) -> str:
    """Moves are counted from 0, so say where this one leads."""
    child = tree.node((move,))
    return f"move {move} (to {child.name if child.children else 'the leaf ' + number(tree.utility(child))})"


def _stray(example: Trial) -> str:
    stray = example.run.players.stray
    return stray and f"Your search compares a player with {stray}, which is never equal: {PLAYERS}"


def _hint(example: Trial, mistake: Mistake | None) -> str:
    """A likely cause that lies outside the algorithm."""
    run = example.run
    if run.players.stray:
        return _stray(example)
    if mistake is ALL_ALIKE and "to_move" in run.spy._used:
        return f"Note that {PLAYERS}"
    if not run.error and run.reply.returned is None and not mistake:
        return "A function gives None if it ends without a return, or returns a variable that is still None."
    if not mistake and example.value is not None and abs(example.value) > LARGEST:
        return "That is no leaf's value: look for a best value that starts wrongly, or is never replaced."
    if run.raised is IndexError and run.student.form in LIST_FORMS:
        return "The tree comes as nested lists, with any number of children and leaves at any depth."
    halts = (visit for visit in run.reading.visits[1:] if not visit.children and visit not in run.unfinished)
    if not example.rules.depth and not example.case.shared and any(run.states[v].children for v in halts):
        return "If it is meant to stop at a depth limit, tell check so with depth=."
    return ""
