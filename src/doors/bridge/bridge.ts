// A bridge's state: its settings and its registry of sources. The `bridge` command and the workbench each hold one.
import { resolve } from "node:path";
import { Chat } from "../../llm/chat.js";
import { compatibleSettings } from "../../llm/chat-settings.js";
import { messageOf } from "../../model/errors.js";
import { answerAcross } from "../../operations/bridge/answer.js";
import type { AnswerSource, Question } from "../../operations/bridge/question.js";
import { bridgeSettingsPath } from "../../project/bridge-files.js";
import type { AgentResult } from "../../remote/agent-result.js";
import { connectSource } from "../../remote/connect.js";
import type { Endpoint } from "../../remote/connection.js";
import type { Fields } from "../../remote/fields.js";
import { OtherBridge } from "../../remote/other-bridge.js";
import { SOURCE_PROTOCOLS, type SourceClient } from "../../remote/source.js";
import { allowsAddress, type SourcePolicy } from "../../remote/source-policy.js";
import { Refusal } from "../http/refusal.js";
import { type Descriptor, OBSTACLES, obstacleTo, readDescriptors, refuseRepeats } from "./descriptors.js";
import { checkExposure, type Layers, resolveSettings, type Settings } from "./resolve-settings.js";
import { environmentLayer, type Layer, layerOf, namesOf, PREFIX, type SettingKey } from "./settings.js";
import { changeStored, closeToOthers, readStored, type Stored } from "./settings-file.js";

const EXPOSURE_KEYS = ["host", "bridgeBearerToken", "allowPublicBind", "allowInsecurePublicBind"];
const RUNTIME_NAMES = {
  key: "the bridge's settings",
  url: "the runtime's base URL",
  model: "the model's name",
  timeout: "the bridge's time-out",
};

export interface BridgeOptions {
  configPath?: string | undefined;
  /** They beat the environment, which beats the file. */
  flags?: Layer;
  onNotice?: ((message: string) => void) | undefined;
}

export class Bridge {
  readonly configPath: string;
  readonly notify: (message: string) => void;
  /** Where it listens until it is started again. */
  readonly host: string;
  settings: Settings;
  private readonly flags: Layer;
  private readonly environment = environmentLayer();
  private stored: Stored;
  /** What was saved while it runs, which beats everything until the next start. */
  private saved: Layer = {};

  constructor({ configPath, flags = {}, onNotice = () => {} }: BridgeOptions = {}) {
    const chosen = configPath || process.env[`${PREFIX}CONFIG_PATH`];
    this.configPath = chosen ? resolve(chosen) : bridgeSettingsPath();
    this.notify = onNotice;
    this.flags = flags;
    this.stored = readStored(this.configPath);
    closeToOthers(this.configPath, this.stored, onNotice);
    this.settings = resolveSettings(this.layers({}));
    this.host = this.settings.host;
  }

  get hasRuntime(): boolean {
    return this.settings.baseUrl !== "" && this.settings.model !== "";
  }

  get policy(): SourcePolicy {
    return { name: this.settings.sourcePolicy, origins: this.settings.allowedSourceOrigins };
  }

  /** The registry as the file has it now, or as it last was if the file has been broken since. */
  sources(): Descriptor[] {
    try {
      this.stored = { ...this.stored, sources: readStored(this.configPath).sources };
    } catch (error) {
      this.notify(messageOf(error));
    }
    return this.stored.sources;
  }

  /** The sources that a request names, or else the registry. One at a registered URL gets that one's token. */
  sourcesFor(named: unknown): Descriptor[] {
    if (named === undefined || named === null) return this.sources();
    const sources = readDescriptors(named);
    refuseRepeats(sources);
    const registry = this.sources();
    return sources.map((source) => {
      const atUrl = registry.filter(({ url }) => url === source.url);
      const registered = atUrl.find(({ id }) => id === source.id) ?? atUrl.find(({ token }) => token);
      return { ...source, token: source.token ?? registered?.token };
    });
  }

  /** Replaces the registry, and gives the new one. */
  saveSources(given: unknown): Descriptor[] {
    const sources = this.sourcesFor(given ?? false);
    for (const source of sources) {
      const obstacle = obstacleTo({ ...source, selected: true, status: "ready" });
      if (obstacle) throw new Refusal(400, "bad_request", `${source.id} cannot be saved: ${OBSTACLES[obstacle][1]}.`);
    }
    const kept = sources.map((source) => ({ ...source, token: source.token || undefined }));
    changeStored(this.configPath, () => ({ sources: kept }), this.notify);
    return this.sources();
  }

  /** Gives the keys that were saved. Nothing changes unless all of them are good. */
  saveConfig(given: Fields): SettingKey[] {
    const patch = layerOf(given);
    const keys = Object.keys(patch) as SettingKey[];
    if (patch.ioLogPath && patch.ioLogPath !== this.settings.ioLogPath)
      throw new Refusal(400, "bad_request", `A request cannot choose a file to write: set ${PREFIX}IO_LOG_PATH.`);
    const { baseUrl } = resolveSettings(this.layers(patch));
    if (baseUrl !== this.settings.baseUrl) patch.apiKey ??= "";
    if (patch.apiKey !== undefined && baseUrl !== "") patch.baseUrl = baseUrl;
    const settings = resolveSettings(this.layers(patch));
    try {
      if (keys.some((key) => EXPOSURE_KEYS.includes(key)))
        for (const host of [settings.host, this.host]) checkExposure(settings, host);
    } catch (error) {
      throw new Refusal(400, "invalid_bridge_settings", messageOf(error));
    }
    changeStored(this.configPath, (config) => ({ config: this.patched(config, patch) }), this.notify);
    this.saved = { ...this.saved, ...patch };
    this.settings = settings;
    return keys;
  }

  connect(
    source: Pick<Descriptor, "id" | "name" | "protocol" | "url"> & Partial<Descriptor>,
  ): AnswerSource & { client: SourceClient } {
    const { id, name, protocol, capabilities } = source;
    const known = SOURCE_PROTOCOLS.find((each) => each === protocol);
    return { id, name, protocol, capabilities, client: connectSource({ ...this.endpoint(source), protocol: known }) };
  }

  connectOther(other: { url: string; protocol: "a2a" | "mcp"; token?: string | undefined }): OtherBridge {
    return new OtherBridge({ ...this.endpoint(other), protocol: other.protocol });
  }

  /** Connects those that can be asked, and says what is wrong with the others that are selected. */
  prepare(sources: Descriptor[]): Pick<Question, "sources" | "unusable"> {
    return {
      sources: sources.filter((source) => !obstacleTo(source)).map((source) => this.connect(source)),
      unusable: sources.flatMap((source) => {
        const obstacle = source.selected && obstacleTo(source);
        return obstacle ? { id: source.id, protocol: source.protocol, problem: OBSTACLES[obstacle][1] } : [];
      }),
    };
  }

  answer(question: Omit<Question, "timeoutMs">): Promise<AgentResult> {
    const { baseUrl: url, model, apiKey: key, requestTimeoutMs: timeoutMs } = this.settings;
    const runtime = this.hasRuntime
      ? new Chat(compatibleSettings({ url, model, key, timeoutMs, names: RUNTIME_NAMES }), { isRetried: false })
      : undefined;
    return answerAcross({ ...question, runtime: runtime ?? question.runtime, timeoutMs });
  }

  private endpoint({ url, token }: Pick<Endpoint, "url" | "token">): Endpoint {
    const { policy } = this;
    return {
      url,
      token,
      timeoutMs: this.settings.requestTimeoutMs,
      allows: (target, address) => allowsAddress(policy, target, address),
    };
  }

  private layers(patch: Layer): Layers {
    return [
      ["settings", { ...this.saved, ...patch }],
      ["option", this.flags],
      ["env", this.environment],
      ["settings", this.stored.config],
    ];
  }

  /** An empty key stays in the file only to keep the environment's key from the new URL after a restart. */
  private patched(config: Fields, patch: Layer): Fields {
    const replaced = (Object.keys(patch) as SettingKey[]).flatMap(namesOf);
    const isWorthKeeping = ([key, value]: [string, unknown]): boolean =>
      value !== "" || key === "baseUrl" || (key === "apiKey" && this.environment.apiKey !== undefined);
    return Object.fromEntries([
      ...Object.entries(config).filter(([key]) => !replaced.includes(key)),
      ...Object.entries(patch).filter(isWorthKeeping),
    ]);
  }
}
