"""Pages carry the whole licence of each program in them, under the version that they really hold."""

import re
import shutil
import subprocess
from importlib.metadata import distribution

import pytest
from bs4 import BeautifulSoup, Comment

from tests.publish.notebooks import build, text
from ttt_viz.publish import licences
from ttt_viz.publish.live.download import PYODIDE, VIZ, cache_folder, fetch
from ttt_viz.publish.pages import playground

# From each licence: whose it is, or a clause that only it has, and then words from near its end.
OF_DECK = {
    "reveal.js": ("Hakim El Hattab", "OTHER DEALINGS IN THE SOFTWARE"),
    "fitty": ("Rik Schennink", "OTHER DEALINGS IN THE SOFTWARE"),
    "marked": ("Christopher Jeffrey", "John Gruber", "possibility of such damage"),
}
OF_RUNTIME = {
    "traitlets": ("IPython Development Team", "POSSIBILITY OF SUCH DAMAGE"),
    "Pyodide": ("Mozilla Public License Version 2.0", "3.2. Distribution of Executable Form", "Exhibit B"),
    "stackframe": ("Eric Wendelin", "OTHER DEALINGS IN THE SOFTWARE"),
    "Python": ("PYTHON SOFTWARE FOUNDATION LICENSE VERSION 2", "BEOPEN.COM", "CNRI", "Stichting Mathematisch Centrum"),
    "Software in Python": ("Makoto Matsumoto", "Lucent", "Stefan Krah", "Daan Leijen", "UNICODE LICENSE V3"),
    "HACL": ("INRIA, CMU and Microsoft", "OTHER DEALINGS IN THE SOFTWARE"),
    "libffi": ("Anthony Green", "OTHER DEALINGS IN THE SOFTWARE"),
    "zlib": ("Jean-loup Gailly", "This notice may not be removed or altered"),
    "bzip2": ("1996-2010 Julian R Seward", "version 1.0.6 of 6 September 2010"),
    "Zstandard": ("Meta Platforms", "POSSIBILITY OF SUCH DAMAGE"),
    "Viz.js": ("Michael Daines", "OTHER DEALINGS IN THE SOFTWARE"),
    "Graphviz": ("Eclipse Public License - v 2.0", "4. COMMERCIAL DISTRIBUTION", "Exhibit A"),
    "ColorBrewer": ("Mark Harrower", "limitations under the License"),
    "Expat": ("Thai Open Source Software Center", "OTHER DEALINGS IN THE SOFTWARE"),
    "Emscripten": ("University of Illinois/NCSA", "Joyent"),
    "musl": ("Rich Felker", "Sun Microsystems", "omit the copyright notice"),
    "MiniLZ4": ("Pierre Curto", "OTHER DEALINGS IN THE SOFTWARE"),
    "LLVM": ("END OF TERMS AND CONDITIONS", "LLVM Exceptions to the Apache 2.0 License"),
}
REPORT_VERSIONS = """
const [pyodide, viz] = await Promise.all(process.argv.slice(1).map((address) => import(address)));
const python = await pyodide.loadPyodide();
console.log(`Pyodide ${python.version}\\nGraphviz ${viz.graphvizVersion}`);
python.runPython(`
import _decimal, _sqlite3, _zstd, platform, pyexpat, sys, zlib
print("Python", platform.python_version())
print("Emscripten %d.%d.%d" % sys._emscripten_info.emscripten_version)
print("Expat %d.%d.%d" % pyexpat.version_info)
print("libmpdec", _decimal.__libmpdec_version__)
print("SQLite", _sqlite3.sqlite_version)
print("Zstandard", _zstd.zstd_version)
print("zlib", zlib.ZLIB_VERSION)
`);
"""


def check(notices, clauses):
    _, *pieces = re.split(r"^==== (\w.*) ====$", notices, flags=re.MULTILINE)
    sections = dict(zip(pieces[::2], pieces[1::2], strict=True))
    for name, wanted in clauses.items():
        section = " ".join(next(words for title, words in sections.items() if title.startswith(name)).split())
        assert [clause for clause in wanted if clause not in section] == [], name


def test_a_deck_has_the_licences_of_reveal_and_of_what_that_bundles(tmp_path):
    deck = BeautifulSoup(build(tmp_path, [text("# A")]).read_text("utf-8"), "html.parser")
    check("".join(deck(string=lambda node: isinstance(node, Comment))), OF_DECK)


def test_the_playground_shows_the_runtimes_licences_and_the_runtime_carries_them():
    page = BeautifulSoup(playground(), "html.parser")
    shown = page.select_one("#about pre").get_text()
    check(shown, OF_RUNTIME)
    comment = page("script")[-1].string.partition("window.tttRuntime")[0]
    assert all(line.startswith("//") for line in comment.splitlines())
    assert shown in re.sub(r"(?m)^// ?", "", comment)


def test_each_copy_is_used_whole():
    notices = licences.of_deck("") + licences.of_runtime()
    assert [file.name for file in licences.HERE.glob("*.txt") if file.read_text("utf-8") not in notices] == []
    assert not re.search("--!?>|<!--|</script", notices, re.IGNORECASE)  # These would end the comment that they are in.


def test_graphvizs_licence_is_as_another_package_has_it():
    pytest.importorskip("pygraphviz")
    theirs = next(file for file in distribution("pygraphviz").files if file.name == "LICENSE.graphviz")
    assert theirs.read_text("utf-8") in licences.of_runtime()


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
def test_the_versions_are_those_that_the_runtime_reports(tmp_path):
    files = fetch()
    (tmp_path / "viz.mjs").write_bytes(files["viz.js"])
    modules = [(cache_folder() / PYODIDE / "pyodide.mjs").as_uri(), (tmp_path / "viz.mjs").as_uri()]
    command = ["node", "--input-type=module", "-e", REPORT_VERSIONS, *modules]
    reported = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    reported.append(f"Viz.js {VIZ.rpartition('@')[2]}")
    titles = " ".join(part.title for part in licences.IN_RUNTIME) + " "
    assert len(reported) == 10
    assert [version for version in reported if not re.search(f"{re.escape(version)}[ ,]", titles)] == []
