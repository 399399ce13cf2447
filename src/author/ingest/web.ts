import { WikiplaneError } from "../../model/errors.js";
import { nameOf } from "../../model/paths.js";
import type { Config } from "../../project/config.js";
import { type GuardedRequest, guardedFetch } from "../../remote/guarded-fetch.js";
import { unreadable } from "./document.js";
import type { RawDocument } from "./extract.js";
import { formatOfReply, KNOWN_FORMATS } from "./formats.js";

const MAX_REDIRECTS = 10;
const VIDEO_HOST = /(?:^|\.)(?:youtube\.com|youtu\.be)$/;
const SECRET_PARAMETER = /([?&#][\w.-]*(?:token|key|secret|passw(?:or)?d|sig(?:nature)?|credential|auth)=)[^&#]+/gi;

export function isUrl(source: string): boolean {
  return /^[a-z][a-z\d+.-]+:\/\//i.test(source);
}

/** As it may be stored and shown: a signed link is a credential. */
export function withoutUrlSecrets(url: string): string {
  return url.replace(/(?<=:\/\/)[^/?#]*@/, "").replace(SECRET_PARAMETER, "$1[redacted]");
}

export async function fetchDocument(
  written: string,
  { maxSourceKb, fetchTimeoutSeconds }: Config,
  guard: Pick<GuardedRequest, "checkAddress" | "signal">,
): Promise<RawDocument> {
  if (!URL.canParse(written)) throw new WikiplaneError("usage", "is not a valid URL.");
  const asked = new URL(written);
  if (VIDEO_HOST.test(asked.hostname))
    throw unreadable(
      "is a video, whose words are not on its page",
      "Download its subtitles, and ingest the .vtt file.",
    );
  const { url, status, headers, body } = await guardedFetch(asked, {
    ...guard,
    headers: {
      accept: "text/html, text/markdown, application/pdf, */*;q=0.5",
      "user-agent": `wikiplane/${WIKIPLANE_VERSION}`,
    },
    timeoutMs: fetchTimeoutSeconds * 1000,
    maxBytes: maxSourceKb * 1024,
    maxRedirects: MAX_REDIRECTS,
    hints: { size: 'The limit is "maxSourceKb".', time: 'Try again, or raise "fetchTimeoutSeconds".' },
  });
  if (status < 200 || status > 299 || status === 206) {
    const isLocked = status === 401 || status === 403;
    throw unreadable(
      `answered HTTP ${status}`,
      isLocked ? "Save the page from a browser, and ingest that file." : "Check the URL.",
    );
  }
  const [type = "", ...parameters] = (headers["content-type"] ?? "").toLowerCase().split(/\s*;\s*/);
  const name = decoded(nameOf(url.pathname.replace(/\/+$/, ""))) || url.hostname.replaceAll(".", " ");
  const format = formatOfReply(type, name, body);
  if (!format) throw unreadable(`is of the type ${type}, which cannot be ingested`, `Give ${KNOWN_FORMATS}.`);
  const charset = parameters.map((parameter) => /^charset="?([\w-]+)/.exec(parameter)?.[1]).find(Boolean);
  return { format, bytes: body, name, url: withoutUrlSecrets(url.href), charset };
}

function decoded(name: string): string {
  return new URLSearchParams(`=${name.replace(/[+&]/g, encodeURIComponent)}`).get("") ?? name;
}
