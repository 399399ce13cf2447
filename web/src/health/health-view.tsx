import type { UseQueryResult } from "@tanstack/react-query";
import type { Report } from "../../../src/audit/findings.js";
import type { Status } from "../../../src/model/results.js";
import type { WikiStatus } from "../../../src/model/wiki.js";
import { useCall } from "../api.js";
import { Badge, counted, When } from "../parts/labels.js";
import { Loaded, Message, Notice, useTitle } from "../parts/states.js";
import { lineHref, pageHref } from "../routes.js";
import "../styles/health.css";
import { type Item, Items, Panel } from "./panel.js";
import { Trend } from "./trend.js";

const SKIPPED: Record<string, string> = {
  binary: "Not text.",
  "too-large": 'Larger than "maxFileKb" in the settings file allows.',
  unreadable: "It could not be read.",
  secret: "It may hold a secret.",
  symlink: "A symbolic link.",
  lockfile: "A lock file.",
  minified: "Minified.",
  "nested-repository": "Another repository.",
};

export default function HealthView() {
  const status = useCall("status", {});
  const doctor = useCall("doctor", {});
  const hasWiki = !!status.data?.wiki;
  const lint = useCall("lint", {}, { enabled: hasWiki });
  const history = useCall("evalHistory", {}, { enabled: hasWiki });
  useTitle("Health");
  return (
    <div className="sheet health">
      <h1>Health</h1>
      <Loaded query={status}>
        {(data) => (
          <>
            <Figures status={data} />
            {data.wiki && (
              <>
                <StalePages wiki={data.wiki} />
                <Findings title="Lint" query={lint} noun="page" none="There are no compiled pages to check." />
                <Panel title="Eval trend">
                  <Loaded query={history}>{(reports) => <Trend reports={reports} />}</Loaded>
                </Panel>
              </>
            )}
            <Findings
              title="Doctor"
              query={doctor}
              noun="rule file"
              none="There are no rule files, such as `AGENTS.md`, to check."
            />
            <Gaps status={data} />
          </>
        )}
      </Loaded>
    </div>
  );
}

function Figures({ status: { stats, stale_sources, languages, namespaces = {}, skipped = [] } }: { status: Status }) {
  const figures = { Files: stats.sources, Symbols: stats.symbols, Edges: stats.edges, Tokens: stats.total_tokens };
  const names = Object.keys(languages).map((name) => (languages[name] === "text" ? `${name} (as text)` : name));
  const state =
    stale_sources > 0 ? (
      <Badge tone="warning">{counted(stale_sources, "file")} behind</Badge>
    ) : (
      <Badge tone="good">up to date</Badge>
    );
  return (
    <Panel title="Index" note={state}>
      <dl className="figures">
        {Object.entries({ ...figures, ...(stats.embeddings > 0 && { Vectors: stats.embeddings }) }).map(
          ([name, count]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{count.toLocaleString("en")}</dd>
            </div>
          ),
        )}
      </dl>
      {stats.sources === 0 && <p>There are no files yet. Whatever is added to the folder is indexed at once.</p>}
      {names.length > 0 && <p>Languages: {names.join(", ")}</p>}
      {Object.keys(namespaces).length > 0 && <p>Namespaces: {Object.keys(namespaces).join(", ")}</p>}
      {skipped.map(({ name, detail, hint }) => (
        <Notice key={name} tone="warning">
          <Message text={`${name} cannot be read: ${detail} ${hint}`} />
        </Notice>
      ))}
    </Panel>
  );
}

function StalePages({ wiki }: { wiki: WikiStatus }) {
  const page =
    (label: string, message: string) =>
    (name: string): Item => {
      const href = pageHref(name.includes("/") ? name : `concepts/${name}`);
      return { tone: "warning", label, place: name, href, message };
    };
  const items = [
    ...wiki.stalePages.map(page("stale", "A source has changed since it was compiled.")),
    ...wiki.orphanedPages.map(page("orphaned", "Its sources are gone.")),
    ...wiki.pendingChanges.map(({ file, status }): Item => {
      return { tone: "info", label: `${status} source`, place: file, message: "`wikiplane compile` takes it in." };
    }),
  ];
  const unlisted = wiki.staleCount + wiki.orphanedCount + wiki.pendingChangesCount - items.length;
  const note = wiki.lastCompiledAt && (
    <>
      {counted(wiki.pages.total, "page")}, compiled <When time={wiki.lastCompiledAt} />
    </>
  );
  return (
    <Panel title="Stale pages" count={wiki.staleCount + wiki.orphanedCount} note={note}>
      {wiki.warnings?.map(({ message }) => (
        <Notice key={message} tone="warning">
          <Message text={message} />
        </Notice>
      ))}
      <Items items={items} none="Every page matches its sources." />
      {unlisted > 0 && <p>And {unlisted} more.</p>}
    </Panel>
  );
}

function Findings({
  title,
  query,
  noun,
  none,
}: {
  title: string;
  query: UseQueryResult<Report>;
  noun: string;
  none: string;
}) {
  const note = query.data && `${counted(query.data.files.length, noun)} checked`;
  const order = ["error", "warning", "info"];
  return (
    <Panel title={title} count={query.data?.findings.length} note={note}>
      <Loaded query={query}>
        {({ files, findings }) => (
          <Items
            none={files.length === 0 ? none : "Nothing is wrong."}
            items={findings
              .toSorted((a, b) => order.indexOf(a.severity) - order.indexOf(b.severity))
              .map(({ type, severity, ruleFile, line, message, suggestion }) => ({
                tone: severity,
                label: type,
                place: `${ruleFile}:${line}`,
                href: `${lineHref(`file:${ruleFile}`, line)}&source=1`,
                message: suggestion === undefined ? message : `${message} Suggested: \`${suggestion}\``,
              }))}
          />
        )}
      </Loaded>
    </Panel>
  );
}

function Gaps({ status: { warnings, partial_files, skipped_files } }: { status: Status }) {
  const partial = [
    ...warnings.map(({ path, line, message }): Item => {
      return { tone: "warning", place: `${path}:${line}`, href: `${lineHref(`file:${path}`, line)}&source=1`, message };
    }),
    ...partial_files.map(({ path, reason }): Item => {
      return {
        tone: "info",
        place: path,
        href: pageHref(`file:${path}`),
        message: `Symbols may be missing: ${reason}.`,
      };
    }),
  ];
  // Pictures and lock files are skipped as a matter of course, and would bury the rest.
  const isUsual = (reason: string): number => Number(reason === "binary" || reason === "lockfile");
  const skipped = skipped_files
    .toSorted((a, b) => isUsual(a.reason) - isUsual(b.reason))
    .map(({ path, reason }): Item => ({ tone: "info", place: path, message: SKIPPED[reason] ?? "" }));
  return (
    <>
      <Panel title="Read in part" count={partial.length}>
        <Items items={partial} none="Every indexed file was read whole." />
      </Panel>
      <Panel title="Skipped files" count={skipped.length}>
        <Items items={skipped} none="No file was skipped." />
      </Panel>
    </>
  );
}
