"""tv.explore: change the position, the tree or any option, and watch the search change."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import traitlets

from ..core.errors import warn_unused
from ..playing.commentary import state_text
from ..playing.session import Depth
from ..search.inputs import as_any_game
from ..view.draw.style import DEFAULT_STYLE, Style
from ..view.player.assets import script, stylesheet
from ..view.showing import playback_of
from . import edits, explore_view, starts
from .base import Checkpoint, Interactive
from .editor_view import can_draw
from .experiment import Experiment, RejectedText, Result
from .history import History
from .menus import error_text, usable
from .replay import Replay
from .stills import run_the_cell
from .worker import Job, Stopped

NODE_CHANGES = ("leaf", "add", "remove", "shift", "move", "kind", "name", "label", "chance")
OPTIONS = (*explore_view.MENUS, "weight", "unknown")
TEXT_BOXES = ("text", "leaf", "weight", "unknown")  # The controls that send a message for each keystroke.

Message = dict[str, Any]


def explore(
    game: Any, *, algorithm: str | None = None, depth: Depth = "auto", style: Style = DEFAULT_STYLE, **options: Any
) -> "Explore":
    """Controls for a search, with its replay below them.

    game       a game, or a tree in any form; a tree may have unknowns
    algorithm  the name of a search's function, such as "minimax" or "deepen"; by default one that suits the game
    depth      plies to look ahead, or None for all; by default all in a small game, and a few in a large one
    style      a `tv.Style`, whose notation the menus can change
    options    the other options of that search
    """
    experiment = replace(starts.experiment_on(game, algorithm, depth, options), style=style)
    given = [*options, "depth"] if depth and depth != "auto" else options
    unused = {name: not experiment.takes(name) for name in given}
    warn_unused(f"while the algorithm is {experiment.algorithm}", **unused)
    return Explore(experiment)


class Explore(Replay, Interactive):
    """What `explore` returns. `trace` is the last search, and `code` is a line that runs it again."""

    _esm = f"export default {script('explore')};"
    _purpose = "to change this search"

    _style = traitlets.Unicode().tag(sync=True)
    _starts = traitlets.Dict().tag(sync=True)

    def __init__(self, start: Experiment, first: Experiment | None = None) -> None:
        """Reset goes back to the `start`. That is also what is shown `first`, by default."""
        experiment = first or start
        trace = experiment.run()
        super().__init__(trace)
        self._style = stylesheet("explore")
        names = {"shapes": [*starts.SHAPES], "trees": [*starts.TREES], "games": [*starts.GAMES]}
        self._starts = {**names, "forms": starts.FORMS}
        self._start, self._searched = start, experiment
        self._shown = self._wanted = History(start, experiment)  # They differ while a search runs.
        self._before: Result | None = None  # The search that the node count is compared with.
        self._text_box: object = None  # The box whose keystrokes made the last change, if any did.
        self._show(trace, {})

    @property
    def game(self) -> Any:
        """The game or the tree, as it has been edited."""
        return self._on_show.position

    @property
    def code(self) -> str:
        """A line of Python that reproduces `trace`."""
        return self._searched.code

    def change(self, game: Any = None, **options: Any) -> None:
        """Change the search from Python.

        game     another game or tree; by default the one on show
        options  `algorithm`, `style`, or any option of the search; those that are left out stay as they are
        """
        self._worker.stop()
        self._worker.wait()
        experiment = replace(self._shown.present.with_options(**options), unfinished=False)
        if game is not None:
            experiment = experiment.with_game(as_any_game(game, general=experiment.description.general))
        trace = experiment.run()
        self._before, self._text_box = self.trace, None
        self._wanted = self._wanted.then(experiment)
        self._show(trace, {})

    def _receive(self, message: Message) -> None:
        """A message names the control that is its "source", and has that control's new "value".

        It is "fresh" if the user had paused before it. The scene that answers it repeats its "id".
        """
        self._worker.submit(self._job(partial(self._changed, message), message))

    def _changed(self, message: Message, history: History) -> History:
        """The history after what a message asks for."""
        source = message["source"]
        # The keystrokes of one number are one change, which is compared with the search from before the first of them.
        text_box = (source, message.get("path"), message.get("feature")) if source in TEXT_BOXES else None
        if text_box != self._text_box or message.get("fresh"):
            self._text_box = None
        if self._text_box:
            return history.amended(self._edited(message, history.present))
        self._before = self.trace
        if source in ("undo", "redo"):
            return history.undone() if source == "undo" else history.redone()
        if source == "stop":
            return self._back_to_shown(history)
        is_a_setting = source not in ("text", *NODE_CHANGES)
        changed = history.then(self._edited(message, history.present), keeps_future=is_a_setting)
        if changed is not history:
            self._text_box = text_box
        return changed

    def _edited(self, message: Message, old: Experiment) -> Experiment:
        """The experiment after the change that a message asks for."""
        value: Any = message.get("value")
        match message["source"]:
            case "text":
                return edits.with_text(old, value, self._start)
            case "leaf" if message.get("done") and not edits.is_leaf_value(old, value):
                # The leaf must not keep the part that was a number, such as the 1 of 1O.
                return edits.with_node_changed(old, "leaf", tuple(message["path"]), "")
            case change if change in NODE_CHANGES:
                return edits.with_node_changed(old, change, tuple(message["path"]), value)
            case "weight":
                return edits.with_weight(old, message["feature"], value)
            case "unknown":
                return edits.with_unknown(old, message["feature"], value)
            case "play":
                return edits.with_move(old, value)
            case "back":
                return replace(old, moves=old.moves[:-1], rejected=None)
            case "example":
                return edits.with_example(old, value, self._start)
            case "reset":
                return self._start
            case menu:  # Every other source is the name of a menu.
                return edits.with_option(old, menu, self._menus[menu].values[value], self._start)

    def _job(self, change: Callable[[History], History], message: Message) -> Job:
        """Make a change, and show its search. If that fails, take the change back, and show why."""
        before = self._wanted
        try:
            self._wanted = change(before)
            self._search(message)
        except Stopped:
            pass  # The next job starts from what was wanted, so no change is lost.
        except (Exception, KeyboardInterrupt) as error:  # Where Stop cannot arrive, the user interrupts the kernel.
            reason = ValueError("the search was stopped.") if isinstance(error, KeyboardInterrupt) else error
            self._refuse(reason, before, message)
        yield from ()  # A job is a generator, though this one never pauses.

    def _search(self, message: Message) -> None:
        """Search what is wanted, and show it. A new tree that cannot be searched is shown bare, with the reason."""
        experiment, shown = self._wanted.present, self._shown.present
        if experiment.searches_like(shown):
            return self._answer(self._scene, message)
        if experiment.unfinished:
            return self._show(None, message)
        try:
            trace = experiment.run()
        except Stopped:
            raise
        except ValueError as error:
            spoils_a_search = self._scene["isSearched"] and message["source"] in OPTIONS
            if spoils_a_search or not can_draw(experiment.game):
                raise
            return self._show(None, message, refusal=error)
        self._worker.before_drawing(trace)
        return self._show(trace, message)

    def _show(self, trace: Result | None, message: Message, refusal: Exception | None = None) -> None:
        """Show the search at its last step: that is where a change in the pruning can be seen."""
        experiment = self._wanted.present if trace else replace(self._wanted.present, unfinished=True)
        is_another_game = type(experiment.game) is not type(self._searched.game) or message.get("source") == "example"
        if is_another_game or not self._scene.get("isSearched"):
            self._before = None
        menus = explore_view.menus(experiment, self._start)
        scene = explore_view.scene(experiment, trace, menus, self._before)
        if trace:  # Packing the search is slow and may fail, so do it before anything is changed.
            playback_of(trace).settings()
        with self.hold_sync():
            self._on_show, self._menus, self._refusal = experiment, menus, refusal
            if trace:
                self._searched, self.trace = experiment, trace
                self.step = self.last_step
            self._answer(scene, message)

    def _refuse(self, error: Exception, before: History, message: Message) -> None:
        """Go back to what is on show, and say what went wrong. A text stays in its box."""
        if self._wanted.past is not before.past:  # The change that failed was a new one, so no keystroke may add to it.
            self._text_box = None
        self._wanted = self._back_to_shown(before)
        if message["source"] == "text":
            rejected = RejectedText(message["value"], error)
            self._wanted = self._wanted.then(replace(self._wanted.present, rejected=rejected))
        self._answer(self._scene, message, error)

    def _back_to_shown(self, history: History) -> History:
        """Give up the changes that were never shown. If one of them changed the text, Undo can bring it back."""
        shown = self._shown.present
        return self._shown if history.present.text_in_box == shown.text_in_box else history.then(shown)

    def _answer(self, scene: dict[str, Any], message: Message, error: BaseException | None = None) -> None:
        """Send a scene, with the text and whatever is wrong."""
        self._shown = history = self._wanted
        if "step" in message:
            self.step = min(message["step"], self.last_step)
        rejected = history.present.rejected
        problem = error or (rejected and rejected.error) or self._refusal
        self._scene = {
            **scene,
            "text": history.present.text_in_box,
            "hasSlip": rejected is not None,
            "canUndo": bool(history.past),
            "canRedo": bool(history.future),
            "error": error_text(problem, usable(self._menus, scene)) if problem else "",
            "source": message.get("source", ""),
            "answers": message.get("id"),
            "edition": self._scene.get("edition", 0) + 1,  # The view then hears of a scene even if it is like the last.
        }

    def _checkpoint(self) -> Checkpoint:
        checkpoint = self._shown.checkpoint()
        if self._refusal:
            checkpoint["bare"] = "refused"
        elif self._scene["isSearched"] and self.step != self.last_step:
            checkpoint["step"] = str(self.step)
        return checkpoint

    def _restore(self, checkpoint: Checkpoint) -> None:
        fields = dict(checkpoint)
        message: Message = {"source": "restore"}
        if (step := fields.pop("step", "")).isdecimal():
            message["step"] = int(step[:12])
        if text := fields.get("draft", fields.get("tree")):  # It stays in the box, whatever else is wrong.
            message |= {"source": "text", "value": text}
        self._worker.submit(self._job(lambda history: history.restored(fields), message))

    def _position(self) -> str:
        game = self.game
        return state_text(game, game.initial)

    def _fallback_html(self) -> str:
        return super()._fallback_html() + run_the_cell(self._purpose)

    def __repr__(self) -> str:
        return f"Explore({self.trace!r})"
