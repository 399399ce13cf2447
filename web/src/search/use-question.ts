import { useEffect, useState } from "react";
import { setParameters, useParameters } from "../routes.js";

const PAUSE_MS = 250;

/**
 * What is typed reaches the address only at a pause, or when `keep` is called: each change of address is work for the
 * browser, and Safari refuses more than a few a second.
 */
export function useQuestion() {
  const kept = useParameters().get("q") ?? "";
  const [typed, type] = useState<string>();
  const keep = (): void => {
    if (typed === undefined) return;
    setParameters({ q: typed, rows: "" });
    type(undefined);
  };
  useEffect(() => {
    const timer = setTimeout(keep, PAUSE_MS);
    return () => clearTimeout(timer);
  });
  return { question: typed ?? kept, kept, type, keep };
}
