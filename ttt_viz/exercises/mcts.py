"""The exam question on Monte Carlo tree search: which leaf is selected, and what are the counts after this result?

The given tree and its one iteration make a record, so the question is drawn and replayed as any such search is.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, pairwise
from typing import Any, NamedTuple

from ..algorithms import MCTS
from ..core.board import Point
from ..core.protocol import is_number
from ..core.text import brief, either
from ..search.mcts import MCTSOptions
from ..search.record.mcts import TITLE, Counts, MCTSAppearance, MCTSRecord, Moment, exploration_text
from ..view.draw.layout import MARGIN
from ..view.draw.mcts.layout import FOOT, GAP, SPOKEN, label_width, lay_out
from ..view.draw.mcts.stills import EM
from ..view.draw.mcts.tree import edge_ends, tree_shapes
from ..view.draw.mcts.words import Words, counts_text, fixed
from ..view.draw.scene import Scene
from .counted_trees import COUNTS, NEW, Counted, random_counted
from .generator import check_variants
from .marks import UNANSWERED, Grade, Mark

UTILITIES = {"MAX": 1, "MIN": -1, "draw": 0}
PLAYERS = ("MAX", "MIN")
NO_COUNTS = "“{given}” is not wins/visits. Write it like 3/7."
CLEAR_LEAD = 0.02  # In a generated tree, the highest UCB1 leads by this much, so that rounding cannot change it.


class Answer(NamedTuple):
    """What is right of one node, or of the leaf."""

    about: str
    shown: str
    why: str
    step: int  # The step of the replay that decides it.


@dataclass(frozen=True, eq=False)
class MCTSExercise:
    """One tree of counts. `winner` is the result of the rollout."""

    root: Counted
    exploration: float = MCTSOptions.exploration
    winner: str = "MAX"
    title = TITLE
    mode = "exam"

    def __post_init__(self) -> None:
        MCTSOptions(exploration=self.exploration)
        said = {name.lower(): name for name in UTILITIES}.get(str(self.winner).lower())
        if said is None:
            raise ValueError(f"winner must be {either(UTILITIES)}, not {brief(self.winner)}.")
        object.__setattr__(self, "winner", said)

    @property
    def tree(self) -> str:
        """As an outline."""
        return self.root.outline()

    def recipe(self) -> dict[str, Any]:
        """All that it is made from, as JSON. A homework's key holds this."""
        return {"tree": self.tree, "algorithm": MCTS, "exploration": float(self.exploration), "winner": self.winner}

    @property
    def leaves(self) -> list[int]:
        """The nodes that could be selected."""
        return [node for node, counted in enumerate(self.root.by_rows()) if not counted.children]

    @cached_property
    def names(self) -> list[str]:
        """Of each node of the record. The last is the new one."""
        return [node.name for node in self.root.by_rows()] + [NEW]

    @cached_property
    def record(self) -> MCTSRecord:
        """The tree, and the iteration."""
        nodes, size = self.root.by_rows(), len(self.names)
        given = Counts([float(node.wins) for node in nodes], [node.visits for node in nodes])
        record = MCTSRecord(float(self.exploration), (-1, 1), (f"C = {exploration_text(self.exploration)}",), given)
        record.add_node(-1, 0, None, 0, self.root.children)
        below: list[list[int]] = [[] for _ in nodes]
        for parent, node in enumerate(nodes):
            for index, child in enumerate(node.children):
                below[parent].append(len(record.parents))
                record.add_node(parent, index, index, 1 - record.kinds[parent], child.children or [0])
        leaf = 0
        while below[leaf]:
            leaf = max(below[leaf], key=lambda child: sum(record.ucb1_terms(child, given)))
        record.add_node(leaf, 0, 0, 1 - record.kinds[leaf], [0])
        record.utilities.append(UTILITIES[self.winner])
        record.lengths.append(1)
        record.add_iteration(size - 1)
        blank = [""] * size
        looks = MCTSAppearance(
            "", PLAYERS, None, (), blank, self.names, blank, blank, blank, [[""]], [[""]], [self.ending]
        )
        record.make_appearance = lambda: looks
        return record

    @property
    def ending(self) -> str:
        """'MAX wins'."""
        return "a draw" if self.winner == "draw" else f"{self.winner} wins"

    @cached_property
    def path(self) -> list[int]:
        """From the root to the new node."""
        return self.record.path(len(self.names) - 1)

    @property
    def rules(self) -> str:
        """All that the student must be told."""
        half = ", worth half a win" * (self.winner == "draw")
        return (
            "Each node shows wins/visits for the player who moved into it, and MAX moves first. Select by UCB1 = U/N + "
            f"{exploration_text(self.exploration)}·√(ln(N of the parent)/N) down to a leaf, with ties to the left. The "
            f"leaf gets a new child, and its rollout ends: {self.ending}{half}."
        )

    def ucb1(self, parent: int) -> dict[int, float]:
        """That of each child, before the iteration."""
        record = self.record
        return {child: sum(record.ucb1_terms(child, record.given)) for child in record.children[parent]}

    def choice(self, ply: int) -> str:
        """Why selection takes the child that it does, from the node at this ply."""
        parent, child = self.path[ply : ply + 2]
        scores = self.ucb1(parent)
        digits = next(n for n in range(3, 18) if len({fixed(u, n) for u in scores.values()}) == len({*scores.values()}))
        listed = ", ".join(f"{fixed(score, digits)} for {self.names[node]}" for node, score in scores.items())
        tie = " A tie goes to the left." * (list(scores.values()).count(scores[child]) > 1)
        return f"At {self.names[parent]}, UCB1 is {listed}, so selection goes to {self.names[child]}.{tie}"

    def selected(self, given: int | None) -> Answer:
        """The leaf, with the first choice that a student who selects `given` gets wrong."""
        theirs = [] if given is None else self.record.path(given)
        ply = min(len(self.path) - 3, max(0, sum(a == b for a, b in zip(theirs, self.path, strict=False)) - 1))
        return Answer("the selected leaf", self.names[self.path[-2]], self.choice(ply), 1 + ply)

    def counts(self, node: int) -> Answer:
        """A node's counts after the iteration."""
        record, name = self.record, "the new node" if self.names[node] == NEW else self.names[node]
        before, after = (counts_text(counts, node, True) for counts in (record.given, record.counts(1)))
        side = PLAYERS[record.sides[node]]
        gain = "half a win" if self.winner == "draw" else "a win" if self.winner == side else "no win"
        why = f"counts {side}'s wins, so it gets a visit and {gain}: {before} becomes {after}."
        why = why if node in self.path else f"is not on the path, so it stays {before}."
        return Answer(f"the counts of {name}", after, f"{name.replace('the n', 'The n')} {why}", record.starts[-1] - 1)

    def room(self, solved: bool) -> tuple[float, float]:
        """The width and the height, in ems, at which every node has its label."""
        record, rows = self.record, [0.0] * (max(self.record.plies) + 1)
        for node, name in enumerate(self.names):
            rows[record.plies[node]] += GAP + 1 + label_width(max(counts_text(record.given, node), name, key=len), 1)
        plies = max(record.plies if solved else record.plies[:-1])
        return max(30, max(rows) + 5 * SPOKEN), 2.3 + 4.2 * plies + FOOT

    def scene(self, solved: bool) -> Scene:
        """The question, or the tree after back-propagation."""
        (width, height), moment = self.room(solved), Moment(self.record, self.record.starts[-1] - 1 if solved else 0)
        shapes = tree_shapes(moment, Words(self.record), width, height, {})
        height -= 0 if solved else FOOT - 1
        scene = Scene(width * EM + 2 * MARGIN, height * EM, [shape.placed(MARGIN, 0, EM) for shape in shapes])
        return replace(scene, description=f"{TITLE} exercise. The tree is {' '.join(self.tree.split())}.")

    def edges(self) -> dict[int, list[Point]]:
        """For each node but the root, the way from its parent to its own middle in the scene of the question."""
        spots = lay_out(Moment(self.record, 0), Words(self.record), *self.room(False)).spots
        ways = {
            node: [*edge_ends(spots[self.record.parents[node]], spot), spot[:2]] for node, spot in spots.items() if node
        }
        return {node: [(MARGIN + x * EM, y * EM) for x, y in way] for node, way in ways.items()}

    def find(self, node: Any) -> int:
        """A node that is given by its name, or by the index of each child on the way to it."""
        if isinstance(node, tuple | list):
            found = 0
            for index in node:
                children = [child for child in self.record.children[found] if self.names[child] != NEW]
                if index not in range(len(children)):
                    raise ValueError(f"there is no node at {brief(node)}: {self.names[found]} has no child {index!r}.")
                found = children[int(index)]
            return found
        if node not in self.names:
            raise ValueError(f"no node is called {brief(node)}. The names are {brief(self.names)}.")
        return self.names.index(node)

    def grade(self, answers: Mapping[str, Any]) -> Grade:
        """Mark `selected` and `counts`. Off the path, only counts that were changed are marked."""
        marked: list[tuple[Mark, str, int]] = []

        def mark(part: str, node: int, answer: Answer, given: str, right: bool, complaint: str = "") -> None:
            path = tuple(self.record.indices[each] for each in self.record.path(node)[1:])
            remark = complaint if given else UNANSWERED.format(about=answer.about)
            said = f"{remark} {answer.why}".lstrip()
            marked.append((Mark(part, path, answer.about, right, given, answer.shown), said, answer.step))

        if "selected" in answers:
            leaf = None if answers["selected"] in (None, ...) else self.find(answers["selected"])
            given = "" if leaf is None else self.names[leaf]
            mark("selected", self.path[-2], self.selected(leaf), given, leaf == self.path[-2])
        if "counts" in answers:
            written = {} if answers["counts"] in (None, ...) else answers["counts"]
            if not isinstance(written, Mapping):
                raise ValueError(f'counts must be a dict such as {{"A": "37/101"}}, not {brief(written)}.')
            texts = {self.find(node): _as_text(answer) for node, answer in written.items()}
            for node in range(len(self.names)):
                answer, given = self.counts(node), texts.get(node, "")
                counts = read_counts(given)
                right = counts == read_counts(answer.shown)
                if node in self.path[:-1] or (node in texts if node in self.path else given and not right):
                    mark("counts", node, answer, given, right, "" if counts else NO_COUNTS.format(given=given))
        wrong = (each for each in marked if not each[0].right)
        _, mistake, step = min(wrong, key=lambda each: not each[0].given, default=(None, "", None))
        return Grade(tuple(each[0] for each in marked), mistake, step)


def _as_text(answer: Any) -> str:
    if isinstance(answer, tuple | list) and len(answer) == 2 and all(map(is_number, answer)):
        return f"{float(answer[0]):.12g}/{float(answer[1]):.12g}"
    return "" if answer is None or answer is ... else answer.strip() if isinstance(answer, str) else brief(answer)


def read_counts(text: str) -> tuple[float, ...] | None:
    """2/4 is not 1/2."""
    return tuple(map(float, found.groups())) if (found := re.fullmatch(COUNTS, text.replace("½", ".5"))) else None


def generated(count: Any, seed: Any, **options: Any) -> list[MCTSExercise]:
    """Exercises in which neither the win rates nor the visits alone lead to the right leaf."""
    check_variants(count, seed)

    def is_fair(exercise: MCTSExercise, strictly: bool) -> bool:
        leads, rules_of_thumb = [], [True, True]
        wins, visits = exercise.record.given
        for parent, child in pairwise(exercise.path[:-1]):
            scores = exercise.ucb1(parent)
            leads.append(scores.pop(child) - max(scores.values()))
            rules_of_thumb[0] &= all(wins[child] / visits[child] >= wins[n] / visits[n] for n in scores)
            rules_of_thumb[1] &= all(visits[child] <= visits[n] for n in scores)
        return min(leads) >= CLEAR_LEAD and not (strictly and any(rules_of_thumb))

    candidates = (MCTSExercise(root, **options) for root in random_counted(seed))
    # With a C near 0, or a very large one, one of the two terms does decide.
    strictly = 0.3 <= MCTSExercise(next(random_counted(seed)), **options).exploration <= 4
    return list(islice((each for each in candidates if is_fair(each, strictly)), count))
