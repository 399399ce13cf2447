// The kernel that reads a file for both search structures. Each `read` takes a text from the exchange, and each `pack`
// leaves its result there and returns the size. `src/extract/search-terms.ts` calls them in the order given here.
import { SLACK } from "./bytes";
import { exchange, freeEverything } from "./exchange";
import { FileTerms, NO_ENTRY } from "./file-terms";

export { exchange };

const LINE_END: u8 = 10;
const SPACE = 32;
const DIGIT_ZERO = 48;
const UNDERSCORE = 95;

let file = new FileTerms();

export function startFile(): void {
  if (file.splitter.lexicon.isCrowded) {
    freeEverything();
    file = new FileTerms();
  }
  file.size = 0;
  file.nameLines.length = 0;
  file.vector.clear();
}

/** Returns the number of terms. The text comes first, so that a term's position in the file is its entry in the vector. */
export function readText(size: i32): i32 {
  const splitter = file.splitter;
  let count = 0;
  for (splitter.begin(size); splitter.next(); count++) {
    const position = file.positionOf(splitter.id);
    if (file.tallyAt(position).count++ === 0) file.addTextEntry(splitter.id);
    file.vector.occur(position, splitter.line);
  }
  return count;
}

/** Where in the file the next name stands. The lines must ascend. */
export function addNameLine(line: i32): void {
  file.nameLines.push(line);
}

/** One name on each line. */
export function readNames(size: i32, boost: f64): void {
  const splitter = file.splitter;
  for (splitter.begin(size); splitter.next(); ) occurInName(splitter.id, splitter.line - 1, boost);
}

/** For each name, one term and a line end. */
export function readExactNames(size: i32, boost: f64): void {
  let start = exchange(size + SLACK);
  for (let at = start, end = start + size, name = 0; at < end; at++) {
    if (load<u8>(at) !== LINE_END) continue;
    occurInName(file.splitter.lexicon.terms.idOf(start, at), name++, boost);
    start = at + 1;
  }
}

/** A term is boosted for the first part of the path that has it. */
export function readPathPart(size: i32, boost: f64): void {
  for (file.splitter.begin(size); file.splitter.next(); ) {
    const tally = file.tallyAt(file.positionOf(file.splitter.id));
    if (!tally.isInPath) tally.boost += boost;
    tally.isInPath = true;
  }
}

export function packVector(): i32 {
  return file.vector.pack();
}

export function packPostings(saturation: f64, scale: f64): i32 {
  const terms = file.splitter.lexicon.terms;
  let size = 0;
  for (let position = 0; position < file.size; position++) size += terms.lengthOf(file.tallyAt(position).id) + 3;
  for (let position = 0, at = exchange(size + SLACK); position < file.size; position++) {
    const tally = file.tallyAt(position);
    const strength = (tally.count as f64) / ((tally.count as f64) + saturation) + tally.boost;
    at = terms.copy(tally.id, at);
    store<u8>(at++, UNDERSCORE);
    store<u8>(at++, DIGIT_ZERO + (min<f64>(9, ceil(strength * scale)) as i32));
    store<u8>(at++, SPACE);
  }
  return size;
}

function occurInName(id: i32, name: i32, boost: f64): void {
  const tally = file.tallyAt(file.positionOf(id));
  if (tally.nameEntry === NO_ENTRY) {
    tally.nameEntry = file.addNameEntry(id);
    tally.boost += boost;
  }
  file.vector.occur(tally.nameEntry, file.nameLines[name]);
}
