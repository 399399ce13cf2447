import { ArrowUp, BookOpen, Waypoints } from "lucide-react";
import { Link } from "wouter";
import { folderOf } from "../../../src/model/paths.js";
import type { GraphNode, PageRef } from "../../../src/model/views.js";
import { useCall } from "../api.js";
import { Choices } from "../parts/choices.js";
import { CategoryIcon } from "../parts/labels.js";
import { Empty, Loaded, Message, useTitle } from "../parts/states.js";
import { graphHref, namespaceOf, pageHref, placeOf, setParameters, useParameters, useSubject } from "../routes.js";
import "../styles/graph.css";
import { Picture } from "./picture.js";

const MODES = [
  ["near", "Neighbours"],
  ["blast", "Blast radius"],
] as const;
const DEPTHS = ["1", "2", "3", "4"];

export default function GraphView() {
  const id = useSubject() || "dir:.";
  const parameters = useParameters();
  const depth = DEPTHS.find((each) => each === parameters.get("blast"));
  const query = useCall("graph", { id, ...(depth && { blast: true, depth: Number(depth) }) }, { keepsPrevious: true });
  const subject = query.data?.subject;
  const isFolder = subject?.category === "overview";
  const title = isFolder ? pathOf(subject).replace(/^\.$/, "Overview") : subject?.title;
  useTitle(title && `Graph of ${title}`);
  const hrefOf = (node: GraphNode): string =>
    node.id === subject?.id ? pageHref(node.id) : graphHref(node.id, depth !== undefined && !isFolder);

  return (
    <div className="graph">
      <header className="toolbar">
        {subject && <CategoryIcon category={subject.category} />}
        <h1>{title ?? "Graph"}</h1>
        {(depth || subject?.category === "symbol" || subject?.category === "module") && !isFolder && (
          <Choices
            label="What to draw"
            options={MODES}
            value={depth ? "blast" : "near"}
            onChange={(mode) => setParameters({ blast: mode === "blast" ? "2" : "" })}
          />
        )}
        {depth && !isFolder && (
          <select aria-label="Depth" value={depth} onChange={({ target }) => setParameters({ blast: target.value })}>
            {DEPTHS.map((each) => (
              <option key={each} value={each}>
                Depth {each}
              </option>
            ))}
          </select>
        )}
        <div className="row end">
          {subject && pathOf(subject) !== "." && (
            <Link
              className="button"
              href={graphHref(`${namespaceOf(subject.id)}dir:${folderOf(pathOf(subject)) || "."}`)}
            >
              <ArrowUp /> {isFolder ? "Parent folder" : "Its folder"}
            </Link>
          )}
          <Link className="button" href={pageHref(id)}>
            <BookOpen /> Open
          </Link>
        </div>
      </header>
      <Loaded query={query}>
        {(graph) => (
          <>
            {graph.nodes.length > (isFolder ? 0 : 1) ? (
              <Picture graph={graph} hrefOf={hrefOf} />
            ) : (
              <Empty icon={Waypoints} title={depth ? "Nothing depends on this" : "There is nothing to draw"}>
                <p>Imports, calls, links and mentions appear here as soon as a file holds them.</p>
              </Empty>
            )}
            <footer className="legend">
              <span>
                {isFolder
                  ? "Size is the number of files. Choose a node to go into it."
                  : "Arrows run from what uses to what is used. A dashed one is inferred."}
              </span>
              <span className="end">
                <Message text={graph.notes.join(" ")} />
              </span>
            </footer>
          </>
        )}
      </Loaded>
    </div>
  );
}

/** A folder may be called `C#`, so a name starts only at a `#` that no slash follows at once. */
function pathOf({ id, category }: PageRef): string {
  return ["symbol", "api", "schema"].includes(category) ? placeOf(id).replace(/#(?!\/).*/s, "") : placeOf(id);
}
