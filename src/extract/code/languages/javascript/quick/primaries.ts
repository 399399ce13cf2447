// Names, literals and the other expressions that have no operator.
import { as, GIVE_UP } from "../../../quick/token-reader.js";
import type { SyntaxNode } from "../../../syntax.js";
import { argumentList, expression, spreadable, suffixes, typeArgumentsOfValue } from "./expressions.js";
import { functionNode, isFunctionOnLine } from "./functions.js";
import { classNode, objectMember } from "./members.js";
import type { Reader } from "./reader.js";

const FLAGS = /[a-z]*/y;

export function primary(reader: Reader): SyntaxNode {
  const { token } = reader;
  switch (token) {
    case "<name>":
      return reader.leaf("identifier");
    case "<string>":
      return reader.leaf("string");
    case "<number>":
      return reader.leaf("number");
    case "{":
      return object(reader);
    case "(":
      return parenthesized(reader);
    case "[":
      return array(reader);
    case "this":
    case "true":
    case "false":
    case "null":
    case "undefined":
    case "super":
      return reader.leaf(token);
    case "new":
      return construction(reader);
    case "`":
      return template(reader, "template_string", expression);
    case "function":
      return functionNode(reader, false);
    case "async":
      return reader.peek(isFunctionOnLine) ? functionNode(reader, false) : reader.name();
    case "/":
    case "/=":
      return regex(reader);
    case "class":
      return classNode(reader, reader.start, [], false);
    case "import":
      return imported(reader);
    case "<private>":
      if (!reader.peek((after) => after.is("in"))) throw GIVE_UP;
      return reader.leaf("private_property_identifier");
    default:
      return reader.name();
  }
}

export function parenthesized(reader: Reader): SyntaxNode {
  const { start } = reader;
  reader.expect("(");
  const inner = expression(reader);
  reader.expect(")");
  return reader.node("parenthesized_expression", start, [inner]);
}

function object(reader: Reader): SyntaxNode {
  const { start } = reader;
  const members: SyntaxNode[] = [];
  reader.next();
  while (reader.continues("}", members.length === 0)) {
    members.push(reader.token === "..." ? spreadable(reader) : objectMember(reader));
  }
  return reader.node("object", start, members);
}

function array(reader: Reader): SyntaxNode {
  const { start } = reader;
  const items: SyntaxNode[] = [];
  reader.next();
  for (let isFirst = true; reader.continues("]", isFirst); isFirst = false) {
    if (reader.token !== ",") items.push(spreadable(reader));
  }
  return reader.node("array", start, items);
}

function construction(reader: Reader): SyntaxNode {
  const { start } = reader;
  reader.next();
  if (reader.accept(".")) return metaProperty(reader, start, "target");
  const outer = reader.enter();
  const parts = [as("constructor", suffixes(reader, primary(reader), false))];
  const types = reader.hasTypes && reader.is("<") ? reader.attempt(typeArgumentsOfValue) : undefined;
  if (types) parts.push(types);
  if (reader.is("(")) parts.push(argumentList(reader));
  reader.leave(outer);
  return reader.node("new_expression", start, parts);
}

function imported(reader: Reader): SyntaxNode {
  const keyword = reader.leaf("import");
  if (reader.is("(")) return keyword;
  reader.expect(".");
  return metaProperty(reader, keyword.start, "meta");
}

function metaProperty(reader: Reader, start: number, name: string): SyntaxNode {
  if (reader.name().text !== name) throw GIVE_UP;
  return reader.node("meta_property", start, []);
}

function regex(reader: Reader): SyntaxNode {
  const { text, start } = reader;
  let isInClass = false;
  for (let at = start + 1; at < text.length && text[at] !== "\n"; at++) {
    const character = text[at];
    if (character === "\\" && text[at + 1] !== "\n") at++;
    else if (character === "[" || character === "]") isInClass = character === "[";
    else if (character === "/" && !isInClass) {
      reader.start = at + 1;
      reader.moveTo(reader.endOf(FLAGS));
      return reader.node("regex", start, []);
    }
  }
  throw GIVE_UP;
}

/** A template string or a template type, whose substitutions `read` reads. */
export function template(reader: Reader, kind: string, read: (reader: Reader) => SyntaxNode): SyntaxNode {
  const { text, start } = reader;
  const parts: SyntaxNode[] = [];
  for (let at = start + 1; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === 92) at++;
    else if (code === 96) {
      reader.moveTo(at + 1);
      return reader.node(kind, start, parts);
    } else if (code === 36 && text[at + 1] === "{") {
      reader.moveTo(at + 2);
      parts.push(reader.node("template_substitution", at, [read(reader)]));
      if (!reader.is("}")) throw GIVE_UP;
      at = reader.start;
    }
  }
  // A guess that fails here has still read to the end.
  reader.end = text.length;
  throw GIVE_UP;
}
