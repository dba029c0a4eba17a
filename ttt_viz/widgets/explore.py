"""tv.explore: change the position, the tree or any option, and watch the search change."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import traitlets

from ..algorithms import DEFAULT, names
from ..core.errors import warn_unused
from ..core.evaluation import evaluation_of
from ..core.protocol import check_state, is_general
from ..games.trees.general import players_in
from ..games.trees.tree import Tree
from ..playing.commentary import state_text
from ..playing.session import Depth
from ..playing.survey import Survey, depth_for, survey
from ..search.inputs import as_any_game
from ..view.draw.style import DEFAULT_STYLE, Style
from ..view.player.assets import script, stylesheet
from ..view.showing import playback_of
from . import edits, explore_view
from .base import Checkpoint, Interactive
from .experiment import Experiment, Result
from .replay import Replay
from .stills import run_the_cell
from .worker import Job, Stopped

LEGIBLE_TREE = 600  # Nodes of minimax at the default depth.
TEXT_BOXES = ("text", "leaf", "weight", "unknown")  # The controls that send a message for each keystroke.

Edit = Callable[[Experiment], Experiment]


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
    for_one_player, for_tuples = names(lambda each: each.one_player), names(lambda each: each.general)
    game = as_any_game(game, solitaire=algorithm in for_one_player, general=algorithm in for_tuples)
    general = is_general(game)
    check_state(game, game.initial, general)
    size = survey(game)
    solitaire = size.solo and not general and not isinstance(game, Tree)
    if algorithm is None:
        algorithm = for_tuples[0] if general else for_one_player[0] if solitaire else DEFAULT
    plies = _legible_depth(game, size, solitaire, options) if depth == "auto" else depth
    experiment = Experiment(game, algorithm, {"depth": plies, **options}, solitaire=solitaire, style=style)
    given = [*options, "depth"] if depth and depth != "auto" else options
    warn_unused(f"while the algorithm is {algorithm}", **{name: not experiment.takes(name) for name in given})
    return Explore(experiment)


def _legible_depth(game: Any, size: Survey, solitaire: bool, options: Mapping[str, Any]) -> int | None:
    """A depth at which a large game's picture can still be read, or None to search to the end."""
    if evaluation_of(game, options.get("evaluate")) is None:
        return None
    # The survey calls a solitaire small if a cache would make it so, but here a cache is up to the user.
    searches_it_all = solitaire and "cache" not in options and "upper_bound" not in options
    is_small = size.depth is None  # The survey suggests a depth only for a game that is too large to search whole.
    if is_small and not searches_it_all:
        return None
    return min(6, max(2, depth_for(LEGIBLE_TREE, size.branching)))


class Explore(Replay, Interactive):
    """What `explore` returns. `trace` is the search on show, and `code` is a line that runs it again."""

    _esm = f"export default {script('explore')};"
    _purpose = "to change this search"

    _style = traitlets.Unicode().tag(sync=True)

    def __init__(self, experiment: Experiment) -> None:
        trace = experiment.run()
        super().__init__(trace)
        self._style = stylesheet("explore")
        self._start = experiment
        self._shown = self._wanted = experiment  # They differ while a search runs.
        self._before: Result | None = None  # The search that the node count is compared with.
        self._text_box: object = None  # The box that the last message was typed into, if it was typed.
        self._refused: str | None = None  # Text in the game's box that could not be read.
        self._show(experiment, trace)

    @property
    def game(self) -> Any:
        """The game or the tree, as it has been edited."""
        return self._shown.position

    @property
    def code(self) -> str:
        """A line of Python that reproduces `trace`."""
        return self._shown.code

    def change(self, game: Any = None, **options: Any) -> None:
        """Change the search from Python.

        game     another game or tree; by default the one on show
        options  `algorithm`, `style`, or any option of the search; those that are left out stay as they are
        """
        self._worker.stop()
        self._worker.wait()
        experiment = self._shown.with_options(**options)
        if game is not None:
            experiment = experiment.with_game(as_any_game(game, general=experiment.description.general))
        self._before = self.trace
        self._show(experiment, experiment.run())
        self._wanted, self._text_box = experiment, None

    def _receive(self, message: dict[str, Any]) -> None:
        """A message names the control that is its "source", and has that control's new "value".

        It is "fresh" if the user had paused before it.
        """
        source = message["source"]
        # The keystrokes of one number are one change, which is compared with the search from before the first of them.
        text_box = (source, message.get("path"), message.get("feature")) if source in TEXT_BOXES else None
        is_new_change = text_box is None or text_box != self._text_box or bool(message.get("fresh"))
        self._text_box = text_box

        text = None
        if source == "text":
            text = message["value"]
        elif source == "algorithm" and self._refused and players_in(self._refused):
            text = self._refused  # It has tuples, which the new algorithm may be able to read.
        self._worker.submit(self._job(partial(self._edited, message, text), source, text, is_new_change))

    def _edited(self, message: dict[str, Any], text: str | None, old: Experiment) -> Experiment:
        """The experiment after the change that a message asks for. `text` is to be read as the game, if any."""
        value: Any = message.get("value")
        match message["source"]:
            case "text":
                return edits.with_text(old, value, self._start)
            case "weight":
                return edits.with_weight(old, message["feature"], value)
            case "unknown":
                return edits.with_unknown(old, message["feature"], value)
            case "leaf":
                return edits.with_leaf(old, message["path"], value)
            case "shift":
                return old.with_game(old.game.with_child_moved(edits.path_to(old.game, message["path"]), value))
            case "play":
                return edits.with_move(old, value)
            case "back":
                return replace(old, moves=old.moves[:-1])
            case "reset":
                return self._start
            case "stop":
                return self._shown
            case menu:  # Every other source is the name of a menu.
                new = old.with_options(**{menu: self._menus[menu].values[value]})
                if text is None and new.description.general != old.description.general:
                    text = new.typed  # Only one of the two algorithms reads tuples as utilities.
                return edits.with_text(new, text, self._start) if text else new

    def _job(self, edit: Edit, source: str, text: str | None, is_new_change: bool) -> Job:
        """Make a change, and show its search. If it fails, show why, and leave `text` in the game's box."""
        try:
            if is_new_change:
                self._before = self.trace
            self._wanted = edit(self._wanted)
            trace = self.trace if self._wanted is self._shown else self._wanted.run()
            self._worker.before_drawing(trace)
            self._refused = None
            self._show(self._wanted, trace, source)
        except Stopped:
            pass  # The next job starts from what was wanted, so no change is lost.
        except KeyboardInterrupt:  # Where a click on Stop cannot arrive, the user interrupts the kernel.
            self._refuse("The search was stopped.", source, text)
        except Exception as error:
            self._refuse(self._error_text(error, self._menus), source, text)
        yield from ()  # A job is a generator, though this one never pauses.

    def _show(self, experiment: Experiment, trace: Result, source: str = "") -> None:
        """Show the search at its last step: that is where a change in the pruning can be seen."""
        menus = explore_view.menus(experiment, self._start)
        scene = explore_view.scene(experiment, trace, menus, self._before)
        playback_of(trace).settings()  # Packing the search is slow and may fail, so do it before anything is changed.
        with self.hold_sync():
            self.trace = trace
            self.step = self.last_step
            self._shown, self._menus = experiment, menus
            edition = self._scene.get("edition", 0) + 1  # The view then hears of a scene even if it is like the last.
            self._scene = {**scene, "error": "", "source": source, "edition": edition}

    def _refuse(self, error: str, source: str, text: str | None) -> None:
        """Show an error beside the control that is its source. The last good search stays."""
        self._wanted, self._refused = self._shown, text
        scene = {**self._scene, "error": error, "source": source, "edition": self._scene["edition"] + 1}
        if text is not None:
            scene["text"] = text
        self._scene = scene

    def _checkpoint(self) -> Checkpoint:
        checkpoint = edits.checkpoint_of(self._shown, self._start, self._menus)
        if self._refused is not None:
            checkpoint["draft"] = self._refused
        return checkpoint

    def _restore(self, checkpoint: Checkpoint) -> None:
        changes = dict(checkpoint)
        draft = changes.pop("draft", None)
        text = changes.get(edits.text_key(self._start))
        job = self._job(lambda _old: edits.from_checkpoint(changes, self._start), "text", text, is_new_change=False)
        self._worker.submit(job)
        if draft is not None:
            self._receive({"source": "text", "value": draft})

    def _position(self) -> str:
        game = self.game
        return state_text(game, game.initial)

    def _fallback_html(self) -> str:
        return super()._fallback_html() + run_the_cell(self._purpose)

    def __repr__(self) -> str:
        return f"Explore({self.trace!r})"
