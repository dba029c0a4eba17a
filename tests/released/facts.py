"""Store the files that a release writes, with what it reads from them again.

Run `python -m tests.released.facts FOLDER` once for each release, into a new folder that is named after its commit.
What a folder holds is never written again.
"""

import json
import sys
from pathlib import Path

import ttt_viz as tv
from tests.zoo import ENDING, NAMED, TEXTBOOK, ZOO

STORED = {
    "traces": ZOO | {"shown": lambda: ZOO["textbook"]().show(steps="key", notes={(1,): "Look here."})},
    "comparisons": {
        "pruning": lambda: tv.compare(tv.minimax(TEXTBOOK), tv.alphabeta(TEXTBOOK), start=17, note="What is saved?"),
        "pvs": lambda: tv.compare(tv.alphabeta(TEXTBOOK), tv.pvs(TEXTBOOK), titles=("plain", "probing")),
    },
    "monte-carlo": {
        "boards": lambda: tv.mcts(tv.TicTacToe(ENDING), iterations=30, seed=1),
        "chance": lambda: tv.mcts(NAMED, iterations=25, exploration=0.5),
    },
}


def facts_of(search):
    """The numbers, moves and names that a program can read of a search, as JSON's types."""
    if hasattr(search, "a"):
        return [facts_of(search.a), facts_of(search.b)]
    if hasattr(search, "nodes"):
        columns = ("path", "name", "kind", "value", "bound", "alpha", "beta", "move")
        facts = {name: getattr(search, name) for name in ("value", "bound", "line", "stats", "iterations", "pruned")}
        facts["nodes"] = [[getattr(node, column) for column in columns] for node in search.nodes]
    else:
        facts = {name: getattr(search, name) for name in ("value", "move", "children", "stats")}
    return json.loads(json.dumps(facts, default=str), parse_constant=str)


def write_facts(folder):
    """Note what each file in the folder holds."""
    files = sorted(file for kind in STORED for file in folder.glob(f"{kind}/*.json"))
    lines = (f'"{file.parent.name}/{file.name}": {json.dumps(facts_of(tv.load(file)))}' for file in files)
    (folder / "facts.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    release = Path(sys.argv[1])
    for kind, searches in STORED.items():
        (release / kind).mkdir(parents=True)
        for name, make in searches.items():
            make().save(release / kind / f"{name.replace(' ', '-')}.json")
    write_facts(release)
