"""One question in a homework's key: its recipe, how it looks, and its answers for the lecturer to read.

Only the recipe identifies the homework. So the wording and the style can be corrected after students have begun.
"""

from collections.abc import Mapping
from typing import Any

import msgspec

from ...games.trees import Tree, player_count
from ...games.trees.draft import draft_of
from ...games.trees.node import GameLook, StateLook
from ...view.draw.style import DEFAULT_STYLE, Style
from ..kinds import from_recipe, tree_of
from ..question import SWITCH, Question

BESIDE_THE_RECIPE = ("answers", "text", "style", "game")


class _Game(msgspec.Struct):
    """How the game looks that a tree was made from. The lists have an entry for each node, parents first."""

    look: GameLook
    pictures: list[str]
    movers: list[str]
    in_words: str = ""  # Earlier releases did not store it.


def stored(question: Question) -> dict[str, Any]:
    """A question as JSON."""
    style = {name: option for name, option in vars(question.style).items() if option != getattr(DEFAULT_STYLE, name)}
    optional = {"text": question.text, "style": style, "game": _game_of(question.tree)}
    shown = {name: option for name, option in optional.items() if option}
    return question.recipe() | shown | {"answers": listed_answers(question)}


def recipe_in(entry: Mapping[str, Any]) -> dict[str, Any]:
    """The recipe of a stored question."""
    return {name: entry[name] for name in entry if name not in BESIDE_THE_RECIPE}


def question_from(entry: Mapping[str, Any]) -> Question:
    """The reverse of `stored`."""
    tree = _with_boards(tree_of(entry), msgspec.convert(entry["game"], _Game)) if "game" in entry else None
    return from_recipe(entry, tree, text=entry.get("text", ""), style=Style(**entry.get("style", {})))


def listed_answers(question: Question) -> list[str]:
    """The right answers, as lines for the lecturer to read. Marking does not use them."""
    fields = question.key.fields
    right = {field.name: field.answer.accepts for field in fields}
    lines = []
    for field in fields:
        is_asked = not field.depends_on or right[field.depends_on][0] in field.after
        is_left_off = field.syntax == SWITCH and field.answer.shown == field.choices[1][0]
        if field.answer.shown and is_asked and not is_left_off:
            lines.append(f"{field.about}: {field.answer.shown}")
    return lines


def _game_of(tree: Any) -> Any:
    """The boards of a tree that was made from a game, as JSON, or else None."""
    looks = [state.look for _, state in tree.walk() if state.look] if isinstance(tree, Tree) else []
    if not looks:
        return None
    pictures, movers = [look.picture for look in looks], [look.mover_name for look in looks]
    return msgspec.to_builtins(_Game(looks[0].game, pictures, movers, looks[0].game_in_words))


def _with_boards(tree: Tree, game: _Game) -> Tree:
    root, drafts = draft_of(tree.initial)
    for (_, state), picture, mover in zip(tree.walk(), game.pictures, game.movers, strict=True):
        drafts[state].look = StateLook(game.look, picture, mover, game.in_words)
    return Tree(root, players=player_count(tree))
