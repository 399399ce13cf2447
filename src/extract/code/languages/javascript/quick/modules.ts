// Import and export statements.
import { as, GIVE_UP, marked } from "../../../quick/token-reader.js";
import type { SyntaxNode } from "../../../syntax.js";
import { declaration } from "./declarations.js";
import { assignment } from "./expressions.js";
import { isFunctionOnLine } from "./functions.js";
import { decorators } from "./members.js";
import { primary } from "./primaries.js";
import type { Reader } from "./reader.js";

export function importStatement(reader: Reader): SyntaxNode {
  const { start } = reader;
  const parts: SyntaxNode[] = [];
  reader.next();
  if (reader.is("<string>")) return withSource(reader, "import_statement", start, parts);
  if (reader.hasTypes && reader.is("type") && reader.peek(followsTypeKeyword)) reader.next();
  if (reader.isName) parts.push(reader.name());
  if (reader.hasTypes && parts.length > 0 && reader.accept("=")) {
    reader.expect("require");
    reader.expect("(");
    parts.push(source(reader));
    reader.expect(")");
    const clause = reader.node("import_require_clause", start, parts);
    reader.semicolon();
    return reader.node("import_statement", start, [clause]);
  }
  if (parts.length === 0 || reader.accept(",")) {
    if (reader.accept("*")) {
      reader.expect("as");
      parts.push(reader.node("namespace_import", start, [reader.name()]));
    } else parts.push(specifiers(reader, "named_imports"));
  }
  const clause = reader.node("import_clause", start, parts);
  reader.expect("from");
  return withSource(reader, "import_statement", start, [clause]);
}

const followsTypeKeyword = (reader: Reader): boolean =>
  reader.is("{") || reader.is("*") || (reader.isName && !reader.is("from"));

/** `parts` holds the decorators before `export`. */
export function exportStatement(reader: Reader, start: number, parts: SyntaxNode[]): SyntaxNode {
  reader.next();
  if (reader.accept("default")) {
    const declared = isAnonymous(reader) ? undefined : declaration(reader, reader.start, decorators(reader));
    parts.push(declared ? as("declaration", declared) : as("value", exportedValue(reader)));
    return marked(reader.node("export_statement", start, parts), "default");
  }
  const declared = declaration(reader, reader.start, decorators(reader));
  if (declared) return reader.node("export_statement", start, [...parts, as("declaration", declared)]);
  if (parts.length > 0) throw GIVE_UP;
  if (reader.hasTypes && reader.accept("=")) {
    return marked(reader.node("export_statement", start, [exportedValue(reader)]), "=");
  }
  if (reader.hasTypes && reader.accept("as")) {
    reader.expect("namespace");
    reader.name();
  } else {
    if (reader.hasTypes) reader.accept("type");
    const isWildcard = reader.accept("*");
    if (!isWildcard) parts.push(specifiers(reader, "export_clause"));
    else if (reader.accept("as")) parts.push(reader.node("namespace_export", start, [exportName(reader, "")]));
    if (reader.accept("from")) return withSource(reader, "export_statement", start, parts);
    if (isWildcard) throw GIVE_UP;
  }
  reader.semicolon();
  return reader.node("export_statement", start, parts);
}

/** Whether a function or class without a name begins here, which is a value and no declaration. */
function isAnonymous(reader: Reader): boolean {
  if (reader.is("async")) return reader.peek((after) => isFunctionOnLine(after) && isAnonymous(after));
  if (reader.is("class")) return reader.peek((name) => !name.isName || name.is("implements"));
  return reader.is("function") && reader.peek((name) => (name.is("*") ? name.peek((at) => at.is("(")) : !name.isName));
}

function exportedValue(reader: Reader): SyntaxNode {
  const value = assignment(reader);
  reader.semicolon();
  return value;
}

function source(reader: Reader): SyntaxNode {
  if (!reader.is("<string>")) throw GIVE_UP;
  return reader.leaf("string", "source");
}

function withSource(reader: Reader, kind: string, start: number, parts: SyntaxNode[]): SyntaxNode {
  parts.push(source(reader));
  if (!reader.startsLine && reader.accept("with")) {
    if (!reader.is("{")) throw GIVE_UP;
    primary(reader);
  }
  reader.semicolon();
  return reader.node(kind, start, parts);
}

function specifiers(reader: Reader, kind: string): SyntaxNode {
  const { start } = reader;
  const items: SyntaxNode[] = [];
  reader.expect("{");
  while (reader.continues("}", items.length === 0)) {
    const itemStart = reader.start;
    if (reader.hasTypes && reader.is("type") && reader.peek((name) => name.isWord && !name.is("as"))) reader.next();
    const { isName } = reader;
    const parts = [exportName(reader, "name")];
    if (reader.accept("as")) parts.push(exportName(reader, "alias"));
    else if (!isName && kind === "named_imports") throw GIVE_UP;
    items.push(reader.node("specifier", itemStart, parts));
  }
  return reader.node(kind, start, items);
}

function exportName(reader: Reader, role: string): SyntaxNode {
  if (!reader.isWord && !reader.is("<string>")) throw GIVE_UP;
  return reader.leaf(reader.isWord ? "identifier" : "string", role);
}
