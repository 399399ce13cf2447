// A company's worth of planes, made from real repositories: each is indexed once and published under several names.

import { cpSync, existsSync, readdirSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { git } from "../support/git.mjs";
import { timed, WIKIPLANE } from "../support/measure.mjs";

export function commitAll(root) {
  if (!existsSync(join(root, ".git"))) git(root, "init", "-q");
  git(root, "add", "-A");
  git(root, "commit", "-q", "--allow-empty", "-m", "Change");
}

/** A repository of its own in `folder`, so that the checkout stays as it is. */
function repositoryOf(checkout, folder) {
  if (existsSync(join(folder, ".git"))) return folder;
  const filter = (path) => ![".git", ".wikiplane", ".codegraph"].includes(basename(path));
  cpSync(checkout, folder, { recursive: true, verbatimSymlinks: true, filter });
  commitAll(folder);
  return folder;
}

/** Runs `wikiplane publish` as a CI job would. Gives its result and its wall time. */
export function publish(url, root, ...args) {
  const { ms, stdout } = timed([...WIKIPLANE, "publish", "--json", ...args], root, { WIKIPLANE_DATABASE_URL: url });
  return { ms, result: JSON.parse(stdout) };
}

/** Publishes each corpus as `code-<name>`, then the checkouts in turn as `<name>-<round>`, until there is enough. */
export function fill(url, { corpora, checkouts, work, least }) {
  const planes = new Map(publish(url, work, "--list").result.map(({ name, files }) => [name, files]));
  const files = () => [...planes.values()].reduce((sum, count) => sum + count, 0);
  const add = (name, checkout, folder) => {
    if (planes.has(name)) return;
    const { ms, result } = publish(url, repositoryOf(checkout, join(work, folder)), "--as", name);
    planes.set(name, result.files);
    console.error(
      `${planes.size} planes, ${files()} files: ${name}, ${result.files} files in ${(ms / 1000).toFixed(1)} s`,
    );
  };
  for (const { name, root } of corpora) add(`code-${name}`, root, `code/${name}`);
  const names = readdirSync(checkouts)
    .filter((name) => statSync(join(checkouts, name)).isDirectory())
    .sort();
  for (let at = 0; planes.size < least.planes || files() < least.files; at++) {
    const name = names[at % names.length];
    add(`${name}-${Math.floor(at / names.length) + 1}`, join(checkouts, name), `repositories/${name}`);
  }
  return planes;
}
