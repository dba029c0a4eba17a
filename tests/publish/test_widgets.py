"""Widgets, run by a real kernel, in a deck that has none."""

import nbformat
from nbformat.v4 import new_code_cell, new_output

from tests.publish.checks import check_deck, go_to, open_deck, settle, step_of
from tests.publish.notebooks import TEXTBOOK, build, save, text
from ttt_viz.cli import main
from ttt_viz.publish.notebook import WIDGET_STATE
from ttt_viz.widgets.stills import VIEW

SOURCES = {
    "Replay": "tv.Replay(trace)",
    "Explore": f"tv.explore({TEXTBOOK})",
    "Play": "tv.play()",
    "Boxed replay": "w.VBox([w.Label('Watch'), w.IntSlider(3, description='depth'), tv.Replay(trace)])",
    "Boxed play": "w.HBox([tv.play(tv.TicTacToe('X.O/.../...'))])",
    "Interact": "_ = w.interact(lambda n, side: print(side, n * n), n=(0, 8), side=['left', 'right'])",
    "Chart": "import matplotlib.pyplot as plt\n_ = plt.plot([1, 4, 9])",
}


def test_a_replay_that_another_release_saved_is_drawn_by_the_script_saved_with_it(new_page, tmp_path):
    script = "export default { render({ model, el }) { el.append(model.get('_view').settings.payloads[0]) } };"
    state = {"_esm": script, "_view": {"settings": {"payloads": ["as it was"]}, "height": 300}}
    output = new_output("display_data", {VIEW: {"model_id": "old"}})
    file = save(tmp_path, [new_code_cell("box", outputs=[output])])
    notebook = nbformat.read(file, as_version=4)
    notebook.metadata["widgets"] = {WIDGET_STATE: {"state": {"old": {"state": state}}}}
    nbformat.write(notebook, file)
    assert main(["slides", str(file)]) == 0
    page = open_deck(new_page, tmp_path / "talk.slides.html")
    assert page.frame_locator("iframe").locator("#host:not([inert])").inner_text() == "as it was"


def test_each_widget_becomes_its_player_or_its_picture(new_page, tmp_path, capfd):
    cells = [new_code_cell(f"import ipywidgets as w, ttt_viz as tv\ntrace = tv.alphabeta({TEXTBOOK})")]
    for heading, source in SOURCES.items():
        cells += [text(f"## {heading}"), new_code_cell(source)]
    deck = build(tmp_path, cells, "--execute", "--hide-code")
    assert capfd.readouterr().err == ""

    page = open_deck(new_page, deck)
    slides = [slide["text"] for slide in check_deck(page)]
    assert [slide.splitlines()[0] for slide in slides] == list(SOURCES)
    assert "Watch depth: 3" in slides[3]
    assert slides[5].split() == ["Interact", "n:", "4", "side:", "left", "left", "16"]
    assert page.locator(".picture").count() == 2
    go_to(page, ".remedy")
    still, remedy = (
        page.locator(f"section.present > .content {each}").bounding_box() for each in ("iframe", ".remedy")
    )
    assert still["y"] + still["height"] <= remedy["y"] + 1, "The still covers the line that mentions --live."
    go_to(page, "iframe", 2)
    page.keyboard.press("PageDown")
    settle(page)
    assert step_of(page) == 1
    go_to(page, "iframe", 3)
    assert page.frame_locator("section.present > .content iframe").locator("svg").first.bounding_box()["height"] > 200
