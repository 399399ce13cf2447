// Colours code as tokens, line by line, so that source text never passes through HTML on its way to the page.
import type { HLJSApi } from "highlight.js";
import { useEffect, useMemo, useState } from "react";
import { GRAMMARS, grammarName } from "./grammars.js";

export interface Token {
  text: string;
  className?: string;
}

/** Longer texts stay plain, because colouring them would freeze the page. */
const MAX_LENGTH = 300_000;
const ENTITIES: Record<string, string> = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&#x27;": "'" };
let engine: HLJSApi | undefined;

/** Whether the language can now be coloured. */
export async function loadGrammar(language: string | undefined): Promise<boolean> {
  const name = grammarName(language);
  const load = name && GRAMMARS[name];
  if (!name || !load) return false;
  const loaded = await Promise.all([import("highlight.js/lib/core"), load()]).catch(() => undefined);
  if (!loaded) return false;
  engine = loaded[0].default;
  if (!engine.getLanguage(name)) engine.registerLanguage(name, loaded[1].default);
  return true;
}

export function tokensOf(text: string, language: string | undefined): Token[][] {
  const name = grammarName(language);
  if (!name || !engine?.getLanguage(name) || text.length > MAX_LENGTH)
    return text.split("\n").map((line) => [{ text: line }]);
  // The grammar would take the last key of front matter for a heading.
  const matter = name === "markdown" && /^---\n[\s\S]*?\n---(?=\n)/.exec(text)?.[0];
  if (matter) {
    const keys = matter.split("\n").map((line) => [{ text: line, className: "hljs-comment" }]);
    return [...keys, ...tokensOf(text.slice(matter.length), language).slice(1)];
  }
  const html = engine.highlight(text, { language: name, ignoreIllegals: true }).value;
  const lines: Token[][] = [[]];
  const open: string[] = [];
  for (const [piece, className] of html.matchAll(/<span class="([^"]*)">|<\/span>|\n|[^<\n]+/g)) {
    if (className !== undefined) open.push(className);
    else if (piece === "</span>") open.pop();
    else if (piece === "\n") lines.push([]);
    else
      lines
        .at(-1)
        ?.push({ text: piece.replace(/&[^;]+;/g, (entity) => ENTITIES[entity] ?? entity), className: open.at(-1) });
  }
  return lines;
}

/** Plain at first, and coloured once the grammar has come. */
export function useTokens(text: string, language: string | undefined): Token[][] {
  const [loaded, setLoaded] = useState<string>();
  const ready = loaded === language || engine?.getLanguage(grammarName(language) ?? "") ? language : undefined;
  useEffect(() => {
    if (ready !== language) void loadGrammar(language).then((isLoaded) => isLoaded && setLoaded(language));
  }, [language, ready]);
  return useMemo(() => tokensOf(text, ready), [text, ready]);
}
