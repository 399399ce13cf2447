import { FileQuestion, PanelLeft } from "lucide-react";
import { useState } from "react";
import { Link, Redirect } from "wouter";
import { ApiError, useCall } from "../api.js";
import { Empty, Loaded, Message, useTitle } from "../parts/states.js";
import { namespaceOf, pageHref, placeOf, useSubject } from "../routes.js";
import "../styles/read.css";
import { Page } from "./page.js";
import { Tree } from "./tree.js";

export default function ReadView() {
  const id = useSubject();
  const project = useCall("project", {}, { enabled: id === "" });
  const page = useCall("page", { id }, { enabled: id !== "", keepsPrevious: true });
  const [treeShownFor, setTreeShownFor] = useState<string>();
  useTitle(page.data?.title);
  if (id === "") return <Loaded query={project}>{({ home }) => <Redirect to={pageHref(home)} replace />}</Loaded>;

  const isMissing = page.error instanceof ApiError && ["not-found", "ambiguous"].includes(page.error.code);
  const isTreeShown = treeShownFor === id;
  return (
    <div className={`read ${isTreeShown ? "with-tree" : ""}`}>
      <button
        type="button"
        className="tree-switch"
        aria-expanded={isTreeShown}
        onClick={() => setTreeShownFor(isTreeShown ? undefined : id)}
      >
        <PanelLeft /> Files
      </button>
      <Tree namespace={namespaceOf(page.data?.id ?? "")} current={page.data?.path ?? ""} />
      {isMissing ? (
        <Missing id={id} message={page.error?.message ?? ""} />
      ) : (
        <Loaded query={page}>
          {(view) => (
            <Page
              key={view.form === "code" ? namespaceOf(view.id) + view.path : view.id}
              page={view}
              isCurrent={!page.isPlaceholderData}
            />
          )}
        </Loaded>
      )}
    </div>
  );
}

/** The server lists the candidates of an ambiguous name on indented lines. */
function Missing({ id, message }: { id: string; message: string }) {
  const [cause = "", ...rest] = message.split("\n  ");
  return (
    <Empty icon={FileQuestion} title={rest.length > 0 ? "Which page do you mean?" : "No such page"}>
      <p>
        <Message text={cause} />
      </p>
      {rest.map((line) => (
        <p key={line}>{/^\w+:/.test(line) ? <Link href={pageHref(namespaceOf(id) + line)}>{line}</Link> : line}</p>
      ))}
      <Link className="button" href={`/?q=${encodeURIComponent(placeOf(id))}`}>
        Search for it
      </Link>
    </Empty>
  );
}
