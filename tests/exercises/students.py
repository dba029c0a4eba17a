"""Simulated students. They work a tree of nested lists by hand, with no code of the product's."""

from math import inf


def work(tree, *, prunes=True, slips=None, reverse=False, fail_hard=False, negamax=False, windows=None):
    """The arguments of `grade` that a student gives.

    `slips` has the wrong value that the student takes for a node or a leaf, by path. It is carried on faithfully.
    `windows` is "entry" or "final", if the student writes α and β.
    """
    values, bounds, pruned, slips, best = {}, {}, [], slips or {}, {}

    def search(node, path, alpha, beta):
        if not isinstance(node, list):
            return slips.get(path, node)
        is_max, entry = len(path) % 2 == 0, (alpha, beta)
        order = list(range(len(node)))[:: -1 if reverse else 1]
        v = None
        for place, move in enumerate(order):
            got = search(node[move], (*path, move), alpha, beta)
            if v is None or (got > v if is_max else got < v):
                v, best[path] = got, move
            if not prunes:
                continue
            if v >= beta if is_max else v <= alpha:
                pruned.extend((*path, later) for later in order[place + 1 :])
                break
            alpha, beta = (max(alpha, v), beta) if is_max else (alpha, min(beta, v))
        v = slips.get(path, max(entry[0], min(entry[1], v)) if fail_hard else v)
        low, high = entry if windows == "entry" else (alpha, beta)
        turned = negamax and not is_max
        values[path], bounds[path] = (-v, (-high, -low)) if turned else (v, (low, high))
        return v

    search(tree, (), -inf, inf)
    return {"values": values, "pruned": pruned, "move": best[()]} | ({"windows": bounds} if windows else {})


def paths(tree, path=()):
    """The path of every node, with the node."""
    yield path, tree
    for move, child in enumerate(tree if isinstance(tree, list) else ()):
        yield from paths(child, (*path, move))


def leaves_read(tree, pruned):
    """The paths of the leaves that lie under none of these pruned edges."""
    leaves = (path for path, node in paths(tree) if not isinstance(node, list))
    return [path for path in leaves if not any(path[: len(cut)] == cut for cut in pruned)]
