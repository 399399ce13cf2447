import { transform } from "esbuild";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { analyseCode } from "../../src/extract/code/analyse.js";
import { javascript, typescript } from "../../src/extract/code/languages/javascript/index.js";
import { parseQuickly } from "../../src/extract/code/languages/javascript/quick/parse.js";
import { Lines } from "../../src/text/lines.js";
import { parser } from "../support/parser.js";

const PLAIN = [
  "import main, { one, two as three, default as four } from './a.js';",
  "import * as all from 'b'; import 'c';",
  "export { one as default, three }; export { default } from 'd'; export * as e from 'e'; export * from 'f';",
  "/** Doc é. */\nexport async function* run(a, { b, c: [d, , e = make()] }, ...rest) { yield* a.go(b, ...rest); }",
  "export default class extends Base { static count = 0; #lid; static { setUp(); } get size() { return this.#lid; } }",
  "class Box extends mix(A) { constructor(x) { super(x); this.lid = new Lid; } @logged static async *[each]() {} }",
  "// About it.\nconst table = { a, 'b': () => b(), c() { return this.b(); }, get d() { return 1; }, [e()]: 2, ...f };",
  "let chosen = ready ? (first) : other ?? last.of[0]?.(1), half = size / 2 / count(), found = /[/]\\//g.test(s);",
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it is source text
  "const text = tag`a ${b(`c ${d.e}`)} \\` f` + 'g\\'' + 0x1f + 1_000.5e3;",
  "for (const [key, value] of pairs()) value.use(key); for (var i = 0, n = size(); i < n; i++) step(i);",
  "outer: for (name in table) { if (!name) continue outer; else if (a >= b >> 1) break; else do next(); while (more); }",
  "try { risky(); } catch ({ cause }) { throw new errors.Bad(cause); } finally { delete open.file; }",
  "switch (kind()) { case A.b: act(); default: { const own = async (x) => await x.done(); own(); } }",
  "[a.b, c] = pair(); ({ d, e: f.g } = both()); total ||= typeof h === 'number', count++;",
  "const { join } = require('path'); module.exports = { join, split: function split() {} };",
  "Shape.prototype.area = function () { return this.side ** 2; }; exports.unit = new Shape(import.meta.url);",
  "const loose = make() // No semicolon.\nfunction after() {\n  return\n}\nloose.use()",
];
const TYPED = [
  "import type { Kind } from 'k'; import { type Sort } from 's'; import old = require('o'); export type { Kind };",
  "export interface Store<T extends Item = Item> extends Base<T>, ns.Other { readonly size?: number; get(key: Key): T }",
  "interface Call {\n  (a: A): B\n  <T>(a: T): T\n  new (a: A): C\n  [key: string]: D, get size(): Size\n}",
  "type Each<T> = { -readonly [K in keyof T as Name<K>]?: T[K] extends (infer U)[] ? U : never };",
  "type Mixed = | 'a' | -1 | (A & B)[] | [first: A, rest?: B] | [C?, ...D[]] | typeof table.row | Row['id'] | null;",
  "type Make = new (a: A) => B; type Test = (value: unknown, { b }: Options) => value is Box;",
  "export abstract class Repo<T> extends Base<T> implements Store<T>, Other { abstract find(id: Id): T; declare x: X; }",
  "@Service({ a }) export class Users { constructor(@Inject(Db) private readonly db: Db) {} @Get() all() { this.db.all(); } }",
  "class Queue { private items!: Item[]; [key: string]: Extra; push(a: A): void; push(a: B, b?: C) { b!.use(); } }",
  "function pick(a: A): A;\nfunction pick<const T>(this: Host, a: T = fallback): asserts a is T { this.run(); }",
  "const cast = (load<Box>(a < b, c > d) as Box).open(), set = new Set<Item>(), rules = { a() {} } satisfies Rules;",
  "const typed = async <T,>(a: T, b?: B): Promise<Box> => (a ? (b) : (d): D => d.e());",
  "export const enum Mode { On = 1, 'Off' } declare module 'm' { export function f(): F; } declare global { var g: G; }",
  "namespace outer.inner { export const value: Value = make() as const; } export = outer;",
  "function close() { using held = acquire(); held.release(); } // The end.",
];
const MARKUP = [
  "const Page = ({ items }) => <ui.List a-b=\"it's\" {...rest} on={() => save()}>it's // {items.map((i) => <Row />)}</ui.List>;",
  "function Empty() { return (<>\n  {/* Nothing. */}\n  <div hidden><Icon size={big ? 2 : 1}/></div>\n</>); }",
];

async function bothWays(grammar, text) {
  const language = grammar === "javascript" ? javascript : typescript;
  const analyse = (reader) => analyseCode(parser, { ...language, grammar: () => reader }, "a", new Lines(text));
  return [await analyse(() => parseQuickly(text, grammar)), await analyse(grammar)];
}

describe.each([
  ["javascript", [...PLAIN, ...MARKUP]],
  ["typescript", [...PLAIN, ...TYPED, "const old = <Box>make();"]],
  ["tsx", [...PLAIN, ...TYPED, ...MARKUP]],
])("as %s", (grammar, statements) => {
  test("the quick parser and the grammar give the same symbols and facts", async () => {
    for (const text of [...statements, `#!/bin/node\n${statements.join("\n;")}\n`]) {
      expect(parseQuickly(text, grammar), text).toBeDefined();
      const [quick, slow] = await bothWays(grammar, text);
      expect(quick, text).toEqual(slow);
    }
  });

  test("with tokens cut out, it gives up or still agrees", async () => {
    let taken = 0;
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...statements), fc.nat(), fc.nat(3), async (whole, at, count) => {
        const tokens = whole.match(/\w+\s*|[^\w]\s*/g);
        const text = tokens.toSpliced(at % tokens.length, count + 1).join("");
        if (!parseQuickly(text, grammar)) return;
        taken++;
        const [quick, slow] = await bothWays(grammar, text);
        // The grammar refuses some valid code, such as a method called `abstract`, so a third parser decides.
        if (slow.problem) await transform(text, { loader: grammar === "typescript" ? "ts" : "tsx" });
        else expect(quick, text).toEqual(slow);
      }),
      { seed: 1, numRuns: 1000 },
    );
    expect(taken).toBeGreaterThan(100);
  });
});

test.each([
  ["javascript", "function f( {"],
  ["javascript", "x = 'open\n'"],
  ["javascript", "a b"],
  ["javascript", "f() = 1"],
  ["javascript", "let x: number"],
  ["javascript", "<a></b>"],
  ["javascript", "with (a) b()"],
  ["javascript", "/* open"],
  ["typescript", "<a />"],
  ["typescript", "import a = b.c"],
])("as %s it leaves %j to the grammar", (grammar, text) => {
  expect(parseQuickly(text, grammar)).toBeUndefined();
});

test.each([
  ["deep brackets", `${"(".repeat(50_000)}a${")".repeat(50_000)}`],
  ["a long chain", `a${".b()".repeat(50_000)}`],
  ["chains in brackets", `${"(".repeat(30)}a${`${".b".repeat(30)})`.repeat(30)}`],
  ["nested guesses at arrows", `${"(a = ".repeat(40)}1${")".repeat(40)}`],
  ["repeated guesses at type arguments", `f(${`${"a < ".repeat(40)}${"b, ".repeat(5000)}c`})`],
])("it gives up on %s", (_, text) => {
  expect(parseQuickly(text, "typescript")).toBeUndefined();
});

test("`!` binds to the operand before it, which the grammar gets wrong", async () => {
  const { references } = await analyseCode(parser, typescript, "a.ts", new Lines("if (!box.lid!.open()) {}"));
  expect(references).toContainEqual(expect.objectContaining({ rel: "calls", target: "?0:box .lid .open" }));
});
