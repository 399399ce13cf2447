import type { Language } from "./language.js";
import { go } from "./languages/go/index.js";
import { javascript, svelte, typescript, vue } from "./languages/javascript/index.js";
import { python } from "./languages/python/index.js";
import { rust } from "./languages/rust/index.js";

/** The languages that get symbols. `file-types.ts` says which files are written in each. */
export const LANGUAGES: readonly Language[] = [typescript, javascript, vue, svelte, python, go, rust];

export function languageById(id: string | undefined): Language | undefined {
  return LANGUAGES.find((language) => language.id === id);
}
