import { wordSet } from "../../../../model/collections.js";
import type { Language } from "../../language.js";
import { visitFile } from "./items.js";
import { resolveModule, resolveSubmodule } from "./modules.js";

/** Macros that by convention hold plain items. The grammar reads those in an `extern` block, but not in a macro. */
const ITEM_MACRO = /^([ \t]*)((?:\w+::)?(?:cfg_(?!if!|select!|match!|aliases!)\w+|pin_project)!)(?= *\{)/gm;

export const rust: Language = {
  id: "rust",
  grammar: () => "rust",
  prepare: (text) =>
    text.replace(ITEM_MACRO, (_, indent: string, name: string) => indent + "extern".padEnd(name.length)),
  extract: visitFile,
  resolveModule,
  resolveSubmodule,
  closedModules: true,
  // No member has this name: a variant named like its enum is not a constructor.
  constructorName: "(none)",
  // An `Option` or `Result` is a collection too, so `first` and `get` give a collection again.
  collectionMethods: {
    givesItem:
      wordSet(`unwrap expect unwrap_or unwrap_or_else unwrap_or_default get_or_insert_with get_or_init or_insert
      or_insert_with or_default lock read write borrow borrow_mut`),
    givesSame: wordSet(`iter iter_mut into_iter values values_mut into_values drain filter rev skip take peekable cloned
      copied collect to_vec as_slice get get_mut first last next peek pop pop_front pop_back find entry as_ref as_mut
      as_deref as_deref_mut ok ok_or ok_or_else or or_else map_err context with_context`),
  },
};
