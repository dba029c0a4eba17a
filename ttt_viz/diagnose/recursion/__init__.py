"""A search with a board of its own, `lambda: minimax(board, 0, True)`: each recursive call is a node.

There is no game to ask, so everything is read off one run, and what that run does not show is left out. recorder.py
records the calls. searches.py finds in them the nodes, positions, values, roles and moves, each by a module of its
own. Then drawing.py makes a Trace of those, and verdict.py reports the first of the faults/ that they have.
"""
