import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { Answer } from "../../../src/doors/ui/ask.js";
import { AnswerView } from "../ask/answer.js";
import { TextField, withFields } from "../parts/fields.js";
import { Failure, Loaded, Loading } from "../parts/states.js";
import { Advanced } from "./advanced.js";
import { type Settings as Saved, useBridge, useSave } from "./bridge-api.js";
import { RuntimeReadiness } from "./endpoints.js";
import { Sources } from "./sources.js";

interface Props {
  title: string;
  about: ReactNode;
  /** Whether this page is the bridge's own, and so is behind the bridge's token. */
  isBridge: boolean;
  tryQuestion(question: string): Promise<Answer>;
}

export function Settings({ title, about, isBridge, tryQuestion }: Props) {
  const settings = useBridge("/settings.json");
  const trial = useMutation({ mutationFn: tryQuestion });
  return (
    <div className="sheet settings">
      <header>
        <h1>{title}</h1>
        <p className="quiet">{about}</p>
      </header>
      <Loaded query={settings}>
        {(saved) => (
          <>
            <Step number={1} title="Connect a runtime">
              <Runtime saved={saved} />
            </Step>
            <Step number={2} title="Register sources">
              <p className="quiet">
                A source is a context server, such as one that <code>wikiplane serve --http</code> starts.
              </p>
              <Sources />
            </Step>
            <Step number={3} title="Verify with a trial question">
              <form className="trial" onSubmit={withFields(({ question = "" }) => trial.mutate(question))}>
                <TextField label="Question" name="question" required placeholder="Something that the sources know" />
                <button type="submit" className="primary" disabled={trial.isPending}>
                  Ask
                </button>
              </form>
              {trial.isPending && <Loading>Asking…</Loading>}
              <Failure error={trial.error} />
              {trial.data && <AnswerView answer={trial.data} />}
            </Step>
            <Advanced saved={saved} isBridge={isBridge} />
          </>
        )}
      </Loaded>
    </div>
  );
}

function Step({ number, title, children }: { number: number; title: string; children: ReactNode }) {
  return (
    <section className="card">
      <div className="card-head">
        <b className="count">{number}</b>
        <h2>{title}</h2>
      </div>
      <div className="step">{children}</div>
    </section>
  );
}

function Runtime({ saved: { runtimeConnection } }: { saved: Saved }) {
  const { baseUrl, model, apiKeyConfigured } = runtimeConnection;
  const [saves, setSaves] = useState(0);
  const save = useSave("/settings/config.json", () => setSaves((count) => count + 1));
  return (
    // A new key empties the fields, so that a saved key does not stay on the page.
    <form
      key={JSON.stringify([runtimeConnection, saves])}
      className="fields"
      aria-label="Runtime"
      onSubmit={withFields(({ apiKey, ...rest }) => save.mutate({ ...rest, ...(apiKey && { apiKey }) }))}
    >
      <p className="quiet wide">
        Any server that speaks OpenAI's chat protocol. With no model at all, answers are ranked evidence.
      </p>
      <TextField
        label="Base URL"
        name="baseUrl"
        type="url"
        required
        placeholder="http://127.0.0.1:11434/v1"
        defaultValue={baseUrl}
      />
      <TextField label="Model" name="model" required defaultValue={model} />
      <TextField
        label="API key"
        name="apiKey"
        type="password"
        placeholder={apiKeyConfigured ? "Saved, and never shown" : "If it needs one"}
      />
      <div className="row">
        <button type="submit" className="primary">
          Save and test
        </button>
        {baseUrl !== "" && (
          <>
            <button type="button" onClick={() => save.mutate({ baseUrl: "" })}>
              Disconnect
            </button>
            <RuntimeReadiness model={model} />
          </>
        )}
      </div>
      <Failure error={save.error} />
    </form>
  );
}
