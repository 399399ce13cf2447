import { servedContext } from "../../../operations/bridge/one-server.js";
import { renderServedContext } from "../../text/served-context.js";
import type { Arguments } from "../command.js";

export async function printServedContext(args: Arguments, isJson: boolean): Promise<string> {
  const pack = await servedContext({ question: args.subject, url: args.text("url"), limit: args.number("limit") });
  return isJson ? JSON.stringify(pack.reply) : renderServedContext(pack);
}
