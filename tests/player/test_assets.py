"""Joining the JavaScript, and the constants that it gets from Python."""

import re
from pathlib import Path

import pytest

import ttt_viz as tv
from ttt_viz.player.assets import HERE, script, style
from ttt_viz.player.constants import CONSTANTS, MESSAGES

STRINGS = {
    '"src/**/a.js and b/**/c"': "src/**/a.js and b/**/c",
    "'/** not a comment */'": "/** not a comment */",
    "`one\n    // two\n\n  three ${`${1 + 1}`}`": "one\n    // two\n\n  three 2",
    '"a \\\n   b"': "a    b",
    '"export const x"': "export const x",
    '/[/**]"[**/]/.source': '[/**]"[**/]',
}


def test_joining_alters_no_string(tmp_path, new_page):
    (tmp_path / "strings.js").write_text(f"/** Some. */\nexport const strings = [\n{', '.join(STRINGS)}];\n// The end.")
    (tmp_path / "main.js").write_text('import { strings } from "./strings.js";\nexport const all = strings;\n')
    assert new_page().evaluate(f"{script(tmp_path / 'main.js')}.all") == list(STRINGS.values())


def test_a_style_sheet_keeps_its_strings(tmp_path):
    (sheet := tmp_path / "sheet.css").write_text('p::after { content: "/* kept */"; }')
    assert '"/* kept */"' in style(sheet)


@pytest.mark.parametrize(
    ("source", "problem"),
    [("const a = `\nexport const b = 1;\n`;", "inside a string"), ("export default 1;", "cannot be joined")],
)
def test_what_might_be_joined_wrongly_is_refused(source, problem, tmp_path):
    (tmp_path / "main.js").write_text(source)
    with pytest.raises(SyntaxError, match=problem):
        script(tmp_path / "main.js")


def test_the_declared_constants_are_those_that_python_sends():
    assert set(re.findall(r"\b([A-Z_]+): ", (HERE / "js/constants.d.ts").read_text())) == set(CONSTANTS)


def test_the_messages_that_are_used_are_those_that_python_sends():
    source = "".join(path.read_text(encoding="utf-8") for path in Path(tv.__file__).parent.rglob("*.js"))
    assert set(re.findall(r"MESSAGES\.(\w+)", source)) == set(MESSAGES)
    assert set(re.findall(r"WORDS\.(\w+)", source)) <= set(CONSTANTS["WORDS"])
