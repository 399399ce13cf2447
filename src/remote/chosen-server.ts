// The one context server that a command is pointed at.
import { WikiplaneError } from "../model/errors.js";
import { httpUrl } from "./connection.js";

const DEFAULT_URL = "http://127.0.0.1:8765";
const URL_VARIABLE = "LLMWIKI_SOURCE_URL";
export const TOKEN_VARIABLE = "LLMWIKI_SOURCE_TOKEN";

/** The URL that was given, else the environment's, else the default. It has no final slash. */
export function serverUrl(given: string | undefined): string {
  const written = given?.trim() || process.env[URL_VARIABLE]?.trim() || DEFAULT_URL;
  const url = httpUrl(/^[\w.-]+:\d+(?:\/|$)/.test(written) ? `http://${written}` : written);
  if (url && !url.search) return url.origin + url.pathname.replace(/\/$/, "");
  throw new WikiplaneError(
    "usage",
    `${given ? "The server's URL" : URL_VARIABLE} must be http or https, with no user name, password or query.`,
    `A token goes in ${TOKEN_VARIABLE}.`,
  );
}

export function serverToken(): string | undefined {
  const token = process.env[TOKEN_VARIABLE]?.trim() || undefined;
  if (token === undefined || /^[!-~]+$/.test(token)) return token;
  throw new WikiplaneError("usage", `${TOKEN_VARIABLE} holds characters that no token has.`, "Set it again.");
}
