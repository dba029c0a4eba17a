"""The key to a tree with unknowns: which leaves could be pruned and, of one unknown, what happens for which x."""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Any

from ..algorithms import DEFAULT
from ..core.errors import InputError, Option
from ..core.game import Bounds, Path
from ..games.trees import unknowns_of
from .answers import Number, Trap, Within, rounded
from .exercise import Exercise
from .key import FOLLOWED, KEYS_KEPT, PRUNED, PRUNED_ONLY_WITH_BOUNDS, Item, Part
from .ranges import Range, variable_of
from .unknowns import Case, Cases, cases, exact_search, formula, prunable_leaves, range_where

MAX_RANGES = 3  # A page asks for at most this many ranges about moves, and as many about pruning.


@lru_cache(maxsize=KEYS_KEPT)
def cases_of(exercise: Exercise) -> Cases | None:
    """The cases of the exercise's unknown, or None if it has several."""
    if len(unknowns_of(exercise.tree)) > 1:
        return None
    return cases(exercise.named, algorithm=exercise.algorithm, prune_ties=exercise.prune_ties, bounds=exercise.bounds)


def unknown_key(exercise: Exercise) -> list[Item]:
    """Every item of the key. An answer that would be right if chance nodes pruned too is a trap, which says so."""
    items = list(_items(exercise))
    if exercise.with_bounds is None:
        return items
    for index, bounded in enumerate(_items(exercise.with_bounds)):
        if bounded.shown != items[index].shown:
            items[index] = items[index]._replace(traps=(Trap(bounded.accepts[0], PRUNED_ONLY_WITH_BOUNDS),))
    return items


@lru_cache(maxsize=KEYS_KEPT)
def _items(exercise: Exercise) -> tuple[Item, ...]:
    items = tuple(_leaf_items(exercise)) if exercise.prunes else ()
    found = cases_of(exercise)
    return (*items, *_range_items(exercise, found)) if found else items


def asked_of_unknowns(exercise: Exercise) -> list[Item]:
    """The items that a page or a worksheet shows.

    For one unknown, they are a few different ranges that are neither empty nor everything. If there are no such ranges,
    they ask which leaves could be pruned.
    """
    key, found = unknown_key(exercise), cases_of(exercise)
    ranges: list[Item] = []
    if found:
        trivial = {repr(range_where(found, lambda _: True)), repr(range_where(found, lambda _: False))}
        for part in ("chosen for", "pruned for"):
            distinct = {item.shown: item for item in reversed(key) if item.part == part and item.shown not in trivial}
            ranges += sorted(distinct.values(), key=lambda item: item.vertex)[:MAX_RANGES]
    items = ranges or [item for item in key if item.part == "edge"]
    if not items:
        raise InputError(
            f"{exercise.title.lower()} prunes nothing here, and no one unknown decides the move, so there is nothing "
            "to ask.",
            Option("algorithm", value=DEFAULT),
            "write numbers for some unknowns",
        )
    return items


def value_by_cases(found: Cases) -> str:
    """The root's value as a function of the unknown: '3 for x ≤ 3; x for 3 < x ≤ 4; 4 for x > 4'."""

    def where(value: Any) -> Range:
        return range_where(found, lambda case: case.value == value)

    return "; ".join(f"{formula(value)} for {where(value)}" for value in dict.fromkeys(case.value for case in found))


def _leaf_items(exercise: Exercise) -> Iterator[Item]:
    """For each leaf, whether some values of the unknowns would prune it."""
    search = exact_search(exercise.named, exercise.algorithm, exercise.prune_ties, exercise.bounds)
    prunable = prunable_leaves(search)
    for leaf in search.leaves:
        name = exercise.leaf_name(leaf)
        if leaf in prunable:
            answer = PRUNED
            why = f"Some values prune {name}: those to the left of its path can close the window first."
        else:
            answer = FOLLOWED
            why = f"No values prune {name}: whatever lies to the left of its path, the window stays open."
        yield Item("edge", leaf, exercise.edge_name(leaf), shown=answer, accepts=(answer,), step=0, why=why)


def _range_items(exercise: Exercise, found: Cases) -> Iterator[Item]:
    """The range of the unknown for which each of the root's moves is chosen, and each edge is pruned."""
    x = variable_of(found[0].range)

    def item(part: Part, vertex: int, what: str, answer: Range, why: str) -> Item:
        accepts = (_as_answer(answer, exercise.options.range),)
        return Item(part, vertex, f"the {x} for which {what}", repr(answer), accepts, step=0, why=why)

    for vertex, here in enumerate(exercise.vertices[1:], 1):
        path = here.path
        if len(path) == 1 and exercise.chooses(0):
            answer = range_where(found, partial(_chooses, path))
            why = f"The move is {exercise.move_name(vertex)} for {answer}. The root is worth {value_by_cases(found)}."
            yield item("chosen for", vertex, f"the search chooses {exercise.move_name(vertex)}", answer, why)
        if exercise.prunes:
            answer = range_where(found, partial(_prunes, path))
            why = f"The edge from {exercise.edge_ends(vertex)} is pruned for {answer}. The search {exercise.tie_rule}."
            yield item("pruned for", vertex, f"{exercise.edge_name(vertex)} is pruned", answer, why)


def _chooses(path: Path, case: Case) -> bool:
    return (case.move,) == path


def _prunes(path: Path, case: Case) -> bool:
    return any(cut == path[: len(cut)] for cut in case.pruned)


def _as_answer(answer: Range, bounds: Bounds) -> Within:
    parts = tuple(
        (("≥" if includes_low else ">", rounded(low)), ("≤" if includes_high else "<", rounded(high)))
        for low, high, includes_low, includes_high in answer.intervals
    )
    return Within(variable_of(answer), parts, (Number(bounds[0]), Number(bounds[1])))
