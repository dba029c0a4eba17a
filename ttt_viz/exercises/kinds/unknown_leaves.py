"""The question on a tree with unknowns: which leaves could be pruned or, of one unknown, what happens for which x."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from math import isfinite
from typing import Any

from ...algorithms import DEFAULT
from ...core.errors import InputError, Option
from ...core.text import brief, count
from ...games.trees import unknowns_of
from ...view.tables import Table
from ..exact import ExactSearch
from ..marking.accepted import Number, Within, rounded
from ..marking.marker import PRUNED
from ..marking.spelling import Syntax
from ..question import SWITCH, Answer, Answers, Field, Key, Task, Trap
from ..ranges import Range
from ..unfolding import needs_values
from ..unknowns import Cases, cases, exact_search, formula, prunable_leaves, range_that_prunes, range_where
from .explain import PRUNED_ONLY_WITH_BOUNDS
from .on_a_tree import TreeQuestion
from .search_arguments import as_text, move_vertex, pruned_vertices
from .search_fields import EDGE_STATES, FOLLOWED
from .why_a_range import why_chosen, why_pruned

MAX_RANGES = 3  # A question asks for at most this many ranges about moves, and as many about pruning.


@dataclass(frozen=True, eq=False)
class UnknownsQuestion(TreeQuestion):
    """For one unknown, a few different ranges that are neither empty nor everything.

    If there are no such ranges, it asks which leaves could be pruned.
    """

    def __post_init__(self) -> None:
        super().__post_init__()
        worked = self.worked
        refused = {
            "windows": (self.windows, "a question about α and β"),
            "ask": (set(self.ask or ()) - {"pruned", "move"}, "a question on more than the pruning and the move"),
            "depth": (worked.depth, "a depth limit"),
            "fail_hard": (worked.fail_hard, "fail-hard"),
            "algorithm": (worked.description.mover_signs, "negamax"),
        }
        for option, (is_given, subject) in refused.items():
            if is_given:
                raise needs_values(subject, Option(option, "omit"))

    @property
    def rules(self) -> str:
        if any(each.part == "chosen for" for each in self.fields):
            return f"{super().rules} Of equal moves, the {self.worked.first_side}most is chosen."
        return super().rules

    @cached_property
    def key(self) -> Key:
        parts, fields = self.ask or ("move", "pruned"), []
        if self._cases:
            trivial = {repr(range_where(self._cases, lambda _: True)), repr(range_where(self._cases, lambda _: False))}
            for part in parts:
                ranges = [field for field in self._ranges(part) if field.answer.shown not in trivial]
                distinct = {field.answer.shown: field for field in reversed(ranges)}
                fields += sorted(distinct.values(), key=lambda field: field.vertex)[:MAX_RANGES]
        if not fields and self.worked.prunes and "pruned" in parts:
            fields = self._leaf_fields()
        if not fields:
            nothing = f"{self.title.lower()} prunes nothing here, and " if not self.worked.prunes else ""
            cause = f"{nothing}no one unknown decides the move, so there is nothing to ask."
            remedy = Option("ask", "omit") if self.worked.prunes else Option("algorithm", value=DEFAULT)
            raise InputError(cause, remedy, "write numbers for some unknowns")
        return Key(tuple(fields))

    @property
    def tasks(self) -> list[Task]:
        if self.ask or not self._cases:
            return super().tasks
        found = self._cases
        values = dict.fromkeys(case.value for case in found)
        pieces = (f"{formula(value)} for {range_where(found, lambda case: case.value == value)}" for value in values)  # noqa: B023
        text = f"Give the value of {self.worked.name(0)} as a function of {found[0].range.variable}."
        return [*super().tasks, Task("function", 0, "", text, "; ".join(pieces), lines=1)]

    def table(self) -> Table | None:
        """What the search does in each case of the one unknown."""
        if not self._cases:
            return None
        worked, rows = self.worked, []
        for case in self._cases:
            move = "" if case.move is None else worked.move_name(worked.find((case.move,)))
            pruned = "; ".join(worked.edge_ends(worked.find(path)) for path in case.pruned)
            rows.append([str(case.range), formula(case.value), move, pruned or "nothing"])
        return Table(["case", f"value of {worked.name(0)}", "move", "pruned"], rows, left=range(4))

    def read_arguments(self, arguments: Mapping[str, Any]) -> tuple[Key, Answers]:
        worked, fields, answers = self.worked, [], {}
        for part, answer in arguments.items():
            if part == "pruned" and worked.prunes and not isinstance(answer, Mapping):
                struck = [worked.vertices[vertex].path for vertex in pruned_vertices(worked, answer)]
                fields += self._leaf_fields()
                for vertex, here in enumerate(worked.vertices):  # To name an inner node is to name all its leaves.
                    if any(here.path[: len(path)] == path for path in struck):
                        answers[f"edge {vertex}"] = PRUNED
            elif part in ("pruned", "move") and isinstance(answer, Mapping) and self._cases:
                ranges = {field.vertex: field for field in self._ranges(part)}
                for node, text in answer.items():
                    vertex = worked.find(node) if part == "pruned" else move_vertex(worked, node)
                    if vertex not in ranges:
                        raise ValueError(
                            f"this search has no range to give for {brief(node)}. Leave it out of {part}=."
                        )
                    fields.append(ranges[vertex])
                    answers[ranges[vertex].name] = as_text(text)
            else:
                raise ValueError(
                    f"this {part}= depends on the unknowns. Pass pruned= the leaves that some values would prune; or "
                    'for one unknown, pruned= or move= as {node: "x ≤ 3"}.'
                )
        return Key(tuple(fields)), answers

    @cached_property
    def _options(self) -> dict[str, Any]:
        worked = self.worked
        order = worked.options.order
        return {"algorithm": worked.algorithm, "prune_ties": worked.prune_ties, "bounds": worked.bounds, "order": order}

    @cached_property
    def _search(self) -> ExactSearch:
        return exact_search(self.worked.named, **self._options)

    @cached_property
    def _cases(self) -> Cases | None:
        """The cases of the unknown, or None if there are several."""
        return cases(self.worked.named, **self._options) if len(unknowns_of(self.worked.tree)) == 1 else None

    @cached_property
    def _with_bounds(self) -> "UnknownsQuestion | None":
        """The question if chance nodes pruned too. An answer that is right for it is a trap, which says so."""
        return replace(self, worked=self.worked.with_bounds) if self.worked.with_bounds else None

    @cached_property
    def _prunable(self) -> list[int]:
        return prunable_leaves(self._search)

    def _leaf_fields(self) -> list[Field]:
        """For each leaf, whether some values of the unknowns would prune it."""
        worked, what, fields = self.worked, "each leaf that some values of the unknowns would prune.", []
        solution = f"As shown: {count(len(self._prunable), 'leaf', 'leaves')}."
        task = Task("prunable", 100, f"Click or tap {what}", f"Cross out {what}", solution)
        for leaf in self._search.leaves:
            name, before = worked.leaf_name(leaf), f"to the {worked.first_side} of its path"
            field = Field(
                "edge", leaf, worked.path(leaf), worked.edge_name(leaf), task, SWITCH, Answer("", (), ""), EDGE_STATES
            )
            if leaf in self._prunable:
                answer = Answer(
                    PRUNED, (PRUNED,), f"Some values prune {name}: those {before} can close the window first."
                )
                fields.append(field._replace(answer=answer, cutoff=leaf))
                continue
            why = f"No values prune {name}: whatever lies {before}, the window stays open."
            is_trap = self._with_bounds and leaf in self._with_bounds._prunable
            traps = (Trap(PRUNED, PRUNED_ONLY_WITH_BOUNDS),) if is_trap else ()
            fields.append(field._replace(answer=Answer(FOLLOWED, (FOLLOWED,), why, traps=traps)))
        return fields

    def _ranges(self, part: str) -> Iterator[Field]:
        """The field for each of the root's moves, if `part` is "move", or else for each edge."""
        worked = self.worked
        if part == "move" and worked.chooses(0):
            yield from map(self.chosen_for, worked.vertices[0].children)
        if part == "pruned" and worked.prunes:
            yield from map(self.pruned_for, range(1, len(worked.vertices)))

    def chosen_for(self, vertex: int) -> Field:
        """The field for the range in which the search chooses the move to a child of the root."""
        assert self._cases
        worked = self.worked
        found = range_where(self._cases, lambda case: (case.move,) == worked.vertices[vertex].path)
        why = f"{why_chosen(worked, self._search)} So the search chooses {worked.move_name(vertex)} for {found}."
        return self._range_field("chosen for", vertex, f"the search chooses {worked.move_name(vertex)}", found, why)

    def _pruning_range(self, vertex: int) -> Range:
        assert self._cases
        return range_that_prunes(self._cases, self.worked.vertices[vertex].path)

    def depends_on_the_unknown(self, vertex: int) -> bool:
        """Whether the edge above a vertex is pruned for some values of the unknown, and not for others."""
        return any(isfinite(each.low) or isfinite(each.high) for each in self._pruning_range(vertex).intervals)

    def pruned_for(self, vertex: int) -> Field:
        """The field for the range in which the edge above a vertex is pruned."""
        worked, found = self.worked, self._pruning_range(vertex)
        why = f"{why_pruned(worked, self._search, vertex)} So {worked.edge_name(vertex)} is pruned for {found}."
        field = self._range_field("pruned for", vertex, f"{worked.edge_name(vertex)} is pruned", found, why)
        if self._with_bounds is None:
            return field
        trap = Trap(self._with_bounds.pruned_for(vertex).answer.accepts[0], PRUNED_ONLY_WITH_BOUNDS)
        return field._replace(answer=field.answer._replace(traps=(trap,)))

    def _range_field(self, part: str, vertex: int, what: str, found: Range, why: str) -> Field:
        x, (least, most) = found.variable, self.worked.options.range
        conditions = tuple(
            (("≥" if includes_low else ">", rounded(low)), ("≤" if includes_high else "<", rounded(high)))
            for low, high, includes_low, includes_high in found.intervals
        )
        answer = Answer(repr(found), (Within(x, conditions, (Number(least), Number(most))),), why)
        about, how = f"the {x} for which {what}", f"Write each range as in a < {x} ≤ b."
        task = Task(f"{part} {vertex}", 20, how, f"Give the range of {x} for which {what}.", why, lines=1)
        return Field(part, vertex, self.worked.path(vertex), about, task, Syntax("range", name=x), answer)
