import type { Language } from "../../language.js";
import { visitFile } from "./namespaces.js";
import { prepare } from "./prepare.js";

export const csharp: Language = {
  id: "csharp",
  grammar: () => "csharp",
  prepare,
  extract: visitFile,
  implicitSelf: true,
  checkedNames: true,
  extensionFunctions: true,
  nestedNamespaces: true,
  openTypes: true,
  overloads: true,
  staticsHide: true,
};
