"""A search as a student works it by hand: a table with a row for each key step.

Each event is put in a few words, such as "reads 3" or "α = 3". A row gathers those of one node, up to a key step.
"""

from itertools import pairwise

from ..core.errors import Option
from ..core.limits import LimitError
from ..core.text import count
from ..search.record import codes
from ..search.record.key_steps import key_steps
from ..search.record.record import Record
from ..search.record.rows import CHANCE_NODE, CHOICE_KINDS, KINDS, LEAF_KINDS
from ..search.record.snapshot import NodeProgress, progress_of
from .draw.captions import mover_at
from .draw.looks import node_value
from .draw.sentences import BOARD_NOTES, ordinal
from .draw.vertices import probability
from .draw.windows import cut_label, shows_windows, window_lines
from .tables import MAX_ROWS, Table

MAX_NODES = 5 * MAX_ROWS  # A search with more is refused before its steps are worked out.
MAX_LISTED = 4  # Leaves or moves in one phrase. More are only counted.


def worked_table(record: Record) -> Table:
    """The table of a search, or a LimitError if it would be too long."""
    if len(record.rows) > MAX_NODES or key_steps(record.steps).count(1) > MAX_ROWS:
        raise LimitError(
            f"a search of {len(record.rows):,} nodes is too long for a table.",
            Option("depth", "lower") if record.summary.depth else Option("depth"),
            "start from a later position",
        )
    worker = _Worker(record)
    headings = ["step", "node", "player", *worker.window, "value", "what happens"]
    return Table(headings, worker.all_rows(), left=(1, 2, len(headings) - 1), title=record.summary.title)


class _Worker:
    """Goes through the steps of one search, and writes the rows."""

    def __init__(self, record: Record) -> None:
        self.record, self.steps, self.rows = record, record.steps, record.rows
        self.text = record.steps.numbers.text
        self.window = record.algorithm.window if shows_windows(record) else ()  # The names of its bounds.
        self.written: list[list[str]] = []
        # What the next row is going to say: the leaves that its node has read, and then all else.
        self.leaves: list[int] = []
        self.phrases: list[str] = []

    def all_rows(self) -> list[list[str]]:
        is_key = key_steps(self.steps)
        for step, code in enumerate(self.steps.codes):
            event, (nodes, _, ply) = codes.event_of(code), self.steps.position(step)
            node = nodes[ply]
            if event == codes.LEAF and ply > 0:
                self.leaves.append(node)
                continue
            if event == codes.ENTER:
                # Leaves that decided nothing get a row here, or they would seem to be read after this node.
                if self.leaves and (is_key[step] or self.rows.kinds[node] not in LEAF_KINDS):
                    self.write_row(nodes[ply - 1], step - 1)
                if not is_key[step]:
                    continue
            phrase = self.phrase(progress_of(self.steps, node, step), step, is_root=ply == 0)
            if event == codes.RETURN and not is_key[step]:  # It belongs to the row of the cutoff before it.
                self.written[-1][-1] += f"; {phrase}"
                continue
            self.phrases.append(phrase)
            if is_key[step]:
                self.write_row(node, step)
        return self.written

    def write_row(self, node: int, step: int) -> None:
        """Add a row with all that has been gathered, and with how the node stands after the step."""
        record, now = self.record, progress_of(self.steps, node, step)
        bounds = dict(line.split(" ") for line in window_lines(record, now))
        window = [bounds.get(name, "") for name in self.window]
        value, happens = node_value(record, now), "; ".join(filter(None, (self.reading(), *self.phrases)))
        self.written.append([str(step), self.name(node), mover_at(record, node), *window, value, happens])
        self.leaves, self.phrases = [], []

    # What happens.

    def reading(self) -> str:
        """The phrase for the leaves since the last row: "reads 12, 8", "reads D = 3"."""
        if len(self.leaves) > MAX_LISTED:
            return f"reads {count(len(self.leaves), 'leaf', 'leaves')}"
        leaves = []
        for leaf in self.leaves:
            parent = self.rows.lineage(leaf)[0][-2]
            name, value = self.given_name(parent, self.rows.children(parent).index(leaf)), self.rows.values[leaf]
            text = f"{name} = {self.text(value)}" if name else self.text(value)
            note = BOARD_NOTES.get(KINDS[self.rows.kinds[leaf]])
            leaves.append(f"{text} ({note})" if note else text)
        return f"reads {', '.join(leaves)}" if leaves else ""

    def phrase(self, now: NodeProgress, step: int, is_root: bool) -> str:
        """The event of a step, at a node that then stands as `now` has it."""
        rows, node, value = self.rows, now.node, self.text(self.steps.values[step])
        tried, kept = len(rows.children(node)), len(rows.moves[node]) - rows.dropped.get(node, 0)
        match codes.event_of(self.steps.codes[step]):
            case codes.ENTER if not is_root:
                return f"probed with ({self.text(now.alpha)}, {self.text(now.beta)})"
            case codes.ENTER:
                return f"starts depth {rows.roots().index(node) + 1}" if self.record.summary.iterations else "starts"
            case codes.CACHE_HIT:
                return f"cache hit; returns {value}"
            case codes.IMPROVE:
                return self.improvement(now, value)
            case codes.NARROW_ALPHA:
                return f"{self.window[0]} = {value}"
            case codes.NARROW_BETA:
                return f"β = {value}"
            case codes.CUTOFF:
                label = cut_label(self.record, node)
                cutoff = f"cutoff ({label[-1]})" if label else "cutoff"
                return f"{cutoff}: prunes {self.moves(node, range(tried, kept))}"
            case codes.DROP:
                return f"drops {self.moves(node, range(kept, len(rows.moves[node])))}"
            case codes.RESEARCH:
                return f"probe returns {value}; tries {self.child(node, now.child)} again"
            case codes.QUIESCENCE:
                return "not quiet, so goes deeper"
            case codes.SINGULAR:
                return "singular move, so goes deeper"
            case codes.STOP:
                return "stops unfinished"
        returns = f"returns {value}"
        if self.record.algorithm.fail_hard and rows.kinds[node] in CHOICE_KINDS and now.v != rows.values[node]:
            returns = f"{'v < α' if now.v < rows.values[node] else 'v > β'}, so {returns}"
        if is_root and now.best is not None:
            return f"{returns}; chooses {self.child(node, now.best)}"
        return returns

    def improvement(self, now: NodeProgress, value: str) -> str:
        """How the latest child has changed v."""
        rows, node, child = self.rows, now.node, now.child
        assert child is not None
        if rows.kinds[node] == CHANCE_NODE:
            chance = probability(rows.chances(node)[rows.children(node).index(child)])
            outcome = self.text(rows.values[child])
            return f"adds {chance} × ({outcome})" if outcome.startswith("−") else f"adds {chance} × {outcome}"
        if (node in rows.negated) != (child in rows.negated):
            value = f"−({self.text(rows.values[child])}) = {value}"
        return f"v = {value}" if child in self.leaves else f"v = {value} from {self.child(node, child)}"

    # What nodes and moves are called.

    def name(self, node: int) -> str:
        """A node's own name, or else the way to it from the root: "1, 5, 2" by moves, or "2nd, 1st" by places."""
        appearance = self.record.appearance
        if appearance.explicit and appearance.info(node).name:
            return appearance.info(node).name
        way = []
        for parent, child in pairwise(self.rows.lineage(node)[0]):
            index = self.rows.children(parent).index(child)
            way.append(appearance.move_labels(parent)[index] or self.place(parent, index))
        return ", ".join(way) or "root"

    def child(self, node: int, child: int | None) -> str:
        """The move to a child that the node has entered."""
        assert child is not None
        index = self.rows.children(node).index(child)
        return self.moves(node, range(index, index + 1))

    def moves(self, node: int, indices: range) -> str:
        """Some of a node's moves, by their indices in the order of the search: "F, G", or "2nd, 3rd child"."""
        if not indices:  # A watched function may leave its loop without showing what remained.
            return "any other moves"
        if len(indices) > MAX_LISTED:
            return count(len(indices), "move")
        names = [self.given_name(node, index) for index in indices]
        child = "child from the left" if self.record.summary.right_to_left else "child"
        if not any(names):
            return f"{', '.join(self.place(node, index) for index in indices)} {child}"
        return ", ".join(name or f"{self.place(node, i)} {child}" for name, i in zip(names, indices, strict=True))

    def given_name(self, node: int, index: int) -> str:
        """The name of the child that a move leads to, or else of the move. Neither need have one."""
        appearance, children = self.record.appearance, self.rows.children(node)
        if appearance.explicit:
            names = [appearance.info(child).name for child in children]
            names += (subtree.name for subtree in appearance.unsearched.get(node, ()))
            if index < len(names) and names[index]:
                return names[index]
        label = appearance.move_labels(node)[index]
        return label and appearance.phrases.get(label, label).removeprefix("the ")

    def place(self, node: int, index: int) -> str:
        """Where a move stands in the picture, from the left: "2nd"."""
        return ordinal(self.record.move_number(node, index))
