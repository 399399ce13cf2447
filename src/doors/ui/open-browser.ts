import { spawn } from "node:child_process";
import { programPath } from "../../project/processes.js";

const OPENERS: Partial<Record<NodeJS.Platform, string[]>> = {
  darwin: ["open"],
  // Unlike `start`, this needs no shell.
  win32: ["rundll32", "url.dll,FileProtocolHandler"],
};

/** Opens the program that BROWSER names, or else the system's choice. */
export function openBrowser(url: string, onFailure: () => void): void {
  const chosen = process.env.BROWSER;
  const [program = "xdg-open", ...args] = chosen ? [chosen] : (OPENERS[process.platform] ?? []);
  try {
    spawn(programPath(program), [...args, url], { stdio: "ignore", detached: true })
      .once("error", onFailure)
      .once("exit", (status) => status && onFailure())
      .unref();
  } catch {
    // Node refuses a batch file at once.
    onFailure();
  }
}
