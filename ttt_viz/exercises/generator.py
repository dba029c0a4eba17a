"""Trees made to order from a seed.

It starts from random leaves and changes them a little at a time, keeping each change that leaves the tree no
further from what was asked. A seed must give the same tree in every release: so only `Random.random` is used,
and neither the changes, their order nor the distance may ever be altered. Tests pin them.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, replace
from difflib import get_close_matches
from math import inf, prod
from random import Random
from typing import Any, TypedDict, Unpack

from ..algorithms import DEFAULT, MCTS, names
from ..algorithms.description import Description
from ..core.errors import InputError, Option
from ..core.limits import LimitError
from ..core.text import brief, count, either
from ..games.trees import Tree
from ..search.options import is_count
from .inputs import checked_algorithm, small_tree
from .measures import Work, most_cutoffs, uneven_averages, work_of

MAX_VARIANTS = 500
BUDGET = 600_000  # How many leaves may be looked at to find one tree: about a second.
RESTART_AFTER = 25  # After this many changes for each leaf, start afresh.
TIDYING = 1_500  # Changes spent on making the averages whole.
SURVEY = 30_000  # Leaves looked at, to choose a level of difficulty.
CANDIDATES = 4  # Trees made for each variant, of which the one with the rarest answer is kept.
MAX_REPEATS = 200  # After this many trees that were found before, there are taken to be no others.


class Constraints(TypedDict, total=False):
    """What can be asked of a generated tree. See `generate`."""

    branching: int | Iterable[int] | None
    depth: int | None
    values: tuple[int, int] | None
    root: str
    cutoffs: int | tuple[int, int] | None
    deep_cutoff: bool | None
    ties: bool | None


def generate(
    seed: int = 0, *, algorithm: str = DEFAULT, prune_ties: bool = True, **constraints: Unpack[Constraints]
) -> Tree:
    """A tree for an exercise. A seed gives the same tree in every release.

    seed         a whole number, 0 or more
    algorithm    "alphabeta", "minimax" or "expectimax": the search that the tree must suit
    prune_ties   the tie rule under which cutoffs are counted
    branching    one factor, or one for each level; by default (3, 2, 2)
    depth        how many levels, for one factor; by default 3
    values       (lowest, highest) for the leaves
    root         "max" or "min"
    cutoffs      how many, or (fewest, most); by default at least two, if the shape allows
    deep_cutoff  whether some cutoff is owed to a bound from three or more plies up
    ties         True: the tie rule changes what is pruned. False: no two leaves are equal

    For expectimax, the averages are whole numbers unless that is hard to arrange.
    """
    return variants(1, seed, algorithm=algorithm, prune_ties=prune_ties, **constraints)[0]


def variants(
    n: int, seed: int = 0, *, algorithm: str = DEFAULT, prune_ties: bool = True, **constraints: Unpack[Constraints]
) -> list[Tree]:
    """`n` different trees, as hard as the first, which is `generate(seed)`.

    They have the same shape, as many cutoffs and as many leaves to visit, and a deep cutoff in all or in none.
    Within that, the pruned edges and the best move vary, so that a neighbour's sheet is of little use.
    The other parameters are those of `generate`.
    """
    check_variants(n, seed)
    if algorithm == MCTS:
        raise ValueError(f"trees of wins and visits come from tv.practice(algorithm={MCTS!r}, count=...).trees.")
    if algorithm in ("deepen", *names(lambda each: each.general)):
        raise ValueError(f"trees are not generated for {algorithm}. Give a tree of your own.")
    description = checked_algorithm(algorithm, prune_ties)
    check_names(constraints)
    random = Random(int(seed))
    request, first = _fix_difficulty(_request(description, prune_ties, **constraints), random)
    found = [first]
    answers = Counter([request.answer(first)])
    repeats = 0
    while len(found) < n:
        candidates = [_climb(request, random)[0] for _ in range(CANDIDATES)]
        if fresh := [leaves for leaves in candidates if leaves not in found]:
            found.append(min(fresh, key=lambda leaves: answers[request.answer(leaves)]))
            answers[request.answer(found[-1])] += 1
            continue
        repeats += CANDIDATES
        if repeats > MAX_REPEATS:
            raise ValueError(
                f"found only {count(len(found), 'such tree')}, not {n}. Widen the values, or use a larger shape."
            )
    return [Tree.from_leaves(leaves, request.widths, root=request.root) for leaves in found]


def check_variants(n: Any, seed: Any) -> None:
    """Refuse a number of variants or a seed that is out of range."""
    if not is_count(n, 1):
        raise ValueError(f"the number of variants must be a whole number, 1 or more, not {brief(n)}.")
    if n > MAX_VARIANTS:
        raise LimitError(f"{n:,} variants are more than the limit of {MAX_VARIANTS}. Ask for fewer.")
    if not is_count(seed, 0):
        raise ValueError(f"seed must be a whole number, 0 or more, not {brief(seed)}.")


def check_names(constraints: Mapping[str, Any]) -> None:
    """Refuse a constraint that does not exist, and suggest the nearest name."""
    for name in constraints.keys() - Constraints.__annotations__.keys():
        near = get_close_matches(name, [*Constraints.__annotations__, "algorithm", "mode", "windows", "seed"], 1)
        hint = f"Did you mean {near[0]}=?" if near else f"The constraints are {either(Constraints.__annotations__)}."
        raise TypeError(f"there is no option {name}=. {hint}")


@dataclass(frozen=True)
class _Request:
    """The constraints, checked and complete."""

    algorithm: Description
    prune_ties: bool
    widths: tuple[int, ...]  # The branching of each level.
    values: tuple[int, int]
    root: str
    ties: bool | None
    cutoffs: tuple[int, int]
    deep: bool | None
    visited: int | None = None  # How many leaves alpha-beta must visit.

    @property
    def distinct(self) -> bool:
        """Whether all leaves are to differ: no tie is asked for, and there are enough values."""
        return not self.ties and self.values[1] - self.values[0] + 1 >= prod(self.widths)

    def work(self, leaves: list[int], prune_ties: bool) -> Work:
        return work_of(leaves, self.widths, self.root == "max", prune_ties)

    def answer(self, leaves: list[int]) -> Hashable:
        """What is pruned, and which move is best."""
        if not self.algorithm.prunes:
            return None
        work = self.work(leaves, self.prune_ties)
        move_values: list[float] = work.replies or [*leaves]
        return tuple(work.leaves), move_values.index(max(move_values) if self.root == "max" else min(move_values))

    def distance(self, leaves: list[int], tidy: bool) -> int:
        """0 if these leaves are what was asked for, and with `tidy`, have whole averages too."""
        if not self.algorithm.prunes:
            tidy = tidy and self.algorithm.averages_min
            uneven = uneven_averages(leaves, self.widths, self.root == "max") if tidy else 0
            lacks_tie = bool(self.ties) and len(set(leaves)) == len(leaves)
            return uneven + int(lacks_tie)
        work = self.work(leaves, self.prune_ties)
        fewest, most = self.cutoffs
        distance = max(0, fewest - work.cutoffs, work.cutoffs - most)
        if self.deep is not None:
            distance += int(work.deep == 0) if self.deep else work.deep
        if self.visited is not None:
            distance += abs(len(work.leaves) - self.visited)
        if self.ties and work.leaves == self.work(leaves, not self.prune_ties).leaves:
            distance += 1  # The tie rule makes no difference yet.
        return distance


def _request(
    algorithm: Description,
    prune_ties: bool,
    branching: Any = None,
    depth: int | None = None,
    values: Any = None,
    root: str = "max",
    cutoffs: Any = None,
    deep_cutoff: bool | None = None,
    ties: bool | None = None,
) -> _Request:
    for name, flag in (("deep_cutoff", deep_cutoff), ("ties", ties)):
        if flag not in (None, True, False):
            raise ValueError(f"{name} must be True, False or None, not {brief(flag)}.")
    if root not in ("max", "min"):
        raise ValueError(f"root must be 'max' or 'min', not {brief(root)}.")
    if not algorithm.prunes and (cutoffs is not None or deep_cutoff is not None):
        raise InputError(
            f"{algorithm.name} has no cutoffs to ask for.",
            Option("deep_cutoff" if cutoffs is None else "cutoffs", "omit"),
            Option("algorithm", value=DEFAULT),
        )
    widths = _shape(branching, depth, values, deep_cutoff)
    n, most = prod(widths), most_cutoffs(widths)
    low, high = (1, max(20, n + n // 5)) if values is None else map(int, values)
    if ties is False and high - low + 1 < n:
        raise ValueError(f"{n} leaves with no ties need {n} values, and {low} to {high} has fewer. Widen the values.")
    if ties and (n == 1 or (algorithm.prunes and not most)):
        raise ValueError(f"no tie can matter in a tree of branching {widths}. Use a larger shape.")
    wanted = _cutoffs(cutoffs, widths, most)
    # A node that branches can be cut off by an opponent that branches 3, 5, ... plies above it.
    can_cut_deep = any(widths[ply] > 1 and max(widths[ply - 3 :: -2]) > 1 for ply in range(3, len(widths)))
    if deep_cutoff and not can_cut_deep:
        cause = f"a deep cutoff needs 4 levels that branch, and the branching is {widths}."
        raise InputError(cause, Option("depth", value=4), Option("deep_cutoff", "omit"))
    if wanted[1] == 0 and (deep_cutoff or (ties and prune_ties and algorithm.prunes)):
        raise ValueError(
            f"with 0 cutoffs there is no {'deep cutoff' if deep_cutoff else 'cutoff on a tie'}. Allow one."
        )
    return _Request(
        algorithm, prune_ties, widths, values=(low, high), root=root, ties=ties, cutoffs=wanted, deep=deep_cutoff
    )


def _shape(branching: Any, depth: int | None, values: Any, deep_cutoff: bool | None) -> tuple[int, ...]:
    """The branching of each level. Making one tree of that shape checks it, and the range of values too."""
    if branching is None:
        branching = (3, 2, 2) if depth is None and not deep_cutoff else 2
    if depth is None and not isinstance(branching, Iterable):
        depth = 4 if deep_cutoff else 3
    state, widths = small_tree(Tree.random(branching, depth, values=values)).initial, []
    while state.children:
        widths.append(len(state.children))
        state = state.children[0]
    return tuple(widths)


def _cutoffs(cutoffs: Any, widths: tuple[int, ...], most: int) -> tuple[int, int]:
    """The constraint `cutoffs` as (fewest, most), given the `most` that the shape allows."""
    if cutoffs is None:
        return min(2, most), most
    pair = tuple(cutoffs) if isinstance(cutoffs, tuple | list) else (cutoffs, cutoffs)
    if not (len(pair) == 2 and is_count(pair[0], 0) and is_count(pair[1], pair[0])):
        raise ValueError(f"cutoffs must be a whole number, or (fewest, most), not {brief(cutoffs)}.")
    if pair[0] > most:
        raise ValueError(
            f"a tree of branching {widths} has at most {count(most, 'cutoff')}, not {pair[0]}. "
            "Ask for fewer, or use a larger shape."
        )
    return int(pair[0]), int(pair[1])


def _fix_difficulty(request: _Request, random: Random) -> tuple[_Request, list[int]]:
    """The request with its difficulty fixed, and a tree for it.

    At some levels of difficulty all trees have the same answer, so take the level with the most different answers.
    """
    if not request.algorithm.prunes:
        return request, _climb(request, random)[0]
    answers_at: dict[_Request, dict[Hashable, list[int]]] = {}
    spent = 0
    while spent < SURVEY:
        leaves, cost = _climb(request, random)
        work, spent = request.work(leaves, request.prune_ties), spent + cost
        difficulty = replace(
            request, cutoffs=(work.cutoffs, work.cutoffs), deep=work.deep > 0, visited=len(work.leaves)
        )
        answers_at.setdefault(difficulty, {}).setdefault(request.answer(leaves), leaves)
    richest = max(answers_at, key=lambda difficulty: len(answers_at[difficulty]))
    return richest, next(iter(answers_at[richest].values()))


def _climb(request: _Request, random: Random) -> tuple[list[int], int]:
    """Hill-climb to leaves at distance 0. Return them, and how much of the budget it took to find them."""
    n = prod(request.widths)
    leaves: list[int] = []
    distance = inf
    attempt_cost = n + 20  # Its leaves, and a fixed overhead.
    for attempt in range(BUDGET // attempt_cost):
        if attempt % (RESTART_AFTER * n) == 0:
            changed, distance = _start(request, random, again=attempt > 0), inf
        else:
            changed = _changed(leaves, request, random)
        new_distance = request.distance(changed, tidy=attempt < TIDYING)
        if new_distance <= distance:
            leaves, distance = changed, new_distance
        if distance == 0:
            return leaves, (attempt + 5) * attempt_cost  # Starting a climb costs about five attempts.
    (fewest, most), (low, high) = request.cutoffs, request.values
    cutoffs = count(most, "cutoff") if fewest == most else f"{fewest} to {most} cutoffs"
    wanted = f"values from {low} to {high}"
    if request.algorithm.prunes:
        wanted += f" and {cutoffs}"
    raise ValueError(
        f"found no such tree of branching {request.widths}, with {wanted}. "
        "Widen the values, or loosen the other constraints."
    )


def _start(request: _Request, random: Random, again: bool) -> list[int]:
    """The leaves to start from. Random ones rarely give few cutoffs, so a retry for few starts from the worst order."""
    few = again and request.distinct and request.algorithm.prunes and request.cutoffs[1] <= 2
    seed, ordering = _random_below(2**40, random), "worst" if few else "random"
    tree = Tree.random(request.widths, None, seed, ordering, values=request.values, root=request.root)
    return [int(tree.utility(state)) for _, state in tree.walk() if not state.children]


def _random_below(n: int, random: Random) -> int:
    return int(random.random() * n)


def _changed(leaves: list[int], request: _Request, random: Random) -> list[int]:
    """A copy with two leaves or two subtrees swapped, or with one leaf replaced."""
    leaves, (low, high) = list(leaves), request.values
    # Kind 0 makes a tie if ties are wanted, 0 or 1 replaces a leaf, 2 swaps leaves, and 3 swaps subtrees.
    kind, i, j = _random_below(4, random), _random_below(len(leaves), random), _random_below(len(leaves), random)
    if kind == 0 and request.ties:
        leaves[i] = leaves[j]
    elif kind <= 1:
        value = low + _random_below(high - low + 1, random)
        if request.distinct and value in leaves:
            leaves[leaves.index(value)] = leaves[i]
        leaves[i] = value
    else:
        size = 1 if kind == 2 else prod(request.widths[1 + _random_below(len(request.widths), random) :])
        i, j = i - i % size, j - j % size
        leaves[i : i + size], leaves[j : j + size] = leaves[j : j + size], leaves[i : i + size]
    return leaves
