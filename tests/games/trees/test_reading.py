import math
import random
import re

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

import ttt_viz as tv
from ttt_viz import CHANCE, MAX, MIN, LimitError, Tree
from ttt_viz.core.errors import InputError
from ttt_viz.games.named import GAMES, game_named

TREE = [[7, -1], [4, 6]]
FORMS = [
    "[[7, -1], [4, 6]]",
    "((7 -1) (4 6))",
    "'((7 -1)(4 6))",
    "{{7, -1}, {4, 6}}",
    "int[][] leaves = {{7, -1}, {4, 6}};",
    "[7 -1; 4 6]",
    "[[7; -1]; [4; 6]]",
    "# week 3\ngame = [\n  [7, -1],  # (a\n  [4, 6],  // b\n]\n",
    "```json\n[[7,-1],[4,6]]\n```",
    "`[[7,-1],[4,6]]`",
    "\ufeff[[+7,\u00a0−1], [4.0,\u200b 12/2]]",
    "[[7, –1], [.4e1, 6.]]",
    "array([[ 7, -1],\n       [ 4,  6]])",
    "[[np.int64(7), -1], [4, 6]]",
    "max(min(7, -1), min(4, 6))",
    "(max (min 7 -1) (min 4 6))",
    "(R (S (a 7) (b -1)) (T 4 6))",
    "[‘R’, [‘S’, (‘a’, 7), (‘b’, -1)], [“T”, 4, 6]]",
    "('R', [('S', [7, -1]), ('T', [4, 6])])",
    "('R', {'s': [7, -1], 't': [4, 6]})",
    "{'S': [7, 'b'], 'R': ['S', 'T'], 'T': [4, 6], 'b': -1}",
    "{R: {go: S, stay: T}, S: [7, -1], T: [4, 6]}",
    '{"up": {"x": 7, "y": -1}, "down": {"x": 4, "y": 6}}',
    '{"name": "R", "value": null, "children": [{"children": [{"value": 7}, -1]}, [4, 6]]}',
    "R\n  S\n    a: 7\n    b: -1\n  T\n    c = 4\n    d: 6",
    "Max\r\n\t* MIN\r\n\t\t* 7\r\n\t\t* -1\r\n\r\n\t* min\r\n\t\t* 4\r\n\t\t* 6\r\n",
    "- R (max)\n  - S' [MIN]\n    - 7\n    - -1\n  - T min # two\n    1. 4\n    2. 6",
    "R\n├── S\n│   ├── 7\n│   └── -1\n└── T\n    ├── 4\n    └── 6",
    "R:\n  S: [7, -1]\n  T: 4 6",
    "R -> S, T\nS -> 7, -1\nT -> c, 6\nc: 4",
    'digraph { R -> {S T}; S -> 7; S -> -1; T -> c; T -> 6; c [label="4"] }',
    "graph TD\n  R[MAX] -->|go| S\n  R --> T\n  S --> 7 & -1\n  T --> c[4] & 6",
    "Node(MinNode(Leaf(7), Leaf(-1)), MinNode([4, 6]))",
    "△\n  left → ▽: 7, -1\n  right -> [4, 6]",
]

ROUNDS = '''\
# Two ghosts, and a tree that goes on past the depth.
class: "GraphGameTreeTest"
depth: "1"
num_agents: "3"
diagram: """
   s    # it's only "a picture"
  / \\
"""
start_state: "s"
win_states: "W nowhere"
lose_states: ""
successors: """
s West g
s East G
g Stop h
G North h
G South W
h Up far
h Down near
far On beyond
lost On adrift
"""
evaluation: """
G 100.0
W 2.5
far 6.0
near 4.0
"""
'''


@pytest.mark.parametrize("text", FORMS)
def test_forms(text):
    tree = Tree(text)
    assert tree.to_list() == TREE
    assert [node.player for _, node in tree.walk() if node.children] == [MAX, MIN, MIN]


@pytest.mark.parametrize(
    "word", ["inf", "Infinity", "∞", "math.inf", "np.inf", "float('inf')", 'float("Infinity")', r"\infty"]
)
def test_infinities(word):
    for text in (f"[{word}, -{word}]", f"A\n  {word}\n  B: −{word}"):
        assert Tree(text).to_list() == [math.inf, -math.inf]
    assert Tree.from_leaves(f"+{word} -{word}", 2).to_list() == [math.inf, -math.inf]


def test_a_true_minus_is_never_a_bullet():
    assert Tree("A\n  - 5\n  - 3").to_list() == [5, 3]
    with pytest.raises(ValueError, match="line 2, column 3"):
        Tree("A\n  − 5\n  − 3")


@pytest.mark.parametrize(
    "edges",
    [
        ("1/4 ->", "3/4 ->"),
        ("0.25:", "0.75:"),
        ("25% ->", "75% ->"),
        ("heads (0.25) ->", "tails (0.75) ->"),
        ("heads p=0.25 ->", "tails p = 3/4 ->"),
    ],
)
def test_probabilities(edges):
    tree = Tree(f"MAX\n  2.5\n  bet -> CHANCE coin: 1\n    {edges[0]} 12\n    {edges[1]} 0")
    coin = tree.node(["bet"])
    assert (coin.player, coin.name, coin.value, coin.chances) == (CHANCE, "coin", 1, (0.25, 0.75))
    assert (tv.minimax(tree).value, tv.minimax(tree).move) == (3, "bet")


REFUSED = [
    (" \n# nothing\n", "the text is empty"),
    ("[[1, 2],\n [3, 4]", "the bracket at line 1, column 1 is never closed"),
    ("[1, 2]]", "the ] at line 1, column 7 closes nothing"),
    ("[(1, 2], 3]", "the ] at line 1, column 7 does not match the ( at line 1, column 2"),
    ("[1, 2]\n[3, 4]", "line 2, column 1: more follows the end"),
    ("[[], 1]", "line 1, column 2: the first child has no children and no value"),
    ("[1,, 2]", "line 1, column 4: nothing stands before"),
    ("[[1, 1O], 2]", "1O at line 1, column 6 is not a number"),
    ("[[l0, 1], [2, 3]]", "l0 at line 1, column 3 is not a number"),
    ("[x, 1, 2]", "x at line 1, column 2 is not a number"),
    ("(A (B 1 2) (C 3 x))", "x at line 1, column 17 is not a number"),
    ("[1 - 2]", "- at line 1, column 4 is not a number"),
    ("[1, NaN]", "nan cannot be ordered"),
    ("[1, 1/0]", "divides by zero"),
    ("[1, 1e999]", "too large"),
    ("[1,5; 2,5]", "commas and semicolons together"),
    ("(1,5 2,5)", "decimal commas"),
    ("[1,000, 2]", "the end of a larger number"),
    ("['A, 1]", "the quote at line 1, column 2 is never closed"),
    ("['A', [1, 2]]", "its children, or its only child?"),
    ("['1', ['2', 3, 4]]", "a name or a leaf?"),
    ("{'a': 1, 'a': 2}", "a is given twice"),
    ("{'a': 1, 'b'}", "name: value"),
    ("{'R': [1, 2]}", "the root, or the root's only move?"),
    ("{0: [1, 2], 1: [5, 6], 2: [7, 8]}", "is 1 a node or a value?"),
    ("{'R': ['S'], 'S': ['T', 1], 'T': ['S']}", "a cycle: S, T, S"),
    ("{'R': ['S', 'T'], 'T': 1}", "line 1, column 8: S has no children and no value"),
    ("{'R': ['S'], 'S': 1, 'T': 2}", "T has no parent"),
    ("{'R': ['S'], 'S': 1, 'T': ['T']}", "T cannot be reached from R"),
    ("{'a': {'x': 'n/a'}, 'b': 1}", "line 1, column 13: n/a is neither a number nor a key"),
    ("{'value': 1, 'kids': []}", "no field 'kids'"),
    ("['chance', (8, 0.25), (2, 0.75)]", "is 0.25 a probability or a leaf?"),
    ("[[(0.5, 8), (0.5, 2)], 3]", "line 1, column 2: is 0.5 a probability or a leaf?"),
    ("[[(8, 0.1), (2, 0.9)], 3]", "is 0.1 a probability or a leaf?"),
    ("Node(0, [Node(3), Node(5)])", "is 0 the value of this Node, or its first child?"),
    ("A\n  3 12 8", "write a row as 'B: [3, 5]'"),
    ("tree.txt", "Tree.load"),
    ("Week 3\nA\n  1", "line 2, column 1: a second root"),
    ("A\n    1\n  2", "line 3, column 3: the indentation matches no line above"),
    ("A\n  1\n    2", "can have no children"),
    ("A\n  - 1\n  2", "a bullet or a minus sign?"),
    ("A\n  - 1\n  -2", "a bullet or a minus sign?"),
    ("A\n  B 3", "Put a colon before a value"),
    ("A\n  B: 3,5", "one number or two?"),
    ("A\n  B: l2", "l2 at line 2, column 6 is not a number"),
    ("A\n  x -> 1\n  x -> 2", "A has two moves called x"),
    ("A\n  0.5 -> 1\n  0.5 -> 2", "Mark it as CHANCE"),
    ("chance\n  0.33 -> 1\n  0.66 -> 2", "add up to 0.99"),
    ("chance\n  1 -> 1\n  2", "only some of its moves"),
    ("chance\n  0,5 -> 1\n  0,5 -> 2", "decimal comma"),
    ("A\n  same as B", "there is no node B"),
    ("A\n  B: 1\n  B: 2\n  same as B", "2 nodes are called B"),
    ("A\n  B\n    same as A", "a cycle: A, B, A"),
    (ROUNDS.replace("near 4.0", ""), "line 19, column 1: the search stops at near, which has no value"),
    (ROUNDS.replace("W nowhere", ""), "W has no successors"),
    (ROUNDS.replace("g Stop h", "g h"), "line 15, column 1: each line of successors"),
    (ROUNDS.replace('depth: "1"', ""), "has no depth"),
    (ROUNDS.replace("2.5", "2,5"), "2,5 at line 25, column 3 is not a number"),
    (ROUNDS[:-5], "line 23, column 1: expected"),
    ("3 12 8\n2 4 6", "use Tree.from_leaves"),
    ("X.O/.X./...", "or a game such as tv.TicTacToe("),
]


@pytest.mark.parametrize(("text", "cause"), REFUSED, ids=[cause for _, cause in REFUSED])
def test_refusals(text, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        Tree(text)


@pytest.mark.parametrize(
    "text",
    ["tree.txt", "pegs", "3 12 8", "B", "median(1, 5)", "['median', 1, 5]", "[[(1, 2), (3, 4)]]", "MAX: [1, 2]"],
)
def test_advice_for_python_is_kept_apart_from_the_cause(text, tmp_path):
    (tmp_path / "t").write_text(text)
    with pytest.raises(InputError) as caught:
        Tree.load(tmp_path / "t", root="min")
    assert caught.value.remedies
    assert not re.search(r"\w=|tv\.|Tree\.", caught.value.message(lambda option: None))


@pytest.mark.parametrize("text", ["EXP\n  1\n  3", "avg(1, 3)", "max(expectation(1, 3), 0)", "['Average', 1, 3]"])
def test_other_words_for_chance_are_not_taken_for_names(text):
    assert tv.minimax(text).value == 2


@pytest.mark.parametrize("call", [tv.alphabeta, tv.play, tv.practice])
def test_the_name_of_a_game_is_not_taken_for_a_tree(call):
    for text in (*GAMES, "Tic-Tac-Toe", "Connect Four", "tv.Pegs()", "connect4:4453"):
        game = game_named(re.sub(r"tv\.|[ ()]", "", text))
        with pytest.raises(ValueError, match=re.escape(f"Write tv.{type(game).__name__}()")):
            call(text)
    assert Tree("pegs: 4").to_list() == 4


def test_fractions_in_plain_lists_are_leaves():
    assert Tree("[[0.5, 8], [0.5, 2]]").to_list() == Tree(((0.5, 8), (0.5, 2))).to_list() == [[0.5, 8], [0.5, 2]]


def test_a_drawing_in_ascii():
    assert Tree("A\n|-- B\n|   |-- 7\n|   `-- -1\n`-- C\n    +-- 4\n    \\-- 6").to_list() == TREE


def test_a_cs188_test():
    tree = Tree(ROUNDS)
    trace = tv.alphabeta(tree, prune_ties=False)
    assert tree.to_list() == [[[6, 4]], [[6, 4], 2.5]]
    assert (trace.value, trace.move) == (4, "West")
    assert [node.name for node in trace.nodes] == ["s", "g", "h", "far", "near", "G", "h", "far", "near", "W"]
    assert tv.expectimax(tree).value == 5
    assert tv.minimax(tree, cache=True).stats.hits == 1
    assert tree.evaluate(tree.node(["East"])) == 100
    assert Tree(tree.to_outline()) == tree


def test_accents_may_be_composed_or_not():
    assert Tree("{'R': ['Zoe\u0308', 2], 'Zo\u00eb': 1}").to_outline() == "MAX R\n  Zoë: 1\n  2\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_files(tmp_path, encoding, newline):
    for text in (ROUNDS, "Zoë\n\n  “a: b”: 1\n  2\n"):
        (tmp_path / "tree").write_bytes(text.replace("\n", newline).encode(encoding))
        assert Tree.load(tmp_path / "tree") == Tree(text)


@pytest.mark.parametrize(
    ("content", "error", "cause"),
    [
        (None, ValueError, "cannot read"),
        (b"PK\x03\x04\x00\x00\x81", ValueError, "not plain text"),
        (b"[1, x]", ValueError, "tree.txt: x at line 1, column 5"),
        (b" " * 5_000_001, LimitError, "longer than 5 MB"),
    ],
    ids=["missing", "binary", "wrong", "large"],
)
def test_bad_files(tmp_path, content, error, cause):
    if content is not None:
        (tmp_path / "tree.txt").write_bytes(content)
    with pytest.raises(error, match=cause):
        Tree.load(tmp_path / "tree.txt")


AWKWARD = [
    "max",
    "Min",
    "inf",
    "3",
    "0.5",
    "a b",
    "a: b",
    "->",
    "#",
    "“x”",
    "same as A",
    "- 1",
    "\\",
    "ſ",
    "e\u0308",
    "\u2126",
    "A",
]
names = st.none() | st.sampled_from(AWKWARD) | st.text(min_size=1, max_size=4)
values = st.integers(-99, 99) | st.floats(allow_nan=False) | st.sampled_from([1 / 3, -2 / 7])


@st.composite
def records(draw, depth=3):
    children = draw(st.lists(records(depth - 1), max_size=3)) if depth else []
    kind = draw(st.sampled_from([None, "max", "min", "chance"]))
    labels = draw(st.lists(names, min_size=len(children), max_size=len(children)))
    weights = [draw(st.integers(1, 5)) for _ in children] if kind == "chance" and draw(st.booleans()) else []
    for i, child in enumerate(children):
        child["move"] = None if labels[i] in labels[:i] else labels[i]
        child["probability"] = weights[i] / sum(weights) if weights else None
    value = draw(st.none() | values if children else values)
    return {"name": draw(names), "kind": kind, "value": value, "children": children}


@st.composite
def graphs(draw):
    size = draw(st.integers(2, 7))
    graph = {f"n{size}": draw(values)}
    for i in reversed(range(size)):
        others = st.lists(st.integers(i + 1, size).map("n{}".format) | st.integers(0, 9), max_size=2)
        graph[f"n{i}"] = [*draw(others), f"n{i + 1}"]
    return graph


def everything(tree):
    """All that a search can see of the tree, found without the writer."""
    first = {}
    return [
        (
            path,
            node.children and node.player,
            node.name,
            node.value,
            node.chances,
            first.setdefault(node, path),
        )
        for path, node in tree.walk()
    ]


@pytest.mark.parametrize("examples", [60, pytest.param(600, marks=pytest.mark.slow)])
def test_what_is_written_is_read_back(examples):
    @settings(max_examples=examples, derandomize=True, deadline=None)
    @given(records() | graphs(), st.sampled_from(["max", "solo"]))
    def check(spec, root):
        try:
            tree = Tree(spec, root)
        except ValueError:  # Such as a node called Min, with no kind, on MAX's level.
            reject()
        assert everything(Tree(tree.to_outline())) == everything(tree)
        assert Tree(str(tree.to_list())).to_list() == tree.to_list()

    check()


DAMAGE = [*"[](){},;:#\"'-=>%/\\. \t\n01e?é−\0²٣", "->", "", "nan", "max", "same as "]


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 10))])
def test_damaged_text_is_a_tree_or_a_clear_refusal(seed):
    rng = random.Random(seed)
    texts = [*FORMS, ROUNDS, Tree(ROUNDS).to_outline(), "chance\n  a (1/4) -> 1\n  75%: 2"]
    for _ in range(2_000):
        text = rng.choice(texts)
        for _ in range(rng.randint(1, 3)):
            at = rng.randint(0, len(text))
            insert = rng.choice(DAMAGE) if rng.random() < 0.8 else chr(rng.randrange(0x3000))
            text = text[:at] + insert + text[at + rng.randint(0, 4) :]
        check_tree_or_clear_refusal(text)


def check_tree_or_clear_refusal(text):
    try:
        tree = Tree(text)
    except ValueError as error:
        assert type(error) in (ValueError, InputError)
        assert re.search(r"line \d+, column \d+|the text is empty|test has no|graph has no|does the class", str(error))
    else:
        assert everything(Tree(tree.to_outline())) == everything(tree)
