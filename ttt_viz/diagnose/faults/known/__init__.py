"""The games whose real rules are known: how to recognise one in a run, and how to hold the run against it."""
