// `/search`, and the context pack of `/query` around it.

import { WikiplaneError } from "../../../model/errors.js";
import { rounded } from "../../../model/numbers.js";
import { questionText } from "../../../operations/input.js";
import { graphAround, openingGraph } from "../../../retrieve/served/graph.js";
import { type Findings, type Hit, literalHits, openingHits, rankedHits } from "../../../retrieve/served/hits.js";
import { plural } from "../../../text/lines.js";
import { adapterOf, nameOf, pageCounts, type Scene } from "./discovery.js";
import { graphReply } from "./graph-reply.js";
import { guidanceFor } from "./guidance.js";
import { onlyFields, type Standing, standingsOf } from "./page-reply.js";

const ORIENTATION_PAGES = 3;
const OPENING_GRAPH_NODES = 120;

interface SearchInput {
  query: string;
  limit: number;
  mode: "lexical" | "literal" | "vector" | "hybrid";
  fields: string[];
  snippet_chars: number;
  min_score: number;
  exclude_page_ids: string[];
  query_variants: string[];
}

export interface Result {
  page_id: string;
  title: string;
  path: string;
  snippet: string;
  freshness?: string;
}

export interface ContextPack {
  wiki_title: string;
  orientation: Result[];
  evidence: Result[];
  limitations: string[];
}

export async function searchReply(scene: Scene, input: SearchInput): Promise<object> {
  const findings = await find(scene, input);
  const standingOf = await standingsOf(
    scene,
    findings.hits.map(({ page }) => page),
  );
  const results = findings.hits.map((hit) => resultOf(hit, standingOf(hit.page), routeOf(input)));
  const limitations = gapsOf(scene, findings);
  return { results: withFields(results, input), ...(limitations.length > 0 && { limitations }) };
}

export async function packReply(scene: Scene, input: SearchInput): Promise<ContextPack> {
  const { view } = scene;
  const findings = await find(scene, input);
  const { hits } = findings;
  const opening = await openingHits(view, { count: ORIENTATION_PAGES, snippetLength: input.snippet_chars });
  const standingOf = await standingsOf(
    scene,
    [...hits, ...opening].map(({ page }) => page),
  );
  const evidence = hits.map((hit) => resultOf(hit, standingOf(hit.page), routeOf(input)));
  const orientation = opening.map((hit) => resultOf(hit, standingOf(hit.page), "orientation"));
  // Clients send an empty query to learn what pages there are.
  const graph = isBlank(input)
    ? openingGraph(view, OPENING_GRAPH_NODES)
    : graphAround(
        view,
        hits.map(({ page }) => page),
      );
  const graphBody = graphReply(view, await graph);
  const { title, description } = await nameOf(scene);
  const pack = {
    query: input.query,
    wiki_title: title,
    description,
    ...adapterOf(view),
    ...(await pageCounts(scene)),
    answerable: hits.length > 0,
    orientation: withFields(orientation, input),
    evidence: withFields(evidence, input),
    limitations: [...cautionsOf(scene, findings, evidence), ...gapsOf(scene, findings)],
    graph: graphBody,
    retrieval_guidance: guidanceFor(input.query, opening, hits),
  };
  return pack;
}

async function find({ view, context }: Scene, input: SearchInput): Promise<Findings> {
  const { query, mode, limit, query_variants: variants } = input;
  if (mode === "vector" || mode === "hybrid")
    throw new WikiplaneError("usage", `This server has no ${mode} search.`, "Use the mode lexical or literal.");
  if (variants.length > 0 && (mode !== "lexical" || isBlank(input)))
    throw new WikiplaneError("usage", "query_variants need a query, and the mode lexical.");
  const excluded = new Set(input.exclude_page_ids);
  const wanted = { count: limit + excluded.size, snippetLength: input.snippet_chars };
  const checked = (text: string): string => questionText(text, context.config);
  const findings: Findings = isBlank(input)
    ? { hits: await openingHits(view, wanted) }
    : mode === "literal"
      ? await literalHits(view, checked(query), wanted)
      : await rankedHits(view, [query, ...variants].map(checked), wanted);
  const kept = findings.hits.filter(
    ({ page, score }) => score >= input.min_score && !excluded.has(page.id) && !excluded.has(page.path),
  );
  return { ...findings, hits: kept.slice(0, limit) };
}

function resultOf({ page, score, snippet }: Hit, standing: Standing, route: string): Result {
  // An operation's text is made from its spec, whose lines are the ones to cite.
  const { api } = page.file;
  const { startLine, endLine } = api ?? snippet;
  const result = {
    page_id: page.id,
    title: page.facts.title,
    path: api?.spec ?? page.path,
    score: rounded(score, 4),
    snippet: standing.show(snippet.text),
    role: page.role,
    source_refs: page.facts.sourceRefs,
    route,
    start_line: startLine,
    end_line: endLine,
    ...standing.fields,
  };
  return result;
}

function withFields(results: Result[], { fields }: SearchInput): Result[] {
  return fields.length === 0 ? results : results.map((result) => onlyFields(result, ["page_id", ...fields]) as Result);
}

function cautionsOf({ view }: Scene, { hits, isGuess, misspelt = [] }: Findings, evidence: Result[]): string[] {
  const withheld = view.catalogue.drafts.size;
  const outdated = evidence.filter(({ freshness }) => freshness === "stale" || freshness === "orphaned");
  return [
    hits.length === 0 && "No page matches the query.",
    hits.length > 0 && isGuess && "The evidence shares only a few words with the query, and may not answer it.",
    misspelt.length > 0 && `No page holds ${misspelt.join(" or ")}, so the nearest spelling was searched for.`,
    outdated.length > 0 &&
      `The sources of these pages have changed or gone since they were compiled: ${outdated.map(({ page_id }) => page_id).join(", ")}.`,
    withheld > 0 && `${plural(withheld, "draft or unapproved page")} ${withheld === 1 ? "was" : "were"} withheld.`,
  ].filter((line) => typeof line === "string");
}

function gapsOf({ context }: Scene, { gaveUpAfter }: Findings): string[] {
  return [
    context.refresh.staleCount > 0 && "Another process is still updating the index, so this may lag behind the files.",
    gaveUpAfter !== undefined &&
      `Only ${gaveUpAfter} pages were searched; put a whole word inside the text to search all.`,
  ].filter((line) => typeof line === "string");
}

function isBlank({ query }: SearchInput): boolean {
  return query.trim() === "";
}

function routeOf(input: SearchInput): string {
  return isBlank(input) ? "overview" : input.mode === "literal" ? "literal" : "search";
}
