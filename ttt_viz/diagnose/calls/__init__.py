"""The call tree (tree.py), and the two things that fill it: a tracer of Python code, and a log of any program."""
