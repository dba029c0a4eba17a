"""Read back what `save` wrote as .json."""

import os
import re
from pathlib import Path

from ..core.errors import InputError
from ..core.limits import MAX_TRACE_FILE
from ..search.record.mcts import MCTSRecord
from .comparison import Comparison, compare
from .draw.presentation import DEFAULT_PRESENTATION
from .mcts import MCTSTrace
from .showing import playback_of, with_presentation
from .trace import Trace

# A comparison matches too, by the traces inside it.
_FORMAT_FIELD = re.compile(rb'"format"\s*:\s*"ttt_viz (trace|mcts)"')


def load(file: str | os.PathLike[str]) -> Trace | Comparison | MCTSTrace:
    """The search or the comparison that was saved as .json under the name `file`. It needs no game to replay."""
    path = Path(file).expanduser()
    try:
        data = _read_up_to_the_limit(path)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}.", "check the name of the file") from None
    try:
        return from_json(data)
    except InputError as error:
        raise error.within(f"{path}: ") from None
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def from_json(data: bytes) -> Trace | Comparison | MCTSTrace:
    """The search or the comparison in the bytes of a .json file, shown as it was when it was saved."""
    from .json_file import loads

    contents = loads(data)
    searches = [
        MCTSTrace(each) if isinstance(each, MCTSRecord) else Trace(each.summary, each) for each in contents.records
    ]
    result: Trace | Comparison | MCTSTrace = searches[0]
    match searches:
        case [Trace() as a, Trace() as b]:
            result = compare(a, b, titles=contents.titles, start=contents.start, note=contents.note)

    presentation = contents.presentation
    if presentation == DEFAULT_PRESENTATION:
        return result
    listed = () if isinstance(presentation.steps, str) else presentation.steps
    if max([0, *listed, *presentation.captions]) >= playback_of(result).length():
        raise InputError("the file is damaged: show names a step that the search does not have.", "save it again")
    return with_presentation(result, presentation)


def is_saved_search(file: str) -> bool:
    """Whether a file is meant for `load`, even if it is damaged. Another .json file may hold a tree."""
    if not os.path.isfile(file):
        return False
    data = _read_up_to_the_limit(Path(file))
    return _FORMAT_FIELD.search(data.replace(b"\0", b"")) is not None  # Without its zero bytes, UTF-16 matches too.


def _read_up_to_the_limit(path: Path) -> bytes:
    """The file's bytes. Of a file that is too large, only enough to tell that it is."""
    with path.open("rb") as stream:
        return stream.read(MAX_TRACE_FILE + 1)
