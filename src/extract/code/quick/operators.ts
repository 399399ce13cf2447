import type { SyntaxNode } from "../syntax.js";
import type { Cursor } from "./cursor.js";
import { as, marked } from "./token-reader.js";

/** Each binary operator's strength, from rows of operators that go from the loosest to the tightest. */
export function precedences(...rows: string[]): Map<string, number> {
  return new Map(rows.flatMap((row, rank) => row.split(" ").map((token): [string, number] => [token, rank + 1])));
}

/** Operands joined into `binary_expression` nodes, each with `left`, `right` and its operator. All group to the left. */
export function binary(
  cursor: Cursor,
  strengths: Map<string, number>,
  operand: (cursor: Cursor) => SyntaxNode,
  above = 0,
): SyntaxNode {
  let left = operand(cursor);
  for (;;) {
    const { token } = cursor;
    const strength = strengths.get(token) ?? 0;
    if (strength <= above) return left;
    cursor.next();
    const right = binary(cursor, strengths, operand, strength);
    cursor.link();
    left = marked(cursor.node("binary_expression", left.start, [as("left", left), as("right", right)]), token);
  }
}
