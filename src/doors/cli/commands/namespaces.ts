import { messageOf } from "../../../model/errors.js";
import { inTime } from "../../../model/fan-out.js";
import type { NamespaceRow } from "../../../model/namespaces.js";
import { status } from "../../../operations/federated.js";
import {
  addNamespace,
  listNamespaces,
  removeNamespace,
  trustNamespace,
} from "../../../operations/namespaces/manage.js";
import type { WorkspaceOptions } from "../../../operations/workspace.js";
import { plural } from "../../../text/lines.js";
import { printable } from "../../text/budget.js";
import { type Command, JSON_FLAG, table } from "../command.js";
import { withWorkspace } from "./with-workspace.js";

const TRIAL_WAIT_MS = 5000;
const GLOBAL_FLAG = { global: { help: "In your own registry, which every project reads" } };

export const listCommand: Command = {
  arguments: "",
  about: "List the other projects, vaults, servers and databases that this project reads.",
  flags: JSON_FLAG,
  examples: ["ns list", "ns list --json"],
  async run(args, options) {
    return args.present(await withWorkspace(options, listNamespaces, undefined), (rows) =>
      rows.length === 0
        ? "(no namespaces: `wikiplane ns add` registers one)"
        : table(rows.map((row) => [printable(row.name), printable(describe(row))])),
    );
  },
};

export const addCommand: Command = {
  arguments: "<name>",
  about: "Register another plane. Reads then cover it too, and its ids start with `<name>::`.",
  flags: {
    project: { value: "dir", help: "Another project; it is indexed into your own cache, and never written to" },
    vault: { value: "dir", help: "An Obsidian vault" },
    store: { value: "dir", help: "A folder that holds an index, without its files" },
    url: { value: "url", help: "A running `wikiplane serve --http`, or llmwiki-serve" },
    database: { value: "plane", help: "A published plane, or a glob of them such as 'shop-*'" },
    "credentials-env": {
      value: "variable",
      help: "What holds the connection string (WIKIPLANE_DATABASE_URL), or the server's token",
    },
    description: { value: "text", help: "What it holds" },
    weight: { value: "share", help: "From 0 to 1: what its scores are multiplied by (1)" },
    ...GLOBAL_FLAG,
    ...JSON_FLAG,
  },
  examples: [
    "ns add billing --project ../billing",
    "ns add notes --vault ~/Notes --weight 0.8 --global",
    "ns add handbook --url http://127.0.0.1:8765",
    "ns add company --database '*'",
  ],
  async run(args, options) {
    const [vault, store, url, database, description] = ["vault", "store", "url", "database", "description"].map(
      (flag) => args.text(flag),
    );
    const row = await withWorkspace(options, addNamespace, {
      name: args.subject,
      ...{ path: args.text("project"), vault, store, url, database, description },
      credentialsEnv: args.text("credentials-env"),
      weight: args.has("weight") ? Number(args.text("weight") || "?") : undefined,
      global: args.has("global"),
    });
    const files = args.has("json") || row.built === false ? "" : await tryOut(options, row);
    return args.present(row, () => printable(`Added ${row.name}: ${describe(row)}${files}.`));
  },
};

export const removeCommand: Command = {
  arguments: "<name>",
  about: "Stop reading a namespace. What it points at is not touched.",
  flags: { ...GLOBAL_FLAG, ...JSON_FLAG },
  examples: ["ns remove billing", "ns remove notes --global"],
  async run(args, options) {
    const row = await withWorkspace(options, removeNamespace, { name: args.subject, global: args.has("global") });
    return args.present(row, ({ name }) => printable(`Removed ${name}.`));
  },
};

export const trustCommand: Command = {
  arguments: "<name>",
  about: "Allow a namespace that the project's config points outside the project. `ns list` shows where that is.",
  flags: JSON_FLAG,
  examples: ["ns trust billing"],
  async run(args, options) {
    const row = await withWorkspace(options, trustNamespace, args.subject);
    return args.present(row, () => printable(`Trusted ${row.name}: ${describe(row)}.`));
  },
};

/** A folder's first build would outlast the time that a query gives it, and a wrong address is best heard of now. */
async function tryOut(options: WorkspaceOptions, { name, built }: NamespaceRow): Promise<string> {
  try {
    const waitMs = built === null ? TRIAL_WAIT_MS : Number.POSITIVE_INFINITY;
    const { sources } = await inTime(waitMs, () => withWorkspace(options, status, { namespace: name }));
    return `, ${plural(sources, "file")}`;
  } catch (error) {
    options.onNotice?.(messageOf(error));
    return "";
  }
}

function describe({
  kind,
  target,
  origin,
  weight,
  description,
  built,
  trusted,
  problem,
  credentials_env,
}: NamespaceRow): string {
  const remarks = [
    credentials_env && `credentials from ${credentials_env}`,
    origin === "global" && "global",
    weight !== 1 && `weight ${weight}`,
    built === false && "missing",
    !trusted && "not trusted",
    problem,
  ].filter(Boolean);
  const note = remarks.length > 0 ? ` (${remarks.join(", ")})` : "";
  return `${kind === "path" ? "project" : kind} ${target}${note}${description && ` — ${description}`}`;
}
