// Statements that declare something without being syntax for it: imports, bases, exports, constants and attributes.
import { wordSet } from "../../../../model/collections.js";
import { type Expr, imported, instance, member, UNKNOWN } from "../../expression.js";
import type { SyntaxNode } from "../../syntax.js";
import { type Context, PACKAGE_NAME, packageNamed } from "./context.js";
import { visitExpression } from "./expressions.js";
import { visitSubBody } from "./statements.js";
import { isToken, wordsOf } from "./tokens.js";

const INHERITING = wordSet("parent base Mojo::Base");
const EXPORT_LISTS = ["@EXPORT", "@EXPORT_OK"];
const MOOSE_TYPES = wordSet("Any Item Bool Str Num Int Value Ref Object Defined ArrayRef HashRef CodeRef");

/** Returns whether the statement was one of these, and so has been read. */
export function visitDeclaration(tokens: SyntaxNode[], context: Context): boolean {
  const [first, ...rest] = tokens;
  const [second] = rest;
  if (!first || !second || (second.type === "operator" && first.type === "word")) return false;
  const isInPackage = context.current.scope.owner.parent !== undefined;
  switch (first.type === "word" || first.type === "variable" ? first.text : "") {
    case "use":
      visitUse(second, rest.slice(1), context);
      return true;
    case "no":
      return true;
    case "extends":
    case "with":
      if (isInPackage)
        inherit(
          first.text === "with" ? "implements" : "extends",
          rest.filter((token) => token.type !== "{"),
          context,
        );
      return isInPackage;
    case "has":
      if (isInPackage)
        visitAttribute(first, rest.length === 1 && second.type === "(" ? second.children : rest, context);
      return isInPackage;
    case "before":
    case "after":
    case "around":
    case "override":
      for (const name of isInPackage ? wordsOf([second]) : []) {
        context.scope.refer("uses", member(context.current.scope.owner.ref, name), second);
      }
      return false;
    case "our":
    case "push":
    case "unshift":
      return visitPackageVariable(first, second.type === "(" && first.text !== "our" ? second.children : rest, context);
    default:
      return first.type === "variable" && visitPackageVariable(first, tokens, context);
  }
}

function visitUse(module: SyntaxNode, list: SyntaxNode[], context: Context): void {
  if (module.type !== "word") return;
  const name = module.text;
  if (name === "constant") return visitConstants(list, context);
  const { scope } = context.current;
  const source = packageNamed(name);
  scope.refer("references", source, module);
  if (INHERITING.has(name)) {
    if (name === "Mojo::Base" && wordsOf(list).includes("base")) scope.inherit("extends", source, module);
    return inherit(
      "extends",
      list.filter((_, index) => !isToken(list[index - 1], "-")),
      context,
    );
  }
  visitExpression(list, context);
  const names = wordsOf(list);
  const hasTag = names.some((item) => item.startsWith(":"));
  const takesDefaults = list.every((token) => token.type === "literal");
  for (const exports of EXPORT_LISTS.slice(0, hasTag ? 2 : Number(takesDefaults)))
    scope.open(member(source, exports), "inside");
  // Options and a pragma's arguments are no imports.
  if (!/^[A-Z]/.test(name) || list.some((token) => isToken(token, "=>") || isToken(token, "-"))) return;
  for (const item of names.map((written) => written.replace(/^&/, ""))) {
    if (/^[$@%]?\w+$/.test(item)) scope.alias(item, member(source, item), "inside");
  }
}

function inherit(rel: "extends" | "implements", list: SyntaxNode[], { current }: Context): void {
  current.isClass ||= current.scope.owner.parent !== undefined;
  for (const token of list) {
    for (const name of wordsOf([token]).filter((word) => PACKAGE_NAME.test(word))) {
      current.scope.inherit(rel, packageNamed(name), token);
      current.scope.refer("references", packageNamed(name), token);
    }
  }
}

function visitConstants(list: SyntaxNode[], context: Context): void {
  const [first] = list;
  const entries = first?.type === "{" ? first.children : list;
  const { scope } = context.current;
  let owner = scope.owner;
  for (const [index, node] of entries.entries()) {
    const isKey = index === 0 || (entries !== list && isToken(entries[index + 1], "=>"));
    const [name] = isKey ? wordsOf([node]) : [];
    if (name) owner = scope.declare({ name, kind: "const", node, exported: !name.startsWith("_") });
  }
  visitExpression(entries, { ...context, scope: context.scope.block(entries === list ? owner : scope.owner) });
}

function visitPackageVariable(first: SyntaxNode, tokens: SyntaxNode[], context: Context): boolean {
  const [variable, ...list] = tokens;
  const { scope, functions } = context.current;
  const name = variable?.type === "variable" ? variable.text.replace(`${scope.owner.name}::`, "") : "";
  if (name === "@ISA") inherit("extends", list, context);
  else if (EXPORT_LISTS.includes(name)) {
    // The list is a member that holds the exported names, which an importer opens.
    const exports = scope.enter(scope.declared(name) ?? scope.declare({ name, kind: "const" }));
    for (const item of wordsOf(list).map((written) => written.replace(/^&/, ""))) {
      functions.add(item);
      exports.alias(item, scope.name(item, first.start));
    }
  } else if (name !== "" && isToken(first, "our") && !scope.declared(name)) {
    const draft = scope.declare({ name, kind: "const", node: first, lastNode: tokens.at(-1), exported: true });
    draft.value = visitExpression(list.slice(1), { ...context, scope: context.scope.block(draft) });
  } else return false;
  return true;
}

/** `has`, as Moose, Moo and Mojo::Base write it, declares accessors. */
function visitAttribute(keyword: SyntaxNode, tokens: SyntaxNode[], context: Context): void {
  const { current, pod } = context;
  const { ref } = current.scope.owner;
  current.isClass = true;
  const [names, , ...rest] = tokens;
  const options = rest[0]?.type === "(" ? rest[0].children : rest;
  for (const written of names ? wordsOf([names]) : []) {
    const name = written.replace(/^\+/, "");
    const spec = { name, node: keyword, lastNode: tokens.at(-1), doc: pod.get(name), exported: !name.startsWith("_") };
    const draft = current.scope.declare({ ...spec, kind: "method" });
    const inside = { ...context, scope: context.scope.enter(draft) };
    const { scope } = inside;
    let built = UNKNOWN;
    for (const [index, token] of options.entries()) {
      const key = isToken(options[index - 1], "=>") ? (options[index - 2]?.text ?? "") : "";
      const [word = ""] = key === "" ? [] : wordsOf([token]);
      if (token.type === "{" && isToken(options[index - 1], "sub")) {
        const value = visitSubBody(undefined, token, inside, instance(ref));
        if (index === 1 || isToken(options[index - 3], "default")) built = value;
      } else if (key === "isa")
        draft.returns = typeOf(word === "InstanceOf" ? (options[index + 1] ?? token) : token, inside);
      else if (key === "builder" || (key === "is" && word === "lazy") || key === "lazy_build") {
        scope.refer("calls", member(instance(ref), key === "builder" && word ? word : `_build_${name}`), token);
      } else if (/^(?:reader|writer|accessor|predicate|clearer)$/.test(key) && word && word !== name) {
        current.scope.alias(word, draft.ref);
      }
    }
    draft.returns ??= built;
  }
}

function typeOf(token: SyntaxNode, { scope }: Context): Expr | undefined {
  const name = token.type === "word" ? "" : (wordsOf([token])[0] ?? "").replace(/^Maybe\[(.*)\]$/, "$1");
  if (!PACKAGE_NAME.test(name) || MOOSE_TYPES.has(name)) return undefined;
  scope.refer("uses", packageNamed(name), token);
  return instance(packageNamed(name));
}

/** `require Some::Module`, or `require` or `do` with a path. */
export function visitRequire(target: SyntaxNode, { current: { scope } }: Context): void {
  const path = wordsOf([target])[0]?.replace(/^\$[\w:{}]+\//, "") ?? "";
  if (target.type === "word") scope.refer("references", packageNamed(path), target);
  else if (/^[\w./-]+$/.test(path)) {
    scope.open(imported(path));
    scope.refer("references", imported(path), target);
  }
}
