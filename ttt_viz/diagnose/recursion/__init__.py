"""A search with a board of its own, `lambda: minimax(board, 0, True)`: each recursive call is a node.

There is no game to ask, so everything is read off one run, and what that run does not show is left out.

bytecode   the loops of a function, and what a call's path through them shows
variables  the variables that a function can see, and snapshots of them
calls      what is recorded: functions, call sites and calls
recorder   recording them as they happen
windows    which variables are α and β
nodes      which of the calls are the search
states     which variable is the position
grids      a position as a board
values     which part of a result is the value
roles      who maximises, who minimises, and where the sign changes
moves      what the moves are called
choices    which of them a call chose
searches   all of that, for one run
drawing    a search as a Trace
faults/    where a search contradicts itself
verdict    the Report
"""
