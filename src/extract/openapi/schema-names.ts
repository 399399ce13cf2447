import { cached } from "../../model/collections.js";
import { stemOf } from "../../model/paths.js";
import { isRecord, MAX_NESTING } from "../../text/json.js";
import { recordOf } from "../../text/loose.js";
import { type References, referenceOf, type Target } from "./references.js";
import type { LineRange, Node } from "./spec.js";
import { textOf } from "./values.js";

/** Keys whose values are data, in which `$ref` means nothing. */
const DATA_KEYS = new Set(["example", "examples", "default", "enum", "const"]);
/** Keys whose own keys are names that the author chose, such as a property called `default`. */
const NAME_MAPS = new Set(["properties", "patternProperties", "$defs", "definitions", "responses", "headers"]);
const SCHEMA_FOLDERS = new Set(["schemas", "definitions", "$defs"]);
const MAX_USES = 500;

export interface DeclaredSchema {
  name: string;
  node: unknown;
  lines: LineRange;
}

export interface NamedSchema extends LineRange {
  key: string;
  node: Node;
  /** The other file that defines it. */
  file?: string;
}

/** The schemas that have a page, and which of them a part of the spec uses. */
export class SchemaNames {
  /** Grows as references into other files are met. */
  readonly all: NamedSchema[] = [];
  private readonly references: References;
  private readonly specPath: string;
  private readonly keys = new Map<Node, string>();
  private readonly repeats = new Map<string, number>();
  private readonly shared = new Map<Node, Set<string>>();

  constructor(references: References, specPath: string, declared: DeclaredSchema[]) {
    this.references = references;
    this.specPath = specPath;
    for (const { name, node, lines } of declared) this.add(name, recordOf(node), lines);
    // An entry that only points at another file lends its name to what is there.
    for (const schema of this.all) {
      const target = references.target(schema.node);
      if (!target || target.file === specPath || this.keys.has(target.node)) continue;
      this.keys.set(target.node, schema.key);
      schema.node = target.node;
      schema.file = target.file;
    }
  }

  keyOf(node: Node): string | undefined {
    return this.keys.get(node);
  }

  /** A key that no other page has. */
  unique(name: string): string {
    const count = (this.repeats.get(name) ?? 0) + 1;
    this.repeats.set(name, count);
    return count === 1 ? name : this.unique(`${name}~${count}`);
  }

  /** The named schemas that a value refers to. Those of other files that have no name yet get one, and `lines`. */
  usedBy(value: unknown, isSchema: boolean, lines: LineRange): string[] {
    const visit = (item: unknown, inSchema: boolean, depth: number, used: Set<string>): void => {
      if (Array.isArray(item)) for (const element of item) visit(element, inSchema, depth + 1, used);
      if (!isRecord(item)) return;
      if (referenceOf(item) !== undefined) follow(item, inSchema, depth, used);
      for (const key in item) {
        const child = item[key];
        if (typeof child !== "object" || DATA_KEYS.has(key) || key.startsWith("x-")) continue;
        const children = NAME_MAPS.has(key) ? Object.values(recordOf(child)) : child;
        visit(children, inSchema || key === "schema", NAME_MAPS.has(key) ? depth : depth + 1, used);
      }
    };
    const follow = (item: Node, inSchema: boolean, depth: number, used: Set<string>): void => {
      this.references.resolve(item);
      const target = this.references.target(item);
      if (!target) return;
      const key = this.keys.get(target.node) ?? (inSchema ? this.adopt(target, lines) : undefined);
      if (key !== undefined) used.add(key);
      else if (depth > MAX_NESTING) this.references.report(item, `is nested more than ${MAX_NESTING} levels deep`);
      else for (const inner of within(target.node, inSchema, depth)) if (used.add(inner).size >= MAX_USES) return;
    };
    const within = (node: Node, inSchema: boolean, depth: number): Set<string> =>
      cached(this.shared, node, () => {
        const used = new Set<string>();
        // Known before it is filled, so that a circle ends here.
        this.shared.set(node, used);
        visit(node, inSchema, depth + 1, used);
        return used;
      });
    const used = new Set<string>();
    visit(value, isSchema, 0, used);
    return [...used];
  }

  private adopt({ node, file, pointer }: Target, lines: LineRange): string | undefined {
    const isWhole = pointer.length <= 1 || SCHEMA_FOLDERS.has(pointer.at(-2) ?? "");
    if (file === this.specPath || !isWhole || referenceOf(node) !== undefined) return undefined;
    return this.add(pointer.at(-1) ?? stemOf(file), node, lines, file);
  }

  private add(name: string, node: Node, { startLine, endLine }: LineRange, file?: string): string {
    const key = this.unique(textOf(name, 300) || "schema");
    if (!this.keys.has(node)) this.keys.set(node, key);
    this.all.push({ key, node, startLine, endLine, ...(file === undefined ? {} : { file }) });
    return key;
  }
}
