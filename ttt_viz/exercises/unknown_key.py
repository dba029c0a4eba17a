"""The key to a tree with unknowns: which leaves could be pruned and, of one unknown, what happens for which x."""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Any

from ..core.game import Bounds, Path
from .answers import Number, Trap, Within, rounded
from .exercise import Exercise
from .key import FOLLOWED, KEYS_KEPT, NEEDLESS, PRUNED, Item, Part
from .ranges import Range
from .unknowns import Case, Cases, cases, exact_search, formula, prunable_leaves, range_where

MAX_RANGES = 3  # Of each kind, on one page.


@lru_cache(maxsize=KEYS_KEPT)
def cases_of(exercise: Exercise) -> Cases | None:
    """The cases, if there is just one unknown."""
    if len(exercise.tree._unknowns) > 1:
        return None
    return cases(exercise.named, algorithm=exercise.algorithm, prune_ties=exercise.prune_ties, bounds=exercise.bounds)


def unknown_key(exercise: Exercise) -> list[Item]:
    """Everything that can be asked. An answer that is right of a search that prunes under chance is told so."""
    items = list(_items(exercise))
    if exercise.sharper is None:
        return items
    return [
        item._replace(traps=(Trap(sharp.accepts[0], NEEDLESS),)) if sharp.shown != item.shown else item
        for item, sharp in zip(items, _items(exercise.sharper), strict=True)
    ]


@lru_cache(maxsize=KEYS_KEPT)
def _items(exercise: Exercise) -> tuple[Item, ...]:
    items = tuple(_leaf_items(exercise)) if exercise.prunes else ()
    return (*items, *_range_items(exercise, found)) if (found := cases_of(exercise)) else items


def asked_of_unknowns(exercise: Exercise) -> list[Item]:
    """What a page or a sheet shows: of one unknown a few ranges, where its value makes a difference."""
    key, found = unknown_key(exercise), cases_of(exercise)
    ranges: list[Item] = []
    if found:
        trivial = {repr(range_where(found, lambda _: True)), repr(range_where(found, lambda _: False))}
        for part in ("chosen for", "pruned for"):
            distinct = {item.shown: item for item in reversed(key) if item.part == part and item.shown not in trivial}
            ranges += sorted(distinct.values(), key=lambda item: item.vertex)[:MAX_RANGES]
    if not (items := ranges or [item for item in key if item.part == "edge"]):
        raise ValueError(
            f"{exercise.title.lower()} prunes nothing here, and no one unknown decides the move, so there is nothing "
            "to ask. Use alphabeta, or fill in some unknowns by with_values()."
        )
    return items


def value_by_cases(found: Cases) -> str:
    """'3 for x ≤ 3; x for 3 < x ≤ 4; 4 for x > 4'."""

    def where(value: Any) -> Range:
        return range_where(found, lambda case: case.value == value)

    return "; ".join(f"{formula(value)} for {where(value)}" for value in dict.fromkeys(case.value for case in found))


def _leaf_items(exercise: Exercise) -> Iterator[Item]:
    search = exact_search(exercise.named, exercise.algorithm, exercise.prune_ties, exercise.bounds)
    prunable = prunable_leaves(search)
    for leaf in search.leaves:
        name = exercise.leaf_name(leaf)
        if leaf in prunable:
            answer, why = PRUNED, f"Some values prune {name}: those to the left of its path can close the window first."
        else:
            answer, why = (
                FOLLOWED,
                f"No values prune {name}: whatever lies to the left of its path, the window stays open.",
            )
        yield Item("edge", leaf, exercise.edge_name(leaf), answer, (answer,), 0, why)


def _range_items(exercise: Exercise, found: Cases) -> Iterator[Item]:
    x = found[0].range._name

    def item(part: Part, vertex: int, what: str, answer: Range, why: str) -> Item:
        accepts = (_as_answer(answer, exercise.options.range),)
        return Item(part, vertex, f"the {x} for which {what}", repr(answer), accepts, 0, why)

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
    return Within(answer._name, parts, (Number(bounds[0]), Number(bounds[1])))
