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
from ..view.draw.mcts.layout import FOOT, GAP, SPOKEN, Layout, label_width
from ..view.draw.mcts.stills import EM
from ..view.draw.mcts.tree import TreePicture, edge_ends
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
    """The right answer for one node's counts, or for the selected leaf."""

    about: str
    shown: str
    why: str
    step: int  # The step of the replay that decides it.


class _Mistake(NamedTuple):
    is_blank: bool
    explanation: str
    step: int


@dataclass(frozen=True, eq=False)
class MCTSExercise:
    """A question on one tree of counts. `exploration` is the C of UCB1, and `winner` the result of the rollout."""

    root: Counted
    exploration: float = MCTSOptions.exploration
    winner: str = "MAX"
    title = TITLE
    mode = "exam"

    def __post_init__(self) -> None:
        MCTSOptions(exploration=self.exploration)  # It refuses a C that is out of range.
        winner = {name.lower(): name for name in UTILITIES}.get(str(self.winner).lower())
        if winner is None:
            raise ValueError(f"winner must be {either(UTILITIES)}, not {brief(self.winner)}.")
        object.__setattr__(self, "winner", winner)

    @property
    def tree(self) -> str:
        """The tree of counts, as an outline."""
        return self.root.outline()

    def recipe(self) -> dict[str, Any]:
        """All that the exercise is made from, as JSON. Homework keys and the names of kept answers depend on it."""
        return {"tree": self.tree, "algorithm": MCTS, "exploration": float(self.exploration), "winner": self.winner}

    @property
    def leaves(self) -> list[int]:
        """The nodes that could be selected."""
        return [node for node, counted in enumerate(self.root.by_rows()) if not counted.children]

    @cached_property
    def names(self) -> list[str]:
        """The name of each node of the record. The last is the node that the iteration adds."""
        return [node.name for node in self.root.by_rows()] + [NEW]

    @cached_property
    def record(self) -> MCTSRecord:
        """A record that starts from the given counts, and holds the one iteration that is asked about."""
        nodes, size = self.root.by_rows(), len(self.names)
        given = Counts([float(node.wins) for node in nodes], [node.visits for node in nodes])
        record = MCTSRecord(float(self.exploration), (-1, 1), (f"C = {exploration_text(self.exploration)}",), given)
        record.add_node(parent=-1, index=0, move=None, kind=0, moves=self.root.children)
        below: list[list[int]] = [[] for _ in nodes]
        for parent, node in enumerate(nodes):
            for index, child in enumerate(node.children):
                below[parent].append(len(record.parents))
                moves = range(len(child.children) or 1)  # A leaf has one move that is yet to be tried.
                record.add_node(parent, index, move=index, kind=1 - record.kinds[parent], moves=moves)
        leaf = 0
        while below[leaf]:
            leaf = max(below[leaf], key=lambda child: sum(record.ucb1_terms(child, given)))
        record.add_node(leaf, index=0, move=0, kind=1 - record.kinds[leaf], moves=[0])
        record.utilities.append(UTILITIES[self.winner])
        record.lengths.append(1)
        record.add_iteration(size - 1)
        blank = [""] * size
        appearance = MCTSAppearance(
            game="",
            players=PLAYERS,
            board=None,
            coordinates=(),
            pictures=blank,
            names=self.names,
            labels=blank,
            phrases=blank,
            movers=blank,
            rollouts=[[""]],
            lines=[[""]],
            endings=[self.ending],
        )
        record.make_appearance = lambda: appearance
        return record

    @property
    def ending(self) -> str:
        """How the rollout ends, in words: 'MAX wins'."""
        return "a draw" if self.winner == "draw" else f"{self.winner} wins"

    @cached_property
    def path(self) -> list[int]:
        """The nodes from the root, through the selected leaf, to the new node."""
        return self.record.path(len(self.names) - 1)

    @property
    def rules(self) -> str:
        """All that the student must be told."""
        half = ", worth half a win" if self.winner == "draw" else ""
        return (
            "Each node shows wins/visits for the player who moved into it, and MAX moves first. Select by UCB1 = U/N + "
            f"{exploration_text(self.exploration)}·√(ln(N of the parent)/N) down to a leaf, with ties to the left. The "
            f"leaf gets a new child, and its rollout ends: {self.ending}{half}."
        )

    def ucb1(self, parent: int) -> dict[int, float]:
        """The UCB1 of each of a node's children, before the iteration."""
        record = self.record
        return {child: sum(record.ucb1_terms(child, record.given)) for child in record.children[parent]}

    def choice(self, ply: int) -> str:
        """Why selection takes the child that it does, from the node at this ply."""
        parent, child = self.path[ply : ply + 2]
        scores = self.ucb1(parent)
        distinct = set(scores.values())
        # As many decimals as it takes to tell the scores apart.
        digits = next(n for n in range(3, 18) if len({fixed(score, n) for score in distinct}) == len(distinct))
        listed = ", ".join(f"{fixed(score, digits)} for {self.names[node]}" for node, score in scores.items())
        tie = " A tie goes to the left." if list(scores.values()).count(scores[child]) > 1 else ""
        return f"At {self.names[parent]}, UCB1 is {listed}, so selection goes to {self.names[child]}.{tie}"

    def selected(self, given: int | None) -> Answer:
        """The selected leaf, explained at the first choice where the way to the student's leaf `given` leaves it."""
        theirs = [] if given is None else self.record.path(given)
        shared = sum(a == b for a, b in zip(theirs, self.path, strict=False))
        last_choice = len(self.path) - 3  # The path ends with the selected leaf and the new node.
        ply = min(last_choice, max(0, shared - 1))
        return Answer("the selected leaf", self.names[self.path[-2]], self.choice(ply), 1 + ply)

    def counts(self, node: int) -> Answer:
        """A node's counts after the iteration."""
        record, is_new = self.record, self.names[node] == NEW
        before, after = (counts_text(counts, node, True) for counts in (record.given, record.counts(1)))
        subject = "The new node" if is_new else self.names[node]
        if node in self.path:
            side = PLAYERS[record.sides[node]]
            gain = {side: "a win", "draw": "half a win"}.get(self.winner, "no win")
            why = f"{subject} counts {side}'s wins, so it gets a visit and {gain}: {before} becomes {after}."
        else:
            why = f"{subject} is not on the path, so it stays {before}."
        about = f"the counts of {'the new node' if is_new else subject}"
        return Answer(about, after, why, step=record.starts[-1] - 1)

    def room(self, solved: bool) -> tuple[float, float]:
        """The width and the height, in ems, at which every node has its label."""
        record, rows = self.record, [0.0] * (max(self.record.plies) + 1)
        for node, name in enumerate(self.names):
            rows[record.plies[node]] += GAP + 1 + label_width(max(counts_text(record.given, node), name, key=len), 1)
        plies = max(record.plies if solved else record.plies[:-1])
        return max(30, max(rows) + 5 * SPOKEN), 3.8 + 4.2 * plies + FOOT

    def scene(self, solved: bool) -> Scene:
        """The question, or the tree after back-propagation."""
        width, height = self.room(solved)
        moment = Moment(self.record, self.record.starts[-1] - 1 if solved else 0)
        shapes = TreePicture(moment, Words(self.record), width, height, {}).shapes()
        height -= 0 if solved else FOOT - 1
        scene = Scene(width * EM + 2 * MARGIN, height * EM, [shape.placed(MARGIN, 0, EM) for shape in shapes])
        return replace(scene, description=f"{TITLE} exercise. The tree is {' '.join(self.tree.split())}.")

    def edges(self) -> dict[int, list[Point]]:
        """For each node but the root, the way from its parent to its own middle in the scene of the question."""
        spots = Layout(Moment(self.record, 0), Words(self.record), *self.room(solved=False)).spots
        ways = {node: [*edge_ends(spots[spot.above], spot), spot[:2]] for node, spot in spots.items() if node}
        return {node: [(MARGIN + x * EM, y * EM) for x, y in way] for node, way in ways.items()}

    def find(self, node: Any) -> int:
        """The node that is given by its name, or by the index of each child on the way to it."""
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
        marks: list[Mark] = []
        mistakes: list[_Mistake] = []

        def mark(part: str, node: int, answer: Answer, given: str, right: bool, hint: str = "") -> None:
            path = tuple(self.record.indices[each] for each in self.record.path(node)[1:])
            remark = hint if given else UNANSWERED.format(about=answer.about)
            marks.append(Mark(part, path, answer.about, right, given, answer.shown))
            if not right:
                mistakes.append(_Mistake(not given, f"{remark} {answer.why}".lstrip(), answer.step))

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
                is_asked = node in self.path[:-1] or (node == self.path[-1] and node in texts)  # The last is new.
                if is_asked or (given and not right):
                    mark("counts", node, answer, given, right, "" if counts else NO_COUNTS.format(given=given))
        if not mistakes:
            return Grade(tuple(marks))
        first = min(mistakes, key=lambda mistake: mistake.is_blank)  # A wrong answer says more than a blank does.
        return Grade(tuple(marks), first.explanation, first.step)


def _as_text(answer: Any) -> str:
    if isinstance(answer, tuple | list) and len(answer) == 2 and all(map(is_number, answer)):
        return f"{float(answer[0]):.12g}/{float(answer[1]):.12g}"
    if answer is None or answer is ...:
        return ""
    return answer.strip() if isinstance(answer, str) else brief(answer)


def read_counts(text: str) -> tuple[float, ...] | None:
    """The wins and the visits in a text such as 2/4, which is not the same as 1/2. None if it has no such form."""
    found = re.fullmatch(COUNTS, text.replace("½", ".5"))
    return tuple(map(float, found.groups())) if found else None


def generated(count: Any, seed: Any, **options: Any) -> list[MCTSExercise]:
    """`count` exercises from a seed, in which neither the win rates nor the visits alone lead to the right leaf."""
    check_variants(count, seed)

    def is_fair(exercise: MCTSExercise, strictly: bool) -> bool:
        leads = []
        follows_win_rate = follows_fewest_visits = True
        wins, visits = exercise.record.given
        for parent, child in pairwise(exercise.path[:-1]):
            scores = exercise.ucb1(parent)
            leads.append(scores.pop(child) - max(scores.values()))
            follows_win_rate &= all(wins[child] / visits[child] >= wins[n] / visits[n] for n in scores)
            follows_fewest_visits &= all(visits[child] <= visits[n] for n in scores)
        return min(leads) >= CLEAR_LEAD and not (strictly and (follows_win_rate or follows_fewest_visits))

    candidates = (MCTSExercise(root, **options) for root in random_counted(seed))
    # With a C near 0, or a very large one, one of the two terms does decide.
    strictly = 0.3 <= MCTSExercise(next(random_counted(seed)), **options).exploration <= 4
    return list(islice((each for each in candidates if is_fair(each, strictly)), count))
