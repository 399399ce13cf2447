// What a server offers over MCP, apart from how the messages travel.
import { WikiplaneError } from "../../model/errors.js";
import { isRecord } from "../../text/json.js";

export const RPC = { parse: -32700, request: -32600, method: -32601, params: -32602, internal: -32000 } as const;

export type Fields = Record<string, unknown>;
type Caller = Pick<Request, "signal" | "headers">;
export type Method = (params: Fields, request: Caller) => Promise<object>;

export interface McpService {
  /** `listExtras` are further keys of the result of `tools/list`. */
  describe(): Promise<{ name: string; instructions?: string; tools: object[]; listExtras?: object }>;
  /** Gives a tool's result. A usage error is told as -32602, an `RpcError` as it is, and anything else is hidden. */
  call(name: string, args: Fields, request: Caller): Promise<object>;
  /** Further methods, such as `resources/list`. */
  methods?: Record<string, Method>;
  /** Told of each fault that the client gets no detail of. */
  onFault(error: unknown): void;
}

export class RpcError extends Error {
  override readonly name = "RpcError";

  constructor(
    readonly code: number,
    message: string,
    readonly data?: object,
  ) {
    super(message);
  }
}

/** Every method of the service. They fail only with an `RpcError`, which is safe to send. */
export function methodsOf(service: McpService): Map<string, Method> {
  const methods: Record<string, Method> = {
    "tools/list": async () => {
      const { tools, listExtras } = await service.describe();
      return { tools, ...listExtras };
    },
    "tools/call": async ({ name, arguments: args }, request) => {
      const given = args ?? {};
      if (typeof name === "string" && isRecord(given)) return service.call(name, given, request);
      throw new RpcError(RPC.params, "tools/call takes a tool's name, and its arguments as an object.");
    },
    ...service.methods,
  };
  return new Map(
    Object.entries(methods).map(([name, method]) => [
      name,
      (params, request) => method(params, request).catch((error) => Promise.reject(toRpcError(error, service))),
    ]),
  );
}

export function capabilitiesOf({ methods = {} }: McpService): Record<string, Record<string, never>> {
  return Object.fromEntries(["tools", ...Object.keys(methods)].map((name) => [name.replace(/\/.*/, ""), {}]));
}

export function toRpcError(error: unknown, service: McpService): RpcError {
  if (error instanceof RpcError) return error;
  if (error instanceof WikiplaneError && (error.code === "usage" || error.code === "limit"))
    return new RpcError(RPC.params, error.message);
  service.onFault(error);
  return new RpcError(RPC.internal, "Internal error");
}
