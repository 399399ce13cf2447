// Classes, structs, unions and enums.
import type { SymbolKind } from "../../../../model/graph.js";
import type { Draft } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";
import { type Context, declare, isInType, within } from "./context.js";
import { visit } from "./expressions.js";
import { homeOf, lookUp, plainName } from "./names.js";
import { visitStatements } from "./statements.js";
import { bindTemplateParameters } from "./types.js";

const KINDS: Record<string, SymbolKind> = { class_specifier: "class", enum_specifier: "enum" };

/** Declares a type that has a body. `typedefName` names one that has no tag. */
export function visitRecord(node: SyntaxNode, outer: Context, typedefName = ""): Draft {
  const [nameNode, body] = [node.field("name"), node.field("body")];
  const kind = KINDS[node.type] ?? "struct";
  const name = plainName(nameNode) || typedefName;
  // C has no nested types: a tag declared in a struct belongs to the file.
  const isHoisted = !outer.file.isCpp && isInType(outer) && name !== "";
  const context = isHoisted ? within(outer, outer.file.scope) : homeOf(nameNode, outer);
  const whole = node.parent?.type === "type_definition" ? node.parent : node;
  // A specialisation gives way to its template.
  const stub = nameNode?.type === "template_type";
  // Other files may point to a type of a source file, but by its name they rather mean one from a header.
  const unlisted = !context.file.isHeader;
  const draft = declare(context, { name, kind, node: whole, body, stub, unlisted }, kind === "enum");
  if (kind === "enum") {
    visitEnumerators(node, draft, context);
    return draft;
  }
  const inside = context.scope.enter(draft);
  const header = within(context, context.scope.block(draft));
  for (const scope of [inside, header.scope]) bindTemplateParameters(context.template, scope);
  for (const base of node.child("base_class_clause")?.children ?? []) {
    if (/identifier|template_type/.test(base.type)) inside.inherit("extends", lookUp(base, header), base);
  }
  if (body) visitStatements(body, { ...within(context, inside), isHidden: kind === "class" });
  return draft;
}

/** To use an enumerator is to use its enum. Those of an unnamed enum are constants of their own. */
function visitEnumerators(node: SyntaxNode, draft: Draft, context: Context): void {
  const isScoped = node.has("class") || node.has("struct");
  const pending = [...(node.field("body")?.children ?? [])];
  for (const item of pending) {
    if (item.type !== "enumerator") {
      for (const child of item.children) pending.push(child);
      continue;
    }
    const [name, value] = [item.field("name")?.text ?? "", item.field("value")];
    let owner = draft;
    if (draft.name === "" && !context.scope.isLocal)
      owner = declare(context, { name, kind: "const", node: item }, true);
    else if (!isScoped) context.scope.alias(name, draft.ref, draft.reach);
    if (value) visit(value, within(context, context.scope.block(owner)));
  }
}
