// The statements that may follow `export` or `declare`.
import { as, GIVE_UP } from "../../../quick/token-reader.js";
import type { SyntaxNode } from "../../../syntax.js";
import { assignment, memberOf } from "./expressions.js";
import { functionNode, isFunctionOnLine, pattern } from "./functions.js";
import { classNode, objectType, propertyKey } from "./members.js";
import { isNameOnLine, type Reader } from "./reader.js";
import { block } from "./statements.js";
import { annotation, namedType, type, typeParameters } from "./types.js";

const isClassOnLine = (reader: Reader): boolean => reader.is("class") && !reader.startsLine;

/** Undefined, with nothing taken, where no declaration begins. */
export function declaration(reader: Reader, start: number, decorators: SyntaxNode[]): SyntaxNode | undefined {
  if (reader.token === "abstract" && reader.hasTypes && reader.peek(isClassOnLine)) reader.next();
  if (reader.token === "class") return classNode(reader, start, decorators, true);
  if (decorators.length > 0) throw GIVE_UP;
  switch (reader.token) {
    case "const":
    case "let":
    case "var": {
      const isEnum = reader.hasTypes && reader.text.startsWith("const enum ", start);
      if (isEnum && reader.accept("const")) return enumeration(reader, start);
      const variables = declarators(reader, false);
      reader.semicolon();
      return reader.node("lexical_declaration", start, variables);
    }
    case "function":
      return functionNode(reader, true);
    case "async":
      return reader.peek(isFunctionOnLine) ? functionNode(reader, true) : undefined;
    default:
      return reader.hasTypes ? typeDeclaration(reader, start) : undefined;
  }
}

/** From `const`, `let` or `var` on. */
export function declarators(reader: Reader, stopsAtIn: boolean): SyntaxNode[] {
  const variables: SyntaxNode[] = [];
  do {
    reader.next();
    const { start } = reader;
    const parts = [as("name", pattern(reader, false))];
    if (reader.hasTypes && (reader.token === ":" || (!reader.startsLine && reader.accept("!")))) {
      parts.push(annotation(reader));
    }
    if (reader.accept("=")) parts.push(as("value", assignment(reader, stopsAtIn)));
    variables.push(reader.node("variable_declarator", start, parts));
  } while (reader.token === ",");
  return variables;
}

function typeDeclaration(reader: Reader, start: number): SyntaxNode | undefined {
  switch (reader.token) {
    case "type":
      return reader.peek(isNameOnLine) ? typeAlias(reader, start) : undefined;
    case "interface":
      return reader.peek(isNameOnLine) ? interfaceDeclaration(reader, start) : undefined;
    case "enum":
      return enumeration(reader, start);
    case "namespace":
    case "module":
      return reader.peek((name) => isNameOnLine(name) || name.is("<string>")) ? namespace(reader, start) : undefined;
    case "declare":
      return reader.peek((after) => after.isWord && !after.startsLine) ? ambient(reader, start) : undefined;
    default:
      return undefined;
  }
}

function typeHead(reader: Reader): SyntaxNode[] {
  reader.next();
  const name = reader.name("name", "type_identifier");
  return reader.is("<") ? [name, typeParameters(reader)] : [name];
}

function typeAlias(reader: Reader, start: number): SyntaxNode {
  const parts = typeHead(reader);
  reader.expect("=");
  parts.push(as("value", type(reader)));
  reader.semicolon();
  return reader.node("type_alias_declaration", start, parts);
}

function interfaceDeclaration(reader: Reader, start: number): SyntaxNode {
  const parts = typeHead(reader);
  const clauseStart = reader.start;
  if (reader.accept("extends")) {
    const bases = [namedType(reader)];
    while (reader.accept(",")) bases.push(namedType(reader));
    parts.push(reader.node("extends_type_clause", clauseStart, bases));
  }
  parts.push(as("body", objectType(reader)));
  return reader.node("interface_declaration", start, parts);
}

function enumeration(reader: Reader, start: number): SyntaxNode {
  reader.expect("enum");
  const name = reader.name("name");
  const bodyStart = reader.start;
  reader.expect("{");
  for (let isFirst = true; reader.continues("}", isFirst); isFirst = false) {
    propertyKey(reader, "name");
    if (reader.accept("=")) assignment(reader);
  }
  return reader.node("enum_declaration", start, [name, reader.node("enum_body", bodyStart, [], "body")]);
}

function namespace(reader: Reader, start: number): SyntaxNode {
  reader.next();
  let name = reader.is("<string>") ? reader.leaf("string") : reader.name();
  for (; name.type !== "string" && reader.accept("."); reader.link()) name = memberOf(reader, name);
  const parts = [as("name", name)];
  if (name.type !== "string" || !reader.endsStatement() || reader.is("{")) parts.push(block(reader, "body"));
  return reader.node("module", start, parts);
}

function ambient(reader: Reader, start: number): SyntaxNode {
  reader.next();
  if (reader.is("declare")) throw GIVE_UP;
  const declared = reader.accept("global") ? block(reader) : declaration(reader, reader.start, []);
  if (!declared) throw GIVE_UP;
  return reader.node("ambient_declaration", start, [declared]);
}
