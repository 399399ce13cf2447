import { WikiplaneError } from "../model/errors.js";

export function parseUrl(written: string, provider: string): URL | undefined {
  // Ollama's own variable is often a bare host.
  const isBare = provider === "ollama" && !written.includes("://");
  const [, host, port = ":11434", path = ""] = /^(.*?)(:\d+)?(\/.*)?$/s.exec(written) ?? [];
  const full = isBare ? `http://${host || "localhost"}${port}${path}` : written;
  return URL.canParse(full) ? new URL(full) : undefined;
}

/** Node would repeat a bad header's value in its own error. */
export function checkKey(name: string, key: string): void {
  if (!/^[!-~]+$/.test(key))
    throw new WikiplaneError("bad-config", `${name} holds characters that no key has.`, "Set it again.");
}
