"""A search that has been read, as a Trace. rows.py writes the nodes, for calls.py and for visits.py."""
