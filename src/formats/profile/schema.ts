// The shape of profile.json. What one part says about another is checked in rules.ts.
import * as z from "zod/mini";
import { OPERATIONS, PERMISSIONS } from "../../model/workflows.js";

const FIELD_TYPES = [
  "string",
  "number",
  "integer",
  "boolean",
  "date",
  "slug",
  "enum",
  "string[]",
  "artifactRef",
  "artifactRef[]",
] as const;
const MAX_ARTIFACT_BYTES = 1 << 20;

const optional = z.optional;
const text = z.string();
const texts = z.array(text);
const named = <Value extends z.core.$ZodType>(value: Value): z.ZodMiniRecord<typeof text, Value> =>
  z.record(text, value);
/** Settings of features that we leave alone. */
const uninterpreted = optional(z.unknown());

const field = z.strictObject({
  type: z.enum(FIELD_TYPES),
  required: optional(z.boolean()),
  default: uninterpreted,
  enum: optional(texts),
  min: optional(z.number()),
  max: optional(z.number()),
  format: optional(text),
  artifactTypes: optional(texts),
});

const entity = z.strictObject({
  directory: text,
  titleField: optional(text),
  requiredFields: optional(texts),
  fields: optional(named(field)),
  lifecycle: optional(
    z.strictObject({
      field: text,
      initial: text,
      terminal: texts,
      transitions: named(texts),
      transitionRequirements: optional(named(texts)),
      transitionRelationRequirements: uninterpreted,
      transitionArtifactRequirements: uninterpreted,
    }),
  ),
  export: optional(z.looseObject({ okfType: optional(text) })),
  retrieval: uninterpreted,
  contentTiers: uninterpreted,
});

const artifact = z.strictObject({
  fileName: text,
  contentKind: z.enum(["json", "text"]),
  maxBytes: z.int().check(z.minimum(1), z.maximum(MAX_ARTIFACT_BYTES)),
  metadata: optional(named(field)),
});

const stage = z.strictObject({
  id: text,
  reads: texts,
  writes: texts,
  artifactWrites: optional(texts),
  gate: optional(text),
  previousIds: optional(texts),
});

const input = z.strictObject({
  type: z.enum(["string", "string[]", "number", "boolean", "entityRef"]),
  required: optional(z.boolean()),
  default: uninterpreted,
  entityTypes: optional(texts),
});

const permission = z.enum(PERMISSIONS);
const action = z.strictObject({
  label: text,
  workflow: text,
  operation: z.enum(OPERATIONS),
  inputSchema: optional(named(input)),
  gate: optional(text),
  trustGate: optional(text),
  permissions: z.strictObject({ cli: permission, sdk: permission, mcp: permission, viewer: permission }),
});

const workflow = z.strictObject({ stages: z.array(stage).check(z.minLength(1)), projectionFile: uninterpreted });

export const profileSchema = z.strictObject({
  $schema: uninterpreted,
  schemaVersion: z.literal(1),
  profileId: text,
  profileVersion: optional(text),
  displayName: optional(text),
  extends: optional(texts.check(z.maxLength(0))),
  entities: named(entity),
  artifacts: optional(named(artifact)),
  workflows: optional(named(workflow)),
  workflowActions: optional(named(action)),
  relations: optional(named(z.looseObject({ from: texts, to: texts }))),
  connectors: uninterpreted,
});

export type ProfileDocument = z.infer<typeof profileSchema>;
export type FieldRule = z.infer<typeof field>;
export type EntityType = z.infer<typeof entity>;
export type ArtifactType = z.infer<typeof artifact>;
export type Stage = z.infer<typeof stage>;
export type Workflow = z.infer<typeof workflow>;
export type Action = z.infer<typeof action>;
