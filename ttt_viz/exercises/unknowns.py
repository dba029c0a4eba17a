"""Questions about a tree with unknown leaves: what happens for which x, and what could be pruned at all."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby, pairwise, product
from math import inf, prod
from typing import Any

from ..core.errors import InCode, InputError, Option, UnknownLeaf
from ..core.game import CHANCE, MAX, Bounds, Move, Path, Rule
from ..core.text import brief, number, plain, value_text
from ..games.trees import Tree, unknowns_of
from ..games.trees.tree import leaf_in_words
from ..games.trees.values import leaf_text, parts_of
from ..view.pictures import Picture
from ..view.tables import table
from .exact import MAX_VISITS, ExactSearch, NotGiven, Outcome, Symbolic
from .inputs import any_tree, options_for, plain_tree
from .ranges import Interval, Range, joined
from .worked_tree import WorkedTree


@dataclass(frozen=True, repr=False)
class Linear:
    """A value that changes with the unknown. Call it with an x."""

    constant: float
    slope: float
    _name: str

    def __call__(self, x: float) -> float:
        return plain(self.constant + self.slope * x)

    def __repr__(self) -> str:
        size = Fraction(abs(self.slope)).limit_denominator(1000)
        if float(size) == abs(self.slope):
            text = f"{size.numerator}{self._name}" if size.numerator > 1 else self._name
            if size.denominator > 1:
                text += f"/{size.denominator}"
        else:
            text = f"{number(abs(self.slope))}{self._name}"
        if self.slope < 0:
            text = f"−{text}"
        if self.constant:
            text += f" {'+' if self.constant > 0 else '−'} {number(abs(self.constant))}"
        return text


def formula(value: Any) -> str:
    """A value that may depend on the unknown, as text: 3, x/2 + 1, or (3, x)."""
    return value_text(value, lambda part: repr(part) if isinstance(part, Linear) else number(part))


@dataclass(frozen=True)
class Case:
    """What the search does for every x in `range`. `value` is the root's: a number, or a function of x."""

    range: Range
    value: Any
    move: Move
    pruned: list[Path]


class Cases(tuple[Case, ...]):
    """The cases in rising order of x. A notebook shows them as a table and a chart."""

    _tree: Tree
    _prunes: bool

    def chart(self) -> Picture:
        """The root's value against x."""
        from .value_chart import value_chart

        return Picture(value_chart(self, [self._move(case) for case in self]))

    def _move(self, case: Case) -> str:
        if case.move is None or isinstance(case.move, str):
            return case.move or ""
        return self._tree.node((case.move,)).name or str(case.move)

    def _node(self, path: Path) -> str:
        node = self._tree.node(path)
        if node.name or node.children:
            return node.name or f"the node at {path}"
        leaf, parent = leaf_text(node.value), self._tree.node(path[:-1])
        has_twin = sum(child.value == node.value for child in parent.children) > 1
        return f"{leaf} under {parent.name}" if parent.name and not has_twin else f"{leaf} at {path}"

    def _table(self) -> Any:
        rows = {}
        for case in self:
            row = rows[case.range] = {"value": formula(case.value)}
            if case.move is not None:
                row["move"] = self._move(case)
            if self._prunes:
                row["pruned"] = "; ".join(map(self._node, case.pruned)) or "nothing"
        return table(rows)

    def _repr_html_(self) -> str:
        return (
            '<div style="display:flex;flex-wrap:wrap;gap:1em;align-items:center">'
            f'<div style="max-width:100%">{self._table()._repr_html_()}</div>'
            f'<div style="flex:1 1 13em;min-width:0">{self.chart()._repr_html_()}</div></div>'
        )

    def __repr__(self) -> str:
        return repr(self._table())


def exact_search(
    tree: Tree, algorithm: str | None, prune_ties: bool, bounds: Bounds | None, order: str | None = None
) -> ExactSearch:
    """The search of a tree with unknowns, in exact arithmetic, with its options checked."""
    if order not in (None, "reversed"):
        cause = f"a question about unknowns is searched from the left or from the right, not by {brief(order)}."
        raise InputError(cause, Option("order", value="reversed"), Option("order", "omit"))
    options = options_for(tree, algorithm, prune_ties, bounds)
    return ExactSearch(tree, options.algorithm, prune_ties, options.range, from_right=order == "reversed")


def cases(
    tree: Any,
    *,
    algorithm: str | None = None,
    prune_ties: bool = True,
    bounds: Bounds | None = None,
    order: str | None = None,
) -> Cases:
    """For a tree with one unknown: the ranges of it, each with the root's value, the move, and what is pruned.

    tree        in any form that `Tree` reads, with a leaf such as ?x; it may have other unknowns that are never read
    algorithm   by default alpha-beta, or max^n if the tree has a utility for each player
    prune_ties  whether a tie causes a cutoff
    bounds      (least, most) of every leaf, the unknown included; with them, chance nodes prune too
    order       "reversed" searches from right to left

    >>> cases("[[3, 12], [?x, 4]]")
               value  move       pruned
    x ≤ 3          3     0  4 at (1, 1)
    3 < x ≤ 4      x     1      nothing
    x > 4          4     1      nothing
    """
    tree = any_tree(tree, algorithm)
    unknowns = unknowns_of(tree)
    if not unknowns:
        raise ValueError("cases need a tree with one unknown, and this one has none. Write a leaf as ?x.")
    search = exact_search(tree, algorithm, prune_ties, bounds, order)
    variable = _first_read(search)
    name = _name_of(variable, [unknown.name for unknown in unknowns])
    try:
        pieces = list(search.sweep(variable, {}))
    except NotGiven as second:
        leaf = leaf_in_words(tree, search.states[second.leaf])
        first = f"?{variable}" if isinstance(variable, str) else "a blank"
        cause = f"cases are for one unknown, but after {first} the search may read {leaf}."
        raise UnknownLeaf(cause, "fill in one of them", InCode("ask prunable()")) from None
    found = Cases(
        Case(
            Range((piece._replace(low=_plain(piece.low), high=_plain(piece.high)),), name),
            _as_function(outcome.value, piece, name),
            None if outcome.best is None else search.paths[outcome.best][0],
            [search.paths[node] for node in _cut_edges(search, outcome)],
        )
        for piece, outcome in _merged(pieces)
    )
    found._tree, found._prunes = tree, search.algorithm.prunes
    return found


def _first_read(search: ExactSearch) -> Any:
    """The first variable that the search reads; or if it reads none, the first that the tree has."""
    try:
        search.run({})
    except NotGiven as first:
        return first.variable
    return next(iter(_occurrences(search)))


def _name_of(variable: Any, names: list[str]) -> str:
    """What cases call their variable. A blank is x, unless that is among the `names` of the other unknowns."""
    if isinstance(variable, str):
        return variable
    return "?" if "x" in names else "x"


def range_where(found: Cases, holds: Callable[[Case], bool]) -> Range:
    """The values of x in all the cases for which `holds` is true."""
    runs = ([case.range.intervals[0] for case in run] for is_true, run in groupby(found, holds) if is_true)
    return Range(tuple(map(joined, runs)), found[0].range.variable)


def range_that_prunes(found: Cases, path: Path) -> Range:
    """The values of x for which the edge down to the node at `path` is pruned, or an edge above it is."""
    return range_where(found, lambda case: any(cut == path[: len(cut)] for cut in case.pruned))


def pruning_range(tree: Any, leaf: Any, edge: Any, *, prune_ties: bool = True) -> Range:
    """The values x of `leaf` for which alpha-beta does not follow the edge down to the node `edge`.

    `tree` is in any form that `Tree` reads, `leaf` and `edge` are each a path or a name, and `prune_ties` is the tie
    rule. An edge also counts as pruned when one above it is.

    >>> pruning_range([[10, 8], [4, 50]], leaf=(1, 0), edge=(1, 1))
    x ≤ 8
    """
    worked = WorkedTree(plain_tree(tree))
    leaf_path, edge_path = (worked.path(worked.find(node)) for node in (leaf, edge))
    if not edge_path:
        raise ValueError("the root has no edge above it. Give the node below the edge.")
    return range_that_prunes(cases(worked.named.with_leaf(leaf_path, "?x"), prune_ties=prune_ties), edge_path)


def _plain(value: Any) -> float:
    return plain(float(value))


def _lines(value: Any) -> list[tuple[Any, Any]]:
    """Each part of a value, as its constant and its slope in x."""
    return [(part.constant, part.slope) if isinstance(part, Symbolic) else (part, 0) for part in parts_of(value)]


def _at(value: Any, x: Any) -> list[Any]:
    """Each part of a value, at this x."""
    return [constant + slope * x for constant, slope in _lines(value)]


def _as_function(value: Any, piece: Interval, name: str) -> Any:
    """An exact value on one piece of the axis, as users get it: with floats, and a `Linear` where it varies."""
    lines = [(v, 0) for v in _at(value, piece.low)] if piece.low == piece.high else _lines(value)
    parts = tuple(Linear(_plain(a), _plain(b), name) if b else _plain(a) for a, b in lines)
    return parts if isinstance(value, tuple) else parts[0]


def _merged(pieces: list[tuple[Interval, Outcome]]) -> list[tuple[Interval, Outcome]]:
    """Neighbours in which the search does the same, as one. A point that fits both its neighbours joins the lower."""
    merged = pieces[:1]
    for piece, outcome in pieces[1:]:
        last, before = merged[-1]
        point = next((each.low for each in (piece, last) if each.low == each.high), None)
        values = [_lines(each.value) if point is None else _at(each.value, point) for each in (before, outcome)]
        if (before.best, before.entered) == (outcome.best, outcome.entered) and values[0] == values[1]:
            merged[-1] = joined([last, piece]), outcome if last.low == last.high else before
        else:
            merged.append((piece, outcome))
    return merged


def _cut_edges(search: ExactSearch, outcome: Outcome) -> list[int]:
    """The nodes that the search skips, although it enters their parents."""
    return sorted(child for node in outcome.entered for child in search.children[node] if child not in outcome.entered)


def prunable(
    tree: Any,
    *,
    algorithm: str | None = None,
    prune_ties: bool = True,
    bounds: Bounds | None = None,
    order: str | None = None,
) -> list[Path]:
    """The paths of the leaves that the search would leave out for some finite values of the unknowns.

    The parameters are those of `cases`, but the tree may have any number of unknowns.

    >>> prunable("[[?, ?], [?, ?]]")
    [(1, 1)]
    """
    search = exact_search(any_tree(tree, algorithm), algorithm, prune_ties, bounds, order)
    return [search.paths[leaf] for leaf in prunable_leaves(search)]


def prunable_leaves(search: ExactSearch) -> list[int]:
    """The leaves that some values of the unknowns would prune.

    An unknown that stands at only one leaf is *free*: it is enough to try the values that favour a cutoff most. The
    others are *tied*: those of them that are read are tried in every order among one another and the known leaves.
    """
    if not search.algorithm.prunes:
        return []
    occurrences = _occurrences(search)
    has_rules = any(isinstance(kind, Rule) for kind in search.kinds)
    # A rule need not rise with its values, and what is best for one leaf of an unknown may be worst for another.
    free = [each for each, times in occurrences.items() if times == 1 and len(occurrences) > 1 and not has_rules]
    tied: list[Any] = []
    while True:
        try:
            return _pruned_in_trials(search, free, tied)
        except NotGiven as read:
            tied.append(read.variable)
        if len(tied) > 1 and (has_rules or search.has_averages):
            what = "only one unknown" if has_rules else "only one unknown that stands at several leaves"
            because = "rules" if has_rules else "averages"
            raise ValueError(f"with {because}, the prunable leaves can be found for {what}. Fill some in.")


def _pruned_in_trials(search: ExactSearch, free: list[Any], tied: list[Any]) -> list[int]:
    """The leaves that some values of these variables prune. It raises `NotGiven` if the search reads another."""
    trials = {tuple(extremes[each] for each in free) for extremes in _extremes(search, free)}
    points = _points(search, len(tied))
    searches = len(trials) * len(points) ** len(tied)
    if searches * len(search.states) > 4 * MAX_VISITS:  # Few searches enter all the nodes.
        search.spend(MAX_VISITS + 1)
    found: set[int] = set()
    for trial in sorted(trials):
        given = dict(zip(free, trial, strict=True))
        if len(tied) == 1:
            outcomes: Iterator[Outcome] = (outcome for _, outcome in search.sweep(tied[0], given))
        else:
            choices = product(points, repeat=len(tied))
            outcomes = (search.run(given | dict(zip(tied, values, strict=True))) for values in choices)
        for outcome in outcomes:
            found.update(set(search.leaves) - outcome.entered)
    return sorted(found)


def _occurrences(search: ExactSearch) -> Counter[Any]:
    return Counter(each for variables in search.variables.values() for each in variables if each is not None)


def _finite_values(search: ExactSearch) -> list[Any]:
    known = (search.known[leaf][0] for leaf in search.leaves if search.variables[leaf] == (None,))
    return sorted({*known, search.least, search.most} - {inf, -inf})


def _points(search: ExactSearch, unknowns: int) -> list[Any]:
    """Enough values for this many unknowns to stand in every order among one another and the known leaves."""
    known = _finite_values(search) or [0]
    ends = [known[0] - unknowns - 1, *known, known[-1] + unknowns + 1]
    between = (a + Fraction(b - a) * i / (unknowns + 1) for a, b in pairwise(ends) for i in range(1, unknowns + 1))
    return [x for x in (*known, *between) if search.least <= x <= search.most]


def _extremes(search: ExactSearch, free: list[Any]) -> Iterator[dict[Any, Any]]:
    """For each leaf, the values under which it is likeliest to be pruned.

    Only what is searched before it matters. That is best high under MAX, to raise α, and low under MIN. Under
    chance, low helps an α from above and high a β from above, so both are tried.
    """
    chances = [
        min(filter(None, search.chances(node)))
        for node, kind in enumerate(search.kinds)
        if search.children[node] and kind is CHANCE
    ]
    # So far from 0 that it outweighs every known leaf, however unlikely its own leaf is.
    far = int(10**6 * (1 + max(map(abs, _finite_values(search)), default=0)) / prod(chances) ** 2)
    low, high = max(search.least, -far), min(search.most, far)
    search.spend(len(search.leaves) * len(free) // 20)

    def below(node: int, given: dict[Any, Any], by_chance: Any) -> Iterator[dict[Any, Any]]:
        if not search.children[node]:
            yield given
        extreme = high if search.kinds[node] is MAX else low
        if search.kinds[node] is CHANCE:
            extreme = by_chance
        for child in search.children[node]:
            yield from below(child, given, by_chance)
            given = given | dict.fromkeys(inside(child), extreme)

    def inside(node: int) -> Iterator[Any]:
        yield from search.variables.get(node, ())
        for child in search.children[node]:
            yield from inside(child)

    for by_chance in (low, high) if search.algorithm.bounded else (low,):
        yield from below(0, dict.fromkeys(free, low), by_chance)
