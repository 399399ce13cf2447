// The page at a bridge's `/settings`.
import { useQueryClient } from "@tanstack/react-query";
import { LockKeyhole } from "lucide-react";
import type { Answer } from "../../../src/doors/ui/ask.js";
import type { AgentResult } from "../../../src/remote/agent-result.js";
import { ApiError, json, token } from "../api.js";
import { TextField, withFields } from "../parts/fields.js";
import { Empty, Loading, Notice } from "../parts/states.js";
import { useBridge } from "./bridge-api.js";
import { Settings } from "./settings.js";

export function BridgePage() {
  const { error, data, isFetched } = useBridge("/settings.json");
  const client = useQueryClient();
  if (!isFetched) return <Loading />;
  if (error instanceof ApiError && error.code === "bridge_unauthorized") {
    const signIn = withFields((fields) => {
      token.set(fields.token ?? "");
      void client.invalidateQueries();
    });
    return (
      <Empty icon={LockKeyhole} title="This bridge needs its token">
        <form className="trial" onSubmit={signIn}>
          <TextField label="Bearer token" name="token" type="password" required pattern="[!-~]+" />
          <button type="submit" className="primary">
            Continue
          </button>
        </form>
        {token.get() !== "" && <Notice tone="error">The bridge did not accept that token.</Notice>}
      </Empty>
    );
  }
  const hasModel = !!data?.runtimeConnection.baseUrl;
  return (
    <Settings
      title="Bridge settings"
      about="A bridge gathers evidence from its sources, and has a model answer from it."
      isBridge
      tryQuestion={(question) => tryQuestion(question, hasModel)}
    />
  );
}

async function tryQuestion(query: string, hasModel: boolean): Promise<Answer> {
  const data = { query, mode: hasModel ? "delegated-runtime" : "evidence-only" };
  const reply = await json<{ artifacts: [{ parts: [{ data: AgentResult }] }] }>("POST", "/message:send", { data });
  return { ...reply.artifacts[0].parts[0].data, isEvidenceOnly: !hasModel };
}
