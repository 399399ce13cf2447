import { randomBytes } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import { messageOf, WikiplaneError } from "../../../model/errors.js";
import { Workspace } from "../../../operations/workspace.js";
import { listen, untilStopped } from "../../http/listen.js";
import { HOST, workbench } from "../../ui/app.js";
import { openBrowser } from "../../ui/open-browser.js";
import type { Command } from "../command.js";

/** A browser keeps a conversation for each origin, so the same port is asked for each time. */
const USUAL_PORT = 8790;
const STOP_GRACE_MS = 1000;

export const uiCommand: Command = {
  arguments: "",
  about: "Read, search, ask and review in a browser. The link that it prints holds the token for deciding reviews.",
  flags: {
    port: { value: "number", help: `The port on ${HOST}: by default ${USUAL_PORT} if that is free; 0 for any` },
    "no-open": { help: "Print the link without opening a browser" },
  },
  examples: ["ui", "ui --port 4000 --no-open"],
  async run(args, options) {
    const workspace = new Workspace({ ...options, watch: true, sparesMemory: true });
    const token = randomBytes(24).toString("base64url");
    const app = workbench(workspace, token);
    const port = args.number("port");
    const server = await listen(app, { host: HOST, port: port ?? USUAL_PORT }).catch((error: unknown) => {
      if (port !== undefined || !(error instanceof WikiplaneError)) throw error;
      return listen(app, { host: HOST, port: 0 });
    });
    const stopped = untilStopped({ stop: () => server.stop(STOP_GRACE_MS) });
    // A fragment is sent to no server, and so reaches no log.
    const link = `${server.url}/#token=${token}`;
    process.stdout.write(`${link}\n`);
    workspace.notify("The workbench is running. Press Ctrl-C to stop it.");
    if (!args.has("no-open")) openBrowser(link, () => workspace.notify("No browser could be opened: use the link."));
    // The index is brought up to date while the browser starts.
    workspace.read(async () => {}).catch((error: unknown) => workspace.notify(messageOf(error)));
    await stopped;
    // A build can be cut off at any point, so a long one is not waited for.
    await Promise.race([workspace.close(), setTimeout(STOP_GRACE_MS)]);
    return "";
  },
};
