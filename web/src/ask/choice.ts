// Who answers, and from what. Registered sources are the server's to keep; the rest is this browser's.
import type { Input } from "../api.js";
import { KeptStore } from "../store.js";

export interface OtherBridge extends Omit<Input<"bridge">, "token"> {
  id: string;
  name: string;
}

interface Choice {
  usesModel: boolean;
  usesProject: boolean;
  sendsSources: boolean;
  bridges: OtherBridge[];
  /** Undefined for the workbench itself. */
  bridgeId?: string;
}

export const choice = new KeptStore<Choice>("ask", {
  usesModel: true,
  usesProject: true,
  sendsSources: false,
  bridges: [],
});
/** By the bridge's id. They are forgotten with the tab. */
export const bridgeTokens = new KeptStore<Record<string, string | undefined>>("bridge-tokens", {}, "sessionStorage");

export function choose(change: Partial<Choice>): void {
  choice.set({ ...choice.get(), ...change });
}

export function connectionTo(bridgeId: string | undefined): Input<"bridge"> | undefined {
  const bridge = choice.get().bridges.find(({ id }) => id === bridgeId);
  return bridge && { url: bridge.url, protocol: bridge.protocol, token: bridgeTokens.get()[bridge.id] };
}
