const FAMILY_BY_LANGUAGE = new Map([
  ["typescript", "javascript"],
  ["vue", "javascript"],
  ["svelte", "javascript"],
  ["kotlin", "java"],
  ["cpp", "c"],
]);

/** Languages of one family share their namespaces, and their code can call each other's. */
export function familyOf(language: string): string {
  return FAMILY_BY_LANGUAGE.get(language) ?? language;
}

export function isSameFamily(a: string | undefined, b: string | undefined): boolean {
  return familyOf(a ?? "") === familyOf(b ?? "");
}
