"""Two searches of one position, side by side on one slider."""

import json
from collections.abc import Iterable
from functools import cached_property
from itertools import zip_longest

from ..core.game import Move
from ..core.text import brief
from ..draw.scene import Scene, side_by_side
from ..draw.stills import SearchStills, Stills, checked_step
from ..draw.theme import Theme
from ..player.page import Playback
from ..player.payload import MAX_BYTES, Payload, reads_as_tree
from ..player.schedule import Schedule, in_step
from ..record import codecs, file
from ..record.record import Record
from ..record.rows import CHOICE_KINDS
from .showing import Showable
from .trace import Trace, record_of, summary_of, trace_from_json

FORMAT = "ttt_viz comparison"
VERSION = 1


def compare(
    a: Trace,
    b: Trace,
    *,
    titles: tuple[str, str] | None = None,
    start: int = 0,
    note: str = "",
) -> "Comparison":
    """Replay two searches in step. Where one skips a subtree, it waits while the other goes through it.

    It opens at step `start`. `note` is a sentence to show above them.
    """
    for trace in (a, b):
        if not isinstance(trace, Trace):
            raise ValueError(f"compare() takes two traces, such as tv.minimax(game), not {brief(trace)}.")
    if not _start_alike(a, b):
        raise ValueError("these searches start from different positions. Run both on the same game.")
    if titles is not None and (isinstance(titles, str) or len(titles) != 2):
        raise ValueError(f"titles must be two names, not {brief(titles)}.")
    return Comparison(a, b, _titles(a, b) if titles is None else (str(titles[0]), str(titles[1])), start, note)


def from_json(data: bytes) -> "Comparison":
    """The comparison that `save` wrote."""
    try:
        document = codecs.from_json(data)
        version = codecs.fields(dict, version=codecs.whole(1, 10**9)).read(document)["version"]
        if version > VERSION:
            raise ValueError(f"the file has version {version} of the format, which is too new. Upgrade ttt_viz.")
        saved = codecs.fields(
            dict,
            titles=codecs.many(codecs.TEXT, length=2),
            start=codecs.whole(0, 10**9),
            note=codecs.TEXT,
            traces=codecs.many(codecs.Codec(dict, lambda part: trace_from_json(json.dumps(part).encode())), length=2),
        ).read(document)
    except codecs.Damage as damage:
        raise ValueError(f"the file is damaged: {damage.place.lstrip('.') or 'it'} {damage}. Save it again.") from None
    a, b = saved.pop("traces")
    return compare(a, b, **saved)


def _start_alike(a: Trace, b: Trace) -> bool:
    """The same game and board, and where both roots chose among all their moves, the same player and moves."""
    records = record_of(a), record_of(b)
    if len({(record.appearance.game, record.appearance.info(0).picture) for record in records}) > 1:
        return False
    if any(r.rows.kinds[0] not in CHOICE_KINDS or 0 in r.rows.extended or r.algorithm.watched for r in records):
        return True
    return len({(record.rows.kinds[0], *sorted(_first_moves(record))) for record in records}) == 1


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

    def _sides(self) -> Iterable[tuple[Trace, str]]:
        return zip((self.a, self.b), self._titles, strict=True)

    def _make_playback(self) -> Playback:
        # Each has half the width, and both open in the same view.
        as_tree = all(reads_as_tree(record_of(trace), share=0.6) for trace in (self.a, self.b))
        payloads = [Payload(record_of(trace), title, MAX_BYTES // 2, as_tree) for trace, title in self._sides()]
        return Playback(payloads, self._schedule, self._start, self._note)

    def _stills(self, path: Iterable[Move], plies: int | None, across: int | None = None) -> Stills:
        path = path if isinstance(path, str) or not isinstance(path, Iterable) else tuple(path)
        return _PairStills(
            [
                SearchStills(record_of(trace), title, path, plies, across and across // 2)
                for trace, title in self._sides()
            ],
            self._schedule,
        )

    def _json(self) -> str:
        traces = [json.loads(file.dumps(record_of(trace))) for trace in (self.a, self.b)]
        settings = {"titles": self._titles, "start": self._start, "note": self._note}
        return json.dumps({"format": FORMAT, "version": VERSION, **settings, "traces": traces}) + "\n"

    def __repr__(self) -> str:
        return f"<Comparison of\n  {self.a!r}\n  {self.b!r}>"


class _PairStills:
    """Still pictures of both searches, side by side."""

    def __init__(self, sides: list[SearchStills], schedule: Schedule) -> None:
        self.sides, self.schedule = sides, schedule

    def checked(self, step: int) -> int:
        return checked_step(step, self.schedule.length)

    def scene(self, step: int | None, captioned: bool) -> Scene:
        steps = (None, None) if step is None else self.schedule.steps_at(self.checked(step))
        return side_by_side([side.scene(at, captioned) for side, at in zip(self.sides, steps, strict=True)])

    def visible_steps(self) -> list[int]:
        position_of = self.schedule.position_of
        return sorted({position_of(i, step) for i, side in enumerate(self.sides) for step in side.visible_steps()})

    def dot(self, step: int | None, theme: Theme) -> str:
        """Two graphs in one file, which Graphviz renders one after the other."""
        steps = (None, None) if step is None else self.schedule.steps_at(self.checked(step))
        return "".join(side.dot(at, theme) for side, at in zip(self.sides, steps, strict=True))
