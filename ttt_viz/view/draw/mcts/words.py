"""The words of a Monte Carlo tree search. An estimate always has ≈ before it, so that it cannot pass for a value."""

from math import floor, log10
from typing import NamedTuple

from ....core.text import count, number
from ....search.record.mcts import (
    ANSWER,
    EXPANSION,
    OWN_ROLLOUTS,
    SELECTION,
    SIMULATION,
    START,
    Counts,
    MCTSRecord,
    Moment,
    exploration_text,
)
from ....search.record.rows import CHANCE_NODE, MAX_NODE, MIN_NODE, TERMINAL
from ..sentences import ORDINAL_ENDINGS

HEADINGS = ("Start.", "Selection.", "Expansion.", "Simulation.", "Back-propagation.", "Done.")
MAX_LABEL = 12  # Characters. Captions have the whole name.

_FORMULA = "{counts} + {c}·√(ln({parent})/{visits}) ≈ {total}."
# The player fills these in too. All other captions are made here, and sent whole.
TEMPLATES = {
    "highest": "{mover} tries {move}, which has the highest UCB1: " + _FORMULA,
    "tied": "{mover} tries {move}, the first with the highest UCB1: " + _FORMULA,
    "narrowly": "{mover} tries {move}, whose UCB1 is just the highest: " + _FORMULA,
    "forced": "{mover} has no choice but {move}.",
    "chance": "Chance picks {move}, with probability {chance}. UCB1 plays no part.",
    "exploitation": "exploitation: U/N",
    "exploration": "exploration: {c}·√(ln({parent})/N)",
    "chances": "probability of each outcome",
    "visits": "visits",
    "more": "and {more} more, none higher",
    "counts": "iteration {done} of {all} · {nodes} in the tree",
}


class Caption(NamedTuple):
    """A word in bold, and the sentence."""

    heading: str
    text: str

    def __str__(self) -> str:
        return f"{self.heading} {self.text}"


def fixed(value: float, decimals: int) -> str:
    """With a half rounded away from 0, as on paper. Python's own rounding differs from JavaScript's."""
    size = floor(abs(value) * 10**decimals + 0.5) / 10**decimals
    return "−" * (value < 0 < size) + f"{size:.{decimals}f}"


def wins_text(wins: float, finely: bool = False) -> str:
    """3, 3.5 or 0.53. `finely` adds a decimal, so that a formula comes to what it says."""
    text = fixed(wins, (2 if wins < 10 else 1 if wins < 1000 else 0) + finely)
    return text.rstrip("0").rstrip(".") if "." in text else text


def counts_text(counts: Counts, node: int, finely: bool = False) -> str:
    """Wins over visits: 6/10. A node that has just been added has none."""
    return f"{wins_text(counts.wins[node], finely)}/{counts.visits[node]}" if node < len(counts.visits) else "0/0"


def estimate_decimals(record: MCTSRecord) -> int:
    """Enough to tell a hundred estimates apart."""
    return max(0, min(20, 2 - floor(log10(record.bounds[1] - record.bounds[0]) - log10(2) + 1e-9)))


def estimate_text(record: MCTSRecord, value: float) -> str:
    """≈0.42."""
    return "≈" + fixed(value, estimate_decimals(record))


def clipped(text: str, most: int = MAX_LABEL) -> str:
    """One line of at most so many characters."""
    line = " ".join(text.split())
    return line if len(line) <= most else f"{line[: most - 1]}…"


def _told_apart(labels: list[str]) -> list[str]:
    """Clipped. Where that would make two alike, the words that they all start with are left out first."""
    short = list(map(clipped, labels))
    if len(set(short)) == len(labels):
        return short
    first = labels[0]
    shared = max(i for i in range(len(first)) if first[i - 1 : i] in " " and all(n[:i] == first[:i] for n in labels))
    return [clipped("…" * bool(shared) + label[shared:]) for label in labels]


def _ordinal(n: int) -> str:
    return f"{n}{ORDINAL_ENDINGS.get(str(n % 100)) or ORDINAL_ENDINGS.get(str(n % 10), 'th')}"


class Words:
    """All that is written of one search. Without `names`, nodes go by their moves alone."""

    def __init__(self, record: MCTSRecord, names: bool = True) -> None:
        self.record, looks = record, record.appearance
        self.names = looks.names if names else [""] * len(looks.names)
        self.exploration = exploration_text(record.exploration)
        self.is_duel = MIN_NODE in record.kinds
        # Where a game is not simply won, drawn or lost, calling the counts wins would overstate them.
        self.is_scaled = bool(set(record.utilities) - {*record.bounds, sum(record.bounds) / 2})
        counted = "share" if self.is_scaled else "wins"
        self.legend = [f"{clipped(player)}'s {counted}" for player in looks.players[: 1 + self.is_duel]]
        self.estimate_heading = f"estimate for {clipped(looks.players[0])}"
        # Where an edge has no label, its index would be read as a value.
        nodes = list(zip(looks.labels, looks.phrases, self.names, record.indices, strict=True))
        self.labels = [label or name or _ordinal(index + 1) for label, _, name, index in nodes]
        self.labels[0] = clipped(self.names[0])
        for siblings in filter(None, record.children):
            short = _told_apart([self.labels[node] for node in siblings])
            for node, label in zip(siblings, short, strict=True):
                self.labels[node] = label if short.count(label) == 1 else _ordinal(record.indices[node] + 1)
        self.phrases = [
            phrase or (f"the move to {name}" if name else f"the {_ordinal(index + 1)} move")
            for _, phrase, name, index in nodes
        ]
        sides = (*looks.players, "Chance", "")
        movers = (mover or sides[kind] for mover, kind in zip(looks.movers, record.kinds, strict=True))
        self.movers = [mover[:1].upper() + mover[1:] for mover in movers]
        self.chances = {node: number(chance) for node, chance in record.chances.items()}
        # With no picture to show it, a finished game has its utility under it.
        self.utilities = {
            leaf: number(utility)
            for leaf, utility in zip(record.leaves, record.utilities, strict=True)
            if record.kinds[leaf] == TERMINAL and not looks.pictures[leaf]
        }
        if record.is_exercise:
            self.labels[-1] = "new"

    def caption(self, moment: Moment) -> Caption:
        """What happens at this step, and why."""
        if (child := moment.choice) is not None:
            text = self._choice(child, moment.counts)
        elif moment.phase in (START, ANSWER):
            text = self.start() if moment.phase == START else self.answer(moment.counts)
        else:
            text = self.sentence(moment.iteration, moment.phase)
        return Caption(HEADINGS[moment.phase], text)

    def _choice(self, child: int, counts: Counts) -> str:
        record, parent = self.record, self.record.parents[child]
        slots = {"mover": self.movers[parent], "move": self.phrases[child], "chance": self.chances.get(child)}
        if record.kinds[parent] == CHANCE_NODE or record.widths[parent] == 1:
            return TEMPLATES["chance" if record.kinds[parent] == CHANCE_NODE else "forced"].format(**slots)
        total = sum(record.ucb1_terms(child, counts))
        others = [sum(record.ucb1_terms(other, counts)) for other in record.children[parent] if other != child]
        how = "tied" if max(others) == total else "narrowly" if fixed(max(others), 3) == fixed(total, 3) else "highest"
        numbers = {"visits": counts.visits[child], "parent": counts.visits[parent], "total": fixed(total, 3)}
        return TEMPLATES[how].format(**slots, **numbers, counts=counts_text(counts, child, True), c=self.exploration)

    def start(self) -> str:
        """The first step's sentence."""
        if self.record.is_exercise:
            return "Each node counts wins/visits, for the player who moved into it."
        counts = "Each node will count wins/visits, for the player who moves into it."
        least, most = map(number, self.record.bounds)
        scale = f"A utility from {least} to {most} is a share of a win, from 0 to 1."
        return f"{counts} {scale}" if self.is_scaled else f"The tree is only the root. {counts}"

    def answer(self, counts: Counts) -> str:
        """The last step's sentence."""
        record = self.record
        if record.kinds[0] == TERMINAL:
            return "The game is over, so there is no move to choose."
        best = record.most_visited(0, counts)
        mean = estimate_text(record, record.estimate(best or 0, counts))
        average = f"average {mean} for {record.appearance.players[0]}: an estimate, not a proof."
        if best is None:
            return f"Chance moves first, so there is no move to choose. The rollouts {average}"
        tied = [child for child in record.children[0] if counts.visits[child] == counts.visits[best]]
        if record.widths[0] == 1:
            why = "the only move"
        elif len(tied) == 1:
            why = "the most visited"
        elif all(counts.wins[child] == counts.wins[best] for child in tied):
            why = "the first of the most visited"
        else:
            why = "the best of the most visited"
        return f"{self.movers[0]} decides on {self.phrases[best]}, {why}. Its rollouts {average}"

    def sentence(self, iteration: int, phase: int) -> str:
        """What an iteration's phase does, other than choosing a child."""
        record, leaf = self.record, self.record.leaves[iteration]
        by_chance = leaf in record.chances
        if phase == SELECTION:
            if record.kinds[0] == TERMINAL:
                return "The game is over at the root, so there is nothing to select."
            why = "Chance picks an outcome that is not in the tree" if by_chance else "The root has an untried move"
            return f"{why}, so selection stops at the root."
        if phase == EXPANSION:
            if not record.adds_node(iteration):
                return "The game is over here, so there is no node to add."
            if record.is_exercise:
                return f"{self.labels[record.parents[leaf]]} is a leaf of the tree, so it gets a child."
            if by_chance:
                return f"Chance picks {self.phrases[leaf]}, which is new here, so it joins the tree."
            return f"{self.movers[record.parents[leaf]]} has not yet tried {self.phrases[leaf]}, so it joins the tree."
        return self._simulation(iteration) if phase == SIMULATION else self._back_propagation(iteration)

    def result(self, iteration: int) -> str:
        """How a rollout ended, in a word or two."""
        utility = number(self.record.utilities[iteration])
        if iteration in self.record.cut_short:
            return f"evaluation {utility}"
        return clipped(self.record.appearance.endings[iteration], 24) or f"utility {utility}"

    def gains(self, iteration: int) -> list[str]:
        """What it adds to the wins of each side's nodes."""
        gains = (self.record.gain(iteration, side) for side in (MAX_NODE, MIN_NODE))
        return ["+½" if gain == 0.5 else f"+{wins_text(gain)}" for gain in gains]

    def _simulation(self, iteration: int) -> str:
        record, moves = self.record, count(self.record.lengths[iteration], "move")
        utility, ending = number(record.utilities[iteration]), record.appearance.endings[iteration]
        if iteration in record.cut_short:
            return f"The rollout has not ended after {moves}. It is cut short, and evaluated as {utility}."
        if not ending or record.bounds != (-1, 1):
            ending = f"{ending} (utility {utility})" if ending else f"the utility is {utility}"
        if record.is_exercise:
            return f"A rollout plays from the new node to the end of the game: {ending}."
        if not record.lengths[iteration]:
            return f"The game needs no rollout from here: {ending}."
        how = "by the policy" if OWN_ROLLOUTS in record.details else "at random"
        return f"A rollout plays {moves} {how}, outside the tree: {ending}."

    def _back_propagation(self, iteration: int) -> str:
        record, players, gain = self.record, self.record.appearance.players, self.record.gain(iteration, MAX_NODE)
        visit = "Each node on the path gets a visit"
        if gain == 0.5:
            return f"{visit}, and half a win."
        if gain in (0, 1) and self.is_duel:
            whose = f"for {players[gain == 0]}" if self.is_scaled else f"{players[gain == 0]}'s wins"
            return f"{visit}. Only those that count {whose} get a win."
        if gain in (0, 1):
            return f"{visit}, and {'a' if gain else 'no'} win."
        utility, (least, most) = number(record.utilities[iteration]), map(number, record.bounds)
        own, other = wins_text(gain, True), wins_text(1 - gain, True)
        scale = f"From {least} to {most}, {utility} is {'about ' * (abs(float(own) - gain) > 1e-9)}{own} of a win"
        return f"{visit}. {scale}{f' for {players[0]}, and {other} for {players[1]}' * self.is_duel}."

    def tally(self, moment: Moment) -> str:
        """The counts of a heading."""
        done, total = moment.iteration + bool(moment.path), len(self.record.leaves)
        return TEMPLATES["counts"].format(done=f"{done:,}", all=f"{total:,}", nodes=count(moment.size, "node"))
