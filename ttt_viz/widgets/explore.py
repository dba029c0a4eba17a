"""tv.explore: change the position, the tree or any option, and watch the search change."""

import re
from collections.abc import Callable
from dataclasses import replace
from math import isfinite
from threading import Event
from typing import Any

import traitlets

from ..algorithms import DEFAULT, names
from ..core.evaluation import Evaluation, evaluation_of
from ..core.game import Move
from ..core.protocol import check_state, is_general, is_number
from ..core.text import brief
from ..core.warning import warn_unused
from ..inputs import as_any_game
from ..playing.session import Depth
from ..playing.survey import depth_for, survey
from ..results.showing import playback_of
from ..trees.tree import Tree, read_tree
from ..trees.values import read_unknown
from . import assets, explore_view
from .experiment import Experiment
from .explore_view import Result
from .positions import NOTATIONS, retyped
from .replay import Replay
from .worker import Stopped, Worker, complaint

LEGIBLE_TREE = 600  # Nodes of minimax at the default depth.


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


class Explore(Replay):
    """What `explore` returns. `trace` is the search on show, and `code` is a line that runs it again."""

    _esm = assets.module("explore")

    _style = traitlets.Unicode().tag(sync=True)
    _scene = traitlets.Dict().tag(sync=True)
    _thinking = traitlets.Int(None, allow_none=True).tag(sync=True)  # The nodes of a long search so far.

    def __init__(self, experiment: Experiment, solo: bool = False) -> None:
        trace = experiment.run()
        super().__init__(trace)
        self._start, self._solo, self._style = experiment, solo, assets.sheet("explore")
        self._shown = self._wanted = experiment  # They differ while a search runs.
        self._worker = Worker(lambda nodes: setattr(self, "_thinking", nodes))
        self._present(experiment, trace, None)
        self.on_msg(lambda _widget, message, _buffers: self._receive(message))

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
            experiment = replace(experiment, game=as_any_game(game, general=experiment.description.general), moves=())
        self._present(experiment, experiment.run(), self.trace)
        self._wanted = experiment

    def _receive(self, message: dict[str, Any]) -> None:
        source, value = message["source"], message.get("value", 0)
        edit: Callable[[Experiment], Experiment] = {
            "text": lambda old: _retyped(old, value),
            "weight": lambda old: _reweighted(old, message["feature"], value),
            "unknown": lambda old: replace(old, tried={**old.tried, message["feature"]: _number(value)}),
            "leaf": lambda old: _with_leaf(old, message["path"], value),
            "shift": lambda old: replace(old, game=old.game.with_child_moved(_path(old.game, message["path"]), value)),
            "play": lambda old: replace(old, moves=(*old.moves, explore_view.next_moves(old)[value])),
            "back": lambda old: replace(old, moves=old.moves[:-1]),
            "reset": lambda _: self._start,
            "stop": lambda _: self._shown,
        }.get(source, lambda old: old.but(**{source: self._menus(self._shown)[source][value][1]}))

        def job(_stop: Event) -> None:
            try:
                self._wanted = edit(self._wanted)
                trace = self.trace if self._wanted is self._shown else self._wanted.run()
                self._worker.before_drawing(trace)
                typed_tree = source == "text" and type(tree := self._wanted.game) is Tree
                doubt = retyped(tree, value)[1] if typed_tree else None
                self._present(self._wanted, trace, self.trace, source, doubt or "")
            except Stopped:
                pass  # The next job starts from what was wanted, so no change is lost.
            except Exception as error:
                self._wanted = self._shown
                fault = {"error": complaint(error), "source": source, "edition": self._scene["edition"] + 1}
                self._scene = {**self._scene, **fault}

        self._worker.submit(job)

    def _menus(self, experiment: Experiment) -> dict[str, Any]:
        return explore_view.menus(experiment, self._start, self._solo)

    def _present(
        self, experiment: Experiment, trace: Result, before: Result | None, source: str = "", warning: str = ""
    ) -> None:
        """Show the finished search: that is where a change in the pruning can be seen."""
        scene = explore_view.scene(experiment, trace, self._menus(experiment), before)
        playback_of(trace)  # Building the playback is slow and may fail, so do it before anything is changed.
        with self.hold_sync():
            self.trace = trace
            self.step = self.last_step
            self._shown = experiment
            self._scene = {**scene, "error": warning, "source": source, "edition": self._scene.get("edition", 0) + 1}

    def close(self) -> None:
        if hasattr(self, "_worker"):
            self._worker.stop()
        super().close()

    def __repr__(self) -> str:
        return f"Explore({self.trace!r})"


def _retyped(old: Experiment, text: Any) -> Experiment:
    return replace(old, game=NOTATIONS[type(old.game)].read(old.game, text), moves=())


def _reweighted(old: Experiment, feature: str, text: Any) -> Experiment:
    if not isfinite(weight := _number(text)):
        raise ValueError(f"the weight of {feature} must be finite.")
    if isinstance(given := old.get("evaluate"), Evaluation):
        return old.but(evaluate=Evaluation({**given.terms, feature: (weight, given.terms[feature][1])}))
    weights = {**explore_view.weights(old), feature: weight}
    return old.but(evaluate={name: w for name, w in weights.items() if w})


def _with_leaf(old: Experiment, indices: list[int], text: Any) -> Experiment:
    """A leaf may be typed as a number, an unknown, or a tuple of those."""
    parts = re.findall(r"[^\s,()\[\]]+", text) if old.game._players else [text]
    values = tuple(read_unknown(part) or _number(part) for part in parts)
    return replace(old, game=old.game.with_leaf(_path(old.game, indices), values if old.game._players else values[0]))


def _number(text: Any) -> float:
    """A number, in any way that a tree's leaf may be written."""
    try:
        value = read_tree(text, "max", Tree)[0].to_list()
    except ValueError:
        value = None
    if not is_number(value):
        raise ValueError(f"{brief(text)} is not a number. Write one like 3, -2.5 or 1/4.")
    number: float = value
    return number


def _path(tree: Tree, indices: list[int]) -> tuple[Move, ...]:
    """The moves that lead to the children with these indices."""
    node, moves = tree.initial, []
    for index in indices:
        moves.append(node.moves[index])
        node = node.children[index]
    return tuple(moves)
