import type { Language } from "../../language.js";
import { includedFile } from "../included-file.js";
import { visitFile } from "./namespaces.js";
import { parseQuickly } from "./quick/parse.js";

/** Classes are found by the names that they declare, so any autoloader's layout works without its manifest. */
export const php: Language = {
  id: "php",
  grammar(_, text) {
    const tree = parseQuickly(text);
    return tree ? () => tree : "php";
  },
  extract: visitFile,
  resolveModule: includedFile,
  constructorName: "__construct",
};
