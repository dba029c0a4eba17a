"""What each release promised still holds. A folder here is named after the commit whose code wrote it."""

import base64
import json
import re
import zlib
from contextlib import suppress
from pathlib import Path

import pytest

import ttt_viz as tv
from tests.released.facts import COMPARISONS, comparison_of, find, flags_of, parameters_of, replay_of
from tests.zoo import ENDING, ZOO
from ttt_viz.draw.sentences import WAITING, WAITS

RELEASES = sorted(file.parent for file in Path(__file__).parent.glob("*/names.json"))
WAITS_FOR = re.compile("|".join(re.escape(f"{WAITING} {why}") for why in WAITS.values()))
POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")


# A corrected wrong result is no break. These numbers were cut short, and so had a wrong last digit or could have.
CORRECTED = {"3.66…": "11/3", "3.33…": "10/3"}
# Optional fields of a file, which a release passes over as it does any that it does not know.
ADDED = ("coordinates",)


def facts_in(file):
    text = json.dumps(json.loads(file.read_text(encoding="utf-8")), ensure_ascii=False)
    for wrong, right in CORRECTED.items():
        text = text.replace(wrong, right)
    return json.loads(text)


def each_of(part):
    cases = [
        pytest.param(release / part / f"{name.replace(' ', '-')}.json", name, facts, id=f"{release.name}-{name}")
        for release in RELEASES
        for name, facts in facts_in(release / f"{part}.json").items()
    ]
    assert cases
    return pytest.mark.parametrize(("file", "name", "facts"), cases)


def unpacked(part):
    """A document with the fields that a release knows, and the compressed ones opened: builds of zlib may differ."""
    if isinstance(part, dict):
        return {name: unpacked(inner) for name, inner in part.items() if name not in ADDED}
    if isinstance(part, str):
        with suppress(ValueError, zlib.error):
            return zlib.decompress(base64.b64decode(part, validate=True))
    return part


@each_of("traces")
def test_a_search_gives_what_it_gave(file, name, facts):
    assert replay_of(ZOO[name]()) == facts


@each_of("traces")
def test_a_saved_trace_opens_whole(file, name, facts):
    assert replay_of(tv.load(file)) == facts


@each_of("traces")
def test_the_release_could_read_what_is_saved_today(file, name, facts, tmp_path):
    for source, trace in (("searched", ZOO[name]()), ("loaded", tv.load(file))):
        trace.save(tmp_path / "again.json")
        today, then = (unpacked(json.loads(each.read_text())) for each in (tmp_path / "again.json", file))
        assert today == then, source


@each_of("comparisons")
def test_a_comparison_opens_whole_and_keeps_its_positions(file, name, facts, tmp_path):
    today = comparison_of(tv.load(file))
    assert comparison_of(COMPARISONS[name]()) == today
    assert {**today, "positions": len(today["positions"])} == {**facts, "positions": len(facts["positions"])}
    for now, then in zip(today["positions"], facts["positions"], strict=True):
        # A search that waits says so. It used to repeat its last caption.
        assert re.fullmatch(".*".join(map(re.escape, WAITS_FOR.split(now))), then)
    tv.load(file).save(tmp_path / "again.json")
    today, then = (json.loads(each.read_text()) for each in (tmp_path / "again.json", file))
    assert {**today, "traces": list(map(unpacked, today["traces"]))} == {
        **then,
        "traces": list(map(unpacked, then["traces"])),
    }


def breaks(then, now):
    """The calls that fitted the parameters `then`, and do not fit those of `now`."""
    by_name = {name: (kind, default) for name, kind, default in now}
    positions = [name for name, kind, _ in now if kind in POSITIONAL]
    faults = []
    for position, (name, kind, default) in enumerate(then):
        if kind.startswith("VAR"):
            faults += [f"takes no more {kind}"] * (kind not in [each[1] for each in now])
        elif kind in POSITIONAL and positions[position : position + 1] != [name]:
            faults.append(f"{name} has moved")
        elif name not in by_name or (default is not None and by_name[name][1] != default):
            faults.append(f"{name} is gone, or has another default")
    required = [name for name, kind, default in now if default is None and not kind.startswith("VAR")]
    return faults + [f"{name} is new, and required" for name in required if name not in [each[0] for each in then]]


@each_of("names")
def test_a_public_name_takes_what_it_took(file, name, facts):
    thing = find(name)
    if facts is not None:
        assert breaks(facts, parameters_of(thing)) == []


@pytest.mark.parametrize(
    ("now", "fault"),
    [
        (lambda game, *, depth=2, more=0: 0, None),
        (lambda game, *, depth=3: 0, "depth is gone, or has another default"),
        (lambda game: 0, "depth is gone, or has another default"),
        (lambda *, game, depth=2: 0, "game has moved"),
        (lambda game, *, more, depth=2: 0, "more is new, and required"),
    ],
)
def test_a_break_is_noticed(now, fault):
    now.__module__ = "ttt_viz"
    then = [["game", "POSITIONAL_OR_KEYWORD", None], ["depth", "KEYWORD_ONLY", "2"]]
    assert breaks(then, parameters_of(now)) == ([fault] if fault else [])


@pytest.mark.parametrize("search", ["minimax", "alphabeta", "expectimax", "deepen"])
def test_the_options_that_no_signature_lists_are_still_taken(search):
    options = {"order": "random", "seed": 1, "cache": "symmetry", "cutoff_test": lambda state, ply: False}
    options |= {"quiescence": True, "singular": 5, "forward_prune": 9, "endgame": None}
    game, plain = tv.TicTacToe(ENDING), getattr(tv, search.replace("deepen", "minimax"))
    assert getattr(tv, search)(game, depth=4, **options).value == pytest.approx(plain(game).value)


@each_of("flags")
def test_a_command_takes_the_flags_that_it_took(file, name, facts):
    today = flags_of(name)
    assert [flag for flag, choices in facts.items() if flag not in today or set(choices) - set(today[flag])] == []
