// Which servers a bridge may call for its callers. Pure: it is asked again about each address that a name resolves to.
import { isIP } from "node:net";
import { addressKind } from "./address-policy.js";

export const SOURCE_POLICIES = ["private-http", "public-https", "allowlist", "open"] as const;

export interface SourcePolicy {
  name: (typeof SOURCE_POLICIES)[number];
  /** Allowed under every policy. */
  origins: readonly string[];
}

export function allowsAddress({ name, origins }: SourcePolicy, url: URL, address: string): boolean {
  if (origins.includes(url.origin)) return true;
  const kind = addressKind(address);
  const isNear = kind === "loopback" || kind === "private";
  switch (name) {
    case "private-http":
      return isNear;
    // A public name that turns out to mean this machine is not what its author wrote.
    case "public-https":
      return kind === "loopback" ? addressIn(url) !== undefined : kind === "public" && url.protocol === "https:";
    case "open":
      return isNear || kind === "public";
    case "allowlist":
      return false;
  }
}

/** What can be told without resolving the name: false only if no address would do. */
export function mayAllow(policy: SourcePolicy, url: URL): boolean {
  const address = addressIn(url);
  if (address !== undefined) return allowsAddress(policy, url, address);
  if (policy.origins.includes(url.origin)) return true;
  return policy.name !== "allowlist" && (policy.name !== "public-https" || url.protocol === "https:");
}

function addressIn({ hostname }: URL): string | undefined {
  if (/^(?:.+\.)?localhost\.?$/.test(hostname)) return "127.0.0.1";
  const bare = hostname.replace(/^\[|\]$/g, "");
  return isIP(bare) ? bare : undefined;
}
