"""The statements that are picked for a widget give what the whole notebook gives. Running it all is the oracle."""

import ast
from random import Random

import pytest

from tests.publish.checks import sample_or_all
from ttt_viz.publish.live.inside.running import IGNORED, Ignored
from ttt_viz.publish.live.recipes import NoRecipe, Recipes

TV = "import ttt_viz as tv"
CHART = "tv.charts.node_counts(game)"


def recipe_of(*cells):
    recipes = Recipes()
    for number, source in enumerate(cells, 1):
        recipes.add(number, source)
    return recipes.recipe()


def displayed(statements):
    shown = []
    names = {"display": lambda thing: shown.append(repr(thing)), "__name__": "__main__"}
    for statement in statements:
        exec(statement, names)
    return shown[-1]


def assert_agrees(*cells):
    assert displayed(recipe_of(*cells).statements) == displayed([*cells[:-1], f"display(({cells[-1]}))"]), cells


@pytest.mark.parametrize(
    "cells",
    [
        ["w = {'a': 1}", "w['a'] = 2", "w"],
        ["w = [1]", "v = w", "v.append(2)", "w"],
        ["w = [1]", "v = w", "w += [2]", "v"],
        ["grid = [[1], [2]]", "row = grid[0]", "row[0] = 9", "grid"],
        ["row = [1]", "grid = [row]", "for each in grid:\n    each.append(3)", "row"],
        ["grid = [[1], [2]]", "[row.append(0) for row in grid]", "grid"],
        ["def f(): return W", "W = 1", "W = 2", "f()"],
        ["W = 1", "def f(): return W", "x = f()", "W = 2", "x, f()"],
        ["def setup():\n    global W\n    W = 5", "W = 1", "setup()", "W"],
        ["W = []", "def add(x): W.append(x)", "def twice(): add(1), add(2)", "twice()", "W"],
        ["def fill(board): board[0] = 'X'", "b = [' ']", "fill(b)", "b"],
        ["class G:\n    n = 1\n    def grow(self): self.n += 1", "g = G()", "g.grow()", "g.n"],
        ["class G: n = 1", "g = G()", "G.n = 2", "g.n"],
        ["class G: n = 1", "setattr(G, 'n', 3)", "G.n"],
        ["n = 4", "class G:\n    n = n", "n = 5", "G.n"],
        ["R = []", "def register(f):\n    R.append(f.__name__)\n    return f", "@register\ndef a(): pass", "R"],
        ["import random", "random.seed(1)", "x = random.random()", "random.random()"],
        ["import random\nrandom.seed(1)", "def roll(): return random.random()", "roll()", "roll()"],
        ["from random import seed, shuffle", "seed(2)", "leaves = [*range(9)]", "shuffle(leaves)", "leaves"],
        ["from random import Random", "rng = Random(1)", "rng.random()", "rng.random()"],
        ["import heapq", "h = [3]", "heapq.heappush(h, 1)", "h"],
        ["it = iter(range(9))", "next(it)", "next(it)"],
        ["x = 1", "if False:\n    x = 2", "x"],
        ["x = 1", "x += 1", "x"],
        ["x = 1", "print(x := 7)", "x"],
        ["from math import *", "pi"],
        ["d = {1: 2, 3: 4}", "del d[1]", "d"],
        ["from dataclasses import dataclass", "@dataclass\nclass S:\n    n: int = 2", "S()"],
        [TV, "e = tv.explore([[1, 2], [3, 4]])", "e.change(algorithm='minimax')", "e"],
        [TV, "w = [[1, 2], [3, 4]]", "def make(): return tv.Tree(w)", "w[0][0] = 7", "make()"],
    ],
    ids=lambda cells: "; ".join(cells)[:60],
)
def test_whatever_made_or_changed_a_value_is_kept(cells):
    assert_agrees(*cells)


FORMS = [
    "{a} = [{n}]", "{a} = {b}", "{a} = [{b}, {n}]", "{a} = list({b})", "{a}.append({n})", "{a}.append({b})",
    "{a} += [{n}]", "{a} = {b} + [{n}]", "{a}[0] = {n}", "push({a})", "{a} = first({b})", "first({a}).append({n})",
    "def f(): {a}.append({n})", "def f(): return len({a})", "f()", "{a} = [f()]", "{a}, {b} = {b}, {a}",
    "for x in [{a}, {b}]: x.append({n})", "if len({a}) > 1: {b} = {a}", "{a} = {a}.copy()",
]  # fmt: skip


@sample_or_all
def test_random_notebooks(thorough):
    start = ["a = [0]", "b = [1]", "c = [2]", "def push(x): x.append(0)", "def f(): pass"]
    start += ["def first(x): return x[0] if isinstance(x[0], list) else x"]
    rng, left_out, notebooks = Random(0), 0, 1000 if thorough else 60
    for _ in range(notebooks):
        cells = [rng.choice(FORMS).format(a=rng.choice("abc"), b=rng.choice("abc"), n=n) for n in range(7)]
        assert_agrees(*start, *cells, "a")
        left_out += len(start) + len(cells) + 1 - len(recipe_of(*start, *cells, "a").statements)
    assert left_out > 2 * notebooks


@pytest.mark.parametrize(
    "other",
    [
        CHART,
        "import numpy as np, matplotlib.pyplot as plt\nplt.plot(np.arange(len(game.actions(game.initial))))",
        "rows = []\nfor d in (1, 2):\n    rows.append(tv.charts.by_ply(tv.minimax(game, depth=d)))",
        "import matplotlib.pyplot as plt\ndef show(g):\n    xs = []\n    xs.append(1)\n    plt.plot(xs)\nshow(game)",
        "trace = tv.alphabeta(game)\ntrace.save('a.pdf')",
        "%matplotlib inline\n!pip install chess",
        "def the_solution(game):\n    return 42",
        "this is not Python (",
    ],
)
def test_what_the_widget_does_not_need_is_left_out(other):
    recipe = recipe_of(
        "import numpy, ttt_viz as tv\nimport chess\ngame = chess.Board()",
        "game = tv.TicTacToe()",
        other,
        "tv.play(game)",
    )
    assert recipe.statements == [TV, "game = tv.TicTacToe()", "display(tv.play(game))"]
    assert (recipe.cells, recipe.shown_from) == ([1, 2, 4], 2)


@pytest.mark.parametrize(
    ("cells", "reason"),
    [
        (["import chess", "tv.play(chess.Board())"], "cell 3 needs chess, which the browser lacks"),
        (["import numpy as np", "def h(s): return np.sum(s)", "tv.play(evaluate=h)"], "cell 3 needs numpy"),
        (["from mygame import Game", "tv.play(Game())"], "needs mygame"),
        (["t = tv.Tree.load('exam.txt')", "tv.explore(t)"], r"cell 2 reads a file with load\(\)"),
        (["t = open('exam.txt').read()", "tv.explore(t)"], "reads a file"),
        (["t = !cat exam.txt", "tv.explore(t[0])"], "needs IPython"),
        (["%run games.py", "tv.play(Nim())"], "needs Nim, which no cell above it defines"),
        (["n = 5", "%run more.py", "tv.explore([n, 2])"], "cell 3 may change what it needs, with %run"),
        (["w = tv.play()"], "no line of its cell is seen to display it"),
    ],
)
def test_what_the_browser_lacks_is_named(cells, reason):
    with pytest.raises(NoRecipe, match=reason):
        recipe_of(TV, *cells)


@pytest.mark.parametrize(
    "cells",
    [
        [f"try:\n    {TV}\nexcept ImportError:\n    !pip install .\n    {TV}", "tv.play()"],
        [TV, "%%time\ngame = tv.TicTacToe()", "tv.play(game)"],
        [TV, "game = tv.Pegs()", "%%capture\ngame = tv.TicTacToe()", "tv.play(game)"],
        [TV, "game = tv.TicTacToe()", f"display({CHART}); display(tv.play(game))"],
        [TV, "from IPython.display import Markdown", "display(Markdown('Try it')); display(tv.play())"],
        [TV, "import matplotlib.pyplot as p", "def h(s): return p.plot", "tv.play(evaluate=h)"],
        [TV, "import numpy\nside = numpy.zeros(3)", "for side in ['O']:\n    pass", "tv.play(engine=side)"],
        [TV, "%time game = tv.TicTacToe()", "tv.play(game)"],
        [TV, "from IPython.display import HTML, display", "w = tv.play()\ndisplay(w);"],
        [TV, "from IPython.display import display", "def show(): display(tv.play())", "show()"],
        ["from ttt_viz import play, TicTacToe", "for _ in range(2):\n    display(play(TicTacToe()))"],
    ],
)
def test_the_ways_of_notebooks(cells):
    statements, shown = recipe_of(*cells).statements, []
    exec(compile(ast.parse("\n".join(statements)), "<recipe>", "exec"), {"display": shown.append, IGNORED: Ignored()})
    assert "matplotlib" not in "".join(statements)
    assert "<Play tic-tac-toe, the engine plays O>" in map(repr, shown)
