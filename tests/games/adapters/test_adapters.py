import copy
import subprocess
import sys
from collections import namedtuple
from types import SimpleNamespace

import chess
import pytest
from easyAI import AI_Player, Negamax
from easyAI.games import Knights, Nim, TicTacToe

import ttt_viz as tv
from ttt_viz.view.trace import record_of

# aima-python. These games are ours, with that library's interface.

State = namedtuple("State", "to_move pile taken")


class Sticks:
    """Take one or two. Whoever takes the last wins, so a multiple of three loses."""

    def __init__(self, pile):
        self.initial = State("X", pile, {})

    def to_move(self, state):
        return state.to_move

    def actions(self, state):
        return [1, 2][: state.pile]

    def result(self, state, move):
        return State("O" if state.to_move == "X" else "X", state.pile - move, {})

    def terminal_test(self, state):
        return not state.pile

    def utility(self, state, player):
        return -1 if state.to_move == player else 1


class SticksWithOurNames(Sticks):
    is_terminal = Sticks.terminal_test


@pytest.mark.parametrize("kind", [Sticks, SticksWithOurNames])
@pytest.mark.parametrize("pile", range(1, 8))
def test_aima(kind, pile):
    trace = tv.alphabeta(kind(pile), cache=True)
    assert trace.value == (1 if pile % 3 else -1)
    assert not pile % 3 or trace.move == pile % 3


def test_aima_from_another_state_keeps_its_max():
    assert tv.minimax(tv.adapt(Sticks(9), state=State("O", 4, {}))).value == -1


def test_aima_with_dice():
    Dice = namedtuple("Dice", "to_move total chance")

    class Bet:
        initial = Dice("X", None, None)
        to_move = staticmethod(lambda state: state.to_move)
        chances = staticmethod(lambda state: [1, 5])
        probability = staticmethod(lambda chance: {1: 0.75, 5: 0.25}[chance])
        outcome = staticmethod(lambda state, chance: state._replace(chance=chance))
        actions = staticmethod(lambda state: ["roll", "two"])
        result = staticmethod(lambda state, move: Dice("O", state.chance if move == "roll" else 2, None))
        terminal_test = staticmethod(lambda state: state.total is not None)
        utility = staticmethod(lambda state, player: state.total)

    assert tv.minimax(Bet()).value == 0.75 * 2 + 0.25 * 5


def test_easyai_tic_tac_toe_is_ours():
    game = TicTacToe([AI_Player(Negamax(9)), AI_Player(Negamax(9))])
    game.play_move(1), game.play_move(2), game.play_move(9)
    before = list(game.board), game.current_player
    for options in ({}, {"cache": True}):
        theirs, ours = tv.alphabeta(game, **options), tv.alphabeta(tv.TicTacToe("XO./.../..X"), **options)
        assert (theirs.value, theirs.line, theirs.stats) == (100 * ours.value, ours.line, ours.stats)
    assert (game.board, game.current_player) == before


@pytest.mark.parametrize("piles", [(1, 2), (2, 2), (1, 2, 3), (1, 1, 3)])
def test_easyai_agrees_with_its_own_negamax(piles):
    engine = Negamax(10)
    engine(Nim(piles=piles))
    assert tv.alphabeta(Nim(piles=piles), cache=True).value == pytest.approx(engine.alpha, rel=0.02)


def test_easyai_players_can_hold_the_position():
    game = Knights([AI_Player(Negamax(2)), AI_Player(Negamax(2))], (4, 4))
    before = [list(player.pos) for player in game.players]
    assert tv.alphabeta(game).value == tv.alphabeta(game, cache=True).value
    assert [list(player.pos) for player in game.players] == before


def test_openspiel_tic_tac_toe_has_the_published_count(pyspiel):
    trace = tv.alphabeta(pyspiel.load_game("tic_tac_toe"))
    assert (trace.value, trace.stats.nodes) == (0, 18_297)


@pytest.mark.parametrize(
    ("name", "moves"), [("tic_tac_toe", [4, 1, 0]), ("dots_and_boxes(num_rows=1,num_cols=2)", [0])]
)
def test_openspiel_state_agrees_with_its_own_search(pyspiel, spiel, name, moves):
    game = pyspiel.load_game(name)
    state = game.new_initial_state()
    for move in moves:
        state.apply_action(move)
    trace = tv.alphabeta(state)
    assert (trace.value, trace.move) == spiel.alpha_beta_search(game, state.clone(), maximizing_player_id=0)
    assert state.history() == moves
    assert record_of(trace).appearance.move_labels(0)[0] == state.action_to_string(state.legal_actions()[0])


def test_openspiel_chance(pyspiel, spiel):
    game = pyspiel.load_game("pig(winscore=4,horizon=4,diceoutcomes=3)")
    expected, _ = spiel.expectiminimax(game.new_initial_state(), 99, None, 0)
    trace = tv.alphabeta(game)
    assert 0 < trace.value == pytest.approx(expected)
    assert "chance" in {node.kind for node in trace.nodes}


@pytest.mark.parametrize(
    ("name", "why"), [("matrix_rps", "same time"), ("pig(players=3)", "3 players"), ("tiny_hanabi", "zero-sum")]
)
def test_openspiel_games_that_are_no_game_tree(pyspiel, name, why):
    with pytest.raises(ValueError, match=why):
        tv.adapt(pyspiel.load_game(name))


def test_chess_has_the_published_move_counts():
    assert [tv.minimax(chess.Board(), depth=depth).stats.leaves for depth in (1, 2)] == [20, 400]
    with pytest.raises(tv.LimitError, match="depth="):
        tv.alphabeta(chess.Board())


def test_chess_mate_for_black_leaves_the_board_alone():
    board = chess.Board()
    for move in ("f3", "e5", "g4"):
        board.push_san(move)
    before = board.fen(), list(board.move_stack)
    trace = tv.alphabeta(board, depth=2, cache=True)
    assert (trace.value, board.san(trace.move)) == (-1000, "Qh4#")
    assert (board.fen(), board.move_stack) == before


def test_chess_quiescence_sees_the_recapture():
    board = chess.Board("4k3/8/2p5/3p4/8/8/8/3QK3 w - - 0 1")
    greedy, careful = tv.alphabeta(board, depth=1), tv.alphabeta(board, depth=1, quiescence=True)
    assert (greedy.value, board.san(greedy.move)) == (8, "Qxd5")
    assert careful.value == 7


def test_chess_picture():
    game = tv.adapt(chess.Board())
    picture = game.picture(game.initial)
    assert picture == "rnbqkbnr" + "p" * 8 + "." * 32 + "P" * 8 + "RNBQKBNR"
    assert set(picture) - set(game.board.pieces) == {"."}
    assert game.move_place(game.initial, chess.Move.from_uci("e2e4")) == (52, 36)


def cs50_module():
    """The course's interface, over our own tic-tac-toe."""

    def ours(board):
        return tv.TicTacToe("".join(cell or "." for row in board for cell in row))

    def result(board, action):
        after = copy.deepcopy(board)
        after[action[0]][action[1]] = module.player(board)
        return after

    module = SimpleNamespace(
        X="X",
        initial_state=lambda: [[None] * 3 for _ in range(3)],
        player=lambda board: "X" if sum(row.count(None) for row in board) % 2 else "O",
        actions=lambda board: {(i, j) for i in range(3) for j in range(3) if not board[i][j]},
        result=result,
        terminal=lambda board: ours(board).is_terminal(ours(board).initial),
        utility=lambda board: ours(board).utility(ours(board).initial),
    )
    return module


def test_cs50():
    board = [["X", None, "O"], [None, "X", None], [None, None, None]]
    trace = tv.alphabeta(tv.adapt(cs50_module(), state=board), cache=True)
    ours = tv.alphabeta(tv.TicTacToe("X.O/.X./..."), cache=True)
    assert (trace.value, trace.move, trace.stats) == (ours.value, (2, 2), ours.stats)
    assert record_of(trace).appearance.info(0).picture == "X.O.X...."
    assert tv.minimax(cs50_module(), depth=2, evaluate=lambda board: 0).stats.leaves == 72


def test_cs50_result_that_changes_the_board_is_named():
    module, board = cs50_module(), [[None] * 3 for _ in range(3)]
    module.result = lambda board, action: board[action[0]].__setitem__(action[1], "X") or board
    with pytest.raises(ValueError, match=r"result\(\) changed the state"):
        tv.minimax(tv.adapt(module, state=board))
    assert board == [[None] * 3] * 3


class MockGameState:
    """Nested lists behind CS188's method names, for three agents."""

    def __init__(self, node, ply=0):
        self.node, self.ply = node, ply

    def getNumAgents(self):
        return 3

    def getLegalActions(self, agent=0):
        assert agent == self.ply % 3
        return ["West", "East"] if isinstance(self.node, list) else []

    def generateSuccessor(self, agent, action):
        assert agent == self.ply % 3
        return MockGameState(self.node[action == "East"], self.ply + 1)

    def isWin(self):
        return not isinstance(self.node, list)

    def isLose(self):
        return False

    def getScore(self):
        return self.node if self.isWin() else -self.ply


def test_cs188_ghosts_move_one_after_the_other():
    state = MockGameState([[[1, 9], [8, 7]], [[3, [2, 4]], [5, 6]]])
    assert (tv.minimax(state).value, tv.minimax(state).line) == (3, ("East", "West", "West"))
    assert tv.expectimax(state).value == (1 + 9 + 8 + 7) / 4
    assert tv.minimax(state, depth=2).value == -2
    assert tv.minimax(state, depth=1, evaluate=lambda s: 10 * s.getScore()).value == -10


def test_a_game_of_ours_is_left_as_it_is():
    game = tv.TicTacToe()
    assert tv.adapt(game) is game


@pytest.mark.parametrize(("thing", "message"), [(object(), "it has no initial, to_move"), (chess.Board, "is a class")])
def test_what_is_no_game(thing, message):
    with pytest.raises(ValueError, match=message):
        tv.adapt(thing)


def test_a_foreign_game_that_breaks_the_protocol_is_told_where():
    class Broken(Sticks):
        def utility(self, state, player):
            return None

    with pytest.raises(ValueError, match=r"Broken: utility\(\) must return a number.*pile=0"):
        tv.minimax(Broken(2))


def test_no_library_is_imported():
    code = "import sys, ttt_viz as tv; tv.adapt; assert not {'chess', 'easyAI', 'pyspiel'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


class InARow:
    """With the members of aima-python's k in a row. Nobody ever wins."""

    h, v = 2, 3
    initial = SimpleNamespace(to_move="X", board={})
    to_move = staticmethod(lambda state: state.to_move)
    terminal_test = staticmethod(lambda state: len(state.board) == 6)
    utility = staticmethod(lambda state, player: 0)

    def actions(self, state):
        return [(x, y) for x in (1, 2) for y in (1, 2, 3) if (x, y) not in state.board]

    def result(self, state, move):
        return SimpleNamespace(to_move="XO"[state.to_move == "X"], board={**state.board, move: state.to_move})


def test_aima_in_a_row_has_a_picture():
    game = tv.after(tv.adapt(InARow()), (1, 2), (2, 3))
    appearance = record_of(tv.alphabeta(game)).appearance
    assert (appearance.board.width, appearance.board.height, appearance.info(0).picture) == (3, 2, ".X...O")


class Cells(list):
    """Columns, each from the bottom up, as CS188's Grid has them."""

    width, height = 5, 4

    def __init__(self, mark):
        rows = ["%%%%%", "%.o %", "% %.%", "%%%%%"][::-1]
        super().__init__([[rows[y][x] == mark for y in range(4)] for x in range(5)])


class MockMaze(MockGameState):
    getWalls = staticmethod(lambda: Cells("%"))
    getFood = staticmethod(lambda: Cells("."))
    getCapsules = staticmethod(lambda: [(2, 2)])
    getPacmanPosition = staticmethod(lambda: (1, 1))
    getGhostPositions = staticmethod(lambda: [(3.0, 2.0), (3.0, 1.5)])

    def generateSuccessor(self, agent, action):
        return MockMaze(self.node[action == "East"], self.ply + 1)


def test_cs188s_pacman_faces_the_way_he_last_went():
    game = tv.adapt(MockMaze([[[1, 9], [8, 7]], [[3, 2], [5, 6]]]))
    assert "L" in game.picture(tv.after(game, "West", "East").initial)


def test_cs188_has_its_maze_and_names_its_ghosts():
    appearance = record_of(tv.minimax(MockMaze([[[1, 9], [8, 7]], [[3, 2], [5, 6]]]))).appearance
    assert appearance.info(0).picture == ".oGP."
    assert [appearance.info(node).remark for node in range(3)] == ["", "Ghost 1", "Ghost 2"]
