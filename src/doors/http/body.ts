import type { Context } from "hono";
import { Refusal } from "./refusal.js";

const MAX_DEPTH = 100;

/** The body as JSON, whatever its Content-Type; undefined if it is empty. `guard` has limited its size. */
export async function readJson(context: Context): Promise<unknown> {
  const text = await context.req.text().catch(() => {
    throw new Refusal(400, "bad_request", "The request body did not arrive whole.");
  });
  if (text.trim() === "") return undefined;
  if (isTooDeep(text)) throw new Refusal(400, "invalid_json", `The body nests deeper than ${MAX_DEPTH} levels.`);
  try {
    return JSON.parse(text.replace(/^\ufeff/, ""));
  } catch {
    throw new Refusal(400, "invalid_json", "The request body is not valid JSON.");
  }
}

function isTooDeep(json: string): boolean {
  let isInString = false;
  for (let at = 0, depth = 0; at < json.length; at++) {
    const char = json[at];
    if (char === "\\") at++;
    else if (char === '"') isInString = !isInString;
    else if (isInString) continue;
    else if (char === "}" || char === "]") depth--;
    else if ((char === "{" || char === "[") && ++depth > MAX_DEPTH) return true;
  }
  return false;
}
