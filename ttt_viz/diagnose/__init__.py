"""Watch and check a search that somebody else wrote, without changing a line of it. Its author is the *student*.

A run is recorded as a call tree (calls/), read as the nodes of a search (reading/), and drawn (drawing/). A function
that takes a game is handed a spy (spy/), which adds what the game knows. There are two judges: faults/ looks for a
fault in one run, and trials/ tries such a function on many trees. cs50.py tests a whole CS50 module.
"""

from .checking import check
from .watching import watch

__all__ = ["check", "watch"]
