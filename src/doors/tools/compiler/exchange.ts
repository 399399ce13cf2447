import * as z from "zod/mini";
import { defineTool, optionalFlag, optionalText, type Tool } from "../tool.js";

const MAX_FILES_NAMED = 20;

export const exchangeTools: Tool[] = [
  defineTool(
    "export_okf",
    "Write the wiki's pages and sources as an Open Knowledge Format bundle, in a folder inside the project.",
    { out: optionalText },
    async (workspace, { out }) => {
      const { exportOkf } = await import("../../../operations/exchange/export.js");
      const { outDir, writtenPaths, warnings } = await exportOkf(workspace, { out, isConfined: true });
      return { outDir, fileCount: writtenPaths.length, files: writtenPaths.slice(0, MAX_FILES_NAMED), warnings };
    },
    { writes: true },
  ),
  defineTool(
    "import_okf",
    "Stage the pages of an Open Knowledge Format bundle inside the project for a person's review.",
    { dir: z.string(), dryRun: optionalFlag },
    async (workspace, input) => {
      const { importOkf } = await import("../../../operations/exchange/import-okf.js");
      const { mode, sources: _, ...result } = await importOkf(workspace, { ...input, fromAgent: true });
      return { mode, imported: result.pages.length, ...result };
    },
    { writes: true },
  ),
];
