"""The engine's play and the rules of a sitting, with no widget. `tv.solve` and plain minimax are the oracles."""

from random import Random
from types import SimpleNamespace

import pytest

import ttt_viz as tv
from ttt_viz.core.game import Position
from ttt_viz.playing import commentary
from ttt_viz.playing.opponent import choose
from ttt_viz.playing.session import Session, no_estimate
from ttt_viz.playing.survey import tree_size
from ttt_viz.view.showing import playback_of
from ttt_viz.view.trace import record_of


def endings(session):
    """The utility of every game that the person can bring about."""
    session.reply()
    if session.is_over:
        yield session.game.utility(session.state)
        return
    played = len(session.plies)
    for move in session.legal:
        session.move(move)
        yield from endings(session)
        del session.plies[played:]


@pytest.mark.parametrize("prune", [True, False])
@pytest.mark.parametrize(("engine", "sign"), [("X", 1), ("O", -1)])
def test_full_depth_tic_tac_toe_never_loses(engine, sign, prune):
    results = {sign * utility for utility in endings(Session(tv.TicTacToe(), engine=engine, prune=prune))}
    assert results == {0, 1}


@pytest.mark.parametrize(("early_draw", "pruned", "whole"), [(False, 18_297, 549_946), (True, 17_555, 526_906)])
def test_the_counts_from_the_empty_board_are_the_published_ones(early_draw, pruned, whole):
    verdict = Session(tv.TicTacToe(early_draw=early_draw), engine="X").advance().verdict
    assert (verdict.trace.stats.nodes, verdict.minimax, verdict.other_nodes) == (pruned, whole, 0)


@pytest.mark.parametrize(
    ("board", "least"), [("XO./.../...", 20), pytest.param(".../.../...", 100, marks=pytest.mark.slow)]
)
def test_every_win_is_the_fastest_and_every_loss_the_slowest(board, least):
    game = tv.TicTacToe(board)
    solution, states, hurried = tv.solve(game), {game.initial}, 0
    while states := {game.result(s, m) for s in states if not game.is_terminal(s) for m in game.actions(s)}:
        for state in states:
            if game.is_terminal(state) or not (best := solution.worth(state)).value:
                continue
            verdict = choose(game, state, prune=True, depth=None, evaluate=no_estimate)
            assert solution.moves(state)[verdict.trace.move] == best
            assert (verdict.value, verdict.ending[1]) == best
            hurried += bool(verdict.cost)
    assert hurried > least


def test_the_replay_of_a_hurried_win_shows_its_own_values_and_move():
    game = tv.TicTacToe("..X/O.X/O..")  # Square 1 wins in three moves, and square 9 at once.
    assert tv.alphabeta(game).move == 1
    session = Session(game, engine="X")
    ply = session.advance()
    trace = ply.verdict.trace
    assert (ply.move, trace.move, trace.value) == (9, 9, 0.99)
    assert {node.path: node.value for node in trace.nodes}[(1,)] == 0.97
    assert record_of(trace).summary.cost == 0.01
    assert "chose 1, which wins later" in commentary.haste_words(session, ply)
    assert playback_of(trace).length() == len(trace.events)


@pytest.mark.parametrize("seed", range(40))
def test_haste_never_costs_any_value(seed):
    rng = Random(seed)

    def grow(depth):
        if depth == 0 or (depth < 4 and rng.random() < 0.3):
            return rng.choice([-1, 1]) * rng.choice([1, 1, 1, 0.999, 1.001, 0.97])
        return [grow(depth - 1) for _ in range(3)]

    tree = tv.Tree(grow(4))
    verdict = choose(tree, tree.initial, prune=True, depth=None, evaluate=no_estimate)
    solution = tv.solve(tree)
    assert solution.moves()[verdict.trace.move].value == verdict.value == solution.value


def test_a_depth_limited_engine_takes_the_win_at_once():
    game = tv.ConnectFour("445566")
    assert tv.alphabeta(game, depth=5).move not in (3, 7)
    ply = Session(game, engine="Blue").advance()
    assert game.utility(ply.after) == 1
    assert any("open lines" in info.remark for info in record_of(ply.verdict.trace).appearance.infos)


@pytest.mark.parametrize(
    ("game", "depth"),
    [(tv.Othello(), 4), (tv.ConnectFour("445"), 4), (tv.Pacman(), 9), (tv.Othello(size=4), 7), (tv.Pegs(), 5)],
)
def test_what_minimax_would_need_is_what_it_needs(game, depth):
    assert tree_size(game, game.initial, depth) == tv.minimax(game, depth=depth, record=False).stats.nodes


def test_a_count_that_is_too_costly_is_left_out():
    assert tree_size(tv.Pegs(), tv.Pegs().initial, None) == 1_293_179
    assert tree_size(tv.Othello(), tv.Othello().initial, 12) is None
    assert tree_size(tv.Pacman("thrashing"), tv.Pacman("thrashing").initial, None) is None


def test_undo_and_redo_go_from_one_choice_of_the_person_to_the_next():
    session = Session(tv.TicTacToe())
    for move in (1, 2):
        session.move(move)
        session.reply()
    played = list(session.plies)
    session.undo()
    assert session.plies == played[:2]
    session.undo()
    session.redo()
    session.redo()
    assert session.plies == played
    session.undo()
    session.move(9)
    assert not session.undone


def test_a_forced_pass_makes_itself_and_is_announced():
    session = Session(tv.Othello("XO../..../..../....", to_move="O"), engine="neither")
    session.reply()
    assert commentary.announcement(session, session.plies[0]) == "White has no move, and passes."
    assert session.legal == ("c1",)


def test_the_peg_policy_recovers_what_a_blunder_leaves():
    game = tv.Pegs()
    session, solution = Session(game), tv.solve(game)
    while solution.worth(session.state).value == 4:
        worths = solution.moves(session.state)
        session.move(min(worths, key=lambda move: worths[move].value))
    left = solution.worth(session.state).value
    assert f"in reach: {left}" in commentary.in_reach(session) and "down from 4" in commentary.in_reach(session)
    while not session.is_over:
        assert session.advance().verdict.value == left
    assert game.utility(session.state) == left


def test_hints_are_the_movers():
    session = Session(tv.TicTacToe("XX./OO./X.."), engine="neither")
    marks = {move: hint.mark for move, hint in zip(session.legal, commentary.hints(session), strict=True)}
    assert marks == {3: "D4", 6: "W1", 8: "L2", 9: "L2"}


def test_where_a_value_is_a_score_the_hint_gives_it():
    hints = commentary.hints(Session([[3, 12, 8], [2, 4, 6], [14, 5, 2]]))
    assert [(hint.tone, hint.mark) for hint in hints] == [("good", "3"), ("bad", "2"), ("bad", "2")]
    assert {hint.mark for hint in commentary.hints(Session(tv.Pegs()))} == {"score 4"}  # A bare 4 would be a hole.


def test_without_hints_the_reason_is_given(monkeypatch):
    monkeypatch.setattr("ttt_viz.playing.session.SOLVING_BUDGET", 1000)
    for game, reason in ((tv.Othello(), "over 1,000 positions"), (tv.Pacman(), "never end"), (nim(5), "not hashable")):
        session = Session(game)
        assert commentary.hints(session) is None
        assert reason in commentary.no_hints(session)


def test_each_ghost_goes_by_its_own_name():
    for ghosts, how in (("min", "."), ("random", ", by chance.")):
        session = Session(tv.Pacman("teamwork", ghosts=ghosts), seed=0)
        session.move("east")
        session.reply()
        said = [commentary.announcement(session, ply) for ply in session.plies[1:]]
        moves = [ply.move for ply in session.plies[1:]]
        assert said == [f"Ghost {n} goes {move}{how}" for n, move in enumerate(moves, 1)] and len(said) == 2


def test_an_engine_with_no_evaluation_claims_no_estimate():
    session = Session(nim(90), engine=tv.MAX, depth=3)
    said = commentary.value_words(session, session.advance())
    assert said == "Value 0: no forced win or loss within 3 plies, and no evaluation."


def test_minimising_ghosts_catch_pacman_and_random_ones_follow_the_seed():
    session = Session(tv.Pacman("teamwork"))
    while not session.is_over:
        session.move(session.legal[0])
        session.reply()
    assert commentary.outcome(session, session.state) == "Pacman is caught"

    def moves(seed):
        session = Session(tv.Pacman(ghosts="random"), engine="Pacman", depth=2, seed=seed)
        return [session.advance().move for _ in range(30) if not session.is_over]

    assert moves(1) == moves(1) != moves(2)


def test_chance_follows_its_probabilities():
    session = Session(tv.Tree(["chance", (0.9, 1), (0.1, 2)]), seed=0)
    ones = 0
    for _ in range(300):
        session.restart()
        ones += session.advance().move == 0
    assert 250 < ones < 290


def nim(stones):
    """Whoever takes the last stone wins. Its states are not hashable, and it has no picture and no evaluation."""
    return SimpleNamespace(
        initial=[stones, 0],
        to_move=lambda state: (tv.MAX, tv.MIN)[state[1]],
        actions=lambda state: range(1, min(3, state[0]) + 1),
        result=lambda state, move: [state[0] - move, 1 - state[1]],
        is_terminal=lambda state: state[0] == 0,
        utility=lambda state: 1 if state[1] else -1,
    )


def test_any_game_can_be_played():
    assert set(endings(Session(nim(8)))) == {-1}
    assert Session(nim(90), engine=tv.MAX).advance().verdict.value == 0
    assert Session(Position(tv.TicTacToe(), tv.TicTacToe("XX./OO./...").initial), engine="X").advance().move == 3


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"engine": "Z"}, "'X', 'O', 'both' or 'neither'"),
        ({"depth": 0}, "1 or more"),
        ({"depth": "deep"}, "1 or more"),
        ({"prune": "yes"}, "True or False"),
        ({"evaluate": "luck"}, "no feature"),
        ({"first": 10}, "first move cannot be 10"),
        ({"first": 5, "engine": "O"}, "starts the game"),
        ({"seed": "a"}, "whole number"),
    ],
)
def test_bad_settings_are_refused(options, message):
    with pytest.raises(ValueError, match=message):
        Session(tv.TicTacToe(), **options)


def test_a_game_with_no_evaluation_is_searched_to_the_end_if_it_can_be():
    def take(state, move):
        (heaps, player), (heap, stones) = state, move
        return tuple(n - stones * (i == heap) for i, n in enumerate(heaps)), tv.MIN if player is tv.MAX else tv.MAX

    nim = SimpleNamespace(
        initial=((3, 4, 5), tv.MAX),
        to_move=lambda state: state[1],
        actions=lambda state: [(heap, n + 1) for heap, size in enumerate(state[0]) for n in range(size)],
        result=take,
        is_terminal=lambda state: not any(state[0]),
        utility=lambda state: -1 if state[1] is tv.MAX else 1,
    )
    session = Session(nim, engine=tv.MAX)
    session.reply()
    assert session.state[0] == (1, 4, 5)  # The one move after which the heaps' exclusive or is 0.
    assert session.plies[0].verdict.value == 1


def test_an_ending_seen_among_estimates_is_not_promised():
    session = Session(tv.ConnectFour("4455"), engine="Blue", depth=3)
    session.reply()
    said = commentary.value_words(session, session.plies[0])
    assert said == "Value 1, looking 3 plies ahead: in its best line, Blue wins after 2 more moves."


def test_a_tree_after_some_moves_is_still_spoken_of_as_a_tree():
    later, subtree = tv.after(tv.Tree([[[1, 2], [3, 4]], [5, 6]]), 0), tv.Tree([[1, 2], [3, 4]], root="min")
    assert commentary.hints(Session(later)) == commentary.hints(Session(subtree))


def test_the_engine_moves_where_no_cost_per_move_suits_the_utilities():
    tree = tv.Tree([[1, 2], [float("-inf"), 5]])
    verdict = choose(tree, tree.initial, prune=True, depth=None, evaluate=no_estimate)
    assert (verdict.trace.move, verdict.value) == (0, 1)
