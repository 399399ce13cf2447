// Every setting of the bridge: its key, its variables and what it may be.
import { WikiplaneError } from "../../model/errors.js";
import { httpUrl } from "../../remote/connection.js";
import type { Fields } from "../../remote/fields.js";
import { SOURCE_POLICIES } from "../../remote/source-policy.js";
import { stringsOf } from "../../text/json.js";
import { parseOrigin } from "../http/access.js";

export const PREFIX = "LLMWIKI_AGENT_BRIDGE_";
const OLD_PREFIX = "HERMES_A2A_BRIDGE_";

/** `read` gives undefined for a value of another kind. */
interface Kind<Value> {
  wanted: string;
  read(value: unknown): Value | undefined;
}

const text: Kind<string> = {
  wanted: "one line of text",
  read: (value) => (typeof value === "string" && /^\P{Cc}{0,1000}$/u.test(value.trim()) ? value.trim() : undefined),
};
export const secret: Kind<string> = {
  wanted: "printable ASCII without spaces",
  read: (value) => (typeof value === "string" && /^[!-~]{0,8000}$/.test(value.trim()) ? value.trim() : undefined),
};
const url: Kind<string> = {
  wanted: "an http or https URL with no user name, password or query",
  read(value) {
    const written = text.read(value);
    const parsed = httpUrl(written ?? "");
    return parsed?.search === "" ? parsed.origin + parsed.pathname.replace(/\/$/, "") : written === "" ? "" : undefined;
  },
};
const list = (wanted: string, item: (written: string) => string): Kind<string[]> => ({
  wanted,
  read: (value) =>
    [value].flat().every((each) => typeof each === "string")
      ? stringsOf(value)
          .flatMap((each) => each.split(/[,\s]+/))
          .filter(Boolean)
          .map(item)
      : undefined,
});
const whole = (least: number, most: number): Kind<number> => ({
  wanted: `a whole number from ${least} to ${most}`,
  read(value) {
    const number = /^\d+$/.test(String(value).trim()) ? Number(value) : Number.NaN;
    return number >= least && number <= most ? number : undefined;
  },
});
const choice = <const Value>(wanted: string, words: [RegExp, Value][]): Kind<Value> => ({
  wanted,
  read: (value) => words.find(([pattern]) => pattern.test(String(value).trim().toLowerCase()))?.[1],
});
const [YES, NO] = [/^(?:1|true|yes|on)$/, /^(?:0|false|no|off)$/];
const onOff = choice("true or false", [
  [YES, true],
  [NO, false],
]);
const origins = list("a list of origins", parseOrigin);

/** A kind, the variable's name after the prefix, and other names: variables in capitals, keys in camelCase. */
const SETTINGS = {
  host: [text, "HOST", "HOST"],
  port: [whole(0, 65_535), "PORT", "PORT"],
  baseUrl: [url, "BASE_URL", "HERMES_BASE_URL", "hermesBaseUrl"],
  model: [text, "MODEL", "HERMES_MODEL", "hermesModel"],
  apiKey: [secret, "API_KEY", "HERMES_API_KEY", "hermesApiKey"],
  runtimeProfile: [
    choice("hermes, deepagents or generic", [
      [/^hermes$/, "hermes"],
      [/^deep-?agents$/, "deepagents"],
      [/^(?:generic|(?:generic-)?openai-compatible)$/, "generic"],
    ]),
    "RUNTIME_PROFILE",
  ],
  runtimeAdapter: [
    choice("chat-completions, the only adapter that wikiplane has", [[/^chat[-_]completions$/, "chat-completions"]]),
    "RUNTIME_ADAPTER",
  ],
  runtimeId: [text, "RUNTIME_ID"],
  runtimeName: [text, "RUNTIME_NAME"],
  runtime: [text, "RUNTIME"],
  agentRuntime: [text, "AGENT_RUNTIME"],
  providerOrganization: [text, "PROVIDER_ORGANIZATION"],
  requestTimeoutMs: [whole(1, 3_600_000), "TIMEOUT_MS", "timeoutMs"],
  bridgeBearerToken: [secret, "BEARER_TOKEN", "bearerToken"],
  allowedOrigins: [origins, "ALLOWED_ORIGINS"],
  allowedHosts: [list("a list of host names", (name) => name.toLowerCase()), "ALLOWED_HOSTS"],
  allowedSourceOrigins: [origins, "ALLOWED_SOURCE_ORIGINS"],
  sourcePolicy: [
    choice(`one of ${SOURCE_POLICIES.join(", ")}`, [
      [/^(?:private-http|default)$/, "private-http"],
      [/^public-https$/, "public-https"],
      [/^allowlist$/, "allowlist"],
      [/^open$/, "open"],
    ]),
    "SOURCE_POLICY",
  ],
  allowPublicBind: [onOff, "ALLOW_PUBLIC_BIND"],
  allowInsecurePublicBind: [onOff, "ALLOW_INSECURE_PUBLIC_BIND"],
  mcpToolExposure: [text, "MCP_TOOL_EXPOSURE"],
  ioLogMode: [
    choice("file, logger or off", [
      [NO, "off"],
      [YES, "file"],
      [/^file$/, "file"],
      [/^(?:logger|stdout)$/, "logger"],
    ]),
    "IO_LOG",
    "ioLog",
  ],
  ioLogPath: [text, "IO_LOG_PATH"],
  auditLog: [onOff, "AUDIT_LOG"],
} as const satisfies Record<string, readonly [Kind<unknown>, string, ...string[]]>;

export type SettingKey = keyof typeof SETTINGS;
/** What one place says. Empty text means that the setting was cleared there. */
export type Layer = { [Key in SettingKey]?: NonNullable<ReturnType<(typeof SETTINGS)[Key][0]["read"]>> };

/** From a request, the file or flags. `nameOf` says how an error calls a key. Unknown keys are ignored. */
export function layerOf(given: Fields, nameOf: (key: string) => string = (key) => key): Layer {
  return readLayer((key) => {
    const name = namesOf(key).find((each) => given[each] !== undefined && given[each] !== null);
    return name ? [nameOf(name), given[name]] : undefined;
  });
}

export function environmentLayer(): Layer {
  return readLayer((key) => {
    const [, own, ...others] = SETTINGS[key];
    const names = [PREFIX + own, OLD_PREFIX + own, ...others.filter((name) => name === name.toUpperCase())];
    const name = names.find((each) => process.env[each]?.trim());
    return name ? [name, process.env[name]] : undefined;
  });
}

/** A key and its older spellings. */
export function namesOf(key: SettingKey): string[] {
  const [, , ...others] = SETTINGS[key];
  return [key, ...others.filter((name) => name !== name.toUpperCase())];
}

/** The message never repeats a value, which may be a key. */
function readLayer(find: (key: SettingKey) => [name: string, value: unknown] | undefined): Layer {
  const entries = (Object.keys(SETTINGS) as SettingKey[]).flatMap((key) => {
    const found = find(key);
    if (!found) return [];
    const [kind] = SETTINGS[key];
    const value = kind.read(found[1]);
    if (value === undefined) throw new WikiplaneError("usage", `${found[0]} must be ${kind.wanted}.`);
    return [[key, value]];
  });
  return Object.fromEntries(entries);
}
