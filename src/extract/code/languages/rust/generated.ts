// Macros are not expanded, but two kinds of invocation plainly define an item, and other code names that item.
import { type Expr, instance, UNKNOWN } from "../../expression.js";
import type { DeclarationSpec, Scope } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";
import { isQuoting, tokensOf } from "./macros.js";
import { modulesAround } from "./paths.js";

const MAX_DEFINITION_LENGTH = 4000;

/** The items that a macro invocation defines where items stand. */
export function generatedItems(node: SyntaxNode, scope: Scope): DeclarationSpec[] {
  const [macro, tree] = [node.field("macro")?.text ?? "", node.child("token_tree")];
  if (!tree || isQuoting(macro)) return [];
  const names = tokensOf(tree).filter((token) => token.node.type === "identifier");
  // `wrapper! { pub struct Name; }`
  const types = names.flatMap(({ node: name, before }): DeclarationSpec[] => {
    const [, visibility, keyword] = /(pub )?\b(struct|enum)$/.exec(before) ?? [];
    if (!keyword) return [];
    const signatureStart = name.start - `${visibility ?? ""}${keyword} `.length;
    const kind = keyword === "enum" ? "enum" : "struct";
    return [{ name: name.text, kind, node, signatureStart, exported: visibility !== undefined }];
  });
  const definition = modulesAround(scope).at(-1)?.declared(`${macro}!`)?.node;
  const name = names[0]?.node.text;
  if (types.length > 0 || !definition || !name) return types;

  // `define!(name)`, where a macro of this file has `fn $name` for its first identifier.
  const text = definition.text.slice(0, MAX_DEFINITION_LENGTH);
  const variable = /\$(\w+):ident/.exec(text)?.[1];
  const header = variable && new RegExp(`(pub )?(?:async |const )?fn \\$${variable}\\b([^{]*)`).exec(text);
  if (!header || /\b(?:impl|mod|trait)\b/.test(text.slice(0, header.index).replace(/\/\/.*|".*"/g, ""))) return [];
  const returned = /\) -> ([A-Z]\w*)[^)]*(?:where|$)/.exec(header[2] ?? "")?.[1];
  const returns: Expr = returned ? instance(scope.name(returned, node.start)) : UNKNOWN;
  const kind = scope.enclosingType() ? "method" : "function";
  return [{ name, kind, node, returns, exported: header[1] !== undefined }];
}
