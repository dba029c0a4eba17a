"""The words of every caption. Python and the player both fill in these templates.

A step has *tags*, which say what is true of it, and *slots*, the words that go between braces: see captions.py.
Each row of a table starts with the tags that it needs. From each table, the first row whose tags the step has is used.
"""

from typing import NamedTuple


class Caption(NamedTuple):
    """What is said about one step."""

    heading: str  # In bold: "Cutoff."
    text: str
    line: str = ""  # The key of the line of pseudocode to mark.

    def __str__(self) -> str:
        return f"{self.heading} {self.text}".strip()


# The tags, the heading, and the key of the line of pseudocode.
HEADINGS: list[tuple[str, str, str]] = [
    ("enter root deepening", "Depth {depth}.", "start"),
    ("enter root", "Start.", "start"),
    ("enter inner", "", "start"),
    ("enter research_visit", "", "again"),
    ("enter", "", "call"),
    ("leaf terminal", "Leaf.", "terminal"),
    ("leaf evaluated", "Estimate.", "evaluated"),
    ("leaf solved", "Endgame database.", "solved"),
    ("hit", "Cache hit.", "hit"),
    ("improve", "", "improve"),
    ("research", "Re-search.", "research"),
    ("narrow_alpha one_player", "New best.", "narrow"),
    ("narrow_beta", "β moves.", "narrow"),
    ("narrow_alpha", "α moves.", "narrow"),
    ("cutoff", "Cutoff.", "test"),
    ("return root early", "Done.", "test"),
    ("return root", "Done.", "return"),
    ("return early", "Return.", "test"),
    ("return", "Return.", "return"),
    ("drop", "Forward pruning.", "drop"),
    ("singular", "Singular extension.", "singular"),
    ("quiescence", "Quiescence.", "quiescence"),
    ("stop", "Stopped.", ""),
]

_WHAT_HAPPENS = [
    ("enter root again general", "The search starts over, one ply deeper."),
    ("enter root again", "The search starts over, one ply deeper, with the last best line first."),
    ("enter root", "The search begins at the root."),
    ("enter watched by_rule", "The function goes on to {move}."),
    ("enter watched probe", "{Mover} tries {move}, and hands it α = {alpha} and β = {beta}."),
    ("enter watched research_visit", "{Mover} tries {move} again."),
    ("enter research_visit probe", "{Mover} tries {move} again, now with the window ({alpha}, {beta})."),
    ("enter research_visit", "{Mover} tries {move} again, now with the whole window ({alpha}, {beta})."),
    (
        "enter probe null_windows by_max",
        "{Mover} probes {move} with the null window ({alpha}, {beta}), to see if it beats {alpha}.",
    ),
    (
        "enter probe null_windows",
        "{Mover} probes {move} with the null window ({alpha}, {beta}), to see if it is below {beta}.",
    ),
    ("enter probe", "{Mover} probes {move} with the window ({alpha}, {beta})."),
    ("enter by_rule", "The rule needs every child, so it goes on to {move}."),
    ("enter standing", "{Mover} need not make a noisy move, and first looks at the position as it stands."),
    ("enter by_chance by_name certain", "{Mover} has only one move: {move}."),
    ("enter by_chance by_name", "{Mover} tries {move}, with probability {chance}."),
    ("enter by_chance certain", "There is only one way to go on: {move}."),
    ("enter by_chance", "Chance picks {move} with probability {chance}."),
    ("enter", "{Mover} tries {move}."),
    ("leaf watched unknown", "The function looks no further here."),
    ("leaf moves_unseen", "The function looks no further, and returns {value}."),
    ("leaf watched clamps_leaves", "The function returns {value} for this leaf, and never goes outside the window."),
    ("leaf watched terminal exact", "The game is over here, and is worth {value}{to}."),
    ("leaf watched", "The function looks no further, and takes this node to be worth {value}{to}."),
    (
        "leaf terminal charged remark",
        "The game is over ({remark}). At a cost of {cost} a move, that is worth {value}{to}.",
    ),
    ("leaf terminal charged", "At a cost of {cost} a move, {this} is worth {value}{to}."),
    ("leaf terminal remark", "The game is over ({remark}), which is worth {value}{to}."),
    ("leaf terminal negated", "It would be {side}'s turn here, and to {side} {this} is worth {value}."),
    ("leaf terminal", "{This} is worth {value}{to}."),
    ("leaf evaluated negated", "The search stops here. Negated for {side}, the evaluation says {value}."),
    ("leaf evaluated remark", "The search stops here and evaluates: {remark} = {value}."),
    ("leaf evaluated", "The search stops here, and the evaluation says {value}."),
    ("leaf solved", "This position is already solved: it is worth {value}{to}."),
    ("hit watched unknown", "The function answers from memory: this position came up {source}."),
    ("hit watched", "The function answers {value} from memory: this position came up {source}."),
    ("hit unproven", "This position came up {source}, and came to {value} then."),
    ("hit exact", "This position came up {source}, and is worth {value}{to}{meaning}."),
    ("hit", "This position came up {source}. It is worth {worth}{to}{meaning}, which settles it for this window."),
    (
        "improve chance bounded",
        "That outcome, {child_bound}, has probability {child_chance}, so the average lies in {interval}.",
    ),
    ("improve chance", "It adds {child_chance} × {child_value}, so the sum so far is {value}."),
    ("improve general first", "So far {who} can get {own}, by {child}, so v is {value}."),
    ("improve general", "{Child} is better for {who}, who gets {own} and not {own_before}: v becomes {value}."),
    ("improve unproven guessing", "The best for {who} so far seems to be {value}, by {child}."),
    ("improve negamax extra_turn", "{Child} returns {child_value}. {Who} moves there too, so v takes it as it is."),
    ("improve unproven negamax", "{Child} returns {child_value}: at most {value} to {who}. Still, v becomes {value}."),
    ("improve first negamax", "{Child} returns {child_value}, which is {value} to {who}: its first v."),
    ("improve negamax", "{Child} returns {child_value}, which is {value} to {who}: v rises from {previous}."),
    (
        "improve unproven max",
        "{Child} gives {who} at most {value}. That only bounds it, but v becomes {value}.",
    ),
    ("improve unproven", "{Child} is worth at least {value}. That only bounds it, but v becomes {value}."),
    ("improve first max", "{Who} can get at least {value} here{hedge}{meaning}, by {child}."),
    ("improve first", "{Who} can hold this to {value} or less{hedge}{meaning}, by {child}."),
    ("improve max", "{Child} is better for {who}: v rises from {previous} to {value}."),
    ("improve", "{Child} is better for {who}: v falls from {previous} to {value}."),
    (
        "research null_windows lower max",
        "The probe shows that {child} beats α = {alpha}: it is worth at least {value}{hedge}.",
    ),
    (
        "research null_windows upper min",
        "The probe shows that {child} is below β = {beta}: it is worth at most {value}{hedge}.",
    ),
    ("research null_windows max", "The probe of {child} returns {value}, which beats α = {alpha}."),
    ("research null_windows", "The probe of {child} returns {value}, which is below β = {beta}."),
    ("research", "{Child} has returned {value}, and is searched again."),
    ("narrow_beta watched", "The next child is handed β = {value}."),
    ("narrow_alpha watched negamax", "α is now {value}, and the next child is handed −α as its β."),
    ("narrow_alpha watched", "The next child is handed α = {value}."),
    ("narrow_alpha one_player", "No line found so far on this path scores more than {value}."),
    ("narrow_beta guessing", "β falls to {value}, the best that {who} has found on this path."),
    ("narrow_alpha guessing", "α rises to {value}, the best that {who} has found on this path."),
    ("narrow_beta", "β falls to {value}: on this path {who} need not allow more."),
    ("narrow_alpha", "α rises to {value}: on this path {who} need not settle for less."),
    ("cutoff moves_unseen", "The function leaves its loop here, and skips any moves that remain."),
    ("cutoff watched", "The function leaves without trying {skipped}."),
    ("cutoff unexplained", "The search leaves {this} with v = {value}."),
    (
        "cutoff chance bounded upper",
        "Even if all that is left is worth {most}, the average is at most {value}, and α is {alpha}.",
    ),
    (
        "cutoff chance bounded lower",
        "Even if all that is left is worth {least}, the average is at least {value}, and β is {beta}.",
    ),
    ("cutoff chance bounded exact", "The average is {value}, whatever follows."),
    ("cutoff chance", "The search stops averaging here, and takes {value} for {this}."),
    ("cutoff one_player", "{Value} is the upper bound, so nothing can beat it."),
    ("cutoff guessing", "By the moves that were kept, {value} falls outside the window ({alpha}, {beta})."),
    ("cutoff infinite", "Nothing is better for {who} than {value}."),
    ("cutoff bounded exact", "Within the bounds, nothing is better for {who} than {value}."),
    (
        "cutoff from_chance bounded max",
        "{Who} can get {value} or more here. The average {where} matters only if this is below {beta}.",
    ),
    (
        "cutoff from_chance bounded",
        "{Who} can hold this to {value} or less. The average {where} matters only if this is above {alpha}.",
    ),
    ("cutoff by_probe max", "{Who} can get {value} or more here, which answers the probe {where}."),
    ("cutoff by_probe", "{Who} can hold this to {value} or less, which answers the probe {where}."),
    ("cutoff from_chance max", "{Who} can get {value} or more here, and chance has set β = {beta} {where}."),
    ("cutoff from_chance", "{Who} can hold this to {value} or less, and chance has set α = {alpha} {where}."),
    ("cutoff uncaused max", "{Who} can get {value} or more here, and the search was given β = {beta}."),
    ("cutoff uncaused", "{Who} can hold this to {value} or less, and the search was given α = {alpha}."),
    ("cutoff max", "{Who} can get {value} or more here, and {other} can already keep it to {beta} {where}."),
    ("cutoff", "{Who} can hold this to {value} or less, and {other} already has {alpha} {where}."),
    ("return watched unknown", "The function returns from {this}."),
    ("return root inferred", "The function returns only a move, so the root's value is inferred from it: {value}."),
    ("return watched", "The function returns {value} for {this}."),
    ("return unproven guessing", "{This} comes to {value}, but the dropped moves leave that unproven."),
    ("return unproven", "{This} returns {value}, which the moves that were searched do not prove."),
    ("return rule exact", "The rule “{who}” makes {value} of {child_values}{hedge}."),
    ("return chance exact", "On average, {this} is worth {value}{hedge}."),
    ("return exact cut", "{This} is worth {value}{to}{hedge}{meaning}."),
    (
        "return exact early prunes",
        "That would be a cutoff, but no move is left to skip. {This} is worth {value}{to}{hedge}{meaning}.",
    ),
    ("return exact", "{This} is worth {value}{to}{hedge}{meaning}."),
    ("return clamped upper", "v = {v} is below α, so {this} returns α = {value}. It is worth {worth}{to}{hedge}."),
    ("return clamped", "v = {v} is above β, so {this} returns β = {value}. It is worth {worth}{to}{hedge}."),
    ("return", "{This} returns {value}, but that is only a bound: it is worth {worth}{to}{hedge}{meaning}."),
    ("drop", "{Who} gives up {dropped} that looked worst at a glance. Nothing proves that this is safe."),
    ("singular", "The search would stop here, but one move stands out for {who}, so it alone is followed."),
    ("quiescence", "The search would stop here, but the position is not quiet, so its noisy moves are followed."),
    ("stop", "{stopped}"),
]

_WHAT_FOLLOWS = [
    ("enter folded", "The {size} from here down are folded on this page."),
    ("enter chance bounded", "Its average lies in {interval}, as every value does."),
    ("enter rule watched", "Who moves here cannot be told."),
    ("enter rule", "The rule “{who}” gives its value."),
    (
        "enter inner by_chance bounded",
        "{Who} is to move, and the average above leaves it the window ({alpha}, {beta}).",
    ),
    ("enter chance remark", "{Who} moves at random."),
    ("enter chance", "Chance decides next."),
    ("enter inner root negamax", "{Who} is to move. Each node's numbers are for the player to move there."),
    ("enter inner watched", "{Who} is to move."),
    ("enter inner negamax prunes", "{Who} is to move, and from its side the window is ({alpha}, {beta})."),
    ("enter inner", "{Who} is to move."),
    ("cutoff watched", ""),
    ("research null_windows exact", "For all the search knows, that is only a bound, so the move is searched again."),
    ("research null_windows", "A null window cannot tell by how much, so the move is searched again."),
    ("cutoff guessing", "The search skips {skipped}."),
    ("cutoff unexplained", "It skips {skipped}."),
    ("cutoff chance bounded priced", "{Skipped}, with {saved}, cannot matter."),
    ("cutoff chance bounded", "{Skipped} cannot matter."),
    ("cutoff chance", "It skips {skipped}."),
    ("cutoff one_player priced", "{Skipped}, with {saved}, cannot matter."),
    ("cutoff by_probe priced", "So {never}."),
    ("cutoff by_probe", "{Skipped} cannot change that answer."),
    ("cutoff tie prunes priced", "Equal is no better, so {never}."),
    ("cutoff priced", "So {never}."),
    ("cutoff tie prunes", "Equal is no better, so {skipped} cannot matter."),
    ("cutoff", "{Skipped} cannot matter."),
    ("return root best watched", "It chooses {best}."),
    ("return root best exact", "Best for {who} is {best}."),
    ("return root best", "The search chooses {best}."),
    ("ignored general tied", "{Mover} gets {offered} either way, and a tie goes to the earlier move."),
    ("ignored general", "That gives {mover} only {offered}, and an earlier move gives {own_held}."),
    ("ignored negamax", "To {mover} that is {offered}, so its v stays {held}."),
    ("ignored guessing", "That does not beat the {held} that {mover} has found."),
    ("ignored unproven_v", "Above it, v stays {held}."),
    ("ignored", "That is no better for {mover} than the {held} found before."),
]

_LAST_WORDS = [
    ("enter root skips_symmetric", "Of moves that mirror each other, only one is tried."),
    ("cutoff fail_hard max", "{Who} returns β."),
    ("cutoff fail_hard", "{Who} returns α."),
    ("return root afterword", "{afterword}"),
]

# A caption has up to one sentence from each of these.
TABLES: list[list[tuple[str, str]]] = [_WHAT_HAPPENS, _WHAT_FOLLOWS, _LAST_WORDS]

# What the slots are filled with.
WORDS = {
    "root": "the root",
    "node": "this node",
    "position": "this position",
    "named_node": "node {name}",
    "lower": "{value} or more",
    "upper": "{value} or less",
    "one_skipped": "the other move",
    "skipped": "the other {n} moves",
    "one_never": "{moves} ({nodes}) is never searched",
    "never": "{moves}, {nodes}, are never searched",
    "one_dropped": "the move",
    "dropped": "the {n} moves",
    "at_root": "at the root",
    "at_name": "at {name}",
    "one_up": "from one ply up",
    "up": "from {n} plies up",
    "move_to": "the move to {name}",
    "nth_move": "the {nth} move",
    "nth_from_left": "the {nth} move from the left",  # In a search that starts on the right.
    "earlier": "earlier",
    "earlier_after": "earlier, after {moves}",
    "image": "{source}, turned or mirrored",
    "chance": "chance",
    "hedge": " on the estimates",
    "meaning": " ({words})",
    "to": " to {side}",  # After one of negamax's values.
    "cut": "{name} cutoff",
    # A value in words, in a game of three outcomes.
    "win": "a win for {who}",
    "loss": "a loss for {who}",
    "to_move": "the player to move",
    "draw": "a draw",
    "at_best": "a draw at best for {who}",
    "at_worst": "a draw or better for {who}",
    "only": "{title} only.",  # Heads a step of a nested comparison that the smaller search does not take.
    "pruning_saved": "Pruning saved {saved} of {whole}.",
    "cache_saved": "The cache saved {saved} of {whole}.",
    "both_saved": "Pruning and the cache saved {saved} of {whole}.",
    "sum": "Σ{value}",  # In a chance node, until it has its average.
    "interval": "[{low}, {high}]",  # In a chance node, in place of the sum, if the search has bounds.
    "many_values": "its children",
    "uncharged": "Without the cost of the moves, the value is {value}.",
    "wins_tie": "All wins count alike, so this may not be the quickest.",
    "losses_tie": "All losses count alike, so this may not hold out longest.",
    "again": "again",  # On the edge of a re-search.
}
MAX_LISTED = 6  # Values in one sentence.
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
ORDINAL_ENDINGS = {"1": "st", "2": "nd", "3": "rd", "11": "th", "12": "th", "13": "th", "": "th"}  # By last digits.
# For each of the counts, its noun for one and for more.
COUNTED = {
    "nodes": ("visited", "visited"),
    "leaves": ("leaf", "leaves"),
    "cutoffs": ("cutoff", "cutoffs"),
    "hits": ("hit", "hits"),
}
# Every board has the same frame, so these kinds of node get a note.
BOARD_NOTES = {"evaluated": "est.", "solved": "solved", "hit": "hit"}

# In a comparison: why one search waits while the other takes a step.
WAITING = "Waiting."
WAITS = {
    "pruned": "This search has pruned the rest of its moves here. The other still has some to try.",
    "left": "This search has left the node early. The other still has moves to try there.",
    "dropped": "This search has dropped the rest of its moves here. The other still has some to try.",
    "no_more": "This search has tried all its moves here. The other has more.",
    "hit": "The cache has answered here. The other has to search.",
    "solved": "The database has answered here. The other has to search.",
    "evaluated": "This search has stopped at an estimate. The other looks deeper.",
    "terminal": "This search has come to a leaf. The other goes deeper.",
    "scores": "The other search scores its node at once, and this one has to look below.",
    "research": "The other search searches a move again, and this one does not.",
    "iterations": "The other search has shallower searches to do first.",
    "improve": "The other search changes v at this step, and this one does not.",
    "narrow": "The other search narrows its window at this step, and this one does not.",
    "unseen": "The other search updates a variable here. In a watched function, only calls and returns are seen.",
    "cutoff": "The other search makes a cutoff at this step, and this one does not.",
    "drop": "The other search drops some moves at this step, and this one does not.",
    "extend": "The other search goes past its depth limit here.",
}
FILM_COLUMNS = ("", "", "move", "value")  # Over a game's moves, each with its number and its player.


def ordinal(n: int) -> str:
    """1st, 2nd, 11th, 23rd."""
    ending = ORDINAL_ENDINGS.get(str(n % 100)) or ORDINAL_ENDINGS.get(str(n % 10)) or ORDINAL_ENDINGS[""]
    return f"{n}{ending}"
