"""Tell probabilities from leaves, among the children of a list or a dict."""

from collections.abc import Mapping, Sequence
from numbers import Integral
from typing import Any

from ...core.game import CHANCE
from ...core.text import brief
from .draft import Draft, refusal
from .parts import bracket_of, is_list, unpacked
from .values import add_up, number_in

HOW_TO_WRITE = "Write probabilities first, as in ['chance', (0.25, 8), (0.75, 2)]"


def in_keys(draft: Draft, moves: Mapping[Any, Any]) -> list[float] | None:
    """The probabilities of {0.25: 8, 0.75: 2}, or None if the keys are moves."""
    chances = [number_in(key) for key in moves]
    if any(not isinstance(key, str) and p and 0 < p < 1 for key, p in zip(moves, chances, strict=True)):
        return _all_of(draft, list(moves))
    if draft.player is CHANCE and (add_up(chances) or _is_certain(list(moves), in_tuples=False)):
        return _all_of(draft, list(moves))
    return None


def in_pairs(draft: Draft, children: Sequence[Any], bracket: str) -> list[float] | None:
    """The probabilities of (0.25, 8), (0.75, 2), or None if these are nodes. `bracket` is the one round them all."""
    if not children or not all(is_list(pair) and len(pair) == 2 for pair in map(unpacked, children)):
        return None
    firsts, seconds = zip(*map(unpacked, children), strict=True)
    in_tuples = bracket != "(" and all(bracket_of(pair) == "(" for pair in children)
    if draft.player is CHANCE:
        if any(0 < (number_in(first) or 0) < 1 for first in firsts) or _is_certain(firsts, in_tuples):
            return _all_of(draft, firsts)
    elif draft.player is not None or not in_tuples:
        return None
    for column in ([number_in(item) for item in side] for side in (firsts, seconds)):
        if add_up(column):
            cause = f"is {column[0]:g} a probability or a leaf? {HOW_TO_WRITE}, and leaves as in ['MAX', 0.25, 8]."
            raise refusal(draft.place, cause)
    weights = [number_in(first) for first in firsts]
    if draft.player is CHANCE and None not in weights and (in_tuples or sum(filter(None, weights)) == 100):
        raise refusal(
            draft.place,
            f"is {brief(tuple(children[0]))} a weight and an outcome, or a node with two children? "
            f"{HOW_TO_WRITE}, and a node as in ['MIN', 3, 5].",
        )
    return None


def _is_certain(written: Sequence[Any], in_tuples: bool) -> bool:
    """Whether these are the probabilities 1 and 0. As whole numbers in plain lists, they are leaves."""
    chances = [number_in(item) for item in written]
    certain = chances.count(1) == 1 and chances.count(0) == len(chances) - 1
    return certain and (in_tuples or not all(isinstance(item, Integral) or item in ("0", "1") for item in written))


def _all_of(draft: Draft, written: Sequence[Any]) -> list[float]:
    chances = []
    for item in written:
        if (chance := number_in(item)) is None:
            raise refusal(draft.place, f"{brief(item)} is not a probability. Give one to every move, or to none.")
        chances.append(chance)
    if any(getattr(item, "itemsize", 8) < 8 for item in written):  # NumPy's float32 holds 0.1 as 0.10000000149.
        return [float(str(item)) for item in written]
    return chances
