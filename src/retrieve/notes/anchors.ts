// Knows a symbol again by its signature and body, wherever it has moved.
import { digestOf } from "../../formats/digest.js";
import type { Anchor } from "../../formats/note.js";
import { cached, distinct } from "../../model/collections.js";
import { nodeId } from "../../model/ids.js";
import type { Plane, StoredSymbol } from "../../store/plane.js";
import { Lines } from "../../text/lines.js";
import { termsOf } from "../../text/terms.js";
import { cutsOf } from "../targets.js";

/** Past this many lookalikes, a symbol is too common to follow out of its file. */
const MAX_LOOKALIKES = 20;
const TOO_COMMON = "many";
/** Shorter bodies are alike by chance too often to prove a rename. */
const MIN_BODY_TO_RENAME = 24;
const TELLING_WORDS = 4;
const MAX_FILES_SEARCHED = 30;
/** A move to another file often adds or drops these. */
const VISIBILITY = /^\s*(?:(?:export|default|pub(?:\([\w :]+\))?)\s+)+/;

export interface Located {
  symbol: StoredSymbol;
  isChanged: boolean;
}

interface Print {
  symbol: StoredSymbol;
  source: string;
  signature: string;
  body: string;
  length: number;
}

/** For one read. */
export class Anchors {
  private readonly plane: Plane;
  private readonly files = new Map<string, Promise<Lines>>();
  private readonly prints = new Map<string, Promise<Print>>();

  constructor(plane: Plane) {
    this.plane = plane;
  }

  async take(symbol: StoredSymbol): Promise<Anchor> {
    const { signature, body, source } = await this.printOf(symbol);
    const words = tellingWords(source, symbol.name);
    const near = [
      ...(await this.plane.symbolsIn([symbol.path])),
      ...(await this.named(symbol.name)),
      ...(await this.nearWords(words)),
    ];
    const alike = (await this.printsOf(near)).filter(
      (other) => other.body === body || (other.symbol.name === symbol.name && other.signature === signature),
    );
    const ids = distinct(alike.map((other) => nodeId(other.symbol))).filter((id) => id !== nodeId(symbol));
    const unlike = ids.length > MAX_LOOKALIKES ? [TOO_COMMON] : ids.map(digestOf).sort();
    return { of: nodeId(symbol), name: symbol.name, signature, body, words, unlike };
  }

  /** Undefined if it is gone, or if more than one symbol could be it. */
  async locate(anchor: Anchor): Promise<Located | undefined> {
    const inFile = await this.plane.symbolsIn(pathsIn(anchor.of));
    // The `~2` of an overload is a position, so it only breaks ties.
    const here = await this.printsOf(
      inFile.filter((symbol) => withoutRepeat(nodeId(symbol)) === withoutRepeat(anchor.of)),
    );
    const sameBody = ({ body }: Print): boolean => body === anchor.body;
    const sameSignature = ({ signature }: Print): boolean => signature === anchor.signature;
    const isNew = ({ symbol }: Print): boolean =>
      !anchor.unlike.includes(TOO_COMMON) && !anchor.unlike.includes(digestOf(nodeId(symbol)));
    const best = (prints: Print[]): Print | undefined =>
      prints.find(({ symbol }) => nodeId(symbol) === anchor.of) ?? sole(prints);

    let found = best(here.filter(sameBody)) ?? best(here.filter(sameSignature));
    if (!found) {
      const elsewhere = (await this.printsOf(await this.named(anchor.name))).filter(isNew);
      const renamed = (await this.printsOf([...inFile, ...(await this.nearWords(anchor.words))])).filter(
        (print) => isNew(print) && print.length >= MIN_BODY_TO_RENAME,
      );
      const isOverload = here.length > 1 || anchor.of !== withoutRepeat(anchor.of);
      const keepsOwner = ({ symbol }: Print): boolean => withoutRepeat(anchor.of).endsWith(`#${symbol.qualname}`);
      found =
        sole(elsewhere.filter(sameBody)) ??
        sole(renamed.filter(sameBody)) ??
        (isOverload ? here.find(({ symbol }) => nodeId(symbol) === anchor.of) : here[0]) ??
        sole(elsewhere.filter(sameSignature).filter(keepsOwner));
    }
    return found && { symbol: found.symbol, isChanged: !sameBody(found) };
  }

  private async named(name: string): Promise<StoredSymbol[]> {
    return (await this.plane.symbolsNamed([name])).filter((symbol) => symbol.name === name);
  }

  /** The symbols of the files that hold all the words, if those are few. */
  private async nearWords(words: string[]): Promise<StoredSymbol[]> {
    const terms = distinct(words.flatMap((word) => termsOf(word)));
    const files = terms.length > 0 ? await this.plane.filesWithTerms(terms) : [];
    const paths = files.filter((file) => file.category === "module").map((file) => file.path);
    return paths.length <= MAX_FILES_SEARCHED ? this.plane.symbolsIn(paths) : [];
  }

  private async printsOf(symbols: StoredSymbol[]): Promise<Print[]> {
    return distinct(await Promise.all(symbols.map((symbol) => this.printOf(symbol))));
  }

  private printOf(symbol: StoredSymbol): Promise<Print> {
    const { path, name, startLine, endLine, signature, language } = symbol;
    return cached(this.prints, nodeId(symbol), async () => {
      const read = async (): Promise<Lines> => new Lines((await this.plane.texts([path])).get(path) ?? "");
      const source = (await cached(this.files, path, read)).slice(startLine, endLine);
      const body = essenceOf(language === "python" ? withIndentLevels(source) : source, name);
      return {
        symbol,
        source,
        signature: digestOf(essenceOf(signature, name)),
        body: digestOf(body),
        length: body.length,
      };
    });
  }
}

/** Every path that a symbol's id may hold, since both a path and a name may have a "#". */
export function pathsIn(id: string): string[] {
  return cutsOf(id)
    .map((cut) => id.slice(id.indexOf(":") + 1, cut))
    .reverse();
}

/** Long words are the likeliest to be rare. */
function tellingWords(code: string, name: string): string[] {
  const words = distinct(code.replace(VISIBILITY, "").match(/\b[A-Za-z][A-Za-z_]{3,39}\b/g) ?? []);
  return words
    .filter((word) => word !== name)
    .sort((a, b) => b.length - a.length)
    .slice(0, TELLING_WORDS);
}

/** Code without its own name and without what a formatter changes. */
function essenceOf(code: string, name: string): string {
  return code
    .replace(VISIBILITY, "")
    .replace(/[\p{L}\p{N}_$]+/gu, (word) => (word === name ? "" : word))
    .replace(/\s+/g, "")
    .replaceAll("'", '"')
    .replace(/[,;](?=[)\]}]|$)/g, "");
}

/** Marks where a block ends, in a language that says so by indentation alone. */
function withIndentLevels(code: string): string {
  const open: number[] = [];
  const marked = code.split("\n").map((line) => {
    const indent = line.search(/\S/);
    if (indent < 0) return line;
    const depth = open.length;
    while (indent <= (open.at(-1) ?? -1)) open.pop();
    const ends = "¶".repeat(depth - open.length);
    if (line.trimEnd().endsWith(":")) open.push(indent);
    return ends + line;
  });
  return marked.join("\n");
}

function withoutRepeat(id: string): string {
  return id.replace(/~\d+$/, "");
}

function sole<Item>(items: Item[]): Item | undefined {
  return items.length === 1 ? items[0] : undefined;
}
