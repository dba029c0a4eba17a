"""What a notebook keeps of a widget, for the day when its kernel is gone."""

import re
import zlib

VIEW = "application/vnd.jupyter.widget-view+json"  # The MIME type of a widget's output.
SPARE = "ttt_viz_spare_picture"  # A key in the metadata of the output that `spare` makes.
FINGERPRINT = "ttt_viz_fingerprint"  # A key in the metadata of the widget's own output.
RUN_THE_CELL = re.compile(r'<p class="ttt-run"[^>]*>[^<]*</p>')  # It matches what `run_the_cell` writes.

# An output of JupyterLab's whose widget could not be found: it has the class of a widget, and only text inside.
_LOST = ".jp-OutputArea-child:has(>.jupyter-widgets):not(:has(>.jupyter-widgets>*))"


def fingerprint(position: str) -> int:
    """A checksum of a position's text, by which a live page can tell that it has made the notebook's widget again.

    It leaves out what differs between interpreters anyway: addresses, and the order in which a set is written.
    """
    without_addresses = re.sub(r"0x\w+", "", position)
    with_sets_sorted = re.sub(r"\{.*\}?", lambda braces: "".join(sorted(braces[0])), without_addresses)
    return zlib.crc32(with_sets_sorted.encode(errors="replace"))


def run_the_cell(purpose: str) -> str:
    """The line under a widget's picture. On a new kernel its cell alone would fail, since nothing is imported yet."""
    advice = f"Run the notebook from the top {purpose}. In JupyterLab, choose Run → Run All Cells."
    return f'<p class="ttt-run" style="opacity:0.8">{advice}</p>'


def spare(picture: str) -> str:
    """HTML for a second output, after a widget's own.

    For a widget that it cannot find, JupyterLab shows an error, and none of the output's other forms. This output is
    hidden, unless its rules find that error in the output before it. Then it takes the error's place.
    """
    rules = f"{_LOST}:has(+* .ttt-spare){{display:none}}{_LOST}+* .ttt-spare{{display:block!important}}"
    return f'<style>{rules}</style><div class="ttt-spare" style="display:none">{picture}</div>'
