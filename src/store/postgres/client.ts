// The only module that knows the driver.
import postgres from "postgres";
import { WikiplaneError } from "../../model/errors.js";
import { databaseFault } from "./faults.js";
import { checkVariableName } from "./names.js";

type Scalar = string | number | boolean | Uint8Array | null;
export type Parameter = Scalar | Scalar[];

/** One transaction. Statements that are started together travel together, and run in order. */
export interface Session {
  /** Users' text goes in `parameters`, never in `statement`. A `bigint` comes back as a string. */
  rows<Row extends unknown[]>(statement: string, ...parameters: Parameter[]): Promise<Row[]>;
  /** Several statements without parameters. */
  script(statements: string): Promise<void>;
}

export interface Patience {
  /** Until a transaction has begun. */
  beginMs: number;
  statementMs: number;
}

const RECONNECT_SECONDS = 0.1;
const IDLE_SECONDS = 60;

/**
 * Every statement is written for one plan, and tables have no statistics for a plane that is new, so the planner is
 * left no choice. `LOCAL` keeps this right behind a pooler.
 */
const PLANNING = `SET LOCAL plan_cache_mode = force_generic_plan; SET LOCAL enable_seqscan = off; SET LOCAL jit = off;
  SET LOCAL max_parallel_workers_per_gather = 0; SET LOCAL work_mem = '32MB'; SET LOCAL client_min_messages = error`;

/** A pool of connections, which open when they are needed and again after a fault. */
export class Client {
  readonly variable: string;
  private readonly patience: Patience;
  private readonly pool: postgres.Sql;

  constructor(variable: string, patience: Patience) {
    this.variable = checkVariableName(variable);
    this.patience = patience;
    this.pool = openPool(variable, patience);
  }

  /** Runs `work` on one unchanging version of every plane. */
  read<Result>(work: (session: Session) => Promise<Result>): Promise<Result> {
    return this.transaction("isolation level repeatable read read only", work);
  }

  /** Commits all that `work` does, or nothing. Each statement sees what was committed before it, such as during a wait for a lock. */
  write<Result>(work: (session: Session) => Promise<Result>): Promise<Result> {
    return this.transaction("isolation level read committed", work);
  }

  /** Waits for nothing, so a dead server cannot hold a process up. */
  close(): Promise<void> {
    return this.pool.end({ timeout: 0 });
  }

  private transaction<Result>(mode: string, work: (session: Session) => Promise<Result>): Promise<Result> {
    const { beginMs, statementMs } = this.patience;
    return new Promise((resolve, reject) => {
      let isLate = false;
      let ownFailure: unknown;
      const timer = setTimeout(() => {
        isLate = true;
        reject(databaseFault({ code: "CONNECT_TIMEOUT" }, this.variable));
      }, beginMs);
      const run = async (sql: postgres.TransactionSql): Promise<void> => {
        clearTimeout(timer);
        if (isLate) return;
        const session = this.sessionOf(sql);
        // The server too gives up on a client that has gone silent, and frees its locks.
        const limits = `SET LOCAL statement_timeout = ${statementMs}; SET LOCAL idle_in_transaction_session_timeout = '2min'`;
        try {
          [, result] = await Promise.all([session.script(`${PLANNING}; ${limits}`), work(session)]);
        } catch (error) {
          ownFailure = error;
          throw error;
        }
      };
      let result: Result;
      this.pool.begin(mode, run).then(
        () => resolve(result),
        (error: unknown) => {
          clearTimeout(timer);
          reject(ownFailure ?? databaseFault(error, this.variable));
        },
      );
    });
  }

  private sessionOf(sql: postgres.TransactionSql): Session {
    const fail = (error: unknown): never => {
      throw databaseFault(error, this.variable);
    };
    return {
      rows: <Row>(statement: string, ...parameters: Parameter[]) =>
        sql
          .unsafe(statement, parameters, { prepare: true, simple: false })
          .values()
          .execute()
          .then((rows) => rows as unknown as Row[], fail),
      script: (statements) =>
        sql
          .unsafe(statements)
          .execute()
          .then(() => {}, fail),
    };
  }
}

function openPool(variable: string, { beginMs, statementMs }: Patience): postgres.Sql {
  const url = process.env[variable]?.trim();
  const hint = "It holds a connection string such as postgres://role:password@host:5432/database.";
  if (!url) throw new WikiplaneError("bad-config", `${variable} is not set.`, hint);
  // Without a host, the driver would fall back on whatever server the machine has.
  if (!/^postgres(?:ql)?:\/\/./.test(url))
    throw new WikiplaneError("bad-config", `${variable} is not a PostgreSQL connection string.`, hint);
  try {
    return postgres(url, {
      connect_timeout: beginMs / 1000,
      queue_timeout: beginMs / 1000,
      query_timeout: statementMs / 1000 + 1,
      cancel_timeout: 1,
      backoff: () => RECONNECT_SECONDS,
      idle_timeout: IDLE_SECONDS,
      keep_alive: 10,
      unref_sockets: true,
      fetch_types: false,
      onnotice: () => {},
      connection: { application_name: "wikiplane" },
    });
  } catch {
    const cause = `The connection string in ${variable} has an option that is not valid, or names a file that cannot be read.`;
    throw new WikiplaneError("bad-config", cause, hint);
  }
}
