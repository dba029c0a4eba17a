"""What is said about a game in progress, in the widget and in the terminal alike."""

from functools import reduce
from typing import NamedTuple

from ..core.game import CHANCE, MAX, Game, Move, State, underlying, wrap
from ..core.text import count, number
from ..games.pacman import Pacman
from ..games.trees import Tree
from ..search.record.rows import EVALUATED
from ..search.solve import Worth
from ..view.mcts import MCTSTrace, written
from ..view.trace import record_of
from .session import Ply, Session


class Hint(NamedTuple):
    """What a move leads to under best play, for the player who makes it."""

    tone: str  # "good", "even" or "bad".
    mark: str  # Short enough for a square.
    words: str
    rank: tuple[float, int]  # Larger is better.


def label(game: Game, move: Move) -> str:
    """A move's short name, which is never empty."""
    return wrap(game).move_label(move) or str(move)


def phrase(game: Game, move: Move) -> str:
    """What to say of a move after "X plays"."""
    game = wrap(game)
    return game.move_phrase(move) if game.has_move_phrase and not game.explicit else label(game, move)


def state_text(game: Game, state: State) -> str:
    """A state in lines of text."""
    return str(state.sketch(300)) if isinstance(underlying(game), Tree) else wrap(game).text(state)


def sentence(text: str) -> str:
    """The text, with a capital and a full stop."""
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", "!")) else ".")


def outcome(session: Session, state: State) -> str:
    """How a finished game ended."""
    if session.wrapped.outcome:
        return str(session.wrapped.outcome(state))
    return f"the game ends, worth {number(session.game.utility(state))} to {session.name(MAX)}"


def score(session: Session) -> str:
    """The running score, if the game keeps one."""
    return session.wrapped.score_text(session.state)


def announcement(session: Session, ply: Ply) -> str:
    """The sentence that tells a move, such as “O plays square 5.”"""
    who, what = session.mover(ply.before), phrase(session.game, ply.move)
    if ply.cause == "pass":
        return f"{who} has no move, and passes."
    if len(session.survey.sides) == 1 and not session.wrapped.has_player_names and ply.player is not CHANCE:
        return f"{'You play' if ply.cause == 'person' else 'The engine plays'} {what}."
    if who == session.name(CHANCE):
        return f"By chance: {what}."
    did = f"goes {label(session.game, ply.move)}" if isinstance(underlying(session.game), Pacman) else f"plays {what}"
    how = {"given": ", as it was told", "chance": ", by chance"}.get(ply.cause, "")
    return f"{who} {did}{how}."


def value_words(session: Session, ply: Ply) -> str:
    """The value of an engine's move, and what it means."""
    verdict = ply.verdict
    assert verdict
    trace = verdict.trace
    whose = f" for {session.name(MAX)}" if len(session.survey.sides) == 2 else ""
    if isinstance(trace, MCTSTrace):
        visits, iterations = max(child.visits for child in trace.children), count(trace.stats.iterations, "iteration")
        return f"It got {visits:,} of {iterations}. Estimate {written(verdict.value)}{whose}."
    said, plies = f"Value {number(verdict.value)}", count(trace.depth or 0, "ply", "plies")
    estimated = EVALUATED in record_of(trace).rows.kinds
    is_level = verdict.value == 0 and is_duel(session)
    if verdict.ending:
        end, moves = verdict.ending
        when = "" if moves == 1 else f" after {count(moves - 1, 'more move')}"
        if estimated and when:  # The other side may do better by a move whose estimate looked worse.
            return f"{said}, looking {plies} ahead: in its best line, {outcome(session, end)}{when}."
        return f"{said}: {outcome(session, end)}{when}."
    if estimated and verdict.blind and is_level:
        return f"{said}: no forced win or loss within {plies}, and no evaluation."
    if estimated:
        return f"{said}{whose}, estimated {plies} ahead."
    if is_level:
        return f"{said}: a draw with best play."
    return f"{said} on average with best play." if session.survey.has_chance else f"{said} with best play."


def nodes_words(session: Session, ply: Ply) -> str:
    """The work that an engine's move took, and what pruning saved."""
    assert ply.verdict
    nodes, whole = ply.verdict.trace.stats.nodes, ply.verdict.minimax
    said = f"Searched {count(nodes, 'node')}"
    if isinstance(ply.verdict.trace, MCTSTrace):
        return f"{said}, counting those of the rollouts."
    if whole is None:
        return f"{said}."
    if whole == nodes:
        return f"{said}, with nothing pruned."
    return f"{said}; {'a plain search' if session.survey.solo else 'minimax'} would need {whole:,}."


def haste_words(session: Session, ply: Ply) -> str:
    """What a second search for a faster win or a slower loss found, if the engine made one for this move."""
    verdict = ply.verdict
    if not verdict or not verdict.other_nodes:
        return ""
    nodes = count(verdict.other_nodes, "node")
    winning = (verdict.value > 0) == (ply.player is MAX)
    if not verdict.cost:
        return f"A second search ({nodes}) found no {'faster win' if winning else 'slower loss'}."
    return (
        f"A first search ({nodes}) chose {label(session.game, verdict.passed_over)}, which "
        f"{'wins later' if winning else 'loses sooner'}. This one takes {number(verdict.cost)} off a win for each move."
    )


def hints(session: Session) -> list[Hint] | None:
    """A hint for each legal move, or None if the rest of the game cannot be solved."""
    solution = session.solution(session.state)
    if solution is None:
        return None
    worths = list(solution.moves(session.state).values())
    sign = 1 if session.turn is MAX else -1
    if is_duel(session):
        return [_duel_hint(worth, sign) for worth in worths]
    best = max((sign * worth.value for worth in worths), default=0)
    return [_score_hint(worth.value, sign, best, session.survey.solo) for worth in worths]


def no_hints(session: Session) -> str:
    """Why `hints` gave none."""
    return f"No hints: {session.obstacle(session.state)}."


def is_duel(session: Session) -> bool:
    """Whether a value's sign says who wins. Not so with chance, with one player, or in an explicit tree."""
    return (
        len(session.survey.sides) == 2
        and not session.survey.has_chance
        and not isinstance(underlying(session.game), Tree)
    )


def _score_hint(value: float, sign: int, best: float, solo: bool) -> Hint:
    """The hint where a value is a score. `sign` is 1 for MAX and −1 for MIN, and `best` is the mover's best score."""
    tone = "good" if sign * value == best else "bad"
    short = number(round(value, 2))
    return Hint(tone, f"score {short}" if solo else short, f"worth {number(value)}", (sign * value, 0))


def _duel_hint(worth: Worth, sign: int) -> Hint:
    """The hint where a value is a win, a draw or a loss: "W3" is a win in 3 moves. `sign` is −1 for MIN, or 1."""
    value, moves = sign * worth.value, worth.remoteness
    tone, word = ("good", "win") if value > 0 else ("bad", "loss") if value < 0 else ("even", "draw")
    words = f"{word} in {moves}" + ("" if abs(value) in (0, 1) else f", worth {number(worth.value)}")
    return Hint(tone, f"{word[0].upper()}{moves}", words, (value, moves if value < 0 else -moves))


def in_reach(session: Session) -> str:
    """In a game for one that can be solved: the best score that is left, and whether the last move threw some away."""
    solution = session.solution(session.game.initial) if session.survey.solo and session.survey.depth is None else None
    if solution is None or session.is_over:
        return ""
    best = solution.worth(session.state).value
    end = reduce(session.game.result, solution.line(session.state), session.state)
    said = f"Best score in reach: {number(best)}"
    if session.wrapped.outcome:
        said += f" ({outcome(session, end)})"
    before = solution.worth(session.plies[-1].before).value if session.plies else best
    if before > best:
        said += f", down from {number(before)}"
    return f"{said}."
