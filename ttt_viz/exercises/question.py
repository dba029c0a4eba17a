"""A question is a picture and its fields. The page, the paper and the marker know nothing else of it.

A *field* is a place for one answer: a box to write in, a switch, or a choice. The fields of one *task*, such as all the
values, share that task's weight. A student's *answers* are the texts in the fields, by each field's name.
"""

import json
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import sha256
from typing import TYPE_CHECKING, Any, NamedTuple

from ..core.game import Path
from ..core.text import brief
from ..view.draw.scene import Scene
from ..view.draw.style import DEFAULT_STYLE, Style, check_style
from .marking.accepted import Wanted
from .marking.follow_through import Method
from .marking.spelling import Syntax

if TYPE_CHECKING:
    from ..view.player.playback import Playback
    from ..view.tables import Table

Answers = Mapping[str, str]
CHOICE, SWITCH = Syntax("choice"), Syntax("switch")
MAX_TEXT = 2_000  # Characters of a lecturer's own words.


class Trap(NamedTuple):
    """A wrong answer that students often give, and what to tell them."""

    wanted: Wanted
    remark: str


class Answer(NamedTuple):
    """The right answer for one field. At a node that the search never enters, it is a blank, and accepts nothing."""

    shown: str  # As the key writes it.
    accepts: tuple[Wanted, ...]
    why: str
    step: int | None = None  # The step of the replay that decides it.
    traps: tuple[Trap, ...] = ()


class Task(NamedTuple):
    """One thing that a question asks for. With a `weight` of 0 it has no fields, and is only printed."""

    name: str
    weight: int
    on_screen: str  # The instruction, if the fields' own labels do not say enough.
    on_paper: str
    solution: str  # For the printed key.
    lines: int = 0  # How many blank lines it needs on paper.


class Field(NamedTuple):
    """A place for one answer. The student is shown all of it but `answer`, `after` and `cutoff`."""

    part: str  # Such as "value" or "edge".
    vertex: int  # Its node, or for an edge the node below it.
    path: Path  # The moves to that node.
    about: str  # What is asked for, in words: "the value of B".
    task: Task
    syntax: Syntax
    answer: Answer
    # For a choice, each answer and its label. For a switch, the same for when it is on, and then for when it is off.
    choices: tuple[tuple[str, str], ...] = ()
    covered_by: str = ""  # The switch that puts this field out of use while it is on, or is itself out of use.
    cutoff: int | None = None  # For a switch that is to say "pruned": the node that cuts off. A cutoff counts once.
    depends_on: str = ""  # A choice. The field is then on the sheet only for the answers to it that `after` lists.
    after: Mapping[str, Answer] = {}

    @property
    def name(self) -> str:
        """That under which its text is kept and handed in: "value 3"."""
        return f"{self.part} {self.vertex}"


class Key(NamedTuple):
    """All that the marker needs. The fields are in the order in which they are worked out."""

    fields: tuple[Field, ...]
    method: Method | None = None  # How later answers follow from earlier ones.
    rival: "Rival | None" = None


class Rival(NamedTuple):
    """The key under another convention, and what to tell a student whose work fits it wholly, or further."""

    key: Key
    wholly: str
    so_far: str


@dataclass(frozen=True, eq=False, kw_only=True)  # It is a key of caches, and a Style cannot be hashed.
class Question(ABC):
    """What each kind of question provides. `text` is the lecturer's own wording."""

    text: str = ""
    style: Style = DEFAULT_STYLE
    mode = "exam"

    def __post_init__(self) -> None:
        check_style(self.style)
        if not isinstance(self.text, str):
            raise ValueError(f"text must be the question's wording, not {brief(self.text)}.")
        if len(self.text) > MAX_TEXT:
            raise ValueError(f"the question's text has over {MAX_TEXT:,} characters. Shorten it.")

    @property
    @abstractmethod
    def title(self) -> str:
        """What to call the search."""

    @property
    @abstractmethod
    def details(self) -> str:
        """The search's options, as they stand beside the title."""

    @property
    @abstractmethod
    def rules(self) -> str:
        """What the student must be told before the tasks."""

    @property
    @abstractmethod
    def tree(self) -> Any:
        """The tree, as `practice` and `grade` take it."""

    @property
    @abstractmethod
    def key(self) -> Key:
        """The fields with their answers."""

    @abstractmethod
    def recipe(self) -> dict[str, Any]:
        """All that decides the answers, as JSON. Homework keys and the names of kept answers depend on it."""

    @abstractmethod
    def picture(self) -> dict[str, Any]:
        """The picture on a screen, and where the fields lie in it: the `Picture` of js/types.d.ts."""

    @abstractmethod
    def scene(self, solved: bool, height: float = 0) -> Scene:
        """The picture on paper: blank, or with the answers in it. It grows towards `height`, and keeps its width."""

    @abstractmethod
    def read_arguments(self, arguments: Mapping[str, Any]) -> tuple[Key, Answers]:
        """The fields that some arguments of `grade` answer, and the texts that a page would have in them."""

    @property
    def fields(self) -> tuple[Field, ...]:
        """The fields in the order of the sheet, which gives no answer away."""
        return self.key.fields

    @property
    def tasks(self) -> list[Task]:
        """The tasks, in the order in which they are set."""
        return list(dict.fromkeys(field.task for field in self.fields))

    @property
    def legend(self) -> str:
        """What the picture's symbols mean, for paper."""
        return ""

    @property
    def round(self) -> int:
        """Which round of a deepening this is, from 1, or 0. The rounds of one tree stay together."""
        return 0

    def replay(self) -> "Playback | None":
        """The search, step by step, if there is one search."""
        return None

    def table(self) -> "Table | None":
        """The working, for the printed key."""
        return None

    def on_paper(self) -> "Question":
        """The question as it is printed."""
        return self

    def with_extras(self) -> "Question":
        """The question with the extra tasks on reordering and on a leaf's range, or itself if they do not suit it."""
        return self


def fingerprint(data: Any) -> str:
    """A short name that is the same for the same data, in every release."""
    return sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]
