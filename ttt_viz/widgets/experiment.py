"""A search that is still to be run: a game, an algorithm and its options. `explore` changes one thing at a time."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from itertools import count
from math import isfinite
from typing import Any

from .. import api
from ..algorithms import ALGORITHMS, DEFAULT, MCTS, WITH_BOUNDS
from ..algorithms.description import Description
from ..core.game import Move
from ..core.text import brief, either
from ..games.trees import Tree
from ..view.mcts import MCTSTrace
from ..view.trace import Trace
from .positions import function_name, position_of

SEARCHES: dict[str, Callable[..., Trace | MCTSTrace]] = {**api.SEARCHES, MCTS: api.mcts}
USUAL: dict[str, Any] = {"depth": None, "evaluate": None, "order": None, "cache": False, "prune_ties": True}
USUAL |= {"bounds": None, "fastest": False, "skip_symmetric": False}
USUAL |= {name: api.MCTS_OPTIONS[name] for name in ("iterations", "exploration", "seed")}


@dataclass(frozen=True)
class Experiment:
    """The search starts after `moves`."""

    game: Any
    algorithm: str
    options: Mapping[str, Any] = field(default_factory=dict)
    moves: tuple[Move, ...] = ()
    tried: Mapping[str, float] = field(default_factory=dict)  # Values for a tree's unknowns, by their labels.
    typed: str | None = None  # The text that a tree was read from, until the tree is changed in another way.

    def __post_init__(self) -> None:
        if self.algorithm not in tuple(SEARCHES):
            raise ValueError(f"algorithm must be {either(SEARCHES)}, not {brief(self.algorithm)}.")
        if self.options.get("record", True) is not True:
            raise ValueError("explore replays the search, so it needs the record. Leave record= out.")

    def get(self, name: str) -> Any:
        """An option, or its default."""
        return self.algorithm if name == "algorithm" else self.options.get(name, USUAL[name])

    def but(self, **changes: Any) -> "Experiment":
        """A copy with another algorithm or other options."""
        algorithm = changes.pop("algorithm", self.algorithm)
        return replace(self, algorithm=algorithm, options={**self.options, **changes})

    def on(self, game: Any, typed: str | None = None) -> "Experiment":
        """A copy with another game, from its start."""
        return replace(self, game=game, moves=(), typed=typed)

    def applies(self, name: str) -> bool:
        """Whether the algorithm takes this option. Any other option is kept, but left out of the call."""
        if self.samples or name in api.MCTS_ONLY:
            return self.samples and name in ("algorithm", *api.MCTS_OPTIONS)
        algorithm = self.description
        takes_bounds = algorithm.name in WITH_BOUNDS
        prunes = algorithm.prunes or (takes_bounds and self.get("bounds") is not None)
        takes = {"prune_ties": prunes, "window": prunes, "bounds": takes_bounds, "fastest": not algorithm.general}
        return (takes | {"upper_bound": algorithm.one_player, "seconds": self.deepens}).get(name, True)

    @property
    def unknowns(self) -> dict[str, float]:
        """The value that each unknown has for now, by its name or as "blank 1". It starts as near 0 as it may be."""
        least, most = self.get("bounds") or (0, 0)
        unknowns, blanks = self.game._unknowns if isinstance(self.game, Tree) else [], count(1)
        labels = (unknown.name or f"blank {next(blanks)}" for unknown in unknowns)
        return {label: self.tried.get(label, min(max(0, least), most)) for label in labels}

    @property
    def _filled(self) -> Any:
        named = {label: value for label, value in self.unknowns.items() if label.isidentifier()}
        blanks = (value for label, value in self.unknowns.items() if label not in named)
        return self.game.with_values(*blanks, **named) if self.unknowns else self.game

    @property
    def deepens(self) -> bool:
        """Whether it is iterative deepening, which repeats the default algorithm."""
        return self.algorithm == api.deepen.__name__

    @property
    def samples(self) -> bool:
        """Whether it is Monte Carlo tree search."""
        return self.algorithm == MCTS

    @property
    def description(self) -> Description:
        """The algorithm that does the searching. Monte Carlo tree search takes the games that the default one does."""
        return ALGORITHMS.get(self.algorithm, ALGORITHMS[DEFAULT]).description

    @property
    def position(self) -> Any:
        """The game that is searched."""
        game = position_of(self._filled, self.moves)[0]
        return Tree(game, root="solo") if self._needs_solo else game

    @property
    def _needs_solo(self) -> bool:
        return self.description.one_player and type(self.game) is Tree and self.game._root != "solo"

    def _is_for_others(self, name: str) -> bool:
        """Whether it is a seed with nothing to seed, or bounds that are too wide to scale wins by."""
        if self.samples:
            return name == "bounds" and not all(map(isfinite, self.get(name) or ()))
        return name == "seed" and self.get("order") != "random"

    def _given(self) -> dict[str, Any]:
        return {
            name: value
            for name, value in self.options.items()
            if self.applies(name) and not (name in USUAL and value is USUAL[name]) and not self._is_for_others(name)
        }

    def run(self) -> Trace | MCTSTrace:
        """Search."""
        return SEARCHES[self.algorithm](self.position, **self._given())

    @property
    def code(self) -> str:
        """One line that runs the same search. Functions appear under their own names."""
        game = position_of(self.position, ())[1] if self._needs_solo else position_of(self._filled, self.moves)[1]
        if self.description.general and isinstance(self.game, Tree) and not game.startswith("tv."):
            game = f"tv.Tree({game})"  # Given bare lists, maxn would look for tuples in them.
        arguments = [game, *(f"{name}={_literal(name, value)}" for name, value in self._given().items())]
        return f"tv.{self.algorithm}({', '.join(arguments)})"


def _literal(option: str, value: Any) -> str:
    if isinstance(value, float) and abs(value) == float("inf"):
        return f"float('{value}')"
    if isinstance(value, tuple | list):
        return f"({', '.join(_literal(option, item) for item in value)})"
    if value is None or isinstance(value, str | int | float | dict):
        return repr(value)
    return function_name(value, option)
