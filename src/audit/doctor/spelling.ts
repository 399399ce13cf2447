/** A name without its letter case and punctuation, under which `rate-limit.ts` and `rateLimit.ts` meet. */
export function looseSpelling(name: string): string {
  return name.toLowerCase().replace(/[-_: ]/g, "");
}
