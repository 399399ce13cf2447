// Functions, their parameters, and destructuring patterns.
import { wordSet } from "../../../../../model/collections.js";
import { as, GIVE_UP, marked } from "../../../quick/token-reader.js";
import type { SyntaxNode } from "../../../syntax.js";
import { assignment, suffixes } from "./expressions.js";
import { decorators, isAccessibility, propertyKey } from "./members.js";
import { primary } from "./primaries.js";
import { isNameOnLine, type Reader } from "./reader.js";
import { block } from "./statements.js";
import { annotation, returnType, typeParameters } from "./types.js";

const AFTER_FIRST_PARAMETER = wordSet(": , ) = ?");

export const isFunctionOnLine = (reader: Reader): boolean => reader.is("function") && !reader.startsLine;

/** From `async` or `function` on. */
export function functionNode(reader: Reader, isStatement: boolean): SyntaxNode {
  const { start } = reader;
  reader.accept("async");
  reader.expect("function");
  reader.accept("*");
  const parts = signature(reader, isStatement || reader.isName ? [reader.name("name")] : []);
  if (isStatement && reader.hasTypes && !reader.is("{")) {
    reader.semicolon();
    return reader.node("function_signature", start, parts);
  }
  parts.push(block(reader, "body"));
  return reader.node(isStatement ? "function_declaration" : "function_expression", start, parts);
}

/** Adds type parameters, parameters and the return type to `parts`. */
export function signature(reader: Reader, parts: SyntaxNode[]): SyntaxNode[] {
  if (reader.hasTypes && reader.token === "<") parts.push(typeParameters(reader));
  parts.push(parameterList(reader));
  if (reader.hasTypes && reader.accept(":")) parts.push(as("return_type", returnType(reader)));
  return parts;
}

/** Undefined, with nothing taken, where no arrow function begins. */
export function arrowFunction(reader: Reader, awaitsColon: boolean): SyntaxNode | undefined {
  const { start, lastEnd } = reader;
  const parts = reader.attempt(arrowHead);
  if (!parts) return undefined;
  const isDoubtful = awaitsColon && parts[parts.length - 1]?.role === "return_type";
  parts.push(reader.token === "{" ? block(reader, "body") : as("body", assignment(reader, false, awaitsColon)));
  if (!isDoubtful || reader.is(":")) return reader.node("arrow_function", start, parts);
  reader.moveTo(lastEnd);
  return undefined;
}

function arrowHead(reader: Reader): SyntaxNode[] | undefined {
  if (reader.token === "async") {
    reader.next();
    if (reader.startsLine) return undefined;
  }
  const mayBeSignature = reader.is("(")
    ? reader.peek(mayBeParameters)
    : reader.is("<") && reader.peek(mayBeTypeParameters);
  if (!mayBeSignature && !reader.isName) return undefined;
  const parts = mayBeSignature ? signature(reader, []) : [reader.name("parameter")];
  return reader.accept("=>") ? parts : undefined;
}

/** Spares most parenthesised expressions the cost of a thrown guess. */
function mayBeParameters(reader: Reader): boolean {
  const { token } = reader;
  if (!reader.isName && token !== "this") return token === ")" || token === "{" || token === "[" || token === "...";
  reader.next();
  return AFTER_FIRST_PARAMETER.has(reader.token);
}

function mayBeTypeParameters(reader: Reader): boolean {
  if (!reader.hasTypes) return false;
  if (!reader.hasJsx || reader.is("const")) return true;
  if (!reader.isName) return false;
  reader.next();
  return reader.is(",") || reader.is("extends") || reader.is("=");
}

export function parameterList(reader: Reader): SyntaxNode {
  const { start } = reader;
  const items: SyntaxNode[] = [];
  reader.expect("(");
  while (reader.continues(")", items.length === 0)) {
    items.push(reader.hasTypes ? typedParameter(reader) : element(reader, false));
  }
  return reader.node("formal_parameters", start, items, "parameters");
}

function typedParameter(reader: Reader): SyntaxNode {
  const { start } = reader;
  const parts = decorators(reader);
  let isReadonly = false;
  if (reader.token !== "<name>") {
    if (isAccessibility(reader.token) && reader.peek(isNameOnLine)) parts.push(reader.leaf("accessibility_modifier"));
    if (reader.is("override") && reader.peek(isNameOnLine)) reader.next();
    isReadonly = reader.is("readonly") && reader.peek(isNameOnLine) && reader.accept("readonly");
  }
  parts.push(as("pattern", reader.token === "this" ? reader.leaf("this") : restOrPattern(reader, false)));
  reader.accept("?");
  if (reader.token === ":") parts.push(annotation(reader));
  if (reader.accept("=")) parts.push(as("value", assignment(reader)));
  const node = reader.node("required_parameter", start, parts);
  return isReadonly ? marked(node, "readonly") : node;
}

/** `isAssigned` is for the left of an assignment, where members may stand in place of names. */
export function pattern(reader: Reader, isAssigned: boolean): SyntaxNode {
  const { start, token } = reader;
  if (token !== "{" && token !== "[") {
    return isAssigned && (reader.isName || token === "this") ? suffixes(reader, primary(reader), false) : reader.name();
  }
  const outer = reader.enter();
  const items: SyntaxNode[] = [];
  reader.next();
  for (let isFirst = true; reader.continues(token === "{" ? "}" : "]", isFirst); isFirst = false) {
    if (token === "{") items.push(propertyPattern(reader, isAssigned));
    else if (!reader.is(",")) items.push(element(reader, isAssigned));
  }
  reader.leave(outer);
  return reader.node(token === "{" ? "object_pattern" : "array_pattern", start, items);
}

function restOrPattern(reader: Reader, isAssigned: boolean): SyntaxNode {
  const { start } = reader;
  if (!reader.accept("...")) return pattern(reader, isAssigned);
  return reader.node("rest_pattern", start, [pattern(reader, isAssigned)]);
}

function element(reader: Reader, isAssigned: boolean): SyntaxNode {
  return withDefault(reader, restOrPattern(reader, isAssigned));
}

function withDefault(reader: Reader, left: SyntaxNode): SyntaxNode {
  if (!reader.accept("=")) return left;
  return reader.node("assignment_pattern", left.start, [as("left", left), as("right", assignment(reader))]);
}

function propertyPattern(reader: Reader, isAssigned: boolean): SyntaxNode {
  const { start, isName } = reader;
  if (reader.is("...")) return restOrPattern(reader, isAssigned);
  const key = propertyKey(reader, "key");
  if (reader.accept(":")) return reader.node("pair_pattern", start, [key, as("value", element(reader, isAssigned))]);
  if (!isName) throw GIVE_UP;
  return withDefault(reader, reader.node("shorthand_property_identifier_pattern", start, []));
}
