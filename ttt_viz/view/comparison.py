"""Two searches of one position, on one slider."""

from itertools import zip_longest
from typing import Any, overload

from ..algorithms.description import SKIPS_SYMMETRIC
from ..core.errors import warn
from ..core.text import brief
from ..search.record.record import Record
from ..search.record.rows import CHOICE_KINDS, player_of
from .draw.presentation import DEFAULT_PRESENTATION
from .films import Filmed, TwoGames
from .mcts import MCTSTrace
from .player.search import SearchPlayback
from .showing import Showable, playback_of
from .trace import Trace, record_of, summary_of


@overload
def compare(
    a: Trace, b: Trace, *, titles: tuple[str, str] | None = ..., start: int = ..., note: str = ...
) -> "Comparison": ...
@overload
def compare(
    a: Filmed, b: Filmed, *, titles: tuple[str, str] | None = ..., start: int = ..., note: str = ...
) -> TwoGames: ...
def compare(
    a: Any,
    b: Any,
    *,
    titles: tuple[str, str] | None = None,
    start: int = 0,
    note: str = "",
) -> Any:
    """Replay two searches in step. Where one skips a subtree, it waits while the other goes through it.

    If one enters only some of the other's nodes, as alpha-beta does of minimax's, both are drawn in one tree.

    a, b     two traces of the same position, or two games from `tv.match`
    titles   a heading for each; by default, whatever tells them apart
    start    the step at which the player opens
    note     a sentence to show above them
    """
    if titles is not None and (isinstance(titles, str) or len(titles) != 2):
        raise ValueError(f"titles must be two names, not {brief(titles)}.")
    if isinstance(a, Filmed) and isinstance(b, Filmed):
        return TwoGames(a, b, titles, start, note)
    for trace in (a, b):
        if isinstance(trace, MCTSTrace):
            raise ValueError(
                "Monte Carlo tree search does not go through the tree in an order that another search could keep step "
                "with. Set the results side by side with tv.table(), or let them play with tv.match()."
            )
        if not isinstance(trace, Trace):
            raise ValueError(
                f"compare() takes two traces, such as tv.minimax(game), or two played games, not {brief(trace)}."
            )
    if not _start_alike(a, b):
        raise ValueError("these searches start from different positions. Run both on the same game.")
    if any(playback_of(trace).presentation != DEFAULT_PRESENTATION for trace in (a, b)):
        warn("what show() adds to a trace has no effect in a comparison. Write tv.compare(a, b).show(...).")
    return Comparison(a, b, _titles(a, b) if titles is None else (str(titles[0]), str(titles[1])), start, note)


def _start_alike(a: Trace, b: Trace) -> bool:
    """Whether two searches start from one position, as far as their records show."""
    first, second = record_of(a), record_of(b)
    if first.appearance.game != second.appearance.game:
        return False
    pictures = first.appearance.info(0).picture, second.appearance.info(0).picture
    if all(pictures) and pictures[0] != pictures[1]:  # An older file may have no picture.
        return False
    if not (_root_has_all_moves(first) and _root_has_all_moves(second)):
        return True
    if player_of(first.rows.kinds[0]) != player_of(second.rows.kinds[0]):
        return False
    skips_moves = SKIPS_SYMMETRIC in (*first.summary.details, *second.summary.details)
    return skips_moves or sorted(_first_moves(first)) == sorted(_first_moves(second))


def _root_has_all_moves(record: Record) -> bool:
    """Whether a player chose at the root, among moves that the record lists."""
    return record.rows.kinds[0] in CHOICE_KINDS and 0 not in record.rows.extended and not record.algorithm.watched


def _first_moves(record: Record) -> list[str]:
    """The labels of the root's moves, each once however often it was searched."""
    visits = zip_longest(record.appearance.move_labels(0), record.rows.children(0))
    return [label for label, child in visits if child not in record.rows.researches]


def _titles(a: Trace, b: Trace) -> tuple[str, str]:
    """The algorithms' names, or if those are the same, whatever tells the searches apart."""
    one, other = summary_of(a), summary_of(b)
    if one.title != other.title:
        return one.title, other.title
    first = ", ".join([one.title, *(detail for detail in one.details if detail not in other.details)])
    second = ", ".join([other.title, *(detail for detail in other.details if detail not in one.details)])
    return (f"{first}, first", f"{second}, second") if first == second else (first, second)


class Comparison(Showable):
    """The traces `a` and `b`. It displays and saves like a Trace, and its steps are those of the shared slider."""

    def __init__(self, a: Trace, b: Trace, titles: tuple[str, str], start: int, note: str) -> None:
        self.a, self.b, self._titles, self._start, self._note = a, b, titles, start, note
        playback_of(self)  # It refuses a start that is no step.

    def _make_playback(self) -> SearchPlayback:
        playback = SearchPlayback([record_of(self.a), record_of(self.b)], self._titles, self._note)
        return playback if self._start == 0 else playback.starting_at(self._start)

    def __repr__(self) -> str:
        return f"<Comparison of\n  {self.a!r}\n  {self.b!r}>"
