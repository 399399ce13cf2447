/** A key is the same in any letter case, with or without underscores. */
export function plainKey(written: string): string {
  return written.toLowerCase().replace(/[\s_-]/g, "");
}

export function keyAsWritten(record: Record<string, unknown>, key: string): string | undefined {
  return Object.keys(record).find((written) => plainKey(written) === plainKey(key));
}

export function setting(record: Record<string, unknown>, key: string): unknown {
  return record[keyAsWritten(record, key) ?? key];
}
