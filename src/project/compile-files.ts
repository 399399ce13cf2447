import { OWN_FOLDER } from "./layout.js";

/** What a model made of each source, in a file for each. It is meant to be committed. */
export const LEDGER_FOLDER = `${OWN_FOLDER}/ledger`;
