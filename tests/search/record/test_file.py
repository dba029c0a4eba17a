"""The JSON format: what is saved comes back, and what is damaged is refused or harmless."""

import base64
import json
import subprocess
import sys
import zlib
from array import array
from enum import Enum
from functools import cache
from math import inf, nan
from pathlib import Path
from random import Random

import numpy as np
import pytest

import ttt_viz as tv
from tests.oracle import searches, sweep
from tests.search.games import Count, count_with
from ttt_viz.core.limits import MAX_NODES, MAX_TRACE_FILE
from ttt_viz.search.record.schema import COLOURS
from ttt_viz.search.record.snapshot import Snapshot
from ttt_viz.view import json_file
from ttt_viz.view.draw.theme import LIGHT
from ttt_viz.view.loading import is_saved_search
from ttt_viz.view.player.search import SearchPlayback
from ttt_viz.view.trace import record_of, summary_of

PACKED = {"move_lists", "probabilities", "sources", "dropped", "extended", "researches", "utilities", "previews"}
PACKED |= {"pictures", "names", "remarks", "menus", "saved"}
COLUMNS = {"kinds": "B", "alphas": "d", "betas": "d", "values": "d", "sizes": "I", "moves_of": "I"}
COLUMNS |= {"face_of": "I", "menu_of": "I", "entered": "i", "left": "i"}


def dumps(record):
    return json_file.dumps(SearchPlayback([record], [""])).decode()


def loads(data):
    return record_of(json_file.loads(data))


def reloaded(trace):
    return json_file.loads(dumps(record_of(trace)).encode())


def assert_alike(a, b):
    assert summary_of(a) == summary_of(b)
    assert record_of(a).appearance == record_of(b).appearance
    assert record_of(a).rows.source == record_of(b).rows.source
    assert (list(a.nodes), list(a.events), a.pruned) == (list(b.nodes), list(b.events), b.pruned)
    assert (record_of(a).saved, a.saved) == (record_of(b).saved, b.saved)


def mine(game, state):
    if game.is_terminal(state):
        return game.utility(state)
    values = [mine(game, game.result(state, move)) for move in game.actions(state)]
    return max(values) if game.to_move(state) is tv.MAX else min(values)


@cache
def samples():
    position = tv.TicTacToe("XO./.X./..O")
    chance = count_with(3, to_move=lambda state: tv.CHANCE, probability=lambda state, move: move / 3)
    return [
        tv.alphabeta([[3, inf], [2, [4, [-inf, 1]], 6]]),
        tv.deepen(position, max_nodes=30, cache="symmetry", quiescence=True, forward_prune=3),
        tv.minimax(chance, cache=True),
        tv.watch(lambda game: mine(game, game.initial), [[1, 2], [3]]),
        tv.pvs([[3], [[5, 1], 8], 6], cache=True),
        tv.maxn([[(1, 2, 3), (3, 1, 2)], [(2, 3, 1)]]),
    ]


@pytest.mark.parametrize("index", range(6))
def test_samples_come_back(index):
    trace = samples()[index]
    assert_alike(reloaded(trace), trace)


@sweep(searches(), sample=50, wide=500)
def test_any_search_comes_back(search):
    name, game, options = search
    trace = getattr(tv, name)(game, **options)
    assert_alike(reloaded(trace), trace)


def test_the_deepest_tree_comes_back():
    chain = 0
    for _ in range(198):
        chain = [chain]
    trace = tv.alphabeta([5, [1, chain]])
    assert dumps(record_of(reloaded(trace))) == dumps(record_of(trace))
    assert len(reloaded(tv.minimax(Count(200, steps=(1,)))).line) == 200


def test_moves_come_back_as_they_were_or_as_their_labels():
    north = Enum("Way", "NORTH").NORTH
    plain = (1, 1.0, True, -inf, 2**70, None, "</script>é", (), (1, ("a", None)))
    game = count_with(1, actions=lambda state: (north, [1], *plain), result=lambda state, move: (1, False))
    trace = reloaded(tv.deepen(game))
    assert repr([node.path[0] for node in trace.nodes[1:]]) == repr(["Way.NORTH", "[1]", *plain])
    assert trace.move == trace.iterations[0].move == "Way.NORTH"


def test_numpy_numbers_and_strings_are_saved_as_plain_ones():
    board = tv.Board.grid(1, 1, {"x": (tv.Shape.label(np.float32(0.5), np.int64(0), 7, 1, bold=1),)})
    moves = np.int64(1), np.float64(2.5), np.str_("a")
    game = count_with(1, board=board, picture=lambda _: "x", actions=lambda _: moves, result=lambda *_: (1, False))
    trace = reloaded(tv.minimax(game))
    assert repr([child.move for child in trace.children]) == "[1, 2.5, 'a']"
    assert record_of(trace).appearance.board.pieces["x"] == (tv.Shape.label(0.5, 0, "7", 1, bold=True),)


def test_it_is_strict_json_and_compact():
    json.loads(dumps(record_of(tv.alphabeta([inf, -inf]))), parse_constant=pytest.fail)
    assert len(dumps(record_of(tv.alphabeta(tv.TicTacToe())))) < 7.5 * 18_297


def test_the_colours_are_those_of_the_themes():
    assert set(COLOURS) == set(LIGHT)


def test_version_1_still_loads():
    trace = tv.load(Path(__file__).parent / "version1.json")
    fresh = samples()[1]
    assert (trace.value, trace.line, trace.stats, trace.iterations) == (
        fresh.value,
        fresh.line,
        fresh.stats,
        fresh.iterations,
    )
    assert [(n.path, n.value, n.bound) for n in trace.nodes] == [(n.path, n.value, n.bound) for n in fresh.nodes]
    assert record_of(trace).appearance.info(0).picture == "XO..X...O"
    assert summary_of(trace).symmetric


def test_a_byte_order_mark_is_passed_over_and_utf_16_is_known_but_refused(tmp_path):
    file, text = tmp_path / "a.json", dumps(record_of(samples()[0]))
    file.write_text(text, "utf-8-sig")
    assert_alike(tv.load(file), samples()[0])
    file.write_text(text, "utf-16")
    assert is_saved_search(str(file))
    with pytest.raises(ValueError, match="UTF-8"):
        tv.load(file)


def test_only_saving_and_loading_need_msgspec():
    """Python in the browser has no msgspec."""
    program = """if True:
        import sys
        sys.modules["msgspec"] = None
        import ttt_viz as tv
        tv.load, tv.check, tv.play
        tree = [[3, 12], [2, 4]]
        both = tv.compare(tv.minimax(tree), tv.alphabeta(tree)).show(steps="key")
        for shown in (both, tv.mcts(tree, iterations=5), tv.practice(tree)):
            shown._repr_html_()
        tv.explore(tree)
    """
    subprocess.run([sys.executable, "-c", program], check=True)


def deflated(raw):
    return base64.b64encode(zlib.compress(raw, 1)).decode()


def opened(trace):
    """A trace's file, with everything unpacked so that it can be changed."""

    def unpack(data):
        for name, text in data.items():
            if isinstance(text, str) and (name in PACKED or name in COLUMNS):
                raw = zlib.decompress(base64.b64decode(text))
                data[name] = json.loads(raw) if name in PACKED else array(COLUMNS[name], raw).tolist()
        return data

    return json.loads(dumps(record_of(trace)), object_hook=unpack)


def closed(document):
    def pack(name, data):
        if name in PACKED:
            return deflated(json.dumps(data).encode())
        if name in ("phrases", "ghosts", "board"):
            return data
        if name in COLUMNS:
            try:
                return deflated(array(COLUMNS[name], data).tobytes())
            except (TypeError, OverflowError):
                return data
        return {key: pack(key, part) for key, part in data.items()} if isinstance(data, dict) else data

    return json.dumps(pack("", document)).encode()


def changed(document, place, value):
    document = part = json.loads(json.dumps(document))
    for step in place[:-1]:
        part = part[step]
    part[place[-1]] = value
    return closed(document)


@pytest.mark.parametrize(
    ("place", "value", "message"),
    [
        (["version"], 3, "version 3.*Upgrade"),
        (["format"], "notebook", r"notebook.*\$\.format"),
        (["summary", "title"], "\ud800", r"surrogate.*byte \d+"),
        (["summary", "stats", "nodes"], 5, "summary.stats does not match"),
        (["summary", "value"], 10**400, "summary.value .* too large"),
        (["summary", "line"], [{"special": "pass"}], "summary.line"),
        (["rows", "move_lists", 0, 0], [[[[[[[[[1]]]]]]]]], "rows.move_lists .* nested"),
        (["rows", "sources"], {"keys": ["a"], "values": [1]}, r"keys\[0\].*rows.sources"),
        (["rows", "sources"], {"keys": [1], "values": []}, "as many keys as values.*rows.sources"),
        (["rows", "sizes", 1], 0, "not a tree"),
        (["rows", "kinds", 0], 3, "not a tree"),
        (["rows", "moves_of", 0], 99, "rows.moves_of points to something that is not there"),
        (["rows", "values"], [1.0], "different lengths"),
        (["rows", "unfinished"], [1], "rows.unfinished"),
        (["scenery", "previews", "values", 0, 0], [0, 9_999], "scenery.previews"),
        (["scenery", "pictures", 0], "X", "do not fit the board"),
        (["scenery", "board", "background", 0, "stroke"], '"><b>', r"stroke should be one of.*background\[0\]"),
        (["scenery", "board", "background", 0, "width"], '1" x="', r"background\[0\].width"),
        (["scenery", "board", "wins"], {"X": [[0, 1, 9]]}, "board.wins"),
        (["scenery", "board", "background", 0, "points"], [], "line with 0 points"),
        (["scenery", "board", "width"], 0, "board.width"),
    ],
    ids=lambda part: ascii(part)[:40],
)
def test_damage_is_named(place, value, message):
    with pytest.raises(ValueError, match=message):
        loads(changed(opened(samples()[1]), place, value))


@pytest.mark.parametrize(
    "saved",
    [{}, {5: 1}, {5: -2}, {5: 2.5}, {5: 2**53}, {1: 2}, {5: 2, 1: 1}, {5: 2, 99: 1}],
    ids=str,
)
def test_the_nodes_saved_must_fit_the_cutoffs(saved):
    document = opened(tv.alphabeta([[3, 12, 8], [2, 4, 6], [14, 5, 2]]))
    assert document["saved"] == {"keys": [5], "values": [2]}
    with pytest.raises(ValueError, match=r"saved (should|leaves|has)|\$\.saved"):
        loads(changed(document, ["saved"], {"keys": list(saved), "values": list(saved.values())}))


def test_a_file_without_the_nodes_saved():
    document = opened(tv.alphabeta([[3, 12, 8], [2, 4, 6], [14, 5, 2]]))
    del document["saved"]
    assert json_file.loads(closed(document)).saved is None
    assert reloaded(tv.minimax([[1, 2], [3]])).saved == {}


def test_a_comparison_keeps_the_nodes_saved(tmp_path):
    tree = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]
    tv.compare(tv.minimax(tree), tv.alphabeta(tree)).save(tmp_path / "both.json")
    both = tv.load(tmp_path / "both.json")
    assert (both.a.saved, both.b.saved) == ({}, {(1,): 2})


def test_damage_in_a_comparison_names_the_side():
    records = [record_of(samples()[0])] * 2
    document = json.loads(json_file.dumps(SearchPlayback(records, ["a", "b"])))
    document["traces"][1]["summary"]["stats"]["nodes"] = 1
    with pytest.raises(ValueError, match=r"traces\[1\]\.summary\.stats"):
        json_file.loads(json.dumps(document).encode())


@pytest.mark.parametrize(
    "data",
    [b"", b"\xff\xfe", b"[]", b"{}", b'{"format": NaN}', b"[" * 100_000, b"9" * 9_999],
    ids=lambda data: ascii(data[:20]),
)
def test_what_is_no_trace(data):
    with pytest.raises(ValueError, match="is no saved trace"):
        loads(data)


def test_too_large():
    for data in (bytes(MAX_TRACE_FILE + 1), b"[" + b"0," * 13_000_000):
        with pytest.raises(tv.LimitError, match="smaller search"):
            loads(data)


@pytest.mark.parametrize(
    ("field", "byte", "length", "error"),
    [
        ("kinds", b"\0", MAX_NODES + 1, tv.LimitError),
        ("sources", b" ", MAX_TRACE_FILE + 1, tv.LimitError),
        ("sources", b",", 13_000_000, tv.LimitError),
        ("sources", b"[", 100_000, ValueError),
    ],
)
def test_a_field_that_unpacks_to_too_much_is_named(field, byte, length, error):
    document = json.loads(dumps(record_of(samples()[0])))
    document["rows"][field] = deflated(byte * length)
    with pytest.raises(error, match=f"rows.{field}"):
        loads(json.dumps(document).encode())


def test_too_deep():
    document = opened(tv.minimax(Count(200, steps=(1,))))
    for part in (document["rows"], document["scenery"]):
        part.update({name: column[:1] + column for name, column in part.items() if name in COLUMNS})
    document["rows"]["sizes"][0] += 1
    with pytest.raises(ValueError, match="deeper than 200 plies"):
        loads(closed(document))


def test_what_could_not_be_loaded_is_not_saved():
    board = tv.Board.grid(1, 1, {"x": (tv.Shape.circle(0, 0, 1, fill="red"),)})
    with pytest.raises(ValueError, match=r"cannot be saved.*fill should be one of"):
        dumps(record_of(tv.minimax(count_with(board=board, picture=lambda state: "x"))))


def places(data, place=()):
    parts = data.items() if isinstance(data, dict) else enumerate(data[:12]) if isinstance(data, list) else ()
    for step, part in parts:
        yield (*place, step)
        yield from places(part, (*place, step))


ODD = [None, True, *range(-1, 8), 0.5, 1e308, inf, -inf, nan, "", "inf", "nan", "watched", [], [0], {}]


@pytest.mark.parametrize("tries", [250, pytest.param(3_000, marks=pytest.mark.slow)])
def test_a_changed_file_is_refused_or_can_be_replayed_and_drawn(tries, tmp_path):
    random = Random(tries)
    documents = [(document, list(places(document))) for document in map(opened, samples())]
    for _ in range(tries):
        document, spots = random.choice(documents)
        try:
            trace = json_file.loads(changed(document, random.choice(spots), random.choice(ODD)))
        except ValueError:
            continue
        steps = record_of(trace).steps
        assert len(list(trace.nodes)) == Snapshot(steps).counts().nodes
        assert all(event.kind for event in trace.events)
        assert None not in trace.pruned
        assert repr(trace)
        trace.save(tmp_path / "changed.html")
        trace.graph(random.randrange(len(steps)))


def test_a_file_that_was_cut_short_or_has_a_broken_column_is_refused():
    text = dumps(record_of(tv.alphabeta([[3, 12], [2, 4]]))).strip()
    column = text.index('"values":"') + len('"values":"')
    cut_short = [text[:end] for end in range(len(text))]
    broken = [text[:at] + text[at + 4 :] for at in range(column, column + 16)]
    for data in cut_short + broken:
        with pytest.raises(ValueError, match="damaged"):
            loads(data.encode())


@pytest.mark.parametrize("column", ["alphas", "betas"])
def test_a_search_of_tuples_has_no_window(column):
    with pytest.raises(ValueError, match="should be infinite"):
        loads(changed(opened(tv.maxn([(1, 2), (3, 4)])), ["rows", column, 1], 6))


@pytest.mark.parametrize("nodes", [[0], [1], [2], [4], [999]])
def test_a_research_must_follow_a_visit_by_the_same_move(nodes):
    with pytest.raises(ValueError, match=r"rows\.researches should each repeat"):
        loads(changed(opened(samples()[4]), ["rows", "researches"], nodes))
