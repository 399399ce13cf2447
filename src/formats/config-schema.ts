// The JSON Schemas of the two configs. Keys, defaults and bounds come from the readers; only the words are added
// here, so that no command pays for them. A reader forgives more (other letter case, numbers in quotes) than this.
import { NAMESPACE_KINDS, type NamespaceKind } from "../model/namespaces.js";
import { PERMISSIONS, type Surface } from "../model/workflows.js";
import { defaultConfig, LIMITS, type Limit, type ProjectKey, type UserKey } from "../project/config.js";
import { HOLD_MODES, readWikiSettings, type WikiSettings } from "./wiki-settings.js";

interface Schema {
  description: string;
  type?: string;
  [keyword: string]: unknown;
}
interface ObjectSchema extends Schema {
  properties: Record<string, Schema>;
}

const DRAFT = "http://json-schema.org/draft-07/schema#";
const config = defaultConfig("");
const wiki = readWikiSettings([]);

const LIMIT_MEANINGS: Record<Limit, string> = {
  maxFileKb: "A larger code or text file is skipped",
  maxSpecKb: "A larger OpenAPI file is skipped",
  maxSourceKb: "`ingest` refuses a larger document",
  fetchTimeoutSeconds: "How long `ingest` waits for a URL",
  convertTimeoutSeconds: "How long `ingest` may take to turn one document into text",
  maxFiles: "A project with more files is refused",
  maxHeldDeclarations: "How many declarations a build holds in memory while it links, before it lets them go",
  maxQuestionKb: "A longer question is refused",
  parseTimeoutSeconds: "A file that takes longer to parse is indexed as text",
  writerWaitSeconds: "How long a read waits for another process's update before it answers, marked as lagging",
  namespaceWaitSeconds: "How long a read waits for a server or a database before it skips that namespace",
};

const NAMESPACE_MEANINGS: Record<NamespaceKind, string> = {
  path: "Another project's folder",
  store: "A folder that holds an index, without its files",
  vault: "An Obsidian vault's folder",
  url: "A running context server",
  database: "A published plane, or a glob of them",
};

const namespace = {
  ...object("Exactly one of the first five keys says what it reads", {
    ...Object.fromEntries(NAMESPACE_KINDS.map((kind) => [kind, text(NAMESPACE_MEANINGS[kind])])),
    credentials_env: text("The environment variable that holds its token or connection string"),
    description: text("What it holds"),
    weight: share("What its scores are multiplied by", 1),
    backend: text("WikiToolkit's key. An entry that says `arangodb` is skipped"),
  }),
  oneOf: NAMESPACE_KINDS.map((kind) => ({ required: [kind] })),
};

export const PROJECT_SCHEMA = file("A project's .wikiplane/config.json", {
  name: text("The project's name; by default its folder's"),
  include: texts("Patterns as in `.gitignore`. If there are any, only what they match is indexed"),
  exclude: texts("Patterns to leave out. `!node_modules` takes back one of the default exclusions"),
  wikiDir: text("The folder of compiled pages and notes", config.wikiDir),
  sourcesDir: text("The folder of ingested sources", config.sourcesDir),
  ...limits(),
  claude: object("Claude Code's search hook", {
    nudge_cooldown_seconds: {
      description: "How long the hook stays silent after it has spoken",
      type: "number",
      minimum: 0,
      default: config.claude.nudgeCooldownSeconds,
    },
    nudge_tools: texts("The tools for which it speaks", config.claude.nudgeTools),
  }),
  review: object("Which compiled pages wait for a person", {
    hold: {
      description: "The reasons for which a page is held",
      anyOf: [{ enum: ["all", "off"] }, { type: "array", items: { enum: [...HOLD_MODES, "all", "off"] } }],
      default: wiki.review.hold,
    },
    lowConfidenceThreshold: share("A confidence below this is low", wiki.review.lowConfidenceThreshold),
    treatMissingConfidenceAs: {
      description: "What a page that states no confidence counts as",
      enum: ["low", "ok"],
      default: wiki.review.treatMissingConfidenceAs,
    },
  } satisfies Record<keyof WikiSettings["review"], Schema>),
  sources: object("Which ingested files are compiled", {
    recursive: onOff("Also compile the files in the sources folder's subfolders"),
    exclude: texts("Files and folders under the sources folder to leave out, without globs"),
  } satisfies Record<keyof WikiSettings["sources"], Schema>),
  workflowGrants: object("Lowers what workflow actions may do; it cannot raise it", {
    cli: grant("the command line"),
    sdk: grant("the SDK"),
    mcp: grant("MCP"),
    viewer: grant("a viewer"),
  } satisfies Record<Surface, Schema>),
  namespaces: {
    description: "What this project reads beside itself, by name. `wikiplane ns add` writes these",
    type: "object",
    additionalProperties: namespace,
  },
  version: { description: "The format's version", enum: [1], default: 1 },
} satisfies Record<ProjectKey, Schema>);

export const USER_SCHEMA = file("The user's own config.json, for what a cloned project must not decide", {
  trustAgentNotes: onOff("Write agents' notes at once, without review"),
  allowPrivateAddresses: onOff("Let agents ingest from loopback and private addresses"),
  allowCredentialFiles: onOff("Let agents ingest files that usually hold credentials"),
  embeddingProvider: text("The provider for `embed`, where a project has chosen none"),
  embeddingModel: text("Its model"),
  embeddingUrl: text("Its endpoint's base"),
} satisfies Record<UserKey, Schema>);

function limits(): Record<Limit, Schema> {
  const rows = (Object.keys(LIMITS) as Limit[]).map((key) => {
    const [initial, maximum] = LIMITS[key];
    return [key, { description: LIMIT_MEANINGS[key], type: "number", exclusiveMinimum: 0, maximum, default: initial }];
  });
  return Object.fromEntries(rows);
}

function file(description: string, properties: Record<string, Schema>): ObjectSchema {
  return { $schema: DRAFT, ...object(description, { $schema: text("The path of this schema"), ...properties }) };
}

function object(description: string, properties: Record<string, Schema>): ObjectSchema {
  return { description, type: "object", properties, additionalProperties: false };
}

function text(description: string, initial?: string): Schema {
  return { description, type: "string", default: initial };
}

function texts(description: string, initial: string[] = []): Schema {
  return { description, type: "array", items: { type: "string" }, default: initial };
}

function onOff(description: string): Schema {
  return { description, type: "boolean", default: false };
}

function share(description: string, initial: number): Schema {
  return { description, type: "number", minimum: 0, maximum: 1, default: initial };
}

function grant(surface: string): Schema {
  return { description: `The most that a workflow action may do through ${surface}`, enum: PERMISSIONS };
}
