/** Nodes for each of the engine's moves, in front of what minimax would have needed. */

import { emOf, grouped, html, set, svg } from "../../view/player/js/dom";
import type { Search } from "./scenes";

const [LEFT, TOP, BOTTOM] = [62, 8, 20];
const RULE_GAP = 20; // The least, in pixels.

/** The first of 1, 2, 5, 10, 20, 50 and so on that is at least `number`. */
function roundUp(number: number) {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(number)));
  return [1, 2, 5].map((digit) => digit * power).find((round) => round >= number) ?? 10 * power;
}

export class NodesChart {
  searches: Search[] = [];
  chosen: Search | undefined;
  picture = svg("svg", { class: "picture" });
  searched = html("span", { class: "key" }, "searched");
  plain = html("span", { class: "key whole" });
  element;
  observer = new ResizeObserver(() => this.#draw());

  constructor(public choose: (search: Search) => void) {
    const keys = [html("span", {}, "Nodes per move"), this.searched, this.plain];
    const canvas = html("div", { class: "canvas" }, this.picture);
    this.element = html("figure", { class: "chart", tabindex: 0 }, html("figcaption", {}, ...keys), canvas);
    this.element.addEventListener("keydown", (event) => {
      const offset = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!offset || !this.chosen) return;
      event.preventDefault();
      choose(this.searches[this.searches.indexOf(this.chosen) + offset] ?? this.chosen);
    });
    this.observer.observe(canvas);
  }

  /** @param plain What a search with no pruning is called. */
  show(searches: Search[], chosen: Search | undefined, plain: string) {
    this.searches = searches;
    this.chosen = chosen;
    this.searched.style.setProperty("--searched", `var(--${chosen?.colour ?? "alphabeta"})`);
    this.plain.textContent = plain;
    // An empty chart takes no room. It is not hidden, since it may have the focus, which the game's keys need.
    set(this.element, searches.length ? { class: "chart", tabindex: 0 } : { class: "chart empty", tabindex: -1 });
    this.plain.hidden = !searches.some(({ minimax }) => minimax);
    this.#draw();
  }

  #draw() {
    const zoom = Math.max(1, emOf(this.element) / 16 || 1); // On a slide, the labels grow with the rest.
    const [width, height] = [this.picture.clientWidth / zoom, this.picture.clientHeight / zoom];
    set(this.picture, { viewBox: `0 0 ${width} ${height}` });
    const floor = height - BOTTOM;
    if (floor < TOP + 10) return this.picture.replaceChildren();
    const most = Math.max(10, ...this.searches.flatMap(({ nodes, minimax }) => [nodes, minimax ?? 0]));
    const y = (nodes: number) => floor - (nodes / most) * (floor - TOP);
    const left = LEFT + 10 * Math.max(0, String(most).length - 6);
    const marks = [];
    const tick = roundUp((most * RULE_GAP) / (floor - TOP));
    for (let nodes = 0; nodes <= most; nodes += tick) {
      marks.push(svg("path", { class: "rule", d: `M${left} ${y(nodes)}H${width}` }));
      marks.push(svg("text", { x: left - 5, y: y(nodes) + 4, "text-anchor": "end" }, grouped(nodes)));
    }
    const pitch = (width - left) / Math.max(6, this.searches.length);
    const bars = this.searches.map((search, i) => {
      const group = svg("g", { class: `bar ${search.side}`, transform: `translate(${left + i * pitch} 0)` });
      group.style.setProperty("--searched", `var(--${search.colour})`);
      const bar = (kind: string, nodes: number) => {
        const tall = Math.max(1, floor - y(nodes));
        return svg("rect", { class: kind, x: pitch * 0.18, width: pitch * 0.64, y: floor - tall, height: tall });
      };
      group.append(
        svg("title", {}, `${search.move} ${search.work}`),
        svg("rect", { class: "reach", width: pitch, height }),
      );
      group.append(...(search.minimax ? [bar("whole", search.minimax)] : []), bar("searched", search.nodes));
      if (search.label.length * 7.5 < pitch) {
        group.append(svg("text", { x: pitch / 2, y: height - 5, "text-anchor": "middle" }, search.label));
      }
      group.addEventListener("click", () => this.choose(search));
      return set(group, { "aria-current": search === this.chosen ? "true" : null });
    });
    this.picture.replaceChildren(...marks, ...bars);
  }
}
