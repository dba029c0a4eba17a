"""What an algorithm says of itself. Everything else asks this, and never the algorithm's name."""

from dataclasses import dataclass
from functools import cached_property
from textwrap import dedent
from typing import NamedTuple


class CodeLine(NamedTuple):
    """A line of pseudocode, and the keys by which captions point at it."""

    text: str
    keys: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Description:
    """One algorithm.

    `pseudocode` holds the functions to show, with a blank line between them. A comment at the end of a line names
    the steps at which it is marked: start, call, again (the call of a re-search), research, improve, test, narrow and
    return.
    """

    name: str  # Of its function, such as tv.alphabeta, and in a saved trace.
    title: str
    pseudocode: str = ""
    window: tuple[str, ...] = ()  # What to show of the α and β that it hands down: a name for α, or for both.
    prunes: bool = False  # It skips moves that fall outside (α, β), and so takes window= and prune_ties=.
    probes: bool = False  # It hands down null windows, and searches a move again if it passes that test.
    fail_hard: bool = False  # It returns α or β in place of a v that lies beyond them.
    mover_signs: bool = False  # Its values and windows are for the player to move, as in negamax.
    one_player: bool = False  # It refuses MIN's nodes, and its β is the highest score that is possible.
    averages_min: bool = False  # It takes MIN's nodes for chance nodes.
    general: bool = False  # Its values are tuples, and each player maximises its own part.
    bounded: bool = False  # It knows the range of the utilities, and so prunes at chance nodes too.
    verified: bool = False  # Tests hold it to the oracle, so the engine need not audit it or prove its root's value.
    examinable: bool = False  # Exercises and `check` know its rules, and can say where a student departs from them.
    watched: bool = False  # It is somebody else's function, of which only calls and returns were seen.

    @cached_property
    def functions(self) -> dict[str, list[CodeLine]]:
        """The pseudocode of each function, by its name."""
        functions = {}
        for block in filter(None, dedent(self.pseudocode).strip().split("\n\n")):
            name = block.partition("(")[0]
            lines = (line.partition("#") for line in block.splitlines())
            functions[name] = [CodeLine(text.rstrip(), tuple(keys.split())) for text, _, keys in lines]
        return functions

    def after_last_move(self, v: float, own: float, limit: float, prune_ties: bool) -> tuple[bool, float]:
        """Whether the pseudocode's test holds after a node's last move, and MAX's own bound after that move.

        `v` is the node's best value, `own` its α before the move, and `limit` its β. For MIN, all three are negated.

        Earlier in the loop both are recorded: they show in what is searched next. After the last move they change
        nothing that could be seen, so the replay reads these two lines off the pseudocode, if it has them.
        """
        holds = "test" in self._keys and (v >= limit if prune_ties else v > limit)
        return holds, max(own, v) if "narrow" in self._keys and not holds else own

    @cached_property
    def _keys(self) -> set[str]:
        return {key for lines in self.functions.values() for line in lines for key in line.keys}


WATCHED = Description(name="watched", title="Your search", window=("α", "β"), prunes=True, watched=True)
# Among the details of a search that cuts off when a value equals α or β.
PRUNES_ON_TIES = "prunes on ties"
# Among the details of a search with skip_symmetric, whose rows show no sign of the moves that were left out.
SKIPS_SYMMETRIC = "no symmetric moves"
# Among the details of a watched function's search: what watching it could not show.
MOVES_UNSEEN = "skipped moves are not seen"
ROOT_INFERRED = "the root's value is inferred"
# Also among those details: how the function returns its numbers.
MOVERS_SIGNS = "negamax"
CLAMPS_LEAVES = "a leaf outside the window returns α or β"
