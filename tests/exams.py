"""Published exam questions, and random trees with a brute-force search that shares no code with the package."""

import statistics
from fractions import Fraction
from typing import NamedTuple

from ttt_viz.search.record.snapshot import Snapshot
from ttt_viz.view.draw.captions import caption
from ttt_viz.view.trace import record_of

# CS188's textbook, and a section of 2018.
THREE_PLAYERS = [[[(1, 6, 6), (7, 1, 2)], [(6, 1, 2), (7, 2, 1)]], [[(5, 1, 7), (1, 5, 2)], [(7, 7, 1), (5, 2, 5)]]]
SECTION = [[(10, 1), (8, 3), (3, 5)], [(2, 4), (15, 9), (7, 8)], [(6, 5), (5, 10), (4, 12)]]
# An exercise of Russell and Norvig.
UNDER_CHANCE = ["max", ["chance", ["min", 2, 2], ["min", 1, 2]], ["chance", ["min", 0, 2], ["min", -1, 0]]]
THIRDS = [[10, 8, 6], [2, 9, 7], [6, 7, 9]]
# MIT 6.034, 2013.
ESTIMATED = """
A: 10
  B: 11
    F: 10
    G: 12
      K: 7
      L: 11
  C: 2
    H: 9
    I: 12
      M: 12
      N: 13
  D: 3
  E: 6
    J: 7
      O: 8
"""
RULES = {"median": statistics.median}


def captions(trace):
    record = record_of(trace)
    return [str(caption(record, Snapshot(record.steps, step))) for step in range(len(record.steps))]


class Spec(NamedTuple):
    """A node. A leaf has only a value."""

    kind: str = ""
    children: tuple = ()
    chances: tuple = ()
    value: object = None

    @property
    def written(self):
        """As records, which leave nothing to be read in two ways."""
        if not self.children:
            return {"value": "?" if self.value is None else self.value}
        extras = [{"probability": float(p)} for p in self.chances] or [{}] * len(self.children)
        return {"kind": self.kind, "children": [c.written | e for c, e in zip(self.children, extras, strict=True)]}

    def at(self, path):
        return self.children[path[0]].at(path[1:]) if path else self

    def leaves(self, path=()):
        return (
            [p for i, child in enumerate(self.children) for p in child.leaves((*path, i))] if self.children else [path]
        )

    def but(self, values, path=()):
        """With the leaves at some paths changed."""
        children = tuple(child.but(values, (*path, i)) for i, child in enumerate(self.children))
        return self._replace(children=children, value=values.get(path, self.value))


def random_tree(rng, kinds, leaf, depth=4, widths=(1, 2, 2, 3)):
    """Ragged, with ties, and with probabilities that floats cannot hold, 0 among them."""

    def node(ply):
        if ply == depth or (ply and rng.random() < 0.15):
            return Spec(value=leaf())
        kind, children = rng.choice(kinds), tuple(node(ply + 1) for _ in range(rng.choice(widths)))
        weights = [rng.choice((0, 1, 1, 1, 2, 3)) for _ in children] if kind == "chance" else []
        weights = weights if any(weights) else [1] * len(weights)
        return Spec(kind, children, tuple(Fraction(weight, sum(weights)) for weight in weights))

    return node(0)


def true_value(spec, random_opponent=False):
    """By looking at everything, in exact arithmetic."""
    if not spec.children:
        return spec.value
    values = [true_value(child, random_opponent) for child in spec.children]
    if spec.kind == "chance" or (spec.kind == "min" and random_opponent):
        pairs = list(zip(spec.chances or [Fraction(1, len(values))] * len(values), values, strict=True))
        if isinstance(values[0], tuple):
            return tuple(sum(p * v[i] for p, v in pairs) for i in range(len(values[0])))
        return sum(p * v for p, v in pairs)
    if spec.kind.startswith("P"):
        return max(values, key=lambda v: v[int(spec.kind[1:]) - 1])
    return {"max": max, "min": min, **RULES}[spec.kind](values)
