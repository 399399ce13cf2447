import { PROJECT_SCHEMA, USER_SCHEMA } from "../../src/formats/config-schema.ts";
import { commandsPage } from "./commands.mjs";
import { code, defaultOf, page, prose, table, typeOf } from "./markdown.mjs";
import { toolsPage } from "./tools.mjs";

/** The text of each file that follows from src/'s exports, by its path. */
export async function definedFiles() {
  return {
    "docs/reference/cli.md": await commandsPage(),
    "docs/reference/tools.md": await toolsPage(),
    "docs/reference/settings.md": settingsPage(),
    "schemas/config.schema.json": `${JSON.stringify(PROJECT_SCHEMA, null, 2)}\n`,
    "schemas/user-config.schema.json": `${JSON.stringify(USER_SCHEMA, null, 2)}\n`,
  };
}

function settingsPage() {
  const headings = ["Key", "Takes", "Default", "Meaning"];
  return page(
    "Settings",
    "[Configuration](../configuration.md) says where the two files are. `Kb` is 1,024 bytes.",
    ["## The project's config", table(headings, rowsOf(PROJECT_SCHEMA, ""))],
    ["## Your own config", "A project's config cannot set these.", table(headings, rowsOf(USER_SCHEMA, ""))],
  );
}

function rowsOf({ properties }, prefix) {
  return Object.entries(properties).flatMap(([key, schema]) => {
    const row = [code(prefix + key), typeOf(schema), defaultOf(schema), prose(schema.description)];
    if (schema.properties) return [row, ...rowsOf(schema, `${prefix}${key}.`)];
    return schema.additionalProperties ? [row, ...rowsOf(schema.additionalProperties, `${key}.<name>.`)] : [row];
  });
}
