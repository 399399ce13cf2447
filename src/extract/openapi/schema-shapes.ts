import { cached, distinct } from "../../model/collections.js";
import { isRecord, MAX_NESTING, stringsOf } from "../../text/json.js";
import { oneLine } from "../../text/lines.js";
import { listOf, recordOf } from "../../text/loose.js";
import { isRemote, type References, referenceOf } from "./references.js";
import type { SchemaNames } from "./schema-names.js";
import type { Node } from "./spec.js";
import { code, someOf, textOf } from "./values.js";

const MAX_FIELDS = 300;
const MAX_TYPE_DEPTH = 3;
const MAX_TYPE_LENGTH = 400;
const MAX_VARIANTS = 8;
const TYPE_KEYS = "$ref type properties items prefixItems additionalProperties allOf oneOf anyOf enum const".split(" ");
const OR_NULL = " or null";

/** A schema with its references followed and its `allOf` merged. */
export interface Shape {
  fields: Map<string, Node>;
  /** How many more fields there are. */
  unlisted: number;
  required: Set<string>;
  /** Its `oneOf` or `anyOf`. */
  variants: Node[];
  /** What it holds, if it is an array or a map. */
  element: Node | undefined;
  description: unknown;
}

/** What schemas hold and what their types are called. Each answer is worked out once. */
export class SchemaShapes {
  private readonly references: References;
  private readonly names: SchemaNames;
  private readonly shapes = new Map<Node, Shape>();
  private readonly types = Array.from({ length: MAX_TYPE_DEPTH + 1 }, () => new Map<Node, string>());

  constructor(references: References, names: SchemaNames) {
    this.references = references;
    this.names = names;
  }

  shapeOf(node: Node, depth = 0): Shape {
    const known = this.shapes.get(node);
    if (known) return known;
    const target = this.references.target(node)?.node;
    const shape: Shape = {
      fields: new Map(),
      unlisted: 0,
      required: new Set(stringsOf(node.required)),
      variants: variantsOf(node),
      element: [node.items, node.additionalProperties].find(isRecord),
      description: node.description,
    };
    // Known before it is filled, so that a circle ends here.
    this.shapes.set(node, shape);
    const parts = depth < MAX_NESTING ? [target, ...listOf(node.allOf)].filter(isRecord) : [];
    for (const part of parts) merge(shape, this.shapeOf(part, depth + 1));
    for (const [name, field] of Object.entries(recordOf(node.properties))) addField(shape, name, recordOf(field));
    return shape;
  }

  /** The schema whose fields describe a value: itself, what its arrays hold, or the only variant that has any. */
  contentOf(node: Node): { shape: Shape; key: string | undefined } {
    let current = node;
    let key: string | undefined;
    for (let hops = 0; ; hops++) {
      const shape = this.shapeOf(current);
      key = this.nameOf(current) ?? key;
      const solid = shape.variants.length <= MAX_VARIANTS ? shape.variants.filter((one) => this.isCompound(one)) : [];
      const inner = shape.element ?? (solid.length === 1 ? solid[0] : undefined);
      if (shape.fields.size > 0 || !inner || hops === MAX_TYPE_DEPTH) return { shape, key };
      current = inner;
    }
  }

  /** A schema's name, or else what it is in a few words: "array of `Pet`", "string (date) or null". */
  typeOf(node: Node, depth = 0): string {
    const key = this.nameOf(node);
    if (key === undefined) return this.definitionOf(node, depth);
    const isUse = this.names.keyOf(node) === undefined;
    const target = this.references.resolve(isUse ? unwrapped(node) : node) ?? node;
    const isPlain = depth < MAX_TYPE_DEPTH && !this.isCompound(target);
    const type = isPlain ? `${code(key)}: ${this.definitionOf(target, depth + 1)}` : code(key);
    return isUse && isNullable(node) && !type.endsWith(OR_NULL) ? type + OR_NULL : type;
  }

  definitionOf(node: Node, depth = 0): string {
    const known = this.types[depth];
    return known ? cached(known, node, () => oneLine(this.define(node, depth), MAX_TYPE_LENGTH)) : "…";
  }

  private define(node: Node, depth: number): string {
    const inner = (part: unknown): string => this.typeOf(recordOf(part), depth + 1);
    const element = (part: unknown): string => {
      const type = inner(part);
      return type.endsWith(OR_NULL) ? `(${type})` : type;
    };
    const joined = (parts: unknown[], word: string): string => {
      const shown = distinct(parts.slice(0, MAX_VARIANTS).map(inner));
      return someOf(shown, MAX_VARIANTS, word, shown.length + Math.max(0, parts.length - MAX_VARIANTS));
    };
    const reference = referenceOf(node);
    if (reference !== undefined) {
      const target = this.references.target(node);
      return target
        ? inner(target.node)
        : `${code(reference)} (${isRemote(reference) ? "remote, not fetched" : "unresolved"})`;
    }
    const types = stringsOf(node.type).map((type) => textOf(type, 20));
    const values = "const" in node ? [node.const] : listOf(node.enum);
    const variants = variantsOf(node);
    const format = textOf(node.format, 40);
    let type = types.filter((name) => name !== "null").join(" or ") || (node.properties ? "object" : "");
    if (values.length > 0) type = someOf(values.slice(0, 20).map(literal), 20, " | ", values.length);
    else if (Array.isArray(node.prefixItems)) type = `tuple of ${someOf(node.prefixItems.slice(0, 8).map(inner), 8)}`;
    else if (node.items) type = `array of ${element(node.items)}`;
    else if (Array.isArray(node.allOf)) type = joined(node.allOf.filter(hasType), " and ");
    else if (variants.length > 0 && !node.properties) type = joined(variants, " or ");
    else if (isRecord(node.additionalProperties) && !node.properties)
      type = `map of ${element(node.additionalProperties)}`;
    else if (format) type = `${type} ${format}`.trim();
    return [type, isNullable(node) || types.includes("null") ? "null" : ""].filter(Boolean).join(" or ") || "any";
  }

  private nameOf(node: Node): string | undefined {
    const target = this.references.target(unwrapped(node))?.node;
    return (
      this.names.keyOf(node) ??
      (target && (this.names.keyOf(target) ?? this.names.keyOf(this.references.resolve(target) ?? target)))
    );
  }

  private isCompound(node: Node): boolean {
    const { fields, variants, element } = this.shapeOf(node);
    return fields.size > 0 || variants.length > 0 || element !== undefined;
  }
}

export function literal(value: unknown): string {
  return code(oneLine(typeof value === "string" ? value : (JSON.stringify(value) ?? ""), 60));
}

/** OpenAPI 3.0 allows nothing beside a `$ref`, so one that needs more is put alone in an `allOf`. */
function unwrapped(node: Node): Node {
  return Array.isArray(node.allOf) && node.allOf.length === 1 && !node.properties ? recordOf(node.allOf[0]) : node;
}

/** A schema without one only adds words or limits to another. */
function hasType(node: unknown): boolean {
  return isRecord(node) && TYPE_KEYS.some((key) => key in node);
}

function isNullable(node: Node): boolean {
  return node.nullable === true || node["x-nullable"] === true;
}

function variantsOf(node: Node): Node[] {
  return listOf(node.oneOf ?? node.anyOf).filter(isRecord);
}

function merge(shape: Shape, part: Shape): void {
  if (part === shape) return;
  for (const [name, field] of part.fields) addField(shape, name, field);
  let taken = 0;
  for (const name of part.required) {
    if (taken++ === MAX_FIELDS) break;
    shape.required.add(name);
  }
  shape.unlisted += part.unlisted;
  if (shape.variants.length === 0) shape.variants = part.variants;
  shape.element ??= part.element;
  shape.description ??= part.description;
}

function addField(shape: Shape, name: string, field: Node): void {
  const inherited = shape.fields.get(name);
  if (inherited && !hasType(field)) shape.fields.set(name, { ...field, allOf: [inherited] });
  else if (inherited || shape.fields.size < MAX_FIELDS) shape.fields.set(name, field);
  else shape.unlisted++;
}
