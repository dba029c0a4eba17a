"""The words that say whose node it is."""

import re

from ..core.game import CHANCE, MAX, MIN, Player

# These are kinds wherever they stand.
KINDS: dict[str, Player] = {
    **dict.fromkeys(("max", "maximizer", "maximiser", "△", "▲"), MAX),
    **dict.fromkeys(("min", "minimizer", "minimiser", "▽", "▼"), MIN),
    **dict.fromkeys(("chance", "exp", "expectation", "avg", "average", "○", "◯"), CHANCE),
}
# These are kinds only where no name can stand: in mean(3, 5), and in "B (random)".
_SYNONYMS: dict[str, Player] = {
    **KINDS,
    **dict.fromkeys(("maximum", "maximize", "maximise", "maximizing", "maximising"), MAX),
    **dict.fromkeys(("minimum", "minimize", "minimise", "minimizing", "minimising"), MIN),
    **dict.fromkeys(("mean", "expect", "expected", "random", "nature", "stochastic"), CHANCE),
}
# These are never kinds, but a node with such a name was probably meant to have one.
_HINTS: dict[str, Player] = {
    **_SYNONYMS,
    **dict.fromkeys(("maxi", "⬆", "↑", "∆", "🔺", "🔼"), MAX),
    **dict.fromkeys(("mini", "opponent", "adversary", "⬇", "↓", "∇", "🔻", "🔽"), MIN),
    **dict.fromkeys(("rand", "dice", "coin", "lottery", "luck", "uniform", "probabilistic", "●", "🎲"), CHANCE),
}
_STEMS = {  # The same, in other languages.
    MAX: re.compile(r"\b(?:m[aá]xim|massim|maksym|макс)|[极極最]大|최대"),
    MIN: re.compile(r"\b(?:m[ií]nim(?!ax)|мин\b|миним(?!акс)|gegner|adversaire|oponente)|[极極最]小|최소|对手|相手"),
    CHANCE: re.compile(r"\b(?:zufall|hasard|azar|al[eé]at|случа)|随机|隨機|机会|期望|確率|확률"),
}
_FILLERS = {"math", "np", "numpy", "make", "level", "layer", "root", "turn", "s", "to", "move", "moves"}
_WORD = re.compile(r"[^\W\d_]+|[△▲▽▼○◯●⬆⬇↑↓∆∇🔺🔼🔻🔽🎲]")
_JOINT = re.compile(r"(?i:nodes?|players?)|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")


def words_in(phrase: str) -> list[str]:
    """['math', 'min'] for Math.min, and ['min'] for MinNode: "node" and "player" say nothing."""
    return _WORD.findall(_JOINT.sub(" ", phrase).casefold())


def telling_words(phrase: str) -> list[str]:
    """The words, less those that only pad out a kind."""
    return [word for word in words_in(phrase) if word not in _FILLERS]


def stated_kind(phrase: str) -> Player | None:
    """The kind, if the phrase says that and nothing else: MinNode, Math.max, "Min's turn"."""
    words = telling_words(phrase)
    return _SYNONYMS.get(words[0]) if len(words) == 1 and not re.search(r"\d", phrase) else None


def hinted_kinds(name: str) -> list[Player]:
    """The kinds that a name brings to mind."""
    hinted = [_HINTS[word] for word in words_in(name) if word in _HINTS]
    return list(dict.fromkeys([*hinted, *(kind for kind, stem in _STEMS.items() if stem.search(name.casefold()))]))
