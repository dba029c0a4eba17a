"""Drive the player through its slider, and read what it shows."""

import html
import json
import re

import pygraphviz

from ttt_viz.search.record.snapshot import Snapshot
from ttt_viz.view.draw.captions import caption
from ttt_viz.view.trace import record_of

STATUSES = {"unvisited", "active", "current", "finished", "pruned", "dropped", "hidden"}

SEEK = """(step) => {
  const slider = document.querySelector('[aria-label="Step"]');
  slider.value = step;
  slider.dispatchEvent(new Event("input"));
}"""

READ = """() => [...document.querySelectorAll(".panel")].map((panel) => {
  const all = (selector, root = panel) => [...root.querySelectorAll(selector)];
  const lines = (box) => all("text", box).map((text) => text.textContent).join(" ").split(/ (?=β)/);
  return {
    caption: panel.querySelector(".caption").textContent,
    counts: panel.querySelector(".counts").textContent,
    marked: all(".marked").map((line) => line.textContent.trim()),
    nodes: all(".tree-view .node").map((node) => [[...node.classList], node.querySelector(".value").textContent]),
    edges: all(".tree .edge").map((edge) => edge.classList[2]),
    slashes: all(".tree .slash").map((slash) => slash.hasAttribute("d")),
    windows: all("[data-window]").map((box) => [Number(box.dataset.window), lines(box)]),
    cells: all(".cell").map((cell) => ({
      ply: Number(cell.dataset.ply),
      node: cell.dataset.node && Number(cell.dataset.node),
      status: cell.classList[1],
      value: cell.querySelector(".upper, .value")?.textContent ?? "",
      size: all(".size", cell).map((text) => text.textContent).join(" "),
    })),
    stacks: all("[data-count]").map(({ dataset }) => [Number(dataset.ply), Number(dataset.count)]),
  };
})"""


def seek(page, step):
    page.evaluate(SEEK, step)


def read_at(page, steps, script=READ):
    """For each step, what a JavaScript function returns there. By default, that is what each panel shows.

    The browser paints no frame between the steps, which makes this far quicker than a call of `seek` for each.
    """
    found = f"steps.map((step) => {{ ({SEEK})(step); return ({script})(); }})"
    walk = f"(steps) => JSON.stringify({found}, (_, value) => value ?? null)"  # JSON would drop what is undefined.
    return json.loads(page.evaluate(walk, list(steps)))


def position(page):
    return int(page.get_by_role("slider", name="Step").input_value())


def from_menu(page, name):
    """Open the menu of rare controls, and return one of them."""
    page.get_by_label("More", exact=True).click()
    return page.get_by_role("button", name=name)


def switch(page, name, on):
    """Set one of the menu's switches, and return the page."""
    if page.get_by_role("button", name=name, include_hidden=True).get_attribute("aria-pressed") != str(on).lower():
        from_menu(page, name).click()
    return page


def said(trace, step):
    return str(caption(record_of(trace), Snapshot(record_of(trace).steps, step)))


def tree_in_player(panel):
    nodes = [((STATUSES & set(classes)).pop(), value) for classes, value in panel["nodes"]]
    return nodes, list(zip(panel["edges"], panel["slashes"], strict=True)), dict(panel["windows"])


def tree_in_graph(graph):
    """The same three things, parsed out of DOT source."""
    parsed = pygraphviz.AGraph(string=graph.source)
    nodes, windows = [], {}
    of_the_tree = [node for node in parsed.nodes() if node.attr["class"] != "cut"]
    for i, node in enumerate(sorted(of_the_tree, key=lambda name: int(name[1:]))):
        label = node.attr["label"]
        label = re.sub(r'<font color="[^"]*">(?:<u>)?([^<>]*)(?:</u>)?</font>(?=[,)])', r"\1", label)  # A tuple.
        if "<table" in label:
            label = re.findall(r">. ([^<>]*)</td></tr></table>", label)[-1]
        elif label.startswith("<"):
            label = label[1:-1]
        nodes.append((node.attr["class"].split()[1], html.unescape(label)))
        written = [re.sub(r"<+[^>]*>+|&#8201;", "", line) for line in (node.attr.get("xlabel") or "").split("<br/>")]
        if lines := [line for line in written if line.startswith(("α ", "β ", "best "))]:
            windows[i] = lines
    edges = sorted(parsed.edges(), key=lambda edge: int(edge[1][1:]))
    return nodes, [(edge.attr["class"], bool(edge.attr.get("xlabel"))) for edge in edges], windows
