import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const projectRoot = fileURLToPath(new URL("..", import.meta.url));

/** A digest of the names and contents of some files and folders of this project. */
export function digestOf(...paths) {
  const hash = createHash("sha1");
  const visit = (path) => {
    const full = join(projectRoot, path);
    if (statSync(full).isDirectory()) for (const name of readdirSync(full).sort()) visit(`${path}/${name}`);
    else hash.update(path).update(readFileSync(full, "utf8").replaceAll("\r\n", "\n"));
  };
  for (const path of paths) visit(path);
  return hash.digest("hex").slice(0, 16);
}

export const buildDigest = () => digestOf("src", "kernels", "web", "scripts", "package.json", "package-lock.json");
