import { folderOf, foldersAbove, joinPath } from "../../../../model/paths.js";
import type { Language, ModuleTarget, ProjectFiles } from "../../language.js";
import { onlyFileEndingWith } from "../included-file.js";
import { fileContext } from "./context.js";
import { visit } from "./expressions.js";

const LOAD_PATH = ["lib", "test", "spec"];

export const ruby: Language = {
  id: "ruby",
  grammar: () => "ruby",
  extract(root, file) {
    file.owner.namespace = "";
    visit(root, fileContext(file));
  },
  resolveModule,
  lexicalConstants: true,
  hidesTests: true,
  openTypes: true,
  constructorName: "initialize",
};

function resolveModule(specifier: string, from: string, files: ProjectFiles): ModuleTarget | undefined {
  const path = /\.(?:rb|rake)$/.test(specifier) ? specifier : `${specifier}.rb`;
  const isRelative = path.startsWith(".");
  const candidates = isRelative
    ? [joinPath(folderOf(from), path)]
    : foldersAbove(from).flatMap((folder) => LOAD_PATH.map((entry) => joinPath(folder, entry, path)));
  // The root may itself be on the load path, or be the gem's own folder inside it.
  if (LOAD_PATH.some((folder) => files.isRootName(folder))) candidates.push(path);
  const [top = "", ...rest] = path.split("/");
  if (rest.length > 0 && files.isRootName(top)) candidates.push(rest.join("/"));
  const file = candidates.find((candidate) => files.has(candidate));
  if (file !== undefined) return { file };
  return isRelative ? undefined : (onlyFileEndingWith(`lib/${path}`, files) ?? "external");
}
