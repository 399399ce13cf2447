import { Braces, FileCode, FileCog, FileText, Folder, Hash, type LucideIcon, Plug, Shapes } from "lucide-react";
import type { ReactNode } from "react";
import type { Category } from "../../../src/model/pages.js";
import type { Tone } from "./states.js";

export const CATEGORY_ICONS: Record<Category, LucideIcon> = {
  module: FileCode,
  document: FileText,
  config: FileCog,
  api: Plug,
  schema: Shapes,
  overview: Folder,
  symbol: Braces,
  tag: Hash,
};

export function CategoryIcon({ category }: { category: Category }) {
  const Icon = CATEGORY_ICONS[category];
  return <Icon className={`kind ${category}`} />;
}

export function Badge({ tone, title, children }: { tone?: Tone | "guess"; title?: string; children: ReactNode }) {
  return (
    <span className={`badge ${tone ?? ""}`} title={title}>
      {children}
    </span>
  );
}

export const DraftBadge = () => <Badge tone="warning">draft</Badge>;

export const InferredBadge = () => (
  <Badge tone="guess" title="A guess: no import, scope or type proves it">
    inferred
  </Badge>
);

export function counted(count: number, noun: string, nouns = `${noun}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? noun : nouns}`;
}

export function When({ time }: { time: string }) {
  const date = new Date(time);
  if (Number.isNaN(date.getTime())) return null;
  return <time dateTime={time}>{date.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })}</time>;
}
