/** What follows from a student's own work, so that one slip costs one mark. follow_through.py explains each step. */

import type { Wanted, WantedNumber } from "./accepted";
import { rounded } from "./accepted";
import { NOISE } from "./constants";
import type { Syntax } from "./spelling";
import { numbersIn } from "./spelling";
import type { Answers, Method, MethodNode as Node } from "./types";

type Value = number[];
type Seen = Map<number, Value>;
type Window = [alpha: number, beta: number];
export type Due = { isReached: boolean; cutoff: number | null };

const NUMBER: Syntax = { kind: "number", size: 0, name: "" };
const OPEN: Window = [-Infinity, Infinity];

export class FollowThrough {
  /** The answers that follow from the student's earlier ones. */
  accepts: Map<string, Wanted[]> = new Map();
  /** The pruning that does. */
  due: Map<string, Due> = new Map();
  /** How many of each node's children come before its cutoff. */
  #searched: number[] = [];
  #bounds: Window | null;
  #nodes;

  /** @param asked For each field, whether the key accepts its answer. */
  constructor(
    public method: Method,
    public answers: Answers,
    public asked: Map<string, boolean>,
  ) {
    this.#nodes = method.nodes;
    this.#bounds = method.bounds && [Number(method.bounds[0]), Number(method.bounds[1])];
    this.#search(0, this.#bounds ?? OPEN);
    this.#noteWhatIsDue(0, null, true);
    const entered = this.#nodes.filter((_, vertex) => this.due.get(`value ${vertex}`)?.isReached);
    this.accepts.set("leaves 0", [exactly(entered.filter((node) => !node.children.length).length)]);
  }

  /** The value that a node passes on. */
  #search(vertex: number, handed: Window): Value | null {
    const node = this.#nodes[vertex];
    let window = handed;
    if (!this.method.final_windows) {
      this.#acceptWindow(vertex, window);
      window = this.#writtenWindow(vertex, window);
    }
    const seen: Seen = new Map();
    this.#searched[vertex] = node.children.length;
    for (const [index, child] of node.children.entries()) {
      const isDue = index < this.#searched[vertex];
      const value = this.#search(child, this.#windowFor(child, node, seen, window));
      if (!value || !this.#isFollowed(child, isDue)) continue;
      seen.set(child, value);
      if (isDue && this.#cutsOff(node, seen, window)) this.#searched[vertex] = index + 1;
    }
    if (this.method.final_windows) this.#acceptFinalWindow(vertex, seen, window);
    if (vertex === 0 && seen.size && chooses(node)) this.accepts.set("move 0", [String(best(node, seen)[0])]);
    return this.#valuePassedOn(vertex, seen, window);
  }

  /** What a node returns after these children, unless the student wrote something else. */
  #valuePassedOn(vertex: number, seen: Seen, window: Window) {
    const [node, name, { players }] = [this.#nodes[vertex], `value ${vertex}`, this.method];
    const result = this.#result(node, seen, window);
    this.accepts.set(name, result ? [this.#asAnswer(node, result, window)] : []);
    const numbers = numbersIn(this.answers[name] ?? "", players ? { ...NUMBER, kind: "tuple", size: players } : NUMBER);
    if (!numbers) return result;
    const written = node.negated ? [-numbers[0]] : numbers;
    if (result?.every((value, player) => this.#isAbout(written[player], value))) return result;
    if (seen.size && chooses(node) && !this.asked.get(name)) this.#excuseCutoff(vertex, written, seen, window);
    return written;
  }

  /** At a node whose value is wrong, let the pruning stand if it fits that value. */
  #excuseCutoff(vertex: number, written: Value, seen: Seen, window: Window) {
    const node = this.#nodes[vertex];
    if ([...seen.keys()].some((child, index) => child !== node.children[index])) return;
    const reachesLimit = this.#cutsOff(node, new Map([[vertex, written]]), window);
    const last = [...seen.values()][seen.size - 1][0];
    const isLastAlone = written[0] === last && last !== best(node, seen)[1][0];
    const fits = seen.size < node.children.length ? reachesLimit : !reachesLimit || isLastAlone;
    if (fits) this.#searched[vertex] = seen.size;
  }

  // The search's own rules.

  #reaches(value: number, limit: number) {
    const isTie = value === limit || (this.method.has_averages && Math.abs(value - limit) < NOISE);
    return isTie ? this.method.prune_ties : value > limit;
  }

  #cutsOff(node: Node, seen: Seen, [alpha, beta]: Window) {
    if (!this.method.prunes || !seen.size) return false;
    if (node.takes === "max") return this.#reaches(best(node, seen)[1][0], beta);
    if (node.takes === "min") return this.#reaches(alpha, best(node, seen)[1][0]);
    if (node.takes === "given" || !this.#bounds) return false;
    const [low, high] = interval(node, seen, this.#bounds);
    return this.#reaches(alpha, high) || this.#reaches(low, beta);
  }

  #windowFor(child: number, node: Node, seen: Seen, window: Window): Window {
    if (chooses(node)) return narrowed(node, seen, window);
    if (node.takes === "given" || !this.#bounds) return OPEN;
    const [[alpha, beta], [least, most]] = [window, this.#bounds];
    const chance = node.chances[node.children.indexOf(child)];
    if (!chance) return this.#bounds;
    const [low, high] = interval(node, new Map(seen).set(child, [0]), this.#bounds);
    return [larger(least, (alpha - high) / chance), smaller(most, (beta - low) / chance)];
  }

  #result(node: Node, seen: Seen, [alpha, beta]: Window): Value | null {
    if (node.takes === "given") return node.value?.map(Number) ?? null;
    if (!seen.size) return null;
    if (chooses(node)) {
      const [, value] = best(node, seen);
      return this.method.fail_hard ? [larger(alpha, smaller(beta, value[0]))] : value;
    }
    if (seen.size === node.children.length)
      return Array.from({ length: this.method.players || 1 }, (_, player) => weightedSum(node, seen, player));
    if (!this.#bounds) return null;
    const [low, high] = interval(node, seen, this.#bounds);
    return [this.#reaches(alpha, high) ? high : low];
  }

  // What the student wrote.

  #isFollowed(vertex: number, otherwise: boolean): boolean {
    const { children } = this.#nodes[vertex];
    if (this.asked.has(`edge ${vertex}`)) return !this.answers[`edge ${vertex}`];
    if (children.length) return children.some((child) => this.#isFollowed(child, otherwise));
    return this.asked.has(`read ${vertex}`) ? Boolean(this.answers[`read ${vertex}`]) : otherwise;
  }

  #writtenWindow(vertex: number, window: Window) {
    const [alpha, beta] = turned(this.#nodes[vertex], window).map((end, i) => {
      const written = numbersIn(this.answers[`${i ? "beta" : "alpha"} ${vertex}`] ?? "", NUMBER)?.[0] ?? Infinity;
      return Number.isFinite(written) && !this.#isAbout(written, end) ? written : end;
    });
    return turned(this.#nodes[vertex], [alpha, beta]);
  }

  // What is accepted, and what is due.

  #number(value: number) {
    return this.method.has_averages ? rounded(value) : exactly(value);
  }

  #isAbout(written: number, value: number) {
    return written === value || Math.abs(written - value) <= this.#number(value).tolerance;
  }

  #asAnswer(node: Node, value: Value, window: Window): Wanted {
    if (this.method.players) return { numbers: value.map(rounded) };
    const [number, [alpha, beta]] = [node.negated ? -value[0] : value[0], turned(node, window)];
    const signs = (number <= alpha ? "≤" : "") + (number >= beta ? "≥" : "");
    return { ...this.#number(number), signs: this.method.prunes ? signs : "" };
  }

  #acceptWindow(vertex: number, window: Window) {
    const [alpha, beta] = turned(this.#nodes[vertex], window);
    for (const [name, end] of Object.entries({ [`alpha ${vertex}`]: alpha, [`beta ${vertex}`]: beta }))
      this.accepts.set(name, [...(this.accepts.get(name) ?? []), this.#number(end)]);
  }

  #acceptFinalWindow(vertex: number, seen: Seen, window: Window) {
    const node = this.#nodes[vertex];
    this.#acceptWindow(vertex, narrowed(node, seen, window));
    if (this.#cutsOff(node, seen, window))
      this.#acceptWindow(vertex, narrowed(node, new Map([...seen].slice(0, -1)), window));
  }

  #noteWhatIsDue(vertex: number, cutoff: number | null, parentIsReached: boolean) {
    const isReached = cutoff === null;
    this.due.set(`edge ${vertex}`, { isReached: parentIsReached, cutoff: parentIsReached ? cutoff : null });
    this.due.set(`read ${vertex}`, { isReached: true, cutoff });
    for (const part of ["value", "alpha", "beta"]) this.due.set(`${part} ${vertex}`, { isReached, cutoff: null });
    for (const [index, child] of this.#nodes[vertex].children.entries()) {
      const isCutHere = isReached && index >= this.#searched[vertex];
      this.#noteWhatIsDue(child, isCutHere ? vertex : cutoff, isReached);
    }
  }
}

/** Python's max. Unlike Math.max, it keeps the first number if the second is NaN, as ∞ − ∞ is. */
function larger(first: number, second: number) {
  if (second > first) return second;
  return first;
}

function smaller(first: number, second: number) {
  return -larger(-first, -second);
}

function exactly(value: number): WantedNumber {
  return { value, tolerance: 0, signs: "" };
}

function chooses({ takes }: Node) {
  return takes === "max" || takes === "min";
}

/** The first of the children whose value suits the node's player best, and that value. */
function best({ takes, player }: Node, seen: Seen) {
  const sign = takes === "max" ? 1 : -1;
  return [...seen].reduce((kept, next) => (sign * next[1][player] > sign * kept[1][player] ? next : kept));
}

function narrowed(node: Node, seen: Seen, [alpha, beta]: Window): Window {
  if (!seen.size) return [alpha, beta];
  const [v] = best(node, seen)[1];
  return node.takes === "max" ? [larger(alpha, v), beta] : [alpha, smaller(beta, v)];
}

function turned(node: Node, [alpha, beta]: Window): Window {
  return node.negated ? [-beta, -alpha] : [alpha, beta];
}

function weightedSum({ children, chances }: Node, seen: Seen, player: number) {
  let total = 0;
  for (const [index, child] of children.entries()) {
    const value = seen.get(child);
    if (value && chances[index]) total += chances[index] * value[player];
  }
  return total;
}

function interval(node: Node, seen: Seen, bounds: Window) {
  return bounds.map((bound) => {
    const filled: Seen = new Map(node.children.map((child) => [child, seen.get(child) ?? [bound]]));
    return weightedSum(node, filled, 0);
  });
}
