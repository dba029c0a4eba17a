"""Measure a player as it is seen: the size of its writing, of its buttons, and what is cut off."""

from tests.view.player.reading import read_at

# What a caption speaks of: the current node and its caller's values, the windows, and the move just made.
SPOKEN = """.caption, .node:is(.current, .active, .finished) :is(.value, .name), .cell .upper, .window text,
  .marks:is(.path, .best) .move, .number-line b, .variables, .last-move, .score, .moves .marked"""

MEASURE = """(spoken) => {
  const player = document.querySelector(".player"), frame = player.getBoundingClientRect();
  const found = { writing: [99, ""], spoken: [99, ""], target: [99, ""], cut: [] };
  const keep = (kind, size, text) => size < found[kind][0] && (found[kind] = [Math.round(size * 10) / 10, text]);
  const seen = (element) => element.checkVisibility({ visibilityProperty: true });
  const walker = document.createTreeWalker(player, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { data, parentElement: parent } = walker.currentNode;
    const element = parent.closest("select") ?? parent;
    if (!data.trim() || parent.closest("title, .spoken") || !seen(element)) continue;
    const matrix = element.getScreenCTM?.();
    const size = parseFloat(getComputedStyle(element).fontSize) * (matrix ? Math.hypot(matrix.a, matrix.b) : 1);
    keep("writing", size, data);
    if (element.closest(spoken)) keep("spoken", size, data);
  }
  for (const control of [...player.querySelectorAll("button, select, input, summary")].filter(seen)) {
    const { width, height, left, right, bottom } = control.getBoundingClientRect();
    keep("target", Math.min(width, height), control.ariaLabel ?? control.textContent);
    if (left < frame.left || right > frame.right + 1 || bottom > frame.bottom + 1) found.cut.push(control.outerHTML);
  }
  for (const box of [...player.querySelectorAll(".caption, .listing:not([tabindex]), .header")].filter(seen))
    if (box.scrollHeight > box.clientHeight + 3 || box.scrollWidth > box.clientWidth + 1) found.cut.push(box.innerText);
  // Every node and every word of a picture is wholly in view. An exercise's sheet is dragged.
  const parts = player.querySelectorAll(".picture:not(.sheet) :is(.outline, text, .stack, .window)");
  for (const part of [...parts].filter(seen)) {
    const [a, b] = [part, part.ownerSVGElement].map((each) => each.getBoundingClientRect());
    const slack = part.tagName === "text" ? a.height / 6 : 1; // A text's box is taller than its letters.
    const isOut = a.left < b.left - 2 || a.right > b.right + 2 || a.top < b.top - slack || a.bottom > b.bottom + slack;
    if (a.width && isOut && !part.closest(".traveller")) found.cut.push(part.textContent || "a node");
  }
  for (const panel of player.querySelectorAll(".panel:has(.tree)"))
    if (!panel.querySelector(".node.current")) found.cut.push("the current node");
  return found;
}"""


def faults(frame, steps=12, *, writing, spoken=0, target=0):
    """Whatever is under these sizes in pixels, or is cut off, at steps spread over the slider."""
    slider = frame.get_by_role("slider", name="Step", include_hidden=True)
    last, found = int(slider.get_attribute("max")), set()
    spread = sorted({round(last * n / steps) for n in range(steps + 1)})
    for step, measured in zip(spread, read_at(frame, spread, f"() => ({MEASURE})(`{SPOKEN}`)"), strict=True):
        for kind, least in (("writing", writing), ("spoken", spoken), ("target", target)):
            size, text = measured[kind]
            if size < least:
                found.add(f"{kind} of {size} px: {text}")
        found.update(f"cut off at step {step}: {text}" for text in measured["cut"])
    return sorted(found)


def are_stacked(frame):
    """Whether the second panel is under the first."""
    first, second = (panel.bounding_box() for panel in frame.locator(".panel").all())
    return second["y"] >= first["y"] + first["height"] - 1
