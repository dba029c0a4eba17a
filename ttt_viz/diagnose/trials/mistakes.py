"""The mistakes that have a name. A function is said to make one only if it matches the model on every tree."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from .cases import LARGEST
from .models import IDIOMS, NEGAMAX_FLAWS, UNPRUNED, Flaw, Idiom
from .trial import NO_FLAW, Trial

# The sets of nodes at which a flaw may be made. See `Flaw.where`.
ALL, BELOW = ("root", "max", "min"), ("max", "min")
ONE_OR_BOTH = (ALL, ("max",), ("min",))
SIDES = (ALL, BELOW, ("root", "max"), ("max",), ("min",), ("root",), ("root", "min"))


class Mistake(NamedTuple):
    """A name, one sentence on what went wrong, and the ways of making the mistake."""

    name: str
    sentence: str
    flaws: tuple[Flaw, ...] = ()


def _flaws(*kinds: str, sides: tuple[tuple[str, ...], ...] = (ALL,)) -> tuple[Flaw, ...]:
    return tuple(Flaw(kind, where) for kind in kinds for where in sides)


# A changed state is seen directly, so it needs no model.
CHANGED_IN_PLACE = Mistake(
    "state changed in place",
    "Your search leaves the position changed: undo every move, even at a cutoff, or work on a copy.",
)
# TIED_BOUND and OTHER_TIE_RULE are made by searches that match a model with no flaw.
TIED_BOUND = Mistake(
    "tied bound at the root",
    "The root takes a later move whose number only ties, but that number is a bound and the move may be "
    "worse: keep the first best move, by comparing with > and not >=.",
)
OTHER_TIE_RULE = Mistake(
    "other tie rule",
    "Your search is sound, but not by the tie rule asked for: v >= β cuts off on a tie, and v > β does not.",
)
# Many different bugs have this effect, and the behaviour cannot tell them apart.
NO_PRUNING = Mistake(
    "no pruning",
    "Your search never cuts off: check that α and β are moved, handed to the children, and tested.",
)
ALL_ALIKE = Mistake(
    "players do not alternate",
    "Your search treats every node alike: MAX has to take the largest value, MIN the smallest, and chance the average.",
    _flaws("all max", "all min"),
)
SAME_PLAYER = (
    Mistake("MIN calls MIN", "After MIN's move it is MAX's turn, but MIN moves again.", _flaws("min again")),
    Mistake("MAX calls MAX", "After MAX's move it is MIN's turn, but MAX moves again."),
)
WRONG_BOUND = Mistake(
    "cutoff returns the wrong bound",
    "At a cutoff, MAX returns α or MIN returns β, as it was before the last move. Return the value that caused the "
    "cutoff, or the bound that it crossed: β for MAX, and α for MIN.",
    _flaws("wrong bound", sides=ONE_OR_BOTH),
)
WRONG_UPDATE = Mistake(
    "wrong bound updated",
    "A node moves the other player's bound: MAX raises α and leaves β alone, and MIN lowers β and leaves α alone.",
    _flaws("updates", "raises the other", sides=(("root", "max"), ("min",))),
)
WINDOW_SWAPPED = Mistake(
    "α and β swapped",
    "α and β have changed places: MAX raises α, MIN lowers β, and a child takes them in that order "
    "(in negamax, as −β, −α).",
    _flaws("arguments", sides=SIDES) + _flaws("updates") + _flaws("negamax unswapped", sides=(ALL, BELOW)),
)

MISTAKES = (
    Mistake(
        "last move returned",
        "Your search returns the last move that it tried: keep a move only when its value is the best so far.",
        _flaws("last move"),
    ),
    Mistake(
        "missing cutoff",
        "MAX never cuts off: it should stop once v reaches β, which the MIN nodes above it have to lower.",
        _flaws("no cutoff", sides=(("root", "max"),)),
    ),
    Mistake(
        "missing cutoff",
        "MIN never cuts off: it should stop once v falls to α, which the MAX nodes above it have to raise.",
        _flaws("no cutoff", sides=(("min",),)),
    ),
    Mistake(
        "window reset at the root",
        "The root starts each move with a fresh window: narrow it after each move, and hand it to the next.",
        _flaws("reset", sides=(("root",),)),
    ),
    Mistake(
        "window not passed down",
        "A node hands on only its own best value, so what was found higher up is lost: hand on both "
        "α and β, and only ever narrow them.",
        _flaws("not passed", "overwritten"),
    ),
    Mistake(
        "cutoff before update",
        "At a cutoff, your search returns a number from before the move that caused it: record that move's value "
        "first, then test, and return what was recorded.",
        _flaws("late", sides=ONE_OR_BOTH),
    ),
    WRONG_BOUND,
    WRONG_UPDATE,
    Mistake(
        "shared window",
        "α and β are shared between nodes, as globals or by being passed back up: each call needs its "
        "own, and they only travel down.",
        _flaws("shared"),
    ),
    Mistake(
        "best starts at zero",
        "The best value starts at 0, which beats real values: start at −∞ for MAX and at +∞ for MIN.",
        _flaws("zero", "zero unused", "zero window", sides=SIDES),
    ),
    Mistake(
        "stops after the first move",
        "Your search leaves its loop after the first move: look for a return that belongs after the loop, or "
        "for why the cutoff test always holds.",
        _flaws("hasty", sides=SIDES),
    ),
    Mistake(
        "MAX and MIN swapped",
        "MAX takes the smallest value and MIN the largest: the players are the wrong way round.",
        _flaws("sides"),
    ),
    ALL_ALIKE,
    *SAME_PLAYER,
    WINDOW_SWAPPED,
    Mistake(
        "negamax sign lost",
        "A sign is lost: negamax scores a leaf for the side to move, hands on (−β, −α), and negates what comes back.",
        _flaws("negamax leaf")
        + _flaws("negamax call", "negamax same", "negamax unsigned", sides=(ALL, BELOW, ("root",))),
    ),
    Mistake(
        "depth off by one",
        "Your search looks one ply too far: the root's own move counts toward the depth.",
        (Flaw("depth", amount=1),),
    ),
    Mistake(
        "depth off by one",
        "Your search stops one ply too soon: at depth 1 it should still try each of the root's moves.",
        (Flaw("depth", amount=-1),),
    ),
    Mistake(
        "depth test before terminal test",
        "A game that ends right at the depth limit is estimated, not scored: test for its end first.",
        _flaws("depth first"),
    ),
    Mistake(
        "draw not scored zero",
        "A draw is counted as a win or a loss: it is worth 0.",
        tuple(Flaw(kind, amount=amount) for kind in ("draw", "win or lose") for amount in (1, -1, inf, -inf)),
    ),
    Mistake(
        "cached bound used as a value",
        "The cache keeps a number that was only a bound, and later gives it out as the value: store which "
        "kind of number it is.",
        _flaws("cache", "cache uncut"),
    ),
)
# The mistakes that only a search with a board of its own can show.
OF_OWN_BOARDS = (
    Mistake("move returned for a score", "Its caller takes that move for a score. Return the score, or both."),
    Mistake("move not made", "Put the mark on the board before the call. Look for == where = is meant."),
    Mistake("deeper move returned", "The move comes from a call further down. Keep the one that this call made."),
    Mistake(
        "break leaves the inner loop",
        "The break ends only the inner loop, and the outer one goes on. Return there, or loop over one list of moves.",
    ),
    Mistake("winner misses a win", "Test every row, column and diagonal, and go on past one that is all empty."),
    Mistake("win scored as a draw", "Test for a win, on every line, before you test for a full board."),
    Mistake("game ended too soon", "Stop only at a line of one side's marks, or when no move is left."),
    Mistake("each side plays to lose", "The side whose wins score high has to maximise, and the other to minimise."),
    Mistake("side moves twice", "Hand the turn over in every call, and put down the mark of the side to move."),
    Mistake("wrong discs flipped", "In all eight directions, flip the whole run that ends at a disc of the mover's."),
)
MISSING_CUTOFF = (
    "This side never cut off: MAX should stop once v reaches β, and MIN once v falls to α. If your test compares "
    "α with β, then just before it MAX has to raise α, with max(), and MIN to lower β, with min()."
)
DEPTH_OFF = "The root's own move counts toward the depth, and at depth 1 each of its moves is tried."


def advice_on(name: str) -> str:
    """The sentence that is true of every program that makes the mistake with this name."""
    known = (CHANGED_IN_PLACE, TIED_BOUND, OTHER_TIE_RULE, NO_PRUNING, *MISTAKES, *OF_OWN_BOARDS)
    either_way = {"missing cutoff": MISSING_CUTOFF, "depth off by one": DEPTH_OFF}
    return either_way.get(name) or next(mistake.sentence for mistake in known if mistake.name == name)


def mistake_in(trials: Sequence[Trial]) -> Mistake | None:
    """The one mistake that explains all the trials, or None if none or several do. The first trial is a failure."""
    suspects, problem, assignment = list(dict.fromkeys(trials)), trials[0].problem, trials[0].assignment
    # If the function does nothing, or starts with a closed window, a match with a model would be a coincidence.
    if all(trial.does_nothing for trial in suspects) or trials[0].starts_closed:
        return None

    # Many different bugs return the initial ±∞ unchanged.
    if all(abs(trial.value or 0) > LARGEST for trial in suspects):
        return None

    def explains(idiom: Idiom, flaw: Flaw, windows: bool = False) -> bool:
        for index, trial in enumerate(suspects):
            if not trial.matches(idiom, flaw, windows and trial is trials[0]):
                suspects.insert(0, suspects.pop(index))  # This trial is likely to rule out the next model too.
                return False
        return True

    def fitting(mistakes: Sequence[Mistake], idioms: Sequence[Idiom], windows: bool = False) -> list[Mistake]:
        return [
            mistake
            for mistake in mistakes
            if any(explains(idiom, flaw, windows) for flaw in mistake.flaws for idiom in idioms)
        ]

    if any(explains(idiom, NO_FLAW) for idiom in IDIOMS):  # The search itself is sound.
        if problem == "wrong move":
            return TIED_BOUND
        return None if assignment.prune_ties is None else OTHER_TIE_RULE
    if explains(UNPRUNED, NO_FLAW):
        return NO_PRUNING
    found = [] if assignment.algorithm.prunes else fitting(MISTAKES, [UNPRUNED])
    found = found or fitting(MISTAKES, (*IDIOMS, UNPRUNED))
    if any(mistake.name in ("cutoff before update", WRONG_BOUND.name) for mistake in found):
        # The two can behave alike. They differ in whether the cutoff has a `return` of its own that gives the bound.
        is_bound = any(trial.returns_own_bound for trial in (trials[0], *suspects[:: len(suspects) // 20 + 1]))
        found = [each for each in found if each.name != ("cutoff before update" if is_bound else WRONG_BOUND.name)]
    if not any(trial.moves_other_bound for trial in suspects):
        found = [each for each in found if each is not WRONG_UPDATE]
    # A swap of α and β must be confirmed by the recorded windows, where there are any.
    if len(found) > 1 or WINDOW_SWAPPED in found or WRONG_UPDATE in found:
        # A swap can visit the same nodes as a return inside the loop, or as a wrong window in negamax.
        negamax = 2 * sum(trial.run.reading.is_negamax for trial in suspects) > len(suspects)
        for index, mistake in enumerate(found):
            flaws = (flaw for flaw in mistake.flaws if negamax or flaw.kind not in NEGAMAX_FLAWS)
            found[index] = mistake._replace(flaws=tuple(flaws))
        found = fitting(found, IDIOMS, windows=True)
    return found[0] if len(found) == 1 else None
