"""A session as the plain data that js/play.ts draws. js/scenes.d.ts explains the fields."""

from typing import Any

from ..algorithms import DEFAULT, MCTS
from ..core.evaluation import Evaluate, evaluation_of
from ..core.game import CHANCE, MAX, Move, State, WrappedGame
from ..games.connect_four import ConnectFour
from ..playing import commentary
from ..playing.session import Ply, Session, no_estimate
from ..view.player.payload import board_to_json
from .menus import DEPTHS, ITERATIONS, Choice, Menu, Menus
from .play_reports import reports


def board_of(game: WrappedGame) -> dict[str, Any] | None:
    """The game's board, if it has one."""
    board = board_to_json(game.board, game.coordinates)
    return board and board | {"drops": isinstance(game.original, ConnectFour)}


def menus(session: Session, own_evaluation: Evaluate | None) -> Menus:
    """The menu of each setting. `own_evaluation` is the one that the user passed."""
    game, settings, sides = session.wrapped, session.settings, session.survey.sides
    engines: list[Choice] = [("nothing", ()), ("every move", sides)]
    if len(sides) == 2:
        engines = [*((session.name(side), (side,)) for side in sides), ("both", sides), ("neither", ())]
    iterations = [(f"{n:,}", n) for n in sorted({*ITERATIONS, settings.iterations})]
    depths = [(str(n), n) for n in sorted({*DEPTHS, settings.depth or 1})]
    engine_starts = not game.is_terminal(game.initial) and game.to_move(game.initial) in settings.engine
    openings = [
        (commentary.label(session.game, move), move) for move in game.legal_moves(game.initial) if engine_starts
    ]
    search = "Alpha-beta" if settings.prune else "Minimax"
    if session.survey.solo:
        search = "Max search"
    return {
        "engine": Menu("Engine plays", engines),
        "algorithm": Menu("Search", [(search, DEFAULT), ("Monte Carlo", MCTS)]),
        "iterations": Menu("Iterations", iterations),
        "depth": Menu("Depth", [*depths, ("to the end", None)]),
        "evaluate": Menu("Evaluation", _evaluations(game, own_evaluation)),
        "first": Menu("First move", [("its choice", None), *openings]),
    }


def _evaluations(game: WrappedGame, own: Evaluate | None) -> list[Choice]:
    features: list[Choice] = [(name, name) for name in game.features]
    choices = [*features, ("none", None)]
    if evaluation_of(game):
        choices = [("default", None), *features, ("none", no_estimate)]
    if own is not None and all(own != value for _, value in choices):
        name = getattr(own, "__name__", "yours").replace("<lambda>", "yours")
        is_taken = name in dict(choices)  # A checkpoint tells the choices apart by their words.
        choices.insert(0, (f"your {name}" if is_taken else name, own))
    return choices


def scene(session: Session, menus: Menus, *, hints: bool, paused: bool) -> dict[str, Any]:
    """Everything that changes with a move or a setting. It never waits for hints that are still to be worked out."""
    game, state, settings = session.wrapped, session.state, session.settings
    is_persons_turn = not session.is_over and not session.is_automatic
    best_in_reach = commentary.in_reach(session)  # First, since it may solve the game, and then hints are ready too.
    shows_hints = hints and is_persons_turn and not session.is_untried(state)
    move_hints = commentary.hints(session) if shows_hints else None
    moves = [
        {
            "label": commentary.label(session.game, move),
            "phrase": commentary.phrase(session.game, move),
            "places": _places(game, state, move),
            "hint": _hint(move_hints, i) if move_hints else None,
        }
        for i, move in enumerate(session.legal if is_persons_turn else ())
    ]
    placed = [ply for ply in session.plies[-2:] if ply.cause != "pass"]
    return {
        "picture": game.picture(state) if game.picture else "",
        "text": commentary.state_text(session.game, state),
        "moves": moves,
        "last": _places(game, placed[-1].before, placed[-1].move) if placed else [],
        "status": _status(session, paused),
        "tone": session.turn.value if session.turn else "over",
        "score": commentary.score(session),
        "news": " ".join(commentary.announcement(session, ply) for ply in _recent(session)),
        "advice": best_in_reach or (_legend(session) if shows_hints else ""),
        "searches": reports(session, session.plies),
        "plain": "plain search" if session.survey.solo else "minimax",
        "menus": {name: menu.for_view(getattr(settings, name)) for name, menu in menus.items()},
        "unused": ["depth", "evaluate", "prune"] if settings.algorithm == MCTS else ["iterations"],
        "estimates": settings.depth is not None,
        "prune": settings.prune,
        "hints": hints,
        "canUndo": session.can_undo,
        "canRedo": bool(session.undone),
        "over": session.is_over,
        "running": session.is_automatic and not paused,
        "paused": session.is_automatic and paused,
    }


def _hint(hints: list[commentary.Hint], index: int) -> dict[str, Any]:
    """A hint as JSON. Its rank becomes the number of worse moves, since JSON has no infinity."""
    hint = hints[index]
    return {**hint._asdict(), "rank": sum(other.rank < hint.rank for other in hints)}


def _places(game: WrappedGame, state: State, move: Move) -> list[int]:
    """The places of the board to click for a move, in order."""
    place = game.move_place(state, move) if game.move_place and game.picture else None
    if place is None:
        return []
    return [int(each) for each in place] if isinstance(place, tuple | list) else [int(place)]


def _status(session: Session, paused: bool) -> str:
    """The headline: whose turn it is, or how the game ended."""
    if session.turn is None:
        return commentary.sentence(commentary.outcome(session, session.state))
    alone = len(session.survey.sides) == 1 and session.turn is not CHANCE
    who = session.mover(session.state)
    if session.is_automatic:
        status = "The engine to move." if alone else f"{who} to move."
        return f"Paused. {status}" if paused else status
    if alone:
        return "Your move."
    return f"Your move, as {who}." if session.settings.engine else f"{who} to move."


def _recent(session: Session) -> list[Ply]:
    """The moves to announce: the last one, or the last few if they include a pass or a chance move."""
    plies = session.plies[-3:]
    persons_last = max((i for i, ply in enumerate(plies) if ply.cause == "person"), default=0)
    plies = plies[persons_last:]
    return plies if any(ply.cause in ("pass", "chance") for ply in plies) else plies[-1:]


def _legend(session: Session) -> str:
    """What the hints on the board mean, or why there are none."""
    if session.obstacle(session.state):
        return commentary.no_hints(session)
    if commentary.is_duel(session):
        return "Win, Draw or Loss, and the moves to the end."
    whose = f" for {session.name(MAX)}" if len(session.survey.sides) == 2 else ""
    return f"Each move's value{whose}, with best play."
