import { lstatSync, mkdirSync, readdirSync, readFileSync, readlinkSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join, sep } from "node:path";
import { isWindows } from "./platform.js";
import { BINARY, project } from "./project.js";

/** A project on a machine that has the binary on its PATH. */
export function connectable(files = {}, options = {}) {
  const made = project(files, options);
  const bin = join(dirname(made.root), "bin");
  mkdirSync(bin);
  symlinkSync(BINARY, join(bin, "wikiplane"));
  if (isWindows) writeFileSync(join(bin, "wikiplane.cmd"), `@node "${BINARY}" %*\r\n`);
  made.env.PATH = [bin, dirname(process.execPath), made.env.PATH].join(delimiter);
  return made;
}

/** The bytes and mode of every file, and the target of every link, apart from git's and our own folder. */
export function filesIn(folder) {
  const paths = readdirSync(folder, { recursive: true })
    .map((path) => path.replaceAll(sep, "/"))
    .filter((path) => !/^\.(?:git|wikiplane)\b(?!i)/.test(path));
  return Object.fromEntries(
    paths.flatMap((path) => {
      const stats = lstatSync(join(folder, path));
      if (stats.isSymbolicLink()) return [[path, `-> ${readlinkSync(join(folder, path))}`]];
      return stats.isFile() ? [[path, `${stats.mode.toString(8)} ${readFileSync(join(folder, path), "latin1")}`]] : [];
    }),
  );
}
