// The grammar leaves a macro's arguments as bare tokens. Paths, calls and method chains are picked out of them here.
import { wordSet } from "../../../../model/collections.js";
import { collection, EXTERNAL, type Expr, element, member, UNKNOWN } from "../../expression.js";
import type { Scope } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";
import { methodResult, pathResult } from "./expressions.js";
import { fieldName, isCapitalised, macroOf, resolvePath } from "./paths.js";

/** Their arguments are text, or code for another program. */
const QUOTING = wordSet("quote quote_spanned parse_quote parse_quote_spanned stringify cfg");
const NAME_TOKEN = /^(?:identifier|self|super|crate|metavariable|primitive_type)$/;
const DEFINES_ITEM = /\b(?:fn|struct|enum|trait|mod|type|const|static)$|'$/;
const MAX_GENERIC_TOKENS = 32;

/** A named token, and the punctuation and keywords before it. */
interface Token {
  node: SyntaxNode;
  before: string;
}

/** A value, and the position of the first token after it. */
type Read = [value: Expr, next: number];

export const isQuoting = (macro: string): boolean => QUOTING.has(macro);

export function visitMacroCall(node: SyntaxNode, scope: Scope): Expr {
  const names = node.field("macro")?.text.split("::") ?? [];
  return invoke(names, node, node.child("token_tree"), scope);
}

function invoke(names: string[], node: SyntaxNode, tree: SyntaxNode | undefined, scope: Scope): Expr {
  const name = names.at(-1) ?? "";
  scope.refer("calls", macroOf(names, node, scope), node);
  const first = isQuoting(name) ? UNKNOWN : visitTokens(tree, scope);
  if (name === "vec") return collection(first);
  return name === "format" ? EXTERNAL : UNKNOWN;
}

/** Records the references in a tree of tokens, and returns the value of its first argument if that is plain. */
export function visitTokens(tree: SyntaxNode | undefined, outer: Scope): Expr {
  if (!tree) return UNKNOWN;
  const scope = outer.block();
  const tokens = tokensOf(tree);
  let first = UNKNOWN;
  for (let at = 0; at < tokens.length; ) {
    const [value, next] = readChain(tokens, ...readOperand(tokens, at, scope), scope);
    if (at === 0 && /^.&?$/.test(tokens[0]?.before ?? "") && (tokens[next]?.before[0] ?? ",") === ",") first = value;
    at = next;
  }
  return first;
}

export function tokensOf(tree: SyntaxNode): Token[] {
  const { text, start } = tree;
  let end = start;
  return tree.children.map((node) => {
    const before = text.slice(end - start, node.start - start);
    end = node.end;
    return { node, before: (before.includes("//") ? before.replace(/\/\/.*/g, "") : before).trim() };
  });
}

function readOperand(tokens: Token[], at: number, scope: Scope): Read {
  const { node, before } = tokens[at] as Token;
  if (!NAME_TOKEN.test(node.type)) {
    const isAttribute = /#!?$/.test(before);
    if (node.type.startsWith("token_") && !isAttribute) visitTokens(node, scope);
    return [UNKNOWN, at + 1];
  }
  const after = tokens[at + 1]?.before ?? "";
  const isLabel = /^(?::(?!:)|=(?![=>]))/.test(after);
  const isVariable = /\b(?:let|for)(?: mut)?$/.test(before) || (/[|,]$/.test(before) && /^\|(?!\|)/.test(after));
  if (isVariable && !isCapitalised(node.text)) scope.bind(node.text, UNKNOWN, node.end);
  // A name after a lone dot or `>::` continues something that could not be read.
  if (isLabel || DEFINES_ITEM.test(before) || /(?<!\.)\.$|>::$/.test(before)) return [UNKNOWN, at + 1];

  const names = before.endsWith("::") ? ["", node.text] : [node.text];
  let next = at + 1;
  for (;;) {
    const following = afterGenerics(tokens, next, scope);
    const token = tokens[following];
    if (!token || !NAME_TOKEN.test(token.node.type) || !/^(?:.*>)?::$/.test(token.before)) break;
    if (following === next && token.before !== "::") break;
    names.push(token.node.text);
    next = following + 1;
  }
  const tree = tokens[next];
  if (tree?.before === "!" && tree.node.type === "token_tree") return [invoke(names, node, tree.node, scope), next + 1];
  const isOpen = names.some((name) => name.startsWith("$") && name !== "$crate");
  const value = isOpen ? UNKNOWN : resolvePath(names, node, scope);
  const end = readArguments(tokens, next, scope);
  scope.refer(end === undefined ? "uses" : "calls", value, node);
  return end === undefined ? [value, next] : [pathResult(names.slice(-2), value, UNKNOWN), end];
}

/** Follows the fields and method calls after an operand. */
function readChain(tokens: Token[], operand: Expr, start: number, scope: Scope): Read {
  let [value, at] = [operand, start];
  for (let token = tokens[at]; token && /^(?:\?|\s*\.await)*\s*\.$/.test(token.before); token = tokens[at]) {
    const { node, before } = token;
    if (before.includes("?")) value = element(value);
    const end = readArguments(tokens, at + 1, scope);
    const target = member(value, end === undefined ? fieldName(node.text) : node.text);
    if (node.type === "identifier") scope.refer(end === undefined ? "uses" : "calls", target, node);
    value = end === undefined ? target : methodResult(value, node.text);
    at = end ?? at + 1;
  }
  return [value, at];
}

/** Reads the arguments of a call, if they come next, and returns the position after them. */
function readArguments(tokens: Token[], at: number, scope: Scope): number | undefined {
  const position = afterGenerics(tokens, at, scope);
  const token = tokens[position];
  if (token?.node.type !== "token_tree" || token.node.text[0] !== "(") return undefined;
  if (token.before !== "" && !(tokens[at]?.before.startsWith("::<") && token.before.endsWith(">"))) return undefined;
  visitTokens(token.node, scope);
  return position + 1;
}

/** The position after `::<...>`, or `at` if no type arguments start there. */
function afterGenerics(tokens: Token[], at: number, scope: Scope): number {
  if (!tokens[at]?.before.startsWith("::<")) return at;
  let depth = 0;
  for (const [offset, { node, before }] of tokens.slice(at, at + MAX_GENERIC_TOKENS).entries()) {
    depth += before.split("<").length - before.split(">").length;
    if (depth <= 0) return at + offset;
    const isPlainType = isCapitalised(node.text) && !before.endsWith("::");
    if (isPlainType) scope.refer("uses", scope.name(node.text, node.start), node);
  }
  return at;
}
