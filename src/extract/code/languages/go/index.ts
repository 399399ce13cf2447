import { folderOf } from "../../../../model/paths.js";
import type { Language } from "../../language.js";
import { visitFile } from "./definitions.js";
import { resolveModule } from "./modules.js";

export const go: Language = {
  id: "go",
  grammar: () => "go",
  extract: visitFile,
  resolveModule,
  standpoint: folderOf,
  structuralInterfaces: true,
  // No member has this name: a method named like its type is not a constructor.
  constructorName: "(none)",
};
