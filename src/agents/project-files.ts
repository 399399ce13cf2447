// The two files that mark a project as ours.
import ignore from "ignore";
import { CACHE_FOLDER, CONFIG_FILE } from "../project/layout.js";
import { commentMarkers, putBlock, removeBlock } from "./edits/block.js";
import type { Piece } from "./edits/piece.js";

/** Empty, so that every default and inherited setting still applies. Once there, it is the user's. */
export const configFile: Piece = {
  kind: "config",
  path: CONFIG_FILE,
  add: (text) => text ?? "{}\n",
  remove: (text) => text,
};

export const gitignoreLine: Piece = {
  kind: "gitignore",
  path: ".gitignore",
  add: (text) =>
    text !== undefined && ignore().add(text).ignores(`${CACHE_FOLDER}/`)
      ? text
      : putBlock(text, commentMarkers(), `${CACHE_FOLDER}/`),
  remove: (text) => removeBlock(text, commentMarkers()),
};
