"""A search is recorded once, and everything else reads the record.

description   what an algorithm says of itself
rows          what the search did: one row for each visit to a node
steps, codes  the events, and the bound of every node, read off the rows
snapshot      how things stand at one step
appearance    what the states and moves look like, so that drawing needs no game
record        all of those together
events        events and nodes as objects, for users
file          a record as the structs of `schema`, and back, guarded by `checks`
"""
