import { blank } from "../blank.js";

const DIRECTIVE = /^[ \t]*#(?:if|elseif|else|endif|error|warning)\b.*/gm;
const VOID_ARGUMENT = /(?<=\w\((?:\w{1,40}: )?)\(\)(?=[,)])/g;
const FALLBACK_AFTER_CAST = /(\bas\? [\w.[\]: <>]{1,80} )\?\?/g;

/** Rewrites what the grammar cannot read. It accepts `#if` in few places, so all branches are read without it. */
export function prepare(text: string): string {
  return text
    .replace(DIRECTIVE, blank)
    .replace(VOID_ARGUMENT, "__")
    .replace(FALLBACK_AFTER_CAST, "$1||")
    .replace(/(?<=: )sending /g, blank);
}
