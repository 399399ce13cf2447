import { FolderOpen, Search, SearchX } from "lucide-react";
import { type KeyboardEvent, useEffect, useRef, useState } from "react";
import { navigate } from "wouter/use-browser-location";
import type { LiveSearch } from "../../../src/model/views.js";
import { type Result, useCall } from "../api.js";
import { Choices } from "../parts/choices.js";
import { counted } from "../parts/labels.js";
import { Empty, Failure, Loading, Message, Notice, useTitle } from "../parts/states.js";
import { setParameters, useParameters } from "../routes.js";
import "../styles/search.css";
import { hrefsOf, Results } from "./results.js";
import { useQuestion } from "./use-question.js";

const PAGE_SIZE = 12;
const MAX_ROWS = 200;
const KINDS = [
  ["", "All"],
  ["module", "Code"],
  ["document", "Docs"],
  ["api", "APIs"],
  ["symbol", "Symbols"],
  ["config", "Config"],
] as const;

export function focusSearch(): void {
  const box = document.querySelector<HTMLInputElement>("#search-box");
  if (!box) return navigate("/");
  box.focus();
  box.select();
}

export function SearchView() {
  const parameters = useParameters();
  const optional = (name: string): string | undefined => parameters.get(name) ?? undefined;
  const { question, kept, type, keep } = useQuestion();
  const hasQuestion = question.trim() !== "";
  const topK = Math.min(MAX_ROWS, Math.max(PAGE_SIZE, Number.parseInt(parameters.get("rows") ?? "", 10) || 0));
  const filters = { category: optional("kind"), language: optional("language"), pathPrefix: optional("path") };
  const literal = parameters.has("exact");
  // An exact search may read every file, which is too much to do for each key.
  const asked = literal ? kept : question;
  const input = { question: asked, topK, ...filters, literal, namespace: optional("ns") };
  const search = useCall("search", input, { enabled: asked.trim() !== "", keepsPrevious: true });
  const isSettled = asked === question && !search.isPlaceholderData && !search.isLoading;
  const project = useCall("project", {});
  const found = hasQuestion && !search.error ? search.data : undefined;
  const hrefs = found ? hrefsOf(found) : [];
  const [chosen, setChosen] = useState(0);
  const active = Math.min(chosen, hrefs.length - 1);
  const box = useRef<HTMLInputElement>(null);
  useTitle(kept.trim() || "Search");
  useEffect(() => box.current?.focus({ preventScroll: true }), []);

  // Enter may be pressed before the results of the last keystroke have come.
  const [isOpening, setIsOpening] = useState(false);
  useEffect(() => {
    if (!isOpening || !isSettled) return;
    setIsOpening(false);
    keep();
    if (hrefs[active]) navigate(hrefs[active]);
  });

  const change = (changes: Record<string, string>): void => {
    setChosen(0);
    setParameters({ ...changes, rows: "" });
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.nativeEvent.isComposing) return;
    if (step && hrefs.length > 0) {
      const next = (active + step + hrefs.length) % hrefs.length;
      setChosen(next);
      document.getElementById(`result-${next}`)?.scrollIntoView({ block: "nearest" });
    } else if (event.key === "Enter") setIsOpening(hasQuestion);
    else return;
    event.preventDefault();
  };

  return (
    <div className="search">
      <h1 className="unseen">Search</h1>
      <search>
        <label className="search-box">
          <Search />
          <input
            ref={box}
            id="search-box"
            role="combobox"
            aria-label="Search"
            aria-controls="results"
            aria-expanded={hrefs.length > 0}
            aria-activedescendant={hrefs.length > 0 ? `result-${active}` : undefined}
            placeholder="Search code, docs and APIs"
            autoComplete="off"
            spellCheck={false}
            value={question}
            onChange={({ target }) => {
              setChosen(0);
              setIsOpening(false);
              type(target.value);
            }}
            onBlur={keep}
            onKeyDown={onKeyDown}
          />
          <kbd>/</kbd>
        </label>
        <Filters parameters={parameters} project={project.data} onChange={change} />
      </search>
      <Failure error={hasQuestion ? search.error : project.error} />
      {found && <Summary found={found} />}
      {found && <Results found={found} active={active} isSettled={isSettled} />}
      {found?.rows.length === topK && topK < MAX_ROWS && (
        <button type="button" className="more" onClick={() => setParameters({ rows: String(topK * 3) })}>
          Show more
        </button>
      )}
      {project.isPending && <Loading>Bringing the index up to date…</Loading>}
      {!hasQuestion && project.data && <Welcome project={project.data} />}
    </div>
  );
}

interface FilterProps {
  parameters: URLSearchParams;
  project: Result<"project"> | undefined;
  onChange(changes: Record<string, string>): void;
}

function Filters({ parameters, project, onChange }: FilterProps) {
  const field = (name: string) => ({
    value: parameters.get(name) ?? "",
    onChange: ({ target }: { target: { value: string } }) => onChange({ [name]: target.value }),
  });
  return (
    <div className="filters">
      <Choices label="Kind" options={KINDS} value={field("kind").value} onChange={(kind) => onChange({ kind })} />
      {!!project?.namespaces.length && (
        <select aria-label="Namespace" {...field("ns")}>
          <option value="">Everywhere</option>
          <option value="local">{project.name}</option>
          {project.namespaces.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      )}
      <select aria-label="Language" {...field("language")}>
        <option value="">Any language</option>
        {project?.languages.map((language) => (
          <option key={language}>{language}</option>
        ))}
      </select>
      <input aria-label="Path" placeholder="Path, as in src/" spellCheck={false} {...field("path")} />
      <label className="check">
        <input
          type="checkbox"
          checked={parameters.has("exact")}
          onChange={({ target }) => onChange({ exact: target.checked ? "1" : "" })}
        />
        Exact text
      </label>
    </div>
  );
}

function Summary({ found: { rows, definitions, warnings } }: { found: LiveSearch }) {
  const [first] = rows;
  const count = rows.length + definitions.length;
  return (
    <div role="status">
      {warnings.map((warning) => (
        <Notice key={warning} tone="warning">
          <Message text={warning} />
        </Notice>
      ))}
      {count === 0 ? (
        <Empty icon={SearchX} title="Nothing matches">
          <p>Try other words, or clear a filter. Health lists the files that are not indexed.</p>
        </Empty>
      ) : (
        <p className="tally">
          {counted(count, "result")}
          {first?.misspelt && ` · no file holds “${first.misspelt.join(" ")}”, so the nearest spelling was searched`}
          {first?.guess && definitions.length === 0 && " · nothing matches well, and these are only the nearest"}
        </p>
      )}
    </div>
  );
}

function Welcome({ project: { name, fileCount, symbolCount } }: { project: Result<"project"> }) {
  if (fileCount === 0) {
    return (
      <Empty icon={FolderOpen} title="This project has no files yet">
        <p>
          Add code or Markdown to the folder, bring a document in with <code>wikiplane ingest</code>, or open another
          project with <code>wikiplane ui --root</code>.
        </p>
      </Empty>
    );
  }
  return (
    <Empty icon={Search} title={`Search ${name}`}>
      <p>
        Type a name, a few words or a whole question. The index holds {counted(fileCount, "file")}
        {symbolCount > 0 && ` and ${counted(symbolCount, "symbol")}`}, and follows every edit.
      </p>
      <p className="keys">
        <kbd>↑</kbd> <kbd>↓</kbd> move <kbd>Enter</kbd> open <kbd>Esc</kbd> leave the box <kbd>?</kbd> all shortcuts
      </p>
    </Empty>
  );
}
