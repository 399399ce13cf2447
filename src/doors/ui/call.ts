import type { Context } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import type * as z from "zod/mini";
import { WikiplaneError } from "../../model/errors.js";
import type { Workspace } from "../../operations/workspace.js";
import { readJson } from "../http/body.js";
import { Refusal } from "../http/refusal.js";

export interface Call<Input, Result> {
  input: z.ZodMiniType<Input>;
  run(workspace: Workspace, input: Input): Promise<Result>;
}

export function call<Input, Result>(
  input: z.ZodMiniType<Input>,
  run: Call<NoInfer<Input>, Result>["run"],
): Call<Input, Result> {
  return { input, run };
}

export async function inputOf<Input>(context: Context, schema: z.ZodMiniType<Input>): Promise<Input> {
  const input = schema.safeParse((await readJson(context)) ?? {});
  if (input.success) return input.data;
  const field = input.error.issues[0]?.path.join(".") || "body";
  throw new Refusal(400, "bad_request", `The request's "${field}" is missing or not valid.`);
}

/** What the user can mend, such as a missing page, is an answer like any other, and no HTTP error. */
export function failureOf(
  error: Error,
  workspace: Workspace,
): { status: ContentfulStatusCode; code: string; message: string } {
  const { message } = error;
  if (error instanceof Refusal) return { status: error.status, code: error.code, message };
  if (error instanceof WikiplaneError) return { status: 200, code: error.code, message };
  workspace.notify(`internal error: ${error.stack}`);
  return { status: 500, code: "internal", message };
}
