// Inputs of an exact size, and a site on loopback that serves some.
import { createServer } from "node:http";

export const [KIB, MIB] = [1024, 1024 * 1024];
export const CONFIG = ".wikiplane/config.json";
export const STATUS = ["status", "--json"];
export const NOTHING_SKIPPED = /"skipped_files": ?\[\],\s*"partial_files": ?\[\]/;

export const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
export const filesOf = (count, make) => Object.fromEntries(times(count, make));

/** Exactly `size` bytes: `head`, as many whole units as fit, and line ends. */
export function filled(size, unit, head = "", tail = "") {
  const parts = [head];
  for (let at = 0, length = head.length + tail.length; ; at++) {
    const part = unit(at);
    length += part.length;
    if (length > size) return (parts.join("") + tail).padEnd(size, "\n");
    parts.push(part);
  }
}
export const prose = (size) => filled(size, (at) => `Tide ${at % 5000} turns the wheel of the mill.\n\n`);
export const words = (size) =>
  `${times(size, (at) => `w${at}`)
    .join(" ")
    .slice(0, size - 7)} needle`;
export const nested = (depth, inner = "1") => `${'{"a":'.repeat(depth)}${inner}${"}".repeat(depth)}`;

function answerAsModel(response) {
  const choices = [{ index: 0, message: { role: "assistant", content: "A mill." }, finish_reason: "stop" }];
  response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify({ choices }));
}

/** `/hops/n` redirects n times, `/bytes/n` and `/json/n` have n bytes, and `/wait/n` takes about 2n seconds.
 * Under `/v1` it is a model. */
const site = createServer((request, response) => {
  const [, kind, written] = request.url.split("/");
  const count = Number(written);
  if (kind === "v1") return request.resume().on("end", () => answerAsModel(response));
  if (kind === "hops" && count > 0) return response.writeHead(302, { location: `/hops/${count - 1}` }).end();
  if (kind === "json")
    return response.writeHead(200, { "content-type": "application/json" }).end('{"evidence": []}'.padEnd(count));
  response.writeHead(200, { "content-type": "text/plain" });
  setTimeout(() => response.end(prose(kind === "bytes" ? count : 400)), kind === "wait" ? count * 2000 : 0);
});
await new Promise((resolve) => site.listen(0, "127.0.0.1", resolve));
export const SITE = `http://127.0.0.1:${site.address().port}`;
