import { Inbox } from "lucide-react";
import { type KeyboardEvent, useState } from "react";
import { Link } from "wouter";
import { navigate } from "wouter/use-browser-location";
import type { ReviewItem } from "../../../src/model/notes.js";
import { useCall } from "../api.js";
import { Choices } from "../parts/choices.js";
import { Badge } from "../parts/labels.js";
import { Empty, Loaded, Notice, useTitle } from "../parts/states.js";
import { reviewHref, setParameters, useParameters, useSubject } from "../routes.js";
import "../styles/review.css";
import { Submission } from "./submission.js";

const STATUSES = [
  ["", "Waiting"],
  ["approved", "Approved"],
  ["rejected", "Rejected"],
] as const;

export default function ReviewView() {
  const status = useParameters().get("status") ?? "";
  const queue = useCall("queue", { status: status || "pending" });
  const items = queue.data ?? [];
  const id = useSubject() || items[0]?.id;
  const [decided, setDecided] = useState<ReviewItem & { shownOn: string | undefined }>();
  const hrefOf = (item: ReviewItem | undefined): string =>
    (item ? reviewHref(item.id) : "/review") + (status && `?status=${status}`);
  useTitle("Review");

  const at = items.findIndex((item) => item.id === id);
  const goOn = (item: ReviewItem): void => {
    const next = items[at + 1] ?? items[at - 1];
    setDecided({ ...item, shownOn: next?.id });
    navigate(hrefOf(next), { replace: true });
  };
  const move = (event: KeyboardEvent<HTMLElement>): void => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const link = step && event.currentTarget.querySelectorAll("a")[at + step];
    if (!link) return;
    event.preventDefault();
    link.focus();
    link.click();
  };
  const changeStatus = (chosen: string): void => {
    navigate("/review", { replace: true });
    setParameters({ status: chosen });
  };
  return (
    <div className="review">
      <div className="queue">
        <h1 className="unseen">Review</h1>
        <Choices label="Status" options={STATUSES} value={status} onChange={changeStatus} />
        <nav aria-label="Queue" onKeyDown={move}>
          {items.map((item) => (
            <Link key={item.id} href={hrefOf(item)} aria-current={item.id === id ? "true" : undefined}>
              <b>{item.title}</b>
              <small>
                <Badge>{item.kind}</Badge> by {item.by}
              </small>
            </Link>
          ))}
        </nav>
      </div>
      <div className="sheet">
        <div role="status" className="outcome">
          {decided && decided.shownOn === id && (
            <Notice tone="good">
              “{decided.title}” was {decided.status}.
            </Notice>
          )}
        </div>
        <Loaded query={queue}>
          {() =>
            id ? (
              <Submission key={id} id={id} onDecided={goOn} />
            ) : (
              <Empty icon={Inbox} title={status ? `Nothing has been ${status}` : "Nothing waits for review"}>
                <p>
                  Agents' notes and corrections come here, as do imported pages and those that{" "}
                  <code>wikiplane compile --review</code> holds back.
                </p>
              </Empty>
            )
          }
        </Loaded>
      </div>
    </div>
  );
}
