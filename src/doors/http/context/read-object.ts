import type { Context } from "hono";
import { isRecord } from "../../../text/json.js";
import { readJson } from "../body.js";
import { Refusal } from "../refusal.js";
import { InvalidInput } from "./parameters.js";

/** A body that must be one JSON object. */
export async function readObject(context: Context): Promise<Record<string, unknown>> {
  const body = await readJson(context).catch((error: Refusal) => error);
  if (body instanceof Refusal) throw new InvalidInput([{ type: "json_invalid", loc: ["body"], msg: body.message }]);
  if (isRecord(body)) return body;
  const type = body === undefined ? "missing" : "model_attributes_type";
  throw new InvalidInput([{ type, loc: ["body"], msg: 'The body must be a JSON object, such as {"query": "…"}' }]);
}
