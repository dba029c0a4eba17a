"""Scenes as a LaTeX document that pdflatex compiles: one TikZ picture, or a Beamer frame of overlays."""

import unicodedata

from ...core.board import Shape
from .scene import CodeShape, Scene
from .style import recoloured
from .svg import BASELINE, colour
from .theme import VEIL_OPACITY, Theme

_SPECIAL = {
    **{character: "\\" + character for character in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    '"': r"\textquotedbl{}",
    "'": r"\textquotesingle{}",
    "`": r"\textasciigrave{}",
    "-": "-{}",  # The braces keep -- and ,, from becoming ligatures.
    ",": ",{}",
    " ": r"\ ",
    "…": r"\dots{}",
    "·": r"\textperiodcentered{}",
}
_MATH = {
    "≥": r"\geq",
    "≤": r"\leq",
    "≈": r"\approx",
    "≠": r"\neq",
    "∞": r"\infty",
    "−": "-",
    "×": r"\times",
    "→": r"\rightarrow",
    "←": r"\leftarrow",
    "↑": r"\uparrow",
    "↓": r"\downarrow",
}
_GREEK = "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ"
_NOT_IN_T1 = "ĦħĸĿŀŉŦŧſ"  # The Latin letters that the font encoding lacks.
_WIDEST = 1000  # Points. TeX's arithmetic overflows on very large pictures.


def as_tex(text: str) -> str:
    """`text` as TeX that prints it. A character that pdflatex has no glyph for prints as its code point."""
    return "".join(map(_character, unicodedata.normalize("NFC", text)))


def _character(character: str) -> str:
    if character in _SPECIAL:
        return _SPECIAL[character]
    if character in _MATH:
        return f"${_MATH[character]}$"
    if character in _GREEK:
        name = unicodedata.name(character).split()[-1].lower().replace("lamda", "lambda")
        return f"$\\{name.title() if character.isupper() else name}$"
    latin = character < "\u0180" and character.isprintable() and character not in _NOT_IN_T1
    return character if latin or character in "–—‘’“”€" else f"[U+{ord(character):04X}]"


def to_tikz(scenes: list[Scene], theme: Theme, overlays: bool, transparent: bool = False) -> str:
    """A document of the first scene or, with `overlays`, a Beamer frame that steps through all the scenes.

    The tikzpicture defines its own colours, so it can be copied into another document.
    """
    width, height, theme = scenes[0].width, scenes[0].height, recoloured(theme, scenes[0].style)
    paper = "" if transparent else f"fill={_tex_colour('paper')}, "
    scale = min(1, _WIDEST / max(width, height))
    lines = [[_command(shape.placed(0, 0, scale)) for shape in scene.shapes] for scene in scenes]
    used = {name for scene in scenes for shape in scene.shapes for name in (shape.fill, shape.stroke) if name}
    width, height = width * scale, height * scale
    picture = [
        r"\begin{tikzpicture}[x=1pt, y=-1pt, line join=round, line cap=round, inner sep=0pt]",
        *(_definition(name, theme) for name in sorted(used | {"paper"})),
        rf"\path[{paper}use as bounding box] (0,0) rectangle ({width:.1f},{height:.1f});",
        *(_overlaid(lines) if overlays else lines[0]),
        r"\end{tikzpicture}%",
    ]
    packages = [r"\usepackage[T1]{fontenc}", r"\usepackage{lmodern}", r"\usepackage{tikz}"]
    if overlays:
        fit = rf"\pgfmathsetmacro\tvscale{{min(\textwidth / {width:.0f}, 0.92 * \textheight / {height:.0f}) - 0.002}}"
        head = [r"\documentclass[aspectratio=169]{beamer}", r"\setbeamertemplate{navigation symbols}{}"]
        body = [r"\begin{frame}\centering", fit, r"\scalebox{\tvscale}{%", *picture, "}", r"\end{frame}"]
    else:
        page = f"paperwidth={width + 1:.0f}pt, paperheight={height + 2:.0f}pt, margin=0pt"
        head = [r"\documentclass{article}", rf"\usepackage[{page}]{{geometry}}", r"\pagestyle{empty}"]
        body = [r"\noindent", *picture]
    return "\n".join([*head, *packages, r"\begin{document}", *body, r"\end{document}", ""])


def _overlaid(frames: list[list[str]]) -> list[str]:
    """Each step's commands under its own overlay number. Those that open every step are written once."""
    shared = 0
    while all(len(frame) > shared and frame[shared] == frames[0][shared] for frame in frames):
        shared += 1
    return frames[0][:shared] + [
        line for n, frame in enumerate(frames, 1) for line in (rf"\only<{n}>{{", *frame[shared:], "}")
    ]


def _tex_colour(name: str) -> str:
    """What one of the theme's colours is called in the document."""
    return "tv" + name.replace("_", "")


def _definition(name: str, theme: Theme) -> str:
    digits = colour(theme, name).removeprefix("#").upper()
    return rf"\definecolor{{{_tex_colour(name)}}}{{HTML}}{{{digits}}}"


def _command(shape: Shape) -> str:
    points = [f"({x:.1f},{y:.1f})" for x, y in shape.points]
    if shape.form == "text":
        x, y = shape.points[0]
        anchor = {"start": "base west", "middle": "base", "end": "base east"}[shape.anchor]
        font = rf"\fontsize{{{shape.size:.1f}}}{{{shape.size:.1f}}}"
        font += r"\ttfamily" if isinstance(shape, CodeShape) else r"\sffamily"
        if shape.bold:
            font += r"\bfseries\boldmath"
        style = f"anchor={anchor}, text={_tex_colour(shape.fill or 'ink')}, font={font}"
        return rf"\node[{style}] at ({x:.1f},{y + shape.size * BASELINE:.1f}) {{{as_tex(shape.text)}}};"
    options = {
        f"fill={_tex_colour(shape.fill or '')}": shape.fill,
        f"fill opacity={VEIL_OPACITY}": shape.fill == "veil",
        f"draw={_tex_colour(shape.stroke or '')}, line width={shape.width:.2f}pt": shape.stroke,
        "dash pattern=on 5pt off 5pt": shape.dashed,
        f"rounded corners={shape.size:.1f}pt": shape.form == "rect" and shape.size,
    }
    path = {
        "rect": " rectangle ".join(points),
        "circle": f"{points[0]} circle[radius={shape.size:.1f}pt]",
        "line": " -- ".join(points),
        "polygon": " -- ".join([*points, "cycle"]),
    }[shape.form]
    return rf"\path[{', '.join(option for option, wanted in options.items() if wanted)}] {path};"
