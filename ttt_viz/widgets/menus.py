"""A widget's menus, and errors worded for somebody who has those menus in front of them and no code."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ..core.errors import Advice, Option
from ..view.draw.style import NOTATION

Choice = tuple[str, Any]  # The words in a menu, and the option's value that they stand for.

DEPTHS = range(1, 13)
ITERATIONS = (10, 30, 100, 200, 500, 1_000, 3_000, 10_000)
NOTATION_CHOICES: dict[str, list[Choice]] = {
    "shapes": [(str(shapes), shapes) for shapes in NOTATION["shapes"]],
    "windows": [
        ("current", True),
        ("on entry", "entry"),
        ("final", "final"),
        ("history", "history"),
        ("hidden", False),
    ],
    "cuts": [(str(cuts), cuts) for cuts in NOTATION["cuts"]],
}

# A message may start with a name, such as a node's, a file's or a function's, whose case must not change. So only
# these small words get a capital. The second kind could be names too, and are taken as such before a verb.
_ENGLISH_START = re.compile(
    r"(the|this|these|that|there|it|its) "
    r"|(a|an|no|one|only|each|every|some|several|nothing|at|in|with|line|row) (?!(is|has|cannot|must|differs) )\w"
)


@dataclass(frozen=True)
class Menu:
    """The control for one option. `default` is the value that the option has if it is left out."""

    label: str
    choices: list[Choice]
    default: Any = None

    @property
    def words(self) -> list[str]:
        return [words for words, _ in self.choices]

    @property
    def values(self) -> list[Any]:
        return [value for _, value in self.choices]

    def for_view(self, chosen: Any) -> dict[str, Any]:
        """The menu as the view draws it."""
        index = self.values.index(chosen) if chosen in self.values else 0
        return {"label": self.label, "options": self.words, "chosen": index}

    def advice(self, option: Option) -> str | None:
        """The clause that tells how to change the option with this menu, or None if it has no such choice."""
        if len(self.choices) < 2:
            return None
        if option.change != "omit" and option.value is None:
            which = {"set": "another", "lower": "a smaller", "raise": "a larger"}[option.change]
            return f"choose {which} value for {self.label}"
        wanted = self.default if option.change == "omit" else option.value
        if wanted not in self.values:
            return None
        return f"set {self.label} to “{self.words[self.values.index(wanted)]}”"


Menus = Mapping[str, Menu]  # By the option's name in Python.


def usable(menus: Menus, scene: Mapping[str, Any]) -> Menus:
    """Those of the menus that can be used in a scene, and so that advice may name."""
    out_of_use = scene["unused"] + scene.get("hidden", [])
    return {name: menu for name, menu in menus.items() if name not in out_of_use}


def error_text(error: BaseException, menus: Menus | None = None) -> str:
    """What to show for an error or a warning. It advises changing an option only if one of `menus` can."""

    def with_a_menu(option: Option) -> str | None:
        return menus[option.name].advice(option) if menus and option.name in menus else None

    if isinstance(error, Advice):
        text = error.message(with_a_menu)
    elif isinstance(error, ValueError):
        text = str(error)
    else:  # A fault in the user's game, whose traceback nobody would see.
        text = f"{type(error).__name__}: {error}"
    if _ENGLISH_START.match(text):
        text = text[0].upper() + text[1:]
    return text if text.endswith((".", "?", "!")) else f"{text}."
