/** Nodes for each of the engine's moves, on a logarithmic scale, in front of what minimax would have needed. */

import { emOf, grouped, html, set, svg } from "../../view/player/js/dom";
import type { Search } from "./scenes";

const [LEFT, TOP, BOTTOM] = [62, 8, 20];

export class NodesChart {
  searches: Search[] = [];
  chosen: Search | undefined;
  picture = svg("svg");
  plain = html("span", { class: "key whole" });
  element;
  observer = new ResizeObserver(() => this.#draw());

  constructor(public choose: (search: Search) => void) {
    const keys = [
      html("span", {}, "Nodes per move, log scale"),
      html("span", { class: "key" }, "searched"),
      this.plain,
    ];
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
    this.plain.textContent = plain;
    this.plain.hidden = searches.length > 0 && !searches.some(({ minimax }) => minimax);
    this.#draw();
  }

  #draw() {
    const zoom = Math.max(1, emOf(this.element) / 16 || 1); // On a slide, the labels grow with the rest.
    const [width, height] = [this.picture.clientWidth / zoom, this.picture.clientHeight / zoom];
    set(this.picture, { viewBox: `0 0 ${width} ${height}` });
    const floor = height - BOTTOM;
    if (floor < TOP + 10) return this.picture.replaceChildren();
    const most = Math.max(100, ...this.searches.flatMap(({ nodes, minimax }) => [nodes, minimax ?? 0]));
    const decades = Math.ceil(Math.log10(most));
    const y = (nodes: number) => floor - (Math.log10(nodes) / decades) * (floor - TOP);
    const left = LEFT + 10 * Math.max(0, decades - 5);
    const marks = [];
    for (let power = 0; power <= decades; power += Math.ceil((15 * decades) / (floor - TOP))) {
      const level = y(10 ** power);
      marks.push(svg("path", { class: "rule", d: `M${left} ${level}H${width}` }));
      marks.push(svg("text", { x: left - 5, y: level + 4, "text-anchor": "end" }, grouped(10 ** power)));
    }
    const pitch = (width - left) / Math.max(6, this.searches.length);
    const bars = this.searches.map((search, i) => {
      const group = svg("g", { class: `bar ${search.side}`, transform: `translate(${left + i * pitch} 0)` });
      const bar = (kind: string, nodes: number) =>
        svg("rect", { class: kind, x: pitch * 0.18, width: pitch * 0.64, y: y(nodes), height: floor - y(nodes) });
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
