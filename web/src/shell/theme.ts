import { KeptStore } from "../store.js";

export const THEMES = ["system", "light", "dark"] as const;
export const theme = new KeptStore<(typeof THEMES)[number]>("theme", "system");

export function applyTheme(): void {
  const apply = (): void => document.documentElement.setAttribute("data-theme", theme.get());
  apply();
  theme.subscribe(apply);
}
