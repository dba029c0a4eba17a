"""tv.play: a board to click, an engine to play against, and the replay of each of its searches."""

from collections.abc import Callable
from html import escape
from typing import Any, cast

import traitlets

from ..algorithms import DEFAULT, MCTS
from ..core.errors import warn_unused
from ..core.evaluation import Evaluate
from ..core.game import CHANCE, Move, State, unwrap
from ..core.text import brief
from ..games.tictactoe import TicTacToe
from ..playing.session import ITERATIONS, Cause, Depth, Session
from ..view.mcts import MCTSTrace
from ..view.pictures import picture
from ..view.player.assets import script, stylesheet
from ..view.showing import playback_of
from ..view.trace import Trace
from . import play_reports, play_view
from .base import Checkpoint, Interactive
from .menus import Menus, error_text, usable
from .worker import Job, Stopped

PACE = 0.45  # Seconds between consecutive automatic moves, so that each can be seen.


def play(
    game: Any = None,
    *,
    engine: Any = "auto",
    algorithm: str = DEFAULT,
    iterations: int | None = None,
    prune: bool = True,
    depth: Depth = "auto",
    evaluate: Evaluate | None = None,
    first: Move = None,
    hints: bool = False,
    seed: int | None = None,
) -> "Play":
    """Play a game, by default tic-tac-toe, against the engine. Every option but `seed` is also a control.

    game        a game, or a tree in any form
    engine      its side: a player's name, tv.MAX, tv.MIN, "both" or "neither"; by default the one that moves second
    algorithm   "alphabeta", or "mcts" for Monte Carlo tree search
    iterations  of Monte Carlo tree search; by default 1,000
    prune       alpha-beta, or else minimax
    depth       plies to look ahead, or None for all; by default as many as give a quick reply
    evaluate    a function of a state, a feature's name, or {feature: weight}
    first       the engine's first move, if it starts
    hints       colour each move as a win, a draw or a loss, once the rest of the game can be solved
    seed        makes chance and rollouts repeat themselves
    """
    if hints not in (True, False):
        raise ValueError(f"hints must be True or False, not {brief(hints)}.")
    game = TicTacToe() if game is None else game
    settings = {"algorithm": algorithm, "iterations": ITERATIONS if iterations is None else iterations, "prune": prune}
    session = Session(game, engine=engine, depth=depth, evaluate=evaluate, first=first, seed=seed, **settings)
    unused = {"depth": depth != "auto", "prune": not prune} if algorithm == MCTS else {"iterations": iterations}
    warn_unused(f"while the algorithm is {algorithm}", **unused)
    return Play(session, hints)


class Play(Interactive):
    """What `play` returns. The session is changed only by the worker's jobs, one at a time."""

    _esm = f"export default {script('play')};"
    _purpose = "to play"

    _setup = traitlets.Dict().tag(sync=True)  # What never changes: the stylesheet and the board.
    _solving = traitlets.Bool(False).tag(sync=True)  # Whether the work is only for hints, so that play can go on.
    _view = traitlets.Dict().tag(sync=True)  # The replay that Why? opened, as js/replay.ts reads it.
    step = traitlets.Int(0).tag(sync=True)  # Of the replay that Why? opened.

    def __init__(self, session: Session, hints: bool = False) -> None:
        super().__init__()
        self._session, self._hints = session, hints
        self._own_evaluation = session.settings.evaluate  # It stays in the menu when another is chosen.
        self._paused = False  # Whether the engine waits to be told to go on.
        self._error = ""
        self._clicked_edition = 0  # Of the last scene in which a move was asked for.
        self._setup = {"css": stylesheet("play"), "board": play_view.board_of(session.wrapped)}
        self._draw()

    @property
    def state(self) -> State:
        """The position on the board."""
        return self._session.state

    @property
    def moves(self) -> list[Move]:
        """The moves so far."""
        return [ply.move for ply in self._session.plies]

    @property
    def trace(self) -> Trace | MCTSTrace | None:
        """The search that chose the engine's last move."""
        return next((ply.verdict.trace for ply in reversed(self._session.plies) if ply.verdict), None)

    def move(self, *moves: Move) -> None:
        """Make these `moves` from Python. The engine answers each before the next; with none, it takes its turn."""
        session = self._session
        self._worker.stop()
        self._worker.wait()
        self._paused, self._error = False, ""
        try:
            session.reply()
            for move in moves:
                session.move(move)
                session.reply()
        finally:
            self._paused = session.is_automatic
            self._draw()
        if self._lacks_hints:
            self._submit(paused=False)

    def _receive(self, message: dict[str, Any]) -> None:
        session = self._session
        match message.get("do"):
            case "move" | "engine":
                self._take_turn(message)
            case "undo":
                self._submit(session.undo, paused=True)
            case "redo":
                self._submit(session.redo, paused=True)
            case "new":
                self._submit(session.restart, paused=False)
            case "stop":
                self._submit(paused=True)
            case "set":
                # Changing a setting resumes play, so the user can stop a search that is too deep and lower the depth.
                stays_paused = self._paused and message["name"] == "hints"
                self._submit(lambda: self._set(message["name"], message["value"]), paused=stays_paused)
            case "why":
                self._submit(lambda: self._open_replay(message["ply"]), paused=True)
            case "shown":  # An engine that starts, and the first hints, wait until the widget is displayed.
                engine_starts = not session.plies and session.is_automatic and not self._paused
                if self._worker.is_idle and (engine_starts or self._lacks_hints):
                    self._submit(paused=False)

    def _take_turn(self, message: dict[str, Any]) -> None:
        """Make the move that was clicked, or for "engine", let the engine choose one.

        A click counts only in the scene that it was made in, only once, and not while the engine is at work.
        """
        session, scene, by_hand = self._session, self._scene, message["do"] == "move"
        edition = scene["edition"]
        if message.get("edition") != edition or edition == self._clicked_edition or scene["running"] or scene["over"]:
            return
        if by_hand and message.get("index") not in range(len(scene["moves"])):
            return
        self._clicked_edition = edition

        def make_the_move() -> None:
            if self._scene["edition"] != edition:  # An earlier job, such as an undo, has changed the position.
                return
            if by_hand:
                session.move(session.legal[message["index"]])
            else:
                session.advance()

        self._submit(make_the_move, paused=False)

    def _menus(self) -> Menus:
        return play_view.menus(self._session, self._own_evaluation)

    def _set(self, name: str, value: Any) -> None:
        """Change a setting. For a switch, `value` is on or off; for a menu, it is the index of a choice."""
        if name == "hints":
            self._hints = bool(value)
        elif name == "prune":
            self._session.configure(prune=bool(value))
        else:
            self._session.configure(**{name: self._menus()[name].values[value]})
            if name == "first":
                self._session.restart()

    def _open_replay(self, index: int) -> None:
        """Show the search that chose the move at this index of the game."""
        if index < len(self._session.plies) and (verdict := play_reports.verdict_at(self._session, index)):
            self._worker.before_drawing(verdict.trace)
            playback = playback_of(verdict.trace)
            with self.hold_sync():
                self._view = playback.for_widget()
                self.step = playback.length() - 1
            self.send({"why": index})

    def _submit(self, change: Callable[[], object] = lambda: None, *, paused: bool) -> None:
        """Start a job that makes a change, and then, unless `paused`, every move that is not a person's."""

        def job() -> Job:
            self._paused, self._error = paused, ""
            try:
                change()
                self._draw()
                yield from self._make_automatic_moves()
                self._find_hints()
            except Stopped:
                self._paused = True
            except KeyboardInterrupt:  # Where a click on Stop cannot arrive, the user interrupts the kernel.
                self._paused = True
                self._draw()
            except Exception as error:
                self._paused, self._error = True, error_text(error, usable(self._menus(), self._scene))
                self._draw()

        self._worker.submit(job())

    def _make_automatic_moves(self) -> Job:
        session = self._session
        while session.is_automatic and not self._paused:
            # Reply to a person at once. Pause only before a move that would hide the last automatic one.
            would_hide = session.plies and session.plies[-1].cause != "person" and session.turn is not CHANCE
            yield PACE if would_hide else 0
            session.advance()
            self._paused = session.drags_on
            self._draw()

    @property
    def _lacks_hints(self) -> bool:
        """Whether hints are wanted for a person's turn, and have still to be worked out."""
        session = self._session
        return self._hints and not (session.is_over or session.is_automatic) and session.is_untried(session.state)

    def _find_hints(self) -> None:
        """Solve the rest of the game. The board is already drawn, and a click on it stops this work."""
        if not self._lacks_hints:
            return
        self._solving = True
        try:
            self._session.solution(self.state)
            self._draw(same_edition=True)
        finally:
            self._thinking, self._solving = None, False

    def _draw(self, same_edition: bool = False) -> None:
        """Send the view a new scene. Clicks made in the last one are then ignored, unless it is the `same_edition`."""
        scene = play_view.scene(self._session, self._menus(), hints=self._hints, paused=self._paused)
        edition = self._scene.get("edition", 0) + (0 if same_edition else 1)
        with self.hold_sync():
            self._scene = {**scene, "error": self._error, "edition": edition}
            self._thinking = None

    def _checkpoint(self) -> Checkpoint:
        """A menu's choice is kept as its words, and a move as its index among the legal ones, with who made it."""
        session, menus = self._session, self._scene["menus"]
        line = [*session.plies, *reversed(session.undone)]  # What Redo can bring back is kept too.
        moves = " ".join(f"{session.wrapped.legal_moves(ply.before).index(ply.move)}:{ply.cause}" for ply in line)
        switches = {"prune": str(session.settings.prune), "hints": str(self._hints)}
        chosen = {name: menu["options"][menu["chosen"]] for name, menu in menus.items()}
        reports = play_reports.to_text(session, line, self._menus()["evaluate"])
        return {**chosen, **switches, "moves": moves, "undone": str(len(session.undone)), "reports": reports}

    def _restore(self, checkpoint: Checkpoint) -> None:
        """The moves and their reports come back with no search, and the engine waits to be told to go on."""

        def change() -> None:
            for name in ("prune", "hints"):
                self._set(name, checkpoint.get(name) == "True")
            for name in self._scene["menus"]:
                words = self._menus()[name].words  # An earlier choice may have changed this menu.
                if checkpoint.get(name) in words:
                    self._set(name, words.index(checkpoint[name]))
            for index, cause in (move.split(":") for move in checkpoint.get("moves", "").split()):
                self._session.make(self._session.legal[int(index)], cast(Cause, cause))
            play_reports.restore(self._session, checkpoint.get("reports", "[]"), self._menus()["evaluate"])
            self._session.undone = [self._session.plies.pop() for _ in range(int(checkpoint.get("undone", 0)))]

        self._submit(change, paused=True)

    def _position(self) -> str:
        return str(self._scene["text"])

    def _picture(self) -> str:
        game = self._session.wrapped
        if game.board or game.explicit:
            return picture(unwrap(game), self.state)._repr_html_()
        return f"<pre>{escape(self._position())}</pre>"

    def __repr__(self) -> str:
        return f"<Play {self._session!r}>"
