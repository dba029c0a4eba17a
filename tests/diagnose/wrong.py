"""Searches with one mistake each. Every mistake is written in at least two unlike styles.

Most are a correct program with one line changed, which is how the mistakes come about.
"""

import linecache

PAIRED = """
def max_value(game, state, alpha, beta):
    if game.is_terminal(state):
        return game.utility(state)
    v = -inf
    for move in game.actions(state):
        score = min_value(game, game.result(state, move), alpha, beta)
        v = max(v, score)
        if v >= beta:
            return v
        alpha = max(alpha, v)
    return v

def min_value(game, state, alpha, beta):
    if game.is_terminal(state):
        return game.utility(state)
    v = +inf
    for move in game.actions(state):
        score = max_value(game, game.result(state, move), alpha, beta)
        v = min(v, score)
        if v <= alpha:
            return v
        beta = min(beta, v)
    return v

def search(game):
    return max_value(game, game.initial, -inf, inf)
"""

ROOT_LOOP = (
    PAIRED.partition("def search")[0]
    + """def search(game):
    top, choice = -inf, None
    for action in game.actions(game.initial):
        found = min_value(game, game.result(game.initial, action), top, inf)
        if found > top:
            top, choice = found, action
    return choice
"""
)

NEGAMAX = """
def search(game):
    def negamax(node, a, b, color):
        if game.terminal_test(node):
            return color * game.utility(node), None
        best, best_move = -9999, None
        for move in game.actions(node):
            child = game.result(node, move)
            score = -negamax(child, -b, -a, -color)[0]
            if score > best:
                best, best_move = score, move
            a = max(a, score)
            if a >= b: break
        return best, best_move
    return negamax(game.initial, -9999, 9999, 1)
"""

LISTS = """
def alphabeta(node, alpha, beta, maximizing):
    if isinstance(node, int):
        return node
    if maximizing:
        best = -inf
        for child in node:
            value = alphabeta(child, alpha, beta, False)
            best = max(best, value)
            alpha = max(alpha, value)
            if beta <= alpha: break  # high
        return best
    best = +inf
    for child in node:
        value = alphabeta(child, alpha, beta, True)
        best = min(best, value)
        beta = min(beta, value)
        if beta <= alpha: break  # low
    return best

search = lambda tree: alphabeta(tree, -inf, inf, True)
"""

LISTS_INDEX = (
    LISTS.partition("search =")[0]
    + """def search(tree):
    scores = []
    for subtree in tree:
        scores.append(alphabeta(subtree, max(scores, default=-inf), inf, False))
    return scores.index(max(scores))
"""
)

FAIL_HARD = """
class Engine:
    def __init__(self, game):
        self.game = game

    def think(self, position, lo, hi, side):
        if self.game.is_terminal(position):
            return side * self.game.utility(position)
        for move in self.game.actions(position):
            score = -self.think(self.game.result(position, move), -hi, -lo, -side)
            if score >= hi:
                return hi
            if score > lo:
                lo = score
        return lo

def search(game):
    return Engine(game).think(game.initial, -inf, inf, 1)
"""

BOARD = """
def search(board, alpha=-inf, beta=inf):
    if board.is_game_over():
        return board.scoring()
    for move in board.legal_moves:
        board.push(move)
        alpha = max(alpha, -search(board, -beta, -alpha))
        board.pop()
        if alpha >= beta: break
    return alpha
"""

DEPTH = """
def search(game, depth):
    def value(state, left, alpha, beta, sign):
        if game.is_terminal(state): return sign * game.utility(state)
        if left == 0: return sign * game.evaluate(state)
        best = -inf
        for move in game.actions(state):
            best = max(best, -value(game.result(state, move), left - 1, -beta, -max(alpha, best), -sign))
            if best >= beta: break
        return best
    return value(game.initial, depth, -inf, inf, 1)
"""

DEPTH_MINIMAX = """
def minimax(game, state, ply, limit):
    if game.is_terminal(state):
        return game.utility(state)
    elif ply >= limit:
        return game.evaluate(state)
    scores = [minimax(game, game.result(state, m), ply + 1, limit) for m in game.actions(state)]
    return min(scores) if ply % 2 else max(scores)

def search(game, depth):
    root = game.initial
    return max(game.actions(root), key=lambda m: minimax(game, game.result(root, m), 1, depth))
"""

GLOBALS = """
alpha, beta = -inf, inf

def prune(tree, level=0):
    global alpha, beta
    if type(tree) is int:
        return tree
    results = []
    for branch in tree:
        results.append(prune(branch, level + 1))
        if level % 2 == 0:
            alpha = max(alpha, results[-1])
        else:
            beta = min(beta, results[-1])
        if alpha >= beta:
            break
    return min(results) if level % 2 else max(results)

search = prune
"""

ATTRIBUTES = """
class Searcher:
    def __init__(self):
        self.alpha, self.beta = -inf, inf

    def high(self, game, state):
        if game.is_terminal(state):
            return game.utility(state)
        v = -inf
        for move in game.actions(state):
            v = max(v, self.low(game, game.result(state, move)))
            if v > self.beta:
                return v
            self.alpha = max(self.alpha, v)
        return v

    def low(self, game, state):
        if game.is_terminal(state):
            return game.utility(state)
        v = inf
        for move in game.actions(state):
            v = min(v, self.high(game, game.result(state, move)))
            if v < self.alpha:
                return v
            self.beta = min(self.beta, v)
        return v

searcher = Searcher()
search = lambda game: searcher.high(game, game.initial)
"""

PASSED_UP = """
def visit(game, state, alpha, beta, maximise):
    if game.is_terminal(state):
        return game.utility(state), alpha, beta
    best = -inf if maximise else inf
    for move in game.actions(state):
        value, alpha, beta = visit(game, game.result(state, move), alpha, beta, not maximise)
        if maximise:
            best, alpha = max(best, value), max(alpha, value)
        else:
            best, beta = min(best, value), min(beta, value)
        if alpha >= beta:
            break
    return best, alpha, beta

def search(game):
    return visit(game, game.initial, -inf, inf, True)[0]
"""


def program(source, *changes):
    """The `search` of this source after each change (old, new)."""
    for old, new in changes:
        assert old in source, old
        source = source.replace(old, new)
    names = {"inf": float("inf"), "__name__": "student"}
    exec(compiled(source), names)
    return names["search"]


def compiled(source):
    """Its code, with its lines where inspect looks."""
    filename = f"<student {abs(hash(source))}>"
    linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)
    return compile(source, filename, "exec")


def asks_for(test):
    """Minimax, with this test for MAX's turn."""
    return program(f"""
import ttt_viz as tv

def search(game):
    def value(state):
        if game.is_terminal(state):
            return game.utility(state)
        choose = max if game.to_move(state) {test} else min
        return choose(value(game.result(state, move)) for move in game.actions(state))
    return value(game.initial)
""")


UPDATE = "            if score > best:\n                best, best_move = score, move\n"
CUT = "            a = max(a, score)\n            if a >= b: break\n"
OVER = "        if game.is_terminal(state): return sign * game.utility(state)\n"
LIMIT = "        if left == 0: return sign * game.evaluate(state)\n"
MINIMAX = {"algorithm": "minimax", "depth": 2}

# The mistake's name, the problem, the program, and the options of check.
WRONG = [
    (
        "cutoff before update",
        "wrong value",
        program(
            PAIRED,
            (
                "v = max(v, score)\n        if v >= beta:\n            return v",
                "if score >= beta:\n            break\n        v = max(v, score)",
            ),
            (
                "v = min(v, score)\n        if v <= alpha:\n            return v",
                "if score <= alpha:\n            break\n        v = min(v, score)",
            ),
        ),
    ),
    ("cutoff before update", "wrong value", program(NEGAMAX, (UPDATE + CUT, CUT + UPDATE))),
    ("cutoff before update", "wrong value", program(FAIL_HARD, ("return hi", "break"))),
    ("tied bound at the root", "wrong move", program(ROOT_LOOP, ("found > top", "found >= top"))),
    ("tied bound at the root", "wrong move", program(NEGAMAX, ("score > best", "score >= best"))),
    (
        "tied bound at the root",
        "wrong move",
        program(LISTS_INDEX, ("scores.index(max(scores))", "max((s, i) for i, s in enumerate(scores))[1]")),
    ),
    ("shared window", "wrong value", program(GLOBALS)),
    ("shared window", "wrong value", program(ATTRIBUTES)),
    ("shared window", "wrong value", program(PASSED_UP)),
    ("window reset at the root", "prunes too little", program(ROOT_LOOP, ("top, inf)", "-inf, inf)"))),
    ("window reset at the root", "prunes too little", program(LISTS_INDEX, ("max(scores, default=-inf)", "-inf"))),
    ("missing cutoff", "prunes too little", program(PAIRED, ("if v >= beta", "if False"))),
    ("missing cutoff", "prunes too little", program(LISTS, ("if beta <= alpha: break  # low", ""))),
    ("no pruning", "prunes too little", program(NEGAMAX, ("a = max(a, score)", "pass"))),
    ("no pruning", "prunes too little", program(BOARD, ("-beta, -alpha", ""))),
    ("window not passed down", "prunes too little", program(NEGAMAX, ("-b, -a,", "-9999, -best,"))),
    ("window not passed down", "prunes too little", program(PAIRED, ("max(alpha, v)", "v"), ("min(beta, v)", "v"))),
    (
        "MAX and MIN swapped",
        "wrong value",
        program(PAIRED, ("return max_value(game, game.i", "return min_value(game, game.i")),
    ),
    ("MAX and MIN swapped", "wrong value", program(LISTS, ("inf, True)", "inf, False)"))),
    ("players do not alternate", "wrong value", program(LISTS, ("beta, False)", "beta, True)"))),
    ("α and β swapped", "wrong value", program(LISTS, ("child, alpha, beta", "child, beta, alpha"))),
    ("α and β swapped", "wrong value", program(FAIL_HARD, ("-hi, -lo", "-lo, -hi"))),
    ("negamax sign lost", "wrong value", program(NEGAMAX, ("color * game", "game"))),
    ("negamax sign lost", "wrong value", program(FAIL_HARD, ("-self.think", "self.think"))),
    ("negamax sign lost", "wrong value", program(BOARD, ("-beta, -alpha", "alpha, beta"))),
    ("best starts at zero", "wrong value", program(PAIRED, ("v = -inf", "v = 0"), ("v = +inf", "v = 0"))),
    ("best starts at zero", "wrong value", program(NEGAMAX, ("= -9999, None", "= 0, None"))),
    ("best starts at zero", "wrong value", program(LISTS, ("best = -inf", "best = 0"))),
    ("best starts at zero", "wrong value", program(LISTS, ("best = -inf", "best = 0"), ("best = +inf", "best = 0"))),
    ("best starts at zero", "wrong move", program(ROOT_LOOP, ("= -inf, None", "= 0, None"))),
    ("stops after the first move", "wrong value", program(LISTS, ("if beta <= alpha", "if alpha <= beta"))),
    ("stops after the first move", "wrong value", program(LISTS, ("if beta <= alpha: break", "return best"))),
    ("stops after the first move", "wrong move", program(ROOT_LOOP, ("    return choice", "        return choice"))),
    ("last move returned", "wrong move", program(ROOT_LOOP, ("return choice", "return action"))),
    ("last move returned", "wrong move", program(NEGAMAX, ("return best, best_move", "return best, move"))),
    ("depth off by one", "wrong value", program(DEPTH, ("left == 0", "left == 1")), {"depth": 3}),
    ("depth off by one", "wrong move", program(DEPTH_MINIMAX, ("1, depth", "1, depth + 1")), MINIMAX),
    ("depth test before terminal test", "wrong value", program(DEPTH, (OVER + LIMIT, LIMIT + OVER)), {"depth": 3}),
    (
        "depth test before terminal test",
        "wrong move",
        program(DEPTH_MINIMAX, ("if game.is_terminal(state):", "if ply < limit and game.is_terminal(state):")),
        MINIMAX,
    ),
    (
        "draw not scored zero",
        "wrong value",
        program(PAIRED, ("game.utility(state)", "1 if game.utility(state) > 0 else -1")),
    ),
    ("draw not scored zero", "wrong value", program(LISTS, ("return node", "return node or -inf"))),
    (
        "cached bound used as a value",
        "wrong value",
        program(
            NEGAMAX,
            (
                "    def negamax(node, a, b, color):\n",
                "    seen = {}\n    def negamax(node, a, b, color):\n        if node in seen: return seen[node]\n",
            ),
            ("        return best, best_move", "        seen[node] = best, best_move\n        return best, best_move"),
        ),
    ),
    (
        "cached bound used as a value",
        "wrong value",
        program(
            LISTS,
            (
                "def alphabeta(",
                "memo = {}\n\ndef alphabeta(node, *rest):\n    if id(node) not in memo:\n"
                "        memo[id(node)] = uncached(node, *rest)\n    return memo[id(node)]\n\ndef uncached(",
            ),
        ),
    ),
    (
        "state changed in place",
        "changes the state",
        program(
            BOARD, ("board.pop()\n        if alpha >= beta: break", "if alpha >= beta: break\n        board.pop()")
        ),
    ),
    (
        "state changed in place",
        "changes the state",
        program(LISTS, ("for child in node:", "while node and [child := node.pop(0)]:")),
    ),
    (None, "error", program(NEGAMAX, ("child = game", "child = node = game"))),
]
