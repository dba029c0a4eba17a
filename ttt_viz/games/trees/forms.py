"""Write a changed tree in the form of the text that it came from."""

from contextlib import suppress

from .tree import Tree, player_count, root_option, rules_of


def read_like(tree: Tree, text: str) -> Tree:
    """The tree that a text spells, read with the `root=`, `players=` and `rules=` of another tree."""
    return Tree(text, root_option(tree), players=player_count(tree), rules=rules_of(tree))


def text_of(tree: Tree) -> str:
    """A tree as nested lists if they say all that there is to it, or else as an outline."""
    lists = str(tree.to_list())
    with suppress(ValueError):
        if read_like(tree, lists) == tree:
            return lists
    return tree.to_outline().rstrip()


def rewritten(text: str, old: Tree, new: Tree) -> str:
    """A text that reads as `new`, in the form of `text`, which reads as `old`."""
    return text if new == old else text_of(new)
