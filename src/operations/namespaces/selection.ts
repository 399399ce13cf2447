// Which namespaces a selector or an id means.
import { distinct } from "../../model/collections.js";
import { WikiplaneError } from "../../model/errors.js";
import type { Config } from "../../project/config.js";
import type { Namespace } from "../../project/namespace-registry.js";

const BY_NAME_WAIT_MS = 30_000;

export interface Selection {
  hasLocal: boolean;
  namespaces: Namespace[];
  /** They were asked for by name, so one that cannot be read is an error. */
  isByName: boolean;
}

/** `selector` is `all`, `local`, a name, or a comma list. */
export function select(known: Namespace[], selector: string): Selection {
  const names = distinct(selector.split(",").map((name) => name.trim()));
  if (names.includes("all")) return { hasLocal: true, namespaces: known, isByName: false };
  const namespaces = names.flatMap((name) => {
    const namespace = known.find((each) => each.name === name);
    if (namespace || name === "local") return namespace ?? [];
    throw unknownNamespace(known, name);
  });
  return { hasLocal: names.includes("local"), namespaces, isByName: true };
}

/** Only a registered name splits an id, since `Router::new` is a name too. */
export function splitId(known: Namespace[], written: string): { namespace: Namespace | undefined; id: string } {
  const [, name, id = ""] = /^(.+?)::(.+)$/s.exec(String(written).trim()) ?? [];
  const namespace = known.find((each) => each.name === name);
  return namespace ? { namespace, id } : { namespace, id: written };
}

export function unknownNamespace(known: Namespace[], name: string): WikiplaneError {
  const hint =
    known.length > 0
      ? `Choose from: ${["local", ...known.map((each) => each.name)].join(", ")}.`
      : "`wikiplane ns add` registers one.";
  return new WikiplaneError("not-found", `There is no namespace "${name}".`, hint);
}

/** How long a server or a database gets when it is asked for by name. */
export function byNameWaitMs({ namespaceWaitSeconds }: Config): number {
  return Math.max(namespaceWaitSeconds * 1000, BY_NAME_WAIT_MS);
}

export function onlyOne({ hasLocal, namespaces }: Selection): Namespace | undefined {
  return hasLocal || namespaces.length > 1 ? undefined : namespaces[0];
}
