// The one way to the server. Inputs and results are typed by the server's own list of calls.
import { keepPreviousData, type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { Calls } from "../../src/doors/ui/calls.js";
import { KeptStore, Store, useStore } from "./store.js";

export type Input<Name extends keyof Calls> = Parameters<Calls[Name]["run"]>[1];
export type Result<Name extends keyof Calls> = Awaited<ReturnType<Calls[Name]["run"]>>;

export const token = new KeptStore("token", "");
export const isServerAway = new Store(false);

export class ApiError extends Error {
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}

/** The token is moved out of the address, so that a copied link does not carry it. */
export function takeTokenFromLink(): void {
  const take = (): void => {
    const given = /^#token=([\w-]+)$/.exec(location.hash)?.[1];
    if (!given) return;
    token.set(given);
    history.replaceState(null, "", location.pathname + location.search);
  };
  take();
  addEventListener("hashchange", take);
}

export async function send(method: string, path: string, body?: unknown, signal?: AbortSignal): Promise<Response> {
  const headers = {
    "Content-Type": "application/json",
    ...(token.get() && { Authorization: `Bearer ${token.get()}` }),
  };
  const response = await fetch(path, { method, headers, body: JSON.stringify(body), signal }).catch((error) => {
    if (signal?.aborted) throw error;
    isServerAway.set(true);
    throw new ApiError("away", "The server does not answer. Start it again, and then try again.");
  });
  isServerAway.set(false);
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({}));
  throw new ApiError(error?.code ?? "http", error?.message ?? `The server answered with status ${response.status}.`);
}

export async function call<Name extends keyof Calls>(
  name: Name,
  input: Input<Name>,
  signal?: AbortSignal,
): Promise<Result<Name>> {
  return (await json<{ result: Result<Name> }>("POST", `/api/${name}`, input, signal)).result;
}

export async function json<Reply>(...request: Parameters<typeof send>): Promise<Reply> {
  const reply = await (await send(...request)).json();
  if (reply.error) throw new ApiError(reply.error.code, reply.error.message);
  return reply;
}

/** Whether this tab holds the token of the server that is running. Undefined until that is known. */
export function useAccess(): boolean | undefined {
  const queryFn = async (): Promise<boolean> => (await json<{ result: boolean }>("POST", "/api/access")).result;
  return useQuery({ queryKey: ["access", useStore(token)], queryFn }).data;
}

/** With `keepsPrevious`, the last result stays on show until the next has come. */
export function useCall<Name extends keyof Calls>(
  name: Name,
  input: Input<Name>,
  { enabled = true, keepsPrevious = false } = {},
): UseQueryResult<Result<Name>> {
  return useQuery({
    queryKey: [name, input],
    queryFn: ({ signal }) => call(name, input, signal),
    enabled,
    ...(keepsPrevious && { placeholderData: keepPreviousData }),
  });
}
