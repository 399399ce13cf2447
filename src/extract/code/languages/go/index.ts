import { folderOf } from "../../../../model/paths.js";
import type { Language } from "../../language.js";
import { visitFile } from "./definitions.js";
import { resolveModule } from "./modules.js";
import { parseQuickly } from "./quick/parse.js";

export const go: Language = {
  id: "go",
  grammar(_, text) {
    const tree = parseQuickly(text);
    return tree ? () => tree : "go";
  },
  extract: visitFile,
  resolveModule,
  manifests: /vendor\/modules\.txt$/,
  standpoint: folderOf,
  structuralInterfaces: true,
  // No member has this name: a method named like its type is not a constructor.
  constructorName: "(none)",
};
