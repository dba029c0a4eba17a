"""Charts of what searches cost and achieve.

Each returns a matplotlib figure, whose `.data` holds its numbers, mostly as {series: {depth or ply: number}}.
Each takes `ax=` to draw on your own axes, and `theme=`: "light", "dark" or "print". Without one, a chart
is light, and follows a dark notebook. Other options go to the searches.
Without `depth=`, a chart goes as deep as a fixed amount of work allows.
"""

from .costs import cache_savings, deepening_overhead, depth_in_reach
from .figure import Chart
from .mcts import mcts_estimates, mcts_exploration, mcts_visits
from .plies import by_ply
from .pruning import branching_factor, node_counts, orderings
from .savings_map import savings
from .strength import match_results, mcts_against_alphabeta

__all__ = [
    "Chart",
    "branching_factor",
    "by_ply",
    "cache_savings",
    "deepening_overhead",
    "depth_in_reach",
    "match_results",
    "mcts_against_alphabeta",
    "mcts_estimates",
    "mcts_exploration",
    "mcts_visits",
    "node_counts",
    "orderings",
    "savings",
]
