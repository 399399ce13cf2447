import { ofFile, type Rule } from "../rule.js";

const CAUSES: Record<string, string> = { corrupt: "is damaged", "too-new": "is of a newer version" };

/** Without it, a wiki whose state cannot be read would pass for one with no stale page. */
export const stateHealth: Rule = {
  name: "state-health",
  severity: "warning",
  check({ layout, stateStatus }) {
    const cause = CAUSES[stateStatus];
    return cause ? [ofFile(layout.state, `The state ${cause}, so no page can be checked against its sources.`)] : [];
  },
};
