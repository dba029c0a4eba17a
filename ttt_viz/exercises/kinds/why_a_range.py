"""Why a move is chosen, or an edge pruned, for just some values of an unknown: the comparison that decides it."""

from collections.abc import Iterable
from itertools import pairwise
from math import inf

from ...core.game import CHANCE, MAX, MIN, Rule
from ...core.text import number, value_text
from ...games.trees.values import leaf_text
from ...view.draw.vertices import probability
from ..exact import ExactSearch, NotGiven
from ..worked_tree import WorkedTree


def why_chosen(worked: WorkedTree, search: ExactSearch) -> str:
    """What the root's moves are worth, and how the root picks one."""
    worths = ", ".join(f"{worked.move_name(child)} is worth {_worth(search, child)}" for child in search.children[0])
    by_kind: dict[object, str] = {MAX: "MAX takes the largest", MIN: "MIN takes the smallest"}
    picks = by_kind.get(search.kinds[0], "The mover takes its own largest")
    return f"{worths[0].upper()}{worths[1:]}. {picks}, and of equal ones the {worked.first_side}most."


def why_pruned(worked: WorkedTree, search: ExactSearch, vertex: int) -> str:
    """The cutoff test at each node that could prune the edge above a vertex, in terms of the unknown."""
    way = [vertex]
    while (parent := worked.vertices[way[0]].parent) is not None:
        way.insert(0, parent)
    # What each player has on the path so far: the values of the children that were searched before.
    had = {MAX: [number(float(search.least))], MIN: [number(float(search.most))]}
    tests = []
    for node, child in pairwise(way):
        kind, name, children = search.kinds[node], worked.name(node), search.children[node]
        before = [_worth(search, each) for each in children[: children.index(child)]]
        if kind not in had:
            had = {MAX: [], MIN: []}  # Below it, the window is not that of the players above.
            if kind is CHANCE and worked.bounds:
                tests.append(f"{name} and the nodes below it stop once its average must lie outside its window.")
            continue
        letter, opponent = ("β", MIN) if kind is MAX else ("α", MAX)
        limits = [text for text in had[opponent] if text not in (number(inf), number(-inf))]
        if before and limits:
            test = worked.cutoff_test(maximises=kind is MAX)
            facts = f"v = {_best(kind, before)} and {letter} = {_best(opponent, limits)}"
            tests.append(f"Before {worked.name(child)}, {name} has {facts}, and it cuts off if {test}.")
        had[kind] += before
    return " ".join(tests) or "No node on the way has both a v and a bound to test it against."


def _best(player: object, texts: Iterable[str]) -> str:
    """A formula for the value that a player picks: "max(3, x)"."""
    distinct = list(dict.fromkeys(texts))
    return distinct[0] if len(distinct) == 1 else f"{'max' if player is MAX else 'min'}({', '.join(distinct)})"


def _worth(search: ExactSearch, node: int) -> str:
    """A node's true value: a number if it does not depend on the unknown, or else a formula such as "min(x, 4)"."""
    try:
        return value_text(search.known_value(node), lambda part: number(float(part)))
    except NotGiven:
        kind, children = search.kinds[node], search.children[node]
    if not children:
        return leaf_text(search.states[node].value)
    worths = [_worth(search, child) for child in children]
    if kind is CHANCE:
        terms = (f"{probability(float(p))} × {worth}" for p, worth in zip(search.chances(node), worths, strict=True))
        return f"({' + '.join(terms)})"
    if kind in (MAX, MIN):
        return _best(kind, worths)
    name = str(kind) if isinstance(kind, Rule) else f"{str(kind).capitalize()}'s pick of "
    return f"{name}({', '.join(worths[:: search.step])})"
