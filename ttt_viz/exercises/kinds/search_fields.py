"""The fields of a question on a whole search, with their answers, in the order in which the search settles them."""

from collections.abc import Iterator, Mapping
from functools import partial
from math import isinf
from operator import eq

from ...core.chance import is_close
from ...core.text import count
from ...games.trees import player_count
from ...search.record.codes import LOWER, UPPER
from ...search.record.record import Record
from ...search.record.rows import CHANCE_NODE, EVALUATED, LEAF_KINDS, RULE_NODE
from ...search.record.snapshot import progress_of
from ..marking.accepted import ROUNDING, Number, Numbers, rounded
from ..marking.follow_through import NUMBER
from ..marking.marker import PRUNED
from ..marking.spelling import Syntax, numbers_in
from ..question import CHOICE, SWITCH, Answer, Field, Task, Trap
from ..worked_tree import WorkedTree
from . import explain

SCORED = "scored"  # The part that asks how many nodes are scored. A depth limit brings it, and so does `grade`.
FOLLOWED, READ = "followed", "read"
EDGE_STATES = (PRUNED, PRUNED), (FOLLOWED, FOLLOWED)
LEAF_STATES = (READ, READ), (PRUNED, PRUNED)


class SearchFields:
    """Lists the fields of the `tasks`, which are named by their parts. Both tie rules give the same fields."""

    def __init__(self, worked: WorkedTree, tasks: Mapping[str, Task], final_windows: bool) -> None:
        self.worked, self.tasks, self.final_windows = worked, tasks, final_windows

    def all(self) -> list[Field]:
        """The fields of the tree, and then those about the search as a whole."""
        worked, tasks = self.worked, self.tasks
        fields = list(self.of_subtree(0))
        if "move" in tasks:
            field = Field("move", 0, (), "the best move", tasks["move"], CHOICE, move_answer(worked))
            fields.append(field._replace(choices=move_choices(worked)))
        if SCORED in tasks:
            about = "the number of nodes scored"
            fields.append(Field("leaves", 0, (), about, tasks[SCORED], NUMBER, scored_answer(worked)))
        return fields

    def of_subtree(self, vertex: int) -> Iterator[Field]:
        """The fields of a subtree: the edge above it, its window, those of its children, and its value."""
        worked, tasks, here = self.worked, self.tasks, self.worked.vertices[vertex]
        if "pruned" in tasks and here.parent is not None:
            yield self.edge(vertex, here.parent)
        is_scored = len(here.path) == worked.depth or not (here.children or worked.is_past_limit(vertex))
        if "leaves" in tasks and is_scored:
            yield self.reading(vertex)
        windows = self.window(vertex) if "windows" in tasks and worked.chooses(vertex) else []
        if not self.final_windows:
            yield from windows
        for child in worked.children_in_order(vertex):
            yield from self.of_subtree(child)
        if self.final_windows:
            yield from windows
        if here.children and (task := tasks.get("values") or (vertex == 0 and tasks.get("value"))):
            about = f"the value of {worked.name(vertex)}"
            yield self.field("value", vertex, about, task, value_syntax(worked), value_answer(worked, vertex))

    def field(self, part: str, vertex: int, about: str, task: Task, syntax: Syntax, answer: Answer) -> Field:
        """A field at a vertex. To prune the edge above that vertex puts it out of use."""
        covered_by = f"edge {vertex}" if vertex and "pruned" in self.tasks else ""
        return Field(part, vertex, self.worked.path(vertex), about, task, syntax, answer, covered_by=covered_by)

    def edge(self, vertex: int, above: int) -> Field:
        """Whether the edge from the vertex `above` down to `vertex` is pruned."""
        worked, answer = self.worked, _edge_answer(self.worked, vertex, above)
        field = self.field("edge", vertex, worked.edge_name(vertex), self.tasks["pruned"], SWITCH, answer)
        cutoff = above if answer.shown == PRUNED else None
        return field._replace(choices=EDGE_STATES, covered_by=f"edge {above}" if above else "", cutoff=cutoff)

    def reading(self, vertex: int) -> Field:
        """Whether a leaf, or a node at the depth limit, is read."""
        worked, node, cutoff = self.worked, self.worked.nodes[vertex], None
        if node is None:
            cutoff, answer = _entered_above(worked, vertex), _unreached(worked, vertex)
            answer = answer._replace(shown=PRUNED, accepts=(PRUNED,))
        else:
            why = f"The search reads {worked.leaf_name(vertex)}: no cutoff prunes it."
            answer = Answer(READ, (READ,), why, worked.record.steps.opens[node])
        about, task = worked.leaf_name(vertex), self.tasks["leaves"]
        return Field("read", vertex, worked.path(vertex), about, task, SWITCH, answer, LEAF_STATES, cutoff=cutoff)

    def window(self, vertex: int) -> list[Field]:
        """α and β at a vertex."""
        worked, fields = self.worked, []
        for part, letter in (("alpha", "α"), ("beta", "β")):
            about = f"{letter} on {'leaving' if self.final_windows else 'entering'} {worked.name(vertex)}"
            answer = _bound_answer(worked, vertex, letter, self.final_windows)
            fields.append(self.field(part, vertex, about, self.tasks["windows"], NUMBER, answer))
        return fields


def value_syntax(worked: WorkedTree) -> Syntax:
    """How a value is written: as a number, or as a tuple."""
    players = player_count(worked.tree)
    return Syntax("tuple", players) if players else NUMBER


def move_choices(worked: WorkedTree) -> tuple[tuple[str, str], ...]:
    """The root's moves to choose among. Each is given by the vertex that it leads to."""
    return tuple((str(child), worked.move_name(child)) for child in worked.vertices[0].children)


# The right answers.


def _entered_above(worked: WorkedTree, vertex: int) -> int:
    """The lowest vertex on the way to this one that the search enters."""
    while worked.nodes[vertex] is None:
        vertex = worked.vertices[vertex].parent or 0
    return vertex


def _unreached(worked: WorkedTree, vertex: int) -> Answer:
    """The blank that is right at a vertex that the search never enters."""
    node, never = worked.nodes[_entered_above(worked, vertex)] or 0, f"The search never enters {worked.name(vertex)}"
    if worked.record.rows.kinds[node] == EVALUATED:
        return Answer("", (), f"{never}, which lies below the depth limit.", worked.record.steps.closes[node])
    return Answer("", (), f"{never}. {explain.why_cut(worked, node)}", explain.cutoff_step(worked, node))


def _edge_answer(worked: WorkedTree, vertex: int, above: int) -> Answer:
    record, name, node, parent = worked.record, worked.name(above), worked.nodes[vertex], worked.nodes[above]

    def answer(state: str, step: int, verdict: str) -> Answer:
        return Answer(state, (state,), f"The edge from {worked.edge_ends(vertex)} {verdict}", step)

    if parent is None:
        return _unreached(worked, vertex)
    if record.rows.kinds[parent] == EVALUATED:
        verdict = f"is not pruned: the depth limit stops the search at {name}."
        return answer(FOLLOWED, record.steps.closes[parent], verdict)
    if node is None:
        return answer(
            PRUNED, explain.cutoff_step(worked, parent), f"should be pruned. {explain.why_cut(worked, parent)}"
        )
    step = record.steps.opens[node]
    if worked.kind(above) == RULE_NODE:
        reason = f"{name} follows a rule, which needs every child."
    elif worked.kind(above) == CHANCE_NODE and not worked.bounds:
        reason = f"{name} is a chance node, and an average needs every child."
    elif node == parent + 1:
        reason = f"A node that is entered always searches one child: until then, {name} has no v to test."
    else:
        reason = f"At {name}, {explain.tested(worked, parent, step, holds=False)}."
    traps = (Trap(PRUNED, explain.PRUNED_ONLY_WITH_BOUNDS),) if vertex in worked.pruned_only_with_bounds else ()
    return answer(FOLLOWED, step, f"should not be pruned. {reason}")._replace(traps=traps)


def _bound_answer(worked: WorkedTree, vertex: int, letter: str, is_final: bool) -> Answer:
    """The α or β with which the search enters a vertex, or with `is_final`, leaves it."""
    record, node = worked.record, worked.nodes[vertex]
    if node is None:
        return _unreached(worked, vertex)
    opens, closes = record.steps.opens[node], record.steps.closes[node]
    first, last = (explain.bound_named(progress_of(record.steps, node, step), letter) for step in (opens, closes))
    why = explain.why_window(worked, node, letter)
    if not is_final:
        too_late = f"{letter} becomes {worked.number(last)} only later. Give the window on entering."
        traps = (Trap(number_answer(record, last), too_late),)
        return Answer(worked.number(first), (number_answer(record, first),), why, opens, traps)
    change = "It stays so." if first == last else f"Its children then bring it to {worked.number(last)}."
    return Answer(worked.number(last), (number_answer(record, last),), f"{why} {change}", closes)


def value_answer(worked: WorkedTree, vertex: int) -> Answer:
    """What an inner node returns."""
    record, node, name = worked.record, worked.nodes[vertex], worked.name(vertex)
    if node is None:
        return _unreached(worked, vertex)
    rows, value = record.rows, record.rows.values[node]
    answer = partial(Answer, why=explain.why_value(worked, node), step=record.steps.closes[node])
    if worked.description.general:
        return answer(worked.number(value), (tuple_answer(record, value),))
    right = _returned(record, node)
    wrong = []  # Each wrong number, and what to say of it.
    if worked.description.fail_hard and worked.chooses(vertex):
        v = progress_of(record.steps, node, record.steps.closes[node] - 1).v
        wrong.append((v, "That is its v, which fail-soft would return. Here a node stays within its window."))
    if worked.description.mover_signs:
        wrong.append((-value, f"The sign is the other player's: {name}'s value is for the player to move there."))
    if vertex in worked.true_values:
        true_value = worked.sign(vertex) * worked.true_values[vertex]
        wrong.append((true_value, f"That is {name}'s true value, which the search never learns."))
    traps = [Trap(right._replace(signs="≤≥"), "The number is right, but not the sign before it.")]
    traps += (Trap(number_answer(record, number), remark) for number, remark in wrong)
    if worked.prunes:
        clamped = number_answer(record, max(rows.alphas[node], min(rows.betas[node], value)), right.signs)
        traps.append(Trap(clamped, "Fail-hard alpha-beta would return that. Here a node returns its v."))
    if right.tolerance == ROUNDING:
        remark = "That is close, but rounded too far. Give at least two decimals, or a fraction."
        traps.append(Trap(right._replace(tolerance=0.07), remark))
    return answer(record.steps.numbers.label(value, record.steps.bound(node)), (right,), traps=tuple(traps))


def move_answer(worked: WorkedTree) -> Answer:
    """The root's choice, as the child's vertex. Any move that is truly as good as the search's is accepted."""
    record, root, truth = worked.record, worked.vertices[0], worked.true_values
    chosen, value = root.children[root.state.index(worked.trace.move)], record.max_rows.values[0]
    shown, player = worked.move_name(chosen), explain.side_of(worked, 0).player
    why = f"The best move for {player} is {shown}, which is worth {worked.number(record.rows.values[0])}."
    best = [chosen]
    if worked.description.general:  # The mover's ties are no ties for the others, so the tie rule decides.
        why += f" A tie goes to the {worked.first_side}."
    elif truth:
        ties = partial(is_close, abs_tol=1e-12) if worked.has_averages else eq
        best = [child for child in root.children if ties(truth[child], truth[0])]
    traps = []
    for child in root.children:
        node = worked.nodes[child]
        if worked.prunes and child not in best and node is not None and record.max_rows.values[node] == value:
            remark = f"{worked.name(child)} returns {worked.number(record.rows.values[node])} too, but only as a bound"
            worth = f": it is worth {worked.number(worked.sign(child) * truth[child])}" if truth else ""
            traps.append(Trap(str(child), f"{remark}{worth}."))
    return Answer(shown, tuple(map(str, best)), why, record.steps.closes[0], tuple(traps))


def scored_answer(worked: WorkedTree) -> Answer:
    """How many nodes the search scores."""
    vertex_of = {node: vertex for vertex, node in enumerate(worked.nodes)}
    vertices = [vertex_of[node] for node, kind in enumerate(worked.record.rows.kinds) if kind in LEAF_KINDS]
    scored = [worked.vertices[vertex].state.name or worked.whole[1][vertex].value for vertex in vertices]
    what = f"reads {count(len(scored), 'leaf', 'leaves')}"
    if worked.depth:
        what = f"scores {count(len(scored), 'node')}, by utility or estimate"
    why = f"The search {what}: {', '.join(scored)}."
    return Answer(str(len(scored)), (Number(len(scored)),), why, len(worked.record.steps) - 1)


# Numbers of a record, as they may be written.


def tuple_answer(record: Record, value: float) -> Numbers:
    """A value of a general game, as an answer."""
    return Numbers(tuple(map(rounded, record.steps.numbers.value(value))))


def number_answer(record: Record, value: float, signs: str = "") -> Number:
    """A value of the recorded search as an answer. It may be rounded only if the tree has averages."""
    if isinf(value):
        return Number(value, 0, signs)
    has_averages = CHANCE_NODE in record.rows.kinds or RULE_NODE in record.rows.kinds
    if has_averages and abs(round(value, 2) - value) > 1e-9:
        return rounded(value)._replace(signs=signs)
    # The noise of binary fractions is forgiven, but never so far that another node's value would pass.
    gaps = (abs(other - value) / 2 for other in record.rows.values if other != value)
    noise = min(abs(value) * 1e-12 + 1e-12, 1e-6, *gaps)
    shown = numbers_in(record.steps.numbers.text(value), NUMBER)  # What the picture says is always right.
    return Number(value, max(noise * 0.99, abs(shown[0] - value) if shown else 0), signs)


def _returned(record: Record, node: int) -> Number:
    """What a node returns, as an answer. Outside the window it may be written as a bound, even if it is exact."""
    rows, bound = record.rows, record.steps.bound(node)
    value, prunes = rows.values[node], record.algorithm.prunes
    at_most = bound == UPPER or (prunes and bound != LOWER and value <= rows.alphas[node])
    at_least = bound == LOWER or (prunes and bound != UPPER and value >= rows.betas[node])
    return number_answer(record, value, ("≤" if at_most else "") + ("≥" if at_least else ""))
