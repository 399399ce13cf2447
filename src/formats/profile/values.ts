// Holds a page's fields, an artifact's body and an action's inputs to what a profile declares.
import { distinct } from "../../model/collections.js";
import type { InputRule } from "../../model/workflows.js";
import { oneLine } from "../../text/lines.js";
import { isSlugSafe, parseArtifactRef, SLUG_RULE } from "./names.js";
import type { EntityType, FieldRule, Stage } from "./schema.js";

type Rule = Omit<FieldRule, "type"> & Pick<InputRule, "entityTypes"> & { type: (FieldRule | InputRule)["type"] };
type Values = Record<string, unknown>;

const isText = (value: unknown): value is string => typeof value === "string";
const isRef = (value: unknown, { artifactTypes }: Rule): boolean => {
  const ref = parseArtifactRef(value);
  return ref !== undefined && (artifactTypes?.includes(ref.artifactType) ?? true);
};
const refForm = ({ artifactTypes }: Rule): string => `${artifactTypes?.join("|") ?? "<type>"}/<slug>@sha256:<hash>`;

const TYPES: Record<Rule["type"], [fits: (value: unknown, rule: Rule) => boolean, wanted: (rule: Rule) => string]> = {
  string: [isText, () => "text"],
  number: [Number.isFinite, () => "a number"],
  integer: [Number.isInteger, () => "a whole number"],
  boolean: [(value) => typeof value === "boolean", () => "true or false"],
  date: [isDate, () => "a date such as 2031-04-27"],
  slug: [isSlugSafe, () => SLUG_RULE],
  enum: [
    (value, rule) => isText(value) && rule.enum?.includes(value) === true,
    (rule) => `one of ${rule.enum?.join(", ")}`,
  ],
  "string[]": [(value) => Array.isArray(value) && value.every(isText), () => "a list of texts"],
  artifactRef: [isRef, (rule) => `a reference of the form ${refForm(rule)}`],
  "artifactRef[]": [
    (value, rule) => Array.isArray(value) && value.every((item) => isRef(item, rule)),
    (rule) => `a list of references of the form ${refForm(rule)}`,
  ],
  entityRef: [
    (value, { entityTypes = [] }) =>
      isText(value) &&
      entityTypes.some((type) => value.startsWith(`${type}/`) && isSlugSafe(value.slice(type.length + 1))),
    ({ entityTypes = [] }) => `a page id of the form ${entityTypes.join("|")}/<slug>`,
  ],
};

/** What the value must be, if it is not. */
export function unmetBy(value: unknown, rule: Rule): string | undefined {
  const [fits, wanted] = TYPES[rule.type];
  if (!fits(value, rule)) return wanted(rule);
  if (typeof value !== "number") return undefined;
  if (rule.min !== undefined && value < rule.min) return `at least ${rule.min}`;
  return rule.max !== undefined && value > rule.max ? `at most ${rule.max}` : undefined;
}

/** One sentence for each. None quotes a value, since an artifact's body must never be shown. */
export function valueProblems(values: Values, rules: Record<string, Rule> = {}, alsoRequired: string[] = []): string[] {
  const required = distinct([...alsoRequired, ...Object.keys(rules).filter((name) => rules[name]?.required)]);
  return [
    ...required.filter((name) => ownValue(values, name) === undefined).map((name) => `"${name}" is required.`),
    ...Object.entries(rules).flatMap(([name, rule]) => {
      const value = ownValue(values, name);
      const wanted = value === undefined ? undefined : unmetBy(value, rule);
      return wanted ? `"${name}" must be ${wanted}.` : [];
    }),
  ];
}

/** The defaults of those that are not set. */
export function missingDefaults(values: Values, rules: Record<string, Rule> = {}): Values {
  return Object.fromEntries(
    Object.entries(rules)
      .filter(([name, rule]) => rule.default !== undefined && ownValue(values, name) === undefined)
      .map(([name, rule]) => [name, rule.default]),
  );
}

export function writesSomething({ writes, artifactWrites = [] }: Stage): boolean {
  return writes.length + artifactWrites.length > 0;
}

export function statesOf({ initial, terminal, transitions }: NonNullable<EntityType["lifecycle"]>): string[] {
  return distinct([initial, ...Object.entries(transitions).flat(2), ...terminal]);
}

export function stateProblem(values: Values, { lifecycle }: EntityType): string | undefined {
  const state = lifecycle && ownValue(values, lifecycle.field);
  if (!lifecycle || state === undefined || statesOf(lifecycle).some((known) => known === state)) return undefined;
  return `"${lifecycle.field}" must be one of ${statesOf(lifecycle).join(", ")}.`;
}

/** Why a page may not go from one set of fields to another. `before` is undefined for a new page. */
export function transitionProblems(before: Values | undefined, after: Values, { lifecycle }: EntityType): string[] {
  if (!lifecycle) return [];
  const { field, transitions, transitionRequirements = {} } = lifecycle;
  const [from, to] = [before && ownValue(before, field), ownValue(after, field)];
  if (!isText(to) || from === to) return [];
  const isKnown = isText(from) && statesOf(lifecycle).includes(from);
  if (isKnown && !ownValue(transitions, from)?.includes(to)) {
    return [`"${field}" cannot go from ${from} to ${oneLine(to, 80)}.`];
  }
  return (ownValue(transitionRequirements, to) ?? [])
    .filter((name) => ownValue(after, name) === undefined)
    .map((name) => `"${name}" is required once "${field}" is ${to}.`);
}

/** A name may be `constructor`, and a key left empty in YAML is null. */
export function ownValue<Value>(values: Record<string, Value> | undefined, name: string): Value | undefined {
  return (values && Object.hasOwn(values, name) ? values[name] : undefined) ?? undefined;
}

/** `Date.parse` alone takes "item 7" and the 31st of February. */
function isDate(value: unknown): boolean {
  const day = isText(value) ? /^\d{4}-\d\d-\d\d(?=$|[T ])/.exec(value)?.[0] : undefined;
  if (!isText(value) || Number.isNaN(Date.parse(value))) return false;
  return day ? new Date(day).toISOString().startsWith(day) : /^\d{4}(?:-\d\d)?$|[a-z]{3}.{0,80} \d{4}/i.test(value);
}
