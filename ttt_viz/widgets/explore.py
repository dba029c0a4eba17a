"""tv.explore: change the position, the tree or any option, and watch the search change."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import traitlets

from ..algorithms import DEFAULT, names
from ..core.evaluation import evaluation_of
from ..core.protocol import check_state, is_general
from ..core.warning import warn_unused
from ..games.trees.general import players_in
from ..games.trees.tree import Tree
from ..playing.commentary import state_text
from ..playing.session import Depth
from ..playing.survey import depth_for, survey
from ..search.inputs import as_any_game
from ..view.player.assets import script, stylesheet
from ..view.showing import playback_of
from . import edits, explore_view
from .advice import complaint
from .base import Interactive
from .experiment import Experiment
from .explore_view import Result
from .replay import Replay
from .stills import run_the_cell
from .worker import Job, Stopped

LEGIBLE_TREE = 600  # Nodes of minimax at the default depth.
TYPED = ("text", "leaf", "weight", "unknown")  # The controls that send a message for each keystroke.


def explore(game: Any, *, algorithm: str | None = None, depth: Depth = "auto", **options: Any) -> "Explore":
    """Controls for a search of a game or a tree, with its replay below them.

    `algorithm` is the name of a search's function, such as "minimax" or "deepen", and the other options are that
    search's. By default a small game is searched to the end, and a large one a few plies deep.
    """
    for_one, for_many = names(lambda each: each.one_player), names(lambda each: each.general)
    game = as_any_game(game, solitaire=algorithm in for_one, general=algorithm in for_many)
    check_state(game, game.initial, general := is_general(game))
    sized = survey(game)
    solo = sized.solo and not (isinstance(game, Tree) or general)
    if not (is_given := depth != "auto"):
        estimates = evaluation_of(game, options.get("evaluate")) is not None
        large = sized.depth is not None or (solo and not ({"cache", "upper_bound"} & options.keys()))
        depth = min(6, max(2, depth_for(LEGIBLE_TREE, sized.branching))) if large and estimates else None
    algorithm = (for_many[0] if general else for_one[0] if solo else DEFAULT) if algorithm is None else algorithm
    experiment = Experiment(game, algorithm, {"depth": depth, **options})
    options |= {"depth": depth} if is_given and depth else {}
    warn_unused(f"while the algorithm is {algorithm}", **{name: not experiment.applies(name) for name in options})
    return Explore(experiment, solo)


class Explore(Replay, Interactive):
    """What `explore` returns. `trace` is the search on show, and `code` is a line that runs it again."""

    _esm = f"export default {script('explore')};"
    _purpose = "to change this search"

    _style = traitlets.Unicode().tag(sync=True)
    _scene = traitlets.Dict().tag(sync=True)

    def __init__(self, experiment: Experiment, solo: bool = False) -> None:
        trace = experiment.run()
        super().__init__(trace)
        self._start, self._solo, self._style = experiment, solo, stylesheet("explore")
        self._shown = self._wanted = experiment  # They differ while a search runs.
        self._before: Result | None = None  # The search that the node count is compared with.
        self._typing: object = None  # The control that the last message was typed into.
        self._refused: str | None = None  # Text in the position's box that could not be read.
        self._listen()
        self._present(experiment, trace, None)

    @property
    def game(self) -> Any:
        """The game or the tree, as it has been edited."""
        return self._shown.position

    @property
    def code(self) -> str:
        """A line of Python that reproduces `trace`."""
        return self._shown.code

    def change(self, game: Any = None, **options: Any) -> None:
        """Set the game or tree, the algorithm or options from Python."""
        self._worker.stop()
        self._worker.wait()
        experiment = self._shown.but(**options)
        if game is not None:
            experiment = experiment.on(as_any_game(game, general=experiment.description.general))
        self._present(experiment, experiment.run(), self.trace)
        self._wanted, self._typing = experiment, None

    def _receive(self, message: dict[str, Any]) -> None:
        source, value = message["source"], message.get("value", 0)
        edit: Callable[[Experiment], Experiment] = {
            "text": lambda old: edits.retyped(old, value, self._start),
            "weight": lambda old: edits.reweighted(old, message["feature"], value),
            "unknown": lambda old: edits.with_unknown(old, message["feature"], value),
            "leaf": lambda old: edits.with_leaf(old, message["path"], value),
            "shift": lambda old: edits.shifted(old, message["path"], value),
            "play": lambda old: edits.played(old, value),
            "back": lambda old: replace(old, moves=old.moves[:-1]),
            "reset": lambda _: self._start,
            "stop": lambda _: self._shown,
        }.get(source, lambda old: edits.with_option(old, source, self._choice(source, value), self._start))
        # The keystrokes of one number are one change, which is compared with the search from before the first of them.
        typing = (source, message.get("path"), message.get("feature")) if source in TYPED else None
        goes_on, self._typing = typing and typing == self._typing and not message.get("fresh"), typing
        text = value if source == "text" else None
        if source == "algorithm" and self._refused and players_in(self._refused):  # Max^n may read what was refused.
            text, algorithm = self._refused, self._choice(source, value)
            edit = partial(edits.retyped, text=text, start=self._start, algorithm=algorithm)
        self._worker.submit(self._apply(edit, source, bool(goes_on), text))

    def _apply(self, edit: Callable[[Experiment], Experiment], source: str, goes_on: bool, text: str | None) -> Job:
        """Make a change, and show its search or what is wrong with it. `text` is what was typed as the position."""
        try:
            self._before = self._before if goes_on else self.trace
            self._wanted = edit(self._wanted)
            trace = self.trace if self._wanted is self._shown else self._wanted.run()
            self._worker.before_drawing(trace)
            self._refused = None
            self._present(self._wanted, trace, self._before, source)
        except Stopped:
            pass  # The next job starts from what was wanted, so no change is lost.
        except (Exception, KeyboardInterrupt) as error:  # Where Stop cannot be heard, the user interrupts the kernel.
            self._wanted, self._refused = self._shown, text
            said = complaint(error) if isinstance(error, Exception) else "The search was stopped."
            fault = {"error": said, "source": source, "edition": self._scene["edition"] + 1}
            self._scene = {**self._scene, **fault, **({} if text is None else {"text": text})}
        yield from ()

    def _checkpoint(self) -> dict[str, str]:
        changes = edits.written(self._shown, self._start, self._menus(self._shown))
        return changes if self._refused is None else {**changes, "draft": self._refused}

    def _restore(self, checkpoint: dict[str, str]) -> None:
        changes = {name: text for name, text in checkpoint.items() if name != "draft"}
        text = changes.get(edits.text_name(self._start))
        self._worker.submit(self._apply(lambda _: edits.read(changes, self._start, self._menus), "text", True, text))
        if "draft" in checkpoint:
            self._receive({"source": "text", "value": checkpoint["draft"]})

    def _menus(self, experiment: Experiment) -> dict[str, Any]:
        return explore_view.menus(experiment, self._start, self._solo)

    def _choice(self, menu: str, index: int) -> Any:
        return self._menus(self._shown)[menu][index][1]

    def _present(self, experiment: Experiment, trace: Result, before: Result | None, source: str = "") -> None:
        """Show the finished search: that is where a change in the pruning can be seen."""
        scene = explore_view.scene(experiment, trace, self._menus(experiment), before)
        playback_of(trace)  # Building the playback is slow and may fail, so do it before anything is changed.
        with self.hold_sync():
            self.trace = trace
            self.step = self.last_step
            self._shown = experiment
            self._scene = {**scene, "error": "", "source": source, "edition": self._scene.get("edition", 0) + 1}

    def _position(self) -> str:
        game = self.game
        return state_text(game, game.initial)

    def _still(self) -> str:
        return super()._still() + run_the_cell(self._purpose)

    def __repr__(self) -> str:
        return f"Explore({self.trace!r})"
