"""What somebody is told who types a tree into a box, and has menus but no Python."""

import re

import pytest

import ttt_viz as tv
from ttt_viz.widgets.menus import error_text

TYPED = [
    "tree = [[3, -12, 8], [2.5, 1/4, ?x], [inf]]",
    "[4, ['chance', (0.25, 12), (0.75, 0)]]",
    "max(min(3, 5), min(2, 9))",
    "{'left': {'a': 3, 'b': 5}, 'right': [2, 9]}",
    "3, 12, -8 2",
    "MAX\n  MIN\n    3\n    -5\n  MIN\n    2.5\n    1/4",
    "MAX start\n  keep -> MIN B: [3, 5]\n  toss -> CHANCE\n    heads (1/4) -> 12\n    tails (3/4) -> 2",
    "MAX\nMIN\n3\n5",
    "A -> B, C\nB -> 3, -5\nC -> D (1/4), 0 (3/4)\nCHANCE C\nD: 12",
]
OTHERS = [
    "tree.txt",
    "othello",
    "[[(10, 1), (8, 3)], [(2, 4), (15, 9)]]",
    "[210, '61/100', '6/10', '48/100']",
    "median(3, 5, 8)",
    "MAX\n  sum\n    3\n    5",
    "[" * 300,
]
PYTHON = re.compile(r"\btv\.|\bTree\b|\w=|\bNone\b|\b[Pp]ass\b|\w\(\)")
REMEDY = re.compile(r"[.?] (?:Write|Add|Put|Indent|Link|Change|Give|Remove|Paste|Make|For a name)\b")


def message(text):
    try:
        tv.alphabeta(tv.Tree(text))
    except ValueError as error:
        return error_text(error)
    return ""


def prefixes(text):
    return [text[:end] for end in range(len(text) + 1)]


@pytest.mark.parametrize("texts", [*map(prefixes, TYPED), OTHERS])
def test_each_message_is_short_and_has_a_remedy_for_the_box(texts):
    for said in filter(None, map(message, texts)):
        assert REMEDY.search(said), said
        assert not PYTHON.search(said), said
        assert len(said) < 200, said


@pytest.mark.parametrize("text", TYPED)
def test_an_unfinished_tree_is_not_taken_for_something_else(text):
    for said in map(message, prefixes(text)):
        assert "looks like" not in said
        assert "part of a name" not in said


def test_the_brackets_that_a_message_asks_for_finish_the_tree():
    finished = 0
    for text in prefixes(TYPED[0]) + prefixes(TYPED[2]):
        if closing := re.search(r"Add ([\])]+)\.$", message(text)):
            tv.Tree(text + closing[1])
            finished += 1
    assert finished > 20
