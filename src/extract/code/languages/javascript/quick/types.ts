// TypeScript's types. An annotation is its bare type, with no node around it.
import { wordSet } from "../../../../../model/collections.js";
import { as, GIVE_UP } from "../../../quick/token-reader.js";
import type { SyntaxNode } from "../../../syntax.js";
import { argumentList, memberOf } from "./expressions.js";
import { parameterList, pattern } from "./functions.js";
import { objectType } from "./members.js";
import { template } from "./primaries.js";
import { isNameOnLine, type Reader } from "./reader.js";

const PREDEFINED = wordSet("any boolean never number object string symbol unknown void");
const LITERALS = wordSet("<number> true false null undefined");

export function annotation(reader: Reader): SyntaxNode {
  const { start } = reader;
  reader.expect(":");
  return reader.node("type_annotation", start, [type(reader)], "type");
}

/** `isCondition` is for the type after a conditional's `extends`, which cannot itself be a conditional. */
export function type(reader: Reader, isCondition = false): SyntaxNode {
  const outer = reader.enter();
  const { start } = reader;
  let node = functionType(reader) ?? combination(reader, "|");
  if (reader.token === "extends" && !isCondition && !reader.startsLine) {
    reader.next();
    const parts = [node, type(reader, true)];
    reader.expect("?");
    parts.push(type(reader));
    reader.expect(":");
    parts.push(type(reader));
    node = reader.node("conditional_type", start, parts);
  }
  reader.leave(outer);
  return node;
}

export function typeList(reader: Reader): SyntaxNode[] {
  const types = [type(reader)];
  while (reader.accept(",")) types.push(type(reader));
  return types;
}

/** A type, or a predicate such as `value is T` or `asserts value`. */
export function returnType(reader: Reader): SyntaxNode {
  const { start } = reader;
  const asserts = reader.token === "asserts" && reader.peek((after) => isNameOnLine(after) || after.is("this"));
  if (asserts) reader.next();
  const first = type(reader);
  const narrows = reader.token === "is" && !reader.startsLine;
  if (!asserts && !narrows) return first;
  if (first.children.length > 0) throw GIVE_UP;
  return reader.node("type_predicate", start, narrows && reader.accept("is") ? [type(reader)] : []);
}

function functionType(reader: Reader): SyntaxNode | undefined {
  const { start, token } = reader;
  const constructs = token === "new" || (token === "abstract" && reader.peek((after) => after.is("new")));
  if (!constructs && token !== "<" && !(token === "(" && reader.peek(startsParameters))) return undefined;
  reader.accept("abstract");
  reader.accept("new");
  const parts = reader.is("<") ? [typeParameters(reader)] : [];
  parts.push(parameterList(reader));
  reader.expect("=>");
  parts.push(as(constructs ? "type" : "return_type", returnType(reader)));
  return reader.node(constructs ? "constructor_type" : "function_type", start, parts);
}

function startsParameters(reader: Reader): boolean {
  if (reader.is(")") || reader.is("...")) return true;
  if (reader.isName || reader.is("this")) reader.next();
  else if (!(reader.is("{") || reader.is("[")) || !reader.attempt((at) => pattern(at, false))) return false;
  return reader.is(":") || reader.is(",") || reader.is("?") || (reader.accept(")") && reader.is("=>"));
}

/** A union of intersections, or an intersection, as one flat list. */
function combination(reader: Reader, operator: "|" | "&"): SyntaxNode {
  const { start } = reader;
  const isLed = reader.accept(operator);
  const first = operator === "|" ? combination(reader, "&") : operand(reader);
  if (!isLed && reader.token !== operator) return first;
  const parts = [first];
  while (reader.accept(operator)) parts.push(operator === "|" ? combination(reader, "&") : operand(reader));
  return reader.node(operator === "|" ? "union_type" : "intersection_type", start, parts);
}

function operand(reader: Reader): SyntaxNode {
  const { start, token } = reader;
  if (token === "keyof" || token === "readonly") {
    const outer = reader.enter();
    reader.next();
    const inner = operand(reader);
    reader.leave(outer);
    return reader.node(token === "keyof" ? "index_type_query" : "readonly_type", start, [inner]);
  }
  let node = primaryType(reader);
  for (; reader.token === "[" && !reader.startsLine; reader.link()) {
    reader.next();
    const parts = reader.is("]") ? [node] : [node, type(reader)];
    reader.expect("]");
    node = reader.node(parts.length === 1 ? "array_type" : "lookup_type", start, parts);
  }
  return node;
}

function primaryType(reader: Reader): SyntaxNode {
  const { start, token } = reader;
  if (token === "<name>") return namedType(reader);
  if (PREDEFINED.has(token)) return reader.leaf("predefined_type");
  if (LITERALS.has(token)) return reader.leaf("literal_type");
  switch (token) {
    case "<string>":
      return reader.node("literal_type", start, [reader.leaf("string")]);
    case "{":
      return objectType(reader);
    case "[":
      return tuple(reader);
    case "(": {
      reader.next();
      const inner = type(reader);
      reader.expect(")");
      return reader.node("parenthesized_type", start, [inner]);
    }
    case "typeof":
      reader.next();
      return reader.node("type_query", start, [queried(reader)]);
    case "import":
      return reader.node("import_type", start, [queried(reader)]);
    case "this":
      return reader.leaf("this_type");
    case "`":
      return template(reader, "template_literal_type", type);
    case "infer":
      return inferred(reader);
    case "-":
    case "unique":
      reader.next();
      reader.expect(token === "-" ? "<number>" : "symbol");
      return reader.node(token === "-" ? "literal_type" : "predefined_type", start, []);
    default:
      return namedType(reader);
  }
}

export function namedType(reader: Reader): SyntaxNode {
  const { start } = reader;
  let name = reader.name("name", "type_identifier");
  while (reader.accept(".")) {
    if (!reader.isWord) throw GIVE_UP;
    reader.next();
    name = reader.node("nested_type_identifier", start, []);
  }
  if (reader.token !== "<" || reader.startsLine) return as("", name);
  return reader.node("generic_type", start, [name, typeArguments(reader)]);
}

/** The value after `typeof`, or a member of `import("module")`. */
function queried(reader: Reader): SyntaxNode {
  const { start, token } = reader;
  let value = token === "import" || token === "this" ? reader.leaf(token) : reader.name();
  if (token === "import") value = reader.node("call_expression", start, [as("function", value), argumentList(reader)]);
  for (; reader.accept("."); reader.link()) value = memberOf(reader, value);
  if (!reader.is("<") || reader.startsLine) return value;
  return reader.node("instantiation_expression", start, [value, typeArguments(reader)]);
}

function inferred(reader: Reader): SyntaxNode {
  const { start } = reader;
  reader.next();
  const parts = [reader.name("", "type_identifier")];
  if (reader.accept("extends")) parts.push(type(reader, true));
  return reader.node("infer_type", start, parts);
}

function tuple(reader: Reader): SyntaxNode {
  const { start } = reader;
  const items: SyntaxNode[] = [];
  reader.next();
  while (reader.continues("]", items.length === 0)) {
    const itemStart = reader.start;
    const isRest = reader.accept("...");
    if (reader.isWord && reader.peek(endsLabel)) {
      reader.next();
      reader.accept("?");
      items.push(reader.node("required_parameter", itemStart, [annotation(reader)]));
    } else {
      const item = type(reader);
      if (isRest || reader.accept("?"))
        items.push(reader.node(isRest ? "rest_type" : "optional_type", itemStart, [item]));
      else items.push(item);
    }
  }
  return reader.node("tuple_type", start, items);
}

function endsLabel(reader: Reader): boolean {
  reader.accept("?");
  return reader.is(":");
}

export function typeArguments(reader: Reader): SyntaxNode {
  const { start } = reader;
  reader.expect("<");
  const types = typeList(reader);
  reader.expect(">");
  return reader.node("type_arguments", start, types, "type_arguments");
}

export function typeParameters(reader: Reader): SyntaxNode {
  const { start } = reader;
  const items: SyntaxNode[] = [];
  reader.expect("<");
  do {
    const itemStart = reader.start;
    reader.accept("const");
    reader.accept("in");
    if (reader.is("out") && reader.peek(isNameOnLine)) reader.next();
    const parts = [reader.name("name", "type_identifier")];
    if (reader.accept("extends")) parts.push(as("constraint", type(reader)));
    if (reader.accept("=")) parts.push(as("value", type(reader)));
    items.push(reader.node("type_parameter", itemStart, parts));
  } while (reader.continues(">", false));
  return reader.node("type_parameters", start, items, "type_parameters");
}
