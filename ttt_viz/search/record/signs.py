"""Negamax's numbers. Values and windows are recorded as MAX's, and negamax shows each node's for its mover."""

from array import array
from dataclasses import replace

from .rows import CHOICE_KINDS, MIN_NODE, Rows


def is_negated(kind: int, parent_is_negated: bool) -> bool:
    """Whether a node's numbers are MIN's. Where nobody chooses, the turn is taken to have passed to the other side."""
    return kind == MIN_NODE if kind in CHOICE_KINDS else not parent_is_negated


def in_mover_signs(rows: Rows) -> Rows:
    """The rows with each of MIN's values negated, and each of MIN's windows (α, β) turned into (−β, −α)."""
    negated = set()
    values, alphas, betas = (array("d", column) for column in (rows.values, rows.alphas, rows.betas))
    ancestors = [(len(rows), True)]  # Where each one's subtree ends, and whether it is negated.
    for node, (kind, end) in enumerate(zip(rows.kinds, rows.ends, strict=True)):
        while ancestors[-1][0] <= node:
            ancestors.pop()
        if is_negated(kind, parent_is_negated=ancestors[-1][1]):
            negated.add(node)
            # These subtract from 0, since negating 0.0 would give −0.0.
            values[node], alphas[node], betas[node] = 0 - values[node], 0 - betas[node], 0 - alphas[node]
        ancestors.append((end, node in negated))
    return replace(rows, values=values, alphas=alphas, betas=betas, negated=frozenset(negated))


def value_to_parent(rows: Rows, node: int, parent: int) -> float:
    """What a node returned, in its parent's sign."""
    value = rows.values[node]
    return value if (node in rows.negated) == (parent in rows.negated) else 0 - value
