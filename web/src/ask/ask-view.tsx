import { ArrowUp, MessageSquare, Square, SquarePen } from "lucide-react";
import { type KeyboardEvent, memo, useEffect, useRef, useState } from "react";
import type { Citation } from "../../../src/remote/agent-result.js";
import { type Result, useCall } from "../api.js";
import { Markdown } from "../markdown/markdown.js";
import { Unlocked } from "../parts/locked.js";
import { Empty, Loaded, Loading, Message, Notice, useTitle } from "../parts/states.js";
import { useStore } from "../store.js";
import { AnswerView } from "./answer.js";
import { choice, choose, connectionTo } from "./choice.js";
import { type Conversation, conversationOf, type Turn } from "./conversation.js";
import { Setup } from "./setup.js";

export default function AskView() {
  const project = useCall("project", {});
  useTitle("Ask");
  return (
    <Unlocked>
      <Loaded query={project}>{(data) => <Ask project={data} />}</Loaded>
    </Unlocked>
  );
}

function Ask({ project }: { project: Result<"project"> }) {
  const conversation = conversationOf(project.key);
  const turns = useStore(conversation.turns);
  const running = useStore(conversation.running);
  const lastId = turns.at(-1)?.id;
  useEffect(() => void (lastId && document.getElementById(lastId)?.scrollIntoView()), [lastId]);
  return (
    <div className="ask">
      <h1 className="unseen">Ask</h1>
      <div className="talk">
        <div className="turns" role="log" aria-label="Conversation" aria-busy={!!running}>
          {turns.length === 0 && (
            <Empty icon={MessageSquare} title={`Ask about ${project.name}`}>
              <p>Every answer cites the lines that it rests on, and shows how they were found.</p>
            </Empty>
          )}
          {turns.map((turn) => (
            <TurnView key={turn.id} turn={turn} isRunning={turn.id === running?.id} />
          ))}
        </div>
        <Composer conversation={conversation} hasTurns={turns.length > 0} />
      </div>
      <details className="setup" open={matchMedia("(width >= 1100px)").matches}>
        <summary>Sources and bridges</summary>
        <Setup project={project} />
      </details>
    </div>
  );
}

const TurnView = memo(({ turn, isRunning }: { turn: Turn; isRunning: boolean }) => (
  <section id={turn.id} className="turn">
    <h2>{turn.question}</h2>
    {isRunning && turn.answer.answer === "" && <Loading>Gathering evidence…</Loading>}
    <AnswerView
      answer={turn.answer}
      isRunning={isRunning}
      more={(citation) => <WholePage key={citation.id} citation={citation} bridgeId={turn.bridgeId} />}
    />
    {!turn.isWhole && !isRunning && (
      <Notice tone={turn.problem ? "error" : "info"}>
        <Message text={turn.problem ?? "This answer was stopped before its end."} />
      </Notice>
    )}
  </section>
));

function WholePage({ citation, bridgeId }: { citation: Citation; bridgeId: string | undefined }) {
  const [isWanted, setIsWanted] = useState(false);
  const input = { sourceId: citation.connectionId, pageId: citation.pageId, bridge: connectionTo(bridgeId) };
  const page = useCall("sourcePage", input, { enabled: isWanted });
  return (
    <div className="whole-page">
      {isWanted ? (
        <Loaded query={page}>{(text) => <Markdown text={text} />}</Loaded>
      ) : (
        <button type="button" onClick={() => setIsWanted(true)}>
          Show the whole page
        </button>
      )}
    </div>
  );
}

function Composer({ conversation, hasTurns }: { conversation: Conversation; hasTurns: boolean }) {
  const { usesModel, usesProject, sendsSources, bridgeId } = useStore(choice);
  const running = useStore(conversation.running);
  const hasModel = !!useCall("model", {}).data?.name || !!bridgeId;
  const question = useStore(conversation.draft);
  const box = useRef<HTMLTextAreaElement>(null);
  useEffect(() => box.current?.focus({ preventScroll: true }), []);

  const submit = (): void => {
    if (running || question.trim() === "") return;
    const connection = connectionTo(bridgeId);
    const bridge = connection && { ...connection, getsSources: sendsSources };
    void conversation.ask({ question: question.trim(), usesModel, usesProject, bridge }, bridgeId);
    conversation.draft.set("");
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    submit();
  };
  return (
    <div className="composer">
      <div className="card">
        <textarea
          ref={box}
          aria-label="Question"
          placeholder={hasTurns ? "Ask another question" : "Ask a question"}
          rows={1}
          value={question}
          onChange={({ target }) => conversation.draft.set(target.value)}
          onKeyDown={onKeyDown}
        />
        <div className="row">
          <label className="check quiet">
            <input
              type="checkbox"
              checked={!usesModel || !hasModel}
              disabled={!hasModel}
              onChange={({ target }) => choose({ usesModel: !target.checked })}
            />
            Evidence only
          </label>
          <button type="button" className="plain end" disabled={!hasTurns} onClick={() => conversation.clear()}>
            <SquarePen /> New conversation
          </button>
          <button type="button" className="primary" onClick={running?.stop ?? submit}>
            {running ? <Square /> : <ArrowUp />} {running ? "Stop" : "Ask"}
          </button>
        </div>
      </div>
    </div>
  );
}
