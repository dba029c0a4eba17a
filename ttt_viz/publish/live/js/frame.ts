/** Inside a frame: a picture at once, then the widget or the HTML that Python sends, and a line on what Python is doing. */

import { relay } from "../../../exercises/js/keeper";
import { button } from "../../../view/player/js/controls";
import { html, write } from "../../../view/player/js/dom";
import { embed } from "../../../view/player/js/embed";
import type { Status } from "./host";
import type { Reply } from "./interpreter";
import { FrameModel } from "./model";

const GREETING = 250; // Milliseconds between two. The host may not be listening yet.

const SAYS: Record<Status, string> = {
  starting: "Starting Python…",
  restarting: "Stopped. Python is starting again…",
  working: "Working…",
  stuck: "Python is still working.",
  idle: "",
  stopped: "Stopped.",
  elsewhere: "This works in the projector's window.",
};

const post = (message: object) => parent.postMessage({ ...message, ttt: "live" }, "*");

class FrameView {
  status: Status = "idle";
  note = "";
  model: FrameModel | null = null;
  closeWidget = () => {};
  says;
  words = html("span", { role: "status" });
  stop = button("Stop", () => post({ stop: true }));
  again = button("Try again", () => post({ again: true }));
  line = html("div", { class: "ttt line" }, html("div", {}, this.words, this.stop, this.again));
  sizes;

  constructor(
    public stage: HTMLElement,
    public still: string,
    hint: string,
  ) {
    this.says = { ...SAYS, stuck: `${SAYS.stuck} ${hint}`.trim() };
    document.body.append(this.line);
    this.sizes = new ResizeObserver(([{ target }]) => post({ height: target.getBoundingClientRect().height }));
    this.showHtml(still, "still");
  }

  hear({
    status,
    script,
    state,
    update,
    custom,
    html: page,
    failed,
    hidesStill,
  }: Partial<Reply> & { status?: Status; hidesStill?: boolean }) {
    if (hidesStill) this.still = "";
    if (script && state) this.showWidget(script, state);
    if (update) this.model?.update(update);
    if (custom) this.model?.emit("msg:custom", custom);
    if (page !== undefined) this.showHtml(page, "result");
    if (failed || hidesStill) this.showHtml(this.still, "still");
    if (script || page !== undefined || status === "working") this.note = "";
    this.note = failed ?? this.note;
    this.status = status ?? this.status;
    const says = this.status === "stopped" ? this.note || SAYS.stopped : this.says[this.status] || this.note;
    write(this.words, says);
    this.line.hidden = !says;
    this.line.dataset.status = says === this.note ? "note" : this.status;
    this.stop.hidden = this.status !== "stuck";
    this.again.hidden = this.status !== "stopped";
    // What is on show is out of date, unless it is a widget that is only slow.
    this.stage.inert = ["restarting", "stopped", "working", !this.model && "stuck"].includes(this.status);
  }

  clear() {
    this.closeWidget();
    [this.closeWidget, this.model] = [() => {}, null];
    this.sizes.disconnect();
    this.stage.replaceChildren();
  }

  showHtml(page: string, kind: "still" | "result") {
    this.clear();
    const box = html("div", { class: `ttt ${kind}` });
    box.innerHTML = page;
    this.stage.append(box);
    if (kind === "result") this.sizes.observe(box);
    else post({ height: 0 });
  }

  /** @param script The widget's ES module, which is one default export. */
  showWidget(script: string, state: Record<string, unknown>) {
    this.clear();
    const element = html("script", {}, script.replace("export default ", "window.widget = "));
    document.head.append(element);
    element.remove();
    this.model = new FrameModel(state, post);
    this.closeWidget = Reflect.get(window, "widget").render({ model: this.model, el: this.stage });
  }
}

export function start(stage: HTMLElement, { still, hint }: { still: string; hint: string }) {
  const [view, hello] = [new FrameView(stage, still, hint), Math.random()];
  view.hear({});
  const greeting = setInterval(post, GREETING, { hello });
  post({ hello });
  addEventListener("message", ({ source, data }) => {
    if (source !== parent || data?.ttt !== "live") return;
    clearInterval(greeting);
    view.hear(data);
  });
  relay();
  embed();
}
