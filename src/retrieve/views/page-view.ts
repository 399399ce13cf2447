// A page in parts: its text, its outline, where its links lead, and what to be wary of.
import { textsOf } from "../../extract/markdown/front-matter.js";
import { readMarkdown } from "../../extract/markdown/index.js";
import { nodeId } from "../../model/ids.js";
import type { FileRecord, Section } from "../../model/pages.js";
import { compareText } from "../../model/paths.js";
import type { LinkTarget, OutlineEntry, PageRef, PageView } from "../../model/views.js";
import type { Plane, StoredFile } from "../../store/plane.js";
import { notesAbout } from "../notes.js";
import { childStubs } from "../pages.js";
import { fileStub, symbolHit } from "../stubs.js";
import type { Tag } from "../tags.js";
import { type Target, targetId } from "../targets.js";
import { linkTargets } from "./link-targets.js";
import { fileRef, refOf, targetRef } from "./refs.js";

/** A spec may be many megabytes, and its pages say the same. */
const MAX_SPEC_LENGTH = 2 << 20;
const BLANK = { text: "", bodyLine: 1, properties: [], outline: [], links: [], children: [], notes: [], cautions: [] };

export async function pageView(plane: Plane, target: Target, notesFolder: string): Promise<PageView> {
  const common = { ...BLANK, ...targetRef(target), notes: await notesAbout(plane, notesFolder, [targetId(target)]) };
  if (target.kind === "folder")
    return { ...common, path: target.path, form: "listing", children: childRefs(target.path, target.files) };

  const file = target.kind === "file" ? target.file : ((await plane.files([target.symbol.path]))[0] as StoredFile);
  const { path, language, api, problem, warnings = [] } = file;
  const text = (await plane.texts([path])).get(path) ?? "";
  const view: PageView = {
    ...common,
    path: api?.spec ?? path,
    form: "code",
    language,
    text,
    cautions: [
      ...(problem ? [`Symbols may be missing: ${problem}.`] : []),
      ...warnings.map(({ line, message }) => `Line ${line}: ${message}.`),
    ],
    ...(target.kind === "file"
      ? { focus: target.range }
      : { symbol: symbolHit(target.symbol), focus: { first: target.symbol.startLine, last: target.symbol.endLine } }),
  };
  if (api || language === "markdown") return { ...view, ...(await markdownParts(plane, file, text)), api };
  if (!file.isSpec) return { ...view, outline: await outlineEntries(plane, path) };
  const children = (await plane.apiPages(path)).map(fileRef);
  return { ...view, children, ...(text.length > MAX_SPEC_LENGTH && { form: "listing", text: "" }) };
}

export function tagView({ stub, files }: Tag): PageView {
  return { ...BLANK, ...refOf(stub), path: "", form: "listing", children: files.map(fileRef) };
}

/** Folders first. Files go by their names here, as in any file tree. */
export function childRefs(folder: string, files: FileRecord[]): PageRef[] {
  return childStubs(folder, files)
    .map(refOf)
    .sort(
      (a, b) =>
        Number(b.category === "overview") - Number(a.category === "overview") ||
        compareText(a.title.toLowerCase(), b.title.toLowerCase()),
    );
}

async function markdownParts(plane: Plane, file: StoredFile, text: string): Promise<Partial<PageView>> {
  const document = readMarkdown(file.path, text);
  const { data, bodyLine } = document.frontMatter;
  // One string may hold several tags.
  const tags = document.tags.filter(({ line }) => line < bodyLine).map(({ name }) => name);
  const properties = Object.entries(data).map(([name, value]): [string, string[]] => [
    name,
    /^tags?$/i.test(name) ? tags : textsOf(value),
  ]);
  return {
    form: "markdown",
    bodyLine,
    properties: properties.filter(([, values]) => values.length > 0),
    outline: document.sections.map(sectionEntry),
    links: file.api ? await schemaLinks(plane, file) : await linkTargets(plane, file, document),
  };
}

/** An API page names the schemas that it uses, and has no lines of its own for those edges. */
async function schemaLinks(plane: Plane, { handle }: StoredFile): Promise<LinkTarget[]> {
  const used = await plane.files((await plane.links([handle], "out", ["uses"])).map(({ farPath }) => farPath));
  return used.map(fileStub).map(({ title, concept_id }) => ({
    form: "code",
    written: title,
    id: concept_id,
    isGuess: false,
  }));
}

async function outlineEntries(plane: Plane, path: string): Promise<OutlineEntry[]> {
  const sections = (await plane.sections([path])).get(path) ?? [];
  const symbols = (await plane.symbolsIn([path])).filter(({ local }) => !local);
  return [
    ...sections.map(sectionEntry),
    ...symbols.map((symbol) => {
      const { name, depth, startLine, kind } = symbol;
      return { title: name, depth, line: startLine, id: nodeId(symbol), kind };
    }),
  ];
}

function sectionEntry({ title, level, startLine, anchor }: Section): OutlineEntry {
  return { title, depth: level, line: startLine, anchor };
}
