// Fetches the evidence for a question from a running context server. No project is needed.
import { WikiplaneError } from "../../model/errors.js";
import { serverToken, serverUrl, TOKEN_VARIABLE } from "../../remote/chosen-server.js";
import { connectSource } from "../../remote/connect.js";
import { asRemoteError } from "../../remote/remote-error.js";
import type { SourcePack } from "../../remote/source.js";
import { someText, wholeNumber } from "../input.js";

const DEFAULT_LIMIT = 6;
const MAX_LIMIT = 30;
/** A server that has just started may still be building its index. */
const TIMEOUT_MS = 30_000;

export interface ServedContextInput {
  question: string;
  url?: string | undefined;
  limit?: number | undefined;
}

export async function servedContext({ question, url: given, limit }: ServedContextInput): Promise<SourcePack> {
  const url = serverUrl(given);
  const query = someText("question", question);
  const request = { query, limit: wholeNumber("limit", limit ?? DEFAULT_LIMIT, 1, MAX_LIMIT) };
  return connectSource({ url, token: serverToken(), timeoutMs: TIMEOUT_MS })
    .context(request)
    .catch((error: unknown) => {
      const { fault, what, hint } = asRemoteError(error);
      const own = {
        unreachable: "Start one with `wikiplane serve --http`, or give another --url.",
        unauthorized: `Put its token in ${TOKEN_VARIABLE}.`,
      }[fault as string];
      throw new WikiplaneError("bad-source", `${url}: ${what}`, own ?? hint);
    });
}
