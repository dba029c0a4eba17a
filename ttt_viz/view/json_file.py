"""The one way into a .json file and the one way out, for traces, comparisons and Monte Carlo searches alike.

Import this module only when a file is read or written: it needs msgspec, which Python in the browser lacks.
"""

from typing import Any

from msgspec.structs import asdict

from ..core.errors import InputError
from ..core.limits import MAX_TRACE_FILE, LimitError
from ..search.record import schema
from ..search.record.file import load_mcts, load_trace, save_mcts, save_trace
from ..search.record.schema import SAVE_LESS, Damage, table
from .comparison import Comparison, compare
from .draw.explanation import Paragraph
from .draw.presentation import DEFAULT_PRESENTATION, Presentation
from .draw.style import Style
from .mcts import MCTSTrace
from .player.mcts import MCTSPlayback
from .player.playback import Playback
from .player.search import SearchPlayback
from .showing import playback_of, with_presentation
from .trace import Trace


def dumps(playback: Playback) -> bytes:
    """The bytes of a .json file. They are read back once, so that a file that could not be loaded is never written."""
    try:
        data = schema.encode(_save(playback)) + b"\n"
        _load(data)
    except Damage as damage:
        raise ValueError(f"this search cannot be saved as JSON: {damage}.") from None
    return data


def loads(data: bytes) -> Trace | Comparison | MCTSTrace:
    """What the bytes of a .json file hold. A file that is unsafe to replay raises a ValueError that names the place."""
    try:
        return _load(data)
    except Damage as damage:
        cause = f"the file is damaged, or is no saved trace: {damage}."
        raise InputError(cause, "run the search again, and save it as .json") from None


def _save(playback: Playback) -> schema.File:
    assert isinstance(playback, SearchPlayback | MCTSPlayback)
    file: schema.File
    if isinstance(playback, MCTSPlayback):
        file = save_mcts(playback.record)
    elif playback.is_pair:
        (first, second), (first_title, second_title) = playback.records, playback.titles
        file = schema.ComparisonFile(
            version=schema.VERSIONS[schema.COMPARISON],
            titles=(first_title, second_title),
            start=playback.opens_at or 0,
            note=str(playback.note or ""),
            traces=(save_trace(first), save_trace(second)),
        )
    else:
        file = save_trace(playback.records[0])
    file.show = _save_presentation(playback.presentation)
    return file


def _load(data: bytes) -> Trace | Comparison | MCTSTrace:
    if len(data) > MAX_TRACE_FILE:
        raise LimitError(f"the file is larger than {MAX_TRACE_FILE:,} bytes.", SAVE_LESS)
    file = schema.decode(data)
    result: Trace | Comparison | MCTSTrace
    if isinstance(file, schema.MCTSFile):
        result = MCTSTrace(load_mcts(file))
    elif isinstance(file, schema.TraceFile):
        result = _load_trace(file)
    else:
        a, b = (_load_trace(trace, place=f"traces[{index}].") for index, trace in enumerate(file.traces))
        result = compare(a, b, titles=file.titles, start=file.start, note=file.note)
    if file.show is None:
        return result
    steps = [*(() if isinstance(file.show.steps, str) else file.show.steps), *file.show.captions.keys]
    if steps and max(steps) >= playback_of(result).length():
        raise Damage("show names a step that the search does not have")
    return with_presentation(result, _load_presentation(file.show))


def _load_trace(file: schema.TraceFile, place: str = "") -> Trace:
    """A depth-first search. `place` is where it stands in a larger file, for an error to name."""
    try:
        record = load_trace(file)
    except Damage as damage:
        raise Damage(f"{place}{damage}") from None
    return Trace(record.summary, record)


def _save_presentation(presentation: Presentation) -> schema.Show | None:
    if presentation == DEFAULT_PRESENTATION:
        return None
    style: dict[str, Any] = {**vars(presentation.style), "colours": table(presentation.style.colours)}
    return schema.Show(
        steps=presentation.steps,
        style=schema.Style(**style),
        notes=[table(notes) for notes in presentation.notes],
        captions=table(presentation.captions),
        headline=presentation.headline,
        explanation=presentation.explanation,
    )


def _load_presentation(saved: schema.Show) -> Presentation:
    options: dict[str, Any] = {**asdict(saved.style), "colours": saved.style.colours.as_dict()}
    try:
        style = Style(**options)
    except ValueError as error:
        raise Damage(f"show.style is no style: {str(error).rstrip('.')}") from None
    return Presentation(
        steps=saved.steps,
        style=style,
        notes=tuple(notes.as_dict() for notes in saved.notes),
        captions=saved.captions.as_dict(),
        headline=saved.headline,
        explanation=tuple(Paragraph(*each) for each in saved.explanation),
    )
