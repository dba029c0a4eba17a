"""Explicit trees: games whose every node is written down."""

from .tree import Tree, player_count, root_option, rules_of, unknowns_of

__all__ = ["Tree", "player_count", "root_option", "rules_of", "unknowns_of"]
