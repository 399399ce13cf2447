// A parameter is declared once, for the JSON body, the query string, the MCP tool and the OpenAPI document alike.

/** One entry of a 422's `detail`, less its place. */
interface Fault {
  type: string;
  msg: string;
  ctx?: Record<string, unknown>;
}

export interface Parameter<Value> {
  schema: Record<string, unknown>;
  initial: Value;
  /** Other names that it is taken under. A list gathers the values of them all. */
  aliases?: string[];
  /** Throws a `Fault`. With `clamps`, a number out of range is brought into it. */
  read(given: unknown, clamps: boolean): Value;
}

export type Parameters = Record<string, Parameter<unknown>>;
export type Values<Declared extends Parameters> = { [Name in keyof Declared]: Declared[Name]["initial"] };

export class InvalidInput extends Error {
  override readonly name = "InvalidInput";

  constructor(readonly detail: (Fault & { loc: string[]; input?: unknown })[]) {
    super(detail.map(({ loc, msg }) => `${loc.at(-1)}: ${msg}.`).join(" "));
  }
}

class Unreadable extends Error {
  constructor(readonly fault: Fault) {
    super(fault.msg);
  }
}

const MAX_LIST_LENGTH = 500;
const MAX_ITEM_LENGTH = 8192;

/** Unknown names are ignored, and null stands for the default. */
export function readValues<Declared extends Parameters>(
  declared: Declared,
  given: Record<string, unknown>,
  place: "body" | "query" | "arguments",
): Values<Declared> {
  const faults: InvalidInput["detail"] = [];
  const entries = Object.entries(declared).map(([name, { schema, initial, aliases = [], read }]) => {
    const values = [name, ...aliases].map((key) => given[key]).filter((value) => value !== undefined && value !== null);
    if (values.length === 0) return [name, initial];
    const value = Array.isArray(initial) && values.length > 1 ? values.flat() : values[0];
    try {
      const isRepeated =
        place === "query" && Array.isArray(value) && schema.type !== undefined && schema.type !== "array";
      return [name, read(isRepeated ? value.at(-1) : value, place !== "body")];
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      faults.push({
        ...error.fault,
        loc: [place, name],
        input: JSON.stringify(value).length < 200 ? value : undefined,
      });
      return [name, initial];
    }
  });
  if (faults.length > 0) throw new InvalidInput(faults);
  return Object.fromEntries(entries);
}

export function objectSchema(declared: Parameters): { type: "object"; properties: Record<string, unknown> } {
  const properties = Object.entries(declared).flatMap(([name, { schema, initial, aliases = [] }]) =>
    Array.isArray(initial)
      ? [[name, schema], ...aliases.map((alias) => [alias, { ...schema, description: `The same as ${name}` }])]
      : [[name, { ...schema, default: initial }]],
  );
  return { type: "object", properties: Object.fromEntries(properties) };
}

export function text(description: string, aliases?: string[]): Parameter<string> {
  return { schema: { type: "string", description }, initial: "", aliases, read: readText };
}

export function flag(description: string): Parameter<boolean> {
  return {
    schema: { type: "boolean", description },
    initial: false,
    read(given) {
      const word = typeof given === "object" ? "?" : String(given).toLowerCase();
      if (/^(?:1|true|yes|on)$/.test(word)) return true;
      return /^(?:0|false|no|off|)$/.test(word) ? false : refuse("bool_parsing", "Input should be true or false");
    },
  };
}

export function number(
  description: string,
  initial: number,
  [minimum, maximum]: [number, number?],
  type: "integer" | "number" = "integer",
): Parameter<number> {
  return {
    schema: { type, description, minimum, maximum },
    initial,
    read(given, clamps) {
      if (given === "") return initial;
      const value = typeof given === "string" || typeof given === "number" ? Number(given) : Number.NaN;
      if (type === "integer" && !Number.isInteger(value)) refuse("int_parsing", "Input should be a whole number");
      if (!Number.isFinite(value)) refuse("float_parsing", "Input should be a number");
      const nearest = Math.max(minimum, Math.min(maximum ?? value, value));
      if (clamps || nearest === value) return nearest;
      return value < minimum
        ? refuse("greater_than_equal", `Input should be at least ${minimum}`, { ge: minimum })
        : refuse("less_than_equal", `Input should be at most ${maximum}`, { le: maximum });
    },
  };
}

/** The first choice is the default. */
export function choice<const Choice extends string>(
  description: string,
  choices: [Choice, ...Choice[]],
): Parameter<Choice> {
  return {
    schema: { type: "string", description, enum: choices },
    initial: choices[0],
    read: (given) =>
      choices.find((each) => each === readText(given).trim().toLowerCase()) ??
      refuse("literal_error", `Input should be one of ${choices.join(", ")}`),
  };
}

/** A list, or one text. With `hasCommas` a text may hold several items. */
export function list(
  description: string,
  { aliases, hasCommas }: { aliases?: string[]; hasCommas?: boolean } = {},
): Parameter<string[]> {
  return {
    schema: { description, anyOf: [{ type: "array", items: { type: "string" } }, { type: "string" }] },
    initial: [],
    aliases,
    read(given) {
      const written = [given].flat().map(readText);
      // An item of a list stays whole as well, since an id may hold a comma.
      const parts = hasCommas
        ? written.flatMap((item) => (item.includes(",") ? [item, ...item.split(",")] : item))
        : written;
      const items = parts.map((item) => item.trim()).filter((item) => item !== "" && item.length <= MAX_ITEM_LENGTH);
      return items.length <= MAX_LIST_LENGTH
        ? items
        : refuse("too_long", `At most ${MAX_LIST_LENGTH} items are allowed`);
    },
  };
}

/** Up to `most` texts, none of them blank. */
export function wordings(description: string, most: number): Parameter<string[]> {
  return {
    schema: { type: "array", description, items: { type: "string" }, maxItems: most },
    initial: [],
    read(given) {
      if (!Array.isArray(given)) return refuse("list_type", "Input should be a list");
      if (given.length > most) refuse("too_long", `At most ${most} items are allowed`, { max_length: most });
      return given.map((item) => readText(item).trim() || refuse("value_error", "No item may be blank"));
    },
  };
}

/** No store can hold a NUL, or half of a surrogate pair. */
function readText(given: unknown): string {
  if (typeof given !== "string") return refuse("string_type", "Input should be a string");
  return given.replace(/[\0\p{Cs}]/gu, " ");
}

function refuse(type: string, msg: string, ctx?: Fault["ctx"]): never {
  throw new Unreadable({ type, msg, ...(ctx && { ctx }) });
}
