// Another A2A agent: its card, and one message at a time in whichever dialect it speaks.
import { randomUUID } from "node:crypto";
import { isRecord } from "../text/json.js";
import { recordOf } from "../text/loose.js";
import { type Connection, httpUrl } from "./connection.js";
import { type Fields, firstText, recordsOf, unexpected } from "./fields.js";
import { RemoteError } from "./remote-error.js";

export const CARD_ROUTE = "/.well-known/agent-card.json";

interface AgentReply {
  text: string;
  /** The data of the artifact that was asked for. */
  artifact: Fields | undefined;
}

export class A2aAgent {
  private readonly connection: Connection;
  private knownCard: Promise<Fields> | undefined;

  constructor(connection: Connection) {
    this.connection = connection;
  }

  async card(signal?: AbortSignal): Promise<Fields> {
    const { connection } = this;
    const url = connection.at(connection.path.endsWith(CARD_ROUTE) ? "" : CARD_ROUTE);
    this.knownCard = connection.json(url, { signal }).then((card) => {
      if (isRecord(card) && firstText(card.name, card.url)) return card;
      throw unexpected("an agent card");
    });
    return this.knownCard;
  }

  async send(data: Fields & { query: string }, artifactName: string, signal?: AbortSignal): Promise<AgentReply> {
    const card = (await this.knownCard?.catch(() => undefined)) ?? (await this.card(signal));
    const reply = recordOf(await this.post(card, data, signal));
    const task = recordOf(reply.task ?? reply);
    const status = recordOf(task.status);
    if (reply.error || /failed|cancell?ed|rejected/i.test(firstText(status.state, task.status) ?? ""))
      throw new RemoteError("refused", "The agent reported a failure.");
    const artifact = recordsOf(task.artifacts).find(({ name, artifactId }) => (name ?? artifactId) === artifactName);
    return {
      text: textIn(recordsOf(task.artifacts)) || textIn([recordOf(task.message ?? status.message)]),
      artifact: recordsOf(artifact?.parts)
        .map((part) => part.data)
        .find(isRecord),
    };
  }

  /** A card with a `url` takes the older dialect, which every llmwiki server speaks. */
  private post(card: Fields, data: Fields & { query: string }, signal: AbortSignal | undefined): Promise<unknown> {
    const rest = recordsOf(card.supportedInterfaces).find(({ protocolBinding }) => protocolBinding === "HTTP+JSON");
    const restUrl = firstText(rest?.url);
    if (firstText(card.url) || !restUrl)
      return this.connection.json(this.resolve(firstText(card.url) ?? "/message:send"), { body: { data }, signal });
    const message = { messageId: randomUUID(), role: "ROLE_USER", parts: [{ text: data.query }, { data }] };
    const url = this.resolve(restUrl.replace(/\/?(?:message:send)?$/, "/message:send"));
    return this.connection.json(url, { body: { message }, headers: { "a2a-version": "1.0" }, signal });
  }

  /** A server behind a proxy does not know the path that it is mounted at, so its own paths go below that. */
  private resolve(written: string): URL {
    const mount = this.connection.path.replace(CARD_ROUTE, "");
    const isBelow = /^\/(?!\/)/.test(written) && !written.startsWith(`${mount}/`);
    const url = httpUrl(isBelow ? mount + written : written, new URL(`${this.connection.base.origin}${mount}/`));
    if (!url) throw unexpected("an agent card with an http or https URL");
    return url;
  }
}

function textIn(holders: Fields[]): string {
  return holders.flatMap(({ parts }) => recordsOf(parts).flatMap(({ text }) => firstText(text) ?? [])).join("\n");
}
