"""The page for students: search a tree, practise on it, play a game, and have their own code watched and checked."""

from collections.abc import Iterable, Mapping
from html import escape

from ... import examples
from ...algorithms import ALGORITHMS, DEFAULT, examinable, names, zero_sum
from ...api import SEARCHES
from ...core.game import name_of
from ...games.named import GAMES
from ...view.pictures import picture
from ...view.player.assets import stylesheet
from .frames import host_script, live_frame
from .runtime import notices

TITLE = "Game-tree playground"
SLOW = "From an empty board, a search can take minutes. Try one with a few moves made."
TIES = {"True": "prune: v ≥ β", "False": "keep: v > β"}
MODES = {"exam": "Fill in the tree", "windows": "Fill in α and β too", "predict": "Predict each step"}

_FOR_CHANCE, _FOR_MANY = names(lambda each: each.averages_min)[0], names(lambda each: each.general)[0]
TREES: dict[str, dict[str, str]] = {
    "The textbook's tree": {"tree": str(examples.textbook.to_list())},
    "Both players prune": {"tree": str(examples.deep_pruning.to_list())},
    "A tie": {"tree": str(examples.tie.to_list())},
    "Averages": {"tree": str(examples.expectimax.to_list()), "algorithm": _FOR_CHANCE},
    "An unknown leaf": {"tree": "[[3, 12, 8], [?x, 4, 6], [14, 5, 2]]"},
    "Names and chances": {"tree": "MAX\n  keep -> 5\n  toss -> CHANCE\n    heads (1/4) -> 12\n    tails (3/4) -> 2"},
    "Three players": {"tree": "[[(1, 6, 6), (7, 1, 2)], [(5, 1, 7), (7, 7, 1)]]", "algorithm": _FOR_MANY},
}

PROGRAM = """\
# Paste your search over this one. It has a mistake.
from math import inf

TREE = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]


def search(node, alpha, beta, maximising):
    if not isinstance(node, list):
        return node
    best = -inf if maximising else inf
    for child in node:
        value = search(child, alpha, beta, not maximising)
        if maximising:
            best = max(best, value)
            alpha = max(alpha, best)
        else:
            best = max(best, value)
            beta = min(beta, best)
        if alpha >= beta:
            break
    return best
"""
CALL = "search(TREE, -inf, inf, True)"


def sheet() -> str:
    """The page's styles."""
    return stylesheet("playground")


def body(navigation: str = "") -> str:
    """All of the page's body but the runtime. `navigation` is HTML for its header."""
    panels = {"search": ("Search", _search()), "practise": ("Practise", _practise())}
    panels |= {"play": ("Play", _play()), "code": ("Your code", _code())}
    poster = picture(SEARCHES[DEFAULT](examples.textbook))._repr_html_()
    tabs = "".join(
        f'<button type="button" role="tab" id="tab-{name}" aria-controls="panel-{name}">{title}</button>'
        for name, (title, _) in panels.items()
    )
    sections = "".join(
        f'<section role="tabpanel" id="panel-{name}" aria-labelledby="tab-{name}" hidden>{html}'
        f"{live_frame(title, poster * (name == 'search'), hint=SLOW * (name == 'code'))}</section>"
        for name, (title, html) in panels.items()
    )
    return (
        f'<header><h1>{TITLE}</h1><div role="tablist" id="tabs" aria-label="Tools">{tabs}</div>{navigation}</header>'
        f"<main>{_notices()}{sections}<noscript>This page needs JavaScript.</noscript></main>"
        "<footer><p>Everything runs in your browser. Nothing that you type leaves it.</p>"
        f"<details><summary>Licences</summary><pre>{escape(notices())}</pre></details></footer>"
        f"{host_script('playground', {'examples': list(TREES.values())})}"
    )


def _notices() -> str:
    return (
        '<p class="row note" id="unkept" hidden>This browser keeps nothing for this page: a reload loses what you type.</p>'
        '<p class="row note" id="bad-link" hidden>The link has <code id="refused"></code> but an exercise cannot take '
        "that. To go on, change a control below.</p>"
        '<p class="row note" id="shared" hidden><span id="copied" role="status"></span>'
        '<input id="link" readonly aria-label="Link">'
        '<span id="only-here">This page is a file, so the link works only on this computer.</span></p>'
    )


def _search() -> str:
    choices = {"": "Choose…", **{str(index): name for index, name in enumerate(TREES)}}
    return (
        '<div class="row"><p>Type or paste a tree, or click a leaf to change it.</p>'
        f"{_menu('examples', 'Examples', choices, kept=False)}{_button('link-search', 'Copy a link')}</div>"
    )


def _practise() -> str:
    return (
        f'<div class="row"><label class="field wide">Tree<textarea id="text" data-kept {_AS_TYPED}></textarea>'
        "</label></div>"
        f'<div class="row">{_menu("exercise", "Algorithm", _titled(names(examinable)))}{_menu("mode", "Task", MODES)}'
        f"{_menu('ties', 'Ties', TIES)}{_button('another', 'Another tree')}"
        f"{_button('link-practise', 'Copy a link')}</div>"
    )


def _play() -> str:
    titles = {name: name_of(make("")) for name, make in GAMES.items()}
    games = {name: title[0].upper() + title[1:] for name, title in titles.items()}
    return f'<div class="row"><p>Play the engine, and ask it why.</p>{_menu("game", "Game", games)}</div>'


def _code() -> str:
    algorithms = _titled(names(lambda each: examinable(each) and zero_sum(each)))
    return (
        '<div class="work"><div class="editor"><pre id="numbers" aria-hidden="true"></pre>'
        f'<textarea id="source" data-kept aria-label="Your program" aria-describedby="keys" wrap="off" {_AS_TYPED}>'
        f"{escape(PROGRAM)}</textarea></div>"
        f'<div class="row"><label class="field wide">Call<input id="call" data-kept value="{escape(CALL)}" {_AS_TYPED}>'
        f'</label></div><div class="row">{_menu("expected", "It should be", algorithms)}'
        f"<div id=tools>{_button('watch', 'Watch')}{_button('check', 'Check', 'primary')}</div></div>"
        "<details><summary>What can I write as the call?</summary><ul>"
        "<li>The call that starts your search. It is run once, and each recursive call becomes a node.</li>"
        "<li>The name of a function that takes a game or nested lists. Check tries it on many small trees, "
        "and Watch on the tree of the Search tab.</li>"
        "<li>Nothing, to check a whole CS50 tic-tac-toe module.</li>"
        "<li>For other options, a whole <code>tv.check(search, depth=3)</code> or <code>tv.watch(…)</code>.</li></ul>"
        '<p id="keys">Tab indents, Esc and then Tab leaves the box, and Ctrl+Enter checks.</p></details></div>'
    )


_AS_TYPED = 'spellcheck="false" autocapitalize="off" autocomplete="off" autocorrect="off"'


def _titled(algorithms: Iterable[str]) -> dict[str, str]:
    ordered = sorted(algorithms, key=lambda name: name != DEFAULT)
    return {name: ALGORITHMS[name].description.title for name in ordered}


def _menu(id: str, label: str, choices: Mapping[str, str], kept: bool = True) -> str:
    options = "".join(f'<option value="{escape(value)}">{escape(words)}</option>' for value, words in choices.items())
    return f'<label class="field">{label}<select id="{id}" aria-label="{label}"{" data-kept" * kept}>{options}</select></label>'


def _button(id: str, label: str, kind: str = "") -> str:
    return f'<button type="button" id="{id}" class="{kind}">{label}</button>'
