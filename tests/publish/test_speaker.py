"""A lecturer who looks at the speaker's window, while the class looks at the projector's."""

import pytest
from playwright.sync_api import expect

import ttt_viz as tv
from tests.publish.checks import PROJECTOR, open_deck
from tests.publish.notebooks import TEXTBOOK, build, code, text
from tests.publish.test_clicker import LONG, hold, last

QUESTION = "<details><summary>Why?</summary>Because.</details>\n\n<details><summary>How?</summary>So.</details>"
HEADING = "section.present > .content > :first-child"
FRAME = "section.present > .content iframe"
MIDDLE = "(e) => { const box = e.getBoundingClientRect(); return [box.x + box.width / 2, box.y + box.height / 2] }"
OUTSIDE_THE_FRAME = """(frame, [x, y]) => {
  const box = frame.getBoundingClientRect(), scale = box.width / frame.offsetWidth;
  return [box.x + x * scale, box.y + y * scale];
}"""
# A page as the first release made them: it tells only its position, and knows nothing of views.
OLD_PLAYER = """<output>0</output><script>
  const shown = document.querySelector("output");
  const report = (reply) => parent.postMessage({ ttt: "state", position: +shown.value, last: 9, reply }, "*");
  onmessage = ({ data: { id, move } }) => {
    shown.value = typeof move === "number" ? move : +shown.value + (move === "next") - (move === "previous");
    report(id);
  };
  report();
</script>"""


class Room:
    """The two windows. `decks` are the projector's and the speaker's preview, and `players` are those in them."""

    def __init__(self, projector):
        self.projector = projector
        with projector.expect_popup() as opened:
            projector.keyboard.press("s")
        self.speaker = opened.value
        self.preview = self.speaker.frame_locator("#current-slide iframe")
        self.preview.locator("body.ready").wait_for(state="attached")
        self.decks = projector, self.preview
        self.players = [deck.frame_locator(FRAME) for deck in self.decks]

    def click(self, target):
        """Click on something in the preview. Playwright's own click does not allow for a frame that is scaled."""
        target.wait_for()
        element = target.element_handle()
        frame = element.owner_frame()
        x, y = element.evaluate(MIDDLE)
        while frame.parent_frame:
            x, y = frame.frame_element().evaluate(OUTSIDE_THE_FRAME, [x, y])
            frame = frame.parent_frame
        self.speaker.mouse.click(x, y)

    def shows_slide(self, heading):
        for deck in self.decks:
            expect(deck.locator(HEADING)).to_have_text(heading, timeout=20_000)

    def shows_step(self, step, players=None):
        for player in players or self.players:
            expect(player.get_by_role("slider", name="Step")).to_have_value(str(step), timeout=20_000)

    def shows(self, selector, count=1):
        for player in self.players:
            expect(player.locator(selector).filter(visible=True)).to_have_count(count, timeout=20_000)


@pytest.fixture
def room(new_page, tmp_path):
    """Open both windows on a deck of these cells."""
    return lambda *cells: Room(open_deck(new_page, build(tmp_path, list(cells)), **PROJECTOR))


def test_the_clicker_does_the_same_wherever_the_focus_is(room):
    room = room(text("## Search"), code("", LONG), *[text(f"## Slide {n}") for n in range(9)])
    speaker = room.speaker
    focuses = [
        lambda: speaker.click(".speaker-controls-time"),
        lambda: speaker.focus("select"),
        lambda: speaker.click("#upcoming-slide", force=True),
        lambda: room.click(room.preview.locator(HEADING)),
        lambda: room.players[1].locator(".ttt").focus(),
    ]
    room.shows_step(0)
    for focus in focuses:
        focus()
        hold(speaker, "PageDown")
        room.shows_step(last(LONG))
        speaker.keyboard.press("b")
        expect(room.projector.locator(".reveal.paused")).to_have_count(1)
        speaker.keyboard.press("PageDown")
        expect(room.projector.locator(".reveal.paused")).to_have_count(0)
        speaker.keyboard.press("PageUp")
        room.shows_step(0)
        room.shows_slide("Search")
    assert speaker.input_value("select") == "default"


def test_no_press_is_lost_and_answers_open_for_the_class(room):
    room = room(*[text(f"## Slide {n}") for n in range(6)], text(f"## Question\n{QUESTION}"))
    for _ in range(6):
        room.speaker.keyboard.press("PageDown")
        room.speaker.wait_for_timeout(120)  # About the time for which reveal.js holds its own messages back.
    room.shows_slide("Question")
    room.click(room.preview.locator("summary", has_text="How?"))
    expect(room.projector.locator("details[open] > summary")).to_have_text(["How?"])
    room.projector.locator("summary", has_text="Why?").click()
    expect(room.preview.locator("details[open] > summary")).to_have_text(["Why?", "How?"])


def test_the_previews_are_the_projectors_picture_made_smaller(room):
    room = room(text("## One"), text("## Two"))
    room.speaker.set_viewport_size({"width": 900, "height": 600})
    for width, height in [(1024, 768), (1280, 720)]:
        room.projector.set_viewport_size({"width": width, "height": height})
        for box in map(room.speaker.locator, ("#current-slide", "#upcoming-slide")):
            preview = box.locator("iframe").element_handle()
            preview.content_frame().wait_for_function(f"() => innerWidth === {width} && innerHeight === {height}")
            assert all(preview.bounding_box()[side] <= box.bounding_box()[side] for side in ("width", "height"))
    room.speaker.select_option("select", "notes-only")
    room.speaker.keyboard.press("PageDown")
    room.shows_slide("Two")


def test_a_view_that_is_opened_in_one_window_opens_in_the_other(room):
    match = tv.match(tv.TicTacToe(), {"depth": 1}, {"depth": 1}, games=2)
    large = tv.alphabeta(tv.TicTacToe("X../.O./..."))
    room = room(text("## Map"), code("", large), text("## Tree"), code("", LONG), text("## Film"), code("", match))
    projectors, speakers = room.players
    room.click(speakers.get_by_role("button", name="Last step"))
    room.click(speakers.get_by_role("button", name="Tree", exact=True))
    room.shows(".folded-view")
    projectors.get_by_role("button", name="Map").click()
    room.shows(".map-view")
    room.click(speakers.locator(".target").first)
    room.shows(".headline:has-text('After')")
    room.projector.reload()
    room.shows(".headline:has-text('After')")

    room.speaker.keyboard.press("ArrowDown")
    room.shows_slide("Tree")
    speakers.locator(".ttt").focus()
    if not speakers.locator(".tree-view").count():
        room.speaker.keyboard.press("v")
    room.shows(".tree-view")
    room.speaker.keyboard.press("+")
    room.shows(".picture[data-cropped]")
    view = speakers.locator(".tree-view .picture").get_attribute("viewBox")
    expect(projectors.locator(".tree-view .picture")).to_have_attribute("viewBox", view)

    room.speaker.keyboard.press("ArrowDown")
    room.shows_slide("Film")
    speakers.get_by_label("Game", exact=True).select_option(index=1)
    expect(projectors.get_by_label("Game", exact=True)).to_have_js_property("selectedIndex", 1)


def test_what_an_exercise_reveals_is_revealed_to_the_class(room):
    predict, exam = tv.practice(TEXTBOOK, mode="predict"), tv.practice(TEXTBOOK)
    room = room(text("## Predict"), code("", predict), text("## Exam"), code("", exam))
    speakers = room.players[1]
    room.click(speakers.get_by_role("button", name="Hint"))
    room.shows(".message .aside:not(:empty)")
    room.speaker.keyboard.press("PageDown")
    room.shows(".onward")

    room.speaker.keyboard.press("ArrowDown")
    room.shows_slide("Exam")
    speakers.get_by_role("textbox").first.fill("7")
    room.click(speakers.get_by_role("button", name="Check"))
    room.shows(".message .wrong")
    room.click(speakers.get_by_role("button", name="Replay", exact=True))
    speakers.get_by_role("slider", name="Step").fill("9")
    room.shows_step(9)


def test_the_player_of_an_earlier_release_is_kept_in_step(room):
    room = room(text("## Old"), code("", {"text/html": OLD_PLAYER}))
    for press, step in [(room.speaker.keyboard.press, "1"), (lambda key: hold(room.speaker, key), "9")]:
        press("PageDown")
        for player in room.players:
            expect(player.locator("output")).to_have_text(step)


def test_either_window_drives_and_a_reload_keeps_the_step(room):
    room = room(text("## Search"), code("", LONG), text("## After"))
    projector, speaker = room.projector, room.speaker
    for step, window, key in [(1, speaker, "PageDown"), (2, speaker, "PageDown"), (1, projector, "PageUp")]:
        window.keyboard.press(key)
        room.shows_step(step)
    projector.reload()
    room.shows_step(1)
    speaker.keyboard.press("PageDown")
    room.shows_step(2)
    address = projector.url
    projector.goto("about:blank")  # A slow reload, during which the speaker goes on.
    speaker.keyboard.press("PageDown")
    room.shows_step(3, room.players[1:])
    projector.goto(address)
    room.shows_step(3)
    hold(speaker, "PageDown")
    room.shows_step(last(LONG))
    speaker.keyboard.press("PageDown")
    room.shows_slide("After")
