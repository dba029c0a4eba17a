"""A log of `enter` and `leave` lines, from a program in any language. reader.py makes a call tree of it."""
