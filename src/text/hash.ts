/** FNV-1a over UTF-16 units. Stored in indexes, so it must not change within a format. */
export function hashText(text: string, seed = 0x811c9dc5): number {
  let hash = seed;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash >>> 0;
}

let crypto: typeof import("node:crypto") | undefined;

/** Loads `node:crypto` only when it is called, since that takes 4 ms and most commands never hash. */
function digest(algorithm: string, data: string | Uint8Array): string {
  crypto ??= process.getBuiltinModule("node:crypto");
  return crypto.hash(algorithm, data);
}

export const sha1 = (data: string | Uint8Array): string => digest("sha1", data);
export const sha256 = (data: string | Uint8Array): string => digest("sha256", data);
