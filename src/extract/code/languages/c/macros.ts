import { UNKNOWN } from "../../expression.js";
import { SyntaxNode } from "../../syntax.js";
import { type Context, declare, within } from "./context.js";
import { isWord, tokenize } from "./tokens.js";

const NOT_CALLED = /^(?:if|for|while|switch|return|sizeof|defined|void|int|char|__\w+__)$/;
/** What follows one of these is a member, or only a piece of a name. */
const JOINS = /^(?:\.|->|::|##?)$/;

/** `#define`. Wherever it stands, a macro belongs to the file. */
export function visitMacro(node: SyntaxNode, outer: Context): void {
  const context = within(outer, outer.file.scope);
  const name = node.field("name")?.text ?? "";
  const [parameters, body] = [node.field("parameters"), node.field("value")];
  const isIncludeGuard = node.parent?.field("name")?.text === name && (!body || /_H(?:PP)?_*$/.test(name));
  if (isIncludeGuard) return;
  const kind = parameters ? "function" : "const";
  const draft = declare(context, { name, kind, node, body: parameters && body }, true);
  if (!body) return;
  const scope = context.scope.block(draft);
  scope.bind(name, UNKNOWN);
  for (const parameter of parameters?.children ?? []) scope.bind(parameter.text, UNKNOWN);
  // The body need not be whole code, so only its names are read. The semicolon keeps a `#` from opening a directive.
  const tokens = tokenize(`;${body.text.replace(/\n/g, ";")}`).slice(1);
  for (const [index, { text, start, end }] of tokens.entries()) {
    const [previous, next] = [tokens[index - 1]?.text ?? "", tokens[index + 1]?.text];
    if (!isWord(text) || NOT_CALLED.test(text) || JOINS.test(previous) || next === "##") continue;
    const at = new SyntaxNode("identifier", "", body.start + start - 1, body.start + end - 1, undefined, "");
    const target = scope.name(text, at.start);
    if (!parameters && tokens.length === 1) draft.value = target;
    if (next === "(") scope.refer("calls", target, at);
    // A lone lower-case word is more likely a variable of the macro or of its caller.
    else if (tokens.length === 1 || previous === "struct" || /[A-Z]|[a-z]_[a-z]/.test(text))
      scope.refer("uses", target, at);
  }
}
