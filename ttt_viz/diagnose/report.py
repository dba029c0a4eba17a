"""The verdict of `check`, as text and as a replay."""

import os
import textwrap
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, Literal

from ..core.text import either
from ..games.trees import Tree
from ..view.draw.explanation import Paragraph, as_html, paragraphs_html
from ..view.draw.presentation import Presentation
from ..view.showing import Showable, playback_of, with_presentation
from ..view.trace import Trace

# In the order in which they are reported, if a search has several.
Problem = Literal[
    "cannot test",
    "wrong rule",
    "changes the state",
    "wrong value",
    "wrong move",
    "error",
    "wrong depth",
    "wrong window",
    "prunes too much",
    "prunes too little",
]
Replay = tuple[Showable, int]  # A search to show, and the step at which it shows the problem.
WIDTH = 100
HOW_IT_WAS_READ = "How your code was read"
LOSES_GAMES = "This fault can lose games."
ONLY_COSTS_TIME = "This can only cost time: no value or move was found to be wrong."


class Heading(str):
    """The title of the paragraphs that follow."""


class Item(str):
    """One entry in a list."""


class Block(str):
    """Text whose lines must stay as they are: a board, or a line of code."""


class Drawn(Block):
    """A position as text. A saved report leaves it out, since the replay shows it too."""


class Table(Drawn):
    """A table that stands for the replay where only text can be shown."""


class Report:
    """What `check` found. It is true if it is `ok`.

    ok        whether something was verified, and all of that is right
    problem   what kind of thing is wrong, such as "wrong value"; "cannot test" if nothing could be said
    mistake   the name of a known mistake, if the search behaved just like it; else None
    sentence  what went wrong, or what was and was not verified
    trace     the search that shows the problem
    tree      if the search was tried on trees, a small `Tree` that shows it; `expected` is the right search of that
    """

    def __init__(
        self,
        problem: Problem | None,
        mistake: str | None,
        sentence: str,
        paragraphs: Sequence[str],
        replay: Callable[[], Replay] | None = None,
        is_partial: bool = False,
    ) -> None:
        self.ok, self.problem, self.mistake, self.sentence = problem is None, problem, mistake, sentence
        self.tree: Tree | None = None
        self.trace: Trace | None = None
        self.expected: Trace | None = None
        self._verdict = _verdict(problem, mistake, is_partial)
        self._paragraphs = [paragraph for paragraph in dict.fromkeys(paragraphs) if paragraph]
        self._replay = replay and cache(replay)

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        return "\n".join([self._verdict, *map(_as_text, self._paragraphs)]).rstrip().replace("\n\n\n", "\n\n")

    def _repr_html_(self) -> str:
        findings, reading = _findings_and_reading(self._explanation(without=Table))
        html = as_html(self._verdict, findings)
        if self._replay and not self.ok:
            shown, step = self._replay()
            html += playback_of(shown).starting_at(step).embedded()
        return html + (f'<div class="not-on-slides">{paragraphs_html(reading)}</div>' if reading else "")

    def save(self, file: str | os.PathLike[str], **options: Any) -> None:
        """Write the replay with the verdict and its explanation. `file` and `options` are as for `Trace.save`."""
        if self._replay is None:
            reason = "the search was right, so there is no difference" if self.ok else "there is no search"
            raise ValueError(f"{reason} to show. print(report) gives the verdict.")
        shown, step = self._replay()
        if os.fspath(file).lower().endswith(".html"):
            options.setdefault("step", step)
        presentation = Presentation(headline=self._verdict, explanation=self._explanation(without=Drawn))
        with_presentation(shown, presentation).save(file, **options)

    def _explanation(self, without: type[str]) -> tuple[Paragraph, ...]:
        """The paragraphs with their kinds, leaving out those of one class."""
        return tuple(_as_paragraph(each) for each in self._paragraphs if not isinstance(each, without))


def _verdict(problem: Problem | None, mistake: str | None, is_partial: bool) -> str:
    """A report's first words. "Ok." is kept for a search that was held against the right answers."""
    if problem is None:
        return "Partly checked: no fault found." if is_partial else "Ok."
    if problem == "cannot test":
        return "Cannot test."
    return f"Not ok: {problem} ({mistake})." if mistake else f"Not ok: {problem}."


def _as_paragraph(text: str) -> Paragraph:
    if isinstance(text, Heading):
        return Paragraph("heading", str(text))
    if isinstance(text, Item):
        return Paragraph("item", str(text))
    return Paragraph("block" if isinstance(text, Block) else "text", str(text))


def _as_text(paragraph: str) -> str:
    if isinstance(paragraph, Heading):
        return f"\n{paragraph}:"
    if isinstance(paragraph, Item):
        return textwrap.fill(paragraph, WIDTH, initial_indent="- ", subsequent_indent="  ")
    return f"\n{paragraph}\n" if isinstance(paragraph, Block) else textwrap.fill(paragraph, WIDTH)


def how_it_was_read(reading: dict[str, str]) -> list[str]:
    """The paragraphs that say what was taken for what. `reading` has each under the option that overrules it."""
    subjects = {"takes": "it was handed", "window_names": "α and β"}
    items = [Item(f"{subjects.get(option, f'the {option}')}: {text}") for option, text in reading.items()]
    options = either(f"{option}=" for option in reading).replace("'", "")
    return [Heading(HOW_IT_WAS_READ), *items, f"If any of that is wrong, correct it with {options}."]


def _findings_and_reading(paragraphs: Sequence[Paragraph]) -> tuple[Sequence[Paragraph], Sequence[Paragraph]]:
    """The paragraphs in two lots: the findings, and those from `how_it_was_read`, which only the author needs."""
    heading = Paragraph("heading", HOW_IT_WAS_READ)
    if heading not in paragraphs:
        return paragraphs, ()
    start = paragraphs.index(heading)
    last = next(at for at in range(start + 1, len(paragraphs)) if paragraphs[at].kind != "item")
    return [*paragraphs[:start], *paragraphs[last + 1 :]], paragraphs[start : last + 1]


def followed_by(first: Report, second: Report) -> Report:
    """The `first` report with the replay of the `second`. If that one found a fault, its explanation follows too."""
    mistake, sentence, paragraphs = first.mistake, first.sentence, first._paragraphs
    if not second.ok and (second.problem != "cannot test" or first.problem == "cannot test"):
        mistake, sentence, paragraphs = second.mistake, f"{sentence} {second.sentence}", paragraphs + second._paragraphs
    report = Report(first.problem, mistake, sentence, paragraphs)
    report.trace, report._replay = second.trace, second._replay
    return report


def cannot_test(reason: str) -> Report:
    """The report on code that could not be tried. It blames nothing."""
    return Report("cannot test", None, reason, [reason])
