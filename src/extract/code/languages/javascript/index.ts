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
import { parseQuickly } from "./quick/parse.js";
import { visitProgram } from "./statements.js";

/** The quick parser's tree, or else the name of the grammar. */
function quicklyOr(grammar: string, text: string): ReturnType<Language["grammar"]> {
  const tree = parseQuickly(text, grammar);
  return tree ? () => tree : grammar;
}

export const javascript: Language = {
  id: "javascript",
  grammar: (_, text) => quicklyOr("javascript", text),
  extract: visitProgram,
  resolveModule,
  manifests: /(?:^|\/)package\.json$|[jt]sconfig[^/]{0,100}\.json$/,
  standpoint: folderOf,
  constructorName: "constructor",
};

export const typescript: Language = {
  ...javascript,
  id: "typescript",
  grammar: (path, text) => quicklyOr(suffixOf(path) === ".tsx" ? "tsx" : "typescript", text),
  prepare: bridgeGrammarGaps,
};

function component(id: string, prepare: (text: string) => string): Language {
  const grammar: Language["grammar"] = (path, text) => quicklyOr(componentGrammar(path, text), prepare(text));
  return { ...typescript, id, grammar, prepare, extract: visitComponent };
}

export const vue = component("vue", (text) => componentAsScript(text, hasSetupScript(text) ? VUE_BINDINGS : undefined));

export const svelte = component("svelte", (text) => componentAsScript(text, SVELTE_BINDINGS));
