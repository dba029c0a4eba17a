"""The one way into a .json file and the one way out, for traces, comparisons and Monte Carlo searches alike.

Import this module only when a file is read or written: it needs msgspec, which Python in the browser lacks.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec.structs import asdict

from ..core.errors import InputError
from ..core.limits import MAX_TRACE_FILE, LimitError
from ..search.record import schema
from ..search.record.file import load_mcts, load_trace, save_mcts, save_trace
from ..search.record.mcts import MCTSRecord
from ..search.record.record import Record
from ..search.record.schema import SAVE_LESS, Damage, table
from .draw.explanation import Paragraph
from .draw.presentation import DEFAULT_PRESENTATION, Presentation
from .draw.style import Style


class Contents(NamedTuple):
    """What a file holds: one record of either kind, or the two depth-first records of a comparison."""

    records: Sequence[Record | MCTSRecord]
    presentation: Presentation = DEFAULT_PRESENTATION
    # Only a comparison has these three.
    titles: tuple[str, str] = ("", "")
    start: int = 0  # The step to open at.
    note: str = ""


def dumps(contents: Contents) -> bytes:
    """The bytes of a .json file. They are read back once, so that a file that could not be loaded is never written."""
    try:
        data = schema.encode(_save(contents)) + b"\n"
        _load(data)
    except Damage as damage:
        raise ValueError(f"this search cannot be saved as JSON: {damage}.") from None
    return data


def loads(data: bytes) -> Contents:
    """What the bytes of a .json file hold. A file that is unsafe to replay raises a ValueError that names the place."""
    try:
        return _load(data)
    except Damage as damage:
        cause = f"the file is damaged, or is no saved trace: {damage}."
        raise InputError(cause, "run the search again, and save it as .json") from None


def _save(contents: Contents) -> schema.File:
    file: schema.File
    match contents.records:
        case [MCTSRecord() as record]:
            file = save_mcts(record)
        case [Record() as record]:
            file = save_trace(record)
        case [Record() as first, Record() as second]:
            file = schema.ComparisonFile(
                version=schema.VERSIONS[schema.COMPARISON],
                titles=contents.titles,
                start=contents.start,
                note=str(contents.note or ""),
                traces=(save_trace(first), save_trace(second)),
            )
        case _:
            raise TypeError("a file holds one search, or two depth-first searches")
    file.show = _save_presentation(contents.presentation)
    return file


def _load(data: bytes) -> Contents:
    if len(data) > MAX_TRACE_FILE:
        raise LimitError(f"the file is larger than {MAX_TRACE_FILE:,} bytes.", SAVE_LESS)
    file = schema.decode(data)
    presentation = _load_presentation(file.show)
    if isinstance(file, schema.MCTSFile):
        return Contents([load_mcts(file)], presentation)
    if isinstance(file, schema.TraceFile):
        return Contents([load_trace(file)], presentation)
    records = []
    for index, trace in enumerate(file.traces):
        try:
            records.append(load_trace(trace))
        except Damage as damage:
            raise Damage(f"traces[{index}].{damage}") from None
    return Contents(records, presentation, titles=file.titles, start=file.start, note=file.note)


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


def _load_presentation(saved: schema.Show | None) -> Presentation:
    if saved is None:
        return DEFAULT_PRESENTATION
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
