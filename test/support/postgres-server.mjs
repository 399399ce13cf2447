// A PostgreSQL server of our own on loopback, for tests and benchmarks.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import postgres from "postgres";
import { freePort } from "./free-port.mjs";

export const PASSWORD = "not-for-logs";
const DEBIAN = "/usr/lib/postgresql";
/** PostgreSQL refuses to run as root. */
const OWNER = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : {};

/** The folder of `initdb` and `postgres`: POSTGRES_BIN, else the PATH, else the newest of Debian's. */
export function findPostgres() {
  const { POSTGRES_BIN, PATH = "" } = process.env;
  const debian = (existsSync(DEBIAN) ? readdirSync(DEBIAN) : []).sort((a, b) => b - a);
  const folders = POSTGRES_BIN
    ? [POSTGRES_BIN]
    : [...PATH.split(delimiter), ...debian.map((major) => join(DEBIAN, major, "bin"))];
  return folders.find((folder) => ["initdb", "initdb.exe"].some((name) => existsSync(join(folder, name))));
}

/** Starts a server on a free port. Its data is below `folder`, and is made if it is not there. */
export async function startPostgres(folder, settings = {}) {
  const [programs, data, port] = [findPostgres(), join(folder, "data"), await freePort()];
  const options = { ...OWNER, cwd: folder, env: { PATH: process.env.PATH, LC_ALL: "C" } };
  if (!existsSync(data)) {
    mkdirSync(folder, { recursive: true });
    if (OWNER.uid) chownSync(folder, OWNER.uid, OWNER.gid);
    writeFileSync(join(folder, "password"), PASSWORD);
    const flags = ["-U", "admin", "--pwfile=password", "-A", "scram-sha-256", "-E", "UTF8", "--no-sync"];
    execFileSync(join(programs, "initdb"), ["-D", data, ...flags], { ...options, stdio: "pipe" });
  }
  const all = { listen_addresses: "127.0.0.1", port, unix_socket_directories: "", ...settings };
  const args = ["-D", data, ...Object.entries(all).flatMap(([name, value]) => ["-c", `${name}=${value}`])];
  const url = (database = "postgres", role = "admin") => `postgres://${role}:${PASSWORD}@127.0.0.1:${port}/${database}`;
  let child;
  const abandon = () => child.kill("SIGQUIT");

  const server = {
    port,
    url,
    log: "",
    /** The rows of the statements, as arrays. */
    async sql(statements, database, role) {
      const sql = postgres(url(database, role), { max: 1, onnotice: () => {}, fetch_types: false });
      try {
        return [...(await sql.unsafe(statements).values())];
      } finally {
        await sql.end({ timeout: 0 });
      }
    },
    start() {
      child = spawn(join(programs, "postgres"), args, { ...options, stdio: ["ignore", "ignore", "pipe"] });
      process.once("exit", abandon);
      server.log = "";
      return new Promise((resolve, reject) => {
        child.stderr.on("data", (chunk) => {
          server.log += chunk;
          if (server.log.includes("ready to accept connections")) resolve();
        });
        child.on("error", reject).on("close", () => reject(new Error(`PostgreSQL did not start:\n${server.log}`)));
      });
    },
    /** In the mode `immediate` it is as after a crash, and must recover. */
    async stop(mode = "fast") {
      process.off("exit", abandon);
      if (child.exitCode !== null) return;
      const closed = once(child, "exit");
      execFileSync(join(programs, "pg_ctl"), ["stop", "-D", data, "-m", mode, "--no-wait"], {
        ...options,
        stdio: "pipe",
      });
      await closed;
    },
  };
  await server.start();
  return server;
}
