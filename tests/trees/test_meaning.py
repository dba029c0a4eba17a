"""A tree is read as it was meant, or with one warning that says how it was read, or it is refused."""

import re
import warnings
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


WARNED = [
    ('[[3, 12, 8], ["?", 4, 6]]', [[3, 12, 8], [4, 6]], "'?' is read as a name"),
    ([["NA", 5, 4], ["NA", 9, 1]], [[5, 4], [9, 1]], "'NA' is read as a name"),
    ([[3, 12], ["x", 4]], [[3, 12], 4], "'x' is read as a name"),
    ("[[3,5, 2,5], [1,5, 4]]", [[3, 5, 2, 5], [1, 5, 4]], "3,5 is read as two numbers"),
    ("[A [B [3] [5]] [C [2] [9]]]", [[[3], [5]], [[2], [9]]], "[3] is read as a node with one leaf"),
    ("# MIN moves first\n[[3, 5], [2, 9]]", [[3, 5], [2, 9]], "pass root='min'"),
    ("[[3, 5], [2, 9]]  // the root is a minimizer", [[3, 5], [2, 9]], "pass root='min'"),
    ("min_tree = [[3, 5], [2, 9]]", [[3, 5], [2, 9]], "the name min_tree is not read"),
    ("MIN, A\n  B: [3, 5]\n  C: [2, 9]", [[3, 5], [2, 9]], "its node is MAX by its level. To make it MIN"),
    ("MAX\n  Random: [3, 5]\n  4", [[3, 5], 4], "To make it CHANCE"),
    (["MinNode", 3, 5], [3, 5], "'MinNode' is read as a name"),
    ({"min1": ["a", "b"], "a": 3, "b": 5}, [3, 5], "'min1' is read as a name"),
    ({"safe": 4, "coin": [10, 0]}, [4, [10, 0]], "'coin' is read as a move"),
    (["median", 1, 5, 9], [1, 5, 9], "To make it a rule"),
    ("根节点为极小层：［［2，7］，［9，5］］", [[2, 7], [9, 5]], "To make it MIN"),
    ("Der zweite Spieler beginnt: [[2, 7], [9, 5]]", [[2, 7], [9, 5]], "says nothing of who moves"),
    ("A\n  B\n    [3, 5]\n  4", [[[3, 5]], 4], "this list is read as one more node"),
    ("A\n  v = 3\n  B: [3, 5]", [3, [3, 5]], "'v' is read as a node"),
    ("A\n  B\n    3\n    5\n    min = 3\n  4", [[3, 5, 3], 4], "'MIN' is read as a node"),
    ("A  # MIN\n  B: [3, 5]\n  4", [[3, 5], 4], "comments are not read, so this node is MAX"),
    ("# A is MIN\nA -> B, 4\nB -> 3, 5", [[3, 5], 4], "comments are not read, so this node is MAX"),
    ("[\n  [3, 5],  # chance\n  4,\n]", [[3, 5], 4], "To make it CHANCE"),
    ("CHANCE\n  10  # p = 0.9\n  0  # p = 0.1", [10, 0], "these chances are equal"),
    ("A\n  Take a chance: [0, 10]\n  4", [[0, 10], 4], "is read as a chance node"),
    ("A\n  Min bet: [0, 2]\n  Max bet: [1, 5]", [[0, 2], [1, 5]], "so MAX moves twice"),
    ("🔻 A\n  B: [3, 5]\n  4", [[3, 5], 4], "To make it MIN"),
    ("Game tree\n  A\n    3\n    5", [[3, 5]], "If it is a title"),
    ("A:\n  children: [3, 5]", [[3, 5]], "'children' is read as a node"),
    ("A\n  value: 0\n  B: 3", [0, 3], "'value' is read as a node"),
    ({"id": 1, "kids": [3, 5]}, [1, [3, 5]], "'id' is read as a move"),
    ({"k": 1, "c": [{"k": 2, "c": [3]}]}, [1, [[2, [3]]]], "'c' is read as a move"),
    ([{"min": [3, 5]}, {"min": [2, 9]}], [[[3, 5]], [[2, 9]]], "the only move of a node of its own"),
    (("A", 0, ("B", 3), ("C", 5)), [0, 3, 5], "0 is read as a leaf"),
    (("A", 4, [3, 5]), [4, [3, 5]], "4 is read as a leaf"),
    ([7, [8, [3], [5]], [6, [2], [9]]], [7, [8, [3], [5]], [6, [2], [9]]], "7 is read as a leaf"),
    ("(3 (3 3 5) (2 2 9))", [3, [3, 3, 5], [2, 2, 9]], "3 is read as a leaf"),
    (["chance", (25, 8), (75, 4)], [[25, 8], [75, 4]], "(25, 8) is read as a node with two children"),
    (["chance", [25, 8], [75, 4]], [[25, 8], [75, 4]], "(25, 8) is read as a node with two children"),
    (["chance", (8, 1), (2, 0)], [[8, 1], [2, 0]], "(8, 1) is read as a node with two children"),
    (("chance", [0.25, 0.25, 0.5], [8, 4, 2]), [[0.25, 0.25, 0.5], [8, 4, 2]], "0.25, 0.25, 0.5 are read as values"),
    (["chance", 0.25, 8, 0.75, 4], [0.25, 8, 0.75, 4], "0.25, 0.75 are read as values"),
    (["chance", ("h", 0.9, 8), ("t", 0.1, 4)], [[0.9, 8], [0.1, 4]], "0.9, 0.1 are read as values"),
    (("chance", {8: 0.25, 4: 0.75}), [0.25, 0.75], "0.25, 0.75 are read as values"),
    (("chance", {25: 8, 75: 4}), [8, 4], "'25' is read as a name, and not as a probability"),
    ("CHANCE\n  heads 0.9: 8\n  tails 0.1: 4", [8, 4], "'heads 0.9' is read as a name"),
    ("CHANCE\n  heads: 0.9\n    8\n  tails: 0.1\n    4", [[8], [4]], "0.9, 0.1 are read as values"),
    ("graph TD\n  A[A] --> B((B)) & 4\n  B --> 3 & 5", [[3, 5], 4], "the shape of B is not read"),
]


@pytest.mark.parametrize(("spec", "tree", "how"), WARNED, ids=[str(case[0]) for case in WARNED])
def test_a_doubtful_form_keeps_its_meaning_with_one_warning(spec, tree, how):
    with pytest.warns(UserWarning, match=re.escape(how)) as caught:
        read = Tree(spec)
    assert (read.to_list(), len(caught), caught[0].filename) == (tree, 1, __file__)
    assert Tree(read.to_outline()) == read  # What was read can be said without a warning.


@pytest.mark.parametrize(
    "call",
    [
        tv.alphabeta,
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
def test_every_way_in_warns_once(call):
    with pytest.warns(UserWarning, match="is read as a name") as caught:
        call([[3, 12, 8], ["?", 4, 6]])
    assert [warning.filename for warning in caught] == [__file__]


def test_a_warning_names_the_file(tmp_path):
    (tmp_path / "t.txt").write_text("A\n  Random: [3, 5]\n  4")
    with pytest.warns(UserWarning, match=r"t\.txt: line 2, column 3: 'Random'"):
        Tree.load(tmp_path / "t.txt")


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
        [4, ["B", 3, 5], [1, 2]],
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
def test_ordinary_input_gets_no_warning(spec):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        Tree(spec)
    assert caught == []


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
    ("A -> 1\nB -> 2", "neither A nor B has a parent"),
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
    ("; a tree\n((3 5) (2 9))", "This looks like Lisp with comments"),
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
        ([[2], [3]], "there are 2 nodes at depth 1"),
        ([[2], [3, 3]], "needs 6 leaves, not 5"),
        ([[2], [3, -1]], "a whole number, 0 or more"),
        ([2, 3, 2], "For a ragged tree, give a list for each level"),
    ]:
        with pytest.raises(ValueError, match=cause):
            Tree.from_leaves(range(5), branching)
