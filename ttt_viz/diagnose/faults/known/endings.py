"""The leaves of one search, held against the outcomes of its game.

Scores may have any scale and offset, so only their order is judged. A leaf's *merit* is its value, with the sign that
makes larger better for X.
"""

from collections import defaultdict
from functools import cached_property
from math import inf, isinf, isnan

from ....core.text import number
from ....search.record.rows import MAX_NODE, MIN_NODE
from ...reading.nodes import Node
from ..inspection import Fault, Inspection
from .games import OTHER, TIC_TAC_TOE, WIN, LineGame, forced_outcome, perfect_outcome
from .recognition import Play

PLIES_FORESEEN = 2  # A call in Connect Four may stop at a win in one move, or at a threat that cannot be met.
FAR_BEYOND = 10  # A value that is so many times the largest estimate is no estimate.


class Endings:
    """The leaves under one root, in three kinds: finished games, estimates at the depth limit, and early stops."""

    def __init__(self, inspection: Inspection, play: Play, root: Node) -> None:
        self.inspection, self.play, self.root = inspection, play, root
        self.signs = inspection.proofs.signs
        self.nodes = [node for node in root.walk() if node in play.pictures]
        leaves = [node for node in self.nodes if node in inspection.unchecked_leaves and not isnan(node.value)]
        over = [leaf for leaf in leaves if play.outcomes[leaf] is not None]
        going_on = [leaf for leaf in leaves if play.outcomes[leaf] is None]
        deepest = max(node.ply for node in self.nodes)
        # A loop that lists no move returns an infinity. In tic-tac-toe, perfect play can tell that from an estimate.
        is_solved = play.game is TIC_TAC_TOE
        stops = {leaf for leaf in going_on if leaf.ply < deepest or (is_solved and isinf(leaf.value))}
        self.stops = [leaf for leaf in going_on if leaf in stops]
        self.estimates = [leaf for leaf in going_on if leaf not in stops]
        # The finished games at the depth limit that seem to be estimated like any other position.
        self.unnoticed = self._like_estimates([leaf for leaf in over if leaf.ply == deepest])
        self.finished = [leaf for leaf in over if leaf not in self.unnoticed]
        choosers = [node for node in self.nodes if node in play.movers and node.role in (MAX_NODE, MIN_NODE)]
        shown = [node for node in choosers if len({*node.scores()}) > 1 or inspection.searches.tree.is_log]
        self.aim = self._aim(shown or choosers)
        self.is_aim_shown = bool(shown)  # Where all values are tied, roles are only guessed from names.

    def _like_estimates(self, leaves: list[Node]) -> set[Node]:
        """Those of the leaves that return where the estimates do, and with a value of their size."""
        lines = {leaf.route.line for leaf in self.estimates}
        limit = FAR_BEYOND * max((abs(leaf.value) for leaf in self.estimates), default=0)
        return {leaf for leaf in leaves if leaf.route.line in lines and abs(leaf.value) <= limit}

    def _aim(self, choosers: list[Node]) -> int:
        """1 if X makes the root's numbers large and O makes them small, −1 for the reverse, and 0 if unclear."""
        movers = self.play.movers
        aims = {WIN[movers[node]] * self.signs[node] * (1 if node.role == MAX_NODE else -1) for node in choosers}
        return aims.pop() if len(aims) == 1 else 0

    def merit(self, node: Node) -> float:
        """The node's value, with the sign that makes larger better for X."""
        return self.aim * self.signs[node] * node.value

    def _range_of(self, node: Node) -> tuple[float, float]:
        """What a node's true merit lies in. Fail-hard code and caches answer with a bound."""
        alpha, beta = self.inspection.proofs.windows[node]
        is_over, value = self.play.outcomes[node] is not None, node.value
        if is_over and (value not in (node.alpha, node.beta) or abs(value) == self.root.beta == -self.root.alpha):
            alpha, beta = -inf, inf
        ends = (-inf if value <= alpha else value), (inf if value >= beta else value)
        low, high = sorted(self.aim * self.signs[node] * end for end in ends)
        return low, high

    @cached_property
    def _merits(self) -> dict[int | None, set[float]]:
        """For each outcome, the merits of the finished games that have it, where those are no mere bounds."""
        merits = defaultdict(set)
        for leaf in self.finished:
            low, high = self._range_of(leaf)
            if low == high:
                merits[self.play.outcomes[leaf]].add(low)
        return merits

    @property
    def has_one_score_for_a_draw(self) -> bool:
        """Whether all its draws are scored alike, so that a value tells a draw from a win."""
        return bool(self.aim) and len(self._merits[0]) < 2

    def _misordered(self, sign: int = 1) -> tuple[Node, Node] | None:
        """Two finished games, of which the better for X does not have the larger merit. With sign −1, the smaller."""
        outcomes, alike = self.play.outcomes, defaultdict(list)
        for leaf in self.finished:
            alike[sign * (outcomes[leaf] or 0)].append(leaf)
        for better, worse in ((1, -1), (1, 0), (0, -1)):
            if alike[better] and alike[worse]:
                lowest = min(alike[better], key=lambda leaf: self._range_of(leaf)[1])
                highest = max(alike[worse], key=lambda leaf: self._range_of(leaf)[0])
                if self._range_of(lowest)[1] <= self._range_of(highest)[0]:
                    return lowest, highest
        return None

    def _has_usual_sign(self, leaf: Node) -> bool:
        """Whether a finished game is scored as most programs would: a draw as 0, and a win on its own side of 0."""
        merit = self.merit(leaf)
        return (merit > 0) - (merit < 0) == self.play.outcomes[leaf]

    def wrong_score(self) -> Fault | None:
        """A fault unless each side scores its wins above the draws, and those above its losses."""
        pair = self._misordered() if self.aim else None
        if pair is None:
            return self._win_avoided() if self.aim and self.is_aim_shown else None
        is_reversed = self._misordered(sign=-1) is None
        if is_reversed and not self.is_aim_shown:
            return None
        play, outcomes = self.play, self.play.outcomes
        leaf, other = sorted(pair, key=self._has_usual_sign)
        facts = f"{self._scored(leaf)} Elsewhere it scores {play.outcome_text(outcomes[other] or 0)} as "
        facts += number(self.signs[leaf] * self.signs[other] * other.value)
        facts += ", for the same side. " if self.inspection.roles.is_negamax else ". "
        is_tie = self.merit(leaf) == self.merit(other)
        mark = "X" if (outcomes[leaf] or outcomes[other]) == WIN["X"] else "O"
        if is_tie:
            facts += "So the search cannot tell the two apart."
        elif self.inspection.roles.is_negamax:
            facts += f"So {play.names[mark]} prefers the worse."
        else:
            takes = "largest" if self.aim * WIN[mark] > 0 else "smallest"
            facts += f"Since {play.names[mark]} takes the {takes} value, it prefers the worse."
        name = None
        if is_reversed and {1, -1} <= {outcomes[each] for each in self.finished}:
            name = "negamax sign lost" if self.inspection.roles.is_negamax else "each side plays to lose"
        elif outcomes[leaf] == 0 and leaf.value:
            name = "draw not scored zero"
        elif is_tie and outcomes[other] == 0 and isinstance(play.game, LineGame):
            name = "win scored as a draw"
        return Fault("wrong value", leaf, facts + self._unless_misere(is_reversed), leaf.route.line, name)

    def _win_avoided(self) -> Fault | None:
        """A fault if a win has the loser's sign, and is worse for the winner than every estimate."""
        merits = [0, *map(self.merit, self.estimates)]
        least = {1: min(merits), -1: -max(merits)}  # What the worst estimate is worth to each side.
        for leaf in self.finished if self.estimates else ():
            outcome = self.play.outcomes[leaf]
            if outcome and max(outcome * end for end in self._range_of(leaf)) < least[outcome]:
                facts = f"{self._scored(leaf)} The winner prefers every unfinished position to that."
                is_reversed = self._misordered(sign=-1) is None
                return Fault("wrong value", leaf, facts + self._unless_misere(is_reversed), leaf.route.line)
        return None

    def _scored(self, leaf: Node) -> str:
        outcome = self.play.outcome_text(self.play.outcomes[leaf] or 0)
        return f"In {self.play.game.name} this is {outcome}, and it returns {number(leaf.value)}."

    def _unless_misere(self, is_reversed: bool) -> str:
        aim = "making a line" if isinstance(self.play.game, LineGame) else "having more discs"
        return f" That is right only if {aim} is meant to lose." if is_reversed else ""

    def true_outcome(self, node: Node) -> int | None:
        """What perfect play makes of an unfinished game, if that is known."""
        game, last = self.play.game, self.play.last_mover(node)
        mover = OTHER[last] if last else self.play.movers.get(node)
        if not isinstance(game, LineGame) or mover is None:
            return None
        if game is TIC_TAC_TOE:
            return perfect_outcome(self.play.pictures[node], mover)
        return forced_outcome(game, self.play.pictures[node], mover, PLIES_FORESEEN) or None

    def _claim(self, leaf: Node) -> int | None:
        """The outcome whose score an unfinished leaf has, if no estimate has such a score."""
        for outcome in (1, -1):
            wins = [outcome * merit for merit in self._merits[outcome]]
            wins = wins or [-outcome * merit for merit in self._merits[-outcome] if outcome * merit < 0]
            if wins and outcome * self.merit(leaf) >= min(wins) > self._best_estimates[outcome]:
                return outcome
        return 0 if not self.estimates and self.merit(leaf) in (self._merits[0] or {0}) else None

    @cached_property
    def _best_estimates(self) -> dict[int, float]:
        """The most that any estimate is worth to X, under 1, and to O, under −1."""
        return {side: max((side * self.merit(leaf) for leaf in self.estimates), default=-inf) for side in (1, -1)}

    def _allows(self, node: Node, claim: int, outcome: int) -> bool:
        """Whether a node that answers with the score of `claim` may truly have this outcome."""
        low, high = self._range_of(node)
        return claim == outcome or (low < self.merit(node) if outcome < claim else high > self.merit(node))

    @cached_property
    def false_stops(self) -> list[Node]:
        """The leaves that give an unfinished game the score of an outcome that it does not have."""
        tree, game, pictures = self.inspection.searches.tree, self.play.game, self.play.pictures
        if not self.aim or not self.is_aim_shown or tree.has_cache or not isinstance(game, LineGame):
            return []
        claims = {leaf: self._claim(leaf) for leaf in self.stops}
        if game is TIC_TAC_TOE and not self.estimates and None in claims.values():  # Its depth varies.
            return []
        if game is not TIC_TAC_TOE:
            # It may have met the position or its mirror image before, or be playing in only some of the columns.
            searched = {_columns_of(game, pictures[node]) for node in self.play.movers if node}
            played = {move.cell for move in self.play.moves.values()}
            claims = {
                leaf: claim
                for leaf, claim in claims.items()
                if claim
                and _columns_of(game, pictures[leaf]) not in searched
                and not played.isdisjoint(game.moves(pictures[leaf]))
            }
        return [
            leaf
            for leaf, claim in claims.items()
            if claim is not None and leaf.parent and not self._allows(leaf, claim, self.true_outcome(leaf) or 0)
        ]

    def ends_too_soon(self) -> Fault | None:
        """A fault if a call ends a game that is not over, with a score that the game does not bear out."""
        for leaf in self.false_stops[:1]:
            claim, outcome = self._claim(leaf) or 0, self.true_outcome(leaf)
            facts = (
                f"In {self.play.game.name} this game is not over. But it tries no move, and returns "
                f"{number(leaf.value)}, which counts as {self.play.outcome_text(claim)}."
            )
            if outcome is not None:
                facts += f" With perfect play it is {self.play.outcome_text(outcome)}."
            return Fault("wrong rule", leaf, facts, leaf.route.line, "game ended too soon")
        return None

    def rightly_scored(self) -> list[Node]:
        """The finished games whose scores were shown to be right. Call it only if there is no fault."""
        if not self.aim or self._misordered():
            return []
        judged = [*self.finished]
        for leaf in self.unnoticed:
            if (outcome := self.play.outcomes[leaf]) and outcome * self.merit(leaf) > self._best_estimates[outcome]:
                judged.append(leaf)
        outcomes = {self.play.outcomes[leaf] for leaf in self.finished}
        if 0 in outcomes and len(outcomes) > 1:  # Otherwise a draw has to be taken for 0.
            return judged
        return list(filter(self._has_usual_sign, judged))

    def foresees_rightly(self, node: Node) -> bool:
        """Whether a call that answers for an unfinished game, without searching it all, has its true outcome."""
        outcome = self.true_outcome(node) if self.aim else None
        if outcome is None:
            return False
        if self.estimates:
            return bool(outcome) and outcome * self.merit(node) > self._best_estimates[outcome]
        lead = self.merit(node) - min(self._merits[0], default=0)
        return self._allows(node, (lead > 0) - (lead < 0), outcome)


def _columns_of(game: LineGame, picture: str) -> tuple[str, ...]:
    """What each column holds, from whichever side makes a picture and its mirror image alike."""
    columns = tuple("".join(picture[cell] for cell in stack) for stack in game.stacks)
    return min(columns, columns[::-1])
