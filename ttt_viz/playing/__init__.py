"""Playing games: a session against the engine, its commentary, and matches. There is no user interface here."""
