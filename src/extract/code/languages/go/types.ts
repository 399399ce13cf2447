// Go's type syntax, read as the values that it describes.

import { wordSet } from "../../../../model/collections.js";
import { collection, EXTERNAL, type Expr, instance, member, UNKNOWN } from "../../expression.js";
import type { DeclarationSpec, Scope } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";
import { functionValue, recordOf } from "../unnamed-types.js";
import { visit } from "./expressions.js";

/** The member that holds what the first variable of a `range` gets: a map's key or a channel's item. */
export const RANGE_KEY = "range";

const PREDECLARED = wordSet(`bool string byte rune error int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64
  uintptr float32 float64 complex64 complex128`);

const SYNONYMS = new Map([
  ["byte", "uint8"],
  ["rune", "int32"],
]);

export const isExported = (name: string): boolean => /^\p{Lu}/u.test(name);

/** Records the types that a type names as used, and returns a value of it. */
export function typeOf(node: SyntaxNode | undefined, scope: Scope): Expr {
  if (!node) return UNKNOWN;
  switch (node.type) {
    case "type_identifier":
    case "qualified_type": {
      const name = node.children.length === 0 ? node.text : "";
      if (PREDECLARED.has(name)) return EXTERNAL;
      if (name === "any") return UNKNOWN;
      const type = typeName(node, scope);
      scope.refer("uses", type, node);
      return instance(type);
    }
    case "generic_type": {
      const [first = UNKNOWN, second = UNKNOWN] = typeArguments(node, scope);
      const type = node.field("type");
      return /^iter\.Seq2?$/.test(type?.text ?? "") ? keyed(first, second, scope) : typeOf(type, scope);
    }
    case "array_type":
    case "slice_type":
    case "implicit_length_array_type": {
      const length = node.field("length");
      if (length) visit(length, scope);
      return collection(typeOf(node.field("element"), scope));
    }
    case "map_type":
      return keyed(typeOf(node.field("key"), scope), typeOf(node.field("value"), scope), scope);
    case "channel_type": {
      const item = typeOf(node.field("value"), scope);
      return keyed(item, item, scope);
    }
    case "function_type": {
      const { returns } = readSignature(node, scope.block());
      return returns === EXTERNAL ? EXTERNAL : instance(functionValue(scope, undefined, returns));
    }
    case "struct_type":
    case "interface_type": {
      if (membersOf(node).length === 0) return UNKNOWN;
      const draft = scope.declare({ name: "", kind: "struct" });
      declareMembers(node, scope.enter(draft));
      return instance(draft.ref);
    }
    default: {
      // A pointer, brackets, or a constraint with one term or several.
      let last = UNKNOWN;
      for (const child of node.children) last = typeOf(child, scope);
      return node.children.length === 1 ? last : UNKNOWN;
    }
  }
}

export function typeArguments(node: SyntaxNode, scope: Scope): Expr[] {
  return node.field("type_arguments")?.children.map((argument) => typeOf(argument, scope)) ?? [];
}

/** What a possibly qualified or instantiated name refers to, without recording it. */
export function typeName(node: SyntaxNode, scope: Scope): Expr {
  const { children } = node;
  if (children.length === 0) return scope.name(node.text, node.start);
  const first = typeName(children[0] as SyntaxNode, scope);
  return node.type === "qualified_type" && children[1] ? member(first, children[1].text) : first;
}

function keyed(key: Expr, item: Expr, scope: Scope): Expr {
  const items = collection(item);
  return key === EXTERNAL || key === UNKNOWN ? items : recordOf([[RANGE_KEY, key]], scope, [items]);
}

export function bindTypeParameters(node: SyntaxNode, scope: Scope): void {
  for (const declaration of node.field("type_parameters")?.children ?? []) {
    const constraint = typeOf(declaration.field("type"), scope);
    for (const name of declaration.fields("name")) scope.bind(name.text, constraint);
  }
}

/** Binds the parameters and named results. Several results are one value, with the members "0", "1" and so on. */
export function readSignature(node: SyntaxNode, inside: Scope): Pick<DeclarationSpec, "returns" | "arity"> {
  // In `func(url url.URL)` the parameter hides the package only in the body.
  const bodyStart = node.field("body")?.start ?? node.end;
  const count = bindParameters(node.field("parameters"), inside, bodyStart).length;
  const written = node.field("result");
  const results =
    written && written.type !== "parameter_list"
      ? [typeOf(written, inside)]
      : bindParameters(written, inside, bodyStart);
  const numbered = results.map((value, position): [string, Expr] => [String(position), value]);
  return { returns: results.length === 1 ? results[0] : recordOf(numbered, inside), arity: [count, count] };
}

/** Returns a value for each parameter. */
function bindParameters(list: SyntaxNode | undefined, inside: Scope, visibleFrom: number): Expr[] {
  const values: Expr[] = [];
  for (const declaration of list?.children ?? []) {
    const type = typeOf(declaration.field("type"), inside);
    const value = declaration.has("...") ? collection(type) : type;
    const names = declaration.fields("name");
    if (names.length === 0) values.push(value);
    for (const name of names) {
      inside.bind(name.text, value, visibleFrom);
      values.push(value);
    }
  }
  return values;
}

/** The type names in a method's signature, which must agree for it to implement an interface's. */
export function shapeOf(method: SyntaxNode): string {
  const names: string[] = [];
  const collect = (node: SyntaxNode | undefined): void => {
    if (node?.type === "type_identifier" && node.text !== "any") names.push(SYNONYMS.get(node.text) ?? node.text);
    // `a, b int` and `int, int` are the same, so repeats do not count.
    if (names.at(-1) === names.at(-2)) names.pop();
    node?.children.forEach(collect);
  };
  collect(method.field("parameters"));
  names.push("->");
  collect(method.field("result"));
  return names.join(" ");
}

function membersOf(type: SyntaxNode): SyntaxNode[] {
  return (type.child("field_declaration_list") ?? type).children;
}

/** The fields, methods and embedded types of a struct or interface. Those of an anonymous type get no page. */
export function declareMembers(type: SyntaxNode, inside: Scope): void {
  for (const node of membersOf(type)) {
    const kind = node.type === "method_elem" ? "method" : "field";
    const page = inside.owner.name === "" ? undefined : node;
    const drafts = node
      .fields("name")
      .map(({ text: name }) =>
        inside.declare({ name, kind, node: name === "_" ? undefined : page, exported: isExported(name) }),
      );
    const [first] = drafts;
    if (!first) embed(node, inside);
    else if (kind === "method") {
      Object.assign(first, readSignature(node, inside.enter(first)));
      if (!type.parent?.field("type_parameters")) first.shape = shapeOf(node);
    } else {
      const value = typeOf(node.field("type"), inside.block(first));
      for (const draft of drafts) draft.value = value;
    }
  }
}

function embed(node: SyntaxNode, inside: Scope): void {
  const isField = node.type === "field_declaration";
  const written = isField || node.children.length === 1 ? node.children[0] : undefined;
  if (!written || !/^(?:type_identifier|qualified_type|generic_type)$/.test(written.type)) {
    typeOf(node, inside);
    return;
  }
  const base = typeName(written, inside);
  typeArguments(written, inside);
  if (inside.owner.name !== "") inside.inherit("extends", base, written);
  else {
    inside.owner.bases ??= [];
    inside.owner.bases.push(base);
    inside.refer("uses", base, written);
  }
  const plain = written.field("type") ?? written;
  if (isField) inside.declare({ name: (plain.field("name") ?? plain).text, kind: "field", value: instance(base) });
}
