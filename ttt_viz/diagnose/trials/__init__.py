"""Judge a function that takes a game or a tree: try it on many small trees, and compare it with the right search."""
