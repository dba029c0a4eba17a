/**
 * The tree that the views draw and the reader walks through. Unlike the record's nodes, it includes the moves that the
 * search never made. Its branches are made when they are first looked at.
 */

import { CHANCE_NODE, STUB, WORDS } from "./constants";
import type { SearchRecord } from "./record";
import type { Vertex, VertexFacts } from "./types";

/** What all the branches of one tree are read from. */
interface Sources {
  record: SearchRecord;
  /** In a nested comparison, the search that is part of this one. */
  part: SearchRecord | null;
  /** Python's list of the whole tree, if it is small, and the children of each entry. */
  vertices: Vertex[];
  below: number[][];
}

export class Branch {
  #children: Branch[] | null = null;
  /** The branches from the root down to this one. */
  lineage: Branch[];

  /**
   * @param index Which of its parent's moves leads to it.
   * @param vertex Its index among the vertices of the whole tree, if Python sent those.
   * @param twin The same node in the record of the part, if that search enters it.
   */
  constructor(
    public sources: Sources,
    public parent: Branch | null,
    public index: number,
    public facts: VertexFacts,
    public vertex: number | undefined,
    public twin: number | null,
  ) {
    this.lineage = [...(parent?.lineage ?? []), this];
  }

  /** The root of one iteration's tree. */
  static root(record: SearchRecord, iteration: number, part: SearchRecord | null = null) {
    const vertices = record.head.trees[iteration]?.[0].vertices ?? [];
    const below: number[][] = vertices.map(() => []);
    vertices.forEach(({ parent }, i) => {
      if (parent !== null) below[parent].push(i);
    });
    const facts = vertices[0] ?? entered(record, record.roots[iteration], "", null);
    return new Branch({ record, part, vertices, below }, null, 0, facts, vertices.length ? 0 : undefined, part && 0);
  }

  get node() {
    return this.facts.node;
  }

  get ply() {
    return this.lineage.length - 1;
  }

  /** What a lecturer's note on it is filed under. See presentation.Place. */
  get place(): string {
    return String(this.node ?? [this.parent?.place, this.index]);
  }

  /** The branch that it is below or equal to at a ply, if it is that deep. */
  at(ply: number): Branch | undefined {
    return this.lineage[ply];
  }

  get children() {
    this.#children ??= this.#makeChildren();
    return this.#children;
  }

  #makeChildren() {
    const { record, part, vertices, below } = this.sources;
    const isKnown = this.node !== null && !record.isFolded(this.node);
    const [nodes, moves] = isKnown ? [record.children(this.node), record.moveLabels(this.node).length] : [[], 0];
    const listed = this.vertex === undefined ? [] : below[this.vertex];
    const twins = part && this.twin !== null ? part.children(this.twin) : [];
    return Array.from({ length: Math.max(moves, listed.length) }, (_, i) => {
      const vertex: Vertex | undefined = vertices[listed[i]];
      const facts = vertex && vertex.kind !== STUB ? vertex : this.#childFacts(i, nodes);
      return new Branch(this.sources, this, i, facts, listed[i], twins[i] ?? null);
    });
  }

  /** @param nodes The children that the search enters. Any other is drawn in full if the record has a preview of it. */
  #childFacts(index: number, nodes: number[]): VertexFacts {
    const [{ record }, { research }, parent] = [this.sources, this.facts, this.node ?? 0];
    const [node, label] = [nodes[index], record.moveLabels(parent)[index]];
    if (node === undefined) {
      const [kind, info] = record.head.previews[parent]?.[index - nodes.length] ?? [STUB, -1];
      const unknown = { node: null, value: "", move: label, chance: "", research };
      return { ...unknown, kind, info: record.head.infos[info] ?? ["", "", ""], skipped: [parent, index] };
    }
    if (record.is("researches", node)) return entered(record, node, `${label} ${WORDS.again}`.trim(), node);
    if (record.kinds[parent] !== CHANCE_NODE) return entered(record, node, label, research);
    const chance = record.text("chances", node);
    return { ...entered(record, node, label, research), chance: label && chance === "1" ? "" : chance };
  }
}

function entered(record: SearchRecord, node: number, move: string, research: number | null): VertexFacts {
  return {
    node,
    kind: record.kinds[node],
    info: record.info(node),
    move,
    chance: "",
    value: "",
    skipped: null,
    research,
  };
}
