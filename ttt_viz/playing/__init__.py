"""Games being played: a sitting against the engine, what is said about it, and matches. No front end is here."""
