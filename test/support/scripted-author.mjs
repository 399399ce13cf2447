// Answers a compile's requests as a careful model would, by rule: each `## Title` starts a concept, and each paragraph
// of the material becomes a cited paragraph of the page. It is plain JavaScript, so that the benchmarks can use it too.

const linesOf = (text) => [...text.matchAll(/^(\d+)\| (.*)$/gm)].map(([, number, words]) => ({ number, words }));

export function kindOf({ system }) {
  return system.startsWith("List the concepts") ? "extraction" : /For each task/.test(system) ? "revision" : "page";
}

export function author(request) {
  const { content: prompt } = request.messages[0];
  const kind = kindOf(request);
  if (kind === "extraction") return { concepts: conceptsIn(prompt) };
  if (kind === "page") return paragraphsFrom(prompt);
  const tasks = prompt.split(/^Task \d+\n/m).slice(1);
  return { paragraphs: tasks.map((task, at) => ({ task: at + 1, text: paragraphsFrom(task) })) };
}

/** A heading such as `## Pond & Gate` gives its lines to both. One that ends with `?` is uncertain. */
function conceptsIn(prompt) {
  const concepts = new Map();
  let titles = [];
  for (const { number, words } of linesOf(prompt)) {
    if (words.startsWith("## ")) titles = words.slice(3).split(" & ");
    for (const title of titles) concepts.set(title, [...(concepts.get(title) ?? []), number]);
  }
  if (concepts.size === 0) concepts.set("Notes", [1]);
  return [...concepts].map(([heading, numbers]) => {
    const [, title, alias] = /^(.+?)(?: \(or (.+)\))?$/.exec(heading);
    return {
      title,
      summary: `About ${title}.`,
      lines: numbers.join(","),
      confidence: /\w\?$/.test(title) ? 0.2 : 0.9,
      tags: ["notes"],
      ...(alias && { aliases: [alias] }),
    };
  });
}

function paragraphsFrom(prompt) {
  const paragraphs = prompt
    .split(/\n\n|\n\.\.\.\n/)
    .map((block) => linesOf(block).filter(({ words }) => !/^(?:#|```)/.test(words)));
  return paragraphs
    .filter((lines) => lines.length > 0)
    .map((lines) => `${lines.map(({ words }) => words.trim()).join(" ")} ^[${lines[0].number}-${lines.at(-1).number}]`)
    .join("\n\n");
}
