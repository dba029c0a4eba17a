"""Which moves to try, and which first. Each function wraps `actions` in another."""

from collections.abc import Callable, Hashable, Iterable
from random import Random

from ..core.errors import Option
from ..core.evaluation import Feature
from ..core.game import CHANCE, MAX, Move, Player, State, WrappedGame, all_among, in_order
from ..core.text import brief
from .buffer import RowBuffer
from .horizon import glance
from .options import Options
from .recorder import Actions

ToMove = Callable[[State], Player]
Score = Callable[[State, Move], float]


def chosen(
    game: WrappedGame,
    options: Options,
    to_move: ToMove,
    evaluate: Feature,
    buffer: RowBuffer,
    check_images: Callable[[State, State], None] | None = None,
) -> Actions:
    """Only the moves that the options `skip_symmetric` and `forward_prune` keep."""
    actions: Actions = game.actions
    if options.skip_symmetric:
        actions = without_symmetric(game, actions, to_move, check_images)
    if options.forward_prune:
        actions = forward_pruned(actions, to_move, estimate(game, evaluate), options.forward_prune, buffer)
    return actions


def estimate(game: WrappedGame, evaluate: Feature) -> Score:
    """The score of a move by a glance at the state that it leads to."""
    return lambda state, move: glance(game, evaluate, game.result(state, move))


def by_function(game: WrappedGame, actions: Actions, order: Callable[[State, list[Move]], Iterable[Move]]) -> Actions:
    """The order that the user's function gives."""

    def ordered(state: State) -> tuple[Move, ...]:
        legal = in_order(actions(state))
        answer = order(state, list(legal))
        moves = in_order(answer) if isinstance(answer, Iterable) else ()
        if len(moves) != len(legal) or not all_among(legal, moves):
            raise ValueError(
                f"order(state, moves) must return the same moves, rearranged, but returned {brief(answer)} "
                f"for {brief(list(legal))} at the state {game.quoted(state)}."
            )
        return moves

    return ordered


def backward(actions: Actions) -> Actions:
    """The last move first: from right to left, in a picture."""
    return lambda state: in_order(actions(state))[::-1]


def at_random(actions: Actions, seed: int) -> Actions:
    """A seeded shuffle. Only `random()` is promised to repeat in every version of Python."""
    draw = Random(int(seed)).random
    return lambda state: sorted(in_order(actions(state)), key=lambda _: draw())


def by_score(actions: Actions, to_move: ToMove, score: Score, best_first: bool = True) -> Actions:
    """The mover's best (or worst) moves first. Ties, and chance's moves, stay in the game's order."""

    def ordered(state: State) -> Iterable[Move]:
        moves, player = in_order(actions(state)), to_move(state)
        if player is CHANCE or len(moves) == 1:
            return moves
        return sorted(moves, key=lambda move: score(state, move), reverse=(player is MAX) == best_first)

    return ordered


def forward_pruned(actions: Actions, to_move: ToMove, score: Score, keep: int, buffer: RowBuffer) -> Actions:
    """Only the `keep` moves that look best. Nothing proves that the others are worse."""

    def kept(state: State) -> tuple[Move, ...]:
        moves, player = in_order(actions(state)), to_move(state)
        if player is CHANCE or len(moves) <= keep:
            return moves
        sign = -1 if player is MAX else 1
        # Sorted by index, since moves need be neither hashable nor comparable.
        ranking = sorted(range(len(moves)), key=lambda i: sign * score(state, moves[i]))
        buffer.dropped[buffer.top - 1] = tuple(moves[i] for i in sorted(ranking[keep:]))
        return tuple(moves[i] for i in sorted(ranking[:keep]))

    return kept


def without_symmetric(
    game: WrappedGame, actions: Actions, to_move: ToMove, check_images: Callable[[State, State], None] | None
) -> Actions:
    """Only the first of the moves that lead to mirrored or rotated images of one state.

    Chance keeps all its moves, or its odds would change. `check_images` is told of each state that is left out, and of
    the image that stands for it.
    """
    key = game.checked_symmetry_key(Option("skip_symmetric", "omit"))

    def distinct(state: State) -> Iterable[Move]:
        if to_move(state) is CHANCE:
            return actions(state)
        kept: dict[Hashable, tuple[Move, State]] = {}
        for move in in_order(actions(state)):
            child = game.result(state, move)
            _, image = kept.setdefault(key(child), (move, child))
            if check_images and image is not child:
                check_images(child, image)
        return tuple(move for move, _ in kept.values())

    return distinct


def line_first(actions: Actions, line: list[Move], buffer: RowBuffer) -> Actions:
    """On the first descent from the root, follow `line`. Deepening puts its last best line there."""

    def ordered(state: State) -> tuple[Move, ...]:
        moves, ply = in_order(actions(state)), buffer.ply
        is_first_descent = buffer.nodes - buffer.root == ply + 1  # One node has been entered at each ply.
        if is_first_descent and ply < len(line) and line[ply] in moves:
            i = moves.index(line[ply])
            return (moves[i], *moves[:i], *moves[i + 1 :])
        return moves

    return ordered
