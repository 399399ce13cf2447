import type { Language } from "../../language.js";
import { includedFile } from "../included-file.js";
import { visitFile } from "./statements.js";
import { readTokens } from "./tokens.js";

/** Packages are found by the names that they declare, so `@INC` need not be known. */
export const perl: Language = {
  id: "perl",
  grammar: () => readTokens,
  extract: visitFile,
  resolveModule: includedFile,
  constructorName: "new",
};
