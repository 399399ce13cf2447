import type { Language } from "./language.js";
import { bash } from "./languages/bash.js";
import { c, cpp } from "./languages/c/index.js";
import { csharp } from "./languages/csharp/index.js";
import { go } from "./languages/go/index.js";
import { java } from "./languages/java/index.js";
import { javascript, svelte, typescript, vue } from "./languages/javascript/index.js";
import { kotlin } from "./languages/kotlin/index.js";
import { perl } from "./languages/perl/index.js";
import { php } from "./languages/php/index.js";
import { python } from "./languages/python/index.js";
import { ruby } from "./languages/ruby/index.js";
import { rust } from "./languages/rust/index.js";
import { swift } from "./languages/swift/index.js";

/** The languages that get symbols. `file-types.ts` says which files are written in each. */
export const LANGUAGES: readonly Language[] = [
  typescript,
  javascript,
  vue,
  svelte,
  python,
  go,
  rust,
  java,
  kotlin,
  csharp,
  c,
  cpp,
  swift,
  php,
  ruby,
  perl,
  bash,
];

/** Copies that all have every key, in one order, since code that V8 has optimised for one shape is lost at the next. */
const BLANK = Object.fromEntries(LANGUAGES.flatMap((language) => Object.keys(language).map((key) => [key, undefined])));
const BY_ID = new Map(LANGUAGES.map((language) => [language.id, Object.assign({}, BLANK, language)]));

export function languageById(id: string | undefined): Language | undefined {
  return BY_ID.get(id ?? "");
}
