import { join } from "node:path";

export const WORKER_SCRIPT = join(WIKIPLANE_DIST, "worker.cjs");
export const BUILDER_SCRIPT = join(WIKIPLANE_DIST, "builder.cjs");

export function grammarFile(name: string): string {
  return join(WIKIPLANE_DIST, "grammars", `${name}.wasm`);
}

export function kernelFile(name: string): string {
  return join(WIKIPLANE_DIST, "kernels", name);
}
