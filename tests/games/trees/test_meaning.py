"""A tree is read as it was meant, or it is refused with what to write. None gets a warning."""

import re
from collections import namedtuple
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ttt_viz as tv
from ttt_viz import Tree

pytestmark = pytest.mark.filterwarnings("error")

Node = namedtuple("Node", "value children")
MinNode = namedtuple("MinNode", "left right")


@pytest.mark.parametrize(
    "spec",
    [
        *(
            ["chance", (p, 12), (q, 0)]
            for p, q in [
                (Fraction(1, 4), Fraction(3, 4)),
                (Decimal("0.25"), Decimal("0.75")),
                (np.float32(0.25), np.float32(0.75)),
                (np.float16(0.25), np.float64(0.75)),
                ("1/4", "3/4"),
                ("25%", "75%"),
                ("0.25", 0.75),
            ]
        ),
        ["chance", (np.float32(0.1), 30), (np.float32(0.9), 0)],
        ["chance", *np.array([[0.25, 12], [0.75, 0]])],
        ("chance", np.array([[0.25, 12], [0.75, 0]])),
        ["chance", (1.0, 3)],
        ["chance", (1, 3), (0, 8)],
        ["chance", [1.0, 3], [0.0, 8]],
        "('chance', (1.0, 3), (0, 8))",
        "['chance', ('1/4', 12), ('3/4', 0)]",
        ("chance", {Fraction(1, 4): 12, Fraction(3, 4): 0}),
        ("chance", {"25%": 12, "75%": 0}),
        ("chance", {1.0: 3}),
        ("chance", {"heads": (0.25, 12), "tails": (0.75, 0)}),
        {
            "kind": "chance",
            "children": {"h": {"value": 12, "probability": "25%"}, "t": {"value": 0, "probability": 0.75}},
        },
        "Chance([(0.25, Leaf(12)), (0.75, Leaf(0))])",
        "CHANCE\n  heads (0.25): 12\n  tails (0.75): 0",
        "CHANCE\n  heads 25%: 12\n  tails 75%: 0",
        "CHANCE\n  heads p=1/4: 12\n  tails (p = 3/4): 0",
        "CHANCE\n  1-2 (prob 1/4) -> 12\n  3-8 (probability 3/4) -> 0",
        "CHANCE\n  heads (¼) -> 12\n  ¾: 0",
        ["chance", ("¼", 12), ("¾", 0)],
        "CHANCE\n  12 (0.25)\n  0 (0.75)",
        "CHANCE\n  MIN (0.25): [12, 13]\n  (0.75) -> MIN: [0, 1]",
        "coin (chance node)\n  B (25%) MIN\n    12\n  C (min) (75%)\n    0",
        "CHANCE A -> B (0.25), 0 (0.75)\nB: 12",
        'digraph { A [label="CHANCE"]; A -> 12 [label="1/4"]; A -> 0 [label="tails (0.75)"] }',
        "graph TD\n  A((chance)) -->|25%| B[12]\n  A -- 75% --> C[0]",
    ],
    ids=str,
)
def test_probabilities(spec):
    assert tv.minimax(spec).value == 3


@pytest.mark.parametrize(
    ("spec", "value"),
    [
        ("MinNode(MaxNode(3, 5), MaxNode(2, 9))", 5),
        ("MinNode([MaxNode([Leaf(3), Leaf(5)]), MaxNode([Terminal(2), Terminal(9)])])", 5),
        ("min_node('A', max_node('B', 3, 5), max_node('C', 2, 9))", 5),
        ("(min-node (max-node 3 5) (max-node 2 9))", 5),
        ("Math.min(Math.max(3, 5), Math.max(2, 9))", 5),
        ("max(np.mean([3, 5]), mean(2, 9))", 5.5),
        ("[min(3, 5), 2]", 3),
        (["A", "min", [3, 5], [2, 9]], 5),
        (MinNode([3, 5], [2, 9]), 5),
        ("Root (Min player)\n  B: [3, 5]\n  C: [2, 9]", 5),
        ("Root(Min player)\n  B: [3, 5]\n  C: [2, 9]", 5),
        ("A\n  [MAX's turn] B: [3, 5]\n  C: [2, 9]", 5),
        ("A (root)\n  B (chance node): [3, 5]\n  C (random): [2, 9]", 5.5),
        ("A -> B, C\nB -> 3, 5\nC -> 2, 9\nA: MIN", 5),
        ("MIN A -> B\nA -> C\nB: [3, 5]\nC: [2, 9]", 5),
        ("digraph { A [shape=invtriangle]; node [shape=triangle]; A -> {B C}; B -> {3 5}; C -> {2 9} }", 5),
        ("digraph { A [shape=triangle]; B, C [shape=circle]; A -> {B C}; B -> {3 5}; C -> {2 9} }", 5.5),
        ("flowchart TD\n  A:::minNode --> B & C\n  B --> 3 & 5\n  C --> 2 & 9\n  classDef minNode fill:#f96", 5),
    ],
    ids=str,
)
def test_a_stated_player(spec, value):
    assert tv.minimax(spec).value == value


DOT = """\
/* Week 3 */
strict digraph "the game" {
  rankdir=TB; node [shape=box, fontname="Arial"]
  edge [color=gray]
  n0 [label="MAX"]  // the root
  n0 -> n1 [label="left"]; n0 -> n2 [label="right"]
  n1 [label="MIN B\\n4"]; n2 [label=""]
  n1 -> n3; n1 -> n4; n2 -> {n5 n6}
  n3 [label=3] n4 [label="5"] n5 [label="F: 2"] n6 [label="G\\n9"]
  { rank=same; n3 n4 n5 n6 }
}"""
MERMAID = """\
```mermaid
%% Week 3
graph TD;
  n0[MAX] -->|left| n1["MIN B<br/>4"];
  n0 -- right --> n2[C]
  n1 --> n3[3] & n4(5)
  n2 --- n5((F: 2)); n2 ==> n6[9]
  style n0 fill:#f9f
```"""


@pytest.mark.parametrize(
    "spec",
    [
        ("A", None, ("B", None, ("D", 3), ("E", 5)), ("C", None, ("F", 2), ("G", 9))),
        'tup_tree = ("A", 1,\n ("B", 4, ("D", 3), ("E", 5)),\n ("C", None, ("F", 2), ("G", 9)))',
        "Node(Node(Leaf(3), Leaf(5)), Node(Node(2), Node(9)))",
        "(node (node (leaf 3) (leaf 5)) (node 2 9))",
        "(list (list 3 5) (list 2 9))",
        "List.of(List.of(3, 5), Arrays.asList(2, 9))",
        "A(B(3, 5), C(2, 9))",
        "(A(B 3 5)(C 2 9))",
        "[3 5;\n 2 9]",
        "[[3 5]\n [2 9]]",
        "((3; 5); (2; 9))",
        Node(0, [Node(0, [Node(3, []), Node(5, [])]), Node(None, [2, 9])]),
        "A -> B\nA -> C\nB -> 3\nB -> 5\nC -> 2\nC -> 9",
        "# leaves first\nD = 3; E = 5\n- A → B → D\n- B → E\n- A → C\n- C → F: 2, G: 9",
        "1 -> 2, 3\n2 -> 4, 5\n3 -> 6, 7\n4: 3\n5: 5\n6: 2\n7: 9",
        "graph { a -- b -- 3; b -- 5; a -- c; c -- 2; c -- 9 }",
        "digraph { 0 -> {1 2}; 1 -> {3 4}; 2 -> {5 6}; 3 [label=3]; 4 [label=5]; 5 [label=2]; 6 [label=9] }",
        "A -> B, C\nB -> 3 5\nC -> 2 9",
        "graph TD\n  A --> B & C\n  B --> D[3] & E[5]\n  C --> F[2] & G[9]",
        "MAX (you)\n  MIN (depth 1): [3, 5]\n  **C**: [2, 9]",
        "A\n|--B\n|  |--3\n|  `--5\n`--C\n   |--2\n   `--9",
        "root(min(3, 5), min(2, 9))",
        "digraph { A [shape=triangle]; A -> {B C}; B -> {3 5}; C -> {2 9} }",
        DOT,
        MERMAID,
        "A\n  B\n    leaf: 3\n    leaf: 5\n  C\n    score: 2\n    score: 9",
    ],
    ids=str,
)
def test_one_tree_in_many_forms(spec):
    assert Tree(spec).to_list() == [[3, 5], [2, 9]]
    assert tv.minimax(spec).value == 3


@pytest.mark.parametrize("text", [DOT, MERMAID])
def test_a_graph_keeps_its_labels(text):
    tree = Tree(text)
    assert (tree.initial.moves, tree.node(["left"]).name, tree.node(["left"]).value) == (("left", "right"), "B", 4)


def test_a_value_after_the_name_is_an_estimate_beside_none():
    tree = Tree(("A", None, ("B", 1, ("D", 7)), ("C", 4, ("E", 2))))
    assert (tv.minimax(tree).value, tv.minimax(tree, depth=1).value) == (7, 4)


def test_in_edges_a_name_is_shared_and_a_number_is_not():
    tree = Tree("A -> B, C\nB -> D, 3, 3\nC -> D, 3\nD -> 1, 2")
    assert tree.to_list() == [[[1, 2], 3, 3], [[1, 2], 3]]
    assert tv.minimax(tree, cache=True).stats.hits == 1


# What was written, the part that the refusal must point to, and the tree with its advice followed, with its value.
AMBIGUOUS = [
    ([["NA", 5, 4], ["NA", 9, 1]], "'NA'", [[0, 5, 4], [0, 9, 1]], 0),
    ([[3, 12], ["x", 4]], "'x'", ["A", ["B", 3, 12], ["x", 4]], 4),
    ([[3, 12, 8], ["A", 4, 6]], "'A'", ["R", ["B", 3, 12, 8], ["A", 4, 6]], 4),
    ([["x", 12], ["y", 4]], "'x'", ["A", ["x", 12], ["y", 4]], 12),
    ([["a", 12], ["b", 4]], "'a'", ["A", ["a", 12], ["b", 4]], 12),
    (["max", ["min", 3, 12], ["min", "x", 4]], "'x'", ["max", ["min", 3, 12], ["min", 9, 4]], 4),
    ([None, [3, 5], [2, 9]], "None", [[3, 5], [2, 9]], 3),
    (["?", [3, 5], [2, 9]], "?", [[3, 5], [2, 9]], 3),
    ([[(10, 1), (8, 3)], [(2, 4), (15, 9)]], "(10, 1)", [[[10, 1], [8, 3]], [[2, 4], [15, 9]]], 8),
    ("A\n  B: [(10, 1), (8, 3)]\n  C: [(2, 4), (5, 9)]", "(10, 1)", "A\n  B: [[10, 1], [8, 3]]\n  4", 8),
    ("[3,5, 2,5]", "3,5", "[3.5, 2.5]", 3.5),
    ("[[3,5 , 2,5],[1,5 , 4,5]]", "3,5", "[[3.5 , 2.5],[1.5 , 4.5]]", 2.5),
    ("[A [B [3] [5]] [C [2] [9]]]", "[3]", "[A [B 3 5] [C 2 9]]", 3),
    ("A\n  B\n    – 3\n    – 5", "line 3", "A\n  B\n    –3\n    –5", -5),
    ([210, "61/100", "6/10", "48/100"], "61/100", [210, 0.61, 0.6, 0.48], 210),
    ("[37/100, [60/79, 3/26, 16/53], 1/10, 2/11]", "60/79", [0.37, [0.76, 0.12, 0.3]], 0.37),
    ("# MIN moves first\n[[3, 5], [2, 9]]", "MIN moves first", "# MIN moves first\n['MIN', [3, 5], [2, 9]]", 5),
    ("[[3, 5], [2, 9]]  // the root is a minimizer", "minimizer", "['min', [3, 5], [2, 9]] // a minimizer", 5),
    ("min_tree = [[3, 5], [2, 9]]", "min_tree", "min_tree = ['MAX', [3, 5], [2, 9]]", 3),
    ("A  # MIN\n  B: [3, 5]\n  4", "# MIN", "MIN A  # MIN\n  B: [3, 5]\n  4", 4),
    ("# B is MAX\nA -> B, 4\nB -> 3, 5", "B is MAX", "# B is MAX\nA -> B, 4\nMAX B -> 3, 5", 5),
    ("[\n  [3, 9],  # chance\n  4,\n]", "line 2", "[\n  ['CHANCE', 3, 9],  # chance\n  4,\n]", 6),
    ("MIN, A\n  B: [3, 5]\n  C: [2, 9]", "MIN, A", "MIN A\n  B: [3, 5]\n  C: [2, 9]", 5),
    ("Random\n  3\n  5", "Random", "CHANCE Random\n  3\n  5", 4),
    ("MAX\n  Zufall: [3, 9]\n  4", "Zufall", "MAX\n  CHANCE Zufall: [3, 9]\n  4", 6),
    ("MAX\n  Zufall: [3, 9]\n  Zufall: [2, 4]", "Zufall", "MAX\n  CHANCE: [3, 9]\n  CHANCE: [2, 4]", 6),
    ("A\n  Zufall: [3, 9]\n  C: [2, 4]", "Zufall", "A\n  CHANCE Zufall: [3, 9]\n  C: [2, 4]", 6),
    ("Minimierer\n  B: [3, 5]\n  C: [2, 9]", "Minimierer", "MIN\n  B: [3, 5]\n  C: [2, 9]", 5),
    ("# Opponent moves first\n[3, 5]", "Opponent", "# Opponent moves first\n['MIN', 3, 5]", 3),
    ("B\n  win: (0.25, 12)\n  lose: (0.75, 8)", "0.25, 0.75", "CHANCE B\n  win (0.25): 12\n  lose (0.75): 8", 9),
    ("A\n  Out: (0, 4)\n  In\n    F: (1, 1)\n    S: (2, 1)", "(0, 4)", "A\n  Out: [0, 4]\n  In\n    F: [1, 1]", 1),
    ("Player 2\n  B: [3, 5]\n  C: [2, 9]", "Player 2", "MIN Player 2\n  B: [3, 5]\n  C: [2, 9]", 5),
    (["MinNode", 3, 5], "MinNode", ["MIN", "MinNode", 3, 5], 3),
    (["mean", 1, 5, 9], "mean", ["CHANCE", 1, 5, 9], 5),
    (["median", 1, 5, 9], "median", ["MAX", "median", 1, 5, 9], 9),
    ([4, ["softmin", 1, 5, 9]], "softmin", [4, ["MIN", "softmin", 1, 5, 9]], 4),
    ({"min1": ["a", "b"], "a": 3, "b": 5}, "min1", ["MIN", 3, 5], 3),
    ({"safe": 4, "coin": [10, 0]}, "coin", {"safe": 4, "coin": ["CHANCE", 10, 0]}, 5),
    ("根节点为极小层：［［2，7］，［9，5］］", "根节点为极小层", "MIN：［［2，7］，［9，5］］", 7),
    ("Der zweite Spieler beginnt: [[2, 7], [9, 5]]", "Der zweite", "MIN: [[2, 7], [9, 5]]", 7),
    ("🔻 A\n  B: [3, 5]\n  4", "🔻 A", "MIN 🔻 A\n  B: [3, 5]\n  4", 4),
    ("A\n  Take a chance: [0, 10]\n  4", "Take a chance", "A\n  CHANCE: [0, 10]\n  4", 5),
    ("A\n  Min bet: [0, 2]\n  Max bet: [1, 5]", "bet", "A\n  Min bet -> MIN: [0, 2]\n  Max bet -> MIN: [1, 5]", 1),
    ("Quiz 1\n  A\n    B: [3, 5]\n    C: [2, 9]", "Quiz 1", "# Quiz 1\n  A\n    B: [3, 5]\n    C: [2, 9]", 3),
    ("Q1\n  A\n    3\n    5", "Q1", 'MAX "Q1"\n  A\n    3\n    5', 3),
    ("Min max example\n  A\n    3\n    5", "max example", "A\n    3\n    5", 5),
    (["tree", ["A", 3, 5]], "tree", ["A", 3, 5], 5),
    ("A\n  B\n    [3, 5]\n  2", "line 3", "A\n  B: [3, 5]\n  2", 3),
    ("A\n  v = 3\n  B: [3, 5]", "'v'", 'A\n  "v" = 7\n  B: [3, 5]', 7),
    ("A\n  B\n    3\n    5\n    min = 3\n  2", "line 5", "A\n  B\n    3\n    5\n  2", 3),
    ("A:\n  children: [3, 5]\n  4", "children", "A: [3, 5]", 5),
    ("A\n  value: 0\n  B: 3", "value", 'A\n  "value": 0\n  B: 3', 3),
    ({"id": 99, "kids": [3, 5]}, "'id'", {"name": 99, "children": [3, 5]}, 5),
    ({"k": 1, "c": [{"k": 2, "c": [3]}]}, "'c'", {"name": 1, "children": [{"name": 2, "children": [3]}]}, 3),
    ([{"min": [3, 5]}, {"min": [2, 9]}], "'min'", [["min", 3, 5], ["min", 2, 9]], 3),
    (("A", 0, ("B", 3), ("C", 5)), "is 0", ("A", ("B", 3), ("C", 5)), 5),
    (("A", 4, [3, 5]), "is 4", ["A", 4, [3, 5]], 4),
    ([7, [8, [3], [5]], [6, [2], [9]]], "is 7", ["MAX", 7, [8, [3], [5]], [6, [2], [9]]], 7),
    ("(3 (3 3 5) (2 2 9))", "is 3", "((3 5) (2 9))", 3),
    (["chance", (25, 8), (75, 4)], "(25, 8)", ["chance", (0.25, 8), (0.75, 4)], 5),
    (["chance", [25, 8], [75, 4]], "(25, 8)", ["chance", ["MIN", 25, 8], ["MIN", 75, 4]], 6),
    (["chance", (8, 1), (2, 0)], "(8, 1)", ["chance", (1, 8), (0, 2)], 8),
    (("chance", [0.25, 0.25, 0.5], [8, 4, 2]), "0.25, 0.25, 0.5", ["chance", (0.25, 8), (0.25, 4), (0.5, 2)], 4),
    (["chance", 0.25, 8, 0.75, 4], "0.25, 0.75", ["chance", (0.25, 0.25), (0.25, 8), (0.25, 0.75), (0.25, 4)], 3.25),
    (["chance", ("h", 0.75, 8), ("t", 0.25, 4)], "0.75, 0.25", ["chance", (0.75, 8), (0.25, 4)], 7),
    (("chance", {8: 0.25, 4: 0.75}), "0.25, 0.75", ("chance", {0.25: 8, 0.75: 4}), 5),
    (("chance", {25: 8, 75: 4}), "0.25, 0.75", ("chance", {"25%": 8, "75%": 4}), 5),
    ("CHANCE\n  8 # p=0.25\n  4 # p=0.75", "0.25, 0.75", "CHANCE\n  (0.25) -> 8\n  (0.75) -> 4", 5),
    ("CHANCE\n  heads 0.75: 8\n  tails 0.25: 4", "0.75, 0.25", "CHANCE\n  heads (0.75) -> 8\n  tails (0.25) -> 4", 7),
    ("Chance\n  heads: 0.75\n    8\n  tails: 0.25\n    4", "0.75, 0.25", "CHANCE\n  0.75 -> 8\n  0.25 -> 4", 7),
    ("graph TD\n  A[A] --> B((B)) & 2\n  B --> 3 & 5", "B", "graph TD\n  A[MAX] --> B((MIN)) & 2\n  B --> 3 & 5", 3),
]


@pytest.mark.parametrize(("spec", "part", "mended", "value"), AMBIGUOUS, ids=[str(case[0]) for case in AMBIGUOUS])
def test_an_ambiguous_form_is_refused_and_the_advice_can_be_followed(spec, part, mended, value):
    with pytest.raises(ValueError, match=re.escape(part)):
        Tree(spec)
    assert tv.minimax(mended).value == value


def test_a_quoted_question_mark_is_a_blank_wherever_it_stands():
    assert Tree([[3, 12], ["?", 4]]) == Tree("[[3, 12], [?, 4]]")


@pytest.mark.parametrize(
    "call",
    [
        tv.alphabeta,
        tv.mcts,
        tv.picture,
        tv.practice,
        tv.solve,
        tv.explore,
        tv.play,
        tv.charts.node_counts,
        lambda tree: tv.grade(tree, value=3),
        lambda tree: tv.match(tree, "random", "random", games=2),
    ],
)
def test_every_way_in_refuses(call):
    with pytest.raises(ValueError, match="maxn"):
        call([[(10, 1), (8, 3)], [(2, 4), (15, 9)]])


def test_a_refusal_names_the_file(tmp_path):
    (tmp_path / "t.txt").write_text("A\n  Random: [3, 5]\n  4")
    with pytest.raises(ValueError, match=r"t\.txt: line 2, column 3: .*'Random'"):
        Tree.load(tmp_path / "t.txt")


def test_a_root_that_is_given_outranks_a_comment():
    assert tv.minimax(Tree("# MAX replies\n[[3, 5], [2, 9]]", root="min")).value == 5


@pytest.mark.parametrize(
    "spec",
    [
        "[[3,12, 8], [2,4,6]]",
        "[[3,5],[2,9]]  # MAX moves first, then MIN",
        "minimax_tree = [\n  [3, 5],  # MIN node B\n  [2, 9],\n]",
        [[0.5, 8], [0.5, 2]],
        [[0.25, 0.75], [0.5, 0.5]],
        ["chance", 0.25, 0.75],
        ["chance", [1, 2], [0, 2]],
        ["chance", ["MIN", 25, 8], ["MIN", 75, 4]],
        [3, [5, [2, [1, 4]]]],
        [5, [3, 4], [2, 9]],
        ["A", 4, ["B", 3, 5], ["C", 2, 9]],
        [[("m", 6), ("n", 4)], [("o", 2), ("p", 0)]],
        [["B", 3, 5], ["C", 2, 9]],
        [["left", 3, 5], ["right", 2, 9]],
        ["A", [3, 5], [2, 9]],
        ["A", ["B", ["D", 3], ["E", 5]], ["C", ["F", 2], ["G", 9]]],
        [0, [0, 0, 0], [0, 0, 0]],
        "[[1/6, 1/2], [1/3, 1/4]]",
        "# A min-max tree, expected: 3\n[[3, 5],  # MIN\n [2, 9]]  # pruned, since MAX has 3",
        "Start\n  Left: [3, 5]\n  Right: [2, 9]",
        "MAX\n  Left: [3, 5]\n  Right: [2, 9]",
        "Me\n  Opponent: [3, 5]\n  Opponent: [2, 9]",
        "Start\n  Up: [3, 5]\n  Down: [2, 9]",
        "Initial state\n  B: [3, 5]\n  C: [2, 9]",
        "White to move\n  Nf3: [3, 5]\n  c4: [2, 9]",
        "Alice\n  Bob: [3, 5]\n  Bob: [2, 9]",
        "Player 1\n  Player 2: [3, 5]\n  Player 2: [2, 9]",
        "Node A\n  Node B: [3, 5]\n  4",
        "A\n  B\n    3\n    5",
        "– A\n  – B\n    – 3\n    – 5\n  – 4",
        {"left": [3, 5], "right": {"up": 2}},
        "MaxNode\n  Min1: [3, 5]\n  Minnie: [2, 9]",
        'A\n  MIN Random: [3, 5]\n  "value": 4',
        "CHANCE\n  roll 1: 3\n  roll 2: 5",
        "MAX start\n  CHANCE coin: [1, 2]\n  MIN ghost\n    MIN pinky: [3, 5]",
        "A\n  h: 3\n  i: 4\n  J: [1, 2]",
        "A\n  [3, 5]\n  [2, 9]",
        "A\n  p = 3\n  q = 4",
        "CHANCE\n  p = 3\n  q = 4",
    ],
    ids=str,
)
def test_ordinary_input_is_read_in_silence(spec):
    tree = Tree(spec)
    assert Tree(tree.to_outline()) == tree


REFUSED = [
    ("Node(children=[Leaf(3), Leaf(5)])", "children= is not read"),
    ("Node(0, Node(3), Node(5))", "is 0 the value of this Node, or its first child?"),
    ("tree(0, [tree(3), tree(5)])", "is 0 the value of this tree"),
    ("MinNode(0, Leaf(3), Leaf(5))", "is 0 the value of this MinNode"),
    ("(Node 0 (Leaf 3) (Leaf 5))", "is 0 the value of this Node"),
    ("Node(Leaf(1, 3), Leaf(2, 5))", "Leaf must hold one number"),
    ("N(0, N(3), N(5))", "N is not max, min or chance"),
    ("(n 0 (n 0 3 5) (n 0 2 9))", "n is not max, min or chance"),
    ("max(median(1, 5, 9), 4)", "median is not max, min or chance"),
    ("max(x, 3, 5)", "x at line 1, column 5 is not a number"),
    ("(max (min x 5) (min y 9))", "x at line 1, column 11 is not a number"),
    ("{{INT_MIN, 5}, {INT_MAX, 9}}", "INT_MIN at line 1, column 3 is not a number"),
    ("(max (NA 5) (B 9))", "NA at line 1, column 7 is not a number"),
    ("[MIN_VALUE, [MAX_VALUE, 9]]", "MIN_VALUE at line 1, column 2 is not a number"),
    ("[[x, 5, 4], [y, 9, 1]]", "x at line 1, column 3 is not a number"),
    ("{a: [[x, 5], [y, 4]], b: 3}", "x at line 1, column 7 is not a number"),
    ("((3 5)\n (2 9) ; 2\n)", "does this semicolon start a comment"),
    ("[[3 5] ; 3\n [2 9]]", "does this semicolon start a comment"),
    ("[[3 5]; 3\n [2 9]]", "rows, or comments?"),
    ("[3 5\n 2 9]", "does a new row start"),
    ("A\n  B: 1 500\n  C: 2 500", "is 1 500 one number or two?"),
    ("A\n  B (Gegner): [3, 5]", "( cannot be part of a name"),
    ("A\n  B (3)\n    5", "( cannot be part of a name"),
    ("MAX (chance)\n  3\n  5", "two different kinds"),
    ("MAX: ['min', 3, 5]", "MAX before the colon, and MIN after it"),
    ("A\n  heads (0.9): 10\n  tails (0.1): 0", "Mark it as CHANCE"),
    ("tree:\n  - - 3\n    - 5", "This looks like YAML"),
    ({"kind": "chance", "player": "max", "children": [1, 2]}, "two different kinds"),
    ([(Fraction(1, 4), 12), (Fraction(3, 4), 0)], "is 0.25 a probability or a leaf?"),
    (["chance", (12, Decimal("0.25")), (0, Decimal("0.75"))], "is 0.25 a probability or a leaf?"),
    (("chance", [0.25, 0.75], [8, 4]), "add up to 8.25"),
    ({Fraction(1, 4): 12, Fraction(3, 4): 0}, "Mark it as CHANCE"),
    ({"A": [("B", 1), ("C", 2)], "B": [3, 5]}, "Is this an adjacency dict?"),
    (("A", None, ("B", 2, 5), ("C", 5)), "B differs from the root"),
    ("A -> B\nA -> C\nB -> 3", "C has no children and no value"),
    ("1 -> 2\n1 -> 3\n2 -> 4", "4 has no children and no value"),
    ("A -> B\nB -> A", "a cycle: A, B, A"),
    ("A -> 1\nB -> 2", "B has no parent"),
    ("MAX -> MIN\nMAX -> MIN\nMIN -> 3", "MAX -> MIN is given twice"),
    ("A -> B: 3\nB = 4", "B is 4 elsewhere"),
    ("A -> 3,5", "one number or two?"),
    ("A -> [3, 5]", "its children, or one child?"),
    ("A -> B: 3, 5", "whose leaves are these?"),
    ("digraph { A -> {B C}; B -> 3; C -> 1; {rank=same; B -> C} }", "a move, or only layout?"),
    ("digraph { subgraph cluster_min { A } A -> {3 5} }", "does not say who moves"),
    ("graph TD; A:::opponent --> 3 & 5", "does the class opponent say who moves"),
    ("E(max(3, 5), max(2, 9))", "E is not max, min or chance"),
    ("A\n  Lottery\n    0.9: 10\n    0.1: 0", "mark the node above as CHANCE"),
    ("A: MIN node\n  3", "A kind goes first: 'MIN A'"),
    ("A ->", "a node is missing"),
    ("digraph { A -> B; B [value=3] }", "value=3 is not read"),
    ("digraph { A -> 3 [dir=back] }", "dir=back is not read"),
    ("digraph { A -> 3; A -> 5 [style=invis] }", "style=invis is not read"),
    ('digraph { label="MIN to move"; A -> {3 5} }', "does not say who moves"),
    ("digraph { A [label=<<b>3</b>>] }", "< is not read here"),
    ("digraph { A -> 3", "never closed"),
    ("graph TD\n  subgraph MIN\n  A --> 3\n  end", "with no subgraphs"),
    ("graph TD\n  A <--> B[3]", "this part of the flowchart is not read"),
    ("<max><leaf>3</leaf></max>", "This looks like XML"),
    ("\\Tree [.A 3 5 ]", "This looks like LaTeX"),
    ("((3,5)B,(2,9)C)A;", "This looks like Newick"),
    ("id,parent,value\n1,,\n2,1,3", "This looks like a table"),
    ("A B\nA C\nB 3", "This looks like a list of edges"),
    ("  A\n / \\\n3   5", "This looks like a drawing"),
    ("root = Node(0)\nroot.left = Node(3)", "This looks like a program"),
    ("; a tree\n((3 5) (2 9))", "This looks like code with comments"),
]


@pytest.mark.parametrize(("spec", "cause"), REFUSED, ids=[str(spec) for spec, _ in REFUSED])
def test_refusals(spec, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        Tree(spec)


shapes = st.recursive(st.integers(-9, 9), lambda below: st.lists(below, min_size=1, max_size=3), max_leaves=12)


def edges_of(tree):
    """Each edge from parent to child, by id, and each leaf's value. The ids are the paths."""
    edges, values, waiting = [], {}, [("r", tree)]
    for name, node in waiting:
        for i, child in enumerate(node if isinstance(node, list) else ()):
            edges.append((name, f"{name}{i}"))
            waiting.append((f"{name}{i}", child))
        if not isinstance(node, list):
            values[name] = node
    return edges, values


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(shapes, min_size=1, max_size=3))
def test_any_tree_as_edges(tree):
    edges, values = edges_of(tree)
    for start, edge, leaf, end in [
        ("", "{} -> {}\n", "{} = {}\n", ""),
        ("digraph {\n", "{} -> {};", '{} [label="{}"];', "}"),
        ("graph LR\n", "{}-->{}\n", "{}[{}]\n", ""),
    ]:
        lines = [*(edge.format(*pair) for pair in edges), *(leaf.format(*pair) for pair in values.items())]
        assert Tree(start + "".join(lines) + end).to_list() == tree


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(shapes, min_size=1, max_size=3))
def test_any_tree_from_its_leaves(tree):
    levels, level = [], [tree]
    while any(isinstance(node, list) for node in level):
        levels.append([len(node) if isinstance(node, list) else 0 for node in level])
        level = [child for node in level if isinstance(node, list) for child in node]
    leaves = re.findall(r"-?\d", str(tree))
    assert Tree.from_leaves(" ".join(leaves), levels).to_list() == tree


def test_ragged_leaves():
    assert Tree.from_leaves(range(5), (2, (3, 2))).to_list() == [[0, 1, 2], [3, 4]]
    assert Tree.from_leaves("1 2\n3 4").to_list() == Tree.from_leaves("[1 2\n3 4]").to_list() == [[1, 2], [3, 4]]
    for branching, cause in [
        ([[2], [3]], "depth 1 has 2 nodes"),
        ([[2], [3, 3]], "needs 6 leaves, not 5"),
        ([[2], [3, -1]], "a whole number, 0 or more"),
        ([2, 3, 2], "For a ragged tree, give a list for each level"),
    ]:
        with pytest.raises(ValueError, match=cause):
            Tree.from_leaves(range(5), branching)
