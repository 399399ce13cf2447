import { join } from "node:path";

export function vectorFile(cacheFolder: string): string {
  return join(cacheFolder, "vectors.db");
}
