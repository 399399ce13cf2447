// JSX. An element's node holds its opening tag and the code between its tags.
import { as, GIVE_UP } from "../../../quick/token-reader.js";
import type { SyntaxNode } from "../../../syntax.js";
import { expression, memberOf, spreadable } from "./expressions.js";
import type { Reader } from "./reader.js";
import { typeArguments } from "./types.js";

const NAME = /[\p{ID_Continue}$-]+(?::[\w-]+)?/uy;
const QUOTED_VALUE = /=\s*(?:"[^"]*"|'[^']*')/y;
const TEXT = /[>}][^<>{}]*/y;

export function jsxElement(reader: Reader): SyntaxNode {
  const { start } = reader;
  const parts = elementParts(reader);
  reader.next();
  return reader.node("jsx_element", start, parts);
}

/** Stops on the last `>`, since what follows may be text. */
function elementParts(reader: Reader): SyntaxNode[] {
  const outer = reader.enter();
  const { start, text } = reader;
  reader.expect("<");
  const name = tagName(reader);
  const tag = name ? [as("name", name)] : [];
  if (name && reader.hasTypes && reader.is("<")) tag.push(typeArguments(reader));
  while (name && !reader.is(">") && !reader.is("/")) attribute(reader, tag);
  const parts = [reader.node("jsx_opening_element", start, tag)];
  if (!reader.accept("/")) {
    for (;;) {
      const at = reader.endOf(TEXT);
      if (text.startsWith("</", at)) {
        reader.moveTo(at + 2);
        break;
      }
      reader.moveTo(at);
      if (reader.is("{")) parts.push(braced(reader));
      else parts.push(reader.node("jsx_element", at, elementParts(reader)));
    }
    if (tagName(reader)?.text !== name?.text) throw GIVE_UP;
  }
  if (!reader.is(">")) throw GIVE_UP;
  reader.leave(outer);
  return parts;
}

function tagName(reader: Reader): SyntaxNode | undefined {
  if (reader.is(">")) return undefined;
  if (!reader.isWord) throw GIVE_UP;
  reader.end = reader.endOf(NAME);
  let name = reader.leaf("identifier");
  for (; reader.accept("."); reader.link()) name = memberOf(reader, name);
  return name;
}

function attribute(reader: Reader, tag: SyntaxNode[]): void {
  if (!reader.is("{")) {
    if (!reader.isWord) throw GIVE_UP;
    reader.moveTo(reader.endOf(NAME));
    if (!reader.is("=")) return;
    // Unlike a string in code, this may span lines and has no escapes.
    QUOTED_VALUE.lastIndex = reader.start;
    if (QUOTED_VALUE.test(reader.text)) return reader.moveTo(QUOTED_VALUE.lastIndex);
    reader.next();
  }
  tag.push(braced(reader));
  reader.next();
}

/** Stops on the `}`. */
function braced(reader: Reader): SyntaxNode {
  const { start } = reader;
  reader.expect("{");
  const parts = reader.is("}") ? [] : [reader.is("...") ? spreadable(reader) : expression(reader)];
  if (!reader.is("}")) throw GIVE_UP;
  return reader.node("jsx_expression", start, parts);
}
