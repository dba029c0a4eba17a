"""Two searches of one position, side by side on one slider."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from itertools import zip_longest
from typing import TYPE_CHECKING, Any, overload

from ..algorithms.description import SKIPS_SYMMETRIC
from ..core.text import brief
from ..core.warning import warn
from ..search.record.film import Film
from ..search.record.key_steps import key_steps
from ..search.record.record import Record
from ..search.record.rows import CHOICE_KINDS, player_of
from .draw.presentation import AS_IT_IS
from .draw.scene import Scene, side_by_side
from .draw.sentences import WAITING, WAITS
from .draw.stills import Part, SearchStills, checked_step
from .draw.theme import Theme
from .films import Filmed, Films
from .mcts import MCTSTrace
from .player.page import Playback
from .player.payload import MAX_BYTES, Payload
from .player.schedule import Schedule, in_step
from .presenting import Finder, finder_of
from .showing import Showable
from .trace import Trace, record_of, summary_of

if TYPE_CHECKING:
    from .json_file import Contents


@overload
def compare(
    a: Trace, b: Trace, *, titles: tuple[str, str] | None = ..., start: int = ..., note: str = ...
) -> "Comparison": ...
@overload
def compare(
    a: Filmed, b: Filmed, *, titles: tuple[str, str] | None = ..., start: int = ..., note: str = ...
) -> Films: ...
def compare(
    a: Any,
    b: Any,
    *,
    titles: tuple[str, str] | None = None,
    start: int = 0,
    note: str = "",
) -> Any:
    """Replay two searches in step. Where one skips a subtree, it waits while the other goes through it.

    It opens at step `start`. `note` is a sentence to show above them. Two games from `tv.match` are compared likewise.
    """
    if titles is not None and (isinstance(titles, str) or len(titles) != 2):
        raise ValueError(f"titles must be two names, not {brief(titles)}.")
    if hasattr(a, "_film") and hasattr(b, "_film"):
        return _two_games([a._film(), b._film()], titles, start, note)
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
    if any(trace._presentation != AS_IT_IS for trace in (a, b)):
        warn("what show() adds to a trace has no effect in a comparison. Write tv.compare(a, b).show(...).")
    return Comparison(a, b, _titles(a, b) if titles is None else (str(titles[0]), str(titles[1])), start, note)


def _two_games(films: list[Film], titles: tuple[str, str] | None, start: int, note: str) -> Films:
    if titles:
        films = [replace(film, game=str(title)) for film, title in zip(films, titles, strict=True)]
    return Films(films, True, note, checked_step(start, max(len(film.frames) for film in films)))


def _start_alike(a: Trace, b: Trace) -> bool:
    """The same game and board, and where both roots chose among all their moves, the same player and moves."""
    records = record_of(a), record_of(b)
    games, pictures = zip(*((each.appearance.game, each.appearance.info(0).picture) for each in records), strict=True)
    if games[0] != games[1] or (all(pictures) and pictures[0] != pictures[1]):  # An older file may have no picture.
        return False
    if any(r.rows.kinds[0] not in CHOICE_KINDS or 0 in r.rows.extended or r.algorithm.watched for r in records):
        return True
    if len({player_of(record.rows.kinds[0]) for record in records}) > 1:
        return False
    skips = any(SKIPS_SYMMETRIC in record.summary.details for record in records)
    return skips or sorted(_first_moves(records[0])) == sorted(_first_moves(records[1]))


def _first_moves(record: Record) -> list[str]:
    """The labels of the root's moves, each once however often it was searched."""
    visits = zip_longest(record.appearance.move_labels(0), record.rows.children(0))
    return [label for label, child in visits if child not in record.rows.researches]


def _titles(a: Trace, b: Trace) -> tuple[str, str]:
    """The algorithms' names, or if those are the same, whatever tells the searches apart."""

    def title(this: Trace, other: Trace) -> str:
        own = [detail for detail in summary_of(this).details if detail not in summary_of(other).details]
        return (
            ", ".join([summary_of(this).title, *own])
            if summary_of(a).title == summary_of(b).title
            else summary_of(this).title
        )

    first, second = title(a, b), title(b, a)
    return (f"{first}, first", f"{second}, second") if first == second else (first, second)


class Comparison(Showable):
    """The traces `a` and `b`. It displays and saves like a Trace, and its steps are those of the shared slider."""

    def __init__(self, a: Trace, b: Trace, titles: tuple[str, str], start: int, note: str) -> None:
        self.a, self.b, self._titles, self._note = a, b, titles, note
        self._start = 0 if start == 0 else checked_step(start, self._schedule.length)

    @cached_property
    def _schedule(self) -> Schedule:
        return in_step(record_of(self.a).steps, record_of(self.b).steps)

    def _records(self) -> list[Record]:
        return [record_of(self.a), record_of(self.b)]

    def _finders(self) -> list[Finder]:
        return list(map(finder_of, self._records()))

    def _key_steps(self) -> bytearray:
        return self._schedule.key_positions(*(key_steps(record.steps) for record in self._records()))

    def _make_playback(self) -> Playback:
        shown = self._presentation
        sides = zip(self._records(), self._titles, shown.notes, strict=True)
        payloads = [Payload(record, title, MAX_BYTES // 2, shown.style, notes) for record, title, notes in sides]
        start = self._start or (0 if shown.steps == "all" else self._stops.index(1))
        return Playback(payloads, self._schedule, start, shown.headline or self._note, shown, bytes(self._stops))

    def _stills(self, part: Part) -> "_PairStills":
        path = part.path if isinstance(part.path, str) or not isinstance(part.path, Iterable) else tuple(part.path)
        half = part._replace(path=path, across=part.across and part.across // 2)
        sides = enumerate(zip(self._records(), self._titles, strict=True))
        stills = [SearchStills(record, title, half, self._presentation, side) for side, (record, title) in sides]
        return _PairStills(stills, self._schedule, None if self._presentation.steps == "all" else self._stops)

    def _contents(self) -> "Contents":
        from .json_file import Contents

        return Contents(self._records(), self._presentation, titles=self._titles, start=self._start, note=self._note)

    def __repr__(self) -> str:
        return f"<Comparison of\n  {self.a!r}\n  {self.b!r}>"


class _PairStills:
    """Still pictures of both searches, side by side."""

    def __init__(self, sides: list[SearchStills], schedule: Schedule, stops: bytearray | None) -> None:
        self.sides, self.schedule, self.stops = sides, schedule, stops

    def checked(self, step: int) -> int:
        return checked_step(step, self.schedule.length)

    def scene(self, step: int | None, captioned: bool) -> Scene:
        position, scenes = self.checked(-1 if step is None else step), []
        steps = (None, None) if step is None else self.schedule.steps_at(position)
        for side, at in zip(self.sides, steps, strict=True):
            said, waits = side.presentation.caption(position, side.side), self._waits(side.side, position)
            if said is None and waits:
                said = f"{WAITING} {WAITS[self.schedule.reason_at(position)]}"
            scenes.append(side.captioned_scene(side.snapshot(at), captioned, said, waits))
        return side_by_side(scenes)

    def _waits(self, side: int, position: int) -> bool:
        """Whether a search stands where it stood at the stop before, as the player's track.js decides it."""
        before = position - 1 if self.stops is None else self.stops.rfind(1, 0, position)
        unmoved = before >= 0 and self.schedule.steps_at(before)[side] == self.schedule.steps_at(position)[side]
        return unmoved and bool(self.schedule.reason_at(position))

    def visible_steps(self) -> list[int]:
        position_of = self.schedule.position_of
        return sorted({position_of(i, step) for i, side in enumerate(self.sides) for step in side.visible_steps()})

    def dot(self, step: int | None, theme: Theme) -> str:
        """Two graphs in one file, which Graphviz renders one after the other."""
        steps = (None, None) if step is None else self.schedule.steps_at(self.checked(step))
        return "".join(side.dot(at, theme) for side, at in zip(self.sides, steps, strict=True))
