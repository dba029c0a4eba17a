"""What a release promises, as plain data. Only public names are used to gather it, and `said` for the captions.

`python -m tests.released.facts FOLDER` writes the facts of the checked-out code. Run it once for each release,
into a new folder: what a folder holds is never written again.
"""

import inspect
import json
import re
import subprocess
import sys
from functools import cache
from pathlib import Path

import anywidget

import ttt_viz as tv
from tests.player.reading import said
from tests.zoo import TEXTBOOK, ZOO

COMPARISONS = {
    "pruning": lambda: tv.compare(tv.minimax(TEXTBOOK), tv.alphabeta(TEXTBOOK), start=17, note="What is saved?"),
    "watched": lambda: tv.compare(ZOO["watched"](), ZOO["textbook"](), titles=("mine", "right")),
}
NODE_FIELDS = ("path", "name", "kind", "value", "bound", "alpha", "beta", "steps", "move")
TRACE_FIELDS = ("value", "bound", "move", "line", "stats", "depth", "iterations", "pruned")


def replay_of(trace):
    """Everything that a program can read of a trace, and the caption of every step."""

    def node(node):
        return repr([getattr(node, field) for field in NODE_FIELDS])

    return {
        "repr": repr(trace),
        **{field: repr(getattr(trace, field)) for field in TRACE_FIELDS},
        "children": list(map(node, trace.children)),
        "nodes": list(map(node, trace.nodes)),
        "events": [f"{event.kind} {vars(event)}" for event in trace.events],
        "captions": [said(trace, step) for step in range(len(trace.events))],
    }


def comparison_of(both):
    """The two traces, and what the slider shows at every position."""
    shown = []
    while True:
        try:
            shown.append(repr(tv.picture(both, step=len(shown))))
        except ValueError:
            return {"a": repr(both.a), "b": repr(both.b), "positions": shown}


def _wrong(game):
    return 0


# Things that have no public name, but are returned by what has one.
RESULTS = {
    "compare()": COMPARISONS["pruning"],
    "picture()": lambda: tv.picture(TEXTBOOK),
    "solve()": lambda: tv.solve(TEXTBOOK),
    "match()": lambda: tv.match(TEXTBOOK, {"depth": 2}, "random", games=1),
    "match().games[0]": lambda: tv.match(TEXTBOOK, {"depth": 2}, "random", games=1).games[0],
    "check()": lambda: tv.check(_wrong),
    "grade()": lambda: tv.grade(TEXTBOOK, value=3),
    "practice()": lambda: tv.practice(TEXTBOOK),
    "play()": lambda: tv.play(),
    "explore()": lambda: tv.explore(TEXTBOOK),
    "exercises.orderings()": lambda: tv.exercises.orderings(TEXTBOOK),
    "exercises.pruning_range()": lambda: tv.exercises.pruning_range(TEXTBOOK, (1, 0), (1, 1)),
    "alphabeta()": ZOO["textbook"],
    "Replay()": lambda: tv.Replay(ZOO["textbook"]()),
    "Tree()": lambda: tv.Tree(TEXTBOOK),
    "Tree().initial": lambda: tv.Tree(TEXTBOOK).initial,
    "TicTacToe()": tv.TicTacToe,
    "Othello()": tv.Othello,
    "ConnectFour()": tv.ConnectFour,
    "Pegs()": tv.Pegs,
    "Pacman()": tv.Pacman,
    "Pacman().initial": lambda: tv.Pacman().initial,
}


@cache
def _result(name):
    return RESULTS[name]()


def find(name):
    """What a name such as "charts.by_ply" or "solve():policy" stands for."""
    result, _, dotted = name.rpartition(":")
    thing = _result(result) if result else tv
    for part in dotted.split("."):
        thing = getattr(thing, part)
    return thing


def parameters_of(thing):
    """[name, kind, default] for each parameter, or None if it is not a function or a class of the package's."""
    if not (inspect.isroutine(thing) or (inspect.isclass(thing) and not issubclass(thing, Exception))):
        return None
    if not (getattr(thing, "__module__", None) or "").startswith("ttt_viz"):
        return None
    return [
        [each.name, each.kind.name, None if each.default is each.empty else re.sub(" at 0x.*", "", repr(each.default))]
        for each in inspect.signature(thing).parameters.values()
    ]


def public_names():
    """The names of the package, and those of their attributes that the manual mentions."""
    manual = "\n".join(page.read_text(encoding="utf-8") for page in (Path(__file__).parents[2] / "docs").glob("*.md"))
    words = set(re.findall(r"\w+", " ".join(re.findall(r"```.*?```|`[^`]*`", manual, re.DOTALL))))

    def mentioned(thing):
        inherited = dir(anywidget.AnyWidget) if isinstance(thing, anywidget.AnyWidget) else ()
        return [name for name in dir(thing) if name in words and not name.startswith("_") and name not in inherited]

    names = list(tv.__all__)
    names += (f"{module}.{name}" for module in ("charts", "exercises") for name in find(module).__all__)
    names += (f"{owner}.{name}" for owner in ("examples", "Board", "Shape") for name in mentioned(find(owner)))
    names += (f"{result}:{name}" for result in RESULTS for name in mentioned(_result(result)))
    # A trace is made by a search, and what a module imports is not its own.
    return {
        name: None if name == "Trace" else parameters_of(find(name))
        for name in names
        if not (name.startswith("examples.") and inspect.isclass(find(name)))
    }


def help_of(*command):
    return subprocess.check_output([sys.executable, "-m", "ttt_viz", *command, "--help"], encoding="utf-8")


def flags_of(command):
    """Each flag of a command, and the words to choose from after it."""
    usage, _, described = help_of(*command.split()).partition("\n\n")
    flags = {flag: [] for flag in re.findall(r"(?:^  |, )(--?[a-z][\w-]*)", described, re.MULTILINE)}
    for flag, choices in re.findall(r"(--?[a-z][\w-]*) \{(.*?)\}", usage + described):
        flags[flag] = choices.split(",")
    return flags


def write(folder):
    def store(name, facts):
        (folder / name).write_text(json.dumps(facts, indent=0, ensure_ascii=False) + "\n", encoding="utf-8")

    for part in ("traces", "comparisons"):
        (folder / part).mkdir(parents=True)
    for part, cases, read in (("traces", ZOO, replay_of), ("comparisons", COMPARISONS, comparison_of)):
        for name, make in cases.items():
            make().save(folder / part / f"{name.replace(' ', '-')}.json")
        store(f"{part}.json", {name: read(make()) for name, make in cases.items()})
    store("names.json", public_names())
    commands = re.findall(r"^    (\w+)\b", help_of(), re.MULTILINE)
    store("flags.json", {command: flags_of(command) for command in ("", *commands)})


if __name__ == "__main__":
    write(Path(sys.argv[1]))
