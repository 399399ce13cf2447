export type ErrorCode =
  | "usage"
  | "bad-root"
  | "bad-config"
  | "bad-range"
  | "not-found"
  | "ambiguous"
  | "outside-root"
  | "limit"
  | "bad-source"
  | "conflict"
  | "busy"
  | "storage"
  | "provider"
  | "provider_unavailable"
  | "unknown_provider"
  | "unsupported-runtime";

/** A failure that the user can mend. Doors print its message and hint, and never a stack. */
export class WikiplaneError extends Error {
  override readonly name = "WikiplaneError";
  readonly code: ErrorCode;
  readonly hint: string | undefined;

  /** By name, because each bundle of the package has its own copy of this class. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    // biome-ignore lint/complexity/noThisInStatic: a subclass inherits this method, and must not match every error
    const { prototype } = this;
    if (!(value instanceof Error)) return false;
    return prototype === WikiplaneError.prototype
      ? value.name === "WikiplaneError"
      : Object.prototype.isPrototypeOf.call(prototype, value);
  }

  constructor(code: ErrorCode, message: string, hint?: string) {
    super(hint ? `${message} ${hint}` : message);
    this.code = code;
    this.hint = hint;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `ENOENT`-style code of a system error. */
export function systemCodeOf(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | null)?.code;
  return typeof code === "string" ? code : undefined;
}
