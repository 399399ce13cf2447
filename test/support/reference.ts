/** An OpenAPI document with a `GET` for each path, described by its value. */
export function specOf(descriptions, title = "Ferries") {
  const paths = Object.entries(descriptions).map(([path, description]) => [
    path,
    { get: { description, responses: { 200: { description: "Fine." } } } },
  ]);
  return JSON.stringify({ openapi: "3.0.3", info: { title, version: 2 }, paths: Object.fromEntries(paths) });
}

export function proposalFile(id, fields = {}) {
  const proposal = {
    id,
    entity_id: "get_piers",
    author_agent: "bot",
    claim: "Piers close at dusk",
    evidence: "GET /piers -> 423",
    status: "pending",
    created_at: "2026-01-02T03:04:05.000Z",
  };
  return JSON.stringify({ ...proposal, ...fields }, null, 2);
}

/** A store as AgentWiki leaves it. */
export const AGENTWIKI_STORE = {
  ".agentwiki/pages/get_piers.md": `---
id: get_piers
name: List the piers
category: api
version: 1.10
tags:
  - Ferries
relations:
  requires:
    - boarding_passes
  supersedes:
    - get_docks
  related: []
summary: Gives every pier that a ferry
  calls at.
owner: harbour-team # not one of AgentWiki's keys
updated_at: 2026-01-01T00:00:00.000Z
---

## Endpoint
\`GET /piers\`

## Responses & Error Guards
- \`200\`: The piers.
`,
  ".agentwiki/pages/boarding_passes.md": `---
id: boarding_passes
name: Boarding passes
category: guide
tags: []
relations:
  related:
    - get_piers
summary: A pass is good for one crossing.
updated_at: 2026-01-01T00:00:00.000Z
---

Show the pass at the pier's turnstile.
`,
  ".agentwiki/proposals/prop_1_aaaaa.json": proposalFile("prop_1_aaaaa", {
    patch: "Expect `423` at night.",
    ticket: 7,
  }),
};
