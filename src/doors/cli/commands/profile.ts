import { HEALTH_MEANINGS } from "../../../author/artifacts/store.js";
import { formatArtifactRef, parseArtifactRef } from "../../../formats/profile/names.js";
import type { EntityType } from "../../../formats/profile/schema.js";
import { WikiplaneError } from "../../../model/errors.js";
import type { ArtifactRef } from "../../../model/workflows.js";
import { verifyArtifact, writeArtifact } from "../../../operations/profile/artifacts.js";
import {
  initProfile,
  type ProfileReport,
  type ShownProfile,
  showProfile,
  validateProfile,
} from "../../../operations/profile/profile.js";
import { printable } from "../../text/budget.js";
import { stageLine } from "../../text/workflows.js";
import type { Arguments } from "../command.js";
import { requiredFlag, withSubcommands } from "../subcommands.js";
import { BODY_FLAGS, bodyOf } from "./body-flags.js";
import { withWorkspace } from "./with-workspace.js";

export const profileCommand = withSubcommands(
  "profile",
  {
    about: "A profile declares a project's own types of page, its artifacts and its workflows.",
    flags: { entity: { value: "type", repeats: true, help: "With init: declare this plain type of page instead" } },
    examples: ["profile init", "profile init lab --entity experiments", "profile validate"],
  },
  {
    show: {
      help: "Show what the profile declares",
      run: async (_, args, options) =>
        args.present(await withWorkspace(options, showProfile, undefined), renderProfile),
    },
    validate: {
      help: "Check the profile, and the pages, artifacts and runs under it",
      async run(_, args, options) {
        const report = await withWorkspace(options, validateProfile, undefined);
        return {
          text: args.present(report, renderReport),
          hasFailed: report.findings.some(({ severity }) => severity === "error"),
        };
      },
    },
    init: {
      takes: "[id]",
      help: "Declare decision records, which an agent drafts and a person signs off",
      flags: ["entity"],
      async run([profileId], args, options) {
        const shown = await withWorkspace(options, initProfile, { profileId, entityTypes: args.list("entity") });
        const next = args.has("entity")
          ? "Next: add the types' fields to that file."
          : "Next: restart your agent and ask it to record a decision. `wikiplane workflow` then shows what to sign.";
        return args.present(shown, () => `${renderProfile(shown)}\n\n${next}`);
      },
    },
  },
);

export const artifactCommand = withSubcommands(
  "artifact",
  {
    about: "An artifact is a file of a type that the profile declares, which pages refer to by its hash.",
    flags: {
      type: { value: "name", help: "Its type" },
      ...BODY_FLAGS,
      sha256: { value: "hash", help: "The hash that it should have" },
    },
    examples: [
      "artifact write --type result --slug run-7 --body-file out.json",
      "artifact verify result/run-7@sha256:<hash>",
    ],
  },
  {
    verify: {
      takes: "[reference]",
      help: "Check one against its hash; exits 1 unless it is ok",
      flags: ["type", "slug", "sha256"],
      async run([written], args, options) {
        const verdict = await withWorkspace(options, verifyArtifact, refOf(written, args));
        const text = args.present(verdict, ({ health }) => `${health}: ${HEALTH_MEANINGS[health]}.`);
        return { text, hasFailed: verdict.health !== "ok" };
      },
    },
    write: {
      help: "Store one, and print its reference; needs LLMWIKI_TRUSTED_WRITE",
      flags: ["type", ...Object.keys(BODY_FLAGS)],
      async run(_, args, options) {
        const input = {
          artifactType: requiredFlag(args, "type"),
          slug: requiredFlag(args, "slug"),
          body: bodyOf(args),
        };
        return args.present(await withWorkspace(options, writeArtifact, input), ({ ref }) => formatArtifactRef(ref));
      },
    },
  },
);

function refOf(written: string | undefined, args: Arguments): ArtifactRef {
  if (written === undefined && ["type", "slug", "sha256"].some((flag) => args.has(flag)))
    return {
      artifactType: requiredFlag(args, "type"),
      slug: requiredFlag(args, "slug"),
      sha256: requiredFlag(args, "sha256"),
    };
  const ref = parseArtifactRef(written);
  if (ref) return ref;
  throw new WikiplaneError("usage", "Give a reference of the form <type>/<slug>@sha256:<64 hexadecimal digits>.");
}

const noProfile = (path: string): string => `There is no ${path}. \`wikiplane profile init\` writes one.`;

function renderProfile({ path, profile }: ShownProfile): string {
  if (!profile) return noProfile(path);
  const section = <Value>(
    title: string,
    group: Record<string, Value> = {},
    describe: (value: Value) => string,
  ): string[] => {
    const rows = Object.entries(group).map(([name, value]) => printable(`  ${name}: ${describe(value)}`));
    return rows.length > 0 ? ["", title, ...rows] : [];
  };
  return [
    `Profile ${profile.profileId} in ${path}, digest ${profile.digest}`,
    ...section("Types of page (* is required)", profile.entities, describeType),
    ...section("Artifacts", profile.artifacts, ({ fileName, maxBytes }) => `${fileName}, at most ${maxBytes} bytes`),
    ...section("Workflows", profile.workflows, ({ stages }) => stages.map(stageLine).join(" → ")),
  ].join("\n");
}

function describeType({ directory, fields = {}, requiredFields = [] }: EntityType): string {
  const names = Object.entries(fields).map(([name, { required }]) =>
    required || requiredFields.includes(name) ? `${name}*` : name,
  );
  return names.length > 0 ? `${directory}, with ${names.join(", ")}` : directory;
}

function renderReport({ path, exists, valid, findings }: ProfileReport): string {
  const rows = findings.map((each) =>
    printable(`${each.path}${each.line ? `:${each.line}` : ""}: ${each.severity}: ${each.message}`),
  );
  return [...rows, exists ? `${path} is ${valid ? "valid" : "invalid"}.` : noProfile(path)].join("\n");
}
