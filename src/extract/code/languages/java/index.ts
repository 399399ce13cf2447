import type { Language } from "../../language.js";
import type { Scope } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";
import { enterPackage, importPath } from "../managed/declarations.js";
import { visit } from "./expressions.js";
import { parseQuickly } from "./quick/parse.js";

export const java: Language = {
  id: "java",
  grammar(_, text) {
    const tree = parseQuickly(text);
    return tree ? () => tree : "java";
  },
  extract,
  implicitSelf: true,
  checkedNames: true,
  overloads: true,
  staticsHide: true,
};

function extract(root: SyntaxNode, file: Scope): void {
  enterPackage(file, pathIn(root.child("package_declaration")).join("."));
  for (const node of root.children) {
    if (node.type === "import_declaration") {
      const path = pathIn(node);
      importPath(file, path, node.child("asterisk") ? undefined : path.at(-1), node);
    } else if (node.type !== "package_declaration" && node.type !== "module_declaration") visit(node, file);
  }
}

function pathIn(node: SyntaxNode | undefined): string[] {
  return (node?.child("scoped_identifier") ?? node?.child("identifier"))?.text.replace(/\s/g, "").split(".") ?? [];
}
