// How a client starts us. Never through npx: our name on the registry may be a stranger's.
import { spawn } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { delimiter, dirname, isAbsolute, join } from "node:path";
import { createInterface } from "node:readline";
import { systemCodeOf } from "../model/errors.js";
import { findOnWindowsPath, programPath } from "../project/processes.js";
import { oneLine } from "../text/lines.js";
import { redactSecrets } from "../text/secrets.js";
import { shellWord } from "../text/shell.js";
import type { LaunchCheck } from "./results.js";

const LOCAL_SCRIPT = "node_modules/wikiplane/dist/cli.cjs";
const OWN_SCRIPT = join(WIKIPLANE_DIST, "cli.cjs");
const START_TIMEOUT_MS = 15_000;
const HANDSHAKE = {
  jsonrpc: "2.0",
  id: 1,
  method: "initialize",
  params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "install", version: "1" } },
};

/** This very program, for files that stay on this machine. */
export const MACHINE_LAUNCHER = [process.execPath, OWN_SCRIPT];

/**
 * The project's own dependency, from the root, if that is what is running.
 * Any other copy there came with the repository, and is not ours to start.
 */
export function localScript(root: string): string | undefined {
  const path = join(root, LOCAL_SCRIPT);
  return existsSync(path) && realpathSync(path) === realpathSync(OWN_SCRIPT) ? LOCAL_SCRIPT : undefined;
}

/** The words that start us on every machine of a team. `folder` is the client's name for the project's root. */
export function portableLauncher(root: string, folder?: string): string[] {
  const script = localScript(root);
  if (script) return ["node", folder ? `${folder}/${script}` : script];
  // npm's commands are batch files on Windows, which only a shell can start.
  return process.platform === "win32" ? ["cmd", "/c", "wikiplane"] : ["wikiplane"];
}

/** How many of a command's first words are a portable launcher, of any platform. 0 if they are something else. */
export function launcherLength(words: string[]): number {
  if (words[0] === "wikiplane") return 1;
  if (words[0] === "node" && words[1]?.replace(/^\$\{[^}]*\}\//, "") === LOCAL_SCRIPT) return 2;
  return words.slice(0, 3).join(" ") === "cmd /c wikiplane" ? 3 : 0;
}

/** Starts the server as a client would, and waits for its half of the handshake. */
export async function checkLaunch(root: string, launcher: string[]): Promise<LaunchCheck> {
  const words = [...launcher, "mcp"];
  const problem = await handshake(root, words);
  return { command: words.map(shellWord).join(" "), ok: problem === undefined, ...(problem && { problem }) };
}

function handshake(root: string, [command = "", ...args]: string[]): Promise<string | undefined> {
  // npm adds these folders only while it runs a script, so a client will not have them.
  const path = (process.env.PATH ?? "")
    .split(delimiter)
    .filter((folder) => isAbsolute(folder) && !/node_modules[\\/]\.bin[\\/]?$/.test(folder));
  const env = { ...process.env, PATH: path.join(delimiter), NoDefaultCurrentDirectoryInExePath: "1" };
  const fix = `To put it there, run \`npm link\` in ${dirname(WIKIPLANE_DIST)}.`;
  // `cmd` would only exit with 1, and say why in the system's language.
  if (command === "cmd" && !findOnWindowsPath("wikiplane", env.PATH, [".cmd", ".bat", ".exe"]))
    return Promise.resolve(`wikiplane is not on the PATH. ${fix}`);
  const child = spawn(programPath(command), args, { cwd: root, env, windowsHide: true });
  const timer = setTimeout(() => child.emit("error", new Error("no answer in time")), START_TIMEOUT_MS);
  let errors = "";
  return new Promise<string | undefined>((resolve) => {
    child.stderr.on("data", (chunk: Buffer) => {
      errors = (errors + chunk).slice(0, 2000);
    });
    createInterface(child.stdout).once("line", (line) => {
      const isOurs = /"serverInfo":\{[^}]*"name":"wikiplane"/.test(line);
      resolve(isOurs ? undefined : `Another program answers as ${command} on the PATH. ${fix}`);
    });
    child.on("error", (error) =>
      resolve(
        systemCodeOf(error) === "ENOENT" ? `${command} is not on the PATH. ${fix}` : `It failed: ${error.message}.`,
      ),
    );
    child.on("close", (status) => resolve(`It exited with ${status}. ${oneLine(redactSecrets(errors), 200)}`.trim()));
    child.stdin.on("error", () => {}).write(`${JSON.stringify(HANDSHAKE)}\n`);
  }).finally(() => {
    clearTimeout(timer);
    child.stdin.end();
    child.kill();
  });
}
