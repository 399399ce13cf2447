import { X } from "lucide-react";
import { type Ref, type RefObject, useEffect, useEffectEvent, useRef } from "react";
import { visit } from "../routes.js";
import { focusSearch } from "../search/search-view.js";
import { VIEWS } from "./views.js";

const CHORD_MS = 1500;

export function useShortcuts(hrefOf: (path: string) => string, help: RefObject<HTMLDialogElement | null>): void {
  const chordStart = useRef(Number.NEGATIVE_INFINITY);
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const { key, target, timeStamp } = event;
    const hasModifier = event.ctrlKey || event.metaKey;
    const isTyping =
      target instanceof Element && target.matches("input:not([type=checkbox], [type=radio]), textarea, select");
    if (isTyping && key === "Escape" && !event.isComposing && target instanceof HTMLElement) return target.blur();
    if (hasModifier ? key !== "k" : isTyping || event.altKey) return;
    const view = timeStamp - chordStart.current < CHORD_MS ? VIEWS.find((each) => each.key === key) : undefined;
    chordStart.current = key === "g" && !view ? timeStamp : Number.NEGATIVE_INFINITY;
    const isSearch = hasModifier || key === "/";
    // Nothing behind the open list can take the keyboard.
    if (view || isSearch) help.current?.close();
    if (view) visit(hrefOf(view.path));
    else if (isSearch) focusSearch();
    else if (key === "?") help.current?.showModal();
    else return;
    event.preventDefault();
  });
  useEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
}

export function ShortcutHelp({ ref }: { ref: Ref<HTMLDialogElement> }) {
  const rows: [string, string[]][] = [
    ["Search from anywhere", ["/"]],
    ["Move through the results", ["↑", "↓"]],
    ["Open the result", ["Enter"]],
    ["Close a citation, or leave a field", ["Esc"]],
    ...VIEWS.map(({ name, key }): [string, string[]] => [`Go to ${name}`, ["g", key]]),
    ["Show this list", ["?"]],
  ];
  return (
    <dialog ref={ref} className="help" aria-labelledby="help-title">
      <form method="dialog" className="row">
        <h2 id="help-title">Keyboard shortcuts</h2>
        <button type="submit" className="icon end" aria-label="Close">
          <X />
        </button>
      </form>
      <dl>
        {rows.map(([action, keys]) => (
          <div key={action}>
            <dt>{action}</dt>
            <dd>
              <kbd>{keys[0]}</kbd> {keys[1] && <kbd>{keys[1]}</kbd>}
            </dd>
          </div>
        ))}
      </dl>
    </dialog>
  );
}
