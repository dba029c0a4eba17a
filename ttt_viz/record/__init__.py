"""A search is recorded once, and everything else reads the record.

rows     what the search wrote: one row a node
windows  the α and β that each node was entered with
steps    the events, and the bound of every node, read off the rows
snapshot    how things stand at one step
events   events and nodes as objects, for users
appearance  what the nodes look like, so that drawing needs no game
chance   the value of a chance node
file     the JSON format, built from `codecs` and guarded by `checks`
"""
