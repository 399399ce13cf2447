import fc from "fast-check";
import { expect, test } from "vitest";
import { Connection, isDamage, loadDriver } from "../src/store/sqlite/driver.js";
import { InvertedReader } from "../src/store/sqlite/inverted/reader.js";
import { keyOfNumber } from "../src/store/sqlite/inverted/segment.js";
import { InvertedWriter } from "../src/store/sqlite/inverted/writer.js";
import { TABLES } from "../src/store/sqlite/schema.js";

const driver = await loadDriver();

function emptyIndex(maxPostings) {
  const db = new Connection(driver, ":memory:");
  db.exec(TABLES);
  const writer = new InvertedWriter(db, "postings", maxPostings);
  const put = (file, weights) => {
    writer.remove(file);
    writer.begin(file).addTerms(Buffer.from(weights.map(([key, weight]) => `${key}_${weight} `).join("")));
  };
  const count = (table) => db.value(`SELECT count(*) FROM ${table}`);
  return { db, writer, put, count };
}

const postingsOf = (reader, key) => reader.postings(Buffer.from(key)).sort((a, b) => a - b);

test("among thousands of keys that differ little, each leads to its own files", () => {
  const word = fc.string({ unit: fc.constantFrom("\0", "a", "b", "ÿ"), minLength: 1, maxLength: 12 });
  const key = fc.oneof(
    word,
    word.map((end) => `a_long_shared_start${end}`),
    fc.integer(),
  );
  const file = fc.uniqueArray(key, { maxLength: 1500, size: "max" });
  fc.assert(
    fc.property(fc.array(file, { maxLength: 4 }), (files) => {
      const { db, writer } = emptyIndex();
      const words = (keys) => keys.filter((key) => typeof key === "string" && Buffer.byteLength(key) !== 4);
      const numbers = (keys) => keys.filter((key) => typeof key === "number");
      for (const [at, keys] of files.entries()) {
        const own = writer.begin(at + 1);
        own.addTerms(
          Buffer.from(
            words(keys)
              .map((key) => `${key}_0 `)
              .join(""),
          ),
        );
        own.addNumbers(numbers(keys));
      }
      writer.flush();
      const reader = new InvertedReader(db, "postings");
      const keys = [...words(files.flat()), ...numbers(files.flat())];
      expect(keys.map((key) => postingsOf(reader, typeof key === "number" ? keyOfNumber(key) : key))).toEqual(
        keys.map((key) => files.flatMap((own, at) => (own.includes(key) ? (at + 1) * 16 : []))),
      );
    }),
    { seed: 1, numRuns: 12 },
  );
});

test("after any puts, removals and flushes, every key leads to just the files that have it", () => {
  const keys = ["a", "ab", "abc", "b", "bä", "安装", `a${"x".repeat(900)}`, `a${"y".repeat(1500)}`, "c".repeat(5000)];
  const file = fc.integer({ min: 1, max: 12 });
  const weights = fc.uniqueArray(fc.tuple(fc.constantFrom(...keys), fc.nat(9)), { selector: ([key]) => key });
  const step = fc.oneof(fc.record({ file, weights }), fc.record({ file, weights }), fc.record({ file }), fc.record({}));
  const steps = fc.array(step, { maxLength: 80, size: "max" });
  fc.assert(
    fc.property(steps, fc.constantFrom(3, 20, 1000), file, (steps, maxPostings, absent) => {
      const { db, writer, put } = emptyIndex(maxPostings);
      const files = new Map();
      for (const { file, weights } of steps) {
        if (weights) put(file, weights);
        else if (file) writer.remove(file);
        else writer.flush();
        if (file) files.set(file, new Map(weights));
      }
      writer.flush();
      files.delete(absent);
      const reader = new InvertedReader(db, "postings", [absent]);
      const expected = (key) => [...files].flatMap(([id, own]) => (own.has(key) ? id * 16 + own.get(key) : []));
      for (const key of [...keys, "", "0", "aa", "zz"])
        expect(postingsOf(reader, key)).toEqual(expected(key).sort((a, b) => a - b));
      for (const prefix of ["", "a", "ab", "ay", "b", "安", "z"]) {
        const held = keys.filter((key) => key.startsWith(prefix) && expected(key).length > 0);
        expect(reader.keysStartingWith(prefix)).toEqual(new Set(held));
      }
      db.close();
    }),
    { seed: 2, numRuns: 150 },
  );
});

test("many small writes leave few segments, and removed files leave none", () => {
  const { writer, put, count } = emptyIndex();
  for (let file = 1; file <= 500; file++) {
    put(file, [[`word${file}`, 1]]);
    writer.flush();
    expect(count("segments")).toBeLessThanOrEqual(Math.log2(file) + 1);
  }
  for (let file = 1; file <= 500; file++) writer.remove(file);
  writer.flush();
  expect([count("segments"), count("blocks")]).toEqual([0, 0]);
});

test.each(["UPDATE blocks SET entries = substr(entries, 1, 6)", "UPDATE segments SET files = x'010203'"])(
  "%s counts as damage, so that the index is built again",
  (damage) => {
    const { db, writer, put } = emptyIndex();
    put(1, [["word", 1]]);
    writer.flush();
    db.exec(damage);
    expect(() => postingsOf(new InvertedReader(db, "postings"), "word")).toThrow(expect.toSatisfy(isDamage));
  },
);
