"""Exercises on trees and games: practise in a browser, grade in Python, and set exams.

question.py says what a question is, kinds/ has each kind, and marking/ marks them all.
"""

from .generator import generate, variants
from .grading import grade
from .marking.marks import Grade, Mark
from .ordering import orderings
from .series import Practice, practice
from .unknowns import cases, prunable, pruning_range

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
