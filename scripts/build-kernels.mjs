// Compiles kernels/ to WebAssembly, and that to JavaScript for where WebAssembly cannot run.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import asc from "assemblyscript/asc";
import binaryen from "assemblyscript/binaryen";
import { projectRoot } from "./source-digest.mjs";

// The stub runtime allocates and never collects. With no `abort` to call, a failure is a trap.
const OPTIONS = ["-O3", "--noAssert", "--runtime", "stub", "--use", "abort="];
if (process.env.WIKIPLANE_READABLE) OPTIONS.push("--debug");

/** Returns their inputs for the third-party notices, since they hold the language's allocator and arrays. */
export async function buildKernels(folder) {
  mkdirSync(folder, { recursive: true });
  for (const name of ["terms", "segment"]) {
    let bytes;
    const { error } = await asc.main([`kernels/${name}.ts`, "--baseDir", projectRoot, "-o", "out.wasm", ...OPTIONS], {
      stderr: process.stderr,
      writeFile: (_, contents) => (bytes = contents),
    });
    if (error) throw error;
    writeFileSync(join(folder, `${name}.wasm`), bytes);
    writeFileSync(join(folder, `${name}.cjs`), toJavaScript(bytes));
  }
  return ["node_modules/assemblyscript/std"];
}

/** Binaryen writes an ES module with one instance. Ours exports the function that makes one. */
function toJavaScript(bytes) {
  const module = binaryen.readBinary(bytes);
  module.setFeatures(binaryen.Features.All);
  const [, body] = /^import .*\n([\s\S]*)var retasmFunc = /.exec(module.emitAsmjs());
  return `module.exports = (imports) => {${body}return asmFunc(imports);\n};\n`;
}
