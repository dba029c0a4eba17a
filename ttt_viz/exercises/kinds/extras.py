"""Two more tasks on an alpha-beta tree: the best and the worst order of its moves, and the range of one leaf."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, pairwise
from math import isfinite

from ... import api
from ...games.trees import Tree
from ...games.trees.values import leaf_text
from ..marking.accepted import Number
from ..marking.follow_through import NUMBER
from ..ordering import orderings
from ..question import Answer, Field, Task
from ..worked_tree import WorkedTree
from .unknown_leaves import UnknownsQuestion

WEIGHT = 20  # Of each task, where a usual question has 120.
REORDER = "If the children of every node may be reordered, what is the least number of leaves read, and the greatest?"


def extra_fields(worked: WorkedTree) -> list[Field]:
    """The fields on reordering, and one on a leaf's range if the tree allows."""
    return [*_order_fields(worked), *islice(_range_fields(worked), 1)]


def _order_fields(worked: WorkedTree) -> Iterator[Field]:
    answers = []
    for tree, order in zip(orderings(worked.named, prune_ties=worked.prune_ties), ("best", "worst"), strict=True):
        leaves = api.alphabeta(tree, prune_ties=worked.prune_ties).stats.leaves
        why = f"The {order} order reads {leaves} leaves: {_in_words(tree)}."
        answers.append(Answer(str(leaves), (Number(leaves),), why))
    task = Task("order", WEIGHT, "", REORDER, " ".join(answer.why for answer in answers), lines=1)
    for part, answer in zip(("fewest", "most"), answers, strict=True):
        yield Field(
            part, 0, (), f"the {part} leaves read, if any node's children may be reordered", task, NUMBER, answer
        )


def _in_words(tree: Tree) -> str:
    """The order of each node's children: "A tries C, B; C tries 4, 2"."""
    inner = (state for _, state in tree.walk() if len(state.children) > 1)
    return "; ".join(
        f"{state.name} tries {', '.join(child.name or leaf_text(child.value) for child in state.children)}"
        for state in inner
    )


def _range_fields(worked: WorkedTree) -> Iterator[Field]:
    """Fields on a leaf and the edge after it. They are chosen by the tree's shape, so they give no pruning away.

    A leaf is read whatever the values are, if the way to it leaves the first child only once.
    """
    if worked.has_averages and not all(map(isfinite, worked.true_values.values())):
        return  # An unknown cannot be averaged with an infinite leaf.
    order = list(_in_search_order(worked, 0))
    for leaf, edge in reversed(list(pairwise(order))):
        if worked.vertices[leaf].children or _turns(worked, leaf) != 1 or _is_below_chance(worked, leaf):
            continue
        ranges = UnknownsQuestion(replace(worked, tree=worked.named.with_leaf(worked.vertices[leaf].path, "?x")))
        if ranges.depends_on_the_unknown(edge):
            field, name, leaf_name = ranges.pruned_for(edge), worked.edge_name(edge), worked.leaf_name(leaf)
            text = f"In the tree as drawn, let {leaf_name} be x. For which x is {name} pruned?"
            task = Task("range", WEIGHT, "", text, field.answer.why, lines=1)
            yield field._replace(about=f"the x for which {name} is pruned, if {leaf_name} is x", task=task)


def _in_search_order(worked: WorkedTree, vertex: int) -> Iterator[int]:
    yield vertex
    for child in worked.children_in_order(vertex):
        yield from _in_search_order(worked, child)


def _turns(worked: WorkedTree, vertex: int) -> int:
    """How often the way to a vertex takes a child other than the first."""
    parent = worked.vertices[vertex].parent
    return 0 if parent is None else _turns(worked, parent) + (vertex != worked.children_in_order(parent)[0])


def _is_below_chance(worked: WorkedTree, vertex: int) -> bool:
    """Whether some ancestor of the vertex is a chance node."""
    parent = worked.vertices[vertex].parent
    return parent is not None and (not worked.chooses(parent) or _is_below_chance(worked, parent))
