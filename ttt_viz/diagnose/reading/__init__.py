"""Read a call tree as a search: which calls are nodes, and what their positions, values, windows, roles and moves are.

Nothing in a student's code says so, and each is worked out by a module of its own. searches.py takes them in turn.
What a run does not show is left out, and what the student says (overrides.py) is never guessed.
"""
