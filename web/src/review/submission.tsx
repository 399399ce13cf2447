import { useMutation, useQueryClient } from "@tanstack/react-query";
import { Check, Pencil, X } from "lucide-react";
import { type MouseEvent, useEffect, useRef, useState } from "react";
import type { ReviewDetail, ReviewItem } from "../../../src/model/notes.js";
import { call, type Result, useAccess, useCall } from "../api.js";
import { Markdown } from "../markdown/markdown.js";
import { Choices } from "../parts/choices.js";
import { Badge, When } from "../parts/labels.js";
import { Failure, Loaded, Message, Notice } from "../parts/states.js";
import { type Cited, CitedLines } from "../read/cited-lines.js";
import { KeptStore, useStore } from "../store.js";
import { countChanges, Diff } from "./diff.js";
import { Evidence, Reasons } from "./grounds.js";

type Form = "unified" | "split" | "preview";

/** By the submission's id, so that a look at another page or a reload loses no edit. */
const edits = new KeptStore<Record<string, string | undefined>>("edits", {}, "sessionStorage");
const preferredForm = new KeptStore<Form>("diff", "unified");

interface Props {
  id: string;
  onDecided(item: ReviewItem): void;
}

export function Submission({ id, onDecided }: Props) {
  const query = useCall("submission", { id });
  return <Loaded query={query}>{(detail) => <Detail detail={detail} onDecided={onDecided} />}</Loaded>;
}

function Detail({ detail, onDecided }: { detail: Result<"submission"> } & Pick<Props, "onDecided">) {
  const { id, title, kind, by, status, created_at, obstacle, draft, version } = detail;
  const hasAccess = useAccess();
  const client = useQueryClient();
  const edited = useStore(edits)[id];
  const setEdited = (text: string | undefined): void => edits.set({ ...edits.get(), [id]: text });
  const decision = useMutation({
    mutationFn: (verb: "approve" | "reject") =>
      verb === "approve" ? call(verb, { id, version, text: edited }) : call(verb, { id }),
    onSuccess() {
      setEdited(undefined);
      client.setQueriesData<ReviewItem[]>({ queryKey: ["queue"] }, (items) => items?.filter((each) => each.id !== id));
    },
    onSettled(_, error) {
      // An approved page leaves no record to ask for again.
      void client.invalidateQueries({ predicate: ({ queryKey }) => !!error || queryKey[0] !== "submission" });
    },
  });
  const decide = (verb: "approve" | "reject", { detail: clicks }: MouseEvent): void => {
    // The second half of a double click lands on the next item, which nobody has read.
    if (clicks > 1) return;
    // Unlike the callbacks above, this one is dropped if the reviewer has gone elsewhere.
    decision.mutate(verb, { onSuccess: ([item]) => item && onDecided(item) });
  };
  const isLocked = !hasAccess || decision.isPending;
  const isPending = status === "pending";
  return (
    <>
      <header className="submission-head">
        <div>
          <h2>{title}</h2>
          <p className="quiet">
            <Badge tone={isPending ? "info" : status === "approved" ? "good" : "error"}>
              {isPending ? "waiting" : status}
            </Badge>{" "}
            A {kind} by {by} · <When time={created_at} />
          </p>
        </div>
        {isPending && (
          <div className="row">
            <button type="button" className="danger" disabled={isLocked} onClick={(event) => decide("reject", event)}>
              <X /> Reject
            </button>
            {draft !== undefined && (
              <button
                type="button"
                disabled={isLocked}
                onClick={() => setEdited(edited === undefined ? draft : undefined)}
              >
                <Pencil /> {edited === undefined ? "Edit" : "Discard the edit"}
              </button>
            )}
            <button
              type="button"
              className="primary"
              disabled={isLocked || (!!obstacle && edited === undefined)}
              onClick={(event) => decide("approve", event)}
            >
              <Check /> {edited === undefined ? "Approve" : "Approve the edit"}
            </button>
          </div>
        )}
      </header>
      {isPending && (
        <div className="notices">
          <Failure error={decision.error} />
          {hasAccess === false && (
            <Notice tone="warning">
              <Message text="This tab may only read. To decide, open the link that `wikiplane ui` printed." />
            </Notice>
          )}
          {obstacle && (
            <Notice tone="error">
              <b>This cannot be approved as it is.</b> <Message text={obstacle} />
            </Notice>
          )}
          <Reasons detail={detail} />
        </div>
      )}
      <Change detail={detail} edited={isPending ? edited : undefined} onEdit={setEdited} />
      <Evidence detail={detail} />
    </>
  );
}

function Change({ detail, edited, onEdit }: { detail: ReviewDetail; edited?: string; onEdit(text: string): void }) {
  const { path, diff, draft } = detail;
  const text = edited ?? draft;
  const preferred = useStore(preferredForm);
  const [isPreview, setIsPreview] = useState(false);
  const [cited, setCited] = useState<Cited>();
  const isEditing = edited !== undefined;
  const editor = useRef<HTMLTextAreaElement>(null);
  useEffect(() => void (isEditing && editor.current?.focus()), [isEditing]);
  const forms: [Form, string][] = isEditing
    ? [[preferred, "Write"]]
    : [
        ["unified", "Unified"],
        ["split", "Split"],
      ];
  if (text !== undefined) forms.push(["preview", "Preview"]);
  const show = (form: Form): void => {
    setIsPreview(form === "preview");
    if (form !== "preview") preferredForm.set(form);
  };
  const { added, removed } = countChanges(diff);
  return (
    <section className="card change" aria-label="The change">
      <div className="card-head">
        <code>{path}</code>
        {!isEditing && (
          <span className="changes">
            <b className="good">+{added}</b> <b className="error">−{removed}</b>
          </span>
        )}
        <Choices label="Form" options={forms} value={isPreview ? "preview" : preferred} onChange={show} />
      </div>
      {isPreview && text !== undefined ? (
        <Markdown
          text={text.replace(/^---\n[\s\S]*?\n---\n/, "")}
          path={path}
          onCite={(label, mark) => setCited({ label, mark })}
        />
      ) : isEditing ? (
        <textarea
          ref={editor}
          aria-label="The page's text"
          value={edited}
          onChange={({ target }) => onEdit(target.value)}
        />
      ) : diff === "" ? (
        <p className="quiet">The file already holds this.</p>
      ) : (
        <Diff patch={diff} isSplit={preferred === "split"} />
      )}
      {cited && isPreview && <CitedLines from="dir:." cited={cited} onClose={() => setCited(undefined)} />}
    </section>
  );
}
