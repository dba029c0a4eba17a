"""Read back what `save` wrote as .json."""

import os
import re
from pathlib import Path

from ..core.limits import MAX_TRACE_FILE, LimitError
from ..search.record import codecs, mcts_file
from ..search.record.file import FORMAT as TRACE_FORMAT
from .comparison import FORMAT, Comparison, from_json
from .mcts import MCTSTrace
from .showing import with_saved_presentation
from .trace import Trace, trace_from_json


def load(file: str | os.PathLike[str]) -> Trace | Comparison | MCTSTrace:
    """The trace, or the comparison, in a .json file. It replays without the game's code."""
    path = Path(file).expanduser()
    try:
        with path.open("rb") as stream:
            data = stream.read(MAX_TRACE_FILE + 1) if path.stat().st_size <= MAX_TRACE_FILE else None
    except OSError as error:
        raise ValueError(f"cannot read {path}: {error.strerror}. Check the name of the file.") from None
    if data is None or len(data) > MAX_TRACE_FILE:
        raise LimitError(f"{path} is larger than {MAX_TRACE_FILE:,} bytes. Save a smaller search.")
    try:
        loaded: Trace | Comparison | MCTSTrace
        if _declares(data, mcts_file.FORMAT):
            loaded = MCTSTrace(mcts_file.loads(data))
        else:
            loaded = from_json(data) if _declares(data, FORMAT) else trace_from_json(data)
        if b'"show"' in data:
            loaded = with_saved_presentation(loaded, codecs.from_json(data))
    except codecs.Damage as damage:
        raise ValueError(f"{path}: the file is damaged: {damage.clause}. Save it again.") from None
    except ValueError as error:
        raise (LimitError if isinstance(error, LimitError) else ValueError)(f"{path}: {error}") from None
    return loaded


def is_saved_search(file: str) -> bool:
    """Whether a file is meant for `load`. A .json file may also hold a tree, as nested lists or a dict."""
    if not os.path.isfile(file):
        return False
    with open(file, "rb") as stream:
        data = stream.read(MAX_TRACE_FILE)
    return _declares(data, TRACE_FORMAT) or _declares(data, mcts_file.FORMAT)  # A comparison holds two traces.


def _declares(data: bytes, name: str) -> bool:
    """Whether the JSON has "format": `name` anywhere in it. Zero bytes are dropped, so that UTF-16 matches too."""
    return re.search(rb'"format"\s*:\s*"%b"' % name.encode(), data.replace(b"\0", b"")) is not None
