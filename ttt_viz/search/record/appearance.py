"""What the nodes of a search look like. With it, a record can be drawn without the game's code."""

from array import array
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeVar

from ...core.board import Board, Shape
from ...core.copying import as_it_is
from ...core.evaluation import Evaluation, Feature
from ...core.game import (
    CHANCE,
    MAX,
    MIN,
    Game,
    Move,
    Rule,
    State,
    describe,
    in_order,
    index_of,
    name_of,
    probabilities,
    unwrap,
)
from ...core.protocol import as_float, as_utilities
from ...core.surroundings import Surroundings
from ...core.text import brief, number, value_text
from .rows import (
    CHANCE_NODE,
    CHOICE_KINDS,
    EVALUATED,
    HIT,
    INNER_KINDS,
    KINDS,
    MAX_NODE,
    MIN_NODE,
    PLAYER_NODES,
    RULE_NODE,
    STAND_PAT,
    STATE_KINDS,
    TERMINAL,
    Rows,
    Summary,
    charged,
    player_of,
)

MAX_UNSEARCHED = 2_000  # Past this many, the unsearched parts of an explicit tree are stubs, as in a game.
MAX_NAME = 16  # Characters of a state's text, for it to be written beside the node.
MAX_PREVIEWS = 20_000  # Past this many moves that were never made, the large view has stubs for them.

_T = TypeVar("_T")


class StateInfo(NamedTuple):
    """What is shown of one state."""

    picture: str = ""
    name: str = ""
    remark: str = ""  # How the game ended, the terms of the evaluation, or who exactly is to move.
    estimate: str = ""  # What is written at an inner node of an explicit tree, if the search goes by that.


class UnsearchedNode(NamedTuple):
    """A node of an explicit tree that the search never entered."""

    move: str
    chance: float | None  # Of that move, below a chance node.
    kind: int
    name: str
    value: Any  # A leaf's number or tuple, or None.
    children: tuple["UnsearchedNode", ...]
    remark: str = ""
    estimate: str = ""


@dataclass
class Appearance:
    """Equal infos and equal lists of labels are stored once, and nodes refer to them by index."""

    game: str
    players: tuple[str, ...]
    explicit: bool
    board: Board | None
    infos: list[StateInfo] = field(default_factory=list)
    info_of: "array[int]" = field(default_factory=lambda: array("I"))
    label_lists: list[tuple[str, ...]] = field(default_factory=list)  # The labels of a node's moves.
    labels_of: "array[int]" = field(default_factory=lambda: array("I"))
    phrases: dict[str, str] = field(default_factory=dict)  # A label, and what captions call the move.
    unsearched: dict[int, tuple[UnsearchedNode, ...]] = field(default_factory=dict)  # A node's unsearched children.
    # The kind and the info that each of a node's unsearched moves leads to. Without them, the large view
    # would give away which moves are going to be pruned.
    previews: dict[int, tuple[tuple[int, int], ...]] = field(default_factory=dict)
    coordinates: tuple[Shape, ...] = ()  # They name the places of a board that is drawn large.

    def info(self, node: int) -> StateInfo:
        """What is shown of the node's state."""
        return self.infos[self.info_of[node]]

    def player(self, kind: int) -> str:
        """The name of the player whose kind of node this is, or else nothing."""
        return self.players[player_of(kind)] if kind in CHOICE_KINDS else ""

    def move_labels(self, node: int) -> tuple[str, ...]:
        """The labels of the node's moves, in search order."""
        return self.label_lists[self.labels_of[node]]


def appearance_later(
    game: Game, rows: Rows, summary: Summary, evaluate: Feature | None = None
) -> Callable[[], Appearance]:
    """A function that makes the recorded moves again, and asks the game how each state looks.

    It shows the game as it is now, whenever it is called, or else raises a ValueError.
    """
    return ask_later(game, lambda as_it_was: _Painter(as_it_was, rows, summary, evaluate).appearance, evaluate)


def ask_later(game: Game, question: Callable[..., _T], evaluate: Feature | None = None) -> Callable[..., _T]:
    """A function that calls `question` with the game as it is now, and with any arguments of its own.

    It raises a ValueError if the game has changed in a way that cannot be undone.
    """
    game = unwrap(game)
    start = _start_of(game)
    if _start_of(copied := as_it_is(game)) == start:  # Not so, if the game goes by the identity of its lists.
        game = copied
    surroundings = Surroundings(game, evaluate)

    def ask(*arguments: Any) -> _T:
        with surroundings.restored():
            if _start_of(game) != start:
                raise changed(game, "it starts from another state")
            return question(game, *arguments)

    return ask


def coordinates_of(game: Any) -> tuple[Shape, ...]:
    """The labels that name the places of its board."""
    labels = (shape for shape in getattr(game, "coordinates", ()) if shape.form == "text")
    return tuple(replace(label, fill="muted", stroke=None) for label in labels)


def picture_of(game: Any, board: Board, state: State) -> str:
    """A character for each place of the board, or a ValueError."""
    picture = game.picture(state)
    if not (isinstance(picture, str) and len(picture) == len(board.places)):
        raise ValueError(
            f"{name_of(game)}: picture() must return a string of {len(board.places)} characters, one for "
            f"each place of the board, but returned {brief(picture)} at the state {brief(state)}."
        )
    return picture


def _start_of(game: Any) -> list[str]:
    """All that could be shown of the initial state. If it is an object, it may be changed in place."""
    shown = []
    for name in ("picture", "state_name", "text"):
        with suppress(Exception):  # A fault in these is reported when the trace is shown.
            shown.append(str(getattr(game, name)(game.initial)))
    # Without them, a state is shown as its own text if that is short.
    return shown or [text for text in [str(game.initial)] if len(text) <= MAX_NAME]


def changed(game: Game, how: str) -> ValueError:
    """The error for a game that no longer does what was recorded."""
    return ValueError(f"{name_of(game)} has changed since this search: {how}. Search it again, and show that trace.")


def _players(game: Game, how_many: int | None) -> tuple[str, ...]:
    """What to call the players: MAX and MIN, or as many as a general game has."""
    if how_many is None:
        return getattr(game, "player_names", ("MAX", "MIN"))
    names = tuple(map(str, getattr(game, "player_names", ())))
    return names if len(names) == how_many else tuple(f"Player {i + 1}" for i in range(how_many))


class _Painter:
    def __init__(self, game: Any, rows: Rows, summary: Summary, evaluate: Feature | None) -> None:
        self.game, self.rows, self.evaluate = game, rows, evaluate
        self.averages = summary.algorithm.averages_min
        self.general, self.cost = summary.algorithm.general, summary.cost
        self.written_estimate = None
        if summary.depth is not None and hasattr(game, "_estimate"):
            goes_by_them = getattr(evaluate, "__func__", None) is game.evaluate.__func__  # The game may be a copy.
            self.written_estimate = game._estimate if goes_by_them else None
        self.checks = not summary.algorithm.watched  # A student's values may be wrong.
        # How many leaves have been met, for as long as their scores are checked. That needs the game's own in the rows.
        self.leaves: int | None = None if self.general or self.cost else 0
        self.unsearched_left = MAX_UNSEARCHED
        self.appearance = Appearance(
            game=name_of(game),
            players=_players(game, len(rows.utilities[0]) if self.general else None),
            explicit=getattr(game, "explicit", False),
            board=game.board if hasattr(game, "picture") and isinstance(game.board, Board) else None,
        )
        if self.appearance.board:
            self.appearance.coordinates = coordinates_of(game)
        self._paint_infos()
        self._paint_label_lists()
        if self.unsearched_left < 0:
            self.appearance.unsearched.clear()

    def _paint_infos(self) -> None:
        kinds, moves, result = self.rows.kinds, self.rows.moves, self.game.result
        indices: dict[StateInfo, int] = {}
        seen: list[dict[State, int]] = [{} for _ in KINDS]
        known_type = self._recognisable_type()
        note, ends, explicit = self.appearance.info_of.append, self.rows.ends, self.appearance.explicit
        roots = self.rows.roots()
        has_previews = 0 < sum(map(len, moves)) - (len(moves) - len(roots)) <= MAX_PREVIEWS

        def preview(state: State, move: Move) -> tuple[int, int]:
            after = state if move is STAND_PAT else result(state, move)
            return self._kind(after), indices.setdefault(
                StateInfo(self._picture(after), self._name(after)), len(indices)
            )

        def paint_subtree(node: int, state: State) -> None:
            kind = kinds[node]
            if type(state) is not known_type:
                index = indices.setdefault(self._info(state, node), len(indices))
            elif (index := seen[kind].get(state, -1)) < 0:
                index = seen[kind][state] = indices.setdefault(self._info(state, node), len(indices))
            note(index)
            child, end = node + 1, ends[node]
            for move in moves[node]:
                if child == end:
                    if has_previews:
                        self.appearance.previews[node] = tuple(preview(state, left) for left in self.rows.skipped(node))
                    break
                paint_subtree(child, state if move is STAND_PAT else result(state, move))
                child = ends[child]
            if explicit and kind not in (TERMINAL, HIT) and self.unsearched_left >= 0:
                unsearched = self.rows.skipped(node) if moves[node] else self._moves(state)
                ply = len(self.rows.lineage(node)[1]) if self.cost else 0
                if subtrees := self._unsearched(state, unsearched, ply):
                    self.appearance.unsearched[node] = subtrees

        for root in roots:
            paint_subtree(root, self.game.initial)
        self.appearance.infos = list(indices)

    def _recognisable_type(self) -> type:
        """Equal states of this type look alike, so each is described once: ints, or objects that are their own key."""
        start: Any = self.game.initial
        by_identity = start.__class__.__eq__ is object.__eq__ and hasattr(self.game, "key")
        return type(start) if by_identity and self.game.key(start) is start else int

    def _picture(self, state: State) -> str:
        return picture_of(self.game, board, state) if (board := self.appearance.board) else ""

    def _info(self, state: State, node: int) -> StateInfo:
        game, remark, kind, value = self.game, "", self.rows.kinds[node], self.rows.values[node]
        if self.checks:
            self._check(state, kind, value)
        if kind == TERMINAL and hasattr(game, "outcome"):
            remark = game.outcome(state)
        elif kind in INNER_KINDS:
            remark = self._mover(state)
        elif kind == EVALUATED and isinstance(self.evaluate, Evaluation) and not self.general:
            remark = self.evaluate.explain(state, value)
        return StateInfo(self._picture(state), self._name(state), remark, self._estimate(state))

    def _mover(self, state: State) -> str:
        return str(self.game.mover_name(state) or "") if hasattr(self.game, "mover_name") else ""

    def _estimate(self, state: State) -> str:
        estimate = self.written_estimate(state) if self.written_estimate else None
        return "" if estimate is None else value_text(estimate)

    def _check(self, state: State, kind: int, value: float) -> None:
        """Notice a change that no copy of the game could keep out, such as one in a library or a file."""
        if kind in STATE_KINDS and self._kind(state) != kind:
            raise changed(self.game, f"the state {describe(self.game, state)} is no longer a {KINDS[kind]} node")
        score = self.game.utility if kind == TERMINAL else self.evaluate if kind == EVALUATED else None
        if score is None or self.leaves is None:
            return
        self.leaves += 1
        if self.leaves > 8 and self.leaves.bit_count() > 1:  # Scoring may be slow, so a sample will do.
            return
        try:
            if (now := as_float(score(state))) == value:
                return
            repeats = all(as_float(score(state)) == now for _ in range(20))
        except Exception:  # It is not a function that can be asked twice.
            repeats = False
        self.leaves = None
        if repeats:
            raise changed(self.game, f"{describe(self.game, state)} scored {number(value)}, and now {number(now)}")

    def _name(self, state: State) -> str:
        if hasattr(self.game, "state_name"):
            name = self.game.state_name(state)
            return "" if name is None else str(name)
        # A game with no picture is still easier to follow if short states are written out.
        if self.appearance.board is None and len(text := getattr(self.game, "text", str)(state)) <= MAX_NAME:
            return "" if "\n" in text else text
        return ""

    def _label(self, move: Move) -> str:
        if move is STAND_PAT:
            self.appearance.phrases[str(move)] = "standing pat"
            return str(move)
        label = str(getattr(self.game, "move_label", str)(move))
        if label not in self.appearance.phrases:
            phrase = self.game.move_phrase(move) if hasattr(self.game, "move_phrase") else f"the move {label}"
            # A tree's labels can be any words at all, which quotes keep from garbling a sentence.
            self.appearance.phrases[label] = f"“{label}”" if self.appearance.explicit else phrase
        return label

    def _paint_label_lists(self) -> None:
        indices: dict[tuple[str, ...], int] = {}
        distinct = {id(moves): moves for moves in self.rows.moves}
        index_of = {
            identity: indices.setdefault(tuple(map(self._label, moves)), len(indices))
            for identity, moves in distinct.items()
        }
        self.appearance.labels_of = array("I", map(index_of.__getitem__, map(id, self.rows.moves)))
        self.appearance.label_lists = list(indices)

    def _moves(self, state: State) -> tuple[Move, ...]:
        return () if self.game.is_terminal(state) else in_order(self.game.actions(state))

    def _unsearched(self, state: State, moves: tuple[Move, ...], ply: int) -> tuple[UnsearchedNode, ...]:
        self.unsearched_left -= len(moves)
        if not moves or self.unsearched_left < 0:
            return ()
        chances = {}
        if self._kind(state) == CHANCE_NODE:
            legal = self._moves(state)
            alike = (1 / len(legal),) * len(legal)
            chances = dict(zip(legal, probabilities(self.game, state, legal) or alike, strict=True))
        subtrees = []
        for move in moves:
            child = self.game.result(state, move)
            kind = self._kind(child)
            value, remark = (self._utility(child, ply + 1), "") if kind == TERMINAL else (None, self._mover(child))
            below = self._unsearched(child, self._moves(child), ply + 1)
            label, name, estimate = self._label(move), self._name(child), self._estimate(child)
            subtrees.append(UnsearchedNode(label, chances.get(move), kind, name, value, below, remark, estimate))
        return tuple(subtrees)

    def _utility(self, state: State, ply: int) -> Any:
        utility = self.game.utility(state)
        return as_utilities(utility) if self.general else charged(float(utility), ply, self.cost)

    def _kind(self, state: State) -> int:
        if self.game.is_terminal(state):
            return TERMINAL
        player = self.game.to_move(state)
        if type(player) is Rule:
            return RULE_NODE
        if self.general and player is not CHANCE:
            return PLAYER_NODES[index_of(player)]
        return MAX_NODE if player is MAX else MIN_NODE if player is MIN and not self.averages else CHANCE_NODE
