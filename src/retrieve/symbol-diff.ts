// Compares two versions of some files, symbol by symbol.
import { groupBy } from "../model/collections.js";
import type { CodeSymbol } from "../model/graph.js";
import { nodeId } from "../model/ids.js";
import { Lines } from "../text/lines.js";

/** Shorter bodies are alike by chance too often to prove a rename. */
const MIN_BODY_TO_MATCH = 16;
const STRING_OR_SPACE = /((["'`])(?:\\.|(?!\2)[^\\]){0,300}\2)|\s+/g;

export interface FileVersion {
  path: string;
  text: string;
  symbols: CodeSymbol[];
}

export interface SymbolChange {
  change: "added" | "modified" | "deleted" | "renamed";
  before: CodeSymbol | undefined;
  after: CodeSymbol | undefined;
}

export interface SymbolDiff {
  changes: SymbolChange[];
  /** The paths, as they are now, of files whose code outside all symbols has changed. */
  changedAtTopLevel: string[];
}

interface Body {
  symbol: CodeSymbol;
  /** Its own lines, without its members' and without the white space outside strings. */
  text: string;
}

export function diffSymbols(pairs: { before: FileVersion | undefined; after: FileVersion | undefined }[]): SymbolDiff {
  const diff: SymbolDiff = { changes: [], changedAtTopLevel: [] };
  const gone: Body[] = [];
  const come: Body[] = [];
  for (const { before, after } of pairs) {
    const [old, current] = [bodiesOf(before), bodiesOf(after)];
    const isMoved = before?.path !== after?.path;
    if (after && (isMoved || old.topLevel !== current.topLevel)) diff.changedAtTopLevel.push(after.path);
    for (const [key, body] of current.bodies) {
      const was = old.bodies.get(key);
      if (!was) come.push(body);
      else if (isMoved || was.text !== body.text)
        diff.changes.push({ change: isMoved ? "renamed" : "modified", before: was.symbol, after: body.symbol });
    }
    for (const [key, body] of old.bodies) if (!current.bodies.has(key)) gone.push(body);
  }

  // What went in one place and came in another, the same but for its name, was renamed or moved.
  const shape = ({ symbol, text }: Body): string => `${symbol.kind} ${text.replaceAll(symbol.name, "")}`;
  const namedShape = (body: Body): string => `${body.symbol.name}\n${shape(body)}`;
  const unmatched = new Map(Array.from(groupBy(come, shape), ([key, bodies]) => [key, new Set(bodies)]));
  const namesakes = groupBy(come.toReversed(), namedShape);
  const renamed = new Set<Body>();
  for (const body of gone) {
    const alike = unmatched.get(shape(body));
    const [only] = alike?.size === 1 && body.text.length >= MIN_BODY_TO_MATCH ? alike : [];
    const found = namesakes.get(namedShape(body))?.pop() ?? only;
    const match = found && alike?.delete(found) ? found : undefined;
    if (match) renamed.add(match);
    diff.changes.push({ change: match ? "renamed" : "deleted", before: body.symbol, after: match?.symbol });
  }
  for (const body of come)
    if (!renamed.has(body)) diff.changes.push({ change: "added", before: undefined, after: body.symbol });
  const idOf = ({ after, before }: SymbolChange): string => nodeId((after ?? before) as CodeSymbol);
  diff.changes.sort((a, b) => (idOf(a) < idOf(b) ? -1 : 1));
  return diff;
}

function bodiesOf(version: FileVersion | undefined): { bodies: Map<string, Body>; topLevel: string } {
  const lines = new Lines(version?.text ?? "");
  const bodies = new Map((version?.symbols ?? []).map((symbol): [string, Body] => [symbol.key, { symbol, text: "" }]));
  // Outer symbols come first, so inner ones take their lines from them. A line that several share counts for each.
  const owners: Body[][] = [];
  for (const body of bodies.values()) {
    const { startLine, endLine } = body.symbol;
    for (let line = startLine; line <= endLine; line++) {
      const sharers = (owners[line] ?? [])
        .filter(({ symbol }) => symbol.startLine === line || symbol.endLine === line)
        .slice(-4);
      owners[line] = [...(line === startLine || line === endLine ? sharers : []), body];
    }
  }
  let topLevel = "";
  for (let line = 1; line <= lines.count; line++) {
    const written = lines.slice(line);
    // Indentation is kept as a length, since in some languages it is meaning.
    const text =
      written.trim() === ""
        ? ""
        : `${written.length - written.trimStart().length}${written.replace(STRING_OR_SPACE, "$1")}`;
    for (const body of owners[line] ?? []) body.text += text;
    if (!owners[line] && !/^\s*(?:\/\/|\/?\*|#(?: |$))/.test(written)) topLevel += text;
  }
  return { bodies, topLevel };
}
