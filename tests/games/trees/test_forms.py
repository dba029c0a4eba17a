"""A changed tree is written in the form of its text, and reads back as exactly that tree."""

import math
import random
import statistics

import pytest

from ttt_viz import CHANCE, MAX, MIN, Tree
from ttt_viz.games.trees import editing, forms, player_count
from ttt_viz.games.trees.forms import read_like, rewritten
from ttt_viz.games.trees.values import Unknown

CS188 = '''num_agents: "2"
depth: "1"
start_state: "a"
win_states: "b c"
successors: """
a left b
a right c
"""
evaluation: """
b 3.0
c 3.0
"""
'''
# Each text, and the same after its first inner node below the root has got a blank.
GROWN = {
    "[[3, 5], [3, 1/4]]": "[[3, 5, ?], [3, 1/4]]",
    "[[3,5],[2,9]]": "[[3,5,?],[2,9]]",
    "((3, 5), (2, 9))": "((3, 5, ?), (2, 9))",
    "((3 5) (2 9))": "((3 5 ?) (2 9))",
    "{{3, 5}, {2, 9}}": "{{3, 5, ?}, {2, 9}}",
    "tree = [  # week 3\n    [3, 3],\n    [3, 9],\n]": "# week 3\ntree = [\n    [3, 3, ?],\n    [3, 9]\n]",
    "max(min(3, 5), min(2, 9))": "max(min(3, 5, ?), min(2, 9))",
    "A(B(3, 5), C(2, 9))": "A(B(3, 5, ?), C(2, 9))",
    "(A (B 3 5) (C 2 9))": "(A (B 3 5 ?) (C 2 9))",
    "['A', ['B', ('D', 3), ('E', 5)], ('F', 2)]": "['A', ['B', ('D', 3), ('E', 5), ('C', ?)], ('F', 2)]",
    "('A', [('B', [3, 5]), ('C', [2, 9])])": "('A', [('B', [3, 5, ?]), ('C', [2, 9])])",
    "[['chance', (1/4, 8), (3/4, 0)], 4]": "[['chance', (1/4, 8), (3/4, 0), (0, ?)], 4]",
    '{"up": {"x": 3, "y": 5}, "down": 2}': '{"up": {"x": 3, "y": 5, "a": ?}, "down": 2}',
    "{A: [B, C], B: [3, 5], C: 2}": "{A: [B, C], B: [3, 5, ?], C: 2}",
    "{'children': [{'children': [{'value': 3}]}]}": "{'children': [{'children': [{'value': 3}, {'value': ?}]}]}",
    "MAX\n\tMIN\n\t\t3\n\t4  # four": "# four\nMAX\n\tMIN\n\t\t3\n\t\t?\n\t4",
    "A\n    - B\n        - 3\n    - 4": "A\n    - B\n        - 3\n        - ?\n    - 4",
    "A\n  B: [3, 5]\n  C: [2, 9]": "A\n  B: [3, 5, ?]\n  C: [2, 9]",
    "A\n  go -> B\n    3\n  stay -> same as B": "A\n  go -> B\n    3\n    ?\n  stay -> same as B",
    "A -> B, 4\nB -> 3 (25%), 5 (75%)\nCHANCE B": "A -> B, 4\nB -> 3 (25%), 5 (75%), ? (0)\nCHANCE B",
    "A -> B\nB -> 3": "A -> B\nB -> 3\nB -> ?",
    "digraph G { a -> b; b -> 3 }": "digraph G {\n  a -> b;\n  b -> 3;\n  b -> ?;\n}",
    "graph LR\n  a[MAX] --> b[MIN]\n  b --> c[3]": "graph LR\n  a[MAX] --> b[MIN]\n  b --> c[3]\n  b --> A[?]",
}
SAMPLES = [
    *((text, {}) for text in GROWN),
    ("?", {}),
    ("[3 5; 2 9]", {}),
    ("Node(MinNode(Leaf(3), Leaf(5)), MinNode(2, 9))", {}),
    ("('A', None, ('B', None, ('D', 2), ('E', 3)), ('C', 5))", {}),
    ('digraph { 1 -> 2; 1 -> 3; 1 [label="MIN"]; 2 [label="3"]; 3 [label="2"] }', {}),
    (CS188, {}),
    ("[[3, 5], [2, 9]]", {"root": "min"}),
    ("[[3, 5], [2, 9]]", {"root": "chance"}),
    ("[[(1, 2), (2, 1)], [(1, 1), (0, 3)]]", {"players": 2}),
    ("P1\n  (1, 2)\n  (?, ?)", {"players": 2}),
    ("[['median', 3, 5, 1], [2, 9]]", {"rules": {"median": statistics.median}}),
]
VALUES = (Unknown(), Unknown("x"), 0, 3, -4, 2.5, 1 / 3, math.inf)


def paths(node, path=()):
    yield path, node
    for i, child in enumerate(node.children):
        yield from paths(child, (*path, i))


def random_edit(tree, rng):
    path, node = rng.choice(list(paths(tree.initial)))
    other, _ = rng.choice(list(paths(tree.initial)))
    players = player_count(tree)
    value = tuple(rng.choices(VALUES, k=players)) if players else rng.choice(VALUES)
    edits = [
        (editing.with_child,),
        (editing.with_child,),
        (editing.without,),
        (editing.with_parent, other),
        (editing.with_name, rng.choice(["Q", "x", "my node", "max", "7", "#", ""])),
        (editing.with_kind, rng.choice(list(editing.kinds_for(tree).values())))
        if node.children
        else (editing.with_value, value),
    ]
    if path:
        edits += [
            (editing.with_shift, 1),
            (editing.with_label, rng.choice(["up", "go left", ""])),
            (editing.with_chance, rng.choice([0, 0.25, 1 / 3, 1])),
        ]
    edit, *arguments = rng.choice(edits)
    try:
        return edit(tree, path, *arguments)
    except ValueError:
        return tree


@pytest.mark.parametrize("steps", [40, pytest.param(1_000, marks=pytest.mark.slow)])
@pytest.mark.parametrize(("text", "options"), SAMPLES)
def test_the_text_reads_as_the_tree_after_every_edit(text, options, steps):
    rng = random.Random(text)
    for _ in range(steps // 20):
        written, tree = text, Tree(text, **options)
        for _ in range(20):
            new = random_edit(tree, rng)
            written, tree = rewritten(written, tree, new), new
            assert read_like(tree, written) == tree


@pytest.mark.parametrize("text", [text for text, options in SAMPLES if not options])
def test_a_new_value_changes_only_its_own_characters(text):
    tree = Tree(text)
    for path in (path for path, node in paths(tree.initial) if not node.children):
        for value, word in [(77, "77"), (-7.5, "-7.5")] + ([] if text == CS188 else [(Unknown("z"), "?z")]):
            before, _, after = rewritten(text, tree, editing.with_value(tree, path, value)).partition(word)
            assert text.startswith(before)
            assert text.endswith(after)
            assert len(text) - len(before + after) <= 3


@pytest.mark.parametrize("text", GROWN)
def test_a_new_shape_keeps_the_habits(text):
    tree = Tree(text)
    assert rewritten(text, tree, editing.with_child(tree, (0,))) == GROWN[text]


def test_names_kinds_and_probabilities_change_in_place():
    text = "max  A  # root\n  CHANCE B\n    (1/4) ->  8\n    (3/4) ->  0\n  min C: [1,  2]"
    tree = Tree(text)
    assert rewritten(text, tree, editing.with_name(tree, (0,), "coin")) == text.replace("B", "coin")
    assert rewritten(text, tree, editing.with_kind(tree, (1,), MAX)) == text.replace("min", "max")
    fifths = text.replace("1/4", "2/5").replace("3/4", "3/5")
    assert rewritten(text, tree, editing.with_chance(tree, (0, 0), 0.4)) == fifths


@pytest.mark.parametrize(
    ("edit", "path", "there", "back"),
    [
        (editing.with_kind, (), MIN, MAX),
        (editing.with_kind, (1,), CHANCE, MIN),
        (editing.with_name, (1,), "B", ""),
        (editing.with_name, (1, 0), "D", ""),
        (editing.with_label, (1,), "up", ""),
    ],
)
def test_lists_stay_lists_and_become_plain_again(edit, path, there, back):
    text = "[[3, 5], [2, 9]]"
    tree = Tree(text)
    marked = edit(tree, path, there)
    written = rewritten(text, tree, marked)
    assert written.startswith("[")
    assert rewritten(written, marked, edit(marked, path, back)) == text


def test_a_single_leaf_grows_as_lists():
    text, tree = "MAX\n  3", Tree("MAX\n  3")
    for edit, path, expected in [
        (editing.without, (), "?"),
        (editing.with_child, (), "[?]"),
        (editing.with_child, (), "[?, ?]"),
        (editing.with_child, (1,), "[?, [?]]"),
        (editing.with_child, (1,), "[?, [?, ?]]"),
    ]:
        new = edit(tree, path)
        text, tree = rewritten(text, tree, new), new
        assert text == expected


@pytest.mark.parametrize("write", [lambda tree: str(tree.to_list()), Tree.to_outline])
def test_one_blank_among_many_is_found_at_once(write, monkeypatch):
    tree = Tree(str([[[["?"] * 4] * 4] * 4] * 4).replace("'", ""))
    text, readings = write(tree), []
    monkeypatch.setattr(forms, "read_like", lambda *given: readings.append(given) or read_like(*given))
    written = rewritten(text, tree, editing.with_value(tree, (2, 1, 3, 1), 7))
    assert written.replace("7", "?") == text
    assert written.partition("7")[0].count("?") == 2 * 64 + 16 + 3 * 4 + 1
    assert len(readings) == 1
