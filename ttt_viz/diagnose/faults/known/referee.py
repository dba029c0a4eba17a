"""Faults against the real rules, in a run that is recognisably tic-tac-toe, Connect Four or Othello."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from math import isnan

from ....core.text import brief, count, number
from ....search.record.rows import MAX_NODE, MIN_NODE
from ...reading.nodes import Node
from ..inspection import Fault, Inspection, move_text
from .endings import Endings
from .games import OTHER, TIC_TAC_TOE, WIN, LineGame, perfect_outcome
from .recognition import Play, recognise
from .untried import note_untried_moves

MOVE_LEFT_OUT = "Some call leaves out a move that matters: it does not list it, or leaves its loop too soon."


class Referee:
    """Holds a run against the rules of its game. `play` is None if no game is recognised."""

    def __init__(self, inspection: Inspection) -> None:
        self.inspection = inspection
        self.play = recognise(inspection.searches)
        self.searches: list[Endings] = []  # One for each root from which the game is not over.
        self._solved: set[Node] = set()  # The roots under which the rules bear out every leaf.
        if self.play:
            roots = (root for root in inspection.searches.roots if self.play.outcomes.get(root) is None)
            self.searches = [Endings(inspection, self.play, root) for root in roots if root.children]

    def broken_rule(self) -> Fault | None:
        """The first fault in the moves or in the finished games. If there is none, it notes what was verified."""
        if self.play is None or not self.searches:
            return None
        at_an_end = self._first(_searched_on, Endings.wrong_score, Endings.ends_too_soon)
        if stale := self._first(_winner_left_set):
            return stale
        if at_an_end and self._may_be_another_game(self.play):
            warning = f"Its moves are those of {self.play.game.name}, but if that is the game, it ends games wrongly."
            self.inspection.warnings.append(warning)
            self.play, self.searches = None, []
            return None
        fault = self._first(_wrong_flips, _out_of_turn, _illegal_move) or at_an_end or self._first(_wrong_side_starts)
        if fault is None:
            self._note_verified(self.play)
        return fault

    def _first(self, *tests: Callable[[Endings], Fault | None]) -> Fault | None:
        """The fault that the first of these tests finds in any of the searches."""
        return next(filter(None, (test(search) for test in tests for search in self.searches)), None)

    def _may_be_another_game(self, play: Play) -> bool:
        """Whether the run is better explained as another game with the same moves than as a faulty one of this."""
        game, pictures = play.game, play.pictures
        if not isinstance(game, LineGame):
            return False
        if any(self._obeys(replace(play, game=rival)) for rival in game.rivals):
            return True
        if game is not TIC_TAC_TOE:
            return False
        # Many games fill 3×3 cells. This one has to stop at lines, and seldom elsewhere.
        finished = [leaf for search in self.searches for leaf in search.finished]
        at_lines = {pictures[leaf] for leaf in finished if "." in pictures[leaf]}
        stops = {pictures[leaf] for search in self.searches for leaf in search.false_stops}
        elsewhere = {picture for picture in stops if not _has_empty_line(picture)}
        if at_lines or stops:
            return len(elsewhere) > len(at_lines)
        if _plays_on(play):  # It never stops at a line. If every game is a draw to it, its test for a win is dead.
            return {leaf.value for leaf in finished} != {0} or any(search.estimates for search in self.searches)
        return len({leaf.value for leaf in finished if play.outcomes[leaf] == 0}) > 1

    def _obeys(self, rival: Play) -> bool:
        """Whether the run ends games just where another game's rules do, and scores them as those would."""
        searches = [Endings(self.inspection, rival, search.root) for search in self.searches]
        if not any(search.finished for search in searches) or _plays_on(rival):
            return False
        return not any(search.stops or search.wrong_score() for search in searches)

    def _note_verified(self, play: Play) -> None:
        inspection, games = self.inspection, 0
        for search in self.searches:
            right = search.rightly_scored()
            games += len(right)
            # A move that is scored without a call is a leaf too, and its parent has to answer for it.
            alone = [n for n in search.nodes if n.children and n.route.unseen and not isnan(n.value)]
            alone = [node for node in alone if node.parent and node.value not in node.scores()]
            inspection.unchecked_leaves.update(alone)
            inspection.unchecked_leaves -= {*right, *filter(search.foresees_rightly, search.stops + alone)}
            inspection.estimates.update(search.estimates)
            if inspection.unchecked_leaves.isdisjoint(search.nodes) and inspection.searches.is_finished(search.root):
                self._solved.add(search.root)
            for reason, nodes in _remarks(search):
                if nodes:
                    inspection.excused[reason].update(nodes)
        if any(abs(lead) > 1 for search in self.searches for _, lead in _lead_of_mover(search)):
            inspection.warnings.append("No game leads to its first board: has an earlier run left its moves there?")
        note_untried_moves(inspection, play, self.searches)
        inspection.verified["finished games"] = games
        inspection.confirmed.append(f"its moves are legal in {play.game.name}, and the sides take their turns")
        if games:
            inspection.confirmed.append(f"{count(games, 'finished game is', 'finished games are')} scored rightly")

    def imperfect_value(self) -> Fault | None:
        """A fault if a search of tic-tac-toe to the end of every line finds another outcome than perfect play does."""
        play, searches = self.play, self.inspection.searches
        for search in self.searches if play and play.game is TIC_TAC_TOE else ():
            root = search.root
            is_minimax = all(node.role in (MAX_NODE, MIN_NODE) for node in search.nodes if node.children)
            if root not in self._solved or not is_minimax or not search.has_one_score_for_a_draw:
                continue
            for node in root.children if root in searches.answerers else [root]:
                if node.children and not isnan(node.value) and not search.foresees_rightly(node):
                    outcome = search.play.outcome_text(search.true_outcome(node) or 0)
                    facts = f"It returns {number(node.value)}, but with perfect play this is {outcome}. {MOVE_LEFT_OUT}"
                    return Fault("wrong value", node, facts, line=0)
        return None

    def imperfect_move(self) -> Fault | None:
        """A fault if a search of tic-tac-toe to the end of every line chooses a worse move than perfect play does."""
        inspection, play, root = self.inspection, self.play, self.inspection.searches.root
        if not (play and play.game is TIC_TAC_TOE and root in self._solved and root.chosen in play.moves):
            return None
        is_minimax = all(node.role in (MAX_NODE, MIN_NODE) for node in root.walk() if node.children)
        alpha, beta = inspection.proofs.windows[root]  # A lopsided window asks only on which side the value lies.
        is_one_of_several = inspection.searches.is_loop(root) and len(inspection.searches.roots) > 1
        if not is_minimax or alpha != -beta or is_one_of_several:
            return None
        picture, mover = play.pictures[root], play.movers[root]
        best, outcome = perfect_outcome(picture, mover), perfect_outcome(play.pictures[root.chosen], OTHER[mover])
        if outcome == best:
            inspection.confirmed.append("the move that it chooses is as good as perfect play's")
            return None
        results = {cell: picture[:cell] + mover + picture[cell + 1 :] for cell in TIC_TAC_TOE.moves(picture)}
        cell = next(cell for cell, after in results.items() if perfect_outcome(after, OTHER[mover]) == best)
        facts = (
            f"It chooses {move_text(root.chosen)}, after which perfect play ends in {play.outcome_text(outcome)}. "
            f"The cell in row {cell // 3 + 1} and column {cell % 3 + 1}, counted from 1, leads to "
            f"{play.outcome_text(best)}. {MOVE_LEFT_OUT}"
        )
        return Fault("wrong move", root, facts, line=0)


def _plays_on(play: Play) -> bool:
    """Whether a move is made anywhere in a game that is over."""
    return any(play.outcomes[node] is not None for node in play.movers if node)


def _has_empty_line(picture: str) -> bool:
    """Whether three empty cells make a line, which a careless test for a win takes for one."""
    return any(all(picture[cell] == "." for cell in line) for line in TIC_TAC_TOE.lines["X"])


def _odd_moves(search: Endings) -> Iterator[tuple[Node, Node, str | None]]:
    """Each move in Othello that the rules do not bear out: its two nodes, and the picture that it should lead to."""
    play = search.play
    for child in () if isinstance(play.game, LineGame) else search.nodes:
        if child.parent and child in play.moves:
            right = play.game.result(play.pictures[child.parent], *play.moves[child])
            if right != play.pictures[child]:
                yield child.parent, child, right


def _wrong_flips(search: Endings) -> Fault | None:
    """A fault if a legal move in Othello flips the wrong discs."""
    play = search.play
    for node, child, right in _odd_moves(search):
        if right is not None:
            mark = play.moves[child].mark
            discs = play.pictures[node].count(OTHER[mark])
            due, done = discs - right.count(OTHER[mark]), discs - play.pictures[child].count(OTHER[mark])
            facts = f"In Othello, {move_text(child)} by {play.names[mark]} flips {count(due, 'disc')}. "
            facts += f"Here it flips {'others' if done == due else done}."
            return Fault("wrong rule", node, facts, 0, "wrong discs flipped", child)
    return None


def _illegal_move(search: Endings) -> Fault | None:
    """A fault if a move in Othello encloses no disc."""
    for node, child, _ in _odd_moves(search):
        name = search.play.names[search.play.moves[child].mark]
        facts = f"It tries {move_text(child)} for {name}. In Othello that is not legal, since it encloses no disc."
        return Fault("wrong rule", node, facts, line=0, child=child)
    return None


def _out_of_turn(search: Endings) -> Fault | None:
    """A fault if a side moves again although the other could have moved."""
    play = search.play
    for node in search.nodes:
        mark = play.movers.get(node)
        is_again = mark is not None and mark == play.last_mover(node)
        if not (mark and node.parent and is_again and play.game.can_move(play.pictures[node], OTHER[mark])):
            continue
        name, other = play.names[mark], play.names[OTHER[mark]]
        if node not in play.moves:
            facts = f"Here {other} passes. In Othello only a side with no legal move may pass, and {other} has one."
            return Fault("wrong rule", node.parent, facts, node.site.line, child=node)
        facts = f"After {move_text(node)} by {name}, the next call moves for {name} again. "
        facts += f"In {play.game.name} the turn goes to {other}, who has a move."
        return Fault("wrong rule", node.parent, facts, node.site.line, "side moves twice", node)
    return None


def _searched_on(search: Endings) -> Fault | None:
    """A fault if a call tries moves although the game has been won."""
    play = search.play
    won = [node for node in search.nodes if node in play.movers and play.outcomes[node] is not None]
    firsts = [node for node in won if node.parent and play.outcomes.get(node.parent) is None]
    if not firsts:
        return None
    node = min(firsts, key=search.inspection.proofs.sizes.__getitem__)
    outcome = play.outcome_text(play.outcomes[node] or 0)
    facts = f"In {play.game.name} this is already {outcome}, but it goes on to try {move_text(node.children[0])}."
    noticed = [leaf for leaf in search.finished if play.outcomes[leaf] and "." in play.pictures[leaf]]
    if not noticed:
        facts += " No call in this run stops at a line, so a later line by the loser can count too."
    function = node.call.function
    tests = (function.outline.condition_before(leaf.route.line) for leaf in noticed if leaf.call.function is function)
    return Fault("wrong rule", node, facts, next(tests, 0), "winner misses a win")


def _winner_left_set(search: Endings) -> Fault | None:
    """A fault if a call stops in an unfinished game, and a variable still names the winner of an earlier line."""
    for leaf in search.false_stops:
        for variable, thing in leaf.call.variables:
            if "winner" in variable.last_name.lower() and thing and str(thing) in search.play.names.values():
                facts = (
                    f"This game is not over, but {variable.name} is still {brief(thing)} from an earlier line. "
                    "Reset it when you take a move back."
                )
                return Fault("changes the state", leaf, facts, leaf.route.line, "state changed in place")
    return None


def _lead_of_mover(search: Endings) -> Iterator[tuple[Node, int]]:
    """Each first node whose board was seen, and how many more marks the side that moves there has than the other."""
    play = search.play
    for node in (search.root, *search.root.children) if isinstance(play.game, LineGame) else ():
        if node in play.movers and node not in play.moves:
            picture, mark = play.pictures[node], play.movers[node]
            yield node, picture.count(mark) - picture.count(OTHER[mark])


def _wrong_side_starts(search: Endings) -> Fault | None:
    """A fault if the search starts with a move by the side that has one mark more."""
    for node, lead in _lead_of_mover(search):
        if lead == 1:
            mark = search.play.movers[node]
            name, other = search.play.names[mark], search.play.names[OTHER[mark]]
            facts = (
                f"It tries moves for {name}, who already has one mark more. Whoever began, in {search.play.game.name} "
                f"the turn is with {other}. Either this call is told the wrong side, or the board is not the one meant."
            )
            return Fault("wrong rule", node, facts, line=0)
    return None


def _remarks(search: Endings) -> Iterator[tuple[str, list[Node]]]:
    """What is odd but no fault, each with the nodes that show it."""
    play, unchecked = search.play, search.inspection.unchecked_leaves
    won = [leaf for leaf in search.unnoticed if leaf in unchecked and play.outcomes[leaf] in WIN.values()]
    yield "the wins in {calls} at the depth limit, which are scored no higher than some unfinished games", won
    stuck = [
        leaf
        for leaf in search.stops
        if leaf in play.moves and not play.game.can_move(play.pictures[leaf], OTHER[play.moves[leaf].mark])
    ]
    yield "the scores of {calls} that stop where a side has no move, although in Othello it would pass", stuck
