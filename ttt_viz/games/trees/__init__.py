"""Explicit trees: games whose every node is written down."""

from .tree import Tree

__all__ = ["Tree"]
