"""A notebook as a reveal.js deck or as a plain page: one file, which asks the network for nothing."""
