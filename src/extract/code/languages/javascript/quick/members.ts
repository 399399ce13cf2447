// Classes, and the members of classes, object literals and object types.
import { as, GIVE_UP } from "../../../quick/token-reader.js";
import type { SyntaxNode } from "../../../syntax.js";
import { argumentList, assignment, memberOf, suffixes } from "./expressions.js";
import { signature } from "./functions.js";
import { primary } from "./primaries.js";
import type { Reader } from "./reader.js";
import { block } from "./statements.js";
import { annotation, type, typeArguments, typeList, typeParameters } from "./types.js";

/** Each kind of member's modifiers, in the order in which they may stand. */
const OBJECT_MODIFIERS = ["async", "get", "set", "*"];
const PLAIN_CLASS_MODIFIERS = ["static", ...OBJECT_MODIFIERS];
const TYPE_MODIFIERS = ["readonly", "get", "set"];
const CLASS_MODIFIERS = [
  ...["public", "protected", "private", "declare", "static", "abstract", "override", "readonly", "accessor"],
  ...OBJECT_MODIFIERS,
];
const NO_MODIFIERS: readonly string[] = [];

export const isAccessibility = (token: string): boolean =>
  token === "private" || token === "public" || token === "protected";

function startsKey({ isWord, token }: Reader): boolean {
  return isWord || token === "[" || token === "<private>" || token === "<string>" || token === "<number>";
}

const followsModifier = (reader: Reader): boolean => !reader.startsLine && (startsKey(reader) || reader.is("*"));

/** Takes the modifiers before a member's name, and adds `private` and its like to `parts`. */
function modifiers(reader: Reader, allowed: string[], parts: SyntaxNode[]): readonly string[] {
  let found = NO_MODIFIERS;
  for (let from = 0; reader.token !== "<name>"; ) {
    const { token } = reader;
    from = allowed.indexOf(token, from) + 1;
    if (from === 0 || (token !== "*" && !reader.peek(followsModifier))) break;
    found = [...found, token];
    if (isAccessibility(token)) parts.push(reader.leaf("accessibility_modifier"));
    else reader.next();
  }
  const { token } = reader;
  // These are modifiers even on a line of their own, which is rare enough to leave to the grammar.
  const mayRunOn = token === "static" || token === "get" || token === "set";
  if (mayRunOn && reader.peek(startsKey)) throw GIVE_UP;
  return found;
}

function member(
  reader: Reader,
  kind: string,
  start: number,
  parts: SyntaxNode[],
  marks: readonly string[],
): SyntaxNode {
  const node = reader.node(kind, start, parts);
  for (let i = 0; i < marks.length; i++) node.addToken(marks[i] as string);
  return node;
}

const startsSignature = (reader: Reader): boolean => reader.token === "(" || reader.token === "<";
const needsSignature = (marks: readonly string[]): boolean =>
  marks.length > 0 && OBJECT_MODIFIERS.includes(marks[marks.length - 1] as string);

export function propertyKey(reader: Reader, role: string): SyntaxNode {
  const { start, token } = reader;
  if (!startsKey(reader)) throw GIVE_UP;
  if (token !== "[") return reader.leaf(token === "<string>" ? "string" : "property_identifier", role);
  reader.next();
  const key = assignment(reader);
  reader.expect("]");
  return reader.node("computed_property_name", start, [key], role);
}

export function objectMember(reader: Reader): SyntaxNode {
  const { start, isName } = reader;
  const marks = reader.token === "<name>" ? NO_MODIFIERS : modifiers(reader, OBJECT_MODIFIERS, []);
  const key = propertyKey(reader, "key");
  if (marks.length > 0 || startsSignature(reader)) {
    const parts = signature(reader, [as("name", key)]);
    parts.push(block(reader, "body"));
    return member(reader, "method_definition", start, parts, marks);
  }
  if (reader.accept(":")) return reader.node("pair", start, [key, as("value", assignment(reader))]);
  if (!isName) throw GIVE_UP;
  return reader.node("shorthand_property_identifier", start, []);
}

export function decorators(reader: Reader): SyntaxNode[] {
  const found: SyntaxNode[] = [];
  while (reader.token === "@") {
    const { start } = reader;
    reader.next();
    let target = reader.name();
    for (; reader.accept("."); reader.link()) target = memberOf(reader, target);
    const types = reader.hasTypes && reader.is("<") ? [typeArguments(reader)] : [];
    if (types.length > 0 || reader.is("(")) {
      target = reader.node("call_expression", target.start, [as("function", target), ...types, argumentList(reader)]);
    }
    found.push(reader.node("decorator", start, [target], "decorator"));
  }
  return found;
}

/** From `class` on. `parts` holds its decorators. */
export function classNode(reader: Reader, start: number, parts: SyntaxNode[], isStatement: boolean): SyntaxNode {
  const outer = reader.enter();
  reader.expect("class");
  if (isStatement || (reader.isName && !reader.is("implements"))) parts.push(reader.name("name"));
  if (reader.hasTypes && reader.is("<")) parts.push(typeParameters(reader));
  if (!reader.is("{")) parts.push(heritage(reader));
  const bodyStart = reader.start;
  const members: SyntaxNode[] = [];
  reader.expect("{");
  while (!reader.accept("}")) if (!reader.accept(";")) classMember(reader, members);
  parts.push(reader.node("class_body", bodyStart, members, "body"));
  reader.leave(outer);
  if (isStatement && reader.hasTypes) reader.takeTrailingComments();
  return reader.node(isStatement ? "class_declaration" : "class", start, parts);
}

function heritage(reader: Reader): SyntaxNode {
  const { start } = reader;
  const clauses: SyntaxNode[] = [];
  if (reader.accept("extends")) {
    const parts = [as("value", suffixes(reader, primary(reader), true))];
    if (reader.hasTypes && reader.is("<")) parts.push(typeArguments(reader));
    clauses.push(reader.node("extends_clause", start, parts));
  }
  if (reader.hasTypes && reader.accept("implements")) {
    clauses.push(reader.node("implements_clause", start, typeList(reader)));
  }
  return reader.node("class_heritage", start, clauses);
}

function classMember(reader: Reader, members: SyntaxNode[]): void {
  const { start } = reader;
  if (reader.token === "static" && reader.peek((after) => after.is("{"))) {
    reader.next();
    members.push(reader.node("class_static_block", start, [block(reader, "body")]));
    return;
  }
  const parts = decorators(reader);
  const { start: ownStart } = reader;
  const decoratorCount = parts.length;
  const marks = modifiers(reader, reader.hasTypes ? CLASS_MODIFIERS : PLAIN_CLASS_MODIFIERS, parts);
  if (reader.hasTypes && startsIndex(reader))
    members.push(member(reader, "index_signature", start, index(reader), marks));
  else {
    parts.push(propertyKey(reader, "name"));
    const isAsserted = reader.hasTypes && !reader.accept("?") && reader.accept("!");
    if (!isAsserted && (startsSignature(reader) || needsSignature(marks))) {
      // The TypeScript grammar has a method's decorators before it, and the JavaScript grammar in it.
      if (reader.hasTypes) for (const decorator of parts.splice(0, decoratorCount)) members.push(decorator);
      signature(reader, parts);
      const hasBody = !reader.hasTypes || reader.is("{");
      if (hasBody) parts.push(block(reader, "body"));
      else if (decoratorCount > 0) throw GIVE_UP;
      const kind = hasBody ? "method_definition" : "method_signature";
      members.push(member(reader, kind, reader.hasTypes ? ownStart : start, parts, marks));
      if (hasBody) return;
    } else {
      if (reader.hasTypes && reader.is(":")) parts.push(annotation(reader));
      if (reader.accept("=")) parts.push(as("value", assignment(reader)));
      members.push(member(reader, "field_definition", start, parts, marks));
    }
  }
  reader.semicolon();
}

export function objectType(reader: Reader): SyntaxNode {
  const { start } = reader;
  const members: SyntaxNode[] = [];
  reader.expect("{");
  while (!reader.accept("}")) {
    members.push(typeMember(reader));
    if (!reader.accept(",")) reader.semicolon();
  }
  return reader.node("object_type", start, members);
}

function typeMember(reader: Reader): SyntaxNode {
  const { start } = reader;
  if (startsSignature(reader)) return reader.node("call_signature", start, signature(reader, []));
  if (reader.token === "new" && reader.peek(startsSignature)) {
    reader.next();
    return reader.node("construct_signature", start, signature(reader, []));
  }
  if (reader.accept("-") || reader.accept("+")) {
    reader.expect("readonly");
    return reader.node("index_signature", start, index(reader));
  }
  const marks = modifiers(reader, TYPE_MODIFIERS, []);
  if (startsIndex(reader)) return reader.node("index_signature", start, index(reader));
  const parts = [propertyKey(reader, "name")];
  reader.accept("?");
  if (startsSignature(reader) || needsSignature(marks)) {
    return member(reader, "method_signature", start, signature(reader, parts), marks);
  }
  if (reader.token === ":") parts.push(annotation(reader));
  return reader.node("property_signature", start, parts);
}

function startsIndex(reader: Reader): boolean {
  return reader.token === "[" && reader.peek((key) => key.isName && key.peek((at) => at.is(":") || at.is("in")));
}

/** The parts of `[key: K]: V` or of `[Key in K as N]?: V`. */
function index(reader: Reader): SyntaxNode[] {
  reader.expect("[");
  const parts = [reader.name("name")];
  if (!reader.accept("in")) reader.expect(":");
  parts.push(type(reader));
  if (reader.accept("as")) parts.push(type(reader));
  reader.expect("]");
  if (reader.accept("-") || reader.accept("+")) reader.expect("?");
  else reader.accept("?");
  parts.push(annotation(reader));
  return parts;
}
