"""What the questions on a depth-first search have in common: their tree, its picture, and the rules of the search."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import inf
from typing import Any

from ...core.text import brief, either, number
from ...games.trees import Tree, rules_of
from ...games.trees.node import GameLook
from ...search.record.rows import CHANCE_NODE, KINDS, MAX_NODE, MIN_NODE
from ...view.draw.scene import Scene
from ...view.draw.style import Style
from ...view.draw.symbols import SHAPES
from ..question import Question
from ..worked_tree import WorkedTree
from .blank import blank_picture, blank_scene

PARTS = ("value", "values", "pruned", "leaves", "move", "windows")  # What `ask` may name.
SYMBOLS = {"triangle": "△", "invtriangle": "▽", "ellipse": "○", "rectangle": "□", "diamond": "◇"}


def checked_parts(ask: Any) -> list[str]:
    """The parts that a user's `ask` names: a list of them, or just one."""
    parts = [ask] if isinstance(ask, str) or not isinstance(ask, Iterable) else list(ask)
    if not parts or any(part not in PARTS for part in parts):
        raise ValueError(f"ask must be a list of some of {either(PARTS)}, not {brief(ask)}.")
    return parts


@dataclass(frozen=True, eq=False)
class TreeQuestion(Question):
    """A question on a tree. It asks for the parts in `ask`, or else for the usual ones; with `windows`, for α and β."""

    worked: WorkedTree
    ask: tuple[str, ...] | None = None
    windows: bool = False

    def recipe(self) -> dict[str, Any]:
        recipe = self.worked.recipe() | {"mode": self.mode, "windows": bool(self.windows)}
        return recipe if self.ask is None else recipe | {"ask": list(self.ask)}

    @property
    def tree(self) -> Tree:
        return self.worked.tree

    @property
    def round(self) -> int:
        return 0 if self.worked.first_line is None else self.worked.depth or 0

    @property
    def title(self) -> str:
        return "Iterative deepening" if self.round else self.worked.description.title

    @property
    def details(self) -> str:
        details = list(self.worked.options.details())
        if self.worked.prunes:
            details[0] = self._tie_rule  # The first detail is the tie rule, which a question states in full.
        return " · ".join(details)

    @property
    def _tie_rule(self) -> str:
        """The tie rule in words and symbols."""
        worked = self.worked
        words = "prunes on ties" if worked.prune_ties else "does not prune on ties"
        at_max, at_min = worked.cutoff_test(maximises=True), worked.cutoff_test(maximises=False)
        return f"{words}: {at_max}" if worked.description.mover_signs else f"{words}: {at_max}, {at_min}"

    @property
    def rules(self) -> str:
        worked, algorithm = self.worked, self.worked.description
        sentences: list[str] = []
        look = worked.tree.initial.look
        if look and look.game_in_words:
            sentences.append(look.game_in_words)
            if not (algorithm.general or algorithm.mover_signs):
                sentences.append("The leaves show what MAX gets.")
        if look and look.game.player_names and not algorithm.general:
            roles = zip(look.game.player_names, ("MAX", "MIN"), strict=False)
            sentences += (f"{name} is {role}." for name, role in roles if name != role)
        if look:
            sentences += _rows_and_columns(look.game, self.style)
        if worked.prunes or worked.right_to_left:
            sentences.append(f"Search from {'right to left' if worked.right_to_left else 'left to right'}.")
        if algorithm.mover_signs:
            sentences.append("Every value, α and β is for the player to move at that node, at the leaves too.")
        if algorithm.fail_hard:
            sentences.append("Fail hard: a node whose v lies outside its window returns α or β.")
        if algorithm.general:
            sentences.append(f"Each player maximises its own number, and a tie goes to the {worked.first_side}.")
        if worked.options.range != (-inf, inf):
            least, most = map(number, worked.options.range)
            sentences.append(f"Every value lies between {least} and {most}, where α and β start.")
        if worked.bounds and worked.has_averages:
            sentences.append("Prune under chance too, as soon as the average cannot matter.")
        if rules_of(worked.tree):
            sentences.append("A node with a rule beside it follows that rule, and needs all its children.")
        if worked.depth:
            whose = " to MAX" if algorithm.mover_signs else ""
            sentences.append(f"Stop at depth {worked.depth}, where a node is worth the estimate beside it{whose}.")
        if worked.first_line:
            sentences.append(f"Try the best line of depth {self.round - 1} first.")
        return " ".join(sentences)

    @property
    def legend(self) -> str:
        return f"{self._symbols} {self._cutoff_test}".strip()

    @property
    def _cutoff_test(self) -> str:
        """The tie rule, with the player to whom each test applies."""
        if not self.worked.prunes:
            return ""
        at_max, at_min = self.worked.cutoff_test(maximises=True), self.worked.cutoff_test(maximises=False)
        if self.worked.description.mover_signs:
            return f"Cut off when {at_max}, at any node."
        if MIN_NODE not in self.worked.whole[0].rows.kinds:
            return f"Cut off when {at_max} at MAX."
        return f"Cut off when {at_max} at MAX, and when {at_min} at MIN."

    @property
    def _symbols(self) -> str:
        record = self.worked.whole[0]
        if record.summary.mover_signs and self.style.shapes == "triangles":
            return ""  # Both players' triangles point up, and the levels are labelled.
        forms, kinds = SHAPES[self.style.shapes], (MAX_NODE, MIN_NODE, CHANCE_NODE)
        words = dict(zip(kinds, ("MAX", "MIN", "chance"), strict=True))
        meanings = [f"{SYMBOLS[forms[KINDS[kind]]]} is {words[kind]}" for kind in kinds if kind in record.rows.kinds]
        return f"{', '.join(meanings)}." if meanings else ""

    def picture(self) -> dict[str, Any]:
        return blank_picture(self.worked, self.style, self.fields)

    def scene(self, solved: bool, height: float = 0) -> Scene:
        return blank_scene(self.worked, self.style, self.fields, solved, height)


def _rows_and_columns(game: GameLook, style: Style) -> Iterator[str]:
    """Sentences that give the names around a board, which the moves use. In a tree, a board has no room for them."""
    if game.board is None:
        return
    labels = sorted((*label.points[0], label.text) for label in game.coordinates if label.text)
    rows = [name for x, _, name in labels if x < 0]
    if style.writes_out(game.board):
        yield f"Each position is in brackets, as ({', '.join(rows)})." if rows else "Each position is in brackets."
    elif rows:
        yield f"From the top, the rows are {', '.join(rows)}."
    if columns := [name for _, y, name in labels if not 0 <= y <= game.board.height]:
        yield f"From the left, the columns are {', '.join(columns)}."
