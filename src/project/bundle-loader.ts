// Loads the package's own bundles with their bytecode, which the build saves beside the ones that a quick command
// needs. Under another version of Node, V8 refuses the bytecode and compiles.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";

const loaded = new Map<string, { exports: unknown }>();

export function compileBundle(name: string): Script {
  const filename = join(WIKIPLANE_DIST, `${name}.cjs`);
  const bytecode = join(WIKIPLANE_DIST, `${name}.bytecode`);
  const source = `(function (module, exports, require, __dirname, __filename) {${readFileSync(filename, "utf8")}\n})`;
  return new Script(source, { filename, cachedData: existsSync(bytecode) ? readFileSync(bytecode) : undefined });
}

export function loadBundle(name: string): unknown {
  let bundle = loaded.get(name);
  if (!bundle) {
    const run = compileBundle(name).runInThisContext();
    bundle = { exports: {} };
    run(bundle, bundle.exports, require, WIKIPLANE_DIST, join(WIKIPLANE_DIST, `${name}.cjs`));
    loaded.set(name, bundle);
  }
  return bundle.exports;
}
