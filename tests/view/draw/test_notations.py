"""Other courses' notations, as they are drawn and saved."""

import re

import pytest
from hypothesis import strategies as st

import ttt_viz as tv
from tests.oracle import games, narrated_alphabeta, sweep
from tests.view.player.reading import said
from tests.zoo import BY_HAND, NUS, TEXTBOOK, ZOO
from ttt_viz.cli import main
from ttt_viz.core.text import number
from ttt_viz.view.draw.looks import looks
from ttt_viz.view.showing import stills_of


def drawn(trace, step=None):
    """The layout of a step, and each vertex with its look."""
    stills = stills_of(trace)
    snapshot = stills.snapshot(step)
    layout = stills.layout(snapshot)
    return layout, list(zip(layout.vertices, looks(stills.record, layout, snapshot), strict=True))


def leaves_from_the_left(trace):
    layout, shown = drawn(trace)
    parents = {vertex.parent for vertex in layout.vertices}
    leaves = [pair for i, pair in enumerate(shown) if i not in parents]
    return [look.value for _, look in sorted(leaves, key=lambda pair: pair[0].x)]


def flat(tree):
    return [leaf for child in tree for leaf in flat(child)] if isinstance(tree, list) else [tree]


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("search", [tv.alphabeta, tv.minimax, tv.expectimax])
def test_right_to_left_leaves_the_tree_as_it_was_written(search, seed):
    tree = tv.Tree.random(2, 4, seed=seed).to_list()
    assert leaves_from_the_left(search(tree, order="reversed")) == list(map(number, flat(tree)))


def test_captions_count_moves_from_the_left():
    trace = tv.alphabeta(TEXTBOOK, order="reversed")
    assert "third" in said(trace, 1)
    assert trace.move == 0
    assert "first" in said(trace, len(trace.events) - 1)


def test_a_note_finds_an_unsearched_leaf_from_the_right():
    layout, shown = drawn(tv.alphabeta(NUS, order="reversed").show(notes={(0, 0, 1): "here"}))
    assert [shown[note.vertex][1].value for note in layout.notes] == ["4"]


def test_negamax_negates_the_leaves_at_which_min_would_move():
    assert leaves_from_the_left(tv.negamax(NUS)) == [number(-leaf) for leaf in flat(NUS)[:-1]] + ["10"]
    assert leaves_from_the_left(tv.negamax("max(3, min(2, max(?x, 1)))"))[2] == "−x"


@sweep(games(chance=False), st.sampled_from(["entry", "final", "history"]), sample=60, wide=600)
def test_the_working_is_that_of_the_textbooks_search(game, which):
    histories, cuts = {}, {}
    for kind, path, *facts in narrated_alphabeta(game):
        if kind == "enter":
            histories[path] = {"alpha": [facts[0]], "beta": [facts[1]]}
        elif kind == "narrow":
            histories[path][facts[0]].append(facts[1])
        elif kind == "cutoff":
            cuts[path] = facts[0]
    trace = tv.alphabeta(game).show(style=tv.Style(windows=which, cuts="named"))
    for vertex, look in drawn(trace)[1]:
        if vertex.node is None or (node := trace.nodes[vertex.node]).kind == "terminal":
            assert not look.window and not look.cut
            continue
        kept = {"entry": slice(1), "final": slice(-1, None), "history": slice(None)}[which]
        values = [list(map(number, history[kept])) for history in histories[node.path].values()]
        assert [line.split()[1:] for line in look.window] == values
        name, limit = ("β", node.beta) if node.kind == "max" else ("α", node.alpha)
        assert bool(look.cut) == (node.path in cuts)
        if look.cut:
            assert name in look.cut[0]
            assert look.cut[1].split()[::2] == [number(cuts[node.path]), name, number(limit)]


@pytest.mark.parametrize(
    ("options", "reason"), [({}, "2 ≤ α = 3"), ({"fail_hard": True}, "2 ≤ α = 3"), ({"prune_ties": False}, "2 < α = 3")]
)
def test_a_cutoff_is_labelled_from_its_step_on(options, reason):
    trace = tv.alphabeta(TEXTBOOK, **options).show(style=BY_HAND)
    (step,) = (event.step for event in trace.events if event.kind == "cutoff")
    for at, reasons in ((step - 1, []), (step, [reason]), (None, [reason])):
        assert [look.cut[1] for _, look in drawn(trace, at)[1] if look.cut] == reasons


@pytest.mark.parametrize("shapes", ["triangles", "squares"])
def test_every_kind_of_inner_node_has_a_shape_of_its_own(shapes):
    tree = tv.Tree("max(min(1, 2), chance(3, 4), median(5, 6, 7))", rules={"median": max})
    source = tv.minimax(tree).show(style=tv.Style(shapes=shapes)).graph().source
    forms = dict(re.findall(r'class="(\w+) [^\n]* shape=(\w+)', source))
    assert len(set(forms.values())) == len(forms) == 5
    assert shapes == "triangles" or (forms["max"], forms["min"]) == ("rectangle", "circle")


@pytest.mark.parametrize("name", ["reversed", "fail-hard", "negamax", "negamax boards", "plain negamax"])
def test_a_saved_trace_keeps_its_notation(name, tmp_path):
    trace = ZOO[name]()
    trace.save(tmp_path / "trace.json")
    again = tv.load(tmp_path / "trace.json")
    assert list(again.events) == list(trace.events)
    assert stills_of(again).scene(None, True) == stills_of(trace).scene(None, True)


@pytest.mark.parametrize("game", [tv.Nim(2, 1), tv.Nim(12, take=(5, 6)), tv.Tree(tv.Nim(1, 0, 2))], ids=repr)
def test_nim_has_real_squares_and_circles_with_its_heaps_beside_them(game, tmp_path):
    trace = tv.minimax(game).show(style=tv.Style(shapes="squares"))
    trace.save(tmp_path / "trace.json")
    nim = game if isinstance(game, tv.Nim) else tv.Nim(1, 0, 2)
    heaps = [tv.after(nim, *node.path).initial.heaps for node in tv.minimax(nim).nodes]
    for each in (trace, tv.load(tmp_path / "trace.json")):
        layout, _ = drawn(each)
        assert not any(symbol.board for symbol in layout.symbols)
        assert [tuple(map(int, re.findall(r"\d+", vertex.info.name))) for vertex in layout.vertices] == heaps
    # The file keeps the boards, for another notation.
    assert drawn(tv.load(tmp_path / "trace.json").show(style=tv.Style(size=1.5)))[0].symbols[0].board


def test_the_command_and_explore_draw_what_python_does(tmp_path):
    trace = tv.negamax(NUS, order="reversed", fail_hard=True).show(style=BY_HAND)
    trace.save(tmp_path / "python.svg")
    flags = "-a negamax --order reversed --fail-hard --shapes squares --windows history --cuts named"
    assert main(["show", str(NUS), *flags.split(), "-o", str(tmp_path / "command.svg")]) == 0
    widget = tv.explore(NUS, algorithm="negamax", order="reversed", fail_hard=True, style=BY_HAND)
    widget.trace.save(tmp_path / "explore.svg")
    eval(widget.code).save(tmp_path / "code.svg")
    assert len({file.read_bytes() for file in tmp_path.iterdir()}) == 1


def test_searches_in_different_notations_are_not_drawn_in_one_tree():
    tree = [[1, 1, 1], [1, 1, 1]]
    for other in (tv.negamax(tree), tv.alphabeta(tree, order="reversed")):
        assert len(stills_of(tv.compare(tv.minimax(tree), other)).scene(None, True).captions) == 2


@pytest.mark.parametrize("options", [{"shapes": "circles"}, {"windows": "all"}, {"windows": 1}, {"cuts": True}])
def test_a_notation_that_does_not_exist_is_refused(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        tv.Style(**options)
