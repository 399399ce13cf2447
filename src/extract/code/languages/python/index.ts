import type { Language } from "../../language.js";
import { resolveModule, resolveSubmodule } from "./modules.js";
import { visitModule } from "./statements.js";

export const python: Language = {
  id: "python",
  grammar: () => "python",
  extract: visitModule,
  resolveModule,
  resolveSubmodule,
  constructorName: "__init__",
  callOperator: "__call__",
};
