import { isType } from "../../facts.js";
import type { DeclarationSpec, Draft, Scope } from "../../scope.js";
import { SyntaxNode } from "../../syntax.js";

interface SourceFile {
  scope: Scope;
  /** As the grammar saw it. */
  text: string;
  isCpp: boolean;
  isHeader: boolean;
  /** Namespaces and blocks of out-of-line members by owner and name, so that a reopened one is the same scope. */
  blocks: Map<string, Scope>;
}

/** Where a node stands. */
export interface Context {
  file: SourceFile;
  scope: Scope;
  /** In an unnamed namespace, or after `private:`. */
  isHidden?: boolean;
  /** The outermost `template <...>` that leads to this declaration. */
  template?: SyntaxNode;
}

export const within = ({ file }: Context, scope: Scope): Context => ({ file, scope });

export const isInType = ({ scope }: Context): boolean => !scope.isLocal && isType(scope.owner);

/** Declares a symbol. `isInternal` says that it has no linkage: other files see it only if it is in a header. */
export function declare(context: Context, spec: DeclarationSpec, isInternal = false): Draft {
  const { file, scope, isHidden, template } = context;
  const isFilePrivate = !isInType(context) && !file.isHeader && (isInternal || isHidden);
  return scope.declare({
    exported: !isFilePrivate && !isHidden,
    reach: isFilePrivate ? "inside" : undefined,
    ...spec,
    node: spec.node && withDecorations(template ?? spec.node, file.text),
  });
}

const MAX_DECORATION_LENGTH = 80;

/** Takes in the macros that were blanked before a declaration, which would part it from its doc comment. */
function withDecorations(node: SyntaxNode, text: string): SyntaxNode {
  let start = node.start;
  while (text[start - 1] === " " && node.start - start < MAX_DECORATION_LENGTH) start--;
  const startsLine = start === 0 || text[start - 1] === "\n";
  return startsLine && start < node.start ? new SyntaxNode(node.type, "", start, node.end, undefined, text) : node;
}
