// Which project a path of a joined read belongs to, and where that one keeps its wiki.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { notesFolder, wikiLayout } from "../project/wiki-folders.js";
import type { Home, WikiPlaces } from "../retrieve/context/wiki.js";
import type { ReadContext, Reader } from "./reader.js";

/** Each namespace has its own settings. Of one without files it cannot be told whether it was compiled. */
export function homesOf(reader: Reader, read: ReadContext, wiki: WikiPlaces, paths: string[]): (path: string) => Home {
  const local: Home = { ...wiki, prefix: "", plane: read.plane, notesFolder: notesFolder(read.config) };
  const foreign = (reader.sharesOf?.(paths) ?? []).flatMap(({ reader: member, context, paths: [first] }): Home[] => {
    if (!context || !first) return [];
    const { plane, config } = context;
    const [own, given] = first;
    return [
      {
        prefix: given.slice(0, -own.length),
        plane,
        wikiFolder: config.wikiDir,
        sourcesFolder: config.sourcesDir,
        notesFolder: notesFolder(config),
        isCompiled: member.hasFiles === true && existsSync(join(member.root, wikiLayout(member.root, config).state)),
      },
    ];
  });
  return (path) => foreign.find(({ prefix }) => path.startsWith(prefix)) ?? local;
}
