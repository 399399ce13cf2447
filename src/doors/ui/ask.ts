// Questions and their settings. The workbench is a bridge whose first source is the project itself.
import { Hono } from "hono";
import { stream } from "hono/streaming";
import * as z from "zod/mini";
import { Chat } from "../../llm/chat.js";
import { chatSettings } from "../../llm/chat-settings.js";
import { WikiplaneError } from "../../model/errors.js";
import type { AnswerEvent } from "../../operations/bridge/question.js";
import { questionText } from "../../operations/input.js";
import { projectSource } from "../../operations/views/project-source.js";
import type { Workspace } from "../../operations/workspace.js";
import type { BridgeAnswer } from "../../remote/other-bridge.js";
import { Bridge } from "../bridge/bridge.js";
import { settingsRoutes } from "../bridge/settings-routes.js";
import { call, failureOf, inputOf } from "./call.js";

/** A registered source's id is one line of text, so none can be this. */
const PROJECT_ID = "\tproject";

const otherBridge = z.object({ url: z.string(), protocol: z.enum(["a2a", "mcp"]), token: z.optional(z.string()) });
const askInput = z.object({
  question: z.string(),
  history: z.array(z.object({ role: z.enum(["user", "assistant"]), content: z.string() })),
  usesModel: z.boolean(),
  usesProject: z.boolean(),
  /** Answers in place of the workbench, from its own sources unless it is sent ours. */
  bridge: z.optional(z.extend(otherBridge, { getsSources: z.boolean() })),
});

export type AskInput = z.infer<typeof askInput>;
export type AskCalls = Asking["calls"];

export interface Answer extends Omit<BridgeAnswer, "graph"> {
  /** No model wrote it, so the citations say all that the text does. */
  isEvidenceOnly: boolean;
  /** The `connectionId` of the project's own citations. */
  projectId?: string;
}

/** `POST /api/ask` sends one on each line. The last is `done` or `failed`. */
export type AskEvent = AnswerEvent | { type: "done"; answer: Answer } | { type: "failed"; message: string };

export class Asking {
  private readonly workspace: Workspace;
  private opened: { bridge: Bridge; settings: Hono } | undefined;

  constructor(workspace: Workspace) {
    this.workspace = workspace;
  }

  readonly calls = {
    model: call(z.object({}), async () => {
      const { hasRuntime, settings } = this.open().bridge;
      return hasRuntime ? { name: settings.model, isFromSettings: true } : { name: this.ownModel()?.model };
    }),
    bridge: call(otherBridge, async (_, given) => {
      const other = this.open().bridge.connectOther(given);
      const readiness = await other.readiness();
      // An agent that is no bridge has no sources to list.
      return { ...readiness, sources: readiness.isReady ? await other.sources().catch(() => []) : [] };
    }),
    sourcePage: call(
      z.object({ sourceId: z.string(), pageId: z.string(), bridge: z.optional(otherBridge) }),
      async (_, { sourceId, pageId, bridge: other }) => {
        const { bridge } = this.open();
        const source = bridge.sources().find(({ id }) => id === sourceId);
        const reading = other
          ? bridge.connectOther(other).read(sourceId, pageId)
          : source && bridge.connect(source).client.read(pageId);
        const page = await reading;
        if (page) return page.text;
        throw new WikiplaneError("not-found", "The source no longer gives this page.");
      },
    ),
  };

  routes(): Hono {
    return new Hono()
      .all("/bridge/*", ({ req }) => this.open().settings.fetch(req.raw))
      .post("/ask", async (context) => {
        const input = await inputOf(context, askInput);
        context.header("Content-Type", "application/x-ndjson");
        return stream(context, async (lines) => {
          const stop = new AbortController();
          lines.onAbort(() => stop.abort());
          const send = (event: AskEvent): Promise<unknown> => lines.writeln(JSON.stringify(event));
          try {
            await send({ type: "done", answer: await this.answer(input, send, stop.signal) });
          } catch (error) {
            if (!stop.signal.aborted)
              await send({ type: "failed", message: failureOf(error as Error, this.workspace).message });
          }
        });
      });
  }

  private async answer(input: AskInput, onEvent: (event: AnswerEvent) => void, signal: AbortSignal): Promise<Answer> {
    const { bridge } = this.open();
    const asked = { query: questionText(input.question, this.workspace.config()), history: input.history, signal };
    if (input.bridge) {
      const sources = input.bridge.getsSources ? bridge.sources().filter(({ selected }) => selected) : undefined;
      const mode = input.usesModel ? "delegated-runtime" : "evidence-only";
      const answer = await bridge.connectOther(input.bridge).ask({ ...asked, mode, sources });
      return shown(answer, !input.usesModel);
    }
    const runtime = input.usesModel ? this.ownModel() : undefined;
    const hasModel = input.usesModel && (bridge.hasRuntime || runtime !== undefined);
    const { sources, unusable } = bridge.prepare(bridge.sources());
    if (input.usesProject) sources.unshift(projectSource(this.workspace, PROJECT_ID));
    const mode = hasModel ? "delegated-runtime" : "evidence-only";
    const answer = await bridge.answer({ ...asked, mode, sources, unusable, runtime, onEvent });
    return { ...shown(answer, !hasModel), projectId: PROJECT_ID };
  }

  /** The model that `wikiplane ask` would use, if one is set up. */
  private ownModel(): Chat | undefined {
    try {
      return new Chat(chatSettings(this.workspace.root), { isRetried: false });
    } catch (error) {
      if (error instanceof WikiplaneError) return undefined;
      throw error;
    }
  }

  /** Not at the start, so that a broken settings file keeps nobody from reading. */
  private open(): { bridge: Bridge; settings: Hono } {
    if (this.opened) return this.opened;
    const bridge = new Bridge({ onNotice: (message) => this.workspace.notify(message) });
    this.opened = { bridge, settings: new Hono().route("/api/bridge", settingsRoutes(bridge)) };
    return this.opened;
  }
}

function shown(whole: BridgeAnswer, isEvidenceOnly: boolean): Answer {
  const { answer, citations, steps, limitations, diagnostics } = whole;
  return { answer, citations, steps, limitations, diagnostics, isEvidenceOnly };
}
