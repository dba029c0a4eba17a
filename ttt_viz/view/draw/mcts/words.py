"""The words of a Monte Carlo tree search. They keep to one scale: wins over visits, U/N, which runs from 0 to 1."""

from math import floor, log10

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
from ..sentences import Caption, ordinal

HEADINGS = ("Start.", "Selection.", "Expansion.", "Simulation.", "Back-propagation.", "Done.")  # For each phase.
MAX_LABEL = 12  # Characters. Captions have the whole name.

_FORMULA = "{counts} + {c}·√(ln({parent})/{visits}) ≈ {rate} + {bonus} ≈ {total}."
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
    "wins": "U: {wins}",
    "visits": "N: visits, the whole bar",
    "folded": "{moves} folded, then {move}",
    "more": "and {more} more, none longer",
    "counts": "iteration {done} of {all} · {nodes} in the tree",
}


def fixed(value: float, decimals: int) -> str:
    """A number to so many decimals. A half rounds away from 0, since Python and JavaScript round it differently."""
    size = floor(abs(value) * 10**decimals + 0.5) / 10**decimals
    sign = "−" if value < 0 and size else ""
    return f"{sign}{size:.{decimals}f}"


def _wins_text(wins: float, finely: bool = False) -> str:
    """A count of wins: 3, 3.5 or 0.53. `finely` adds a decimal, so that a formula comes to what it says."""
    decimals = 2 if wins < 10 else 1 if wins < 1000 else 0
    text = fixed(wins, decimals + 1 if finely else decimals)
    return text.rstrip("0").rstrip(".") if "." in text else text


def counts_text(counts: Counts, node: int, finely: bool = False) -> str:
    """A node's wins over its visits: 6/10, or 0/0 if it has just been added. `finely` adds a decimal to the wins."""
    if node >= len(counts.visits):
        return "0/0"
    return f"{_wins_text(counts.wins[node], finely)}/{counts.visits[node]}"


def estimate_text(record: MCTSRecord, value: float) -> str:
    """An estimate of a utility, with enough decimals to tell a hundred apart: ≈0.42. The ≈ says that it is no value."""
    least, most = record.bounds
    magnitude = floor(log10(most - least) - log10(2) + 1e-9)
    return "≈" + fixed(value, max(0, min(20, 2 - magnitude)))


def _clipped(text: str, most: int = MAX_LABEL) -> str:
    """The text on one line, cut short with … if it has more than `most` characters."""
    line = " ".join(text.split())
    return line if len(line) <= most else f"{line[: most - 1]}…"


def _told_apart(labels: list[str]) -> list[str]:
    """The labels, clipped. Where that would make two alike, the words that they all start with are left out first."""
    short = list(map(_clipped, labels))
    if len(set(short)) == len(labels):
        return short
    first = labels[0]
    word_starts = [i for i in range(1, len(first)) if first[i - 1] == " "]
    shared = max((i for i in word_starts if all(label.startswith(first[:i]) for label in labels)), default=0)
    return [_clipped(f"…{label[shared:]}") for label in labels] if shared else short


def _short_labels(record: MCTSRecord, names: list[str]) -> list[str]:
    """What is written above each node: its move, or its name, or else which child it is. Siblings' labels differ."""
    nth = [ordinal(index + 1) for index in record.indices]  # A bare index would be read as a value.
    labels = [move or names[node] or nth[node] for node, move in enumerate(record.appearance.labels)]
    labels[0] = _clipped(names[0])
    for siblings in filter(None, record.children):
        short = _told_apart([labels[node] for node in siblings])
        for node, label in zip(siblings, short, strict=True):
            labels[node] = label if short.count(label) == 1 else nth[node]
    if record.is_exercise:
        labels[-1] = "new"
    return labels


class Words:
    """All that is written of one search. Without `names`, nodes go by their moves alone."""

    def __init__(self, record: MCTSRecord, names: bool = True) -> None:
        self.record, appearance = record, record.appearance
        node_names = appearance.names if names else [""] * len(appearance.names)
        self.exploration = exploration_text(record.exploration)  # The C of UCB1.
        self._two_players = MIN_NODE in record.kinds
        # Where a game is not simply won, drawn or lost, calling the counts wins would overstate them.
        self._is_scaled = bool(set(record.utilities) - {*record.bounds, sum(record.bounds) / 2})
        counted = "share" if self._is_scaled else "wins"
        players = appearance.players[: 2 if self._two_players else 1]
        self.legend = [f"{_clipped(player)}'s {counted}" for player in players]
        most = max(map(record.final.visits.__getitem__, record.children[0]), default=0)
        self.widest = f"{most}.5/{most}"  # About the widest counts that a first move will have.

        # The rest is by node: what to write above it, what to call the move to it, and who moves at it.
        self.labels = _short_labels(record, node_names)
        self.phrases = [
            phrase or (f"the move to {name}" if name else f"the {ordinal(index + 1)} move")
            for phrase, name, index in zip(appearance.phrases, node_names, record.indices, strict=True)
        ]
        by_kind = (*appearance.players, "Chance", "")
        movers = (mover or by_kind[kind] for mover, kind in zip(appearance.movers, record.kinds, strict=True))
        self.movers = [mover[:1].upper() + mover[1:] for mover in movers]
        self.chances = {node: number(chance) for node, chance in record.chances.items()}
        # With no picture to show it, a finished game has its utility under it.
        self.utilities = {
            leaf: number(utility)
            for leaf, utility in zip(record.leaves, record.utilities, strict=True)
            if record.kinds[leaf] == TERMINAL and not appearance.pictures[leaf]
        }

    def name(self, node: int, folded: int) -> str:
        """What is written above a node, if so many nodes just above it are folded away."""
        if not folded:
            return self.labels[node]
        return TEMPLATES["folded"].format(moves=count(folded, "move"), move=self.labels[node])

    def caption(self, moment: Moment) -> Caption:
        """What happens at this moment, and why."""
        if moment.choice is not None:
            text = self._choice(moment.choice, moment.counts)
        elif moment.phase == START:
            text = self.start()
        elif moment.phase == ANSWER:
            text = self.answer(moment.counts)
        else:
            text = self.sentence(moment.iteration, moment.phase)
        return Caption(HEADINGS[moment.phase], text)

    def _choice(self, child: int, counts: Counts) -> str:
        """Why selection goes on to this child."""
        record, parent = self.record, self.record.parents[child]
        slots = {"mover": self.movers[parent], "move": self.phrases[child]}
        if record.kinds[parent] == CHANCE_NODE:
            return TEMPLATES["chance"].format(**slots, chance=self.chances[child])
        if record.widths[parent] == 1:
            return TEMPLATES["forced"].format(**slots)
        ucb1 = {node: sum(record.ucb1_terms(node, counts)) for node in record.children[parent]}
        total = ucb1.pop(child)
        rate, bonus = record.ucb1_terms(child, counts)
        runner_up = max(ucb1.values())
        how = "tied" if runner_up == total else "narrowly" if fixed(runner_up, 3) == fixed(total, 3) else "highest"
        return TEMPLATES[how].format(
            **slots,
            counts=counts_text(counts, child, finely=True),
            c=self.exploration,
            parent=counts.visits[parent],
            visits=counts.visits[child],
            rate=fixed(rate, 3),
            bonus=fixed(bonus, 3),
            total=fixed(total, 3),
        )

    def start(self) -> str:
        """The first step's sentence."""
        if self.record.is_exercise:
            return "Each node counts wins/visits, for the player who moved into it."
        counts = "Each node will count wins/visits, for the player who moves into it."
        least, most = map(number, self.record.bounds)
        scale = f"A utility from {least} to {most} is a share of a win, from 0 to 1."
        if self._is_scaled:
            return f"{counts} {scale}"
        has_draws = sum(self.record.bounds) / 2 in self.record.utilities
        return f"{counts} A draw is half a win." if has_draws else f"The tree is only the root. {counts}"

    def answer(self, counts: Counts) -> str:
        """The last step's sentence, given the final counts."""
        record = self.record
        if record.kinds[0] == TERMINAL:
            return "The game is over, so there is no move to choose."
        best = record.most_visited(0, counts)
        result = f"{self._rate(best or 0, counts)}: an estimate, not a proof."
        if best is None:
            return f"Chance moves first, so there is no move to choose. {result}"
        tied = [child for child in record.children[0] if counts.visits[child] == counts.visits[best]]
        if record.widths[0] == 1:
            why = "the only move"
        elif len(tied) == 1:
            why = "the most visited"
        elif all(counts.wins[child] == counts.wins[best] for child in tied):
            why = "the first of the most visited"
        else:
            why = "the best of the most visited"
        return f"{self.movers[0]} decides on {self.phrases[best]}, {why}. {result}"

    def _rate(self, node: int, counts: Counts) -> str:
        """A node's wins over its visits, worked out. Where the game ends in a score, that is turned back into one."""
        record, rate = self.record, fixed(counts.wins[node] / counts.visits[node], 3)
        subject = "Its" if node else f"{record.appearance.players[0]}'s"
        quotient = f"{counts_text(counts, node, finely=True)} ≈ {rate}"
        if not self._is_scaled:
            return f"{subject} win rate is {quotient}"
        worst, best = map(number, record.bounds if record.sides[node] == MAX_NODE else record.bounds[::-1])
        mean = estimate_text(record, record.estimate(node, counts))
        return f"{subject} share is {quotient}. From {worst} to {best}, that is a utility of {mean}"

    def sentence(self, iteration: int, phase: int) -> str:
        """What an iteration's phase does, other than choosing a child."""
        if phase == SELECTION:
            return self._empty_selection(iteration)
        if phase == EXPANSION:
            return self._expansion(iteration)
        return self._simulation(iteration) if phase == SIMULATION else self._back_propagation(iteration)

    def _empty_selection(self, iteration: int) -> str:
        if self.record.kinds[0] == TERMINAL:
            return "The game is over at the root, so there is nothing to select."
        by_chance = self.record.leaves[iteration] in self.record.chances
        why = "Chance picks an outcome that is not in the tree" if by_chance else "The root has an untried move"
        return f"{why}, so selection stops at the root."

    def _expansion(self, iteration: int) -> str:
        record, leaf = self.record, self.record.leaves[iteration]
        if not record.adds_node(iteration):
            return "The game is over here, so there is no node to add."
        if record.is_exercise:
            return f"{self.labels[record.parents[leaf]]} is a leaf of the tree, so it gets a child."
        if leaf in record.chances:
            return f"Chance picks {self.phrases[leaf]}, which is new here, so it joins the tree."
        return f"{self.movers[record.parents[leaf]]} has not yet tried {self.phrases[leaf]}, so it joins the tree."

    def result(self, iteration: int) -> str:
        """How an iteration's rollout ended, in a word or two."""
        utility = number(self.record.utilities[iteration])
        if iteration in self.record.cut_short:
            return f"evaluation {utility}"
        return _clipped(self.record.appearance.endings[iteration], most=24) or f"utility {utility}"

    def gains(self, iteration: int) -> list[str]:
        """What an iteration adds to the wins of MAX's nodes and of MIN's: ["+1", "+0"]."""
        gains = (self.record.gain(iteration, side) for side in (MAX_NODE, MIN_NODE))
        return ["+½" if gain == 0.5 else f"+{_wins_text(gain)}" for gain in gains]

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
        if gain in (0, 1) and self._two_players:
            winner = players[0] if gain else players[1]
            whose = f"for {winner}" if self._is_scaled else f"{winner}'s wins"
            return f"{visit}. Only those that count {whose} get a win."
        if gain in (0, 1):
            return f"{visit}, and {'a' if gain else 'no'} win."
        least, most = map(number, record.bounds)
        share = _wins_text(gain, finely=True)
        if abs(float(share) - gain) > 1e-9:
            share = f"about {share}"
        scale = f"From {least} to {most}, {number(record.utilities[iteration])} is {share} of a win"
        if self._two_players:
            scale += f" for {players[0]}, and {_wins_text(1 - gain, finely=True)} for {players[1]}"
        return f"{visit}. {scale}."

    def tally(self, moment: Moment) -> str:
        """How far the search has come at this moment, for a heading."""
        begun = moment.iteration + 1 if moment.path else moment.iteration
        total = len(self.record.leaves)
        return TEMPLATES["counts"].format(done=f"{begun:,}", all=f"{total:,}", nodes=count(moment.size, "node"))
