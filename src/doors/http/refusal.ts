import type { ContentfulStatusCode } from "hono/utils/http-status";

/** A request that is turned away. The message goes to the client, so it never names a local path. */
export class Refusal extends Error {
  override readonly name = "Refusal";

  constructor(
    readonly status: ContentfulStatusCode,
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}
