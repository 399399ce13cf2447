// Adds and removes one member of a JSON file with comments. jsonc-parser's `modify` would also reformat its neighbours.
import { getNodeValue, type Node, parseTree } from "jsonc-parser";
import { messageOf } from "../../model/errors.js";
import { parseJsonc } from "../../text/json.js";
import { Lines } from "../../text/lines.js";
import { Refusal } from "./refusal.js";

export type JsonPath = (string | number)[];

export function valueAt(text: string | undefined, path: JsonPath): unknown {
  const node = nodesAlong(text ?? "", path)[path.length];
  return node && getNodeValue(node);
}

/** Sets a value, making the containers on the way. A last step past the end of a list appends to it. */
export function putValue(given: string | undefined, path: JsonPath, value: unknown): string {
  const text = given ?? "";
  const nodes = nodesAlong(text, path);
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const nested = path
    .slice(nodes.length)
    .reduceRight((inner, step) => (typeof step === "number" ? [inner] : { [step]: inner }), value);
  const last = nodes.at(-1);
  if (!last) return `${text}${/[^\n]$/.test(text) ? "\n" : ""}${JSON.stringify(nested, null, unit)}\n`;
  const step = path[nodes.length - 1];
  if (step === undefined) return splice(text, last.offset, endOf(last), JSON.stringify(value));
  return append(text, last, typeof step === "string" ? `${JSON.stringify(step)}: ` : "", nested, unit);
}

/** Removes a value and the containers that this leaves empty. Returns undefined if nothing at all is left. */
export function removeValue(text: string, path: JsonPath): string | undefined {
  const nodes = nodesAlong(text, path);
  const [container, node] = [nodes[path.length - 1], nodes[path.length]];
  if (!container || !node) return text;
  const member = node.parent?.type === "property" ? node.parent : node;
  const around = text.slice(container.offset + 1, member.offset) + text.slice(endOf(member), endOf(container) - 1);
  if (/[^\s,]/.test(around)) return cut(text, container, member);
  if (path.length > 1) return removeValue(text, path.slice(0, -1));
  return splice(text, container.offset, endOf(container), "").trim() === ""
    ? undefined
    : splice(text, container.offset, endOf(container), "{}");
}

/** The root and the value of each step, as far as they exist. */
function nodesAlong(text: string, path: JsonPath): Node[] {
  try {
    parseJsonc(text);
  } catch (error) {
    throw new Refusal("unparsable", `It is not valid JSON: ${messageOf(error)}.`);
  }
  const nodes: Node[] = [];
  let node = parseTree(text, [], { allowTrailingComma: true, allowEmptyContent: true });
  for (const step of path) {
    if (!node) break;
    const wanted = typeof step === "number" ? "array" : "object";
    if (node.type !== wanted) {
      const line = new Lines(text).lineAt(node.offset);
      throw new Refusal("unparsable", `The value on line ${line} must be an ${wanted}.`);
    }
    nodes.push(node);
    // Of a repeated key, a client reads the last.
    node =
      typeof step === "number"
        ? node.children?.[step]
        : node.children?.findLast((property) => property.children?.[0]?.value === step)?.children?.[1];
  }
  return node ? [...nodes, node] : nodes;
}

function append(text: string, container: Node, label: string, value: unknown, unit: string): string {
  const previous = container.children?.at(-1);
  const close = endOf(container) - 1;
  const at = text.slice(0, close).trimEnd().length;
  const isOneLine = !text.slice(container.offset, close).includes("\n");
  const outer = indentAt(text, container.offset);
  const isOnOwnLine = previous && text.slice(container.offset, previous.offset).includes("\n");
  const indent = isOnOwnLine ? indentAt(text, previous.offset) : outer + unit;
  const member =
    previous && isOneLine
      ? ` ${label}${JSON.stringify(value)}`
      : `\n${label}${JSON.stringify(value, null, unit)}`.replaceAll("\n", `\n${indent}`);
  if (!previous) return isOneLine ? splice(text, at, close, `${member}\n${outer}`) : splice(text, at, at, member);
  if (commaAfter(text, previous) !== undefined) return splice(text, at, at, `${member},`);
  return splice(splice(text, at, at, member), endOf(previous), endOf(previous), ",");
}

function cut(text: string, container: Node, member: Node): string {
  const siblings = container.children ?? [];
  const previous = siblings[siblings.indexOf(member) - 1];
  const ownComma = commaAfter(text, member);
  const comma = ownComma ?? (previous && commaAfter(text, previous));
  const spaceStart = text.slice(0, member.offset).trimEnd().length;
  // The line end before the member may close a comment, so it goes only if another follows.
  const gap = text.slice(previous ? endOf(previous) : container.offset, spaceStart);
  const last = gap.match(/\/\*[\s\S]*?(?:\*\/|$)|\/\/.*|,/g)?.at(-1);
  const keepsLineEnd = last?.startsWith("//") && !/^,?[ \t\r]*\n/.test(text.slice(endOf(member)));
  const start = keepsLineEnd ? member.offset : spaceStart;
  if (comma === undefined) return splice(text, start, endOf(member), "");
  return comma < start
    ? splice(splice(text, start, endOf(member), ""), comma, comma + 1, "")
    : splice(splice(text, comma, comma + 1, ""), start, endOf(member), "");
}

function commaAfter(text: string, node: Node): number | undefined {
  const rest = text.slice(endOf(node));
  const gap = /^(?:\s|\/\/.*|\/\*[\s\S]*?\*\/)*/.exec(rest)?.[0].length ?? 0;
  return rest[gap] === "," ? endOf(node) + gap : undefined;
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1))?.[0] ?? "";
}

function endOf(node: Node): number {
  return node.offset + node.length;
}

function splice(text: string, start: number, end: number, inserted: string): string {
  return text.slice(0, start) + inserted + text.slice(end);
}
