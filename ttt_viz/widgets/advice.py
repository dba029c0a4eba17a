"""An error or a warning, worded for somebody who has controls in front of them and no code."""

import re

from ..playing.commentary import sentence

# Advice for a program, and what to say in its place. The first that fits a sentence is taken.
_FOR_CONTROLS = (
    (r"Pass (a smaller )?depth=.*", "Choose a smaller depth."),
    (r"Pass fewer.*", "Choose fewer iterations."),
    (r"Pass evaluate=, give it one.*", "Give it one in an outline, as in 'MIN B: 4', or search to the end."),
    (r"Pass evaluate=.*", "Search to the end."),
    (r"Pass algorithm=.*", "Choose another algorithm."),
    (r"Pass bounds=.*", "Choose another search."),
    (r"order=('\w+') needs (.*)", r"The order \1 needs \2"),
    (r"Leave it out\.", "Choose another."),
    (r"For utilities, use the algorithm maxn.*", "For utilities, choose Max^n."),
    (r"Search it with tv\.maxn\.", "Choose Max^n."),
    (r"To read it, use Tree\.load\.", "Paste what is in it."),
    (r"Or pass it to tv\.Tree as rules=\.", ""),
    (r"For a rule, pass rules=.*|For wins and visits, set the question.*", ""),
    (r"(.*), or raise max_nodes=\.", r"\1."),
)


def for_controls(message: str) -> str:
    """The message, with its advice about arguments put in terms of the controls."""

    def reworded(said: str) -> str:
        fits = ((re.fullmatch(pattern, said), instead) for pattern, instead in _FOR_CONTROLS)
        return next((match.expand(instead) for match, instead in fits if match), said)

    return " ".join(filter(None, map(reworded, re.split(r"(?<=\.) (?=[A-Z])", message))))


def complaint(error: BaseException) -> str:
    """The message to show for an error, since a job's traceback would not be seen."""
    return sentence(for_controls(str(error)) if isinstance(error, ValueError) else f"{type(error).__name__}: {error}")
