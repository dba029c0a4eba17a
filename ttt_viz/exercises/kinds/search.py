"""The question on a whole search: the values, the pruning, the windows and the move."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ...algorithms import DEFAULT
from ...core.errors import InputError, Option
from ...core.text import brief
from ...games.trees import player_count, rules_of, unknowns_of
from ...games.trees.values import has_unknown, parts_of
from ...search.record.rows import CHANCE_NODE, KINDS, MIN_NODE, PLAYER_NODES, RULE_NODE
from ...search.record.snapshot import Snapshot
from ...view.draw.layout import heightened, lay_out
from ...view.draw.looks import looks, without_spotlight
from ...view.draw.presentation import Presentation, as_styled
from ...view.draw.scene import Scene, tree_scene
from ...view.draw.style import Style
from ...view.draw.symbols import PRINTED
from ...view.draw.vertices import chosen_part
from ...view.player.search import SearchPlayback
from ..marking.follow_through import Method, Node
from ..question import Answers, Field, Key, Rival, Task
from ..worked_tree import WorkedTree
from .explain import RIGHT_BY_OTHER_RULE, RIGHT_SO_FAR_BY_OTHER_RULE, tie_remark
from .extras import extra_fields
from .on_a_tree import TreeQuestion
from .search_arguments import answers_from
from .search_fields import SCORED, SearchFields
from .search_tasks import PRUNING, search_tasks

if TYPE_CHECKING:
    from ...view.tables import Table

FINAL = ("final", "history")  # The styles of window that show α and β as they end up.


class _SmallReplay(SearchPlayback):
    """The player beside a question. It has no switch for key steps."""

    def key_steps(self) -> bytearray:
        return bytearray()


@dataclass(frozen=True, eq=False)
class SearchQuestion(TreeQuestion):
    """Work a search by hand. With `extras`, it also asks about reordering, and about a leaf's range."""

    extras: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        algorithm = self.worked.description
        if self.windows not in (True, False):
            raise ValueError(f"windows must be True or False, not {brief(self.windows)}.")
        another = Option("algorithm", value=DEFAULT)
        if "windows" in self.parts and not algorithm.prunes:
            option = Option("windows", "omit") if self.windows else "do not ask for the windows"
            raise InputError(f"{algorithm.name} has no α and β to ask for.", option, another)
        if not algorithm.prunes and self.parts.intersection(PRUNING):
            raise InputError(f"{algorithm.name} prunes nothing, and reads every leaf.", "ask for other parts", another)
        if "move" in self.parts and not self.worked.chooses(0):
            kind = KINDS[self.worked.kind(0)]
            raise InputError(f"the root is a {kind} node, so there is no move to choose.", "ask for other parts")

    @cached_property
    def parts(self) -> set[str]:
        """What is asked for."""
        worked = self.worked
        usual = {"values": True, "pruned": worked.prunes, "move": worked.chooses(0), SCORED: worked.depth}
        parts = {part for part, applies in usual.items() if applies} if self.ask is None else set(self.ask)
        if "values" in parts:
            parts.discard("value")
        return parts | {"windows"} if self.windows else parts

    @property
    def final_windows(self) -> bool:
        """Whether α and β are asked for as they end up, and not as they are on entry."""
        return "windows" in self.parts and self.style.windows in FINAL

    def recipe(self) -> dict[str, Any]:
        optional = {"final_windows": self.final_windows, "extras": self.extras}
        return super().recipe() | {name: option for name, option in optional.items() if option}

    def with_extras(self) -> "SearchQuestion":
        worked = self.worked
        is_plain = worked.description.name == DEFAULT and not (worked.depth or rules_of(worked.tree))
        return replace(self, extras=True) if is_plain and self.mode == "exam" and not unknowns_of(worked.tree) else self

    @cached_property
    def key(self) -> Key:
        key, other = self._key_for(self.worked), self.worked.under_other_tie_rule
        if other is None:
            return key
        remarks = (tie_remark(self.worked, each) for each in (RIGHT_BY_OTHER_RULE, RIGHT_SO_FAR_BY_OTHER_RULE))
        return key._replace(rival=Rival(self._key_for(other), *remarks))

    def _key_for(self, worked: WorkedTree) -> Key:
        fields = SearchFields(worked, self._tasks, self.final_windows).all()
        if self.extras:
            fields += extra_fields(worked)
        return Key(tuple(fields), _method(worked, self.final_windows))

    @cached_property
    def fields(self) -> tuple[Field, ...]:
        if not self.worked.first_line:
            return self.key.fields
        # In a round of deepening, the search's own order is a part of the answer.
        usual = SearchFields(replace(self.worked, first_line=()), self._tasks, self.final_windows).all()
        by_name = {field.name: field for field in self.key.fields}
        return tuple(by_name[field.name] for field in usual)

    @property
    def tasks(self) -> list[Task]:
        return list(dict.fromkeys([*self._tasks.values(), *super().tasks]))

    @cached_property
    def _tasks(self) -> dict[str, Task]:
        """The task for each part that is asked."""
        return search_tasks(self.worked, self.parts, self.final_windows)

    def read_arguments(self, arguments: Mapping[str, Any]) -> tuple[Key, Answers]:
        return self.key, answers_from(self.worked, self.key.fields, arguments)

    @property
    def _notation(self) -> Style:
        """The style of the finished search, which keeps the windows that are asked for, and the nodes' letters."""
        keeps_entry = "windows" in self.parts and not self.style.keeps_windows
        return replace(self.style, names=True, windows="entry" if keeps_entry else self.style.windows)

    def scene(self, solved: bool, height: float = 0) -> Scene:
        if not solved:
            return super().scene(solved, height)
        style = self._notation
        record = as_styled(self.worked.record, style)
        passing_hidden = style if style.keeps_windows else replace(style, windows=False)
        sizes = PRINTED.times(style.size)
        layout = lay_out(record, chosen_part(record, 0, None), passing_hidden, sizes, values_beneath=True)
        layout = heightened(layout, height)
        shown = without_spotlight(looks(record, layout, Snapshot(record.steps)), style.keeps_windows)
        return replace(tree_scene(record, layout, shown), style=style)

    def replay(self) -> SearchPlayback:
        # Windows that stay would not fit beside the sheet.
        style = replace(self.style, names=True, windows=bool(self._notation.windows))
        return _SmallReplay([self.worked.record], ["Replay"]).presented(Presentation(style=style))

    def table(self) -> "Table":
        return self.worked.trace.table()


def _method(worked: WorkedTree, final_windows: bool) -> Method:
    """The tree and the search, for the marker to follow a student's own work through."""
    has_averages = worked.has_averages or bool(rules_of(worked.tree))
    return Method(
        nodes=tuple(_node(worked, vertex) for vertex in range(len(worked.vertices))),
        players=player_count(worked.tree) or 0,
        prunes=worked.prunes,
        prune_ties=bool(worked.prune_ties),
        fail_hard=worked.description.fail_hard,
        bounds=worked.options.range if worked.bounds else None,
        final_windows=final_windows,
        has_averages=has_averages,
    )


def _node(worked: WorkedTree, vertex: int) -> Node:
    here, kind, whole = worked.vertices[vertex], worked.kind(vertex), worked.whole[0]
    children = () if worked.is_past_limit(vertex) else tuple(worked.children_in_order(vertex))
    node = Node("given", children, value=None, negated=worked.sign(vertex) < 0)
    if not children:
        is_known = here.state.value is not None and not has_unknown(here.state.value)
        return node._replace(value=tuple(map(float, parts_of(here.state.value))) if is_known else None)
    if kind == RULE_NODE:  # A page cannot run the rule, so only its true result is known.
        truth = worked.true_values.get(vertex)
        return node if truth is None else node._replace(value=parts_of(worked.record.steps.numbers.value(truth)))
    if kind == CHANCE_NODE:
        chances = dict(zip(here.children, whole.rows.chances(vertex), strict=True))
        return node._replace(takes="average", chances=tuple(chances[child] for child in children))
    player = PLAYER_NODES.index(kind) if kind in PLAYER_NODES else 0
    return node._replace(takes="min" if kind == MIN_NODE else "max", player=player)
