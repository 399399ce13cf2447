/** FNV-1a over UTF-16 units. Stored in indexes, so it must not change within a format. */
export function hashText(text: string, seed = 0x811c9dc5): number {
  let hash = seed;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash >>> 0;
}

/** Loads `node:crypto` only when it is called, since that takes 4 ms and most commands never hash. */
export function sha1(data: string | Uint8Array): string {
  return process.getBuiltinModule("node:crypto").hash("sha1", data);
}

export function sha256(data: string | Uint8Array): string {
  return process.getBuiltinModule("node:crypto").hash("sha256", data);
}
