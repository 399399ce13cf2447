// The status of a project with its namespaces, or of one of them.
import type { NamespaceStatus, Status } from "../../model/results.js";
import { planeStatus, statsOf, status } from "../status.js";
import type { Workspace } from "../workspace.js";
import { federationOf } from "./federation.js";
import { backendOf } from "./open.js";
import { onlyOne, select } from "./selection.js";
import { fixedReader, readerOf } from "./source.js";

export async function statusOfAll(host: Workspace, selector: string): Promise<Status> {
  const federation = federationOf(host);
  const selection = select(federation.namespaces(), selector);
  const only = onlyOne(selection);
  if (only) {
    const own = await federation.inside(only, async (source) => {
      if (source.workspace) return status(source.workspace);
      const reader = source.readerFor({ kind: "symbols" });
      // A server tells only its size, so the rest is that of an empty plane.
      const whole = await planeStatus(
        reader ??
          fixedReader(host, async (read) => (await import("../../indexer/text-index.js")).readTexts(new Map(), read)),
      );
      const stats = reader ? whole.stats : { ...whole.stats, categories: {}, ...(await source.stats?.()) };
      return {
        ...whole,
        stats,
        sources: stats.sources,
        root: only.target,
        wiki_name: only.name,
        backend: backendOf(only),
      };
    });
    return { ...own, namespace: only.name };
  }
  const local = await status(host);
  if (selection.namespaces.length === 0) return local;
  const { answers, skipped } = await federation.ask(selection, async (source) => ({
    storage_dir: null,
    ...(await (source.stats?.() ??
      readerOf(source, { kind: "symbols" }).read(async ({ plane }) => statsOf(plane, await plane.filesUnder(""))))),
    ...(source.workspace && { storage_dir: source.workspace.cacheFolder ?? null }),
  }));
  const rows = selection.namespaces.map((namespace): [string, NamespaceStatus] => {
    const { name, kind, registry, weight, description } = namespace;
    const figures = answers.find(([each]) => each === namespace)?.[1];
    const facts = {
      kind,
      backend: backendOf(namespace),
      origin: registry.origin,
      read_only: true,
      weight,
      description,
    };
    return [name, { storage_dir: null, ...figures, ...facts, status: figures ? "ok" : "unreachable" }];
  });
  return { ...local, namespaces: Object.fromEntries(rows), skipped };
}
