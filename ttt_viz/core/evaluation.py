"""Evaluation functions: estimates of a state's value, as weighted sums of named features."""

from collections.abc import Callable, Mapping
from math import isclose

from .errors import InCode, InputError
from .game import Game, State, wrap
from .protocol import is_number
from .text import brief, either, number

Feature = Callable[[State], float]
Evaluate = Feature | Mapping[str, float] | str


class NoEstimate(InputError):
    """A state cannot be evaluated. The search adds the remedy of not asking for that."""


class Evaluation:
    """w1·f1(state) + w2·f2(state) + ... Pictures show the terms of each node that it scores.

    `terms` is {name: (weight, feature)}, where a feature is a function from a state to a number.

    >>> Evaluation({"stones": (2, len), "largest": (-1, max)})([3, 1])
    1
    """

    def __init__(self, terms: Mapping[str, tuple[float, Feature]]) -> None:
        if not isinstance(terms, Mapping):
            raise ValueError(f"the terms must be {{name: (weight, function)}}, not {brief(terms)}.")
        for name, term in terms.items():
            if not (isinstance(term, tuple) and len(term) == 2 and is_number(term[0]) and callable(term[1])):
                raise ValueError(f"the term {name!r} must be (weight, function), not {brief(term)}.")
        self.terms = dict(terms)
        self._counted = [term for term in terms.values() if term[0]]

    def __call__(self, state: State) -> float:
        total: float = 0
        for weight, feature in self._counted:
            total += weight * feature(state)
        return total if type(total) is int else round(total, 9)  # So that 0.1 + 0.2 ties with 0.3.

    def explain(self, state: State, total: float | None = None) -> str:
        """The sum for `state`, written out: '2 × stones (2) − 1 × largest (3)'.

        If `total` is given and the sum does not come to it, the text is empty.
        """
        counted = [(weight, name, feature(state)) for name, (weight, feature) in self.terms.items() if weight]
        if total is not None and not isclose(sum(w * f for w, _, f in counted), total, abs_tol=1e-8):
            return ""
        terms = (f"{number(w)} × {name} ({number(f)})" for w, name, f in counted)
        return " + ".join(terms).replace("+ −", "− ")

    def __repr__(self) -> str:
        terms = " + ".join(f"{number(weight)} × {name}" for name, (weight, _) in self.terms.items())
        return f"Evaluation({terms})"


def evaluation_of(game: Game, evaluate: Evaluate | None = None) -> Feature | None:
    """The function that scores the game's states, or None if there is none.

    `evaluate` is a function, a feature's name, {feature: weight}, or None for the game's own evaluation.
    """
    game = wrap(game)
    if isinstance(evaluate, Evaluation) and game.users_state:
        terms = evaluate.terms.items()
        return Evaluation({name: (weight, game.on_users_states(feature)) for name, (weight, feature) in terms})
    if callable(evaluate):
        return game.on_users_states(evaluate)
    if evaluate is None:
        if game.evaluate is not None or game.weights is None:
            return game.evaluate
        evaluate = game.weights
    if isinstance(evaluate, str):
        # The game's own weight keeps the feature on the scale of its utilities.
        evaluate = {evaluate: (game.weights or {}).get(evaluate) or 1}
    if not isinstance(evaluate, Mapping):
        raise ValueError(
            f"evaluate must be a function of a state, a feature's name or {{feature: weight}}, not {brief(evaluate)}."
        )
    for name in evaluate:
        if name not in game.features:
            remedy = f"choose from {either(game.features)}" if game.features else InCode("pass a function of a state")
            raise InputError(f"{game.name} has no feature {name!r}.", remedy)
    return Evaluation({name: (weight, game.features[name]) for name, weight in evaluate.items()})
