import { groupBy } from "../../../model/collections.js";
import { ofPage, type Rule } from "../rule.js";

export const duplicateConcept: Rule = {
  name: "duplicate-concept",
  severity: "error",
  check({ pages }) {
    // A page about code may well share its title with a concept from the sources.
    const groups = groupBy(
      pages.filter(({ title }) => title !== undefined),
      ({ title = "", directory }) => `${directory === "code"} ${title.normalize("NFC").toLowerCase()}`,
    );
    return [...groups.values()].flatMap(([first, ...others]) => {
      const [second] = others;
      if (!first || !second) return [];
      return [first, ...others].map((page) =>
        ofPage(page, `${(page === first ? second : first).path} has the same title.`, "title"),
      );
    });
  },
};
