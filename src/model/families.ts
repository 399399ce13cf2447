/** Languages whose code can call each other's. */
const FAMILIES = [
  ["javascript", "typescript", "vue", "svelte"],
  ["java", "kotlin"],
  ["c", "cpp"],
];

export function isSameFamily(a: string | undefined, b: string | undefined): boolean {
  return a === b || FAMILIES.some((family) => family.includes(a ?? "") && family.includes(b ?? ""));
}
