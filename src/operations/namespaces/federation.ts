// A project together with its namespaces, for as long as its workspace is open.
import { groupBy } from "../../model/collections.js";
import { WikiplaneError } from "../../model/errors.js";
import { fanOut, isLate } from "../../model/fan-out.js";
import { qualified, type SkippedNamespace } from "../../model/namespaces.js";
import { loadNamespaces, type Namespace } from "../../project/namespace-registry.js";
import { JoinedPlane } from "../../retrieve/namespaces/joined-plane.js";
import { type Member, pathsByMember } from "../../retrieve/namespaces/part.js";
import { qualify } from "../../retrieve/namespaces/qualify.js";
import type { Reader, Share } from "../reader.js";
import type { Workspace } from "../workspace.js";
import { type Lease, lease } from "./lease.js";
import { obstacleOf, openSource, skipFor } from "./open.js";
import { byNameWaitMs, type Selection } from "./selection.js";
import { fixedReader, type Need, type Source } from "./source.js";
import { Stopwatch } from "./stopwatch.js";

const OWN_FAULTS = ["bad-config", "bad-source", "storage"];
/** A server that hangs is left alone for a while, or every keystroke of a search would wait for it. */
const REST_MS = 3000;

const federations = new WeakMap<Workspace, Federation>();

export function federationOf(host: Workspace): Federation {
  const known = federations.get(host);
  if (known) return known;
  const federation = new Federation(host);
  federations.set(host, federation);
  host.onClose(() => {
    federations.delete(host);
    federation.close();
  });
  return federation;
}

export class Federation {
  readonly host: Workspace;
  private readonly sources = new Map<string, Promise<Source>>();
  private readonly resting = new Map<string, { until: number; error: unknown }>();
  private queue: Promise<unknown> = Promise.resolve();

  constructor(host: Workspace) {
    this.host = host;
  }

  /** Read anew each time, so that a running server sees `ns add`. The user's registry may name this very project. */
  namespaces(): Namespace[] {
    const { root } = this.host;
    return loadNamespaces(root).filter(({ kind, location }) => kind === "store" || location !== root);
  }

  /** Asks each at once, within its time. Those that fail are skipped, unless they were asked for by name. */
  async ask<Value>(
    { namespaces, isByName }: Selection,
    ask: (source: Source, namespace: Namespace, signal: AbortSignal) => Promise<Value>,
  ): Promise<{ answers: [Namespace, Value][]; skipped: SkippedNamespace[] }> {
    const open = namespaces.filter((namespace) => !obstacleOf(namespace));
    const replies = await fanOut(
      open,
      async (namespace, signal) => {
        const rest = isByName ? undefined : this.resting.get(namespace.name);
        if (rest && Date.now() < rest.until) throw rest.error;
        return ask(await this.sourceOf(namespace), namespace, signal);
      },
      { waitMs: (namespace) => this.waitMs(namespace, isByName) },
    );
    return {
      answers: replies.flatMap((reply) => (reply.isAnswered ? [[reply.item, reply.value] as [Namespace, Value]] : [])),
      skipped: [
        ...namespaces.flatMap((namespace) => obstacleOf(namespace) ?? []),
        ...replies.flatMap((reply) => (reply.isAnswered ? [] : this.skip(reply.item, reply.error))),
      ],
    };
  }

  /** Asks one by name. A fault of the question stays what it is, and any other becomes the namespace's. */
  async inside<Result>(namespace: Namespace, run: (source: Source) => Promise<Result>): Promise<Result> {
    let fault: WikiplaneError | undefined;
    const { answers, skipped } = await this.ask(
      { hasLocal: false, namespaces: [namespace], isByName: true },
      (source) =>
        run(source).catch((error: unknown) => {
          if (error instanceof WikiplaneError && !OWN_FAULTS.includes(error.code)) fault = error;
          throw error;
        }),
    );
    if (answers[0]) return answers[0][1];
    if (!fault) throw refusal(skipped[0] as SkippedNamespace);
    const message = fault.message.replace(/(?<=\s)(?=(?:file|dir|sym|api):\S)/g, qualified(namespace.name, ""));
    throw new WikiplaneError(fault.code, `In the namespace ${namespace.name}: ${message}`);
  }

  /** Runs a read on all the selected planes as one. If one fails on the way, it runs again without that one. */
  joined<Result>(
    selection: Selection,
    need: Need,
    run: (reader: Reader) => Promise<Result>,
  ): Promise<{ result: Result; skipped: SkippedNamespace[] }> {
    // Two such reads at once could each hold a plane that the other waits for.
    const answer = this.queue.then(async () => {
      // The time that a folder takes to build is not held against the servers.
      const onServers = new Stopwatch();
      const { answers, skipped } = await this.ask(selection, async (source, namespace, signal) => {
        const reader = source.readerFor(need);
        const waitMs = this.waitMs(namespace, selection.isByName);
        return (
          reader && {
            namespace,
            reader,
            held: await lease(reader, waitMs, signal, isServer(namespace) ? onServers : undefined),
          }
        );
      });
      const all = answers.flatMap(([, opened]) => opened ?? []);
      try {
        for (let opened = all; ; ) {
          if (selection.isByName && skipped[0]) throw refusal(skipped[0]);
          try {
            return { result: await this.runJoined(selection.hasLocal, opened, run), skipped };
          } catch (error) {
            const failed = opened.filter(({ held }) => held.failure);
            if (failed.length === 0) throw error;
            for (const {
              namespace,
              held: { failure },
            } of failed)
              skipped.push(
                failure?.wasHurried ? skipFor(namespace, failure.error) : this.skip(namespace, failure?.error),
              );
            opened = opened.filter((each) => !failed.includes(each));
          }
        }
      } finally {
        for (const { held } of all) held.release();
      }
    });
    this.queue = answer.catch(() => {});
    return answer;
  }

  /** It does not wait: a namespace that is still being indexed must not hold up an answer that skipped it. */
  close(): void {
    for (const source of this.sources.values()) source.then((each) => each.close()).catch(() => {});
  }

  private async runJoined<Result>(
    hasLocal: boolean,
    opened: { namespace: Namespace; reader: Reader; held: Lease }[],
    run: (reader: Reader) => Promise<Result>,
  ): Promise<Result> {
    const { host } = this;
    const members = opened.map(
      ({ namespace: { name, weight }, held }): Member => ({ name, weight, plane: held.plane }),
    );
    const foreign: Reader = {
      ...fixedReader(host, (read) => read(new JoinedPlane(members))),
      sharesOf: (paths) =>
        [...pathsByMember(paths)].flatMap(([name, own]) => {
          const member = opened.find(({ namespace }) => namespace.name === name);
          return byProject({ reader: member?.reader ?? host, context: member?.held, paths: own });
        }),
    };
    const withLocal: Reader = {
      ...foreign,
      local: host,
      get cacheFolder() {
        return host.cacheFolder;
      },
      read: (read, options) =>
        host.read((context) => {
          const local = { name: undefined, weight: 1, plane: context.plane };
          return read({ ...context, plane: new JoinedPlane([local, ...members]) });
        }, options),
    };
    const result = await run(hasLocal ? withLocal : foreign);
    return qualify(result, (name, path) =>
      opened.find(({ namespace }) => namespace.name === name)?.reader.originOf?.(path),
    );
  }

  private sourceOf(namespace: Namespace): Promise<Source> {
    const key = [namespace.name, namespace.kind, namespace.location, namespace.variable].join("\0");
    const source = this.sources.get(key) ?? openSource(this.host, namespace);
    this.sources.set(key, source);
    source.catch(() => this.sources.delete(key));
    return source;
  }

  private waitMs(namespace: Namespace, isByName: boolean): number {
    const config = this.host.config();
    if (isServer(namespace)) return isByName ? byNameWaitMs(config) : config.namespaceWaitSeconds * 1000;
    return isByName ? Number.POSITIVE_INFINITY : config.writerWaitSeconds * 1000;
  }

  private skip(namespace: Namespace, error: unknown): SkippedNamespace {
    const isNew = this.resting.get(namespace.name)?.error !== error;
    if (isLate(error) && isNew) this.resting.set(namespace.name, { until: Date.now() + REST_MS, error });
    return skipFor(namespace, error);
  }
}

/** A namespace that is given by a pattern holds a project in each top folder. */
function byProject(share: Share): Share[] {
  const byFolder = groupBy([...share.paths], ([own]) => own.slice(0, own.indexOf("/") + 1));
  const projects = [...byFolder].flatMap(([folder, paths]) => {
    const context = share.context?.projectAt?.(folder);
    const inside = new Map(paths.map(([own, given]) => [own.slice(folder.length), given]));
    return context ? { ...share, context, paths: inside } : [];
  });
  return projects.length > 0 ? projects : [share];
}

function isServer({ kind }: Namespace): boolean {
  return kind === "url" || kind === "database";
}

export function refusal({ name, reason, detail, hint }: SkippedNamespace): WikiplaneError {
  const code = reason === "unreachable" ? "bad-source" : "bad-config";
  return new WikiplaneError(code, `The namespace ${name} cannot be read (${reason}). ${detail}`, hint);
}
