"""What Undo and Redo go through in `explore`."""

import json
from dataclasses import dataclass, replace
from typing import NamedTuple

from .base import Checkpoint
from .checkpoints import checkpoint_of, from_checkpoint
from .experiment import Experiment

MOST_STORED = 200_000  # Characters of a stored history. A browser has room for a few million in all.


class Version(NamedTuple):
    """An experiment that Undo or Redo can bring back. One from before a reload is only a checkpoint until then."""

    checkpoint: Checkpoint
    experiment: Experiment | None = None


@dataclass(frozen=True)
class History:
    """An experiment, with those before and after it. In both of those rows, the nearest comes first."""

    start: Experiment  # The one that the widget was given.
    present: Experiment
    past: tuple[Version, ...] = ()
    future: tuple[Version, ...] = ()

    def then(self, experiment: Experiment, keeps_future: bool = True) -> "History":
        """The history after a change. One that changes nothing is left out.

        What was undone can still be redone, unless the user has gone on to write or draw something else in its place.
        """
        if experiment.is_like(self.present):
            return self
        return History(self.start, experiment, (self._version(), *self.past), self.future if keeps_future else ())

    def amended(self, experiment: Experiment) -> "History":
        """The history after more of the last change, such as another digit of the same number."""
        return replace(self, present=experiment)

    def undone(self) -> "History":
        if not self.past:
            return self
        return History(self.start, self._opened(self.past[0]), self.past[1:], (self._version(), *self.future))

    def redone(self) -> "History":
        if not self.future:
            return self
        return History(self.start, self._opened(self.future[0]), (self._version(), *self.past), self.future[1:])

    def checkpoint(self) -> Checkpoint:
        """The present experiment's checkpoint, with the nearest of the others under "history"."""
        checkpoint = checkpoint_of(self.present, self.start)
        if self.past or self.future:
            checkpoint["history"] = json.dumps([_nearest(self.past), _nearest(self.future)])
        return checkpoint

    def restored(self, checkpoint: Checkpoint) -> "History":
        """The history that `checkpoint` described."""
        changes = dict(checkpoint)
        try:
            past, future = json.loads(changes.pop("history", "[[], []]"))
            rows = [tuple(Version(dict(each)) for each in row) for row in (past, future)]
        except (ValueError, TypeError):
            rows = [(), ()]  # The present is worth having without them.
        return History(self.start, from_checkpoint(changes, self.start), *rows)

    def _version(self) -> Version:
        return Version(checkpoint_of(self.present, self.start), self.present)

    def _opened(self, version: Version) -> Experiment:
        return version.experiment or from_checkpoint(version.checkpoint, self.start)


def _nearest(versions: tuple[Version, ...]) -> list[Checkpoint]:
    """The checkpoints of the first versions: as many as there is room for, and at least one."""
    checkpoints, room = [], MOST_STORED // 2
    for version in versions:
        if room <= 0:
            break
        checkpoints.append(version.checkpoint)
        room -= len(str(version.checkpoint))
    return checkpoints
