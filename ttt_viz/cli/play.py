"""ttt-viz play: play against the engine in the terminal."""

import argparse
import re
import sys
from collections.abc import Callable
from itertools import islice
from typing import Any, TypeVar

from ..algorithms import DEFAULT, MCTS
from ..core.errors import Advice
from ..core.game import MAX, MIN, Move, unwrap
from ..core.text import brief, count, either
from ..games.grids import rows_of
from ..games.named import GAMES, game_named
from ..games.nim import Nim
from ..games.pacman import Pacman
from ..games.pegs import Pegs
from ..games.tictactoe import TicTacToe
from ..playing import commentary
from ..playing.session import ITERATIONS, Depth, Ply, Session
from .messages import given_flag

T = TypeVar("T")

EXAMPLES = """\
examples:
  ttt-viz play
  ttt-viz play --no-prune --engine X --first 5
  ttt-viz play othello:6 --engine white --depth 5
  ttt-viz play connect4 --algorithm mcts --iterations 3000
  ttt-viz play nim:1,3,5,7:misere
  ttt-viz play nim:21:take=1-3
  ttt-viz play pegs

At your turn, type a move, or: undo, hint, quit."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EXAMPLES
    parser.add_argument("game", nargs="?", default="tictactoe", help=f"{', '.join(GAMES)}; default: tictactoe")
    parser.add_argument("-a", "--algorithm", choices=(DEFAULT, MCTS), default=DEFAULT, help=f"default: {DEFAULT}")
    parser.add_argument("--iterations", type=int, metavar="N", help=f"for {MCTS}; default: {ITERATIONS}")
    parser.add_argument("--prune", action=argparse.BooleanOptionalAction, help="alpha-beta, or else minimax")
    parser.add_argument("--engine", metavar="SIDE", help="the engine's side, such as X or O; or both, or neither")
    parser.add_argument("--first", metavar="MOVE", help="the engine's first move; it then starts")
    parser.add_argument("--depth", type=int, help="plies to look ahead; default: as many as give a quick reply")
    parser.add_argument("--evaluate", metavar="FEATURE", help="evaluate by this feature alone")


def run(arguments: argparse.Namespace) -> None:
    """Ask what the flags have not said, and play one game."""
    game = game_named(arguments.game)
    if game is None:
        raise ValueError(f"{arguments.game!r} is not a game. The games are {either(GAMES)}.")
    if isinstance(game, TicTacToe):
        game.early_draw = True
    depth: Depth = "auto" if arguments.depth is None else arguments.depth
    if arguments.algorithm != MCTS and arguments.iterations is not None:
        raise ValueError(f"--iterations is only for --algorithm {MCTS}. Add that.")
    if arguments.algorithm == MCTS and (flag := given_flag(arguments, ["depth", "prune"])):
        raise ValueError(f"--algorithm {MCTS} has no depth, and does not prune. Give --iterations in place of {flag}.")
    session = Session(game, depth=depth, evaluate=arguments.evaluate, algorithm=arguments.algorithm)
    if arguments.iterations is not None:
        session.configure(iterations=arguments.iterations)
    try:
        _set_up(session, arguments)
        _play(session)
    except EOFError:
        print("\nGoodbye.")


def _set_up(session: Session, arguments: argparse.Namespace) -> None:
    """Give the session its settings. The flags come first, so that a wrong one is reported before any question."""
    if arguments.engine is not None:
        session.configure(engine=arguments.engine)
    if arguments.first is not None:
        engine = session.turn if arguments.engine is None else arguments.engine
        session.configure(engine=engine, first=_read_move(session, arguments.first))
    if arguments.prune is not None:
        session.configure(prune=arguments.prune)
    print(_introduction(session))
    if session.is_over or not session.settings.engine:
        return
    if arguments.prune is None and arguments.algorithm != MCTS:
        session.configure(prune=_ask("Prune the search? [Y/n] ", _read_yes))
    if arguments.engine is None and arguments.first is None:
        _ask_for_sides(session)


def _ask_for_sides(session: Session) -> None:
    """Ask which side the engine plays, and if that side starts, for its first move."""
    names = " or ".join(map(session.name, session.survey.sides))
    default = session.name(session.settings.engine[0])
    question = f"Should the engine play {names}? [{default}] "
    session.configure(engine=_ask(question, lambda text: session.sides_named(text or default)))
    if session.turn in session.settings.engine:
        question = "Its first move, or Enter to let it choose: "
        session.configure(first=_ask(question, lambda text: _read_move(session, text) if text else None))


def _introduction(session: Session) -> str:
    match unwrap(session.game):
        case TicTacToe():
            return f"Tic-tac-toe. {session.mover(session.state)} moves first. The squares are:\n\n{_grid('.' * 9)}\n"
        case Nim() as nim:
            how = "a heap and a number of stones, such as a 1" if len(nim.initial.heaps) > 1 else "a number of stones"
            return f"Nim. Whoever takes last {'loses' if nim.misere else 'wins'}. To take, type {how}."
        case Pegs():
            return "The peg game. Jump by typing two holes, such as 4 1. A hole in brackets has a peg."
        case Pacman():
            return "Pacman is P, and a ghost is G. Type a direction, or its first letter."
    return f"{session.game.name}. {session.name(MAX)} is X, and {session.name(MIN)} is O."


def _play(session: Session) -> None:
    while not session.is_over:
        if session.drags_on:
            print(f"The engine has made {len(session.plies)} moves, and may never finish.")
            return
        if session.is_automatic:
            if session.plies and not session.has_person:
                _show(session)
            _report_move(session, session.advance())
        else:
            _show(session)
            _take_turn(session)
    _show(session)
    _report_result(session)


def _report_result(session: Session) -> None:
    game, state = unwrap(session.game), session.state
    outcome = commentary.outcome(session, state)
    if isinstance(game, TicTacToe) and "." in game.picture(state) and game.utility(state) == 0:
        outcome += ": no line can be won"
    print(commentary.sentence(outcome))
    if nodes := [ply.verdict.trace.stats.nodes for ply in session.plies if ply.verdict]:
        each = "; ".join(f"{n:,}" for n in nodes)
        print(f"Nodes for each move: {each}. In all, {count(sum(nodes), 'node')}.")


def _take_turn(session: Session) -> None:
    """Ask until the position has changed."""

    def obey(text: str) -> bool:
        """Do what was typed, and say whether it changed the position."""
        if text.lower() in ("q", "quit", "exit"):
            raise EOFError
        if text.lower() == "hint":
            print(_hints(session))
            return False
        if text.lower() != "undo":
            session.move(_read_move(session, text))
        elif any(ply.cause == "person" for ply in session.plies):
            session.undo()
        else:
            raise ValueError("you have no move to undo.")
        return True

    who = f", {session.mover(session.state)}" if len(session.survey.sides) == 2 else ""
    choices = "" if isinstance(unwrap(session.game), TicTacToe) else f" ({' '.join(_labels(session))})"
    while not _ask(f"Your move{who}{choices}: ", obey):
        pass


def _report_move(session: Session, ply: Ply) -> None:
    print(commentary.announcement(session, ply))
    if ply.verdict:
        for words_for in (commentary.value_words, commentary.nodes_words, commentary.haste_words):
            if line := words_for(session, ply):
                print(f"  {line}")


def _show(session: Session) -> None:
    game, state = unwrap(session.game), session.state
    if isinstance(game, TicTacToe):
        board = _grid(game.picture(state))
    elif isinstance(game, Pegs):
        board = _triangle(game.picture(state))
    else:
        board = commentary.state_text(game, state)
    print(f"\n{board}\n")
    for line in filter(None, (commentary.score(session), commentary.in_reach(session))):
        print(line)


def _grid(picture: str) -> str:
    """A tic-tac-toe board, with its number in each empty square."""
    squares = "".join(str(square) if mark == "." else mark for square, mark in enumerate(picture, 1))
    return "\n---+---+---\n".join(f" {' | '.join(row)}" for row in rows_of(squares, 3))


def _triangle(picture: str) -> str:
    """The peg game's five rows of numbered holes, with brackets around those that have a peg."""
    holes = (f"[{hole:>2}]" if mark == "o" else f" {hole:>2} " for hole, mark in enumerate(picture, 1))
    rows = ("   " * (5 - width) + "  ".join(islice(holes, width)) for width in range(1, 6))
    return "\n".join(row.rstrip() for row in rows)


def _hints(session: Session) -> str:
    hints = commentary.hints(session)
    if hints is None:
        return commentary.no_hints(session)
    return "\n".join(f"  {label}: {hint.words}" for label, hint in zip(_labels(session), hints, strict=True))


def _labels(session: Session) -> list[str]:
    """The legal moves, as they can be typed."""
    return [commentary.label(session.game, move).replace("→", "-").replace("−", "-") for move in session.legal]


def _ask(question: str, read: Callable[[str], T]) -> T:
    """Ask until `read` accepts the answer, and return what it makes of it."""
    if sys.stdin is None:
        raise EOFError
    while True:
        try:
            return read(input(question).strip())
        except ValueError as error:
            # It is too late for a flag, so the remedies that change an option are left out.
            text = error.message(lambda _option: None) if isinstance(error, Advice) else str(error)
            print(commentary.sentence(text))


def _read_yes(text: str) -> bool:
    if text.lower() not in ("", "y", "yes", "n", "no"):
        raise ValueError("answer y or n.")
    return not text.lower().startswith("n")


def _read_move(session: Session, text: str) -> Move:
    """A legal move, in any case and with any punctuation between its parts; a direction, by its initial too."""

    def parts(label: str) -> list[str]:
        return re.findall(r"^-?\d+|\d+|[^\W\d]+", label.lower())

    labels = _labels(session)
    for move, label in zip(session.legal, labels, strict=True):
        if parts(text) == parts(label) or (label.isalpha() and text.lower() == label[0]):
            return move
    if not text:
        raise ValueError(f"type one of {', '.join(labels)}; or undo, hint or quit.")
    words = re.findall(r"^-?\w+|\w+", text.lower())
    typed: list[Any] = [int(word) if re.fullmatch(r"-?[0-9]{1,9}", word) else word for word in words]
    # Let the game raise its own error, which says why the move is illegal. Nim's would only list moves as tuples.
    if typed and not isinstance(unwrap(session.game), Nim):
        session.game.result(session.state, typed[0] if len(typed) == 1 else tuple(typed))
    raise ValueError(f"{brief(text)} is not a move. Type one of {', '.join(labels)}.")
