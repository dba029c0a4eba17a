"""What a run may hold beside minimax: a search of another kind, null moves, and a clock that runs out."""

import re
from collections import defaultdict

from ..calls.tree import CallTree, Site
from .building import Builder
from .nodes import Node
from .windows import Windows

MONTE_CARLO_NAMES = re.compile(r"mcts|monte|(^|_)uc[bt]|roll_?out|play_?out|back_?prop", re.IGNORECASE)
CLOCK_NAMES = re.compile(
    r"time(?!s)|clock|deadline|elapsed|perf_counter|monotonic|budget|abort|cancel|expired|(^|_)(now$|ticks|stop)",
    re.IGNORECASE,
)
MONTE_CARLO = "Monte Carlo search is not supported, since no answer of its is wrong. tv.mcts(game) shows one of ours."
NO_RECURSION = (
    "no function called itself, so there is no search to see. Loops, Monte Carlo search and a library's code are not "
    "followed. If a cache answered at once, empty it. "
    "A search that takes a game or a tree is given that: tv.watch(search, game), tv.check(search)."
)


def why_no_search(tree: CallTree, builder: Builder) -> str:
    """Why a run holds no search of the minimax kind, or "" if it does."""
    if tree.is_log:
        return ""
    if not builder.loopers and any(builder.sites.values()) and not tree.error:
        name = min(function.name for function in builder.search)
        return f"{name}() follows one line, as a playout does, and never chooses among moves. {MONTE_CARLO}"
    calls = (call for call in tree.walk() if call.function in builder.search)
    if _looks_like_monte_carlo(tree) and not any(len(builder.searching(call)) > 1 for call in calls):
        return f"it seems to choose by playouts. {MONTE_CARLO}"
    if not builder.search:
        return f"the run ended before any recursion began. {tree.error}" if tree.error else NO_RECURSION
    return ""


def _looks_like_monte_carlo(tree: CallTree) -> bool:
    """Whether some function is named for a step of Monte Carlo search, or has UCB's root of a logarithm."""
    for function in tree.functions:
        words = function.outline.words
        if MONTE_CARLO_NAMES.search(function.code.co_qualname) or ("log" in words and words & {"sqrt", "**"}):
            return True
    return False


def drop_null_moves(nodes: list[Node], builder: Builder, windows: Windows) -> set[Node]:
    """Take out the calls that only ask whether passing would be good enough, and return the nodes that made them.

    Such a call is made outside the loop over the moves. It always has a null window, or it keeps the position and is
    followed by the real moves.
    """
    outside = {
        site
        for function in builder.search
        for site in function.sites.values()
        if not site.repeats and site.offset in builder.sites[function] and function in builder.loopers
    }
    by_site: dict[Site, list[tuple[Node, Node]]] = defaultdict(list)
    for node in nodes if outside else ():
        if node.children and node.children[0].site in outside:
            by_site[node.children[0].site].append((node, node.children[0]))
    passers = set()
    for site, pairs in by_site.items():
        has_loop = any(each.repeats for each in site.function.sites.values() if each.callees & builder.search)
        is_null = all(0 < beta - alpha <= 1 for alpha, beta in (windows.of(child.call) for _, child in pairs))
        is_wider = any(beta - alpha > 1 for alpha, beta in (windows.of(node.call) for node, _ in pairs))
        keeps_position = all(child.state is not None and child.state == node.state for node, child in pairs)
        is_followed = any(node.children[-1].site.repeats for node, _ in pairs)
        if has_loop and ((is_null and (is_wider or is_followed)) or (keeps_position and is_followed)):
            for node, _ in pairs:
                del node.children[0]
                node.route = node.call.route(builder.sites[site.function] - {site.offset})
                passers.add(node)
    return passers


def reads_clock(node: Node) -> bool:
    """Whether the condition under which the node left its loop, or returned, seems to ask if time is up."""
    outline = node.call.function.outline
    condition = outline.condition_before(node.route.exit_line or node.route.line)
    return any(map(CLOCK_NAMES.search, outline.variables_on(condition)))


def abandoned_among(nodes: list[Node]) -> set[Node]:
    """The calls that gave up because a clock or a budget ran out, and all those above them.

    After that moment no node is expanded. A call that gives up leaves by a line that none took before, and either asks
    the clock there, or returns None before it has tried all its moves.
    """
    last_inner = next((index for index in reversed(range(len(nodes))) if nodes[index].children), 0)
    late = [*_above(nodes[last_inner]), *nodes[last_inner:]] if nodes else []
    suspects = [n for n in late if reads_clock(n) or (n.call.returned_none and _is_early(n, nodes[0]))]
    if not suspects:
        return set()
    is_late = set(late)
    usual_exits = {_exit_of(node) for node in nodes if node not in is_late}
    return {each for node in suspects if _exit_of(node) not in usual_exits for each in (node, *_above(node))}


def _is_early(node: Node, first_root: Node) -> bool:
    """Whether a call left its loop early, or never came to it, in a search that follows another."""
    return (node.route.left_early or not node.children) and first_root not in (node, *_above(node))


def _exit_of(node: Node) -> tuple[object, int]:
    return node.call.function, node.route.exit_line or node.route.line


def _above(node: Node) -> list[Node]:
    return [node.parent, *_above(node.parent)] if node.parent else []
