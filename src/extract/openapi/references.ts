import { cached } from "../../model/collections.js";
import { folderOf, joinPath } from "../../model/paths.js";
import { isRecord, MAX_NESTING } from "../../text/json.js";
import { oneLine } from "../../text/lines.js";
import { percentDecoded } from "../../text/percent.js";
import { readDocument, type SpecDocument } from "./document.js";
import type { Node, ReadFile, SpecProblem } from "./spec.js";

const MAX_PROBLEMS = 100;
const REMOTE = /^(?:[a-z][a-z\d+.-]+:|\/\/)/i;

export interface Target {
  node: Node;
  file: string;
  pointer: string[];
}

export const referenceOf = (node: Node): string | undefined => (typeof node.$ref === "string" ? node.$ref : undefined);
export const isRemote = (reference: string): boolean => REMOTE.test(reference);

/** Follows `$ref` within and across the files of one spec, and keeps what went wrong. */
export class References {
  readonly remote = new Set<string>();
  private readonly main: SpecDocument;
  private readonly readFile: ReadFile;
  private readonly documents = new Map<string, SpecDocument | undefined>();
  /** The file of each reference that is not in the main one. */
  private readonly homes = new Map<Node, SpecDocument>();
  private readonly targets = new Map<string, Target | undefined>();
  private readonly anchors = new Map<SpecDocument, Map<unknown, Node>>();
  private readonly found: SpecProblem[] = [];
  private readonly reported = new Set<string>();

  constructor(main: SpecDocument, readFile: ReadFile) {
    this.main = main;
    this.readFile = readFile;
  }

  get otherFiles(): string[] {
    return [...this.documents.keys()];
  }

  get problems(): SpecProblem[] {
    const unlisted = this.reported.size - this.found.length;
    return [
      ...[this.main, ...this.documents.values()].flatMap((document) => document?.problems ?? []),
      ...this.found,
      ...(unlisted > 0 ? [{ file: this.main.path, line: 1, cause: `${unlisted} more references do not resolve` }] : []),
    ];
  }

  /** What one `$ref` points at, which may be another reference. */
  target(node: Node): Target | undefined {
    const reference = referenceOf(node);
    if (reference === undefined) return undefined;
    const home = this.homes.get(node) ?? this.main;
    return cached(this.targets, `${home.path}\0${reference}`, () => this.find(node, reference, home));
  }

  /** The value itself, or the end of its chain of references. The last reference stays if it does not resolve. */
  resolve(value: unknown): Node | undefined {
    if (!isRecord(value)) return undefined;
    let node = value;
    for (let hops = 0; hops <= MAX_NESTING; hops++) {
      const next = this.target(node)?.node;
      if (!next) return node;
      node = next;
    }
    this.report(value, `leads only to other references, in a circle or more than ${MAX_NESTING} deep`);
    return value;
  }

  report(node: Node, cause: string): undefined {
    const home = this.homes.get(node) ?? this.main;
    const reference = referenceOf(node) ?? "";
    const key = `${home.path}\0${reference}`;
    if (!this.reported.has(key) && this.found.length < MAX_PROBLEMS) {
      const line = home.lineOfValue(reference);
      this.found.push({ file: home.path, line, cause: `$ref "${oneLine(reference, 200)}" ${cause}` });
    }
    this.reported.add(key);
  }

  private find(node: Node, reference: string, home: SpecDocument): Target | undefined {
    const hash = reference.includes("#") ? reference.indexOf("#") : reference.length;
    const address = reference.slice(0, hash);
    const fragment = percentDecoded(reference.slice(hash + 1));
    const identified = address ? this.anchorsOf(home).get(address) : undefined;
    if (!identified && isRemote(address)) {
      this.remote.add(address);
      return undefined;
    }
    const file =
      address && !identified ? joinPath(folderOf(home.path), percentDecoded(address).replaceAll("\\", "/")) : home.path;
    if (/^\.\.(?:\/|$)/.test(file) || (!identified && address.startsWith("/")))
      return this.report(node, "points outside the project");
    const document = this.open(file);
    if (!document) return this.report(node, `names ${file}, which is missing or cannot be read`);
    const pointer = fragment
      .split("/")
      .filter((segment, at) => at > 0 || segment !== "")
      .map((segment) => segment.replaceAll("~1", "/").replaceAll("~0", "~"));
    const value = pointer.reduce(entryOf, identified ?? document.value) ?? this.anchorsOf(document).get(`#${fragment}`);
    if (typeof value === "boolean") return { node: {}, file, pointer };
    return isRecord(value) ? { node: value, file, pointer } : this.report(node, "points at nothing");
  }

  private open(file: string): SpecDocument | undefined {
    if (file === this.main.path) return this.main;
    return cached(this.documents, file, () => {
      const text = this.readFile(file);
      if (text === undefined) return undefined;
      const document = readDocument(file, text);
      eachNode(document.value, (node) => referenceOf(node) !== undefined && this.homes.set(node, document));
      return document;
    });
  }

  /** Schemas by the `$id` or `#$anchor` that JSON Schema lets them give themselves. */
  private anchorsOf(document: SpecDocument): Map<unknown, Node> {
    return cached(this.anchors, document, () => {
      const anchors = new Map<unknown, Node>();
      eachNode(document.value, (node) => {
        if (typeof node.$id === "string") anchors.set(node.$id, node);
        if (typeof node.$anchor === "string") anchors.set(`#${node.$anchor}`, node);
      });
      return anchors;
    });
  }
}

function entryOf(value: unknown, key: string): unknown {
  return typeof value === "object" && value !== null && Object.hasOwn(value, key) ? (value as Node)[key] : undefined;
}

function eachNode(value: unknown, visit: (node: Node) => unknown): void {
  if (typeof value !== "object" || value === null) return;
  if (isRecord(value)) visit(value);
  for (const child of Object.values(value)) eachNode(child, visit);
}
