import { folderOf, suffixOf } from "../../../../model/paths.js";
import type { Language } from "../../language.js";
import {
  componentAsScript,
  componentGrammar,
  hasSetupScript,
  SVELTE_BINDINGS,
  VUE_BINDINGS,
  visitComponent,
} from "./components.js";
import { bridgeGrammarGaps } from "./grammar-gaps.js";
import { resolveModule } from "./modules.js";
import { visitProgram } from "./statements.js";

export const javascript: Language = {
  id: "javascript",
  grammar: () => "javascript",
  extract: visitProgram,
  resolveModule,
  standpoint: folderOf,
  constructorName: "constructor",
};

export const typescript: Language = {
  ...javascript,
  id: "typescript",
  family: "javascript",
  grammar: (path) => (suffixOf(path) === ".tsx" ? "tsx" : "typescript"),
  prepare: bridgeGrammarGaps,
};

export const vue: Language = {
  ...typescript,
  id: "vue",
  grammar: componentGrammar,
  prepare: (text) => componentAsScript(text, hasSetupScript(text) ? VUE_BINDINGS : undefined),
  extract: visitComponent,
};

export const svelte: Language = { ...vue, id: "svelte", prepare: (text) => componentAsScript(text, SVELTE_BINDINGS) };
