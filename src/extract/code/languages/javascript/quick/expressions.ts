// Operators, calls and member access.
import { wordSet } from "../../../../../model/collections.js";
import { as, GIVE_UP, marked } from "../../../quick/token-reader.js";
import type { SyntaxNode } from "../../../syntax.js";
import { arrowFunction, pattern } from "./functions.js";
import { jsxElement } from "./jsx.js";
import { primary, template } from "./primaries.js";
import { isNameOnLine, type Reader } from "./reader.js";
import { type, typeArguments } from "./types.js";

const PRECEDENCE = new Map(
  "??,||,&&,|,^,&,== != === !==,< > <= >= in instanceof as satisfies,<< >> >>>,+ -,* / %,**"
    .split(",")
    .flatMap((operators, level) => operators.split(" ").map((operator) => [operator, level + 1] as const)),
);
const AUGMENTED = wordSet("+= -= *= /= %= **= <<= >>= >>>= &= |= ^= &&= ||= ??=");
const TARGETS = wordSet(
  "identifier member_expression subscript_expression parenthesized_expression non_null_expression",
);
const PREFIXES = new Map([
  ...[...wordSet("! - + ~ typeof void delete")].map((operator) => [operator, "unary_expression"] as const),
  ["++", "update_expression"],
  ["--", "update_expression"],
  ["await", "await_expression"],
]);
const CLOSERS = wordSet(") ] } , ; : <end>");

/** `stopsAtIn` is for the head of a `for`. */
export function expression(reader: Reader, stopsAtIn = false): SyntaxNode {
  const first = assignment(reader, stopsAtIn);
  if (reader.token !== ",") return first;
  const items = [first];
  while (reader.accept(",")) items.push(assignment(reader, stopsAtIn));
  return reader.node("sequence_expression", first.start, items);
}

/** An expression without commas. `awaitsColon` is for the middle of a conditional, where `(a) : b => c` is no arrow. */
export function assignment(reader: Reader, stopsAtIn = false, awaitsColon = false): SyntaxNode {
  const outer = reader.enter();
  const { token } = reader;
  let node: SyntaxNode | undefined;
  if (token === "(" || token === "async" || token === "<") node = arrowFunction(reader, awaitsColon);
  else if (token === "yield") node = yielded(reader);
  else if (token === "using") node = resource(reader);
  node ??= operation(reader, stopsAtIn, awaitsColon);
  reader.leave(outer);
  return node;
}

function operation(reader: Reader, stopsAtIn: boolean, awaitsColon: boolean): SyntaxNode {
  const { start, lastEnd } = reader;
  let left = binary(reader, 0, stopsAtIn);
  const { token } = reader;
  if (token === "," || token === ")" || token === ";") return left;
  if (token === "=>" && left.type === "identifier") {
    reader.moveTo(lastEnd);
    return arrowFunction(reader, awaitsColon) ?? left;
  }
  if (reader.accept("?")) {
    const consequence = assignment(reader, false, true);
    reader.expect(":");
    const alternative = assignment(reader, stopsAtIn, awaitsColon);
    return reader.node("ternary_expression", start, [as("condition", left), consequence, alternative]);
  }
  if (token !== "=" && !AUGMENTED.has(token)) return left;
  if (token === "=" && (left.type === "object" || left.type === "array")) {
    reader.moveTo(lastEnd);
    left = pattern(reader, true);
  } else if (!TARGETS.has(left.type)) throw GIVE_UP;
  reader.expect(token);
  const parts = [as("left", left), as("right", assignment(reader, stopsAtIn, awaitsColon))];
  return reader.node(token === "=" ? "assignment_expression" : "augmented_assignment_expression", start, parts);
}

function yielded(reader: Reader): SyntaxNode {
  const { start } = reader;
  reader.next();
  const hasValue = !reader.startsLine && (reader.accept("*") || !CLOSERS.has(reader.token));
  return reader.node("yield_expression", start, hasValue ? [assignment(reader)] : []);
}

/** `using name = value`, which the TypeScript grammar has as an assignment. */
function resource(reader: Reader): SyntaxNode | undefined {
  const { start } = reader;
  if (!reader.hasTypes || !reader.peek(isNameOnLine)) return undefined;
  reader.next();
  const left = reader.name("left");
  reader.expect("=");
  return marked(reader.node("assignment_expression", start, [left, as("right", assignment(reader))]), "using");
}

function binary(reader: Reader, above: number, stopsAtIn: boolean): SyntaxNode {
  let left = unary(reader);
  for (;;) {
    if (reader.token === ">") reader.operator();
    const { token } = reader;
    const level = PRECEDENCE.get(token);
    if (level === undefined || level <= above || (stopsAtIn && token === "in")) return left;
    const isCast = token === "as" || token === "satisfies";
    if (isCast && (reader.startsLine || !reader.hasTypes)) return left;
    reader.link();
    reader.next();
    if (isCast) {
      const parts = token === "as" && reader.accept("const") ? [left] : [left, type(reader)];
      left = reader.node(token === "as" ? "as_expression" : "satisfies_expression", left.start, parts);
    } else {
      left = reader.node("binary_expression", left.start, [left, binary(reader, level, stopsAtIn)]);
      if (token === "??" || token === "||") left.addToken(token);
    }
  }
}

function unary(reader: Reader): SyntaxNode {
  const { start, token } = reader;
  const kind = token === "<name>" ? undefined : token === "<" ? "type_assertion" : PREFIXES.get(token);
  if (kind === undefined) {
    const operand = suffixes(reader, primary(reader), true);
    if ((reader.token !== "++" && reader.token !== "--") || reader.startsLine) return operand;
    reader.next();
    return reader.node("update_expression", start, [operand]);
  }
  if (token === "<" && reader.hasJsx) return jsxElement(reader);
  const outer = reader.enter();
  const parts = token === "<" ? [typeArguments(reader)] : [];
  if (token !== "<") reader.next();
  parts.push(as("argument", (token === "await" && reader.is("using") && resource(reader)) || unary(reader)));
  reader.leave(outer);
  return reader.node(kind, start, parts);
}

/** Member accesses and calls of an operand. The class after `new` takes no calls. */
export function suffixes(reader: Reader, operand: SyntaxNode, takesCalls: boolean): SyntaxNode {
  const { start } = operand;
  for (let node = operand; ; reader.link()) {
    const isOptional = reader.token === "?.";
    if (isOptional) reader.next();
    const { token } = reader;
    if (token === "." || (isOptional && (reader.isWord || token === "<private>"))) {
      if (!isOptional) reader.next();
      node = memberOf(reader, node);
    } else if (takesCalls && (token === "(" || token === "`")) {
      node = reader.node("call_expression", start, [as("function", node), argumentList(reader)]);
    } else if (token === "[") {
      reader.next();
      const index = expression(reader);
      reader.expect("]");
      node = reader.node("subscript_expression", start, [as("object", node), index]);
    } else if (token === "!" && reader.hasTypes && !reader.startsLine && !isOptional) {
      reader.next();
      node = reader.node("non_null_expression", start, [node]);
    } else {
      const types = token === "<" && takesCalls && reader.hasTypes ? reader.attempt(typeArgumentsOfValue) : undefined;
      if (types && (reader.is("(") || reader.is("`"))) {
        node = reader.node("call_expression", start, [as("function", node), types, argumentList(reader)]);
      } else if (isOptional) throw GIVE_UP;
      else return types ? reader.node("instantiation_expression", start, [node, types]) : node;
    }
  }
}

/** What follows a dot. */
export function memberOf(reader: Reader, object: SyntaxNode): SyntaxNode {
  if (!reader.isWord && reader.token !== "<private>") throw GIVE_UP;
  const property = reader.leaf("property_identifier", "property");
  return reader.node("member_expression", object.start, [as("object", object), property]);
}

/** Undefined where the angle brackets are comparisons. */
export function typeArgumentsOfValue(reader: Reader): SyntaxNode | undefined {
  const types = typeArguments(reader);
  const { token } = reader;
  const beginsLine = reader.startsLine && reader.isWord && !reader.isName;
  return token === "(" || token === "`" || CLOSERS.has(token) || beginsLine ? types : undefined;
}

export function argumentList(reader: Reader): SyntaxNode {
  const { start } = reader;
  if (reader.token === "`") return as("arguments", template(reader, "template_string", expression));
  const items: SyntaxNode[] = [];
  reader.expect("(");
  while (reader.continues(")", items.length === 0)) items.push(spreadable(reader));
  return reader.node("arguments", start, items, "arguments");
}

export function spreadable(reader: Reader): SyntaxNode {
  const { start } = reader;
  if (reader.token !== "...") return assignment(reader);
  reader.next();
  return reader.node("spread_element", start, [assignment(reader)]);
}
