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

/** The context server on a project, until the test ends. `get`, `post` and `tool` give the reply's body. */
export async function served(project, ...flags) {
  const { child, done } = project.start("serve", "--port", "0", ...flags);
  const url = await new Promise((resolve, reject) => {
    let said = "";
    child.stderr.on("data", (chunk) => {
      said += chunk;
      const port = / at http:\/\/\S+:(\d+)\n/.exec(said)?.[1];
      if (port) resolve(`http://127.0.0.1:${port}`);
    });
    done.then(({ stderr }) => reject(new Error(stderr)));
  });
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
