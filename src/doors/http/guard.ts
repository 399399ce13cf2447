// What every request to any of our servers passes first: Host, Origin, token and size, in that order.
import type { Context, MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { type Access, hasToken, isHostAllowed, isOriginAllowed } from "./access.js";
import { Refusal } from "./refusal.js";

const MAX_BODY_BYTES = 2 << 20;

interface GuardOptions {
  /** Asked for each request, so that a change of settings applies at once. */
  access(): Access;
  maxBodyBytes?: number;
  /** Requests that need no token, such as for the page on which it is typed in. */
  isOpen?(context: Context): boolean;
  /** 204 by default. */
  preflightStatus?: 200 | 204;
}

/** Throws a `Refusal`, which the app's `onError` words in its own dialect. */
export function guard(options: GuardOptions): MiddlewareHandler {
  const maxSize = options.maxBodyBytes ?? MAX_BODY_BYTES;
  const refuseSize = (): never => {
    throw new Refusal(413, "body_too_large", `The request body is larger than the limit of ${maxSize >> 10} KiB.`);
  };
  const limitStream = bodyLimit({ maxSize, onError: refuseSize });
  return async (context, next) => {
    const access = options.access();
    const { req } = context;
    context.header("X-Content-Type-Options", "nosniff");
    context.header("Vary", "Origin");
    if (!isHostAllowed(access, req.header("host"))) throw new Refusal(421, "host_not_allowed", "host not allowed");
    admitOrigin(context, access);
    if (req.method === "OPTIONS") return preflight(context, options.preflightStatus ?? 204);
    if (access.token && !options.isOpen?.(context) && !hasToken(access.token, req.header("authorization"))) {
      context.header("WWW-Authenticate", "Bearer");
      throw new Refusal(401, "unauthorized", "A bearer token is required in the Authorization header.");
    }
    if (req.header("transfer-encoding") !== undefined) return limitStream(context, next);
    return Number(req.header("content-length")) > maxSize ? refuseSize() : next();
  };
}

function admitOrigin(context: Context, access: Access): void {
  const origin = context.req.header("origin");
  if (origin === undefined) return;
  if (!isOriginAllowed(access, origin, context.req.header("host")))
    throw new Refusal(403, "origin_not_allowed", "origin not allowed");
  context.header("Access-Control-Allow-Origin", origin);
  context.header("Access-Control-Expose-Headers", "Mcp-Session-Id");
}

function preflight(context: Context, status: 200 | 204): Response {
  const headers = context.req.header("access-control-request-headers") ?? "authorization, content-type, A2A-Version";
  context.header("Access-Control-Allow-Headers", headers);
  context.header("Access-Control-Allow-Methods", "GET, POST, PUT, DELETE, OPTIONS");
  context.header("Access-Control-Max-Age", "600");
  return context.body(null, status);
}
