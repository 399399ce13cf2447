import { symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { canonicalJson } from "../src/formats/canonical-json.ts";
import { parseProfile } from "../src/formats/profile/profile.ts";
import { verifyArtifact, writeArtifact } from "../src/operations/profile/artifacts.ts";
import { initProfile, validateProfile } from "../src/operations/profile/profile.ts";
import { orchardProfile, PROFILE, profiledProject } from "./support/profile.ts";
import { hashOf } from "./support/wiki.js";

test.each([
  ["profileId", (p) => Object.assign(p, { profileId: "The Orchard" })],
  ["workflws", (p) => Object.assign(p, { workflws: {} })],
  ["entities.reports.directory", (p) => Object.assign(p.entities.reports, { directory: "wiki/../src" })],
  ["entities.reports.fields.crates.type", (p) => Object.assign(p.entities.reports.fields.crates, { type: "int" })],
  ["entities.reports.fields.crates.default", (p) => Object.assign(p.entities.reports.fields.crates, { default: -1 })],
  ["artifacts.weighing.fileName", (p) => Object.assign(p.artifacts.weighing, { fileName: "../scale.json" })],
  ["workflows.harvest.stages[0].writes", (p) => p.workflows.harvest.stages[0].writes.push("constructor")],
  ["workflows.harvest.stages[2].gate", (p) => Object.assign(p.workflows.harvest.stages[2], { gate: "boss" })],
  ["workflows.harvest.stages[1].id", (p) => Object.assign(p.workflows.harvest.stages[1], { id: "report" })],
  [
    "workflowActions.harvest.sign.inputSchema.runId",
    (p) => Object.assign(p.workflowActions["harvest.sign"], { inputSchema: {} }),
  ],
  [
    "workflowActions.review.go",
    (p) => Object.assign(p.workflowActions, { "review.go": p.workflowActions["harvest.start"] }),
  ],
])("an invalid profile names the key %s", (key, spoil) => {
  const profile = orchardProfile();
  spoil(profile);
  expect(parseProfile(JSON.stringify(profile)).problems.map((problem) => problem.key)).toEqual([key]);
});

test("any value at any place of a profile gives a profile or problems", () => {
  const places = (value, path) => [
    path,
    ...(typeof value === "object"
      ? Object.entries(value).flatMap(([key, inner]) => places(inner, [...path, key]))
      : []),
  ];
  const paths = fc.constantFrom(...places(orchardProfile(), []).slice(1));
  const property = fc.property(paths, fc.jsonValue({ maxDepth: 2 }), (path, value) => {
    const document = JSON.parse(JSON.stringify(orchardProfile()));
    path.slice(0, -1).reduce((inner, key) => inner[key], document)[path.at(-1)] = value;
    const { profile, problems } = parseProfile(JSON.stringify(document));
    expect(profile === undefined).toBe(problems.length > 0);
  });
  fc.assert(property, { seed: 8, numRuns: 300 });
  expect(parseProfile("[".repeat(200_000)).problems).toHaveLength(1);
});

test("canonical JSON orders keys by code unit, numeric ones too", () => {
  expect(canonicalJson({ é: 1e21, b: [1.5, null], 10: "\n", 9: undefined, 2: true })).toBe(
    '{"10":"\\n","2":true,"b":[1.5,null],"é":1e+21}',
  );
});

test("init adds to a profile, keeps its comments, and is repeatable", async () => {
  const p = profiledProject({ [PROFILE]: `// Ours.\n${JSON.stringify(orchardProfile(), null, 2)}` });
  const { profile } = await initProfile(p.workspace);
  expect(Object.keys(profile.workflows)).toEqual(["harvest", "decision"]);
  const once = p.read(PROFILE);
  await initProfile(p.workspace);
  expect(p.read(PROFILE)).toBe(once);
  expect(once).toMatch(/^\/\/ Ours\./);
  await expect(initProfile(p.workspace, { entityTypes: ["Pear Trees"] })).rejects.toThrow("entities.Pear Trees");
});

test("validate holds pages, their artifacts and the relations to the profile", async () => {
  const relation = { id: "r1", type: "follows", from: "reports/may", to: "reports/april" };
  const lines = [
    { ...relation, checksum: hashOf(canonicalJson(relation)) },
    { ...relation, checksum: "0" },
  ];
  const p = profiledProject({
    "wiki/season/reports/may.md": `---\ncrates: -2\nphase: rotten\nweighing: weighing/may@sha256:${hashOf("")}\n---\nText\n`,
    "wiki/graph/relations.jsonl": `${lines.map((line) => JSON.stringify(line)).join("\n")}\n`,
  });
  expect((await validateProfile(p.workspace)).findings.map(({ rule }) => rule)).toEqual([
    "profile/field-violation",
    "profile/field-violation",
    "invalid-lifecycle-state",
    "artifact-dangling",
    "relation-store-corrupt",
    "relation-profile-invalid",
    "dangling-relation",
  ]);
  p.editProfile((profile) => Object.assign(profile, { schemaVersion: 7 }));
  expect(p.run("profile", "validate")).toMatchObject({ status: 1, stdout: expect.stringContaining("schemaVersion") });
});

test("validate names the line of a typed page's broken front matter", async () => {
  const p = profiledProject({ "wiki/season/reports/may.md": "---\nname: May\ncrates: [4\n  b: {\n---\nText\n" });
  expect((await validateProfile(p.workspace)).findings).toMatchObject([
    { severity: "warning", message: expect.stringContaining("broken on line") },
  ]);
});

const BODY = '{"kilos": 12.5}';
const REF = { artifactType: "weighing", slug: "may", sha256: hashOf(BODY) };
const FILE = "artifacts/weighing/may/scale.json";
const MANIFEST = `${FILE}.manifest.json`;

test("an artifact is written only with a grant from the environment, and only if it fits its type", async () => {
  const p = profiledProject();
  await expect(writeArtifact(p.workspace, { ...REF, body: BODY })).rejects.toThrow("LLMWIKI_TRUSTED_WRITE=orchard");
  vi.stubEnv("LLMWIKI_TRUSTED_WRITE", "other, orchard");
  await expect(writeArtifact(p.workspace, { ...REF, body: '{"kilos": "a lot"}' })).rejects.toThrow(
    '"kilos" must be a number',
  );
  await expect(writeArtifact(p.workspace, { ...REF, slug: "../may", body: BODY })).rejects.toThrow("slug");
  await expect(verifyArtifact(p.workspace, { ...REF, sha256: "abc" })).rejects.toThrow("sha256");

  const written = p.run("artifact", "write", "--type", "weighing", "--slug", "may", "--body-file", "-", {
    input: BODY,
    env: { LLMWIKI_TRUSTED_WRITE: "*" },
  });
  expect(written.stdout).toBe(`weighing/may@sha256:${REF.sha256}\n`);
  expect(p.json("artifact", "verify", written.stdout.trim())).toEqual({
    ...REF,
    bytes: BODY.length,
    contentKind: "json",
    writtenAt: expect.any(String),
    health: "ok",
  });
});

test.each([
  ["artifact-dangling", (p) => p.remove(MANIFEST)],
  ["artifact-dangling", () => ({ artifactType: "constructor" })],
  ["artifact-unreadable", (p) => p.editProfile(({ artifacts }) => Object.assign(artifacts.weighing, { maxBytes: 4 }))],
  [
    "artifact-unreadable",
    (p) => {
      p.write({ "copy.json": BODY });
      p.remove(FILE);
      symlinkSync(join(p.root, "copy.json"), join(p.root, FILE));
    },
  ],
  ["artifact-store-unavailable", (p) => p.write({ [MANIFEST]: "{" })],
  ["artifact-store-unavailable", (p) => p.write({ [MANIFEST]: p.read(MANIFEST).replace('"may"', '"june"') })],
  ["artifact-bytes-tampered", (p) => p.write({ [FILE]: BODY.replace("12", "99") })],
  ["artifact-bytes-tampered", (p) => p.write({ [FILE]: BODY.padEnd(41) })],
  ["artifact-hash-mismatch", () => ({ sha256: hashOf("another") })],
  [
    "artifact-schema-invalid",
    (p) => p.editProfile(({ artifacts }) => Object.assign(artifacts.weighing.metadata.kilos, { max: 5 })),
  ],
])("verifying gives %s, and never the body", async (health, spoil) => {
  const p = profiledProject();
  vi.stubEnv("LLMWIKI_TRUSTED_WRITE", "*");
  await writeArtifact(p.workspace, { ...REF, body: BODY });
  const verdict = await verifyArtifact(p.workspace, { ...REF, ...spoil(p) });
  expect(verdict.health).toBe(health);
  expect(JSON.stringify(verdict)).not.toContain("kilos");
});

test("artifact verify with nothing to verify asks for a reference", () => {
  expect(profiledProject().run("artifact", "verify")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("Give a reference"),
  });
});
