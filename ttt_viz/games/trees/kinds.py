"""A node's *kind* says whose node it is: MAX, MIN, chance, a numbered player or a rule. These are the words for one."""

import math
import re
import statistics
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ...core.game import CHANCE, MAX, MIN, Player, Rule
from ...core.limits import MAX_PLAYERS, LimitError
from ...core.text import brief

# Words that are kinds wherever they stand.
KINDS: dict[str, Player] = {
    **dict.fromkeys(("max", "maximizer", "maximiser", "△", "▲"), MAX),
    **dict.fromkeys(("min", "minimizer", "minimiser", "▽", "▼"), MIN),
    **dict.fromkeys(("chance", "exp", "expectation", "avg", "average", "○", "◯"), CHANCE),
}
# Words that are kinds only where no name can stand: in mean(3, 5), and in "B (random)".
_SYNONYMS: dict[str, Player] = {
    **KINDS,
    **dict.fromkeys(("maximum", "maximize", "maximise", "maximizing", "maximising"), MAX),
    **dict.fromkeys(("minimum", "minimize", "minimise", "minimizing", "minimising"), MIN),
    **dict.fromkeys(("mean", "expect", "expected", "random", "nature", "stochastic"), CHANCE),
}
# Words that are never read as kinds, though a node with such a name was probably meant to have one.
_HINTS: dict[str, Player] = {
    **_SYNONYMS,
    **dict.fromkeys(("maxi", "⬆", "↑", "∆", "🔺", "🔼"), MAX),
    **dict.fromkeys(("mini", "opponent", "adversary", "⬇", "↓", "∇", "🔻", "🔽"), MIN),
    **dict.fromkeys(("rand", "dice", "coin", "lottery", "luck", "uniform", "probabilistic", "●", "🎲"), CHANCE),
}
# "Minimierer", "minimizador", and the player who moves second.
_SOUNDS_LIKE_MIN = re.compile(r"(?i)\bm[ií]nim(?!ax)|\bplayer ?2\b|\bsecond player")
_FILLERS = {"math", "np", "numpy", "make", "level", "layer", "root", "turn", "s", "to", "move", "moves"}
_WORD = re.compile(r"[^\W\d_]+|[△▲▽▼○◯●⬆⬇↑↓∆∇🔺🔼🔻🔽🎲]")
# Where a name such as "MinNode" or "maxTurn" falls into words.
_JOINT = re.compile(r"(?i:nodes?|players?)|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")


@dataclass(frozen=True)
class Numbered:
    """A player of a general game. Outlines and pictures count them from 1."""

    index: int

    def __repr__(self) -> str:
        return f"PLAYER {self.index + 1}"


Kind = Player | Numbered | Rule
_NUMBERED = re.compile(r"(?i:player[ _]?|p)([0-9]{1,3})")
_FIRST_WORDS = re.compile(r"((?i:player) [0-9]+|\w+)(?:\s+(.+))?", re.DOTALL)
_LAST_WORDS = re.compile(r"(.+?)\s+((?i:player) [0-9]+|\w+)", re.DOTALL)


@dataclass(frozen=True)
class Vocabulary:
    """What `players=` and `rules=` add to the kinds. Without them, "P2" and "median" are only names."""

    players: int | None = None
    rules: Mapping[str, Rule] = field(default_factory=dict)  # By the name in lower case.

    def kind(self, word: str) -> Kind | None:
        """The kind that the word names, if it names one."""
        if self.players and (found := _NUMBERED.fullmatch(word)):
            return Numbered(int(found[1]) - 1)
        return KINDS.get(word.lower()) or self.rules.get(word.lower())

    def added(self, word: str) -> bool:
        """Whether the word is a kind only because of the options."""
        return word.lower() not in KINDS and self.kind(word) is not None

    def split(self, name: str) -> tuple[Kind | None, str | None]:
        """An added kind at either end of a name, as in "median B" or "C Player 2", and the rest of the name."""
        if (found := _FIRST_WORDS.fullmatch(name)) and self.added(found[1]):
            return self.kind(found[1]), found[2]
        if (found := _LAST_WORDS.fullmatch(name)) and self.added(found[2]):
            return self.kind(found[2]), found[1]
        return None, name


USUAL = Vocabulary()  # Only MAX, MIN and chance.

# The rules that can be asked for by name. A command, or a file, runs no function of the user's.
RULES: dict[str, Callable[[list[Any]], Any]] = {"median": statistics.median, "sum": sum, "product": math.prod}


def vocabulary_of(players: Any, rules: Any) -> Vocabulary:
    """The vocabulary for the `players=` and `rules=` of `Tree`, which are checked here."""
    if players is not None and (not hasattr(players, "__index__") or players < 2):
        raise ValueError(f"players must be how many there are, 2 or more, not {brief(players)}.")
    if players and players > MAX_PLAYERS:
        raise LimitError(f"a game can have at most {MAX_PLAYERS} players, not {players}.")
    if rules is not None and not isinstance(rules, Mapping):
        raise ValueError(f"rules must be a dict, such as {{'median': statistics.median}}, not {brief(rules)}.")
    for name, function in (rules or {}).items():
        if not (isinstance(name, str) and name.isidentifier()) or Vocabulary(players).kind(name):
            raise ValueError(
                f"a rule's name must be one word that is no kind already, such as 'median', not {brief(name)}."
            )
        if not callable(function):
            raise ValueError(f"the rule {name} must be a function of the children's values, not {brief(function)}.")
    return Vocabulary(players and int(players), {name.lower(): Rule(name, f) for name, f in (rules or {}).items()})


def words_in(phrase: str) -> list[str]:
    """A phrase's words in lower case, less "node" and "player": ['math', 'min'] for Math.min, ['min'] for MinNode."""
    return _WORD.findall(_JOINT.sub(" ", phrase).casefold())


def telling_words(phrase: str) -> list[str]:
    """A phrase's words, less those that only pad out a kind, as "turn" does in "Min's turn"."""
    return [word for word in words_in(phrase) if word not in _FILLERS]


def stated_kind(phrase: str) -> Player | None:
    """The kind, if the phrase says that and nothing else: MinNode, Math.max, "Min's turn"."""
    words = telling_words(phrase)
    return _SYNONYMS.get(words[0]) if len(words) == 1 and not re.search(r"\d", phrase) else None


def hinted_kinds(name: str) -> list[Player]:
    """The kinds that a name brings to mind."""
    hinted = [_HINTS[word] for word in words_in(name) if word in _HINTS]
    if _SOUNDS_LIKE_MIN.search(name):
        hinted.append(MIN)
    return list(dict.fromkeys(hinted))
