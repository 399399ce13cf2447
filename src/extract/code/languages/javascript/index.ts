import { suffixOf } from "../../../../model/paths.js";
import type { Language } from "../../language.js";
import { resolveModule } from "./modules.js";
import { visitProgram } from "./statements.js";

export const javascript: Language = {
  id: "javascript",
  grammar: () => "javascript",
  extract: visitProgram,
  resolveModule,
  constructorName: "constructor",
};

export const typescript: Language = {
  ...javascript,
  id: "typescript",
  family: "javascript",
  grammar: (path) => (suffixOf(path) === ".tsx" ? "tsx" : "typescript"),
};
