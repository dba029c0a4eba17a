"""*Glances* are children that a function only inspected, as move ordering does, and did not search."""

from ..calls.results import equal
from ..calls.tree import Function
from .visits import Visit, Visits


def drop_glances(visits: Visits, keep: list[Visit]) -> None:
    """Take the glances out of a finished run's visits.

    `keep` has the visits that were under way when the function failed, which stay whatever they look like.
    """
    if not keep:
        visits.note_cache_hit(visits.root)
    every = list(visits.root.walk())
    visits.searchers = _searchers_among(every, visits.searchers)
    # For each childless visit that had a recursive call of its own: whether it was scored.
    called = {_is_scored(visits, visit) for visit in every[1:] if not visit.children and visits.searched(visit)}
    for visit in every:
        visit.offers = visit.offers if visit is visits.root else []
        if visit.children:
            visit.children = _without_glances(visits, visit.children, called, keep)


def _searchers_among(every: list[Visit], seen_searching: set[Function]) -> set[Function]:
    """The functions that search, of those that ran at these visits."""
    # A function that calls a searcher is one too: min_value calls max_value, even if it only ever met leaves.
    names = {function.name for function in seen_searching}
    functions = {call.function for visit in every for call in visit.calls}
    searchers = seen_searching | {f for f in functions if (names | {f.name}) & {*f.code.co_names, *f.code.co_freevars}}
    lambdas = {function for function in functions if function.name == "<lambda>"}
    at_the_root = {call.function for call in every[0].calls if every[0].children}
    below = {call.function for visit in every[1:] if visit.children for call in visit.calls}
    if below & (searchers - lambdas):  # The lambdas only pass children on to the real search.
        return searchers - lambdas
    return searchers - (lambdas - at_the_root - below)


def _is_scored(visits: Visits, visit: Visit) -> bool:
    return not isinstance(visit.state, list) if visits.children_of else visit.score is not None


def _without_glances(visits: Visits, children: list[Visit], called: set[bool], keep: list[Visit]) -> list[Visit]:
    def may_be_glance(visit: Visit) -> bool:
        return not (visit.children or visit.remembered or visits.searched(visit) or visit in keep)

    if not any(map(may_be_glance, children)):
        return children
    children = [child for child in children if not (child.unused and may_be_glance(child))] or children
    searched = {id(child.state): child for child in children if not may_be_glance(child)}
    # Reading a leaf's value after the call is part of the same visit.
    for child in filter(may_be_glance, children):
        twin = searched.get(id(child.state))
        if twin and twin.score is None and not twin.children:
            twin.score, child.score = child.score, None
    # If this function makes a call for each leaf that it searches, the others were glances.
    if called:
        glances = [c for c in children if may_be_glance(c) and (True in called or not _is_scored(visits, c))]
        if len(glances) < len(children):
            return [child for child in children if child not in glances]
    # The function scores leaves without a recursive call. If it reads a leaf twice, the earlier pass over the
    # children was only a glance, so keep the leaves of the last pass.
    start = 0
    for index, child in enumerate(children):
        if any(may_be_glance(c) and equal(c.move, child.move) for c in children[start:index]):
            start = index
    return [child for index, child in enumerate(children) if index >= start or not may_be_glance(child)]
