import { expect, test } from "vitest";
import { analyseCode } from "../../src/extract/code/analyse.js";
import { java } from "../../src/extract/code/languages/java/index.js";
import { Lines } from "../../src/text/lines.js";
import { parser } from "../support/parser.js";
import { quickParserOf } from "../support/quick-parser.js";

const { accepts, expectAgreement, expectAgreementOnMutants } = quickParserOf(java, "java", "Shop.java");
const inMethod = (code: string): string => `class Shop {\n  void run(Cart cart) {\n    ${code}\n  }\n}\n`;

const DECLARATIONS = [
  "@Checked package com.shop; import java.util.*; import static com.shop.Prices.total;; class Café { int $count; }",
  "/** A shop. */\n@Entity(name = NAME, keys = {@Key(ID), Keys.MAIN,})\npublic final class Shop<@Mark T extends Item & Sold>\n    extends Base<T> implements Open, web.Page {}",
  "sealed interface Shape<T> extends Sized, Named permits Box { int SIDES = count(); T area(); default void draw() { area(); } } non-sealed class Box {}",
  "enum Size implements Named { @Old SMALL(1) { void grow() {} }, LARGE, ; private final Unit unit, all[] = {first()}; Size(int n) {} }",
  "@interface Route { Verb verb() default Verb.GET; Tag[] tags() default {@Tag}; int LIMIT = 3; class Default {} }",
  "record Line<T>(@Valid Item item, T... notes) implements Priced { Line { item.check(); } public Item item() { return null; } }",
  "class Till { static { open(); } { count(); }\n  // Makes one.\n  <T> Till(T seed, int rows[]) throws Jam { this(seed); } Till() { super(); } }",
  "abstract class Store { @Test protected static <T extends Item> @Mark T find(final @Id Key key, Key... more) throws Gone, db.Down { return key.item(); } abstract int[] rows()[]; }",
  "class Types { Map<String, List<? extends Item>> stock; java.util.@Mark List<@Size(max = (2)) ? super Item> sink; Outer<Item>.Inner<int[]> @Mark [] inner; }",
];
const STATEMENTS = [
  "var item = cart.first(); final Map<Key, List<Item>> all = load(), none; shop.Item[] rows = {item, null}; item.sell(all.get(key));",
  "if (cart.empty()) return; else if (late) throw new Closed(); else { pay(); } while (more()) next(); do step(); while (on);",
  "outer: for (int i = 0, n = size(); i < n; i++, tick()) { for (final Item item : cart.items()) if (item.bad()) continue outer; else break; } for (;;);",
  "try (var in = open(); Sink out = sink(); cart.lock;) { in.read(); } catch (final Jam | Gone e) { e.log(); } finally { close(); } try { go(); } catch (Jam e) { e.log(); }",
  "switch (cart.size()) { case ONE, TWO: Item item = pick(); case 3: item.sell(); break; default: } synchronized (cart) { assert ok() : why(); }",
  "Item item = switch (shape) { case Box box when box.full() -> box.top(); case Pair(Box(var lid), Item right) -> { yield right.copy(); } case Kind.FLAT -> throw gone(); default -> null; };",
  "if (cart instanceof final Basket basket && basket.full() || a + b instanceof Sum == done || cart instanceof Pair<Item>(Item left, int n)) left.sell();",
  "cart.each(item -> item.sell()).fold((a, b) -> a.add(b), (Item a, final Item... b) -> { a.sell(); }, () -> done ? x -> x : other);",
  "use(Item::sell, this::run, super::run, Shop.super::run, List<Item>::size, Item[]::new, int[]::clone, shop.Item::<Key>make, Item::new);",
  "use((Item) found, (int) -size, (Sold & Named) () -> name, ((shop.Item) found).price, (List<Item>[]) rows, (size) - 1, (rows[0]).name);",
  "use(new Item(), new shop.Box<>(1) { void open() { Shop.this.run(); } }, cart.new Slot(), new int[size()][], new @Mark Item[] {first});",
  "use(Item.class, shop.Item[].class, int.class, Shop.super.size, super.size(), Carts.<Item>empty(), rows[at++][--to]);",
  'use("a" + 1 * size, size - 1 + "b", "c" + size == name, a < b, c > d, bits >> 2 >>> 1 << n, !on & ~mask ^ 1 | 2); total >>= 1; rows[0] = cart.top = top;',
  'use(0, 017, 0xFFL, 0b10, 1_000L, 1., .5f, 1e-3, 2d, 0x1p3, \'\\\'\', "\\u00e9\\n", true, """\n  A "block" \\""" of\\\n text""");',
  "record Row(int id) {} abstract class Local {} enum Side { LEFT } int record = 1, when = record; record = new Row(when).id();",
].map(inMethod);

test.each([...DECLARATIONS, ...STATEMENTS])("the quick parser agrees with the grammar on %j", expectAgreement);

test("on damaged code it gives up or agrees", async () => {
  expect(await expectAgreementOnMutants([...DECLARATIONS, ...STATEMENTS])).toBeGreaterThan(50);
});

test.each([
  "module com.shop { requires java.sql; }",
  "void main() {}",
  "public package shop;",
  "class Shop { /* open",
  "interface Shop { Shop() {} }",
  ...["use(1,);", "int size = 09;", 'use("\\q");', "use('');", "try {}", "size() = 1;", "new int[];"].map(inMethod),
])("it leaves %j to the grammar", (text) => {
  expect(accepts(text)).toBe(false);
});

test.each([
  "(",
  "{",
  "!",
  "(Item) ",
  "a.",
  "a + ",
  "a = ",
  "a -> ",
  "List<",
  "@A(",
  "if (a) ",
  "class A {",
  "enum A { B {",
])("it gives up on %j without end", (piece) => {
  expect(accepts(inMethod(piece.repeat(20_000)))).toBe(false);
});

test("many members do not count as nesting", () => {
  expect(accepts(`class Shop { ${"com.shop.Item item() {} ".repeat(500)} }`)).toBe(true);
});

test("it reads an annotation before an ellipsis, which the grammar takes for an error", async () => {
  const text = "class Shop { void sell(Item @Nullable ... items) {} }";
  const { declarations, problem } = await analyseCode(parser, java, "Shop.java", new Lines(text));
  expect(problem).toBeUndefined();
  expect(declarations.find(({ name }) => name === "sell")?.arity).toEqual([0, -1]);
});
