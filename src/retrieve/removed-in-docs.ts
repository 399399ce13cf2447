// Finds the documents that still name what a change has removed. No edge leads to it, so this goes by its name.
import { fileId, nodeId } from "../model/ids.js";
import { nameOf } from "../model/paths.js";
import type { Plane } from "../store/plane.js";
import { Lines } from "../text/lines.js";
import { termsOf } from "../text/terms.js";
import type { SymbolChange } from "./symbol-diff.js";
import type { Naming } from "./touched.js";

export async function namingsOfRemoved(plane: Plane, changes: SymbolChange[], paths: string[]): Promise<Naming[]> {
  const namings: Naming[][] = [];
  for (const { before, change } of changes) {
    if (!before || change === "modified" || before.local || before.test) continue;
    const namesakes = (await plane.symbolsNamed([before.name])).filter(
      ({ name, local }) => name === before.name && !local,
    );
    if (namesakes.some(({ qualname }) => qualname === before.qualname)) continue;
    // A member's bare name may be anything's, unless it is several words long and nothing else bears it.
    const isClear = namesakes.length === 0 && (before.depth === 1 || /[a-z\d][A-Z]|[a-z]_[a-z]/.test(before.name));
    if (isClear || before.depth > 1)
      namings.push(await namingsInText(plane, nodeId(before), isClear ? before.name : before.qualname));
  }
  const skipped = new Set((await plane.skipped()).map((file) => file.path));
  for (const path of paths.filter((each) => !skipped.has(each))) {
    const isUnique = (await plane.filesEndingWith(nameOf(path))).length === 0;
    namings.push(await namingsInText(plane, fileId(path), isUnique ? nameOf(path) : path));
  }
  return namings.flat();
}

/** In code spans and the addresses of links. */
async function namingsInText(plane: Plane, subject: string, name: string): Promise<Naming[]> {
  const files = (await plane.filesWithTerms(termsOf(name).slice(-1))).filter((file) => file.category === "document");
  const escaped = name.replace(/[^\p{L}\p{N}_]/gu, (char) => `\\u{${char.codePointAt(0)?.toString(16)}}`);
  const pattern = new RegExp(`(?:\`|\\]\\()(?:[\\w.:/#~-]{0,200}[.:/#~])?${escaped}(?:[\`()<]|#L?\\w|:\\d)`, "gu");
  return [...(await plane.texts(files.map((file) => file.path)))].flatMap(([path, text]) => {
    const offsets = text.includes(name) ? [...text.matchAll(pattern)].map((match) => match.index) : [];
    if (offsets.length === 0) return [];
    const lines = new Lines(text);
    return {
      path,
      subject,
      provenance: "inferred" as const,
      lines: offsets.map((at) => lines.lineAt(at)),
      isGone: true,
    };
  });
}
