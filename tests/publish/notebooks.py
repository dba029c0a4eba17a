"""Notebooks for the tests, with outputs as Jupyter would have stored them."""

import io
import re
from base64 import b64decode, b64encode

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from PIL import Image

import ttt_viz as tv
from ttt_viz.cli import main

TEXTBOOK = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]
DRAWING = re.compile(r'<img [^>]*src="data:image/svg\+xml;base64,(.*?)"')
SENTENCE = "MAX takes the largest value among its children, and MIN takes the smallest. "


def text(source, slide_type=None, **fields):
    return new_markdown_cell(source, metadata={"slideshow": {"slide_type": slide_type}} if slide_type else {}, **fields)


def prose(source, **metadata):
    return new_markdown_cell(source, metadata=metadata)


def code(source, *outputs, slide_type=None, **metadata):
    """An output is a mime bundle, something with HTML of its own, or text that was printed."""

    def stored(output):
        if isinstance(output, str):
            return new_output("stream", name="stdout", text=output)
        if not isinstance(output, dict):
            output = {"text/html": output._repr_html_(), "text/plain": repr(output)}
        return output if "output_type" in output else new_output("display_data", data=output)

    metadata |= {"slideshow": {"slide_type": slide_type}} if slide_type else {}
    return new_code_cell(source, outputs=list(map(stored, outputs)), execution_count=1, metadata=metadata)


def png(width, height):
    stream = io.BytesIO()
    Image.new("RGB", (width, height), "teal").save(stream, "png")
    return b64encode(stream.getvalue()).decode()


def save(folder, cells, name="talk", **metadata):
    file = folder / f"{name}.ipynb"
    nbformat.write(new_notebook(cells=cells, metadata=metadata), file)
    return file


def build(folder, cells, *options, **metadata):
    """The deck for these cells, made by the command."""
    deck = folder / "talk.html"
    assert main(["slides", str(save(folder, cells, **metadata)), "-o", str(deck), *options]) == 0
    return deck


def text_shown(output):
    """What is printed, and what is written in a picture."""
    if "data" not in output:
        return output.text
    drawings = [b64decode(data).decode() for data in DRAWING.findall(output.data.get("text/html", ""))]
    return " ".join([output.data["text/plain"], *re.findall(r">([^<]*)</text>", "".join(drawings))])


def table(rows, columns):
    lines = [[f"column{c}" for c in range(columns)], ["---"] * columns]
    lines += [[f"r{r}c{c}" for c in range(columns)] for r in range(rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def awkward():
    """A lecturer's notebook with no slide metadata, and too much of everything."""
    functions = "\n\n".join(f"def f{n}(state):\n    # Twice.\n    return 2 * state + {n}, 'done'" for n in range(14))
    error = new_output("error", ename="ValueError", evalue="depth must be <b>positive</b>", traceback=["\x1b[31m-"])
    return [
        text("# Games & search\n\nA lecture, with $\\alpha \\le \\beta$."),
        text(
            "## Maths\n$$V(s) = \\begin{cases} U(s) & \\text{if } s \\text{ is terminal} \\\\ "
            "\\max_{a} V(s') & \\text{otherwise} \\end{cases}$$\n\n"
            "\\begin{align} a &= \\sum_{i=1}^n p_i v_i \\\\ b &= \\frac{1}{2}\\sqrt{b^d} \\end{align}\n\n"
            "$$" + " + ".join(f"w_{{{n}}} f_{{{n}}}(s)" for n in range(12)) + "$$"
        ),
        text("## Prose\n" + SENTENCE * 30),
        text("## List\n" + "\n".join(f"{n}. item{n}: {SENTENCE}" for n in range(1, 19))),
        text("## Tall table\n" + table(30, 3)),
        text("## Wide table\n" + table(3, 10)),
        text("## Question\nWhich move?\n\n<details><summary>Answer</summary>\n\nThe **first**, $v=3$.\n\n</details>"),
        text("## Long answer\n<details><summary>Answer</summary>\n\n" + f"{SENTENCE * 4}\n\n" * 6 + "</details>"),
        text("## Long code"),
        code(functions + "\nx = [" + "1000, " * 40 + "]", "".join(f"line {n}\n" for n in range(500))),
        text("## Errors"),
        code("search(-1)", "\x1b[32mgreen\x1b[0m 1%\r100%\n", new_output("stream", name="stderr", text="Mind"), error),
        text("## Pictures\n![a](attachment:a%20b.png)", attachments={"a b.png": {"image/png": png(3000, 2000)}}),
        code("plot()", {"image/png": png(640, 480)}, {"image/png": png(200, 2000)}),
        text('## Remote\n![A robot](https://example.org/a.png)\n\n<script src="https://example.org/a.js"></script>'),
        code("chart", {"text/html": '<div></div><script src="https://example.org/plot.js"></script>'}),
        text("## A fixed size"),
        code("box", {"text/html": '<div style="width:2000px;height:1500px;background:teal"></div>'}),
        text("## A player\nWhich leaves does alpha-beta never see?"),
        code(f"tv.alphabeta({TEXTBOOK})", tv.alphabeta(TEXTBOOK)),
        text("## Two players\n" + SENTENCE * 3),
        code("tv.minimax(tree)", tv.minimax(TEXTBOOK), tv.compare(tv.minimax(TEXTBOOK), tv.alphabeta(TEXTBOOK))),
    ]
