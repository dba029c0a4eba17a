"""The verdict of `check`, as text and as a replay."""

import os
import textwrap
from collections.abc import Callable, Iterable, Sequence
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
LOSES_GAMES = "This fault can lose games."
ONLY_COSTS_TIME = "This can only cost time: no value or move was found to be wrong."


class Position(Paragraph):
    """A block with a position as text. A saved report leaves it out, since its replay shows the position too."""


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
        paragraphs: Sequence[str | Paragraph] = (),
        *,
        table: str = "",
        reading: Sequence[Paragraph] = (),
        replay: Callable[[], Replay] | None = None,
        trace: Trace | None = None,
        is_partial: bool = False,
    ) -> None:
        """With no `paragraphs`, the sentence is all that the report says.

        `table` stands for the replay where only text can be shown. `reading` is from `how_it_was_read`.
        """
        self.ok, self.problem, self.mistake, self.sentence = problem is None, problem, mistake, sentence
        self.trace = trace
        self.tree: Tree | None = None
        self.expected: Trace | None = None
        self._verdict = _verdict(problem, mistake, is_partial)
        given = (Paragraph("text", each) if isinstance(each, str) else each for each in paragraphs or [sentence])
        self._paragraphs = [paragraph for paragraph in dict.fromkeys(given) if paragraph.text]
        self._table = [Paragraph("block", table)] if table else []
        self._reading = reading
        self._replay = replay and cache(replay)

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        texts = map(_as_text, [*self._paragraphs, *self._table, *self._reading])
        return "\n".join([self._verdict, *texts]).rstrip().replace("\n\n\n", "\n\n")

    def _repr_html_(self) -> str:
        html = as_html(self._verdict, self._paragraphs)
        if self._replay and not self.ok:
            shown, step = self._replay()
            html += playback_of(shown).starting_at(step).embedded()
        return html + (f'<div class="not-on-slides">{paragraphs_html(self._reading)}</div>' if self._reading else "")

    def save(self, file: str | os.PathLike[str], **options: Any) -> None:
        """Write the replay with the verdict and its explanation. `file` and `options` are as for `Trace.save`."""
        if self._replay is None:
            reason = "the search was right, so there is no difference" if self.ok else "there is no search"
            raise ValueError(f"{reason} to show. print(report) gives the verdict.")
        shown, step = self._replay()
        if os.fspath(file).lower().endswith(".html"):
            options.setdefault("step", step)
        findings = (paragraph for paragraph in self._paragraphs if not isinstance(paragraph, Position))
        presentation = Presentation(headline=self._verdict, explanation=(*findings, *self._reading))
        with_presentation(shown, presentation).save(file, **options)


def _verdict(problem: Problem | None, mistake: str | None, is_partial: bool) -> str:
    """A report's first words. "Ok." is kept for a search that was held against the right answers."""
    if problem is None:
        return "Partly checked: no fault found." if is_partial else "Ok."
    if problem == "cannot test":
        return "Cannot test."
    return f"Not ok: {problem} ({mistake})." if mistake else f"Not ok: {problem}."


def _as_text(paragraph: Paragraph) -> str:
    kind, text = paragraph
    if kind == "heading":
        return f"\n{text}:"
    if kind == "item":
        return textwrap.fill(text, WIDTH, initial_indent="- ", subsequent_indent="  ")
    return f"\n{text}\n" if kind == "block" else textwrap.fill(text, WIDTH)


def headed_list(heading: str, items: Iterable[str]) -> list[Paragraph]:
    """The paragraphs of a list that has a heading."""
    return [Paragraph("heading", heading), *(Paragraph("item", item) for item in items)]


def how_it_was_read(reading: dict[str, str]) -> list[Paragraph]:
    """The paragraphs that say what was taken for what. `reading` has each under the option that overrules it."""
    subjects = {"takes": "it was handed", "window_names": "α and β"}
    items = (f"{subjects.get(option, f'the {option}')}: {text}" for option, text in reading.items())
    options = either(f"{option}=" for option in reading).replace("'", "")
    remedy = Paragraph("text", f"If any of that is wrong, correct it with {options}.")
    return [*headed_list("How your code was read", items), remedy]


def followed_by(first: Report, second: Report) -> Report:
    """The `first` report with the replay of the `second`. If that one found a fault, its explanation follows too."""
    mistake, sentence, paragraphs, reading = first.mistake, first.sentence, first._paragraphs, first._reading
    if not second.ok and (second.problem != "cannot test" or first.problem == "cannot test"):
        mistake, sentence = second.mistake, f"{sentence} {second.sentence}"
        paragraphs, reading = paragraphs + second._paragraphs, second._reading
    return Report(
        first.problem, mistake, sentence, paragraphs, reading=reading, replay=second._replay, trace=second.trace
    )


def cannot_test(reason: str) -> Report:
    """The report on code that could not be tried. It blames nothing."""
    return Report("cannot test", None, reason)
