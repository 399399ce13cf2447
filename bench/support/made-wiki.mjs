// A wiki of any size, the same on every run: words as unevenly used as in real prose, links, tags, sources and drafts.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const SYLLABLES = "ka ro mi tu ne sa lo vi da pe zu gor bin tal wes fen hol jum".split(" ");
const FILLERS = "the of and to in is for with that on".split(" ");
const FOLDERS = ["concepts", "entities", "projects", "questions"];
const VOCABULARY = 12_000;

export function madeWiki(root, pageCount) {
  let state = 1;
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const below = (limit) => Math.floor(random() * limit);
  const many = (count, make) => Array.from({ length: count }, (_, at) => make(at));
  const spell = (number) =>
    [...(number + 18).toString(18)].map((digit) => SYLLABLES[Number.parseInt(digit, 18)]).join("");
  // Zipf's law: a word's share falls with its rank.
  const word = () => spell(Math.floor(VOCABULARY ** random()));
  const sentence = () => `${many(14, () => (random() < 0.3 ? FILLERS[below(10)] : word())).join(" ")}.`;
  const titles = many(pageCount, (at) => `${spell(200 + at)} ${word()}`);
  const paths = titles.map((title, at) => `${FOLDERS[at % 4]}/${title.replace(" ", "-")}.md`);
  const link = () => `[[${random() < 0.03 ? spell(50_000 + below(100)) : titles[below(pageCount)]}]]`;
  const section = () =>
    `## ${word()} ${word()}\n\n${many(4, sentence).join(" ")} See ${link()}.\n\n${many(2, sentence).join(" ")}\n`;
  const textOf = (at) =>
    [
      `---\ntitle: ${titles[at]}\nreview_state: ${at % 25 === 24 ? "draft" : "approved"}`,
      `tags: [${spell(below(60))}, ${spell(below(60))}]\nsource_refs: [DOC-${below(500)}]\n---`,
      `# ${titles[at]}\n\n${sentence()} ${link()}\n`,
      ...many(4, section),
    ].join("\n");
  const write = (path, text) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  };
  for (const [at, path] of paths.entries()) write(path, textOf(at));
  write("index.md", `# Made Wiki\n\n${many(100, () => `- ${link()}`).join("\n")}\n`);
  write("hot.md", `# This week\n\n${sentence()} ${link()}\n`);
  return {
    /** The pages that are not drafts. */
    paths: paths.filter((_, at) => at % 25 !== 24),
    write,
    rewrite: (path, addition) => write(path, `${textOf(paths.indexOf(path))}\n${addition}\n`),
    question: () => `What is the ${word()} of ${titles[below(pageCount)]} for ${word()}?`,
  };
}
