"""Run every benchmark, or those named: python3 run.py bench [engine growth player mcts play live diagnose homework]"""

import os
import sys
from importlib import import_module
from importlib.util import find_spec

from benchmarks.measure import report

os.environ["TTT_VIZ_PROGRESS"] = "0"

names = sys.argv[1:] or ["engine", "growth", "player", "mcts", "play", "live", "diagnose", "homework"]
if {"engine", "mcts"} & set(names) and not find_spec("pyspiel"):
    sys.exit("The searches are measured against OpenSpiel, which has no wheel here. Name the others: growth player ...")
sys.exit(report(row for name in names for row in import_module(f"benchmarks.{name}").rows()))
