// Where a written path may point, and whether anything is there.
import { distinct } from "../../model/collections.js";
import { folderOf, foldersAbove, joinPath, nameOf, suffixOf } from "../../model/paths.js";
import type { PathMention } from "./path-mentions.js";
import type { RuleFile } from "./rule-files.js";
import type { Tree } from "./tree.js";

const MODULE_SUFFIXES = [".ts", ".tsx", ".js", ".jsx", ".mjs", ".py", ".rs", ".go", ".rb", ".vue", ".md", ".mdx"];

export interface Reference extends PathMention {
  file: RuleFile;
  /** The paths that it may mean, likeliest first, each with the folder that it is counted from. */
  readings: { base: string; path: string }[];
  /** How a path that it means would end. */
  tail: string;
}

export function toReference(tree: Tree, file: RuleFile, mention: PathMention): Reference {
  const folders = distinct([file.path, ...file.names].flatMap(foldersAbove));
  // A drawn tree may start with the project's own name, which a checkout need not have.
  const [top = "", ...inner] = mention.path.split("/");
  const hasLabel =
    mention.form === "tree" &&
    inner.join("") !== "" &&
    top !== "." &&
    !folders.some((base) => tree.has(joinPath(base, top)));
  const paths = hasLabel ? [mention.path, inner.join("/")] : [mention.path];
  const readings = paths.flatMap((path) =>
    [...folders, ...tree.outerFolders].map((base) => ({ base, path: joinPath(base, path) })),
  );
  return { ...mention, file, readings, tail: joinPath(mention.path).replace(/^(?:\.\.\/)+/, "") };
}

/** The path that it names from one of its folders, if that exists. */
export function targetOf(tree: Tree, { readings }: Reference): string | undefined {
  return readings.flatMap(({ path }) => spellings(tree, path)).find((path) => tree.exists(path));
}

/** Whether it is the end of some path, as a bare name or a path within a package is. */
export function endsSomePath(tree: Tree, { tail }: Reference): boolean {
  return spellings(tree, tail).some((path) => tree.endingIn(path).length > 0);
}

/** An import leaves out a module's suffix, or names the compiled file. */
function spellings(tree: Tree, path: string): string[] {
  const others =
    suffixOf(path) === ""
      ? MODULE_SUFFIXES.map((suffix) => path + suffix)
      : /\.[cm]?js$/.test(path)
        ? [path.replace(/js$/, "ts"), path.replace(/js$/, "tsx")]
        : [];
  return [path, ...others.filter((other) => tree.namedLike(nameOf(other)).length > 0)];
}

/** How to name `target` in the style of a reference that named `former`. */
export function respell(reference: Reference, former: string, target: string): string | undefined {
  const { form, written, path, readings, tail } = reference;
  const reading = readings.find((each) => each.path === former);
  const slash = written.endsWith("/") ? "/" : "";
  if (form === "tree") {
    const above = former.slice(0, former.length - joinPath(written).length);
    return target.startsWith(above) ? target.slice(above.length) + slash : undefined;
  }
  if (!reading && !tail.includes("/") && nameOf(target) !== tail) return nameOf(target) + slash;
  const base = reading?.base ?? folderOf(former.slice(0, former.length - tail.length));
  const isInside = base === "" || target.startsWith(`${base}/`);
  const mustBeRelative = reading !== undefined && (form === "link" || form === "import" || path.startsWith("."));
  const way = isInside || mustBeRelative ? wayFrom(base, target) : target;
  const lead = way.startsWith("../") ? "" : (/^\.?\//.exec(path)?.[0] ?? "");
  const text = lead + way + slash;
  return form === "link" ? text.replace(/[ ()]/g, (char) => `%${char.charCodeAt(0).toString(16)}`) : text;
}

function wayFrom(folder: string, target: string): string {
  return folder === ""
    ? target
    : target.startsWith(`${folder}/`)
      ? target.slice(folder.length + 1)
      : `../${wayFrom(folderOf(folder), target)}`;
}
