import pickle

import pytest

import ttt_viz as tv
from tests.games.walks import after
from ttt_viz.core.game import Position


def play(maze, **options):
    return tv.match(tv.Pacman(maze), options, games=1, max_moves=40).games[0]


@pytest.mark.parametrize(("way", "mouth"), [("west", (-1, 0)), ("east", (1, 0)), ("north", (0, -1)), ("south", (0, 1))])
def test_he_faces_the_way_he_went_while_a_ghost_moves(way, mouth):
    game = tv.Pacman(".   G/  P  /     ")
    for state in (after(game, way), after(game, way, "west")):
        (outline,) = game.board.pieces[game.picture(state)[state.pacman]]
        back_of_mouth = outline.points[0]
        assert back_of_mouth == pytest.approx([-0.08 * each for each in mouth])
        assert game.text(state).count("P") == 1


def test_the_way_he_faces_is_no_part_of_the_position():
    game = tv.Pacman("P  /   /  .")
    a, b = after(game, "east", "south"), after(game, "south", "east")
    assert game.picture(a) != game.picture(b) == game.picture(pickle.loads(pickle.dumps(b)))
    assert (a, hash(a), repr(a), game.text(a)) == (b, hash(b), repr(b), game.text(b))


def test_the_score():
    game = tv.Pacman("P .. ")
    assert [after(game, *["east"] * steps).score for steps in (1, 2, 3)] == [-1, 8, 517]
    assert game.outcome(after(game, *["east"] * 3)) == "Pacman wins"


@pytest.mark.parametrize(("maze", "moves"), [(".PG", ["east"]), (".P G", ["east", "west"])])
def test_meeting_a_ghost_loses_whoever_moves(maze, moves):
    game = tv.Pacman(maze)
    end = after(game, *moves)
    assert (game.is_terminal(end), game.utility(end), game.outcome(end)) == (True, -501, "Pacman is caught")


def test_a_ghost_guards_the_last_dot():
    game = tv.Pacman("P .G")
    assert game.utility(after(game, "east", "west", "east")) == -502


def test_a_ghost_turns_back_only_at_a_dead_end():
    game = tv.Pacman(".  P   G  ./%%%%%%%%%%%")
    assert game.actions(after(game, "west")) == ("west", "east")
    moves = ["west", "east", "east", "east", "west", "east", "east"]
    assert [game.actions(after(game, *moves[:n])) for n in (3, 5, 7)] == [("east",), ("east",), ("west",)]


@pytest.mark.parametrize(("ghosts", "player"), [("min", tv.MIN), ("random", tv.CHANCE)])
def test_each_ghost_has_a_ply(ghosts, player):
    game, moves = tv.Pacman("teamwork", ghosts=ghosts), ["east", "north", "east"]
    assert [game.to_move(after(game, *moves[:n])) for n in range(4)] == [tv.MAX, player, player, tv.MAX]


def test_pacman_thrashes_until_he_sees_further_or_knows_the_way():
    stuck = play("thrashing", depth=2, evaluate="score")
    assert (stuck.moves, stuck.value) == (("east", "west") * 20, None)
    assert play("thrashing", depth=4, evaluate="score").value == play("thrashing", depth=2).value == 506


def test_pacman_starves_because_eating_later_scores_as_well():
    game = tv.Pacman("starving")
    for state in (game.initial, after(game, "east")):
        trace = tv.minimax(Position(game, state), depth=2, evaluate="score")
        now, later = (node.value for node in trace.nodes if len(node.path) == 1)
        assert now == later == state.score + 8
    stuck = play("starving", depth=2, evaluate="score")
    assert (stuck.value, len(stuck.state.dots)) == (None, 2)


def test_the_distance_to_a_dot_cures_starving():
    fed = play("starving", depth=2, evaluate={"score": 1, "dot distance": -0.1})
    assert (fed.moves, fed.value) == (("north", "south", "east", "south"), 516)


def test_minimising_ghosts_split_up():
    game = tv.Pacman("teamwork")
    trace = tv.alphabeta(game, depth=8, evaluate="score")
    assert (trace.value, trace.stats.nodes) == (-501, 28)
    for alone in ("%%%%%/% P %/%G% %/%  .%/%%%%%", "%%%%%/% P %/% % %/%G .%/%%%%%"):
        assert tv.alphabeta(tv.Pacman(alone), depth=16).value > 0
    # When he runs for the dot, they catch him only by taking one side of the loop each.
    caught = {
        (first, second)
        for first in ("north", "south")
        for second in ("east", "north")
        if tv.alphabeta(Position(game, after(game, "east", first, second)), depth=18).value < -400
    }
    assert caught == {("north", "east")}


def test_minimax_despairs_where_expectimax_tries_its_luck():
    game = tv.Pacman("trapped")
    despair, luck = tv.minimax(game), tv.expectimax(game)
    assert (despair.move, despair.value, despair.stats.nodes) == ("south", -501, 19)
    assert (luck.move, luck.value) == ("east", (508 - 502) / 2)
    wandering = tv.Pacman("trapped", ghosts="random")
    assert tv.minimax(wandering).value == luck.value
    assert set(tv.match(game, {"algorithm": "minimax"}, "random").scores) == {-501}
    assert set(tv.match(game, {"algorithm": "expectimax"}, "random").scores) == {508, -502}


def test_an_endless_maze_asks_for_a_depth():
    with pytest.raises(tv.LimitError, match="depth="):
        tv.minimax(tv.Pacman("thrashing"))


def test_a_maze_may_be_indented_or_on_one_line():
    drawn = tv.Pacman("""
        %%%%%
        %P.G%
        %%%%%
    """)
    assert repr(drawn) == "Pacman('%%%%%/%P.G%/%%%%%')"
    assert drawn.text(drawn.initial) == "%%%%%\n%P.G%\n%%%%%"


def test_spaces_at_the_edge_of_a_maze_are_corridor():
    for layout in (" P. / %% /.   ", " P. \n %% \n.   \n"):
        game = tv.Pacman(layout)
        assert game.text(game.initial) == " P. \n %% \n.   "


def test_an_illegal_move_is_refused():
    with pytest.raises(ValueError, match=r"Pacman cannot go 'north'.*\['east'\]"):
        after(tv.Pacman("P."), "north")
    with pytest.raises(ValueError, match="the game is over"):
        after(tv.Pacman("P."), "east", "west")


@pytest.mark.parametrize(
    ("layout", "message"),
    [
        ("traped", "'trapped'"),
        (None, "not a maze"),
        ("%P.o%", "'o' in row 1, column 4"),
        ("%%%%/%P.%/%%%", "row 3 of the maze is 3 wide"),
        ("%..%", "exactly one"),
        ("", "exactly one"),
        ("%P G%", "no dot"),
        ("%P%.%", "dot in row 1, column 4"),
        ("%P.%G%", "ghost in row 1, column 5"),
        ("P" + "." * 3000, "larger than"),
    ],
)
def test_a_bad_maze_is_refused(layout, message):
    with pytest.raises(ValueError, match=message):
        tv.Pacman(layout)
