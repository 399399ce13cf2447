import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { createRoot } from "react-dom/client";
import "../styles/base.css";
import "../styles/parts.css";
import { takeTokenFromLink } from "../api.js";
import { applyTheme } from "./theme.js";

export function mount(page: ReactNode): void {
  takeTokenFromLink();
  applyTheme();
  // The server is on this machine: it answers without a network, and a failure is not a passing one.
  const client = new QueryClient({
    defaultOptions: { queries: { retry: false, networkMode: "always" }, mutations: { networkMode: "always" } },
  });
  createRoot(document.getElementById("app") as HTMLElement).render(
    <QueryClientProvider client={client}>{page}</QueryClientProvider>,
  );
}
