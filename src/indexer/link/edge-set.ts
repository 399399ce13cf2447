import { type Edge, type NodeRef, type Provenance, RELATIONS, type Relation } from "../../model/graph.js";
import type { Site, Unit } from "./unit.js";

/** One file's edges: one for each source, target and relation. A proof replaces a guess. */
export class EdgeSet {
  private readonly unit: Unit;
  /** By target (a declaration, or a file's path), then by source and relation as one number. */
  private readonly byTarget = new Map<Site | string, Map<number, Edge>>();
  private readonly edges: Edge[] = [];
  private readonly proved = new Set<Site>();

  constructor(unit: Unit) {
    this.unit = unit;
  }

  add(from: Site, to: Site, rel: Relation, provenance: Provenance, lines: number[]): void {
    let source = from;
    while (source.parent && source.declaration.key === undefined) source = source.parent;
    if (to.declaration.key === undefined || (source === to && rel !== "calls")) return;
    if (provenance === "extracted" && to.unit !== this.unit) this.proved.add(to);
    // The syntax may not tell a base class from an interface.
    const conforms = rel === "extends" && to.declaration.kind === "interface" && source.declaration.kind === "class";
    this.merge(source, to, conforms ? "implements" : rel, provenance, lines);
  }

  addImport(path: string, lines: number[]): void {
    if (path !== this.unit.path) this.merge(this.unit.root, path, "references", "extracted", lines);
  }

  provedTargets(): Iterable<Site> {
    return this.proved;
  }

  list(): Edge[] {
    return [...this.edges];
  }

  private merge(source: Site, target: Site | string, rel: Relation, provenance: Provenance, lines: number[]): void {
    let sources = this.byTarget.get(target);
    if (!sources) {
      sources = new Map();
      this.byTarget.set(target, sources);
    }
    const identity = source.index * RELATIONS.length + (RELATIONS as readonly string[]).indexOf(rel);
    const known = sources.get(identity);
    if (!known) {
      const edge = { from: refOf(source), to: refOf(target), rel, provenance, lines };
      sources.set(identity, edge);
      this.edges.push(edge);
    } else if (known.provenance === provenance) {
      known.lines = [...new Set([...known.lines, ...lines])].sort((a, b) => a - b);
    } else if (provenance === "extracted") Object.assign(known, { provenance, lines });
  }
}

function refOf(node: Site | string): NodeRef {
  return typeof node === "string"
    ? { path: node, key: undefined, position: undefined }
    : { path: node.unit.path, key: node.declaration.key, position: node.position };
}
