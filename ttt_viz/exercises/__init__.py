"""Exercises on explicit trees: practise in a browser, grade in Python, and set exams.

An `Exercise` is a tree and a recorded search of it. Its *key* lists what can be asked, the answers that
are accepted, and the step that decides each. The browser and `grade` both mark against that key.
"""

from .generator import generate, variants
from .grading import grade
from .marks import Grade, Mark
from .ordering import orderings
from .ranges import pruning_range
from .series import Practice, practice
from .unknowns import cases, prunable

__all__ = [
    "Grade",
    "Mark",
    "Practice",
    "cases",
    "generate",
    "grade",
    "orderings",
    "practice",
    "prunable",
    "pruning_range",
    "variants",
]
