"""A session as the plain data that js/play.js draws."""

from dataclasses import asdict
from typing import Any

from ..algorithms import DEFAULT, MCTS
from ..core.board import Board
from ..core.evaluation import Evaluate, evaluation_of
from ..core.game import CHANCE, MAX, Move, State
from ..games.connect_four import ConnectFour
from ..playing import commentary
from ..playing.session import Ply, Session, no_estimate

Choice = tuple[str, Any]  # What a menu says, and the setting that it stands for.
DEPTHS = range(1, 13)
ITERATIONS = (10, 30, 100, 200, 500, 1_000, 3_000, 10_000)


def board_of(game: Any) -> dict[str, Any] | None:
    """The game's board, if it has one."""
    if not (hasattr(game, "picture") and isinstance(getattr(game, "board", None), Board)):
        return None
    pieces = {piece: list(map(asdict, shapes)) for piece, shapes in game.board.pieces.items()}
    drawn = {"background": list(map(asdict, game.board.background)), "pieces": pieces}
    names = list(map(asdict, getattr(game, "coordinates", ())))
    return {**vars(game.board), **drawn, "drops": isinstance(game, ConnectFour), "names": names}


def menus(session: Session, own: Evaluate | None) -> dict[str, list[Choice]]:
    """The choices for each setting. `own` is the evaluation that the user passed."""
    game, settings, sides = session.game, session.settings, session.survey.sides
    engine: list[Choice] = [(session.name(side), (side,)) for side in sides] + [("both", sides), ("neither", ())]
    evaluate: list[Choice] = [("default", None)] if evaluation_of(game) else []
    evaluate += [(name, name) for name in getattr(game, "features", {})]
    evaluate.append(("none", no_estimate if evaluation_of(game) else None))
    if own is not None and all(own != value for _, value in evaluate):
        evaluate.insert(0, (getattr(own, "__name__", "yours").replace("<lambda>", "yours"), own))
    starts = not game.is_terminal(game.initial) and game.to_move(game.initial) in settings.engine
    openings = session.moves_at(game.initial) if starts else ()
    return {
        "engine": engine if len(sides) == 2 else [("nothing", ()), ("every move", sides)],
        "algorithm": [("Minimax", DEFAULT), ("Monte Carlo", MCTS)],
        "iterations": [(f"{n:,}", n) for n in sorted({*ITERATIONS, settings.iterations})],
        "depth": [*((str(n), n) for n in sorted({*DEPTHS, settings.depth or 1})), ("to the end", None)],
        "evaluate": evaluate,
        "first": [("its choice", None), *((commentary.label(game, move), move) for move in openings)],
    }


def scene(session: Session, choices: dict[str, list[Choice]], hints: bool, paused: bool) -> dict[str, Any]:
    """Everything that changes with a move or a setting. It never waits for hints that are still to be worked out."""
    game, state, settings = session.game, session.state, session.settings
    yours = not session.is_over and not session.is_automatic
    reach = commentary.in_reach(session)  # First, since it may solve the game, and then the hints are ready too.
    hinting = hints and yours and not session.is_untried(state)
    advice = commentary.hints(session) if hinting else None
    moves = [
        {
            "label": commentary.label(game, move),
            "phrase": commentary.phrase(game, move),
            "places": _places(game, state, move),
            "hint": _hint(advice, i) if advice else None,
        }
        for i, move in enumerate(session.legal if yours else ())
    ]
    placed = [ply for ply in session.plies[-2:] if ply.cause != "pass"]
    return {
        "picture": game.picture(state) if hasattr(game, "picture") else "",
        "text": commentary.state_text(game, state),
        "moves": moves,
        "last": _places(game, placed[-1].before, placed[-1].move) if placed else [],
        "status": _status(session, paused),
        "tone": session.turn.value if session.turn else "over",
        "score": commentary.score(session),
        "news": " ".join(commentary.announcement(session, ply) for ply in _recent(session)),
        "advice": reach or (_legend(session) if hinting else ""),
        "searches": [_search(session, i, ply) for i, ply in enumerate(session.plies) if ply.verdict],
        "plain": "plain search" if session.survey.solo else "minimax",
        "menus": {name: menu(listed, getattr(settings, name)) for name, listed in choices.items()},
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


def menu(choices: list[Choice], chosen: Any) -> dict[str, Any]:
    index = next((i for i, (_, value) in enumerate(choices) if value == chosen), 0)
    return {"options": [words for words, _ in choices], "chosen": index}


def _places(game: Any, state: State, move: Move) -> list[int]:
    """The places to click, in order."""
    place = game.move_place(state, move) if hasattr(game, "move_place") and hasattr(game, "picture") else None
    return [] if place is None else [int(p) for p in place] if isinstance(place, tuple | list) else [int(place)]


def _status(session: Session, paused: bool) -> str:
    if session.turn is None:
        return commentary.sentence(commentary.outcome(session, session.state))
    alone = len(session.survey.sides) == 1 and session.turn is not CHANCE
    who = session.mover(session.state)
    if not session.is_automatic:
        if alone:
            return "Your move."
        return f"Your move, as {who}." if session.settings.engine else f"{who} to move."
    return f"{'Paused. ' if paused else ''}{'The engine' if alone else who} to move."


def _recent(session: Session) -> list[Ply]:
    """The moves to announce: the last one, or the last few if they include a pass or a chance move."""
    last = session.plies[-3:]
    last = last[max((i for i, ply in enumerate(last) if ply.cause == "person"), default=0) :]
    return last if any(ply.cause in ("pass", "chance") for ply in last) else last[-1:]


def _legend(session: Session) -> str:
    if session.obstacle(session.state):
        return commentary.no_hints(session)
    if commentary.is_duel(session):
        return "Win, Draw or Loss, and the moves to the end."
    whose = f" for {session.name(MAX)}" if len(session.survey.sides) == 2 else ""
    return f"Each move's value{whose}, with best play."


def _search(session: Session, index: int, ply: Ply) -> dict[str, Any]:
    assert ply.verdict
    return {
        "ply": index,
        "label": commentary.label(session.game, ply.move),
        "side": ply.player.value,
        "nodes": ply.verdict.trace.stats.nodes,
        "minimax": ply.verdict.minimax,
        "move": commentary.announcement(session, ply),
        "value": commentary.value_words(session, ply),
        "work": commentary.nodes_words(session, ply),
        "haste": commentary.haste_words(session, ply),
    }
