import { analyseCode } from "../../src/extract/code/analyse.js";
import { languageById } from "../../src/extract/code/languages.js";
import { fileTypeOf } from "../../src/extract/file-types.js";
import { Catalog } from "../../src/indexer/link/catalog.js";
import { linkFile } from "../../src/indexer/link/link-file.js";
import { topic } from "../../src/indexer/link/topics.js";
import { Unit } from "../../src/indexer/link/unit.js";
import { addTo } from "../../src/model/collections.js";
import { Lines } from "../../src/text/lines.js";
import { parser } from "./parser.js";

const label = ({ path, key }) => (key === undefined ? path : `${path}#${key}`);

/** Extracts and links a miniature project in memory. Nodes are written `path#key`, and guesses end in `?`. */
export async function graphOf(files, rootName = "project") {
  const analyses = new Map();
  const units = new Map();
  const offers = new Map();
  for (const [path, text] of Object.entries(files)) {
    const language = languageById(fileTypeOf(path, text).language);
    if (!language) continue;
    const analysis = await analyseCode(parser, language, path, new Lines(text));
    const unit = new Unit(path, language, analysis.declarations);
    analyses.set(path, analysis);
    units.set(path, unit);
    for (const key of unit.offers.keys()) addTo(offers, key, path);
  }
  const offered = new Set([...offers.keys()].map(topic.offer));
  const catalog = new Catalog({
    rootName,
    paths: new Set(Object.keys(files)),
    unit: (path) => units.get(path),
    text: (path) => files[path],
    offering: (key) => offers.get(key) ?? [],
    mayOffer: (asked) => offered.has(asked),
  });
  const links = new Map(
    [...units].map(([path, unit]) => [path, linkFile(catalog, unit, analyses.get(path).references)]),
  );
  const edges = [...links.values()].flatMap((link) => link.edges);
  const ends =
    (near, far) =>
    (node, rel = "calls") =>
      edges
        .filter((edge) => edge.rel === rel && label(edge[near]) === node)
        .map((edge) => label(edge[far]) + (edge.provenance === "inferred" ? "?" : ""))
        .sort();
  return {
    edges,
    analyses,
    links,
    symbols: (path) => analyses.get(path).symbols,
    targetsOf: ends("from", "to"),
    sourcesOf: ends("to", "from"),
    unresolvedIn: (path) => [...links.get(path).unresolved.keys()].sort(),
  };
}
