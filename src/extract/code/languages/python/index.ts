import { folderOf, nameOf } from "../../../../model/paths.js";
import type { Language } from "../../language.js";
import { resolveModule, resolveSubmodule } from "./modules.js";
import { parseQuickly } from "./quick/parse.js";
import { visitModule } from "./statements.js";

export const python: Language = {
  id: "python",
  grammar(_, text) {
    const tree = parseQuickly(text);
    return tree ? () => tree : "python";
  },
  extract: visitModule,
  resolveModule,
  // A conftest.py looks past itself for the nearest one.
  standpoint: (path) => (nameOf(path) === "conftest.py" ? path : folderOf(path)),
  resolveSubmodule,
  constructorName: "__init__",
  callOperator: "__call__",
};
