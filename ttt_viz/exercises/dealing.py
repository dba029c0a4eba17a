"""Who gets which questions, on paper and in homework alike.

A series is made of *parts*: each is one of the lecturer's own trees, or the trees that one call of `practice`
generates. A *variant* is the questions that one student gets.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count as count_from

from ..core.errors import InCode, InputError, Option
from ..core.limits import LimitError
from ..core.text import count
from .generator import MAX_VARIANTS
from .question import Question

Variant = list[Question]


@dataclass(frozen=True)
class Part:
    """The questions on one tree of the lecturer's own, or on generated ones. `seed` and `count` are as given."""

    questions: list[Question]
    generate: Callable[[int, int], list[Question]] | None = None  # From a seed and a number of trees.
    seed: int | None = None
    count: int | None = None

    @property
    def needs_seed(self) -> bool:
        """Whether its trees are generated, and the lecturer has left the seed open."""
        return self.generate is not None and self.seed is None


def questions_in(parts: Iterable[Part]) -> list[Question]:
    """All the questions, part by part."""
    return [question for part in parts for question in part.questions]


def seeds_from(first: int, parts: Sequence[Part]) -> Iterator[int]:
    """A seed for each part that needs one: `first`, and then the next ones that no other part was given."""
    given = {part.seed for part in parts}
    return (seed for seed in count_from(first) if seed == first or seed not in given)


def generated(parts: Sequence[Part], seeds: Iterator[int], variants: int = 1) -> list[Part]:
    """The parts with their trees. One with no seed takes the next of `seeds`, and one with no count has `variants`."""
    made = []
    for part in parts:
        if part.generate:
            seed = next(seeds) if part.seed is None else part.seed
            part = replace(part, questions=part.generate(seed, part.count or variants))
        made.append(part)
    return made


def with_extras(parts: Sequence[Part]) -> list[Part]:
    """The parts with the extra tasks in each question that they suit. It is an error if they suit none."""
    extended = [replace(part, questions=[each.with_extras() for each in part.questions]) for part in parts]
    if questions_in(extended) == questions_in(parts):
        cause = "the extra questions are about pruning, by plain alpha-beta on known leaves, in exam mode."
        raise InputError(cause, Option("extras", "omit"))
    return extended


def variants_by_count(parts: Sequence[Part]) -> int:
    """How many variants a paper has if the lecturer does not say: the count of its generated parts, or else one."""
    counts = sorted({part.count for part in parts if part.count})
    if len(counts) > 1:
        raise InputError(
            f"one part has {count(counts[0], 'tree')} and another {counts[-1]}, so the number of variants is unclear.",
            Option("variants"),
            "give them the same count",
        )
    return counts[0] if counts else 1


def deal(parts: Sequence[Part], variants: int) -> list[Variant]:
    """Each variant's questions. The trees of a generated part are shared out, and an own tree goes to everybody.

    If there is nothing but own trees, those are shared out, or the variants would all be the same.
    """
    if any(part.generate for part in parts):
        shares = [_shared_out(part, variants) if part.generate else [part.questions] * variants for part in parts]
    else:
        shares = [_shared_out(Part(questions_in(parts)), variants)]
    dealt = [[question for share in shares for question in share[variant]] for variant in range(variants)]
    if len({len(variant) for variant in dealt}) > 1:
        raise ValueError("some variants would have more rounds of deepening than others. Give trees of one depth.")
    if variants * len(dealt[0]) > MAX_VARIANTS:
        cause = f"{variants} variants of {len(dealt[0])} questions are more than {MAX_VARIANTS} questions in all."
        raise LimitError(cause, Option("variants", "lower"))
    return dealt


def _shared_out(part: Part, variants: int) -> list[Variant]:
    """A part's trees, dealt to the variants in turn. The rounds of one deepening stay together."""
    trees: list[list[Question]] = []  # The questions on each.
    for question in part.questions:
        if question.round > 1:
            trees[-1].append(question)
        else:
            trees.append([question])
    if len(trees) % variants:
        remedy = InCode("leave that part's count= out") if part.generate else f"give a multiple of {variants} trees"
        cause = f"{count(len(trees), 'tree')} cannot be dealt evenly to {variants} variants."
        raise InputError(cause, Option("variants"), remedy)
    return [[question for tree in trees[first::variants] for question in tree] for first in range(variants)]
