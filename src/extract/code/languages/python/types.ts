// Annotations, read as the values that they describe.
import { wordSet } from "../../../../model/collections.js";
import { collection, EXTERNAL, type Expr, instance, members, UNKNOWN } from "../../expression.js";
import type { Scope } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";
import { stringValue, visit } from "./expressions.js";

const TRANSPARENT = wordSet("Optional Union Annotated Final ClassVar Awaitable Required NotRequired");
const SEQUENCES =
  wordSet(`list List set Set frozenset Sequence MutableSequence Iterable Iterator Generator AsyncIterator
  AsyncIterable Collection deque tuple Tuple`);
const MAPPINGS = wordSet("dict Dict Mapping MutableMapping defaultdict DefaultDict OrderedDict");

/** Records the types that an annotation names as used, and returns a value of it. */
export function typeOf(node: SyntaxNode | undefined, scope: Scope): Expr {
  if (!node) return UNKNOWN;
  const [first, ...rest] = node.children;
  switch (node.type) {
    case "type":
    case "parenthesized_expression":
      return typeOf(first, scope);
    case "identifier":
    case "attribute":
    case "member_type":
      return namedType(node.text, node, scope);
    case "string": {
      const name = /^(?:Optional\[)?([\w.]+)(?:\]|\[.*\]| *\| *None)?$/.exec(stringValue(node))?.[1];
      return name ? namedType(name, node, scope) : UNKNOWN;
    }
    case "none":
      return EXTERNAL;
    case "union_type":
    case "binary_operator":
      return oneOf(node.children.map((child) => typeOf(child, scope)));
    case "generic_type":
    case "subscript":
      return first ? genericType(first, rest[0]?.type === "type_parameter" ? rest[0].children : rest, scope) : UNKNOWN;
    case "list":
      for (const child of node.children) typeOf(child, scope);
      return UNKNOWN;
    default:
      visit(node, scope);
      return UNKNOWN;
  }
}

function namedType(dotted: string, node: SyntaxNode, scope: Scope): Expr {
  const [head = "", ...rest] = dotted.split(".");
  const name = rest.at(-1) ?? head;
  if (name === "Any" || name === "object") return UNKNOWN;
  if (name === "Self") return scope.self();
  if (/^(?:str|int|bool|float|bytes)$/.test(dotted)) return EXTERNAL;
  const type = members(scope.name(head, node.start), rest);
  scope.refer("uses", type, node);
  return instance(type);
}

function genericType(base: SyntaxNode, written: SyntaxNode[], scope: Scope): Expr {
  const name = base.text.split(".").at(-1) ?? "";
  if (name === "Literal") return EXTERNAL;
  const values = written.map((argument) => typeOf(argument, scope));
  const first = values[0] ?? UNKNOWN;
  if (TRANSPARENT.has(name)) return name === "Union" ? oneOf(values) : first;
  if (SEQUENCES.has(name)) return collection(first);
  if (MAPPINGS.has(name)) return collection(values[1] ?? UNKNOWN);
  if (name === "type" || name === "Type") return "base" in first ? first.base : UNKNOWN;
  return name === "Callable" ? UNKNOWN : typeOf(base, scope);
}

function oneOf(values: Expr[]): Expr {
  return values.find((value) => value !== EXTERNAL) ?? EXTERNAL;
}
