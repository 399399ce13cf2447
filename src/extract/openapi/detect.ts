import { suffixOf } from "../../model/paths.js";
import { outlineJson } from "./json-outline.js";

const SUFFIXES = new Set([".json", ".yaml", ".yml"]);
const JSON_VERSION = /"(?:openapi"\s{0,40}:\s{0,40}"?3|swagger"\s{0,40}:\s{0,40}"?2)/;
const YAML_VERSION = /^["']?(?:openapi["']?[ \t]*:[ \t]*["']?3|swagger["']?[ \t]*:[ \t]*["']?2)/m;
const SECTIONS = ["info", "paths", "webhooks", "components", "definitions"];
const YAML_SECTION = new RegExp(`^["']?(?:${SECTIONS.join("|")})["']?[ \\t]*:`, "m");

/** Whether a file's name allows it to be a spec. */
export function mayBeSpec(path: string): boolean {
  return SUFFIXES.has(suffixOf(path));
}

/** Whether a file is an OpenAPI 3 or Swagger 2 document, sound or broken, without parsing it. */
export function isSpec(path: string, text: string): boolean {
  if (!mayBeSpec(path) || !(text.includes("openapi") || text.includes("swagger"))) return false;
  if (!isJson(text)) return YAML_VERSION.test(text) && YAML_SECTION.test(text);
  if (!JSON_VERSION.test(text)) return false;
  // A package may depend on one called "swagger", so the key must be at the top.
  const keys = outlineJson(text, 1).root.entries ?? new Map();
  return (keys.has("openapi") || keys.has("swagger")) && SECTIONS.some((section) => keys.has(section));
}

/** Goes by the text, because specs are often saved under the other format's name. */
export function isJson(text: string): boolean {
  return /^\s*(?:\{\s*["/}]|\/[/*])/.test(text.slice(0, 4096));
}
