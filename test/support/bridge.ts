import { join } from "node:path";
import { onTestFinished } from "vitest";
import { Bridge } from "../../src/doors/bridge/bridge.js";
import { startBridge } from "../../src/doors/bridge/server.js";
import { useVariables } from "./model-server.js";
import { tempFolder } from "./project.js";

/** A bridge in this process, on a free port. The keys of `variables` get the bridge's prefix. */
export async function runningBridge(variables = {}, configPath = join(tempFolder(), "bridge.json")) {
  const others = Object.keys(process.env).filter((name) => /^(?:HERMES_|HOST$|PORT$)/.test(name));
  useVariables(
    Object.fromEntries([
      ...others.map((name) => [name, undefined]),
      ...Object.entries(variables).map(([name, value]) => [`LLMWIKI_AGENT_BRIDGE_${name}`, value]),
    ]),
  );
  const notices = [];
  const bridge = new Bridge({ configPath, flags: { port: 0 }, onNotice: (notice) => notices.push(notice) });
  const { url, stop } = await startBridge(bridge);
  onTestFinished(() => stop(0));
  const call = async (method, path, body, headers = {}) => {
    const response = await fetch(url + path, {
      method,
      headers,
      body: typeof body === "string" ? body : JSON.stringify(body),
    });
    const text = await response.text();
    return { status: response.status, headers: response.headers, text, body: /^[[{]/.test(text) && JSON.parse(text) };
  };
  return {
    bridge,
    url,
    configPath,
    notices,
    call,
    get: async (path, headers) => (await call("GET", path, undefined, headers)).body,
    /** The artifact's data, with the HTTP status. */
    async ask(data, headers) {
      const { status, body } = await call("POST", "/message:send", { data }, headers);
      return { status, ...(body.artifacts?.[0].parts[0].data ?? body) };
    },
    async tool(name, args = {}) {
      const message = { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: args } };
      const { result, error } = (await call("POST", "/mcp", message)).body;
      return result ?? { error };
    },
  };
}

export const withModel = ({ url }, more = {}) => ({ RUNTIME_PROFILE: "generic", BASE_URL: url, MODEL: "m", ...more });
