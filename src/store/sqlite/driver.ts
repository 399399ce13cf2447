import { existsSync } from "node:fs";
import { join } from "node:path";
import { cached } from "../../model/collections.js";
import { messageOf, WikiplaneError } from "../../model/errors.js";
import { attempt } from "../../project/attempt.js";

const PACKAGE = "@photostructure/sqlite";

export type SqlValue = string | number | null | Uint8Array;

interface Statement {
  run(...values: SqlValue[]): unknown;
  all(...values: SqlValue[]): unknown[];
}

interface Database {
  exec(sql: string): void;
  prepare(sql: string): Statement;
  close(): void;
}

export type Driver = new (path: string) => Database;

interface Addon {
  DatabaseSync: Driver;
}

/**
 * Node's own SQLite where it has full-text search, without which an index of an earlier format cannot be emptied.
 * Else the prebuilt package with the same API.
 */
export async function loadDriver(): Promise<Driver> {
  const builtIn = process.env.WIKIPLANE_SQLITE === "package" ? undefined : builtInDriver();
  if (builtIn) return builtIn;
  try {
    return (prebuiltAddon() ?? (require(PACKAGE) as Addon)).DatabaseSync;
  } catch (error) {
    throw new WikiplaneError(
      "unsupported-runtime",
      `Node ${process.versions.node} has no SQLite with full-text search, and @photostructure/sqlite did not load (${messageOf(error).split("\n")[0]}).`,
      "Use Node 22.16 or later, or install again without --omit=optional.",
    );
  }
}

/** The package's own way to its addon takes 10 ms of each command. It is left for a system that this one does not fit. */
function prebuiltAddon(): Addon | undefined {
  const libc = existsSync("/etc/alpine-release") ? "musl" : "glibc";
  const name = join(PACKAGE, "prebuilds", `${process.platform}-${process.arch}`, `@photostructure+sqlite.${libc}.node`);
  const files = require.resolve.paths(PACKAGE)?.map((folder) => join(folder, name));
  const file = files?.find((candidate) => existsSync(candidate));
  return file === undefined ? undefined : attempt(() => require(file) as Addon);
}

function builtInDriver(): Driver | undefined {
  const { emitWarning } = process;
  try {
    // Node 22 announces the module as experimental, which no user can act on.
    process.emitWarning = (): void => {};
    const driver = (process.getBuiltinModule("node:sqlite") as { DatabaseSync?: Driver } | undefined)?.DatabaseSync;
    const probe = driver && new driver(":memory:");
    const hasFts = probe?.prepare("SELECT 1 FROM pragma_module_list WHERE name = 'fts5'").all().length;
    probe?.close();
    return hasFts ? driver : undefined;
  } finally {
    process.emitWarning = emitWarning;
  }
}

/** A connection that prepares each statement once. */
export class Connection {
  private readonly database: Database;
  private readonly statements = new Map<string, Statement>();
  private failsTogether = false;
  private failure: { error: unknown } | undefined;

  constructor(driver: Driver, path: string) {
    this.database = new driver(path);
  }

  /**
   * After some errors SQLite ends a transaction by itself, and would commit each later statement on its own.
   * So from here until `rollBack`, every call after a failed write fails in the same way.
   */
  failTogether(): void {
    this.failsTogether = true;
  }

  exec(sql: string): void {
    this.attempt(() => this.database.exec(sql));
  }

  run(sql: string, ...values: SqlValue[]): void {
    this.attempt(() => this.statement(sql).run(...values));
  }

  all<Row>(sql: string, ...values: SqlValue[]): Row[] {
    // A read may have to write out the cache.
    return this.attempt(() => this.statement(sql).all(...values) as Row[], isStorageFault);
  }

  /** The first column of the first row. */
  value<Value>(sql: string, ...values: SqlValue[]): Value | undefined {
    const [row] = this.all<Record<string, Value>>(sql, ...values);
    return row && Object.values(row)[0];
  }

  /** Rows as arrays. They cross from SQLite as one JSON text, which is several times faster than an object each. */
  tuples<Tuple>(columns: string, from: string, ...values: SqlValue[]): Tuple[] {
    return JSON.parse(
      this.value<string>(`SELECT json_group_array(json_array(${columns})) FROM ${from}`, ...values) ?? "[]",
    );
  }

  /** Ends the transaction if there is one: after some errors SQLite has already done so. */
  rollBack(): void {
    this.failsTogether = false;
    this.failure = undefined;
    try {
      this.exec("ROLLBACK");
    } catch (error) {
      if (!/no transaction is active/.test(messageOf(error))) throw error;
    }
  }

  close(): void {
    this.statements.clear();
    this.database.close();
  }

  private attempt<Result>(call: () => Result, isFailedWrite = (_error: unknown): boolean => true): Result {
    if (this.failure) throw this.failure.error;
    try {
      return call();
    } catch (error) {
      if (this.failsTogether && isFailedWrite(error)) this.failure = { error };
      throw error;
    }
  }

  private statement(sql: string): Statement {
    return cached(this.statements, sql, () => this.database.prepare(sql));
  }
}

export function isBusy(error: unknown): boolean {
  return /database (?:table )?is locked|locking protocol/.test(messageOf(error));
}

export function isDamage(error: unknown): boolean {
  if (error instanceof WikiplaneError) return false;
  const damaged =
    /malformed|not a database|corrupt|no such (?:table|column)|vtable constructor failed|unsupported file format|invalid fts5/i;
  return damaged.test(messageOf(error));
}

export function isStorageFault(error: unknown): boolean {
  return /disk is full|disk I\/O error|unable to open database|readonly database/.test(messageOf(error));
}
