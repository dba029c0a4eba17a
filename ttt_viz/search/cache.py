"""A transposition table: remember what each state returned, and do not search it twice."""

from collections.abc import Callable, Hashable
from math import inf
from operator import ge, gt
from typing import NamedTuple

from ..core.errors import Option
from ..core.game import CHANCE, Move, Player, State, WrappedGame, in_order
from ..core.limits import MAX_PLIES
from ..core.protocol import checked_value
from .buffer import RowBuffer
from .horizon import Horizon
from .options import Options
from .recorder import Value


class Entry(NamedTuple):
    """What is known of a state: its value lies in [low, high]. The search of `node` showed it, and returned `v`."""

    v: float
    low: float
    high: float
    node: int
    is_leaf: bool
    state: State  # Kept only if its images are to be checked.


class Cache:
    """The table of one search. An entry serves only at the depth it was made for, so it never changes a value.

    Before a mirror image answers for a state, `check_images` may be called with both, and may raise.
    """

    def __init__(
        self,
        game: WrappedGame,
        buffer: RowBuffer,
        options: Options,
        horizon: Horizon | None,
        check_images: Callable[[State, State], None],
    ) -> None:
        self.game, self.buffer, self.options, self.horizon = game, buffer, options, horizon
        self.checks_images = options.cache == "symmetry" and horizon is not None and options.has_own_functions
        self.check_images = check_images
        if options.cache == "symmetry":
            self.state_key = game.checked_symmetry_key(Option("cache", value=True))
        else:
            self.state_key = game.checked_key()
        self.table: dict[Hashable, Entry] = {}

    def key(self, state: State, ply: int) -> Hashable:
        """The state, and how much further it would be searched."""
        key = self.state_key(state)
        if self.horizon:
            return key, ply, self.horizon.beyond
        return (key, ply) if self.options.fastest else key  # A win is then worth less, the later it comes.

    def around(self, value: Value) -> Value:
        """A layer that answers a node from the table if it can, and otherwise stores what the search returns."""
        buffer, table, checks_images = self.buffer, self.table, self.checks_images
        prunes = self.options.algorithm.prunes
        above = ge if self.options.prune_ties else gt
        outside = ge if self.options.fail_hard else above  # A fail-hard α or β is a bound, whatever the rule for ties.

        def layer(state: State, alpha: float = -inf, beta: float = inf) -> float:
            key = self.key(state, buffer.ply)
            entry = table.get(key)
            # A bound will do only if it falls outside this window, as it fell outside its own.
            if entry and (
                entry.low == entry.high
                or (entry.v == entry.low and above(entry.v, beta))
                or (entry.v == entry.high and above(alpha, entry.v))
            ):
                if checks_images:
                    self.check_images(state, entry.state)
                return buffer.hit(entry.v, entry.node)
            node = buffer.nodes - 1
            v = value(state, alpha, beta)
            is_leaf = buffer.nodes == node + 1
            if type(v) is not float:
                v = checked_value(v, "utility()", self.game, state)
            low = high = v
            if prunes and not is_leaf:
                low = -inf if outside(alpha, v) else v
                high = inf if outside(v, beta) else v
            table[key] = Entry(v, low, high, node, is_leaf, state if checks_images else None)
            return v

        return layer

    def continuation(self, line: tuple[Move, ...], to_move: Callable[[State], Player]) -> tuple[Move, ...]:
        """A best line that ends at a hit, carried on for as long as the table proves the next move."""
        game, state = self.game, self.game.initial
        for move in line:
            state = game.result(state, move)
        while 0 < len(line) < MAX_PLIES:
            here = self.table.get(self.key(state, len(line)))
            if here is None or here.is_leaf or here.low != here.high or to_move(state) is CHANCE:
                break
            for move in in_order(game.actions(state)):
                child = game.result(state, move)
                there = self.table.get(self.key(child, len(line) + 1))
                if there and there.low == there.high == here.v:
                    state, line = child, (*line, move)
                    break
            else:
                break
        return line
