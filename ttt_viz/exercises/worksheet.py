"""Exercises on paper: a page for each, and a key with the same pages filled in."""

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, islice
from math import isfinite
from typing import NamedTuple

from .. import api
from ..core.board import Shape
from ..core.errors import InputError, Option
from ..core.text import count
from ..search.record.rows import CHANCE_NODE, MAX_NODE, MIN_NODE
from ..view.draw.export import Paper, encode
from ..view.draw.layout import Layout
from ..view.draw.pages import upright_and_sideways
from ..view.draw.scene import Scene
from ..view.draw.symbols import fitted, text_width
from ..view.draw.theme import Theme
from .asking import fingerprint
from .blank import blank_layout, blank_scene, solved_scene
from .earlier_key import paper_key_mark
from .exercise import Exercise
from .heading import Heading, points_text
from .key import PRUNED, asked, move_item
from .mcts import MCTSExercise
from .ordering import orderings
from .ranges import below_chance, pruning_range, variable_of
from .unknown_key import asked_of_unknowns, cases_of, value_by_cases

MARGIN, TEXT_SIZE, LINE = 44, 10.5, 15  # In points.
GUTTER = 24  # Between two columns of questions.
LEAST_TREE = 100  # The height that the tree gets, however long the text is.
WORTH_TURNING = 0.5  # A tree that would be drawn smaller than this may turn the page sideways.


class Task(NamedTuple):
    """A numbered question. With `blank`, it is answered on a line, and otherwise on the tree."""

    text: str
    answer: str
    blank: bool = False


Content = tuple[str, list[Scene], list[Task]]  # The rules, the tree blank and solved, and the questions.


def questions_name(exercises: list[Exercise | MCTSExercise]) -> str:
    """The fingerprint of a worksheet's questions."""
    return fingerprint([each.recipe() for each in exercises])


def worksheet(
    exercises: list[Exercise | MCTSExercise], heading: Heading, theme: Theme, paper: str, extras: bool, seed: int | None
) -> tuple[str | bytes, str | bytes]:
    """Two PDFs: the questions, and the key. Only the key tells the `seed` from which the trees were generated."""
    sizes = upright_and_sideways(paper)
    if extras and not any(isinstance(each, Exercise) and _has_extras(each) for each in exercises):
        raise InputError(
            "the extra questions are about pruning, by plain alpha-beta on known leaves.", Option("extras", "omit")
        )
    questions, key = [], []
    for exercise, variant in zip(exercises, _corner_labels(exercises, heading), strict=True):
        content = _selection(exercise) if isinstance(exercise, MCTSExercise) else _content(exercise, extras)
        upright, sideways = (_Page(heading.instructions, *content, *size) for size in sizes)
        is_worth_turning = upright.scale(solved=False) < min(WORTH_TURNING, sideways.scale(solved=False))
        page = sideways if is_worth_turning else upright
        if heading.instructions and page.left_for_tree(solved=False) < 2 * LEAST_TREE:
            raise ValueError("the instructions leave no room on the page for the tree. Shorten them.")
        questions.append(page.scene(heading.title, variant, solved=False))
        key.append(page.scene(f"Key: {heading.title}", variant, solved=True))
        if seed is not None:
            foot = page.height - MARGIN / 2
            key[-1].shapes.insert(0, Shape.label(page.width - MARGIN, foot, f"Seed {seed}", 9, anchor="end"))
    mark = paper_key_mark(questions_name(exercises), seed)
    return encode(questions, Paper(".pdf", theme)), encode(key, Paper(".pdf", theme, subject=mark))


def _corner_labels(exercises: list[Exercise | MCTSExercise], heading: Heading) -> Iterator[str]:
    """What stands at the top right of each page: "Variant 2, Depth 3, 10 points". A deepening is one variant."""
    depths = [each.depth if isinstance(each, Exercise) and each.first_line is not None else None for each in exercises]
    numbers = list(accumulate(int(depth in (None, 1)) for depth in depths))
    for index, (number, depth) in enumerate(zip(numbers, depths, strict=True)):
        labels = []
        if numbers[-1] > 1:
            labels.append(f"Variant {number}")
        if depth:
            labels.append(f"Depth {depth}")
        if points := heading.points_of(index):
            labels.append(points_text(points))
        yield ", ".join(labels)


def _content(exercise: Exercise, extras: bool) -> Content:
    """The page of an exercise on a game tree."""
    tasks = _unknown_tasks(exercise) if exercise.has_unknowns else _tasks(exercise)
    if extras and _has_extras(exercise):
        tasks += _extra_tasks(exercise)
    layout = blank_layout(exercise, exercise.windows)
    return _rules(exercise), [_tree(exercise, layout, solved) for solved in (False, True)], tasks


def _selection(exercise: MCTSExercise) -> Content:
    """The page of an exercise on a tree of wins and visits."""
    why = " ".join(map(exercise.choice, range(len(exercise.path) - 2)))
    counts = ", ".join(f"{exercise.names[node]} {exercise.counts(node).shown}" for node in exercise.path)
    tasks = [
        Task("Which leaf is selected? Give the UCB1 of each child that you compare.", why, blank=True),
        Task("Draw the new child. Write its counts, and beside each node whose counts change, the new ones.", counts),
    ]
    return exercise.rules, [exercise.scene(solved) for solved in (False, True)], tasks


def _rules(exercise: Exercise) -> str:
    """The paragraph that says which search to run, and what the symbols mean."""
    text = f"Run {exercise.description.title.lower()} on this tree"
    if exercise.prunes:
        tests = "v ≥ β at MAX and v ≤ α at MIN" if exercise.prune_ties else "v > β at MAX and v < α at MIN"
        text += f", from left to right. Ties are {'' if exercise.prune_ties else 'not '}pruned: cut off when {tests}"
    symbols = {MAX_NODE: "△ is MAX", MIN_NODE: "▽ is MIN", CHANCE_NODE: "○ is chance"}
    legend = ", ".join(words for kind, words in symbols.items() if kind in exercise.whole[0].rows.kinds)
    return " ".join(filter(None, (f"{text}.", legend and f"{legend}.", exercise.conventions)))


def _has_extras(exercise: Exercise) -> bool:
    return exercise.prunes and not (exercise.conventions or exercise.has_unknowns)


def _unknown_tasks(exercise: Exercise) -> list[Task]:
    items, found = asked_of_unknowns(exercise), cases_of(exercise)
    tasks = [Task(f"Give {item.about}.", item.shown, blank=True) for item in items if item.part != "edge"]
    if any(item.part == "chosen for" for item in items):
        tasks[0] = tasks[0]._replace(text=f"{tasks[0].text} Of equal moves, it chooses the first.")
    if not tasks:
        leaves = count(len(_prunable(exercise)), "leaf", "leaves")
        tasks = [Task("Cross out each leaf that some values of the unknowns would prune.", f"As shown: {leaves}.")]
    if found:
        text = f"Give the value of {exercise.name(0)} as a function of {variable_of(found[0].range)}."
        tasks.append(Task(text, value_by_cases(found), blank=True))
    return tasks


def _prunable(exercise: Exercise) -> list[int]:
    return [item.vertex for item in asked_of_unknowns(exercise) if item.shown == PRUNED]


def _tasks(exercise: Exercise) -> list[Task]:
    trace = exercise.trace
    values = f"The root is worth {exercise.number(exercise.true_value(0))}."
    if not exercise.prunes:
        limit = ", down to the depth limit" if exercise.depth else ""
        tasks = [Task(f"Write the value of each node in it{limit}.", values)]
    else:
        cut = [item.vertex for item in asked(exercise) if item.shown == PRUNED]
        edges = "; ".join(exercise.edge_ends(vertex) for vertex in cut) or "None"
        tasks = [
            Task(
                "Write in each node the value that it returns. Leave blank any node that is never entered.",
                f"{values} Where the tree shows a bound, the bare number is right too.",
            ),
            Task("Cross out each edge that is pruned.", f"{edges} ({count(trace.stats.cutoffs, 'cutoff')})."),
        ]
    if exercise.windows:
        tasks.append(Task("Beside each node that is entered, write α and β as they are on entering it.", "As shown."))
    if exercise.chooses(0):
        best = " or ".join(exercise.move_name(int(str(child))) for child in move_item(exercise).accepts)
        tasks.append(Task(f"Which move is best at {exercise.name(0)}?", best, blank=True))
    for item in (item for item in asked(exercise) if item.part == "leaves"):
        tasks.append(Task("How many nodes are scored, by utility or estimate?", item.why, blank=True))
    return tasks


def _extra_tasks(exercise: Exercise) -> list[Task]:
    """The question on reordering, and one on a leaf's range if the tree allows."""
    rule = exercise.prune_ties
    trees = orderings(exercise.tree, prune_ties=rule)
    fewest, most = (api.alphabeta(tree, prune_ties=rule).stats.leaves for tree in trees)
    text = (
        "If the children of every node may be reordered, what is the least number of leaves visited, and the greatest?"
    )
    answer = f"{fewest}, as in {trees.most.to_list()}; and {most}, as in {trees.least.to_list()}."
    return [Task(text, answer, blank=True), *islice(_range_tasks(exercise), 1)]


def _range_tasks(exercise: Exercise) -> Iterator[Task]:
    """Questions on a leaf and the edge after it. They are chosen by the tree's shape, so they give no pruning away.

    A leaf is visited whatever the values are, if the way to it leaves the first child only once.
    """
    nodes = exercise.vertices
    for leaf in reversed(range(len(nodes) - 1)):
        if nodes[leaf].children or _turns(exercise, leaf) != 1 or below_chance(exercise, leaf):
            continue
        edge = leaf + 1  # The next vertex after a leaf is where the search would go next.
        found = pruning_range(exercise.tree, nodes[leaf].path, nodes[edge].path, prune_ties=exercise.prune_ties)
        if any(isfinite(interval.low) or isfinite(interval.high) for interval in found.intervals):
            text = f"In the tree as drawn, let {exercise.leaf_name(leaf)} be x."
            yield Task(f"{text} For which x is {exercise.edge_name(edge)} pruned?", str(found), blank=True)


def _turns(exercise: Exercise, vertex: int) -> int:
    """How often the way to a vertex takes a child other than the first."""
    parent = exercise.vertices[vertex].parent
    return 0 if parent is None else _turns(exercise, parent) + (vertex != parent + 1)


def _tree(exercise: Exercise, layout: Layout, solved: bool) -> Scene:
    if exercise.has_unknowns:
        return blank_scene(exercise, layout, struck=_prunable(exercise) if solved else ())
    scene = solved_scene(exercise, layout) if solved else blank_scene(exercise, layout)
    if exercise.windows:
        for vertex in filter(exercise.chooses, range(len(exercise.vertices))):
            scene.shapes.extend(_window_shapes(exercise, layout, vertex, solved))
    return scene


def _window_shapes(exercise: Exercise, layout: Layout, vertex: int, solved: bool) -> Iterator[Shape]:
    """α and β beside a vertex, each with its value or with a line to write it on."""
    place, node, rows = layout.vertices[vertex], exercise.vertices[vertex].node, exercise.record.rows
    if solved and node is None:
        return
    x = place.x + layout.symbols[place.kind].width / 2 - 4
    for letter, column, y in (("α", rows.alphas, place.y - 16), ("β", rows.betas, place.y + 12)):
        yield Shape.label(x + 6, y, letter, layout.sizes.note, anchor="start")
        if solved:
            text = exercise.number(column[node or 0])
            size = fitted(text, layout.window_width - 12, layout.sizes.note)
            yield Shape.label(x + 20, y, text, size, anchor="start", bold=True)
        else:
            yield Shape.line((x + 20, y + 9), (x + layout.window_width + 6, y + 9), stroke="muted", width=1)


class _Column:
    """Lines of text, one under another."""

    def __init__(self, width: float) -> None:
        self.width, self.y = width, 0.0
        self.shapes: list[Shape] = []

    def write(self, text: str, indent: float = 0, bold: bool = False) -> None:
        columns = int((self.width - indent) / (TEXT_SIZE * (0.62 if bold else 0.54)))
        for line in textwrap.wrap(text, columns, break_on_hyphens=False):
            self.shapes.append(Shape.label(indent, self.y + LINE / 2, line, TEXT_SIZE, anchor="start", bold=bold))
            self.y += LINE

    def task(self, n: int, task: Task, solved: bool) -> None:
        self.shapes.append(Shape.label(0, self.y + LINE / 2, f"{n}.", TEXT_SIZE, anchor="start", bold=True))
        self.write(task.text, 18)
        if solved:
            self.write(task.answer, 18, bold=True)
        elif task.blank:
            self.y += 1.4 * LINE
            self.shapes.append(Shape.line((18, self.y), (220, self.y), stroke="muted", width=0.6))
        self.y += LINE / 2


@dataclass
class _Page:
    """The rules, the tree as large as it can be, and the questions: in two columns if the page is sideways."""

    instructions: str
    rules: str
    trees: list[Scene]  # Blank, and solved.
    tasks: list[Task]
    width: float
    height: float

    @property
    def room(self) -> float:
        """The width between the margins."""
        return self.width - 2 * MARGIN

    def head(self, solved: bool) -> _Column:
        """The text above the tree."""
        column = _Column(self.room)
        column.y = 28
        if not solved:
            for label, left, start, end in (("Name", 0, 38, 300), ("Student ID", 316, 380, 505)):
                column.shapes.append(Shape.label(left, column.y + LINE / 2, label, TEXT_SIZE, anchor="start"))
                ends = (start, column.y + LINE - 2), (end, column.y + LINE - 2)
                column.shapes.append(Shape.line(*ends, stroke="muted", width=0.6))
            column.y += 1.5 * LINE
            for paragraph in filter(str.strip, self.instructions.splitlines()):
                column.write(paragraph)
                column.y += LINE / 3
        column.write(self.rules)
        column.y += LINE / 2
        return column

    def foot(self, solved: bool) -> list[_Column]:
        """The columns of questions below the tree."""
        across = 2 if self.width > self.height else 1
        columns = [_Column((self.room + GUTTER) / across - GUTTER) for _ in range(across)]
        on_first = max(len(self.tasks) - 2, sum(not task.blank for task in self.tasks))
        for n, task in enumerate(self.tasks, 1):
            columns[0 if n <= on_first else -1].task(n, task, solved)
        return columns

    def left_for_tree(self, solved: bool) -> float:
        return self.height - 2 * MARGIN - self.head(solved).y - max(column.y for column in self.foot(solved))

    def scale(self, solved: bool) -> float:
        """The factor that fits the tree on the page."""
        tree = self.trees[solved]
        return min(0.9, self.room / tree.width, max(LEAST_TREE, self.left_for_tree(solved)) / tree.height)

    def scene(self, title: str, variant: str, solved: bool) -> Scene:
        head, tree, scale = self.head(solved), self.trees[solved], self.scale(solved)
        size = min(16, (self.room - max(90, text_width(variant, 12) + 10)) / max(1, text_width(title, 1)))
        shapes = [
            Shape.label(MARGIN, MARGIN + 8, title, size, anchor="start", bold=True),
            Shape.label(self.width - MARGIN, MARGIN + 8, variant, 12, anchor="end"),
            *(shape.placed(MARGIN, MARGIN) for shape in head.shapes),
            *(shape.placed((self.width - tree.width * scale) / 2, MARGIN + head.y, scale) for shape in tree.shapes),
        ]
        top = MARGIN + head.y + tree.height * scale + LINE / 2
        for i, column in enumerate(self.foot(solved)):
            shapes += (shape.placed(MARGIN + i * (column.width + GUTTER), top) for shape in column.shapes)
        return Scene(self.width, self.height, shapes)
