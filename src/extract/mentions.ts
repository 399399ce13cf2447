// Picks out the code spans that could name a symbol, a file or an operation.
import type { Mention } from "./ties.js";

const MAX_SPAN_LENGTH = 200;
const OPERATION = /^(GET|PUT|POST|DELETE|PATCH|HEAD|OPTIONS|TRACE)\s+(\/[^\s?]*)(?:\?\S*)?$/;
const NAME =
  /^(?:new |await |@|<(?=[A-Z]))?([\p{L}_$][\p{L}\p{N}_$]*(?:(?:\.|::|->|#|\\)[\p{L}_$][\p{L}\p{N}_$]*)*[?!]?)(?:<[^()]*>)?(\(.*\);?| ?\/?>)?$/u;
const PATH = /^([\p{L}\p{N}_$.@()[\]+/-]+)(?::\d+(?:[-:]\d+)?|#L\d+(?:-L?\d+)?)?$/u;

export function mentionsOf(spans: { text: string; line: number; isCode?: boolean }[]): Mention[] {
  const mentions = new Map<string, Mention | undefined>();
  for (const { text, line, isCode = false } of spans) {
    if (text.length > MAX_SPAN_LENGTH) continue;
    const identity = isCode ? `${text}\n` : text;
    if (!mentions.has(identity)) mentions.set(identity, toMention(text, isCode));
    const lines = mentions.get(identity)?.lines;
    if (lines && lines.at(-1) !== line) lines.push(line);
  }
  return [...mentions.values()].filter((mention) => mention !== undefined);
}

function toMention(text: string, isCode: boolean): Mention | undefined {
  const [, name, brackets] = NAME.exec(text) ?? [];
  if (name) {
    return name.length < 3 ? undefined : { form: "name", text: name, isCode: isCode || !!brackets, lines: [] };
  }
  const [, method, route] = OPERATION.exec(text) ?? [];
  if (method) return { form: "operation", text: `${method} ${route}`, lines: [] };
  const path = PATH.exec(text)?.[1];
  return path && /[^./]\/[^/]|\.\p{L}\w*$/u.test(path) ? { form: "path", text: path, lines: [] } : undefined;
}
