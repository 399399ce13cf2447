import type { Language } from "../../language.js";
import { resolveModule } from "./modules.js";
import { prepare } from "./prepare.js";
import { visitFile } from "./statements.js";

export const swift: Language = {
  id: "swift",
  grammar: () => "swift",
  prepare,
  extract: visitFile,
  resolveModule,
  implicitSelf: true,
  checkedNames: true,
  hidesTests: true,
  implicitImports: true,
  overloads: true,
  constructorName: "init",
  callOperator: "callAsFunction",
};
