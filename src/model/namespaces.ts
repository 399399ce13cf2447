// Other planes that a project can read.

export const NAMESPACE_KINDS = ["path", "store", "vault", "url", "database"] as const;
export type NamespaceKind = (typeof NAMESPACE_KINDS)[number];

export interface NamespaceRow {
  name: string;
  kind: NamespaceKind;
  backend: "sqlite" | "http" | "postgres" | "arangodb";
  /** `repo` for the project's registry, `global` for the user's. */
  origin: "repo" | "global";
  target: string;
  weight: number;
  description: string;
  /** Whether there is anything to read; null if only a connection could tell. */
  built: boolean | null;
  trusted: boolean;
  credentials_env?: string;
  /** What is wrong with its entry. */
  problem?: string;
}

export interface SkippedNamespace {
  name: string;
  reason: "unbuilt" | "unreachable" | "invalid" | "untrusted";
  detail: string;
  hint: string;
}

/** What an answer's rows add where namespaces are read. */
export interface Placed {
  /** Null for the project itself. */
  namespace?: string | null;
  /** For a row from a database: the plane that was published, and from which commit. */
  plane?: string;
  commit?: string;
}

export function isNamespaceName(name: string): boolean {
  return (
    /^[A-Za-z0-9][\w.:-]{0,99}$/.test(name) &&
    !/::|:$|^(?:all|local|file|dir|sym|tag)$|^(?:file|dir|sym|api|tag):/i.test(name)
  );
}

/** How an id or a path of a namespace is written outside it. */
export function qualified(namespace: string | null | undefined, id: string): string {
  return namespace ? `${namespace}::${id}` : id;
}
