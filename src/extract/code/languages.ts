import type { Language } from "./language.js";
import { javascript, svelte, typescript, vue } from "./languages/javascript/index.js";
import { python } from "./languages/python/index.js";

/** The languages that get symbols. `file-types.ts` says which files are written in each. */
export const LANGUAGES: readonly Language[] = [typescript, javascript, vue, svelte, python];

export function languageById(id: string | undefined): Language | undefined {
  return LANGUAGES.find((language) => language.id === id);
}
