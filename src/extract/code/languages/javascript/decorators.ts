// Decorators belong to what they decorate: its lines start with them, and its signature after them.
import type { DeclarationSpec } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";

const GAP = /^(?:\s|\/\/.*|\/\*[\s\S]*?\*\/)*/;
const DOC_COMMENT = /^[ \t]*\/\*\*[\s\S]*?(?:\*\/|$(?![\s\S]))/m;

type Extent = Pick<DeclarationSpec, "node" | "lastNode" | "signatureStart" | "doc">;

/** `before` are the decorators that stand outside the node, as the TypeScript grammar has a method's. */
export function decoratedExtent(node: SyntaxNode, before: SyntaxNode[], inside: SyntaxNode[]): Extent {
  const last = inside.at(-1) ?? before.at(-1);
  if (!last?.parent) return { node };
  const [gap = ""] = GAP.exec(last.parent.text.slice(last.end - last.parent.start)) ?? [];
  return {
    ...(before[0] ? { node: before[0], lastNode: node } : { node }),
    signatureStart: last.end + gap.length,
    doc: DOC_COMMENT.exec(gap)?.[0],
  };
}
