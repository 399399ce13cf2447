import { PROJECT_SCHEMA, USER_SCHEMA } from "../../../formats/config-schema.js";
import { type SettingsReport, showSettings } from "../../../operations/settings.js";
import { printable } from "../../text/budget.js";
import { table } from "../command.js";
import { withSubcommands } from "../subcommands.js";
import { withWorkspace } from "./with-workspace.js";

export const configCommand = withSubcommands(
  "config",
  {
    about: "Show the settings. To change one, edit its file.",
    flags: { global: { help: "Of your own config, in place of the project's" } },
    examples: ["config", "config show --global", "config schema > .wikiplane/config.schema.json"],
  },
  {
    show: {
      help: "Show the config's path, and each setting as it is in force",
      run: async (_, args, options) =>
        args.present(await withWorkspace(options, showSettings, { global: args.has("global") }), render),
    },
    schema: {
      help: "Print the config's JSON Schema, for an editor to check and complete it",
      run: async (_, args) => JSON.stringify(args.has("global") ? USER_SCHEMA : PROJECT_SCHEMA, null, 2),
    },
  },
);

function render({ path, exists, settings }: SettingsReport): string {
  const rows = Object.entries(settings).map(([key, value]): [string, string] => [key, JSON.stringify(value)]);
  return `${printable(path)}${exists ? "" : " (no such file yet)"}\n${table(rows)}`;
}
