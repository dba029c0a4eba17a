/** The player of a Monte Carlo tree search: the tree, and beside it the board and the bars. */

import { CaptionView } from "../caption-view.js";
import { Controls } from "../controls.js";
import { button, emOf, html, set, svg, write } from "../dom.js";
import { textWidth } from "../marks.js";
import { inflate } from "../payload.js";
import { Stepper } from "../stepper.js";
import { barShapes } from "./bars.js";
import { circle, painted } from "./painting.js";
import { PositionView } from "./position.js";
import { BACK_PROPAGATION, EXPANSION, MCTSRecord, Moment, SELECTION, SIMULATION } from "./record.js";
import { TreePicture } from "./tree.js";
import { caption, tally } from "./words.js";

/** @import { Positions } from "../stepper.js" */
/** @import { MCTSSettings } from "./types.js" */

const ROLLOUT_TIME = { stepping: 3000, playing: 450 }; // Milliseconds. The second ends before the next step, up to 2×.
const TALL = 23; // Ems. A lower stage has room for the board or the bars, but not for both.
const REDUCED = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {MCTSSettings} settings */
export async function createMCTSPlayer(settings) {
  const [stops, data] = await Promise.all([inflate(settings.stops), inflate(settings.mcts)]);
  return new MCTSPlayer(new MCTSRecord(JSON.parse(new TextDecoder().decode(data))), new Uint8Array(stops), settings);
}

/** @extends {Stepper<Positions>} */
export class MCTSPlayer extends Stepper {
  #em = 16;
  #takesTurns = false;
  tree = svg("svg", { class: "picture", role: "img", "aria-label": "The search tree" });
  bars = svg("svg", { class: "picture", role: "img", "aria-label": "A bar for each move" });
  caption = new CaptionView();

  /**
   * @param {MCTSRecord} record
   * @param {Uint8Array} stops
   * @param {MCTSSettings} settings
   */
  constructor(record, stops, { start, steps, captions }) {
    const { last, data } = record;
    /** @type {Positions} */
    const track = {
      last,
      settled: (position) => Math.max(0, Math.min(last, Math.round(position))),
      after: (position) => Math.min(last, position + 1),
    };
    super(track, "Search player", stops);
    this.record = record;
    this.skipping = steps !== "all";
    this.captions = captions;
    this.state = new PositionView(data);
    this.state.element.addEventListener("click", () => this.playRollout());
    const hiddenIf = (/** @type {string} */ part) => (data.hidden.includes(part) ? "" : null);
    const title = html("span", { class: "title" });
    if (hiddenIf("heading") === null)
      title.append(html("strong", {}, data.title), " ", html("span", {}, data.details.join(" · ")));
    this.counts = html("span", { class: "counts", hidden: hiddenIf("counts") });
    this.counts.style.setProperty("--widest", `${0.85 * tally(new Moment(record, last)).length}ch`);
    const names = data.words.headings.slice(SELECTION, BACK_PROPAGATION + 1);
    this.phases = names.map((name) => html("span", {}, name.slice(0, -1)));
    this.canvas = html("div", { class: "growth" }, this.tree);
    this.chart = html("div", { class: "bars" }, this.bars);
    const beside = html("div", { class: "beside" }, ...(this.state.exists ? [this.state.element] : []), this.chart);
    this.stage = html("div", { class: "stage" }, this.canvas, beside);
    this.foot = html("div", { class: "foot" }, this.caption.element);
    this.panel = html("div", { class: "panel" }, html("div", { class: "header" }, title, this.counts), this.stage);
    this.panel.append(html("div", { class: "phases", hidden: hiddenIf("pseudocode") }, ...this.phases), this.foot);

    const keys = { k: () => this.skip(!this.skipping), r: () => this.playRollout() };
    this.stopsButton = button(steps === "chosen" ? "Chosen steps" : "By iteration", keys.k, { key: "K" });
    this.controls = new Controls(this, keys, [], [this.stopsButton]);
    const panels = html("div", { class: "panels" }, this.panel);
    this.element.append(html("div", { class: "player mcts" }, panels, this.controls.element));
    this.observer = new ResizeObserver(() => this.#resize());
    this.observer.observe(panels);
    this.seek(start);
  }

  /** @param {Element | ShadowRoot} host */
  mount(host) {
    host.append(this.element);
    this.#resize();
  }

  dispose() {
    this.pause();
    this.state.stop();
    this.observer.disconnect();
    this.element.remove();
  }

  playRollout() {
    this.state.show(new Moment(this.record, this.position), ROLLOUT_TIME.stepping);
  }

  #resize() {
    const { panel } = this;
    if (!panel.clientWidth) return;
    this.#em = emOf(panel);
    const [width, height] = [panel.clientWidth / this.#em, panel.clientHeight / this.#em];
    const narrow = width < 36 || (width < 52 && height > 0.8 * width);
    const longest = Math.max(0, ...Object.values(this.captions).map(([text]) => textWidth(text ?? "", 1)));
    panel.classList.toggle("narrow", narrow);
    panel.classList.toggle("low", height < TALL);
    this.foot.style.minHeight = `${1.2 * Math.ceil((0.95 * longest) / width)}em`;
    this.#takesTurns = this.state.exists && !narrow && this.stage.clientHeight < TALL * this.#em;
    panel.classList.toggle("taking-turns", this.#takesTurns);
    this.state.resize(this.#em);
    this.caption.resize(this.#em);
    this.draw(null);
  }

  /** @param {number | null} from */
  draw(from) {
    const [moment, em] = [new Moment(this.record, this.position), this.#em];
    const { phase } = moment;
    const moves = from !== null && !REDUCED.matches;
    /** @param {Element} box */
    const room = ({ clientWidth, clientHeight }) => /** @type {const} */ ([clientWidth / em, clientHeight / em]);
    if (this.canvas.clientWidth) {
      const picture = new TreePicture(moment, ...room(this.canvas));
      this.tree.replaceChildren(...painted(picture.shapes, em));
      this.bars.replaceChildren(...painted(barShapes(moment, ...room(this.chart)), em));
      if (moves && phase === BACK_PROPAGATION && !this.skipping) this.#sendUp(picture);
    }
    const boardsTurn = phase === EXPANSION || phase === SIMULATION || !this.bars.childElementCount;
    this.state.element.classList.toggle("away", this.#takesTurns && !boardsTurn);
    this.chart.classList.toggle("away", this.#takesTurns && boardsTurn);
    const plays = moves && (phase === SIMULATION || (phase === BACK_PROPAGATION && this.skipping));
    this.state.show(moment, plays ? ROLLOUT_TIME[this.playing ? "playing" : "stepping"] : 0);
    this.phases.forEach((name, i) => {
      set(name, { "aria-current": i + SELECTION === phase ? "step" : null });
    });
    const own = this.captions[this.position]?.[0] ?? null;
    this.caption.show(own === null ? caption(moment) : { heading: "", text: own });
    write(this.counts, tally(moment));
    set(this.stopsButton, { "aria-pressed": String(this.skipping) });
  }

  /**
   * The result travels from the end of the rollout to the root. The counts are already drawn.
   * @param {TreePicture} picture
   */
  #sendUp({ moment, spots, trail }) {
    const points = [...moment.path.map((node) => [spots[node].x, spots[node].y]), ...trail].reverse();
    const [token] = painted([circle(0, 0, 0.55, "current", "paper", 0.12)], this.#em);
    const transform = points.map(([x, y]) => `translate(${x * this.#em}px, ${y * this.#em}px)`);
    this.tree.append(token);
    const duration = this.playing ? 450 : Math.min(1500, 250 * points.length);
    token.animate({ transform }, { duration }).onfinish = () => token.remove();
  }
}
