// All that a plane says through each of its calls, in a form in which two stores can be compared.
import { pageKey } from "../../src/model/page-names.js";
import { exactNameTerm, termsOf } from "../../src/text/terms.js";

const sorted = (items) => items.map((item) => JSON.stringify(item)).sort();

export async function contentsOf(plane) {
  const files = [...(await plane.filesUnder("")), ...(await plane.apiPages())];
  const paths = files.map(({ path }) => path);
  const symbols = await plane.symbolsIn(paths);
  const ids = new Map([...files, ...symbols].map(({ handle, path, key }) => [handle, key ? `${path}#${key}` : path]));
  const [nodes, names] = [[...ids.keys()], symbols.map(({ name }) => name)];
  const idsOf = (items) => items.map(({ handle }) => ids.get(handle));
  const plain = ({ handle, modifiedMs, ...rest }) => rest;
  const links = async (...filter) =>
    sorted(
      (await plane.links(nodes, ...filter)).map(({ near, far, farEnclosing, ...rest }) => [
        ...[near, far, farEnclosing].map((handle) => ids.get(handle)),
        rest,
      ]),
    );
  const each = async (keys, ask) => {
    const answers = {};
    for (const key of new Set(keys)) answers[key] = await ask(key);
    return answers;
  };
  const texts = await plane.texts(paths);
  const words = [...new Set([...texts.values()].join(" ").match(/\w+/g))].slice(0, 300);
  const terms = new Map(
    [...termsOf([...texts.values()].join(" ")), ...names.map(exactNameTerm)].map((term) => [term, 1]),
  );
  const shortlist = async (filter, limit, named = []) => {
    const { candidates, ...statistics } = await plane.shortlist(terms, filter, limit, named);
    return { ...statistics, candidates: sorted(candidates.map(({ file, vector }) => [file.path, [...vector].join()])) };
  };
  const documents = await plane.filesUnder("", "document");
  const without = documents.map(({ handle }) => handle);
  const dependents = await plane.dependents(files.map(({ handle }) => handle));
  const keys = files.flatMap(({ path, title = "", tags = [] }) => [
    ...[pageKey.title(title), pageKey.apiPage(path)],
    ...tags.map(([tag]) => pageKey.tag(tag)),
  ]);

  return {
    files: files.map(plain),
    byPath: idsOf(await plane.files([...paths, "no/such.file"])),
    documents: idsOf(documents),
    under: await each(["src", "sr", "src/ingest", "docs", "%", "_"], async (folder) =>
      idsOf(await plane.filesUnder(folder)),
    ),
    endingWith: await each(["ORDERS.ts", "ers.ts", "ingest/pipeline.ts", "readme.md"], async (tail) =>
      idsOf(await plane.filesEndingWith(tail)),
    ),
    pagesOfSpec: await each(paths, async (path) => idsOf(await plane.apiPages(path))),
    knownAs: await each(keys, async (key) => idsOf(await plane.pagesKnownAs(key))),
    texts,
    sections: await plane.sections(paths),
    symbols: symbols.map(plain),
    symbolsByHandle: idsOf(await plane.symbols(nodes)),
    symbolsByName: idsOf(await plane.symbolsNamed(names.map((name) => name.toUpperCase()))),
    links: [
      await links("in"),
      await links("out"),
      await links("in", ["calls", "handles"]),
      await links("out", ["uses"]),
    ],
    dependents: sorted(
      [...dependents].map(([file, sources]) => [ids.get(file), sources.map((s) => ids.get(s)).sort()]),
    ),
    ambiguous: sorted(await plane.ambiguousLinks()),
    unresolved: await each(words, async (word) => sorted(await plane.unresolvedCalls(word))),
    withTerms: await each(words.slice(0, 30), async (word) =>
      idsOf(await plane.filesWithTerms(termsOf(`${word} order`))),
    ),
    unanalysed: idsOf(await plane.filesWithTerms(["order"], "unanalysed")),
    startingWith: await each(["or", "=pa", "pi", "zz", "安"], (prefix) => plane.termsStartingWith(prefix)),
    startingWithout: await each(["or", "qu"], (prefix) => plane.termsStartingWith(prefix, without)),
    shortlists: [
      await shortlist({ without }, 8),
      await shortlist({}, 1000),
      await shortlist({}, 3, paths.slice(-1)),
      await shortlist({ category: "document" }, 2),
      await shortlist({ language: "typescript", pathPrefix: "src/o" }, 60),
    ],
    skipped: await plane.skipped(),
    totals: await plane.totals(),
  };
}
