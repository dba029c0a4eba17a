"""ttt-viz play: play against the engine in the terminal."""

import argparse
import re
import sys
from collections.abc import Callable
from typing import Any, TypeVar

from ..algorithms import DEFAULT, MCTS
from ..core.game import MAX, MIN, Move
from ..core.text import brief, count, either
from ..games.grids import rows_of
from ..games.named import GAMES, game_named
from ..games.pacman import Pacman
from ..games.pegs import Pegs
from ..games.tictactoe import TicTacToe
from ..playing import commentary
from ..playing.session import ITERATIONS, Depth, Ply, Session

T = TypeVar("T")

EXAMPLES = """\
examples:
  ttt-viz play
  ttt-viz play --no-prune --engine X --first 5
  ttt-viz play othello:6 --engine white --depth 5
  ttt-viz play connect4 --algorithm mcts --iterations 3000
  ttt-viz play pegs

At your turn, type a move, or: undo, hint, quit."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The command's options."""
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
    if arguments.algorithm == MCTS and (arguments.depth, arguments.prune) != (None, None):
        raise ValueError(f"--algorithm {MCTS} has no depth, and does not prune. Pass --iterations instead.")
    session = Session(game, depth=depth, evaluate=arguments.evaluate, algorithm=arguments.algorithm)
    if arguments.iterations is not None:
        session.configure(iterations=arguments.iterations)
    try:
        _set_up(session, arguments)
        _play(session)
    except EOFError:
        print("\nGoodbye.")


def _set_up(session: Session, arguments: argparse.Namespace) -> None:
    # The flags come first, so that a wrong one is reported before any question.
    if arguments.engine is not None:
        session.configure(engine=arguments.engine)
    if arguments.first is not None:
        engine = session.turn if arguments.engine is None else arguments.engine
        session.configure(engine=engine, first=_read_move(session, arguments.first))
    print(_introduction(session))
    if arguments.prune is not None:
        session.configure(prune=arguments.prune)
    elif session.settings.engine and not session.is_over and arguments.algorithm != MCTS:
        session.configure(prune=_ask("Prune the search? [Y/n] ", _read_yes))
    if arguments.engine is None and arguments.first is None and session.settings.engine and not session.is_over:
        names, usual = list(map(session.name, session.survey.sides)), session.name(session.settings.engine[0])
        question = f"Should the engine play {' or '.join(names)}? [{usual}] "
        session.configure(engine=_ask(question, lambda text: session.sides_named(text or usual)))
        if session.turn in session.settings.engine:
            question = "Its first move, or Enter to let it choose: "
            session.configure(first=_ask(question, lambda text: _read_move(session, text) if text else None))


def _introduction(session: Session) -> str:
    if isinstance(session.game, TicTacToe):
        return f"Tic-tac-toe. X moves first. The squares are:\n\n{_grid('123456789')}\n"
    if isinstance(session.game, Pegs):
        return "The peg game. Jump by typing two holes, such as 4 1. A hole in brackets has a peg."
    if isinstance(session.game, Pacman):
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
            _report(session, session.advance())
        else:
            _show(session)
            _take_turn(session)
    _show(session)
    early = isinstance(session.game, TicTacToe) and "." in session.game.picture(session.state)
    because = ": no line can be won" if early and session.game.utility(session.state) == 0 else ""
    print(commentary.sentence(commentary.outcome(session, session.state) + because))
    if nodes := [ply.verdict.trace.stats.nodes for ply in session.plies if ply.verdict]:
        print(f"Nodes for each move: {'; '.join(f'{n:,}' for n in nodes)}. In all, {count(sum(nodes), 'node')}.")


def _take_turn(session: Session) -> None:
    """Ask until the position has changed."""

    def obey(text: str) -> bool:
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
    choices = "" if isinstance(session.game, TicTacToe) else f" ({' '.join(_labels(session))})"
    while not _ask(f"Your move{who}{choices}: ", obey):
        pass


def _report(session: Session, ply: Ply) -> None:
    print(commentary.announcement(session, ply))
    if ply.verdict:
        said = (commentary.value_words, commentary.nodes_words, commentary.haste_words)
        for line in filter(None, (words(session, ply) for words in said)):
            print(f"  {line}")


def _show(session: Session) -> None:
    game, state = session.game, session.state
    if isinstance(game, TicTacToe):
        board = _grid("".join(str(i) if mark == "." else mark for i, mark in enumerate(game.picture(state), 1)))
    elif isinstance(game, Pegs):
        holes = iter(f"[{i:>2}]" if mark == "o" else f" {i:>2} " for i, mark in enumerate(game.picture(state), 1))
        board = "\n".join("   " * (5 - n) + "  ".join(next(holes) for _ in range(n)).rstrip() for n in range(1, 6))
    else:
        board = commentary.state_text(game, state)
    print(f"\n{board}\n")
    for line in filter(None, (commentary.score(session), commentary.in_reach(session))):
        print(line)


def _grid(cells: str) -> str:
    return "\n---+---+---\n".join(f" {' | '.join(row)}" for row in rows_of(cells, 3))


def _hints(session: Session) -> str:
    hints = commentary.hints(session)
    if hints is None:
        return commentary.no_hints(session)
    return "\n".join(f"  {label}: {hint.words}" for label, hint in zip(_labels(session), hints, strict=True))


def _labels(session: Session) -> list[str]:
    """The legal moves, as they can be typed."""
    return [commentary.label(session.game, move).replace("→", "-") for move in session.legal]


def _ask(question: str, read: Callable[[str], T]) -> T:
    """Ask until the answer makes sense."""
    if sys.stdin is None:
        raise EOFError
    while True:
        try:
            return read(input(question).strip())
        except ValueError as error:
            print(commentary.sentence(str(error)))


def _read_yes(text: str) -> bool:
    if text.lower() not in ("", "y", "yes", "n", "no"):
        raise ValueError("answer y or n.")
    return not text.lower().startswith("n")


def _read_move(session: Session, text: str) -> Move:
    """A legal move, in any case and with any punctuation between its parts; a direction, by its initial too."""

    def parts(label: str) -> list[str]:
        return re.findall(r"^-?\w+|\w+", label.lower())

    labels = _labels(session)
    for move, label in zip(session.legal, labels, strict=True):
        if parts(text) == parts(label) or (label.isalpha() and text.lower() == label[0]):
            return move
    if not text:
        raise ValueError(f"type one of {', '.join(labels)}; or undo, hint or quit.")
    typed: list[Any] = [int(part) if re.fullmatch(r"-?[0-9]{1,9}", part) else part for part in parts(text)]
    if typed:  # Let the game raise its own error, which says why the move is illegal.
        session.game.result(session.state, typed[0] if len(typed) == 1 else tuple(typed))
    raise ValueError(f"{brief(text)} is not a move. Type one of {', '.join(labels)}.")
