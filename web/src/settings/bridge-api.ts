// A bridge's settings routes. The bridge serves them at its root, and the workbench below a prefix.
import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { createContext, use } from "react";
import { json } from "../api.js";

export const BridgePrefix = createContext("/api/bridge");

export interface Settings {
  runtime: { profile: string };
  runtimeConnection: { baseUrl: string; model: string; apiKeyConfigured: boolean; requestTimeoutMs: number };
  bridgeAuth: { bearerTokenConfigured: boolean };
  network: { host: string; port: number; allowPublicBind: boolean; allowedOrigins: string[]; allowedHosts: string[] };
  sourcePolicy: { policy: string; allowedSourceOrigins: string[] };
}

export interface Source {
  id: string;
  name: string;
  protocol: string;
  url: string;
  selected: boolean;
  token?: string;
}

interface Probed extends Source {
  pageCount?: number;
  health: { ok: boolean; latencyMs?: number; message?: string; reason?: string };
}

interface Replies {
  "/settings.json": Settings;
  "/settings/sources.json": { sources: Source[] };
  "/sources?probe=1": { sources: Probed[]; warnings: { message: string }[] };
  "/health?probe=1": { runtimeConnection: { reachability: { ok: boolean; message?: string } } };
}

export function useBridge<Path extends keyof Replies>(path: Path, enabled = true) {
  const prefix = use(BridgePrefix);
  return useQuery({
    queryKey: ["settings", path],
    queryFn: ({ signal }) => json<Replies[Path]>("GET", prefix + path, undefined, signal),
    enabled,
  });
}

/** `onSaved` runs before all that a save may have changed is asked for again. */
export function useSave<Body>(
  path: "/settings/config.json" | "/settings/sources.json",
  onSaved?: (body: Body) => void,
) {
  const prefix = use(BridgePrefix);
  const client = useQueryClient();
  return useMutation({
    mutationFn: (body: Body) => json<{ restartRequired?: string[] }>("PUT", prefix + path, body),
    onSuccess(_, body) {
      onSaved?.(body);
      void client.invalidateQueries();
      // The save counts as under way until the lists that show it are current, but waits for no probe.
      return client.refetchQueries({ queryKey: ["settings", "/settings/sources.json"] }, { cancelRefetch: false });
    },
  });
}
