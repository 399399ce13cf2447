// Reads calls from source text. Route declarations are regular enough for that, and the syntax tree is gone by now.
import type { CodeSymbol } from "../../model/graph.js";
import { countUpTo } from "../../text/lines.js";

export interface Argument {
  text: string;
  start: number;
}

export interface Call {
  args: Argument[];
  /** Just after the closing bracket. */
  end: number;
}

const JS_NOISE =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|`(?:[^`\\]|\\[\s\S])*`?|(?<=[(,=:!&|?] ?)\/(?:[^/\\\n]|\\.){1,200}\//g;
const PYTHON_NOISE = /#.*|"""[\s\S]*?(?:"""|$)|'''[\s\S]*?(?:'''|$)|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?/g;
const LITERAL = /^([rf]?)(["'`])([^"'`\n]*)\2$/;
const CONSTANT =
  /^(?:export )?(?:const )?(\w+)(?:: ?[\w[\]]{1,40})? ?= ?((?:\w{1,80} ?\+ ?)?[rf]?["'`][^"'`\n]{0,500}["'`])(?: as const)?;? {0,40}(?:$|#|\/\/)/gm;
const MAX_STRING_LENGTH = 500;

/** A source file in which calls can be found without tripping over strings and comments. */
export class CallText {
  /** The text with its comments and the insides of its strings blanked. */
  readonly code: string;
  private readonly text: string;
  private readonly closers = new Map<number, number>();

  constructor(text: string, isPython: boolean) {
    this.text = text;
    this.code = text.replace(isPython ? PYTHON_NOISE : JS_NOISE, (noise) =>
      /^["'`]/.test(noise) && noise.length > 1 ? `"${" ".repeat(noise.length - 2)}"` : " ".repeat(noise.length),
    );
    const open: number[] = [];
    for (const { 0: bracket, index } of this.code.matchAll(/[()[\]{}]/g)) {
      if ("([{".includes(bracket)) open.push(index);
      else this.closers.set(open.pop() ?? -1, index);
    }
  }

  /** The items between the bracket at `open` and its partner. */
  callAt(open: number): Call {
    const close = this.closers.get(open) ?? open;
    const args: Argument[] = [];
    let start = open + 1;
    for (let at = start; at <= close; at++) {
      if (at < close && this.code[at] !== ",") {
        at = this.closers.get(at) ?? at;
        continue;
      }
      const piece = this.code.slice(start, at);
      const first = at - piece.trimStart().length;
      if (first < at) args.push({ text: this.text.slice(first, start + piece.trimEnd().length), start: first });
      start = at + 1;
    }
    return { args, end: close + 1 };
  }

  /** The value of `name=` among arguments, or of `name:` in one that is an object. */
  option(args: Argument[], name: string): Argument | undefined {
    const label = new RegExp(`^["']?${name}["']?\\s*[:=]\\s*`);
    for (const { text, start } of args.flatMap((arg) => (arg.text[0] === "{" ? this.callAt(arg.start).args : [arg]))) {
      const length = label.exec(text)?.[0].length;
      if (length !== undefined) return { text: text.slice(length), start: start + length };
      if (text === name || (name === "handler" && /^(?:async )?handler ?\(/.test(text))) return { text, start };
    }
    return undefined;
  }

  /** The value of a string, of a constant that the file sets to one, or of a sum of those. */
  string(arg: Argument | undefined): string | undefined {
    return arg && this.evaluate(arg.text);
  }

  /** One string, or those of a list. */
  strings(arg: Argument | undefined): string[] {
    const items = arg && /^[[({]/.test(arg.text) ? this.callAt(arg.start).args : [arg];
    return items.flatMap((item) => this.string(item) ?? []);
  }

  private evaluate(written: string): string | undefined {
    if (written.length > MAX_STRING_LENGTH) return undefined;
    const terms = LITERAL.test(written) ? [written] : written.split(/ ?\+ ?/);
    const values = terms.map((term) => {
      const [, kind, , text] = LITERAL.exec(term) ?? [];
      if (text === undefined) return this.constants.get(term);
      const holes = kind === "f" ? /\{\{|\}\}|\{(\w+)\}/g : /\$\{(\w+)\}/g;
      return text.replace(holes, (whole, name) => (name ? (this.constants.get(name) ?? whole) : whole.charAt(0)));
    });
    return values.includes(undefined) ? undefined : values.join("").slice(0, MAX_STRING_LENGTH);
  }

  private knownConstants: Map<string, string> | undefined;

  private get constants(): Map<string, string> {
    if (this.knownConstants) return this.knownConstants;
    // Known before it is filled, since one constant may be made of those above it.
    this.knownConstants = new Map();
    for (const [, name = "", written = ""] of this.text.matchAll(CONSTANT)) {
      const value = this.evaluate(written);
      if (value !== undefined) this.knownConstants.set(name, value);
    }
    return this.knownConstants;
  }
}

/** Finds the innermost symbol around a line. The symbols come in source order. */
export function enclosingFinder(symbols: readonly CodeSymbol[]): (line: number) => CodeSymbol | undefined {
  const starts = symbols.map((symbol) => symbol.startLine);
  const byKey = new Map(symbols.map((symbol) => [symbol.key, symbol]));
  return (line) => {
    let symbol = symbols[countUpTo(starts, line) - 1];
    while (symbol && symbol.endLine < line) symbol = byKey.get(symbol.parent ?? "");
    return symbol;
  };
}
