// Splits tokens into statements, and reads packages and subs.
import { wordSet } from "../../../../model/collections.js";
import { type Expr, instance, UNKNOWN } from "../../expression.js";
import type { Draft, Scope } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";
import { type Context, dotted, newPackage, type Package, packageNamed } from "./context.js";
import { visitDeclaration } from "./declarations.js";
import { bindVariables, visitExpression } from "./expressions.js";
import { isToken } from "./tokens.js";

/** A statement that starts with one of these ends with its block, not with a semicolon. */
const COMPOUND = wordSet(`if elsif else unless while until for foreach continue given when default package sub BEGIN END
  INIT CHECK UNITCHECK`);
const TAKES_SELF = /\$(?:self|class|this|proto)\b/;
const POD_ENTRY =
  /^=(?:head[1-4]|item) +(?:[A-Z]<)?(?:\$\w+->)?(\w+)\b.*\n(?:\s*\n(?:[ \t]+\S.*\n)+)*\s*\n((?:[^\s=].*\n)+)/gm;

export function visitFile(root: SyntaxNode, file: Scope): void {
  const current = newPackage(file);
  const packages = new Map([["main", current]]);
  const entries = [...root.text.matchAll(POD_ENTRY)].reverse();
  const pod = new Map(entries.map(([, name = "", text = ""]) => [name, text.replace(/[A-Z]<([^<>]*)>/g, "$1")]));
  visitBlock(root, { scope: file, current, packages, pod, frame: { invocant: undefined, otherReturns: 0 } });
  for (const { isClass, subs, functions } of packages.values()) {
    for (const sub of isClass ? subs : []) if (!functions.has(sub.name)) sub.kind = "method";
  }
}

/** Returns the value of the last statement. */
export function visitBlock(block: SyntaxNode, outer: Context): Expr {
  let context = outer;
  let value = UNKNOWN;
  let opened: Draft | undefined;
  for (const tokens of statementsOf(block)) {
    const [first, second] = tokens;
    value = UNKNOWN;
    if (first && second?.type === "word" && isToken(first, "package")) {
      const current = enterPackage(first, second.text, context);
      const inside = { ...context, current, scope: current.scope };
      const last = tokens.at(-1);
      const draft = current.scope.owner.node === first ? current.scope.owner : undefined;
      if (last?.type === "{") {
        visitBlock(last, inside);
        if (draft) draft.lastNode = last;
        continue;
      }
      [context, opened] = [inside, draft];
    } else if (second?.type === "word" && isToken(first, "sub")) visitSub(tokens, second.text, context);
    else if (!visitDeclaration(tokens, context)) {
      // A loop's variable, or one declared in a condition, ends with the statement.
      const isCompound = first?.type === "word" && COMPOUND.has(first.text);
      value = visitExpression(tokens, isCompound ? { ...context, scope: context.scope.block() } : context);
    }
    if (opened) opened.lastNode = tokens.at(-1);
  }
  return value;
}

function statementsOf(block: SyntaxNode): SyntaxNode[][] {
  const statements: SyntaxNode[][] = [];
  let tokens: SyntaxNode[] = [];
  for (const [index, token] of block.children.entries()) {
    const [next, afterNext] = [block.children[index + 1], block.children[index + 2]];
    const isSemicolon = isToken(token, ";");
    if (!isSemicolon) tokens.push(token);
    const [first] = tokens;
    const endsCompound =
      token.type === "{" && (first === token || (first?.type === "word" && COMPOUND.has(first.text)));
    const precedesSub = isToken(next, "sub") && afterNext?.type === "word";
    if (first && (isSemicolon || endsCompound || precedesSub || !next)) {
      statements.push(tokens);
      tokens = [];
    }
  }
  return statements;
}

function enterPackage(keyword: SyntaxNode, name: string, { packages, pod }: Context): Package {
  const known = packages.get(name);
  if (known) return known;
  const file = (packages.get("main") as Package).scope;
  const summary = pod.get("NAME");
  const draft = file.declare({
    name,
    kind: "package",
    node: keyword,
    namespace: dotted(name),
    doc: summary?.startsWith(`${name} - `) ? summary.slice(name.length + 3) : undefined,
    // Only its full name leads to a package.
    reach: "block",
    exported: true,
  });
  const entered = newPackage(file.enter(draft));
  packages.set(name, entered);
  return entered;
}

function visitSub(tokens: SyntaxNode[], name: string, context: Context): void {
  const body = tokens.at(-1);
  if (body?.type !== "{") return;
  const { current, pod } = context;
  // `sub Other::name` adds to that package.
  const cut = name.lastIndexOf("::");
  const { scope } = current;
  const other = name.slice(0, Math.max(0, cut));
  const home = other
    ? scope.enter(scope.declare({ name: "", kind: "impl", extension: { of: packageNamed(other), name: other } }))
    : scope;
  const draft = home.declare({
    name: cut > 0 ? name.slice(cut + 2) : name,

    kind: "function",
    node: tokens[0],
    lastNode: body,
    body,
    doc: pod.get(name),
    exported: !name.startsWith("_"),
  });
  current.subs.push(draft);
  const { owner } = scope;
  const signature = tokens.find((token) => token.type === "(");
  const opening = signature?.children[0] ?? (isToken(body.children[0], "my") ? body.children[1] : undefined);
  if (owner.parent && (name === "new" || TAKES_SELF.test(opening?.text ?? ""))) current.isClass = true;
  const lookUp = (): Expr => (draft.kind === "method" ? instance(owner.ref) : UNKNOWN);
  draft.returns = visitSubBody(signature, body, { ...context, scope: context.scope.enter(draft) }, { name, lookUp });
}

export function visitSubBody(
  signature: SyntaxNode | undefined,
  body: SyntaxNode,
  context: Context,
  invocant?: Expr,
): Expr {
  const inside = { ...context, scope: context.scope.block(), frame: { invocant, otherReturns: 0 } };
  if (signature) {
    visitExpression(signature.children, inside);
    bindVariables(signature, UNKNOWN, signature.end, inside);
  }
  const value = visitBlock(body, inside);
  // A sub that is both getter and setter has no one result.
  const [keyword, returned] = statementsOf(body).at(-1) ?? [];
  const isFinalOther = isToken(keyword, "return") && !isToken(returned, "$self");
  return inside.frame.otherReturns > Number(isFinalOther) ? UNKNOWN : value;
}
