"""The exam question on Monte Carlo tree search: which leaf is selected, and what are the counts after this result?

The given tree and its one iteration make a record, so the question is drawn and replayed as any such search is.
"""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from itertools import islice, pairwise
from typing import Any

from ...algorithms import MCTS
from ...core.board import Shape
from ...core.game import Path
from ...core.protocol import is_number
from ...core.text import brief, either
from ...search.mcts import MCTSOptions
from ...search.record.mcts import TITLE, Counts, MCTSAppearance, MCTSRecord, Moment, exploration_text
from ...view.draw.layout import MARGIN, MOST_STRETCH
from ...view.draw.mcts.layout import FOOT, GAP, SPOKEN, Layout, label_width
from ...view.draw.mcts.stills import EM
from ...view.draw.mcts.tree import TreePicture, edge_ends
from ...view.draw.mcts.words import Words, counts_text, fixed
from ...view.draw.scene import Scene
from ...view.mcts import MCTSTrace
from ...view.player.playback import Playback
from ...view.showing import playback_of
from ...view.tables import Table
from ..counted_trees import NEW, Counted, random_counted
from ..generator import check_variants
from ..marking import accepted
from ..marking.spelling import Syntax
from ..question import CHOICE, Answer, Answers, Field, Key, Question, Task
from .search_arguments import as_mapping, as_text, is_blank

UTILITIES = {"MAX": 1, "MIN": -1, "draw": 0}
PLAYERS = ("MAX", "MIN")
SELECTED = "selected 0"  # The name of the field for the leaf.
CLEAR_LEAD = 0.02  # In a generated tree, the highest UCB1 leads by this much, so that rounding cannot change it.


@dataclass(frozen=True, eq=False)
class CountsQuestion(Question):
    """A question on one tree of counts. `exploration` is the C of UCB1, and `winner` the result of the rollout."""

    root: Counted
    exploration: float = MCTSOptions.exploration
    winner: str = "MAX"

    def __post_init__(self) -> None:
        super().__post_init__()
        MCTSOptions(exploration=self.exploration)  # It refuses a C that is out of range.
        winner = {name.lower(): name for name in UTILITIES}.get(str(self.winner).lower())
        if winner is None:
            raise ValueError(f"winner must be {either(UTILITIES)}, not {brief(self.winner)}.")
        object.__setattr__(self, "winner", winner)

    @property
    def title(self) -> str:
        return TITLE

    @property
    def details(self) -> str:
        return f"{self.record.details[0]} · the rollout: {self.ending}"

    @property
    def tree(self) -> str:
        return self.root.outline()

    def recipe(self) -> dict[str, Any]:
        return {"tree": self.tree, "algorithm": MCTS, "exploration": float(self.exploration), "winner": self.winner}

    @property
    def leaves(self) -> list[int]:
        """The nodes that could be selected, from left to right."""
        leaves = [node for node, counted in enumerate(self.root.by_rows()) if not counted.children]
        return sorted(leaves, key=self.indices)

    def indices(self, node: int) -> Path:
        """The way to a node, by the index of each child."""
        return tuple(self.record.indices[each] for each in self.record.path(node)[1:])

    @cached_property
    def names(self) -> list[str]:
        """The name of each node of the record. The last is the node that the iteration adds."""
        return [node.name for node in self.root.by_rows()] + [NEW]

    @cached_property
    def record(self) -> MCTSRecord:
        """A record that starts from the given counts, and holds the one iteration that is asked about."""
        nodes, size = self.root.by_rows(), len(self.names)
        given = Counts([float(node.wins) for node in nodes], [node.visits for node in nodes])
        details = (f"exploration {exploration_text(self.exploration)}",)
        record = MCTSRecord(float(self.exploration), (-1, 1), details, given)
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
        # The formula is in words, since C, N and U may be the names of nodes.
        ucb1 = f"wins/visits + {exploration_text(self.exploration)}·√(ln(the parent's visits)/visits)"
        half = ", worth half a win" if self.winner == "draw" else ""
        return (
            "Each node shows wins/visits for the player who moved into it, and MAX moves first. "
            f"Select by UCB1 = {ucb1} down to a leaf, with ties to the left. "
            f"The leaf gets a new child, and its rollout ends: {self.ending}{half}."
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
        ply, leaf = min(last_choice, max(0, shared - 1)), self.path[-2]
        return Answer(self.names[leaf], (str(leaf),), self.choice(ply), step=1 + ply)

    def counts(self, node: int, leaf: int) -> Answer:
        """A node's counts after the iteration, if it selects this leaf."""
        record, is_new = self.record, self.names[node] == NEW
        wins, visits = (0.0, 0) if is_new else (record.given.wins[node], record.given.visits[node])
        subject, before = "The new node" if is_new else self.names[node], counts_text(record.given, node, True)
        shown, why = before, f"{subject} is not on the path, so it stays {before}."
        if is_new or node in record.path(leaf):
            side = PLAYERS[1 - record.sides[leaf] if is_new else record.sides[node]]
            gain, words = {side: (1, "a win"), "draw": (0.5, "half a win")}.get(self.winner, (0, "no win"))
            wins, visits = wins + gain, visits + 1
            shown = counts_text(Counts([wins], [visits]), 0, True)
            why = f"{subject} counts {side}'s wins, so it gets a visit and {words}: {before} becomes {shown}."
        return Answer(shown, (accepted.Counts(wins, visits),), why, step=record.starts[-1] - 1)

    @cached_property
    def key(self) -> Key:
        """The leaf, and the counts. Those are asked for on the way to the student's own leaf, and marked by it."""
        leaves, right = self.leaves, self.path[-2]
        working = " ".join(map(self.choice, range(len(self.path) - 2)))
        selecting = Task(
            "selected",
            50,
            "",
            "Which leaf is selected? Give the UCB1 of each child that you compare.",
            working,
            lines=2,
        )
        updated = ", ".join(f"{self.names[node]} {self.counts(node, right).shown}" for node in self.path)
        draw = "Draw the new child. Write its counts, and beside each node whose counts change, the new ones."
        counting = Task("counts", 50, "", draw, updated)
        leaf = Field("selected", 0, self.indices(right), "the selected leaf", selecting, CHOICE, self.selected(None))
        after = {"": leaf.answer} | {str(each): self.selected(each) for each in leaves}
        choices = tuple((str(each), self.names[each]) for each in leaves)
        fields = [leaf._replace(choices=choices, depends_on=SELECTED, after=after)]
        for node, name in enumerate(self.names):
            about = f"the counts of {'the new node' if name == NEW else name}"
            field = Field(
                "counts", node, self.indices(node), about, counting, Syntax("counts"), self.counts(node, right)
            )
            below = [each for each in leaves if name == NEW or node in self.record.path(each)]
            fields.append(
                field._replace(depends_on=SELECTED, after={str(each): self.counts(node, each) for each in below})
            )
        return Key(tuple(fields))

    def read_arguments(self, arguments: Mapping[str, Any]) -> tuple[Key, Answers]:
        """The counts on the path are marked. So is the new node if it is given, and any other that was changed."""
        selection, *boxes = self.key.fields
        given = None if is_blank(arguments.get("selected")) else self.find(arguments["selected"])
        fields = [selection._replace(depends_on="", answer=self.selected(given))] if "selected" in arguments else []
        written = as_mapping(arguments.get("counts"), "counts", '{"A": "37/101"}')
        answers = {f"counts {self.find(node)}": _as_text(answer) for node, answer in written.items()}
        leaf = given if given is not None and given in self.leaves else self.path[-2]
        for box in boxes if "counts" in arguments else ():
            answer, text = self.counts(box.vertex, leaf), answers.get(box.name, "")
            is_asked = box.name in answers if box is boxes[-1] else str(leaf) in box.after
            if is_asked or (text and not accepted.matches(text, answer.accepts[0])):
                fields.append(box._replace(depends_on="", answer=answer))
        return Key(tuple(fields)), answers | {SELECTED: "" if given is None else str(given)}

    def replay(self) -> Playback:
        return playback_of(MCTSTrace(self.record))

    def table(self) -> Table:
        """The two terms of each UCB1 that selection compares."""
        record, rows = self.record, []
        for parent, chosen in pairwise(self.path[:-1]):
            for child in record.children[parent]:
                terms = record.ucb1_terms(child, record.given)
                counts = counts_text(record.given, child, True)
                numbers = [fixed(number, 3) for number in (*terms, sum(terms))]
                remark = "selected" if child == chosen else ""
                rows.append([self.names[parent], self.names[child], counts, *numbers, remark])
        return Table(["at", "child", "wins/visits", "win rate", "exploration", "UCB1", ""], rows, left=(0, 1, 6))

    def room(self, solved: bool) -> tuple[float, float]:
        """The width and the height, in ems, at which every node has its label."""
        record, rows = self.record, [0.0] * (max(self.record.plies) + 1)
        for node, name in enumerate(self.names):
            rows[record.plies[node]] += GAP + 1 + label_width(max(counts_text(record.given, node), name, key=len), 1)
        plies = max(record.plies if solved else record.plies[:-1])
        return max(30, max(rows) + 5 * SPOKEN), 3.8 + 4.2 * plies + FOOT

    def scene(self, solved: bool, height: float = 0) -> Scene:
        width, least = self.room(solved)
        unused = 0 if solved else FOOT - 1  # The room for the rollout.
        ems = min(max(least, height / EM + unused), MOST_STRETCH * least)
        moment = Moment(self.record, self.record.starts[-1] - 1 if solved else 0)
        shapes = TreePicture(moment, Words(self.record), width, ems, {}).shapes()
        scene = Scene(width * EM + 2 * MARGIN, (ems - unused) * EM, [shape.placed(MARGIN, 0, EM) for shape in shapes])
        return replace(
            scene, style=self.style, description=f"{TITLE} exercise. The tree is {' '.join(self.tree.split())}."
        )

    def picture(self) -> dict[str, Any]:
        scene = self.scene(solved=False)
        spots = Layout(Moment(self.record, 0), Words(self.record), *self.room(solved=False)).spots
        options = []
        for leaf in self.leaves:
            x, y = spots[leaf][:2]
            edges = [edge_ends(spots[above], spots[below]) for above, below in pairwise(self.record.path(leaf))]
            way = [Shape.line(*ends, stroke="current", width=0.8).placed(MARGIN, 0, EM) for ends in edges]
            target = [MARGIN + x * EM - 30, y * EM - 37, MARGIN + x * EM + 30, y * EM + 23]
            options.append({"field": SELECTED, "answer": str(leaf), "target": target, "shapes": list(map(asdict, way))})
        labels = {f"counts {node}": name for node, name in enumerate(self.names)}
        return {
            "shapes": list(map(asdict, scene.shapes)),
            "description": scene.description,
            "width": scene.width,
            "height": scene.height,
            "writing": EM,
            "places": {},
            "labels": labels | {SELECTED: "Selected leaf", "counts 0": f"Counts after: {self.names[0]}"},
            "options": options,
        }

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


def _as_text(answer: Any) -> str:
    """Counts as text. They may be given as a pair."""
    is_pair = isinstance(answer, tuple | list) and len(answer) == 2 and all(map(is_number, answer))
    return f"{float(answer[0]):.12g}/{float(answer[1]):.12g}" if is_pair else as_text(answer)


def generated(count: Any, seed: Any, **options: Any) -> list[CountsQuestion]:
    """`count` questions from a seed, in which neither the win rates nor the visits alone lead to the right leaf."""
    check_variants(count, seed)

    def is_fair(question: CountsQuestion, strictly: bool) -> bool:
        leads = []
        follows_win_rate = follows_fewest_visits = True
        wins, visits = question.record.given
        for parent, child in pairwise(question.path[:-1]):
            scores = question.ucb1(parent)
            leads.append(scores.pop(child) - max(scores.values()))
            follows_win_rate &= all(wins[child] / visits[child] >= wins[n] / visits[n] for n in scores)
            follows_fewest_visits &= all(visits[child] <= visits[n] for n in scores)
        return min(leads) >= CLEAR_LEAD and not (strictly and (follows_win_rate or follows_fewest_visits))

    candidates = (CountsQuestion(root, **options) for root in random_counted(seed))
    # With a C near 0, or a very large one, one of the two terms does decide.
    strictly = 0.3 <= CountsQuestion(next(random_counted(seed)), **options).exploration <= 4
    return list(islice((each for each in candidates if is_fair(each, strictly)), count))
