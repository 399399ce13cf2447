import { OWN_FOLDER } from "./layout.js";

/** What a model made of each source, in a file for each. It is meant to be committed. */
export const LEDGER_FOLDER = `${OWN_FOLDER}/ledger`;
/** The pages that are still to be linked and listed. It is there only while a writer runs, or after one was killed. */
export const UNLINKED_FILE = `${OWN_FOLDER}/unlinked.json`;
/** The language and instructions of the last compile. It is meant to be committed. */
export const STYLE_FILE = `${OWN_FOLDER}/style.json`;
