// The language, instructions and list of sources that a folder's pages were last compiled with. A run that names none
// keeps them, since it would otherwise pay to write every page again.
import { isDeepStrictEqual } from "node:util";
import { WikiplaneError } from "../../model/errors.js";
import { STYLE_FILE } from "../../project/compile-files.js";
import { removeProjectFile, writeProjectFile } from "../../project/files.js";
import { isRecord, stringsOf } from "../../text/json.js";
import { readJson, readPages, readState, type Wiki } from "../wiki/wiki.js";
import type { Voice } from "./prompts.js";
import { digestOfAll, NO_SOURCES, type Style } from "./style.js";

export interface Remembered extends Voice {
  sourcesSection?: boolean;
  /** The pages follow instructions of which only a digest is known. */
  lacksInstructions?: boolean;
}

export function rememberedStyle(wiki: Wiki, directory: string): Remembered {
  const saved = readStyles(wiki)[directory];
  if (!isRecord(saved)) return directory === "concepts" ? stampedStyle(wiki) : {};
  const [lang, instructions] = [saved.lang, saved.instructions].map((value) => stringsOf(value)[0]);
  return { lang, instructions, sourcesSection: saved.sourcesSection !== false };
}

export function rememberStyle(wiki: Wiki, directory: string, { lang, instructions, hasSourcesSection }: Style): void {
  const before = readStyles(wiki);
  const { [directory]: _, ...after } = before;
  const style = { ...(lang && { lang }), ...(instructions && { instructions }) };
  if (lang || instructions || !hasSourcesSection) after[directory] = { ...style, sourcesSection: hasSourcesSection };
  if (isDeepStrictEqual(before, after)) return;
  if (Object.keys(after).length === 0) removeProjectFile(wiki.root, STYLE_FILE);
  else writeProjectFile(wiki.root, STYLE_FILE, `${JSON.stringify(after, null, 2)}\n`);
}

function readStyles(wiki: Wiki): Record<string, unknown> {
  const styles = readJson(wiki, STYLE_FILE);
  if (styles === undefined || isRecord(styles)) return styles ?? {};
  throw new WikiplaneError("bad-config", `${STYLE_FILE} is not a JSON object.`, "Mend or delete it.");
}

/** Another compiler leaves a digest in the state, and what it is a digest of in the pages. */
function stampedStyle(wiki: Wiki): Remembered {
  const { promptModifiers } = readState(wiki);
  const stamps =
    promptModifiers === "" ? [] : readPages(wiki, ["concepts"]).map(({ fields }) => fields.promptModifiers);
  const modifiers = stamps.map(stringsOf).find((some) => digestOfAll(some.toSorted()) === promptModifiers) ?? [];
  return {
    lang: modifiers.find((modifier) => modifier.startsWith("lang="))?.slice("lang=".length),
    sourcesSection: !modifiers.includes(NO_SOURCES),
    lacksInstructions: modifiers.some((modifier) => modifier.startsWith("policy=")),
  };
}
