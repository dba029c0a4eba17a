"""The key to a tree with unknowns: which leaves could be pruned and, of one unknown, what happens for which x."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, product
from math import inf

from ..core.game import Bounds
from .answers import Form, rounded
from .exercise import Exercise
from .key import FOLLOWED, PRUNED, Item, Part
from .ranges import Interval, Range
from .unknowns import Cases, cases, exact_search, prunable_leaves, range_where, value_text

MAX_RANGES = 3  # Of each kind, on one page.


@lru_cache(maxsize=8)
def cases_of(exercise: Exercise) -> Cases | None:
    """The cases, if there is just one unknown."""
    if len(exercise.tree._unknowns) > 1:
        return None
    return cases(exercise.named, algorithm=exercise.algorithm, prune_ties=exercise.prune_ties, bounds=exercise.bounds)


def unknown_key(exercise: Exercise) -> list[Item]:
    """Everything that can be asked."""
    items = list(_leaf_items(exercise)) if exercise.prunes else []
    return [*items, *_range_items(exercise, found)] if (found := cases_of(exercise)) else items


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
    texts = dict.fromkeys(value_text(case.value) for case in found)
    return "; ".join(
        f"{text} for {range_where(found, lambda case, text=text: value_text(case.value) == text)}"  # type: ignore[misc]
        for text in texts
    )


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
        accepts = tuple(islice(_spellings(answer, exercise.options.range), 200))
        return Item(part, vertex, f"the {x} for which {what}", repr(answer), accepts, 0, why)

    for vertex, here in enumerate(exercise.vertices[1:], 1):
        path = here.path
        if len(path) == 1 and exercise.chooses(0):
            answer = range_where(found, lambda case, path=path: (case.move,) == path)  # type: ignore[misc]
            why = f"The move is {exercise.move_name(vertex)} for {answer}. The root is worth {value_by_cases(found)}."
            yield item("chosen for", vertex, f"the search chooses {exercise.move_name(vertex)}", answer, why)
        if exercise.prunes:
            answer = range_where(found, lambda case, path=path: any(cut == path[: len(cut)] for cut in case.pruned))  # type: ignore[misc]
            why = f"The edge from {exercise.edge_ends(vertex)} is pruned for {answer}. The search {exercise.tie_rule}."
            yield item("pruned for", vertex, f"{exercise.edge_name(vertex)} is pruned", answer, why)


def _spellings(answer: Range, bounds: Bounds) -> Iterator[Form]:
    """A range as inequalities either way round, or as intervals. An end at one of the bounds need not be written."""
    x = answer._name.lower()
    if not answer:
        yield from map(Form, (f"no{x}", "none", "never", "∅"))
        return
    for parts in product(*(_ways(interval, bounds, x) for interval in answer.intervals)):
        yield Form("or".join(shape for shape, _ in parts), tuple(rounded(end) for _, ends in parts for end in ends))


def _ways(interval: Interval, bounds: Bounds, x: str) -> list[tuple[str, tuple[float, ...]]]:
    low, high, includes_low, includes_high = interval
    (below_x, above), (below, above_x) = ("≤≥" if included else "<>" for included in (includes_low, includes_high))
    brackets = f"{'(['[includes_low]}##{')]'[includes_high]}"
    both = [
        f"#{below_x}{x}{below}#",
        f"{x}{above}#and{x}{below}#",
        f"{x}{above}#{x}{below}#",
        brackets,
        f"{x}∈{brackets}",
    ]
    ways: list[tuple[str, tuple[float, ...]]] = [(shape, (low, high)) for shape in both]
    ways += [(shape, (high, low)) for shape in (f"#{above_x}{x}{above}#", f"{x}{below}#and{x}{above}#")]
    from_least = low == bounds[0] and (includes_low or low == -inf)
    to_most = high == bounds[1] and (includes_high or high == inf)
    if from_least:
        ways[:0] = (f"{x}{below}#", (high,)), (f"#{above_x}{x}", (high,))
    if to_most:
        ways[:0] = (f"{x}{above}#", (low,)), (f"#{below_x}{x}", (low,))
    if from_least and to_most:
        ways[:0] = ((word + end, ()) for word in ("every", "all", "any", "always") for end in (x, ""))
    return [(f"{x}=#", (low,)), ("#", (low,)), *ways] if low == high else ways
