import { plural } from "../../text/lines.js";
import { listOf, recordOf } from "../../text/loose.js";
import { literal, type SchemaShapes, type Shape } from "./schema-shapes.js";
import type { Node } from "./spec.js";
import { code, sentenceOf, someOf, textOf } from "./values.js";

const MAX_DEPTH = 4;
const MAX_NAMES = 12;
const BOUNDS = [
  "minimum",
  "maximum",
  "exclusiveMinimum",
  "exclusiveMaximum",
  "multipleOf",
  "minLength",
  "maxLength",
  "minItems",
  "maxItems",
  "pattern",
  "default",
];
/** Before OpenAPI 3.1 these are switches on a bound, and not bounds of their own. */
const EXCLUSIVE: Record<string, string> = { minimum: "exclusiveMinimum", maximum: "exclusiveMaximum" };
const FLAGS = { deprecated: "deprecated", readOnly: "read-only", writeOnly: "write-only" };

interface Row {
  text: string;
  /** The names of what it holds, shown when there is no room for a row each. */
  brief: string;
  /** What it holds, if that has no page of its own. */
  inline: Shape | undefined;
  children: Row[];
}

/** The fields of a schema as a nested list of about `room` characters. Outer fields get the room first. */
export function fieldList(shapes: SchemaShapes, shape: Shape, room: number, indent = ""): string[] {
  const top: Row = { text: "", brief: "", inline: shape, children: [] };
  const opened = new Set<Shape>();
  let left = room;
  let level = [top];
  for (let depth = 0; depth < MAX_DEPTH && left > 0; depth++) {
    for (const row of level) {
      if (!row.inline || opened.has(row.inline) || left <= 0) continue;
      opened.add(row.inline);
      const { rows, cost } = rowsOf(shapes, row.inline, left);
      row.children = rows;
      left -= cost;
    }
    level = level.flatMap((row) => row.children);
  }
  const print = (row: Row, margin: string): string[] => [
    `${margin}- ${row.text}${row.children.length > 0 ? "" : row.brief}`,
    ...row.children.flatMap((child) => print(child, `${margin}  `)),
  ];
  return top.children.flatMap((row) => print(row, indent));
}

/** The names of a schema's fields, such as " {id, name}", or nothing. */
export function fieldNames({ fields, unlisted }: Shape, most = MAX_NAMES): string {
  const names: string[] = [];
  for (const name of fields.keys()) if (names.push(textOf(name, 60)) === most) break;
  return names.length > 0 ? ` {${someOf(names, most, ", ", fields.size + unlisted)}}` : "";
}

/** What a schema demands of a value beyond its type. */
export function constraintsOf(schema: Node): string[] {
  return [
    ...Object.entries(FLAGS).flatMap(([key, word]) => (schema[key] === true ? [word] : [])),
    ...BOUNDS.flatMap((key) => {
      const value = schema[key];
      if (value === undefined || (typeof value === "boolean" && key.startsWith("exclusive"))) return [];
      const exclusive = EXCLUSIVE[key];
      return `${exclusive && schema[exclusive] === true ? exclusive : key} ${literal(value)}`;
    }),
  ];
}

function rowsOf(shapes: SchemaShapes, shape: Shape, room: number): { rows: Row[]; cost: number } {
  const rows: Row[] = [];
  let cost = 0;
  const add = (text: string, node?: Node): void => {
    const content = node && shapes.contentOf(node);
    const brief = content ? fieldNames(content.shape) : "";
    rows.push({ text, brief, inline: content?.key === undefined ? content?.shape : undefined, children: [] });
    cost += text.length + brief.length;
  };
  const rest = new Map<string, Node>();
  for (const [name, field] of shape.fields) {
    const isRequired = shape.required.has(name);
    if (cost >= (isRequired ? room * 1.5 : room)) rest.set(name, field);
    else {
      const facts = [shapes.typeOf(field), ...(isRequired ? ["required"] : []), ...constraintsOf(field)];
      add(`${code(name)} (${facts.join(", ")})${described(descriptionOf(field))}`, field);
    }
  }
  if (rest.size > 0) add(`also${fieldNames({ ...shape, fields: rest }, 60)}`);
  else if (shape.unlisted > 0) add(plural(shape.unlisted, "more field"));
  let shown = 0;
  for (const variant of shape.variants) {
    if (cost >= room) break;
    // The type of the row above already names a variant that holds nothing.
    if (shapes.contentOf(variant).shape.fields.size === 0) cost += 10;
    else add(`variant ${shapes.typeOf(variant)}${described(variant.description ?? variant.title)}`, variant);
    shown++;
  }
  if (shown < shape.variants.length) add(plural(shape.variants.length - shown, "more variant"));
  return { rows, cost };
}

/** A `$ref` is often given its words by another part of an `allOf`. */
function descriptionOf(field: Node): unknown {
  return (
    field.description ??
    listOf(field.allOf)
      .map((part) => recordOf(part).description)
      .findLast(Boolean)
  );
}

export function described(description: unknown, maxLength?: number): string {
  const sentence = sentenceOf(description, maxLength);
  return sentence && `: ${sentence}`;
}
