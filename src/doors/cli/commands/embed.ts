import { WikiplaneError } from "../../../model/errors.js";
import { type EmbedResult, embed, removeEmbeddings } from "../../../operations/vectors/embed.js";
import { plural } from "../../../text/lines.js";
import { type Command, JSON_FLAG, QUIET_FLAG } from "../command.js";
import { progressOf } from "./long-runs.js";
import { withWorkspace } from "./with-workspace.js";

export const embedCommand: Command = {
  arguments: "",
  about:
    "Embed the passages that have no vector yet, so that query and context also match by meaning.\n" +
    "It can be stopped and run again. Text leaves this machine only if you name a provider that is elsewhere.",
  flags: {
    provider: {
      value: "name",
      choices: ["local", "ollama", "openai", "voyage"],
      help: "local (the default), ollama, openai or voyage; kept for this project",
    },
    model: { value: "name", help: "The provider's model; for local, a Hugging Face name or ./folder" },
    url: { value: "url", help: "The endpoint's base, for any server that speaks OpenAI's protocol" },
    category: {
      value: "name",
      repeats: true,
      help: "Only module, document, config, api or schema pages, or all; kept too",
    },
    "batch-size": { value: "count", help: "Passages in each request (64)" },
    "dry-run": { help: "Say how much would be sent, and where" },
    force: { help: "Embed everything again" },
    prune: { help: "Also delete the vectors of other models, and of text that is gone" },
    remove: { help: "Delete the vectors, and go back to ranking by words" },
    ...QUIET_FLAG,
    ...JSON_FLAG,
  },
  examples: ["embed", "embed --provider ollama", "embed --provider openai --category document --dry-run"],
  async run(args, options) {
    const say = (text: string): string => (args.has("quiet") ? "" : text);
    if (args.has("remove")) {
      const other = ["provider", "model", "url", "category", "dry-run", "force", "prune"].find((flag) =>
        args.has(flag),
      );
      if (other) throw new WikiplaneError("usage", `--remove deletes all vectors, and takes no --${other}.`);
      const removed = await withWorkspace(options, removeEmbeddings, undefined);
      return args.present({ removed }, () => say(removed ? "Deleted the vectors." : "There were no vectors."));
    }
    const result = await withWorkspace(options, embed, {
      provider: args.text("provider"),
      model: args.text("model"),
      url: args.text("url"),
      categories: args.list("category"),
      batchSize: args.number("batch-size"),
      dryRun: args.has("dry-run"),
      force: args.has("force"),
      prune: args.has("prune"),
      onProgress: progressOf(options, ({ done, total }) => `Embedded ${done} of ${plural(total, "file")}.`),
    });
    return args.present(result, () => say(render(result)));
  },
};

function render({ model, url, files, passages, embedded, tokens, pruned, dry_run }: EmbedResult): string {
  const place = `${model} ${url ? `at ${url}` : "on this machine"}`;
  const whole = `${plural(passages, "passage")} in ${plural(files, "file")}`;
  const work =
    embedded === 0
      ? `Nothing to embed: ${whole}, with ${place}.`
      : `${dry_run ? "Would embed" : "Embedded"} ${embedded} of ${whole} (about ${plural(tokens, "token")}) with ${place}.`;
  return pruned > 0 ? `${work} Deleted ${plural(pruned, "unused vector")}.` : work;
}
