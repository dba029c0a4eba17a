"""A search runs on a tree with unknown leaves for as long as it reads none."""

import random

import pytest

import ttt_viz as tv
from tests.exams import random_tree
from tests.oracle import seeds
from ttt_viz.cli import main
from ttt_viz.core.errors import Option, UnknownLeaf
from ttt_viz.view.draw.vertices import chosen_part
from ttt_viz.view.trace import record_of

POOLE = "[[[[7,9],[6,?]],[[11,12],[?,?]]],[[[5,?],[4,?]],[[?,?],[?,?]]]]"  # Poole and Mackworth
PROOF = "max(min(3,12,8), min(2,?x,?y), min(1,?z,?w))"


def leaves_drawn(trace):
    return [vertex.value for vertex in chosen_part(record_of(trace), root=0, plies=None) if vertex.value]


def test_poole_and_mackworth():
    trace = tv.alphabeta(POOLE)
    assert (trace.value, trace.stats.leaves) == (7, 7)
    assert " ".join(leaves_drawn(trace)) == "7 9 6 ? 11 12 ? ? 5 ? 4 ? ? ? ? ?"
    assert trace.stats.nodes + sum(trace.saved.values()) == 31


@pytest.mark.parametrize("options", [{}, {"bounds": (0, 20)}, {"cache": True}, {"fastest": True}, {"depth": 5}])
def test_the_root_is_worth_3_whatever_the_unknowns_are(options):
    trace = tv.alphabeta(PROOF, **options)
    assert (trace.value, trace.bound) == (3, "exact")
    assert [leaf for leaf in leaves_drawn(trace) if leaf.isalpha()] == ["x", "y", "z", "w"]


@pytest.mark.parametrize("seed", seeds(40, 400))
def test_a_search_runs_exactly_if_it_reads_no_unknown(seed):
    rng = random.Random(seed)
    spec = random_tree(rng, ["max", "min", "max", "min", "chance"], lambda: rng.randint(0, 9), 3)
    search = rng.choice([tv.alphabeta, tv.pvs])
    options = rng.choice([{}, {"prune_ties": False}, {"cache": True}, {"order": "random"}])
    if search is tv.alphabeta and seed % 3 == 0:
        options["bounds"] = (0, 9)
    known = search(tv.Tree(spec.written), **options)
    unread = [leaf for leaf in spec.leaves() if any(leaf[: len(cut)] == cut for cut in known.pruned)]
    if search is tv.alphabeta:  # What a probe prunes may be read when its move is searched again.
        trace = search(tv.Tree(spec.but(dict.fromkeys(unread, "?")).written), **options)
        assert (trace.value, trace.line, trace.pruned) == (known.value, known.line, known.pruned)
        assert (trace.saved, leaves_drawn(trace).count("?")) == (known.saved, len(unread))
    read = rng.choice([leaf for leaf in spec.leaves() if leaf not in unread])
    with pytest.raises(UnknownLeaf, match=r"\?needed"):
        search(tv.Tree(spec.but({read: "?needed"}).written), **options)


def test_the_error_gives_the_place_and_the_option_to_change():
    with pytest.raises(UnknownLeaf, match=r"\(0, 0, 1, 1\)") as caught:
        tv.minimax(POOLE)
    assert Option("algorithm", value="alphabeta") in caught.value.remedies
    with pytest.raises(UnknownLeaf, match=r"\?x.*second child of the second child") as caught:
        tv.alphabeta(PROOF, order="best")
    assert Option("order", "omit") in caught.value.remedies


def test_the_best_order_runs_if_no_true_value_needs_an_unknown():
    trace = tv.alphabeta("[[1, [[3, 4], [2, ?x]]], [8, 9]]", order="best")
    assert (trace.value, trace.move) == (8, 1)


def test_unknowns_below_a_depth_limit():
    assert leaves_drawn(tv.minimax("[[?a, 1], [2, ?]]", depth=1, evaluate=lambda node: 0)) == ["a", "1", "2", "?"]
    general = tv.maxn("[[(?x, 1), (0, 2)], [(2, 3), (4, 5)]]", depth=1, evaluate=lambda node: (0, 0))
    assert leaves_drawn(general)[0] == "(x, 1)"


@pytest.mark.parametrize("tree", [POOLE, PROOF, "[[3, 4], [2, ?nan, ?inf]]"])
def test_unknowns_are_saved(tree, tmp_path):
    trace = tv.alphabeta(tree)
    trace.save(tmp_path / "trace.json")
    assert leaves_drawn(tv.load(tmp_path / "trace.json")) == leaves_drawn(trace)


def test_unknowns_are_drawn_in_a_comparison_and_counted_in_the_map(tmp_path):
    tv.compare(tv.alphabeta(PROOF), tv.alphabeta(PROOF, prune_ties=False)).save(tmp_path / "both.svg")
    assert ">w<" in (tmp_path / "both.svg").read_text()
    assert tv.charts.savings(PROOF).data == {0: (4, 4), 1: (2, 4), 2: (2, 4)}


def test_the_command_replays_the_search_or_names_the_leaf(tmp_path, capsys):
    assert not main(["show", PROOF, "-o", str(tmp_path / "proof.json")])
    assert tv.load(tmp_path / "proof.json").value == 3
    assert main(["show", PROOF, "-a", "minimax", "-o", str(tmp_path / "proof.html")])
    assert "?x" in capsys.readouterr().err
