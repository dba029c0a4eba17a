"""Who maximises, who minimises, and where the sign changes.

Nodes that run the same loop with the same flags have the same role. Their values decide it; if those are all tied,
the names in the code do; and if nothing does, the role stays unknown.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from functools import cache
from math import isnan
from operator import itemgetter

from ...core.chance import is_close
from ...search.record.rows import CHANCE_NODE, MAX_NODE, MIN_NODE
from ..calls.bytecode import ARITHMETIC, AVERAGING
from ..calls.results import is_value
from ..calls.tree import Function
from ..calls.variables import is_plain
from .nodes import DEPTH_NAMES, SAMPLE_SIZE, Node
from .states import States
from .windows import Windows

ROLES = (MAX_NODE, MIN_NODE, CHANCE_NODE)
OPPOSITE: dict[int | None, int] = {MAX_NODE: MIN_NODE, MIN_NODE: MAX_NODE}
AGENT_NAMES = re.compile(r"agent|ghost|player|turn", re.IGNORECASE)
ROLE_WORD = re.compile(r"(?:^|_|is|get)(max|min)(?:i|imi[sz][a-z]*|val|value|player|turn|node|agent)?(?![a-z])")
NO_ROLE = re.compile(r"mini?_?max|max_?min|nega|expecti|depth|ply|was_|last|prev")
MAX_AGENTS = 8


def backed_up(role: int, scores: list[float]) -> float:
    """The value that a node with this role makes of its children's scores."""
    return max(scores) if role == MAX_NODE else min(scores) if role == MIN_NODE else sum(scores) / len(scores)


def equivalent_in_window(a: float, b: float, alpha: float, beta: float) -> bool:
    """Whether two return values mean the same to the parent: they are equal, or outside the window on the same side.

    Outside the window, fail-hard and fail-soft code return different numbers, and both are right.
    """
    return is_close(a, b) or max(a, b) <= alpha or min(a, b) >= beta


def agrees(value: float, best: float, alpha: float, beta: float) -> bool:
    """Whether a node may return `value` when its best child has `best`. Fail-hard code stops at the window's edge."""
    return value == best or best < value <= alpha or beta <= value < best or is_close(value, best)


def words_of(node: Node) -> frozenset[str]:
    """The names and operators with which the node treated its children's values."""
    return node.route.words.union(*(site.words for site in {child.site for child in node.children}))


@cache
def _role_in_name(name: str) -> int | None:
    """The role in a name such as max_value or isMinimizing, but not in minimax, mine or max_depth."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower()
    roles = set() if NO_ROLE.search(words) else {match[1] for match in ROLE_WORD.finditer(words)}
    return role_by_words(frozenset(roles))


def named_role(node: Node) -> tuple[int, str] | None:
    """The role that the node's function or flag is named for, and the words that say so."""
    function = node.call.function
    for variable, thing in node.call.variables:
        is_flag = type(thing) is bool and variable.is_own_argument
        role = _role_in_name(variable.name) if is_flag else None
        if role is not None:
            return role if thing else OPPOSITE[role], f"{variable.name}={thing}"
    role = _role_in_name(function.name)
    return None if role is None else (role, f"{function.name}()")


def _fits(node: Node) -> tuple[bool, ...]:
    """For each of ROLES, whether the node could have that role."""
    scores = node.scores()
    if isnan(node.value) or any(map(isnan, scores)):
        return True, True, True
    fits = [agrees(node.value, backed_up(role, scores), node.alpha, node.beta) for role in ROLES]
    fits[2] = is_close(node.value, backed_up(CHANCE_NODE, scores)) or min(scores) == max(scores) == node.value
    if node.route.unseen:  # A move with no call may be the best.
        return fits[0] or node.value > max(scores), fits[1] or node.value < min(scores), fits[2]
    if node.route.left_early and (
        said := named_role(node)
    ):  # Its value may be wrong in a way that suits the other role.
        return tuple(fits) if fits[ROLES.index(said[0])] else (True, True, True)
    # A cutoff shows the role even if the value that is returned with it is wrong.
    if node.route.left_early and (scores[-1] >= node.beta) != (scores[-1] <= node.alpha):
        return scores[-1] >= node.beta, scores[-1] <= node.alpha, False
    if fits[0] and fits[1] and (moved := role_by_window(node)) is not None:  # So does the bound that it moves.
        return moved == MAX_NODE, moved == MIN_NODE, False
    return tuple(fits)


def _only_sums(node: Node) -> bool:
    """Whether the node's code multiplies and adds, as a weighted average does."""
    words = words_of(node).union(node.call.function.outline.variables_on(node.children[0].site.line))
    return "*" in words and ("+" in words or words.isdisjoint({"max", "min"}))


def role_by_best(node: Node) -> int | None:
    """MAX or MIN, if a variable of the node starts on one side of its first child's value, and then tracks the best."""
    contexts, scores = [child.outer.context or {} for child in node.counted()], node.scores()
    if len(scores) < 2:
        return None
    for name, start in contexts[0].items():
        is_far_out = is_value(start) and start != scores[0] and abs(start) >= max(map(abs, scores))
        if is_far_out and start and name not in node.children[0].site.loop_variables:
            role = MAX_NODE if start < scores[0] else MIN_NODE
            held = [context.get(name) for context in contexts[1:]]
            if all(is_value(best) and best == backed_up(role, scores[:turn]) for turn, best in enumerate(held, 1)):
                return role
    return None


def role_by_words(words: frozenset[str]) -> int | None:
    """MAX if the code uses max() and not min(), and MIN if it is the other way round."""
    if ("max" in words) == ("min" in words):
        return None
    return MAX_NODE if "max" in words else MIN_NODE


def role_by_window(node: Node) -> int | None:
    """MAX if the node raises α from its first child to its last, and MIN if it lowers β."""
    first, last = node.children[0].handed(), node.children[-1].handed()
    raises, lowers = last[0] > first[0] and last[1] == first[1], last[1] < first[1] and last[0] == first[0]
    return MAX_NODE if raises else MIN_NODE if lowers else None


class Roles:
    """Fills in the sign and the role of each node of the recursive functions."""

    def __init__(self, inner: list[Node], states: States, windows: Windows, is_negated_elsewhere: bool) -> None:
        """`is_negated_elsewhere` says that it is negamax, with the minus sign away from the call."""
        self.inner, self.states, self.windows = inner, states, windows
        self.sample = inner[: 2 * SAMPLE_SIZE] + inner[2 * SAMPLE_SIZE :: len(inner) // SAMPLE_SIZE + 1]
        self.flags = self._flags()
        self.is_negamax = self._choose_signs(is_negated_elsewhere)
        self.proven: set[Node] = set()  # The nodes of each group whose values all show its role.
        self.weighted: set[Node] = set()  # The nodes that seem to average with weights, which cannot be seen.
        self.groups = self._group()
        for group in self.groups:
            self._assign(group, self._by_values(group))
        for choose in (self._by_names, self._by_neighbours, self._by_neighbours):
            for group in self.groups:
                if (
                    group[0].role is None
                    and group[0] not in self.weighted
                    and not isnan(group[-1].value + group[0].value)
                ):
                    self._assign(group, choose(group))

    @staticmethod
    def _assign(group: list[Node], role: int | None) -> None:
        for node in group:
            node.role = role

    def _flags(self) -> dict[Function, list[int]]:
        """For each function, the indices of the variables that may say whose turn it is."""
        flags = {}
        for function in {node.call.function for node in self.inner}:
            rows = [node.call.before for node in self.sample if node.call.function is function]
            skipped = {*(self.windows.indices(function) or ()), self.states.index_of.get(function)}
            flags[function] = [
                index
                for index, (variable, column) in enumerate(
                    zip(function.variables, zip(*rows, strict=True), strict=False)
                )
                if index not in skipped
                and not DEPTH_NAMES.search(variable.last_name)
                and all(thing is not None and is_plain(thing) for thing in column)
                and 1 < len(set(column)) <= (MAX_AGENTS if AGENT_NAMES.search(variable.last_name) else 2)
            ]
        return flags

    def has_several_opponents(self) -> bool:
        """Whether a variable counts through the agents, so that MIN may well follow MIN."""
        for function, indices in self.flags.items():
            for index in indices:
                values = {node.call.before[index] for node in self.sample if node.call.function is function}
                name = function.variables[index].last_name.lower()
                if len(values) > 2 or re.search("agent|ghost|index|idx", name):
                    return True
        return False

    def _choose_signs(self, is_negated_elsewhere: bool) -> bool:
        """Set each child's sign, and return whether the search is negamax.

        A minus sign before the call settles it. For one that comes later, or for -1 * value, the values have to.
        """
        children = [child for node in self.inner for child in node.children]
        negated = [child for child in children if is_negated_elsewhere or child.site.negates]
        for child in negated:
            child.sign = -1
        if negated:
            return True
        words = frozenset().union(*map(words_of, self.sample))
        if words.isdisjoint({"negative", "*", "-"}):
            return False

        def agreement(sign: int) -> int:
            total = 0
            for node in (node for node in self.sample if not node.route.unseen):
                scores, first = [sign * score for score in node.scores()], node.children[0]
                total += 2 * any(agrees(node.value, backed_up(role, scores), node.alpha, node.beta) for role in ROLES)
                total += (node.alpha, node.beta) == (first.alpha * sign, first.beta * sign)[::sign]
            return total

        # Where every value is 0, a function with one loop and no flag for MAX must be negamax.
        one_loop = len({node.children[0].site.line for node in self.sample}) == 1
        is_likely = one_loop and "min" not in words and "negative" in words and not named_role(self.sample[0])
        gain, shortfall = agreement(-1) - agreement(1), 2 * len(self.sample) - agreement(1)
        # With no minus sign in the code, negating has to explain most of what is unexplained without it.
        if gain + is_likely <= 0 or (2 * gain < shortfall and "negative" not in words):
            return False
        for child in children:
            child.sign = -1
        return True

    def _group(self) -> list[list[Node]]:
        """The inner nodes, in groups that share a role: by loop and flags, and if the values need it, more finely."""
        flags_of = {function: itemgetter(*indices) if indices else len for function, indices in self.flags.items()}

        def branch(node: Node) -> Hashable:
            call, site = node.call, node.children[0].outer.site
            return call.function, site and site.line, flags_of[call.function](call.before)

        fits = {node: _fits(node) for node in self.sample}

        def misfits(key: Callable[[Node], Hashable]) -> int:
            tallies: dict[Hashable, Counter[int]] = defaultdict(Counter)
            for node in self.sample:
                tallies[key(node)].update(role for role, fit in zip(ROLES, fits[node], strict=True) if fit)
            return len(self.sample) - sum(max(tally.values(), default=0) for tally in tallies.values())

        pairs = [(node.parent, node) for node in self.sample if node.parent in fits]
        like_their_parent = sum(parent is not None and branch(parent) == branch(node) for parent, node in pairs)
        alternates = self.is_negamax or 10 * like_their_parent <= len(pairs)
        keys: list[Callable[[Node], Hashable]] = [branch] if alternates else []
        keys += [lambda node: (branch(node), node.ply % 2), lambda node: (branch(node), node.ply)]
        unfit = sum(not any(each) for each in fits.values())
        is_last = all(node.value == node.scores()[-1] for node in self.sample)
        if not (unfit or is_last or any(map(named_role, self.sample))):
            # Each call may work out whose turn it is for itself, as in a game with extra turns.
            keys.append(lambda node: (branch(node), _fits(node)))
        key = keys[0] if self.is_negamax else next((key for key in keys if misfits(key) == unfit), keys[0])
        groups = defaultdict(list)
        for node in self.inner:
            groups[key(node)].append(node)
        return list(groups.values())

    def _by_values(self, group: list[Node]) -> int | None:
        """The role that most of a group's values fit, or None if they do not decide."""
        if (declared := group[0].call.function.role) is not None:
            return self._as_declared(group, declared)
        nodes = group[:: len(group) // SAMPLE_SIZE + 1]
        fits = [_fits(node) for node in nodes]
        votes = [sum(column) for column in zip(*fits, strict=True)]
        for_max, for_min, for_chance = votes
        if max(votes) < len(nodes) and self._lie_between(nodes) and _only_sums(nodes[0]):
            self.weighted.update(group)
            return None
        if for_max == for_min >= for_chance or (for_max == for_min and any(node.route.unseen for node in nodes)):
            return None
        computes = not words_of(nodes[0]).isdisjoint(ARITHMETIC)
        if (computes and 2 * max(votes) < len(nodes)) or (max(votes) == for_chance < len(nodes) and not computes):
            return None  # It adjusts its values, so a vote is only a coincidence.
        # Returning the last child's value can look like either rule.
        is_last = all(node.value == node.scores()[-1] for node in nodes) and not any(n.route.left_early for n in nodes)
        if max(votes) == len(nodes) and not (is_last and for_chance < max(votes) and named_role(group[0])):
            self.proven.update(group)
        elif for_chance < max(votes) and not self.is_negamax and (said := named_role(group[0])):
            return said[0]  # Its values are wrong either way.
        return ROLES[votes.index(max(votes))]

    def _as_declared(self, group: list[Node], role: int) -> int | None:
        """The role that a log gives a group. None for chance nodes with weights, since a log does not show those."""
        if role == CHANCE_NODE and not all(_fits(node)[2] for node in group) and self._lie_between(group):
            self.weighted.update(group)
            return None
        self.proven.update(group)
        return role

    @staticmethod
    def _lie_between(nodes: list[Node]) -> bool:
        """Whether these nodes have values that lie between their children's, as averages do."""
        nodes = [node for node in nodes if not isnan(node.value + sum(node.scores()))]
        ranges = [(min(node.scores()), node.value, max(node.scores())) for node in nodes if node.scores()]
        within = all(
            low <= value <= high or is_close(low, value) or is_close(value, high) for low, value, high in ranges
        )
        return within and any(low < value < high for low, value, high in ranges)

    def _by_names(self, group: list[Node]) -> int | None:
        """The role that the names and operators in a group's code suggest, or None."""
        words = frozenset().union(*map(words_of, group[:20]))
        if self.is_negamax:
            return MIN_NODE if "min" in words and "max" not in words else MAX_NODE
        if words & AVERAGING:
            return None if words & {"min", "max"} else CHANCE_NODE
        if said := named_role(group[0]):
            return said[0]
        return role_by_words(words)

    def _by_neighbours(self, group: list[Node]) -> int | None:
        """In a game of two players, the role opposite to that of the nodes above and below the group."""
        if self.has_several_opponents() or any(words_of(node) & (AVERAGING | {"*"}) for node in group[:20]):
            return None
        near = (each for node in group[:20] for each in (node.parent, *node.children) if each)
        roles = {each.role for each in near} - {None}
        return OPPOSITE.get(roles.pop()) if len(roles) == 1 else None
