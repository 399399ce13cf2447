import type { Language } from "../../language.js";
import { isCpp } from "./dialect.js";
import { resolveInclude } from "./includes.js";
import { prepare } from "./prepare.js";
import { visitFile } from "./statements.js";

// A `.h` file counts as C whatever it holds, so both languages follow the rules of C++. They do C no harm.
export const c: Language = {
  id: "c",
  grammar: (path, text) => (isCpp(path, text) ? "cpp" : "c"),
  prepare,
  extract: visitFile,
  resolveModule: resolveInclude,
  implicitSelf: true,
  checkedNames: true,
  hidesTests: true,
  overloads: true,
  staticsHide: true,
  callOperator: "operator()",
};

export const cpp: Language = { ...c, id: "cpp" };
