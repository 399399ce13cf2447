// Who may reach a server, as pure rules.

import { timingSafeEqual } from "node:crypto";
import { isIP } from "node:net";
import { WikiplaneError } from "../../model/errors.js";
import { sha256 } from "../../text/hash.js";

export interface Access {
  /** The address that the server listens on. */
  host: string;
  token?: string;
  /** Lets a server beyond loopback run without a token. */
  isInsecure?: boolean;
  /** Further names by which clients or a proxy call the server. */
  allowedHosts?: readonly string[];
  /** Origins whose pages may call the server, besides its own. */
  allowedOrigins?: readonly string[];
  /** Whether any page that is served from this machine may call it too. */
  allowsLoopbackOrigins: boolean;
}

export function isLoopback(host: string): boolean {
  const name = bareName(host);
  if (isIP(name) === 4) return name.startsWith("127.");
  return name === "localhost" || name.endsWith(".localhost") || name === "::1";
}

/** `hint` names the door's own ways to set a token and to go without one. */
export function checkBind({ host, token, isInsecure }: Access, hint: string): void {
  if (token !== undefined && !/^[\x21-\x7e]+$/.test(token))
    throw new WikiplaneError("usage", "The token must be printable ASCII without spaces, and not empty.");
  if (host.trim() === "") throw new WikiplaneError("usage", "The host is empty.", "Give one such as 127.0.0.1.");
  if (isLoopback(host) || token !== undefined || isInsecure) return;
  throw new WikiplaneError("usage", `Listening on ${host} lets other machines in, so it needs a token.`, hint);
}

/** A hostile page can point its own name at this machine, but never an address or a name that we were told of. */
export function isHostAllowed(access: Access, header: string | undefined): boolean {
  const name = hostNameOf(header);
  if (name === undefined) return false;
  if (isLoopback(name) || access.allowedHosts?.some((allowed) => (hostNameOf(allowed) ?? allowed) === name))
    return true;
  return !isLoopback(access.host) && (isIP(name) !== 0 || name === bareName(access.host));
}

/** `host` is the request's Host header, which has passed its own check. */
export function isOriginAllowed(access: Access, origin: string, host: string | undefined): boolean {
  const url = webOrigin(origin);
  if (!url) return false;
  if (isSameOrigin(origin, host) || access.allowedOrigins?.includes(url.origin)) return true;
  return access.allowsLoopbackOrigins && isLoopback(url.hostname);
}

/** Whether a page is the server's own. Either scheme counts, because a proxy may add TLS. */
export function isSameOrigin(origin: string, host: string | undefined): boolean {
  const url = webOrigin(origin);
  return url !== undefined && host !== undefined && url.origin === webOrigin(`${url.protocol}//${host}`)?.origin;
}

/** An origin as a user wrote it, in the form that browsers send. */
export function parseOrigin(written: string): string {
  const url = webOrigin(written.trim());
  if (url) return url.origin;
  const hint = "Give a scheme, a host and any port, such as https://wiki.example.com.";
  throw new WikiplaneError("usage", `"${written}" is not an origin.`, hint);
}

export function hasToken(token: string, authorization: string | undefined): boolean {
  const given = /^Bearer +(\S+) *$/i.exec(authorization ?? "")?.[1] ?? "";
  // Digests are of one length, so the time taken does not even tell the token's.
  const digest = (text: string): Buffer => Buffer.from(sha256(text));
  return timingSafeEqual(digest(given), digest(token));
}

function webOrigin(text: string): URL | undefined {
  return /^https?:\/\/[^/\\?#@*\s]+\/?$/i.test(text) && URL.canParse(text) ? new URL(text) : undefined;
}

function hostNameOf(header: string | undefined): string | undefined {
  const name = /^(\[[\da-f:.]+\]|[\w.-]+)(?::\d{1,5})?$/i.exec(header ?? "")?.[1];
  return name === undefined ? undefined : bareName(name);
}

function bareName(host: string): string {
  return host.toLowerCase().replace(/^\[|\]$|\.$/g, "");
}
