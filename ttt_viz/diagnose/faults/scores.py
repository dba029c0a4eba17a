"""Faults against `score=`, the student's own idea of what a position is worth to MAX."""

from math import isnan

from ...core.chance import is_close
from ...core.text import count, number
from ...search.record.rows import MAX_NODE, MIN_NODE
from ..reading.nodes import Node
from .inspection import Fault, Inspection

MIN_MOVES = 4  # Fewer moves that change the score say nothing of who MAX is.
NEARLY_ALL = 0.9


def differs_from_score(inspection: Inspection, is_known_game: bool) -> Fault | None:
    """A fault if the leaves do not return what `score` says, or if each side plays for the other."""
    if inspection.demands.score is None:
        return None
    before, but = len(inspection.unchecked_leaves), ""
    for root in inspection.searches.roots:
        search = _ScoredSearch(inspection, root)
        if fault := search.wrong_leaf() or search.wrong_sides(is_known_game):
            return fault
        inspection.unchecked_leaves -= search.matching
        if search.sign < 0 and not inspection.roles.is_negamax:
            but = ", but with the other sign: score= seems to count for the side that takes the smallest value"
    if matched := before - len(inspection.unchecked_leaves):
        inspection.confirmed.append(f"{count(matched, 'leaf returns', 'leaves return')} what score= says{but}")
    return None


class _ScoredSearch:
    """The search under one root, with what `score` says of its positions.

    `sign` is 1 if the root's numbers count for the side that `score` does, and −1 if they count for the other.
    """

    def __init__(self, inspection: Inspection, root: Node) -> None:
        self.inspection, self.root = inspection, root
        self.worths = {node: node.call.worth for node in root.walk() if node.call.worth is not None}
        self.leaves = [
            node
            for node in self.worths
            if not (node.children or node.source or isnan(node.value)) and inspection.searches.is_finished(node)
        ]
        self.sign = max((1, -1), key=lambda sign: sum(is_close(n.value, self._due(n, sign)) for n in self.leaves))
        self.matching = {leaf for leaf in self.leaves if self._matches(leaf)}

    def _due(self, leaf: Node, sign: int) -> float:
        """What a leaf should return."""
        return sign * self.inspection.proofs.signs[leaf] * self.worths[leaf] + 0  # Adding 0 turns −0 into 0.

    def _matches(self, leaf: Node) -> bool:
        """Whether a leaf returns its worth, or the edge of its window if the worth is beyond that."""
        due, value = self._due(leaf, self.sign), leaf.value
        return is_close(value, due) or due < value == leaf.alpha or due > value == leaf.beta

    def wrong_leaf(self) -> Fault | None:
        """A fault if a leaf returns something else than its worth, unless it may be a finished game."""
        dues = {leaf: self._due(leaf, self.sign) for leaf in self.leaves}
        others = [
            leaf for leaf in self.leaves if leaf not in self.matching and leaf in self.inspection.unchecked_leaves
        ]
        is_negated = len(others) > 1 and all(is_close(leaf.value, -dues[leaf]) for leaf in others)
        for leaf in others if is_negated else self._not_scored_apart(others, dues):
            facts = f"It returns {number(leaf.value)}, and score= gives this position {number(self.worths[leaf])}."
            name = None
            if is_negated:
                facts += " Its sign is the reverse of what other leaves have, for the side that it counts for."
                name = "negamax sign lost" if self.inspection.roles.is_negamax else None
            elif dues[leaf] != self.worths[leaf]:
                facts += f" For the side that this call counts for, that is {number(dues[leaf])}."
            return Fault("wrong value", leaf, facts, leaf.route.line, name)
        return None

    def _not_scored_apart(self, leaves: list[Node], dues: dict[Node, float]) -> list[Node]:
        """Those of the leaves that cannot be finished games, which code may score in a way of its own."""
        deepest = max(node.ply for node in self.root.walk())
        largest = max(map(abs, dues.values()), default=0)
        lines = {leaf.route.line for leaf in self.matching if leaf.ply == deepest}
        has_few_values = len({leaf.value for leaf in leaves if leaf.ply == deepest}) <= 3  # A win, a draw, a loss.

        def may_be_over(leaf: Node) -> bool:
            if leaf in self.inspection.estimates:
                return False
            if leaf.ply < deepest or abs(leaf.value) > 2 * largest:
                return True
            if abs(dues[leaf]) == largest and leaf.value * dues[leaf] > 0:  # A win, with a bonus for its depth.
                return True
            # Code returns a finished game from a line of its own, but a log does not show lines.
            return leaf.route.line not in lines if any(lines) else has_few_values

        return [leaf for leaf in leaves if not may_be_over(leaf)]

    def wrong_sides(self, is_known_game: bool) -> Fault | None:
        """A fault if the side whose moves raise the score makes it small, and the other side makes it large."""
        inspection, is_negamax = self.inspection, self.inspection.roles.is_negamax
        leaf = next(
            (each for each in self.leaves if each.value and is_close(each.value, self._due(each, self.sign))), None
        )
        if leaf is None or inspection.unchecked_leaves.isdisjoint(self.matching):
            return None
        gains = self._gains()
        moves = [gain for side in gains.values() for gain in side]
        losses = sum(gain < 0 for gain in moves)
        if len(moves) >= MIN_MOVES and all(gains.values()) and losses >= NEARLY_ALL * len(moves):
            facts = (
                f"It returns {number(leaf.value)}, and score= gives this position {number(self.worths[leaf])}. With "
                f"that sign, {losses} of the {len(moves)} moves that change the score make it worse for the side that "
                "moves. So each side seems to play for the other, which is right only if moving is meant to hurt."
            )
            if not is_known_game or losses < len(moves):
                return Fault("cannot test", leaf, facts, leaf.route.line)
            name = "negamax sign lost" if is_negamax else "each side plays to lose"
            return Fault("wrong value", leaf, facts, leaf.route.line, name)
        if 2 * losses < len(moves):
            return None
        if is_negamax:
            inspection.excused["which side MAX is, since neither side's moves tend to raise score="].add(self.root)
        elif self.sign < 0:
            facts = (
                f"It returns {number(leaf.value)}, and score= gives this position {number(self.worths[leaf])}. Either "
                "the leaves have the wrong sign, or score= counts for the side that takes the smallest value."
            )
            return Fault("cannot test", leaf, facts, leaf.route.line)
        return None

    def _gains(self) -> dict[int, list[float]]:
        """For the side that makes the score large (1) or small (−1), what each move that changes it gains that side."""
        gains: dict[int, list[float]] = {}
        for node, worth in self.worths.items():
            if node.children and node.role in (MAX_NODE, MIN_NODE):
                side = self.sign * self.inspection.proofs.signs[node] * (1 if node.role == MAX_NODE else -1)
                afters = (self.worths.get(child, worth) for child in node.children)
                gains.setdefault(side, []).extend(side * (after - worth) for after in afters if after != worth)
        return gains
