// A small lending library, with the tests, docs and translations that repeat its words.

const route = (summary: string) => ({ get: { summary, responses: { 200: { description: "Fine" } } } });

export const LIBRARY = {
  "README.md": "# Shelf\n\nShelf lends books to members and charges fines for overdue loans.\n",
  "CHANGELOG.md": "# Changes\n\n- Overdue fines are calculated for each day.\n- A loan can be renewed.\n",
  "docs/renewing.md": "# Renewing a loan\n\nTo renew a loan, open it and choose Renew. A loan renews twice.\n",
  "locale/de/messages.po": 'msgid "The member has too many books on loan"\nmsgstr "Zu viele Bücher"\n',
  "src/config.ts": 'export function load(file: string) {\n  return { file, dailyFine: 20, mode: "strict" };\n}\n',
  "src/loans/loan.ts": `import { calculateFine } from "./fines";

/** One book in one member's hands. */
export class Loan {
  renewals = 0;

  /** Extends the loan by a fortnight. */
  renew() {
    this.renewals++;
  }

  close(daysLate: number) {
    return calculateFine(daysLate);
  }
}
`,
  "src/loans/fines.ts": `import { load } from "../config";

/** The fine for an overdue loan. */
export function calculateFine(daysLate: number) {
  return daysLate * load("shelf.json").dailyFine;
}
`,
  "src/loans/desk.ts": `import { Loan } from "./loan";

export function checkOut(held: number, title: string) {
  if (held > 5) throw new Error("The member has too many books on loan");
  if (!title) throw new Error(\`Cannot find a copy of '\${title}' on any open shelf\`);
  const loan = new Loan();
  return loan;
}
`,
  "src/members/member.ts": `export class Member {
  loan = "none";
  books: string[] = [];

  /** Extends the membership by a year. */
  renew() {}
}
`,
  "src/catalogue/scanner.py": "def read(rows):\n    return [row.title for row in rows]\n",
  "src/catalogue/ill.py": "def borrow(partner):\n    return partner.send()\n",
  "test/fines.test.ts": `import { calculateFine } from "../src/loans/fines";

// Overdue fines are calculated for each day that a loan is overdue.
test("calculates an overdue fine", () => calculateFine(2));
test("refuses", () => expect("The member has too many books on loan"));
`,
  "openapi.json": JSON.stringify(
    {
      openapi: "3.0.0",
      info: { title: "Shelf API", version: "1" },
      paths: {
        "/search/authors": route("Search by name"),
        "/authors/{id}/awards": route("Prizes won"),
        "/branches": route("List the branches"),
        "/branches/{id}/hours": route("Opening hours"),
      },
    },
    null,
    2,
  ),
};

export const BUG_REPORT = `Closing a late return crashes

Since last week, each time that somebody brings something back after its date, the screen at the front goes blank.
We tried another browser and another account, and restarted the machine twice, with no luck at all.

TypeError: undefined is not an object
    at C:\\Users\\kim\\shelf\\src\\loans\\fines.ts:5:10
    at node:internal/process/task_queues:95:5
`;
