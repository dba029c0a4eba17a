"""The colours of every picture, named for what they mean. Blue and orange stay apart for colour-blind eyes."""

from collections.abc import Mapping

from ...core.text import brief, either

Theme = Mapping[str, str]  # From the name of a colour to "#rrggbb". A name in _soft is a pale form, for filling.

FONT = "DejaVu Sans, Verdana, sans-serif"
VEIL_OPACITY = 0.5

LIGHT: Theme = {
    "paper": "#ffffff",
    "veil": "#ffffff",  # Laid over a board at VEIL_OPACITY, to fade it.
    "ink": "#1b1f24",
    "muted": "#59636e",
    "faint": "#adb6c0",
    "max": "#0b62a8",
    "max_soft": "#dcebf8",
    "min": "#b5420c",
    "min_soft": "#fde4d5",
    "chance": "#6b3fa0",
    "chance_soft": "#ece2f8",
    "rule": "#0f6f78",
    "rule_soft": "#d9f1f3",
    "player1": "#0b62a8",
    "player1_soft": "#dcebf8",
    "player2": "#b5420c",
    "player2_soft": "#fde4d5",
    "player3": "#1a7136",
    "player3_soft": "#dcf2e2",
    "player4": "#a81c7d",
    "player4_soft": "#fae0f1",
    "player5": "#725c00",
    "player5_soft": "#f4eecb",
    "player6": "#3d4654",
    "player6_soft": "#e4e7ec",
    "current": "#f2b300",  # The node and the path that the search is at.
    "current_soft": "#fdf0c2",
    "minimax": "#9aa4b1",  # The whole tree, in a picture that compares it with a pruned search.
    "minimax_soft": "#e6e9ed",
    "alphabeta": "#5b21b6",  # The part of the tree that a pruned search enters.
    "good": "#1a7136",
    "bad": "#c01c28",
    # The rest are for boards and pieces.
    "black": "#16181c",
    "white": "#ffffff",
    "felt": "#3f9466",
    "wood": "#ecd3a5",
    "wall": "#33438f",
    "gold": "#f2b300",
    "legal": "#c2185b",
}

DARK: Theme = {
    **LIGHT,
    "paper": "#15181c",
    "veil": "#15181c",
    "ink": "#eceff3",
    "muted": "#a6b0bb",
    "faint": "#505963",
    "max": "#6db8f7",
    "max_soft": "#16324b",
    "min": "#ff9f6b",
    "min_soft": "#472514",
    "chance": "#c6a4f5",
    "chance_soft": "#33244a",
    "rule": "#5fd3dd",
    "rule_soft": "#0f353a",
    "player1": "#6db8f7",
    "player1_soft": "#16324b",
    "player2": "#ff9f6b",
    "player2_soft": "#472514",
    "player3": "#63d487",
    "player3_soft": "#143520",
    "player4": "#f793d6",
    "player4_soft": "#451b37",
    "player5": "#dcc65a",
    "player5_soft": "#38300c",
    "player6": "#c3cbd8",
    "player6_soft": "#2b313b",
    "current_soft": "#453807",
    "minimax": "#626d7b",
    "minimax_soft": "#2a3038",
    "alphabeta": "#c4a7ff",
    "good": "#63d487",
    "bad": "#ff8b8b",
    "wood": "#5c4829",
    "wall": "#5568c4",
}

# Black, white and greys: whatever matters is also told by a shape or a line.
PRINT: Theme = {
    **dict.fromkeys(LIGHT, "#000000"),
    **dict.fromkeys(("paper", "veil", "white", *(name for name in LIGHT if name.endswith("_soft"))), "#ffffff"),
    **dict.fromkeys(("current_soft", "minimax_soft", "wood"), "#eeeeee"),
    **dict.fromkeys(("faint", "current", "gold", "minimax"), "#a8a8a8"),
    **dict.fromkeys(("muted", "wall"), "#555555"),
    "felt": "#cccccc",
}

THEMES: Mapping[str, Theme] = {"light": LIGHT, "dark": DARK, "print": PRINT}


def theme_named(name: str) -> Theme:
    """The theme called "light", "dark" or "print", which is black and white."""
    if name not in THEMES:
        raise ValueError(f"theme must be {either(THEMES)}, not {brief(name)}.")
    return THEMES[name]
