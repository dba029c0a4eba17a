"""Read the tree tests of UC Berkeley's Pacman projects (http://ai.berkeley.edu).

The mover is the ply modulo `num_agents`, and agent 0 is MAX. `depth` counts rounds of all the agents.
The tree is cut off at that depth, so that a plain search of it is the search that the test asks for.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ...core.game import MAX, MIN
from .draft import Branch, Draft
from .places import TextPosition, refusal, skip
from .size import check_size
from .values import not_a_number, read_number

_NOTHING = re.compile(r"(?:\s++|#[^\n]*+)*+")
_FIELD = re.compile(r'(\w++)[ \t]*+:[ \t]*+(?:"""(.*?)"""|"(?!"")([^"\n]*+)")', re.DOTALL)
_ROW = re.compile(r"\S[^\n]*+")


class _Field(NamedTuple):
    content: str
    place: TextPosition


def read_cs188(text: str) -> Draft:
    """The draft of the test's tree."""
    fields = _fields(text)
    agents, rounds = _whole(fields, "num_agents", least=1), _whole(fields, "depth", least=0)
    ends = {name for key in ("win_states", "lose_states") if key in fields for name in fields[key].content.split()}
    values, successors = _values(fields), defaultdict(list)
    for (state, action, child), place in _rows(fields, "successors", "state action child"):
        successors[state].append((action, child, place))
    drafts: dict[tuple[str, int], Draft] = {}  # By state and ply.
    alike: dict[object, Draft] = {}  # By state, player and edges.

    def draft_for(name: str, ply: int, place: TextPosition) -> Draft:
        if (name, ply) in drafts:
            return drafts[name, ply]
        check_size(len(drafts), ply, place)
        draft = Draft(values.get(name), name, MIN if ply % agents else MAX, place=place, shared=True)
        if name not in ends and ply < rounds * agents:
            if name not in successors:
                cause = f"{name} has no successors. Give it some, or list it in win_states or lose_states."
                raise refusal(place, cause)
            for action, child, line in successors[name]:
                draft.edges.append(Branch(draft_for(child, ply + 1, line), action))
        elif draft.value is None:
            raise refusal(place, f"the search stops at {name}, which has no value. Add it to evaluation.")
        # A state that comes up at two plies is one node, unless the depth limit cuts it differently.
        content = name, draft.player, tuple(draft.edges)
        drafts[name, ply] = alike.setdefault(content, draft)
        return drafts[name, ply]

    start = _required(fields, "start_state")
    return draft_for(start.content.strip(), 0, start.place)


def _fields(text: str) -> dict[str, _Field]:
    fields: dict[str, _Field] = {}
    at = 0
    while (at := skip(_NOTHING, text, at)) < len(text):
        match = _FIELD.match(text, at)
        if match is None:
            cause = 'expected key: "value", or a block that opens and closes with """. Check the quotes.'
            raise refusal(TextPosition(text, at), cause)
        if match[1] in fields:
            raise refusal(TextPosition(text, at), f"{match[1]} is given twice. Remove one.")
        group = 2 if match[2] is not None else 3
        fields[match[1]] = _Field(match[group], TextPosition(text, match.start(group)))
        at = match.end()
    return fields


def _required(fields: dict[str, _Field], key: str) -> _Field:
    if key not in fields:
        raise ValueError(f'this CS188 test has no {key}. Add a line {key}: "...".')
    return fields[key]


def _whole(fields: dict[str, _Field], key: str, least: int) -> int:
    content, place = _required(fields, key)
    if not (re.fullmatch(r"\s*\d{1,9}\s*", content) and int(content) >= least):
        raise refusal(place, f"{key} must be a whole number, {least} or more.")
    return int(content)


def _rows(fields: dict[str, _Field], key: str, form: str) -> Iterator[tuple[list[str], TextPosition]]:
    """The words and the place of each line of a field. `form` names the words that a line must have."""
    content, start = _required(fields, key)
    for row in _ROW.finditer(content):
        words, place = row[0].split(), TextPosition(start.text, start.offset + row.start())
        if len(words) != len(form.split()):
            raise refusal(place, f"each line of {key} must be '{form}'.")
        yield words, place


def _values(fields: dict[str, _Field]) -> dict[str, float]:
    values: dict[str, float] = {}
    for (state, word), row in _rows(fields, "evaluation", "state value"):
        place = TextPosition(row.text, row.text.index(word, row.offset + len(state)))
        if (value := read_number(word, place)) is None:
            raise not_a_number(word, place)
        if values.setdefault(state, value) != value:
            raise refusal(row, f"{state} has two different values. Remove one.")
    return values
