/**
 * A page's one Python, in a worker, so that nothing it does can freeze the page.
 *
 *   to inside/kernel.py     {id, job, checkpoint}   show something in the frame with this id
 *                           {id, send}, {id, set}   what a widget's view sends, and the traits that it sets
 *   from there, with an id  {script, state}         a widget; then {update}, {custom} and {checkpoint}
 *                           {html}, {failed}
 */

type Request = { id: number; job?: object; checkpoint?: object; send?: Record<string, unknown>; set?: object };

export interface Reply {
  id: number;
  script?: string;
  state?: Record<string, unknown>;
  update?: Record<string, unknown>;
  custom?: unknown;
  checkpoint?: Record<string, string>;
  html?: string;
  failed?: string;
}

export class Interpreter {
  ready = false;
  /** The requests that are not done, by number. */
  pending: Map<number, { request: Request; heard: boolean; at: number }> = new Map();
  /** When Python last showed that it is getting somewhere. */
  lastSign = 0;
  #count = 0;
  worker;

  /** @param source The worker's. */
  constructor(
    source: string,
    public listener: { message(message: Reply): void; changed(): void; crashed(reason: string): void },
  ) {
    // From a file, a module worker cannot be made from a blob: URL. This kind also has no access to the page's site.
    this.worker = new Worker(`data:text/javascript,${encodeURIComponent(`${source}.start()`)}`, { type: "module" });
    this.worker.addEventListener("error", (event) =>
      listener.crashed(event.message ?? "the browser refused to run it"),
    );
    this.worker.addEventListener("message", ({ data }) => this.#hear(data));
  }

  start(files: Record<string, string>) {
    this.worker.postMessage({ files });
  }

  ask(request: Request) {
    if (!this.pending.size) this.lastSign = performance.now();
    const entry = { request, heard: false, at: performance.now() };
    this.pending.set(++this.#count, entry);
    if (this.ready) this.#post(this.#count, request);
    return entry;
  }

  #post(number: number, request: Request) {
    this.worker.postMessage({ number, text: JSON.stringify(request) });
  }

  #hear({
    ready,
    heard = 0,
    done = 0,
    text,
    crashed,
  }: {
    ready?: true;
    heard?: number;
    done?: number;
    text?: string;
    crashed?: string;
  }) {
    this.lastSign = performance.now();
    if (crashed) return this.listener.crashed(crashed);
    if (text) return this.listener.message(JSON.parse(text));
    for (const [number, entry] of ready ? this.pending : []) {
      entry.at = this.lastSign;
      this.#post(number, entry.request);
    }
    this.ready = true;
    const entry = this.pending.get(heard);
    if (entry) entry.heard = true;
    this.pending.delete(done);
    this.listener.changed();
  }

  end() {
    this.worker.terminate();
  }
}
