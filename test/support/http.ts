import { request } from "node:http";

/** One request, with any headers at all. A body that is not a string is sent as JSON. */
function send(url, { body, method = body === undefined ? "GET" : "POST", headers = {}, path } = {}) {
  return new Promise((resolve, reject) => {
    const options = { method, headers: { "content-type": "application/json", ...headers }, ...(path && { path }) };
    const sent = request(url, options, (response) => {
      let text = "";
      response.setEncoding("utf8").on("data", (chunk) => {
        text += chunk;
      });
      response.on("end", () => {
        const isJson = /json/.test(response.headers["content-type"] ?? "") && text !== "";
        resolve({
          status: response.statusCode,
          headers: response.headers,
          text,
          body: isJson ? JSON.parse(text) : text,
        });
      });
    });
    sent.on("error", reject).end(body === undefined || typeof body === "string" ? body : JSON.stringify(body));
  });
}

/** Starts a server of the binary's. `link` is the first URL that it prints, and `url` is that port on loopback. */
export async function started(project, ...args) {
  const { child, done } = project.start(...args);
  const [link, port] = await new Promise((resolve, reject) => {
    for (const output of [child.stdout, child.stderr]) {
      let said = "";
      output.on("data", (chunk) => {
        said += chunk;
        // A chunk may end inside the URL, so wait for what follows it.
        const found = /http:\/\/[^\s"/]+:(\d+)[^\s"]*(?=[\s"])/.exec(said);
        if (found) resolve(found);
      });
    }
    done.then(({ stderr }) => reject(new Error(`It stopped: ${stderr}`)));
  });
  return { link, url: `http://127.0.0.1:${port}`, child, done, stop: () => child.kill() && done };
}

/** The context server on a project, until the test ends. `get`, `post` and `tool` give the reply's body. */
export async function served(project, ...flags) {
  const { url, child, done } = await started(project, "serve", "--port", "0", ...flags);
  const ask = (path, options) => send(url, { ...options, path });
  const post = async (path, body) => (await ask(path, { body })).body;
  const rpc = (method, params) => post("/mcp", { jsonrpc: "2.0", id: 1, method, params });
  return {
    url,
    child,
    done,
    ask,
    post,
    rpc,
    get: async (path) => (await ask(path)).body,
    tool: async (name, input = {}) => (await rpc("tools/call", { name, arguments: input })).result,
  };
}
