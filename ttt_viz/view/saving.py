"""Write a replay to a file: as a player, as its record, or as pictures of its steps."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise
from typing import Any, cast

from ..core.errors import InCode, InputError, Option, warn, warn_unused
from ..core.files import FileName, checked_suffix, write_atomically
from ..core.game import Move
from ..core.text import brief
from ..search.record.snapshot import checked_step
from .draw.export import Paper, render
from .draw.stills import Part, Stills, TreeStills
from .draw.theme import theme_named
from .player.playback import Playback
from .presenting import is_all_or_key

OF_SEVERAL_STEPS = (".pdf", ".gif", ".pptx", ".tex")
# Nodes from side to side. These formats cannot be zoomed into, so they show fewer plies.
ACROSS = {".gif": 28, ".pptx": 32}


def save(
    playback: Playback,
    file: FileName,
    *,
    step: int | None,
    steps: Any,
    path: Iterable[Move],
    plies: int | None,
    theme: str | None,
    caption: bool,
    **paper_options: Any,
) -> None:
    """Write the file in the format that its name ends with. `Saveable.save` explains the options."""
    suffix = checked_suffix(file, playback.formats)
    part = Part(path, plies, ACROSS.get(suffix), projected=suffix == ".pptx", warns=True)
    holds_everything = suffix in (".html", ".json")
    if steps is not None and suffix not in OF_SEVERAL_STEPS:
        for_a_player = InCode("save .show(steps=...) for a player that stops at them")
        raise InputError(
            "only .pdf, .gif, .pptx and .tex files hold several steps.", Option("steps", "omit"), for_a_player
        )
    if steps is not None and step is not None:
        raise InputError("one step and several steps are both asked for.", Option("step", "omit"))
    if holds_everything:
        part.require_whole_tree(f"a {suffix} file holds the whole search.")
    paper = Paper(suffix, theme_named(theme or "light"), **paper_options)
    if paper.size and not paper.per_page:
        paper = replace(paper, per_page=1)
    if not isinstance(caption, bool | int):
        cause = f"caption= only turns the captions on or off, so {brief(caption)} is not shown."
        warn(cause, InCode("for a sentence of your own, save .show(captions={step: text})"))
    warn_unused(
        f"in a {suffix} file",
        caption=holds_everything and not caption,
        step=suffix == ".json" and step is not None,
        theme=suffix == ".json" and theme,
    )
    content: str | bytes
    if suffix == ".json":
        from .json_file import dumps  # It needs msgspec, which live pages lack.

        content = dumps(playback)
    elif suffix == ".html":
        content = playback.page(paper.theme if theme else None, step)
    elif suffix == ".dot":
        content = cast(TreeStills, playback.stills(part)).dot(step, paper.theme)
    else:
        content = _pictures(playback, part, paper, step, steps, caption)
    write_atomically(file, content)


def _pictures(
    playback: Playback, part: Part, paper: Paper, step: int | None, steps: Any, captioned: bool
) -> str | bytes:
    """A file with a picture of `step`, or of each of `steps`. With neither, the format and `show()` decide."""
    presentation = playback.presentation
    show_several = playback.animated if presentation.steps == "all" else OF_SEVERAL_STEPS
    if step is None and steps is None and (paper.suffix in show_several or paper.per_page):
        steps = presentation.steps
    if steps is not None and is_all_or_key(steps):
        playback = playback.presented(replace(presentation, steps=steps))
        stills = playback.stills(part)
        wanted = _steps_to_draw(playback, stills)
    else:
        stills = playback.stills(part)
        wanted = [step] if steps is None else steps
    if paper.per_page:  # A page shows their numbers, so a negative one must be counted from the start.
        wanted = (checked_step(each, playback.length()) for each in wanted)
    return render(stills, wanted, paper, captioned, overlays=steps is not None, presentation=presentation)


def _steps_to_draw(playback: Playback, stills: Stills) -> Iterable[Any]:
    """Of all the steps or of the key steps, those that change the picture; and those that the lecturer captioned."""
    steps = list(stills.visible_steps())
    if playback.presentation.steps == "key" and playback.stops:
        # A key step inside a folded subtree shows at the next step that changes the picture.
        steps = [step for before, step in pairwise([-1, *steps]) if playback.stops.find(1, before + 1, step + 1) >= 0]
    return sorted({*steps, *playback.presentation.captions})
