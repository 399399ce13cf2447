import { type MouseEvent, useLayoutEffect, useRef } from "react";
import { visit } from "../routes.js";
import "../styles/code.css";
import "../styles/prose.css";
import { render, type Source } from "./render.js";

interface Props extends Source {
  /** Told of a click on a citation, with its label or, in an answer, its number. */
  onCite?(cited: string, mark: HTMLElement): void;
}

export function Markdown({ text, firstLine, path, links, outline, citations, namespace, onCite }: Props) {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    holder.current?.replaceChildren(render({ text, firstLine, path, links, outline, citations, namespace }));
  }, [text, firstLine, path, links, outline, citations, namespace]);

  const follow = (event: MouseEvent): void => {
    const clicked = event.target instanceof Element ? event.target.closest<HTMLElement>("a[href], .citation") : null;
    const href = clicked?.getAttribute("href") ?? "";
    const cited = clicked?.getAttribute("value") ?? /^#citation-(\d+)$/.exec(href)?.[1];
    if (clicked && cited && onCite) onCite(cited, clicked);
    else if (/^[/#]/.test(href) && !(event.ctrlKey || event.metaKey || event.shiftKey))
      visit(href.startsWith("#") ? location.pathname + href : href);
    else return;
    event.preventDefault();
  };
  return <div ref={holder} className="prose" onClickCapture={follow} />;
}
