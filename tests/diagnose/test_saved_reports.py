"""A report keeps its headings, its lists and its lines of code wherever it is shown."""

import json
from xml.etree import ElementTree

import pytest
from pptx import Presentation

import ttt_viz as tv
from ttt_viz.diagnose.report import Report, headed_list
from ttt_viz.view.draw.explanation import Paragraph

CODE = ["Line 7: if a < b and '<img src=x>':  # " + "long " * 20 + "remark", "            return best"]


@pytest.fixture
def report():
    paragraphs = [
        "First.",
        Paragraph("block", "\n".join(CODE)),
        *headed_list("Title", (f"entry {n}" for n in range(40))),
    ]
    return Report("wrong value", None, "", paragraphs, replay=lambda: (tv.alphabeta([[3, 5], [2, 9]]), 2))


def test_the_verdict_has_a_line_of_its_own():
    assert repr(Report(None, None, "", ["All is well."])).splitlines()[1:] == ["All is well."]


def test_a_picture_has_whole_lines_of_code(report, tmp_path):
    report.save(file := tmp_path / "a.svg")
    texts = [each for each in ElementTree.parse(file).iter() if each.tag.endswith("text")]
    assert [each.text for each in texts if "monospace" in each.get("font-family", "")] == CODE
    assert "Title" in [each.text for each in texts if each.get("font-weight")]


def test_slides_begin_with_the_words(report, tmp_path):
    report.save(file := tmp_path / "a.pptx", steps=[1])
    words, step = Presentation(file).slides
    assert "entry 39" in words.element.xml and "entry 39" not in step.element.xml


def test_a_file_keeps_the_words_and_one_with_only_a_headline_opens(report, tmp_path):
    report.save(file := tmp_path / "a.json")
    assert report._repr_html_().partition("</ul>")[0] in tv.load(file)._repr_html_()
    saved = json.loads(file.read_bytes())
    del saved["show"]["explanation"]
    file.write_text(json.dumps(saved))
    tv.load(file).save(page := tmp_path / "a.html")
    assert saved["show"]["headline"] in page.read_text(encoding="utf-8")


@pytest.mark.parametrize(("width", "height"), [(390, 844), (1024, 768)])
def test_a_long_report_leaves_room_for_the_tree(report, open_saved, width, height):
    page = open_saved(report, viewport={"width": width, "height": height})
    assert page.get_by_role("heading", name="Title").count() == 1
    assert page.locator(".report li").count() == 40
    assert page.locator(".report pre").text_content().splitlines() == CODE
    assert page.locator(".report pre").evaluate("code => code.scrollWidth <= code.clientWidth")
    player = page.locator(".ttt").bounding_box()
    assert player["height"] == height and player["width"] > 0.6 * width
