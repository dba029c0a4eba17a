/** What the playground keeps through a reload. All browser tabs of the page share it, and none may spoil another's. */

export type Fields = Record<string, string>;

/** The entry that is given up when there is no room for what was typed. */
export const REPORT = "report";
const MOST_EARLIER = 20; // Versions that are set aside, of one piece of work.

/** What the browser has refused to store. It lasts until a reload. */
const refused: Map<string, string> = new Map();

export function isAllKept() {
  return [...refused.keys()].every((name) => name === REPORT);
}

function keyOf(name: string) {
  return `ttt-viz playground ${location.pathname} ${name}`;
}

function read(name: string) {
  try {
    return refused.get(name) ?? localStorage.getItem(keyOf(name));
  } catch {
    return null;
  }
}

/** @returns False if the browser refuses. */
export function keep(name: string, value: Fields | Fields[]): boolean {
  const text = JSON.stringify(value);
  refused.delete(name);
  try {
    localStorage.setItem(keyOf(name), text);
    return true;
  } catch {
    if (name !== REPORT && dropReport()) return keep(name, value);
    refused.set(name, text);
    return false;
  }
}

/** @returns Whether that has made room. */
function dropReport() {
  if (refused.has(REPORT) || read(REPORT) === null) return false;
  localStorage.removeItem(keyOf(REPORT));
  return true;
}

export function parsed(text: string | null | undefined): unknown {
  try {
    return JSON.parse(text ?? "null");
  } catch {
    return null;
  }
}

/** The fields of a value that was stored. Whatever is not text is left out. */
export function fieldsOf(stored: unknown): Fields {
  return Object.fromEntries(Object.entries(stored ?? {}).filter(([, value]) => typeof value === "string"));
}

/** The fields that were kept under a name, or none. */
export function recall(name: string) {
  return fieldsOf(parsed(read(name)));
}

/** Earlier releases stored each control by itself. This gathers them; `oldNames` has the old name of each field. */
export function recallControls(oldNames: Fields) {
  const values = Object.entries(oldNames).map(([field, oldName]) => [field, recall(oldName).value]);
  return fieldsOf(Object.fromEntries(values));
}

/** What a slot needs to know of the work that it holds. */
export interface Work {
  /** The part that it would hurt to lose, or "" if there is none. */
  essence(fields: Fields): string;
  /** Whether the fields hold their own past, so that a later version can be undone. */
  hasUndo: boolean;
}

/** One piece of work, such as a program. A version that is written over unseen is set aside, among the earlier ones. */
export class Slot {
  fields;
  /** Whether a version has been set aside because of another browser tab. */
  hasClashed = false;
  /** The stored text, as this browser tab last read or wrote it. */
  #known: string | null = null;
  #wasWrittenHere = false;

  /** @param initial The fields until any are stored. */
  constructor(
    public name: string,
    public initial: Fields,
    public work: Work,
  ) {
    this.fields = initial;
    this.catchUp();
  }

  /** Whether the fields are other than the initial ones. */
  get isChanged() {
    return JSON.stringify(this.fields) !== JSON.stringify(this.initial);
  }

  /** Take what another browser tab has stored. The result says whether there was any. */
  catchUp() {
    const stored = read(this.name);
    if (stored === null || stored === this.#known) return false;
    const own = this.fields;
    this.#known = stored;
    this.fields = fieldsOf(parsed(stored));
    if (this.#wasWrittenHere && !this.work.hasUndo && this.#setAside(own)) this.hasClashed = true;
    this.#wasWrittenHere = false;
    return true;
  }

  /** Store a change that the user has made to the fields. */
  save(fields: Fields) {
    if (JSON.stringify(fields) === JSON.stringify(this.fields)) return;
    this.fields = fields;
    if (read(this.name) !== this.#known && this.#setAside(recall(this.name))) this.hasClashed = true;
    keep(this.name, fields);
    this.#known = read(this.name);
    this.#wasWrittenHere = true;
  }

  /** Store other fields, and set the present ones aside. */
  replace(fields: Fields) {
    const old = this.fields;
    this.save(fields);
    this.#setAside(old);
  }

  /** The versions that were set aside and differ from the present one, newest first. Each has its `time`. */
  get earlier() {
    const stored = parsed(read(`earlier ${this.name}`));
    const versions = Array.isArray(stored) ? stored.map(fieldsOf) : [];
    return versions.filter((version) => !this.#isSame(version, this.fields));
  }

  forgetEarlier() {
    keep(`earlier ${this.name}`, []);
  }

  /** @returns Whether the version had anything to lose. */
  #setAside(version: Fields) {
    if (!this.work.essence(version) || this.#isSame(version, this.fields)) return false;
    const others = this.earlier.filter((other) => !this.#isSame(other, version));
    keep(`earlier ${this.name}`, [{ ...version, time: String(Date.now()) }, ...others].slice(0, MOST_EARLIER));
    return true;
  }

  #isSame(one: Fields, other: Fields) {
    return this.work.essence(one) === this.work.essence(other);
  }
}
