// Reads the manual: its pages, their links, and the commands in their fenced blocks.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Slugger from "github-slugger";
import MarkdownIt from "markdown-it";
import { projectRoot } from "../../scripts/source-digest.mjs";

const markdown = new MarkdownIt({ html: true });
const COMMAND = /^\s*(?:\$ |- run: |Next: )?((?:[A-Z_]+=\S+ )*)wikiplane (.*)$/;

export const PAGES = [
  ...readdirSync(projectRoot),
  ...readdirSync(join(projectRoot, "docs"), { recursive: true }).map((path) => `docs/${path.replaceAll("\\", "/")}`),
]
  .filter((path) => path.endsWith(".md"))
  .map(readPage);

function readPage(path) {
  const tokens = markdown.parse(readFileSync(join(projectRoot, path), "utf8"), {});
  const slugger = new Slugger();
  const headings = tokens.filter((_, at) => tokens[at - 1]?.type === "heading_open");
  const lines = tokens.filter(({ type }) => type === "fence").flatMap(({ content }) => content.split("\n"));
  return {
    path,
    anchors: headings.map(({ children }) => slugger.slug(children.map(({ content }) => content).join(""))),
    links: tokens
      .flatMap(({ children }) => children ?? [])
      .flatMap((each) => each.attrGet("href") ?? each.attrGet("src") ?? []),
    commands: lines.filter((line) => COMMAND.test(line)).map(readCommand),
  };
}

/** As a shell reads it, up to a comment, a pipe, a redirection or an `&`. */
function readCommand(line) {
  const [, variables, rest] = COMMAND.exec(line);
  const written = rest.match(/(?:"[^"]*"|'[^']*'|\S)+/g);
  const end = written.findIndex((word) => /^(?:#|\||[<>]$|>>$|&)/.test(word));
  const words = written.slice(0, end < 0 ? undefined : end);
  return {
    text: words.join(" "),
    argv: words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2")),
    env: Object.fromEntries((variables.match(/\S+/g) ?? []).map((pair) => pair.split(/=(.*)/s, 2))),
  };
}
