"""Rewrite LaTeX that Jupyter's MathJax reads into the smaller LaTeX that math-core does."""

import re

# Commands that math-core lacks, in terms of those that it has.
PRELUDE = (
    r"\def\substack#1{\begin{subarray}{c}#1\end{subarray}}\def\mathbbm#1{\mathbb{#1}}\def\mathds#1{\mathbb{#1}}"
    r"\def\ensuremath#1{#1}\def\mathclap#1{#1}\def\require#1{}\def\label#1{}\def\hfill{\quad}\def\notag{}\def\nonumber{}"
    r"\def\smash#1{#1}\def\vspace#1{}\def\pmb#1{\boldsymbol{#1}}\def\dotsc{\ldots}\def\LaTeX{\text{LaTeX}}"
)
DEFINITION = re.compile(r"\\(?:(?:re)?newcommand|providecommand|DeclareMathOperator|def|let)\b")
GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}"  # Braces, up to three deep.
TEXT = r"\\(?:text(?:rm|bf|it|sf|tt|sc|normal)?|mbox|hbox)\s*+"

_NAME = r"\s*+(?:\{\s*+(\\[a-zA-Z]++)\s*+\}|(\\[a-zA-Z]++))\s*+"
_NEW_COMMAND = re.compile(rf"\\(?:re)?newcommand\*?{_NAME}(?:\[(\d)\]\s*+)?(?=\{{)")
_OPERATOR = re.compile(rf"\\DeclareMathOperator(\*?){_NAME}({GROUP})")
_MATHOP = re.compile(
    r"\\mathop\s*+\{\s*+(?:\\(?:mathrm|text|operatorname)\{([a-zA-Z\\, ]++)\}|\\rm ([a-zA-Z ]++))\s*+\}"
)
_TAG = re.compile(rf"\\tag(\*?)\s*+({GROUP}|\w)")
_TEXT = re.compile(rf"({TEXT})({GROUP})")
_MATHS_IN_TEXT = re.compile(r"(?<!\\)\$|\\[()]")
_SIZE = re.compile(r"\\(?:tiny|scriptsize|footnotesize|small|normalsize|large|Large|LARGE|huge|Huge)(?![a-zA-Z])")
_ENVIRONMENT = re.compile(r"\\(begin|end)\s*+\{(\w++)\*?\}(?:(?<=at\})\{\d\}|(?<=at\*\})\{\d\})?")
_RESPELLED = (
    (r"\\cr\b", r"\\\\"),
    (r"(\\[hv]space)\*", r"\1"),
    (r"\\textnormal\b", r"\\text"),
    (r"\\boldmath\b\s*", ""),
    (r"@\{\}", ""),
    (r"(\\(?:text)?color)\{#([0-9a-fA-F]{6})\}", r"\1[HTML]{\2}"),
)
# As in Jupyter, equations have no numbers of their own.
_ENVIRONMENTS = {
    **{name: f"{name}*" for name in ("equation", "align", "gather", "multline")},
    **dict.fromkeys(("eqnarray", "alignat", "flalign"), "align*"),
    **dict.fromkeys(("split", "alignedat"), "aligned"),
    "displaymath": "equation*",
    "smallmatrix": "matrix",
}


def simplified(latex: str, tags: dict[str, str]) -> str:
    """A formula in the LaTeX that math-core reads. As in MathJax, a definition replaces whatever had that name.

    `tags` has the tag of each label so far, and gains this formula's. A reference to any other is a ValueError.
    """

    def referred(reference: re.Match[str]) -> str:
        if reference[2] not in tags:
            raise ValueError(f"no equation above has the label {reference[2]} and a \\tag")
        return rf"\text{{({tags[reference[2]]})}}" if reference[1] else rf"\text{{{tags[reference[2]]}}}"

    for row in latex.split("\\\\"):
        tag, label = _TAG.search(row), re.search(r"\\label\{([^{}]*)\}", row)
        if tag and label:
            tags[label[1]] = tag[2].removeprefix("{").removesuffix("}")
    latex = re.sub(r"\\(eq)?ref\{([^{}]*)\}", referred, latex)
    for pattern, replacement in _RESPELLED:
        latex = re.sub(pattern, replacement, latex)
    if "{eqnarray" in latex:
        latex = re.sub(r"&([^&\n]*)&", r"&\1", latex)
    latex = _ENVIRONMENT.sub(lambda m: rf"\{m[1]}{{{_ENVIRONMENTS[m[2]]}}}" if m[2] in _ENVIRONMENTS else m[0], latex)
    latex = _NEW_COMMAND.sub(_as_def, latex)
    latex = _OPERATOR.sub(lambda m: rf"\def{m[2] or m[3]}{{\operatorname{m[1]}{m[4]}}}", latex)
    latex = _MATHOP.sub(lambda m: rf"\operatorname*{{{m[1] or m[2]}}}", latex)
    return _TEXT.sub(_text, _SIZE.sub("", _TAG.sub(_tag, latex)))


def _as_def(command: re.Match[str]) -> str:
    r"""Rewrite \newcommand{\pair}[2] as \def\pair#1#2."""
    parameters = "".join(f"#{number + 1}" for number in range(int(command[3] or 0)))
    return rf"\def{command[1] or command[2]}{parameters}"


def _tag(tag: re.Match[str]) -> str:
    r"""Rewrite \tag{5} as the text (5) beside the formula. With a star, it has no brackets."""
    words = tag[2][1:-1] if tag[2].startswith("{") else tag[2]
    return rf"\qquad\text{{{words}}}" if tag[1] else rf"\qquad\text{{({words})}}"


def _text(text: re.Match[str]) -> str:
    r"""Rewrite \text{if $p$} as \text{if }p. MathJax also lets _ and & stand for themselves in text."""
    command = r"\text" if "box" in text[1] else text[1]
    pieces = []
    for i, piece in enumerate(_MATHS_IN_TEXT.split(text[2][1:-1])):
        if i % 2:
            pieces.append(f"{{{_TEXT.sub(_text, piece)}}}")
        elif piece:
            pieces.append(command + "{" + re.sub(r"(?<!\\)(?=[_&])", r"\\", piece) + "}")
    return pieces[0] if len(pieces) == 1 else f"{{{''.join(pieces)}}}"
