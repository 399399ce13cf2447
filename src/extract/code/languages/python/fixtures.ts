// pytest passes each parameter of a test the fixture of that name: from its class, its file, or a conftest.py above.
// Each of those gets a table of its fixtures, which opens the next table outwards.
import { type Expr, element, imported, member, result, UNKNOWN } from "../../expression.js";
import type { Draft, Scope } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";
import { NEAREST_CONFTEST } from "./modules.js";

const TABLE = "<fixtures>";
const FIXTURE_DECORATOR = /^@(?:\w+\.)?fixture\b/;

/** The table of a file or class, declared on first use. */
export function fixtureTable(scope: Scope): Draft {
  const known = scope.declared(TABLE);
  if (known) return known;
  const outer = outerTable(scope);
  const table = scope.declare({ name: TABLE, kind: "interface" });
  scope.enter(table).open(outer);
  return table;
}

function outerTable({ outer }: Scope): Expr {
  if (!outer) return member(imported(NEAREST_CONFTEST), TABLE);
  return outer.isLocal ? UNKNOWN : fixtureTable(outer).ref;
}

/** The name under which a function is a fixture, if it is one. */
function fixtureName(draft: Draft, decorators: string[]): string | undefined {
  const decorator = decorators.find((text) => FIXTURE_DECORATOR.test(text));
  return decorator && (/\bname=["'](\w+)/.exec(decorator)?.[1] ?? draft.name);
}

/** For a test or fixture, what gives its parameters their values and records that it uses those fixtures. */
export function fixtureSupplier(
  draft: Draft,
  decorators: string[],
  scope: Scope,
): ((parameter: SyntaxNode) => Expr) | undefined {
  const ownName = fixtureName(draft, decorators);
  if (scope.isLocal || (ownName === undefined && !draft.name.startsWith("test"))) return undefined;
  return (parameter) => {
    const name = parameter.text;
    const isGiven = (text: string): boolean =>
      /^@[\w.]*parametrize\(\s*([[(].*?[\])]|".*?"|'.*?')/s.exec(text)?.[1]?.split(/\W+/).includes(name) ?? false;
    if (decorators.some(isGiven)) return UNKNOWN;
    // A fixture that asks for its own name gets the one that it overrides.
    const fixture = member(name === ownName ? outerTable(scope) : fixtureTable(scope).ref, name);
    scope.as(draft).refer("uses", fixture, parameter);
    return result(fixture);
  };
}

/** Call it once the function's body has been read. */
export function registerFixture(draft: Draft, decorators: string[], scope: Scope): void {
  const name = fixtureName(draft, decorators);
  if (name === undefined || scope.isLocal) return;
  if (draft.returns && /^[ \t]*yield\b/m.test(draft.body?.text ?? "")) draft.returns = element(draft.returns);
  scope.enter(fixtureTable(scope)).alias(name, draft.ref);
}
