import { expect, it } from "vitest";
import { readTexts } from "../src/indexer/text-index.js";
import { JoinedPlane } from "../src/retrieve/namespaces/joined-plane.js";

const own = new Map([
  ["kiln.md", "# Kiln\n\nA glaze melts.\n"],
  ["kiln.py", "heat = 900\n"],
]);
const other = new Map([
  ["wheel.md", "# Wheel\n\nA glass spins.\n"],
  ["wheel.py", "speed = 3\n"],
]);

function joined(read) {
  return readTexts(own, (first) =>
    readTexts(other, (second) =>
      read(
        new JoinedPlane([
          { name: undefined, weight: 1, plane: first },
          { name: "other", weight: 1, plane: second },
        ]),
      ),
    ),
  );
}

it("lists only the category that is asked for", () =>
  joined(async (plane) => {
    const files = await plane.filesUnder("", "document");
    expect(files.map(({ path }) => path.split("/").at(-1))).toEqual(["kiln.md", "wheel.md"]);
  }));

it("leaves out a file's words in whichever member holds it", () =>
  joined(async (plane) => {
    const { handle } = (await plane.filesUnder("")).find(({ path }) => path.endsWith("wheel.md"));
    expect(await plane.termsStartingWith("gla")).toEqual(["glass", "glaze"]);
    expect(await plane.termsStartingWith("gla", [handle])).toEqual(["glaze"]);
    const { frequencies } = await plane.shortlist(new Map([["glass", 1]]), { without: [handle] }, 5);
    expect(frequencies.get("glass")).toBe(0);
  }));
