// Names that a pattern can find where there is no parser: headings in documents, definitions in other source code.
import type { Lines } from "../text/lines.js";
import type { FileType } from "./file-types.js";
import type { DefinedName } from "./search-terms.js";

const DEFINITION =
  /^[ \t]{0,16}(?:[a-z]+(?:\([a-z]+\))? ){0,4}?(?:class|interface|trait|struct|enum|module|defmodule|object|protocol|type|data|message|service|contract|func(?: \([^)\n]{1,80}\))?|function|fun|fn|defp?|proc|sub)[ \t]+(?:[\w.]{1,80}[.:])?([A-Za-z_]\w{1,80})/gm;
const FENCE_OR_HEADING = /^ {0,3}(?:(```|~~~)|#{1,6}[ \t]+(.{1,200}))|^(?=\S)(.{1,200})\n[=~^*-]{3,}[ \t]*$/gm;

export function plainNames({ category }: FileType, lines: Lines): DefinedName[] {
  if (category === "document") return headings(lines);
  const matches = category === "module" ? [...lines.text.matchAll(DEFINITION)] : [];
  return matches.map((match) => ({ name: match[1] ?? "", line: lines.lineAt(match.index) }));
}

function headings(lines: Lines): DefinedName[] {
  const names: DefinedName[] = [];
  let openFence: string | undefined;
  for (const { 1: fence, 2: marked, 3: underlined, index } of lines.text.matchAll(FENCE_OR_HEADING)) {
    const name = marked ?? underlined;
    if (name === undefined) openFence = openFence === undefined ? fence : openFence === fence ? undefined : openFence;
    else if (openFence === undefined) names.push({ name: name.trim(), line: lines.lineAt(index) });
  }
  return names;
}
