// A topic is a hash of something that the linker looked at. A collision only links a file once too often.
import { ROUTES_KEY } from "../../extract/ties.js";
import { hashText } from "../../text/hash.js";

const [SPACE, DOT] = [32, 46];
const QUALIFIED_KEY = /^[mtn] /;
const MODULE_ENDING = /(?:\/index|\/__init__)?\.(?:d\.ts|[cm]?[jt]sx?|vue|svelte|pyi?)$/;

/** Thirty bits, since V8 keeps larger numbers on the heap. */
const hashTopic = (text: string, seed: number): number => hashText(text, seed) >>> 2;
/** Topics that reading more files may change are negative, so that a first build can check them apart from the rest. */
const hashPathTopic = (text: string, seed: number): number => ~hashTopic(text, seed);
export const mayBeUnsettled = (asked: number): boolean => asked < 0;

/** Leaves out what joins the parts of a name, so that it can be hashed in pieces. */
function hashParts(text: string, start: number, seed: number): number {
  let hash = seed;
  for (let at = start; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    if (unit !== SPACE && unit !== DOT) hash = Math.imul(hash ^ unit, 0x01000193);
  }
  return hash;
}

export const hashNamespace = (namespace: string): number => hashParts(namespace, 0, 9);

function tailOf(path: string, segments: number): string {
  let start = path.length;
  for (let left = segments; left > 0 && start >= 0; left--) start = start === 0 ? -1 : path.lastIndexOf("/", start - 1);
  return path.slice(start + 1);
}

export const topic = {
  name: (pathHash: number, name: string): number => hashTopic(name, pathHash),
  /** A declaration of that name, in whatever file. */
  anywhere: (name: string): number => hashTopic(name, 8),
  /** The member, the type and the namespace of one full name share a topic, since a look-up tries all three. */
  qualified: (namespaceHash: number, name: string): number => hashParts(name, 0, namespaceHash) >>> 2,
  offer: (key: string): number =>
    QUALIFIED_KEY.test(key) ? hashParts(key, key.indexOf(" ", 2), hashNamespace("")) >>> 2 : hashTopic(key, 1),
  /** The files that one import may mean share a topic, since it tries up to two dozen. */
  path: (path: string): number => hashPathTopic(path.replace(MODULE_ENDING, ""), 2),
  tail: (path: string, segments: number): number => hashPathTopic(tailOf(path, segments), 3),
  text: (path: string): number => hashPathTopic(path, 4),
  /** The texts of all files of that name. */
  texts: (name: string): number => hashPathTopic(name, 10),
  /** Anything in a family of languages. No update changes it. */
  family: (family: string): number => hashPathTopic(family, 11),
  symbol: (name: string): number => hashTopic(name, 5),
  root: (name: string): number => hashTopic(name.replaceAll("-", "_"), 7),
  routes: hashTopic(ROUTES_KEY, 6),
};
