"""The verdict of `check`, as text and as a replay."""

import os
import textwrap
from collections.abc import Callable, Sequence
from functools import cache
from html import escape
from itertools import groupby
from typing import Any, Literal

from ..games.trees import Tree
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


class Block(str):
    """Text whose lines must stay as they are: a board, or a line of code."""


class Drawn(Block):
    """A position as text. A saved report leaves it out, since the replay shows it too."""


class Table(Drawn):
    """A table that stands for the replay where only text can be shown."""


class Report:
    """What `check` found. It is true if the search is right.

    ok        whether everything that was verified is right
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
    ) -> None:
        self.ok, self.problem, self.mistake, self.sentence = problem is None, problem, mistake, sentence
        self.tree: Tree | None = None
        self.trace: Trace | None = None
        self.expected: Trace | None = None
        named = f" ({mistake})" if mistake else ""
        self._verdict = f"Not ok: {problem}{named}." if problem else "Ok."
        self._paragraphs = [paragraph for paragraph in dict.fromkeys(paragraphs) if paragraph]
        self._replay = replay and cache(replay)

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        first, *rest = self._paragraphs
        paragraphs = [f"{self._verdict} {first}", *rest] if self.ok else [self._verdict, first, *rest]
        texts = (f"\n{each}\n" if isinstance(each, Block) else textwrap.fill(each, WIDTH) for each in paragraphs)
        return "\n".join(texts).rstrip().replace("\n\n\n", "\n\n")

    def _repr_html_(self) -> str:
        texts = [each for each in self._paragraphs if not isinstance(each, Table)]
        html = f"<p><strong>{escape(self._verdict)}</strong> {escape(texts[0])}</p>"
        for is_block, run in groupby(texts[1:], lambda each: isinstance(each, Block)):
            words = escape(("\n" if is_block else " ").join(run))
            html += f'<pre style="white-space:pre-wrap">{words}</pre>' if is_block else f"<p>{words}</p>"
        if self.ok or not self._replay:
            return html
        shown, step = self._replay()
        return html + playback_of(shown).starting_at(step).embedded()

    def save(self, file: str | os.PathLike[str], **options: Any) -> None:
        """Write the replay under the verdict. `file` and `options` are as for `Trace.save`."""
        if self._replay is None:
            reason = "the search was right, so there is no difference" if self.ok else "there is no search"
            raise ValueError(f"{reason} to show. print(report) gives the verdict.")
        shown, step = self._replay()
        texts = (each.replace("\n", " / ") for each in self._paragraphs if not isinstance(each, Drawn))
        headline = " ".join([self._verdict, *(text if text.endswith((".", ":")) else f"{text}." for text in texts)])
        if os.fspath(file).lower().endswith(".html"):
            options.setdefault("step", step)
        with_presentation(shown, Presentation(headline=headline)).save(file, **options)


def followed_by(first: Report, second: Report) -> Report:
    """The `first` report with the replay of the `second`. If that one found a fault, its explanation follows too."""
    mistake, sentence, paragraphs = first.mistake, first.sentence, first._paragraphs
    if not second.ok and second.problem != "cannot test":
        mistake, sentence, paragraphs = second.mistake, f"{sentence} {second.sentence}", paragraphs + second._paragraphs
    report = Report(first.problem, mistake, sentence, paragraphs)
    report.trace, report._replay = second.trace, second._replay
    return report


def cannot_test(reason: str) -> Report:
    """The report on code that could not be tried. It blames nothing."""
    return Report("cannot test", None, reason, [reason])
