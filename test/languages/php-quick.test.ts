import { expect, test } from "vitest";
import { analyseCode } from "../../src/extract/code/analyse.js";
import { php } from "../../src/extract/code/languages/php/index.js";
import { Lines } from "../../src/text/lines.js";
import { parser } from "../support/parser.js";
import { quickParserOf } from "../support/quick-parser.js";

const { accepts, expectAgreement, expectAgreementOnMutants } = quickParserOf(php, "php", "a.php");

const SAMPLES = [
  "declare(strict_types=1); namespace Shop\\Till; use Lib\\Box as Crate, Tray; use function Lib\\pack, wrap; new Crate(pack(wrap(Tray::class)));",
  "namespace Shop { use Lib\\{Box, function pack as fill, Deep\\Tray}; use const Lib\\{SIZE}; fill(SIZE, new Tray); } namespace { \\Shop\\open(namespace\\shut()); }",
  `/** Holds things. */
  #[Entity(table: NAME), Lib\\Cached] #[Audited]
  final readonly class Box extends Base implements Sized, \\Countable {
    // The most it takes.
    #[Old] final public const Size LIMIT = 10, SPARE = self::LIMIT; # trailing
    /** @var Item[] */
    private array $items = [], $spares;
    public private(set) static ?Lid $lid = null;
    var $label;
    public function __construct(#[Wired] private readonly Lid|Cap &$top = new Lid, (Sized&Soft)|null ...$rest) { $this->label = new Label(); }
    /** @return list<Item> */
    abstract protected function &list(callable $test, self &$other): array;
    #[Test] static function make(): static { return new static(parent::make(), static::$lid?->open(), $this->label->print()); }
  }`,
  "trait Lined { use Soft, Warm { fold as protected tuck; Soft::dry insteadof Warm; Warm::dry as air; pat as private; } use Thin; }",
  "interface Sized extends Thing, Other { function size(): int; } enum Size: string implements Sized { #[Old] case Big = 'b'; case Small; const TOP = self::Big; }",
  "function pick(Box $box, $any): never { if ($any instanceof Lid && !$box->full) $any->open(); elseif ($any instanceof Cap) { $any->twist(); } else if (MORE) $any->drop(); else { exit(CODE); } }",
  "/** @param Item[] $items */ function sort($items) { foreach ($items as $key => &$item) $item->weigh(); foreach ($items as [$item, 'k' => [$key]]) { $item->lost(); } }",
  "$box = new Box; [$box, , [, $lid]] = pair(); $box->lost(); $box = new Box; list('k' => $box, KEY => list(&$lid)) = pair(); $box->lost();",
  "$box = $none ?? null ?? new Box; $box ??= other(); $copy = clone $box; $copy = null; $same = &$copy; $same->open(); /** @var Lid $lid */ $lid = find(); $lid->shut();",
  "$n = -(int) $a->b ** 2 . @f() <=> 0x1F + 1_000 * 1.5e3 % .5; $n->x(); $i++ || --$j[0] xor !$k = g() and print H; $v = $a instanceof Lid ? $a->open() : ($b ?: C);",
  "for ($i = START, $j = 0; $i < END; $i++) continue; while (more()) { break 1; } do step(); while (AGAIN); again: goto again;",
  "switch (kind()) { case Size::Big: big(); break; default: small(); } echo match (true) { A, B => one(), default => throw new Oops, }, C;",
  "try { risk(); } catch (Oops $error) { $error->log(); } catch (Slip|\\Fall) {} finally { tidy(); }",
  "function count_up() { global $box, $lid; static $seen = START, $more; unset($box->lid, $seen[KEY]); yield; yield KEY => value(); yield from rest(); }",
  "$box = new Box; $f = static function &(Lid $lid) use (&$box, $x): Lid { $box->put($lid); }; run(#[Pure] fn ($y) => $box->take($y), strlen(...), ...$rest);",
  "$box = new #[Mark] class(SIZE) extends Box { function open() {} }; $box->open(); new Box()->shut(); new $box->kind[0](1); new (pick()); new Box::$kind;",
  "$box->$name(); $box->{NAME . 'x'}; Box::$make(); Box::{$make}(); $box::SIZE; $$name->f(); Box::$all['k'](); 'pack'(); LIST_OF[0]; Größe::maß($é);",
  "$box = new Box; on([$box, 'open',], array(Box::class, \"make\"), [$box, 'a', 'b'], ['k' => $box, 'shut'], [1, 'x', $box, 'y'], ['a' => 'it\\'s', 2 => 3, 'c' => [LAST]]);",
  "define('LIMIT', 1); const SPARE = LIMIT; require_once __DIR__ . '/lib.php'; include('parts/head.php');",
  '$box = new Box; echo "a $box->lid, {$box->size("{$box->unit}")} \\$box->not $list[0] $ { \\" $box";',
  "$box = new Box; f(<<<TEXT\n  $box->lid {$box->size()}\n  TEXTS\n  TEXT, <<<'RAW'\n  {$box->not()}\n  RAW);",
  "if (SHOWN): ?> <b><?= title() ?></b> <?php elseif (OTHER): foreach (rows() as $row): cell(); endforeach; else: // none ?> - <?php endif ?> end",
  "while (A): endwhile; for (;;): b(); endfor; switch (C): case D; e(); endswitch;",
].map((code) => `<?php\n${code}\n`);

test.each([...SAMPLES, "", "<p>No code</p>", "#!/usr/bin/env php\n<?php run();"])(
  "it agrees with the grammar on %j",
  expectAgreement,
);

test("a long concatenation is no nesting", () => expectAgreement(`<?php echo ${"'a' . ".repeat(1000)}last();`));

test("it gives up on a changed sample, or still agrees", async () => {
  expect(await expectAgreementOnMutants(SAMPLES)).toBeGreaterThan(100);
});

test.each([
  "class Box {",
  "f(a b);",
  "$a = 'open;",
  '$a = "open {$b}',
  "$a = <<<TEXT\nopen\n",
  "/* open",
  "$a = [, 1];",
  "f() = 1;",
  "class Box { public int $size { get => 1; } }",
  "$a = `ls`;",
])("it leaves %j to the grammar", (code) => {
  expect(accepts(`<?php ${code}`)).toBe(false);
});

test.each([
  "(",
  "[",
  "{",
  "!",
  "$a = ",
  "$a ?? ",
  "$a ? 1 : ",
  "fn() => ",
  '"{$a[',
  "new class { const A = ",
  "$a + ",
  "$a->",
])("it gives up on endless %j before the stack ends", (opening) => {
  expect(accepts(`<?php ${opening.repeat(50_000)}$a;`)).toBe(false);
});

test.each(["$a = clone $b = new Box;", 'echo "$a->class";', "class Box { use A, B, C { A::f insteadof B, C; } }"])(
  "it reads %j, which is valid though the grammar rejects it",
  async (code) => {
    const { problem } = await analyseCode(parser, php, "a.php", new Lines(`<?php ${code}`));
    expect(problem).toBeUndefined();
  },
);
