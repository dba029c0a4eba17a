"""Watch and check a search that somebody else wrote, without changing a line of it. Its author is the *student*.

A search with a board of its own is read off its calls, in recursion/. Any other function is handed a game or a tree
(forms.py), and running.py records how it uses that. `watch` draws one such run. `check` judges many (trials.py), and
names a mistake by comparing them with right and wrong searches (models.py). cs50.py tests a whole CS50 module.
"""

from .checking import check
from .watching import watch

__all__ = ["check", "watch"]
