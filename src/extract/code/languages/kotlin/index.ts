import { nameOf } from "../../../../model/paths.js";
import { namespace } from "../../expression.js";
import type { Language } from "../../language.js";
import type { Scope } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";
import { enterPackage, importPath } from "../managed/declarations.js";
import { visitMembers } from "./definitions.js";
import { prepare } from "./prepare.js";
import { nameText } from "./types.js";

export const kotlin: Language = {
  id: "kotlin",
  grammar: () => "kotlin",
  prepare,
  extract,
  implicitSelf: true,
  checkedNames: true,
  extensionFunctions: true,
  overloads: true,
  staticsHide: true,
};

function extract(root: SyntaxNode, file: Scope, path: string): void {
  const packageName = pathIn(root.child("package_header")).join(".");
  enterPackage(file, packageName);
  for (const node of root.childrenOf("import_list").flatMap((list) => list.children)) {
    const imported = pathIn(node);
    const name = node.child("import_alias")?.children[0]?.text ?? imported.at(-1);
    importPath(file, imported, node.child("wildcard_import") ? undefined : name, node);
  }
  visitMembers(root, file);
  // Java sees top-level functions as the static methods of a class that is named after the file.
  if (root.child("function_declaration")) file.alias(facadeName(root, path), namespace(packageName));
}

function pathIn(node: SyntaxNode | undefined): string[] {
  return node?.child("identifier")?.children.map(nameText) ?? [];
}

function facadeName(root: SyntaxNode, path: string): string {
  const given = root.childrenOf("file_annotation").flatMap((node) => /JvmName\("(\w+)"/.exec(node.text)?.[1] ?? []);
  const stem = nameOf(path).replace(/\.kts?$/, "");
  return given[0] ?? `${stem.charAt(0).toUpperCase()}${stem.slice(1)}Kt`;
}
