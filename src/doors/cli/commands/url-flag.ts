import type { Flag } from "../command.js";

/** `--url` takes the next word only if that looks like an address. */
export function urlFlag(help: string): Record<"url", Flag> {
  const optionalValue = /^(?:[a-z]+:\/\/\S*|(?:localhost|[\w-]+(?:\.[\w-]+){3}):\d+(?:\/\S*)?)$/i;
  return { url: { value: "url", optionalValue, help: `${help} (LLMWIKI_SOURCE_URL, else http://127.0.0.1:8765)` } };
}
