import { OWN_FOLDER } from "./layout.js";

/** What a model made of each source, in a file for each. It is meant to be committed. */
export const LEDGER_FOLDER = `${OWN_FOLDER}/ledger`;
/** The pages that a compile has still to link. It is there only while one runs, or after one was killed. */
export const UNLINKED_FILE = `${OWN_FOLDER}/unlinked.json`;
