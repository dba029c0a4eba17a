"""Open a deck, and find what does not fit. `new_page` fails the test on any request or console error."""

import pytest

SIZES = ({"width": 1280, "height": 720}, {"width": 1024, "height": 768})
PROJECTOR = {"viewport": SIZES[1], "reduced_motion": "reduce"}
PHONE = {"viewport": {"width": 390, "height": 844}, "reduced_motion": "reduce", "has_touch": True, "is_mobile": True}

# A test with this mark runs on a sample by default, and on everything with `-m slow`.
sample_or_all = pytest.mark.parametrize(
    "thorough", [pytest.param(False, id="sample"), pytest.param(True, id="all", marks=pytest.mark.slow)]
)

# Every slide, with its fragments shown and its answers open. Text is measured itself, not by the box around it.
# So is the writing in a drawing. A heading may run across both columns.
SURVEY = """() => Reveal.getSlides().map((slide, at) => {
  const { h, v } = Reveal.getIndices(slide);
  Reveal.slide(h, v, slide.querySelectorAll(".fragment").length);
  const content = slide.querySelector(".content");
  const walker = document.createTreeWalker(slide, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
  const outside = [];
  let smallest = Infinity;
  while (walker.nextNode()) {
    const node = walker.currentNode, range = new Range(), parent = node.parentElement;
    const isText = node instanceof Text;
    const column = parent.closest(".content");
    if (!column || (isText ? !node.data.trim() : parent.closest("svg"))) continue;
    const room = column.getBoundingClientRect().toJSON();
    if ((isText ? parent : node).closest(".content > :is(h1, h2, h3):first-child")) room.right = innerWidth - 8;
    range.selectNode(node);
    const box = (isText ? range : node).getBoundingClientRect();
    if (!box.width || !box.height) continue;
    const beyond = Math.max(room.left - box.left, room.top - box.top, box.right - room.right, box.bottom - room.bottom);
    if (beyond > 8 || box.right > innerWidth || box.bottom > innerHeight) {
      outside.push(`${node.nodeName} ${node.textContent.slice(0, 40)}`);
    }
    if (node.matches?.(".picture > [src^='data:image/svg']")) {
      const sizes = [...atob(node.src.split(",")[1]).matchAll(/font-size="([\\d.]+)"/g)].map((found) => found[1]);
      const scale = Math.min(box.width / node.naturalWidth, box.height / node.naturalHeight);
      smallest = Math.min(smallest, scale * Math.min(...sizes));
    }
    if (isText && !parent.closest("math, svg, sub, sup")) {
      smallest = Math.min(smallest, parseFloat(getComputedStyle(parent).fontSize) * parent.currentCSSZoom);
    }
  }
  const blank = !content.innerText.trim() && !slide.querySelector("img, iframe, svg, video");
  return { number: at + 1, text: content.innerText, outside, blank, smallest: Math.min(smallest, 99) };
})"""


def open_deck(new_page, file, **options):
    page = new_page(**options)
    page.goto(file.as_uri())
    page.wait_for_selector("body.ready", state="attached")
    return page


def check_deck(page, *, smallest=14, start_players=True):
    """Visit every slide at both sizes. Fail on overflow, a blank slide, type under `smallest` px, or a dead player.

    Without `start_players`, the frames that have not started stay empty, which is much quicker.
    """
    if not start_players:
        page.evaluate("for (const frame of document.querySelectorAll('iframe')) delete frame.dataset.page")
    for size in SIZES:
        page.set_viewport_size(size)
        page.evaluate("dispatchEvent(new Event('resize'))")
        slides = page.evaluate(SURVEY)
        faults = [slide for slide in slides if slide["outside"] or slide["blank"] or slide["smallest"] < smallest]
        assert not faults, f"at {size}: {faults}"
    for frame in page.locator(".content .ttt-viz > img + iframe").all() if start_players else ():
        frame.content_frame.locator(".ttt").first.wait_for(state="attached")
    page.set_viewport_size(SIZES[0])
    return slides


def go_to(page, selector, index=0):
    """Show the slide that holds an element, up to the fragment that brings it."""
    page.evaluate(
        """([selector, index]) => {
          const element = document.querySelectorAll(`.content ${selector}`)[index];
          const { h, v } = Reveal.getIndices(element.closest("section"));
          const fragment = element.closest("details")?.querySelector(".opens") ?? element.closest(".fragment");
          Reveal.slide(h, v, Number(fragment?.dataset.fragmentIndex ?? -1));
        }""",
        [selector, index],
    )


def settle(page):
    """Wait until every press so far has had its effect, including one that a frame has yet to pass out."""
    # Messages keep their order, so once each frame has echoed one, its keys have arrived.
    for frame in page.query_selector_all("section.present > .content iframe[srcdoc]"):
        page.evaluate("() => { echo = new Promise((done) => (onmessage = ({ data }) => data === 'echo' && done())) }")
        frame.content_frame().evaluate("parent.postMessage('echo', '*')")
        page.evaluate("echo")
    page.wait_for_selector("body:not([aria-busy=true])", state="attached")


def step_of(page):
    """The position of the first player on this slide."""
    frame = page.frame_locator("section.present > .content iframe").first
    return int(frame.get_by_role("slider", name="Step").input_value())
