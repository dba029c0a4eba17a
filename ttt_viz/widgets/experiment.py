"""A search that is still to be run: a game, an algorithm and its options. `explore` changes one thing at a time."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from math import isfinite, isinf
from typing import Any, NamedTuple

from .. import api
from ..algorithms import ALGORITHMS, DEFAULT, MCTS, VARIANTS
from ..algorithms.description import Description
from ..core.game import Move, Position, State
from ..core.text import brief, either
from ..games.trees import Tree, root_option, unknowns_of
from ..games.trees.values import Unknown, parts_of
from ..search.options import Options
from ..view.draw.style import DEFAULT_STYLE, NOTATION, Style, check_style
from ..view.mcts import MCTSTrace
from ..view.trace import Trace
from .positions import NOTATIONS, code_for, function_name, game_after

Result = Trace | MCTSTrace

SEARCHES: dict[str, Callable[..., Result]] = {**api.SEARCHES, MCTS: api.mcts}
DEEPEN = api.deepen.__name__

# Of every option.
DEFAULTS: dict[str, Any] = {**api.MCTS_OPTIONS, **vars(Options(ALGORITHMS[DEFAULT].description)), "prune": True}


class RejectedText(NamedTuple):
    """A text in the game's box that cannot be used, and why."""

    text: str
    error: BaseException


@dataclass(frozen=True)
class Experiment:
    """Everything that the controls of `explore` stand for."""

    game: Any
    algorithm: str
    options: Mapping[str, Any] = field(default_factory=dict)  # Also those that only another algorithm takes.
    moves: tuple[Move, ...] = ()  # The search starts after these.
    unknown_values: Mapping[str, float] = field(default_factory=dict)  # What the user has tried, by the labels.
    typed: str | None = None  # The game's text, as the user wrote it.
    rejected: RejectedText | None = None  # It stands in the box in place of that text.
    unfinished: bool = False  # Whether the tree is being drawn, and is not searched until its blanks are filled in.
    origin: str = ""  # The name of the example that it was made from, if not from the game that the widget was given.
    solitaire: bool = False  # Whether the game that was first given has only one player.
    style: Style = DEFAULT_STYLE

    def __post_init__(self) -> None:
        if self.algorithm not in tuple(SEARCHES):  # A tuple, since what was passed may not be hashable.
            raise ValueError(f"algorithm must be {either(SEARCHES)}, not {brief(self.algorithm)}.")
        check_style(self.style)
        if self.options.get("record", True) is not True:
            raise ValueError("explore replays the search, so it needs the record. Leave record= out.")

    def get(self, name: str) -> Any:
        """The algorithm, or an option, or that option's default. The style's notation counts among the options."""
        if name in NOTATION:
            return getattr(self.style, name)
        return self.algorithm if name == "algorithm" else self.options.get(name, DEFAULTS[name])

    def with_options(self, **changes: Any) -> "Experiment":
        """A copy with another algorithm, another style or other options."""
        algorithm, style = changes.pop("algorithm", self.algorithm), changes.pop("style", self.style)
        if notation := {name: changes.pop(name) for name in NOTATION if name in changes}:
            style = replace(style, **notation)
        return replace(self, algorithm=algorithm, style=style, options={**self.options, **changes})

    def with_game(self, game: Any, typed: str | None = None) -> "Experiment":
        """A copy with another game, from its start."""
        return replace(self, game=game, moves=(), typed=typed, rejected=None, unfinished=False)

    def searches_like(self, other: "Experiment") -> bool:
        """Whether the two differ at most in what stands in the game's box."""

        def parts(each: Experiment) -> tuple[Any, ...]:
            has_boards = isinstance(each.game, Tree) and bool(each.game.initial.look)
            search = (each.game, each.algorithm, each.options, each.moves, each.unknown_values)
            return *search, each.style, each.unfinished, has_boards

        return parts(self) == parts(other)

    def is_like(self, other: "Experiment") -> bool:
        """Whether the two look the same to the user."""
        return self.searches_like(other) and self.text_in_box == other.text_in_box

    @cached_property
    def text(self) -> str:
        """The game as text, or "" if it has no notation."""
        notation = NOTATIONS.get(type(self.game))
        return self.typed or (notation.write(self.game, self.moves) if notation else "")

    @property
    def text_in_box(self) -> str:
        return self.rejected.text if self.rejected else self.text

    @property
    def is_mcts(self) -> bool:
        return self.algorithm == MCTS

    @property
    def description(self) -> Description:
        """The algorithm's description. Deepening and MCTS have none, and take the games that the default one does."""
        return ALGORITHMS.get(self.algorithm, ALGORITHMS[DEFAULT]).description

    def takes(self, name: str) -> bool:
        """Whether the algorithm takes this option. Any other option is kept, but left out of the call."""
        if self.is_mcts:
            return name == "algorithm" or name in api.MCTS_OPTIONS
        match name:
            case "prune_ties" | "window":
                prunes = self.description.prunes and (self.get("prune") or not self.takes("prune"))
                return prunes or (self.takes("bounds") and self.get("bounds") is not None)
            case "windows" | "cuts":
                return self.takes("window")
            case "bounds" | "fail_hard":
                return self.description.name in VARIANTS[name]
            case "prune":
                return self.description.mover_signs
            case "fastest":
                return not self.description.general
            case "upper_bound":
                return self.description.one_player
            case "seconds":
                return self.algorithm == DEEPEN
        return name not in api.MCTS_ONLY

    @property
    def unknown_labels(self) -> list[str]:
        """Each of a tree's unknowns, by its name or as "blank 1"."""
        blanks = count(1)
        return [unknown.name or f"blank {next(blanks)}" for unknown in unknowns_of(self.game)]

    @cached_property
    def unknowns(self) -> dict[str, float | None]:
        """The value of each of a tree's unknowns, by its label. An unfinished tree is not searched, and needs none.

        Until the user gives it one, it has None if the search does not read it, and else is as near 0 as bounds allow.
        """
        if self.unfinished:
            return {}
        least, most = self.get("bounds") or (0, 0)
        nearest_to_zero = min(max(0, least), most)
        values = {label: self.unknown_values.get(label, nearest_to_zero) for label in self.unknown_labels}
        if self.is_mcts or values.keys() <= self.unknown_values.keys():
            return dict(values)
        needed = {*self.unknown_values, *self._unknowns_read(values)}
        return {label: value if label in needed else None for label, value in values.items()}

    def _unknowns_read(self, values: Mapping[str, float]) -> set[str]:
        """The labels of the unknowns that the search reads, if they have these values."""
        filled = self._searchable_game(values)
        leaves_read = set()

        class Noting(Position):
            def utility(self, leaf: State) -> Any:
                leaves_read.add(leaf)
                return filled.utility(leaf)

        SEARCHES[self.algorithm](Noting(filled, filled.initial), **self._passed_options() | {"record": False})
        # A node that several parents share comes once, as it does among the unknowns.
        twins = {node: twin for (_, node), (_, twin) in zip(self.game.walk(), filled.walk(), strict=True)}
        blanks, read = count(1), set()
        for node, twin in twins.items():
            unknowns = [part for part in parts_of(node.value) if isinstance(part, Unknown)]
            labels = [unknown.name or f"blank {next(blanks)}" for unknown in unknowns]
            if twin in leaves_read:
                read.update(labels)
        return read

    @property
    def position(self) -> Any:
        """The game that is searched."""
        return game_after(self._searchable_game(self.unknowns), self.moves)

    def run(self) -> Result:
        result = SEARCHES[self.algorithm](self.position, **self._passed_options())
        return result if self.style == DEFAULT_STYLE else result.show(style=self.style)

    @property
    def code(self) -> str:
        """One line that runs the same search. Functions appear under their own names."""
        game = code_for(self._searchable_game(self.unknowns), self.moves)
        if self.description.general and isinstance(self.game, Tree) and not game.startswith("tv."):
            game = f"tv.Tree({game})"  # Given bare lists, maxn would look for tuples in them.
        options = [f"{name}={_literal(name, value)}" for name, value in self._passed_options().items()]
        shown = "" if self.style == DEFAULT_STYLE else f".show(style=tv.{self.style!r})"
        return f"tv.{self.algorithm}({', '.join([game, *options])}){shown}"

    def _searchable_game(self, unknowns: Mapping[str, float | None]) -> Any:
        """The game. A tree gets these values for its unknowns, and for one player, every level is MAX's."""
        game = self.game
        if unknowns:
            named = {label: value for label, value in unknowns.items() if label.isidentifier()}
            blanks = [value for label, value in unknowns.items() if label not in named]
            game = game.with_values(*blanks, **named)
        if self.description.one_player and type(game) is Tree and root_option(game) != "solo":
            game = Tree(game, root="solo")
        return game

    def _passed_options(self) -> dict[str, Any]:
        """The options that go into the call: those that the algorithm takes, and that make a difference."""
        passed = {name: value for name, value in self.options.items() if self.takes(name)}
        if not self.is_mcts and self.get("order") != "random":
            passed.pop("seed", None)
        if self.is_mcts and not all(map(isfinite, self.get("bounds") or ())):
            del passed["bounds"]  # Wins cannot be scaled by infinite bounds.
        return {name: value for name, value in passed.items() if name not in DEFAULTS or value is not DEFAULTS[name]}


def _literal(option: str, value: Any) -> str:
    """An option's value, as Python code."""
    if isinstance(value, float) and isinf(value):
        return f"float('{value}')"
    if isinstance(value, tuple | list):
        return f"({', '.join(_literal(option, item) for item in value)})"
    if value is None or isinstance(value, str | int | float | dict):
        return repr(value)
    return function_name(value, otherwise=option)
