import { execFileSync, spawn, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { onTestFinished } from "vitest";
import { openGraph } from "../../dist/index.cjs";

export const BINARY = fileURLToPath(new URL("../../dist/cli.cjs", import.meta.url));

/** A folder that lasts until the test ends. */
export function tempFolder() {
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), "wikiplane-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

/** A real project on disk, with its own home folder. With `git`, its files are committed. */
export function project(files = {}, { git: hasGit = false } = {}) {
  const base = tempFolder();
  const [root, home] = [join(base, "project"), join(base, "home")];
  for (const folder of [root, home]) mkdirSync(folder);
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    USERPROFILE: home,
    WIKIPLANE_SQLITE: process.env.WIKIPLANE_SQLITE ?? "",
  };

  const write = (changes) => {
    for (const [path, content] of Object.entries(changes)) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), content);
    }
  };
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", ...args], {
      cwd: root,
      env,
      encoding: "utf8",
      stdio: "pipe",
    });
  const commit = () => git("add", "-A") + git("commit", "-q", "--allow-empty", "-m", "Change");
  /** Runs the binary. A last argument that is an object holds spawn options; its `env` is added to the rest. */
  const run = (...args) => {
    const options = typeof args.at(-1) === "object" ? args.pop() : {};
    const { status, stdout, stderr } = spawnSync(process.execPath, [BINARY, ...args], {
      cwd: root,
      encoding: "utf8",
      ...options,
      env: { ...env, ...options.env },
    });
    return { status, stdout, stderr };
  };
  /** Starts the binary without waiting for it. */
  const start = (...args) => {
    const child = spawn(process.execPath, [BINARY, ...args], { cwd: root, env });
    const output = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"]) {
      child[name].on("data", (chunk) => {
        output[name] += chunk;
      });
    }
    onTestFinished(() => void child.kill("SIGKILL"));
    return { child, done: new Promise((resolve) => child.on("close", (status) => resolve({ status, ...output }))) };
  };

  write(files);
  if (hasGit) {
    git("init", "-q", "-b", "main");
    commit();
  }
  return {
    root,
    home,
    env,
    write,
    git,
    commit,
    run,
    start,
    /** As `run`, but servers in this process can answer meanwhile. */
    runAsync: (...args) => start(...args).done,
    has: (path) => existsSync(join(root, path)),
    read: (path) => readFileSync(join(root, path), "utf8"),
    remove: (path) => rmSync(join(root, path), { recursive: true }),
    json(...args) {
      const { status, stdout, stderr } = run(...args, "--json");
      if (status !== 0) throw new Error(`exit ${status}: ${stderr}`);
      return JSON.parse(stdout);
    },
    /** The built SDK, in this process. */
    open(options = {}) {
      const graph = openGraph({ root, ...options });
      onTestFinished(() => graph.close());
      return graph;
    },
    /** The official MCP client, connected to the binary. `call` gives a result's text, and throws an error result. */
    async connect(args = [], options = {}) {
      const client = new Client({ name: "test", version: "1" });
      await client.connect(
        new StdioClientTransport({
          command: process.execPath,
          args: [BINARY, "serve", ...args],
          cwd: root,
          env,
          stderr: "ignore",
          ...options,
        }),
      );
      onTestFinished(() => client.close());
      const call = async (name, input = {}) => {
        const { isError, content } = await client.callTool({ name, arguments: input });
        if (isError) throw new Error(content[0].text);
        return content[0].text;
      };
      return { client, call };
    },
  };
}
