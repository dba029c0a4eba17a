"""A search is recorded once, and everything else reads the record.

rows          what the search did: one row for each visit to a node
steps, codes  the events, and the bound of every node, read off the rows
snapshot      how things stand at one step
numbers       the search's values as text
appearance    what the states and moves look like, so that drawing needs no game
record        rows, steps, appearance and the nodes saved together
events        events and nodes as objects, for users
mcts, film    the records of a Monte Carlo tree search, and of a played game
schema        the fields of a .json file
file, checks  a record as those fields and back, and whether the fields that were read fit together
"""
