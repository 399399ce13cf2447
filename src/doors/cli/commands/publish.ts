import { WikiplaneError } from "../../../model/errors.js";
import type { PublishResult } from "../../../operations/database/publish.js";
import type { PublishedPlane } from "../../../operations/database/read.js";
import { DATABASE_VARIABLE } from "../../../store/postgres/names.js";
import { plural } from "../../../text/lines.js";
import { type Arguments, type Command, JSON_FLAG, QUIET_FLAG, table } from "../command.js";

export const publishCommand: Command = {
  arguments: "",
  about:
    `Publish this commit to the PostgreSQL database in ${DATABASE_VARIABLE}, for a team to query.\n` +
    "The text of every tracked file goes; drafts, pending reviews, untracked files and secrets do not.",
  flags: {
    as: { value: "plane", help: "The plane's name; by default the project's" },
    force: { help: "Replace a later commit, or another repository's plane" },
    list: { help: "List the published planes" },
    remove: { value: "plane", help: "Delete a plane from the database" },
    "credentials-env": { value: "variable", help: `What holds the connection string (${DATABASE_VARIABLE})` },
    ...QUIET_FLAG,
    ...JSON_FLAG,
  },
  examples: ["publish", "publish --as payments", "publish --list", "publish --remove payments"],
  async run(args, options) {
    checkFlags(args);
    const { listPlanes, publish, unpublish } = await import("../../../operations/database/index.js");
    const settings = { ...options, variable: args.text("credentials-env") };
    const say = (text: string): string => (args.has("quiet") ? "" : text);
    if (args.has("list")) return args.present(await listPlanes(settings), renderList);
    const unwanted = args.text("remove");
    if (unwanted !== undefined) {
      const removed = await unpublish(unwanted, settings);
      return args.present(removed, ({ name, files }) => say(`Removed ${name} (${plural(files, "file")}).`));
    }
    const result = await publish({ ...settings, plane: args.text("as"), force: args.has("force") });
    return args.present(result, () => say(render(result)));
  },
};

function checkFlags(args: Arguments): void {
  const [first, second] = ["list", "remove", "as", "force"].filter((flag) => args.has(flag));
  if (second && first !== "as") throw new WikiplaneError("usage", `--${first} cannot be combined with --${second}.`);
}

function render({ plane, commit, previous_commit, files, ...sent }: PublishResult): string {
  const changes = (["added", "changed", "removed", "relinked"] as const)
    .filter((kind) => sent[kind] > 0)
    .map((kind) => `${sent[kind]} ${kind}`);
  const state = `at ${shortened(commit)}, with ${plural(files, "file")}`;
  if (commit === previous_commit && changes.length === 0) return `${plane} is already ${state}.`;
  return `Published ${plane} ${state}${previous_commit ? ` (${changes.join(", ") || "none changed"})` : ""}.`;
}

function renderList(planes: PublishedPlane[]): string {
  if (planes.length === 0) return "Nothing is published yet.";
  return table(
    planes.map(({ name, commit, files, published_at, published_by, readable }) => {
      const time = `${published_at.slice(0, 16).replace("T", " ")} UTC`;
      const caution = readable ? "" : `  (unreadable here: in the format of wikiplane ${published_by})`;
      return [name, `${shortened(commit)}  ${time}  ${plural(files, "file")}${caution}`];
    }),
  );
}

function shortened(commit: string): string {
  return commit.slice(0, 10);
}
