// Preloaded with `node --require`, it counts the calls that change the disk and makes one of them go wrong.
// FAULT is JSON: `{kind, at, on, share, ballast}`. The call is the `at`th, or the first whose name and arguments match
// the pattern `on`. What happened is reported on descriptor 3, as lines of JSON.
//   kill   SIGKILL at that call. A file that was being written is left with `share` of its bytes.
//   late   only reports, so that the parent kills it a moment later, which may be inside SQLite.
//   full   that call and all later ones that need space fail with ENOSPC. The first writes `share` of its bytes.
//   once   only that call fails so.
//   fill   really fills the disk with the file `ballast`, but for a part of 64 KiB that grows with `share`.
const fs = require("node:fs");
const Module = require("node:module");
const { isMainThread } = require("node:worker_threads");

const { kind, at, on, share = 0.5, ballast } = JSON.parse(process.env.FAULT);
const real = { ...fs };
const SQLITE_PACKAGE = /@photostructure[\\/]sqlite(?:.prebuilds.+\.node)?$/;
let count = 0;
let struckAt;
let isInside = false;

const report = (news) => real.writeSync(3, `${JSON.stringify(news)}\n`);
const partOf = (data) => Buffer.from(data).subarray(0, Math.floor(Buffer.byteLength(data) * share));
const noSpace = (call) => Object.assign(new Error(`ENOSPC: no space left on device, ${call}`), { code: "ENOSPC" });

/** Returns whether this is the call that goes wrong. */
function reach(call, args = [], writePart = undefined) {
  count++;
  const isMatch = on ? new RegExp(on, "s").test([call, ...args].join(" ").replaceAll("\\", "/")) : count === at;
  if (struckAt || !isMatch) return false;
  struckAt = count;
  report({ call });
  if (kind === "kill" || kind === "full") writePart?.();
  if (kind === "kill") process.kill(process.pid, "SIGKILL");
  if (kind === "fill") fillDisk();
  return true;
}

function fillDisk() {
  const descriptor = real.openSync(ballast, "w");
  try {
    for (const block = Buffer.alloc(1 << 20); ; ) real.writeSync(descriptor, block);
  } catch {
    real.ftruncateSync(descriptor, Math.max(0, real.fstatSync(descriptor).size - Math.floor(share ** 4 * 65_536)));
  }
  real.closeSync(descriptor);
}

/** Node's own functions call each other, which must not count twice. */
function wrap(call, replacement) {
  fs[call] = (...args) => {
    if (isInside) return real[call](...args);
    isInside = true;
    try {
      return replacement(...args);
    } finally {
      isInside = false;
    }
  };
}

function watchFiles() {
  const isFull = () => (kind === "full" && count >= struckAt) || (kind === "once" && count === struckAt);
  for (const call of ["writeFileSync", "appendFileSync"]) {
    wrap(call, (path, data, options) => {
      reach(call, [path, data], () => real[call](path, partOf(data), options));
      if (isFull()) throw noSpace("write");
      return real[call](path, data, options);
    });
  }
  wrap("writeSync", (descriptor, bytes, ...rest) => {
    if (descriptor <= 3) return real.writeSync(descriptor, bytes, ...rest);
    if (reach("writeSync") && isFull()) return real.writeSync(descriptor, partOf(bytes));
    if (isFull()) throw noSpace("write");
    return real.writeSync(descriptor, bytes, ...rest);
  });
  wrap("mkdirSync", (path, options) => {
    if (real.existsSync(path)) return real.mkdirSync(path, options);
    reach("mkdirSync", [path]);
    if (isFull()) throw noSpace("mkdir");
    return real.mkdirSync(path, options);
  });
  for (const call of ["renameSync", "rmSync"]) {
    wrap(call, (path, other) => {
      if (real.existsSync(path)) reach(call, [path, other]);
      return real[call](path, other);
    });
  }
}

/** The index's writes count too. Those of a lock do not, since a process that waits makes any number of them. */
function watched(sqlite) {
  class DatabaseSync {
    constructor(path) {
      this.database = new sqlite.DatabaseSync(path);
      this.reach = path.includes("index.db") ? reach : () => {};
    }
    exec(sql) {
      this.reach(`SQLite ${sql.trim().split(/\W/, 1)}`);
      this.database.exec(sql);
    }
    prepare(sql) {
      const statement = this.database.prepare(sql);
      const run = (...values) => {
        this.reach("SQLite write");
        return statement.run(...values);
      };
      return { run, all: (...values) => statement.all(...values) };
    }
    close() {
      this.reach("SQLite close");
      this.database.close();
    }
  }
  return { DatabaseSync };
}

function watchSqlite() {
  const { getBuiltinModule } = process;
  process.getBuiltinModule = (name) => {
    const found = getBuiltinModule(name);
    return found && name === "node:sqlite" ? watched(found) : found;
  };
  const load = Module._load;
  Module._load = (name, ...rest) => {
    const found = load(name, ...rest);
    return SQLITE_PACKAGE.test(name) ? watched(found) : found;
  };
}

if (isMainThread) {
  watchFiles();
  watchSqlite();
  process.on("exit", () => report({ count }));
}
