import { join } from "node:path";

/** A file of the built workbench. */
export function webFile(name: string): string {
  return join(WIKIPLANE_DIST, "web", name);
}
