"""Read back what `save` wrote as .json."""

import os
import re

from ..core.errors import errors_in
from ..core.files import read_up_to
from ..core.limits import MAX_TRACE_FILE
from .comparison import Comparison
from .mcts import MCTSTrace
from .trace import Trace

# A comparison matches too, by the traces inside it.
_FORMAT_FIELD = re.compile(rb'"format"\s*:\s*"ttt_viz (trace|mcts)"')


def load(file: str | os.PathLike[str]) -> Trace | Comparison | MCTSTrace:
    """The search or the comparison that was saved as .json under the name `file`. It needs no game to replay."""
    from .json_file import loads  # It needs msgspec, which live pages lack.

    data = read_up_to(file, MAX_TRACE_FILE)
    with errors_in(file):
        return loads(data)


def is_saved_search(file: str) -> bool:
    """Whether a file is meant for `load`, even if it is damaged. Another .json file may hold a tree."""
    if not os.path.isfile(file):
        return False
    data = read_up_to(file, MAX_TRACE_FILE)
    return _FORMAT_FIELD.search(data.replace(b"\0", b"")) is not None  # Without its zero bytes, UTF-16 matches too.
