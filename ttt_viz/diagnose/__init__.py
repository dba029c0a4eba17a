"""Watch and check a search that somebody else wrote, without changing a line of it.

recursion/ a search with a board of its own, read off its calls
cs50       a CS50 tic-tac-toe module, on every position
report     the verdict, for people

The rest hand the function a game or a tree, and see how it is used.

forms      what the function is handed: a game, a board to move on, ...
lists      ... or nested lists
built_in   ... or a state, if it calls its own module's rules
players    what it compares `to_move(state)` with
hooks      its calls and returns, and stopping an endless loop
visits     the tree of states that it went through
bystanders functions that walk the tree without searching it
leftovers  what it leaves in global variables, and putting that back
running    one run, from start to end
reading    what its numbers mean: value or move, for MAX or for the side to move
listing    its source lines
watching   a run as a Trace

cases      the trees to try, and how to make one smaller
trials     one function on one tree, judged
models     right and wrong searches to compare it with
mistakes   the known mistakes
checking   the verdict
difference where two searches first differ
tree_report the trials, as a report
"""

from .checking import check
from .watching import watch

__all__ = ["check", "watch"]
