/**
 * Joins a page's frames to its interpreter. A frame is sandboxed, so whatever Python shows stays inside it.
 *
 *   frame to host   {ttt: "live", hello}, until it is answered; {send}, {set}, {stop}, {again}, {height}
 *   host to frame   {ttt: "live", status}, and what the interpreter says of that frame
 */

import { Interpreter, type Reply } from "./interpreter";

type Checkpoint = Record<string, string>;
export type Status = "starting" | "restarting" | "working" | "stuck" | "idle" | "stopped" | "elsewhere";

const STUCK_AFTER = 2000; // Milliseconds without a sign of life. Then the frames offer to stop.
const STOP_WITHIN = 1000; // For a widget to hear its own Stop, before the interpreter is ended.

/**
 * One frame. It fires "checkpoint" when its widget has changed, and "resize" for HTML of another height.
 * It fires "reply" with what Python has for it as the `detail`. If that is cancelled, the frame is not told.
 */
export class Output extends EventTarget {
  job: object | null = null;
  checkpoint: Checkpoint | undefined;
  /** The random number with which its page said hello, or 0 until that has loaded. */
  pageId = 0;
  isWidget = false;
  /** Whether its user has used a control since its job was set, and whether they have gone to another step. */
  touched = false;
  stepped = false;
  /** What its page is told as soon as it has loaded. */
  greeting: object | null = null;
  /** What "Try again" does, if not the same job. */
  again: (() => void) | null = null;
  stopped = false;
  status = "";

  constructor(
    public id: number,
    public element: HTMLIFrameElement,
  ) {
    super();
  }

  remember(checkpoint: Checkpoint) {
    this.checkpoint = checkpoint;
    this.dispatchEvent(new Event("checkpoint"));
  }

  /** Tell the page something that is only for as long as Python has shown nothing in it. */
  greet(message: object) {
    this.greeting = message;
    if (this.pageId && !this.isWidget) this.tell(message);
  }

  /** Pass on what Python says, unless a listener would rather show it itself. */
  answer(reply: Partial<Reply>) {
    if (this.dispatchEvent(new CustomEvent("reply", { detail: reply, cancelable: true }))) this.tell(reply);
  }

  tell(message: object) {
    this.element.contentWindow?.postMessage({ ...message, ttt: "live" }, "*");
  }
}

export class Host {
  #python: Interpreter | null = null;
  #restarts = 0;
  /** Why there is no Python, if there is none. */
  #broken = "";
  outputs;

  /**
   * @param worker The worker's source.
   * @param isCopy A copy of a deck in the speaker's window starts no Python.
   */
  constructor(
    public worker: string,
    frames: HTMLIFrameElement[],
    isCopy = false,
  ) {
    this.outputs = frames.map((element, id) => new Output(id, element));
    addEventListener("message", ({ source, data }) => {
      const output = this.outputs.find(({ element }) => element.contentWindow === source);
      if (output && data?.ttt === "live") this.#hearFrame(output, data);
    });
    if (!isCopy) this.#start();
    setInterval(() => this.#showStatus(), STUCK_AFTER / 4);
  }

  /** Put something else in a frame. */
  show(output: Output, job: object, checkpoint?: Checkpoint) {
    const isRunning = this.#requestsOf(output).some(({ request, heard }) => heard && request.job);
    Object.assign(output, { job, checkpoint, isWidget: false, touched: false, stepped: false });
    if (isRunning && this.#isStuck()) this.stop();
    output.stopped = false;
    if (output.pageId) this.#open(output);
  }

  /** Nothing can interrupt the worker's own loop, so end it. The widgets come back from their checkpoints. */
  stop(reason = "") {
    const pending = [...(this.#python?.pending.values() ?? [])].filter(({ request }) => request.job);
    this.#python?.end();
    this.#restarts++;
    this.#start();
    for (const output of this.outputs) {
      const own = pending.filter(({ request }) => request.id === output.id);
      if (own.some(({ heard }) => heard)) {
        Object.assign(output, { stopped: true, isWidget: false });
        if (reason) output.tell({ failed: `Python crashed (${reason}), and has been started again.` });
      } else if (own.length || output.isWidget) this.#open(output);
    }
    this.#showStatus();
  }

  #start() {
    const python = new Interpreter(this.worker, {
      message: (message) => this.#hearPython(message),
      changed: () => this.#showStatus(),
      crashed: (reason) => (python.ready ? this.stop(reason) : this.#giveUp(`Python could not start here: ${reason}`)),
    });
    this.#python = python;
    const start = () => {
      const files = Reflect.get(window, "tttRuntime");
      if (files) python.start(files);
      else this.#giveUp("Python is missing: python.js must be in the folder of this page.");
    };
    // The runtime is large, so it comes last, and the page shows before it has been read.
    if (document.readyState === "loading") addEventListener("DOMContentLoaded", start);
    else start();
  }

  #giveUp(why: string) {
    this.#python?.end();
    [this.#python, this.#broken] = [null, why];
    for (const output of this.outputs) if (output.pageId) this.#open(output);
  }

  /** Ask Python to do a frame's job. */
  #open(output: Output) {
    const { id, job, checkpoint } = output;
    if (job && this.#broken) output.tell({ failed: this.#broken });
    else if (job) this.#python?.ask({ id, job, checkpoint });
    this.#showStatus();
  }

  #hearFrame(
    output: Output,
    {
      hello,
      send,
      set,
      stop,
      again,
      height,
    }: { hello?: number; send?: Record<string, unknown>; set?: object; stop?: true; again?: true; height?: number },
  ) {
    if (hello && hello !== output.pageId) {
      Object.assign(output, { pageId: hello, status: "" });
      if (output.greeting) output.tell(output.greeting);
      this.#open(output);
    } else if (stop) this.stop();
    else if (again && output.again) output.again();
    else if (again && output.job) this.show(output, output.job, output.checkpoint);
    else if (height !== undefined) {
      output.element.style.setProperty("--content", `${Number(height)}px`);
      output.dispatchEvent(new Event("resize"));
    } else if ((send || set) && this.#python?.ready) {
      const python = this.#python;
      output.touched ||= Boolean(send);
      output.stepped ||= Boolean(set);
      // What was typed is safe at once, even if Python never gets to read it.
      if (send?.source === "text") output.remember({ ...output.checkpoint, draft: String(send.value) });
      const entry = python.ask({ id: output.id, send, set });
      const insist = () => entry.heard || python !== this.#python || this.stop();
      if (send?.do === "stop" || send?.source === "stop") setTimeout(insist, STOP_WITHIN);
    }
  }

  #hearPython(message: Reply) {
    const output = this.outputs[message.id];
    // What still comes from the frame's last job must not pass for the next one's.
    if (this.#requestsOf(output).some(({ request, heard }) => request.job && !heard)) return;
    if (message.script) output.isWidget = true;
    const isBehind = this.#requestsOf(output).some(({ request, heard }) => !heard && request.send?.source === "text");
    if (message.checkpoint && !isBehind) output.remember(message.checkpoint);
    output.answer(message);
  }

  #requestsOf(output: Output) {
    return [...(this.#python?.pending.values() ?? [])].filter(({ request }) => request.id === output.id);
  }

  #isStuck() {
    return performance.now() - (this.#python?.lastSign ?? 0) > STUCK_AFTER;
  }

  #statusOf(output: Output): Status {
    const requests = this.#requestsOf(output);
    if (!this.#python) return this.#broken ? "idle" : "elsewhere";
    if (output.stopped) return "stopped";
    if (!requests.length) return "idle";
    if (!this.#python.ready) return this.#restarts ? "restarting" : "starting";
    // A job may also be waiting behind a long search that reports to another frame.
    const others = [...this.#python.pending.values()].some(({ request, heard }) => heard && request.id !== output.id);
    const waits = others && requests.some(({ heard, at }) => !heard && performance.now() - at > STUCK_AFTER);
    if (this.#isStuck() || waits) return "stuck";
    return requests.some(({ request }) => request.job) && !output.isWidget ? "working" : "idle";
  }

  #showStatus() {
    for (const output of this.outputs) {
      const status = this.#statusOf(output);
      if (output.pageId && status !== output.status) output.tell({ status });
      if (output.pageId) output.status = status;
    }
    const python = this.#python;
    document.documentElement.dataset.python = !python ? "none" : !python.ready ? "starting" : "ready";
  }
}

/** In a deck or a lesson's page, each frame names its own job. */
export function start({ worker }: { worker: string }) {
  const frames = [...document.querySelectorAll("iframe")].filter(({ dataset }) => dataset.job);
  const host = new Host(worker, frames, /receiver/i.test(location.search));
  for (const output of host.outputs) host.show(output, JSON.parse(output.element.dataset.job ?? ""));
}
