"""tv.play: a board to click, an engine to play against, and the replay of each of its searches."""

from collections.abc import Callable
from html import escape
from typing import Any, cast

import traitlets

from ..algorithms import DEFAULT, MCTS
from ..core.evaluation import Evaluate
from ..core.game import CHANCE, Move, State
from ..core.text import brief
from ..core.warning import warn_unused
from ..games.tictactoe import TicTacToe
from ..playing.session import ITERATIONS, Cause, Depth, Session
from ..view.mcts import MCTSTrace
from ..view.pictures import picture
from ..view.player.assets import script, stylesheet
from ..view.showing import playback_of
from ..view.trace import Trace
from . import play_view
from .advice import complaint
from .base import Interactive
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

    engine    its side: a player's name, tv.MAX, tv.MIN, "both" or "neither"; by default the one that moves second
    algorithm "alphabeta", or "mcts" for Monte Carlo tree search with so many `iterations`, by default 1,000
    prune     alpha-beta, or else minimax
    depth     plies to look ahead, or None for all; by default as many as give a quick reply
    evaluate  a function of a state, a feature's name, or {feature: weight}
    first     the engine's first move, if it starts
    hints     colour each move as a win, a draw or a loss, once the rest of the game can be solved
    seed      makes chance and rollouts repeat themselves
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

    _setup = traitlets.Dict().tag(sync=True)
    _scene = traitlets.Dict().tag(sync=True)
    _solving = traitlets.Bool(False).tag(sync=True)  # Whether the work is only for hints, so that play can go on.
    _view = traitlets.Dict().tag(sync=True)  # The replay that Why? opened, as js/replay.js reads it.
    step = traitlets.Int(0).tag(sync=True)

    def __init__(self, session: Session, hints: bool = False) -> None:
        super().__init__()
        self._session, self._hints, self._own = session, hints, session.settings.evaluate
        self._paused, self._error, self._spent = False, "", 0
        self._listen()
        self._setup = {"css": stylesheet("play"), "board": play_view.board_of(session.game)}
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
        """Make moves from Python. The engine answers each before the next is made."""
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
            self._act(lambda: None, paused=False)

    def _receive(self, message: dict[str, Any]) -> None:
        session, action = self._session, message.get("do")
        if action in ("move", "engine"):
            self._take_turn(message)
        elif action in ("undo", "redo"):
            self._act(getattr(session, action), paused=True)
        elif action == "new":
            self._act(session.restart, paused=False)
        elif action == "stop":
            self._act(lambda: None, paused=True)
        elif action == "set":
            # Changing a setting resumes play, so the user can stop a search that is too deep and lower the depth.
            stays = self._paused and message["name"] == "hints"
            self._act(lambda: self._set(message["name"], message["value"]), paused=stays)
        elif action == "why":
            self._act(lambda: self._explain(message["ply"]), paused=True)
        elif action == "shown" and self._worker.is_idle and (self._engine_starts or self._lacks_hints):
            self._act(lambda: None, paused=False)  # This work starts only once the widget is displayed.

    def _take_turn(self, message: dict[str, Any]) -> None:
        """A click counts only on the scene that it was made on, only once, and not while the engine is at work."""
        session, scene, by_hand = self._session, self._scene, message["do"] == "move"
        if message.get("edition") != scene["edition"] or scene["edition"] == self._spent:
            return
        if scene["running"] or scene["over"] or (by_hand and message.get("index") not in range(len(scene["moves"]))):
            return
        self._spent = scene["edition"]

        def change() -> None:
            if self._scene["edition"] != scene["edition"]:  # An earlier job, such as an undo, has changed the position.
                return
            if by_hand:
                session.move(session.legal[message["index"]])
            else:
                session.advance()

        self._act(change, paused=False)

    def _set(self, name: str, value: Any) -> None:
        if name == "hints":
            self._hints = bool(value)
        elif name == "prune":
            self._session.configure(prune=bool(value))
        else:
            self._session.configure(**{name: play_view.menus(self._session, self._own)[name][value][1]})
            if name == "first":
                self._session.restart()

    def _explain(self, index: int) -> None:
        plies = self._session.plies
        if index < len(plies) and (verdict := plies[index].verdict):
            self._worker.before_drawing(verdict.trace)
            playback = playback_of(verdict.trace)
            with self.hold_sync():
                self._view = playback.for_widget()
                self.step = playback.length() - 1
            self.send({"why": index})

    def _act(self, change: Callable[[], object], paused: bool) -> None:
        """Make a change, and then, unless `paused`, every move that is not a person's."""

        def job() -> Job:
            self._paused, self._error = paused, ""
            try:
                change()
                self._draw()
                yield from self._play_on()
                self._find_hints()
            except Stopped:
                self._paused = True
            except KeyboardInterrupt:  # Where Stop cannot be heard, the user interrupts the kernel.
                self._paused = True
                self._draw()
            except Exception as error:
                self._paused, self._error = True, complaint(error)
                self._draw()

        self._worker.submit(job())

    def _play_on(self) -> Job:
        session = self._session
        while session.is_automatic and not self._paused:
            # Reply to a person at once. Pause only before a move that would hide the last automatic one.
            hides = session.plies and session.plies[-1].cause != "person" and session.turn is not CHANCE
            yield PACE if hides else 0
            session.advance()
            self._paused = session.drags_on
            self._draw()

    @property
    def _engine_starts(self) -> bool:
        return not self._session.plies and self._session.is_automatic and not self._paused

    @property
    def _lacks_hints(self) -> bool:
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
        """Send the scene to the browser. Its `edition` is a counter: clicks made on an older one are ignored."""
        choices = play_view.menus(self._session, self._own)
        scene = play_view.scene(self._session, choices, self._hints, self._paused)
        edition = self._scene.get("edition", 0) + (not same_edition)
        with self.hold_sync():
            self._scene = {**scene, "error": self._error, "edition": edition}
            self._thinking = None

    def _checkpoint(self) -> dict[str, str]:
        session, menus = self._session, self._scene["menus"]
        moves = (f"{session.moves_at(ply.before).index(ply.move)}:{ply.cause}" for ply in session.plies)
        switches = {"prune": str(session.settings.prune), "hints": str(self._hints)}
        chosen = {name: menu["options"][menu["chosen"]] for name, menu in menus.items()}
        return {**chosen, **switches, "moves": " ".join(moves)}

    def _restore(self, checkpoint: dict[str, str]) -> None:
        """The moves come back without their searches, and the engine waits to be told to go on."""

        def change() -> None:
            for name in self._scene["menus"]:
                words = [said for said, _ in play_view.menus(self._session, self._own)[name]]
                if checkpoint.get(name) in words:
                    self._set(name, words.index(checkpoint[name]))
            for name in ("prune", "hints"):
                self._set(name, checkpoint.get(name) == "True")
            for index, cause in (move.split(":") for move in checkpoint.get("moves", "").split()):
                self._session.make(self._session.legal[int(index)], cast(Cause, cause))

        self._act(change, paused=True)

    def _position(self) -> str:
        return str(self._scene["text"])

    def _picture(self) -> str:
        game = self._session.game
        if self._setup["board"] or getattr(game, "explicit", False):
            return picture(game, self.state)._repr_html_()
        return f"<pre>{escape(self._position())}</pre>"

    def __repr__(self) -> str:
        return f"<Play {self._session!r}>"
